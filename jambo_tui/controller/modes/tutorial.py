"""The tutorial: scripted games, one move at a time, and perhaps an ending to solve."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple, Protocol

from jambo_tui.controller import keymap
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
from jambo_tui.text.lessons import BASICS, Course, Lesson, LessonStep, Script
from jambo_tui.text.notation import key_label, parse_markup
from jambo_tui.text.spans import Span, Spans, Term, concat, for_touch, in_words, keyed


class Guidance(NamedTuple):
    text: Spans = ()
    task: Spans = ()
    progress: str = ""
    highlight: str = ""  # the part of the table that is meant, if any
    touch_text: Spans = ()  # the same two for a touch screen
    touch_task: Spans = ()
    move: str | None = None  # that the task asks for
    place: int = 0  # of the step, as `jump_to` takes it


class TutorialFrontend(Protocol):
    is_typed: bool  # the learner types words and reads lines, with no keys and no table in sight

    def show_guidance(self, guidance: Guidance) -> None: ...

    def jump_to(self, place: int) -> None: ...

    def list_courses(self) -> None: ...

    def start_first_game(self) -> None: ...


class TutorialMode(SeatMode):
    """A course's lessons share one game. In its challenge, if it has one, any move is allowed."""

    def __init__(
        self, table: TableController, guide: TutorialFrontend, course: Course, place: int = 0
    ) -> None:
        """The place after the last step is the challenge. Any later one adds its solution."""
        self._guide, self._course = guide, course
        self._steps = [(lesson, step) for lesson in course.lessons for step in lesson.steps]
        self._place = min(place, len(self._steps))
        self._shows_solution = place > len(self._steps)
        match = _scripted(course.script)
        for move in _moves_before(course, place):
            match.play(0, move)
        super().__init__(table, match, 0)

    @property
    def _lesson(self) -> Lesson:
        return self._steps[min(self._place, len(self._steps) - 1)][0]

    @property
    def _step(self) -> LessonStep | None:
        """None once all have been taken."""
        return self._steps[self._place][1] if self._place < len(self._steps) else None

    @property
    def _advice(self) -> str:
        challenge = self._course.challenge
        assert challenge is not None
        return challenge.solution if self._shows_solution else challenge.task

    def question(self, scene: Scene) -> Question:
        question, step = super().question(scene), self._step
        if step is None:
            hints = [*question.hints, (keymap.HINT.key, "hint")]
            shortcuts: dict[str, Command] = {
                **question.shortcuts,
                keymap.HINT.key: self._show_solution,
            }
            question = replace(question, hints=hints, shortcuts=shortcuts)
            is_begun = self.match.can_undo(self.seat)
            return question if is_begun else self._with_text(question, self._advice)
        question = self._reading(scene) if step.move is None else _pointing_at(step.move, question)
        shortcuts = {
            keymap.BACK.key: self.open_menu,
            keymap.HINT.key: self._instruct,
            keymap.UNDO.key: self._correct,
        }
        if step.move is None:  # also while a card is selected
            shortcuts |= dict.fromkeys(keymap.CONFIRM.keys, self._advance)
        taking_back = (keymap.UNDO.key, keymap.BACK.key)
        return replace(
            self._with_text(question, step.text),
            hints=[hint for hint in question.hints if hint[0] not in taking_back],
            shortcuts=shortcuts,
            on_move=self._try,
            on_unused_key=self._correct,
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
            keymap.NEW_GAME.key, [("Play a rival in a real game", "")], self._guide.start_first_game
        )
        text = course.closing
        if course.challenge and scene.view.winner != self.seat:
            text = course.challenge.lost
            task = keyed(
                Term(f"Press {keymap.ANSWER} to try again.", "To have another go, type try."),
                "Have another go, with a hint.",
            )
            title, label = f"{scene.names[scene.far]} wins", "Try the last turn again"
            again = partial(self._guide.jump_to, len(self._steps) + 1)
            options = [Option(keymap.TRY_AGAIN.key, [(label, "")], again)]
        elif course is BASICS:
            task = keyed(
                Term(
                    f"In any game, {keymap.HELP} shows the keys, {keymap.RULES} the rules, "
                    f"and {keymap.CARDS} all the cards.",
                    "To start your first game, type play.",
                ),
                "In any game, *More* has the rules and all the cards.",
            )
            title, options = "The tutorial is done", [play, self._more_lessons()]
        else:
            task = keyed(
                Term(
                    f"Press {keymap.ANSWER} to choose another lesson.",
                    "To choose another lesson, type lessons. To start a game, type play.",
                ),
                "Choose another lesson, or play a game.",
            )
            title, options = f"{course.title}: done", [self._more_lessons(), play]
        self._say(text, task, "gold" if course.challenge else "")
        options += [
            Option(
                keymap.RULES.key, [("Read the rules", "")], partial(self.table.look_up, "rules")
            ),
            Option(keymap.MENU.key, [("Main menu", "")], self.frontend.leave),
        ]
        question = self._with_text(decisions.notice(scene, title, (), options), text)
        self.present(scene, replace(question, hints=[(keymap.ANSWER.key, "confirm")]))
        self.table.debounce()

    def open_menu(self) -> None:
        if self.match.is_over or (self._step is None and self._course.challenge is None):
            self.frontend.leave()
            return
        items = [
            Choice("Back to the lesson", key="b"),
            Choice("More lessons", self._guide.list_courses, keymap.MORE_LESSONS.key),
            Choice("Leave", self.frontend.leave, "q"),
        ]
        course = self._course.lessons
        for following in course[course.index(self._lesson) + 1 :][:1]:
            items.insert(1, Choice("Next lesson", self.skip_lesson, "n", following.title))
        self.frontend.open_menu("Tutorial", "", items)

    def skip_lesson(self) -> None:
        """After a course's last lesson, the learner chooses another course."""
        later = range(self._place, len(self._steps))
        if places := [place for place in later if self._steps[place][0] is not self._lesson]:
            self._guide.jump_to(places[0])
        else:
            self._guide.list_courses()

    def _more_lessons(self) -> Option:
        label = [("More lessons", ""), (": auctions, drafts, the Dummy and others", "muted")]
        return Option(keymap.MORE_LESSONS.key, label, self._guide.list_courses)

    def _reading(self, scene: Scene) -> Question:
        """A step that is only to be read."""
        lesson, course = self._lesson, self._course.lessons
        options = [Option(keymap.ANSWER.key, [("Go on", "strong")], self._advance)]
        if self._place == 0:
            options.append(self._more_lessons())
        if self._guide.is_typed:  # the lesson's title is said once, when it begins
            question = decisions.notice(scene, "", (), options)
        elif len(course) == 1:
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
            self._correct()

    def _advance(self) -> None:
        lesson, step = self._steps[self._place]
        if step is lesson.steps[-1] and self._is_jump_next():
            self._guide.jump_to(self._place + 1)
            return
        self._place, self.is_skipping = self._place + 1, False
        if step.move is not None:
            self.match.play(self.seat, step.move)
        self.end_pause()

    def _is_jump_next(self) -> bool:
        return any(lesson.skipped_moves for lesson, _ in self._steps[self._place + 1 :][:1])

    def _show_solution(self) -> None:
        self._shows_solution = True
        if self._guide.is_typed:
            self.frontend.tell(in_words(self._parse(self._advice)))
        else:
            self.ask()

    def _correct(self) -> None:
        if self._guide.is_typed:  # the task is repeated with every prompt
            self.frontend.tell("Not quite.")
        else:
            self._instruct("Not quite. ")

    def _instruct(self, correction: str = "") -> None:
        if (step := self._step) is None:
            how = keyed(
                Term(
                    f"{keymap.UNDO} takes a move back, and {keymap.HINT} gives a hint.",
                    "To take a move back, type undo. For the answer, type hint.",
                ),
                "*Undo* takes a move back, and *Hint* helps.",
            )
            self._say(self._advice, concat("Play as you like. ", how))
        elif step.move is None:
            go_on = Term(f"Press {keymap.ANSWER} to go on.", "To continue, type go on.")
            self._say(step.text, keyed(go_on, "Tap *Go on*."), step.highlight, correction)
        else:
            task = _task_for(step.move, self.table.question)
            self._say(step.text, task, step.highlight, correction, step.move)

    def _say(
        self,
        text: str,
        task: str,
        highlight: str = "",
        correction: str = "",
        move: str | None = None,
    ) -> None:
        course, progress = self._course.lessons, self._lesson.title
        if (count := len(course)) > 1:
            number = course.index(self._lesson) + 1
            words = f"Lesson {number} of {count}: {progress}"
            progress = Term(f"{progress} · {number}/{count}", words)
        start = correction, "bad strong"
        guidance = Guidance(
            self._parse(text),
            [start, *self._parse(task, "person")],
            progress,
            highlight,
            parse_markup(for_touch(text)),
            [start, *parse_markup(for_touch(task), "person")],
            move,
            self._place + self._shows_solution,
        )
        self._guide.show_guidance(guidance)

    def _with_text(self, question: Question, text: str) -> Question:
        """Without a pane of its own, the guide's text is read out with the question."""
        if not self._guide.is_typed:
            return question
        return replace(question, notes=(*question.notes, self._parse(text)))

    def _parse(self, text: str, style: str = "") -> Spans:
        return parse_markup(in_words(text) if self._guide.is_typed else text, style)


def _moves_before(course: Course, place: int) -> list[str]:
    """The learner's moves that lead to the step at `place`."""
    moves: list[str] = []
    for lesson in course.lessons:
        if place >= 0:
            moves += lesson.skipped_moves
            moves += [step.move for step in lesson.steps[:place] if step.move]
        place -= len(lesson.steps)
    return moves


def _scripted(script: Script) -> ScriptedMatch:
    dummy = ruleset_for(script.position.get("variant", DEFAULT_VARIANT), None).opponent
    opponent = Player(lessons.OPPONENT) if dummy is None else ai_player(dummy)
    return ScriptedMatch((Player("You"), opponent), *script, WorkerPool())


def _task_for(move: str, question: Question) -> str:
    """What to press, type or tap for a move."""
    verb, _, subject = move.partition(" ")
    is_ware = subject in notation.WARE_LETTERS
    task = f"{verb} the {subject}" if is_ware else lessons.TASKS.get(move) or lessons.TASKS[verb]
    task += f" {subject}" * (verb == "bid")
    keys, taps = _way_to(move, question)
    return keyed(Term(f"Press {keys} to {task}.", f"Now type {move}."), f"{taps}.")


def _way_to(move: str, question: Question) -> tuple[str, str]:
    """By keys, and by taps."""
    verb, _, amount = move.partition(" ")
    if verb == "bid" and question.bids:
        return f"`{amount}`, then {keymap.BID}", f"Set the bid to *{amount}*, then tap *Bid*"
    for pick in question.picks:
        for option in pick.options:
            if str(option.intent) == move:
                keys = f"`{pick.key}` to select <{pick.card}>, then `{key_label(option.key)}`"
                return keys, f"Tap the <{pick.card}> card, then *{_name_of(option)}*"
    option = next(option for option in question.options if str(option.intent) == move)
    return f"`{key_label(option.key)}`", f"Tap *{_name_of(option)}*"


def _name_of(option: Option) -> str:
    """The words with which its button begins."""
    before_card = takewhile(lambda span: not getattr(span[0], "card", ""), option.label)
    return re.split("[:,;(]", in_words([*before_card]))[0].strip()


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
