"""Laying out any number of cards: in rows while they fit, and the rest by name."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from jambo_tui.controller.prompts.question import Pick
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.text import notation
from jambo_tui.text.spans import Span
from jambo_tui.ui.cards.card_art import LOWEST, NARROWEST, width_to_read
from jambo_tui.ui.table.table_pane import draw_pick, owned_wares
from jambo_tui.ui.toolkit.canvas import Canvas, first_fitting, width_of

_MARGIN = 5  # for the number of cards that are out of sight
_ROOM_TO_EXPLAIN = 12


class Grid(NamedTuple):
    columns: int
    card: Size


class _Column(NamedTuple):
    picks: Sequence[Pick]
    width: int


def grid_for(picks: Sequence[Pick], room: Size) -> Grid | None:
    """The fewest rows in which the cards keep a good shape, if they fit at all."""
    grids = []
    for rows in range(1, room.height // LOWEST + 1):
        columns, height = ceil(len(picks) / rows), room.height // rows
        width = min(room.width // columns, max(width_to_read(each.card, height) for each in picks))
        if width >= max(NARROWEST + 2, height - 2):
            return Grid(columns, Size(width, height))
        if width >= NARROWEST:
            grids.append(Grid(columns, Size(width, height)))
    return max(grids, key=lambda grid: grid.card.width, default=None)


class CardLayout:
    """Draws a row of cards, and remembers how far a very long list is scrolled."""

    def __init__(self) -> None:
        self._first_column = 0

    def draw(
        self, canvas: Canvas, area: Region, picks: list[Pick], scene: Scene, selection: Selection
    ) -> None:
        if grid := grid_for(picks, area.size):
            _draw_grid(canvas, area, grid, picks, scene, selection)
            return
        widths = [width_of(_entry(pick, scene, False)) for pick in picks]
        least = NARROWEST if area.height % LOWEST < 3 else NARROWEST + 3  # for a good shape
        most_drawn = area.width // least * (area.height // LOWEST)
        for drawn in range(min(most_drawn, len(picks) - 1), 0, -1):
            columns = _columns(picks[drawn:], widths[drawn:], area.height)
            room = area.width - sum(column.width for column in columns)
            grid = grid_for(picks[:drawn], Size(room, area.height))
            if grid and grid.card.width >= least:
                cards, names = area.split_vertical(room)
                _draw_grid(canvas, cards, grid, picks[:drawn], scene, selection)
                _draw_columns(canvas, names, columns, scene, selection)
                return
        self._draw_list(canvas, area, _columns(picks, widths, area.height), scene, selection)

    def _draw_list(
        self,
        canvas: Canvas,
        area: Region,
        columns: list[_Column],
        scene: Scene,
        selection: Selection,
    ) -> None:
        holding = (n for n, each in enumerate(columns) if selection.pick in each.picks)
        selected = next(holding, None)
        start = min(self._first_column, len(columns) - 1 if selected is None else selected)
        while start and _end_of_page(columns, start - 1, area.width) == len(columns):
            start -= 1
        while selected is not None and _end_of_page(columns, start, area.width) <= selected:
            start += 1
        self._first_column, stop = start, _end_of_page(columns, start, area.width)
        listing = area.shrink((0, _MARGIN * (stop < len(columns)), 0, _MARGIN * (start > 0)))
        _draw_columns(canvas, listing, columns[start:stop], scene, selection)
        before = [pick for column in columns[:start] for pick in column.picks]
        after = [pick for column in columns[stop:] for pick in column.picks]
        _draw_margin(canvas, area.split_vertical(_MARGIN)[0], "◂", before[::-1])
        _draw_margin(canvas, area.split_vertical(-_MARGIN)[1], "▸", after)


def _draw_grid(
    canvas: Canvas, area: Region, grid: Grid, picks: list[Pick], scene: Scene, selection: Selection
) -> None:
    width, height = grid.card
    gap = int((width + 1) * grid.columns - 1 <= area.width)
    left = area.x + (area.width - (width + gap) * grid.columns + gap) // 2
    for place, pick in enumerate(picks):
        row, column = divmod(place, grid.columns)
        region = Region(left + column * (width + gap), area.y + row * height, width, height)
        draw_pick(canvas, region, pick, scene, selection)


def _columns(picks: list[Pick], widths: list[int], rows: int) -> list[_Column]:
    rows = ceil(len(picks) / ceil(len(picks) / rows))  # as even as they can be
    starts = range(0, len(picks), rows)
    return [_Column(picks[at : at + rows], max(widths[at : at + rows])) for at in starts]


def _end_of_page(columns: list[_Column], start: int, width: int) -> int:
    widths = [column.width for column in columns[start:]]
    width -= _MARGIN if start else 0
    if sum(widths) > width:
        while len(widths) > 1 and sum(widths) > width - _MARGIN:
            widths.pop()
    return start + len(widths)


def _draw_columns(
    canvas: Canvas, area: Region, columns: list[_Column], scene: Scene, selection: Selection
) -> None:
    """Room that is left over says what the cards do."""
    x, spare = area.x, (area.width - sum(column.width for column in columns)) // len(columns)
    for column in columns:
        right = x + column.width + spare
        for y, pick in enumerate(column.picks, area.y):
            end = canvas.write(x, y, _entry(pick, scene, pick is selection.pick))
            card = CARD_BY_NAME[pick.card]
            about = [[(card.text, "muted")], pick.note or [(card.gist, "muted")], []]
            if spare >= _ROOM_TO_EXPLAIN:
                canvas.write(end + 1, y, first_fitting(right - end - 1, *about))
            canvas.add_hit_region(Region(x, y, right - x, 1), pick)
        x = right


def _draw_margin(canvas: Canvas, margin: Region, arrow: str, beyond: list[Pick]) -> None:
    """How many more there are on this side, and the key that leads to them."""
    if not beyond:
        return
    rows = [(f"{arrow}{len(beyond)}", "key"), ("more", "muted")]
    rows += [("key", "muted"), ("→" if arrow == "▸" else "←", "key")] * (margin.height > 3)
    for y, span in enumerate(rows[: margin.height], margin.y):
        canvas.centre(margin, y, [span])
    canvas.add_hit_region(margin, beyond[0])


def _entry(pick: Pick, scene: Scene, is_selected: bool) -> list[Span]:
    name = notation.cards([pick.card] * pick.count)
    return [
        ("[" if is_selected else " ", "accent strong"),
        (f"{pick.key} " if pick.key else "", "key"),
        *(name if pick.is_playable else [(text, "muted") for text, _ in name]),
        ("✓" * len(owned_wares(pick, scene) or ()), "good strong"),
        (" (used)" if pick.used else "", "muted"),
        ("]" if is_selected else " ", "accent strong"),
    ]
