"""The kinds of decision in a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal

from jambo_tui.engine.core.card import Card
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.events import EVERYONE

if TYPE_CHECKING:
    from jambo_tui.engine.core.state import State

StepKind = Literal["action", "flip", "draw", "auction", "draft", "reaction", "yes-or-no", "choice"]

# For the facts about a `MoveMade`'s decision.
STEP_BY_NAME: Final[dict[str, Step]] = {}


class Step:
    """One kind of decision. It holds no game data: what is half done is in the state.

    Weights and hashes know a step by `id`, so a new one takes the next free id. 0 means none.
    """

    kind: StepKind = "choice"
    note = ""  # what the player should know besides the prompt
    is_free_bid = False  # the player names the amount
    answers_trade = False  # it is the reaction to a purchase or a sale
    among_seen_cards = False  # it moves hidden cards that the player has been shown already
    leads_to_wares = False  # an answer can bring wares for which the stands may lack space
    repeats = False  # it is asked again until a set number of cards or wares is given up
    shows_deck_order = False  # the cards that are not taken stay on the deck, in order
    among_utilities = False  # its moves name utilities in play, which do not go to a hand
    among_own_utilities = False
    borrows_utility = False  # the one that it names may then be used once
    takes_top_discard = False
    sets_price = False  # the ware card that it names gives the price of a sale

    def __init__(self, id: int, name: str, prompt: str, from_hand: bool = False) -> None:
        taken = [0, *[step.id for step in STEP_BY_NAME.values()]]
        if id in taken:
            raise ValueError(f"step {name!r} cannot have id {id}: take {max(taken) + 1}")
        if name in STEP_BY_NAME:
            raise ValueError(f"there is a step named {name!r} already")
        self.id: Final[int] = id
        self.name: Final = name
        self.prompt: Final = prompt
        self.from_hand: Final = from_hand  # the cards that its moves name are in the player's hand
        self.is_reaction: Final = self.kind == "reaction"
        STEP_BY_NAME[name] = self

    def options(self, state: State) -> list[Move]:
        """The legal moves of `state.to_move`."""
        raise NotImplementedError

    def answer(self, state: State, move: Move) -> None:
        """Carry out one of the options, up to the next decision."""
        raise NotImplementedError

    def describe(self, state: State, move: Move) -> str:
        """What an option means, if its text does not make that clear."""
        return ""

    def audience(self, state: State, move: Move) -> int:
        """Who learns the subject of this move."""
        return EVERYONE

    def shown(self, state: State) -> list[Card]:
        """The hidden cards that the deciding player is looking at."""
        return []

    def remind(self, state: State) -> None:
        """Put the cards that are `shown` into the deciding player's memory."""

    def fits(self, state: State) -> bool:
        """Whether a game whose hidden cards were dealt afresh could have come to this step."""
        return True
