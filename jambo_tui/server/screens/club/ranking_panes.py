"""The lobby's short forms of the leaderboard and of the day's results."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from jambo_tui.progress import daily
from jambo_tui.server.lobby.club import wording
from jambo_tui.server.screens.subscriber import visitor_app
from jambo_tui.text.key_labels import KeyHints
from jambo_tui.text.spans import Span, width_of, wrap
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas
from jambo_tui.ui.toolkit.pane import Pane


class RankingLine(NamedTuple):
    place: int
    identity: str
    name: str
    figure: Span


class RankingPane(Pane):
    """It shows as many lines as fit. The viewer's own takes the last, if it would be cut off."""

    TITLE = WHEN_EMPTY = ""
    KEYS: KeyHints = ()  # the first is also what a click does

    def __init__(self) -> None:
        super().__init__()
        self._shown: Sequence[RankingLine] = ()

    def lines(self, most: int) -> list[RankingLine]:
        raise NotImplementedError

    def catch_up(self) -> None:
        if self.size and self._fitting(self.size.height) != self._shown:
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        canvas.add_hit_region(canvas.area, self.KEYS[0][0])
        draw_frame(canvas, self.TITLE, self.KEYS)
        area, you = canvas.area.shrink((1, 2, 1, 2)), visitor_app(self).account.identity
        self._shown = self._fitting(canvas.height)
        digits = max((len(str(line.place)) for line in self._shown), default=0)
        for y, line in enumerate(self._shown, area.y):
            place = (f"{line.place:>{digits}} ", "gold strong" if line.place <= 3 else "muted")
            name = (line.name, "primary strong" if line.identity == you else "")
            x = area.right - width_of([line.figure])
            canvas.write(area.x, y, [place, name], x - 1)
            canvas.write(x, y, [line.figure])
        words = [] if self._shown else wrap([(self.WHEN_EMPTY, "muted")], area.width)
        for y, row in enumerate(words, area.y + (area.height - len(words)) // 2):
            canvas.centre(area, y, row)

    def _fitting(self, height: int) -> list[RankingLine]:
        most = max(1, height - 2)
        lines = self.lines(most)
        return lines if len(lines) <= most else [*lines[: most - 1], lines[-1]]


class RatingPane(RankingPane):
    TITLE, WHEN_EMPTY = "Top traders", wording.NO_RATINGS
    KEYS = (("t", "all"), ("d", "daily deal"))

    def lines(self, most: int) -> list[RankingLine]:
        app = visitor_app(self)
        return [
            RankingLine(row.place, row.identity, row.name, (wording.points(row.rating), "gold"))
            for row in app.lobby.club.standings.leaderboard(most, app.account)
        ]


class DailyRankingPane(RankingPane):
    TITLE, WHEN_EMPTY = "Today's deal", wording.NO_DAILY_RESULTS
    KEYS = (("d", "all"),)

    def lines(self, most: int) -> list[RankingLine]:
        app, lines = visitor_app(self), []
        for row in app.lobby.club.standings.daily_results(daily.today(), most, app.account):
            verb = "won" if row.won else "lost"
            figure = f"{verb} {row.gold[0]} to {row.gold[1]}" if row.gold else verb
            style = "good" if row.won else "muted"
            lines.append(RankingLine(row.place, row.identity, row.name, (figure, style)))
        return lines


def draw_frame(canvas: Canvas, title: str, keys: KeyHints) -> None:
    """A box around all of the canvas, with keys to click along its foot."""
    canvas.box(canvas.area, ROUND, "faint")
    canvas.text(2, 0, f" {title} ", "muted")
    x, y = 2, canvas.height - 1
    for key, action in keys:
        end = canvas.write(x, y, [(f" {key}", "key"), (f" {action} ", "muted")])
        canvas.add_hit_region(Region(x, y, end - x, 1), key)
        x = end
