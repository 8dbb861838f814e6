"""A data folder: checking it, locking it, and opening it for a server."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import filelock

from jambo_tui.page import Refused
from jambo_tui.server.limits import Limits
from jambo_tui.server.store import homes
from jambo_tui.server.store.accounts import Accounts
from jambo_tui.server.store.browsers import Browsers
from jambo_tui.server.store.database import DATABASE_FILE, Database, checked_version
from jambo_tui.server.store.folder_import import (
    import_folder,
    put_away_games,
    remove_code_files,
    shows_signs_of_database,
)
from jambo_tui.server.store.homes import PLAYERS_FOLDER
from jambo_tui.server.store.keys import Keys
from jambo_tui.server.store.names import NameRules
from jambo_tui.server.store.replay_files import ReplayDelivery

MARKER_FILE = "has-database"  # so that a folder which has lost it is not taken for a new one


class Store:
    """Call `check_folder` first. Opening migrates it: that blocks, and raises StoreError or
    OSError."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        names = NameRules()
        self.database = Database(folder / DATABASE_FILE, partial(import_folder, folder, names))
        put_away_games(folder)
        remove_code_files(folder)
        with suppress(OSError):  # on a full disk, it waits for a later start
            (folder / MARKER_FILE).touch()
            homes.sync(folder)
        self.accounts = Accounts(self.database, folder / PLAYERS_FOLDER, limits, names)
        self.keys = Keys(self.database, self.accounts)
        self.browsers = Browsers(self.database, self.accounts, self.keys)
        self.replays = ReplayDelivery(self.database, self.accounts)


def check_folder(folder: Path) -> None:
    """Refuse a folder whose database is lost or damaged. No file is changed."""
    if problem := database_problem(folder):
        raise Refused(
            f"{folder / DATABASE_FILE} is {problem}. Nothing was changed. Put the file back, or "
            "start on a backup with `jambo serve --data BACKUP`. If you have neither, "
            f"`jambo admin rebuild --data {folder}` saves what the players' folders hold."
        )


def database_problem(folder: Path) -> str | None:
    """What is wrong with a folder's database. None if it is sound, or has yet to be made."""
    _check_permissions(folder)
    path = folder / DATABASE_FILE
    if path.exists():
        version = checked_version(path)
        if version is None and not Path(f"{path}-journal").exists():  # left by a first start
            return "damaged"
        if version:
            return None
    if (folder / MARKER_FILE).exists() or shows_signs_of_database(folder):
        return f"{'empty' if path.exists() else 'missing'}, though this folder had a database"
    return None


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    lock = filelock.FileLock(folder / "lock", blocking=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise Refused(f"another server is using {folder}; choose another with --data") from None
    try:
        yield
    finally:
        lock.release()


def _check_permissions(folder: Path) -> None:
    """A restored backup may belong to another user, whose files would pass for missing."""

    def check(path: Path) -> None:
        if not os.access(path, os.R_OK | os.W_OK):
            raise Refused(
                f"this user has no permission to read and write {path}. Run it as the user who "
                f"owns {folder}, or give all of that folder to this user with `chown -R`."
            )

    with suppress(FileNotFoundError, NotADirectoryError):
        folder.stat()  # it raises PermissionError if a folder above it is closed
        check(folder)
        for pattern in (f"{DATABASE_FILE}*", PLAYERS_FOLDER, f"{PLAYERS_FOLDER}/*-*[0-9a-f]"):
            for path in folder.glob(pattern):
                check(path)
