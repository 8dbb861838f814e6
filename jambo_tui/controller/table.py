"""The table's controller: it holds what is asked and selected, and turns input into moves."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from jambo_tui.coach import jobs
from jambo_tui.controller import actions
from jambo_tui.controller.frontend import Frontend
from jambo_tui.controller.prompts.question import Command, Intent, Pick, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine import Move
from jambo_tui.match.worker_pool import WorkerError
from jambo_tui.text.narration import Line

T = TypeVar("T")

_MOST_TYPED_AHEAD = 8
_NEVER_DEBOUNCED = (actions.NEXT_ZONE, actions.LEFT, actions.RIGHT, actions.HINT)


class TableController:
    """A mode calls `present`, and the interface calls `press`, `select` or `choose`.

    The question at hand says what each key does, so there is no other state to consult.
    """

    scene: Scene  # from the first `present` on

    def __init__(self, frontend: Frontend) -> None:
        self.frontend = frontend
        self.selection = Selection(Question(""))
        self.log: Sequence[Line] = ()
        # These keys work whatever is asked. Modes add their own.
        self.shortcuts: dict[str, Command] = {
            key: partial(self.look_up, topic) for key, topic in actions.TOPICS.items()
        }
        self._typed_ahead: list[str] = []
        self._debounce_until = 0.0
        self._request: object = None  # the one whose answer is still wanted
        self._one_request = asyncio.Lock()

    @property
    def question(self) -> Question:
        return self.selection.question

    def present(self, scene: Scene, question: Question, log: Sequence[Line]) -> None:
        """Whatever was typed ahead or requested for the last question lapses with it."""
        if not question.is_pending:
            self._typed_ahead.clear()
            self._request = None
        self.scene, self.log = scene, log
        self.selection = Selection(question, self.selection.pick, scene.just_arrived)
        self.frontend.draw()

    def amend(self, **changes: Any) -> None:
        """Change the question at hand, and leave the selection where it is."""
        self.selection.question = replace(self.question, **changes)
        self.frontend.draw_selection()

    def press(self, key: str) -> None:
        question = self.question
        if key in self.shortcuts:
            self.shortcuts[key]()
        elif question.is_pending and key not in question.shortcuts:
            self._typed_ahead = [*self._typed_ahead, key][:_MOST_TYPED_AHEAD]
        elif key in actions.LOG_STEPS:
            self.frontend.scroll_log(actions.LOG_STEPS[key])
        elif not self._is_debounced(key):
            self._dispatch(key, question)

    def select(self, pick: Pick) -> None:
        """A card is pointed at. Pointing at the selected one confirms it."""
        if pick is self.selection.pick:
            self.press(actions.CONFIRM.key)
        elif self.selection.point_at(pick):
            self.frontend.draw_selection()

    def choose(self, intent: Intent) -> None:
        """Carry out one of the question's options."""
        if not isinstance(intent, Move):
            intent()
        elif self.question.on_move is not None:
            self.question.on_move(intent)

    def look_up(self, topic: str) -> None:
        self.frontend.look_up(topic, self.scene)

    def debounce(self) -> None:
        """For a moment, take no answer: a key that is on its way was not meant for this prompt."""
        self._debounce_until = time.monotonic() + self.frontend.debounce_seconds

    @contextmanager
    def keeping_typed_ahead(self) -> Iterator[None]:
        """What was typed while a move was pending counts for the question that this leads to."""
        keys, self._typed_ahead = self._typed_ahead, []
        yield
        for key in keys:
            self.press(key)

    def ask_coach(
        self, job: Callable[..., T], *arguments: object, then: Callable[[T | None], None]
    ) -> Callable[[], bool]:
        """`then` gets None if the job fails, and is not called once the table has moved on.

        Returns a function that says whether the answer is still awaited.
        """
        self._request = request = object()

        async def run() -> None:
            # Cancelling a job would cost a worker its process, so a stale one is left to end.
            async with self._one_request:
                if self._request is not request:
                    return
                pool = self.frontend.worker_pool
                try:
                    answer = await pool.run(job, *arguments, seconds=jobs.SECONDS)
                except WorkerError as error:
                    self.frontend.warn(f"The coach {error.briefly}.")
                    answer = None
            if self._request is request:
                self._request = None
                then(answer)

        self.frontend.spawn(run)
        return lambda: self._request is request

    def resized(self) -> None:
        if self.question.reflow is not None:
            self.amend(notes=tuple(self.question.reflow()))

    def close(self) -> None:
        """Commands refer back to their modes, and a server frees a table without a collection."""
        self.selection.question, self._request = Question(""), None
        self.shortcuts.clear()

    def _is_debounced(self, key: str) -> bool:
        is_early = self.question.is_open and time.monotonic() < self._debounce_until
        if is_early and key in actions.SKIP:  # it may be held down, to hurry the opponent
            self.debounce()
        return is_early and not any(key in action for action in _NEVER_DEBOUNCED)

    def _dispatch(self, key: str, question: Question) -> None:
        if intent := question.shortcuts.get(key) or self.selection.intent_of(key):
            self.choose(intent)
        elif self.selection.move(key):
            self.frontend.draw_selection()
        elif question.on_unused_key is not None:
            question.on_unused_key()
