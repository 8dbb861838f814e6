"""The daily deal: one deal and one rival for each UTC date, and the player's streak."""

import hashlib
from collections.abc import Collection
from datetime import UTC, date, datetime
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Self

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.paths import Home
from jambo_tui.progress.record import PlayerRecord, load_record
from jambo_tui.progress.rivals import RIVALS, Rival
from jambo_tui.replay import Player, Recorder, library
from jambo_tui.replay.library import Summary

# A fair game for most players. With no deadline, a deep search would also give away its Guard.
_RIVALS = RIVALS[1:6]


def today() -> date:
    return datetime.now(UTC).date()


class DailyDeal(NamedTuple):
    day: date
    seed: int
    rival: Rival
    seat: int  # the player's; seat 0 begins

    @classmethod
    def of(cls, day: date) -> Self:
        digest = hashlib.sha256(f"jambo daily {day.isoformat()}".encode()).digest()
        rival = _RIVALS[int.from_bytes(digest[8:12]) % len(_RIVALS)]
        return cls(day, int.from_bytes(digest[:8]), rival, digest[12] % 2)

    def setup(self, player: Player, is_first_try: bool = False) -> Setup:
        rival = ai_player(self.rival.opponent)
        players = (rival, player) if self.seat else (player, rival)
        return Setup(players, self.seed, daily=self.day, is_first_try=is_first_try)


class DailyStreak(NamedTuple):
    current: int  # it stands until a whole day has been missed
    best: int


def streak_of(days: Collection[date], until: date) -> DailyStreak:
    numbers = sorted(day.toordinal() for day in days if day <= until)
    runs = [len([*run]) for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    is_alive = bool(numbers) and numbers[-1] >= until.toordinal() - 1
    return DailyStreak(runs[-1] if is_alive else 0, max(runs, default=0))


class DailyProgress(NamedTuple):
    record: PlayerRecord
    paused: dict[date, Path]  # first tries that are not finished

    @classmethod
    def load(cls, home: Home) -> Self:
        """An app calls it in a thread."""
        record = load_record(home)
        paused = {
            game.daily: game.path
            for game in library.scan(home.replays)
            if isinstance(game, Summary) and game.can_continue and game.fresh and game.daily
            if game.daily not in record.dailies
        }
        return cls(record, paused)

    @property
    def streak(self) -> DailyStreak:
        return streak_of(self.record.dailies, today())

    def awaits_first_try(self, day: date) -> bool:
        return day == today() and day not in self.record.dailies and day not in self.paused

    def offers_first_try(self, day: date) -> bool:
        """Not while the log may lack a try that was made."""
        return self.awaits_first_try(day) and not self.record.may_lack_today

    def open_game(self, day: date, player: Player, folder: Path | None) -> Recorder:
        """The first try, new or continued, or else practice. ReplayError: it is open elsewhere."""
        if day in self.paused:
            return Recorder.reopen(self.paused[day])
        is_first_try = self.offers_first_try(day) and folder is not None
        return DailyDeal.of(day).setup(player, is_first_try).deal(folder)


def parse_day(text: str) -> date:
    """A ValueError says that it is no date, or one whose deal is still to come."""
    try:
        day = datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        raise ValueError(f"{text[:30]!r} is not a date in the form YYYY-MM-DD") from None
    if day > today():
        raise ValueError(f"{day} is in the future, since by UTC it is {today()}")
    return day
