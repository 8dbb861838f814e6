"""The player's own mistakes, dealt back until they are got right at the first try."""

import asyncio
from collections import deque
from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from jambo_tui.engine import View
from jambo_tui.paths import Home
from jambo_tui.practice.own_games import LearnedDrill, Mistake, ReviewedGame, learned_drills
from jambo_tui.practice.series import PracticeSeries
from jambo_tui.replay import Cursor, Perspective, ReplayError
from jambo_tui.replay.transcript import log_of, names_of
from jambo_tui.text.narration import Line


class Drill(NamedTuple):
    game: ReviewedGame
    mistake: Mistake

    @property
    def key(self) -> tuple[datetime, int]:
        return self.game.begun, self.mistake.upto


class PosedDrill(NamedTuple):
    drill: Drill
    view: View
    names: tuple[str, str]
    log: list[Line]


class DrillSeries(PracticeSeries):
    """One sitting. A drill that is missed or skipped goes to the back of the queue."""

    def __init__(self, home: Home, drills: Iterable[Drill]) -> None:
        super().__init__()
        self._home = home
        self._queue = deque(drills)

    @property
    def left(self) -> int:
        return len(self._queue)

    async def pose(self) -> PosedDrill | None:
        """None once all are learned."""
        while self._queue:
            self._queue.rotate(-1)
            try:
                return await asyncio.to_thread(_posed, self._queue[-1])
            except (ReplayError, ValueError):  # its game does not fit this release's rules
                self._queue.pop()
        return None

    def learn(self, drill: Drill) -> asyncio.Future[str]:
        self._queue.remove(drill)
        entry = LearnedDrill(game=drill.game.begun, upto=drill.mistake.upto)
        return self._save(partial(learned_drills(self._home).append, entry))


def _posed(drill: Drill) -> PosedDrill:
    replay, seat, mistake = drill.game.replay(), drill.game.seat, drill.mistake
    cursor = Cursor(replay, identity=replay.players[seat].identity)
    log = [line for number, line in log_of(cursor, Perspective(seat)) if number <= mistake.place]
    return PosedDrill(drill, replay.game_after(mistake.upto).view(seat), names_of(replay), log)
