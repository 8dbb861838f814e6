"""A guest's code: where it shows, replacing it, and guessing it. Terminals that need `plain`."""

from types import SimpleNamespace

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.rate_limit import RateLimit
from tests.server.clients import GUEST_CODE, until
from tests.server.club.slow_games import start_slow_game
from tests.server.hosting import ENTER_A_CODE, MENU, TABLE
from tests.server.test_plain import Listener

WRONG = "22222-33333"
TOO_MANY = "Too many wrong codes"


async def test_the_screen_shows_a_code_once_and_replaces_it(serve, caplog):
    host = await serve()
    ada, guest = await host.visit("ada"), await host.visit("guest", expect="Your guest code")
    old = await guest.close_guest_code()
    shown_until = len(guest.output)
    await guest.do("", "You are a guest", "a", "Get a new code", "c", "will stop working")
    await guest.do("y", "Your guest code")
    assert old.encode() not in guest.output[shown_until:]
    new = await guest.close_guest_code()
    shown_until = len(guest.output)
    await guest.see(MENU)
    await host.seat(ada, guest)
    await guest.do("q", "Game menu", "r", "Abort?", "y", "YOUR-CODE@127.0.0.1 replay")
    guest.press("ctrl+c")
    await guest.hear("Your games are kept")
    await guest.status()
    assert not GUEST_CODE.search(guest.output[shown_until:].decode())

    await serve()
    assert b"with no result" in (await host.run("guest", "replays", user=new)).output
    assert "no longer works" in (await host.run("guest", "replays", user=old)).errors
    await host.run("guest", new)  # as a command, by mistake
    guest = await host.visit("guest", user=new)
    await guest.do("", "You are a guest", "a", "Get a new code")
    assert not GUEST_CODE.search(guest.output.decode("latin-1") + caplog.text)


async def test_plain_shows_a_code_once_and_replaces_it(serve):
    host = await serve()
    guest = await Listener.connect(host, "guest")
    await guest.type("go on\rnew\rdummy\rmenu", "The game is saved")
    await guest.type("account\rnew code\rkeep it\raccount\radd a key", "works once")
    link = guest.reply.partition("127.0.0.1 link ")[2].split()[0]
    await guest.type("account\rnew code\rreplace it", "Write down this code")
    await guest.type("go on\rquit", "Your games are kept")
    old, new = dict.fromkeys(GUEST_CODE.findall(guest.client.output.decode().replace(link, "")))
    assert "wrong, used or too old" in (await host.run("thief", "link", link)).errors
    await Listener.connect(host, "guest", "no longer works", user=old)
    guest = await Listener.connect(host, "guest", user=new)
    assert "Welcome to Jambo, guest." in guest.reply
    assert not GUEST_CODE.search(guest.reply)


@pytest.mark.parametrize(
    ("user", "name"),
    [
        ("K7M2X-9QP4", "Guest"),
        ("k7m2x9qp4h", "Guest"),
        ("KAMOX-BQPCH", "Guest"),
        ("anna-1990", "anna-1990"),
        ("margaretha", "margaretha"),
    ],
)
async def test_a_mistyped_code_does_not_become_a_name(serve, user, name):
    host = await serve()
    for visitor in ("guest", "di"):
        assert f"Jambo, {name}." in (await host.run(visitor, "plain", user=user)).output.decode()


@pytest.fixture
def stopped_clock(monkeypatch):
    """That of the rate limits, which a test can put ahead."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr("jambo_tui.server.rate_limit.time", clock)
    return clock


async def test_every_way_to_try_a_code_counts_against_the_address(serve, stopped_clock):
    host = await serve()
    guest = await host.lobby.accounts.create(None, "di")
    game = await start_slow_game(host.lobby, guest, "ed")
    ada, bo = await host.script("ada"), await Listener.connect(host, "bo")
    link = host.lobby.store.keys.issue_code(host.app("ada").session.account)

    await ada.do(*ENTER_A_CODE, "00000\r", "No table and no")
    await bo.type(f"games/{WRONG}", "No table and no player")
    assert "wrong, used" in (await host.run("fay", "link", f"{WRONG}-44444")).errors
    for user in (WRONG, "k7m2x9qp4h"):
        assert "code is wrong" in (await host.run("guest", "games", user=user)).errors

    # Right codes too are refused now, or the answer would tell which is right.
    await ada.do(f"{game.options.code}\r", TOO_MANY)
    await bo.type(f"code\r{guest.unseen_code}", TOO_MANY)
    for address in ("games", "answers"):
        await bo.type(f"{address}/{game.options.code}", TOO_MANY)
    assert TOO_MANY in (await host.run("fay", "link", link)).errors
    assert TOO_MANY in (await host.run("guest", "games", user=guest.unseen_code)).errors
    await host.visit("guest", user=guest.unseen_code, expect=TOO_MANY)
    for user in ("margaretha", guest.unseen_code):  # a key still opens its own account
        assert b"no unfinished game" in (await host.run("cy", "games", user=user)).output
    guest.network = "192.0.2.1"
    assert host.lobby.find(game.options.code, guest) is game

    stopped_clock.now += 5
    assert b"ed" in (await host.run("guest", "games", user=guest.unseen_code)).output
    await ada.do("enter", TABLE)


def test_a_rate_limit_remembers_only_so_many(stopped_clock):
    limit = RateLimit("tries", at_once=1, seconds_apart=5)
    for number in range(5000):
        limit.spend(str(number))
    limit.check("0")
    with pytest.raises(Refused, match="Too many tries"):
        limit.check("4999")


async def test_a_dumb_terminal_gets_plain_and_no_escape_code(serve, host):
    host.add_account("di", plain_title=True)
    await serve()
    di = await host.visit("di", term="dumb", expect="")
    await di.hear("so this is the plain interface")
    await start_slow_game(host.lobby, *await until(lambda: list(host.lobby.activities)), "ed")
    await di.hear("Your move against ed")
    di.press("quit\r")
    assert await di.status() == 0
    assert b"\x1b" not in di.output


async def test_a_small_window_is_shown_the_way_to_plain(serve):
    host = await serve()
    await host.visit("ada", size=(60, 20), expect=f"ssh -t -p {host.port} 127.0.0.1 plain")
