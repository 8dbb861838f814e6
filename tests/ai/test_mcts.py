import itertools
import pickle
import time

import pytest

from ai.levels import LEVELS
from ai.mcts import Mcts
from jambo_tui.engine import Game
from jambo_tui.opponents import create_opponent
from tests.ai.positions import position, side, views_of_a_game


@pytest.mark.parametrize("variant", ["standard", "solo", "solo-ruthless", "solo-full"])
@pytest.mark.parametrize("name", ["mcts:easy", "mcts:hard", "mcts:8"])
def test_every_answer_is_legal_and_depends_only_on_seed_and_view(name, variant, monkeypatch):
    # The levels give up on a proof by the clock, which a busy machine would sway.
    monkeypatch.setattr(time, "monotonic", float)
    opponent = create_opponent(name, 4)
    for view in itertools.islice(views_of_a_game(4, variant), 0, None, 3):
        move = opponent.choose(view)
        assert move in view.legal_moves()
        assert create_opponent(name, 4).choose(pickle.loads(pickle.dumps(view))) is move


def test_hidden_cards_do_not_sway_it():
    me = side(30, "psychic parrot tea-tea-silk", "tea tea", "well")
    games = [
        position(me, side(30, hand, "silk"), phase="start", deck=[top])
        for hand, top in [("guard guard", "tea-tea-tea"), ("stand well", "snake")]
    ]
    rankings = [create_opponent("mcts", 2).rank(game.view(0), 60) for game in games]
    assert rankings[0] == rankings[1]


class Ticks:
    """A clock that moves on a millisecond each time that it is read."""

    def __init__(self):
        self.readings = 0

    def __call__(self):
        self.readings += 1
        return self.readings / 1000


def readings(option, game, deadline=None):
    clock = Ticks()
    move = Mcts(1, option, clock=clock).choose(game.view(game.to_move), deadline)
    assert move in game.legal_moves()
    return clock.readings


def test_a_budget_of_time_ends_the_search():
    assert readings("20ms", Game.new(1)) == pytest.approx(21, abs=2)


def test_a_deadline_that_has_passed_gets_an_answer_with_no_search():
    assert readings("999999", Game.new(1), deadline=time.monotonic()) <= 3


def test_a_forced_move_takes_no_search():
    assert readings("999999", position(side(), side(), actions=0)) == 1


def test_a_clear_choice_stops_early():
    me = side(30, "guard", "salt salt trinket")
    game = position(me, side(), ["draw"], phase="start", deck=["salt-salt-trinket"])
    assert readings("2000", game) < 500


def test_master_has_a_clock_so_that_a_slow_build_keeps_nobody_waiting():
    assert LEVELS["master"].seconds < 1
    assert readings("master", Game.new(1)) <= 1000 * LEVELS["master"].seconds + 3


@pytest.mark.parametrize("name", ["mcts:easy", "mcts:normal"])
def test_the_lower_levels_do_not_pass_up_a_plain_sale(name):
    game = position(side(52, "tea-tea-silk guard", "tea tea silk"), side(45, "stand"), actions=1)
    moves = {str(create_opponent(name, seed).choose(game.view(0))) for seed in range(30)}
    assert moves == {"sell tea-tea-silk"}


def test_easy_overlooks_a_card_that_hard_plays():
    me = side(30, "basket-maker silk-silk-salt", "salt")
    view = position(me, side(30, "stand"), actions=2).view(0)

    def plays(name):
        moves = [str(create_opponent(name, seed).choose(view)) for seed in range(40)]
        return moves.count("play basket-maker")

    assert 0 < plays("mcts:easy") < 30
    assert plays("mcts:hard") > 30


def test_it_refuses_a_view_with_nothing_to_answer():
    with pytest.raises(ValueError, match="no move"):
        create_opponent("mcts").choose(Game.new(1).view(1))
