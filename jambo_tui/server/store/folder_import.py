"""Importing a data folder from before the database, in which all was files."""

import dataclasses
import json
import logging
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

from pydantic import TypeAdapter

from jambo_tui.files import read_json, replace_file
from jambo_tui.paths import Home
from jambo_tui.replay import Replay, ReplayError, library, load
from jambo_tui.replay.framing import SUFFIX
from jambo_tui.replay.records import own_seat
from jambo_tui.server import codes
from jambo_tui.server.store import account_rows, endings, game_rows, homes
from jambo_tui.server.store.database import DATABASE_FILE
from jambo_tui.server.store.game_rows import TableOptions
from jambo_tui.server.store.names import NameRules
from jambo_tui.settings import Settings, SettingsFile
from jambo_tui.text.sanitize import printable

log = logging.getLogger(__name__)

_ORIGINAL_FOLDER = "before-database"
_GAMES_FOLDER = "games"
_CODE_FILE = "guest-code"
_IDENTITY = re.compile("(key|guest|player)-[0-9a-f]{32}")
_SETTINGS_SINCE_DATABASE = {"bell", "window_title", "plain_title"}


def shows_signs_of_database(folder: Path) -> bool:
    """For a folder with none that works: whether a release that leaves no marker had made one."""
    database, original = folder / DATABASE_FILE, folder / _ORIGINAL_FOLDER
    players = _entries(folder / homes.PLAYERS_FOLDER)
    is_begun = database.exists() and database.stat().st_size > 0
    if (original / _GAMES_FOLDER).exists():
        return True
    if is_begun and original.exists():  # an import that was interrupted
        return False
    if (not is_begun and Path(f"{database}-wal").exists()) or any(map(_is_newer, players)):
        return True
    if (folder / _GAMES_FOLDER).is_dir():
        return False
    is_emptied = database.exists() and not is_begun
    return original.exists() or any(is_emptied or _has_lost_records(each) for each in players)


def _is_newer(player: Path) -> bool:
    """Whether a player's folder was written by a release that had a database."""
    with suppress(OSError, ValueError):
        settings = read_json(Home(player, player).settings)
        if isinstance(settings, dict) and settings.keys() >= _SETTINGS_SINCE_DATABASE:
            return True
    return player.name.startswith("player-")


def _has_lost_records(player: Path) -> bool:
    """Without a database, a guest had a file with their code, and a game between people made
    the folder for such games."""
    if player.name.startswith("guest-") and not (player / _CODE_FILE).exists():
        return True
    games = library.scan(Home(player, player).replays)
    return any(isinstance(game, library.Summary) and game.kind == "online" for game in games)


def import_folder(folder: Path, names: NameRules, connection: Connection) -> None:
    """Fill a new database, in its first transaction. If that is cut short, it all runs again."""
    players, games = _entries(folder / homes.PLAYERS_FOLDER), _entries(folder / _GAMES_FOLDER)
    if players or games:
        log.info("moving the data into a database; the original goes to %s", _ORIGINAL_FOLDER)
        _copy_original(folder)
        _Import(connection, names).run(players, games)


def put_away_games(folder: Path) -> None:
    """After the import, move the old games folder to the copy of the original data."""
    games, kept = folder / _GAMES_FOLDER, folder / _ORIGINAL_FOLDER / _GAMES_FOLDER
    if games.is_dir() and kept.parent.is_dir() and not kept.exists():
        games.rename(kept)


def remove_code_files(folder: Path) -> None:
    """After the import, the database has the guests' codes, as hashes."""
    for path in (folder / homes.PLAYERS_FOLDER).glob(f"guest-*/{_CODE_FILE}"):
        path.unlink()


def _copy_original(folder: Path) -> None:
    """The players' folders stay in use, so the original is a copy."""
    original = folder / _ORIGINAL_FOLDER
    if original.exists():
        return
    draft = original.with_suffix(".partial")
    homes.remove(draft)
    draft.mkdir(0o700)
    try:
        for path in (*folder.glob("host_key"), *homes.files_in(folder / homes.PLAYERS_FOLDER)):
            if path.is_file():
                homes.copy(path, draft / path.relative_to(folder))
        homes.publish(draft, original)
    except OSError:
        homes.remove(draft)  # it may be what has filled the disk
        raise


class _Import:
    def __init__(self, connection: Connection, names: NameRules) -> None:
        self._connection = connection
        self._names = names
        self._codes: set[str] = set()
        self._seated_as: dict[str, str] = {}  # by identity, the names in unfinished games

    def run(self, players: list[Path], games: list[Path]) -> None:
        tables = [table for folder in games for table in _tables_in(folder)]
        for _, replay, _ in tables:
            self._seated_as |= {each.identity or "": each.name for each in replay.players}
        folders = [folder for folder in players if _is_a_players(folder)]
        named = {folder: _saved_name(folder) for folder in folders}
        # Those whose name is certain come first, and so keep it.
        for folder in sorted(folders, key=lambda folder: named[folder] is None):
            self._add_player(folder, named[folder])
        for identity, name in self._seated_as.items():
            if _IDENTITY.fullmatch(identity) and not account_rows.find(self._connection, identity):
                log.warning("%s has a game but no folder, and gets a new one", identity)
                self._add_account(identity, name, None, time.time())
        for table in tables:
            self._add_game(*table)
        for folder in folders:
            self._add_results(folder)
        log.info("imported: %d players and %d games in progress", len(folders), len(tables))

    def _add_player(self, folder: Path, saved_name: str | None) -> None:
        identity, home = folder.name, Home(folder, folder)
        name = saved_name or self._seated_as.get(identity) or _name_in_replays(home)
        name = self._add_account(identity, name, _saved_code(folder), folder.stat().st_mtime)
        settings = SettingsFile(home.settings)
        if settings.problem:  # which a visitor has no means to mend
            log.warning("%s, called %s, gets new settings: %s", identity, name, settings.problem)
            mended = dataclasses.asdict(settings.current) | {"name": name}
            replace_file(home.settings, json.dumps(mended).encode())
        account_rows.set_stored(self._connection, identity, homes.size_of(folder))

    def _add_account(self, identity: str, name: str, code: str | None, seen_at: float) -> str:
        name = self._names.imported_name(self._connection, name)
        account_rows.insert(
            self._connection, identity, name, identity.startswith("guest-"), seen_at
        )
        if identity.startswith("key-"):
            account_rows.add_key(self._connection, identity, identity)
        elif code is not None and code not in self._codes:
            self._codes.add(code)
            account_rows.set_code(self._connection, identity, code)
        else:
            log.warning("%s cannot log in; `jambo admin invite --recover` gives them a code", name)
        return name

    def _add_game(self, path: Path, replay: Replay, options: TableOptions) -> int | None:
        if replay.finished:  # its rematch may have its code
            options = options._replace(code=game_rows.unused_code(self._connection))
        is_known = game_rows.has_file_name(self._connection, printable(path.name))
        if is_known or game_rows.is_code_in_use(self._connection, options.code):
            _skip(path, "it is a second copy")
            return None
        game = game_rows.insert(self._connection, replay, options, printable(path.name)).id
        game_rows.save(self._connection, game, replay, saved_steps=0, moments=0)
        if replay.finished:
            endings.finish(self._connection, game, replay)
        return game

    def _add_results(self, folder: Path) -> None:
        """Both players have a copy of a finished game, under one name."""
        for game in library.scan(Home(folder, folder).replays):
            if isinstance(game, library.BadFile):
                _skip(game.path, game.problem)
            elif game.kind == "online" and game.finished and _is_as_written(game.path):
                self._add_result(game.path)

    def _add_result(self, path: Path) -> None:
        if game_rows.has_file_name(self._connection, path.name):
            return
        replay = _load(path)
        if replay and (game := self._add_game(path, replay, TableOptions("", True))):
            game_rows.backdate_result(self._connection, game)
            for seat in (0, 1):
                game_rows.mark_delivered(self._connection, game, seat)


def _entries(folder: Path) -> list[Path]:
    return sorted(folder.iterdir()) if folder.is_dir() else []


def _skip(path: Path, reason: str) -> None:
    log.warning("%s", printable(f"skipped {path}: {reason}"))


def _is_a_players(folder: Path) -> bool:
    if folder.is_dir() and _IDENTITY.fullmatch(folder.name):
        return True
    _skip(folder, "it is not a player's folder")
    return False


def _is_as_written(path: Path) -> bool:
    """A copy that somebody made, such as `… (1).jambo`, is no further game."""
    return re.fullmatch(r"[a-z0-9-]+-[0-9a-f]{8}", path.stem) is not None


def _saved_name(folder: Path) -> str | None:
    path = Home(folder, folder).settings
    settings = SettingsFile(path)
    is_lost = settings.current.name == Settings().name and (settings.problem or not path.exists())
    return None if is_lost else settings.current.name


def _name_in_replays(home: Home) -> str:
    for game in library.scan(home.replays):
        if isinstance(game, library.Summary) and (seat := own_seat(game.players)) is not None:
            return game.players[seat].name
    return Settings().name


def _saved_code(folder: Path) -> str | None:
    try:
        code = codes.normalized((folder / _CODE_FILE).read_text("ascii", errors="ignore"))
    except OSError:
        return None
    return code if codes.is_like_login_code(code) else None


def _tables_in(folder: Path) -> list[tuple[Path, Replay, TableOptions]]:
    paths = sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: not _is_as_written(path))
    if not (codes.is_like_table_code(folder.name) and paths):
        _skip(folder, "it is not a game's folder")
        return []
    options = _options_in(folder)
    return [(path, replay, options) for path in paths if (replay := _load(path))]


@dataclass
class _Terms:
    """What is still read of `terms.json`."""

    is_private: bool


def _options_in(folder: Path) -> TableOptions:
    try:
        terms = TypeAdapter(_Terms).validate_python(read_json(folder / "terms.json"))
    except (OSError, ValueError):
        _skip(folder / "terms.json", "it cannot be read, so the game goes on as a private one")
        return TableOptions(folder.name, is_private=True)
    return TableOptions(folder.name, terms.is_private)


def _load(path: Path) -> Replay | None:
    try:
        return load(path)
    except ReplayError as error:
        _skip(path, str(error))
        return None
