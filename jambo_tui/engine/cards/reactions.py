"""Cards that are played on the other player's turn, for no action."""

from typing import Final

from jambo_tui.engine.cards.bases import Person
from jambo_tui.engine.core.card import NO_GAIN, Card, topmost
from jambo_tui.engine.core.moves import PASS, Move
from jambo_tui.engine.core.state import State
from jambo_tui.engine.core.step import Step, StepKind
from jambo_tui.engine.effects import dummy_effects, flow, piles, preconditions
from jambo_tui.engine.events import EVERYONE, only


class Reaction(Step):
    """The chance for the active player's opponent to play one particular card."""

    kind: StepKind = "reaction"

    def __init__(self, id: int, name: str, prompt: str, card: Card) -> None:
        super().__init__(id, name, prompt, from_hand=True)
        card.can_react = True
        self.card: Final = card

    def accepted(self, state: State) -> None:
        """Cancel the card that was played, and discard the reaction on top of it."""
        reactor = state.decider
        flow.finish(state)
        piles.discard_from_hand(state, reactor, self.card)

    def declined(self, state: State) -> None:
        raise NotImplementedError

    def offer(self, state: State) -> None:
        reactor = state.opponent
        if not reactor.is_dummy and (state.always_ask or topmost(reactor.hand, self.card) >= 0):
            flow.ask(state, reactor, self)
        else:
            self.declined(state)

    def options(self, state: State) -> list[Move]:
        holds_it = topmost(state.decider.hand, self.card) >= 0
        return [self.card.play_move, PASS] if holds_it else [PASS]

    def describe(self, state: State, move: Move) -> str:
        return "Let it happen" if move is PASS else f"Stop it with your {self.card.title}"

    def audience(self, state: State, move: Move) -> int:
        return only(state.to_move) if move is PASS else EVERYONE

    def answer(self, state: State, move: Move) -> None:
        if move is PASS:
            self.declined(state)
        else:
            self.accepted(state)


class ReactionCard(Person):
    full_rule = "it makes you discard a card"
    is_reaction = True

    def flip_obstacle(self, state: State) -> str:
        return preconditions.card_in_your_hand(state)

    def flip_full(self, state: State) -> None:
        dummy_effects.force_discard(state)


class Guard(ReactionCard):
    text = "Cancels an animal that your opponent plays. Costs no action."
    solo_text = "Only the full Dummy has animals to stop."

    def obstacle(self, state: State) -> str:
        return "only answers an opponent's animal"


class GuardReaction(Reaction):
    def declined(self, state: State) -> None:
        if state.player.is_dummy:
            dummy_effects.resolve_flipped(state)
        else:
            flow.resume(state)


class RainMaker(ReactionCard):
    text = "Takes the ware card that your opponent just traded with. Costs no action."
    solo_text = "Answers its sales, purchases and restocking."

    def obstacle(self, state: State) -> str:
        return "only answers an opponent's purchase or sale"


class RainMakerReaction(Reaction):
    answers_trade = True

    def describe(self, state: State, move: Move) -> str:
        return "Let it go" if move is PASS else "Take it with your Rain Maker"

    def accepted(self, state: State) -> None:
        piles.recover(state, state.decider, state.discard[-1])
        super().accepted(state)

    def declined(self, state: State) -> None:
        flow.settle(state)

    def follow_trade(self, state: State, ware_card: Card) -> None:
        piles.discard(state, ware_card)
        state.played = None
        self.offer(state)


GUARD: Final = Guard(41, "guard", 6, "stops an animal", NO_GAIN)
RAIN_MAKER: Final = RainMaker(42, "rain-maker", 3, "takes a ware card", NO_GAIN)
GUARD_REACTION: Final = GuardReaction(19, "guard", "An animal is played against you", GUARD)
RAIN_MAKER_REACTION: Final = RainMakerReaction(
    33, "rain-maker", "They have just played this ware card", RAIN_MAKER
)
