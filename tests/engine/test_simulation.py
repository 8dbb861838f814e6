"""A short run of the harness. `benchmarks/simulate.py` makes a long one."""

from jambo_tui.engine.step import STEP_BY_NAME
from tests.engine.harness import OPPONENTS, Tally, play_game


def test_counts_hold_through_every_kind_of_decision():
    tally = Tally()
    for seed in range(200):
        play_game(seed, tally)
    assert tally.steps == set(STEP_BY_NAME)
    assert tally.unfinished == 0


def test_all_checks_hold():
    tally = Tally()
    for seed in range(9):
        play_game(seed, tally, audit=True)
    assert set(tally.choices) == set(OPPONENTS)
