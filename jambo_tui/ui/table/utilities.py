"""A player's utilities: as cards where there is room, else as a list or a line."""

from collections.abc import Collection

from textual.geometry import Region

from jambo_tui.controller.prompts.question import Pick, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.state import MAX_UTILITIES
from jambo_tui.text.spans import Span
from jambo_tui.ui.cards.card_art import LOWEST, width_for
from jambo_tui.ui.table.table_pane import TablePane, draw_pick, is_playable
from jambo_tui.ui.toolkit.canvas import DASHED, Canvas, first_fitting, width_of

CARD_WIDTH = 12  # the least
LIST_WIDTH = 29
_GOOD_CARD_WIDTH = 18  # a card is not made narrower than this to show a vacant place
_TALLEST = 13


class Utilities(TablePane):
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
        if canvas.height >= LOWEST and canvas.width >= CARD_WIDTH * max(1, len(picks)):
            _draw_cards(canvas, picks, vacant, scene, selection)
        elif canvas.height >= MAX_UTILITIES:
            _draw_list(canvas, picks, heading, selection)
        else:
            _draw_line(canvas, picks, heading, selection)


def _draw_cards(
    canvas: Canvas, picks: list[Pick], vacant: str, scene: Scene, selection: Selection
) -> None:
    height = min(canvas.height, _TALLEST)
    places = max(1, len(picks), min(MAX_UTILITIES, canvas.width // _GOOD_CARD_WIDTH))
    width = min(max(width_for(height), _GOOD_CARD_WIDTH + 4), canvas.width // places)
    for place in range(places):
        region = Region(place * width, (canvas.height - height) // 2, width, height)
        if place < len(picks):
            draw_pick(canvas, region, picks[place], scene, selection)
        else:
            canvas.box(region, DASHED, "faint")
            canvas.centre(region, region.y + height // 2, [(vacant, "faint")])


def _draw_list(canvas: Canvas, picks: list[Pick], heading: str, selection: Selection) -> None:
    has_heading = canvas.height > MAX_UTILITIES or len(picks) < MAX_UTILITIES
    top = max(0, canvas.height - MAX_UTILITIES - 1) // 2
    if has_heading:
        canvas.text(1, top, heading if picks else f"{heading}: none", "muted")
    for y, pick in enumerate(picks, top + has_heading):
        x = _draw_label(canvas, 0, y, pick, _label(pick, selection, brief=False))
        card = CARD_BY_NAME[pick.card]
        wordings = [[(words, "muted")] for words in (card.text, card.gist, "")]
        canvas.write(x, y, first_fitting(canvas.width - x, *wordings))


def _draw_line(canvas: Canvas, picks: list[Pick], heading: str, selection: Selection) -> None:
    labels = [_label(pick, selection, brief=False) for pick in picks]
    if sum(map(width_of, labels)) > canvas.width:
        labels = [_label(pick, selection, brief=True) for pick in picks]
    x = 0
    if sum(map(width_of, labels)) + len(heading) + 1 <= canvas.width:
        x = canvas.text(1, 0, heading if picks else f"{heading}: none", "muted")
    for pick, label in zip(picks, labels, strict=True):
        x = _draw_label(canvas, x, 0, pick, label)


def _draw_label(canvas: Canvas, x: int, y: int, pick: Pick, label: list[Span]) -> int:
    end = canvas.write(x, y, label)
    canvas.add_hit_region(Region(x, y, end - x, 1), pick)
    return end


def _label(pick: Pick, selection: Selection, brief: bool) -> list[Span]:
    title = CARD_BY_NAME[pick.card].title
    title = title.split()[0] if brief else title
    is_selected = pick is selection.pick
    return [
        ("[" if is_selected else " ", "accent strong"),
        (f"{pick.key} " if pick.key else "", "key"),
        (title, "utility strong" if is_playable(pick) else "muted"),
        ((" used" if brief else " (used)") if pick.used else "", "muted"),
        ("]" if is_selected else " ", "accent strong"),
    ]
