"""Importing a folder from before the database, as operators have really left it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from jambo_tui.replay import Recorder, load
from jambo_tui.server.store import database, game_rows
from jambo_tui.server.store.accounts import VisitorSettings
from tests.reference.test_stored_files import FIXTURES, RELEASE
from tests.server.lobbies import rows

ADA, CY = "key-27265a5210557be7188ab8058a8469dc", "key-e55d96dcfddf4f4f77f45d6a24b7c60a"
GUEST, CODE = "guest-9b4bb6afdc399410795795fd89b2117b", "3T345-68YHF"


@pytest.fixture
def old(lobbies):
    return shutil.copytree(RELEASE / "server", lobbies.folder, copy_function=shutil.copyfile)


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in files}


def check_is_whole(lobby):
    assert rows(lobby, "SELECT name FROM accounts ORDER BY name") == [
        (name,) for name in ("ada", "bo", "cy", "guest")
    ]
    assert lobby.accounts.holder_of(CY).name == "cy"
    assert lobby.game_of(lobby.accounts.with_code(CODE)) is lobby.games.live["YCGH5"]
    (path,) = (RELEASE / "server").glob("games/*/*.jambo")
    assert lobby.games.live["YCGH5"].match.replay == load(path)
    assert game_rows.wins_and_losses(lobby.store.database.reader, ADA) == (1, 0)


async def test_it_happens_once_and_keeps_the_original(lobbies, old):
    for _ in range(2):
        check_is_whole(await lobbies.open())
    assert contents(old / "before-database") == contents(RELEASE / "server")
    assert not (old / "games").exists()


async def test_the_first_database_that_was_released_opens(lobbies):
    shutil.copytree(FIXTURES / "41cefc6" / "server", lobbies.folder, copy_function=shutil.copyfile)
    check_is_whole(await lobbies.open())


@pytest.mark.parametrize("text", [f"{CODE}\n", f"\ufeff{CODE.lower()}\r\n"])
async def test_a_guests_code_as_an_editor_saves_it(lobbies, old, text):
    (old / "players" / GUEST / "guest-code").write_bytes(text.encode())
    check_is_whole(await lobbies.open())


@pytest.mark.parametrize("folder", [f"players/{GUEST}", f"players/{ADA}", "games/YCGH5"])
async def test_a_copy_of_a_folder_is_skipped(lobbies, old, caplog, folder):
    shutil.copytree(old / folder, old / f"{folder}.bak")
    check_is_whole(await lobbies.open())
    assert f"skipped {old / folder}.bak" in caplog.text
    assert (old / "before-database" / f"{folder}.bak").is_dir()


async def test_a_name_lost_with_the_settings_is_found_in_the_games(lobbies, old, caplog):
    for identity in (CY, GUEST):
        (old / "players" / identity / "settings.json").write_text("")
    check_is_whole(lobby := await lobbies.open())
    assert VisitorSettings(lobby.accounts.find(CY)).problem is None
    assert "the file is empty" in caplog.text


async def test_what_a_full_disk_left_out_does_not_cost_the_game(lobbies, old, caplog):
    shutil.rmtree(old / "players" / GUEST)
    (old / "games/YCGH5/terms.json").write_text("")
    lobby = await lobbies.open()
    guest = lobby.accounts.find(GUEST)
    assert lobby.game_of(guest).options.is_private
    assert "guest cannot log in; `jambo admin invite --recover`" in caplog.text


async def test_a_damaged_game_is_logged_and_kept(lobbies, old, caplog):
    (path,) = old.glob("games/*/*.jambo")
    path.write_bytes(b"rubbish")
    assert not (await lobbies.open()).games.live
    assert f"skipped {path}: this is not a Jambo replay" in caplog.text
    assert (old / "before-database" / path.relative_to(old)).read_bytes() == b"rubbish"


async def test_a_game_that_ended_as_the_server_died_reaches_both_players(lobbies, old):
    (path,) = old.glob("games/*/*.jambo")
    with closing(Recorder.reopen(path)) as recorder:
        recorder.resign(0)
    lobby = await lobbies.open()
    await lobby.store.replays.deliver()
    assert not lobby.games.live
    assert len(list(old.glob(f"players/*/replays/{path.name}"))) == 2


async def test_a_later_migration_is_applied_whole_or_not_at_all(lobbies, old, monkeypatch):
    await lobbies.open()
    released, further = database.MIGRATIONS, "CREATE TABLE further (number);"
    monkeypatch.setattr(database, "MIGRATIONS", (*released, further, "rubbish;"))
    with pytest.raises(database.StoreError, match="syntax error"):
        await lobbies.open()
    monkeypatch.setattr(database, "MIGRATIONS", (*released, further))
    check_is_whole(lobby := await lobbies.open())
    assert rows(lobby, "SELECT * FROM further") == []
    monkeypatch.undo()
    with pytest.raises(database.StoreError, match="newer Jambo"):
        await lobbies.open()


async def test_the_database_is_private_and_has_a_write_ahead_log(lobbies):
    await lobbies.open()
    path = lobbies.folder / database.DATABASE_FILE
    assert path.stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(path)) as connection:
        assert database.value_of(connection, "PRAGMA journal_mode") == "wal"
