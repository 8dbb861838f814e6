"""Nothing between people counts until it is stored, and what is stored is never lost."""

import asyncio
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from jambo_tui.engine import match_support
from jambo_tui.opponents import create_opponent
from jambo_tui.page import Refused
from jambo_tui.replay import load
from jambo_tui.server.store import database, game_rows, homes
from tests.server.clients import TIMEOUT, until
from tests.server.lobbies import (
    play_first_turns,
    rows,
    settled,
    start_game,
    statistics_of,
    unwritable,
)
from tests.server.test_plain import seated
from tests.ui.driving import seeded_secrets


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
def test_a_few_rounds_of_kills_and_full_disks():
    command = [sys.executable, "-m", "benchmarks.store_crashes", "--first-round=2", "--rounds=4"]
    printed = subprocess.check_output(command, text=True, cwd=Path(__file__).parents[2])
    assert "4 rounds lost nothing" in printed


async def test_a_move_shows_only_once_stored_and_keys_typed_meanwhile_count(serve, caplog):
    host = await serve()
    ada, bo = await asyncio.gather(host.script("ada"), host.script("bo"))
    await host.seat(ada, bo)
    mover, other = (ada, bo) if host.game.names[0] == "ada" else (bo, ada)
    match = host.game.match
    await mover.see("Your turn")
    with unwritable(host.lobby):
        await mover.do("d", "Your move was not made")
    caplog.clear()
    assert len(match.history) == 1

    disk = threading.Event()
    slow = host.lobby.store.database.spawn(
        host.lobby.store.database.write(lambda _: disk.wait(TIMEOUT))
    )
    mover.press("d")
    await until(lambda: match.is_storing(0))
    mover.press("k")
    await until(lambda: host.app(host.game.names[0]).screen.controller._typed_ahead)
    assert len(match.history) == 1
    disk.set()
    await slow
    await other.see("keeps a card")


async def test_the_plain_interface_asks_again_and_takes_lines_typed_ahead(serve, caplog):
    host = await serve()
    ada, bo = await seated(host)
    mover = ada if host.game.names[0] == "ada" else bo
    await mover.hear("1. draw")
    with unwritable(host.lobby):
        await mover.type("draw", "Your move was not made")
    caplog.clear()
    assert "not your move" not in await mover.type("draw\rkeep", "4 actions")


async def test_a_game_goes_on_if_its_end_cannot_be_stored(lobbies, clock):
    lobby = await lobbies.open()
    game = await start_game(lobby, "ada", "bo")
    clock.ahead = 170
    with unwritable(lobby):
        game.match.resign(0)
        await settled(lobby)
    assert "The game goes on" in game.match.refusals[0]
    clock.ahead = 200
    assert not game.claimable_by(1)
    assert not game.match.is_over
    assert list((await lobbies.open()).games.live) == [game.options.code]


async def test_a_replay_that_cannot_be_written_is_kept_and_comes_later(lobbies):
    lobby = await lobbies.open()
    game = await start_game(lobby, "ada", "bo")
    await play_first_turns(lobby, game)
    winner = lobby.accounts.find(game.identities[1])
    winner.home.replays.write_text("in the way")
    game.match.resign(0)
    await settled(lobby)
    assert (game.match.is_over, list(game.files)) == (True, [0])
    assert "appear in your list later" in winner.notice

    winner.home.replays.unlink()
    lobby = await lobbies.open()
    for _ in range(2):
        await lobby.store.replays.deliver()
    assert [load(path).winner for path in lobbies.replay_files()] == [1, 1]
    assert statistics_of(winner).overall.results == [True]


async def test_two_ends_at_once_make_one_result_which_outlasts_a_restart(lobbies):
    lobby = await lobbies.open()
    game = await start_game(lobby, "ada", "bo")
    await play_first_turns(lobby, game)
    game.leave(game.identities[1])
    game.match.resign(0)
    game.match.resign(1)
    await settled(lobby)
    with pytest.raises(database.StoreError, match="has been ended"):
        await lobby.store.database.write(game_rows.save, game.id, game.match.replay, 0, 1)
    lobby = await lobbies.open()
    assert rows(lobby, "SELECT winner, reason FROM games") == [(1, "resigned")]
    assert "You win" in lobby.accounts.find(game.identities[1]).notice


async def test_a_pass_that_no_replay_records_is_stored_too(lobbies):
    lobby, adviser = await lobbies.open(), create_opponent("greedy", 1)
    with seeded_secrets():
        match = (await start_game(lobby, "ada", "bo")).match
    was_unrecorded = False
    while not was_unrecorded:
        game = match.history[-1].game
        was_unrecorded = match_support.is_forced_pass(game)
        match.play(match.awaited, adviser.choose(game.view(match.awaited)))
        await settled(lobby)
    (resumed,) = (await lobbies.open()).games.live.values()
    assert (resumed.match.awaited, len(resumed.match.history)) == (
        match.awaited,
        len(match.history),
    )


async def test_no_game_begins_and_no_name_changes_unless_stored(lobbies):
    lobby = await lobbies.open()
    ada, bo = [await lobby.accounts.create(None, name) for name in ("ada", "bo")]
    offer = await lobby.offer(ada, False)
    with unwritable(lobby):
        with pytest.raises(Refused, match="The game did not start"):
            await lobby.accept(offer, bo)
        lobby.accounts.rename(bo, "cy")
        await settled(lobby)
    assert (lobby.games.live, bo.name) == ({}, "bo")
    assert "could not be saved" in bo.notice
    assert await lobby.accept(offer, bo)


async def test_a_guest_who_cannot_be_stored_is_refused(serve, caplog):
    host = await serve()
    with unwritable(host.lobby):
        outcome = await host.run("guest", "plain")
    caplog.clear()
    assert outcome.status == 1
    assert b"No account was made for you" in outcome.output


async def test_a_login_neither_scans_a_folder_nor_writes_the_database_on_the_loop(
    serve, monkeypatch
):
    host, threads = await serve(), []

    def noting_thread(function):
        return lambda *values: threads.append(threading.current_thread()) or function(*values)

    for module, name in ((homes, "size_of"), (homes, "files_in"), (database, "transaction")):
        monkeypatch.setattr(module, name, noting_thread(getattr(module, name)))
    for name in ("ada", "guest"):
        assert (await host.run(name, "plain")).status == 0
    assert threads
    assert threading.main_thread() not in threads
