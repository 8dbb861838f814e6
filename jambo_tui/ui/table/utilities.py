"""A player's utilities: as cards where there is room, else as a list or a line."""

from textual.geometry import Region

from jambo_tui.controller.prompts.question import Pick, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.state import MAX_UTILITIES
from jambo_tui.text.spans import Span, width_of
from jambo_tui.ui.cards.card_art import width_for
from jambo_tui.ui.table.table_pane import TablePane, draw_pick
from jambo_tui.ui.toolkit.canvas import DASHED, Canvas


class Utilities(TablePane):
    follows_selection = True

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        picks = selection.question.picks_in(
            Zone.NEAR_UTILITIES if self.near else Zone.FAR_UTILITIES
        )
        is_dummy = scene.is_dummy(self.seat(scene))
        heading, vacant = ("Set aside", "set aside") if is_dummy else ("Utilities", "utility")
        if canvas.height >= 6 and canvas.width >= 36:
            _draw_cards(canvas, picks, vacant, scene, selection)
        elif canvas.height > MAX_UTILITIES:
            top = (canvas.height - MAX_UTILITIES - 1) // 2
            canvas.text(1, top, heading, "muted")
            for place in range(MAX_UTILITIES):
                canvas.text(1, top + 1 + place, "·", "faint")
            for place, pick in enumerate(picks):
                _draw_label(canvas, 0, top + 1 + place, pick, _label(pick, selection, brief=False))
        else:
            _draw_line(canvas, picks, heading, selection)


def _draw_cards(
    canvas: Canvas, picks: list[Pick], vacant: str, scene: Scene, selection: Selection
) -> None:
    height = min(canvas.height, 11)
    width = min(width_for(height), canvas.width // MAX_UTILITIES)
    for place in range(MAX_UTILITIES):
        region = Region(place * width, (canvas.height - height) // 2, width, height)
        face = region.shrink((1, 1, 1, 1))
        if place >= len(picks):
            canvas.box(region, DASHED, "faint")
            canvas.centre(face, region.y + height // 2, [(vacant, "faint")])
            continue
        draw_pick(canvas, region, picks[place], scene, selection)
        if picks[place].used:
            canvas.centre(face, region.bottom - 1, [("   used   ", "muted")])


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
    is_idle = pick.used or (pick.options and pick.default is None)
    is_selected = pick is selection.pick
    return [
        ("[" if is_selected else " ", "accent strong"),
        (f"{pick.key} " if pick.key else "", "key"),
        (title, "muted" if is_idle else "utility strong"),
        ((" used" if brief else " (used)") if pick.used else "", "muted"),
        ("]" if is_selected else " ", "accent strong"),
    ]
