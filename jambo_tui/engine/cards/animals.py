"""Animals, which act on the opponent unless a Guard stops them. Others are in `drafts`."""

from typing import Final

from jambo_tui.engine.cards.bases import OneShotCard
from jambo_tui.engine.cards.reactions import GUARD_REACTION
from jambo_tui.engine.cards.utilities import as_utility
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import ANIMAL, NO_GAIN, Bounds, Card, card_of, designs
from jambo_tui.engine.core.moves import CHOOSE_CARDS, CHOOSE_GOLD, PASS, Move
from jambo_tui.engine.core.state import PlayerState, State, without
from jambo_tui.engine.core.step import Step, StepKind
from jambo_tui.engine.core.wares import kinds_in, ware_of
from jambo_tui.engine.effects import dummy_effects, flow, market, piles, preconditions
from jambo_tui.engine.events import HAND, PLAYERS


class Animal(OneShotCard):
    kind = ANIMAL

    def play(self, state: State) -> None:
        GUARD_REACTION.offer(state)

    def resume(self, state: State) -> None:
        self.take_effect(state)

    def take_effect(self, state: State) -> None:
        """Start the effect, which no Guard has stopped."""
        raise NotImplementedError

    def flip_full(self, state: State) -> None:
        self.take_effect(state)


class Crocodile(Animal):
    text = "Take one of your opponent's utilities, use it once for no action, and discard it."
    solo_text = "It can also cancel a utility that the Dummy flips."
    text_against_you = "They take one of your utilities, may use it once, and discard it."
    full_rule = "it makes you discard a card"

    def obstacle(self, state: State) -> str:
        return "" if state.opponent.utilities else "your opponent has no utility"

    def take_effect(self, state: State) -> None:
        flow.ask(state, state.player, _CROCODILE_TAKE)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.card_in_your_hand(state)

    def flip_full(self, state: State) -> None:
        dummy_effects.force_discard(state)


class CrocodileTake(Step):
    among_utilities = True
    borrows_utility = True

    def options(self, state: State) -> list[Move]:
        return [card.take_move for card in designs(list(state.opponent.utilities))]

    def answer(self, state: State, move: Move) -> None:
        utility = as_utility(card_of(move))
        piles.pick_up(state, state.opponent, utility)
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
    full_rule = "it takes one of your wares, of your choice"

    def obstacle(self, state: State) -> str:
        return (
            preconditions.room(state) if state.opponent.ware_count else "your opponent has no ware"
        )

    def take_effect(self, state: State) -> None:
        flow.ask(state, state.player, _PARROT_TAKE)

    def flip_obstacle(self, state: State) -> str:
        return preconditions.dummys_room(state) if state.opponent.ware_count else "you have no ware"

    def flip_full(self, state: State) -> None:
        flow.ask(state, state.opponent, _PARROT_GIVE)


class ParrotTake(Step):
    def options(self, state: State) -> list[Move]:
        return flow.takes(state.opponent.wares)

    def answer(self, state: State, move: Move) -> None:
        market.pay_fee(state, state.player)
        market.hand_over_ware(state, state.opponent, ware_of(move))
        flow.finish(state)


class ParrotGive(ParrotTake):
    def options(self, state: State) -> list[Move]:
        return [ware.give_move for ware in kinds_in(state.opponent.wares)]


class Hyena(Animal):
    text = "Look at your opponent's hand. Take a card, then give them one."
    solo_text = "The card that you give goes on top of its stack."
    text_against_you = "They see your hand, take a card from it, and give you one."
    full_rule = "it makes you discard a card"

    def obstacle(self, state: State) -> str:
        return "" if state.opponent.hand else "your opponent has no card"

    def take_effect(self, state: State) -> None:
        flow.show_and_ask(state, _HYENA_TAKE, HAND[state.opponent.seat])

    def flip_obstacle(self, state: State) -> str:
        return preconditions.card_in_your_hand(state)

    def flip_full(self, state: State) -> None:
        dummy_effects.force_discard(state)


class HyenaTake(Step):
    note = "This is their whole hand. Next, you give them any card."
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
    full_rule = "it makes you discard all your utilities but one"

    def obstacle(self, state: State) -> str:
        if _loses_card_to_snake(state.player) or _loses_card_to_snake(state.opponent):
            return ""
        return "nobody would lose a card"

    def take_effect(self, state: State) -> None:
        if _loses_card_to_snake(state.player):
            flow.ask(state, state.player, _SNAKE_KEEP)
        else:
            _apply_snake_to_opponent(state)

    def flip_obstacle(self, state: State) -> str:
        return "" if _loses_card_to_snake(state.opponent) else "you have fewer than 2 utilities"

    def flip_full(self, state: State) -> None:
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
    among_utilities = True
    among_own_utilities = True

    def options(self, state: State) -> list[Move]:
        return [card.keep_move for card in designs(list(state.decider.utilities))]

    def answer(self, state: State, move: Move) -> None:
        for utility in without(state.decider.utilities, card_of(move)):
            piles.discard_utility(state, state.decider, utility)
        if state.to_move == state.active:
            _apply_snake_to_opponent(state)
        else:
            flow.finish(state)


CHEETAH_GOLD: Final = 2


class Cheetah(Animal):
    text = "Your opponent chooses: they pay you 2 gold, or you draw 2 cards."
    solo_text = "It pays if it can."
    text_against_you = "You choose: pay them 2 gold, or let them draw 2 cards."
    full_rule = "you pay it 2 gold, or let it draw 2 cards"

    def take_effect(self, state: State) -> None:
        if not state.opponent.is_dummy:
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
_PARROT_GIVE: Final = ParrotGive(46, "parrot-give", "Give the Dummy one of your wares")
_HYENA_TAKE: Final = HyenaTake(21, "hyena-take", "Take one of their cards")
_HYENA_GIVE: Final = HyenaGive(20, "hyena-give", "Give them a card", True)
_SNAKE_KEEP: Final = SnakeKeep(37, "snake", "Keep one utility; the others are discarded")
_CHEETAH_CHOICE: Final = CheetahChoice(6, "cheetah", "Choose what they get")

CROCODILE: Final = Crocodile(
    43, "crocodile", 5, "eats a utility", Bounds(gold=0, wares=0, earns=True)
)
PARROT: Final = Parrot(44, "parrot", 2, "steals a ware", Bounds(gold=0, wares=1))
HYENA: Final = Hyena(45, "hyena", 2, "swaps a card", NO_GAIN)
SNAKE: Final = Snake(46, "snake", 1, "1 utility each", NO_GAIN)
CHEETAH: Final = Cheetah(50, "cheetah", 1, "2 gold or 2 cards", Bounds(gold=4, wares=0))
