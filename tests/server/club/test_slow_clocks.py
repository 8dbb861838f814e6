"""Slow games: warnings, losing on time, and holidays."""

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.lobby.challenges import ChallengeTerms
from tests.server.club.members import alerts_of, begin, members
from tests.server.club.slow_games import HOUR, WATCHER, move, summary_for
from tests.server.lobbies import play_first_turns, rows, settled, start_game, unwritable
from tests.server.test_plain import Listener


async def under_way(lobby, is_rated=True, days=3, counts=True):
    """Returns the game, the player to move, and the other. Both get notifications."""
    game = await begin(lobby, *await members(lobby, "ada", "bo"), ChallengeTerms(is_rated, days))
    game.arrive(WATCHER)
    if counts:
        await play_first_turns(lobby, game)
    await lobby.store.database.execute(
        "INSERT OR IGNORE INTO channels (account, service) SELECT identity, 'ntfy' FROM accounts"
    )
    return game, *map(lobby.accounts.find, game.identities)


@pytest.fixture
def wait(clock):
    async def wait(lobby, hours, step=1):
        for _ in range(hours // step):
            clock.ahead += step * HOUR
            await lobby.remove_expired()
            await settled(lobby)

    return wait


def warnings_for(lobby, account):
    query = f"""SELECT text FROM outbox JOIN channels ON channels.id = channel
        WHERE kind = 'time warning' AND account = '{account.identity}'"""
    return [text for (text,) in rows(lobby, query)]


def outcome(lobby, game):
    return rows(lobby, f"SELECT winner, reason FROM games WHERE id = {game.id}")[0]


def hours_left(lobby, game):
    return round(summary_for(lobby, game, 0).seconds_left / HOUR)


@pytest.mark.parametrize(("days", "left"), [(1, ["2 hours"]), (3, ["1 day", "7 hours"])])
async def test_a_rated_game_is_lost_on_time_after_its_warnings(lobbies, wait, days, left):
    lobby = await lobbies.open()
    game, mover, waiter = await under_way(lobby, days=days)
    heard = alerts_of(lobby, mover)
    await wait(lobby, days * 24 - 1)
    told = f"left for your move against {waiter.name}. After that, you lose on time."
    assert heard == [f"You have {each} {told}" for each in left]
    assert warnings_for(lobby, mover) == heard[-1:]  # it takes the place of an unsent one
    assert outcome(lobby, game) == (None, None)
    await wait(lobby := await lobbies.open(), 2)
    assert outcome(lobby, game) == (1, "stalled")
    assert lobby.club.standings.leaderboard(1)[0].name == waiter.name


async def test_nobody_loses_unwarned(lobbies, wait):
    lobby = await lobbies.open()
    game, mover, _ = await under_way(lobby)
    await wait(lobby, 40 * 24, step=40 * 24)
    assert (len(warnings_for(lobby, mover)), hours_left(lobby, game)) == (1, 7)
    await wait(lobby, 8)
    assert outcome(lobby, game) == (1, "stalled")


async def test_each_move_has_warnings_of_its_own(lobbies, wait):
    lobby = await lobbies.open()
    game, mover, _ = await under_way(lobby, days=1)
    heard = alerts_of(lobby, mover)
    await wait(lobby, 23, step=23)
    await move(lobby, game, "draw")
    await wait(lobby, 23, step=23)
    assert (len(heard), outcome(lobby, game)) == (2, (None, None))


async def test_a_rated_game_that_never_began_is_aborted(lobbies, wait):
    lobby = await lobbies.open()
    game, mover, _ = await under_way(lobby, days=1, counts=False)
    await wait(lobby, 22, step=22)
    assert "the game is aborted" in warnings_for(lobby, mover)[0]
    await wait(lobby, 3)
    assert outcome(lobby, game) == (None, "aborted")
    assert not rows(lobby, "SELECT * FROM ratings")


async def test_a_casual_game_waits_for_a_claim_and_the_player_is_told_once(lobbies, wait):
    lobby = await lobbies.open()
    game, _, waiter = await under_way(lobby, is_rated=False)
    await wait(lobby, 32 * 24, step=48)
    (told,) = warnings_for(lobby, waiter)
    assert f"run out of time in game {game.options.code}. You may claim it" in told
    assert outcome(lobby, game) == (None, None)
    await wait(lobby, 48, step=48)
    assert outcome(lobby, game) == (1, "stalled")


async def test_a_pause_and_a_full_disk_bring_no_warning_and_no_loss(lobbies, wait):
    lobby = await lobbies.open()
    game, mover, _ = await under_way(lobby)
    with unwritable(lobby):
        await wait(lobby, 96, step=24)
    for seat in (0, 1):
        await game.vote(seat, True)
    await wait(lobby, 15 * 24, step=24)
    assert (warnings_for(lobby, mover), hours_left(lobby, game)) == ([], 48)


async def test_a_holiday_stops_all_of_a_players_clocks_and_nobody_elses(lobbies, wait):
    lobby = await lobbies.open()
    first, ada, bo = await under_way(lobby)
    theirs, later = [(await under_way(lobby))[0] for _ in range(2)]
    for game in (theirs, later):
        await move(lobby, game, *["end"] * (game.identities[0] == ada.identity))
    await wait(lobby, 24, step=24)
    await lobby.holidays.begin(ada, 10)
    await move(lobby, later, "end")
    assert summary_for(lobby, first, 1).time == "on holiday"
    await wait(lobby := await lobbies.open(), 10 * 24, step=6)
    assert outcome(lobby, theirs) == (theirs.seat_of(ada.identity), "stalled")
    assert [hours_left(lobby, game) for game in (first, later)] == [48, 72]
    assert not warnings_for(lobby, ada)
    await wait(lobby, 54, step=6)
    assert outcome(lobby, first) == (first.seat_of(bo.identity), "stalled")


async def test_a_holiday_and_a_pause_overlap(lobbies, wait):
    lobby = await lobbies.open()
    game, mover, _ = await under_way(lobby)
    await lobby.holidays.begin(mover, 5)
    for for_pause in (True, False):
        for seat in (0, 1):
            await game.vote(seat, for_pause)
        await wait(lobby, 48, step=48)
    assert (game.deadlines(0), hours_left(lobby, game)) == ([], 72)
    await lobby.holidays.end(mover)
    await wait(lobby, 24, step=24)
    assert hours_left(lobby, game) == 48


async def test_holiday_days_are_limited_and_come_back_after_a_year(lobbies, wait):
    lobby = await lobbies.open()
    holidays, (ada,) = lobby.holidays, await members(lobby, "ada")
    await holidays.begin(ada, 30)
    with pytest.raises(Refused, match="on holiday already"):
        await holidays.begin(ada, 1)
    await wait(lobby, 25, step=25)
    await holidays.end(ada)
    with pytest.raises(Refused, match="not on holiday"):
        await holidays.end(ada)
    with pytest.raises(Refused, match="28 holiday days left"):
        await holidays.begin(ada, 29)
    await wait(lobby, 366 * 24, step=366 * 24)
    assert holidays.days_left(ada) == 30


async def test_a_holiday_saves_no_game_that_is_live_or_out_of_time(lobbies, wait):
    lobby = await lobbies.open()
    game, mover, _ = await under_way(lobby, is_rated=False)
    await wait(lobby, 73, step=73)
    await lobby.holidays.begin(mover, 5)
    assert game.claim(1)
    await start_game(lobby, "cy", "di")
    with pytest.raises(Refused, match="live game"):
        await lobby.holidays.begin(*await members(lobby, "cy"), 5)


async def test_a_holiday_is_taken_and_ended_in_plain(serve):
    ada = await Listener.connect(await serve(), "ada")
    await ada.type("holiday", "30 of your 30 days")
    await ada.type("31", "from 1 to 30")
    await ada.type("holiday\r7 days", "stopped for 7 days")
    await ada.type("holiday", "on holiday for another 7 days")
    await ada.type("end", "Welcome back")
    await ada.type("holiday", "29 of your 30 days")
