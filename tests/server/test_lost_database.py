"""A database that is lost, damaged or locked, and the backups that guard against it."""

import asyncio
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.limits import Limits
from jambo_tui.server.server import serving
from jambo_tui.server.store import account_rows, database, folder_import, homes
from jambo_tui.server.store.host_key import host_key
from jambo_tui.server.store.store import MARKER_FILE, check_folder
from tests.reference.test_stored_files import FIXTURES
from tests.server.club.members import SLOW, beat, begin, members
from tests.server.lobbies import Lobbies, rows, settled
from tests.server.test_admin import admin
from tests.server.test_migration import ADA, CY, GUEST, check_is_whole, contents


def copy_of(release, folder):
    return shutil.copytree(FIXTURES / release / "server", folder, copy_function=shutil.copyfile)


def overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)


ACCIDENTS = {
    "deleted": (Path.unlink, "is missing"),
    "emptied": (lambda path: path.write_bytes(b""), "is empty"),
    "one line": (lambda path: path.write_bytes(b"\n"), "is damaged"),
    "cut short": (lambda path: os.truncate(path, 10_000), "is damaged"),
    "header": (lambda path: overwrite(path, 0, b"rubbish"), "is damaged"),
    "page": (lambda path: overwrite(path, 3 * 4096, b"\xff" * 4096), "is damaged"),
}


async def check_is_refused(folder, cause, backup):
    before = contents(folder)
    words = f"jambo.sqlite {cause}.*--data BACKUP.*admin rebuild"
    with pytest.raises(Refused, match=words):
        async with serving(folder, "127.0.0.1", 0, Limits()):
            pass
    for command in (["players"], ["backup", backup]):
        assert f"jambo.sqlite {cause}" in admin(folder, *command, status=1)
    assert contents(folder) == before
    assert not backup.exists()


@pytest.mark.parametrize("accident", ACCIDENTS)
@pytest.mark.parametrize("release", ["41cefc6", "42d22aa"])
async def test_a_released_folder_is_refused_and_left_alone(tmp_path, release, accident):
    folder, (happen, cause) = copy_of(release, tmp_path / "a?b#c"), ACCIDENTS[accident]
    happen(folder / "jambo.sqlite")
    await check_is_refused(folder, cause, tmp_path / "backup")


@pytest.mark.parametrize("accident", ["deleted", "emptied", "one line", "page"])
async def test_so_is_that_of_a_killed_server_with_its_log(lobbies, tmp_path, accident):
    await lobbies.open()
    lobby = await lobbies.open()
    await lobby.store.database.write(lambda db: db.execute("UPDATE totals SET stored = 1"))
    folder = shutil.copytree(lobbies.folder, tmp_path / "killed")
    (folder / MARKER_FILE).unlink()
    assert (folder / "jambo.sqlite-wal").stat().st_size
    check_folder(folder)
    happen, cause = ACCIDENTS[accident]
    happen(folder / "jambo.sqlite")
    await check_is_refused(folder, cause, tmp_path / "backup")


@pytest.mark.parametrize("sign", ["marker", "original", "new account"])
async def test_each_sign_of_a_database_is_enough(lobbies, tmp_path, sign):
    folder = lobbies.folder
    shutil.copytree(FIXTURES / "648dd49/server/players" / CY, folder / "players" / CY)
    check_folder(folder)  # an old folder in which nobody has played a person
    lobby = await lobbies.open()
    if sign == "new account":
        await members(lobby, "di")
    await lobbies.close()
    if sign != "marker":
        (folder / MARKER_FILE).unlink()
    if sign != "original":
        shutil.rmtree(folder / "before-database")
    (folder / "jambo.sqlite").unlink()
    await check_is_refused(folder, "is missing", tmp_path / "backup")


@pytest.mark.parametrize("step", ["import_folder", "_copy_original", "_add_results"])
async def test_an_interrupted_import_begins_again(lobbies, monkeypatch, step):
    folder = copy_of("648dd49", lobbies.folder)
    (folder / "players" / CY / "settings.json").write_text("")  # the import writes new ones

    def interrupt(*_):
        raise OSError

    if step == "import_folder":
        (folder / "jambo.sqlite").touch()
    else:
        owner = folder_import._Import if step == "_add_results" else folder_import
        with monkeypatch.context() as patch, pytest.raises(OSError):  # noqa: PT011, PT012
            patch.setattr(owner, step, interrupt)
            await lobbies.open()
    check_is_whole(await lobbies.open())


async def test_with_no_backup_the_host_can_rebuild_it(lobbies):
    folder = copy_of("41cefc6", lobbies.folder)
    assert "no lost or damaged" in admin(folder, "rebuild", status=1)
    (folder / "jambo.sqlite").write_text("rubbish")
    before = contents(folder)
    assert "are lost" in admin(folder, "rebuild", typed="n\n", status=1)
    assert contents(folder) == before
    admin(folder, "rebuild", typed="y\n")
    lobby = await lobbies.open()
    await lobby.remove_expired()
    assert lobby.club.profile(ada := lobby.accounts.holder_of(ADA), ada).overall == (1, 0)
    assert lobby.accounts.find(GUEST).folder.exists()
    assert [path.read_text() for path in folder.glob("damaged-database-*/*")] == ["rubbish"]


def dump(folder):
    with closing(sqlite3.connect(folder / "jambo.sqlite")) as connection:
        return sorted(connection.iterdump())


async def test_a_restored_backup_is_whole_and_a_killed_one_blocks_nothing(
    lobbies, tmp_path, monkeypatch
):
    folder, backup = copy_of("42d22aa", lobbies.folder), tmp_path / "backup"
    await lobbies.open()
    with monkeypatch.context() as patch:  # it neither gets its name nor clears up
        patch.setattr(homes, "publish", lambda *_: None)
        patch.setattr(homes, "remove", lambda _: None)
        admin(folder, "backup", backup)
    assert len(list(tmp_path.glob("backup*.partial"))) == 1
    admin(folder, "backup", backup)
    assert dump(backup) == dump(folder)
    assert contents(backup / "players") == contents(folder / "players")
    restored = Lobbies(backup)
    assert len((await restored.open()).club.standings.leaderboard(9)) == 2
    await restored.close()


async def test_the_host_key_and_all_of_a_backup_are_synced(lobbies, tmp_path, monkeypatch):
    await members(await lobbies.open(), "ada")
    synced, backup = set(), tmp_path / "backup"
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    host_key(key := lobbies.folder / "host_key")
    admin(lobbies.folder, "backup", backup)
    written = [key, key.parent, backup, backup.parent, *backup.rglob("*")]
    assert [path for path in written if path.stat().st_ino not in synced] == []
    with closing(database.connect(backup / "jambo.sqlite")) as connection:
        assert database.value_of(connection, "PRAGMA fullfsync")


async def test_only_the_server_checkpoints(lobbies):
    lobby, path = await lobbies.open(), lobbies.folder / "jambo.sqlite"
    before = path.stat().st_size
    with closing(database.connect(path)) as other:
        other.execute("CREATE TABLE ballast AS SELECT zeroblob(6000000)")
    assert path.stat().st_size == before
    await members(lobby, "ada")
    assert path.stat().st_size > 6_000_000


@pytest.mark.parametrize("is_running", [False, True])
async def test_a_removed_players_messages_are_in_no_file(lobbies, tmp_path, is_running):
    lobby = await lobbies.open()
    await lobby.store.database.write(lambda db: db.execute("PRAGMA secure_delete = OFF"))
    ada, bo = await members(lobby, "ada", "bo")
    await beat(lobby, ada, bo)
    for number in range(3):
        await lobby.club.messages.send(bo, ada, f"a secret {number}")
    await lobby.store.database.write(lambda db: db.execute("DELETE FROM messages WHERE id = 2"))
    if not is_running:
        await lobbies.close()
    admin(lobbies.folder, "remove", "bo", "--yes")
    admin(lobbies.folder, "backup", tmp_path / "backup")
    if is_running:
        assert await lobby.store.database.was_changed_elsewhere()
    assert [path for path, data in contents(tmp_path).items() if b"a secret" in data] == []


async def test_writes_that_wait_for_a_lock_share_the_wait(lobbies, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.3)
    lobby = await lobbies.open()
    players, waits = await members(lobby, "ada", "bo", "cy"), []
    store, path = lobby.store.database, lobbies.folder / "jambo.sqlite"
    transaction = database.transaction

    def noting_wait(connection):
        waits.append(database.value_of(connection, "PRAGMA busy_timeout"))
        return transaction(connection)

    monkeypatch.setattr(database, "transaction", noting_wait)
    with closing(database.connect(path)) as other, transaction(other):
        for refusal, write in (
            (database.StoreError, lambda who: store.write(account_rows.set_stored, who.name, 1)),
            (Refused, lambda who: lobby.club.challenges.make(who, None, SLOW)),
        ):
            waits.clear()
            outcomes = await asyncio.gather(*map(write, players), return_exceptions=True)
            assert [type(each) for each in outcomes] == [refusal] * 3
            assert sum(waits) <= 310

    monkeypatch.setattr(database, "_BUSY_SECONDS", 60)
    with closing(database.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        (unlocking := threading.Timer(0.1, other.rollback)).start()
        assert await begin(lobby, *players[:2])
        unlocking.join()
    await settled(lobby)
    assert len(rows(lobby, "SELECT * FROM games")) == 1


@pytest.mark.parametrize("closed", [".", "jambo.sqlite", f"players/{ADA}"])
def test_another_users_files_are_not_taken_for_missing(tmp_path, monkeypatch, closed):
    folder = copy_of("41cefc6", tmp_path / "data")
    monkeypatch.setattr(os, "access", lambda path, _: path != folder / closed)  # root may do all
    assert f"no permission to read and write {folder / closed}" in admin(folder, "games", status=1)
