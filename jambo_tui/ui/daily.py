"""The daily deal's screen: a calendar, and for the chosen day its rival and results."""

from datetime import date
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Region

from jambo_tui.app.daily import DAY_STEPS, LOST, PAUSED, WEEKDAYS, WON, Daily
from jambo_tui.page import Page
from jambo_tui.progress import daily
from jambo_tui.progress.wording import long_date, streak_line
from jambo_tui.text.spans import Span
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen, Heading, Paragraphs, hints_of

_WEEKS = 6


class DailyCalendar(Pane):
    """A click on a day reaches the screen as `Pane.Clicked` with a `date`."""

    def __init__(self, flow: Daily) -> None:
        super().__init__()
        self._flow = flow

    def paint(self, canvas: Canvas) -> None:
        canvas.box(canvas.area, ROUND, "primary")
        selected = self._flow.day
        canvas.centre(canvas.area, 0, [(f" {selected:%B} {selected.year} ", "primary strong")])
        legend = [(" ", ""), WON, (" won  ", "muted"), LOST, (" lost  ", "muted")]
        canvas.centre(canvas.area, canvas.height - 1, [*legend, PAUSED, (" unfinished ", "muted")])
        width, height = (canvas.width - 2) // 7, max(1, (canvas.height - 3) // _WEEKS)
        left = (canvas.width - 7 * width + width - 5) // 2
        for column, name in enumerate(WEEKDAYS):
            canvas.text(left + column * width + 1, 1, name, "muted")
        for row, week in enumerate(self._flow.weeks):
            for column, day in enumerate(week):
                if day is not None:
                    cell = Region(left + column * width, 1 + (row + 1) * height, 5, 1)
                    mark = self._flow.mark_of(day) or (" ", "")
                    canvas.write(cell.x, cell.y, _spans_of(day, mark, day == selected))
                    canvas.add_hit_region(cell, day)


def _spans_of(day: date, mark: Span, is_selected: bool) -> list[Span]:
    if is_selected:
        return [(f"[{day.day:2}{mark[0]}]", "primary chip")]
    style = "faint" if day > daily.today() else "accent strong" if day == daily.today() else ""
    return [(f" {day.day:2}", style), mark]


class DailyScreen(FullScreen[Daily]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-low"), (30, "-high")]  # noqa: RUF012

    def __init__(self, flow: Daily) -> None:
        super().__init__(flow)
        self._calendar, self._about = DailyCalendar(flow), Paragraphs()
        self._results, self._share = Paragraphs(id="results"), Paragraphs(id="share")
        self._share.border_title = "To share"

    def body(self) -> ComposeResult:
        yield Heading("Daily deal")
        with Container(classes="form-page"), Vertical(classes="form"):
            yield Horizontal(self._calendar, Container(self._about, id="day"), id="month")
            yield Vertical(self._results, self._share, id="outcome")

    def show(self, page: Page) -> None:
        flow, (play, *others) = self.flow, page.choices
        self._calendar.repaint()
        self._about.show(
            [(long_date(flow.day), "primary strong")],
            flow.deal_line,
            [(flow.rival_line, "muted")],
            "",
            [("Enter", "accent strong"), (f": {play.note}.", "")],
            "",
            [(streak_line(flow.progress.streak), "warning")],
        )
        self._results.show(*flow.results)
        self._share.show(*flow.lines_to_share)
        moving = ("left", ""), ("right", "day"), ("up", ""), ("down", "week")
        self.key_bar.show([*hints_of(play), *moving, *hints_of(*others, page.back)])

    def press(self, key: str) -> bool:
        if key in DAY_STEPS:
            self.flow.step(DAY_STEPS[key])
        return key in DAY_STEPS or super().press(key)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, date):
            self.flow.session.soon(partial(self.flow.select, message.target))
