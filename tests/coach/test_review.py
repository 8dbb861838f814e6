import pytest

from benchmarks.support.games import ANA, GREEDY, record
from jambo_tui.coach import luck
from jambo_tui.coach.review import ReviewError, luck_in, task_count, tasks_of
from jambo_tui.engine import Game
from jambo_tui.replay import Cursor, Recorder
from tests.coach.positions import SALE_WINS, finished, last_turn, needing_a_draw, reviewed
from tests.ui.driving import position


def test_a_blunder_is_found_with_the_better_move_and_shows_in_the_chances():
    review = reviewed(finished(None, SALE_WINS, ["end"]).replay)
    (fault,) = review.faults_of(0)
    assert (fault.place, fault.number, fault.verdict.grade) == (0, 1, "blunder")
    assert fault.verdict.best.moves == ("sell tea-tea-tea", "end")
    assert review.given_away(0) == pytest.approx(1, abs=0.01)
    assert review.chances(0) == [1, 0]
    assert review.turning_point(0, winner=1) == 1
    assert (review.luck(0), review.luck(1), review.given_away(1)) == (0, 0, 0)


def test_a_winning_draw_is_luck_and_not_skill():
    moves = ["draw", "keep tea-tea-tea", "sell tea-tea-tea", "end"]
    review = reviewed(finished(None, needing_a_draw("tea-tea-tea"), moves).replay)
    assert review.luck(0) > 0.3
    assert review.luck(1) == 0
    assert review.faults_of(0) == []


def test_luck_averages_zero_over_the_cards_that_could_have_come(monkeypatch):
    """The other hand holds a winning card, which an average over all unseen cards would count."""
    monkeypatch.setattr(luck, "ENDING_DRAWS", 200)
    deck = ["tea-tea-tea", "guard"]
    start = Game.from_position(needing_a_draw(" ".join(deck)), 0).position()
    start["deck"].remove("tea-tea-tea")
    start["players"][1]["hand"] = ["tea-tea-tea"]
    start["deck"].remove("tea-tea-tea")
    start["deck"].remove("guard")
    start["discard"] = start["deck"]
    lucks = []
    for order in (deck, deck[::-1]):
        *_, draw = tasks_of(finished(None, start | {"deck": order}, ["draw"]).replay)
        lucks.append(luck_in(draw)[0])
    assert lucks[0] > 0.2
    assert abs(sum(lucks)) < 0.25 * lucks[0]


def test_cards_that_the_other_player_grants_are_the_luck_of_whoever_gets_them():
    me = {"gold": 52, "hand": "cheetah", "wares": "tea tea tea"}
    start = last_turn(me, deck="tea-tea-tea guard")
    *_, granting = tasks_of(finished(None, start, ["play cheetah", "choose cards"]).replay)
    mine, theirs = luck_in(granting)
    assert mine > 0.3
    assert theirs == 0


def test_only_a_real_deal_has_luck():
    dealt = finished(None, None, ["end"], seed=3).replay
    staged = finished(None, position({"hand": "well"}), ["end"]).replay
    assert all(luck_in(next(tasks_of(dealt))))
    assert luck_in(next(tasks_of(staged))) == (0, 0)


def test_the_dummy_has_luck_but_no_choices():
    start = last_turn({"gold": 60}, {"gold": 55, "hand": "tea-tea-tea", "wares": "tea tea"})
    start |= {"variant": "solo", "default_ware": "salt", "active": 1}
    del start["phase"], start["actions"]
    review = reviewed(finished(None, start, ["flip", "end"]).replay)
    assert review.luck(1) > 0.3
    assert review.chances(0)[1:] == [0, 0]
    assert review.choices == []


def test_a_declined_guard_is_graded_where_the_viewer_shows_the_animal():
    me = {"gold": 52, "hand": "parrot tea-tea-tea", "wares": "tea tea"}
    start = last_turn(me, {"hand": "guard", "wares": "tea"})
    moves = ["play parrot", "pass", "take tea", "sell tea-tea-tea", "end"]
    replay = finished(None, start, moves).replay
    review = reviewed(replay)
    (declined,) = review.choices_of(1)
    assert (declined.verdict.move, declined.place, declined.upto) == ("pass", 1, 1)
    assert len(review.chances(0)) == len(review.chances(1)) == Cursor(replay).last + 1


def test_other_hidden_cards_change_no_grade():
    def choices(their_hand, deck):
        me = {"hand": "tea-tea-tea well", "wares": "tea tea tea"}
        start = position(me, {"hand": their_hand}, deck=deck)
        moves = ["play well", "sell tea-tea-tea", "end"]
        return reviewed(finished(None, start, moves).replay).choices_of(0)

    first = choices("guard parrot", "all-six")
    assert len(first) == 3
    assert choices("dancer all-six", "snake") == first


def test_an_unfinished_game_is_refused():
    with pytest.raises(ReviewError, match="not over"):
        list(tasks_of(record(None, ["draw"]).replay))


def test_steps_from_an_unfinished_game_are_left_out():
    unfinished = record(None, ["end", "end"]).replay
    fork = Recorder.fork(None, unfinished, 2, kind="ai", players=(ANA, GREEDY), redeal_for=0)
    fork.move("end")
    fork.resign(1)
    review = reviewed(fork.replay)
    assert [choice.number for choice in review.choices] == [3]
    assert (review.first, len(review.chances(1)), task_count(fork.replay)) == (2, 2, 2)
    assert review.luck(0) == review.luck(1) == 0
