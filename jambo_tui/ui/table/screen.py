"""The screen that shows a `TableController` and hands it the keys."""

import weakref
from collections.abc import Callable, Coroutine

from textual import events
from textual.app import ComposeResult

from jambo_tui.app.table import T, TableFrontend
from jambo_tui.controller import keymap
from jambo_tui.controller.prompts.question import Command, Pick
from jambo_tui.controller.table import TableController
from jambo_tui.page import Page
from jambo_tui.ui.table.log_screen import LogScreen
from jambo_tui.ui.table.table import Table
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen


class TableScreen(FullScreen[T], TableFrontend[T]):
    """The controller's `Frontend`."""

    def __init__(self, flow: T, table: Table | None = None) -> None:
        super().__init__(flow)
        # Weak, so that a server frees a closed screen without a garbage collection.
        self.controller = TableController(weakref.proxy(self))
        self.table = Table() if table is None else table
        self.mode = flow.create_mode(self.controller)
        self._is_unseen = False  # whether it has changed while something else was shown

    def body(self) -> ComposeResult:
        yield self.table

    def on_mount(self) -> None:
        self.mode.start()

    def on_unmount(self) -> None:
        self.mode.close()
        self.controller.close()

    def on_resize(self, event: events.Resize) -> None:
        self.call_later(self.on_screen_resume)

    def on_screen_resume(self) -> None:
        if self._is_unseen and self.is_in_sight:
            self._is_unseen = False
            self.controller.debounce()

    def show(self, page: Page) -> None:
        """The game is drawn by its controller. A subclass draws what the page adds."""

    def press(self, key: str) -> bool:
        if key in keymap.WHOLE_LOG:
            self.app.push_screen(LogScreen(self.flow, self.table.whole_log()))
        elif not super().press(key):
            if key not in keymap.KEYS:
                return False
            self.controller.press(key, self.app.input_time)
        return True

    def repeat_key(self, key: str) -> None:
        self.controller.hold(key)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Pick) and self.is_active:
            self.controller.select(message.target, self.app.input_time)

    def draw(self) -> None:
        controller = self.controller
        self._is_unseen |= not self.is_in_sight
        self.table.show_status(controller.status)
        self.table.show(controller.scene, controller.selection, controller.log)
        self.key_bar.show(controller.question.hints)
        self.table.flush_drawing()

    def draw_selection(self) -> None:
        self.table.follow_selection()
        self.key_bar.show(self.controller.question.hints)
        self.table.flush_drawing()

    def scroll_log(self, pages: int) -> None:
        self.table.scroll_log(pages)

    def soon(self, command: Command) -> None:
        self.call_later(command)

    def after(self, seconds: float, command: Command) -> Command:
        return self.set_timer(seconds, command).stop

    def spawn(self, task: Callable[[], Coroutine[None, None, None]]) -> None:
        self.run_worker(task)  # type: ignore[arg-type]
