"""Hints on request, and the tutor if it is switched on, for a seat that plays against an AI."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from jambo_tui.coach import jobs
from jambo_tui.coach.advice import Hint, Plan, Verdict, percent
from jambo_tui.coach.overview import a_grade
from jambo_tui.controller import keymap
from jambo_tui.controller.modes.match import MatchMode
from jambo_tui.controller.prompts import coaching, decisions
from jambo_tui.controller.prompts.question import Advice, Command, Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Move
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.text.spans import ELLIPSIS, Spans


class _GivenHint(NamedTuple):
    hint: Hint
    moment: int
    changes: int


class Coach:
    """Shows hints and warnings in the prompt. `ask` brings back the player's question."""

    def __init__(self, mode: MatchMode, ask: Command) -> None:
        self._mode, self._table, self._match = mode, mode.table, mode.match
        self._ask = ask
        self._given: _GivenHint | None = None
        self._sequel: Sequence[str] = ()  # what it said can still follow a hidden card

    def annotate(self, scene: Scene, question: Question) -> Question:
        hints = [*question.hints, (keymap.HINT.key, "hint")]
        if moves := self._rest_of_plan():
            hints.append((keymap.WATCH_PLAN.key, "watch the plan"))
            plan = coaching.wordings(scene.view, moves)
            keys = {**question.shortcuts, keymap.WATCH_PLAN.key: self._watch_plan}
            suggested = parse_move(moves[0])
            question = replace(question, hinted_plan=plan, suggested=suggested, shortcuts=keys)
        return replace(question, hints=hints)

    def show_hint(self, tried: Plan | None = None) -> None:
        """The best plan stands beside the one that the player has `tried`, if any."""
        if self._given is not None and self._given.changes == self._match.changes:
            self._tell_hint(self._given.hint, tried)
            return
        self._say_as_hint("Hint", [[("Thinking", "muted"), (ELLIPSIS, "muted")]])
        then = partial(self._give_hint, tried)
        self._table.ask_coach(jobs.hint, self._table.scene.view, then=then)

    def check(self, move: Move, carry_out: Command) -> None:
        """Make the move, unless the tutor warns against it."""
        table, view = self._table, self._table.scene.view
        if not table.frontend.settings.tutor or len(view.legal_moves()) < 2:
            carry_out()
            return
        then = partial(self._pass_verdict, carry_out)
        announce = partial(self._say, "Tutor", [coaching.LOOKING], [], {}, is_pending=True)
        table.wait_for_coach(jobs.judge, view, str(move), then=then, if_slow=announce)

    def _say(
        self,
        title: str,
        notes: Sequence[Spans],
        options: Sequence[Option],
        shortcuts: Mapping[str, Command],
        advice: tuple[Advice, ...] = (),
        is_pending: bool = False,
    ) -> None:
        scene, choosing = self._table.scene, decisions.OPTION_HINTS if len(options) > 1 else ()
        watching = [coaching.WATCH_HINT] * (keymap.WATCH_PLAN.key in shortcuts)
        question = replace(
            decisions.notice(scene, title, notes, options),
            hints=[*choosing, *watching, (keymap.BACK.key, "back to your move")],
            shortcuts={**shortcuts, keymap.BACK.key: self._ask},
            is_pending=is_pending,
            dismiss=self._ask,
            advice=advice,
        )
        self._mode.present(scene, question)

    def _say_as_hint(
        self, title: str, notes: Sequence[Spans], advice: tuple[Advice, ...] = ()
    ) -> None:
        back = Option(keymap.ANSWER.key, [("Back to your move", "")], self._ask)
        keys = dict.fromkeys((keymap.HINT.key, keymap.ANSWER.key), self._ask)
        if advice:
            keys[keymap.WATCH_PLAN.key] = self._watch_plan
        self._say(title, notes, [back], keys, advice)

    def _watch_plan(self) -> None:
        moves = [*self._rest_of_plan(), *self._sequel]
        self._table.frontend.show_plan(self._table.scene, self._table.log, moves)

    def _give_hint(self, tried: Plan | None, hint: Hint | None) -> None:
        if hint is None:
            self._ask()
            return
        self._match.recorder.hint(self._mode.playback.near)
        self._given = _GivenHint(hint, self._mode.playback.moment, self._match.changes)
        self._tell_hint(hint, tried)

    def _tell_hint(self, hint: Hint, tried: Plan | None) -> None:
        title, advice = coaching.of_hint(self._table.scene.view, hint, tried)
        self._sequel = advice[0].moves[len(hint.plans[0].moves) :]
        self._say_as_hint(title, (), advice)

    def _rest_of_plan(self) -> Sequence[str]:
        """What is left of the hint's best plan, for as long as the game keeps to it."""
        if self._given is None:
            return ()
        plan, made, playback = self._given.hint.plans[0].moves, [], self._mode.playback
        for entry in self._match.history[self._given.moment + 1 :]:
            if (move := entry.move) is not None and (move.seat == playback.near or not move.silent):
                made.append((move.seat, f"{move.verb} {move.subject or ''}".strip()))
        is_kept = made == [(playback.near, move) for move in plan[: len(made)]]
        if not is_kept or playback.moment < self._given.moment:
            self._given = None
            return ()
        return plan[len(made) :]

    def _pass_verdict(self, carry_out: Command, verdict: Verdict | None) -> None:
        if verdict is None or verdict.grade is None or not verdict.is_clearly_bad:
            with self._table.keeping_typed_ahead():
                carry_out()
            return
        self._match.recorder.hint(self._mode.playback.near)  # a warning is help too
        show_me = partial(self.show_hint, verdict.played)
        options = [
            Option(keymap.THINK_AGAIN.key, [("Think again", "")], self._ask),
            Option(keymap.SHOW_ME.key, [("Show me", "")], show_me),
            Option(keymap.PLAY_ON.key, [("Play on", "")], carry_out),
        ]
        title = f"Tutor: that looks like {a_grade(verdict.grade)}"
        view = self._table.scene.view
        chances = [
            ("It leaves you a chance to win of ", ""),
            (percent(verdict.played.chance), "bad strong"),
            (", where another move gives ", ""),
            (percent(verdict.best.chance), "good strong"),
            (".", ""),
        ]
        notes = [coaching.wordings(view, [verdict.move])[0], chances]
        # A reason would rest on the better move, and finding that is left to the player.
        self._say(title, notes, options, {keymap.HINT.key: show_me})
        self._table.debounce()
