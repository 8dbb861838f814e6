"""The lobby's screen: a grid of tables over who is online and the short rankings."""

from collections.abc import Callable, Sequence
from math import ceil

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Region

from jambo_tui.page import Choice, Page
from jambo_tui.server.pages.lobby import CodeDialog, LobbyFlow, RankingLine
from jambo_tui.server.pages.standings import NO_DAILY_RESULTS, NO_RATINGS
from jambo_tui.server.screens.table_grid import TableGrid
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import plural
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas, width_of, wrap
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import Dialog, FullScreen, Heading

_PLAYER_WIDTH = 36
_KEYS = (
    *(("left", ""), ("right", ""), ("up", ""), ("down", "choose"), ("enter", "go")),
    *(("j", "join first"), ("w", "watch first"), ("a", "account")),
    *(("n", "challenge"), ("g", "your games"), ("f", "find a player"), ("t", "top")),
    *(("question_mark", "help"), ("q", "menu")),
)


class PlayerList(Pane):
    def __init__(self, flow: LobbyFlow) -> None:
        super().__init__()
        self._flow = flow
        self._page = 0

    def turn_page(self) -> None:
        self._page += 1
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        players, area = self._flow.players, canvas.area.shrink((1, 2, 1, 2))
        columns = max(1, area.width // _PLAYER_WIDTH)
        width, room = area.width // columns, max(1, columns * area.height)
        pages = ceil(len(players) / room)
        page = self._page % pages
        more = [("m", f"more ({page + 1}/{pages})")] * (pages > 1)
        title = f"{plural(len(players), 'trader')} at the market"
        _draw_frame(canvas, title, [("f", "find a player"), ("i", "you"), *more])
        for place, player in enumerate(players[page * room :][:room]):
            x, y = area.x + place % columns * width, area.y + place // columns
            canvas.write(x, y, self._flow.describe(player), x + width - 1)
            canvas.add_hit_region(Region(x, y, width, 1), Choice("", f"players/{player.name}"))


class RankingPane(Pane):
    """It shows as many lines as fit. The viewer's own takes the last, if it would be cut off."""

    TITLE, WHEN_EMPTY = "Top traders", NO_RATINGS
    KEYS: KeyHints = (("t", "all"), ("d", "daily deal"))  # the first is also what a click does

    def __init__(self, lines: Callable[[int], list[RankingLine]], viewer: str) -> None:
        super().__init__()
        self._lines = lines
        self._viewer = viewer
        self._shown: Sequence[RankingLine] = ()

    def catch_up(self) -> None:
        if self.size and self._fitting(self.size.height) != self._shown:
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        canvas.add_hit_region(canvas.area, self.KEYS[0][0])
        _draw_frame(canvas, self.TITLE, self.KEYS)
        area, self._shown = canvas.area.shrink((1, 2, 1, 2)), self._fitting(canvas.height)
        digits = max((len(str(line.place)) for line in self._shown), default=0)
        for y, line in enumerate(self._shown, area.y):
            place = (f"{line.place:>{digits}} ", "gold strong" if line.place <= 3 else "muted")
            name = (line.name, "primary strong" if line.identity == self._viewer else "")
            x = area.right - width_of([line.figure])
            canvas.write(area.x, y, [place, name], x - 1)
            canvas.write(x, y, [line.figure])
        words = [] if self._shown else wrap([(self.WHEN_EMPTY, "muted")], area.width)
        for y, row in enumerate(words, area.y + (area.height - len(words)) // 2):
            canvas.centre(area, y, row)

    def _fitting(self, height: int) -> list[RankingLine]:
        most = max(1, height - 2)
        lines = self._lines(most)
        return lines if len(lines) <= most else [*lines[: most - 1], lines[-1]]


class DailyRankingPane(RankingPane):
    TITLE, WHEN_EMPTY = "Today's deal", NO_DAILY_RESULTS
    KEYS = (("d", "all"),)


def _draw_frame(canvas: Canvas, title: str, keys: KeyHints) -> None:
    """A box around all of the canvas, with keys to click along its foot."""
    canvas.box(canvas.area, ROUND, "faint")
    canvas.text(2, 0, f" {title} ", "muted")
    x, y = 2, canvas.height - 1
    for key, action in keys:
        end = canvas.write(x, y, [(f" {key}", "key"), (f" {action} ", "muted")])
        canvas.add_hit_region(Region(x, y, end - x, 1), key)
        x = end


class LobbyScreen(FullScreen[LobbyFlow]):
    """The target of a click is the choice that it makes."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]  # noqa: RUF012

    def __init__(self, flow: LobbyFlow) -> None:
        super().__init__(flow)
        self._heading, self._players = Heading(), PlayerList(flow)
        self._grid = TableGrid(flow.actions, flow.tiles)
        self._rankings = (
            RankingPane(flow.top_players, flow.account.identity),
            DailyRankingPane(flow.daily_results, flow.account.identity),
        )

    def body(self) -> ComposeResult:
        yield self._heading
        with Container(id="frame"), Vertical(id="content"):
            yield self._grid
            yield Horizontal(self._players, *self._rankings, id="people")

    def show(self, page: Page) -> None:
        self._heading.show(page.heading)
        self._grid.show(self.flow.tiles)
        self._players.repaint()
        for ranking in self._rankings:
            ranking.catch_up()
        self.key_bar.show(_KEYS)

    def press(self, key: str) -> bool:
        if key in ("enter", "space"):
            self.choose(self._grid.marked)
        elif key == "m":
            self._players.turn_page()
        else:
            return self._grid.press(key) or super().press(key)
        return True

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Choice) and self.flow.is_on_top:
            self.choose(message.target)


class CodeScreen(Dialog[CodeDialog]):
    def press(self, key: str) -> bool:
        if key == "enter":
            self.field.select_all()  # so that a wrong code can be typed over
        return super().press(key)
