"""Puzzles, and learning from one's own games, as lines."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from jambo_tui.coach.review import DecisionKind
from jambo_tui.controller.modes.drill import DrillMode
from jambo_tui.controller.modes.exercise import Exercise
from jambo_tui.controller.modes.puzzle import PuzzleMode
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.commands import TypedCommand, quit_program
from jambo_tui.plain.dialogue import QUITTING, Dialogue
from jambo_tui.plain.table import PlainTable
from jambo_tui.practice.drills import DrillSeries
from jambo_tui.practice.puzzle_record import PuzzleRecord, PuzzleSeries
from jambo_tui.practice.puzzles import Puzzle
from jambo_tui.practice.reviewing import Reviewer
from jambo_tui.practice.study import ALL_LEARNED, KindCost, Study
from jambo_tui.practice.themes import THEMES
from jambo_tui.replay import Player
from jambo_tui.text.spans import plural

_Activity = Callable[[], Awaitable[object]]
_BACK = ListedChoice("back", None)
_ACCURACIES_TOLD = 20


@dataclass(frozen=True)
class PlainPractice:
    dialogue: Dialogue
    player: Player
    reviewer: Reviewer
    new_table: Callable[[], PlainTable]

    async def open_puzzles(self) -> None:
        while True:
            record = await asyncio.to_thread(PuzzleRecord.read, self.reviewer.home)
            choices: list[ListedChoice[_Activity | None]] = [
                ListedChoice("next puzzle", self.solve, "one that fits your rating"),
                ListedChoice("theme", partial(self._choose_theme, record), "puzzles of one kind"),
                _BACK,
            ]
            if not (activity := await self.dialogue.choose(record.summary(), choices)):
                return
            await activity()

    async def solve(self, puzzle: Puzzle | None = None, theme: str | None = None) -> None:
        """One puzzle after another, for as long as the player wants more."""
        series = PuzzleSeries(self.reviewer.home, theme)
        while True:
            posed, table = await series.pose(puzzle), self.new_table()
            mode, puzzle = PuzzleMode(table.controller, self.player, series, posed), None
            heading = f"Puzzle {posed.puzzle.id}, of difficulty {posed.puzzle.difficulty}."
            await table.practise(mode, heading, _puzzle_commands(mode))
            if not mode.wants_next:
                return

    async def open_study(self, begins_with_drills: bool = False) -> None:
        study = await self._read_study()
        if begins_with_drills and study.drills:
            await self._drill(study, None)
            study = await self._read_study()
        while True:
            self.dialogue.say(*study.findings(), *filter(None, [study.problem]))
            if not (choices := self._study_choices(study)):
                return
            if not (activity := await self.dialogue.choose("Your own games.", [*choices, _BACK])):
                return
            await activity()
            study = await self._read_study()

    async def _choose_theme(self, record: PuzzleRecord) -> None:
        choices = [
            ListedChoice(THEMES[name].title, name, f"{puzzles} puzzles, {solved} solved")
            for name, puzzles, _, solved in await asyncio.to_thread(record.by_theme)
            if name is not None
        ]
        if name := await self.dialogue.choose("Which theme?", [*choices, _BACK]):
            await self.solve(theme=name)

    async def _read_study(self) -> Study:
        return await asyncio.to_thread(Study.read, self.reviewer.home, self.player.identity)

    def _study_choices(self, study: Study) -> list[ListedChoice[_Activity]]:
        choices: list[ListedChoice[_Activity]] = []
        if study.drills:
            everything = partial(self._drill, study, None)
            choices.append(ListedChoice("drill", everything, "your mistakes, the costliest first"))
        if study.unreviewed:
            choices.append(ListedChoice("review", partial(self._review, study), study.review_offer))
        if study.games:
            choices += [
                ListedChoice("kinds", partial(self._tell_costs, study), "what each costs you"),
                ListedChoice("accuracy", partial(self._tell_accuracy, study), "game by game"),
            ]
        return choices

    async def _drill(self, study: Study, kind: DecisionKind | None) -> None:
        series = DrillSeries(self.reviewer.home, study.drills_of(kind))
        while posed := await series.pose():
            table = self.new_table()
            mode = DrillMode(table.controller, series, posed)
            await table.practise(mode, f"{plural(series.left, 'drill')} left.", _commands(mode))
            if not mode.wants_next:
                return
        self.dialogue.say(ALL_LEARNED)

    async def _review(self, study: Study) -> None:
        told = 0

        def tell_progress(share: float) -> None:
            nonlocal told
            before, told = told, int(share * 4) * 25
            if before < told < 100:
                self.dialogue.say(f"{told} percent.")

        for number, path in enumerate(study.to_review, 1):
            self.dialogue.say(f"Reviewing game {number} of {len(study.to_review)}.")
            if problem := await self.reviewer.review_file(path, tell_progress):
                self.dialogue.say(problem)

    async def _tell_costs(self, study: Study) -> None:
        costs = study.costs()
        self.dialogue.say(*map(_in_words, costs))
        choices = [ListedChoice(cost.title, cost) for cost in costs[1:] if cost.drills]
        if choices and (cost := await self.dialogue.choose("Drill which?", [*choices, _BACK])):
            await self._drill(study, cost.kind)

    async def _tell_accuracy(self, study: Study) -> None:
        for game in study.games[-_ACCURACIES_TOLD:]:
            self.dialogue.say(f"{game.occasion}: accuracy {game.accuracy}.")


def _commands(mode: Exercise) -> list[TypedCommand]:
    return [
        TypedCommand(("next", "skip"), "go on to another", lambda *_: mode.go_on()),
        TypedCommand(("menu", "resign"), "leave it", lambda *_: mode.table.frontend.leave()),
        TypedCommand(QUITTING, "leave the program", quit_program),
    ]


def _puzzle_commands(mode: PuzzleMode) -> list[TypedCommand]:
    return [
        TypedCommand(("hint", "h"), "the idea, then more each time", lambda *_: mode.give_hint()),
        TypedCommand(
            ("solution",), "show it; it counts as a miss", lambda *_: mode.show_solution()
        ),
        *_commands(mode),
    ]


def _in_words(cost: KindCost) -> str:
    points, drills = plural(round(cost.points), "point"), plural(cost.drills, "drill")
    faults = f"{plural(cost.faults, 'fault')} in {plural(cost.choices, 'choice')}"
    return f"{cost.title}: {points} lost in a game, {faults}, {drills} waiting."
