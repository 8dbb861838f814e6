import itertools

import pytest

from ai import analysis
from ai.evaluation.evaluator import Evaluator, model_for
from ai.mcts import WEIGHTS, load_network
from jambo_tui.engine import Game
from jambo_tui.opponents import Analyst, create_opponent
from tests.ai.positions import position, side, views_of_a_game

ANALYST = create_opponent("mcts", 1)


def test_only_mcts_is_an_analyst():
    assert isinstance(ANALYST, Analyst)
    assert not isinstance(create_opponent("greedy"), Analyst)


@pytest.mark.parametrize("variant", ["standard", "solo"])
def test_every_legal_move_is_ranked_with_a_line_that_can_be_played(variant):
    for view in itertools.islice(views_of_a_game(6, variant), 0, None, 2):
        ranking = ANALYST.rank(view, 12)
        assert sorted(str(rated.move) for rated in ranking) == sorted(map(str, view.legal_moves()))
        chances = [rated.chance for rated in ranking]
        assert chances == sorted(chances, reverse=True)
        assert 0 <= chances[-1] <= chances[0] <= 1
        for rated in ranking:
            assert rated.line[0] is rated.move
            game = view.sample(1)
            for move in rated.line:
                if game.to_move != view.seat:
                    assert game.view(None).decision.is_reaction
                    game.play("pass")
                game.play(move)


def test_the_line_runs_to_the_end_of_the_turn():
    game = position(side(52, "basket-maker silk-silk-salt", "salt"), side(45, "stand"), actions=2)
    best, *others = ANALYST.rank(game.view(0), 100)
    line = ["play basket-maker", "take silk", "sell silk-silk-salt", "end"]
    assert list(map(str, best.line)) == line
    assert best.chance > max(other.chance for other in others)


def test_the_line_stops_at_a_hidden_card():
    lines = {str(rated.move): rated.line for rated in ANALYST.rank(Game.new(1).view(0), 20)}
    assert len(lines["draw"]) == 1


def test_a_needlessly_high_bid_is_ranked_too():
    game = position(side(30, "arabian-merchant"), side(30), ["play arabian-merchant"])
    chances = {str(rated.move): rated.chance for rated in ANALYST.rank(game.view(0), 100)}
    assert len(chances) == 31
    assert chances["bid 25"] < chances["bid 1"] - 0.2


def test_the_chance_follows_the_gold_for_both_seats():
    game = position(side(50, "guard stand"), side(25, "well stand"))
    assert ANALYST.chance(game.view(0)) > 0.8
    assert ANALYST.chance(game.view(1)) < 0.2


def test_a_finished_game_is_certain_and_has_no_moves():
    game = position(side(50), side(60), ["end"], last_turn=True)
    assert [ANALYST.chance(game.view(seat)) for seat in (0, 1)] == [0, 1]
    assert ANALYST.rank(game.view(0), 10) == []


@pytest.mark.parametrize("view", [Game.new(1).view(None), Game.new(1, "solo").view(1)])
def test_spectators_and_the_dummy_are_not_judged(view):
    with pytest.raises(ValueError, match="player's view"):
        ANALYST.chance(view)


@pytest.mark.parametrize("gold", [20, 55])
def test_huge_hands_take_little_work(gold):
    cards = sorted(Game.new(1).position()["deck"], key=lambda card: card != "tribal-elder")
    sides = [{"gold": gold, "hand": cards[seat:80:2]} for seat in (0, 1)]
    view = Game.from_position({"players": sides}, 1).view(0)
    network = load_network(WEIGHTS / model_for(view.ruleset)[0])
    ranking, estimating = Evaluator(network), Evaluator(network)
    assert len(analysis.rank(view, ranking, 1, 9000, None)) == len(view.legal_moves())
    assert 0 < analysis.chance(view, estimating, 1) < 1
    assert ranking.evaluations < 5000
    assert estimating.evaluations < 2000
