"""One decision of a finished game, put to the player again. The coach grades each try."""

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
from jambo_tui.controller.prompts import decisions, plan_rows
from jambo_tui.controller.prompts.question import Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import Move
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import DOT, concat


class _Why(NamedTuple):
    reason: Reason | None
    other: str  # what its words call the two plans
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
        del self._play_on  # it may refer back to the interface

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
        waiting = decisions.notice(self._scene, self.label, [plan_rows.LOOKING], [])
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
            title = concat(f"That is {a_grade(verdict.grade)}: ", plan_rows.drop(verdict))
            why = _Why(reason, "yours", "A better move")
            self._compare(
                title, "Your try", verdict.move_alone, why, [again, show_me, play_on, done]
            )
            return
        title = concat("Good, and nearly the best: ", plan_rows.drop(verdict))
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
        """A good plan is set against the game's move, unless that was as good."""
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
        in_game = plan_rows.of_plan(view, self._in_game.move_alone, "In the game")
        advice = (
            plan_rows.of_plan(view, plan, label),
            *plan_rows.of_reason(*why),
            in_game._replace(need="brief"),
        )
        question = replace(decisions.notice(self._scene, title, (), options), advice=advice)
        self._present(replace(question, hints=decisions.OPTION_HINTS, dismiss=self._ask))
