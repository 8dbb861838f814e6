"""The page that leads an onlooker to the login, which is outside the session."""

from jambo_tui.server.pages.onlooker import ComeIn
from jambo_tui.server.web.views.page import PageView


class ComeInView(PageView[ComeIn]):
    template = "come_in.html"
