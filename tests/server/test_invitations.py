"""Invited members, the question for a code, and what is stored of codes."""

import asyncio
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.store import account_rows
from tests.reference.test_stored_files import FIXTURES
from tests.server.clients import GUEST_CODE, until
from tests.server.club.members import RATED, begin
from tests.server.hosting import MENU
from tests.server.lobbies import rows
from tests.server.test_admin import admin
from tests.server.test_keys import key
from tests.server.test_migration import CODE, contents
from tests.server.test_plain import Listener

LINK = re.compile(r"127.0.0.1 (link) (\S+)")
ASKED = "Your code: "


def invite(folder, *arguments):
    printed = admin(folder, "invite", "--json", *arguments)
    return json.JSONDecoder().raw_decode(printed[printed.index("{") :])[0]["code"]


async def test_a_host_can_invite_before_the_server_has_ever_run(serve, host):
    shutil.rmtree(host.data)
    host.data.mkdir()
    (host.data / "club.toml").write_text('name = "Tea Club"\naddress = "jambo.example.org"')
    printed = admin(host.data, "invite", "Zoë")
    assert "Zoë, you are invited to play Jambo at Tea Club" in printed
    assert f"ssh -p 2222 {GUEST_CODE.search(printed)[0]}@jambo.example.org\n" in printed
    assert "assumes its usual port" in printed
    code = invite(host.data, "zoe", "--recover")

    await serve()
    assert host.server.fingerprint in printed
    await Listener.connect(host, "guest", "Welcome to Jambo, Zoë.", user=code.lower())
    printed = admin(host.data, "invite", "Jo")
    assert f"ssh -p {host.port} " in printed
    assert "Friends need --host 0.0.0.0" in printed
    help_text = (await host.run("guest", "help")).output.decode()
    assert f"ssh -p {host.port} jambo.example.org replay ID" in help_text


async def test_a_member_with_no_key_is_rated_and_lasts(lobbies):
    lobby = await lobbies.open()
    await lobby.remove_expired()
    jo, al = lobbies.invite("Jo"), lobbies.invite("Al")
    guest = await lobby.accounts.create(None, "di")
    for each in (jo, guest):
        await lobby.store.database.write(account_rows.set_seen, each.identity, 1.0)
    await lobby.remove_expired()
    assert (guest.is_removed, jo.is_removed) == (True, False)
    game = await begin(lobby, jo, al, RATED)
    assert game.options.is_rated


async def test_what_cannot_be_invited_changes_nothing(lobbies):
    lobby, folder = await lobbies.open(), lobbies.folder
    code = invite(folder, "Jo")
    admin(folder, "ban", lobbies.invite("Al").name, "--yes")
    for arguments, cause in [
        (["JO"], "add --recover"),
        (["J0"], "looks too much like Jo"),
        (["greedy"], "reserved"),
        ([" "], "needs a letter"),
        (["x" * 50], "at most"),
        (["Ed", "--recover"], "leave out --recover"),
        (["Zo\udceb"], "encoding"),
        (["Al", "--recover"], "is banned"),
    ]:
        assert cause in admin(folder, "invite", *arguments, status=1)
    (folder / "club.toml").write_text("adress = 'a.org'")
    assert "line 1: adress" in admin(folder, "invite", "Jo", "--recover", status=1)
    assert lobby.accounts.with_code(code).name == "Jo"
    assert rows(lobby, "SELECT count(*) FROM accounts") == [(2,)]


async def test_a_code_counts_whatever_key_the_client_has(serve):
    host = await serve()
    code = invite(host.data, "Jo")
    for name in ("ada", "stranger"):
        await Listener.connect(host, name, "Welcome to Jambo, Jo.", user=code)
    assert (await host.run("guest", "games", user=code, options=["-oBatchMode=yes"])).status == 0
    assert rows(host.lobby, "SELECT count(*) FROM accounts") == [(4,)]


async def test_recovering_lets_in_a_key_holder_and_makes_a_guest_a_member(serve):
    host = await serve()
    guest = await host.lobby.accounts.create(None, "di")
    old = guest.unseen_code
    for name in ("ada", "di"):
        code = invite(host.data, name, "--recover")
        visitor = await Listener.connect(host, "guest", f"Welcome to Jambo, {name}.", user=code)
        await visitor.type("account", "You are a member")
    assert host.lobby.accounts.with_code(old) is None
    await Listener.connect(host, "ada", "Welcome to Jambo, ada.")


async def waiting(host, name, user=None):
    task = asyncio.create_task(host.run(name, "wait", user=user))
    await until(lambda: host.server.access.waits)
    return task


async def test_recovering_ends_all_that_the_old_code_has_open(serve):
    host = await serve()
    old = invite(host.data, "Jo")
    jo, wait = await Listener.connect(host, "guest", user=old), await waiting(host, "guest", old)
    await jo.type("account", "Your account")
    link = LINK.search(await jo.type("add a key", "works once")).groups()
    new = invite(host.data, "Jo", "--recover")
    await jo.hear("has been replaced")
    assert await wait == (1, b"", "The code that you logged in with has been replaced.\n")
    assert "wrong, used or too old" in (await host.run("thief", *link)).errors
    assert "no longer works" in (await host.run("guest", "games", user=old)).errors
    assert (await host.run("guest", "games", user=new)).status == 0


async def test_who_replaces_their_own_code_stays_and_all_else_ends(serve):
    host = await serve()
    old = invite(host.data, "Jo")
    jo, wait = await Listener.connect(host, "guest", user=old), await waiting(host, "guest", old)
    await jo.type("account\rnew code\rreplace it", "shown only now")
    assert "has been replaced" in (await wait).errors
    await jo.type("go on\raccount", "You are a member")
    invite(host.data, "Jo", "--recover")
    await jo.hear("has been replaced")


async def test_a_removed_key_stops_waiting(serve):
    host = await serve()
    keys, ada = host.lobby.store.keys, host.lobby.accounts.named("ada")
    await keys.link(keys.issue_code(ada), key(1))
    wait = await waiting(host, "ada")
    await keys.remove(ada, keys.of(ada)[0])
    assert "no longer opens this account" in (await wait).errors


async def test_a_name_in_use_is_asked_for_its_code(serve, caplog):
    host = await serve()
    code = invite(host.data, "Jo")
    jo = await host.visit("guest", user="jo", expect="Jo already plays here")
    await jo.do("22222-33333\r", "That code is wrong", f"{code.lower()}x\x7f\r\n", MENU)
    await host.wait_until_online("Jo")
    with_key = await Listener.connect(host, "stranger", ASKED, user="jo")
    await with_key.type(f" {code.replace('-', ' ')} ", "Welcome to Jambo, Jo.")
    assert rows(host.lobby, "SELECT count(*) FROM accounts") == [(4,)]
    assert code not in caplog.text.upper()


async def test_the_question_can_be_declined_and_is_not_put_to_a_program(serve):
    host = await serve()
    leaver = await Listener.connect(host, "guest", ASKED, user="ada")
    leaver.client.press("ctrl+c")
    assert await leaver.client.status() == 1
    other = await Listener.connect(host, "guest", ASKED, user="ada")
    await other.type("", "You are a new player, called ada 2.")
    lines = (await host.run("guest", "plain", user="ada")).output.decode()
    assert "called ada 3" in lines
    assert ASKED not in lines
    assert "ada already plays here" in (await host.run("guest", "games", user="ada")).errors


async def test_the_question_ends_with_too_many_guesses_and_with_the_server(serve):
    host = await serve()
    guesser, slow = [await Listener.connect(host, "guest", ASKED, user="ada") for _ in range(2)]
    while "Too many wrong codes" not in guesser.reply:
        await guesser.type("22222-33333", "wrong")
    assert await guesser.client.status() == 1
    await serve.stop()
    await slow.hear("The server is stopping")


async def test_a_guest_is_told_truly_whether_their_code_will_work(serve):
    host = await serve()

    async def leave(typed, farewell, user=None):
        guest = await Listener.connect(host, "guest", user=user)
        await guest.type(f"{typed}quit", farewell)
        await guest.client.status()
        return user or GUEST_CODE.search(guest.client.output.decode())[0]

    assert host.lobby.accounts.with_code(await leave("go on\r", "code no longer works")) is None
    code = await leave("go on\rsettings\rname\rDi\rback\r", "kept for 90 days")
    await leave("", f"ssh -p {host.port} YOUR-CODE@127.0.0.1", user=code)
    assert host.lobby.accounts.with_code(code).name == "Di"


def files_with(folder, secrets):
    return [
        path for path, data in contents(folder).items() if any(s.encode() in data for s in secrets)
    ]


async def test_no_code_is_stored_and_those_of_a_release_still_work(lobbies, tmp_path):
    folder = shutil.copytree(
        FIXTURES / "41cefc6/server", lobbies.folder, copy_function=shutil.copyfile
    )
    old = [codes.login_code() for _ in range(200)]
    with closing(sqlite3.connect(folder / "jambo.sqlite")) as connection, connection:
        connection.execute("PRAGMA secure_delete = OFF")
        insert = """INSERT INTO accounts (identity, name, skeleton, guest_code, seen_at)
            VALUES (?, ?, ?, ?, 0)"""
        connection.executemany(insert, [(f"guest-{n}", n, n, code) for n, code in enumerate(old)])
        connection.execute("DELETE FROM accounts WHERE seen_at = 0 AND CAST(name AS INT) > 20")
    assert len(files_with(folder, [CODE])) == 2

    lobby = await lobbies.open()
    assert files_with(folder, [CODE, *old]) == []
    assert [lobby.accounts.with_code(code).name for code in (CODE, old[7])] == ["guest", "7"]
    assert lobby.accounts.with_code(CODE).is_guest
    new = [invite(folder, "Jo"), (await lobby.accounts.create(None, "di")).unseen_code]
    admin(folder, "backup", tmp_path / "backup")
    assert files_with(tmp_path, [CODE, *new]) == []
    with pytest.raises(Refused):  # nor is the hash a code
        lobby.find(lobby.accounts.with_code(CODE).code_hash, lobby.accounts.named("Jo"))


async def test_a_member_with_no_key_outlives_a_rebuild(lobbies):
    lobby = await lobbies.open()
    await lobby.accounts.make_home(jo := lobbies.invite("Jo"))
    await lobbies.close()
    (lobbies.folder / "jambo.sqlite").unlink()
    admin(lobbies.folder, "rebuild", "--yes")
    code = invite(lobbies.folder, "Jo", "--recover")
    assert (await lobbies.open()).accounts.with_code(code).identity == jo.identity
