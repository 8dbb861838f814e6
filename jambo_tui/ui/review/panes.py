"""The parts of a review: its progress, its chart, luck beside skill, and the graded moves."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from jambo_tui.coach import report
from jambo_tui.coach.advice import percent
from jambo_tui.coach.review import Choice, Review
from jambo_tui.controller.prompts import plan_rows
from jambo_tui.engine import View
from jambo_tui.replay import Cursor, Replay
from jambo_tui.replay.transcript import names_of
from jambo_tui.text.plan_wording import occasion
from jambo_tui.text.spans import Spans, cut, first_fitting, wrap
from jambo_tui.ui.table.gold_chart import SEAT_STYLES, turn_ticks
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.chart import ChartLine, Graph
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.rows import Column, Rows

_BAR_WIDTH = 50


def chance_graph(review: Review, cursor: Cursor, seat: int) -> Graph:
    chances = [100 * chance for chance in review.chances(seat)]
    values = chances[:1] * review.first + chances
    series = ChartLine(names_of(cursor.replay)[seat], values, SEAT_STYLES[seat])
    turn = review.turning_point(seat, cursor.replay.winner)
    title = f"Chance to win: swung most in turn {turn}" if turn else "Chance to win"
    return Graph(title, [series], 0, 100, (50, 0, 100), turn_ticks(cursor), "%")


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


class LuckAndSkill(Pane):
    """A click on the other player's row stands for the key that changes sides."""

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay = replay
        self._review: Review | None = None
        self._seat = 0

    def show(self, review: Review, seat: int) -> None:
        self._review, self._seat = review, seat
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self._review is None:
            return
        columns = report.summary_table(self._review, self._replay)
        names = names_of(self._replay)
        room = canvas.width - sum(len(label) + 2 for label in columns) - 3
        x = 3 + min(room, 22)
        for seat, name in enumerate(names):
            mark, weight = ("▸", " strong") if seat == self._seat else (" ", "")
            canvas.text(0, 1 + seat, f"{mark} {cut(name, x - 3)}", SEAT_STYLES[seat] + weight)
        canvas.add_hit_region(Region(0, 2 - self._seat, canvas.width, 1), "s")
        for label, figures in columns.items():
            canvas.text(x, 0, label, "muted marked")
            for y, figure in enumerate(figures, 1):
                style = {"+": "good strong", "-": "bad strong"}.get(figure[:1], "")
                canvas.text(x, y, figure.rjust(len(label)), style)
            x += len(label) + 2
        words = [(report.conclusion(self._review, self._replay), "")]
        explained = wrap([*words, (f" {report.POINTS}", "muted")], canvas.width - 4)
        rows = explained if len(explained) <= canvas.height - 3 else wrap(words, canvas.width - 4)
        for y, row in enumerate(rows, 3):
            canvas.write(2, y, row)


class Mistake(NamedTuple):
    choice: Choice
    view: View


class MistakeRows(Rows[Mistake]):
    COLUMNS = (
        Column("Turn", 4),
        Column("Grade", 10),
        Column("Chance", 11),
        Column("Played", 40, grows=True),
    )

    def cells(self, item: Mistake) -> Sequence[Spans]:
        (choice, view), verdict = item, item.choice.verdict
        about = occasion(view)
        played = next(plan_rows.wordings(view, [verdict.move]))
        room = self.size.width - sum(column.width + 2 for column in self.COLUMNS[:-1]) - 5
        return (
            [(f"{choice.turn:>3} ", "")],
            [(verdict.grade or "", plan_rows.GRADE_STYLES[verdict.grade])],
            [(f"{percent(verdict.best.chance)} → {percent(verdict.played.chance)}", "")],
            first_fitting(room, [*played, (about and f" ({about})", "muted")], played),
        )


class BestMove(Pane):
    """What should have been played in place of the marked move."""

    def __init__(self) -> None:
        super().__init__()
        self._mistake: Mistake | None = None

    def show(self, mistake: Mistake | None) -> None:
        self._mistake = mistake
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self._mistake is None:
            return
        choice, view = self._mistake
        room = canvas.width - 4, canvas.height
        rows = plan_rows.plan_rows(view, choice.verdict.best, *room, "Better ", "good strong")
        for y, row in enumerate(rows):
            canvas.write(2, y, row)
        canvas.add_hit_region(canvas.area, "enter")
