import re
from dataclasses import replace

import numpy as np
import pytest

from ai.evaluation import inputs
from ai.evaluation.evaluator import model_for
from ai.evaluation.network import layout_of, read_weights
from ai.mcts import WEIGHTS, Mcts
from ai.training.learner import Learner
from jambo_tui.engine import Game
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.rules.variants import ruleset_for
from tests.ai.positions import position, side
from tests.engine.rulesets import registered

SHIPPED = read_weights((WEIGHTS / "standard.weights").read_bytes())


def test_a_file_with_no_layout_is_the_same_network_once_it_has_one():
    assert b" hand_card:" in SHIPPED.to_bytes()
    assert read_weights(SHIPPED.to_bytes()) == SHIPPED


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b" lead:", b" margin:", "margin:61:30 where this version has lead:61:30"),
        (b"my_gold:72:30", b"my_gold:72:20", "my_gold:72:20 where this version has my_gold:72:30"),
        (b"phase:3 wise_men:3:0", b"wise_men:3:0 phase:3", "wise_men:3:0 where .* has phase:3"),
        (b"phase:3 wise_men:3:0", b"phase:2 wise_men:4:0", "phase:2 where .* has phase:3"),
        (b"phase:3", b"phase:4", "other inputs"),
        (b"phase:3", b"phase:x", "damaged header"),
    ],
)
def test_weights_for_other_inputs_are_refused_by_file_and_field(tmp_path, old, new, message):
    path = tmp_path / "misfit.weights"
    path.write_bytes(SHIPPED.to_bytes().replace(old, new, 1))
    with pytest.raises(ValueError, match=f"{re.escape(str(path))}: .*{message}"):
        Mcts(weights=path)


def with_steps(change):
    """The shipped weights, as if the engine had had so many more steps when they were trained."""
    rows = np.frombuffer(SHIPPED.first, "<i2").reshape(SHIPPED.inputs + 1, -1)
    end, size = inputs.STEP.start + inputs.STEP.size, inputs.STEP.size
    first = np.vstack([rows[: end + change], rows[end:]]).tobytes()
    data = replace(SHIPPED, first=first).to_bytes()
    data = data[:8] + (SHIPPED.inputs + change).to_bytes(4, "little") + data[12:]
    return data.replace(f" step:{size} ".encode(), f" step:{size + change} ".encode())


def test_a_step_that_is_newer_than_the_weights_counts_for_nothing():
    expected = np.frombuffer(SHIPPED.first, "<i2").reshape(SHIPPED.inputs + 1, -1).copy()
    expected[inputs.STEP.start + inputs.STEP.size - 1] = 0
    assert read_weights(with_steps(-1)) == replace(SHIPPED, first=expected.tobytes())


def test_weights_that_are_newer_than_the_engine_are_refused():
    with pytest.raises(ValueError, match=f"they have step:{inputs.STEP.size + 1} where"):
        read_weights(with_steps(1))


def test_a_checkpoint_is_checked_by_its_layout_or_else_by_the_first(tmp_path):
    learner, path = Learner(inputs.BASIC_INPUTS, 16, 0, seed=1), tmp_path / "checkpoint.npz"
    learner.save(path, games=7)
    with np.load(path) as archive:
        assert archive["layout"] == layout_of(inputs.BASIC_INPUTS)
    first_format = [np.full((445, 16), 0.25, np.float32), np.ones((17, 1), np.float32)] * 4
    np.savez(path, [7, 0, 4], *first_format)
    assert learner.restore(path) == 7
    assert np.count_nonzero(learner.layers[0] == 0.25) == 445 * 16

    misfit = layout_of(inputs.BASIC_INPUTS).replace("price", "bid")
    learner.save(path, games=7)
    with np.load(path) as archive:
        arrays = {**archive, "layout": misfit}
    np.savez(path, **arrays)
    with pytest.raises(ValueError, match="they have bid:13:0"):
        learner.restore(path)


def test_a_new_variant_has_the_network_for_its_number_of_players_uncalibrated():
    solo = Ruleset("new-solo", 1, ruleset_for("solo").automaton)
    assert model_for(solo) == ("solo.weights", 1, 0)
    assert model_for(Ruleset("new", 1)) == ("master.weights", 1, 0)
    with registered(solo):
        assert 0 < Mcts().chance(Game.new(1, solo.name).view(0)) < 1


def test_gold_is_judged_by_its_distance_from_the_goal():
    usual = Mcts().chance(position(side(55, "stand"), side(50, "guard")).view(0))
    with registered(Ruleset("standard", 2, goal=40)):
        assert Mcts().chance(position(side(35, "stand"), side(30, "guard")).view(0)) == usual
