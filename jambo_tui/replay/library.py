"""The replays of a folder, each summed up without playing it through."""

import datetime as dt
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from jambo_tui.paths import SAMPLE_REPLAYS
from jambo_tui.replay.framing import SUFFIX, Frames, ReplayError, cause_of, read_file, unpack_all
from jambo_tui.replay.reader import assemble, parse
from jambo_tui.replay.recorder import Lock
from jambo_tui.replay.records import ClimbKind, GameKind, Played, Player, Replay, Resignation


@dataclass(frozen=True, slots=True)
class Summary:
    path: Path
    date: datetime
    kind: GameKind
    variant: str
    players: tuple[Player, Player]
    fresh: bool
    first: int  # the seat that began
    turns: int  # both players', with the one under way
    winner: int | None
    gold: tuple[int, int] | None  # of a game that was played out
    resignation: Resignation | None
    hints: int
    is_sample: bool
    aid: str
    is_aid_late: bool
    daily: dt.date | None
    has_substitute: bool  # another AI has taken over a seat
    climb: ClimbKind | None = None

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def can_continue(self) -> bool:
        """Whether it is a game of the user's that waits for them here."""
        return not self.finished and not self.is_sample and self.kind in ("ai", "hotseat")

    @property
    def other_name(self) -> str:
        """The AI's, or else the second player's."""
        return next((each.name for each in self.players if each.opponent), self.players[1].name)

    def turns_of(self, seat: int) -> int:
        return (self.turns + (seat == self.first)) // 2

    def is_past_first_turn(self, seat: int) -> bool:
        return self.turns > 1 + (seat != self.first)


@dataclass(frozen=True, slots=True)
class BadFile:
    path: Path
    problem: str


ReplayFile = Summary | BadFile


def scan(folder: Path, samples: bool = False, limit: int | None = None) -> list[ReplayFile]:
    """The games of a folder, newest first; then the samples, if wanted; then the bad files.

    For a quick first look, `limit` keeps to the files whose names say that they are the newest.
    """
    entries = _scan(folder, is_sample=False, limit=limit)
    if samples:
        entries += _scan(SAMPLE_REPLAYS, is_sample=True)
    games = [entry for entry in entries if isinstance(entry, Summary)]
    games.sort(key=lambda game: (not game.is_sample, game.date), reverse=True)
    return [*games, *(entry for entry in entries if isinstance(entry, BadFile))]


def unfinished(entries: Iterable[ReplayFile]) -> list[Summary]:
    """The games that can be continued, the one played last first."""
    games = [each for each in entries if isinstance(each, Summary) and each.can_continue]
    return sorted(games, key=_played_at, reverse=True)


def _played_at(game: Summary) -> float:
    try:
        return game.path.stat().st_mtime
    except OSError:  # it has just been deleted
        return 0.0


def summarize(path: Path, is_sample: bool = False) -> ReplayFile:
    try:
        replay, turns_over = _outline(read_file(path))
    except ReplayError as error:
        return BadFile(path, str(error))
    return _summary(replay, turns_over, path, is_sample)


def summary_of(replay: Replay) -> Summary:
    """The summary of a game in memory. Its `path` is empty."""
    return _summary(replay, replay.turns_over, Path(), is_sample=False)


def _summary(replay: Replay, turns_over: int, path: Path, is_sample: bool) -> Summary:
    last = replay.steps[-1] if replay.steps else None
    gold = last.gold if isinstance(last, Played) else None
    return Summary(
        path=path,
        date=replay.header.date,
        kind=replay.header.kind,
        variant=replay.header.variant,
        players=replay.players,
        fresh=replay.header.fresh,
        first=replay.first,
        turns=turns_over + (gold is None),
        winner=replay.winner,
        gold=gold,
        resignation=replay.resignation,
        hints=replay.hints,
        is_sample=is_sample,
        aid=replay.aid,
        is_aid_late=replay.is_aid_late,
        daily=replay.header.daily,
        climb=replay.header.climb,
        has_substitute=any(
            now.opponent != first.opponent
            for now, first in zip(replay.players, replay.header.players, strict=True)
        ),
    )


def delete(entry: ReplayFile) -> None:
    """ReplayError says why not: it is a sample, it is open elsewhere, or the system refuses."""
    if entry.path.parent == SAMPLE_REPLAYS:
        raise ReplayError("the samples are part of the program")
    lock = None
    try:
        with suppress(OSError):  # on a full disk there is no room for a lock, and deleting helps
            lock = Lock(entry.path)
        entry.path.unlink(missing_ok=True)
    except OSError as error:
        raise ReplayError(cause_of(error)) from None
    finally:
        if lock is not None:
            lock.release()


def _scan(folder: Path, is_sample: bool, limit: int | None = None) -> list[ReplayFile]:
    try:
        names = [entry.name for entry in os.scandir(folder) if entry.name.endswith(SUFFIX)]
    except FileNotFoundError:
        return []
    except OSError as error:
        return [BadFile(folder, f"cannot be listed: {cause_of(error)}")]
    return [summarize(folder / name, is_sample) for name in sorted(names, reverse=True)[:limit]]


def _outline(data: bytes) -> tuple[Replay, int]:
    """A replay that may lack all steps but the last, and how many turns were played to the end."""
    if records := unpack_all(data):
        with suppress(ReplayError, ValueError):
            return _outline_unchecked(records)
    # Whatever is unusual about this file, reading all of it will tell.
    replay = parse(Frames(data))
    return replay, replay.turns_over


def _outline_unchecked(records: list[object]) -> tuple[Replay, int]:
    # Validating every move would take most of the time that a long list has.
    steps: list[object] = []
    others: list[object] = []
    for record in records[1:]:
        if type(record) is not dict or "move" in record or "redeal" in record:
            steps.append(record)
        elif "undo" not in record:
            others.append(record)
        elif isinstance(count := record["undo"], int) and 0 < count <= len(steps):
            del steps[-count:]
            if record.get("backed_out") is not True:
                others.append({"hint": 0, "kind": "undo"})  # all that a summary needs of it
        else:
            raise ValueError("an undo is malformed")
    turns_over = len([step for step in steps if type(step) is dict and "check" in step])
    return assemble([records[0], *steps[-1:], *others]), turns_over
