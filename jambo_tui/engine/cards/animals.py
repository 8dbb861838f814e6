"""Animals, which act on the opponent unless a Guard stops them."""

from typing import Final

from jambo_tui.engine.cards.bases import OneShotCard
from jambo_tui.engine.cards.reactions import GUARD_REACTION
from jambo_tui.engine.cards.utilities import as_utility
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import (
    ANIMAL,
    NO_GAIN,
    UTILITY,
    Bounds,
    Card,
    card_of,
    designs,
    in_order,
)
from jambo_tui.engine.core.moves import CHOOSE_CARDS, CHOOSE_GOLD, PASS, Move
from jambo_tui.engine.core.state import MAX_UTILITIES, PlayerState, State
from jambo_tui.engine.core.step import Step, StepKind
from jambo_tui.engine.core.tuples import copies, without
from jambo_tui.engine.core.wares import counts_of, kinds_in, ware_of
from jambo_tui.engine.effects import flow, market, piles, preconditions, tableau
from jambo_tui.engine.effects.draft import Draft
from jambo_tui.engine.events import HAND, PLAYERS, TABLE


class Animal(OneShotCard):
    kind = ANIMAL

    def play(self, state: State) -> None:
        GUARD_REACTION.offer(state)

    def resume(self, state: State) -> None:
        self.take_effect(state)

    def take_effect(self, state: State) -> None:
        """Start the effect, which no Guard has stopped."""
        raise NotImplementedError


class Crocodile(Animal):
    text = "Take one of your opponent's utilities, use it once for no action, and discard it."
    solo_text = "It can also cancel a utility that the Dummy flips."
    text_against_you = "They take one of your utilities, may use it once, and discard it."

    def obstacle(self, state: State) -> str:
        return "" if state.opponent.utilities else "your opponent has no utility"

    def take_effect(self, state: State) -> None:
        flow.ask(state, state.player, _CROCODILE_TAKE)


class CrocodileTake(Step):
    def options(self, state: State) -> list[Move]:
        return [card.take_move for card in designs(list(state.opponent.utilities))]

    def answer(self, state: State, move: Move) -> None:
        utility = as_utility(card_of(move))
        tableau.pick_up(state, state.opponent, utility)
        state.borrowed = utility
        if utility.use_obstacle(state):
            flow.finish(state)
        else:
            state.effect = utility
            flow.ask(state, state.player, _CROCODILE_USE)


class CrocodileUse(Step):
    kind: StepKind = "yes-or-no"

    def options(self, state: State) -> list[Move]:
        return [as_utility(state.borrowed).use_move, PASS]

    def describe(self, state: State, move: Move) -> str:
        return "Discard it unused" if move is PASS else "Use it, for no action"

    def answer(self, state: State, move: Move) -> None:
        if move is PASS:
            flow.finish(state)
        else:
            as_utility(state.borrowed).use(state)


class Parrot(Animal):
    text = "Take one of your opponent's wares."
    text_against_you = "They take one of your wares."
    spaces_needed = 1

    def obstacle(self, state: State) -> str:
        return (
            preconditions.room(state) if state.opponent.ware_count else "your opponent has no ware"
        )

    def take_effect(self, state: State) -> None:
        flow.ask(state, state.player, _PARROT_TAKE)


class ParrotTake(Step):
    def options(self, state: State) -> list[Move]:
        return flow.takes(state.opponent.wares)

    def answer(self, state: State, move: Move) -> None:
        market.pay_fee(state, state.player)
        market.hand_over_ware(state, state.opponent, ware_of(move))
        flow.finish(state)


class Hyena(Animal):
    text = "Look at your opponent's hand. Take a card, then give them one."
    solo_text = "The card that you give goes on top of its stack."
    text_against_you = "They see your hand, take a card from it, and give you one."

    def obstacle(self, state: State) -> str:
        return "" if state.opponent.hand else "your opponent has no card"

    def take_effect(self, state: State) -> None:
        flow.show_and_ask(state, _HYENA_TAKE, HAND[state.opponent.seat])


class HyenaTake(Step):
    among_seen_cards = True

    def shown(self, state: State) -> list[Card]:
        return state.opponent.hand[::-1] if state.solo else state.opponent.hand.copy()

    def remind(self, state: State) -> None:
        state.player.memory = memory.saw_hand(state.player.memory, state.opponent.hand)

    def options(self, state: State) -> list[Move]:
        return [card.take_move for card in designs(self.shown(state))]

    def audience(self, state: State, move: Move) -> int:
        return PLAYERS

    def answer(self, state: State, move: Move) -> None:
        piles.hand_over(state, state.opponent, card_of(move))
        flow.ask(state, state.player, _HYENA_GIVE)


class HyenaGive(Step):
    def options(self, state: State) -> list[Move]:
        return [card.give_move for card in designs(state.player.hand)]

    def audience(self, state: State, move: Move) -> int:
        return PLAYERS

    def answer(self, state: State, move: Move) -> None:
        piles.hand_over(state, state.player, card_of(move))
        flow.finish(state)


class Snake(Animal):
    text = "Each player keeps one utility and discards the others."
    solo_text = "Its utilities stay; it loses the top card of its stack instead."

    def obstacle(self, state: State) -> str:
        if _loses_card_to_snake(state.player) or _loses_card_to_snake(state.opponent):
            return ""
        return "nobody would lose a card"

    def take_effect(self, state: State) -> None:
        if _loses_card_to_snake(state.player):
            flow.ask(state, state.player, _SNAKE_KEEP)
        else:
            _apply_snake_to_opponent(state)


def _loses_card_to_snake(player: PlayerState) -> bool:
    return len(player.hand) > 0 if player.is_dummy else len(player.utilities) >= 2


def _apply_snake_to_opponent(state: State) -> None:
    opponent = state.opponent
    if opponent.is_dummy:
        piles.discard_stack_top(state, opponent)
    elif _loses_card_to_snake(opponent):
        flow.ask(state, opponent, _SNAKE_KEEP)
        return
    flow.finish(state)


class SnakeKeep(Step):
    def options(self, state: State) -> list[Move]:
        return [card.keep_move for card in designs(list(state.decider.utilities))]

    def answer(self, state: State, move: Move) -> None:
        for utility in without(state.decider.utilities, card_of(move)):
            tableau.discard_utility(state, state.decider, utility)
        if state.to_move == state.active:
            _apply_snake_to_opponent(state)
        else:
            flow.finish(state)


class Elephant(Animal):
    text = "Pool both players' wares, and take turns to pick one. You pick first."
    solo_text = "You make its picks too."
    text_against_you = "All wares are pooled, and you take turns to pick one. They pick first."
    is_draft = True

    def obstacle(self, state: State) -> str:
        return "" if state.player.ware_count or state.opponent.ware_count else "nobody has a ware"

    def take_effect(self, state: State) -> None:
        market.empty_stands_into_lot(state, state.player)
        market.empty_stands_into_lot(state, state.opponent)
        _ELEPHANT_DRAFT.next_pick(state)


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


class ApeDraft(CardDraft):
    def award(self, state: State, picker: PlayerState, move: Move) -> None:
        state.pool = without(state.pool, card_of(move))
        piles.gain(state, picker, card_of(move), TABLE)


class Lion(Animal):
    text = "Pool both players' utilities, and take turns to pick one. You pick first."
    solo_text = "Those in its stack join the pool. You make its picks too."
    text_against_you = "All utilities are pooled, and you take turns to pick one. They pick first."
    is_draft = True

    def obstacle(self, state: State) -> str:
        opponent = state.opponent
        if state.player.utilities or opponent.utilities or (state.solo and len(opponent.hand) > 0):
            return ""
        return "nobody has a utility"

    def take_effect(self, state: State) -> None:
        pool: list[Card] = []
        for player in (state.player, state.opponent):
            state.pool_used += player.used
            for utility in player.utilities:
                tableau.pick_up(state, player, utility)
                pool.append(utility)
        if state.solo:
            for card in in_order(state.opponent.hand):
                if card.kind == UTILITY:
                    piles.lay_down(state, state.opponent, card)
                    pool.append(card)
        state.pool = tuple(in_order(pool))
        _LION_DRAFT.next_pick(state)


class LionDraft(CardDraft):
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
        tableau.lay_out(state, picker, utility, used)


CHEETAH_GOLD: Final = 2


class Cheetah(Animal):
    text = "Your opponent chooses: they pay you 2 gold, or you draw 2 cards."
    solo_text = "It pays if it can."
    text_against_you = "You choose: pay them 2 gold, or let them draw 2 cards."

    def take_effect(self, state: State) -> None:
        if not state.solo:
            flow.ask(state, state.opponent, _CHEETAH_CHOICE)
        elif state.opponent.gold >= CHEETAH_GOLD:
            _CHEETAH_CHOICE.answer(state, CHOOSE_GOLD)
        else:
            _CHEETAH_CHOICE.answer(state, CHOOSE_CARDS)


class CheetahChoice(Step):
    def options(self, state: State) -> list[Move]:
        can_pay = state.opponent.gold >= CHEETAH_GOLD
        return [CHOOSE_GOLD, CHOOSE_CARDS] if can_pay else [CHOOSE_CARDS]

    def describe(self, state: State, move: Move) -> str:
        return "Pay them" if move is CHOOSE_GOLD else "Let them draw 2 cards"

    def answer(self, state: State, move: Move) -> None:
        if move is CHOOSE_GOLD:
            market.pay(state, state.opponent, CHEETAH_GOLD)
            market.earn(state, state.player, CHEETAH_GOLD)
        else:
            piles.draw(state, state.player, 2)
        flow.finish(state)


_CROCODILE_TAKE: Final = CrocodileTake(8, "crocodile-take", "Take one of their utilities")
_CROCODILE_USE: Final = CrocodileUse(9, "crocodile-use", "Use it before it is discarded?")
_PARROT_TAKE: Final = ParrotTake(29, "parrot", "Take one of their wares")
_HYENA_TAKE: Final = HyenaTake(21, "hyena-take", "Take one of their cards")
_HYENA_GIVE: Final = HyenaGive(20, "hyena-give", "Give them a card", True)
_SNAKE_KEEP: Final = SnakeKeep(37, "snake", "Keep one utility; the others are discarded")
_ELEPHANT_DRAFT: Final = ElephantDraft(17, "elephant", "Pick a ware")
_APE_DRAFT: Final = ApeDraft(2, "ape", "Pick a card")
_LION_DRAFT: Final = LionDraft(24, "lion", "Pick a utility")
_CHEETAH_CHOICE: Final = CheetahChoice(6, "cheetah", "Choose what they get")

CROCODILE: Final = Crocodile(
    43, "crocodile", 5, "eats a utility", Bounds(gold=0, wares=0, earns=True)
)
PARROT: Final = Parrot(44, "parrot", 2, "steals a ware", Bounds(gold=0, wares=1))
HYENA: Final = Hyena(45, "hyena", 2, "swaps a card", NO_GAIN)
SNAKE: Final = Snake(46, "snake", 1, "1 utility each", NO_GAIN)
ELEPHANT: Final = Elephant(47, "elephant", 1, "drafts all wares", Bounds(gold=0, wares=21))
APE: Final = Ape(48, "ape", 1, "drafts all cards", NO_GAIN)
LION: Final = Lion(49, "lion", 1, "drafts utilities", NO_GAIN)
CHEETAH: Final = Cheetah(50, "cheetah", 1, "2 gold or 2 cards", Bounds(gold=4, wares=0))
