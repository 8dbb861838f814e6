"""What a visitor types is not lost or misread, whatever another player does meanwhile."""

import pytest

from jambo_tui.plain.dialogue import ListedChoice, matching
from tests.server.clients import until
from tests.server.club.members import LIVE
from tests.server.club.slow_games import start_slow_game
from tests.server.club.test_interfaces import account_of
from tests.server.hosting import MENU, START, TABLE
from tests.server.test_plain import REMATCH, Listener, seated


async def at_the_table(serve):
    host = await serve()
    ada, bo = await host.script("ada"), await host.script("bo")
    await host.seat(ada, bo)
    return host, ada, bo


async def test_a_rematch_waits_for_a_message_which_then_closes_its_box(serve):
    host, ada, bo = await at_the_table(serve)
    first = host.game
    await bo.do("q", "Game menu", "r", "Abort?", "y", "Rematch")
    await ada.see("Rematch")
    await ada.do("n", "waiting for bo", "t", "your message", "good ", "good")
    await bo.do("n", TABLE)
    await ada.see("The rematch has begun")
    await ada.do("deed, 1b", "good deed, 1b", "enter", TABLE)
    await bo.see("good deed, 1b")
    assert host.game is first.rematch
    assert not host.game.match.replay.steps


async def test_an_accepted_challenge_waits_for_a_name(serve):
    host = await serve()
    ada, _ = await host.script("ada"), await host.script("bo")
    challenges = host.lobby.club.challenges
    own, other = account_of(host, "ada"), account_of(host, "bo")
    challenge = await challenges.make(own, other, LIVE)
    await ada.do("f", "type a name", "zu", "No player's name")
    await challenges.accept(challenge, other)
    await ada.see("to go there")
    await ada.do("ri", "zuri", "escape", TABLE)


async def test_a_closed_game_waits_for_a_search(serve):
    host, ada, bo = await at_the_table(serve)
    await ada.do("c", "Search", "/", "Search", "mer", "Search: mer")
    host.game.why_closed = "The host has ended this game."
    host.game.listeners.call()
    await bo.see(MENU)
    await ada.do("ch", "Search: merch", "enter", MENU)


async def test_a_closed_game_waits_for_a_half_filled_form(serve):
    host = await serve()
    game = await start_slow_game(host.lobby, account_of(host, "ada"), account_of(host, "bo"))
    ada = await host.script("ada")
    await ada.do("j", "Your turn", "f", "in this game", "g", "harmful: if")
    game.close("The host has ended this game.")
    await ada.do("g", "always: at", "escape", MENU)


async def test_a_message_keeps_its_first_letters_and_its_draft_and_then_keys_play(serve):
    host, *clients = await at_the_table(serve)
    match = host.game.match
    mover = clients[host.game.names[match.awaited] == "bo"]
    await mover.do("tHab", "Hab", "escape", "Your turn")
    await mover.see_no("Messages with")
    await mover.do("t", "Hab", "ari", "Habari", "enter", 'You: "Habari"')
    mover.press("d")
    await until(lambda: match.replay.steps)
    assert [step.move for step in match.replay.steps] == ["draw"]


async def test_a_code_keeps_its_first_letters(serve):
    ada = await (await serve()).script("ada")
    await ada.do(*START, "cQ7Z", "Q7Z")


async def begin_line(listener, text):
    listener.client.send(text.encode())
    await until(lambda: listener.reply.endswith(text))


@pytest.mark.parametrize("stays", [True, False], ids=["again", "menu"])
async def test_a_plain_message_is_sent_although_the_game_has_ended(serve, stays):
    host = await serve()
    ada, bo = await seated(host)
    await begin_line(ada, "say Well")
    await bo.type("resign\ry", REMATCH)
    await ada.hear(REMATCH)
    if not stays:
        await ada.type("\x15menu", "Jambo menu")
        await begin_line(ada, "say Well")
    await ada.type(" played", "Sent.")
    await bo.hear("ada says: Well played")


async def test_a_plain_number_begun_for_a_move_does_not_ask_for_a_rematch(serve):
    host = await serve()
    ada, bo = await seated(host)
    game = host.game
    await begin_line(ada, "2")
    await bo.type("resign\ry", REMATCH)
    await ada.hear(REMATCH)
    await ada.type("", "The choices changed while you typed")
    assert not game.wanting_rematch
    await ada.type("", "Waiting for bo to agree")


@pytest.mark.parametrize(("name", "line"), [("2", "2"), ("back", "back"), ("help", "help")])
async def test_a_hosts_name_does_not_take_the_place_of_a_number_or_a_word(serve, host, name, line):
    host.add_account(name)
    await serve()
    for each in (name, "bo"):
        await (await Listener.connect(host, each)).type("open", "Waiting")
    ada = await Listener.connect(host, "ada")
    assert f"1. {name}\n2. bo" in await ada.type("join")
    await ada.type(line, {"2": "You play bo", "back": "Jambo menu", "help": "Whose table?"}[line])


@pytest.mark.parametrize(
    ("line", "found"), [("b a", ["b a"]), ("a b", ["a b", "a-b"]), ("", []), ("7", ["7"])]
)
def test_names_that_are_alike_are_not_taken_for_each_other(line, found):
    choices = [ListedChoice(name, name, is_name=True) for name in ("a b", "b a", "a-b", ".", "7")]
    assert [each.value for each in matching(choices, line)] == found
