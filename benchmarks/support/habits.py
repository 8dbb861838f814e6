"""Counting what an opponent does, in the games of an arena's series."""

from collections import Counter

from jambo_tui.engine import Game
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.events import AuctionEnded, MoveMade

# Each is a count, divided by another and multiplied by a factor.
HABITS = {
    "First card kept, %": ("first card kept", "first card", 100),
    "Small stands a game": ("stand", "game", 1),
    "Wares held": ("wares held", "turn", 1),
    "Auctions won, %": ("auction won", "auction", 100),
    "Price paid": ("gold bid", "auction won", 1),
    "Animals": ("animal", "turn", 10),
    "People": ("person", "turn", 10),
    "Trades": ("trade", "turn", 10),
    "Utilities laid": ("utility", "turn", 10),
    "Utilities used": ("use", "turn", 10),
    "Sale left, %": ("sale left", "turn", 100),
}


def habits_in(series):
    """Those of the series' first entrant."""
    counts = Counter()
    for planned in series.schedule():
        *reports, _result = planned.play_reporting()
        moves = [move for report in reports for move in report.moves]
        counts += _count(Game.new(planned.deal, planned.variant), moves, seat=planned.first)
    return {
        name: factor * counts[part] / max(1, counts[whole])
        for name, (part, whole, factor) in HABITS.items()
    }


def _count(game, moves, seat):
    counts, has_drawn = Counter(game=1), False
    for move in moves:
        can_sell = any(each.verb == "sell" for each in game.legal_moves())
        for event in game.play(move):
            if isinstance(event, AuctionEnded):
                won = event.winner == seat
                counts.update({"auction": 1, "auction won": won, "gold bid": won * event.price})
            elif isinstance(event, MoveMade) and event.seat == seat:
                if event.decision == "draw" and not has_drawn:
                    counts.update({"first card": 1, "first card kept": event.verb == "keep"})
                    has_drawn = True
                elif event.verb == "end":
                    wares = game.view(seat).players[seat].wares
                    counts.update({"turn": 1, "wares held": len(wares), "sale left": can_sell})
                    has_drawn = False
                elif event.decision == "action":
                    counts[_kind_of(event)] += 1
    return counts


def _kind_of(action):
    if action.verb == "play":
        return CARD_BY_NAME[action.subject].kind
    return "trade" if action.verb in ("buy", "sell") else action.verb
