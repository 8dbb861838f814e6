"""Puzzles, and learning from one's own games: their pages, and the tables for their exercises."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from jambo_tui.app.addresses import NO_SUCH_PAGE
from jambo_tui.app.record import rating_graph
from jambo_tui.app.session import Flow, Session, routes
from jambo_tui.app.table import TableFlow
from jambo_tui.coach.review import DecisionKind
from jambo_tui.controller.modes.puzzle import PuzzleMode
from jambo_tui.controller.modes.retry import DrillMode
from jambo_tui.controller.table import TableController
from jambo_tui.page import (
    Action,
    ChartLine,
    Choice,
    Column,
    Graph,
    Listing,
    Page,
    Refused,
    Row,
    Text,
)
from jambo_tui.practice.puzzle_record import (
    PosedPuzzle,
    PuzzleRecord,
    PuzzleSeries,
    StreakSeries,
    ThemeRecord,
)
from jambo_tui.practice.puzzles import THEMES, Puzzle, shipped
from jambo_tui.practice.reviewing import Reviewer
from jambo_tui.practice.streak import Streak, streak_log
from jambo_tui.practice.study import ALL_LEARNED, DrillSeries, KindCost, PosedDrill, Study
from jambo_tui.text.spans import DOT, concat, percentage, plural

_WHAT_COUNTS = "The first try counts. A wrong move is a miss, and so is a second hint."
_UNITS = "A point is one hundredth of the chance to win. A fault loses 5 or more."
_BAR = 16
_ACCURACIES_TOLD = 20


class Exercise(TableFlow):
    """A puzzle or a drill. Another of its series can take its place."""

    series: PuzzleSeries | DrillSeries

    async def following(self) -> "Exercise | None":
        raise NotImplementedError

    def go_on(self) -> None:
        async def pose_next() -> None:
            if self.is_open and (following := await self.following()) is not None:
                self.session.replace(self, following)
            elif self.is_open:
                self.leave()
                self.session.ui.tell(ALL_LEARNED)

        self.session.soon(pose_next)

    def commands(self, go_on: Action, cost: str = "") -> list[Choice]:
        return [
            Choice("next", go_on, note=f"go on to another{cost}", words=("skip",)),
            Choice("menu", self.leave, note="leave it", words=("resign",)),
        ]

    async def finish(self) -> None:
        await self.series.wait_until_saved()  # the page beneath reads the results again


class PuzzleTable(Exercise):
    series: PuzzleSeries

    def __init__(self, session: Session, series: PuzzleSeries, posed: PosedPuzzle) -> None:
        super().__init__(session)
        self.series, self._posed = series, posed
        place = f"{series.theme or 'next'}/{posed.puzzle.id}"
        self.address = f"puzzles/{'streak' if posed.streak else place}"
        self._commands: list[Choice] = []

    @classmethod
    async def pose(
        cls, session: Session, series: PuzzleSeries, puzzle: Puzzle | None = None
    ) -> "PuzzleTable":
        return cls(session, series, await series.pose(puzzle))

    async def following(self) -> Exercise:
        return await self.pose(self.session, self.series)

    def create_mode(self, table: TableController) -> PuzzleMode:
        mode = PuzzleMode(table, self.session.player, self.series, self._posed, self.go_on)
        self._commands = [
            Choice("hint", mode.give_hint, note="the idea, then more each time", words=("h",)),
            Choice("solution", mode.show_solution, note="show it; it counts as a miss"),
            *self.commands(mode.next_puzzle, "; skipping costs a life" * bool(self._posed.streak)),
        ]
        self.cleanups.callback(self._commands.clear)  # the mode refers back
        return mode

    def page(self) -> Page:
        heading = f"Puzzle {self._posed.puzzle.id}, of difficulty {self._posed.puzzle.difficulty}"
        return Page(heading, choices=[*self._commands])


class DrillTable(Exercise):
    series: DrillSeries

    def __init__(self, session: Session, series: DrillSeries, posed: PosedDrill) -> None:
        super().__init__(session)
        self.series, self._posed = series, posed
        self.address = "learn/drills"

    @classmethod
    async def pose(cls, session: Session, series: DrillSeries) -> "DrillTable | None":
        return None if (posed := await series.pose()) is None else cls(session, series, posed)

    async def following(self) -> Exercise | None:
        return await self.pose(self.session, self.series)

    def create_mode(self, table: TableController) -> DrillMode:
        return DrillMode(table, self.series, self._posed, self.go_on)

    def page(self) -> Page:
        return Page(f"{plural(self.series.left, 'drill')} left", choices=self.commands(self.go_on))


async def solve(session: Session, puzzle: Puzzle | None) -> None:
    """Go straight to a puzzle, the next one unless it is given."""
    session.open("puzzles")
    session.open(await PuzzleTable.pose(session, PuzzleSeries(session.home), puzzle))


def drill(session: Session) -> None:
    """Go straight to the drills, if any is waiting."""
    session.open(Learn(session, begins_with_drills=True))


@routes.add("puzzles")
async def _puzzles(session: Session, name: str = "", first: str = "") -> Flow:
    """`name` is a puzzle's ID, a theme, `next` or `streak`. `first` is the ID to begin with."""
    if not name:
        return Puzzles(session)
    if name == "streak":
        return await PuzzleTable.pose(session, StreakSeries(session.home))
    is_known = name == "next" or name in THEMES or name in shipped()
    if not is_known or (first and first not in shipped()):
        raise Refused("There is no such puzzle.")
    series = PuzzleSeries(session.home, name if name in THEMES else None)
    return await PuzzleTable.pose(session, series, shipped().get(first or name))


class Puzzles(Flow):
    """The puzzle rating, and the themes from which the next puzzle can be drawn."""

    _record: PuzzleRecord  # from `load` on

    async def load(self) -> None:
        self._record = await asyncio.to_thread(PuzzleRecord.read, self.session.home)
        self._themes = await asyncio.to_thread(self._record.by_theme)
        tries = await asyncio.to_thread(streak_log(self.session.home).read)
        self._streak = Streak.latest(tries.entries)

    def page(self) -> Page:
        record, graph = self._record, None
        if record.tries:
            points = [rating.points for rating in record.ratings]
            graph = rating_graph("Your puzzle rating", "puzzle", points)
        columns = Column("Theme"), Column("All", True), Column("Solved"), Column("The idea")
        any_theme, *themes = map(_theme_row, self._themes)
        rows = [any_theme, _streak_row(self._streak), *themes]
        return Page(
            concat("Puzzles", DOT, "Win this turn"),
            [record.summary()],
            [Choice("learn from your own games", "learn", "m")],
            Listing(columns, rows, noun="theme", rows_at_once=len(rows)),
            graph,
            shortcuts=[Choice("theme", partial(self._open_themes, themes))],
            footnote=_WHAT_COUNTS,
        )

    def _open_themes(self, rows: list[Row]) -> None:
        themes = [replace(row.choices[0], label=row.name) for row in rows]
        self.session.open(Page("Which theme?", choices=themes, is_dialog=True))


def _streak_row(streak: Streak) -> Row:
    about = "Ever harder ones, until you miss three."
    if streak.lives and streak.seen:
        about = f"It stands at {streak.score}, with {streak.lives_in_words} left."
    best = f"best {streak.best}" if streak.best else "–"
    return Row(
        "streak",
        ["Streak", "", best, [(about, "muted")]],
        [Choice("play the streak", "puzzles/streak")],
        name="streak",
        summary=about + f" Your best is {streak.best}." * bool(streak.best),
    )


def _theme_row(item: ThemeRecord) -> Row:
    title, idea = THEMES.get(item.theme or "", ("Any theme", "The next one that fits you."))
    solved = f"{item.solved} of {item.tried}" if item.tried else "–"
    return Row(
        item.theme,
        [title, str(item.puzzles), solved, [(idea, "muted")]],
        [Choice("solve a puzzle", f"puzzles/{item.theme or 'next'}")],
        name=title if item.theme else "next puzzle",
        summary=f"{item.puzzles} puzzles, {item.solved} solved. {idea}",
    )


@routes.add("learn")
def _learn(session: Session, part: str = "") -> Flow:
    if part not in ("", "drills"):
        raise Refused(NO_SUCH_PAGE)
    return Learn(session, begins_with_drills=bool(part))


class Learn(Flow):
    """Accuracy over time, what costs most, and the way to the drills."""

    address = "learn"
    _study: Study  # from `load` on

    def __init__(self, session: Session, *, begins_with_drills: bool = False) -> None:
        super().__init__(session)
        self._begins_with_drills = begins_with_drills
        self._progress = ""  # of the reviews that are under way

    async def load(self) -> None:
        session = self.session
        self._study = await asyncio.to_thread(Study.read, session.home, session.player.identity)
        self._costs = self._study.costs()

    def start(self) -> None:
        if self._begins_with_drills and self._study.drills:
            self.session.soon(partial(self._drill, None))

    def page(self) -> Page:
        study, choices, graph = self._study, [], None
        facts = [*study.findings(), *filter(None, [study.problem])]
        if study.unreviewed and not self._progress:
            facts.append(f"The coach can review {study.review_offer}.")
            choices.append(Choice("review", self._start_reviews, "r,enter", study.review_offer))
        if study.games:
            choices.append(Choice("accuracy", self._open_accuracy, note="game by game"))
        if len(study.games) > 1:
            ticks = {0: "game 1"} | {n - 1: str(n) for n in range(5, len(study.games) + 1, 5)}
            series = [ChartLine("latest", study.accuracies, "primary")]
            graph = Graph("Your accuracy", series, 0, 100, [50, 100, 0], ticks)
        columns = [Column("Kind"), Column("Points lost in a game")]
        columns += [Column(title, True) for title in ("Choices", "Faults", "Drills")]
        return Page(
            "Learn from your own games",
            facts,
            choices,
            Listing(columns, [*map(self._row, self._costs)], noun="kind"),
            graph,
            shortcuts=[Choice("kinds", self._open_costs)],
            footnote=_UNITS if study.games else "",
            waiting=self._progress,
        )

    def _row(self, cost: KindCost) -> Row:
        greatest = max((each.points for each in self._costs[1:]), default=0)
        filled = round(_BAR * cost.points / greatest) if cost.kind and greatest else 0
        cells: list[Text] = [
            cost.title,
            [(f"{cost.points:5.1f} ", ""), ("━" * filled, "bad")],
            str(cost.choices),
            str(cost.faults),
            [(str(cost.drills or "–"), "accent strong" if cost.drills else "muted")],
        ]
        points, drills = plural(round(cost.points), "point"), plural(cost.drills, "drill")
        faults = f"{plural(cost.faults, 'fault')} in {plural(cost.choices, 'choice')}"
        return Row(
            cost.kind,
            cells,
            [Choice("drill", partial(self._drill, cost.kind))] if cost.drills else [],
            summary=f"{points} lost in a game, {faults}, {drills} waiting",
            words=() if cost.kind else ("drill",),
        )

    async def _drill(self, kind: DecisionKind | None) -> None:
        series = DrillSeries(self.session.home, self._study.drills_of(kind))
        if (table := await DrillTable.pose(self.session, series)) is None:
            raise Refused("No drill of that kind is waiting.")
        self.session.open(table)

    def _open_costs(self) -> None:
        rows = [*map(self._row, self._costs)]
        lines = [f"{row.cells[0]}: {row.summary}." for row in rows]
        drills = [
            replace(row.choices[0], label=str(row.cells[0])) for row in rows[1:] if row.choices
        ]
        self.session.open(Page("What each kind of decision costs you", lines, drills))

    def _open_accuracy(self) -> None:
        latest = self._study.games[-_ACCURACIES_TOLD:]
        lines = [f"{game.occasion}: accuracy {game.accuracy}." for game in latest]
        self.session.open(Page("Your accuracy, game by game", lines))

    def _start_reviews(self) -> None:
        self._progress_of(1, len(self._study.to_review))(0)
        self.spawn(self._review())

    async def _review(self) -> None:
        session, paths = self.session, self._study.to_review
        identity = session.player.identity
        reviewer = Reviewer(session.home, session.worker_pool, identity, session.has_room)
        for number, path in enumerate(paths, 1):
            if problem := await reviewer.review_file(path, self._progress_of(number, len(paths))):
                session.ui.warn(problem)
            await self.load()
        self._progress = ""

    def _progress_of(self, number: int, count: int) -> Callable[[float], None]:
        steps = 20 if self.session.ui.is_full_screen else 4  # each is one more line

        def show(share: float) -> None:
            done = percentage(int(share * steps) / steps)
            if (text := concat(f"Reviewing game {number} of {count}: ", done)) != self._progress:
                self._progress = text
                self.changed()

        return show
