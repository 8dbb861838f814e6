"""Auctions of the cards in the pool or the wares in the lot, and the merchants who hold them."""

from typing import Final

from jambo_tui.engine.cards.bases import Person
from jambo_tui.engine.core.card import Bounds
from jambo_tui.engine.core.moves import PASS, Move, amount_of, bid
from jambo_tui.engine.core.state import DUMMY, PlayerState, State
from jambo_tui.engine.core.step import Step, StepKind
from jambo_tui.engine.core.wares import kinds_in, size_of, ware_of
from jambo_tui.engine.effects import flow, market, piles, preconditions
from jambo_tui.engine.events import TABLE, AuctionEnded


def open_auction(state: State) -> None:
    flow.ask(state, state.player, _BID)


def open_against_dummy(state: State, dummys_bid: int) -> None:
    """Open an auction with the Dummy's only bid. Whoever played the card wins a tie."""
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
    flow.receive_lot(state, winner)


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
        opponent = state.other(state.decider)
        if move is not PASS:
            state.price = amount_of(move)
            flow.ask(state, opponent, self)
        elif state.price > 0:
            _sell(state, opponent, state.price)
        else:
            offer_for_one_gold(state, opponent)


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


class TravelingMerchant(Person):
    text = "Pick 2 wares from the supply and auction them as a pair. You bid first."
    solo_text = "It bids 3, or all its gold if less. Match that to win."
    full_rule = "it auctions two wares of its last kind, and bids 3 or all it has"
    is_auction = True

    def obstacle(self, state: State) -> str:
        return "" if size_of(state.supply) >= 2 else "needs 2 wares in the supply"

    def play(self, state: State) -> None:
        flow.ask(state, state.player, _MERCHANT_OFFER)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.last_kind_in_supply(state)

    def flip_full(self, state: State) -> None:
        market.add_to_lot(state, market.last_kind(state, state.player), 2)
        _auction_wares_with_dummy(state)


def _auction_wares_with_dummy(state: State) -> None:
    open_against_dummy(state, min(3, state.players[DUMMY].gold))


class MerchantOffer(Step):
    def options(self, state: State) -> list[Move]:
        return [ware.offer_move for ware in kinds_in(state.supply)]

    def answer(self, state: State, move: Move) -> None:
        market.add_to_lot(state, ware_of(move), 1)
        if len(state.lot) < 2:
            return
        if state.solo:
            _auction_wares_with_dummy(state)
        else:
            open_auction(state)


class ArabianMerchant(Person):
    text = "Turn up 3 cards and auction them together. You bid first."
    solo_text = "It bids 2 if it has them. Match that to win; if it cannot bid, 1 wins."
    full_rule = "it auctions three cards, and bids 2 if it has the gold"
    is_auction = True

    def obstacle(self, state: State) -> str:
        return preconditions.card_available(state)

    def play(self, state: State) -> None:
        state.pool = tuple([piles.turn_up(state) for _ in range(min(3, state.cards_available))])
        if not state.solo:
            open_auction(state)
        elif state.players[DUMMY].gold >= 2:
            open_against_dummy(state, 2)
        else:
            offer_for_one_gold(state, state.players[1 - DUMMY])

    def flip_obstacle(self, state: State) -> str:
        return preconditions.card_in_deck(state)

    def flip_full(self, state: State) -> None:
        self.play(state)


_MERCHANT_OFFER: Final = MerchantOffer(28, "offer", "Pick two wares to auction")

TRAVELING_MERCHANT: Final = TravelingMerchant(
    36, "traveling-merchant", 2, "auctions 2 wares", Bounds(gold=3, wares=2)
)
ARABIAN_MERCHANT: Final = ArabianMerchant(
    37, "arabian-merchant", 2, "auctions 3 cards", Bounds(gold=2, wares=0)
)
