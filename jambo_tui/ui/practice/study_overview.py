"""Learning from one's own games: accuracy over time, what costs most, and the way to the drills."""

import asyncio
from functools import partial
from typing import ClassVar

from textual import work
from textual.binding import BindingType

from jambo_tui.practice.drills import DrillSeries
from jambo_tui.practice.reviewing import Reviewer
from jambo_tui.practice.study import KindCost, Study
from jambo_tui.text.spans import Spans
from jambo_tui.ui.practice import tables
from jambo_tui.ui.practice.overview import PracticeOverview
from jambo_tui.ui.toolkit.chart import ChartLine, Graph
from jambo_tui.ui.toolkit.rows import Column, Rows

_UNITS = "A point is one hundredth of the chance to win. A fault loses 5 or more."
_BAR = 16


class CostRows(Rows[KindCost]):
    COLUMNS = (
        Column("Kind", 13, grows=True),
        Column("Points lost in a game", _BAR + 6, grows=True),
        Column("Choices", 7),
        Column("Faults", 6),
        Column("Drills", 6),
    )

    greatest = 0.0  # the points that fill a bar

    def cells(self, item: KindCost) -> list[Spans]:
        filled = round(_BAR * item.points / self.greatest) if item.kind and self.greatest else 0
        return [
            [(item.title, "")],
            [(f"{item.points:5.1f} ", ""), ("━" * filled, "bad")],
            [(f"{item.choices:7}", "")],
            [(f"{item.faults:6}", "")],
            [(f"{item.drills or '–':>6}", "accent strong" if item.drills else "muted")],
        ]


class StudyOverview(PracticeOverview):
    """With `starts`, it goes straight on to the drills, if there are any."""

    KEYS = (("q", "back"),)
    BINDINGS: ClassVar[list[BindingType]] = [("r", "review")]

    rows: CostRows

    def __init__(self, starts: bool = False) -> None:
        super().__init__("Learn from your own games", CostRows(), _UNITS)
        self._starts = starts
        self._study: Study | None = None
        self._progress = ""  # of the reviews that are under way

    def action_start(self) -> None:
        if self._study is None or self.rows.marked is None:
            self.action_review()
        elif drills := self._study.drills_of(self.rows.marked.kind):
            series = DrillSeries(self.app.home, drills)
            self.start(series, tables.drills(series))
        else:
            self.app.tell("No drill of that kind is waiting.")

    def action_review(self) -> None:
        if self._study is not None and self._study.unreviewed and not self._progress:
            self._show_progress(1, len(self._study.to_review), 0)
            self._review(self._study)

    async def reload(self) -> None:
        study = await asyncio.to_thread(Study.read, self.app.home, self.app.player.identity)
        self._study, costs = study, study.costs()
        self.rows.greatest = max((cost.points for cost in costs[1:]), default=0)
        self.rows.show(costs)
        self.set_class(not costs, "-empty")
        self._show(study)
        if study.problem:
            self.app.warn(study.problem)
        if self._starts and study.drills:
            self.action_start()
        self._starts = False

    def _show(self, study: Study) -> None:
        offer = f"Press r to review {study.review_offer}." if study.unreviewed else ""
        lines = [*study.findings(), *filter(None, [self._progress or offer])]
        self.show_summary(lines, _accuracy_graph(study))
        keys = [("enter", "drill"), ("up", ""), ("down", "kind")] if study.drills else []
        keys += [("r", "review")] if offer and not self._progress else []
        self.key_bar.show([*keys, ("q", "stop, and go back" if self._progress else "back")])

    @work(group="review")
    async def _review(self, study: Study) -> None:
        app = self.app
        reviewer = Reviewer(app.home, app.worker_pool, app.player.identity, app.has_room)
        for number, path in enumerate(study.to_review, 1):
            progress = partial(self._show_progress, number, len(study.to_review))
            if problem := await reviewer.review_file(path, progress):
                app.warn(problem)
            await self.reload()
        self._progress = ""
        self._show(self._study or study)

    def _show_progress(self, number: int, count: int, share: float) -> None:
        text = f"Reviewing game {number} of {count}: {round(share * 20) * 5}%"
        if text != self._progress and self._study is not None:
            self._progress = text
            self._show(self._study)


def _accuracy_graph(study: Study) -> Graph | None:
    if len(study.games) < 2:
        return None
    ticks = {0: "game 1"} | {game - 1: str(game) for game in range(5, len(study.games) + 1, 5)}
    series = [ChartLine("latest", study.accuracies, "primary")]
    return Graph("Your accuracy", series, 0, 100, [50, 100, 0], ticks)
