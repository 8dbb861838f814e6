"""Which screen shows which flow. One that is not listed here gets a stock screen."""

from collections.abc import Callable, Mapping
from typing import Any

from jambo_tui.app.game import Result
from jambo_tui.app.menu import SettingsFlow
from jambo_tui.app.new_game import PlayersForm
from jambo_tui.app.session import Flow, TableFlow
from jambo_tui.ui.forms import PlayersScreen, SettingsScreen
from jambo_tui.ui.result import ResultScreen
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.toolkit.page_screen import PageScreen
from jambo_tui.ui.toolkit.screens import Dialog, FlowScreen

Screens = Mapping[type[Flow], Callable[[Any], FlowScreen[Any]]]

SCREENS: Screens = {
    PlayersForm: PlayersScreen,
    Result: ResultScreen,
    SettingsFlow: SettingsScreen,
    TableFlow: TableScreen,
}


def screen_for(flow: Flow, screens: Screens = SCREENS) -> FlowScreen[Any]:
    for kind in type(flow).__mro__:
        if kind in screens:
            return screens[kind](flow)
    return Dialog(flow) if flow.page().is_dialog else PageScreen(flow)
