"""The table's controller: it holds what is asked and selected, and turns input into moves."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, TypeVar

from jambo_tui.coach import jobs
from jambo_tui.controller import key_guard, keymap
from jambo_tui.controller.prompts.question import Command, Intent, Pick, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine import Move
from jambo_tui.page import Choice
from jambo_tui.processes import WorkerError, WorkerPool
from jambo_tui.replay import Replay
from jambo_tui.settings import Settings
from jambo_tui.text.narration import Line
from jambo_tui.text.reactions import Reaction


class Frontend(Protocol):
    """What the controller needs from an interface."""

    @property
    def settings(self) -> Settings: ...

    @property
    def is_interactive(self) -> bool:
        """Whether a person sits here, rather than a program."""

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

    def show_plan(self, scene: Scene, log: Sequence[Line], moves: Sequence[str]) -> None:
        """On a table of its own."""

    def open_menu(self, heading: str, text: str, items: Sequence[Choice]) -> None:
        """The first item is the way back."""

    def set_pace(self, pace: str) -> None: ...

    def show_result(self, replay: Replay, you: int | None) -> None: ...

    def leave(self) -> None: ...

    def soon(self, command: Command) -> None:
        """Run it on the interface's own task. Only this may be called from another task."""

    def after(self, seconds: float, command: Command) -> Command:
        """Run it later. Returns a function that cancels it."""

    def spawn(self, task: Callable[[], Coroutine[None, None, None]]) -> None:
        """Run it until it is done, or the table is left."""


def report_saving(frontend: Frontend, saving: Awaitable[str], if_failed: Command) -> None:
    async def wait() -> None:
        if problem := await saving:
            frontend.warn(f"This result is not saved: {problem}")
            if_failed()

    frontend.spawn(wait)


T = TypeVar("T")

_MOST_TYPED_AHEAD = 100
_UNNOTICED_SECONDS = 0.4  # a shorter wait for the coach is not announced
_ANSWERING_NOTHING = (keymap.NEXT_ZONE, keymap.LEFT, keymap.RIGHT, keymap.HINT)
_READING = (keymap.NEXT_ZONE, keymap.PREVIOUS_ZONE, keymap.UP, keymap.DOWN, keymap.CONFIRM)
_SIDEWAYS = (keymap.LEFT, keymap.RIGHT)
_UNMARKED = "Enter does what is marked with ▸. Select a move first, or press the key beside it."


class TableController:
    """A mode calls `present`, and the interface calls `press`, `select` or `choose`.

    The current question says what each key does.
    """

    scene: Scene  # from the first `present` on

    def __init__(self, frontend: Frontend) -> None:
        self.frontend = frontend
        self.selection = Selection(Question(""))
        self.log: Sequence[Line] = ()
        self.status = ""  # a few words that stay in sight, such as whether the game is rated
        self.goal = ""  # the rival's, and how near it is, while its star can be earned
        self.rival: Reaction | None = None  # in the far seat
        # These keys work whatever is asked. Modes add their own.
        self.shortcuts: dict[str, Command] = {
            key: partial(self.look_up, topic) for key, topic in keymap.TOPICS.items()
        }
        self._covered: Selection | None = None  # by a question that can be dismissed
        self._guard = key_guard.KeyGuard()
        self._typed_ahead: list[tuple[str, float]] = []
        self._request: object = None  # the one whose answer is still wanted
        self._one_request = asyncio.Lock()

    @property
    def question(self) -> Question:
        return self.selection.question

    @property
    def is_debouncing(self) -> bool:
        return self._guard.is_closed

    def present(self, scene: Scene, question: Question, log: Sequence[Line]) -> None:
        """Show a question. Keys and coach requests for the previous one are dropped."""
        if not question.is_pending:
            self._typed_ahead.clear()
            self._request = None
        covered, self._covered = self._covered, None
        selection = Selection(question, self.selection.pick, scene.just_arrived)
        if question.dismiss is not None:
            self._covered = covered or self.selection
        elif covered is not None and question.suggested is None and scene.view == self.scene.view:
            selection.restore(covered)
        self.scene, self.log, self.selection = scene, log, selection
        self.frontend.draw()

    def amend(self, **changes: Any) -> None:
        """Change the current question, and leave the selection where it is."""
        self.selection.question = replace(self.question, **changes)
        self.frontend.draw_selection()

    def press(self, key: str, typed_at: float | None = None) -> None:
        """`typed_at` is when the key arrived, by `key_guard.now`, if it has had to wait since."""
        question, typed_at = self.question, typed_at or key_guard.now()
        if key in self.shortcuts:
            self.shortcuts[key]()
        elif question.is_pending and key not in question.shortcuts:
            self._typed_ahead = [*self._typed_ahead, (key, typed_at)][:_MOST_TYPED_AHEAD]
        elif key in keymap.LOG_STEPS:
            self.frontend.scroll_log(keymap.LOG_STEPS[key])
        elif self._admits(key, typed_at):
            self.dispatch(key)

    def dispatch(self, key: str) -> None:
        """Do what the key means in the current question. It has passed the guard already."""
        question = self.question
        if intent := question.shortcuts.get(key) or self.selection.intent_of(key):
            self.choose(intent)
        elif question.dismiss is not None and not self._is_for_reading(key):
            self._dismiss_with(key, question.dismiss)
        elif self.selection.move(key):
            self.frontend.draw_selection()
        elif question.on_unused_key is not None:
            question.on_unused_key()
        elif key in keymap.CONFIRM and self.selection.is_unmarked:
            self.frontend.tell(_UNMARKED)

    def hold(self, key: str) -> None:
        """A repeat of a key that is held down. It can hurry the opponent, and nothing else."""
        skip = self.question.shortcuts.get(key)
        if skip and key in keymap.SKIP and not self.question.is_open:
            skip()

    def select(self, pick: Pick, clicked_at: float | None = None) -> None:
        """Select a card that was clicked. A click on the selected one confirms it."""
        if pick is self.selection.pick and not self.selection.is_unmarked:
            self.press(keymap.CONFIRM.key, clicked_at)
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
        """Ignore keys that were pressed before an unexpected question could be seen."""
        self._guard.surprise()

    @contextmanager
    def keeping_typed_ahead(self) -> Iterator[None]:
        """What was typed while a move was pending counts for the question that this leads to."""
        keys, self._typed_ahead = self._typed_ahead, []
        yield
        for key, typed_at in keys:
            self.press(key, typed_at)

    def ask_coach(
        self, job: Callable[..., T], *arguments: object, then: Callable[[T | None], None]
    ) -> None:
        """`then` gets None if the job fails, and is not called once the table has moved on."""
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

    def wait_for_coach(
        self,
        job: Callable[..., T],
        *arguments: object,
        then: Callable[[T | None], None],
        if_slow: Command,
    ) -> None:
        """As `ask_coach`, while the question stays in sight and keys wait."""
        self.amend(is_pending=True, shortcuts={})
        self.ask_coach(job, *arguments, then=then)
        request = self._request
        self.frontend.after(_UNNOTICED_SECONDS, lambda: self._request is request and if_slow())

    def close(self) -> None:
        """Break reference cycles, so that a server frees the table without a collection."""
        self.selection.question, self._request = Question(""), None
        self._covered = None
        self.shortcuts.clear()

    def _is_for_reading(self, key: str) -> bool:
        """Whether the key moves about in a hint or a warning, which then stays."""
        keys = _READING + _SIDEWAYS if len(self.question.options) > 1 else _READING
        return any(key in each for each in keys)

    def _dismiss_with(self, key: str, dismiss: Command) -> None:
        """Close a hint or warning and apply the key, which plays no card but the selected one."""
        covered = self._covered
        assert covered is not None
        is_for_card = any(
            each.key == key for pick in covered.question.picks for each in pick.options
        )
        if is_for_card and not (covered.is_chosen and covered.pick):
            return
        dismiss()
        if not is_for_card or self.selection.pick == covered.pick:
            self.dispatch(key)

    def _admits(self, key: str, typed_at: float) -> bool:
        is_harmless = not self.question.is_open or any(key in each for each in _ANSWERING_NOTHING)
        return is_harmless or self._guard.admits(typed_at)
