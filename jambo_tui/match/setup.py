"""Setting up a new match: who plays, who begins, and with which deal."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from jambo_tui.engine import Game
from jambo_tui.opponents import RIVAL, OpponentError, can_play, is_dummy, title_of, variant_for
from jambo_tui.replay import GameKind, Header, Player, Recorder
from jambo_tui.replay.records import ClimbKind

HUMAN = "human"  # stands where an opponent's name would, for a second person at the keyboard

_KINDS: tuple[GameKind, ...] = ("watch", "ai", "hotseat")  # by the number of people


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, Player]  # by seat, so the first begins
    seed: int | None = None
    position: Mapping[str, Any] | None = None
    daily: date | None = None  # the day whose deal `seed` gives
    is_first_try: bool = False  # at that deal
    is_trial: bool = False  # `position` is that of the rival's trial

    @classmethod
    def seating(
        cls, first: Player, second: Player, begins: int | None, seed: int | None = None
    ) -> "Setup":
        """Seat two players. `begins` is 0 or 1, or None for random. The Dummy never begins."""
        if is_dummy(first.opponent) or is_dummy(second.opponent):
            begins = int(is_dummy(first.opponent))
        elif begins is None:
            begins = secrets.randbelow(2)
        return cls((second, first) if begins else (first, second), seed)

    @classmethod
    def rematch(cls, players: Sequence[Player]) -> "Setup":
        return cls.seating(players[0], players[1], begins=1)

    def deal(self, folder: Path | None, kind: GameKind | None = None) -> Recorder:
        """Deal the game and start its replay. A ValueError says what does not fit."""
        seed = secrets.randbits(127) if self.seed is None else self.seed
        game = self.opening(seed)
        people = sum(player.opponent is None for player in self.players)
        fresh = self.is_first_try or (self.seed is None and self.position is None)
        has_rival = any((each.opponent or "").startswith(f"{RIVAL}:") for each in self.players)
        climb: ClimbKind = "trial" if self.is_trial else "game"
        header = Header.of(
            game,
            kind=kind or _KINDS[people],
            players=self.players,
            seed=seed,
            fresh=fresh,
            daily=self.daily,
            climb=climb if has_rival and people and (fresh or self.is_trial) else None,
        )
        return Recorder.start(folder, header)

    def opening(self, seed: int | None) -> Game:
        if is_dummy(self.players[0].opponent):
            raise OpponentError("the Dummy cannot play against itself")
        opponent = self.players[1].opponent or HUMAN
        variant = variant_for(opponent)
        if self.position is None:
            return Game.new(seed, variant)
        game = Game.from_position(self.position, seed)
        if not can_play(opponent, game.variant):
            raise OpponentError(
                f"the position is of the variant {game.variant!r}, "
                f"but the opponent {opponent!r} plays {variant!r}"
            )
        return game


def ai_player(name: str) -> Player:
    return Player(title_of(name), name)


def friend(name: str = "") -> Player:
    return Player(name or "Friend")
