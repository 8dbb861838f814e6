"""One of the player's own mistakes, put to them again. The first try decides if it is learned."""

from dataclasses import replace

from jambo_tui.coach.advice import Verdict
from jambo_tui.controller import keymap
from jambo_tui.controller.frontend import report_saving
from jambo_tui.controller.modes.retry import RetryMode
from jambo_tui.controller.prompts.question import Command, Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.practice.study import DrillSeries, PosedDrill


class DrillMode(RetryMode):
    label = "Drill"
    way_out = "leave"

    def __init__(
        self, table: TableController, series: DrillSeries, posed: PosedDrill, go_on: Command
    ) -> None:
        mistake, seat = posed.drill.mistake, posed.drill.game.seat
        scene = Scene(posed.view, posed.names, seat, seat)
        in_game = Verdict(mistake.played, mistake.best)
        super().__init__(table, scene, posed.log, in_game, lambda _: None)
        self.table = table
        self.go_on = go_on
        self._series, self._drill = series, posed.drill
        self._is_first_try = True
        self._is_learned = False

    def start(self) -> None:
        super().start()
        self.table.debounce()

    def _present(self, question: Question) -> None:
        if question.on_move is not None:
            occasion = f" than you did on {self._drill.game.occasion}."
            task = [("Find a better move", "strong"), (occasion, "muted")]
            question = replace(question, notes=(*question.notes, task))
        super()._present(question)

    def _tell(self, verdict: Verdict | None) -> None:
        if verdict is not None:
            if self._is_first_try and verdict.grade is None:
                self._is_learned = True
                report_saving(self.table.frontend, self._series.learn(self._drill), lambda: None)
            self._is_first_try = False
        super()._tell(verdict)

    def _show_best(self) -> None:
        self._is_first_try = False
        super()._show_best()

    def _options(self, tried: str | None) -> list[Option]:
        again, show_me, *_ = super()._options(tried)
        fate = "learned" if self._is_learned else "this comes back"
        label = f"Next ({fate})" if self._series.left else "Done: all learned"
        return [
            again,
            show_me,
            Option(keymap.MENU.key, [("Leave", "")], self.table.frontend.leave),
            Option(keymap.NEXT_EXERCISE.key, [(label, "")], self.go_on),
        ]
