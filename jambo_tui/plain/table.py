"""A game as lines: the controller's `Frontend`, and the loop that asks and answers."""

import asyncio
import weakref
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from functools import partial

from jambo_tui.controller.frontend import MenuItem
from jambo_tui.controller.modes.exercise import Exercise
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.prompts.question import Command, Intent
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import IllegalMove, Move
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.plain import questions, words
from jambo_tui.plain.announcer import Announcer
from jambo_tui.plain.choices import ListedChoice, words_of
from jambo_tui.plain.commands import Commands, TypedCommand
from jambo_tui.plain.console import LONGEST_LINE
from jambo_tui.plain.dialogue import Dialogue, refusal
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Cursor, Replay
from jambo_tui.replay.transcript import names_of, verdict
from jambo_tui.settings import Settings
from jambo_tui.text.story import story


class PlainTable:
    """The controller's calls are only noted. `play` speaks once the table has come to rest."""

    _commands: Commands  # from the start of `play` on

    prompt_size = (10_000, 100)  # so that nothing is wrapped or shortened

    def __init__(self, dialogue: Dialogue, settings: Settings, worker_pool: WorkerPool) -> None:
        # A program that sends a list of moves does not expect to be asked whether it is sure.
        self.settings = replace(
            settings,
            pace="instant",
            confirmations=settings.confirmations and dialogue.is_interactive,
            tutor=settings.tutor and dialogue.is_interactive,
        )
        self.worker_pool = worker_pool
        # Weak, so that a server frees a closed table without a garbage collection.
        self.controller = TableController(weakref.proxy(self))
        self._dialogue = dialogue
        self._announcer = Announcer(dialogue)
        self._changed = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._offered: list[ListedChoice[Intent]] = []
        self._menu: tuple[str, Sequence[MenuItem]] | None = None
        self._result: list[str] | None = None
        self._has_left = False

    async def play(self, mode: SeatMode, commands: Sequence[TypedCommand] = ()) -> bool:
        """Returns whether the game came to its end, rather than being left."""
        resign = TypedCommand(
            ("resign",), "give the game up", lambda *_: mode.confirm_resignation()
        )
        waits_for_person = len(mode.match.people) == 2
        return await self._run(
            mode, self._announcer.introduce, [*commands, resign], waits_for_person
        )

    async def practise(
        self, mode: Exercise, heading: str, commands: Sequence[TypedCommand]
    ) -> None:
        await self._run(mode, partial(self._announcer.set_task, heading), commands)

    async def _run(
        self,
        mode: SeatMode | Exercise,
        introduce: Callable[[TableController], None],
        commands: Sequence[TypedCommand],
        waits_for_person: bool = False,
    ) -> bool:
        self._commands = Commands(self._dialogue, self.controller, commands)
        mode.start()
        try:
            introduce(self.controller)
            while not self._has_left:
                self._changed.clear()
                self._announcer.tell_status(self.controller.status)
                self._announcer.tell_log(self.controller.log)
                if self._result is not None:
                    self._dialogue.say(*self._result)
                    return True
                await self._go_on(waits_for_person)
            return False
        finally:
            mode.close()
            self.controller.close()
            await self._cancel_tasks()

    async def _go_on(self, waits_for_person: bool) -> None:
        question = self.controller.question
        if self._menu is not None:
            await self._follow_menu(*self._menu)
        elif self._tasks:
            done, _ = await asyncio.wait(self._tasks)
            for task in done:
                task.result()
        elif question.is_open and not question.is_pending:
            await self._ask()
        elif waits_for_person and not question.is_open:
            self._offered = []
            self._announcer.tell_waiting(self.controller.scene)
            await self._listen()
        else:
            await self._changed.wait()  # what is typed meanwhile answers the next question

    async def _ask(self) -> None:
        question, scene = self.controller.question, self.controller.scene
        choices = questions.choices_of(question, scene)
        moves = [choice for choice in choices if isinstance(choice.value, Move)]
        if not moves and len(choices) == 1:  # a hint, say, which only a screen must close
            self._dialogue.say(*questions.lines_of(question))
            self.controller.choose(choices[0].value)
            return
        choices = choices if self._dialogue.is_interactive else moves or choices
        is_repeated, self._offered = choices == self._offered, choices
        if self._announcer.tell_question(question, scene) or not is_repeated:
            self._dialogue.offer(choices)
        else:
            self._dialogue.prompt_again(choices)
        await self._listen()

    async def _listen(self) -> None:
        """Take lines until one of them, or the opponent, changes the table."""
        while not self._changed.is_set():
            line = await self._dialogue.read_until(self._changed)
            if line is None:
                return
            if len(line) <= LONGEST_LINE and not words_of(line):
                self._repeat()
                continue
            self._answer(line)
            if self._offered and not self._changed.is_set():
                self._dialogue.prompt_again(self._offered)

    def _repeat(self) -> None:
        self._dialogue.say(*questions.lines_of(self.controller.question))
        if self._offered:
            self._dialogue.offer(self._offered)

    def _answer(self, line: str) -> None:
        found = self._dialogue.find(self._offered, line)
        if len(found) == 1:
            self.controller.choose(found[0].value)
        elif found or len(line) > LONGEST_LINE:
            self.tell(refusal(self._offered, line))
        elif not self._commands.run(line):
            self._try_move(line)

    def _try_move(self, line: str) -> None:
        """A bid within the range, or else a move or a line that needs an explanation."""
        move, bids = _move_in(line), self.controller.question.bids
        is_asked = any(isinstance(choice.value, Move) for choice in self._offered)
        if not self._offered:
            self.tell("It is not your move. Type help for what you can do meanwhile.")
        elif bids and line.strip() in map(str, bids):
            self.tell(f"A number alone picks from the list. To bid it, type bid {line.strip()}.")
        elif move is None or not is_asked:
            self.tell(refusal(self._offered, line))
        elif not (reason := self.controller.scene.view.why_not(move)):
            self.controller.choose(move)
        elif bids:
            self.tell(f"Cannot {move}: bid {bids[0]} to {bids[-1]}, or pass.")
        else:
            self.tell(f"Cannot {move}: {reason.replace('...', 'and so on')}.")

    async def _follow_menu(self, heading: str, items: Sequence[MenuItem]) -> None:
        self._menu, self._offered = None, []
        choices = [ListedChoice(item.label, item.command, item.note, item.key) for item in items]
        if command := await self._dialogue.choose(heading, choices):
            command()

    async def _cancel_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def draw(self) -> None:
        self._changed.set()

    def draw_selection(self) -> None:
        self._changed.set()

    def scroll_log(self, pages: int) -> None:
        """The terminal does its own scrolling."""

    def tell(self, text: str) -> None:
        self._dialogue.say(words.in_words(text))

    def warn(self, text: str) -> None:
        self._dialogue.say(text)

    def look_up(self, topic: str, scene: Scene) -> None:
        self._commands.run(topic)

    def open_menu(self, heading: str, text: str, items: Sequence[MenuItem]) -> None:
        self._menu = " ".join(f"{words.sentence(heading)} {text}".split()), items
        self._changed.set()

    def open_settings(self) -> None:
        self.tell("The settings are in the menu.")

    def set_pace(self, pace: str) -> None:
        """Lines stay to be read, so there are no pauses."""

    def show_result(self, replay: Replay, you: int | None) -> None:
        headline, why = verdict(replay, you)
        told = story(Cursor(replay).moments, names_of(replay), you)
        self._result = [words.sentence(words.in_words(each)) for each in (headline, why, *told)]
        self._changed.set()

    def leave(self) -> None:
        self._has_left = True
        self._changed.set()

    def soon(self, command: Command) -> None:
        asyncio.get_running_loop().call_soon(command)

    def after(self, seconds: float, command: Command) -> Command:
        return asyncio.get_running_loop().call_later(seconds, command).cancel

    def spawn(self, task: Callable[[], Coroutine[None, None, None]]) -> None:
        running = asyncio.create_task(task())
        self._tasks.add(running)
        running.add_done_callback(self._tasks.discard)
        self._changed.set()


def _move_in(line: str) -> Move | None:
    verb, *subject = words_of(line)
    try:
        return parse_move(f"{verb} {'-'.join(subject)}".strip())
    except IllegalMove:
        return None
