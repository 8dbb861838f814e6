"""The table of a local game: against an AI, between two people, or between two AIs."""

import asyncio

from jambo_tui.controller.modes.hot_seat import HotSeatMode
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.modes.spectator import SpectatorMode
from jambo_tui.match.match import Match
from jambo_tui.progress import results
from jambo_tui.replay import Replay
from jambo_tui.ui.table.screen import TableScreen


class GameScreen(TableScreen):
    """Leaving it closes the match."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self._has_shown_result = False
        if not match.people:
            self.mode = SpectatorMode(self.controller, match)
        elif len(match.people) == 2:
            self.mode = HotSeatMode(self.controller, match)
        else:
            self.mode = SeatMode(self.controller, match, match.people[0], is_coached=True)

    async def on_unmount(self) -> None:
        await self.match.close()
        if self.match.replay.finished and not self._has_shown_result:  # which would log it
            await asyncio.to_thread(results.update, self.app.home)

    def show_result(self, replay: Replay, you: int | None) -> None:
        if self.is_active:
            self._has_shown_result = True
            self.app.show_result(replay, you, self.match.recorder.path)
