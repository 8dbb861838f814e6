"""What the browser's table adds in a game between people."""

import re

import pytest

from tests.server.lobbies import play_first_turns


async def seated(club):
    """A live game, and a client for the player whose move it is and for the other."""
    lobby, names = club.lobby, ("ada", "bo")
    ada, bo = map(lobby.accounts.named, names)
    game = await lobby.accept(await lobby.offer(ada, False), bo)
    clients = {name: await club.visit(name, f"games/{game.options.code}") for name in names}
    await play_first_turns(lobby, game)
    mover = game.match.awaited
    return game, clients[game.names[mover]], clients[game.names[1 - mover]]


async def test_a_move_reaches_the_opponent_and_a_watcher(club):
    game, mover, other = await seated(club)
    watcher = await club.visit("cy", f"games/{game.options.code}")
    await other.use("tool/skip")
    await mover.see("1 watching")
    await mover.do("move/draw", "Keep this card")
    keep = mover.find("Keep it").get("data-control")
    await mover.use(keep)
    await other.see("draws and keeps a card")
    await watcher.see("draws and keeps a card")
    assert not any(name in watcher.html for name in ("move/", "card/hand"))
    await watcher.do("tool/pause", "Paused")


async def test_a_message_is_logged_and_counted_until_the_player_looks(club):
    _, mover, other = await seated(club)
    await other.use("tool/talk")
    await other.until(lambda: "<form" in other.html)
    form = next(each for each in other.controls if each.tag == "form")
    await other.use(form.get("data-control"), "<b>jambo</b>")
    await mover.see('"<b>jambo</b>"')
    assert "1 new" in mover.text
    await mover.use("tool/talk")
    await mover.press("escape")
    await mover.see_no("1 new")


async def test_presence_and_resigning(club):
    game, mover, other = await seated(club)
    await mover.see("is here")
    await other.do("tool/menu", "Game menu")
    await other.use("Step away")
    await mover.see("is away")
    await mover.do("more", "what you may still draw", "Orders", "Rain Maker")
    await mover.press("escape")
    await mover.do("tool/menu", "Game menu", "Resign", "Resign?")
    await mover.use("choice/Resign")
    await mover.until(lambda: game.match.is_over)


async def test_a_wish_for_a_rematch_stands_out(club):
    game, mover, other = await seated(club)
    await other.use("tool/skip")
    await mover.do("tool/menu", "Game menu", "Resign", "Resign?")
    await mover.do("choice/Resign", "Rematch")
    await other.see("Rematch")
    assert "primary" not in other.find("Rematch").get("class")
    await mover.use("Rematch")
    await other.see("wants one!")
    assert "primary" in other.find("Rematch").get("class")
    assert game.rematch is None


async def test_a_claim_comes_to_hand_when_the_time_has_run_out(club, clock):
    game, _, other = await seated(club)
    assert "tool/claim" not in other.html
    assert "tool/faster" not in other.html
    clock.ahead += 3600
    await other.use("tool/skip")
    await other.see("you may claim")
    assert "rare" not in other.find("tool/claim").get("class")
    await other.use("tool/claim")
    await other.until(lambda: game.match.is_over)


@pytest.mark.first_game
async def test_a_first_game_shows_the_suggested_orders_and_folds_the_others_away(club):
    lobby = club.lobby
    ada, bo = map(lobby.accounts.named, ("ada", "bo"))
    game = await lobby.accept(await lobby.offer(ada, False), bo)
    client = await club.visit("ada", f"games/{game.options.code}")
    await client.see("stop any animal that would cost you something")
    shown, _, folded = client.regions["dialog"].partition("<details>")
    assert "set/" not in shown
    assert "every animal asks you" in shown
    await client.use(re.search(r'"(set/Guard/never[^"]*)"', folded)[1])
    await client.see("let every animal pass")
    await client.use("Save")
    await client.hear("Guard: never")
