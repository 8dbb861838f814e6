"""What an operator can do to a data folder, whether or not a server is running on it.

Each change is one transaction, which a running server notices by itself.
"""

import errno
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.config import CONFIG_FILE
from jambo_tui.server.lobby import notifications
from jambo_tui.server.lobby.seasons import SeasonKeeper
from jambo_tui.server.store import account_rows, endings, game_rows, homes, names, rating_rows
from jambo_tui.server.store.account_rows import AccountRow
from jambo_tui.server.store.database import (
    DATABASE_FILE,
    StoreError,
    checked_version,
    connect,
    migrate,
    naming_errors,
    transaction,
    version_of,
)
from jambo_tui.server.store.folder_import import import_folder
from jambo_tui.server.store.game_rows import GameRow
from jambo_tui.server.store.invitations import Invitation, Inviter
from jambo_tui.server.store.schema import MIGRATIONS
from jambo_tui.server.store.store import MARKER_FILE, check_folder, database_problem, locked
from jambo_tui.settings import tidy_text


class PlayerListing(NamedTuple):
    name: str
    identity: str
    keys: list[str]
    is_guest: bool
    is_banned: bool
    wins: int
    losses: int
    stored: int
    seen: datetime | None  # None until one who is invited comes


class GameListing(NamedTuple):
    code: str
    players: list[str]
    is_private: bool
    begun: datetime
    days_per_move: int  # 0 for a live game


class ResultListing(NamedTuple):
    code: str
    winner: str
    loser: str
    reason: str | None  # why the loser gave up
    is_rated: bool
    finished: datetime


@contextmanager
def administering(folder: Path) -> Iterator["Admin"]:
    """All that goes wrong with the database becomes `Refused`."""
    with naming_errors(path := folder / DATABASE_FILE):
        check_folder(folder)
        if not path.is_file():
            advice = "start `jambo serve` once, or choose with --data"
            raise Refused(f"{folder} has no database; {advice}")
        with closing(connect(path)) as connection:
            if version_of(connection) < len(MIGRATIONS):
                raise StoreError("it is not up to date; start `jambo serve` once")
            yield Admin(folder, connection)


def set_up_if_new(folder: Path) -> bool:
    """Make the database and the key of a server that has never run. Returns whether it did."""
    from jambo_tui.server.store.host_key import HOST_KEY_FILE, host_key  # it is slow to load

    with naming_errors(path := folder / DATABASE_FILE):
        check_folder(folder)
        if path.exists() or (folder / homes.PLAYERS_FOLDER).exists():
            return False
        with locked(folder), closing(connect(path)) as connection:
            host_key(folder / HOST_KEY_FILE)
            migrate(connection, lambda _: None)
            (folder / MARKER_FILE).touch()
    return True


def check_can_rebuild(folder: Path) -> None:
    with naming_errors(folder / DATABASE_FILE):
        if database_problem(folder) is None:
            raise Refused(f"{folder} has no lost or damaged database, so nothing is rebuilt")


def rebuild(folder: Path) -> None:
    """Make a database from the players' folders. What is left of the old one is put aside."""
    with naming_errors(path := folder / DATABASE_FILE), locked(folder):
        check_can_rebuild(folder)
        (folder / MARKER_FILE).touch()  # if this is cut short, the folder is still refused
        if remains := list(folder.glob(f"{DATABASE_FILE}*")):
            kept = Path(tempfile.mkdtemp(prefix="damaged-database-", dir=folder))
            for each in remains:
                each.rename(kept / each.name)
        with closing(connect(path)) as connection:
            migrate(connection, partial(import_folder, folder, names.NameRules()))


class Admin:
    """The operator's commands. A player is given by name or by identity."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self._folder = folder
        self._connection = connection

    def invite(self, name: str, is_recovery: bool = False) -> Invitation:
        """A new member, or a way back in for a player. It needs a sound `club.toml`."""
        inviter = Inviter(self._folder, self._connection)
        if not is_recovery:
            return inviter.invite(name)
        try:
            player = self.player(name)
        except Refused as refusal:
            raise Refused(f"{refusal}. For a new member, leave out --recover.") from None
        return inviter.recover(player)

    def players(self) -> list[PlayerListing]:
        return [
            PlayerListing(
                row.name,
                row.identity,
                [key.fingerprint for key in account_rows.keys_of(self._connection, row.identity)],
                bool(row.is_guest),
                bool(row.is_banned),
                *game_rows.wins_and_losses(self._connection, row.identity),
                row.stored,
                None
                if row.seen_at == account_rows.NEVER_SEEN
                else datetime.fromtimestamp(row.seen_at, UTC),
            )
            for row in account_rows.everyone(self._connection)
        ]

    def games(self, player: AccountRow | None = None) -> list[GameListing]:
        """The unfinished games: all, or one player's."""
        return [
            GameListing(
                game.options.code,
                game_rows.names_in(self._connection, game.id),
                game.options.is_private,
                datetime.fromtimestamp(game.begun_at, UTC),
                game.options.days_per_move,
            )
            for game in self._unfinished(player)
        ]

    def results(self, player: AccountRow | None, most: int) -> list[ResultListing]:
        """The latest, oldest first: of all games, or of one player's."""
        games = game_rows.with_results(self._connection, player.identity if player else None, most)
        return sorted(map(self._result_of, games), key=lambda result: result.finished)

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
        homes.remove(home := self._home_of(player.identity))
        if home.exists():
            raise Refused(f"{player.name} was removed, but {home} could not be deleted")
        try:
            self._connection.execute("VACUUM")  # a page may hold old copies of their rows
        except sqlite3.Error as error:
            outcome = f"{player.name} is removed, but traces may be left in the database"
            raise Refused(f"{outcome}: {error}") from None

    def end_game(self, code: str) -> list[str]:
        """End a game with no result. Returns its players' names."""
        with transaction(self._connection):
            for game in game_rows.unfinished(self._connection):
                if game.options.code == codes.normalized(code):
                    players = game_rows.names_in(self._connection, game.id)
                    self._end(game.id)
                    return players
        raise Refused(f"no game has the code {code[:20]!r}; `jambo admin games` lists them")

    def void(self, code: str) -> ResultListing:
        """Take a result back, and rate afresh. Returns the result as it was."""
        connection = self._connection
        game = game_rows.with_code(connection, codes.normalized(code))
        if (game := game or game_rows.with_replay_id(connection, tidy_text(code))) is None:
            raise Refused(f"no game has the code {code[:20]!r}; `jambo admin results` lists them")
        rating_rows.prepare_to_rate_afresh(connection, without=game.id)
        with transaction(connection):
            result = self._result_of(game)
            notice = (
                f"The host has taken back the result of game {result.code}, "
                f"in which {result.winner} beat {result.loser}."
            )
            _tell_players(connection, game.id, notice)
            if not game.options.is_private:
                notifications.announce(connection, notice)
            endings.void(connection, game.id)
            SeasonKeeper(connection).take_back(game.id)
        return result

    def back_up(self, target: Path) -> None:
        """Make a data folder that a server can start on. It gets its name once it is whole."""
        if target.exists():
            raise FileExistsError(errno.EEXIST, "it exists already; name a new folder", target)
        if target.resolve().is_relative_to(self._folder.resolve()):
            raise Refused("a backup belongs outside the data folder")
        target.parent.stat()  # or an error would name the draft
        draft = Path(tempfile.mkdtemp(".partial", f"{target.name}.", target.parent))
        try:
            self._copy_to(draft)
            if checked_version(draft / DATABASE_FILE) is None:
                raise StoreError("its copy is damaged, so no backup was made")
            homes.publish(draft, target)
        finally:
            homes.remove(draft)

    def _copy_to(self, draft: Path) -> None:
        # The database goes first, so every replay that it counts as written is among the files.
        with closing(connect(draft / DATABASE_FILE)) as snapshot:
            self._connection.backup(snapshot)
            snapshot.execute("VACUUM")  # it drops all that was ever deleted
            players = account_rows.everyone(snapshot)
            # A game may have ended since, and its file would show the cards.
            unfinished = {game.file_name for game in game_rows.unfinished(snapshot)}
        (draft / MARKER_FILE).touch()
        paths = [path for each in players for path in homes.files_in(self._home_of(each.identity))]
        for path in (*self._folder.glob("host_key"), *self._folder.glob(CONFIG_FILE), *paths):
            if path.name not in unfinished:
                with suppress(FileNotFoundError):  # its player has deleted it meanwhile
                    homes.copy(path, draft / path.relative_to(self._folder))

    def _result_of(self, game: GameRow) -> ResultListing:
        code = game.options.code
        finished_at, winner, reason, _ = game_rows.outcome_of(self._connection, game.id)
        if finished_at is None:
            raise Refused(f"game {code} is under way; `jambo admin end {code}` ends it")
        if winner is None:
            state = "is void already" if reason == "void" else "has no result"
            raise Refused(f"game {code} {state}")
        players = game_rows.names_in(self._connection, game.id)
        finished = datetime.fromtimestamp(finished_at, UTC)
        return ResultListing(
            code, players[winner], players[1 - winner], reason, game.options.is_rated, finished
        )

    def _home_of(self, identity: str) -> Path:
        return self._folder / homes.PLAYERS_FOLDER / identity

    def _unfinished(self, player: AccountRow | None) -> list[GameRow]:
        return [
            game
            for game in game_rows.unfinished(self._connection)
            if player is None or player.identity in game_rows.players_of(self._connection, game.id)
        ]

    def _end_games_of(self, player: AccountRow) -> None:
        for game in self._unfinished(player):
            self._end(game.id)

    def _end(self, game: int) -> None:
        notice = game_rows.ENDED_BY_OPERATOR.format(*game_rows.names_in(self._connection, game))
        _tell_players(self._connection, game, notice)
        endings.close(self._connection, game)


def _tell_players(connection: sqlite3.Connection, game: int, result: str) -> None:
    address = f"games/{game_rows.code_of(connection, game)}"
    for identity in filter(None, game_rows.players_of(connection, game)):
        account_rows.add_notice(connection, identity, result)
        notifications.queue(connection, identity, "result", result, address=address)
