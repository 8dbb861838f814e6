"""The master's game on a daily deal: in the player's seat, against the same rival."""

import asyncio
import functools
from datetime import date

from pydantic import BaseModel

from jambo_tui.engine.rules.transitions import TURN_LIMIT
from jambo_tui.match.ai_seat import UNTIMED_SECONDS, think_untimed
from jambo_tui.match.match import DAILY_SEED
from jambo_tui.paths import Home
from jambo_tui.processes import WorkerError, WorkerPool
from jambo_tui.progress.daily import DailyDeal
from jambo_tui.progress.log import AppendLog
from jambo_tui.progress.rivals import RIVALS
from jambo_tui.replay import Player, Replay, library

# The top of the ladder. `mcts:master` watches the clock, and would differ between machines.
MASTER = Player("The master", RIVALS[-1].opponent)
_KEPT_WITH_MOVES = 31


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
