"""The first record of a replay: who plays, and from what position."""

import datetime as dt
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictBool,
)
from pydantic.dataclasses import dataclass

from jambo_tui.engine import Game
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.rules.variants import RULESETS, known_version, ruleset_for
from jambo_tui.text.sanitize import printable

GameKind = Literal["ai", "hotseat", "online", "watch", "arena", "tutorial"]

_SEEDS = 2**128  # the generator reads no more of a seed than this

# Written as digits, because msgpack's integers stop at 64 bits.
Seed = Annotated[int, Field(gt=-_SEEDS, lt=_SEEDS), PlainSerializer(str, when_used="json")]
_Name = Annotated[str, AfterValidator(lambda text: printable(text, 40))]
_Label = Annotated[str, AfterValidator(lambda text: printable(text, 200))]


@dataclass(frozen=True)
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
        Field(gt=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    ]
    seed: Seed  # decides the shuffles that are still to come
    fresh: StrictBool  # newly dealt, with a seed that no player chose
    opening: dict[str, Any]
    daily: dt.date | None = None  # whose daily deal it is; only the first try is `fresh`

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
            }
        )
