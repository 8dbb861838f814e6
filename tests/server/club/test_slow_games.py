"""The clocks, pauses, standing answers and limits of slow games."""

import asyncio
import weakref

import pytest

from jambo_tui.match.orders import Instructions, Orders
from jambo_tui.page import Refused
from tests.server.club.slow_games import (
    DAY,
    HOUR,
    WATCHER,
    account_of,
    hands,
    move,
    start_slow_game,
    summary_for,
)
from tests.server.lobbies import play_first_turns, rows, settled, start_game, unwritable
from tests.server.test_admin import admin
from tests.server.test_memory import no_collections

__all__ = ["no_collections"]


def hours_left(lobby, game):
    return round(summary_for(lobby, game, 0).seconds_left / HOUR)


async def test_only_the_days_for_a_move_count_and_then_it_can_be_claimed(lobbies, clock):
    lobby = await lobbies.open()
    game = await start_slow_game(lobby)
    await play_first_turns(lobby, game)
    clock.ahead = 2 * DAY
    await move(lobby, game, "draw")
    clock.ahead += 3 * DAY - HOUR
    assert not game.claim(1)
    clock.ahead += 2 * HOUR
    assert summary_for(lobby, game, 1).time == "you may claim it"
    assert not game.claim(0)
    assert game.claim(1)
    await settled(lobby)
    assert game.match.replay.resignation.reason == "stalled"
    assert rows(lobby, "SELECT won FROM results ORDER BY won") == [(0,), (1,)]
    assert not rows(lobby, "SELECT game FROM slow_games UNION SELECT game FROM slow_seats")


async def test_a_crash_and_the_downtime_cost_nobody_time(lobbies, clock):
    lobby = await lobbies.open()
    game = await start_slow_game(lobby)
    clock.ahead = DAY
    await lobby.games.uptime.store()
    clock.ahead += HOUR  # a crash loses what has not been stored
    await lobbies.close()
    clock.ahead += 100 * DAY
    lobby = await lobbies.open()
    await lobby.remove_expired()
    assert hours_left(lobby, game) == 48
    clock.ahead += 49 * HOUR
    assert lobby.games.find(game.options.code).claimable_by(1)


async def test_a_full_disk_changes_nothing_and_costs_nobody_time(lobbies, clock):
    lobby = await lobbies.open()
    game = await start_slow_game(lobby)
    with unwritable(lobby):
        with pytest.raises(Refused, match="orders were not changed"):
            await game.match.store_instructions(0, orders=Orders(guard="never"))
        with pytest.raises(Refused, match="clock was not changed"):
            await game.vote(0, True)
        clock.ahead = 5 * DAY
        await lobby.games.uptime.store()
    assert (game.match.instructions[0], game.proposer) == (Instructions(), None)
    assert hours_left(lobby, game) == 72


async def test_a_pause_needs_both_and_keeps_the_time_that_was_left(lobbies, clock):
    lobby = await lobbies.open()
    game = await start_slow_game(lobby)
    clock.ahead = DAY
    for seat, for_pause, proposer in ((0, True, 0), (0, True, 0), (1, False, None), (1, True, 1)):
        await game.vote(seat, for_pause)
        assert (game.is_paused, game.proposer) == (False, proposer)
    assert summary_for(lobby, game, 0).proposal == "proposes a pause"
    await game.vote(0, True)

    lobby = await lobbies.open()
    clock.ahead += 10 * DAY
    game = lobby.games.find(game.options.code)
    await game.vote(1, False)
    assert not game.claimable_by(1)
    assert (summary_for(lobby, game, 0).state, hours_left(lobby, game)) == ("paused", 4 * 24)
    await game.vote(0, False)
    assert (summary_for(lobby, game, 0).state, hours_left(lobby, game)) == ("your move", 48)


async def test_a_pause_runs_out_and_a_move_in_it_starts_no_clock(lobbies, clock):
    lobby = await lobbies.open(pause_days=5)
    game = await start_slow_game(lobby)
    for seat, for_pause in ((0, True), (1, True), (0, False)):
        await game.vote(seat, for_pause)
    await move(lobby, game, "end")
    clock.ahead = 6 * DAY
    assert (game.is_paused, game.proposer, hours_left(lobby, game)) == (False, None, 48)


async def test_standing_answers_play_the_card_and_outlast_a_restart(lobbies):
    lobby = await lobbies.open()
    position = hands("tea-tea-silk parrot", "guard rain-maker")
    position["players"][1]["wares"] = ["salt"]
    game = await start_slow_game(lobby, position=position)
    await game.match.store_instructions(1, orders=Orders("always", "always"))
    lobby = await lobbies.open()
    game = lobby.games.find(game.options.code)
    await move(lobby, game, "buy tea-tea-silk", "play parrot")
    other = game.match.history[-1].game.view(1).players[1]
    assert (game.match.awaited, other.hand, other.wares) == (0, ("tea-tea-silk",), ("salt",))


async def test_a_highest_bid_pays_the_least_and_lasts_for_one_auction(lobbies):
    lobby = await lobbies.open()
    game = await start_slow_game(lobby, position=hands("arabian-merchant " * 2, ""))
    await move(lobby, game, "play arabian-merchant", "bid 2")
    await game.match.store_instructions(1, highest_bid=7)
    await move(lobby, game, "bid 4")
    await game.match.store_instructions(0, highest_bid=5)
    assert summary_for(lobby, game, 1).gold == (15, 20)
    assert game.match.instructions == [Instructions()] * 2
    await game.match.store_instructions(1, highest_bid=3)
    await move(lobby, game, "play arabian-merchant", "bid 3")
    assert summary_for(lobby, game, 1).gold == (15, 17)


async def test_a_move_lapses_if_a_standing_answer_has_just_made_it(lobbies):
    lobby = await lobbies.open()
    game = await start_slow_game(lobby, position=hands("tea-tea-silk", "rain-maker"))
    await move(lobby, game, "buy tea-tea-silk")
    setting = lobby.store.database.spawn(
        game.match.store_instructions(1, orders=Orders(rain_maker="never"))
    )
    while not game.match.is_busy:
        await asyncio.sleep(0)
    game.match.play(1, "play rain-maker")
    await setting
    await settled(lobby)
    assert game.match.history[-1].game.view(1).players[1].hand == ("rain-maker",)


async def test_your_move_comes_first_and_next_goes_through_them_all(lobbies):
    lobby = await lobbies.open()
    ada = await account_of(lobby, "ada")
    theirs = await start_slow_game(lobby, "bo", "ada", days=1)
    games = [await start_slow_game(lobby, "ada", "bo", days) for days in (7, 1, 3)]
    listed = [(each.state, each.days_per_move) for each in lobby.games.summaries(ada)]
    assert listed == [("your move", 1), ("your move", 3), ("your move", 7), ("their move", 1)]
    current = theirs
    for place in (1, 2, 0, 1):
        assert (current := lobby.games.next_game(ada, current)) is games[place]
    live = await start_game(lobby, "cy", "ada")
    assert lobby.games.next_game(ada, current) is live
    with pytest.raises(Refused, match="This game is live"):
        lobby.games.next_game(ada, live)


async def test_slow_games_have_limits_of_their_own(lobbies):
    lobby = await lobbies.open(max_games=1, max_slow_games=3, player_slow_games=2)
    await start_game(lobby, "ada", "bo")
    for _ in range(2):
        await start_slow_game(lobby, "ada", "bo")
    with pytest.raises(Refused, match="bo has 2 slow games"):
        await start_slow_game(lobby, "cy", "bo")
    await start_slow_game(lobby, "cy", "di")
    with pytest.raises(Refused, match="no room for another slow game"):
        await start_slow_game(lobby, "cy", "di")


async def test_only_a_game_in_use_is_in_memory(lobbies, clock, no_collections):
    lobby = await lobbies.open()
    idle, watched = await start_slow_game(lobby), await start_slow_game(lobby)
    await move(lobby, idle, "end")
    idle.leave(WATCHER)
    code, idle = idle.options.code, weakref.ref(idle.match)
    clock.ahead = 60
    await lobby.remove_expired()
    assert idle() is None
    assert lobby.games.find(watched.options.code) is watched
    assert lobby.games.find(code).match.awaited == 1


async def test_a_start_reads_no_slow_game_and_a_damaged_one_harms_no_other(lobbies, caplog):
    lobby = await lobbies.open()
    damaged, whole = await start_slow_game(lobby, days=1), await start_slow_game(lobby)
    spoil = f"UPDATE moves SET record = 'rubbish' WHERE game = {damaged.id}"
    await lobby.store.database.write(lambda connection: connection.execute(spoil))
    lobby = await lobbies.open()
    assert "could not be loaded" not in caplog.text
    assert lobby.games.next_game(await account_of(lobby, "ada")).id == whole.id
    assert "could not be loaded" in caplog.text


async def test_a_guest_is_kept_until_a_day_after_their_slow_game(lobbies):
    lobby = await lobbies.open(keep_hours=24)
    await lobby.remove_expired()
    game = await start_slow_game(lobby, "guest", "bo")
    guest = lobby.accounts.find(game.identities[0])

    async def is_kept_after(change):
        await lobby.store.database.write(lambda connection: connection.execute(change))
        await lobby.remove_expired()
        return guest.folder.exists() and not guest.is_removed

    assert await is_kept_after(f"UPDATE accounts SET seen_at = seen_at - {10 * DAY}")
    game.match.resign(1)
    await settled(lobby)
    assert await is_kept_after(f"UPDATE games SET finished_at = finished_at - {23 * HOUR}")
    assert not await is_kept_after(f"UPDATE games SET finished_at = finished_at - {2 * HOUR}")


async def test_a_returning_player_hears_of_each_game_that_has_ended(lobbies, clock):
    lobby = await lobbies.open()
    won, ended, _ = [await start_slow_game(lobby, "ada", name) for name in ("bo", "cy", "di")]
    await play_first_turns(lobby, won)
    won.match.resign(1)
    await settled(lobby)
    admin(lobbies.folder, "end", ended.options.code)
    lobby = await lobbies.open()
    ada = await account_of(lobby, "ada")
    for days, games in ((32, 1), (34, 0)):
        clock.ahead = days * DAY
        await lobby.remove_expired()
        assert len(lobby.games.summaries(ada)) == games
    first, second, third = lobby.accounts.take_notices(ada)
    assert "your game against bo ended: You win" in first
    assert "operator has ended the game of ada against cy" in second
    assert "ada against di was closed with no result" in third


async def test_a_claim_lapses_if_a_standing_answer_was_stored_first(lobbies, clock):
    lobby = await lobbies.open()
    game = await start_slow_game(lobby, position=hands("tea-tea-silk", ""))
    await move(lobby, game, "buy tea-tea-silk")
    clock.ahead = 4 * DAY
    answering = asyncio.create_task(
        game.match.store_instructions(1, orders=Orders(rain_maker="never"))
    )
    await asyncio.sleep(0)
    assert game.claim(0)
    await answering
    await settled(lobby)
    assert game.match.awaited == 0


@pytest.mark.parametrize("command", ["ban", "remove"])
async def test_no_game_begins_with_one_whom_the_operator_has_just_put_out(lobbies, command):
    lobby = await lobbies.open()
    ada, bo = await account_of(lobby, "ada"), await account_of(lobby, "bo")
    await settled(lobby)
    admin(lobbies.folder, command, "bo", "--yes")
    with pytest.raises(Refused, match="no longer on this server"):
        await start_slow_game(lobby, ada, bo)
    assert not rows(lobby, "SELECT * FROM games")
