"""Whole games, with the real OpenSSH client."""

import asyncio

import pytest

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.replay import load
from tests.server.clients import GUEST_CODE, play, until
from tests.server.hosting import ENTER_A_CODE, MENU, SOLO_GAME, TABLE, WATCH


def by_turn(host, **clients):
    """The names and clients of the one who must move, and of the other."""
    game = host.game
    names = game.names[:: -1 if game.match.awaited else 1]
    return [(name, clients[name]) for name in names]


async def test_a_game_against_an_ai_is_played_out_and_fetched(serve, tmp_path, caplog):
    host = await serve()
    ada = await host.visit("ada")
    await ada.do(*SOLO_GAME, "o", "Greedy", "s", "Seed")
    await until(lambda: host.app("ada").is_typing)
    await ada.do("3\r", TABLE)
    await play(ada, host.app("ada"))
    await ada.see("Rematch")
    await ada.do("q", MENU)
    ada.press("q")
    assert await ada.status() == 0

    (line,) = (await host.run("ada", "replays")).output.decode().splitlines()
    fetched = await host.run("ada", "replay", line.split()[0])
    (tmp_path / "game.jambo").write_bytes(fetched.output)
    replay = load(tmp_path / "game.jambo")
    assert (fetched.status, replay.finished, replay.resignation) == (0, True, None)
    assert {player.name for player in replay.players} == {"ada", "Greedy"}
    assert not any(step.fallback for step in replay.steps)
    assert all(word in caplog.text for word in ("joined: ada", "game: ", "left: ada"))


async def test_the_rest_of_the_app_is_there(serve):
    host = await serve()
    ada = await host.visit("ada", size=(140, 40))
    await ada.do("p", "Filter")
    await ada.see("ample")
    await ada.do("enter", "Move 0 of", "right", "Move 1 of", "q", "Filter", "q", MENU)
    await ada.do("w", "Plays second", "enter", "Turn 2", "q", MENU)
    await ada.do("t", TABLE)
    assert type(host.app("ada").session.stack[-1]).__name__ == "Tutorial"


async def test_two_people_play_to_the_end_with_a_spectator(serve, caplog):
    host = await serve()
    ada, bo, cy = await asyncio.gather(*map(host.visit, ("ada", "bo", "cy")))
    await host.seat(ada, bo)
    await cy.do("", " vs ", *WATCH)
    await ada.see("1 watching")
    game = host.game

    hands = [set(game.match.history[0].game.view(seat).players[seat].hand) for seat in (0, 1)]
    titles = [{CARD_BY_NAME[card].title.split()[0] for card in hand} for hand in hands]
    for seat, client in enumerate({"ada": ada, "bo": bo}[name] for name in game.names):
        named = {title for title in titles[0] | titles[1] if title.encode() in client.output}
        assert named
        assert named <= titles[seat]
    for client in (ada, cy):
        await client.do("i", "The whole log", "q", TABLE)
    assert not [title for title in titles[0] | titles[1] if title.encode() in cy.output]

    await asyncio.gather(play(ada, host.app("ada")), play(bo, host.app("bo")))
    replay = game.match.replay
    winner, loser = game.names[replay.winner], game.names[1 - replay.winner]
    clients = {"ada": ada, "bo": bo}
    assert replay.resignation is None
    await clients[winner].see("You win")
    await clients[loser].see(f"{winner} wins")
    await ada.see(f"To keep it: ssh -p {host.port} 127.0.0.1 replay ")
    await cy.see("The game is over")
    assert f"{winner} wins" in caplog.text
    assert (await host.run(loser, "replays")).output.decode().endswith(f"{winner} beat {loser}\n")
    assert (await host.run("cy", "replays")).output == b"You have no finished games here.\n"

    await ada.do("n", "waiting for bo")
    await bo.see("ada wants one!")
    await bo.do("n", "Turn 1")
    await cy.see(f"Waiting for {game.names[1]}")
    assert host.game.names == game.names[::-1]
    assert host.game.match.replay.header.seed != replay.header.seed


async def test_who_drops_comes_back_to_the_same_prompt(serve):
    host = await serve()
    ada, bo = await asyncio.gather(host.visit("ada"), host.visit("bo"))
    await host.seat(ada, bo)
    (name, mover), (_, other) = by_turn(host, ada=ada, bo=bo)
    await mover.do("d", "Discard it")
    prompt = mover.prompt

    await mover.drop()
    await other.see(f"{name} is away · you may abort the game in 1:")
    mover = await host.visit(name, expect=TABLE)
    await until(lambda: mover.prompt == prompt, lambda: f"{prompt}\nin\n{mover.text}")
    await other.see_no("is away")
    mover.press("k")
    await other.see("keeps a card")


async def test_who_was_away_during_the_others_turn_gets_its_recap(serve):
    host = await serve()
    ada, bo = await asyncio.gather(host.visit("ada"), host.visit("bo"))
    await host.seat(ada, bo)
    (mover_name, mover), (name, other) = by_turn(host, ada=ada, bo=bo)
    await other.drop()
    await mover.do("d", "Discard it")
    await mover.do("k", "4 actions left")
    await mover.do("e", "Turn 2")
    other = await host.visit(name, expect=TABLE)
    await other.see(f"{mover_name}: +1 gold, 6 cards in hand.")


@pytest.mark.parametrize("where", ["in the lobby", "as the user name"])
async def test_a_guest_comes_back_by_their_code(serve, where):
    host = await serve()
    ada, guest = await asyncio.gather(host.visit("ada"), host.visit("guest"))
    await host.seat(ada, guest)
    await guest.see(" left")
    sent = guest.output.decode(errors="ignore")  # it may end within a character
    code, hand = GUEST_CODE.search(sent)[0], guest.text.splitlines()[10:15]
    assert code.encode() not in ada.output
    await guest.drop()
    await host.wait_until_online("ada")

    if where == "in the lobby":
        guest = await host.visit("guest-again")
        await guest.do(*ENTER_A_CODE, f"{code}\r", TABLE)
    else:
        guest = await host.visit("guest-again", user=code.lower(), expect=TABLE)
    await until(lambda: guest.text.splitlines()[10:15] == hand)
    await host.wait_until_online("ada", "guest")
    assert host.game.is_present(host.game.names.index("guest"))


async def test_a_second_login_takes_over_the_seat(serve):
    host = await serve()
    ada, bo = await asyncio.gather(host.visit("ada"), host.visit("bo"))
    await host.seat(ada, bo)
    (name, first), (_, other) = by_turn(host, ada=ada, bo=bo)
    second = await host.visit(name, expect="Your turn")
    await first.hear("logged in from somewhere else")
    assert await first.status() == 0
    await second.do("d", "Discard it", "k", "4 actions left")
    await other.see("keeps a card")


async def test_a_second_login_takes_over_a_game_against_an_ai(serve):
    host = await serve()
    first = await host.visit("ada")
    await first.do(*SOLO_GAME, "b", "Who starts")
    await first.do("enter", "Play Pili", "enter", "Your turn", "d", "Discard it")
    second = await host.visit("ada", expect="Discard it")
    assert await first.status() == 0

    await second.do("q", "Game menu", "q", MENU)
    await second.drop()
    await host.visit("ada", expect=MENU)  # a game that was left on purpose waits under Continue


async def test_a_killed_server_resumes_its_games_with_the_clocks_reset(host, command):
    flags = (f"--data={host.data}", "--absence-seconds=600", "--stall-seconds=900")
    await command.start(*flags)
    ada, bo, cy = await asyncio.gather(*map(host.visit, ("ada", "bo", "cy")))
    code = await host.seat(ada, bo, private=True)
    for client in (ada, bo):  # it is their first game
        await client.see("Your orders")
        await client.look()
        await client.do("enter", "Guard: harmful")
    await until(lambda: "Your turn" in ada.text + bo.text)
    name, mover, waiter = ("ada", ada, "bo") if "Your turn" in ada.text else ("bo", bo, "ada")
    await cy.do(*SOLO_GAME, "d", "Seed", "enter", "Your turn")
    await cy.look()
    for client in (mover, cy):
        await client.do("d", "Discard it")
    prompts = mover.prompt, cy.prompt

    await command.kill()
    await command.start(*flags)
    await host.visit(waiter, expect=f"{name} is away · you may abort the game in 9:")
    mover, cy = await host.visit(name, expect=TABLE), await host.visit("cy", expect=TABLE)
    await until(lambda: (mover.prompt, cy.prompt) == prompts)
    await mover.look()
    await mover.do("k", "4 actions left", "q", code)
    assert "ERROR" not in command.logged


async def test_a_client_with_no_terminal_gets_a_message(serve):
    host = await serve()
    outcome = await host.run("ada")
    assert (outcome.status, outcome.output) == (1, b"")
    assert "Jambo needs a terminal" in outcome.errors
    assert "add -t" in outcome.errors
