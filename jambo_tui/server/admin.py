"""What an operator can do to a data folder, whether or not a server is running on it.

Each change is one transaction, which a running server notices by itself.
"""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.store import account_rows, game_rows, homes, names
from jambo_tui.server.store.account_rows import AccountRow
from jambo_tui.server.store.database import (
    DATABASE_FILE,
    StoreError,
    connect,
    store_errors,
    transaction,
    version_of,
)
from jambo_tui.server.store.schema import MIGRATIONS
from jambo_tui.settings import tidy_text


class PlayerListing(NamedTuple):
    name: str
    identity: str
    keys: list[str]
    is_banned: bool
    wins: int
    losses: int
    stored: int
    seen: datetime


class GameListing(NamedTuple):
    code: str
    players: list[str]
    is_private: bool
    begun: datetime
    days_per_move: int  # 0 for a live game


@contextmanager
def administering(folder: Path) -> Iterator["Admin"]:
    """All that goes wrong with the database becomes `Refused`."""
    path = folder / DATABASE_FILE
    if not path.is_file():
        raise Refused(f"{folder} has no database; start `jambo serve` once, or choose with --data")
    try:
        with store_errors(), closing(connect(path)) as connection:
            if version_of(connection) < len(MIGRATIONS):
                raise StoreError("it is not up to date; start `jambo serve` once")
            yield Admin(folder, connection)
    except StoreError as error:
        raise Refused(f"{path}: {error}") from None


class Admin:
    """A player is given by their name or their identity."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self._folder = folder
        self._connection = connection

    def players(self) -> list[PlayerListing]:
        return [
            PlayerListing(
                row.name,
                row.identity,
                [key.fingerprint for key in account_rows.keys_of(self._connection, row.identity)],
                bool(row.is_banned),
                *game_rows.wins_and_losses(self._connection, row.identity),
                row.stored,
                datetime.fromtimestamp(row.seen_at, UTC),
            )
            for row in account_rows.everyone(self._connection)
        ]

    def games(self) -> list[GameListing]:
        return [
            GameListing(
                game.options.code,
                game_rows.names_in(self._connection, game.id),
                game.options.is_private,
                datetime.fromtimestamp(game.begun_at, UTC),
                game.options.days_per_move,
            )
            for game in game_rows.unfinished(self._connection)
        ]

    def player(self, wanted: str) -> AccountRow:
        wanted = tidy_text(wanted)
        for identity in (wanted, names.owner_of(self._connection, wanted)):
            if (row := account_rows.find(self._connection, identity)) is not None:
                return row
        raise Refused(f"no player is called {wanted[:60]!r}; `jambo admin players` lists them")

    def rename(self, player: AccountRow, name: str) -> str:
        name, rules = tidy_text(name), names.NameRules()
        with transaction(self._connection):
            if refusal := rules.why_not(self._connection, name, player.identity):
                raise Refused(refusal)
            account_rows.rename(self._connection, player.identity, name)
        return name

    def new_code(self, player: AccountRow) -> str:
        if player.guest_code is None:
            raise Refused(f"{player.name} has a key, and only a guest has a code")
        code = codes.guest_code()
        with transaction(self._connection):
            account_rows.set_guest_code(self._connection, player.identity, code)
        return code

    def ban(self, player: AccountRow) -> None:
        with transaction(self._connection):
            self._end_games_of(player)
            account_rows.set_banned(self._connection, player.identity, True)

    def unban(self, player: AccountRow) -> None:
        with transaction(self._connection):
            account_rows.set_banned(self._connection, player.identity, False)

    def remove(self, player: AccountRow) -> None:
        with transaction(self._connection):
            self._end_games_of(player)
            account_rows.delete(self._connection, player.identity)
        homes.remove(self._home_of(player.identity))
        if self._home_of(player.identity).exists():
            raise Refused(f"{player.name} is removed, but {self._home_of(player.identity)} is left")

    def end_game(self, code: str) -> list[str]:
        """Returns its players' names."""
        with transaction(self._connection):
            for game in game_rows.unfinished(self._connection):
                if game.options.code == codes.normalized(code):
                    players = game_rows.names_in(self._connection, game.id)
                    self._end(game.id)
                    return players
        raise Refused(f"no game has the code {code[:20]!r}; `jambo admin games` lists them")

    def back_up(self, target: Path) -> None:
        """Make a data folder that a server can start on. It gets its name once it is whole."""
        if target.exists():
            raise FileExistsError(errno.EEXIST, "it exists already; name a new folder", target)
        if target.resolve().is_relative_to(self._folder.resolve()):
            raise Refused("a backup belongs outside the data folder")
        draft = target.with_name(f"{target.name}.partial")
        draft.mkdir(0o700)
        try:
            self._copy_to(draft)
            draft.rename(target)
            homes.sync(target.parent)
        finally:
            homes.remove(draft)

    def _copy_to(self, draft: Path) -> None:
        # The database goes first, so every replay that it counts as written is among the files.
        with closing(connect(draft / DATABASE_FILE)) as snapshot:
            self._connection.backup(snapshot)
            players = account_rows.everyone(snapshot)
            # A game may have ended since, and its file would show the cards.
            unfinished = {game.file_name for game in game_rows.unfinished(snapshot)}
        paths = [path for each in players for path in homes.files_in(self._home_of(each.identity))]
        for path in (*self._folder.glob("host_key"), *paths):
            if path.name not in unfinished:
                with suppress(FileNotFoundError):  # its player has deleted it meanwhile
                    homes.copy_durably(path, draft / path.relative_to(self._folder))

    def _home_of(self, identity: str) -> Path:
        return self._folder / homes.PLAYERS_FOLDER / identity

    def _end_games_of(self, player: AccountRow) -> None:
        for game in game_rows.unfinished(self._connection):
            if player.identity in game_rows.players_of(self._connection, game.id):
                self._end(game.id)

    def _end(self, game: int) -> None:
        notice = game_rows.ENDED_BY_OPERATOR.format(*game_rows.names_in(self._connection, game))
        for identity in game_rows.players_of(self._connection, game):
            account_rows.add_notice(self._connection, identity, notice)
        game_rows.discard(self._connection, game)
