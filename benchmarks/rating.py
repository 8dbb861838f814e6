"""How well the rating finds a known strength, and what a long record costs.

python -m benchmarks.rating
"""

import random
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import click
import psutil

from benchmarks.support.terminal import JAMBO, Terminal
from jambo_tui.paths import Home
from jambo_tui.progress.log import AppendLog
from jambo_tui.progress.rating import Rating, win_chance
from jambo_tui.progress.record import load_record
from jambo_tui.progress.results import GameResult
from jambo_tui.progress.rivals import RIVALS
from jambo_tui.replay import Player


def random_strength(rng):
    return rng.uniform(RIVALS[0].rating - 200, RIVALS[-1].rating + 100)


def nearest_rival(rating):
    """While the rating is uncertain a weaker one, and at first the weakest."""
    if rating == Rating():
        return RIVALS[0]
    aim = rating.value - rating.deviation if rating.is_provisional else rating.value
    return min(RIVALS, key=lambda rival: abs(rival.rating - aim))


def simulate(players, games, seed=1):
    """Each player's error and final rating. They play the rival nearest in strength."""
    rng, outcomes = random.Random(seed), []
    for _ in range(players):
        strength, rating = random_strength(rng), Rating()
        for _ in range(games):
            rival = nearest_rival(rating).rating
            rating = rating.after(Rating(rival, 0), rng.random() < win_chance(strength, rival))
        outcomes.append((abs(rating.value - strength), rating))
    return outcomes


def median_error(players, games):
    return statistics.median(error for error, _ in simulate(players, games))


def simulate_club(size, players, games=100, seed=1):
    """Closed groups, paired at random. Returns the shares of the settled ratings that are within
    their margin: of the true strength, and of it when both count from the group's average."""
    rng, absolute, relative = random.Random(seed), [], []
    for _ in range(players // size):
        strengths, ratings = [random_strength(rng) for _ in range(size)], [Rating()] * size
        for _ in range(games * size // 2):
            a, b = rng.sample(range(size), 2)
            won = rng.random() < win_chance(strengths[a], strengths[b])
            first, second = ratings[a], ratings[b]
            ratings[a], ratings[b] = first.after(second, won), second.after(first, not won)
        errors = [rating.value - true for rating, true in zip(ratings, strengths, strict=True)]
        shift = statistics.mean(errors)
        for error, rating in zip(errors, ratings, strict=True):
            if not rating.is_provisional:
                absolute.append(abs(error) <= rating.margin)
                relative.append(abs(error - shift) <= rating.margin)
    return statistics.mean(absolute), statistics.mean(relative)


def fill(home, count):
    start, greedy = datetime(2026, 1, 1, tzinfo=UTC), Player("Greedy", "greedy")
    common = {"opponent": greedy, "variant": "standard", "turns": 12, "opponent_rating": 1200}
    times = [start + timedelta(minutes=game) for game in range(count)]
    results = [GameResult(begun=at, logged=at, won=at.minute % 2, **common) for at in times]
    AppendLog(home.results, GameResult).append(*results)


def seconds_to_menu(home):
    """By the wall clock, and of CPU."""
    began, output = time.perf_counter(), b""
    with Terminal(JAMBO, JAMBO_HOME=str(home.data)) as terminal:
        while b"New game" not in output:
            output += terminal.read(1)
        return time.perf_counter() - began, sum(
            psutil.Process(terminal.process.pid).cpu_times()[:2]
        )


def report_menu(folder, starts):
    homes = {count: Home(folder / str(count), folder / str(count)) for count in (0, 10_000)}
    for count, home in homes.items():
        fill(home, count)
    # In turns, so that a busy machine slows both alike.
    rounds = [[seconds_to_menu(home) for home in homes.values()] for _ in range(starts)]
    for count, times in zip(homes, zip(*rounds, strict=True), strict=True):
        wall, cpu = (1000 * statistics.median(each) for each in zip(*times, strict=True))
        print(f"{count:6} results: menu after {wall:.0f} ms, {cpu:.0f} ms of CPU")
    began = time.process_time()
    games = len(load_record(homes[10_000]).history)
    print(f"Reading and rating {games} results: {time.process_time() - began:.2f} s of CPU")


@click.command()
@click.option("--players", default=2000)
@click.option("--starts", default=15)
def main(players, starts):
    for games in (10, 30):
        outcomes = simulate(players, games)
        errors = [error for error, _ in outcomes]
        covered = statistics.mean(error <= rating.margin for error, rating in outcomes)
        print(
            f"After {games} games: median error {statistics.median(errors):.0f},"
            f" p90 {statistics.quantiles(errors, n=10)[-1]:.0f}; {covered:.0%} within the margin"
        )
    for size in (2, 10, 50):
        absolute, relative = simulate_club(size, players)
        print(
            f"Clubs of {size}: {absolute:.0%} of settled ratings within the margin;"
            f" {relative:.0%} counted from the club's average"
        )
    with tempfile.TemporaryDirectory() as folder:
        report_menu(Path(folder), starts)


if __name__ == "__main__":
    main()
