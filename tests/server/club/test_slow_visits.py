"""Slow games and their notifications, through real `ssh` clients."""

import asyncio
import re

from jambo_tui.match.orders import Orders
from jambo_tui.opponents import create_opponent
from jambo_tui.plain.dialogue import PROMPT
from jambo_tui.replay import load
from jambo_tui.server.lobby.challenges import ChallengeTerms
from jambo_tui.server.store.account_rows import key_id
from tests.server.clients import until
from tests.server.club.slow_games import DAY, hands, move, start_slow_game
from tests.server.hosting import AGAINST_GREEDY, MENU, TABLE
from tests.server.lobbies import play_first_turns
from tests.server.test_admin import admin
from tests.server.test_memory import all_are_freed, no_collections, parts_of
from tests.server.test_plain import REMATCH, Listener

__all__ = ["no_collections"]

SAVE_TITLE, RESTORE_TITLE = b"\x1b[22;2t", b"\x1b[23;2t"


def member(host, name):
    return host.lobby.accounts.holder_of(key_id(host.key(name).public_data))


def titles(client):
    return [each.decode() for each in re.findall(rb"\x1b]2;(.*?)\x1b\\", client.output)]


def bells(client):
    """Textual sets the pointer's shape with a sequence that ends in the same character."""
    return re.sub(rb"\x1b]22;\w*\a", b"", client.output).count(b"\a")


async def leave(host, visitor):
    await visitor.type("quit", "Kwaheri")
    await visitor.client.status()
    await host.wait_until_online()


async def play_while_asked(visitor, match, seat):
    adviser = create_opponent("greedy", 1)
    while match.awaited == seat:
        await visitor.hear(PROMPT)
        changes = match.changes
        await visitor.type(adviser.choose(match.history[-1].game.view(seat)), expect="")
        await until(lambda: match.changes > changes, lambda: visitor.reply)  # noqa: B023
    await visitor.hear(REMATCH if match.is_over else "Waiting for")


async def test_a_whole_game_between_two_who_are_never_online_together(serve, clock):
    host = await serve()
    ada = await Listener.connect(host, "ada")
    for line in ("challenges", "challenge anyone", "3 days", "rated"):
        await ada.type(line)
    await leave(host, ada)
    bo = await Listener.connect(host, "bo")
    for line in ("challenges", "from ada"):
        await bo.type(line)
    await bo.type("accept", "You play ada")
    await bo.type("answers rain maker never", "Rain Maker: never")
    await leave(host, bo)

    (summary,) = host.lobby.games.summaries(member(host, "ada"))
    game, visits, heard = host.lobby.games.find(summary.code), 0, ""
    while not game.match.is_over:
        seat, visits = game.match.awaited, visits + 1
        name = game.names[seat]
        clock.ahead += 2 * DAY
        if visits % 8 == 1:
            await serve.stop()
            clock.ahead += 40 * DAY
            await serve()
        visitor = await Listener.connect(host, name)
        assert f"Your move against {game.names[1 - seat]}." in visitor.reply
        heard += await visitor.type("next")
        assert "You have 1 day left for this move." in visitor.reply
        game = host.lobby.games.find(summary.code)
        if name == "ada" and game.match.orders_of(seat) == Orders() and visits > 4:
            await visitor.type("answers rain maker always", "Rain Maker: always")
        await play_while_asked(visitor, game.match, seat)
        assert len(host.server.sessions.visits) == 1
        await leave(host, visitor)

    assert visits > 16
    assert "In short:" in heard
    other = await Listener.connect(host, game.names[1 - seat])
    assert f"While you were away, your game against {name} ended" in other.reply
    for name in ("ada", "bo"):
        (path,) = (host.home(name) / "replays").glob("*.jambo")
        assert load(path).finished
        assert load(path).resignation is None


async def test_a_pause_and_a_claim_in_lines(serve, clock):
    host = await serve()
    game = await start_slow_game(host.lobby, member(host, "bo"), member(host, "ada"))
    await play_first_turns(host.lobby, game)
    ada = await Listener.connect(host, "ada")
    assert "their move, 3 days left" in await ada.type("games")
    await ada.type("bo", "Waiting for bo")
    await ada.type("answers bid 100", "That is not an order")
    await ada.type(f"menu\ranswers/{game.options.code}\rguard always\rbid 100", "from 0 to 99")
    await ada.type("bid 7\rsave", "Saved. Guard: always. Rain Maker: ask. Highest bid: 7.")
    await ada.type("games\rbo", "Waiting for bo")
    await ada.type("claim", "you may claim the game in 3 days")
    await game.vote(0, True)
    await ada.hear("bo proposes a pause of 14 days.\nType pause to agree")
    await ada.hear("\a")
    await ada.type("pause", "The clock is paused for 14 days")
    clock.ahead = 16 * DAY
    await ada.type("clock", "bo has 1 day left")
    clock.ahead = 18 * DAY
    await ada.type("claim", "bo took too long")
    await ada.type("rematch", "Your challenge to bo waits")
    assert host.lobby.club.challenges.waiting[0].terms == ChallengeTerms(False, 3)
    assert b"\x1b" not in ada.client.output


async def test_the_screens_lead_from_game_to_game(serve, no_collections):
    host = await serve()
    ada, bo, cy = (member(host, name) for name in ("ada", "bo", "cy"))
    auction = await start_slow_game(host.lobby, bo, ada, 1, hands("arabian-merchant", ""))
    await move(host.lobby, auction, "play arabian-merchant", "bid 2")
    turn = await start_slow_game(host.lobby, cy, ada, 3, hands("tea-tea-silk", ""))
    await turn.match.store_instructions(1, orders=Orders(rain_maker="never"))
    await move(host.lobby, turn, "buy tea-tea-silk", "end")

    client = await host.visit("ada", expect="your move")
    await client.do("g", "Time left", "enter", "your highest bid?", "f", "in this game")
    await client.do("g", "● harmful", "g", "● always", "b", "tab", "1", "1", "2", "12")
    parts = [part for screen in host.app("ada").screen_stack[1:] for part in parts_of(screen)]
    await client.do("enter", "Waiting for bo")
    assert auction.match.instructions[1][:2] == (Orders("always"), 12)
    await client.do("j", "bought TEA×2 SLK", "q", "Propose a pause")
    await client.see("3d left")
    await client.do("p", "pause proposed")
    await turn.vote(0, True)
    await client.see("paused 14d")
    await client.do("j", "No other game waits", "q", "Propose going on", "q", MENU)
    await all_are_freed(parts)


async def test_who_returns_to_an_auction_gets_the_recap(serve):
    host = await serve()
    position = hands("tea-tea-silk arabian-merchant", "")
    game = await start_slow_game(host.lobby, member(host, "bo"), member(host, "ada"), 3, position)
    await move(host.lobby, game, "buy tea-tea-silk", "pass", "play arabian-merchant", "bid 2")
    client = await host.script("ada")
    await client.do("j", "bought TEA×2 SLK")
    await client.see("your highest bid?")
    ada = await Listener.connect(host, "ada")
    assert "In short: bo: minus 4 gold" in await ada.type("next")


async def test_a_trade_that_waits_says_why_and_a_rematch_is_a_challenge(serve):
    host = await serve()
    position = hands("tea-tea-silk parrot", "")
    await start_slow_game(host.lobby, member(host, "ada"), member(host, "bo"), 3, position)
    client = await host.script("ada")
    await client.do("j", "Your turn", "1", "Buy", "enter", "They are asked whether")
    await client.do("right", "Parrot. ")  # no key is held for the answer
    await client.do("q", "Game menu", "r", "Abort?", "y", "send a challenge")
    await client.do("n", "Your challenge to bo waits")


async def test_the_bell_and_the_title_reach_who_plays_an_ai(serve):
    host = await serve()
    client = await host.visit("ada")
    await client.do(*AGAINST_GREEDY)
    assert not titles(client)
    bo = member(host, "bo")
    bo.name = "b\x1b]2;\x07\x9co"  # no name that the server would take
    game = await start_slow_game(host.lobby, bo, member(host, "ada"))
    await until(
        lambda: titles(client) == ["b?]2;??o has accepted your challenge - Jambo"],
        lambda: titles(client),
    )
    client.press("right")
    await until(lambda: RESTORE_TITLE in client.output)
    await move(host.lobby, game, "end")
    await client.see("Your move against bo. Press j")
    await until(lambda: titles(client)[-1] == "Your move against bo - Jambo")
    assert bells(client) == 2
    await client.do("j", "3d left")
    client.press("ctrl+c")
    await client.hear("Kwaheri")
    assert client.output.count(SAVE_TITLE) == client.output.count(RESTORE_TITLE) == 2


async def test_the_bell_and_the_title_can_be_switched_off(serve):
    host = await serve()
    game = await start_slow_game(host.lobby, member(host, "ada"), member(host, "bo"))
    client = await host.script("ada")
    await client.do("s", "Window title", "e", "Ring when", "i", "Say so in")
    await until(lambda: RESTORE_TITLE in client.output)
    await client.do("q", MENU)
    await move(host.lobby, game, "end")
    await client.see("1 game under way")
    await asyncio.sleep(0.3)
    await move(host.lobby, game, "end")
    await client.do("", "bo  awaits your move", "j", TABLE)
    await asyncio.sleep(0.3)
    assert not bells(client)
    assert client.output.count(SAVE_TITLE) == 1


async def test_wait_returns_at_your_move_and_takes_nobodys_place(serve):
    host = await serve(max_connections=1, max_waits=1, login_seconds=5)
    access = host.server.access
    game = await start_slow_game(host.lobby, member(host, "bo"), member(host, "ada"))
    waiting = asyncio.create_task(host.run("ada", "wait"))
    await until(lambda: access.waits)
    refused = await host.run("cy", "wait")
    assert (refused.status, "The server is busy" in refused.errors) == (1, True)
    await until(lambda: not access.connections)
    visitor = await Listener.connect(host, "ada")
    assert not waiting.done()
    await move(host.lobby, game, "end")
    line = (
        f"{game.options.code}  bo  your move, 3 days left; turn 2, gold 20 to 21; 3 days a move\n"
    )
    assert (await waiting)[:2] == (0, line.encode())
    await visitor.hear("Your move against bo.")
    await leave(host, visitor)
    for command in ("wait", "games"):
        await until(lambda: not access.connections and not access.waits)
        assert (await host.run("ada", command))[:2] == (0, line.encode())


async def test_wait_gives_up_with_a_reason(serve):
    async def reason(name, meanwhile):
        waiting = asyncio.create_task(host.run(name, "wait"))
        await until(lambda: host.server.access.waits)
        await meanwhile()
        assert (await waiting).status == 1
        return waiting.result().errors

    host = await serve()
    assert "no account here" in (await host.run("stranger", "wait")).errors
    assert b"no unfinished game" in (await host.run("stranger", "games")).output
    dropped = await host.connect("bo")
    await dropped.create_process("wait")
    await until(lambda: host.server.access.waits)
    dropped.abort()
    await until(lambda: not host.server.access.waits)
    assert "banned" in await reason(
        "cy", lambda: asyncio.to_thread(admin, host.data, "ban", "cy", "--yes")
    )
    await until(lambda: not host.server.access.waits)
    assert "stopping" in await reason("ada", lambda: serve(wait_hours=1e-5))
    assert "has not been your move" in (await host.run("ada", "wait")).errors


async def test_a_player_has_four_waits_and_ends_one_with_ctrl_c(serve):
    host = await serve()
    waits = [
        await (await host.connect("ada")).create_process("wait", term_type="xterm")
        for _ in range(4)
    ]
    await until(lambda: len(host.server.access.waits) == 4)
    assert "You have 4 connections waiting" in (await host.run("ada", "wait")).errors
    waits[0].stdin.write("\x03")
    assert (await waits[0].wait()).exit_status == 1


async def test_lines_lead_from_an_ai_to_a_person_and_set_the_title_if_asked(serve, host):
    host.add_account("di", plain_title=True)
    await serve()
    di = await Listener.connect(host, "di", term="xterm")
    await di.type("new game")
    await di.type("dummy")
    await di.type("next", "No game waits for your move")
    await start_slow_game(host.lobby, member(host, "di"), member(host, "bo"))
    await di.hear("Your move against bo. Type next to go there.")
    await until(lambda: titles(di.client) == ["Your move against bo - Jambo"])
    await di.type("next", "You play bo")
    await di.hear("The game is saved")
    await di.type("quit", "Kwaheri")
    assert di.client.output.count(RESTORE_TITLE) == 1
