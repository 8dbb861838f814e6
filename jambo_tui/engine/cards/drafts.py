"""Drafts, in which the players take turns to pick, and the three animals that start one."""

from typing import Final

from jambo_tui.engine.cards.animals import Animal
from jambo_tui.engine.core.card import NO_GAIN, UTILITY, Bounds, Card, card_of, designs, in_order
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import DUMMY, MAX_UTILITIES, PlayerState, State, copies, without
from jambo_tui.engine.core.step import Step, StepKind
from jambo_tui.engine.core.wares import counts_of, kinds_in, ware_of
from jambo_tui.engine.effects import flow, market, piles
from jambo_tui.engine.events import TABLE


class Draft(Step):
    """A pick in a draft. In a solo game the player picks for the Dummy too, with `give`."""

    kind: StepKind = "draft"

    def offers(self, state: State, giving: bool) -> list[Move]:
        raise NotImplementedError

    def award(self, state: State, picker: PlayerState, move: Move) -> None:
        raise NotImplementedError

    def is_full(self, picker: PlayerState) -> bool:
        return False

    def options(self, state: State) -> list[Move]:
        return self.offers(state, _picker(state).is_dummy)

    def answer(self, state: State, move: Move) -> None:
        self.award(state, _picker(state), move)
        state.picks += 1
        self.next_pick(state)

    def next_pick(self, state: State) -> None:
        if not state.pool and not state.lot:
            flow.finish(state)
            return
        if self.is_full(_picker(state)):
            state.picks += 1
        flow.ask(state, state.players[1 - DUMMY] if state.solo else _picker(state), self)


def _picker(state: State) -> PlayerState:
    return state.player if state.picks % 2 == 0 else state.opponent


class Elephant(Animal):
    text = "Pool both players' wares, and take turns to pick one. You pick first."
    solo_text = "You make its picks too."
    text_against_you = "All wares are pooled, and you take turns to pick one. They pick first."
    is_draft = True
    full_rule = "all wares are drafted, and you pick for both sides, for it first"

    def obstacle(self, state: State) -> str:
        return "" if state.player.ware_count or state.opponent.ware_count else "nobody has a ware"

    def take_effect(self, state: State) -> None:
        market.empty_stands_into_lot(state, state.player)
        market.empty_stands_into_lot(state, state.opponent)
        _ELEPHANT_DRAFT.next_pick(state)

    def flip_obstacle(self, state: State) -> str:
        return self.obstacle(state)


class ElephantDraft(Draft):
    def is_full(self, picker: PlayerState) -> bool:
        return picker.empty_spaces == 0

    def offers(self, state: State, giving: bool) -> list[Move]:
        kinds = kinds_in(counts_of(state.lot))
        return [ware.give_move if giving else ware.take_move for ware in kinds]

    def award(self, state: State, picker: PlayerState, move: Move) -> None:
        market.take_from_lot(state, picker, (ware_of(move),))


class CardDraft(Draft):
    def offers(self, state: State, giving: bool) -> list[Move]:
        return [card.give_move if giving else card.take_move for card in designs(list(state.pool))]


class Ape(Animal):
    text = "Pool both players' hands, and take turns to pick a card. You pick first."
    solo_text = "You make its picks too."
    text_against_you = "Both hands are pooled, and you take turns to pick a card. They pick first."
    is_draft = True
    full_rule = "your hand and its stack are drafted, and you pick for both sides, for it first"

    def obstacle(self, state: State) -> str:
        if len(state.player.hand) > 1 or state.opponent.hand:
            return ""
        return "nobody has another card"

    def take_effect(self, state: State) -> None:
        state.pool = tuple(in_order(state.player.hand + state.opponent.hand))
        for player in (state.player, state.opponent):
            for card in in_order(player.hand):
                piles.lay_down(state, player, card)
        _APE_DRAFT.next_pick(state)

    def flip_obstacle(self, state: State) -> str:
        return "" if state.player.hand or state.opponent.hand else "nobody has a card"


class ApeDraft(CardDraft):
    def award(self, state: State, picker: PlayerState, move: Move) -> None:
        state.pool = without(state.pool, card_of(move))
        piles.gain(state, picker, card_of(move), TABLE)


class Lion(Animal):
    text = "Pool both players' utilities, and take turns to pick one. You pick first."
    solo_text = "Those in its stack join the pool. You make its picks too."
    text_against_you = "All utilities are pooled, and you take turns to pick one. They pick first."
    is_draft = True
    full_rule = (
        "the utilities in play, those in its stack and the top discarded one are drafted, "
        "and you pick for both sides, for it first"
    )

    def obstacle(self, state: State) -> str:
        opponent = state.opponent
        if state.player.utilities or opponent.utilities or (state.solo and len(opponent.hand) > 0):
            return ""
        return "nobody has a utility"

    def take_effect(self, state: State) -> None:
        self._start_draft(state, [])

    def flip_obstacle(self, state: State) -> str:
        dummy = state.player
        cards = [*dummy.utilities, *state.opponent.utilities, *dummy.hand, *state.discard]
        return "" if any(card.kind == UTILITY for card in cards) else "there is no utility to pool"

    def flip_full(self, state: State) -> None:
        utility = piles.top_discarded_utility(state)
        if utility is not None:
            piles.turn_up_discard(state, utility)
        self._start_draft(state, [] if utility is None else [utility])

    def _start_draft(self, state: State, pool: list[Card]) -> None:
        for player in (state.player, state.opponent):
            state.pool_used += player.used
            for utility in player.utilities:
                piles.pick_up(state, player, utility)
                pool.append(utility)
        if state.solo:
            dummy = state.players[DUMMY]
            for card in in_order(dummy.hand):
                if card.kind == UTILITY:
                    piles.lay_down(state, dummy, card)
                    pool.append(card)
        state.pool = tuple(in_order(pool))
        _LION_DRAFT.next_pick(state)


class LionDraft(CardDraft):
    among_utilities = True

    def is_full(self, picker: PlayerState) -> bool:
        return not picker.is_dummy and len(picker.utilities) == MAX_UTILITIES

    def award(self, state: State, picker: PlayerState, move: Move) -> None:
        utility = card_of(move)
        used_copies = copies(state.pool_used, utility)
        # `give` means a used copy, and `take` an unused one, where the pool has both.
        used = used_copies > 0 if picker.is_dummy else used_copies == copies(state.pool, utility)
        if used:
            state.pool_used = without(state.pool_used, utility)
        state.pool = without(state.pool, utility)
        piles.lay_out(state, picker, utility, used)


_ELEPHANT_DRAFT: Final = ElephantDraft(17, "elephant", "Pick a ware")
_APE_DRAFT: Final = ApeDraft(2, "ape", "Pick a card")
_LION_DRAFT: Final = LionDraft(24, "lion", "Pick a utility")

ELEPHANT: Final = Elephant(47, "elephant", 1, "drafts all wares", Bounds(gold=0, wares=21))
APE: Final = Ape(48, "ape", 1, "drafts all cards", NO_GAIN)
LION: Final = Lion(49, "lion", 1, "drafts utilities", NO_GAIN)
