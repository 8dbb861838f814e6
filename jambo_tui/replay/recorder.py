"""Recording a game as it is played, in a file that is locked and only ever appended to."""

import re
import secrets
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Self

import msgpack

from jambo_tui.engine import Move, match_support
from jambo_tui.replay.framing import (
    MAX_FILE_BYTES,
    MAX_RECORDS,
    START,
    SUFFIX,
    Frames,
    ReplayError,
    RunningChecksum,
    cause_of,
    read_file,
)
from jambo_tui.replay.reader import parse
from jambo_tui.replay.records import (
    Aid,
    GameKind,
    Header,
    HintUsed,
    Played,
    Player,
    Reason,
    Redeal,
    Replay,
    ReplayRecord,
    ReplayStep,
    Reseat,
    Resignation,
    Undo,
)


class Lock:
    """The right to write to a replay. The system takes it back when the process dies."""

    def __init__(self, replay: Path) -> None:
        import filelock  # slow to import, and of no use to those who only read

        real = replay.resolve()
        self._path = real.with_name(f".{real.name}.lock")
        self._lock = filelock.FileLock(self._path, blocking=False, thread_local=False)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise ReplayError("this game is open elsewhere") from None

    def release(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self._lock.release()


class Journal:
    """A replay's file. A failed write never raises, and is tried again with the next one."""

    def __init__(self, wanted: Path | None) -> None:
        self.path: Path | None = None  # once there is a file
        self.problem: str | None = None
        self._wanted = wanted
        self._lock: Lock | None = None
        self._file: FileIO | None = None
        self._unsaved = bytearray()

    @classmethod
    def new(cls, folder: Path | None, header: Header) -> Self:
        return cls(None if folder is None else folder / file_name_for(header))

    @classmethod
    def existing(cls, path: Path) -> Self:
        journal = cls(None)
        journal.path = path
        try:
            journal._lock = Lock(path)
            journal._file = FileIO(path, "r+")
        except OSError as error:
            journal.stop_saving(cause_of(error))
        return journal

    def continue_at(self, size: int) -> None:
        """Drop what follows the last whole record."""
        if self._file is None:
            return
        try:
            if self._file.seek(0, 2) > size:
                self._file.truncate(size)
            self._file.seek(size)
        except OSError as error:
            self.stop_saving(cause_of(error))

    def append(self, data: bytes) -> None:
        if self._file is None and self._wanted is None:
            return
        self._unsaved += data
        try:
            self._write_unsaved()
        except OSError as error:
            self.problem = cause_of(error)

    def stop_saving(self, problem: str) -> None:
        self._release()
        self.problem = problem

    def close(self) -> None:
        if self._unsaved:
            self.append(b"")
        self._release()

    def _write_unsaved(self) -> None:
        file = self._file or self._create()
        if file.tell() + len(self._unsaved) > MAX_FILE_BYTES:
            self.stop_saving("the game is too long for a replay")
            return
        while self._unsaved:
            del self._unsaved[: file.write(self._unsaved)]
        self.problem = None

    def _create(self) -> FileIO:
        assert self._wanted is not None
        self._wanted.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or Lock(self._wanted)
        self._file = FileIO(self._wanted, "x")
        self.path = self._wanted
        return self._file

    def _release(self) -> None:
        if self._file is not None:
            with suppress(OSError):
                is_empty = self._file.tell() == 0
                self._file.close()
                if is_empty and self._wanted is not None:
                    self._wanted.unlink()
                    self.path = None
        if self._lock is not None:
            self._lock.release()
        self._wanted = self._file = self._lock = None


def time_stamp(header: Header) -> str:
    """The date and time with which a replay's file name begins."""
    return f"{header.date:%Y%m%d-%H%M%S}"


def file_name_for(header: Header) -> str:
    names = "-vs-".join(player.name[:20] for player in header.players)
    words = re.findall("[a-z0-9]+", names.lower())
    return "-".join([time_stamp(header), *words, secrets.token_hex(4)]) + SUFFIX


class Recorder:
    """Writes a replay. Make one with `start`, `reopen` or `fork`, and `close` it when done.

    It plays each move on a game of its own, so what it writes can be read back. A failing disk
    sets `problem` and never raises.
    """

    def __init__(self, replay: Replay, journal: Journal, so_far: bytes, records: int) -> None:
        self.replay = replay
        self._journal = journal
        self._checksums = RunningChecksum(so_far)
        self._records = records
        self._game = replay.game_after()

    @classmethod
    def start(cls, folder: Path | None, header: Header) -> Self:
        """Begin a new file in a folder, or for None a replay in memory only."""
        return cls._begin(folder, header, [])

    @classmethod
    def reopen(cls, path: Path) -> Self:
        """Go on with a file. ReplayError says that it is bad, or open elsewhere."""
        Frames(read_file(path))  # leave no lock beside what is not a replay at all
        journal = Journal.existing(path)
        try:
            data = read_file(path)
            frames = Frames(data)
            replay = parse(frames)
        except ReplayError:
            journal.close()
            raise
        journal.continue_at(frames.end)
        return cls(replay, journal, data[: frames.end], frames.count)

    @classmethod
    def fork(
        cls,
        folder: Path | None,
        replay: Replay,
        upto: int,
        *,
        kind: GameKind,
        players: tuple[Player, Player],
        redeal_for: int | None,
    ) -> Self:
        """Begin a new game with a replay's first steps.

        With `redeal_for`, what that seat has not seen is dealt afresh. The new file still holds
        the old deal, before the redeal: see `Replay.inherited_steps`.
        """
        steps, seed = replay.steps[:upto], replay.header.seed
        if redeal_for is not None:
            steps, seed = _with_redeal(replay, len(steps), redeal_for), secrets.randbits(128)
        header = Header.of(replay.opening(), kind=kind, players=players, seed=seed, fresh=False)
        return cls._begin(folder, header, steps)

    @classmethod
    def _begin(cls, folder: Path | None, header: Header, steps: list[ReplayStep]) -> Self:
        replay = Replay(header, header.players, steps)
        recorder = cls(replay, Journal.new(folder, header), START, 0)
        first = header.model_dump(mode="json", exclude_defaults=True)
        records = [first, *(step.packable() for step in steps)]
        # In one write, so that a fork is never on disk without its redeal.
        recorder._journal.append(START + b"".join(map(recorder._frame, records)))
        return recorder

    @property
    def path(self) -> Path | None:
        return self._journal.path

    @property
    def problem(self) -> str | None:
        """Why the game is not being saved."""
        return self._journal.problem

    def move(self, move: Move | str, fallback: bool = False) -> None:
        events = self._game.play(move)
        self._add(Played.of(str(move), events, self._game, fallback))

    def undo(self, count: int) -> None:
        """Take back the last moves, silent passes counted. They must have revealed nothing."""
        if count:
            self._add(Undo(undo=count, backed_out=True))
            self._game = self.replay.game_after()

    def resign(self, seat: int, reason: Reason = "resigned") -> None:
        if not self.replay.finished:
            self._add(Resignation(resign=seat, reason=reason))

    def hint(self, seat: int, kind: Aid = "hint") -> None:
        is_late = self.replay.turns_over > (seat != self.replay.first)
        self._add(HintUsed(hint=seat, kind=kind, late=is_late))

    def reseat(self, seat: int, player: Player) -> None:
        self._add(Reseat(reseat=seat, player=player))

    def close(self) -> None:
        self._journal.close()

    def _add(self, record: ReplayRecord) -> None:
        self.replay.add(record)
        if self._records >= MAX_RECORDS and self.path is not None:
            self._journal.stop_saving("the game is too long for a replay")
        self._journal.append(self._frame(record.packable()))

    def _frame(self, record: object) -> bytes:
        self._records += 1
        return self._checksums.frame(msgpack.packb(record))


def _with_redeal(replay: Replay, upto: int, seat: int) -> list[ReplayStep]:
    game = replay.game_after(upto)
    if match_support.awaits_reaction(game) and game.to_move != seat:
        # That the other player is asked depends on their hand, so go back to before the question.
        upto -= 1
        game = replay.game_after(upto)
    hand, deck = match_support.hidden_from(game.view(seat).sample(), seat)
    redeal = Redeal(redeal=seat, hand=tuple(hand), deck=tuple(deck), seed=secrets.randbits(128))
    return [*replay.steps[:upto], redeal]
