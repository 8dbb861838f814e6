"""A game as lines: the controller's `Frontend`, and the steps that ask and answer."""

import asyncio
import weakref
from collections.abc import Callable, Coroutine
from dataclasses import replace

from jambo_tui.app.session import TableFlow
from jambo_tui.app.table import TableFrontend
from jambo_tui.controller.prompts.question import Command, Intent
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import IllegalMove, Move
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.page import BACK, Choice
from jambo_tui.plain import questions, words
from jambo_tui.plain.announcer import Announcer
from jambo_tui.plain.commands import Commands
from jambo_tui.plain.console import LONGEST_LINE
from jambo_tui.plain.dialogue import Dialogue, ListedChoice, matching, refusal, words_of
from jambo_tui.plain.page import sentence
from jambo_tui.settings import Settings

_HOW_TO_BROWSE = "Press Enter to go on by a turn, or type help."


class PlainTable(TableFrontend[TableFlow]):
    """The controller's calls are only noted. `step` speaks once the table has come to rest."""

    def __init__(self, dialogue: Dialogue, flow: TableFlow) -> None:
        self.flow = flow
        # Weak, so that a server frees a closed table without a garbage collection.
        self.controller = TableController(weakref.proxy(self))
        self._dialogue = dialogue
        self._announcer = Announcer(dialogue)
        self._commands = Commands(dialogue, self.controller, flow)
        self._mode = flow.create_mode(self.controller)
        self._tasks: set[asyncio.Task[None]] = set()
        self._offered: list[ListedChoice[Intent]] = []
        self._told: list[str] = []  # of the page's facts
        self._has_changed = True
        self._is_answered = False  # a line has been taken since the last prompt

    @property
    def settings(self) -> Settings:
        # A program that sends a list of moves does not expect to be asked whether it is sure.
        settings, is_person = self.flow.session.settings, self._dialogue.is_interactive
        asks, tutors = settings.confirmations and is_person, settings.tutor and is_person
        return replace(settings, pace="instant", confirmations=asks, tutor=tutors)

    def start(self) -> None:
        self._mode.start()
        heading, step = self.flow.page().heading, self.flow.page().submit
        if step is not None:
            self._dialogue.say(sentence(heading), _HOW_TO_BROWSE)
        elif heading:
            self._announcer.set_task(sentence(heading), self.controller)
        else:
            self._announcer.introduce(self.controller)

    def cover(self) -> None:
        """Another page opens over it."""
        self._tell_news()
        self._offered, self._has_changed = [], True

    def close(self) -> None:
        self._mode.close()
        self.controller.close()
        self._offered = []
        for task in self._tasks:
            task.cancel()

    async def step(self) -> None:
        """Say what is new, and take one line, unless something happens first."""
        self._tell_news()
        question = self.controller.question
        if self._tasks:
            done, _ = await asyncio.wait(self._tasks)
            for task in done:
                task.result()
        elif question.is_open and not question.is_pending:
            if self._ask():
                await self._listen()
        elif (step := self.flow.page().submit) is not None and not question.is_open:
            await self._browse(step)
        elif self.flow.waits_for_people and not question.is_open:
            self._offered = []
            self._announcer.tell_waiting(self.controller.scene)
            await self._listen()
        else:
            await self._dialogue.woken.wait()  # what is typed meanwhile answers the next question

    async def _browse(self, step: Choice) -> None:
        """The game is only looked at, and an empty line goes on."""
        choices = [ListedChoice(each.label, each) for each in (step, BACK)]
        if self._has_changed:
            self._announcer.tell_step(self.controller.question)
        if self._has_changed or self._is_answered:
            self._dialogue.prompt_again(choices)
        self._has_changed = False
        line = await self._dialogue.read()
        self._is_answered = line is not None
        if line is None:
            return
        if len(line) > LONGEST_LINE:
            self.tell(refusal(choices, line))
        elif found := matching(choices, line if words_of(line) else step.label):
            self.flow.session.choose(self.flow, found[0].value)
        elif not self._commands.run(line):
            self.tell(f"That is not a command. {_HOW_TO_BROWSE}")

    def _tell_news(self) -> None:
        self._announcer.tell_status(self.controller.status)
        self._announcer.tell_log(self.controller.log)
        told, self._told = self._told, [*map(sentence, self.flow.page().facts)]
        self._dialogue.say(*(line for line in self._told if line and line not in told))

    def _ask(self) -> bool:
        """Returns whether there is anything to answer."""
        question, scene = self.controller.question, self.controller.scene
        has_changed, is_answered = self._has_changed, self._is_answered
        self._has_changed = self._is_answered = False
        if not has_changed:
            if is_answered:
                self._dialogue.prompt_again(self._offered)
            return True
        choices = questions.choices_of(question, scene)
        moves = [choice for choice in choices if isinstance(choice.value, Move)]
        if question.dismiss is not None and len(choices) == 1:  # only a screen must close a hint
            self._dialogue.say(*questions.lines_of(question))
            self.controller.choose(choices[0].value)
            return False
        choices = choices if self._dialogue.is_interactive else moves or choices
        is_repeated, self._offered = choices == self._offered, choices
        if self._announcer.tell_question(question, scene) or not is_repeated:
            self._dialogue.offer(choices)
        else:
            self._dialogue.prompt_again(choices)
        return True

    async def _listen(self) -> None:
        if (line := await self._dialogue.read()) is None:
            return
        found = matching(self._offered, line)
        self._is_answered = len(line) > LONGEST_LINE or bool(words_of(line))
        if not self._is_answered:
            self._dialogue.say(*questions.lines_of(self.controller.question))
            if self._offered:
                self._dialogue.offer(self._offered)
        elif len(found) == 1:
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
            self.tell(f"Cannot {move}: {reason}.")

    def draw(self) -> None:
        if (known := self.controller.question.known_lines) is not None:
            self._announcer.skip_to(self.controller.log[:known])
        self._has_changed = True
        self._dialogue.woken.set()

    draw_selection = draw

    def scroll_log(self, pages: int) -> None:
        """The terminal does its own scrolling."""

    def tell(self, text: str) -> None:
        self._dialogue.say(words.spoken(text))

    def look_up(self, topic: str, scene: Scene) -> None:
        self._commands.run(topic)

    def soon(self, command: Command) -> None:
        asyncio.get_running_loop().call_soon(command)

    def after(self, seconds: float, command: Command) -> Command:
        return asyncio.get_running_loop().call_later(seconds, command).cancel

    def spawn(self, task: Callable[[], Coroutine[None, None, None]]) -> None:
        running = asyncio.create_task(task())
        self._tasks.add(running)
        running.add_done_callback(self._tasks.discard)
        self._dialogue.woken.set()


def _move_in(line: str) -> Move | None:
    verb, *subject = words_of(line)
    try:
        return parse_move(f"{verb} {'-'.join(subject)}".strip())
    except IllegalMove:
        return None
