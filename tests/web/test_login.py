"""Coming in by a browser: with a name, a code or a link."""

import asyncio
import time
from types import SimpleNamespace

from yarl import URL

from jambo_tui.server.store import browser_rows
from tests.server.lobbies import rows, unwritable
from tests.server.test_admin import admin
from tests.web.forms import fetch, invite, start_with, submit


def names(club):
    return [name for (name,) in rows(club.lobby, "SELECT name FROM accounts WHERE is_guest")]


async def test_a_newcomer_goes_on_to_the_address_and_is_kept(club):
    http = club.http()
    landing = await fetch(http, "/rules/cards")
    assert all(words in landing.text for words in ("Jambo club", "Rüdiger Dorn", "unofficial"))
    assert not names(club)  # a crawler gets no further

    answer = await submit(http, "/rules/cards", name=" Zoe\u0308 ")
    assert (answer.is_club, answer.path, names(club)) == (True, "/rules/cards", ["Zoë"])
    await (await club.visit("Zoë", http=http)).close()
    await club.start()  # they have left nothing, which would be the end of a terminal's guest
    await club.visit("Zoë", http=http)
    await club.host.wait_until_online("Zoë")


async def test_the_cookie_is_guarded_and_stored_as_a_hash(club):
    reply = await club.http().post("/", data={"name": "Zoë"}, allow_redirects=False)
    (cookie,) = reply.cookies.values()
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", "")
    stored = b"".join(path.read_bytes() for path in club.host.data.glob("jambo.sqlite*"))
    assert cookie.value.encode() not in stored
    assert (digest := browser_rows.id_of(cookie.value)).encode() in stored
    assert not (await fetch(club.http(), headers={"Cookie": f"{cookie.key}={digest}"})).is_club


async def test_a_double_tap_makes_one_account_and_either_answer_logs_in(club):
    form = {"nonce": (await fetch(club.http())).nonce, "name": "Zoë"}
    taps = [fetch(club.http(), "/", "POST", data=form) for _ in range(2)]
    assert [answer.is_club for answer in await asyncio.gather(*taps)] == [True, True]
    assert names(club) == ["Zoë"]
    assert "That name is taken" in (await submit(club.http(), name="Zoë")).text


async def test_a_name_or_a_code_that_will_not_do_is_told_why(club):
    for fields, words in (
        ({"name": "ADA"}, "If it is yours, use your code"),
        ({"name": "!!"}, "needs a letter"),
        ({"name": '"><script>' * 9}, "at most"),
        ({"name": "K7M2X-9ABCD"}, "That code is wrong"),
        ({"code": "nonsense"}, "That code is wrong"),
    ):
        answer = await submit(club.http(), **fields)
        assert (answer.status, words in answer.text, "<script" in answer.html) == (422, True, False)
    assert not names(club)
    assert (await submit(club.http(), code=" k7m2x")).path == "/join/K7M2X"
    assert (await submit(club.http(), name="")).is_club
    assert names(club) == ["Guest"]


async def test_a_login_leads_to_no_other_site(club):
    http = await club.log_in("ada")
    for path in ("//example.invalid/x", "/%2Fexample.invalid", "/%5Cexample.invalid", "/%09/x"):
        address = URL(club.url + path, encoded=True)
        reply = await http.post(address, data={"name": "x"}, allow_redirects=False)
        assert reply.headers["Location"] == "/" + path.lstrip("/")


async def test_a_members_club_shows_others_no_address(site):
    guest = await (await site.start()).log_in("guest")
    await start_with(site, "members_only = true")
    for http in (site.http(), guest):
        for path in ("/", "/rules", "/games/ABCDE", "/join/ABCDE", "/replay/ABCDE"):
            assert "This club is for members" in (await fetch(http, path)).text
    assert "members only" in (await submit(site.http(), name="Zoë")).text
    code = invite(site, "Jo")["code"]
    assert (await submit(guest, "/rules", code=code.lower().replace("-", " "))).is_club


async def test_a_browser_is_a_member_only_while_its_key_is_listed(site, tmp_path):
    (keys := tmp_path / "keys").write_bytes(line := site.host.key("ada").export_public_key())
    http = await (await site.start(authorized_keys=keys)).log_in("ada")
    assert (await fetch(http)).is_club
    assert not (await submit(site.http(), name="Zoë")).is_club
    for changed in (site.host.key("bo").export_public_key(), b'command="replays" ' + line):
        keys.write_bytes(changed)
        assert "members only" in (await fetch(http)).text


async def test_an_invitation_is_used_up_only_by_its_button(site, caplog):
    club = await start_with(site, "members_only = true")
    invitation, phone = invite(club, "Jo"), club.http()
    path = invitation["path"]
    assert invitation["url"] == club.url + path
    assert invitation["url"] in invitation["message"]
    assert "Play as Jo" in (await fetch(club.http(), path)).text  # a chat program's preview

    form = {"nonce": (await fetch(phone, path)).nonce}
    await fetch(club.http(), path, "POST", data=form)  # the first tap, whose answer is dropped
    assert (await fetch(phone, path, "POST", data=form)).is_club
    assert (await fetch(phone, path)).is_club

    assert "has been used" in (await fetch(club.http(), path)).text
    assert (await fetch(club.http(), path, "POST", data={"nonce": "0" * 32})).status == 410
    assert (await submit(club.http(), code=invitation["code"])).is_club
    secret = path.rpartition("/")[2]
    stored = b"".join(each.read_bytes() for each in club.host.data.glob("jambo.sqlite*"))
    assert secret not in caplog.text
    assert secret.encode() not in stored


async def test_one_who_is_logged_in_as_another_is_asked(club):
    http, path = await club.log_in("ada"), invite(club, "Jo")["path"]
    assert "logged in as ada. Switch to Jo Stay ada" in (await fetch(http, path)).text
    await submit(http, path)
    await club.visit("Jo", http=http)
    await club.host.wait_until_online("Jo")
    assert not club.lobby.store.browsers.of(club.lobby.accounts.named("ada"))


async def test_links_and_logins_expire(club, monkeypatch):
    clock = SimpleNamespace(days=0, time=lambda: time.time() + clock.days * browser_rows.DAY)
    monkeypatch.setattr(browser_rows, "time", clock)
    monkeypatch.setattr("jambo_tui.server.store.browsers.time", clock)
    regular, absent = await club.log_in("ada"), await club.log_in("bo")
    path = invite(club, "Jo")["path"]
    clock.days = 15
    assert (await fetch(club.http(), path)).status == 410
    await club.visit("ada", http=regular)
    await club.lobby.store.database.drain()
    clock.days = 366
    assert [(await fetch(http)).is_club for http in (regular, absent)] == [True, False]


async def test_the_host_is_told_how_far_a_link_reaches(site):
    await start_with(site, "")
    assert "only on this computer" in admin(site.host.data, "invite", "Jo")
    await site.stop()
    (site.host.data / "club.toml").write_text("[web]\nurl = 'https://jambo.example.org'")
    assert invite(site, "Al")["url"].startswith("https://jambo.example.org/welcome/")


async def test_a_full_disk_is_named_and_uses_up_no_link(club, caplog):
    await club.lobby.store.database.drain()
    path = invite(club, "Jo")["path"]
    with unwritable(club.lobby), caplog.at_level("CRITICAL", "jambo_tui"):
        assert "cannot store it" in (await submit(club.http(), name="Zoë")).text
        assert "cannot store it" in (await submit(club.http(), path)).text
    assert (await submit(club.http(), path)).is_club


async def test_a_refused_form_is_not_remembered(club):
    http = club.http()
    form = {"nonce": (await fetch(http)).nonce, "name": "ada"}
    assert "Choose another" in (await fetch(http, "/", "POST", data=form)).text
    admin(club.host.data, "rename", "ada", "Zoe")
    club.lobby.refresh()
    assert (await fetch(http, "/", "POST", data=form)).is_club
