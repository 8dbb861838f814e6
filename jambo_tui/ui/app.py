"""The Textual app: it shows each of a session's pages on a screen."""

from collections.abc import Callable
from typing import Any

from jambo_tui.app.menu import MainMenu
from jambo_tui.app.session import Flow, Session
from jambo_tui.ui.menu import MenuScreen
from jambo_tui.ui.textual_patches.drawing import MinimalRepaintApp
from jambo_tui.ui.toolkit.base_app import BaseApp
from jambo_tui.ui.toolkit.screens import Dialog, FlowScreen


class JamboApp(BaseApp, MinimalRepaintApp):
    """The session's `Ui`. `opening` is called once the menu is up, to go straight on from it."""

    TITLE = "Jambo"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    is_full_screen = is_interactive = True

    def __init__(
        self,
        session: Session,
        opening: Callable[[Session], object] | None = None,
        *,
        ascii_only: bool = False,
    ) -> None:
        super().__init__(session, ascii_only)
        self._opening = opening
        self._is_woken = False
        session.attach(self)

    def get_default_screen(self) -> FlowScreen[Any]:
        menu = self.session.stack[0]
        assert isinstance(menu, MainMenu)
        return MenuScreen(menu)

    def on_mount(self) -> None:
        self.session.begin(self._opening)

    async def on_unmount(self) -> None:
        await self.session.end()

    def screen_for(self, flow: Flow) -> FlowScreen[Any]:
        """Screens are imported when they are first needed, so that a game begins quickly."""
        from jambo_tui.app.game import LocalGame
        from jambo_tui.ui.table.screen import TableScreen

        if isinstance(flow, LocalGame):
            return TableScreen(flow)
        from jambo_tui.ui.screens import screen_for

        return screen_for(flow)

    async def push(self, flow: Flow) -> None:
        await self.push_screen(self.screen_for(flow))

    def pop(self, flow: Flow) -> None:
        while any(screen.flow is flow for screen in self._flow_screens):
            self.pop_screen()

    def redraw(self, flow: Flow) -> None:
        """A screen that is out of sight is left until it is back, or Textual would draw the top."""
        for screen in reversed(self._flow_screens):
            if screen.flow is flow:
                screen.redraw()
            if not isinstance(screen, Dialog):
                break

    def refuse(self, text: str) -> None:
        if (problem := self._flow_screens[-1].problem).is_attached:
            problem.show(text)
        else:
            self.clear_notifications()
            self.warn(text)

    def wake(self) -> None:
        if not self._is_woken:
            self._is_woken = True
            self.call_next(self._run_when_woken)

    async def _run_when_woken(self) -> None:
        try:
            await self.run_pending()
        finally:
            self._is_woken = False

    @property
    def _flow_screens(self) -> list[FlowScreen[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, FlowScreen)]
