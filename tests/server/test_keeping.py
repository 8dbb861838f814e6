"""Games are kept however they end, limits take no game away, and downtime costs nobody."""

import os
import shutil
import time
from types import SimpleNamespace

import pytest

from jambo_tui.page import Refused
from jambo_tui.replay import library, load
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.ssh.commands import replay_id
from jambo_tui.server.store import account_rows
from tests.reference.test_stored_files import FIXTURES
from tests.server.clients import until
from tests.server.club.members import LIVE, RATED, SLOW, beat, begin, give_up, members
from tests.server.lobbies import rows, settled, statistics_of, unwritable
from tests.server.test_admin import admin
from tests.server.test_migration import GUEST
from tests.server.test_plain import seated


@pytest.fixture
def days(monkeypatch, clock):
    """`up` moves all clocks ahead, and `down` only the calendar."""
    ahead, real_time = SimpleNamespace(seconds=0), time.time
    monkeypatch.setattr(time, "time", lambda: real_time() + ahead.seconds)

    def down(count):
        ahead.seconds += count * DAY

    def up(count):
        down(count)
        clock.ahead += count * DAY

    return SimpleNamespace(up=up, down=down)


async def opened(lobbies, **limits):
    """As a server starts."""
    lobby = await lobbies.open(**limits)
    await lobby.remove_expired()
    await lobby.store.replays.deliver()
    return lobby


def fill(path, size, age=0):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(bytes(size))
    os.utime(path, (time.time() - age,) * 2)
    return path


@pytest.mark.parametrize("ending", ["deserted", "overdue", "end", "ban", "remove"])
async def test_a_game_with_no_result_leaves_a_replay_that_counts_for_nothing(lobbies, days, ending):
    lobby = await opened(lobbies)
    ada, bo = await members(lobby, "ada", "bo")
    lobby.set_activity(ada, "in the lobby")
    game = await begin(lobby, ada, bo, LIVE if ending == "deserted" else RATED)
    game.match.play(0, "draw")
    await settled(lobby)
    if ending in ("deserted", "overdue"):
        for wait in (1.1,) if ending == "deserted" else (34, 1):  # a warning comes first
            days.up(wait)
            await lobby.remove_expired()
            await settled(lobby)
    else:
        admin(
            lobbies.folder, ending, *([game.options.code] if ending == "end" else ["bo", "--yes"])
        )
    lobby = await opened(lobbies)
    files = lobbies.replay_files()
    assert len(files) == (1 if ending == "remove" else 2)
    for path in files:
        assert load(path).steps == game.match.replay.steps != []
        assert not library.summarize(path).can_continue
    assert lobby.games.find(game.options.code) is None
    assert not statistics_of(ada).overall.results
    for table in ("results", "ratings", "moves", "slow_games"):
        assert not rows(lobby, f"SELECT * FROM {table}")


async def test_such_a_replay_is_listed_and_fetched_beside_a_running_server(serve):
    host = await serve()
    await seated(host)
    admin(host.data, "end", host.game.options.code)
    await until(lambda: len(list(host.data.glob("players/*/replays/*.jambo"))) == 2)
    (path,) = host.home("ada").glob("replays/*.jambo")
    assert (await host.run("ada", "replays")).output.endswith(b"with no result\n")
    assert (await host.run("ada", "replay", replay_id(path.name))).output == path.read_bytes()


async def test_a_game_that_has_begun_is_kept_over_every_limit(lobbies):
    lobby = await lobbies.open()
    game = await begin(lobby, *await members(lobby, "ada", "bo"))
    lobby = await lobbies.open(player_megabytes=0.001, total_megabytes=0.001)
    ada, bo = await members(lobby, "ada", "bo")
    await give_up(lobby, lobby.games.find(game.options.code), ada)
    assert [load(path).finished for path in lobbies.replay_files()] == [True, True]
    with pytest.raises(Refused, match="no room to store another game"):
        await begin(lobby, ada, bo)


async def test_ten_games_a_day_for_five_years_meet_no_limit(lobbies):
    lobby = await lobbies.open()
    (ada,) = await members(lobby, "ada")
    os.truncate(fill(ada.home.replays / "all.jambo", 0), 10 * 1826 * 8192)  # two blocks a game
    await lobby.accounts.recount(ada)
    await settled(lobby)
    assert ada.stored > 149_000_000
    assert lobby.accounts.why_no_room(ada) is None


async def test_only_replays_count_so_deleting_them_always_helps(lobbies):
    lobby = await lobbies.open(player_megabytes=0.1)
    (ada,) = await members(lobby, "ada")
    fill(ada.home.reviewed_games, 200_000)
    reviews = [fill(ada.home.reviews / f"{age}.review", 4000, age) for age in range(40)]
    replay = fill(ada.home.replays / "large.jambo", 100_000)
    await lobby.accounts.recount(ada)
    assert [path for path in reviews if path.exists()] == reviews[:2]
    assert "Delete some replays" in lobby.accounts.why_no_room(ada)
    replay.unlink()
    assert lobby.accounts.why_no_room(ada) is None


async def test_reviews_give_way_before_the_server_is_full(lobbies):
    lobby = await lobbies.open(total_megabytes=1)
    (ada,) = await members(lobby, "ada")
    for size, is_kept in ((100_000, True), (1_000_000, False)):
        review = fill(ada.home.reviews / "a.review", size)
        await lobby.accounts.recount(ada)
        await lobby.accounts.drop_reviews_if_short_of_room()
        await settled(lobby)
        await lobby.accounts.drop_reviews_if_short_of_room()
        await settled(lobby)
        assert review.exists() == is_kept
        assert not lobby.accounts.is_full


@pytest.mark.parametrize("cause", ["stopped", "suspended", "full disk"])
async def test_downtime_counts_against_no_guest_challenge_or_message(lobbies, days, cause):
    lobby = await opened(lobbies)
    ada, guest = await members(lobby, "ada", "guest")
    await beat(lobby, ada, guest, SLOW)
    await lobby.club.messages.send(ada, guest, "again?")
    await lobby.club.challenges.make(ada, guest, SLOW)

    async def after(days_up):
        days.up(days_up)
        await lobby.remove_expired()
        may_write = lobby.club.messages.why_not_write(ada, guest) is None
        messages = rows(lobby, "SELECT * FROM messages")
        return len(lobby.club.challenges.waiting), may_write, len(messages), guest.folder.exists()

    for _ in range(2):
        assert await after(3) == (1, True, 1, True)
        if cause == "full disk":
            with unwritable(lobby):
                await after(200)
        else:
            days.down(200)
        if cause == "stopped":
            lobby = await opened(lobbies)
    assert await after(0.9) == (1, True, 1, True)
    assert await after(0.2) == (0, False, 1, True)
    assert await after(82) == (0, False, 0, True)
    assert await after(1) == (0, False, 0, False)


@pytest.mark.parametrize("release", ["648dd49", "41cefc6"])
async def test_a_released_folder_that_is_restored_late_keeps_its_guests(lobbies, days, release):
    shutil.copytree(FIXTURES / release / "server", lobbies.folder, copy_function=shutil.copyfile)
    days.down(400)
    lobby = await opened(lobbies)
    days.up(2)  # their live game is closed
    await lobby.remove_expired()
    assert not lobby.games.live
    assert len(list(lobby.accounts.find(GUEST).home.replays.glob("*.jambo"))) == 1


async def test_a_guest_who_only_runs_commands_is_not_away(serve):
    host = await serve()
    guest = await host.lobby.accounts.create(None, "guest")
    await host.lobby.store.database.write(account_rows.set_seen, guest.identity, 1.0)
    await host.run("guest", "games", user=guest.unseen_code)
    await settled(host.lobby)
    assert account_rows.find(host.lobby.store.database.reader, guest.identity).seen_at > 1
