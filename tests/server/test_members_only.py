"""A club that only its members can enter, by `club.toml` or by `--authorized-keys`."""

import re

import pytest

from tests.server.clients import until
from tests.server.test_admin import admin
from tests.server.test_authorized_keys import line_of
from tests.server.test_invitations import ASKED, invite
from tests.server.test_plain import Listener


@pytest.fixture(params=["club.toml", "--authorized-keys"])
async def club(request, serve, host, tmp_path):
    if request.param == "club.toml":
        (host.data / "club.toml").write_text("members_only = true")
        return await serve()
    (tmp_path / "friends").write_text(line_of(host, "ada"), encoding="utf-8")
    return await serve(authorized_keys=tmp_path / "friends")


async def add_key(host, member, new_key):
    """With the command that Account shows."""
    await member.type("account", "Your account")
    shown = re.search(r"(\S+)@127.0.0.1 (link \S+)", await member.type("add a key", "works once"))
    assert "put new-key@ before" in (await host.run("stranger", shown[2])).errors
    assert (await host.run(new_key, shown[2], user=shown[1])).status == 0


async def test_strangers_and_guests_are_refused_told_why_and_logged(club, caplog):
    guest = await club.lobby.accounts.create(None, "di")
    for name, user, words in [
        ("stranger", None, "members only"),
        ("guest", None, "members only"),
        ("guest", "ada", "members only"),
        ("guest", guest.unseen_code, "members only"),
        ("guest", "22222-33333", "That code is wrong"),
        ("stranger", "new-key", "members only"),
    ]:
        for command in ("top", "plain"):
            caplog.clear()
            outcome = await club.run(name, command, user=user)
            assert outcome.status != 0
            assert words in outcome.errors + outcome.output.decode()
            assert caplog.text.count("refused 127.0.0.1: not a member") == 1
            assert user is None or user not in caplog.text
    caplog.clear()
    assert (await club.run("stranger", "top", options=["-oBatchMode=yes"])).status == 255
    await until(lambda: "not a member" in caplog.text)
    assert len(admin(club.data, "players").splitlines()) == 5


async def test_an_invited_member_gets_in_by_code_or_by_name(club):
    code = invite(club.data, "Jo")
    await Listener.connect(club, "stranger", "Welcome to Jambo, Jo.", user=code)
    jo = await Listener.connect(club, "stranger", ASKED, user="jo")
    await jo.type(code, "Welcome to Jambo, Jo.")
    await (await Listener.connect(club, "guest", ASKED, user="jo")).type("", "members only")
    assert "members only" in (await club.run("guest", "top", user="jo")).errors


async def test_members_add_keys(club):
    code = invite(club.data, "Jo")
    await add_key(club, await Listener.connect(club, "guest", user=code), "jos-laptop")
    await add_key(club, await Listener.connect(club, "ada"), "adas-laptop")
    await Listener.connect(club, "jos-laptop", "Welcome to Jambo, Jo.")
    await Listener.connect(club, "adas-laptop", "Welcome to Jambo, ada.")
    assert (await club.run("guest", "games", user=code)).status == 0
    assert (await club.run("stranger", "link", code, user="new-key")).status == 1


async def test_an_added_key_obeys_the_line_of_the_key_that_added_it(serve, host, tmp_path):
    listed = tmp_path / "friends"
    listed.write_text(line_of(host, "ada") + line_of(host, "desktop"), encoding="utf-8")
    await serve(authorized_keys=listed)
    for old, new in (("ada", "desktop"), ("ada", "laptop"), ("laptop", "phone")):
        await add_key(host, await Listener.connect(host, old), new)

    async def statuses(text):
        listed.write_text(text, encoding="utf-8")
        return [(await host.run(name, "top")).status for name in ("desktop", "phone")]

    assert await statuses(line_of(host, "ada")) == [255, 0]
    assert await statuses(line_of(host, "desktop")) == [0, 255]
    assert await statuses(line_of(host, "ada", 'from="192.0.2.1"')) == [255, 255]


async def test_a_backup_stays_members_only(lobbies, tmp_path):
    await lobbies.open()
    (lobbies.folder / "club.toml").write_text("members_only = true")
    admin(lobbies.folder, "backup", tmp_path / "backup")
    assert (tmp_path / "backup/club.toml").read_text() == "members_only = true"


@pytest.mark.parametrize("name", ["tuesday-traders.example.org", f"{'long-' * 8}name.org"])
async def test_a_command_with_a_long_address_is_shown_whole(serve, host, name):
    (host.data / "club.toml").write_text(f"members_only = true\naddress = '{name}:2222'")
    await serve()
    ada = await host.script("ada")
    await ada.do("a", "Add a key", "a", "works once")
    await ada.see(f"new-key@{name}")
    gap = " " if len(name) < 30 else r"\W+"  # on one line, if that fits
    await until(lambda: re.search(rf"\.org{gap}link{gap}(\w{{5}}-){{2}}\w{{5}} ", ada.text))
