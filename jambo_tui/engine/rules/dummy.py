"""The Dummy's turn. What it does with a card is in that card's `flip` or `flip_full`."""

from typing import Final

from jambo_tui.engine.cards.animals import CROCODILE
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.cards.reactions import GUARD_REACTION, Reaction
from jambo_tui.engine.cards.utilities import MASK
from jambo_tui.engine.core.card import ANIMAL, UTILITY, Card
from jambo_tui.engine.core.moves import END, FLIP, Move
from jambo_tui.engine.core.ruleset import Automaton
from jambo_tui.engine.core.state import State, copies
from jambo_tui.engine.core.step import Step, StepKind
from jambo_tui.engine.effects import dummy_effects
from jambo_tui.engine.rules import turn

RULES: Final = {
    "sell": "it sells if it has two of the card's wares (four for All six)",
    "sell-any": "it sells if it has any two wares (four for All six)",
    "buy": "it buys if it cannot sell",
    "restock": "it restocks if it can neither sell nor buy",
    "build": "it builds a stand if it can pay",
    "basket": "it pays 2 gold for two wares of its last kind, if it can",
    "boat": "it takes a ware of its last kind and loses its next card",
    "dancer": "it sells its three oldest wares for 4 gold each",
    "portuguese": "it sells all its wares for 2 gold each",
    "wise-man": "it takes 3 gold",
    "set-aside": "it sets utilities aside and never uses them",
    "nothing": "it has no use for this card",
    "full-unsupplied": "if it cannot sell, it needs all the card's wares in the supply",
    "full-mask-due": "its Mask puts the top discard beneath its stack, and is discarded",
    **{f"full-{card.name}": card.full_rule for card in CARDS if card.full_rule},
}


class FullAutomaton(Automaton):
    """The Dummy that uses all of its cards: a reconstruction, whose sources are in the docs."""

    def __init__(self, opponent: str, turn: Step) -> None:
        super().__init__(opponent, turn)
        self.uses_animals = True
        self.is_reconstruction = True

    def rule_for(self, card: Card) -> str:
        return f"full-{card.name}" if card.full_rule else card.dummy_rule

    def obstacle(self, state: State, card: Card) -> str:
        return card.flip_obstacle(state)

    def resolve(self, state: State, card: Card) -> None:
        card.flip_full(state)

    def after_drawing(self, state: State) -> None:
        dummy = state.opponent
        for _ in range(copies(dummy.utilities, MASK)):
            MASK.use_set_aside(state, dummy)


class DummyTurn(Step):
    kind: StepKind = "flip"

    def options(self, state: State) -> list[Move]:
        return [FLIP] if state.player.hand else [END]

    def answer(self, state: State, move: Move) -> None:
        if move is END:
            turn.end_turn(state)
            return
        card = state.player.hand[-1]
        turn.put_in_play(state, card)
        if card.kind == UTILITY:
            _CROCODILE_REACTION.offer(state)
        elif card.kind == ANIMAL and dummy_effects.automaton_of(state).uses_animals:
            GUARD_REACTION.offer(state)
        else:
            dummy_effects.resolve_flipped(state)


class CrocodileReaction(Reaction):
    def declined(self, state: State) -> None:
        dummy_effects.resolve_flipped(state)


DUMMY_TURN: Final = DummyTurn(18, "flip", "The Dummy plays its stack")
_CROCODILE_REACTION: Final = CrocodileReaction(
    7, "crocodile-reaction", "The Dummy flips a utility", CROCODILE
)
