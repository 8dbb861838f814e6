"""The daily deal's screen: a calendar, and for the chosen day its rival and results."""

import calendar
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Region

from jambo_tui.app.daily import Daily, lines_to_share
from jambo_tui.page import Page
from jambo_tui.progress import daily
from jambo_tui.progress.daily import DailyDeal, DailyProgress
from jambo_tui.progress.wording import long_date, streak_line
from jambo_tui.text.spans import Span
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen, Heading, Paragraphs, hints_of

_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7}
_WON, _LOST, _PAUSED = ("W", "good strong"), ("L", "bad strong"), ("~", "warning strong")
_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_WEEKS = 6


class DailyCalendar(Pane):
    """A click on a day reaches the screen as `Pane.Clicked` with a `date`."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[DailyProgress, date] | None = None

    def show(self, progress: DailyProgress, selected: date) -> None:
        self._shown = progress, selected
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        canvas.box(canvas.area, ROUND, "primary")
        if self._shown is None:
            return
        progress, selected = self._shown
        canvas.centre(canvas.area, 0, [(f" {selected:%B} {selected.year} ", "primary strong")])
        legend = [(" ", ""), _WON, (" won  ", "muted"), _LOST, (" lost  ", "muted")]
        canvas.centre(canvas.area, canvas.height - 1, [*legend, _PAUSED, (" unfinished ", "muted")])
        width, height = (canvas.width - 2) // 7, max(1, (canvas.height - 3) // _WEEKS)
        left = (canvas.width - 7 * width + width - 5) // 2
        for column, name in enumerate(_WEEKDAYS):
            canvas.text(left + column * width + 1, 1, name, "muted")
        for row, week in enumerate(calendar.monthcalendar(selected.year, selected.month)):
            for column, number in enumerate(week):
                if number:
                    day = selected.replace(day=number)
                    cell = Region(left + column * width, 1 + (row + 1) * height, 5, 1)
                    canvas.write(cell.x, cell.y, _spans_of(day, progress, day == selected))
                    canvas.add_hit_region(cell, day)


def _spans_of(day: date, progress: DailyProgress, is_selected: bool) -> list[Span]:
    mark = _PAUSED if day in progress.paused else (" ", "")
    if result := progress.record.dailies.get(day):
        mark = _WON if result.won else _LOST
    if is_selected:
        return [(f"[{day.day:2}{mark[0]}]", "primary chip")]
    style = "faint" if day > daily.today() else "accent strong" if day == daily.today() else ""
    return [(f" {day.day:2}", style), mark]


class DailyScreen(FullScreen[Daily]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-low"), (30, "-high")]  # noqa: RUF012

    def __init__(self, flow: Daily) -> None:
        super().__init__(flow)
        self._calendar, self._about = DailyCalendar(), Paragraphs()
        self._results, self._share = Paragraphs(id="results"), Paragraphs(id="share")
        self._share.border_title = "To share"

    def body(self) -> ComposeResult:
        yield Heading("Daily deal")
        with Container(classes="form-page"), Vertical(classes="form"):
            yield Horizontal(self._calendar, Container(self._about, id="day"), id="month")
            yield Vertical(self._results, self._share, id="outcome")

    def show(self, page: Page) -> None:
        flow, (play, *others), rival = self.flow, page.choices, DailyDeal.of(self.flow.day).rival
        self._calendar.show(flow.progress, flow.day)
        self._about.show(
            [(long_date(flow.day), "primary strong")],
            flow.deal_line,
            [(f"{rival.name} {rival.style}.", "muted")],
            "",
            [("Enter", "accent strong"), (f": {play.note}.", "")],
            "",
            [(streak_line(flow.progress.streak), "warning")],
        )
        self._results.show(*flow.results)
        self._share.show(*lines_to_share(flow.progress.record, flow.day) if flow.own_result else ())
        moving = ("left", ""), ("right", "day"), ("up", ""), ("down", "week")
        self.key_bar.show([*hints_of(play), *moving, *hints_of(*others, page.back)])

    def press(self, key: str) -> bool:
        if key in _STEPS:
            with suppress(OverflowError):
                self.flow.select(self.flow.day + timedelta(_STEPS[key]))
        return key in _STEPS or super().press(key)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, date):
            self.flow.session.soon(partial(self.flow.select, message.target))
