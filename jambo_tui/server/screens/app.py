"""The Textual app on a visitor's terminal."""

from functools import partial
from typing import Any

from jambo_tui.app.session import Flow, Session
from jambo_tui.server.pages.games import YourGames
from jambo_tui.server.pages.home import ClubPage
from jambo_tui.server.pages.lobby import CodeDialog
from jambo_tui.server.pages.menu import SoloMenu
from jambo_tui.server.pages.messages import Conversation
from jambo_tui.server.pages.table import OnlineTable
from jambo_tui.server.screens.home import ClubScreen, CodeScreen
from jambo_tui.server.screens.link import LinkScreen
from jambo_tui.server.screens.messages import MessageBox
from jambo_tui.server.screens.table import OnlineTableScreen
from jambo_tui.server.terminal import SshDriver, Terminal, with_environment
from jambo_tui.ui.app import JamboApp
from jambo_tui.ui.menu import MenuScreen
from jambo_tui.ui.screens import SCREENS, Screens, screen_for
from jambo_tui.ui.textual_patches.apps import MultiAppMixin
from jambo_tui.ui.toolkit.page_screen import PageScreen
from jambo_tui.ui.toolkit.screens import Dialog, FlowScreen

_SCREENS: Screens = {
    **SCREENS,
    ClubPage: ClubScreen,
    CodeDialog: CodeScreen,
    Conversation: MessageBox,
    SoloMenu: MenuScreen,
    OnlineTable: OnlineTableScreen,
}


class VisitorApp(JamboApp, MultiAppMixin):
    def __init__(self, session: Session, terminal: Terminal) -> None:
        with with_environment(terminal.colours):
            super().__init__(session, ascii_only=terminal.lacks_unicode)
        self.driver_class = partial(SshDriver, terminal)  # type: ignore[assignment]
        self._terminal = terminal

    def get_default_screen(self) -> FlowScreen[Any]:
        return self.screen_for(self.session.stack[0])

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._charge_for_screen, immediate=True)

    async def run_for_client(self) -> None:
        try:
            await self.run_async(size=self._terminal.keyboard.size)
        finally:
            self.cut_cycles()
        if self.crash is not None:
            raise self.crash

    def screen_for(self, flow: Flow) -> FlowScreen[Any]:
        screen = screen_for(flow, _SCREENS)
        is_stock = type(screen) in (Dialog, PageScreen)
        return LinkScreen(flow) if is_stock and screen.page.link else screen

    async def push(self, flow: Flow) -> None:
        if isinstance(flow, OnlineTable | YourGames):
            # They have followed the alert, which may still be among the messages to handle.
            self.call_later(self.clear_notifications)
        await super().push(flow)

    def _charge_for_screen(self, _screen: object) -> None:
        self._terminal.keyboard.charge_for_redrawing()
