"""The screen that shows a `TableController` and hands it the keys."""

import weakref
from collections.abc import Callable, Coroutine, Sequence
from typing import ClassVar, Protocol

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from jambo_tui.controller import keymap
from jambo_tui.controller.frontend import MenuItem
from jambo_tui.controller.prompts.question import Command, Pick
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Replay
from jambo_tui.settings import Settings
from jambo_tui.ui.table.table import Table
from jambo_tui.ui.toolkit.bindings import HeldKeyListener, bind
from jambo_tui.ui.toolkit.dialog import Dialog
from jambo_tui.ui.toolkit.menu import Entry
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane


class Mode(Protocol):
    def start(self) -> None: ...

    def close(self) -> None: ...


class TableScreen(Page, HeldKeyListener):
    """The controller's `Frontend`. A subclass gives it a `mode`, and decides nothing else."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind(key, f"press({key!r})") for key in sorted(keymap.KEYS)
    ]

    mode: Mode

    def __init__(self) -> None:
        super().__init__()
        # Weak, so that a server frees a closed screen without a garbage collection.
        self.controller = TableController(weakref.proxy(self))
        self.table = Table()
        self._is_unseen = False  # whether it has changed while something else was shown
        self.controller.shortcuts[keymap.WHOLE_LOG.key] = self.table.open_log

    def body(self) -> ComposeResult:
        yield self.table

    def on_mount(self) -> None:
        self.mode.start()

    async def on_unmount(self) -> None:
        self.mode.close()
        self.controller.close()

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self.controller.resized)
        self.call_later(self.on_screen_resume)

    def on_screen_resume(self) -> None:
        if self._is_unseen and self.is_in_sight:
            self._is_unseen = False
            self.controller.debounce()

    def action_press(self, key: str) -> None:
        if self.hears(key):
            self.controller.press(key, self.app.input_time)

    def repeat_key(self, key: str) -> None:
        if self.hears(key):
            self.controller.hold(key)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Pick) and self.is_active:
            self.controller.select(message.target, self.app.input_time)

    @property
    def settings(self) -> Settings:
        return self.app.settings

    @property
    def worker_pool(self) -> WorkerPool:
        return self.app.worker_pool

    @property
    def prompt_size(self) -> tuple[int, int]:
        return self.table.prompt_size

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

    def tell(self, text: str) -> None:
        self.app.tell(text)

    def warn(self, text: str) -> None:
        self.app.warn(text)

    def look_up(self, topic: str, scene: Scene) -> None:
        self.app.look_up(topic, scene)

    def open_menu(self, heading: str, text: str, items: Sequence[MenuItem]) -> None:
        commands = {item.key: item.command for item in items}

        def follow(key: str | None) -> None:
            if command := commands.get(key or ""):
                command()

        entries = [Entry(item.key, item.label, item.key, item.note) for item in items]
        self.app.push_screen(Dialog(heading, text, entries), follow)
        if self.controller.is_debouncing:
            self.app.debounce()

    def open_settings(self) -> None:
        self.app.action_open("settings")

    def set_pace(self, pace: str) -> None:
        self.app.change_settings(pace=pace, quietly=True)

    def show_result(self, replay: Replay, you: int | None) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        self.app.go_home()

    def soon(self, command: Command) -> None:
        self.call_later(command)

    def after(self, seconds: float, command: Command) -> Command:
        return self.set_timer(seconds, command).stop

    def spawn(self, task: Callable[[], Coroutine[None, None, None]]) -> None:
        self.run_worker(task)  # type: ignore[arg-type]
