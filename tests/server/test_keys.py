"""Adding a key with a one-time code, removing one, and a guest who becomes a key holder."""

import re

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.store import keys as keys_module
from tests.server.clients import GUEST_CODE, until
from tests.server.lobbies import start_game
from tests.server.test_plain import Listener

LINK = re.compile(r"127.0.0.1 (link) ([A-Z2-9-]{17})")


def key(number):
    return f"key-{number:032x}"


async def test_a_second_key_is_added_and_removed_on_the_full_screen(serve, caplog):
    host = await serve()
    ada = await host.script("ada")
    await ada.do("a", "You have 1 key", "a", "works once")
    command = (await until(lambda: LINK.search(ada.text))).groups()
    assert (await host.run("laptop", *command)).output.endswith(b"the account of ada.\n")
    assert "wrong, used or too old" in (await host.run("stranger", *command)).errors
    assert command[1] not in caplog.text

    laptop = await host.script("laptop")
    await ada.hear("logged in from somewhere else")
    await laptop.do("", "Jambo, ada!", "a", host.key("ada").get_fingerprint()[:19])
    await laptop.do("1", "Remove this key?", "y", "The key is removed")
    await Listener.connect(host, "ada", expect="Welcome to Jambo, ada 2.")
    folders = {account.name: account.folder for account in host.lobby.activities}
    assert folders["ada"] == host.home("ada") != folders["ada 2"]


async def test_a_guest_becomes_a_key_holder_in_the_plain_interface(serve):
    host = await serve()
    guest = await Listener.connect(host, "guest")
    guest_code = GUEST_CODE.search(guest.reply)[0]
    await guest.type("go on")
    await guest.type("new game")
    await guest.type("dummy", "1. draw")
    await guest.type("menu", "Jambo menu")
    await guest.type("account", "You are a guest")
    command = LINK.search(await guest.type("add a key", "Jambo menu")).groups()
    assert "no key" in (await host.run("guest", *command)).errors
    for name in ("desktop", "laptop"):
        assert (await host.run(name, command[0], command[1].lower())).status == 0
        guest = await Listener.connect(host, name, expect="Welcome to Jambo, guest.")
        await guest.type("account", "Your account")
        command = LINK.search(await guest.type("add a key", "Jambo menu")).groups()
    assert host.lobby.accounts.with_code(guest_code) is None
    await guest.type("account", "You have 2 keys")
    await guest.type("remove", "keep it")
    await guest.type("remove it", "The key is removed")
    await guest.type("continue", "1. Dummy")


async def test_a_guest_takes_their_seat_along(lobbies):
    lobby = await lobbies.open()
    guest, bo = await lobby.accounts.create(None, "ada"), await lobby.accounts.create(key(1), "bo")
    await lobby.accept(await lobby.offer(guest, False), bo)
    await lobby.store.keys.link(lobby.store.keys.issue_code(guest), key(2))
    lobby = await lobbies.open()
    ada = lobby.accounts.holder_of(key(2))
    assert (ada.name, ada.is_guest, ada.has_code) == ("ada", False, False)
    assert lobby.game_of(ada)


async def test_a_key_leaves_only_an_account_that_holds_nothing(lobbies):
    lobby = await lobbies.open()
    keys, game = lobby.store.keys, await start_game(lobby, "bo", "cy")
    ada, idle = [await lobby.accounts.create(key(number), "ada") for number in (1, 2)]
    code = keys.issue_code(ada)
    for used, words in ((game.identities[0], "games would be lost"), (key(1), "already")):
        with pytest.raises(Refused, match=words):
            await keys.link(code, used)
    assert await keys.link(code, key(2)) is lobby.accounts.holder_of(key(2)) is ada
    assert idle.is_removed
    assert not idle.folder.exists()


async def test_the_limits_on_codes_and_keys(lobbies, monkeypatch):
    lobby = await lobbies.open()
    keys, ada = lobby.store.keys, await lobby.accounts.create(key(0), "ada")
    with pytest.raises(Refused, match="cannot be removed"):
        await keys.remove(ada, *keys.of(ada))
    for number in range(1, 8):
        await keys.link(keys.issue_code(ada), key(number))
    with pytest.raises(Refused, match="at most 8 keys"):
        keys.issue_code(ada)
    ada.key_in_use = key(3)
    assert key(3) not in {each.id for each in keys.removable(ada)}

    await keys.remove(ada, keys.removable(ada)[0])
    revoked = keys.issue_code(ada)
    await keys.remove(ada, keys.removable(ada)[0])
    with pytest.raises(Refused, match="wrong, used or too old"):
        await keys.link(revoked, key(9))
    monkeypatch.setattr(keys_module, "LINK_SECONDS", 0)
    with pytest.raises(Refused, match="wrong, used or too old"):
        await keys.link(keys.issue_code(ada), key(9))
