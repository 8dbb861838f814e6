"""The lobby's tables, drawn in a grid."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from jambo_tui.server.lobby.lobby import Offer
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.text.spans import cut
from jambo_tui.ui.cards.pictures import WARE_PICTURES
from jambo_tui.ui.toolkit.canvas import DASHED, HEAVY, ROUND, Canvas
from jambo_tui.ui.toolkit.pane import Pane, window

COLUMNS = 3
_LOW, _TALL = 6, 10  # the heights of a table


class LobbyAction(NamedTuple):
    key: str
    label: str
    note: str


ACTIONS = (
    LobbyAction("o", "Open a table", "anyone may sit down"),
    LobbyAction("p", "Private table", "for a friend, by code"),
    LobbyAction("c", "Enter a code", "to join, watch, return"),
)

Choice = LobbyAction | Offer | OnlineGame


class TableGrid(Pane):
    """A row of actions over rows of tables. The mark stays on its table while others change."""

    def __init__(self) -> None:
        super().__init__()
        self.marked: Choice = ACTIONS[0]
        self._tables: Sequence[Offer | OnlineGame] = ()
        self._you = ""
        self._first_row = 0

    def show(self, tables: Sequence[Offer | OnlineGame], you: str) -> None:
        self._tables, self._you = tables, you
        if self.marked not in self._choices:
            self.marked = ACTIONS[0]
        self.repaint()

    def step(self, places: int) -> None:
        choices = self._choices
        place = choices.index(self.marked)
        if abs(places) == 1 or 0 <= (place + places) // COLUMNS < ceil(len(choices) / COLUMNS):
            self.marked = choices[max(0, min(place + places, len(choices) - 1))]
            self.repaint()

    @property
    def _choices(self) -> list[Choice]:
        return [*ACTIONS, *self._tables]

    def paint(self, canvas: Canvas) -> None:
        width = canvas.width // COLUMNS
        left = canvas.width % COLUMNS // 2
        for place, action in enumerate(ACTIONS):
            self._draw_action(canvas, Region(left + place * width, 0, width, 4), action)
        height = _TALL if canvas.height >= 4 + 2 * _TALL else _LOW
        fitting = max(1, (canvas.height - 4) // height)
        top = 4 + max(0, canvas.height - 4 - fitting * height) // 2
        rows = ceil(len(self._tables) / COLUMNS)
        marked_row = self._choices.index(self.marked) // COLUMNS - 1
        first = self._first_row = window(rows, fitting, max(0, marked_row), self._first_row).start
        for slot in range(fitting * COLUMNS):
            row, column = divmod(slot, COLUMNS)
            area = Region(left + column * width, top + row * height, width, height)
            self._draw_table(canvas, area, first * COLUMNS + slot)
        for arrow, key, y, more in (
            ("▲", "up", top, first * COLUMNS),
            (
                "▼",
                "down",
                top + fitting * height - 1,
                len(self._tables) - (first + fitting) * COLUMNS,
            ),
        ):
            if more > 0:
                canvas.text(canvas.width - 13, y, f" {arrow} {more} more ", "key")
                canvas.add_hit_region(Region(canvas.width - 13, y, 12, 1), key)

    def _draw_action(self, canvas: Canvas, area: Region, action: LobbyAction) -> None:
        is_marked = action is self.marked
        canvas.box(area, HEAVY if is_marked else ROUND, "accent" if is_marked else "faint")
        inside = area.shrink((1, 1, 1, 1))
        label = (f" {action.label} ", "primary chip" if is_marked else "strong")
        canvas.centre(inside, inside.y, [(action.key, "key"), (" ", ""), label])
        canvas.centre(inside, inside.y + 1, [(action.note, "muted")])
        canvas.add_hit_region(area, action.key)

    def _draw_table(self, canvas: Canvas, area: Region, place: int) -> None:
        is_tall = area.height == _TALL
        roof = area.shrink((1 if is_tall else 0, 0, 0, 0))
        booth = roof.shrink((1, 1, 0, 1))
        inside = Region(booth.x + 2, roof.y + 2, booth.width - 4, 3)
        if place >= len(self._tables):
            canvas.box(booth, DASHED, "faint")
            canvas.text(booth.x, booth.y, "▄" * booth.width, "faint")
            words = ("No table is open.", "Press o to open one.")
            for y, line in enumerate(words if place == 1 and not self._tables else ()):
                canvas.centre(area, inside.y + is_tall + y, [(line, "muted")])
            return
        table = self._tables[place]
        is_marked, is_offer = table is self.marked, isinstance(table, Offer)
        canvas.box(booth, HEAVY if is_marked else ROUND, "accent" if is_marked else "wood")
        _draw_awning(canvas, roof, "tea" if is_offer else "secondary")
        if isinstance(table, Offer):
            _draw_offer(canvas, inside, table)
        else:
            _draw_game(canvas, inside, table)
        if is_tall:
            _draw_wares(canvas, Region(inside.x, booth.bottom - 3, inside.width, 2), place)
        verb = (f" {_verb_for(table, self._you)} ", "primary chip" if is_marked else "primary")
        canvas.centre(booth, booth.bottom - 1, [verb])
        canvas.add_hit_region(area, table)


def _verb_for(table: Offer | OnlineGame, you: str) -> str:
    if isinstance(table, Offer):
        return "Yours" if table.host.identity == you else "Join"
    return "Back to your game" if you in table.identities else "Watch"


def _draw_awning(canvas: Canvas, area: Region, stripe: str) -> None:
    for x in range(1, area.width - 1):
        style = stripe if (x - area.width // 2 + 2) // 4 % 2 else "awning"
        canvas.text(area.x + x, area.y, "█", style)
        canvas.text(area.x + x, area.y + 1, "▀" if 1 < x < area.width - 2 else "█", style)


def _draw_offer(canvas: Canvas, area: Region, offer: Offer) -> None:
    canvas.centre(area, area.y, [(offer.host.name, "strong")])
    canvas.centre(area, area.y + 1, [("wants an opponent", "good")])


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
    canvas.centre(area, area.y + 2, [(f"turn {view.turn}{watchers}", "muted")])


def _draw_wares(canvas: Canvas, area: Region, place: int) -> None:
    wares, pitch = list(WARE_PICTURES.items()), area.width // 3
    for column in range(3):
        ware, picture = wares[(place * 2 + column) % len(wares)]
        canvas.picture(Region(area.x + column * pitch, 0, pitch, 2), area.y, picture, ware)
