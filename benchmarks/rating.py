"""How well the rating finds a known strength, and what a long record costs.

python -m benchmarks.rating
"""

import random
import statistics

from jambo_tui.progress.ladder import next_rival
from jambo_tui.progress.rating import Rating, win_chance
from jambo_tui.progress.rivals import RIVALS


def simulate(players, games, seed=1):
    """Each player's error and final rating. They play whoever is suggested."""
    rng, outcomes = random.Random(seed), []
    for _ in range(players):
        strength, rating = rng.uniform(RIVALS[0].rating - 200, RIVALS[-1].rating + 100), Rating()
        for _ in range(games):
            rival = next_rival(rating).rating
            rating = rating.after(Rating(rival, 0), rng.random() < win_chance(strength, rival))
        outcomes.append((abs(rating.value - strength), rating))
    return outcomes


def median_error(players, games):
    return statistics.median(error for error, _ in simulate(players, games))
