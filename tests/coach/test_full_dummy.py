"""Hints and reviews against the full Dummy, which asks questions in its own turn."""

import pytest

from benchmarks.support.games import ANA
from jambo_tui.coach.advice import hint
from jambo_tui.engine import match_support
from jambo_tui.match.setup import ai_player
from tests.coach.positions import finished, reviewed
from tests.engine.table import side
from tests.engine.test_full_dummy import about_to_flip, flipped

ME = side("guard crocodile tea-tea-silk drums", wares="tea tea hide", utilities="well boat")


@pytest.mark.parametrize(
    "card", ["lion", "ape", "parrot", "supplies", "scale", "arabian-merchant", "tribal-elder"]
)
def test_redealing_changes_no_view_and_no_hint(card):
    game = flipped(f"{card} mask kettle shaman", ME, wares="salt").game
    hidden = match_support.hidden_from(game.view(0).sample(1), 0)
    assert hidden != match_support.hidden_from(game, 0)
    twin = match_support.redealt(game, 0, *hidden, seed=1)
    assert twin.view(0) == game.view(0)
    assert hint(twin.view(0)) == hint(game.view(0))


def test_a_review_faults_an_answer_in_the_dummys_turn():
    start = about_to_flip("cheetah", side(gold=51), deck="snake elephant", gold=48).position
    start["last_turn"] = True
    players = ANA, ai_player("dummy:full")
    recorder = finished(None, start, ["flip", "choose gold", "end"], players=players)
    (fault,) = reviewed(recorder.replay).faults_of(0)
    assert fault.verdict.best.moves == ("choose cards",)
