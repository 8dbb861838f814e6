"""A short run of the harness. `benchmarks/simulate.py` makes a long one."""

from types import SimpleNamespace

import pytest

from benchmarks.support.simulation import (
    OPPONENTS,
    MoveChecker,
    SimulationStats,
    check_counts,
    play_game,
)
from jambo_tui.engine import Game, IllegalMove
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.game import state_of
from tests.builds import interpreted_only


def test_counts_hold_through_every_kind_of_decision():
    stats = SimulationStats()
    for seed in range(200):
        play_game(seed, stats)
    assert stats.steps == set(STEP_BY_NAME)
    assert stats.unfinished == 0


def test_all_checks_hold():
    stats = SimulationStats()
    for seed in range(9):
        play_game(seed, stats, all_checks=True)
    assert set(stats.choices) == set(OPPONENTS)


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda state: state.deck.pop(), "a card was lost"),
        (lambda state: setattr(state, "deck", state.deck[:1] * 100), "a card turned"),
        (lambda state: setattr(state, "supply", state.supply - 1), "a ware was lost"),
        (lambda state: setattr(state.player, "gold", -1), "negative gold"),
    ],
)
def test_the_counting_checks_can_fail(corrupt, message):
    state = state_of(Game.new(1))
    check_counts(state)
    corrupt(state)
    with pytest.raises(AssertionError, match=message):
        check_counts(state)


def share_state(game):
    return Game(state_of(game))


def charge_for_refusals(game, move, play=Game.play):
    try:
        return play(game, move)
    except IllegalMove:
        state_of(game).player.gold -= 1
        raise


def leak_the_deck(game, seat, view=Game.view):
    leaky = view(game, seat)
    leaky._state.turn = sum(card.id for card in state_of(game).deck[:9])
    return leaky


@interpreted_only
@pytest.mark.parametrize(
    ("method", "fault", "message"),
    [
        ("copy", share_state, "a refusal depends|changed the game"),
        ("play", charge_for_refusals, "changed the game"),
        ("view", leak_the_deck, "redealing hidden cards changed a view"),
    ],
)
def test_the_checks_catch_a_faulty_engine(monkeypatch, method, fault, message):
    monkeypatch.setattr(Game, method, fault)
    with pytest.raises(AssertionError, match=message):
        MoveChecker(Game.new(1), 1, SimulationStats()).play("end")


def test_the_checks_catch_an_opponent_whose_choice_varies():
    checker = MoveChecker(Game.new(1), 1, SimulationStats())
    checker.opponents["greedy"] = [
        SimpleNamespace(choose=lambda view, move=move: move) for move in ("draw", "end")
    ]
    with pytest.raises(AssertionError, match="a redeal changed the choice of greedy"):
        checker.play("end")
