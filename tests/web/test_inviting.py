"""Inviting a friend by a link, from a terminal and from a browser."""

import re

import pytest

from jambo_tui.server.lobby import lobby as lobby_module
from tests.server.clients import until
from tests.server.club.members import RATED, SLOW
from tests.server.notifications.test_pages import scanned
from tests.server.test_plain import Listener
from tests.web.clients import parse, text_of

INVITES = "ada invites you to a game of Jambo"
NO_GAME = "This link leads to no game"


def address_in(text):
    return re.search(r"http://127\.0\.0\.1:\d+/(join/\w{5})", text)[1]


async def text_at(http, address):
    async with http.get(f"/{address}") as reply:
        return text_of(parse((await reply.text()).partition("<main")[2].partition("</main>")[0]))


async def invitation(club, terms=SLOW):
    ada = club.lobby.accounts.named("ada")
    made = await club.lobby.club.challenges.make(ada, None, terms, has_code=True)
    return made, f"join/{made.code}"


async def test_a_code_at_80_by_24_scans_and_one_tap_seats_a_newcomer(club):
    ada = await club.host.visit("ada")
    await ada.do("n", "Invite a friend", "i", "Play over days", "n", "Scan the code")
    await ada.see("Waiting for an opponent")
    address, http = address_in(ada.text), club.http()
    assert scanned(ada.text) == [f"{club.url}/{address}"]
    for _ in range(10):  # as chat programs do
        assert INVITES in await text_at(http, address)
    assert club.lobby.offers
    assert not club.lobby.games.live
    await http.post(f"/{address}", data={"name": "Zoe", "sit": "yes"})
    await ada.see("Zoe")
    (game,) = club.lobby.games.live.values()
    assert (sorted(game.names), game.options.is_private) == (["Zoe", "ada"], True)


async def test_a_slow_invitation_in_plain_is_accepted_by_a_member_and_then_leads_to_the_game(club):
    ada = await Listener.connect(club.host, "ada")
    await ada.type("invite")
    address = address_in(await ada.type("play over days", "QR code"))
    assert scanned(await ada.type("qr code")) == [f"{club.url}/{address}"]
    bo = await club.visit("bo", address)
    await bo.see(INVITES)
    await bo.see("casual game. Move whenever you look in, within 3 days")
    assert club.lobby.club.challenges.waiting
    await bo.use("Sit down")
    await bo.until(lambda: bo.state["address"] == address.replace("join", "games"))
    await bo.close()
    again = await club.visit("bo", address)
    await again.until(lambda: again.state["address"] == address.replace("join", "games"))
    await (await club.visit("cy", address)).see("The seat is taken")
    assert "This invitation has been used" in await text_at(club.http(), address)


async def test_a_link_from_the_start_dialog_is_casual_so_that_a_guest_can_accept(club):
    ada = await club.visit("ada", "start")
    await ada.use("a friend with a link")
    await ada.do("Send it", "Send a friend this link")
    address = address_in(ada.text)
    assert f'data-copy="{club.url}/{address}"' in ada.html
    await (await club.visit("Zoe", address)).use("Sit down")
    await until(lambda: club.lobby.games.summaries(club.lobby.accounts.named("Zoe")))


async def test_a_guest_is_told_that_a_rated_invitation_is_not_for_them(club):
    _, address = await invitation(club, RATED)
    assert "Sit down" not in await text_at(club.http(), address)
    zoe = await club.visit("Zoe", address)
    await zoe.see("Guests can only play casual games, so ask ada")
    await zoe.use("Sit down")
    assert zoe.notices == ["Guests can only play casual games."]


async def test_ones_own_link_shows_the_invitation_and_a_withdrawn_one_says_so(club):
    _, address = await invitation(club)
    ada, bo = await club.visit("ada", address), await club.visit("bo", address)
    await ada.see("Send a friend this link")
    await bo.see(INVITES)
    await ada.use("Withdraw")
    await bo.see(closed := "ada's invitation is no longer open")
    for _ in range(10):  # which is no guessing
        assert closed in await text_at(club.http(), address)


@pytest.mark.parametrize("route", ["join", "replay"])
async def test_guessing_links_counts_against_the_limit_on_codes(club, route):
    _, address = await invitation(club)
    http = club.http()
    for letter in "ABCDE":
        assert "cut short" in await text_at(http, f"{route}/2222{letter}")
    assert "Too many wrong codes" in await text_at(http, address)
    await (await club.visit("bo", address)).hear("Too many wrong codes")


async def test_a_players_own_code_in_a_link_is_like_any_wrong_one(club):
    code = (await club.lobby.accounts.create(None, "Zoe")).unseen_code
    assert club.lobby.accounts.with_code(code)
    await (await club.visit("bo", f"join/{code}")).see(NO_GAME)


async def test_a_table_outlasts_its_hosts_trip_to_a_chat(club, monkeypatch):
    monkeypatch.setattr("jambo_tui.server.web.connection.GRACE_SECONDS", 0)
    lobby, ada = club.lobby, await club.visit("ada", "invite")
    await ada.do("Play now", "Waiting for an opponent")
    address = address_in(ada.text)
    assert ada.state["address"] == address
    await ada.close()
    await until(lambda: not lobby.activities)
    back = await club.visit("ada", address, ada.http)
    await back.see("Waiting for an opponent")
    await back.close()
    await until(lambda: not lobby.activities)
    bo = await club.visit("bo", address)
    await bo.see("ada has stepped away")
    await bo.use("Sit down")
    await until(lambda: lobby.games.live)
    back = await club.visit("ada", address, ada.http)
    await back.until(lambda: back.state["address"] == address.replace("join", "games"))


async def test_an_unattended_table_is_not_listed_and_closes_in_the_end(club, monkeypatch):
    lobby = club.lobby
    ada, bo = map(lobby.accounts.named, ("ada", "bo"))
    offer = await lobby.offer(ada, is_private=False)
    assert lobby.keep_table(ada)
    lobby.leave(ada)
    await lobby.remove_expired()
    assert (lobby.offer_of(ada), lobby.offers_for(bo)) == (offer, [])
    later = lobby_module.now() + lobby_module.UNATTENDED_SECONDS
    monkeypatch.setattr(lobby_module, "now", lambda: later)
    await lobby.remove_expired()
    assert not lobby.offers


async def test_to_quit_closes_the_table(club):
    ada = await club.host.visit("ada")
    await ada.do("n", "Invite a friend", "i", "Play now", "n", "Scan the code", "k", "stays open")
    ada.press("q")
    await until(lambda: not club.lobby.activities)
    assert not club.lobby.offers
