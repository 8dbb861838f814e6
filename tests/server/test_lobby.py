"""Tables, and the clocks of a game between people."""

import asyncio

import pytest

from jambo_tui.page import Refused
from tests.server.clients import until
from tests.server.hosting import ENTER_A_CODE, MENU, START, TABLE, WATCH, open_table
from tests.server.lobbies import (
    moves_in,
    play_first_turns,
    rows,
    settled,
    start_game,
    statistics_of,
)


async def test_a_private_table_is_found_only_by_its_code(serve):
    host = await serve()
    ada, bo, cy = await asyncio.gather(*map(host.script, ("ada", "bo", "cy")))
    code = await host.seat(ada, bo, private=True)
    await until(lambda: cy.text.count("playing") == 2)
    await cy.do("u", "Watchers see", "", "No public game is under way", "q", MENU)
    assert b"wants an opponent" not in cy.output
    assert b" vs " not in cy.output
    await cy.do(*ENTER_A_CODE, "00000\r", "No table and no player", f"{code}\r", TABLE)


async def test_keys_move_the_mark_on_the_clubs_page_and_work_with_caps_lock(serve):
    host = await serve()
    ada, bo = await asyncio.gather(host.script("ada"), host.script("bo"))
    await open_table(bo)
    await ada.do("", "wants an opponent", "?", "Playing a person")
    ada.press("q")
    await ada.see_no("Playing a person")
    await ada.do("U", "Watchers see", "Q", MENU, "right", "▸● ada", "down", "▸● bo")
    await ada.do(" ", "You against them", "q", "▸n", "tab", "▸● ada", "\x1b[Z", "▸n")
    await open_table(ada, private=True)
    await ada.see("Tell your friend its code")
    ada.press("q")
    await ada.see_no("Tell your friend")
    await ada.see_no("Your table")  # her own has gone
    await ada.do("up", "▸ bo", "enter", TABLE)
    await bo.see(TABLE)


async def test_a_guests_own_or_stale_code_leads_nowhere(serve):
    host = await serve()
    guest = await host.visit("guest", user="22222-33333", expect="That code is wrong")
    guest.press("enter")
    code = await guest.close_guest_code()
    await guest.do(*ENTER_A_CODE, f"{code}\r", "your own code")


async def test_a_guest_sees_that_they_are_watched(serve):
    host = await serve()
    ada, guest, bo = await asyncio.gather(*map(host.visit, ("ada", "guest", "bo")))
    await host.seat(ada, guest)
    await bo.do("", " vs ", *WATCH)
    await guest.see("1 watching")
    await guest.see("q menu")


async def test_a_table_closes_when_its_host_leaves(serve):
    host = await serve()
    ada, bo = await asyncio.gather(host.script("ada"), host.script("bo"))
    for leave in (lambda: ada.press("escape"), ada.channel.abort):
        await open_table(ada)
        await bo.see("wants an opponent")
        leave()
        await bo.see("Nothing waits for you")
        if not ada.channel.is_closing():
            await ada.see_no("Your table is open")


async def test_a_game_is_claimed_for_absence_and_the_other_is_told(serve, clock):
    host = await serve(stall_seconds=1000)
    ada, bo = await asyncio.gather(host.script("ada"), host.script("bo"))
    await host.seat(ada, bo)
    await play_first_turns(host.lobby, host.game)
    await bo.see("Turn 3")
    await bo.do("q", "Game menu", "q", "your game is waiting")
    await bo.do(*START, "d", "● 7 days", "d", "● live", "enter", "You have a game in progress")
    bo.press("q")
    await ada.see("bo is away · you may claim the game in")
    await ada.do("!q", "Game menu", "b", "bo is away")
    await ada.see_no("Game menu")
    assert not host.game.match.is_over

    clock.ahead = 121
    await ada.see("! claims the game")
    await ada.do("!", "bo was away too long", "n", "bo has left the table")
    await bo.see("While you were away: ada wins")


async def test_both_are_warned_of_a_slow_move(serve):
    host = await serve(stall_seconds=2)
    ada, bo = await asyncio.gather(host.script("ada"), host.script("bo"))
    await host.seat(ada, bo)
    slow, other = (ada, bo) if host.game.names[0] == "ada" else (bo, ada)
    await play_first_turns(host.lobby, host.game)
    await slow.see("may claim the game now")
    await other.see("is slow · ! claims the game")
    await other.click("! claims")
    await slow.see("You took too long over a move")
    await slow.do("q", MENU, "i", "1 game")


async def test_a_move_restarts_the_clock_and_a_return_ends_an_absence(lobbies, clock):
    lobby = await lobbies.open()
    game = await start_game(lobby, "ada", "bo")
    await play_first_turns(lobby, game)
    clock.ahead = 170
    game.match.play(0, "draw")
    await settled(lobby)
    game.leave(game.identities[1])
    clock.ahead = 280
    assert not game.claim(0)
    assert not game.claim(1)
    clock.ahead = 300
    assert game.claimable_by(0).reason == "absent"
    game.arrive(game.identities[1])
    assert not game.claim(0)
    clock.ahead = 481
    assert game.claim(1)
    await settled(lobby)
    assert game.match.replay.resignation.reason == "stalled"


async def test_deals_are_fresh_and_count_in_both_records(lobbies):
    lobby = await lobbies.open()
    game, other = await start_game(lobby, "ada", "bo"), await start_game(lobby, "cy", "di")
    seeds = {each.match.replay.header.seed for each in (game, other)}
    assert len(seeds) == 2
    assert min(seeds) > 2**64
    await play_first_turns(lobby, game)
    assert not lobbies.replay_files()
    game.match.resign(0)
    await settled(lobby)
    for seat, identity in enumerate(game.identities):
        record = statistics_of(lobby.accounts.find(identity))
        assert record.overall.results == [seat == 1]
        assert [name for name, _ in record.most_played()] == [game.names[1 - seat]]
    assert rows(lobby, "SELECT DISTINCT game FROM moves") == [(other.id,)]


async def test_a_restart_keeps_the_options_and_no_clock_runs_at_the_empty_table(lobbies, clock):
    before = await start_game(await lobbies.open(), "ada", "bo")
    clock.ahead = 1000
    assert before.claimable_by(1)
    (after,) = (await lobbies.open()).games.live.values()
    assert (after.options, after.names) == (before.options, before.names)
    clock.ahead = 2000
    assert after.seconds_left == 180
    after.arrive(after.identities[1])
    assert not after.claimable_by(0)
    assert not after.claimable_by(1)


async def test_a_damaged_game_is_logged_and_the_others_resume(lobbies, caplog):
    lobby = await lobbies.open()
    damaged, whole = await start_game(lobby, "ada", "bo"), await start_game(lobby, "cy", "di")
    spoil = f"UPDATE moves SET record = 'rubbish' WHERE game = {damaged.id}"
    await lobby.store.database.write(lambda connection: connection.execute(spoil))
    lobby = await lobbies.open()
    assert list(lobby.games.live) == [whole.options.code]
    assert "could not be loaded" in caplog.text
    assert moves_in(lobby, damaged) == ["rubbish"]


async def test_a_table_seats_only_the_first_who_comes(lobbies):
    lobby = await lobbies.open()
    ada, bo, cy = [await lobby.accounts.create(None, name) for name in ("ada", "bo", "cy")]
    offer = await lobby.offer(ada, False)
    game, refusal = await asyncio.gather(
        lobby.accept(offer, bo), lobby.accept(offer, cy), return_exceptions=True
    )
    assert set(game.names) == {"ada", "bo"}
    assert "ada has a game in progress" in str(refusal)


async def test_abandoned_games_give_way_and_expire(lobbies, clock):
    lobby = await lobbies.open(max_games=1)
    first = await start_game(lobby, "ada", "bo")
    with pytest.raises(Refused, match="Every table is taken"):
        await lobby.offer(await lobby.accounts.create(None, "ed"), False)
    for identity in first.identities:
        first.leave(identity)
    clock.ahead = 121
    second = await start_game(lobby, "cy", "di")
    assert list(lobby.games.live.values()) == [second]
    for identity in second.identities:
        second.leave(identity)
    clock.ahead += 25 * 3600
    await lobby.remove_expired()
    assert not lobby.games.live
    assert not rows(lobby, "SELECT game FROM moves")
    assert len(lobbies.replay_files()) == 4


async def test_who_watches_a_game_that_gives_way_is_told(serve, clock):
    host = await serve(max_games=1)
    game = await start_game(host.lobby, "di", "ed")
    for identity in game.identities:
        game.leave(identity)
    cy = await host.script("cy")
    await cy.do("", " vs ", *WATCH)
    clock.ahead = 121
    await start_game(host.lobby, "fay", "gus")
    await cy.see("The game was closed")
    await cy.see(MENU)


async def test_a_crowd_is_told_in_turn_and_once_for_many_changes(lobbies):
    lobby, told = await lobbies.open(), []
    stops = [lobby.displays.add(lambda name=name: told.append(name)) for name in "abcd"]
    for _ in range(10):
        lobby.listeners.call()
    stops[2]()
    assert told == ["a"]
    await until(lambda: len(told) == 4)
    assert told == ["a", "b", "d", "a"]
