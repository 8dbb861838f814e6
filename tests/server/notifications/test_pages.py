"""Switching notifications on, the offer of them, and `wait`, through real clients."""

import asyncio
import re

import pytest
import zxingcpp

from tests.server.clients import until
from tests.server.club.members import SLOW, give_up
from tests.server.club.slow_games import DAY, move, start_slow_game
from tests.server.club.test_slow_visits import bells, leave, member
from tests.server.hosting import TABLE
from tests.server.notifications.test_delivery import configure
from tests.server.test_plain import Listener

OFFER = "Want to know when it is your move?"
LONGEST_SERVER = f"http://{'n' * 39}.localhost"
_HALVES = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}


def scanned(text):
    """What a QR reader finds in a picture of these lines, light on dark."""
    lines, scale = text.splitlines(), 4
    width = max(map(len, lines))
    rows = [
        bytes(_HALVES.get(char, (0, 0))[half] for char in line.ljust(width) for _ in range(scale))
        for line in lines
        for half in (0, 1)
        for _ in range(scale)
    ]
    picture = memoryview(b"".join(rows)).cast("B", (len(rows), width * scale))
    return [each.text for each in zxingcpp.read_barcodes(picture)]


@pytest.fixture
async def server(serve, host, club):
    """As in `club`, nothing is really sent."""
    email = '[email]\nserver = "127.0.0.1:9"\nsender = "jambo@example.org"\n'
    configure(host, f'[ntfy]\nserver = "{LONGEST_SERVER}"\n', email)
    return await serve()


def link_of(host, name):
    return f"{LONGEST_SERVER}/{host.lobby.channels.addresses_of(member(host, name))['ntfy']}"


async def test_the_offer_comes_after_a_turn_and_its_code_scans_at_80_by_24(server):
    game = await start_slow_game(server.lobby, member(server, "ada"), member(server, "bo"))
    ada = await server.visit("ada", expect="our move")
    await ada.do("j", TABLE)
    assert OFFER not in ada.text
    await move(server.lobby, game, "end")
    await ada.see(OFFER)
    await ada.do("p", "Scan the code")
    await ada.see(link := link_of(server, "ada"))
    assert scanned(ada.text) == [link]
    await ada.do("enter", TABLE)


async def test_an_email_address_is_confirmed_on_the_screen(server, club):
    ada = await server.visit("ada")
    await ada.do("a", "Your account", "n", "While you are away", "e", "Your email address")
    await ada.do("ada", "ada", "enter", "Give one address")
    await ada.do("@example.org", "ada@example.org", "enter", "on its way to ada@example.org")
    (sent,) = await until(lambda: club.sent)
    code = re.search(r"\d{6}", sent.body)[0]
    await ada.do(code, code, "enter", "on, to ada@example.org")
    club.problem = "it is down"
    await ada.do("t", "Sending has failed", "x", "otify me by email")
    assert server.lobby.channels.addresses_of(member(server, "ada")) == {}


async def test_a_person_is_asked_once_and_a_program_never(server):
    await server.lobby.club.challenges.make(member(server, "ada"), None, SLOW)
    program = await server.run("ada", "plain")
    assert b"Welcome" in program.output
    assert OFFER.encode() not in program.output
    ada = await Listener.connect(server, "ada", "no thanks")
    await ada.type("no")
    await leave(server, ada)
    ada = await Listener.connect(server, "ada")
    assert OFFER not in ada.reply + await ada.type("notifications")
    assert "█" not in await ada.type("phone", "2. QR code")
    assert scanned(await ada.type("qr code")) == [link_of(server, "ada")]


async def test_wait_and_the_bell_tell_of_each_event_once(serve):
    host = await serve()
    lobby, ada, bo = host.lobby, member(host, "ada"), member(host, "bo")
    game = await start_slow_game(lobby, ada, bo)
    await move(lobby, game, "end", "end")
    visitor = await Listener.connect(host, "bo")
    for event, words in (
        (lambda: lobby.club.challenges.make(ada, bo, SLOW), "ada challenges you."),
        (lambda: lobby.club.messages.send(ada, bo, "Hello"), "ada has written to you."),
        (lambda: give_up(lobby, game, ada), "You win"),
    ):
        rung, waiting = bells(visitor.client), asyncio.create_task(host.run("bo", "wait"))
        await until(lambda: host.server.access.waits)
        await event()
        status, output, _ = await waiting
        (line,) = output.decode().splitlines()
        assert (status, words in line) == (0, True)
        await until(lambda: bells(visitor.client) > rung)  # noqa: B023
        await until(lambda: not host.server.access.waits)


async def test_wait_and_the_greeting_tell_of_time_that_runs_out(serve, clock):
    host = await serve()
    game = await start_slow_game(host.lobby, member(host, "ada"), member(host, "bo"))
    clock.ahead = 2.5 * DAY
    assert b"Your move against bo: 12 hours left." in (await host.run("ada", "plain")).output
    clock.ahead = 3.5 * DAY
    told = f"ada has run out of time in game {game.options.code}.".encode()
    assert told in (await host.run("bo", "wait")).output
    assert told in (await host.run("bo", "plain")).output
