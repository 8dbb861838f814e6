"""Ratings between people, the leaderboard, profiles and the day's results."""

import re
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from jambo_tui.progress import daily
from jambo_tui.progress.log import AppendLog
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.results import GameResult
from jambo_tui.replay import Player
from jambo_tui.server.pages.home import ClubPage
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.store import game_rows, result_rows
from jambo_tui.server.store.database import StoreError
from tests.server.club.members import RATED, SLOW, beat, begin, give_up, members
from tests.server.lobbies import play_first_turns, rows, unwritable

FIXTURES = Path(__file__).parents[2] / "fixtures"


def log_daily(account, gold, days_ago=0, aid=""):
    now = datetime.now(UTC)
    result = GameResult(
        begun=now,
        logged=now,
        opponent=Player("Pili", "rival:pili"),
        variant="standard",
        won=gold is not None and gold[0] > gold[1],
        turns=11,
        gold=gold,
        aid=aid,
        daily=daily.today() - timedelta(days_ago),
    )
    AppendLog(account.home.results, GameResult).append(result)


async def test_only_a_rated_game_moves_both_ratings(lobbies):
    lobby = await lobbies.open()
    standings, (ada, bo) = lobby.club.standings, await members(lobby, "ada", "bo")
    casual = await beat(lobby, ada, bo, SLOW)
    assert (standings.rating_of(ada), standings.rating_change(ada, casual.id)) == (None, None)

    await beat(lobby, ada, bo)
    high, low = Rating().after(Rating(), won=True), Rating().after(Rating(), won=False)
    game = await beat(lobby, bo, ada)
    assert standings.rating_of(ada) == high.after(low, won=False)
    assert standings.rating_of(bo) == low.after(high, won=True)
    assert standings.rating_change(bo, game.id) == standings.rating_of(bo).points - low.points


async def test_a_result_is_rated_with_its_game_and_never_twice(lobbies):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    game = await begin(lobby, ada, bo, RATED)
    await play_first_turns(lobby, game)
    with unwritable(lobby):
        await give_up(lobby, game, bo)
    assert not rows(lobby, "SELECT * FROM ratings")

    game.match.resign(game.seat_of(bo.identity))
    await give_up(lobby, game, ada)
    with pytest.raises(StoreError):
        await lobby.store.database.write(result_rows.record, game.id)
    best = (await lobbies.open()).club.standings.leaderboard(10)
    assert [(row.name, row.games) for row in best] == [("ada", 1), ("bo", 1)]


async def test_a_game_does_not_end_unless_its_ratings_are_stored(lobbies, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    lobby = await lobbies.open()
    monkeypatch.setattr("jambo_tui.server.store.rating_rows.rate", fail)
    game = await beat(lobby, *await members(lobby, "ada", "bo"))
    assert not game.match.is_over
    assert rows(lobby, "SELECT finished_at FROM games") == [(None,)]


async def test_settled_ratings_lead_and_a_viewer_finds_their_own(lobbies):
    lobby = await lobbies.open()
    ada, bo, cy, di = await members(lobby, "ada", "bo", "cy", "di")
    await beat(lobby, ada, bo)
    await beat(lobby, cy, di)
    settle = "UPDATE ratings SET is_settled = 1, deviation = 90 WHERE account = ?"
    await lobby.store.database.write(lambda connection: connection.execute(settle, [di.identity]))

    def places(most, viewer=None):
        return [(row.place, row.name) for row in lobby.club.standings.leaderboard(most, viewer)]

    assert places(9, bo) == [(1, "di"), (2, "ada"), (2, "cy"), (4, "bo")]
    assert places(1, bo) == [(1, "di"), (4, "bo")]
    assert places(1, cy) == [(1, "di"), (2, "cy")]


async def test_a_profile_has_the_latest_to_finish_and_the_viewers_record(lobbies):
    lobby = await lobbies.open()
    ada, bo, cy = await members(lobby, "ada", "bo", "cy")
    longest = await begin(lobby, ada, cy)
    await beat(lobby, ada, bo)
    await beat(lobby, ada, bo, SLOW)
    await give_up(lobby, longest, ada)
    profile = lobby.club.profile(ada, viewer=bo)
    assert (profile.overall, profile.viewers_record) == ((2, 1), (0, 2))
    assert [(each.opponent, each.won, bool(each.rating_change)) for each in profile.recent] == [
        ("cy", False, False),
        ("bo", True, False),
        ("bo", True, True),
    ]
    assert lobby.club.players_like("", ada, 8) == [cy, bo]
    assert lobby.club.players_like(" B", ada, 8) == [bo]
    assert not lobby.club.players_like("%", ada, 8)


@pytest.mark.parametrize("release", ["648dd49", "41cefc6"])
async def test_games_from_an_earlier_release_are_in_the_profiles(lobbies, release):
    shutil.copytree(FIXTURES / release / "server", lobbies.folder, copy_function=shutil.copyfile)
    lobby = await lobbies.open()
    players = [
        lobby.accounts.find(each) for (each,) in rows(lobby, "SELECT identity FROM accounts")
    ]
    records = [lobby.club.profile(each, each).overall for each in players]
    reader = lobby.store.database.reader
    assert records == [game_rows.wins_and_losses(reader, each.identity) for each in players]
    assert (1, 0) in records


async def test_first_tries_at_the_daily_deal_are_ranked_and_unrated(lobbies, monkeypatch):
    lobby = await lobbies.open()
    standings, today = lobby.club.standings, daily.today()
    ada, bo, cy, di = players = await members(lobby, "ada", "bo", "cy", "di")
    for account, gold in ((ada, (61, 60)), (bo, None), (cy, (20, 70))):
        log_daily(account, gold)
    log_daily(di, (70, 30), aid="hint")
    log_daily(bo, (70, 30), days_ago=30)
    log_daily(bo, (70, 30), days_ago=31)
    assert [(await standings.enter_daily_results(each)).place for each in players] == [1, 2, 2, 1]
    log_daily(ada, (99, 0))
    assert await standings.enter_daily_results(ada) is None

    listed = [(row.place, row.name, row.had_help) for row in standings.daily_results(today, 2, bo)]
    assert listed == [(1, "di", True), (2, "ada", False), (4, "bo", False)]
    assert not standings.leaderboard(10)
    assert len(rows(lobby, "SELECT * FROM daily_results")) == 5
    monkeypatch.setattr(daily, "today", lambda: today + timedelta(1))
    await lobby.remove_expired()
    assert rows(lobby, "SELECT DISTINCT day FROM daily_results") == [(str(today),)]


async def test_the_lobby_the_rankings_and_a_profile_read_by_index_only(lobbies):
    lobby = await lobbies.open()
    club, (ada, bo) = lobby.club, await members(lobby, "ada", "bo")
    game = await beat(lobby, ada, bo)
    reader, queries = lobby.store.database.reader, []
    reader.set_trace_callback(queries.append)
    await club.challenges.make(ada, bo, SLOW)
    await club.messages.send(ada, bo, "again?")
    await club.remove_expired()
    ClubPage(VisitorSession(lobby, bo))
    for read in (club.overview.under_way, club.overview.results):
        read(10)
    for read in (club.overview.members, club.overview.opponents):
        read(ada, 10)
    club.messages.between(ada, bo)
    club.standings.leaderboard(1, bo)
    club.standings.daily_results(daily.today(), 1, bo)
    club.standings.rating_change(ada, game.id)
    for viewer in (ada, bo):
        club.profile(ada, viewer)
    for typed in ("", "b"):
        club.players_like(typed, ada, 8)
    reader.set_trace_callback(None)

    steps = [step for query in queries for *_, step in rows(lobby, f"EXPLAIN QUERY PLAN {query}")]
    large = "accounts|games|seats|results|ratings|messages|restrictions|daily_results|own"
    scans = {step for step in steps if re.match(rf"SCAN ({large})\b", step)}
    assert len(queries) > 20
    assert scans <= {
        "SCAN games USING INDEX live_games",
        "SCAN accounts USING INDEX members_by_age",  # up to a limit
    }
