"""One decision of a finished game, to try again in a review or a drill. The coach grades it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from jambo_tui.coach import jobs
from jambo_tui.coach.advice import Verdict
from jambo_tui.coach.overview import a_grade
from jambo_tui.coach.reasons import Side, best_moves, explain, explain_verdict
from jambo_tui.controller import keymap
from jambo_tui.controller.modes.match import REFERENCE_HINTS
from jambo_tui.controller.prompts import coaching, decisions
from jambo_tui.controller.prompts.question import Advice, Command, Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController, report_saving
from jambo_tui.engine import Move
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.practice.study import DrillSeries, PosedDrill
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import DOT, concat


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
        if self._shown is not None and not question.is_pending:
            shortcuts[keymap.WATCH_PLAN.key] = self._watch_best
            hints.insert(0, coaching.WATCH_HINT)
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
        tried = Side("Your try", verdict.played, is_played=True)
        if verdict.grade is not None:
            # A reason would rest on the better move, and finding that is left to the player.
            title = concat(f"That is {a_grade(verdict.grade)}: ", coaching.drop(verdict))
            reason = explain(self._scene.view, tried, self._game_side)
            lines = coaching.of_line(reason.better, "bad strong"), coaching.of_line(reason.other)
            is_same = verdict.move == self._in_game.move
            self._say(title, lines[: 2 - is_same], [again, show_me, play_on, done])
            return
        title = concat("Good, and nearly the best: ", coaching.drop(verdict))
        title = title if verdict.points else "Well done: there is no better move"
        self._say(title, self._why(tried, verdict), [done, play_on, again])

    def _show_best(self) -> None:
        again, _, play_on, done = self._options(None)
        best = self._in_game.best
        self._shown = parse_move(best.moves[0])
        why = self._why(Side("Best", best), self._in_game)
        self._say("The best plan", why, [again, play_on, done])

    def _watch_best(self) -> None:
        moves = best_moves(self._scene.view, self._in_game)
        self._table.frontend.show_plan(self._scene, self._log, moves)

    @property
    def _game_side(self) -> Side:
        return Side("In the game", self._in_game.played, is_played=True)

    def _why(self, good: Side, verdict: Verdict) -> tuple[Advice, ...]:
        """A good plan is compared with the game's move, unless that was as good."""
        view, in_game = self._scene.view, self._in_game
        if in_game.points and good.plan.moves[0] != in_game.move:
            return coaching.of_reason(explain(view, good, self._game_side, verdict.lot_worth))
        reason = explain_verdict(view, verdict)
        return () if reason is None else coaching.of_reason(reason)

    def _options(self, tried: str | None) -> list[Option]:
        play_on = partial(self._play_on, tried)
        return [
            Option(keymap.TRY_AGAIN.key, [("Try again", "")], self._ask),
            Option(keymap.HINT.key, [("Show me", "")], self._show_best),
            Option(keymap.PLAY_ON.key, [("Play on from here", "")], play_on),
            Option(keymap.MENU.key, [("Back to the review", "")], self._table.frontend.leave),
        ]

    def _say(self, title: str, advice: tuple[Advice, ...], options: Sequence[Option]) -> None:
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
