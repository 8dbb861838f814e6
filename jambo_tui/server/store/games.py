"""The files of games between people.

Until such a game is over, its replay is here and in no player's folder, where the viewer, a hint
or a download could get at its hidden cards.
"""

import json
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from jambo_tui.match.setup import Setup
from jambo_tui.replay import Player, Recorder, ReplayError
from jambo_tui.replay.framing import SUFFIX
from jambo_tui.server.store.accounts import Account

log = logging.getLogger(__name__)

_OPTIONS_FILE = "terms.json"


class TableOptions(NamedTuple):
    """Its field names are those of the stored file."""

    code: str
    is_private: bool
    wait_on_trades: bool


class GameStore:
    """Each game has a folder, named by its code, with its replay and its options."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def holds(self, code: str) -> bool:
        return (self._folder / code).exists()

    def deal(self, setup: Setup, options: TableOptions) -> Recorder:
        """On a failing disk the game is still played, and its recorder says why it is unsaved."""
        folder = self._folder / options.code
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / _OPTIONS_FILE).write_text(json.dumps(options._asdict()), encoding="ascii")
        except OSError as error:
            log.error("a game cannot be saved: %s", error)
        return setup.deal(folder, "online")

    def games(self) -> Iterator[tuple[Recorder, TableOptions]]:
        """Those that an earlier run left behind."""
        for path in sorted(self._folder.glob(f"*/*{SUFFIX}")):
            try:
                options = TypeAdapter(TableOptions).validate_json(
                    path.with_name(_OPTIONS_FILE).read_bytes()
                )
                yield Recorder.reopen(path), options
            except (OSError, ValueError, ReplayError) as error:
                log.error("%s is left as it is, and not resumed: %s", path, error)

    def discard(self, options: TableOptions) -> None:
        shutil.rmtree(self._folder / options.code, ignore_errors=True)


def copy_replay(path: Path, account: Account, seat: int) -> bool:
    """Give a player a copy of a finished game."""
    copy = account.home.replays / path.name
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
        recorder = Recorder.reopen(copy)
    except (OSError, ReplayError) as error:
        log.error("a replay for %s cannot be saved: %s", account.name, error)
        return False
    # A replay's owner is the person with no identity, here and wherever they fetch it to.
    recorder.reseat(seat, Player(recorder.replay.players[seat].name))
    recorder.close()
    return True
