"""`mcts` against the full Dummy, which asks questions in its own turn."""

import pytest

from ai.evaluation.evaluator import model_for
from jambo_tui.engine.rules.variants import RULESETS
from tests.ai.positions import choice, position, side


def test_it_has_a_network_of_its_own():
    assert model_for(RULESETS["solo-full"])[0] == "solo-full.weights"


@pytest.mark.parametrize(
    ("flipped", "hand", "wares", "best"),
    [
        ("hyena", "tea-tea-silk snake", "tea tea silk", "discard snake"),
        ("parrot", "tea-tea-silk", "tea tea silk hide", "give hide"),
        ("parrot", "tea-tea-silk guard", "tea tea silk", "play guard"),
    ],
)
def test_it_protects_the_sale_that_it_needs(flipped, hand, wares, best):
    me, dummy = side(42, hand, wares), side(42, flipped)
    game = position(me, dummy, ["flip"], variant="solo-full", default_ware="salt", active=1)
    assert choice(game, "mcts:30") == best
