"""Which view shows which flow. One that is not listed here gets the stock view."""

from collections.abc import Callable, Mapping
from typing import Any

from jambo_tui.app.session import Flow
from jambo_tui.app.table import TableFlow
from jambo_tui.server.pages.table import OnlineTable
from jambo_tui.server.web.views.page import PageView
from jambo_tui.server.web.views.table.log import WholeLog, WholeLogView
from jambo_tui.server.web.views.table.online import OnlineTableView
from jambo_tui.server.web.views.table.view import TableView
from jambo_tui.server.web.views.view import View

_VIEWS: Mapping[type[Flow], Callable[[Any], View[Any]]] = {
    Flow: PageView,
    TableFlow: TableView,
    OnlineTable: OnlineTableView,
    WholeLog: WholeLogView,
}


def view_for(flow: Flow) -> View[Any]:
    return next(_VIEWS[kind] for kind in type(flow).__mro__ if kind in _VIEWS)(flow)
