"""The daily deal: each UTC date's deal and rival, the player's streak, and the master's game."""

import asyncio
import functools
import hashlib
from collections.abc import Collection
from datetime import UTC, date, datetime
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel

from jambo_tui.engine.rules.transitions import TURN_LIMIT
from jambo_tui.match.ai_seat import UNTIMED_SECONDS, think_untimed
from jambo_tui.match.match import DAILY_SEED
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.paths import Home
from jambo_tui.processes import WorkerError, WorkerPool
from jambo_tui.progress.log import AppendLog
from jambo_tui.progress.record import PlayerRecord, load_record
from jambo_tui.progress.rivals import RIVALS, Rival
from jambo_tui.replay import Player, Recorder, Replay, library
from jambo_tui.replay.library import Summary

# A fair game for most players. With no deadline, a deep search would also give away its Guard.
_RIVALS = RIVALS[1:6]
# The top of the ladder. `mcts:master` watches the clock, and would differ between machines.
MASTER = Player("The master", RIVALS[-1].opponent)
_KEPT_WITH_MOVES = 31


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


class MasterGame(BaseModel, frozen=True):
    day: date
    won: bool
    turns: int  # its own
    gold: tuple[int, int]  # its own first
    moves: tuple[str, ...]  # only the latest games keep them, as they can be played again

    def replay(self) -> Replay:
        """A ValueError says that another release has played it, by other rules."""
        recorder = DailyDeal.of(self.day).setup(MASTER).deal(None)
        for move in self.moves:
            recorder.move(move)
        return recorder.replay


def known_master_games(home: Home) -> dict[date, MasterGame]:
    return {game.day: game for game in AppendLog(home.master_games, MasterGame).read().entries}


async def master_game(home: Home, day: date, workers: WorkerPool, keep: bool = True) -> MasterGame:
    """From the player's log, or else played now. It raises WorkerError."""
    if (game := (await asyncio.to_thread(known_master_games, home)).get(day)) and game.moves:
        return game
    game = await _play(DailyDeal.of(day), workers)
    if keep:
        await asyncio.to_thread(_keep, home, game)
    return game


def _keep(home: Home, game: MasterGame) -> None:
    def without_old_moves(games: list[MasterGame]) -> list[MasterGame]:
        old = [each.model_copy(update={"moves": ()}) for each in games[:-_KEPT_WITH_MOVES]]
        return [*old, *games[-_KEPT_WITH_MOVES:]]

    log = AppendLog(home.master_games, MasterGame)
    log.append(game)
    log.revise(without_old_moves)


@functools.lru_cache(maxsize=32)
def _moves_so_far(day: date, master: Player) -> list[str]:
    """Shared, so that a server's visitors, and screens that come and go, add to one game."""
    return []


async def _play(deal: DailyDeal, workers: WorkerPool) -> MasterGame:
    """Each decision is a job of its own, which holds up no game that is being played."""
    recorder = deal.setup(MASTER).deal(None)
    game, names = recorder.replay.opening(), [each.opponent for each in recorder.replay.players]
    moves = _moves_so_far(deal.day, MASTER)
    while (seat := game.to_move) is not None and game.turn <= TURN_LIMIT:
        if (made := len(recorder.replay.steps)) == len(moves):
            arguments = names[seat], DAILY_SEED + seat, game.view(seat)
            job = workers.run(think_untimed, *arguments, seconds=UNTIMED_SECONDS, background=True)
            moves[made : made + 1] = [(await job)[0]]  # another task may have added it meanwhile
        game.play(moves[made])
        recorder.move(moves[made])
    summary, seat = library.summary_of(recorder.replay), deal.seat
    if summary.gold is None:
        raise WorkerError("found no end to the game")
    return MasterGame(
        day=deal.day,
        won=summary.winner == seat,
        turns=summary.turns_of(seat),
        gold=(summary.gold[seat], summary.gold[1 - seat]),
        moves=tuple(moves),
    )
