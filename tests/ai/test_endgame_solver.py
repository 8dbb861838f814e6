"""A certain win in the last turn is never missed, at any level or budget."""

import math
import random

import pytest

from ai.endgame import EndgameSolver
from ai.observation import observation_of
from jambo_tui.engine import Game
from jambo_tui.opponents import create_opponent
from tests.ai.positions import choice, play_turn, position, side

# Each needs every gold piece, and the opponent has 62.
WINS = {
    "the bonus": side(61, "tea-tea-tea well"),
    "wise man, buy, sell": side(50, "wise-man hide-hide-hide hide-hide-hide", "tea"),
    "buy for the dancer": side(50, "dancer tea-tea-tea hide-tea-silk wise-man"),
    "buy for the portuguese": side(58, "portuguese salt-salt-salt stand kettle"),
    "boat, shaman, sell, weapons": side(
        50, "shaman tea-tea-tea stand guard", "salt salt", "boat weapons"
    ),
    "lay out and use": side(47, "leopard-statue all-six", "trinket hide tea silk fruit"),
    "draw to feed the weapons": side(59, "", "", "weapons"),
}
OPPONENT = side(62, "guard rain-maker stand", "fruit")


def last_turn(me, opponent=OPPONENT, **rest):
    return position(me, opponent, **{"last_turn": True, "phase": "start", **rest})


def proof(game):
    return EndgameSolver(math.inf).winning_move(observation_of(game.view(game.to_move)))


@pytest.mark.parametrize("name", ["mcts:1", "mcts:easy"])
@pytest.mark.parametrize("case", WINS)
def test_a_certain_win_is_found(case, name):
    game = last_turn(WINS[case])
    play_turn(game, name)
    assert game.winner == 0


@pytest.mark.parametrize("case", WINS)
def test_one_gold_less_and_there_is_no_proof(case):
    assert proof(last_turn({**WINS[case], "gold": WINS[case]["gold"] - 1})) is None


def test_when_ahead_it_just_ends():
    assert choice(last_turn(side(63, "tea-tea-tea well cheetah"))) == "end"


def test_an_animal_is_certain_only_when_no_guard_can_stop_it():
    me = side(52, "parrot fruit-fruit-fruit", "fruit fruit")
    opponent = side(62, "stand", "fruit")
    assert proof(last_turn(me, opponent)) is None
    assert str(proof(last_turn(me, opponent, discard=["guard"] * 6))) == "play parrot"
    assert str(proof(last_turn(me, side(62, "", "fruit")))) == "play parrot"


def test_it_bids_so_that_winning_and_being_outbid_both_win():
    # From 55, a bid of 5 still leaves enough after the sale, and a bid of 6 costs them the lead.
    auction = ["play traveling-merchant", "offer silk", "offer silk"]
    games = [
        last_turn(side(gold, "traveling-merchant silk-silk-salt", "salt"), then=auction)
        for gold in (55, 54)
    ]
    assert proof(games[0]).verb == "bid"
    assert proof(games[1]) is None


def test_with_no_certain_win_it_draws_for_one():
    game = last_turn(side(55, "stand", "tea tea tea"))
    assert {choice(game, "mcts:400", seed) for seed in range(4)} == {"draw"}


def test_the_solver_agrees_with_minimax():
    """With no card to draw blindly and no hidden hand, plain minimax is the truth."""
    cards = ["wise-man", "dancer", "portuguese", "basket-maker", "shaman", "parrot", "weapons"]
    cards += ["boat", "throne", "crocodile", "tea-tea-silk", "tea-tea-tea", "hide-tea-silk"]
    verdicts = []
    for seed in range(60):
        rng = random.Random(seed)
        wares = " ".join(rng.choices(["tea", "silk", "hide"], k=rng.randint(1, 4)))
        me = side(rng.randint(48, 58), " ".join(rng.sample(cards, 4)), wares)
        game = last_turn(me, side(62, "", "tea silk", "weapons"), phase="playing", actions=3)
        verdicts.append(can_win(game))
        assert (proof(game) is not None) == verdicts[-1], seed
    assert 10 < sum(verdicts) < 50


def can_win(game: Game):
    if game.winner is not None:
        return game.winner == 0
    for move in game.legal_moves():
        later = game.copy()
        later.play(move)
        if can_win(later):
            return True
    return False


def test_a_certain_win_ranks_first_with_its_whole_line():
    game = last_turn(WINS["buy for the portuguese"])
    best = create_opponent("mcts", 1).rank(game.view(0), 10)[0]
    assert best.chance == 1
    game = last_turn(WINS["buy for the portuguese"], side(62))
    for move in best.line:
        game.play(move)
    assert game.winner == 0
