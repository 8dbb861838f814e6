"""The plain values that a view hands out. Cards and wares are names; None is a hidden card."""

from typing import NamedTuple

from jambo_tui.engine.core.step import STEP_BY_NAME, Step, StepKind


class PlayerView(NamedTuple):
    gold: int
    hand: tuple[str | None, ...]  # sorted, with the hidden ones last; the Dummy's from the top down
    wares: tuple[str, ...]  # by kind; the Dummy's oldest first
    stands: int  # small ones
    capacity: int
    utilities: tuple[str, ...]
    used: tuple[str, ...]


class Decision(NamedTuple):
    """What is being asked of the seat to move."""

    name: str  # `action` for the choice of an action, `flip` on the Dummy's turn
    prompt: str
    card: str | None  # the card that is taking effect
    cards: tuple[str | None, ...]  # drafted, auctioned or looked at
    used: tuple[str, ...]  # those of `cards` that are used utilities
    wares: tuple[str, ...]  # drafted, auctioned or being received
    chosen: str | None  # the first ware of a swap
    price: int  # the standing bid, or what the Dancer will pay
    from_hand: bool  # the cards that its moves name are in the player's hand
    is_reaction: bool
    kind: StepKind
    is_free_bid: bool  # the player names the amount
    answers_trade: bool  # it is the reaction to a purchase or a sale
    among_seen_cards: bool  # it moves hidden cards that the player has been shown already
    leads_to_wares: bool  # an answer can bring wares for which the stands may lack space

    @property
    def step(self) -> Step:
        """The engine's own description of this kind of decision."""
        return STEP_BY_NAME[self.name]


class Outcome(NamedTuple):
    """What a move does at once to its player."""

    meaning: str  # for an answer such as `pass`, whose text does not tell
    gold: int  # the change, with any fee
    fee: int
    wares: int  # the change in their number
    empty_spaces: int  # afterwards
