import json
from pathlib import Path

import pytest

from jambo_tui.coach import advice
from jambo_tui.coach.review import Review
from jambo_tui.coach.store import ReviewStore
from jambo_tui.opponents import RatedMove
from jambo_tui.replay import load
from tests.coach.positions import SALE_WINS, finished, reviewed


@pytest.fixture
def kept(tmp_path):
    game = finished(tmp_path / "replays", SALE_WINS, ["end"])
    store, review = ReviewStore(tmp_path / "reviews"), reviewed(game.replay)
    store.save(game.path, game.replay, "analyst", review)
    (file,) = (tmp_path / "reviews").iterdir()
    return store, game, review, file


def test_a_review_comes_back_as_it_was(kept):
    store, game, review, _ = kept
    assert store.load(game.path, game.replay, "analyst").analyses == review.analyses


def test_another_analyst_or_another_game_makes_it_stale(kept):
    store, game, _, _ = kept
    other = finished(None, SALE_WINS, ["sell tea-tea-tea"]).replay
    assert store.load(game.path, game.replay, "retrained") is None
    assert store.load(game.path, other, "analyst") is None


def test_the_signature_follows_the_analysts_opinion(monkeypatch):
    class Other:
        def rank(self, view, iterations):
            return [RatedMove(move, 0.5, (move,)) for move in view.legal_moves()]

    first = advice.signature()
    assert advice.signature() == first
    monkeypatch.setattr(advice, "analyst", Other)
    assert advice.signature() != first


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data.replace(b'"turn":1', b'"turn":7'),
        lambda data: b"\xff\x00\\\n\n" + b"[" * 5000,
    ],
)
def test_a_damaged_review_counts_as_missing(kept, damage):
    store, game, _, file = kept
    file.write_bytes(damage(file.read_bytes()))
    assert store.load(game.path, game.replay, "analyst") is None
    store.remove_orphans()


def test_a_review_in_an_earlier_releases_form_counts_as_missing(kept):
    store, game, _, file = kept
    source, checksum, body = file.read_bytes().splitlines()
    analyses = json.loads(body)
    for each in analyses:
        del each["kind"], each["cards"]
        each["verdict"] = each["verdict"] and [plan[:2] for plan in each["verdict"][:2]]
    file.write_bytes(b"\n".join([source, checksum, json.dumps(analyses).encode()]))
    assert store.load(game.path, game.replay, "analyst") is None


def test_a_review_by_an_earlier_coach_is_left_to_be_made_again(tmp_path):
    stored = Path(__file__).parents[1] / "fixtures/6de342a"
    path, store = stored / "reviewed.jambo", ReviewStore(tmp_path)
    replay = load(path)
    store.save(path, replay, "release", Review([]))
    (file,) = tmp_path.iterdir()
    file.write_bytes((stored / "reviewed.review").read_bytes())
    assert store.load(path, replay, "release") is None


def test_it_goes_away_with_its_replay(kept):
    store, game, _, file = kept
    store.remove_orphans()
    assert file.exists()
    game.path.unlink()
    store.remove_orphans()
    assert not file.exists()


def test_a_folder_that_cannot_be_written_is_no_error(kept):
    _, game, review, file = kept
    blocked = ReviewStore(file / "reviews")
    blocked.save(game.path, game.replay, "analyst", review)
    assert blocked.load(game.path, game.replay, "analyst") is None
