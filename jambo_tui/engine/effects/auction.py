"""Auctions, of the cards in the pool or the wares in the lot. The card's effect then resumes."""

from typing import Final

from jambo_tui.engine.core.moves import PASS, Move, amount_of, bid
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.step import Step, StepKind
from jambo_tui.engine.effects import flow, market, piles, receiving
from jambo_tui.engine.events import TABLE, AuctionEnded


def open_auction(state: State) -> None:
    flow.ask(state, state.player, _BID)


def open_against_dummy(state: State, dummys_bid: int) -> None:
    """Whoever played the card wins a tie."""
    state.price = dummys_bid
    if state.player.is_dummy:
        flow.ask(state, state.opponent, _OUTBID)
    else:
        flow.ask(state, state.player, _MATCH)


def offer_for_one_gold(state: State, player: PlayerState) -> None:
    flow.ask(state, player, _LAST_CALL)


def _sell(state: State, winner: PlayerState, price: int) -> None:
    if state.events is not None:
        state.events.append(AuctionEnded(winner.seat, price))
    market.pay(state, winner, price, "bid")
    for card in state.pool:
        piles.gain(state, winner, card, TABLE)
    state.pool = ()
    state.price = 0
    receiving.receive_lot(state, winner)


def _withdraw(state: State) -> None:
    if state.events is not None:
        state.events.append(AuctionEnded(None, 0))
    for card in state.pool:
        piles.discard(state, card)
    state.pool = ()
    market.return_lot(state)
    flow.resume(state)


def _bid_or_pass(player: PlayerState, price: int) -> list[Move]:
    return [bid(price), PASS] if player.gold >= price else [PASS]


class Bid(Step):
    kind: StepKind = "auction"
    is_free_bid = True

    def options(self, state: State) -> list[Move]:
        moves = [bid(amount) for amount in range(state.price + 1, state.decider.gold + 1)]
        moves.append(PASS)
        return moves

    def describe(self, state: State, move: Move) -> str:
        if move is not PASS:
            return ""
        if state.price:
            return f"Pass: they get it for {state.price}"
        return "Pass: they may have it for 1"

    def answer(self, state: State, move: Move) -> None:
        rival = state.other(state.decider)
        if move is not PASS:
            state.price = amount_of(move)
            flow.ask(state, rival, self)
        elif state.price > 0:
            _sell(state, rival, state.price)
        else:
            offer_for_one_gold(state, rival)


class LastCall(Step):
    kind: StepKind = "auction"

    def options(self, state: State) -> list[Move]:
        return _bid_or_pass(state.decider, 1)

    def describe(self, state: State, move: Move) -> str:
        return "Pass: nobody gets it" if move is PASS else "Take it"

    def answer(self, state: State, move: Move) -> None:
        if move is PASS:
            _withdraw(state)
        else:
            _sell(state, state.decider, 1)


class MatchDummy(Step):
    kind: StepKind = "auction"

    def options(self, state: State) -> list[Move]:
        return _bid_or_pass(state.decider, state.price)

    def describe(self, state: State, move: Move) -> str:
        if move is PASS:
            return f"Pass: the Dummy gets it for {state.price}"
        return "Match the bid, and take it"

    def answer(self, state: State, move: Move) -> None:
        _sell(state, state.opponent if move is PASS else state.player, state.price)


class OutbidDummy(Step):
    kind: StepKind = "auction"

    def options(self, state: State) -> list[Move]:
        return _bid_or_pass(state.decider, state.price + 1)

    def describe(self, state: State, move: Move) -> str:
        if move is PASS:
            return f"Pass: the Dummy gets it for {state.price}"
        return f"Bid {amount_of(move)}, and take it"

    def answer(self, state: State, move: Move) -> None:
        if move is PASS:
            _sell(state, state.player, state.price)
        else:
            _sell(state, state.opponent, amount_of(move))


_BID: Final = Bid(3, "bid", "Auction: bid, or pass")
_LAST_CALL: Final = LastCall(23, "last-call", "Auction: nobody has bid, so 1 gold wins")
_MATCH: Final = MatchDummy(27, "match-bid", "Auction: match the Dummy's bid, or pass")
_OUTBID: Final = OutbidDummy(44, "outbid", "Auction: beat the Dummy's bid, or pass")
