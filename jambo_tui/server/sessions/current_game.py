"""Which game of their own a visitor is at, so that the next login can go straight back to it."""

import asyncio
from contextlib import suppress

from jambo_tui.replay import Recorder, ReplayError
from jambo_tui.server.store.accounts import Account


class CurrentGame:
    def __init__(self, account: Account) -> None:
        self._file = account.folder / "at-table"
        self._replays = account.home.replays

    def set(self, recorder: Recorder) -> None:
        if recorder.path is not None:
            with suppress(OSError):
                self._file.write_text(recorder.path.name, encoding="ascii")

    def clear(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    async def reopen(self) -> Recorder | None:
        """The game that was interrupted, if it can go on."""
        return await asyncio.to_thread(self._reopen)

    def _reopen(self) -> Recorder | None:
        try:
            recorder = Recorder.reopen(self._replays / self._file.read_text("ascii"))
        except (OSError, ValueError, ReplayError):
            return None
        if recorder.replay.finished:
            recorder.close()
            return None
        return recorder
