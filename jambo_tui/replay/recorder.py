"""Writing a game down as it is played."""

import secrets
from pathlib import Path
from typing import Self

import msgpack

from jambo_tui.engine import Move, match_support
from jambo_tui.replay.framing import (
    MAX_RECORDS,
    START,
    Frames,
    ReplayError,
    RunningChecksum,
    read_file,
)
from jambo_tui.replay.header import GameKind, Header, Player
from jambo_tui.replay.journal import Journal
from jambo_tui.replay.reader import parse
from jambo_tui.replay.records import (
    Aid,
    HintUsed,
    Played,
    Reason,
    Redeal,
    Replay,
    ReplayRecord,
    ReplayStep,
    Reseat,
    Resignation,
    Undo,
)


class Recorder:
    """Make one with `start`, `reopen` or `fork`, and `close` it to give up the file.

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

    def undo(self, count: int, backed_out: bool = False) -> None:
        """Take back the last moves, silent passes counted."""
        if count:
            self._add(Undo(undo=count, backed_out=backed_out))
            self._game = self.replay.game_after()

    def resign(self, seat: int, reason: Reason = "resigned") -> None:
        if not self.replay.finished:
            self._add(Resignation(resign=seat, reason=reason))

    def hint(self, seat: int, kind: Aid = "hint") -> None:
        self._add(HintUsed(hint=seat, kind=kind))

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
