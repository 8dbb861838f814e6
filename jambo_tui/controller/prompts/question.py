"""What the table offers at one moment: cards to select, options to choose, and keys."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from jambo_tui.engine import Move
from jambo_tui.text.notation import WARE_LETTERS, KeyHints
from jambo_tui.text.spans import Span, Spans

Command = Callable[[], object]
Intent = Move | Command  # what a player can mean: a move of the game, or something else
Passage = Sequence[Sequence[Spans]]  # its sentences in full, and then in ever fewer words


@dataclass(frozen=True)
class Call:
    """A command that equals another with the same function and argument."""

    function: Callable[[Any], object]
    argument: object

    def __call__(self) -> object:
        return self.function(self.argument)


class Zone(Enum):
    """Where the selection can be, from the top of the screen down."""

    FAR_UTILITIES = auto()
    NEAR_UTILITIES = auto()
    HAND = auto()
    TABLE = auto()  # drawn, drafted or auctioned cards, inside the prompt
    OPTIONS = auto()


@dataclass(frozen=True)
class Option:
    key: str
    label: Spans
    intent: Intent | None  # with none, the label says why not
    note: Spans = ()  # what it would do for the hand and stands
    is_spending: bool = False  # then only the player, or a hint, puts the mark on it
    effect: Spans = ()  # the part of the label that says more than the move's own text
    ware: str = ""  # that it is about, where its intent is no move

    @property
    def pictured_ware(self) -> str:
        """The ware that it chooses, if any."""
        name = self.intent.subject if isinstance(self.intent, Move) else self.ware
        return name if name in WARE_LETTERS else ""


@dataclass(frozen=True)
class Pick:
    """A card on the table; in the hand and in the prompt, all its copies, unless order matters."""

    zone: Zone
    card: str
    key: str = ""  # past the tenth card, a digit that is pressed more than once, such as "22"
    count: int = 1
    used: bool = False
    options: tuple[Option, ...] = ()
    note: Spans = ()  # what the card is worth to the player, or what it lacks
    order: str = ""  # for a reaction in hand: when it is played for its holder, in a word

    @property
    def default(self) -> Option | None:
        return next((option for option in self.options if option.intent), None)

    @property
    def is_playable(self) -> bool:
        """A card that is only there to be read counts as playable."""
        return not self.used and (self.default is not None or not self.options)


class Advice(NamedTuple):
    """A plan with its chance to win, or a remark. Plans with an `ending` stand side by side."""

    label: str
    words: Spans
    chance: Span | None = None
    ending: Sequence[Span] = ()  # each of the figures that the plan ends on
    moves: Sequence[str] = ()  # of the plan
    is_spare: bool = False  # it is left out where room is short


@dataclass(frozen=True)
class Question:
    title: str
    picks: tuple[Pick, ...] = ()
    options: tuple[Option, ...] = ()  # those that belong to no card
    home: Zone = Zone.OPTIONS  # where the selection starts
    default: int = 0  # the option that it starts on
    suggested: Move | None = None  # the selection starts on it instead, so Enter makes it
    card: str | None = None  # described while no card is selected
    notes: tuple[Spans, ...] = ()  # what is on offer and at stake, the most needed first
    advice: tuple[Advice, ...] = ()  # it follows the notes
    hinted_plan: Sequence[Spans] = ()  # what is left of it, in full and then ever shorter
    recap: tuple[Passage, ...] = ()  # what the opponent has just done, the most needed first
    is_resumed: bool = False  # the player has been away, and needs the recap at any question
    goal_distance: Spans = ()  # near the end: how far each side is from the goal
    idle: str = ""  # said while no card is selected
    bids: range | None = None  # the amounts that can be bid
    known_lines: int | None = None  # in a replay: how many lines of the log are not news
    is_open: bool = True  # False while the player only watches

    hints: KeyHints = ()
    shortcuts: Mapping[str, Command] = field(default_factory=dict)  # keys that no option lists
    on_move: Callable[[Move], None] | None = None
    on_highest_bid: Callable[[int], object] | None = None  # it takes the amount, if there is one
    on_preference: Callable[[Sequence[str]], object] | None = None  # it takes the next in a draft
    on_unused_key: Command | None = None
    # For a hint or a warning in place of the player's decision: it brings that back.
    dismiss: Command | None = None
    is_pending: bool = False  # the player's move is under way, and keys wait for what follows

    @property
    def look(self) -> Mapping[str, object]:
        """All but what its keys do."""
        return vars(self) | {"is_pending": None, "shortcuts": None}

    def looks_like(self, other: "Question") -> bool:
        return self is other or self.look == other.look

    def picks_in(self, zone: Zone) -> list[Pick]:
        return [pick for pick in self.picks if pick.zone is zone]
