"""The unseen cards in words: their page, and the odds beside an option that leads to a draw."""

from jambo_tui.coach.unseen import USE_TITLES, Use, by_use, sale_odds
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Move, View
from jambo_tui.engine.core.card import Card
from jambo_tui.engine.core.moves import DRAW
from jambo_tui.engine.game import information_set_of
from jambo_tui.text import notation
from jambo_tui.text.manual import Paragraph, Section
from jambo_tui.text.spans import Spans, Term, concat, in_words, percentage, plural

_SMALLEST_SALE = 3  # wares; with fewer, that there is no chance goes without saying


def odds_of_drawing(view: View, is_brief: bool = False) -> Spans:
    """For a seat that may draw."""
    is_last_action = view.actions == 1
    if len(view.players[view.active].wares) < _SMALLEST_SALE or (is_last_action and view.last_turn):
        return ()
    odds, when = sale_odds(view), " next turn" if is_last_action else ""
    chance = percentage(odds)
    words = f" chance of a card you can sell{when}"
    text = concat(chance, Term(" for one to sell", words) if is_brief else words)
    return [(text, "good" if odds else "muted")]


def odds_after_discarding(scene: Scene, discard: Move) -> Spans:
    game = scene.sample.copy()
    game.play(discard)
    view = game.view(scene.near)
    return odds_of_drawing(view, is_brief=True) if DRAW in view.legal_moves() else ()


def page(scene: Scene) -> list[Section]:
    cards = information_set_of(scene.view).unseen()
    if not cards:
        return [Section("No unseen cards", ("You know where every card is.",))]
    uses = by_use(scene.view, scene.near, cards)
    rows = [_row(use, group, len(cards)) for use, group in uses.items()]
    pair = "A *pair* is with a card in your hand: buy with one, then sell with the other."
    title = f"{plural(len(cards), 'unseen card')}: {_places(scene, len(cards))}"
    notes = [*_next_card(scene), *[pair] * bool(uses[Use.PAIR])]
    return [Section(title, (*rows, *notes))]


def groups(scene: Scene) -> dict[str, list[Card]]:
    """The rows of `page` as cards, under a title that has their figures."""
    cards = information_set_of(scene.view).unseen()
    return {
        f"{USE_TITLES[use]}: {_count(group, len(cards))}": group
        for use, group in by_use(scene.view, scene.near, cards).items()
    }


def _count(cards: list[Card], total: int) -> str:
    if not cards:
        return "none"
    return concat(f"{plural(len(cards), 'card')}, ", percentage(len(cards) / total))


def _places(scene: Scene, unseen: int) -> str:
    in_hands = sum(player.hand.count(None) for player in scene.players)
    hands = "the hands" if scene.view.seat is None else "their hand"
    if scene.is_dummy(scene.far) and scene.view.seat is not None:
        hands = "its stack"
    return f"{unseen - in_hands} in the deck, {in_hands} in {hands}"


def _next_card(scene: Scene) -> list[str]:
    """Where the shares are not the odds of the next draw."""
    if not scene.deck:
        return ["The deck is empty, so the next card comes from the shuffled discards."]
    return [f"You know the next card: <{scene.deck[0]}>."] if scene.deck[0] else []


def _row(use: Use, cards: list[Card], total: int) -> Paragraph:
    style, share = "strong" if cards else "muted", percentage(len(cards) / total)
    figures = Term(f"{len(cards):>3} {share:>4}", f", {in_words(_count(cards, total))}")
    term = [(Term(USE_TITLES[use].ljust(17), USE_TITLES[use]), style), (figures, style)]
    return term, notation.cards(card.name for card in cards)
