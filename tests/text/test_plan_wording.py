import random
import re

import pytest

from jambo_tui.coach.advice import hint
from jambo_tui.engine import Game
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.text.plans import word
from tests.coach.positions import SILK_WINS, WINNING_PLAN, game_after, small_budgets
from tests.ui.driving import position

__all__ = ["small_budgets"]


@pytest.mark.parametrize(
    ("me", "moves", "words"),
    [
        (
            {"hand": "basket-maker silk-silk-salt", "wares": "salt"},
            "play basket-maker, take silk, sell silk-silk-salt",
            "Play Basket Maker for silk, then sell silk-silk-salt: +9 gold",
        ),
        (
            {"hand": "boat guard"},
            "play boat, use boat, discard guard, take tea, end",
            "Lay out Boat and use it to swap Guard for tea, then end the turn: +1 gold",
        ),
        (
            {"hand": "portuguese", "wares": "tea tea hide salt"},
            "play portuguese, return tea, return hide, return tea, done",
            "Play Portuguese to sell 2 tea and hide: +6 gold",
        ),
        (
            {"hand": "parrot stand"},
            "play parrot, take fruit, play stand",
            "Play Parrot for their fruit, then build a Small Stand: -6 gold",
        ),
        ({}, "draw", "Draw a card"),
        ({"hand": "well"}, "play well, sell tea-tea-tea, end", "Lay out Well"),
    ],
)
def test_a_plan_reads_as_a_sentence(me, moves, words):
    view = game_after(position(me, {"hand": "guard rain-maker", "wares": "fruit"})).view(0)
    assert str(word(view, moves.split(", "))) == words


def test_a_plan_says_that_it_wins_and_leaves_out_an_end_that_is_forced():
    assert str(word(game_after(SILK_WINS).view(0), WINNING_PLAN)) == (
        "Play Basket Maker for silk, then sell silk-silk-salt, and win: +9 gold"
    )


def test_there_is_a_hint_in_words_at_every_kind_of_decision():
    missing = set(STEP_BY_NAME) - {"flip"}
    for seed in range(400):
        variant = "standard" if seed % 3 else "solo" if seed % 2 else "solo-full"
        game, rng = Game.new(seed, variant), random.Random(seed)
        while missing and game.winner is None and game.turn < 40:
            view, legal = game.view(game.to_move), game.legal_moves()
            if view.decision.name in missing and len(legal) > 1:
                missing.remove(view.decision.name)
                plans = hint(view).plans
                sentences = {str(word(view, plan.moves)) for plan in plans}
                assert len(sentences) == len(plans) > 1, sentences
                assert all(re.fullmatch(r"[A-Z][\w ,:+-]+\w", each) for each in sentences)
            game.play(rng.choice(legal))
    assert not missing
