"""The records of a replay, the header first, and the `Replay` that they add up to."""

import datetime as dt
import hashlib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import pydantic.dataclasses
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictBool,
    StrictStr,
)

from jambo_tui.engine import Event, Game, match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME, CARDS
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.events import GameEnded, Shuffled, TurnBegan
from jambo_tui.engine.game import state_of
from jambo_tui.engine.rules.variants import RULESETS, known_version, ruleset_for
from jambo_tui.text.sanitize import printable

GameKind = Literal["ai", "hotseat", "online", "watch", "arena", "tutorial"]
ClimbKind = Literal["game", "trial"]

_SEEDS = 2**128  # the generator reads no more of a seed than this

# Written as digits, because msgpack's integers stop at 64 bits.
Seed = Annotated[int, Field(gt=-_SEEDS, lt=_SEEDS), PlainSerializer(str, when_used="json")]
_Name = Annotated[str, AfterValidator(lambda text: printable(text, 40))]
_Label = Annotated[str, AfterValidator(lambda text: printable(text, 200))]


if TYPE_CHECKING:
    _Card = str
else:
    _Card = Literal[tuple(CARD_BY_NAME)]

Reason = Literal["resigned", "absent", "stalled", "illegal-move"]
# What costs a game its rating. One that is not saved could be left instead of lost.
Aid = Literal["hint", "tutor", "undo", "reveal", "fork", "unsaved"]

_Seat = Annotated[int, Field(strict=True, ge=0, le=1)]
_Gold = Annotated[int, Field(strict=True, ge=0)]
_Cards = Annotated[tuple[_Card, ...], Field(max_length=sum(card.copies for card in CARDS))]


@pydantic.dataclasses.dataclass(frozen=True)
class Player:
    name: _Name
    opponent: _Label | None = None  # the name for `create_opponent`; None for a person
    identity: _Label | None = None  # who a person is to a server


def own_seat(players: tuple[Player, Player], identity: str | None = None) -> int | None:
    """Where the user sits. None if they took both seats, or neither."""
    seats = [
        seat
        for seat, player in enumerate(players)
        if player.opponent is None and player.identity == identity
    ]
    return seats[0] if len(seats) == 1 else None


def _known_variant(name: object) -> str:
    if isinstance(name, str) and name in RULESETS:
        return name
    *others, last = map(repr, RULESETS)
    raise ValueError(f"should be {', '.join(others)} or {last}")


class Header(BaseModel):
    model_config = ConfigDict(frozen=True)

    rules: Annotated[int, Field(strict=True, ge=1)]
    variant: Annotated[str, PlainValidator(_known_variant)]
    kind: GameKind
    players: tuple[Player, Player]
    # The bounds keep it convertible to local time on every platform.
    date: Annotated[
        AwareDatetime,
        Field(ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    ]
    seed: Seed  # decides the shuffles that are still to come
    fresh: StrictBool  # newly dealt, with a seed that no player chose
    opening: dict[str, Any]
    daily: dt.date | None = None  # whose daily deal it is; only the first try is `fresh`
    climb: ClimbKind | None = None  # against a rival; releases before the climb have none

    @property
    def ruleset(self) -> Ruleset:
        """The rules of its version. An unknown version is tried against the newest."""
        return ruleset_for(self.variant, known_version(self.variant, self.rules))

    @classmethod
    def of(
        cls,
        game: Game,
        *,
        kind: GameKind,
        players: tuple[Player, Player],
        seed: int,
        fresh: bool,
        daily: dt.date | None = None,
        climb: ClimbKind | None = None,
    ) -> Self:
        """The header of a game that begins now, made with this seed."""
        return cls.model_validate(
            {
                "rules": game.ruleset.version,
                "variant": game.variant,
                "kind": kind,
                "players": players,
                "date": datetime.now(UTC),
                "seed": seed if abs(seed) < _SEEDS else seed % _SEEDS,
                "fresh": fresh,
                "opening": game.position(),
                "daily": daily,
                "climb": climb,
            }
        )


class ReplayRecord(BaseModel):
    """A record after the header. In a file, the name of its first field gives its type."""

    model_config = ConfigDict(frozen=True)

    def packable(self) -> object:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


class Played(ReplayRecord):
    move: Annotated[StrictStr, Field(max_length=60)]
    shuffle: _Cards | None = None  # what came of the shuffle that it caused, from the top down
    fallback: StrictBool = False  # made for an opponent that failed to answer
    check: Annotated[StrictStr, Field(max_length=8)] | None = None  # with each turn's last move
    # With the game's last move, so that a list of games need not play them.
    winner: _Seat | None = None
    gold: tuple[_Gold, _Gold] | None = None

    @classmethod
    def of(cls, move: str, events: list[Event], after: Game, fallback: bool) -> Self:
        shuffles = [event.order for event in events if isinstance(event, Shuffled)]
        turn_over = any(isinstance(event, TurnBegan | GameEnded) for event in events)
        return cls(
            move=move,
            shuffle=shuffles[0] if shuffles else None,
            fallback=fallback,
            check=position_check(after) if turn_over else None,
            winner=after.winner,
            gold=None if after.winner is None else gold_of(after),
        )

    def apply(self, game: Game) -> tuple[Game, list[Event]]:
        """Make the move, which changes `game` itself."""
        return game, game.play(self.move, self.shuffle)

    def packable(self) -> object:
        fields = super().packable()
        return self.move if fields == {"move": self.move} else fields


class Redeal(ReplayRecord):
    """The cards that `seat` has not seen are dealt afresh."""

    seat: _Seat = Field(alias="redeal")
    hand: _Cards
    deck: _Cards
    seed: Seed

    @property
    def move(self) -> None:
        return None

    def apply(self, game: Game) -> tuple[Game, list[Event]]:
        return match_support.redealt(game, self.seat, self.hand, self.deck, self.seed), []


class Undo(ReplayRecord):
    count: int = Field(strict=True, ge=1, alias="undo")
    backed_out: StrictBool = False  # it is no help; earlier releases said so of fewer undos


class Resignation(ReplayRecord):
    seat: _Seat = Field(alias="resign")
    reason: Reason


class HintUsed(ReplayRecord):
    seat: _Seat = Field(alias="hint")
    kind: Annotated[StrictStr, Field(max_length=20)] = "hint"  # an `Aid`, or a later release's
    late: StrictBool = False  # after the seat's first turn, so a loss is still rated


class Reseat(ReplayRecord):
    seat: _Seat = Field(alias="reseat")
    player: Player


ReplayStep = Played | Redeal

RECORDS: dict[str, type[ReplayRecord]] = {
    "move": Played,
    "redeal": Redeal,
    "undo": Undo,
    "resign": Resignation,
    "hint": HintUsed,
    "reseat": Reseat,
}


@dataclass
class Replay:
    header: Header
    players: tuple[Player, Player]  # as they sit now
    steps: list[ReplayStep] = field(default_factory=list)  # without those that were undone
    resignation: Resignation | None = None
    hints: int = 0
    notice: str | None = None  # what the reader should be told about the file
    aid: str = ""  # the first `Aid` that was taken
    is_aid_late: bool = False

    @property
    def ruleset(self) -> Ruleset:
        return self.header.ruleset

    def opening(self) -> Game:
        return Game.from_position(self.header.opening, self.header.seed, self.ruleset.version)

    def game_after(self, upto: int | None = None) -> Game:
        """The game after so many steps, or after all."""
        game = self.opening()
        for step in self.steps[:upto]:
            game, _ = step.apply(game)
        return game

    @property
    def winner(self) -> int | None:
        if self.resignation is not None:
            return 1 - self.resignation.seat
        if not self.steps:
            decided = self.header.opening.get("winner")
            return int(decided) if decided in (0, 1) else None
        last = self.steps[-1]
        return last.winner if isinstance(last, Played) else None

    @property
    def first(self) -> int:
        """The seat that began."""
        return int(self.header.opening.get("active") == 1)

    @property
    def turns_over(self) -> int:
        return sum(step.move == "end" for step in self.steps)

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def inherited_steps(self) -> int:
        """How many steps, up to the last redeal, come from a game that was not finished.

        They hold that game's hidden cards, and undo stops at them.
        """
        redeals = [at for at, step in enumerate(self.steps, 1) if isinstance(step, Redeal)]
        return max(redeals, default=0)

    def add(self, record: ReplayRecord) -> None:
        """Take in the next record. A ValueError says that it cannot follow."""
        if self.resignation is not None and not isinstance(record, HintUsed | Reseat):
            raise ValueError("the game goes on after a resignation")
        match record:
            case Played() | Redeal():
                self.steps.append(record)
            case Undo(count=count, backed_out=backed_out):
                if sum(isinstance(step, Played) for step in self.steps[-count:]) < count:
                    raise ValueError("an undo takes back more moves than it can")
                del self.steps[-count:]
                self.aid = self.aid or ("" if backed_out else "undo")
            case Resignation():
                if self.finished:
                    raise ValueError("a resignation follows the end of the game")
                self.resignation = record
            case HintUsed(kind=kind, late=late):
                self.is_aid_late = self.is_aid_late if self.aid else late
                self.hints += kind == "hint"
                self.aid = self.aid or kind
            case Reseat(seat=seat, player=player):
                first, second = self.players
                self.players = (first, player) if seat else (player, second)


def gold_of(game: Game) -> tuple[int, int]:
    first, second = state_of(game).players
    return first.gold, second.gold


def position_check(game: Game) -> str:
    """A checksum of what lies open between two turns."""
    position = game.position()
    words = [position["active"], int(position["last_turn"]), len(position["deck"])]
    words += position["discard"]
    for side in position["players"]:
        words += [side["gold"], len(side["hand"]), side["stands"]]
        words += sorted(side["wares"]) + sorted(side["utilities"])
    return hashlib.sha256(" ".join(map(str, words)).encode()).hexdigest()[:8]
