import itertools

import numpy as np
import pytest
from click.testing import CliRunner
from librt.vecs import vec
from mypy_extensions import i64
from scipy.sparse import csr_array

from ai.evaluation.features import Features
from ai.evaluation.inputs import ALL_INPUTS, BASIC_INPUTS
from ai.evaluation.network import Network
from ai.mcts import WEIGHTS, Mcts
from ai.observation import observation_of
from ai.training.__main__ import main
from ai.training.learner import Learner
from ai.training.symmetry import TWIN_CARD, TWIN_WARE, twin_inputs
from jambo_tui.engine import Game
from tests.ai.positions import views_of_a_game
from tests.reference.games import decisions


def train(path, *options):
    small = ["--basic", "--width", "16", "--middle", "0"]
    return CliRunner().invoke(main, [str(path), *small, *options], catch_exceptions=False)


@pytest.mark.parametrize("middle", [0, 8])
def test_what_numpy_learns_is_what_the_network_answers(middle):
    rows, targets = [[3, 90, 300], [40, 200, 400]], np.array([0.2, 0.9], np.float32)
    examples = csr_array((np.ones(6, np.float32), np.ravel(rows), [0, 3, 6]), (2, BASIC_INPUTS))
    learner = Learner(BASIC_INPUTS, 16, middle, seed=1)
    for _ in range(700):
        learner.learn(examples, targets, 0.01)
    network = Network(learner.weights_file())
    logits = np.array([network.logit(vec[i64](row), 3) for row in rows])
    assert 1 / (1 + np.exp(-logits)) == pytest.approx(targets, abs=0.03)


def test_training_is_seeded_resumable_and_gives_weights_that_play(tmp_path):
    first, second = tmp_path / "first.weights", tmp_path / "second.weights"
    assert "2 of 2 games" in train(first, "--games", "2").output
    train(second, "--games", "2")
    assert first.read_bytes() == second.read_bytes()

    assert "pass --resume" in train(first, "--games", "3").output
    assert "3 of 3 games" in train(first, "--games", "3", "--resume").output
    assert first.read_bytes() != second.read_bytes()
    view = Game.new(1).view(0)
    assert Mcts(1, "5", first).choose(view) in view.legal_moves()


def test_the_solo_game_can_be_learned_from_searched_values(tmp_path):
    run = train(tmp_path / "solo.weights", "--games", "1", "--solo", "--iterations", "3")
    assert "1 of 1 games" in run.output


@pytest.mark.parametrize("variant", ["standard", "solo-full"])
def test_any_variant_can_be_learned_from_planned_values(tmp_path, variant):
    run = train(tmp_path / "new.weights", "--games", "1", "--variant", variant, "--plan")
    assert "1 of 1 games" in run.output


@pytest.mark.parametrize("width", [128, 160])
def test_a_learner_that_starts_from_weights_judges_as_they_do(tmp_path, width):
    learner = Learner(ALL_INPUTS, width, 16, seed=1)
    learner.start_from((WEIGHTS / "standard.weights").read_bytes())
    (tmp_path / "copy.weights").write_bytes(learner.weights_file())
    copy, original = (
        Mcts(weights=tmp_path / "copy.weights"),
        Mcts(weights=WEIGHTS / "standard.weights"),
    )
    for view in itertools.islice(views_of_a_game(4, "standard"), 0, None, 20):
        assert copy.chance(view) == pytest.approx(original.chance(view), abs=0.002)


def test_weights_of_another_shape_are_no_start(tmp_path):
    run = train(tmp_path / "new.weights", "--start", str(WEIGHTS / "standard.weights"))
    assert run.exit_code == 1
    assert "--width 128 and --middle 16" in run.output


def test_a_damaged_checkpoint_is_refused(tmp_path):
    (tmp_path / "new.checkpoint").write_bytes(b"rubbish")
    run = train(tmp_path / "new.weights", "--resume")
    assert run.exit_code == 1
    assert "cannot resume" in run.output


@pytest.mark.parametrize(
    ("damage", "message"),
    [(lambda data: data[:-1], "cut short"), (lambda data: b"?" + data[1:], "not a Jambo")],
)
def test_damaged_weights_are_refused(damage, message):
    with pytest.raises(ValueError, match=message):
        Network(damage((WEIGHTS / "standard.weights").read_bytes()))


def test_the_shipped_weights_are_under_two_mebibytes():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 2**21


def test_a_twin_card_has_the_same_prices_and_copies():
    for card, twin in TWIN_CARD.items():
        assert TWIN_CARD[twin] is card
        assert (card.copies, card.buy_price) == (twin.copies, twin.buy_price)
        assert card.sell_price == twin.sell_price


def test_twin_inputs_are_those_of_the_game_with_the_wares_swapped():
    names = {each.name: twin.name for each, twin in (TWIN_WARE | TWIN_CARD).items()}
    twins, features = twin_inputs(), Features(extended=True)

    def swapped(value):
        if isinstance(value, dict):
            return {names.get(key, key): swapped(each) for key, each in value.items()}
        return [*map(swapped, value)] if isinstance(value, list) else names.get(value, value)

    def inputs_of(position):
        view = Game.from_position(position, seed=1).view(0)
        features.encode(observation_of(view), 0)
        return list(features.active)[: features.count]

    games = (game for game, _ in decisions("greedy", "greedy", 3))
    positions = [game.position() for game in games if game.view(0).decision.kind == "action"]
    assert len(positions) > 50
    for position in positions:
        assert sorted(twins[inputs_of(position)]) == sorted(inputs_of(swapped(position)))


def test_several_processes_share_the_games_of_a_round(tmp_path):
    for name in "ab":
        run = train(tmp_path / f"{name}.weights", "--games", "3", "--jobs", "2", "--reuse", "3")
        assert "3 of 3 games" in run.output
    assert (tmp_path / "a.weights").read_bytes() == (tmp_path / "b.weights").read_bytes()
