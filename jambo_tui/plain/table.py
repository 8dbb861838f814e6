"""A game as lines: the controller's `Frontend`, and what it announces, asks and answers."""

import asyncio
import weakref
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace

from jambo_tui.app import reference
from jambo_tui.app.table import TableFlow, TableFrontend
from jambo_tui.controller import keymap
from jambo_tui.controller.prompts.decisions import dummy_terms
from jambo_tui.controller.prompts.question import Command, Intent, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import IllegalMove, Move
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.page import BACK, Choice
from jambo_tui.plain import asked_once, descriptions, words
from jambo_tui.plain.commands import Commands
from jambo_tui.plain.console import LONGEST_LINE
from jambo_tui.plain.dialogue import Dialogue, ListedChoice, matching, refusal, words_of
from jambo_tui.plain.page import sentence
from jambo_tui.settings import Settings
from jambo_tui.text.narration import Line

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

    @property
    def _task(self) -> str:
        return self.flow.page().footnote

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
                self._dialogue.prompt_again(self._offered, self._task)
            return True
        choices = descriptions.choices_of(question, scene)
        moves = [choice for choice in choices if isinstance(choice.value, Move)]
        if question.dismiss is not None and len(choices) == 1:  # only a screen must close a hint
            self._dialogue.say(*descriptions.lines_of(question))
            if keymap.WATCH_PLAN.key in question.shortcuts and self._dialogue.is_interactive:
                self._dialogue.say("Type step to go through the best plan move by move.")
            self.controller.choose(choices[0].value)
            return False
        choices = choices if self._dialogue.is_interactive else moves or choices
        is_repeated, self._offered = choices == self._offered, choices
        if self._announcer.tell_question(question, scene) or not is_repeated:
            self._dialogue.offer(choices, self._task)
        else:
            self._dialogue.prompt_again(choices, self._task)
        return True

    async def _listen(self) -> None:
        if (line := await self._dialogue.read()) is None:
            return
        found = matching(self._offered, line)
        self._is_answered = len(line) > LONGEST_LINE or bool(words_of(line))
        if not self._is_answered:
            self._dialogue.say(*descriptions.lines_of(self.controller.question))
            if self._offered:
                self._dialogue.offer(self._offered, self._task)
        elif len(found) == 1:
            self.controller.choose(found[0].value)
        elif found or len(line) > LONGEST_LINE:
            self.tell(refusal(self._offered, line))
        elif not (self._commands.run(line) or asked_once.answer(self.controller, line)):
            self._try_move(line)

    def _try_move(self, line: str) -> None:
        """A bid within the range, or else a move or a line that needs an explanation."""
        question = self.controller.question
        move, bids = _move_in(line), question.bids
        is_asked = any(isinstance(choice.value, Move) for choice in self._offered)
        if not self._offered:
            self.tell("It is not your move. Type help for what you can do meanwhile.")
        elif bids and line.strip() in map(str, bids):
            how = "up to" if question.on_highest_bid else "bid"
            self.tell(f"A number alone picks from the list. To bid it, type {how} {line.strip()}.")
        elif move is None or not (is_asked or question.on_preference):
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


_LINES_OF_A_MOVE = 20  # at most


class Announcer:
    """Says what is new without being asked, and nothing twice."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._log: Sequence[Line] = ()
        self._asked: tuple[object, list[str]] | None = None  # the view, and the question's lines
        self._turn = 0  # the latest whose opening was described
        self._stands = self._race = self._status = ""
        self._explained: set[str] = set()  # cards' texts
        self._is_waiting = False

    def introduce(self, controller: TableController) -> None:
        """A continued game begins with the log of its last two turns."""
        scene, log = controller.scene, controller.log
        opponent = "the " * scene.is_dummy(scene.far) + scene.names[scene.far]
        self._dialogue.say(
            f"You play {opponent}, in a race to {scene.view.ruleset.goal} gold.",
            "Answer with a choice's number or its words. Type help for more.",
        )
        self.tell_status(controller.status)
        if controller.goal:
            self._dialogue.say(f"{controller.goal} Type goal to hear this again.")
        if scene.view.default_ware is not None:
            self._dialogue.say(f"The default ware is {scene.view.default_ware}.")
            if self._dialogue.is_interactive:
                self._dialogue.say(dummy_terms(scene.view.default_ware, "Type rules dummy"))
        self._log = log[: len(log) - len(descriptions.last_turns(log, 2))]

    def tell_status(self, status: str) -> None:
        if status != self._status:
            self._status = status
            self._dialogue.say(words.sentence(status))

    def set_task(self, heading: str, controller: TableController) -> None:
        """A puzzle or a drill has no history that would have told what lies on the table."""
        self._dialogue.say("", f"{heading} Type help for the commands.")
        self._dialogue.say(*descriptions.surroundings(controller.scene))
        self._log = controller.log

    def skip_to(self, log: Sequence[Line]) -> None:
        """A replay has jumped: these lines are no news, and no others were taken back."""
        self._log = log

    def tell_step(self, question: Question) -> None:
        """Where a replay stands, without the notes that only repeat the log."""
        said = descriptions.log(self._log[-_LINES_OF_A_MOVE:])
        title, *notes = descriptions.lines_of(replace(question, goal_distance=()))
        self._dialogue.say(title, *(line for line in notes if line not in said))

    def tell_log(self, log: Sequence[Line]) -> None:
        same = min(len(log), len(self._log))
        while same and log[same - 1] != self._log[same - 1]:
            same -= 1
        if undone := self._log[same:]:
            self._dialogue.say(f"Taken back: {' '.join(descriptions.log(undone))}")
        for line, text in zip(log[same:], descriptions.log(log[same:]), strict=True):
            if line.kind == "turn":
                self._dialogue.say("", text)
            elif line.kind != "result":  # the verdict follows
                self._dialogue.say(text)
        self._log = log

    def tell_question(self, question: Question, scene: Scene) -> bool:
        """Returns False, and says nothing, if it is the question that was told last."""
        lines = descriptions.lines_of(question)
        if (scene.view, lines) == self._asked:
            return False
        self._asked, self._is_waiting = (scene.view, lines), False
        just_said = [*descriptions.log(self._log[-1:]), self._race]
        self._race = words.sentence(words.spoken(question.goal_distance))
        self._dialogue.say(*self._lead_in(question, scene))
        self._dialogue.say(*(line for line in lines if line not in just_said))
        self._dialogue.say(*self._standing(scene))
        return True

    def tell_waiting(self, scene: Scene) -> None:
        if not self._is_waiting and scene.view.to_move is not None:
            self._dialogue.say(f"Waiting for {scene.names[scene.view.to_move]}.")
        self._asked, self._is_waiting = None, True

    def _lead_in(self, question: Question, scene: Scene) -> list[str]:
        """The recap comes as a turn begins, or on a return to the game."""
        is_news = scene.view.turn != self._turn and (
            scene.is_between_actions or question.is_resumed
        )
        recap = descriptions.recap_of(question) if is_news else []
        recap = [f"In short: {line}" for line in recap[:1]] + recap[1:]
        return recap + self._card_in_question(question, scene)

    def _card_in_question(self, question: Question, scene: Scene) -> list[str]:
        """The card that is asked about, unless the player chose it."""
        if scene.is_between_actions or question.card is None or scene.decision is None:
            return []
        if scene.decision.kind == "draw":
            return [f"You draw {words.cards([question.card])}.", *self._text(question.card, scene)]
        # Once a Dummy's card takes effect, the log has named its rule.
        is_in_log = scene.view.ruleset.is_solo and not scene.decision.is_reaction
        is_own = scene.view.active == scene.near
        return [] if is_own or is_in_log else self._text(question.card, scene)

    def _text(self, card: str, scene: Scene) -> list[str]:
        """A card is explained once in a game."""
        text = reference.card_in_question(card, scene)
        is_new = text not in self._explained
        self._explained.add(text)
        return [text] if is_new and self._dialogue.has_details else []

    def _standing(self, scene: Scene) -> list[str]:
        """Gold, wares and hand at the first question and each turn; else wares that changed."""
        if self._turn and not scene.is_between_actions:
            return []
        before, self._stands = self._stands, descriptions.stands(scene, scene.near)
        if scene.view.turn != self._turn:
            self._turn = scene.view.turn
            return [descriptions.gold(scene), self._stands, descriptions.hand(scene)]
        return [] if self._stands == before else [self._stands]
