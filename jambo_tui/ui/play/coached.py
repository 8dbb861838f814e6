"""A game against an AI, with hints on request and a tutor if it is switched on."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeVar

from jambo_tui.coach import jobs
from jambo_tui.coach.advice import Hint, Verdict, percent
from jambo_tui.controller.prompts import decisions, plan_rows
from jambo_tui.controller.prompts.question import Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.match.match import Match
from jambo_tui.match.worker_pool import WorkerError
from jambo_tui.text.spans import Spans
from jambo_tui.ui.play.game import GameScreen
from jambo_tui.ui.table.screen import REFERENCE_KEYS
from jambo_tui.ui.toolkit.key_bar import Keys

T = TypeVar("T")

_BACK, _SHOW_ME, _PLAY_ON = "coach-back", "coach-show-me", "coach-play-on"
_GO_BACK = Option("enter", [("Back to your move", "")], _BACK)
_UNNOTICED_SECONDS = 0.4  # a shorter wait for the tutor is not announced
_TYPED_AHEAD = 8


@dataclass
class _Check:
    """A move that waits for the tutor, and the keys that were pressed meanwhile."""

    carry_out: Callable[[], None]
    keys: list[str] = field(default_factory=list)


class _GivenHint(NamedTuple):
    hint: Hint
    moment: int
    changes: int


class CoachedScreen(GameScreen):
    """The coach speaks in the prompt, and whatever is presented there next dismisses it."""

    def __init__(self, match: Match, seat: int) -> None:
        super().__init__(match, seat)
        self._speech: Callable[[], None] | None = None  # says it again, for another width
        self._check: _Check | None = None
        self._awaited: object = None  # the question to the coach whose answer is still wanted
        self._given: _GivenHint | None = None
        self._one_job = asyncio.Lock()

    def press(self, key: str) -> None:
        if self._check is not None and self._awaited is not None:
            self._press_while_checking(key, self._check)
        elif self._speech is None:
            if key == "h" and self.is_asked:
                self._show_hint()
            else:
                super().press(key)
        elif key == "escape" or (key in ("h", "enter") and self._check is None):
            self.ask()
        elif key == "h":
            self._show_hint()
        elif self._check is None and self._belongs_to_the_move(key):
            self.ask()
            self.press(key)
        else:
            super().press(key)

    def obey(self, command: str) -> None:
        if command == _BACK:
            self.ask()
        elif command == _SHOW_ME:
            self._show_hint()
        elif command == _PLAY_ON and self._check is not None:
            self._let_through(self._check)
        elif command == decisions.SNOOZE:
            self._vet("pass", partial(super().obey, command))
        else:
            super().obey(command)

    def make_move(self, move: str) -> None:
        self._vet(move, partial(super().make_move, move))

    def question(self, scene: Scene) -> Question:
        question = super().question(scene)
        if not (moves := self._rest_of_plan()):
            return question
        width = self.table.prompt_size.width - 2
        return replace(question, title=plan_rows.titled(question.title, scene.view, moves, width))

    def keys(self, scene: Scene, question: Question) -> Keys:
        return [*super().keys(scene, question), ("h", "hint")]

    def present(self, scene: Scene, question: Question, keys: Keys) -> None:
        self._speech = self._check = self._awaited = None
        super().present(scene, question, keys)

    def on_resize(self) -> None:  # type: ignore[override]
        self.call_after_refresh(lambda: self._speech and self._speech())

    def _say(
        self, title: str, notes: Callable[[], Sequence[Spans]], options: Sequence[Option]
    ) -> None:
        def speech() -> None:
            scene = self.playback.scene()
            keys = [("up", ""), ("down", "choose"), ("enter", "confirm")] * (len(options) > 1)
            question = decisions.notice(scene, title, notes(), options)
            GameScreen.present(self, scene, question, [*keys, ("escape", "back to your move")])

        self._speech = speech
        speech()

    def _belongs_to_the_move(self, key: str) -> bool:
        """Whether it picks a card or an answer by name, whatever was selected before."""
        question = super().question(self.playback.scene())
        named = [each.key for each in question.picks] + [each.key for each in question.options]
        return key in (*named, "u", "left", "right")

    def _consult(
        self, job: Callable[..., T], *arguments: object, then: Callable[[T | None], None]
    ) -> None:
        """`then` gets None if the job fails, and is not called if the player has moved on."""
        self._awaited = ticket = object()

        async def consult() -> None:
            # Cancelling a job would cost a worker its process, so a stale one is left to end.
            async with self._one_job:
                if self._awaited is not ticket:
                    return
                try:
                    answer = await self.app.worker_pool.run(job, *arguments, seconds=jobs.SECONDS)
                except WorkerError as error:
                    self.app.warn(f"The coach {error.briefly}.")
                    answer = None
            if self._awaited is ticket and self.is_asked:
                self._awaited = None
                then(answer)

        self.run_worker(consult)  # type: ignore[arg-type]

    def _show_hint(self) -> None:
        self._check = None
        if self._given is not None and self._given.changes == self.match.changes:
            self._tell_hint(self._given.hint)
            return
        self._say("Hint", lambda: [[("Thinking…", "muted")]], [_GO_BACK])
        self._consult(jobs.hint, self.playback.scene().view, then=self._give_hint)

    def _give_hint(self, hint: Hint | None) -> None:
        if hint is None:
            self.ask()
            return
        self.match.recorder.hint(self.seat)
        self._given = _GivenHint(hint, self.playback.moment, self.match.changes)
        self._tell_hint(hint)

    def _tell_hint(self, hint: Hint) -> None:
        def notes() -> list[Spans]:
            width, height = self.table.prompt_size
            return plan_rows.ranking_rows(self.playback.scene().view, hint.plans, width, height - 1)

        title = "Hint, in a hurry" if hint.is_hurried else "Hint"
        self._say(f"{title}: your chance to win after each plan", notes, [_GO_BACK])

    def _rest_of_plan(self) -> Sequence[str]:
        """What is left of the hint's best plan, for as long as the game keeps to it."""
        if self._given is None:
            return ()
        plan, made = self._given.hint.plans[0].moves, []
        for moment in self.match.history[self._given.moment + 1 :]:
            if (move := moment.move) is not None and (move.seat == self.seat or not move.silent):
                made.append((move.seat, f"{move.verb} {move.subject or ''}".strip()))
        is_kept = made == [(self.seat, move) for move in plan[: len(made)]]
        if not is_kept or self.playback.moment < self._given.moment:
            self._given = None
            return ()
        return plan[len(made) :]

    def _vet(self, move: str, carry_out: Callable[[], None]) -> None:
        view = self.playback.scene().view
        if not self.app.settings.tutor or len(view.legal_moves()) < 2:
            carry_out()
            return
        self._check = check = _Check(carry_out)
        self._consult(jobs.judge, view, move, then=partial(self._pass_judgement, check))
        self.set_timer(_UNNOTICED_SECONDS, partial(self._announce_wait, check))

    def _announce_wait(self, check: _Check) -> None:
        if self._check is check and self._awaited is not None:
            self._say("Tutor", lambda: [[("Looking at that move…", "muted")]], [])

    def _press_while_checking(self, key: str, check: _Check) -> None:
        if key == "escape" and self._speech is not None:
            self.ask()
        elif key in REFERENCE_KEYS or key == "q":
            super().press(key)
        elif len(check.keys) < _TYPED_AHEAD:
            check.keys.append(key)

    def _pass_judgement(self, check: _Check, verdict: Verdict | None) -> None:
        if verdict is None or verdict.grade is None or not verdict.is_clearly_bad:
            self._let_through(check)
            return
        check.keys.clear()
        self.match.recorder.hint(self.seat)  # a warning is help too
        options = [
            Option("t", [("Think again", "")], _BACK),
            Option("s", [("Show me", "")], _SHOW_ME),
            Option("p", [("Play on", "")], _PLAY_ON),
        ]
        title = f"Tutor: that looks like {plan_rows.a_grade(verdict.grade)}"
        self._say(title, partial(self._warning, verdict), options)
        self.debounce()

    def _warning(self, verdict: Verdict) -> list[Spans]:
        chances = [
            ("It leaves you a chance to win of ", ""),
            (percent(verdict.played.chance), "bad strong"),
            (", where another move gives ", ""),
            (percent(verdict.best.chance), "good strong"),
            (".", ""),
        ]
        view = self.playback.scene().view
        return [
            plan_rows.one_line(view, [verdict.move], self.table.prompt_size.width),
            chances,
        ]

    def _let_through(self, check: _Check) -> None:
        self._speech = self._check = None
        check.carry_out()
        self.catch_up()
        for key in check.keys:
            if self.is_active:
                self.press(key)
