"""The two people who hold an auction."""

from typing import Final

from jambo_tui.engine.cards.bases import Person
from jambo_tui.engine.core.card import Bounds
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import DUMMY, State
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import kinds_in, size_of, ware_of
from jambo_tui.engine.effects import (
    auction,
    dummy_preconditions,
    flow,
    market,
    piles,
    preconditions,
)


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
        return dummy_preconditions.last_kind_in_supply(state)

    def flip_full(self, state: State) -> None:
        market.add_to_lot(state, market.last_kind(state, state.player), 2)
        _auction_wares_with_dummy(state)


def _auction_wares_with_dummy(state: State) -> None:
    auction.open_against_dummy(state, min(3, state.players[DUMMY].gold))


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
            auction.open_auction(state)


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
            auction.open_auction(state)
        elif state.players[DUMMY].gold >= 2:
            auction.open_against_dummy(state, 2)
        else:
            auction.offer_for_one_gold(state, state.players[1 - DUMMY])

    def flip_obstacle(self, state: State) -> str:
        return dummy_preconditions.card_in_deck(state)

    def flip_full(self, state: State) -> None:
        self.play(state)


_MERCHANT_OFFER: Final = MerchantOffer(28, "offer", "Pick two wares to auction")

TRAVELING_MERCHANT: Final = TravelingMerchant(
    36, "traveling-merchant", 2, "auctions 2 wares", Bounds(gold=3, wares=2)
)
ARABIAN_MERCHANT: Final = ArabianMerchant(
    37, "arabian-merchant", 2, "auctions 3 cards", Bounds(gold=2, wares=0)
)
