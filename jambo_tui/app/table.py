"""The pages that show a game's table, and what its controller asks of either interface."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from jambo_tui.app.session import Flow, Session
from jambo_tui.page import Choice, Page
from jambo_tui.settings import Settings

if TYPE_CHECKING:  # the menu must not wait for these to load
    from jambo_tui.controller.scene import Scene
    from jambo_tui.controller.table import TableController
    from jambo_tui.processes import WorkerPool
    from jambo_tui.replay import Replay
    from jambo_tui.text.narration import Line


class Mode(Protocol):
    def start(self) -> None: ...

    def close(self) -> None: ...


class TableFlow(Flow):
    """A page that shows a game's table. Its mode, in `controller/modes`, runs the game.

    The page's facts are told beside the game, and its choices and text inputs are commands that
    work whatever is asked. A heading introduces a table that has no history, such as a puzzle's.
    A footnote is a task, which plain repeats with every prompt.
    With `submit`, it is a game to step through, and an empty line in plain makes that choice.
    """

    is_table = True
    waits_for_people = False  # if so, commands are taken while nothing is asked
    has_aids = True  # hints and undo

    def create_mode(self, table: TableController) -> Mode:
        raise NotImplementedError

    def page(self) -> Page:
        return Page("")

    def show_result(self, replay: Replay, you: int | None) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        self.session.close(self)


class LineViewer(TableFlow):
    """The table on which a plan of the coach's is looked at, move by move."""

    def __init__(
        self, session: Session, scene: Scene, log: Sequence[Line], moves: Sequence[str]
    ) -> None:
        super().__init__(session)
        self._scene, self._log, self._moves = scene, log, moves

    def page(self) -> Page:
        back = Choice("back", self.leave, note="stop looking at the plan")
        return Page("The coach's plan, move by move", shortcuts=[back])

    def create_mode(self, table: TableController) -> Mode:
        from jambo_tui.controller.modes.line import LineMode

        return LineMode(table, self._scene, self._log, self._moves)


T = TypeVar("T", bound=TableFlow)


class TableFrontend(Generic[T]):
    flow: T
    controller: TableController

    @property
    def settings(self) -> Settings:
        return self.flow.session.settings

    @property
    def is_interactive(self) -> bool:
        return self.flow.session.ui.is_interactive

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

    def show_plan(self, scene: Scene, log: Sequence[Line], moves: Sequence[str]) -> None:
        self.flow.session.open(LineViewer(self.flow.session, scene, log, moves))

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
