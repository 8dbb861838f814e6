"""The records that follow the header."""

import hashlib
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictStr

from jambo_tui.engine import Event, Game, match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME, CARDS
from jambo_tui.engine.events import GameEnded, Shuffled, TurnBegan
from jambo_tui.engine.game import state_of
from jambo_tui.replay.header import Player, Seed

if TYPE_CHECKING:
    _Card = str
else:
    _Card = Literal[tuple(CARD_BY_NAME)]

Reason = Literal["resigned", "absent", "stalled", "illegal-move"]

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


class Resignation(ReplayRecord):
    seat: _Seat = Field(alias="resign")
    reason: Reason


class HintUsed(ReplayRecord):
    seat: _Seat = Field(alias="hint")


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
