"""The moves that are made for a player in a game between two people.

Whether a move is made or the player is asked never depends on a hidden card.
"""

from typing import Literal, NamedTuple

from jambo_tui.engine import Game, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.moves import END, PASS
from jambo_tui.engine.events import HAND, AuctionEnded, CardMoved
from jambo_tui.engine.match_support import lacking
from jambo_tui.engine.view_types import PlayerView
from jambo_tui.match.history import HistoryEntry, must_end

GuardOrder = Literal["harmful", "always", "chosen", "never", "ask"]
RainMakerOrder = Literal["useful", "always", "never", "ask"]

ANIMALS = tuple(name for name, card in CARD_BY_NAME.items() if card.kind == "animal")


class Orders(NamedTuple):
    """When a player's Guard and Rain Maker are played for them."""

    guard: GuardOrder = "ask"
    rain_maker: RainMakerOrder = "ask"
    animals: tuple[str, ...] = ANIMALS  # those that `chosen` stops


ASK, SUGGESTED = Orders(), Orders("harmful", "useful")


class Instructions(NamedTuple):
    """All that a player has left for one game. Nobody else may learn of it."""

    orders: Orders | None = None  # with None, their usual orders apply
    highest_bid: int | None = None  # for one auction
    preference: tuple[str, ...] = ()  # for the draft under way, with an entry for each copy
    ends_turn: bool = False  # once no action is left, and the other has answered


def automatic_move(
    game: Game, orders: Orders, highest_bid: int | None = None, preference: tuple[str, ...] = ()
) -> str | None:
    """The move that is made for the seat to move, if it need not be asked."""
    view = game.view(game.to_move)
    decision, legal = view.decision, view.legal_moves()
    assert decision is not None
    if decision.is_reaction:
        return _reaction(view, orders)
    if len(legal) == 1:
        return None if must_end(game) or _chooses_among_hidden_cards(view) else str(legal[0])
    if decision.kind == "auction" and highest_bid is not None:
        lowest = next(move for move in legal if move.verb == "bid")
        return str(lowest if int(lowest.subject) <= highest_bid else PASS)
    if decision.kind == "draft":
        picks = {move.subject: str(move) for move in legal}
        return next((picks[name] for name in preference if name in picks), None)
    return None


def after_move(instructions: Instructions, seat: int, entry: HistoryEntry) -> Instructions:
    """Without what this move has used up."""
    if any(isinstance(event, AuctionEnded) for event in entry.events):
        return instructions._replace(highest_bid=None)
    if not (preference := list(instructions.preference)):
        return instructions
    decision, move = entry.game.view(None).decision, entry.move
    if decision is None or decision.kind != "draft":
        preference.clear()
    elif move is not None and move.seat == seat and move.subject in preference:
        preference.remove(move.subject)
    return instructions._replace(preference=tuple(preference))


def is_turn_spent(history: list[HistoryEntry]) -> bool:
    """Whether no action is left, and the other player has answered the last one."""
    game = history[-1].game
    if not must_end(game) or game.view(None).actions:
        return False
    for move in (entry.move for entry in reversed(history)):
        if move is None or move.decision == "action":
            break
        if move.seat != game.to_move:
            return True
    return False


def _reaction(view: View, orders: Orders) -> str | None:
    """The orders are weighed with the card or without it, so that both take as long."""
    decision, seat = view.decision, view.to_move
    assert decision is not None
    assert seat is not None
    card = CARD_BY_NAME[decision.card or ""]
    order = orders.rain_maker if decision.answers_trade else orders.guard
    match order:
        case "ask":
            return None
        case "useful":
            assert isinstance(card, WareCard)
            is_wanted = lacking(card, view.players[seat].wares).total() <= 1
        case "harmful":
            is_wanted = _is_harmful(view, seat, card.is_draft)
        case "chosen":
            is_wanted = card.name in orders.animals
        case _:
            is_wanted = order == "always"
    plays = [move for move in view.legal_moves() if move is not PASS]
    return str(plays[0] if plays and is_wanted else PASS)


def _is_harmful(view: View, seat: int, is_draft: bool) -> bool:
    """Whether the animal takes something from the seat, or brings the other something.

    In a draft, only the seat's share counts.
    """
    game = view.sample(0)
    events = game.play(PASS)
    while END not in game.legal_moves():
        events += game.play(game.legal_moves()[0])
    before, after = view.players, game.view(seat).players
    if _has_more(before[seat], after[seat]) or _has_more(after[1 - seat], before[1 - seat]):
        return True
    sources = [event.source for event in events if isinstance(event, CardMoved)]
    return not is_draft and HAND[seat] in sources


def _has_more(one: PlayerView, other: PlayerView) -> bool:
    return (
        one.gold > other.gold
        or len(one.wares) > len(other.wares)
        or len(one.hand) > len(other.hand)
        or len(one.utilities) > len(other.utilities)
    )


def _chooses_among_hidden_cards(view: View) -> bool:
    """Whether moving at once would reveal hidden cards, such as a hand of four alike."""
    assert view.decision is not None
    assert view.to_move is not None
    is_from_hand = view.decision.from_hand and len(view.players[view.to_move].hand) > 1
    return is_from_hand or (view.decision.among_seen_cards and len(view.decision.cards) > 1)
