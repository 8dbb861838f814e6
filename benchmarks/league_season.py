"""A league season of eight, across `kill -9`: does it end by itself, with the right table?

    python -m benchmarks.league_season                 whole games, and a kill every 150 steps or so
    python -m benchmarks.league_season --short-games   each is resigned in its fourth turn

A child process runs the lobby, without screens and on a simulated clock. Each day every member
makes the moves that wait for them. One of them vanishes for good after the season's first day.
The child is killed again and again, and the next one goes on from what was stored.
"""

import asyncio
import itertools
import random
import tempfile
import time
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import click

from benchmarks.crashing import Child, opened
from jambo_tui.opponents import create_opponent
from jambo_tui.server.lobby import clock, round_robin, seasons
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.store import game_rows, notification_rows

NAMES = ["ada", "bo", "cy", "di", "ed", "flo", "gus", "hal"]  # in short games, the best first
VANISHER = "di"
VANISHES_AT = (seasons.SIGN_UP_DAYS + 0.5) * DAY
SHORT_GAME_TURNS = 4
OVER = "over"


# The child


def simulate_clock():
    """Returns the function that lets a day pass."""
    simulated = SimpleNamespace(ahead=0.0, monotonic=lambda: time.monotonic() + simulated.ahead)
    clock.time = simulated
    return lambda: setattr(simulated, "ahead", simulated.ahead + DAY)


async def live_through_season(folder, report, has_short_games):
    next_day = simulate_clock()
    async with opened(folder) as lobby:
        league, database = lobby.club.league, lobby.store.database
        await database.write(notification_rows.set_club_channels, ["club 1"])
        members = [await lobby.accounts.create(f"key-{n:032x}", NAMES[n]) for n in range(8)]
        if league.season(1) is None or league.season(1).began_at is None:
            for member in members:
                await league.join(member)
                report(None)
        while True:
            await lobby.remove_expired()  # as a server does, when it starts and every 30 seconds
            await database.drain()
            if (second := league.season(2)) is not None and second.is_under_way:
                report(OVER)
                return
            report(None)
            for member in members:
                if member.name != VANISHER or lobby.games.uptime.seconds < VANISHES_AT:
                    await log_in(lobby, member, report, has_short_games)
            next_day()


async def log_in(lobby, member, report, has_short_games):
    adviser = create_opponent("greedy", 1)
    lobby.accounts.record_presence(member)
    for summary in lobby.games.summaries(member):
        game = lobby.games.find(summary.code)
        game.arrive(member.identity)
        match, seat = game.match, game.seat_of(member.identity)
        while match.awaited == seat and not match.is_over:
            view = match.history[-1].game.view(seat)
            if member.name == VANISHER and view.turn > 2:  # a kill may make a day begin again
                break
            if not has_short_games:
                match.play(seat, adviser.choose(view))
            elif view.turn < SHORT_GAME_TURNS or member.name != max(game.names, key=NAMES.index):
                match.play(seat, "end")
            else:
                match.resign(seat)
            if match.replay.steps:  # to be killed around it
                report(None)
            await lobby.store.database.drain()
        if match.replay.winner is not None:
            report((game.names[match.replay.winner], game.names[1 - match.replay.winner]))
        game.leave(member.identity)


# The parent


def results_in(season):
    """Each as the names of its winner and its loser."""
    names = [each.name for each in season.entrants]
    decided = [each for each in season.pairings if each.winner is not None]
    return {(names[each.winner], names[each.opponent_of(each.winner)]) for each in decided}


def check_games(reader, season):
    """Each pairing has the game that it should, and nobody has too many."""
    busy = Counter()
    for pairing in season.pairings:
        has_none = pairing.state in ("waiting", "no result")  # the second, after a late void
        assert (pairing.game is None) == has_none, "a game is missing"
        if pairing.game is not None:
            players = [season.entrants[slot].identity for slot in pairing.slots]
            assert game_rows.players_of(reader, pairing.game) == players, "the wrong one began"
        busy.update(pairing.slots * (pairing.state == "under way"))
    assert max(busy.values(), default=0) <= seasons.GAMES_AT_ONCE, "too many games at once"


async def check_after_kill(folder, acknowledged):
    async with opened(folder) as lobby:
        league, reader = lobby.club.league, lobby.store.database.reader
        assert reader.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = "SELECT count(*) FROM games WHERE id NOT IN (SELECT game FROM pairings WHERE game)"
        assert reader.execute(query).fetchall() == [(0,)], "a game began twice"
        if (season := league.season(1)) is not None:
            check_games(reader, season)
            assert acknowledged <= results_in(season), "a result was lost"


async def check_end(folder, has_short_games):
    """Returns the finished season, and the days that the run has taken."""
    async with opened(folder) as lobby:
        league, reader = lobby.club.league, lobby.store.database.reader
        (season,) = league.past_seasons()
        results, others = results_in(season), [name for name in NAMES if name != VANISHER]
        assert len(results) == 28, "a game has no result"
        assert results >= {(name, VANISHER) for name in others}, "vanishing has won a game"
        if has_short_games:
            assert results >= set(itertools.combinations(others, 2)), "a result is wrong"
        wins = Counter(winner for winner, _ in results)
        assert all(row.wins == wins[row.entrant.name] for row in round_robin.standings(season))
        assert [each.name for each in league.current.entrants] == others, "season 2 is wrong"
        news = Counter(text for (text,) in reader.execute("SELECT text FROM outbox"))
        for words in ("Season 1 of the league has begun", seasons.outcome(season)):
            assert sum(n for text, n in news.items() if words in text) == 1, f"not once: {words}"
        return season, lobby.games.uptime.seconds / DAY - 2 * seasons.SIGN_UP_DAYS


@click.command(help=__doc__)
@click.option("--short-games", is_flag=True)
@click.option("--steps", default=150, show_default=True, help="Between kills, on average.")
@click.option("--seed", default=1, show_default=True, help="For the kills. Deals are random.")
def main(short_games, steps, seed):
    dice, acknowledged, kills, is_over = random.Random(seed), set(), 0, False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        while not is_over:
            child = Child(live_through_season, folder, short_games)
            for _ in range(dice.randrange(1, 2 * steps)):
                child.wait_for(1)
                if child.reports[-1] == OVER:
                    break
            time.sleep(dice.uniform(0, 0.005))
            child.kill()
            is_over = OVER in child.reports
            kills += not is_over
            acknowledged |= {each for each in child.reports if isinstance(each, tuple)}
            asyncio.run(check_after_kill(folder, acknowledged))
        season, days = asyncio.run(check_end(folder, short_games))
    states = Counter(each.state for each in season.pairings)
    print(
        f"{seasons.outcome(season)} It took {days:.0f} simulated days and {kills} kills: "
        f"{states['played']} games were played, and {states['forfeited']} forfeited."
    )


if __name__ == "__main__":
    main()
