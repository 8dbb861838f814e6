"""The tutorial: a scripted game, one move at a time, and then a last turn to solve."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from jambo_tui.controller import actions
from jambo_tui.controller.frontend import MenuItem
from jambo_tui.controller.modes.playback import Playback
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Command, Option, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import Move
from jambo_tui.match.scripted import ScriptedMatch
from jambo_tui.match.worker_pool import WorkerPool
from jambo_tui.replay import Player
from jambo_tui.text import lessons
from jambo_tui.text.key_labels import key_label
from jambo_tui.text.lessons import LAST_TURN, LESSONS, Lesson, LessonStep, Script
from jambo_tui.text.markup import parse_markup
from jambo_tui.text.spans import Span, Spans

_STEPS = [(lesson, step) for lesson in LESSONS for step in lesson.steps]
_LAST_LESSON_AT = len(_STEPS) - len(LAST_TURN.steps)


class Guidance(NamedTuple):
    text: Spans
    task: Spans
    progress: str
    highlight: str  # the part of the table that is meant, if any


class TutorialFrontend(Protocol):
    def show_guidance(self, guidance: Guidance) -> None: ...

    def start_first_game(self) -> None: ...


class TutorialMode(SeatMode):
    """The guided lessons share one game. After the last one's steps, any move is allowed."""

    def __init__(self, table: TableController, guide: TutorialFrontend) -> None:
        super().__init__(table, _scripted(lessons.OPENING), 0)
        self._guide = guide
        self._place = 0
        self._advice = lessons.CHALLENGE

    @property
    def _lesson(self) -> Lesson:
        return _STEPS[min(self._place, len(_STEPS) - 1)][0]

    @property
    def _step(self) -> LessonStep | None:
        """None once the learner is left to themselves."""
        return _STEPS[self._place][1] if self._place < len(_STEPS) else None

    def question(self, scene: Scene) -> Question:
        question, step = super().question(scene), self._step
        if step is None:
            hints = [*question.hints, (actions.HINT.key, "hint")]
            shortcuts: dict[str, Command] = {
                **question.shortcuts,
                actions.HINT.key: self._show_solution,
            }
            return replace(question, hints=hints, shortcuts=shortcuts)
        question = self._reading(scene) if step.move is None else _pointing_at(step.move, question)
        shortcuts = {actions.BACK.key: self.open_menu, actions.HINT.key: self._instruct}
        if step.move is None:  # also while a card is selected
            shortcuts |= dict.fromkeys(actions.CONFIRM.keys, self._advance)
        taking_back = (actions.UNDO.key, actions.BACK.key)
        return replace(
            question,
            hints=[hint for hint in question.hints if hint[0] not in taking_back],
            shortcuts=shortcuts,
            on_move=self._try,
            on_unused_key=partial(self._instruct, "Not quite. "),
        )

    def ask(self) -> None:
        super().ask()
        self._instruct()

    def watch(self, scene: Scene, title: str) -> None:
        super().watch(scene, title)
        self._say(lessons.WATCHING, "")

    def show_end(self, scene: Scene) -> None:
        if scene.view.winner == self.seat:
            task = (
                f"In any game, {actions.HELP} shows the keys, {actions.RULES} the rules, "
                f"and {actions.CARDS} all the cards."
            )
            self._say(lessons.WON, task, "gold")
            title, label = "The tutorial is done", "Play a real, easy game"
            first = Option(actions.NEW_GAME.key, [(label, "")], self._guide.start_first_game)
        else:
            self._say(lessons.LOST, f"Press {actions.ANSWER} to try again.", "gold")
            title, label = f"{lessons.RIVAL} wins", "Try the last turn again"
            first = Option(actions.TRY_AGAIN.key, [(label, "")], self._try_again)
        options = [
            first,
            Option(
                actions.RULES.key, [("Read the rules", "")], partial(self.table.look_up, "rules")
            ),
            Option(actions.MENU.key, [("Main menu", "")], self.frontend.leave),
        ]
        question = decisions.notice(scene, title, (), options)
        self.present(scene, replace(question, hints=[(actions.ANSWER.key, "confirm")]))
        self.table.debounce()

    def open_menu(self) -> None:
        if self.match.is_over:
            self.frontend.leave()
            return
        items = [MenuItem("b", "Back to the lesson"), MenuItem("q", "Leave", self.frontend.leave)]
        if self._lesson is not LAST_TURN:
            following = LESSONS[LESSONS.index(self._lesson) + 1]
            items.insert(1, MenuItem("n", "Next lesson", self._skip_lesson, following.title))
        self.frontend.open_menu("Tutorial", "", items)

    def _reading(self, scene: Scene) -> Question:
        """A step that is only to be read."""
        lesson = self._lesson
        options = [Option(actions.ANSWER.key, [("Go on", "strong")], self._advance)]
        title = f"Lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)}: {lesson.title}"
        question = decisions.notice(scene, title, [_syllabus(lesson)], options)
        return replace(question, hints=[(actions.ANSWER.key, "go on")])

    def _try(self, move: Move) -> None:
        if self._step is not None and str(move) == self._step.move:
            self._advance()
        else:
            self._instruct("Not quite. ")

    def _advance(self, is_skipping: bool = False) -> None:
        """Take this step, or all that are left of its lesson."""
        lesson = self._lesson
        self._take_step()
        while is_skipping and self._step is not None and self._lesson is lesson:
            self._take_step()
        self.is_skipping = is_skipping
        if self._place == _LAST_LESSON_AT:
            self._set_up_last_turn()
        self.end_pause()

    def _skip_lesson(self) -> None:
        self._advance(is_skipping=True)

    def _take_step(self) -> None:
        assert self._step is not None
        move, self._place = self._step.move, self._place + 1
        if move is not None:
            self.match.play(self.seat, move)

    def _set_up_last_turn(self) -> None:
        self.close()
        self.match, self._place = _scripted(lessons.ENDGAME), _LAST_LESSON_AT
        self.playback = Playback(self.match, self.seat, self.seat)
        self.start()

    def _try_again(self) -> None:
        self._advice = lessons.SOLUTION
        self._set_up_last_turn()
        self._skip_lesson()

    def _show_solution(self) -> None:
        self._advice = lessons.SOLUTION
        self.ask()

    def _instruct(self, correction: str = "") -> None:
        if (step := self._step) is None:
            keys = f"{actions.UNDO} takes a move back, and {actions.HINT} gives a hint"
            self._say(self._advice, f"Play as you like. {keys}.")
        elif step.move is None:
            self._say(step.text, f"Press {actions.ANSWER} to go on.", step.highlight, correction)
        else:
            task = _task_for(step.move, self.table.question)
            self._say(step.text, task, step.highlight, correction)

    def _say(self, text: str, task: str, highlight: str = "", correction: str = "") -> None:
        progress = f"{self._lesson.title} · {LESSONS.index(self._lesson) + 1}/{len(LESSONS)}"
        spans = [(correction, "bad strong"), *parse_markup(task, "person")]
        self._guide.show_guidance(Guidance(parse_markup(text), spans, progress, highlight))


def _scripted(script: Script) -> ScriptedMatch:
    return ScriptedMatch((Player("You"), Player(lessons.RIVAL)), *script, WorkerPool())


def _task_for(move: str, question: Question) -> str:
    """Names the keys that the table offers for a move."""
    task = lessons.TASKS.get(move) or lessons.TASKS[move.split()[0]]
    for pick in question.picks:
        for option in pick.options:
            if str(option.intent) == move:
                select = f"Press `{pick.key}` to select <{pick.card}>"
                return f"{select}, then `{key_label(option.key)}` to {task}."
    key = next(option.key for option in question.options if str(option.intent) == move)
    return f"Press `{key_label(key)}` to {task}."


def _pointing_at(move: str, question: Question) -> Question:
    moves = [str(option.intent) for option in question.options]
    if move not in moves:
        return question
    return replace(question, home=Zone.OPTIONS, default=moves.index(move))


def _syllabus(current: Lesson) -> Spans:
    spans: list[Span] = []
    for place, lesson in enumerate(LESSONS):
        title = lesson.title.replace(" ", "\N{NO-BREAK SPACE}")
        if place < LESSONS.index(current):
            spans += [("✓\N{NO-BREAK SPACE}", "good"), (title, "muted")]
        else:
            mark, style = ("●", "strong") if lesson is current else ("○", "muted")
            spans.append((f"{mark}\N{NO-BREAK SPACE}{title}", style))
        spans.append(("  ", ""))
    return spans
