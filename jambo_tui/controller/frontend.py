"""What the table's controller needs from an interface, be it a screen or a test."""

from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import NamedTuple, Protocol

from jambo_tui.controller.prompts.question import Command
from jambo_tui.controller.scene import Scene
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Replay
from jambo_tui.settings import Settings


class MenuItem(NamedTuple):
    key: str
    label: str
    command: Command | None = None  # with none, the menu just closes
    note: str = ""


class Frontend(Protocol):
    @property
    def settings(self) -> Settings: ...

    @property
    def worker_pool(self) -> WorkerPool: ...

    def draw(self) -> None:
        """Show the controller's scene, log and question."""

    def draw_selection(self) -> None:
        """Only the selection, or the words of the question, have changed."""

    def scroll_log(self, pages: int) -> None: ...

    def tell(self, text: str) -> None: ...

    def warn(self, text: str) -> None: ...

    def look_up(self, topic: str, scene: Scene) -> None: ...

    def open_menu(self, heading: str, text: str, items: Sequence[MenuItem]) -> None:
        """The first item is the harmless one."""

    def open_settings(self) -> None: ...

    def set_pace(self, pace: str) -> None: ...

    def show_result(self, replay: Replay, you: int | None) -> None: ...

    def leave(self) -> None: ...

    def soon(self, command: Command) -> None:
        """Run it on the interface's own task. This alone may be called from any other."""

    def after(self, seconds: float, command: Command) -> Command:
        """Returns what cancels it."""

    def spawn(self, task: Callable[[], Coroutine[None, None, None]]) -> None:
        """Run it until it is done, or the table is left."""


def report_saving(frontend: Frontend, saving: Awaitable[str], if_failed: Command) -> None:
    async def wait() -> None:
        if problem := await saving:
            frontend.warn(f"This result is not saved: {problem}")
            if_failed()

    frontend.spawn(wait)
