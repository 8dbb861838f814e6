"""What lies between the players: the supply, the deck and the discard pile."""

from textual.geometry import Region

from jambo_tui.controller import keymap
from jambo_tui.controller.board import market_remark
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, join
from jambo_tui.ui.cards.card_art import LOWEST, Look, draw_back, draw_card, width_for
from jambo_tui.ui.cards.pictures import draw_ware
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import DASHED, Canvas, first_fitting

_PILE_CARD_WIDTH = 14
_PILES_WIDTH = 24  # in words
_NARROWEST_STOCK, _WIDEST_STOCK = 6, 18


class Market(TablePane):
    def contents(self, scene: Scene, selection: Selection) -> object:
        return scene.view.supply, scene.view.discard, len(scene.deck), market_remark(scene)

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        room = canvas.width - _NARROWEST_STOCK * len(scene.view.supply) - 1
        card_width = min(width_for(canvas.height), (room - 7) // 2)
        if canvas.height >= LOWEST and card_width >= _PILE_CARD_WIDTH:
            supply, piles = canvas.area.split_vertical(canvas.width - 2 * card_width - 1)
            _draw_piles(canvas, piles, scene)
            canvas.write(1, 0, [("Supply  ", "muted"), *market_remark(scene)], supply.right)
            _draw_supply(canvas, supply.shrink((1, 1, 0, 0)), scene)
        elif canvas.height >= 3 and room >= _PILES_WIDTH + 6:
            supply, piles = canvas.area.split_vertical(canvas.width - _PILES_WIDTH)
            _list_piles(canvas, piles, scene)
            x = canvas.text(1, canvas.height // 2, "Supply", "muted")
            _draw_supply(canvas, supply.shrink((0, 0, 0, x)), scene)
        else:
            _draw_in_two_lines(canvas, scene)


def _draw_in_two_lines(canvas: Canvas, scene: Scene) -> None:
    top = (canvas.height - 2) // 2
    stocks = [_stock(ware, count) for ware, count in scene.view.supply.items()]
    canvas.write(1, top, [("Supply ", "muted"), *join(("  ", ""), stocks)])
    x = canvas.button(1, top + 1, _count("Deck", len(scene.deck)), keymap.DRAW.key)
    pile, top_card = _count("  Discard", len(scene.view.discard)), _top_discard(scene)
    rest = first_fitting(
        canvas.width - x,
        [*pile, (" ", ""), *top_card, ("  ", ""), *market_remark(scene)],
        [*pile, (" ", ""), *top_card, (" ", ""), *market_remark(scene, brief=True)],
        [*pile, ("  ", ""), *market_remark(scene, brief=True)],
    )
    canvas.button(x, top + 1, rest, keymap.DISCARD_PILE.key)


def _list_piles(canvas: Canvas, area: Region, scene: Scene) -> None:
    x, y = area.x + 2, area.y + (area.height - 3) // 2
    end = canvas.button(x, y, _count("Deck", len(scene.deck)), keymap.DRAW.key)
    pile = _count("Discard", len(scene.view.discard))
    canvas.button(end + 2, y, pile, keymap.DISCARD_PILE.key)
    if card := _top_discard(scene):
        canvas.button(x, y + 1, [("Top ", "muted"), *card], keymap.DISCARD_PILE.key)
    canvas.write(
        x, y + 2, first_fitting(area.width - 2, market_remark(scene), market_remark(scene, True))
    )


def _count(name: str, count: int) -> list[Span]:
    return [(f"{name} ", "muted"), (str(count), "")]


def _top_discard(scene: Scene) -> list[Span]:
    return notation.card(scene.view.discard[0]) if scene.view.discard else []


def _stock(ware: str, count: int) -> list[Span]:
    return [notation.ware(ware), (f" {count}", "" if count else "bad strong")]


def _draw_piles(canvas: Canvas, area: Region, scene: Scene) -> None:
    deck = Region(area.x, area.y, area.width // 2, area.height)
    pile = deck.translate((deck.width + 1, 0))
    discard = scene.view.discard
    if scene.deck:
        draw_back(canvas, deck)
    else:
        canvas.box(deck, DASHED, "faint")
    if discard:
        draw_card(canvas, pile, discard[0], Look())
    else:
        canvas.box(pile, DASHED, "faint")
    canvas.centre(deck, 0, [*_count(" Deck", len(scene.deck)), (" ", "")])
    canvas.centre(pile, 0, [*_count(" Discard", len(discard)), (" ", "")])
    canvas.add_hit_region(deck, keymap.DRAW.key)
    canvas.add_hit_region(pile, keymap.DISCARD_PILE.key)


def _draw_supply(canvas: Canvas, area: Region, scene: Scene) -> None:
    """Each ware's picture over its letters and its number, and then its name, as room allows."""
    pitch = min(_WIDEST_STOCK, area.width // len(scene.view.supply))
    picture_rows = min(3, area.height - 1)
    has_names = area.height > 4 and pitch > 7
    top = area.y + (area.height - picture_rows - 1 - has_names) // 2
    for place, (ware, count) in enumerate(scene.view.supply.items()):
        column = Region(area.x + place * pitch + 1, top, pitch - 1, picture_rows)
        draw_ware(canvas, column, ware, "" if count else "faint")
        canvas.centre(column, column.bottom, _stock(ware, count))
        if has_names:
            canvas.centre(column, column.bottom + 1, [(ware, "muted")])
