"""Names that would mislead, at every way in which a name arrives."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from jambo_tui.server.store.database import DATABASE_FILE
from tests.reference.test_stored_files import FIXTURES
from tests.server.hosting import MENU
from tests.server.test_admin import admin
from tests.server.test_plain import Listener

CYRILLIC_ADA = "\u0430da"
MISLEADING = {
    "\u3164": "invisible",
    "ada\u3164": "invisible",
    "d\u2800i": "invisible",
    CYRILLIC_ADA: "looks too much like ada",
    "\u0412\u041e": "looks too much like bo",
    "b0": "looks too much like bo",
    "anyone": "That name is reserved",
    "A former player": "That name is reserved",
    "Y\u043eu": "That name is reserved",
    "Greedy": "That name is reserved",
}


async def test_a_misleading_name_is_refused_with_its_cause(serve):
    host = await serve()
    cy = await Listener.connect(host, "cy")
    for name, cause in MISLEADING.items():
        assert cause in admin(host.data, "rename", "cy", name, status=1)
        await cy.type(f"settings\rname\r{name}", cause)
        await cy.type("back", "Jambo menu")
        arrival = (await host.run("guest", "plain", user=name)).output.decode()
        assert cause in arrival
        assert f"Welcome to Jambo, {name}." not in arrival
    await host.wait_until_online("cy")


async def test_the_screen_gives_the_cause(serve):
    host = await serve()
    di = await host.visit("di", user="\u3164", expect="invisible")
    await di.see(MENU)
    await di.click("choose your own")
    await di.do("", "know you as", f"{CYRILLIC_ADA}\r", "looks too much like")
    await host.wait_until_online("Trader")


async def test_names_in_any_script_are_allowed(lobbies):
    accounts = (await lobbies.open()).accounts
    names = "Ада Анна Ольга Ωμέγα 李明 민준 さくら محمد שרה प्रिया สมชาย Zoë Işık Nguyễn O’Neil Ian"
    for name in (*names.split(), "Анна Lee", "ada", "ada 2", "山田 たろう", "cy ❤️"):
        assert (await accounts.create(None, name)).name == name


async def test_stored_names_stay_and_are_protected(lobbies):
    shutil.copytree(FIXTURES / "42d22aa/server", lobbies.folder, copy_function=shutil.copyfile)
    with closing(sqlite3.connect(lobbies.folder / DATABASE_FILE)) as connection, connection:
        query = "UPDATE accounts SET name = ?1, skeleton = ?1 WHERE name = ?2"
        connection.executemany(query, [(CYRILLIC_ADA, "bo"), ("\u0441\u043e\u0441\u043e", "cy")])
    accounts = (await lobbies.open()).accounts
    ada, bo = (accounts.holder_of(f"key-{name.hex():0<32}") for name in (b"ada", b"bo"))
    assert (ada.name, bo.name) == ("ada", CYRILLIC_ADA)
    assert accounts.why_not_name(ada, "Ada") is None
    assert "looks too much like" in accounts.why_not_name(ada, "coco")


@pytest.mark.parametrize("name", ["anyone", CYRILLIC_ADA])
async def test_an_imported_name_stays(serve, host, name):
    host.add_account("di", name=name)
    await serve()
    assert f"Jambo, {name}." in (await host.run("di", "plain")).output.decode()
    assert b"Jambo, ada." in (await host.run("ada", "plain")).output
