"""The lobby's screen: a grid of tables over who is online and the short rankings."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Region

from jambo_tui.page import Choice, Page
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.pages.lobby import CodeDialog, LobbyFlow, RankingLine, Tile
from jambo_tui.server.pages.standings import NO_DAILY_RESULTS, NO_RATINGS
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import plural
from jambo_tui.ui.cards.pictures import WARE_PICTURES
from jambo_tui.ui.toolkit.canvas import DASHED, HEAVY, ROUND, Canvas, cut, width_of, wrap
from jambo_tui.ui.toolkit.pane import Pane, window
from jambo_tui.ui.toolkit.screens import Dialog, FullScreen, Heading

_LOW, _TALL = 6, 10  # the heights of a table
_ACTION_HEIGHT = 4
_FOUR_COLUMNS_FROM = 116  # in width
_STEPS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_INVITATIONS = (
    ("No table is open.", "Press o to open one."),
    ("Nobody around? Press n", "to leave a challenge."),
)
_PLAYER_WIDTH = 36
_KEYS = (
    *(("left", ""), ("right", ""), ("up", ""), ("down", "choose"), ("enter", "go")),
    *(("j", "join first"), ("w", "watch first"), ("a", "account")),
    *(("n", "challenge"), ("g", "your games"), ("f", "find a player"), ("t", "top")),
    *(("question_mark", "help"), ("q", "menu")),
)


class TableGrid(Pane):
    """A row of actions over rows of tables. The mark stays on its table while others change."""

    def __init__(self, actions: Sequence[Choice], tiles: Sequence[Tile]) -> None:
        super().__init__()
        self._actions = actions
        self._tiles = tiles
        # The marked place, counting the actions and then the tables.
        self._place = next(
            (at for at, each in enumerate(tiles, len(actions)) if each.awaits_you), 0
        )
        self._first_row = 0

    @property
    def marked(self) -> Choice:
        return [*self._actions, *(tile.choice for tile in self._tiles)][self._place]

    def show(self, tiles: Sequence[Tile]) -> None:
        if (at := self._place - len(self._actions)) >= 0:
            marked, places = self._tiles[at].item, enumerate(tiles, len(self._actions))
            self._place = next((place for place, tile in places if tile.item == marked), 0)
        self._tiles = tiles
        self.repaint()

    def press(self, key: str) -> bool:
        """Returns whether it took the key."""
        first, end = len(self._actions), len(self._actions) + len(self._tiles)
        if key in _STEPS:
            self._place = max(0, min(self._place + _STEPS[key], end - 1))
        elif key in ("up", "down"):
            starts = [0, *range(first, end, self._columns), end]
            rows = [range(*ends) for ends in pairwise(starts)]
            row = next(at for at, each in enumerate(rows) if self._place in each)
            if 0 <= (to := row + (1 if key == "down" else -1)) < len(rows):
                self._place = rows[to][: self._place - rows[row].start + 1][-1]
        else:
            return False
        self.repaint()
        return True

    @property
    def _columns(self) -> int:
        return 4 if self.size.width >= _FOUR_COLUMNS_FROM else 3

    def paint(self, canvas: Canvas) -> None:
        for place, (x, width) in enumerate(_shares(canvas.width, len(self._actions))):
            self._draw_action(canvas, Region(x, 0, width, _ACTION_HEIGHT), place)
        columns, room = self._columns, canvas.height - _ACTION_HEIGHT
        is_roomy = room >= 2 * _TALL and len(self._tiles) <= room // _TALL * columns
        height = _TALL if is_roomy else _LOW
        fitting = max(1, room // height)
        top = _ACTION_HEIGHT + max(0, room - fitting * height) // 2
        rows = ceil(len(self._tiles) / columns)
        marked_row = max(0, self._place - len(self._actions)) // columns
        first = self._first_row = window(rows, fitting, marked_row, self._first_row).start
        for row in range(fitting):
            for column, (x, width) in enumerate(_shares(canvas.width, columns)):
                area = Region(x, top + row * height, width, height)
                self._draw_table(canvas, area, (first + row) * columns + column)
        below = len(self._tiles) - (first + fitting) * columns
        for arrow, key, y, more in (
            ("▲", "up", top, first * columns),
            ("▼", "down", top + fitting * height - 1, below),
        ):
            if more > 0:
                canvas.text(canvas.width - 13, y, f" {arrow} {more} more ", "key")
                canvas.add_hit_region(Region(canvas.width - 13, y, 12, 1), key)

    def _draw_action(self, canvas: Canvas, area: Region, place: int) -> None:
        action, is_marked = self._actions[place], place == self._place
        canvas.box(area, HEAVY if is_marked else ROUND, "accent" if is_marked else "faint")
        inside = area.shrink((1, 1, 1, 1))
        label = (f" {action.label.capitalize()} ", "primary chip" if is_marked else "strong")
        canvas.centre(inside, inside.y, [(action.key, "key"), (" ", ""), label])
        canvas.centre(inside, inside.y + 1, [(action.note, "muted")])
        canvas.add_hit_region(area, action.key)

    def _draw_table(self, canvas: Canvas, area: Region, place: int) -> None:
        is_tall = area.height == _TALL
        roof = area.shrink((1 if is_tall else 0, 0, 0, 0))
        tile = roof.shrink((1, 1, 0, 1))
        inside = Region(tile.x + 2, roof.y + 2, tile.width - 4, 3)
        if place >= len(self._tiles):
            canvas.box(tile, DASHED, "faint")
            canvas.text(tile.x, tile.y, "▄" * tile.width, "faint")
            words = _INVITATIONS[place] if place < len(_INVITATIONS) and not self._tiles else ()
            for y, line in enumerate(words):
                canvas.centre(area, inside.y + is_tall + y, [(line, "muted")])
            return
        table, is_marked = self._tiles[place], place + len(self._actions) == self._place
        canvas.box(tile, HEAVY if is_marked else ROUND, "accent" if is_marked else "wood")
        _draw_awning(canvas, roof, table.style)
        if isinstance(table.item, OnlineGame):
            _draw_game(canvas, inside, table.item)
        else:
            _draw_words(canvas, inside.grow((0, 1, 0, 1)), table)
        if is_tall:
            _draw_wares(canvas, Region(inside.x, tile.bottom - 3, inside.width, 2), place)
        verb = (f" {table.choice.label.capitalize()} ", "primary chip" if is_marked else "primary")
        canvas.centre(tile, tile.bottom - 1, [verb])
        canvas.add_hit_region(area, table.choice)


def _shares(width: int, count: int) -> list[tuple[int, int]]:
    """Where each of so many columns begins, and its width."""
    edges = [width * column // count for column in range(count + 1)]
    return [(start, end - start) for start, end in pairwise(edges)]


def _draw_awning(canvas: Canvas, area: Region, stripe: str) -> None:
    for x in range(1, area.width - 1):
        style = stripe if (x - area.width // 2 + 2) // 4 % 2 else "awning"
        canvas.text(area.x + x, area.y, "█", style)
        canvas.text(area.x + x, area.y + 1, "▀" if 1 < x < area.width - 2 else "█", style)


def _draw_words(canvas: Canvas, area: Region, tile: Tile) -> None:
    (name, style), *rating = tile.title
    title = [(cut(name, area.width - width_of(rating)), style), *rating]
    for y, spans in enumerate((title, [tile.state], [(tile.note, "muted")]), area.y):
        canvas.centre(area, y, spans)


def _draw_game(canvas: Canvas, area: Region, game: OnlineGame) -> None:
    view = game.match.history[-1].game.view(None)
    race = area.width // 3 if area.width < 30 else area.width - 24
    for seat, name in enumerate(game.names):
        y, gold = area.y + seat, view.players[seat].gold
        done = min(race, gold * race // view.ruleset.goal)
        style = "strong" if game.is_present(seat) else "faint"
        canvas.text(area.x, y, cut(name, area.width - race - 4), style)
        spans = [
            (f"{gold:>3} ", "gold strong"),
            ("━" * done, "gold"),
            ("╌" * (race - done), "faint"),
        ]
        canvas.write(area.right - race - 4, y, spans)
    watchers = f" · {game.watchers} watching" if game.watchers else ""
    rated = " · rated" if game.options.is_rated and not watchers else ""
    canvas.centre(area, area.y + 2, [(f"turn {view.turn}{rated}{watchers}", "muted")])


def _draw_wares(canvas: Canvas, area: Region, place: int) -> None:
    wares, pitch = list(WARE_PICTURES.items()), area.width // 3
    for column in range(3):
        ware, picture = wares[(place * 2 + column) % len(wares)]
        canvas.picture(Region(area.x + column * pitch, 0, pitch, 2), area.y, picture, ware)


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
