"""The club as its visitors meet it: on the screen, in lines, and by a command."""

import pytest

from jambo_tui.plain.dialogue import PROMPT
from jambo_tui.server.lobby.challenges import ChallengeTerms
from jambo_tui.server.pages.messages import Conversation
from jambo_tui.server.pages.table import OnlineTable
from tests.server.clients import TIMEOUT, until
from tests.server.club.members import LIVE, RATED, beat, members
from tests.server.hosting import MENU, START, TABLE, open_table
from tests.server.lobbies import play_first_turns
from tests.server.test_memory import all_are_freed, no_collections, parts_of
from tests.server.test_plain import Listener

__all__ = ["no_collections"]

HOSTILE = "[b]Hi[/b], \u202eBo!"
SHOWN = "[b]Hi[/b], Bo!"


def account_of(host, name):
    return host.lobby.accounts.find(host.home(name).name)


async def close(client, words):
    client.press("escape")
    await client.see_no(words)


async def test_a_rated_game_begins_and_ends_between_the_screen_and_plain_lines(serve):
    host = await serve()
    ada = await host.script("ada")
    await ada.do(*START, "", "● anyone", "", "● 3 days", "", "● rated")
    await ada.do("f", "Challenge whom?", "x", "No player's name", "\x7fb\r", "● bo")
    await ada.do("enter", "Your challenge to bo waits for 7 days")
    ada.channel.abort()

    bo = await Listener.connect(host, "bo")
    assert "ada challenges you: rated, 3 days a move" in bo.reply
    await bo.type("challenges", "from ada")
    await bo.type("from ada", "decline")
    await bo.type("accept", "You play ada")
    await bo.type(f"say {HOSTILE}", "Sent.")

    ada = await host.script("ada", expect="has written")
    await ada.do("g", "3 days, rated", "enter", f'bo: "{SHOWN}"')
    await ada.do("t", "your message", "Good luck\r", 'You: "Good luck"')
    await bo.hear("ada says: Good luck")
    await ada.do("t", "You: Good luck", "\x14", "their messages are hidden")
    await close(ada, "Messages with bo")
    await bo.type("say Unheard", "Sent.")
    (summary,) = host.lobby.games.summaries(host.app("ada").session.account)
    await play_first_turns(host.lobby, host.lobby.games.find(summary.code))
    await bo.hear("Turn 3")
    await ada.see("Turn 3")
    await bo.type("resign", "It counts as a loss for your rating")
    await bo.type("y", "Your rating against people falls")
    await ada.see("Your rating against people rises")
    assert b"Unheard" not in ada.output

    await ada.do("q", MENU, "k", "Rated games", "down", "▸", "enter", "1 won, 0 lost")
    await ada.do("b", "Block bo?", "y", "unblock", "n", "● bo", "s", "one of you has blocked")
    top = (await host.run("cy", "top")).output.decode()
    assert [line.split()[:2] for line in top.splitlines()] == [["1", "ada"], ["2", "bo"]]


async def test_the_clubs_page_answers_challenges_and_j_joins_no_table(serve):
    host = await serve()
    ada, bo = await host.script("ada"), await host.script("bo")
    challenges = host.lobby.club.challenges
    own, other = account_of(host, "ada"), account_of(host, "bo")
    await challenges.make(other, own, RATED)
    await challenges.make(other, None, LIVE)
    await ada.do("", "challenges you", "j", "No game waits", "enter", "Decline")
    await ada.do("d", "Challenge declined")
    await open_table(bo)
    await bo.do("k", "Your table stays open")
    await ada.see("wants an opponent")
    await ada.see("challenges anyone")
    await ada.click("challenges anyone")
    await ada.do("", "Their profile", "a", TABLE)
    await bo.see(TABLE)
    assert not host.lobby.offers


async def test_whoever_joins_a_table_sits_down_once(serve, monkeypatch):
    host = await serve()
    ada, bo = await host.script("ada"), await host.script("bo")
    accept, app, pushed = host.lobby.accept, host.app("bo"), []

    async def accept_slowly(*arguments):
        game = await accept(*arguments)
        await until(lambda: game.is_present(game.names.index("ada")))  # the lobby has heard of it
        monkeypatch.setattr(app, "push", noting_push)
        return game

    async def noting_push(flow):
        pushed.append(type(flow))
        await type(app).push(app, flow)

    monkeypatch.setattr(host.lobby, "accept", accept_slowly)
    await host.seat(ada, bo)
    await bo.do("t", "your message")
    assert pushed == [OnlineTable, Conversation]


async def test_plain_lines_make_challenges_and_block(serve):
    host = await serve()
    await beat(host.lobby, account_of(host, "bo"), account_of(host, "ada"))
    ada = await Listener.connect(host, "ada")
    await ada.type("challenges\rchallenge anyone\rlive\rrated", "waits for 1 day")
    assert host.lobby.club.challenges.waiting[0].terms == ChallengeTerms(True, 0)
    await ada.type("challenges\ryours\rwithdraw", "Challenge withdrawn")
    await ada.type("top", "Place 2: ada")
    await ada.type("find\rnobody", "No player's name")
    await ada.type("find\rBO", "You against them: 0 won, 1 lost")
    await ada.type("block", "Block bo?")
    await ada.type("y", "bo is blocked")
    await ada.type("profile", "You have blocked: bo")
    await ada.type("open\rkeep", "Your table: is open")
    await ada.type("close")
    assert not host.lobby.offers


async def test_a_programs_lines_gain_no_question(serve):
    host = await serve()
    ada, bo = account_of(host, "ada"), account_of(host, "bo")
    lines = "find\nnobody\nfind\nbo\nblock\nquit\n"
    await (await host.connect("ada")).run("plain", input=lines, timeout=TIMEOUT)
    assert host.lobby.club.restrictions.has(ada, bo, "block")


async def test_addresses_take_any_name_and_refuse_what_is_not_there(serve):
    host = await serve()
    await members(host.lobby, "di/ed")
    ada = await Listener.connect(host, "ada")
    await ada.type("players/di/ed", "You against them")
    await ada.type("challenge\r3 days a move\rcasual", "Your challenge to di/ed waits")
    for address, refusal in (
        ("players/di", "No player here has that name"),
        ("challenges/99", "no longer open"),
        ("results/yesterday", "Write the date like this"),
        ("results/0001-01-01", "only for the last 31 days"),
        ("messages/bo", "You can write to an opponent until"),
        ("menu\rmessages", "no new messages"),
    ):
        await ada.type(address, refusal)


async def test_plain_lines_read_each_sender_in_turn_and_hear_what_comes_meanwhile(serve):
    host = await serve()
    own, messages = account_of(host, "ada"), host.lobby.club.messages
    di, ed = await members(host.lobby, "di", "ed")
    for other in (di, ed):
        await beat(host.lobby, own, other)
        await messages.send(other, own, "hello")
    ada = await Listener.connect(host, "ada")
    await ada.type("messages", "di said, just now: hello")
    await messages.send(di, own, "hello")
    await until(lambda: ada.reply.count("di said") == 2)
    assert "Sent to di" in await ada.type("hi", "ed said, just now: hello")
    await ada.type("", PROMPT)
    assert [len(messages.between(own, other)) for other in (di, ed)] == [3, 1]
    assert not messages.unread(own)


async def test_the_message_box_keeps_a_draft_follows_replies_and_closes_on_sending(serve):
    host = await serve()
    own, bo, messages = account_of(host, "ada"), account_of(host, "bo"), host.lobby.club.messages
    await beat(host.lobby, own, bo)
    ada = await host.script("ada")
    await ada.do("f", "type a name", "bo\r", "You against them")
    await ada.do("t", "No messages yet", "enter", "your message", "Good ga", "Good ga")
    await close(ada, "Messages with bo")
    await ada.do("t", "Good ga")
    await messages.send(bo, own, "Well played")
    await ada.see("bo: Well played")
    await ada.do("me\r", "Sent to bo")
    await ada.see_no("Messages with bo")
    await ada.do("t", "your message")
    await ada.see("You: Good game")


async def test_first_tries_from_both_interfaces_meet_in_the_days_results(serve):
    host = await serve()
    ada, bo = await Listener.connect(host, "ada"), await host.script("bo")
    await ada.type("daily\rplay", "Your turn")
    await ada.type("resign\ry", "Enter skips it")
    await ada.hear("that is place 1 of 1")
    await ada.type("")
    await bo.do("d", "your first try", "enter", "Your turn", "q", "Game menu", "r", "Resign?")
    await bo.do("y", "place 1 of 2", "q", MENU, "k", "Leaderboard", "d", "2 players against")
    await bo.see("gave up in turn")
    await bo.do("left", "Nobody here has finished")
    await ada.type("back\rresults", "bo gave up")


@pytest.mark.parametrize(
    "steps",
    [
        ("k", "Rated games", "enter", "Against people", "t", "No messages yet"),
        (*START, "f", "whom"),
    ],
    ids=["profile", "challenge"],
)
async def test_its_closed_screens_are_freed_at_once(serve, no_collections, steps):
    host = await serve()
    await beat(host.lobby, *await members(host.lobby, "di", "ed"))
    ada = await host.script("ada")
    app = host.app("ada")
    await ada.do(*steps)
    await until(lambda: app.screen.is_mounted)
    parts = [part for screen in app.screen_stack[1:] for part in parts_of(screen)]
    app.session.soon(app.session.go_home)
    await ada.see(MENU)
    await all_are_freed(parts)
