"""The parts of a review: its progress, its opening words, its chart, its figures and its moves."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from jambo_tui.coach import overview
from jambo_tui.coach.advice import percent
from jambo_tui.coach.reasons import Reason
from jambo_tui.coach.review import Choice, Review
from jambo_tui.controller.prompts import plan_rows
from jambo_tui.engine import View
from jambo_tui.replay import Cursor, Replay
from jambo_tui.replay.transcript import names_of
from jambo_tui.text.plan_wording import occasion
from jambo_tui.text.spans import Span, Spans, cut, first_fitting, join, width_of, wrap
from jambo_tui.ui.table.gold_chart import SEAT_STYLES, turn_ticks
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.chart import ChartLine, ChartMark, Graph
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.rows import Column, Rows

_BAR_WIDTH = 50
_MARGIN = 2
_WIDEST_TEXT = 120
_FIGURE_WIDTH = 6
_NAME_WIDTH = 20


def chance_graph(review: Review, cursor: Cursor, seat: int) -> Graph:
    chances = [100 * chance for chance in review.chances(seat)]
    values = chances[:1] * review.first + chances
    series = ChartLine(names_of(cursor.replay)[seat], values, SEAT_STYLES[seat])
    marks = [
        ChartMark(swing.place, _sign(swing, seat), swing.gain_for(seat) > 0)
        for swing in overview.swings(review)
    ]
    return Graph("Chance to win", [series], 0, 100, (50, 0, 100), turn_ticks(cursor), "%", marks)


def _sign(swing: overview.Swing, seat: int) -> Span:
    char = {"draw": "D", "find": "!"}.get(swing.cause, "?")
    return char, "good chip" if swing.gain_for(seat) > 0 else "bad chip"


class ReviewProgress(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._share = 0.0
        self._problem = ""

    def show(self, share: float, problem: str = "") -> None:
        self._share, self._problem = share, problem
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        area, y = canvas.area, canvas.height // 2
        if self._problem:
            canvas.centre(area, y, [(self._problem, "bad")])
            return
        done = int(_BAR_WIDTH * self._share)
        bar = [("━" * done, "primary strong"), ("╌" * (_BAR_WIDTH - done), "faint")]
        canvas.centre(area, y - 2, [("The coach is going through the game…", "")])
        canvas.centre(area, y, [*bar, (f" {int(100 * self._share):>3}%", "strong")])


class Opening(Pane):
    """The review's first words. It is as high as they need."""

    def __init__(self) -> None:
        super().__init__()
        self._paragraphs: Sequence[Spans] = ()

    def show(self, review: Review, replay: Replay, seat: int) -> None:
        *course, lesson = map(plan_rows.styled, overview.opening(review, replay, seat))
        self._paragraphs = join((" ", ""), course), lesson
        self.repaint()
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def paint(self, canvas: Canvas) -> None:
        for y, row in enumerate(self._rows(canvas.width)):
            canvas.write(_MARGIN, y, row)

    def _rows(self, width: int) -> list[list[Span]]:
        room = min(width - 2 * _MARGIN, _WIDEST_TEXT)
        return [row for paragraph in self._paragraphs for row in wrap(paragraph, room)]


class ChartKey(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._name = ""

    def show(self, name: str) -> None:
        self._name = name
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        meanings = {"?": "mistake", "D": "big draw", "!": "hard to find"}
        signs = [[(sign, "strong"), (f" {text}", "muted")] for sign, text in meanings.items()]
        key = join(("  ", ""), signs)
        sides = [f"top: good for {self._name}, bottom: bad", "top: good, bottom: bad"]
        keys = [[*key, (f" · {text}", "muted")] for text in sides]
        canvas.write(_MARGIN, 0, first_fitting(canvas.width - 2 * _MARGIN, *keys))


class Figures(Pane):
    """Skill and luck for both sides, beside the sum for one. A click on the other changes sides."""

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay = replay
        self._table: dict[str, tuple[str, ...]] = {}
        self._account: list[tuple[str, str]] = []
        self._seat = 0

    def show(self, review: Review, seat: int) -> None:
        self._table = overview.summary_table(review, self._replay)
        self._account = overview.account_table(review, self._replay, seat)
        self._seat = seat
        self.repaint()
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(len(self._table) + 2, len(self._account) + 1)

    def paint(self, canvas: Canvas) -> None:
        if self._table:
            width = max(width_of([(label, "")]) for label, _ in self._account) + _FIGURE_WIDTH
            x = self._paint_table(canvas, canvas.width - width - 2 * _MARGIN) + 2 * _MARGIN
            self._paint_account(canvas, min(x + _MARGIN, canvas.width - width - _MARGIN), width)

    def _paint_table(self, canvas: Canvas, right: int) -> int:
        x = _MARGIN + max(map(len, self._table))
        for y, label in enumerate(self._table, 1):
            canvas.text(_MARGIN, y, label, "")
        canvas.text(_MARGIN, len(self._table) + 1, "Accuracy: 0 is random, 100 the coach", "muted")
        most = min((right - x) // 2, _NAME_WIDTH + 2)
        for seat, name in enumerate(names_of(self._replay)):
            weight = " strong" if seat == self._seat else ""
            heading = [(cut(name, most - 1), SEAT_STYLES[seat] + weight)]
            width = min(most, max(width_of(heading) + 2, 10))
            if seat != self._seat:
                canvas.add_hit_region(Region(x, 0, width, len(self._table) + 1), "s")
            x += width
            canvas.write(x - width_of(heading), 0, heading)
            for y, figures in enumerate(self._table.values(), 1):
                _write_figure(canvas, x, y, figures[seat], "strong" if y == 1 else "")
        return x

    def _paint_account(self, canvas: Canvas, x: int, width: int) -> None:
        canvas.text(x, 0, "How the chance adds up", "muted marked")
        for y, (label, figure) in enumerate(self._account, 1):
            style = "strong" if y == len(self._account) else ""
            canvas.text(x, y, label, style)
            _write_figure(canvas, x + width, y, figure, style)


def _write_figure(canvas: Canvas, right: int, y: int, figure: str, style: str) -> None:
    canvas.text(right - len(figure), y, figure, {"+": "good", "-": "bad"}.get(figure[:1], style))


class NotableMove(NamedTuple):
    choice: Choice
    view: View
    reason: Reason | None


class NotableRows(Rows[NotableMove]):
    COLUMNS = (
        Column("Turn", 4),
        Column("Grade", 12),
        Column("Chance", 11),
        Column("Played", 38, grows=True),
    )

    def cells(self, item: NotableMove) -> Sequence[Spans]:
        (choice, view, _), verdict = item, item.choice.verdict
        about = occasion(view)
        played = next(plan_rows.wordings(view, [verdict.move]))
        room = self.size.width - sum(column.width + 2 for column in self.COLUMNS[:-1]) - 5
        grade, chance = ("hard to find", plan_rows.FIND_STYLE), percent(verdict.played.chance)
        if verdict.grade is not None:
            grade = verdict.grade, plan_rows.GRADE_STYLES[verdict.grade]
            chance = plan_rows.drop(verdict)
        return (
            [(f"{choice.turn:>3} ", "")],
            [grade],
            [(chance, "")],
            first_fitting(room, [*played, (about and f" ({about})", "muted")], played),
        )


class MoveDetail(Pane):
    """The marked move beside the better or the obvious one, and why they differ."""

    def __init__(self) -> None:
        super().__init__()
        self._move: NotableMove | None = None

    def show(self, move: NotableMove | None) -> None:
        self._move = move
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self._move is None:
            return
        choice, view, reason = self._move
        room = canvas.width - 2 * _MARGIN, canvas.height
        for y, row in enumerate(plan_rows.verdict_rows(view, choice.verdict, reason, *room)):
            canvas.write(_MARGIN, y, row)
        canvas.add_hit_region(canvas.area, "enter")
