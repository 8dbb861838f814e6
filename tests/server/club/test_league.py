"""The league runs by itself, whatever its members and the operator do."""

import subprocess
import sys
from pathlib import Path

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.lobby.seasons import MOST_PLAYERS, SEASON_DAYS, SIGN_UP_DAYS
from tests.server.club.leagues import NAMES, Club
from tests.server.club.members import alerts_of, begin, members
from tests.server.club.slow_games import DAY, move
from tests.server.lobbies import rows, settled, unwritable


@pytest.fixture
async def club(lobbies, clock):
    return Club(await lobbies.open(), lobbies.folder, clock)


async def test_a_season_begins_three_days_after_the_third_has_signed_up(club):
    await club.sign_up("ada", "bo")
    await club.wait(10)
    assert club.league.current is None
    await club.sign_up("cy")
    await club.wait(SIGN_UP_DAYS - 1)
    await club.sign_up("di")
    assert club.opponents("ada") == []
    heard = alerts_of(club.lobby, club.players["di"])
    await club.wait(1)
    assert club.opponents("ada") == ["bo", "cy", "di"]
    assert heard == ["Your league games against ada, cy and bo have begun."]
    assert "Season 1 of the league has begun." in club.notices("bo")
    options = club.game("ada", "bo").options
    assert (options.days_per_move, options.is_rated, options.is_private) == (3, True, False)


async def test_a_season_has_a_winner_and_the_next_one_swaps_first_moves(club):
    await club.begin(6)
    assert {len(club.opponents(name)) for name in club.players} == {3}
    first = {tuple(club.game("ada", other).names) for other in club.opponents("ada")}
    await club.sign_up("gus")
    assert club.opponents("gus") == []
    await club.league.leave(club.players["gus"], at_once=True)
    await club.play_out("cy", "ada", "bo", "di", "ed", "flo")
    assert club.wins() == [("cy", 5), ("ada", 4), ("bo", 3), ("di", 2), ("ed", 1), ("flo", 0)]
    assert club.news() == [
        "Season 1 of the league begins in 3 days. Sign up on the league's page.",
        "Season 1 of the league has begun. Playing: ada, bo, cy, di, ed and flo.",
        "cy has won season 1 of the league.",
        "Season 2 of the league begins in 3 days. Sign up on the league's page.",
    ]
    await club.wait(SIGN_UP_DAYS)
    assert {tuple(club.game("ada", other).names[::-1]) for other in club.opponents("ada")} == first
    assert [each.number for each in club.league.past_seasons()] == [1]


async def test_players_who_are_away_are_sent_the_news(club):
    await club.begin()
    ada = club.players["ada"].identity
    await club.lobby.store.database.execute("INSERT INTO channels VALUES (1, ?, 'ntfy', 't')", ada)
    await club.play_out("bo", "cy", "ada")
    sent = rows(club.lobby, "SELECT text FROM outbox WHERE channel = 1")
    assert ("bo has won season 1 of the league.",) in sent


async def test_signing_up_and_leaving_again_announces_a_season_only_once(club):
    await club.begin(2)
    for _ in range(5):
        await club.sign_up("cy")
        await club.league.leave(club.players["cy"], at_once=True)
    await club.wait(SIGN_UP_DAYS)
    assert club.news()[1:] == ["Season 1 of the league is put off until 3 have signed up."]
    assert club.league.current is None


async def test_a_guest_and_a_thirteenth_are_refused(club):
    await club.sign_up(*NAMES[:MOST_PLAYERS])
    await club.sign_up("ada")
    guest, late = await members(club.lobby, "guest", "max")
    with pytest.raises(Refused, match="guests cannot sign up"):
        await club.league.join(guest)
    with pytest.raises(Refused, match="The league is full: it takes 12 players"):
        await club.league.join(late)


async def test_leaving_loses_the_games_to_come_and_undoes_nothing(club):
    await club.begin(6)
    ada, (first, *others) = club.players["ada"], club.opponents("ada")
    await club.league.leave(ada, at_once=True)
    await club.league.join(ada)  # that is for the next season
    await club.beat(first, "ada")
    assert club.opponents("ada") == others
    await club.play_out(*NAMES[:6])
    assert dict(club.wins())["ada"] == 2
    assert sum(wins for _, wins in club.wins()) == 15
    assert sum("against ada by forfeit" in each for each in club.news()) == 2


async def test_leaving_after_the_season_forfeits_nothing(club):
    await club.begin(6)
    await club.league.leave(club.players["ada"], at_once=False)
    await club.play_out(*NAMES[:6])
    await club.wait(SIGN_UP_DAYS)
    assert club.wins()[0] == ("ada", 5)
    assert [each.name for each in club.league.current.entrants] == NAMES[1:6]


@pytest.mark.parametrize("seat", [0, 1])
async def test_aborting_a_game_loses_it_in_the_league(club, seat):
    await club.begin()
    game = club.game("ada", "bo")
    game.match.resign(seat)
    await settled(club.lobby)
    assert club.wins()[0] == (game.names[1 - seat], 1)
    assert club.opponents("ada") == ["cy"]
    assert rows(club.lobby, "SELECT * FROM ratings") == []


@pytest.mark.parametrize(("command", "name"), [("ban", "ada"), ("remove", "a former player")])
async def test_a_banned_or_removed_player_forfeits_the_rest_and_comes_last(club, command, name):
    await club.begin(6)
    beaten = club.opponents("ada")[0]
    await club.beat("ada", beaten)
    await club.operate(command, "ada")
    await club.play_out(*NAMES[1:6])
    assert club.wins()[-1] == (name, 1)
    assert sum(wins for _, wins in club.wins()) == 15
    assert [each.name for each in club.league.members] == NAMES[1:6]
    assert not any("played again" in each for each in club.news())


async def test_a_renamed_player_plays_on_under_the_new_name(club):
    await club.begin()
    await club.operate("rename", "ada", "Adaeze")
    club.players["Adaeze"] = club.players.pop("ada")
    await club.play_out("Adaeze", "bo", "cy")
    assert "Adaeze has won season 1 of the league." in club.news()


@pytest.mark.parametrize(("is_mutual", "wins"), [(False, 2), (True, 1)])
async def test_whoever_blocks_an_opponent_forfeits_that_game(club, is_mutual, wins):
    await club.sign_up("ada", "bo", "cy")
    ada, bo, _ = club.players.values()
    for own, other in [(ada, bo), (bo, ada)][: 1 + is_mutual]:
        await club.lobby.club.restrictions.toggle(own, other, "block")
    await club.wait(SIGN_UP_DAYS)
    assert club.opponents("ada") == ["cy"]
    await club.play_out("ada", "bo", "cy")
    assert dict(club.wins()) == {"ada": 1, "bo": wins, "cy": 0}
    assert club.league.past_seasons()


async def test_league_games_begin_for_a_player_who_is_at_the_limit(lobbies, clock):
    club = Club(await lobbies.open(player_slow_games=1), lobbies.folder, clock)
    await club.sign_up("ada", "bo", "cy")
    await club.wait(SIGN_UP_DAYS - 1)
    await begin(club.lobby, *await members(club.lobby, "ada", "zoe"))
    await club.wait(1)
    assert club.opponents("ada") == ["bo", "cy", "zoe"]


async def test_games_wait_for_room_on_the_server(lobbies, clock):
    club = await Club(await lobbies.open(max_slow_games=1), lobbies.folder, clock).begin()
    assert rows(club.lobby, "SELECT count(*) FROM games") == [(1,)]
    await club.play_out("ada", "bo", "cy")
    assert club.wins() == [("ada", 2), ("bo", 1), ("cy", 0)]


async def test_a_full_disk_refuses_a_change_and_only_delays_a_season(club, clock):
    await club.sign_up("ada", "bo", "cy")
    clock.ahead += SIGN_UP_DAYS * DAY
    with unwritable(club.lobby):
        with pytest.raises(Refused, match="You are still in the league: the server cannot store"):
            await club.league.leave(club.players["ada"], at_once=True)
        await club.league.advance()
    await club.league.advance()
    assert club.opponents("ada") == ["bo", "cy"]


async def test_a_game_that_the_operator_ends_or_makes_void_is_played_again(club):
    await club.begin()
    won = await club.beat("ada", "bo")
    await club.operate("void", won.options.code)
    await club.operate("end_game", club.game("ada", "cy").options.code)
    assert dict(club.wins())["ada"] == 0
    assert club.opponents("ada") == ["bo", "cy"]
    assert club.game("ada", "bo").names == won.names
    assert sum("will be played again" in each for each in club.news()) == 2


async def test_a_void_after_the_season_corrects_its_table_and_its_winner(club):
    await club.begin()
    won = await club.beat("ada", "bo")
    await club.play_out("ada", "bo", "cy")
    await club.operate("void", won.options.code)
    assert club.wins() == [("ada", 1), ("bo", 1), ("cy", 0)]
    correction = "A result was taken back. ada and bo share season 1 of the league."
    assert club.news()[-1] == correction
    assert correction in club.notices("cy")
    assert club.opponents("ada") == []


async def test_a_season_ends_on_its_last_day_though_two_keep_their_game_paused(lobbies, clock):
    club = await Club(await lobbies.open(pause_days=400), lobbies.folder, clock).begin()
    await club.beat("ada", "bo")
    await club.beat("ada", "cy")
    game = club.game("bo", "cy")
    for seat in (0, 1):
        await game.vote(seat, for_pause=True)
    clock.ahead += (SEASON_DAYS - 2) * DAY
    await club.wait(1)
    assert club.league.past_seasons() == []
    await club.wait(1)
    await club.beat("bo", "cy")
    assert club.wins() == [("ada", 2), ("bo", 0), ("cy", 0)]
    assert "ada has won season 1 of the league." in club.news()


async def stall(club, clock, name, games, days):
    """They take 2 days for each action, and their opponents answer at once."""
    for _ in range(days // 2):
        for game in games:
            while game.names[game.match.awaited] != name:
                await move(club.lobby, game, next_action(game))
        clock.ahead += 2 * DAY
        for game in games:
            await move(club.lobby, game, next_action(game))


def next_action(game):
    view = game.match.history[-1].game.view(game.match.awaited)
    legal = [str(each) for each in view.legal_moves()]
    return "end" if "end" in legal else legal[-1]


@pytest.fixture
def short_season(monkeypatch):
    monkeypatch.setattr("jambo_tui.server.lobby.seasons.SEASON_DAYS", 12)


async def test_a_staller_forfeits_on_the_last_day_whoever_is_to_move(club, clock, short_season):
    await club.begin()
    await club.beat("ada", "cy")
    await club.beat("bo", "cy")
    game = club.game("ada", "bo")
    await stall(club, clock, "ada", [game], days=10)
    while game.names[game.match.awaited] == "ada":
        await move(club.lobby, game, next_action(game))
    await club.wait(2)
    assert club.wins() == [("bo", 2), ("ada", 1), ("cy", 0)]
    assert "League: bo wins against ada by forfeit, as the quicker player." in club.notices("ada")
    await club.beat("ada", "bo")  # it has gone on outside the league
    await club.operate("void", game.options.code)
    assert club.wins()[0] == ("bo", 2)


@pytest.mark.parametrize("begins_late", [False, True])
async def test_a_staller_forfeits_the_game_that_was_held_up(club, clock, short_season, begins_late):
    await club.begin(5)
    games = [club.game("ada", other) for other in club.opponents("ada")]
    (last,) = set(NAMES[1:5]) - set(club.opponents("ada"))
    while others := [(n, o) for n in NAMES[1:5] for o in club.opponents(n) if o != "ada"]:
        await club.beat(*others[0])
    await stall(club, clock, "ada", games, days=10)
    if begins_late:
        for other in club.opponents("ada"):
            await club.beat(other, "ada")
        while (game := club.game("ada", last)).names[game.match.awaited] == "ada":
            await move(club.lobby, game, next_action(game))
    await club.wait(2)
    assert f"League: {last} wins against ada by forfeit, as the quicker player." in club.news()
    assert dict(club.wins())["ada"] == 0
    assert sum(wins for _, wins in club.wins()) == 10


async def test_a_holiday_does_not_run_out_the_season_for_free(club, short_season):
    await club.begin()
    await club.beat("ada", "cy")
    await club.beat("bo", "cy")
    away, other = club.game("ada", "bo").names
    await club.lobby.holidays.begin(club.players[away], 20)
    await club.wait(12)
    assert club.wins() == [(other, 2), (away, 1), ("cy", 0)]


async def test_the_others_play_on_while_one_is_on_holiday(club):
    await club.sign_up("ada", "bo", "cy")
    await club.lobby.holidays.begin(club.players["ada"], SIGN_UP_DAYS + 5)
    await club.wait(SIGN_UP_DAYS)
    assert (club.opponents("ada"), club.opponents("bo")) == ([], ["cy"])
    await club.beat("bo", "cy")
    await club.wait(5)
    await club.play_out("ada", "bo", "cy")
    assert club.wins() == [("ada", 2), ("bo", 1), ("cy", 0)]


async def test_whoever_runs_out_of_time_stays_in_the_league_only_by_coming_back(club):
    await club.begin(4)
    await club.beat("ada", "bo")
    for name in ("ada", "bo"):
        for other in club.opponents(name):
            if (game := club.game(name, other)).names[0] == name:
                await move(club.lobby, game, "end")
    await club.wait(5)
    assert club.wins()[:2] == [("ada", 3), ("bo", 2)]
    club.lobby.accounts.record_presence(club.players["cy"])
    await club.wait(SIGN_UP_DAYS)
    assert [each.name for each in club.league.current.entrants] == ["ada", "bo", "cy"]
    assert any("You can sign up again" in each for each in club.notices("di"))


def test_a_season_of_eight_ends_across_kills_though_one_vanishes():
    command = [sys.executable, "-m", "benchmarks.league_season", "--short-games", "--steps=20"]
    run = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout.startswith("ada has won season 1 of the league.")
    assert int(run.stdout.partition(" kills")[0].split()[-1]) >= 4
