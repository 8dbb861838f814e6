"""What lies between the players: the supply, the deck and the discard pile."""

from textual.geometry import Region

from jambo_tui.controller import actions
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.cards.trade import WISE_MAN_GOLD
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, first_fitting, join
from jambo_tui.ui.cards.card_art import Look, draw_back, draw_card, width_for
from jambo_tui.ui.cards.pictures import WARE_PICTURES
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import DASHED, Canvas


class Market(TablePane):
    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        if canvas.height >= 5 and canvas.width >= 76:
            _draw_in_full(canvas, scene)
            return
        top = (canvas.height - 2) // 2
        stocks = [_stock(ware, count) for ware, count in scene.view.supply.items()]
        canvas.write(1, top, [("Supply ", "muted"), *join(("  ", ""), stocks)])
        x = canvas.write(1, top + 1, [("Deck ", "muted"), (str(_deck_size(scene)), "")])
        canvas.add_hit_region(Region(0, top + 1, x, 1), actions.DRAW.key)
        discard = scene.view.discard
        pile = [("  Discard ", "muted"), (f"{len(discard)} ", "")]
        top_card = notation.card(discard[0]) if discard else []
        rest = first_fitting(
            canvas.width - x,
            [*pile, *top_card, ("  ", ""), *_remark(scene)],
            [*pile, *top_card, (" ", ""), *_remark(scene, brief=True)],
            [*pile, (" ", ""), *_remark(scene, brief=True)],
        )
        canvas.add_hit_region(
            Region(x, top + 1, canvas.write(x, top + 1, rest) - x, 1), actions.DISCARD_PILE.key
        )


def _deck_size(scene: Scene) -> int:
    # The engine leaves a drawn card on the deck until it is kept or discarded.
    lifted = scene.decision.cards if scene.decision and scene.decision.kind == "draw" else ()
    return len(scene.view.deck) - len(lifted)


def _stock(ware: str, count: int) -> list[Span]:
    return [notation.ware(ware), (f" {count}", "" if count else "bad strong")]


def _remark(scene: Scene, brief: bool = False) -> list[Span]:
    """What changes the usual prices or rules just now."""
    spans: list[Span] = []
    if scene.view.default_ware is not None:
        word = "default " if brief else "Default ware "
        spans += [(word, "muted"), notation.ware(scene.view.default_ware), (" ", "")]
    if scene.view.wise_men:
        gold = WISE_MAN_GOLD * scene.view.wise_men
        spans.append((f"Wise +{gold}" if brief else f"Wise Man +{gold}", "person strong"))
    return spans


def _draw_in_full(canvas: Canvas, scene: Scene) -> None:
    width = min(width_for(canvas.height), (canvas.width - 42) // 2 - 1)
    deck = Region(canvas.width - 2 * width - 1, 0, width, canvas.height)
    pile = deck.translate((width + 1, 0))
    discard = scene.view.discard
    if _deck_size(scene):
        draw_back(canvas, deck)
    else:
        canvas.box(deck, DASHED, "faint")
    if discard:
        draw_card(canvas, pile, discard[0], Look())
    else:
        canvas.box(pile, DASHED, "faint")
    canvas.centre(deck, 0, [(" Deck ", "muted"), (f"{_deck_size(scene)} ", "")])
    canvas.centre(pile, 0, [(" Discard ", "muted"), (f"{len(discard)} ", "")])
    canvas.add_hit_region(deck, actions.DRAW.key)
    canvas.add_hit_region(pile, actions.DISCARD_PILE.key)

    top = (canvas.height - 5) // 2
    pitch = min(22, (deck.x - 1) // len(scene.view.supply))
    canvas.write(1, top, [("Supply   ", "muted"), *_remark(scene)], deck.x)
    for place, (ware, count) in enumerate(scene.view.supply.items()):
        column = Region(place * pitch, top + 1, pitch, 4)
        canvas.picture(column, top + 1, WARE_PICTURES[ware], ware if count else "faint")
        canvas.centre(column, top + 3, _stock(ware, count))
        canvas.centre(column, top + 4, [(ware, "muted")])
