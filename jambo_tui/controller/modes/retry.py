"""One decision of a finished game, to try again in a review or a drill. The coach grades it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from jambo_tui.coach import jobs
from jambo_tui.coach.advice import Plan, Verdict
from jambo_tui.coach.overview import a_grade
from jambo_tui.coach.reasons import Reason, explain, explain_verdict, name_of_other_plan
from jambo_tui.controller import keymap
from jambo_tui.controller.modes.match import REFERENCE_HINTS
from jambo_tui.controller.prompts import coaching, decisions
from jambo_tui.controller.prompts.question import Command, Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController, report_saving
from jambo_tui.engine import Move
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.practice.study import DrillSeries, PosedDrill
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import DOT, concat


class _Why(NamedTuple):
    reason: Reason | None
    other: str  # the names of the two plans in the reason
    subject: str


class RetryMode:
    """`in_game` is the verdict on what was played. `play_on` gets the move just tried, if any."""

    label = "Retry"
    way_out = "review"

    def __init__(
        self,
        table: TableController,
        scene: Scene,
        log: Sequence[Line],
        in_game: Verdict,
        play_on: Callable[[str | None], None],
    ) -> None:
        self._table, self._scene, self._log = table, scene, log
        self._in_game = in_game
        self._play_on = play_on
        self._shown: Move | None = None  # the best move, once it has been shown

    def start(self) -> None:
        for action in (keymap.MENU, keymap.BACK):
            self._table.shortcuts[action.key] = self._table.frontend.leave
        self._ask()

    def close(self) -> None:
        del self._play_on  # breaks a reference cycle

    def _ask(self) -> None:
        question = replace(decisions.ask(self._scene), suggested=self._shown)
        hints = decisions.CARD_HINTS
        if not any(pick.options for pick in question.picks):
            hints = ((keymap.UP.key, ""), (keymap.DOWN.key, "move"), hints[-1])
        question = replace(
            question,
            title=concat(self.label, DOT, question.title),
            hints=[*hints, (keymap.HINT.key, "show me"), *REFERENCE_HINTS],
            on_move=self._grade,
        )
        self._present(question)

    def _present(self, question: Question) -> None:
        hints = [*question.hints, (keymap.MENU.key, self.way_out)]
        shortcuts = {} if question.is_pending else {keymap.HINT.key: self._show_best}
        self._table.present(
            self._scene, replace(question, hints=hints, shortcuts=shortcuts), self._log
        )

    def _grade(self, move: Move) -> None:
        waiting = decisions.notice(self._scene, self.label, [coaching.LOOKING], [])
        self._present(replace(waiting, hints=decisions.OPTION_HINTS, is_pending=True))
        self._table.ask_coach(jobs.judge, self._scene.view, str(move), then=self._tell)

    def _tell(self, verdict: Verdict | None) -> None:
        self._table.debounce()
        if verdict is None:
            self._ask()
            return
        again, show_me, play_on, done = self._options(verdict.move)
        view = self._scene.view
        reason = explain_verdict(view, verdict)
        if verdict.grade is not None:
            title = concat(f"That is {a_grade(verdict.grade)}: ", coaching.drop(verdict))
            why = _Why(reason, "yours", "A better move")
            self._compare(
                title, "Your try", verdict.move_alone, why, [again, show_me, play_on, done]
            )
            return
        title = concat("Good, and nearly the best: ", coaching.drop(verdict))
        why = _Why(reason, "yours", "The best move")
        if not verdict.points:
            title, why = "Well done: there is no better move", self._why(verdict.played, verdict)
        self._compare(title, "Your try", verdict.played, why, [done, play_on, again])

    def _show_best(self) -> None:
        again, _, play_on, done = self._options(None)
        best = self._in_game.best
        self._shown = parse_move(best.moves[0])
        why = self._why(best, self._in_game)
        self._compare("The best plan", "Best", best, why, [again, play_on, done])

    def _why(self, plan: Plan, verdict: Verdict) -> _Why:
        """A good plan is compared with the game's move, unless that was as good."""
        view, in_game = self._scene.view, self._in_game
        if in_game.points and plan.moves[0] != in_game.move:
            return _Why(explain(view, plan, in_game.played), "the game's move", "It")
        subject = "It" if plan == verdict.best else "The coach's choice"
        return _Why(explain_verdict(view, verdict), name_of_other_plan(verdict), subject)

    def _options(self, tried: str | None) -> list[Option]:
        play_on = partial(self._play_on, tried)
        return [
            Option(keymap.TRY_AGAIN.key, [("Try again", "")], self._ask),
            Option(keymap.HINT.key, [("Show me", "")], self._show_best),
            Option(keymap.PLAY_ON.key, [("Play on from here", "")], play_on),
            Option(keymap.MENU.key, [("Back to the review", "")], self._table.frontend.leave),
        ]

    def _compare(
        self, title: str, label: str, plan: Plan, why: _Why, options: Sequence[Option]
    ) -> None:
        """Show a plan and a reason above the move that was made in the game."""
        view = self._scene.view
        in_game = coaching.of_plan(view, self._in_game.move_alone, "In the game")
        advice = (
            coaching.of_plan(view, plan, label),
            *coaching.of_reason(*why),
            in_game._replace(need="brief"),
        )
        question = replace(decisions.notice(self._scene, title, (), options), advice=advice)
        self._present(replace(question, hints=decisions.OPTION_HINTS, dismiss=self._ask))


class DrillMode(RetryMode):
    """One of the player's own mistakes. It is learned if the first try is good."""

    label = "Drill"
    way_out = "leave"

    def __init__(
        self, table: TableController, series: DrillSeries, posed: PosedDrill, go_on: Command
    ) -> None:
        mistake, seat = posed.drill.mistake, posed.drill.game.seat
        scene = Scene(posed.view, posed.names, seat, seat)
        in_game = Verdict(mistake.played, mistake.best)
        super().__init__(table, scene, posed.log, in_game, lambda _: None)
        self.go_on = go_on
        self._series, self._drill = series, posed.drill
        self._is_first_try = True
        self._is_learned = False

    def start(self) -> None:
        super().start()
        self._table.debounce()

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
                report_saving(self._table.frontend, self._series.learn(self._drill), lambda: None)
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
            Option(keymap.MENU.key, [("Leave", "")], self._table.frontend.leave),
            Option(keymap.NEXT_EXERCISE.key, [(label, "")], self.go_on),
        ]
