"""One game between two opponents. A *side* is 0 for A and 1 for B, whichever seat each takes."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from jambo_tui.engine import Game, IllegalMove
from jambo_tui.engine.rules.transitions import TURN_LIMIT
from jambo_tui.opponents import Opponent, create_opponent, title_of
from jambo_tui.text.sanitize import printable


@dataclass(frozen=True)
class Entrant:
    name: str
    # Makes the opponent from a seed, if the name alone cannot. It must survive pickling.
    factory: Callable[[int], Opponent] | None = None

    def create(self, seed: int) -> Opponent:
        return create_opponent(self.name, seed) if self.factory is None else self.factory(seed)


@dataclass
class Thinking:
    """The time that one side took over the decisions at which it had a choice."""

    decisions: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def add(self, other: "Thinking") -> None:
        self.decisions += other.decisions
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)


@dataclass
class Result:
    winner: int | None = None  # a side; None if the game was stopped unfinished
    turns: int = 0  # the winner's own
    thinking: tuple[Thinking, Thinking] = field(default_factory=lambda: (Thinking(), Thinking()))
    forfeit: str = ""  # what the loser did wrong, if anything
    unsaved: str = ""  # why the replay could not be written, if so


class Progress(NamedTuple):
    moves: list[str]  # since the last report
    asked: int  # the side that must now answer


class _Forfeit(Exception):
    """The message completes "it ..."."""


@dataclass(frozen=True)
class ArenaGame:
    entrants: tuple[Entrant, Entrant]
    first: int  # the side that takes seat 0
    variant: str
    deal: int
    seeds: tuple[int, int]  # the opponents' own
    folder: Path | None

    def play(self, report: Callable[[Progress], object] | None = None) -> Result:
        """`report` is called before each decision."""
        game, result = Game.new(self.deal, self.variant), Result()
        opponents: dict[int, Opponent] = {}
        moves: list[str] = []
        while (seat := game.to_move) is not None and game.turn <= TURN_LIMIT:
            if report is not None:
                report(Progress(moves[-1:], seat ^ self.first))
            try:
                moves.append(self._move(game, seat, opponents, result))
            except _Forfeit as forfeit:
                result.forfeit = printable(str(forfeit), 200)
                return self._conclude(game, moves, result, seat)
        return self._conclude(game, moves, result, None)

    def forfeited(self, moves: list[str], side: int, offence: str) -> Result:
        """The result of a game whose process was lost after these moves."""
        game = Game.new(self.deal, self.variant)
        for move in moves:
            game.play(move)
        return self._conclude(game, moves, Result(forfeit=offence), side ^ self.first)

    def _conclude(
        self, game: Game, moves: list[str], result: Result, forfeiting_seat: int | None
    ) -> Result:
        winner = game.winner if forfeiting_seat is None else 1 - forfeiting_seat
        if winner is not None:
            result.winner, result.turns = winner ^ self.first, (game.turn + 1 - winner) // 2
        if self.folder is not None:
            result.unsaved = self._save(moves, forfeiting_seat)
        return result

    def _move(self, game: Game, seat: int, opponents: dict[int, Opponent], result: Result) -> str:
        side, view = seat ^ self.first, game.view(seat)
        try:
            if side not in opponents:
                opponents[side] = self.entrants[side].create(self.seeds[side])
            began = time.perf_counter()
            answer = opponents[side].choose(view)
            spent = time.perf_counter() - began
            text = str(answer)
        except (Exception, SystemExit) as error:  # a plug-in may raise anything
            raise _Forfeit(f"failed with {type(error).__name__}: {error}") from error
        if len(game.legal_moves()) > 1:
            result.thinking[side].add(Thinking(1, spent, spent))
        try:
            game.play(text)
        except IllegalMove as error:
            raise _Forfeit(f"made an illegal move: {error}") from error
        return text

    def _save(self, moves: list[str], forfeiting_seat: int | None) -> str:
        # Replays need pydantic, which is slow to import and large.
        from jambo_tui.replay import Header, Player, Recorder

        first, second = (self.entrants[seat ^ self.first].name for seat in (0, 1))
        header = Header.of(
            Game.new(self.deal, self.variant),
            kind="arena",
            players=(Player(title_of(first), first), Player(title_of(second), second)),
            seed=self.deal,
            fresh=False,
        )
        recorder = Recorder.start(self.folder, header)
        for move in moves:
            recorder.move(move)
        if forfeiting_seat is not None:
            recorder.resign(forfeiting_seat, "illegal-move")
        problem = recorder.problem
        recorder.close()
        return problem or ""
