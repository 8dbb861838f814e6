"""A data folder, opened for a server."""

from functools import partial
from pathlib import Path

from jambo_tui.server.limits import Limits
from jambo_tui.server.store.accounts import Accounts
from jambo_tui.server.store.database import DATABASE_FILE, Database
from jambo_tui.server.store.folder_import import import_folder, put_away_games
from jambo_tui.server.store.homes import PLAYERS_FOLDER
from jambo_tui.server.store.keys import Keys
from jambo_tui.server.store.names import NameRules
from jambo_tui.server.store.replay_files import ReplayDelivery


class Store:
    """Opening it migrates it, which blocks, and raises StoreError or OSError."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        names = NameRules()
        self.database = Database(folder / DATABASE_FILE, partial(import_folder, folder, names))
        put_away_games(folder)
        self.accounts = Accounts(self.database, folder / PLAYERS_FOLDER, limits, names)
        self.keys = Keys(self.database, self.accounts)
        self.replays = ReplayDelivery(self.database, self.accounts)
