"""The tutorial: scripted games, one move at a time, and perhaps an ending to solve."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from jambo_tui.controller import keymap
from jambo_tui.controller.modes.match import Playback
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Command, Option, Question, Zone
from jambo_tui.controller.prompts.recap import recap
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import Move
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, ruleset_for
from jambo_tui.match.scripted import ScriptedMatch
from jambo_tui.match.setup import ai_player
from jambo_tui.page import Choice
from jambo_tui.processes import WorkerPool
from jambo_tui.replay import Player
from jambo_tui.text import lessons, notation
from jambo_tui.text.extra_lessons import EXTRAS
from jambo_tui.text.lessons import BASICS, Course, Lesson, LessonStep, Script
from jambo_tui.text.notation import key_label, parse_markup
from jambo_tui.text.spans import Span, Spans

_COURSES = (*EXTRAS, BASICS)


class Guidance(NamedTuple):
    text: Spans
    task: Spans
    progress: str
    highlight: str  # the part of the table that is meant, if any


class TutorialFrontend(Protocol):
    def show_guidance(self, guidance: Guidance) -> None: ...

    def start_first_game(self) -> None: ...


class TutorialMode(SeatMode):
    """A course's lessons share one game. In its challenge, if it has one, any move is allowed."""

    def __init__(self, table: TableController, guide: TutorialFrontend) -> None:
        super().__init__(table, _scripted(BASICS.script), 0)
        self._guide = guide
        self._course = BASICS
        self._place = 0
        self._shows_solution = False

    @property
    def _steps(self) -> list[tuple[Lesson, LessonStep]]:
        return [(lesson, step) for lesson in self._course.lessons for step in lesson.steps]

    @property
    def _lesson(self) -> Lesson:
        return self._steps[min(self._place, len(self._steps) - 1)][0]

    @property
    def _step(self) -> LessonStep | None:
        """None once all have been taken."""
        return self._steps[self._place][1] if self._place < len(self._steps) else None

    def question(self, scene: Scene) -> Question:
        question, step = super().question(scene), self._step
        if step is None:
            hints = [*question.hints, (keymap.HINT.key, "hint")]
            shortcuts: dict[str, Command] = {
                **question.shortcuts,
                keymap.HINT.key: self._show_solution,
            }
            return replace(question, hints=hints, shortcuts=shortcuts)
        question = self._reading(scene) if step.move is None else _pointing_at(step.move, question)
        shortcuts = {keymap.BACK.key: self.open_menu, keymap.HINT.key: self._instruct}
        if step.move is None:  # also while a card is selected
            shortcuts |= dict.fromkeys(keymap.CONFIRM.keys, self._advance)
        taking_back = (keymap.UNDO.key, keymap.BACK.key)
        return replace(
            question,
            hints=[hint for hint in question.hints if hint[0] not in taking_back],
            shortcuts=shortcuts,
            on_move=self._try,
            on_unused_key=partial(self._instruct, "Not quite. "),
        )

    def ask(self) -> None:
        if self._step is None and self._course.challenge is None:
            self.show_end(self.playback.scene())
        else:
            super().ask()
            self._instruct()

    def watch(self, scene: Scene, title: str) -> None:
        super().watch(scene, title)
        self._say(self._course.watching, "")

    def show_end(self, scene: Scene) -> None:
        course = self._course
        play = Option(
            keymap.NEW_GAME.key, [("Play a real, easy game", "")], self._guide.start_first_game
        )
        if course.challenge and scene.view.winner != self.seat:
            self._say(course.challenge.lost, f"Press {keymap.ANSWER} to try again.", "gold")
            title, label = f"{scene.names[scene.far]} wins", "Try the last turn again"
            options = [Option(keymap.TRY_AGAIN.key, [(label, "")], self._try_again)]
        elif course is BASICS:
            task = (
                f"In any game, {keymap.HELP} shows the keys, {keymap.RULES} the rules, "
                f"and {keymap.CARDS} all the cards."
            )
            self._say(course.closing, task, "gold")
            title, options = "The tutorial is done", [play, self._more_lessons()]
        else:
            self._say(course.closing, f"Press {keymap.ANSWER} to choose another lesson.")
            title, options = f"{course.title}: done", [self._more_lessons(), play]
        options += [
            Option(
                keymap.RULES.key, [("Read the rules", "")], partial(self.table.look_up, "rules")
            ),
            Option(keymap.MENU.key, [("Main menu", "")], self.frontend.leave),
        ]
        question = decisions.notice(scene, title, (), options)
        self.present(scene, replace(question, hints=[(keymap.ANSWER.key, "confirm")]))
        self.table.debounce()

    def open_menu(self) -> None:
        if self.match.is_over or (self._step is None and self._course.challenge is None):
            self.frontend.leave()
            return
        items = [
            Choice("Back to the lesson", key="b"),
            Choice("More lessons", self._choose_course, keymap.MORE_LESSONS.key),
            Choice("Leave", self.frontend.leave, "q"),
        ]
        course = self._course.lessons
        for following in course[course.index(self._lesson) + 1 :][:1]:
            items.insert(1, Choice("Next lesson", self._skip_lesson, "n", following.title))
        self.frontend.open_menu("Tutorial", "", items)

    def _more_lessons(self) -> Option:
        label = [("More lessons", ""), (": auctions, drafts, the Dummy and others", "muted")]
        return Option(keymap.MORE_LESSONS.key, label, self._choose_course)

    def _choose_course(self) -> None:
        items = [
            Choice(course.title, partial(self._begin, course), key, course.summary)
            for key, course in zip(keymap.NUMBER.keys, _COURSES, strict=False)
        ]
        self.frontend.open_menu("Lessons", "", [Choice("Back", key="b"), *items])

    def _begin(self, course: Course, place: int = 0) -> None:
        self.close()
        self._course, self._place, self._shows_solution = course, 0, place > 0
        self.match, self.is_skipping = _scripted(course.script), False
        while self._place < place:
            self._take_step()
        self.playback = Playback(self.match, self.seat, self.seat)
        self.start()

    def _reading(self, scene: Scene) -> Question:
        """A step that is only to be read."""
        lesson, course = self._lesson, self._course.lessons
        options = [Option(keymap.ANSWER.key, [("Go on", "strong")], self._advance)]
        if self._place == 0:
            options.append(self._more_lessons())
        if len(course) == 1:
            question = decisions.notice(scene, lesson.title, (), options)
            question = replace(question, recap=recap(scene))
        else:
            title = f"Lesson {course.index(lesson) + 1} of {len(course)}: {lesson.title}"
            question = decisions.notice(scene, title, [_syllabus(course, lesson)], options)
        return replace(question, hints=[(keymap.ANSWER.key, "go on")])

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
        self.end_pause()

    def _skip_lesson(self) -> None:
        self._advance(is_skipping=True)

    def _take_step(self) -> None:
        lesson, step = self._steps[self._place]
        self._place += 1
        if step.move is not None:
            self.match.play(self.seat, step.move)
        if self._lesson is not lesson and self._lesson.skipped_moves:
            for move in self._lesson.skipped_moves:
                self.match.play(self.seat, move)
            self.playback = Playback(self.match, self.seat, self.seat)

    def _try_again(self) -> None:
        self._begin(self._course, len(self._steps))

    def _show_solution(self) -> None:
        self._shows_solution = True
        self.ask()

    def _instruct(self, correction: str = "") -> None:
        step, challenge = self._step, self._course.challenge
        if step is None:
            assert challenge is not None
            keys = f"{keymap.UNDO} takes a move back, and {keymap.HINT} gives a hint"
            advice = challenge.solution if self._shows_solution else challenge.task
            self._say(advice, f"Play as you like. {keys}.")
        elif step.move is None:
            self._say(step.text, f"Press {keymap.ANSWER} to go on.", step.highlight, correction)
        else:
            task = _task_for(step.move, self.table.question)
            self._say(step.text, task, step.highlight, correction)

    def _say(self, text: str, task: str, highlight: str = "", correction: str = "") -> None:
        course, progress = self._course.lessons, self._lesson.title
        if len(course) > 1:
            progress += f" · {course.index(self._lesson) + 1}/{len(course)}"
        spans = [(correction, "bad strong"), *parse_markup(task, "person")]
        self._guide.show_guidance(Guidance(parse_markup(text), spans, progress, highlight))


def _scripted(script: Script) -> ScriptedMatch:
    dummy = ruleset_for(script.position.get("variant", DEFAULT_VARIANT), None).opponent
    opponent = Player(lessons.OPPONENT) if dummy is None else ai_player(dummy)
    return ScriptedMatch((Player("You"), opponent), *script, WorkerPool())


def _task_for(move: str, question: Question) -> str:
    """Names the keys that the table offers for a move."""
    verb, _, subject = move.partition(" ")
    is_ware = subject in notation.WARE_LETTERS
    task = f"{verb} the {subject}" if is_ware else lessons.TASKS.get(move) or lessons.TASKS[verb]
    if verb == "bid" and question.bids:
        return f"Press `{subject}`, then {keymap.BID} to {task} {subject}."
    for pick in question.picks:
        for option in pick.options:
            if str(option.intent) == move:
                select = f"Press `{pick.key}` to select <{pick.card}>"
                return f"{select}, then `{key_label(option.key)}` to {task}."
    key = next(option.key for option in question.options if str(option.intent) == move)
    return f"Press `{key_label(key)}` to {task}."


def _pointing_at(move: str, question: Question) -> Question:
    """Options that are not moves go, since they would leave the script."""
    options = tuple(option for option in question.options if isinstance(option.intent, Move))
    question, moves = replace(question, options=options), [str(each.intent) for each in options]
    if move not in moves:
        return question
    return replace(question, home=Zone.OPTIONS, default=moves.index(move) + bool(question.bids))


def _syllabus(course: Sequence[Lesson], current: Lesson) -> Spans:
    spans: list[Span] = []
    for place, lesson in enumerate(course):
        title = lesson.title.replace(" ", "\N{NO-BREAK SPACE}")
        if place < course.index(current):
            spans += [("✓\N{NO-BREAK SPACE}", "good"), (title, "muted")]
        else:
            mark, style = ("●", "strong") if lesson is current else ("○", "muted")
            spans.append((f"{mark}\N{NO-BREAK SPACE}{title}", style))
        spans.append(("  ", ""))
    return spans
