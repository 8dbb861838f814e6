"""A month of daily deals, with the player's results."""

import calendar
from datetime import date

from textual.geometry import Region

from jambo_tui.progress import daily
from jambo_tui.progress.daily import DailyProgress
from jambo_tui.text.spans import Span
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas
from jambo_tui.ui.toolkit.pane import Pane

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
