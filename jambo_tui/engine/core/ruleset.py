"""All that sets one variant, or one version of its rules, apart. `rules.variants` lists them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from jambo_tui.engine.core.card import Card
from jambo_tui.engine.core.step import Step

if TYPE_CHECKING:
    from jambo_tui.engine.core.state import State


class Automaton:
    """The rules by which the Dummy plays seat 1."""

    def __init__(self, opponent: str, turn: Step, sells_any_wares: bool = False) -> None:
        self.opponent: Final = opponent
        self.turn: Final = turn  # in place of the choice of an action
        self.sells_any_wares: Final = sells_any_wares  # rather than only those on the card
        self.draws = 3  # at the start, and after each of its turns
        self.uses_animals = False  # so that a Guard may answer them
        self.is_reconstruction = False  # its rules are ours, made from an incomplete summary

    def rule_for(self, card: Card) -> str:
        """The key in `rules.dummy.RULES` for a card. Empty if the card chooses its own rule."""
        return card.dummy_rule

    def obstacle(self, state: State, card: Card) -> str:
        """Why a flipped card is discarded with no effect. Empty if it is to be resolved."""
        return ""

    def resolve(self, state: State, card: Card) -> None:
        """Carry out a flipped card that nothing has stopped."""
        card.flip(state)

    def after_drawing(self, state: State) -> None:
        """Do what is due as the player's turn begins."""


class Ruleset:
    def __init__(
        self,
        name: str,
        version: int,
        automaton: Automaton | None = None,
        goal: int = 60,
        starting_gold: int = 20,
        starting_cards: int = 5,
    ) -> None:
        self.name: Final = name  # the variant
        self.version: Final = version
        self.automaton: Final = automaton
        self.goal: Final = goal  # ending a turn with this much gold starts the last turn
        self.starting_gold: Final = starting_gold
        self.starting_cards: Final = starting_cards
        self.is_solo: Final = automaton is not None
        self.player_seats: Final[tuple[int, ...]] = (0, 1) if automaton is None else (0,)
        # Choosing the opponent of this name chooses the variant.
        self.opponent: Final = None if automaton is None else automaton.opponent
