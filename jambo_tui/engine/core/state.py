"""Everything about a game at one moment, even in the middle of a card's effect."""

from __future__ import annotations

from typing import Final, TypeVar

from jambo_tui.engine.core.card import Card
from jambo_tui.engine.core.memory import Memory
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.core.step import Step
from jambo_tui.engine.core.wares import FULL_SUPPLY, Ware
from jambo_tui.engine.events import Event

T = TypeVar("T")

START: Final = "start"
DRAWING: Final = "drawing"
PLAYING: Final = "playing"

NOBODY: Final = -1
DUMMY: Final = 1  # its seat in a solo game

ACTIONS: Final = 5
LARGE_STAND: Final = 6
SMALL_STAND_SPACES: Final = 3
FEE: Final = 2
MAX_UTILITIES: Final = 3


class PlayerState:
    def __init__(self, seat: int, is_dummy: bool, hand: list[Card], memory: Memory) -> None:
        self.seat: Final = seat
        self.is_dummy: Final = is_dummy
        self.hand = hand  # sorted; but the Dummy's stack has its top at the end
        self.memory = memory
        self.gold = 0
        self.wares = 0  # ware counts
        self.ware_count = 0
        self.row: tuple[Ware, ...] = ()  # the Dummy's wares once more, oldest first
        self.stands = 0
        self.utilities: tuple[Card, ...] = ()  # sorted; but the Dummy's are oldest first
        self.used: tuple[Card, ...] = ()

    def copy(self) -> PlayerState:
        twin = PlayerState(self.seat, self.is_dummy, self.hand.copy(), self.memory)
        twin.gold = self.gold
        twin.wares = self.wares
        twin.ware_count = self.ware_count
        twin.row = self.row
        twin.stands = self.stands
        twin.utilities = self.utilities
        twin.used = self.used
        return twin

    @property
    def capacity(self) -> int:
        return LARGE_STAND + SMALL_STAND_SPACES * self.stands

    @property
    def empty_spaces(self) -> int:
        return self.capacity - self.ware_count

    @property
    def free_spaces(self) -> int:
        """The empty spaces but for the very last, which has a fee."""
        return max(0, self.empty_spaces - 1)

    def fee_for(self, gain: int) -> int:
        return FEE if gain == self.empty_spaces else 0

    def has_room(self, cost: int = 0) -> bool:
        """Whether one more ware can be placed, after paying a card's own `cost`."""
        return self.empty_spaces > 0 and self.gold - cost >= self.fee_for(1)

    def has_unused(self, utility: Card) -> bool:
        return copies(self.utilities, utility) > copies(self.used, utility)


class State:
    def __init__(
        self, ruleset: Ruleset, players: list[PlayerState], deck: list[Card], discard: list[Card]
    ) -> None:
        self.ruleset: Final = ruleset
        self.players: Final = players
        self.deck = deck  # both piles have their top at the end
        self.discard = discard
        self.supply = FULL_SUPPLY
        self.default_ware: Ware | None = None

        self.turn = 1
        self.active = 0
        self.to_move = 0  # NOBODY once the game is over
        self.actions = ACTIONS
        self.phase = START
        self.wise_men = 0
        self.last_turn = False
        self.winner = NOBODY

        # What is half done. Between two actions, all of these are as here.
        self.step: Step | None = None
        self.played: Card | None = None  # in neither hand nor pile while it takes effect
        self.borrowed: Card | None = None  # the utility that the Crocodile took
        self.effect: Card | None = None  # the card, played or used, that is taking effect
        self.pool: tuple[Card, ...] = ()  # face up, for a draft or an auction
        self.pool_used: tuple[Card, ...] = ()
        self.lot: tuple[Ware, ...] = ()  # on no stand and not in the supply
        self.chosen: Ware | None = None  # the first half of a swap
        self.picks = 0  # how many answers the current step has had
        self.price = 0  # the standing bid, or what the Dancer will pay

        self.seed = 0
        self.shuffles = 0
        self.next_shuffle: list[Card] | None = None  # a recorded outcome, in place of the seed's
        self.events: list[Event] | None = None  # None switches them off
        # Offer every reaction, even with `pass` as its only answer, so that waiting tells nothing.
        self.always_ask = False

    def copy(self) -> State:
        """An independent state, with events switched off."""
        players = [self.players[0].copy(), self.players[1].copy()]
        twin = State(self.ruleset, players, self.deck.copy(), self.discard.copy())
        twin.supply = self.supply
        twin.default_ware = self.default_ware
        twin.turn = self.turn
        twin.active = self.active
        twin.to_move = self.to_move
        twin.actions = self.actions
        twin.phase = self.phase
        twin.wise_men = self.wise_men
        twin.last_turn = self.last_turn
        twin.winner = self.winner
        twin.step = self.step
        twin.played = self.played
        twin.borrowed = self.borrowed
        twin.effect = self.effect
        twin.pool = self.pool
        twin.pool_used = self.pool_used
        twin.lot = self.lot
        twin.chosen = self.chosen
        twin.picks = self.picks
        twin.price = self.price
        twin.seed = self.seed
        twin.shuffles = self.shuffles
        twin.always_ask = self.always_ask
        return twin

    @property
    def player(self) -> PlayerState:
        """The player whose turn it is."""
        return self.players[self.active]

    @property
    def opponent(self) -> PlayerState:
        return self.players[1 - self.active]

    @property
    def decider(self) -> PlayerState:
        """The player who must answer now."""
        return self.players[self.to_move]

    def other(self, player: PlayerState) -> PlayerState:
        return self.players[1 - player.seat]

    @property
    def variant(self) -> str:
        return self.ruleset.name

    @property
    def solo(self) -> bool:
        return self.ruleset.is_solo

    @property
    def cards_available(self) -> int:
        if self.active == DUMMY and self.ruleset.is_solo:
            return len(self.deck)  # nothing is reshuffled in its turn, so every chain of cards ends
        return len(self.deck) + len(self.discard)


# Short rows of cards or wares are tuples, so that copies of a state can share them.
def copies(items: tuple[T, ...], wanted: T) -> int:
    found = 0
    for item in items:
        if item is wanted:
            found += 1
    return found


def without(items: tuple[T, ...], unwanted: T) -> tuple[T, ...]:
    """The row less its first copy of `unwanted`, if it has one."""
    for place in range(len(items)):
        if items[place] is unwanted:
            return items[:place] + items[place + 1 :]
    return items
