"""A step is one kind of decision. Steps hold no data: what is half done lies in the state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from jambo_tui.engine.events import EVERYONE

if TYPE_CHECKING:
    from jambo_tui.engine.core.card import Card
    from jambo_tui.engine.core.moves import Move
    from jambo_tui.engine.core.state import State

STEP_BY_NAME: Final[dict[str, Step]] = {}


class Step:
    def __init__(self, name: str, prompt: str, from_hand: bool = False) -> None:
        self.name: Final = name
        self.prompt: Final = prompt
        self.from_hand: Final = from_hand  # the cards that its moves name are in the player's hand
        self.is_reaction = False
        STEP_BY_NAME[name] = self

    def options(self, state: State) -> list[Move]:
        """The legal moves of `state.to_move`."""
        raise NotImplementedError

    def answer(self, state: State, move: Move) -> None:
        """Carry out one of the options, up to the next decision."""
        raise NotImplementedError

    def describe(self, state: State, move: Move) -> str:
        """What an option means, where its text alone does not tell."""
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
