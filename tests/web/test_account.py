"""The browsers of an account: adding them, and all that shuts them out."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from aiohttp import WSServerHandshakeError

from jambo_tui.server.store.browser_rows import MOST_BROWSERS
from tests.reference.test_stored_files import FIXTURES
from tests.server.clients import GUEST_CODE
from tests.server.lobbies import rows
from tests.server.test_admin import admin
from tests.server.test_plain import Listener
from tests.web.forms import fetch, invite, submit

LINK = re.compile(r"/welcome/\w+")
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"


async def check_is_shut_out(club, http):
    assert not (await fetch(http)).is_club
    with pytest.raises(WSServerHandshakeError, match="403"):
        await club.visit("", http=http)


async def test_a_member_at_a_terminal_gets_a_link_for_their_phone(club):
    ada = await club.host.visit("ada")
    await ada.do("a", "Your account", "p", "Log in another device")
    phone = club.http()
    phone.headers["User-Agent"] = IPHONE
    path = club.host.app("ada").session.stack[-1].page().link.removeprefix(club.url)
    assert (await submit(phone, path)).is_club
    await ada.do("escape", "Under way", "a", "Your account", "b", "Safari on iPhone")
    await ada.do("1", "Log that browser out?", "y", "That browser is logged out")
    await check_is_shut_out(club, phone)


async def test_a_guest_goes_on_to_another_device_and_adds_a_key(club):
    phone = await club.visit("guest", "account")
    await phone.use("Play on another device")
    await phone.see("/welcome/")
    tablet = club.http()
    assert (await submit(tablet, LINK.search(phone.text)[0])).is_club
    second = await club.visit("guest", "account", http=tablet)
    await second.use("Add an SSH key")
    await second.see(" link ")
    code = re.search(r" link (\S+)", second.text)[1]
    assert (await club.host.run("new", "link", code)).status == 0
    await Listener.connect(club.host, "new", "Welcome to Jambo, guest.")
    assert [(await fetch(http)).is_club for http in (phone.http, tablet)] == [True, True]


@pytest.mark.parametrize("address", ["add-browser", "add-key"])
async def test_a_link_from_elsewhere_neither_makes_nor_ends_a_secret(club, address):
    store, ada = club.lobby.store, club.lobby.accounts.named("ada")
    http = await club.log_in("ada")
    link = await store.browsers.issue_link(ada)
    client = await club.visit("ada", address, http)
    await client.ask(address=address)
    assert client.state["address"] == "account"
    assert not store.keys.is_awaiting_key(ada)
    assert (await submit(club.http(), f"/{link}")).is_club


async def test_removing_a_key_keeps_only_the_browser_that_did_it(club):
    code = club.lobby.store.keys.issue_code(club.lobby.accounts.named("ada"))
    assert (await club.host.run("new", "link", code)).status == 0
    other = await club.log_in("ada")
    phone = await club.visit("ada", "account")
    await phone.do(
        "Remove",
        "1 other browser will be logged out",
    )
    await phone.use("Remove it")
    await phone.hear("The key is removed")
    assert [(await fetch(http)).is_club for http in (phone.http, other)] == [True, False]


async def test_a_new_code_keeps_only_the_browser_that_asked_for_it(club):
    other = await club.log_in("guest")
    phone = await club.visit("guest", "account")
    await phone.do("Get a new code", "1 other browser will be logged out", "Replace it", "Write")
    await check_is_shut_out(club, other)
    assert (await fetch(phone.http)).is_club
    assert not phone.ended
    assert (await submit(other, code=GUEST_CODE.search(phone.text)[0])).is_club


async def test_a_code_typed_in_the_club_outlasts_a_reload(club):
    phone = await club.visit("guest", "code")
    await phone.see("Enter a code")
    field = phone.find("K7M2X").get("data-control")
    await phone.send(control=field, value=invite(club, "Jo")["code"])
    await club.host.wait_until_online("Jo")
    await club.start()
    await club.visit("", http=phone.http)
    await club.host.wait_until_online("Jo")


async def test_logging_out_ends_the_visit_the_cookie_and_its_link(club):
    phone = await club.visit("ada", "account")
    path = await club.lobby.store.browsers.issue_link(club.lobby.accounts.named("ada"))
    await phone.do("Log out", "To come back")
    await phone.use("Log out")
    await phone.hear("logged out")
    await check_is_shut_out(club, phone.http)
    assert (await fetch(club.http(), f"/{path}")).status == 410


async def test_past_the_limit_the_browser_that_was_away_longest_is_out(club):
    first = await club.visit("ada")
    others = [await club.log_in("ada") for _ in range(MOST_BROWSERS)]
    await first.hear("logged out")
    await check_is_shut_out(club, first.http)
    assert (await fetch(others[0])).is_club


async def test_the_host_shuts_browsers_out(club):
    ada, bo, cy = [await club.visit(name) for name in ("ada", "bo", "cy")]
    admin(club.host.data, "ban", "ada", "--yes")
    admin(club.host.data, "remove", "bo", "--yes")
    path = invite(club, "cy", "--recover")["path"]
    for client, words in ((ada, "banned"), (bo, "no longer on this server"), (cy, "logged out")):
        await client.hear(words)
        await check_is_shut_out(club, client.http)
    assert "You are banned" in (await fetch(ada.http)).text
    assert (await submit(cy.http, path)).is_club


async def test_the_last_release_without_browsers_opens_whole(lobbies):
    shutil.copytree(FIXTURES / "46b8457/server", lobbies.folder, copy_function=shutil.copyfile)
    with closing(sqlite3.connect(lobbies.folder / "jambo.sqlite")) as old:
        tables = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        queries = [f"SELECT * FROM {name}" for (name,) in tables if name != "server"]
        before = [old.execute(query).fetchall() for query in queries]
    lobby = await lobbies.open()
    assert [rows(lobby, query) for query in queries] == before
    guest, jo = map(lobby.accounts.with_code, ("WDYGU-7HF6V", "4C8MA-8YF2U"))
    assert [game.opponent for game in lobby.games.summaries(guest)] == ["ada"]
    await lobby.store.browsers.log_in(jo, "A browser")
    assert [each.label for each in lobby.store.browsers.of(jo)] == ["A browser"]
