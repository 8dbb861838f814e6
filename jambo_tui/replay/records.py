"""The records that follow the header, and the `Replay` that they add up to."""

import hashlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictStr

from jambo_tui.engine import Event, Game, match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME, CARDS
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.events import GameEnded, Shuffled, TurnBegan
from jambo_tui.engine.game import state_of
from jambo_tui.replay.header import Header, Player, Seed

if TYPE_CHECKING:
    _Card = str
else:
    _Card = Literal[tuple(CARD_BY_NAME)]

Reason = Literal["resigned", "absent", "stalled", "illegal-move"]
# What makes a game unrated. One that is not saved could be left instead of lost.
Aid = Literal["hint", "tutor", "undo", "reveal", "fork", "unsaved"]

_Seat = Annotated[int, Field(strict=True, ge=0, le=1)]
_Gold = Annotated[int, Field(strict=True, ge=0)]
_Cards = Annotated[tuple[_Card, ...], Field(max_length=sum(card.copies for card in CARDS))]


class ReplayRecord(BaseModel):
    """In a file, the name of a record's first field says which kind it is."""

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
    backed_out: StrictBool = False  # of a half-played card, which is no help


class Resignation(ReplayRecord):
    seat: _Seat = Field(alias="resign")
    reason: Reason


class HintUsed(ReplayRecord):
    seat: _Seat = Field(alias="hint")
    kind: Annotated[StrictStr, Field(max_length=20)] = "hint"  # an `Aid`, or a later release's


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
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def inherited_steps(self) -> int:
        """How many steps, up to the last redeal, come from a game that was not finished.

        They hold that game's hidden cards, and undo stops at them.
        """
        redeals = [at for at, step in enumerate(self.steps, 1) if isinstance(step, Redeal)]
        return max(redeals, default=0)

    borrowed = inherited_steps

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
            case HintUsed(kind=kind):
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
