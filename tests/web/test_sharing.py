"""The link to a finished game: who is shown it, and who may follow it."""

import aiohttp
import pytest

from tests.server.club.members import SLOW, beat, begin, give_up
from tests.server.lobbies import rows
from tests.server.notifications.test_delivery import configure
from tests.server.notifications.test_pages import scanned
from tests.web.test_inviting import INVITES, invitation, text_at

NOT_PUBLIC = "No public game has this link"


def players(club):
    return map(club.lobby.accounts.named, ("ada", "bo"))


async def public_game(club):
    return (await beat(club.lobby, *players(club))).options.code


async def look(club, address):
    """As someone who has not logged in."""
    return await club.visit(None, address, club.http())


async def assert_is_shut_out(club, address):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await look(club, address)


async def test_the_list_and_the_result_lead_to_a_code_that_scans(club):
    url = f"{club.url}/replay/{await public_game(club)}"
    cy = await club.host.visit("cy")
    await cy.do("h", "s share", "s", "Scan the code")
    await cy.see(url)
    assert scanned(cy.text) == [url]
    await cy.do("q", "Recent results", "enter", "Watch the replay")
    await cy.see(url)
    await cy.do("s", "Share this game")


async def test_a_game_that_has_just_ended_shows_its_link(club):
    ada, bo = players(club)
    code = (game := await begin(club.lobby, ada, bo)).options.code
    cy = await club.visit("cy", f"games/{code}")
    await give_up(club.lobby, game, bo)
    await cy.see("The game is over")
    await cy.press("enter")
    await cy.see(f"{club.url}/replay/{code}")


async def test_an_onlooker_steps_through_a_game_and_leaves_no_trace(club):
    address = f"replay/{await public_game(club)}"
    accounts, files = rows(club.lobby, "SELECT * FROM accounts"), set(club.host.data.rglob("*"))
    async with club.http().get(f"/{address}") as reply:
        assert 'id="view"' in await reply.text()
        assert not reply.cookies
    onlooker = await look(club, address)
    await onlooker.use("next move")
    await onlooker.press("a")
    assert onlooker.state["address"] == f"{address}/1-open/1"
    reloaded = await look(club, onlooker.state["address"])
    await reloaded.until(lambda: reloaded.state["address"] == onlooker.state["address"])
    await onlooker.do("Review", "come into the club")
    assert f'href="/{address}/1-open/1?login"' in onlooker.html
    assert "Your name" in await text_at(club.http(), f"{address}?login")
    for elsewhere in ("members", f"replay/{await public_game(club)}"):
        await reloaded.ask(address=elsewhere)
    assert reloaded.notices == ["There is no such page."] * 2
    assert not club.lobby.activities
    assert len(rows(club.lobby, "SELECT * FROM accounts")) == len(accounts)
    assert {each.suffix for each in set(club.host.data.rglob("*")) - files} <= {".jambo"}


async def test_the_server_stops_while_an_onlooker_is_there(club):
    onlooker = await look(club, f"replay/{await public_game(club)}")
    await club.stop()
    await onlooker.until(lambda: onlooker.socket.closed)
    assert onlooker.state["cause"] == "stopping"


async def test_an_onlooker_gets_neither_a_game_under_way_nor_any_other_page(club):
    address = f"replay/{(await begin(club.lobby, *players(club))).options.code}"
    assert "not over yet" in await text_at(club.http(), address)
    for each in (address, address.replace("replay", "games"), ""):
        await assert_is_shut_out(club, each)


async def test_a_private_game_has_no_link_and_only_its_players_replay_it(club):
    made, invited = await invitation(club, SLOW)
    _, bo = players(club)
    await give_up(club.lobby, await club.lobby.club.challenges.accept(made, bo), bo)
    address = f"replay/{made.code}"
    assert NOT_PUBLIC in await text_at(club.http(), address)
    await assert_is_shut_out(club, address)
    for route, words in (("replay", NOT_PUBLIC), ("share", NOT_PUBLIC)):
        await (await club.visit("cy", f"{route}/{made.code}")).hear(words)
    await (await club.visit("cy", invited)).see("no longer open")
    ada = await club.visit("ada", invited)
    await ada.see("Watch the replay")
    assert address not in ada.html
    await ada.ask(address=address)
    await ada.until(lambda: ada.state["address"].startswith(address))


async def test_in_a_members_only_club_both_links_need_a_login(site, tmp_path):
    configure(site.host, "members_only = true\n")
    club = await site.start()
    for name in ("ada", "bo"):
        await club.lobby.accounts.create(f"key-{name:0<32}", name)
    (_, invited), replayed = await invitation(club), f"replay/{await public_game(club)}"
    for address in (invited, replayed):
        text = await text_at(club.http(), address)
        assert ("This club is for members" in text, "ada" in text) == (True, False)
        await assert_is_shut_out(club, address)
    async with club.http().post(f"/{invited}", data={"name": "Zoe", "sit": "yes"}) as reply:
        assert reply.status == 422
    await (await club.visit("bo", invited)).see(INVITES)
    bo = await club.visit("bo", replayed)
    await bo.until(lambda: bo.state["address"].startswith(replayed))


async def test_the_longest_link_that_the_docs_promise_scans_at_80_by_24(club):
    club.lobby.web_root = f"https://{'n' * 55}.org"
    url = club.lobby.web_url(f"replay/{await public_game(club)}")
    assert len(url) == 80
    cy = await club.host.visit("cy")
    await cy.do("h", "s share", "s", "copy the link")
    await cy.see(url[-20:])
    assert scanned(cy.text) == [url]
