"""The panes that show what a player has: their banner, stands, utilities and hand."""

import functools
import sys
from collections.abc import Collection, Sequence
from typing import NamedTuple

from textual.geometry import Region

from jambo_tui.controller import keymap
from jambo_tui.controller.board import Space, stands_of
from jambo_tui.controller.prompts.question import Pick, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.state import ACTIONS, FEE, LARGE_STAND, MAX_UTILITIES, SMALL_STAND_SPACES
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, plural
from jambo_tui.ui.cards.card_art import LOWEST, NARROWEST, draw_back, width_for
from jambo_tui.ui.cards.pictures import draw_ware
from jambo_tui.ui.table.card_layout import CardLayout
from jambo_tui.ui.table.table_pane import TablePane, draw_pick
from jambo_tui.ui.toolkit.canvas import DASHED, Canvas, cut, first_fitting, width_of

_BESIDE_NAME = 31  # columns
UTILITY_WIDTH = 13  # the least
UTILITY_LIST_WIDTH = 25
_GOOD_UTILITY_WIDTH = 22
_VACANT: Span = ("╌╌╌╌╌", "faint")
_TALLEST_UTILITY = 13


class Banner(TablePane):
    """One line: name, gold, progress to the goal, and actions or cards."""

    def contents(self, scene: Scene, selection: Selection) -> object:
        seat, view = self.seat(scene), scene.view
        player, turn = scene.players[seat], view.active == seat and (view.actions, view.winner)
        about = tuple(scene.names), scene.you, seat, view.ruleset
        return about, turn, player.gold, len(player.hand), scene.gold_change(seat)

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        seat = self.seat(scene)
        gold = scene.players[seat].gold
        is_active = scene.view.active == seat and scene.view.winner is None
        # Both banners get the same columns, so that the two races can be compared.
        name_width = max(width_of([(scene.name(each), "")]) for each in (0, 1))
        name_width = min(name_width, canvas.width - _BESIDE_NAME)
        is_wide = canvas.width - name_width >= 64
        name = cut(scene.name(seat), name_width)
        label = (f"▸{name} ", "primary chip") if is_active else (f" {name} ", "strong")
        canvas.write(0, 0, [label])
        x = canvas.write(name_width + 2, 0, [(f"{gold:>3}", "gold strong"), (" gold", "gold")])
        length = canvas.width - x - (25 if is_wide else 13) - 9
        x = canvas.write(x, 0, _progress_bar(gold, scene.view.ruleset.goal, length))
        if change := scene.gold_change(seat):
            canvas.write(x + 1, 0, [notation.gold(change)])
        tail = _tail(scene, seat, is_active, is_wide)
        canvas.write(canvas.width - width_of(tail), 0, tail)
        if not self.near:
            canvas.add_hit_region(canvas.area, keymap.THEIR_HAND.key)


def _progress_bar(gold: int, goal: int, length: int) -> list[Span]:
    goal_style = "warning strong" if gold >= goal else "muted"
    if length <= 2:
        return [(f"/{goal}", goal_style)]
    done = min(length, gold * length // goal)
    track = [("━" * done, "gold strong"), ("╌" * (length - done), "faint")]
    return [(" ", ""), *track, (f" {goal}", goal_style)]


def _tail(scene: Scene, seat: int, is_active: bool, is_wide: bool) -> list[Span]:
    count = len(scene.players[seat].hand)
    backs = ("▮" * count + " " if is_wide and count <= 12 else "", "secondary")
    if scene.is_dummy(seat):
        return [backs, ("stack ", "muted"), (str(count), "")]
    cards = (plural(count, "card"), "")
    if not is_active:
        return [cards] if seat == scene.near else [backs, cards]
    actions = scene.view.actions
    dots = [("●" * actions, "primary"), ("○" * (ACTIONS - actions), "muted")]
    if is_wide:
        return [("actions ", "muted"), *dots, ("  ", ""), cards]
    return [("actions ", "muted"), *dots] if seat == scene.near else [*dots, (" ", ""), cards]


class StandSize(NamedTuple):
    """One way to draw stands: the columns for each space, and the rows for each stand."""

    pitch: int
    height: int


_NARROWEST_PITCH, _TALLEST_STAND = 4, 10
# What a space needs for the large and for the small picture of its ware.
_PICTURE_SIZES = (StandSize(7, 7), StandSize(6, 4))


class Stands(TablePane):
    """Every space of a player's stands, with the fee on the last."""

    def contents(self, scene: Scene, selection: Selection) -> object:
        seat = self.seat(scene)
        return scene.players[seat].wares, scene.players[seat].capacity, scene.wares_gained(seat)

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        stands = stands_of(scene, self.seat(scene))
        size = best_stand_size(len(stands) - 1, canvas.width, canvas.height) or StandSize(
            _NARROWEST_PITCH, 1
        )
        regions = _arrange(len(stands) - 1, size, canvas.width)
        top = max(0, canvas.height - regions[-1].bottom) // 2
        for region, spaces in zip(regions, stands, strict=True):
            _draw_stand(canvas, region.translate((0, top)), spaces, size.pitch)


@functools.lru_cache(maxsize=256)
def best_stand_size(small_stands: int, width: int, height: int) -> StandSize | None:
    """The one with the largest pictures, and then the one that fills the room best."""
    fitting = []
    for rows in range(1, min(height, _TALLEST_STAND) + 1):
        for pitch in range(_NARROWEST_PITCH, max(6, rows) + 1):
            size = StandSize(pitch, rows)
            bounds = Region.from_union(_arrange(small_stands, size, width))
            is_apt = rows <= 3 or _pictures(size) > 0
            if is_apt and bounds.right <= width and bounds.bottom <= height:
                fitting.append(size)
    return max(fitting, key=lambda each: (_pictures(each), each.height, each.pitch), default=None)


def width_in_one_row(small_stands: int, height: int) -> int:
    """What the stands take with the largest pictures that this height allows."""
    pitch = next((each.pitch for each in _PICTURE_SIZES if each.height <= height), 6)
    return _arrange(small_stands, StandSize(pitch, height), sys.maxsize)[-1].right


def _pictures(size: StandSize) -> int:
    return sum(size.pitch >= each.pitch and size.height >= each.height for each in _PICTURE_SIZES)


def _arrange(small_stands: int, size: StandSize, width: int) -> list[Region]:
    regions = []
    x = y = 0
    for spaces in (LARGE_STAND, *[SMALL_STAND_SPACES] * small_stands):
        columns = spaces * size.pitch + 1
        if x and x + columns > width:
            x, y = 0, y + size.height
        regions.append(Region(x, y, columns, size.height))
        x += columns + (size.pitch > 5)
    return regions


def _draw_stand(canvas: Canvas, region: Region, spaces: Sequence[Space], pitch: int) -> None:
    awning_rows = (region.height > 1) + (region.height > 5) + (region.height > 8)
    has_counter = region.height == 3 or region.height > 4
    stripe = max(2, pitch // 2)
    for row in range(awning_rows):
        cloth = "█" if row < awning_rows - 1 else "▀" if region.height > 3 else "▄"
        for x in range(0, region.width, stripe):
            style = "secondary" if x // stripe % 2 == 0 else "awning"
            canvas.text(region.x + x, region.y + row, cloth * min(stripe, region.width - x), style)
    shelf = region.shrink((awning_rows, 0, has_counter, 0))
    for y in range(shelf.y, shelf.bottom):
        canvas.text(region.x, y, "│", "wood")
        canvas.text(region.right - 1, y, "│", "wood")
    if has_counter:
        legs = "┴".join(["─" * (pitch - 1)] * len(spaces))
        canvas.text(region.x, region.bottom - 1, f"└{legs}┘", "wood")
    for place, space in enumerate(spaces):
        cell = Region(region.x + 1 + place * pitch, shelf.y, pitch - 1, shelf.height)
        _draw_space(canvas, cell, space)


def _draw_space(canvas: Canvas, cell: Region, space: Space) -> None:
    y = cell.bottom - 1
    is_wide = cell.width >= 5
    if space.ware is None:
        fee = f"fee {FEE}" if is_wide else f"fee{FEE}" if cell.width == 4 else "fee"
        canvas.centre(cell, y, [(fee, "warning") if space.has_fee else ("·", "muted")])
        return
    letters = notation.WARE_LETTERS[space.ware]
    if is_wide:
        letters = f"+{letters} " if space.is_new else f" {letters} "
    elif space.is_new and cell.width == 4:
        letters = f"+{letters}"
    # A chip would run into the blocks of a picture.
    has_blocks = draw_ware(canvas, cell.shrink((0, 0, 1, 0)), space.ware) and not canvas.is_ascii
    style = f"{space.ware} {'strong' if has_blocks else 'chip'}" + " marked" * space.is_new
    canvas.centre(cell, y, [(letters, style)])


class Utilities(TablePane):
    """All three places: as cards where there is room, or else as a list or a line."""

    @property
    def _zone(self) -> Zone:
        return Zone.NEAR_UTILITIES if self.near else Zone.FAR_UTILITIES

    def contents(self, scene: Scene, selection: Selection) -> object:
        has_cards = selection.question.picks_in(self._zone)  # a click needs this question's picks
        return None if has_cards else scene.is_dummy(self.seat(scene))

    def follow_selection(self, zones: Collection[Zone]) -> None:
        if self._zone in zones:
            self.repaint()

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        picks = selection.question.picks_in(self._zone)
        is_dummy = scene.is_dummy(self.seat(scene))
        heading, vacant = ("Set aside", "set aside") if is_dummy else ("Utilities", "utility")
        if canvas.height >= LOWEST and canvas.width >= UTILITY_WIDTH * MAX_UTILITIES:
            _draw_cards(canvas, picks, vacant, scene, selection)
        elif canvas.height >= MAX_UTILITIES:
            _draw_list(canvas, picks, heading, vacant, selection)
        else:
            _draw_line(canvas, picks, heading, selection)


def _draw_cards(
    canvas: Canvas, picks: list[Pick], vacant: str, scene: Scene, selection: Selection
) -> None:
    height = min(canvas.height, _TALLEST_UTILITY)
    width = min(max(width_for(height), _GOOD_UTILITY_WIDTH), canvas.width // MAX_UTILITIES)
    for place in range(MAX_UTILITIES):
        region = Region(place * width, (canvas.height - height) // 2, width, height)
        if place < len(picks):
            draw_pick(canvas, region, picks[place], scene, selection)
        else:
            canvas.box(region, DASHED, "faint")
            canvas.centre(region, region.y + height // 2, [(vacant, "faint")])


def _draw_list(
    canvas: Canvas, picks: list[Pick], heading: str, vacant: str, selection: Selection
) -> None:
    """What a card does stands beside its name, or else beneath it."""
    labels = [_label(pick, selection, brief=False) for pick in picks]
    cards = [CARD_BY_NAME[pick.card] for pick in picks]
    is_beneath = canvas.height >= MAX_UTILITIES + len(picks) and any(
        width_of(label) + len(card.gist) > canvas.width
        for label, card in zip(labels, cards, strict=True)
    )
    spare = canvas.height - MAX_UTILITIES - len(picks) * is_beneath
    y = max(0, spare - 1) // 2
    if spare:
        canvas.text(1, y, heading, "muted")
        y += 1
    for pick, label, card in zip(picks, labels, cards, strict=True):
        x = canvas.button(0, y, label, pick)
        x, y = (3, y + 1) if is_beneath else (x, y)
        wordings = [[(words, "muted")] for words in (card.text, card.gist, "")]
        canvas.write(x, y, first_fitting(canvas.width - x, *wordings))
        y += 1
    for row in range(y, y + MAX_UTILITIES - len(picks)):
        canvas.write(1, row, [_VACANT, (f" {vacant}", "faint")])


def _draw_line(canvas: Canvas, picks: list[Pick], heading: str, selection: Selection) -> None:
    vacant = [(" ", ""), _VACANT, (" ", "")] * (MAX_UTILITIES - len(picks))
    room = canvas.width - width_of(vacant)
    labels = [_label(pick, selection, brief=False) for pick in picks]
    if sum(map(width_of, labels)) > room:
        labels = [_label(pick, selection, brief=True) for pick in picks]
    x = 0
    if sum(map(width_of, labels)) + len(heading) + 1 <= room:
        x = canvas.text(1, 0, heading, "muted")
    for pick, label in zip(picks, labels, strict=True):
        x = canvas.button(x, 0, label, pick)
    canvas.write(x, 0, vacant)


def _label(pick: Pick, selection: Selection, brief: bool) -> list[Span]:
    title = CARD_BY_NAME[pick.card].title
    title = title.split()[0] if brief else title
    is_selected = pick is selection.pick
    return [
        ("[" if is_selected else " ", "accent strong"),
        (f"{pick.key} " if pick.key else "", "key"),
        (title, "utility strong" if pick.is_playable else "muted"),
        ((" used" if brief else " (used)") if pick.used else "", "muted"),
        ("]" if is_selected else " ", "accent strong"),
    ]


class Hand(TablePane):
    """The near player's cards."""

    def __init__(self) -> None:
        super().__init__()
        self._card_layout = CardLayout()

    def follow_selection(self, zones: Collection[Zone]) -> None:
        if Zone.HAND in zones:
            self.repaint()

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        picks, area = selection.question.picks_in(Zone.HAND), canvas.area
        if hidden := scene.players[scene.near].hand.count(None):
            share = max(NARROWEST, canvas.width * hidden // (hidden + len(picks)))
            area, backs = area.split_vertical(canvas.width - share)
            _draw_backs(canvas, backs, hidden)
        elif not picks:
            canvas.centre(area, canvas.height // 2, [("No cards in hand", "muted")])
        if picks:
            self._card_layout.draw(canvas, area, picks, scene, selection)


def _draw_backs(canvas: Canvas, area: Region, count: int) -> None:
    """They overlap if they must."""
    width = max(NARROWEST, min(width_for(area.height), area.width // count))
    pitch = min(width + 1, (area.width - width) // max(1, count - 1))
    left = area.x + (area.width - width - pitch * (count - 1)) // 2
    for place in range(count):
        draw_back(canvas, Region(left + place * pitch, area.y, width, area.height))
