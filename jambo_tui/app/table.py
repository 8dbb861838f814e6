"""What the table's controller asks of its frontend, as far as that is the same in any interface."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from jambo_tui.app.session import TableFlow
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.page import Choice, Page
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Replay
from jambo_tui.settings import Settings

T = TypeVar("T", bound=TableFlow)


class TableFrontend(Generic[T]):
    flow: T
    controller: TableController

    @property
    def settings(self) -> Settings:
        return self.flow.session.settings

    @property
    def worker_pool(self) -> WorkerPool:
        return self.flow.session.worker_pool

    def tell(self, text: str) -> None:
        self.flow.session.ui.tell(text)

    def warn(self, text: str) -> None:
        self.flow.session.ui.warn(text)

    def look_up(self, topic: str, scene: Scene) -> None:
        from jambo_tui.app.reference import Reference

        self.flow.session.open(Reference(self.flow.session, topic, scene))

    def open_menu(self, heading: str, text: str, items: Sequence[Choice]) -> None:
        back, *others = items
        self.flow.session.open(Page(heading, [text], others, back=back, is_dialog=True))
        if self.controller.is_debouncing:
            self.flow.session.soon(self.flow.session.ui.debounce)

    def set_pace(self, pace: str) -> None:
        self.flow.session.change_settings(pace=pace)

    def show_result(self, replay: Replay, you: int | None) -> None:
        self.flow.show_result(replay, you)

    def leave(self) -> None:
        self.flow.leave()
