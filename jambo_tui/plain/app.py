"""The plain interface: it shows a session's pages as lines, the one on top at a time."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from jambo_tui.app.session import Flow, Session
from jambo_tui.app.table import TableFlow
from jambo_tui.plain import words
from jambo_tui.plain.console import Console
from jambo_tui.plain.dialogue import Dialogue, Quit
from jambo_tui.plain.page import PlainPage

if TYPE_CHECKING:
    from jambo_tui.plain.table import PlainTable


class PlainApp:
    """The session's `Ui`."""

    is_full_screen = False
    ignored_settings = frozenset({"theme", "pace", "ascii"})

    def __init__(self, console: Console, session: Session) -> None:
        self.dialogue = Dialogue(console)
        self.session, self.is_interactive = session, console.is_interactive
        self._views: list[PlainPage | PlainTable] = [PlainPage(self.dialogue, session.attach(self))]
        self._is_running = True

    @property
    def is_typing(self) -> bool:
        return isinstance(self._views[-1], PlainPage) and self._views[-1].is_typing

    async def run(self, opening: Callable[[Session], object] | None = None) -> None:
        """Until the player quits, or the input ends."""
        try:
            with suppress(Quit):
                self.session.begin(opening)
                while await self._catch_up():
                    await self._views[-1].step()
        finally:
            while self._views:
                self._views.pop().close()
            await self.session.end()

    async def push(self, flow: Flow) -> None:
        self._views[-1].cover()
        if isinstance(flow, TableFlow):
            from jambo_tui.plain.table import PlainTable  # the menu must not wait for it to load

            self._views.append(table := PlainTable(self.dialogue, flow))
            table.start()
        else:
            self._views.append(PlainPage(self.dialogue, flow))

    def pop(self, flow: Flow) -> None:
        self._views.pop().close()

    def redraw(self, flow: Flow) -> None:
        """Each step looks for what is new."""

    def apply_settings(self) -> None:
        """None changes how a line looks."""

    def tell(self, text: str) -> None:
        self.dialogue.say(words.spoken(text))

    warn = refuse = tell

    def alert(self, text: str, is_urgent: bool = False, address: str = "") -> None:
        self.tell(text)

    def debounce(self) -> None:
        """A line takes Enter, and is never answered by a stray key."""

    def copy_to_clipboard(self, text: str) -> None:
        self.dialogue.say(*text.splitlines())

    def wake(self) -> None:
        self.dialogue.woken.set()

    def exit(self) -> None:
        self._is_running = False
        self.wake()

    async def _catch_up(self) -> bool:
        """Returns whether to go on."""
        await self.session.run_pending()
        self.dialogue.woken.clear()
        return self._is_running
