import pytest

from jambo_tui.coach import overview
from jambo_tui.coach.advice import Plan, Verdict, compare, estimate, judge
from jambo_tui.coach.overview import account, swings
from jambo_tui.coach.review import kind_of, luck_in, tasks_of
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.opponents import RatedMove
from jambo_tui.replay import Cursor
from jambo_tui.text.story import story
from tests.builds import compiled_only
from tests.coach.positions import (
    SALE_WINS,
    finished,
    game_after,
    last_turn,
    needing_a_draw,
    reviewed,
)
from tests.ui.driving import position

NAMES = ("Ana", "Greedy")
LUCKY = ["draw", "keep tea-tea-tea", "sell tea-tea-tea", "end"]
# The sale in sight brings 10 of the 12 gold that are needed.
TEMPTING = last_turn({"gold": 48, "hand": "tea-tea-tea wise-man", "wares": "tea tea tea"})


def opening(review, replay, seat):
    return [
        "".join(map(str, sentence)) for sentence in overview.opening(review, Cursor(replay), seat)
    ]


@compiled_only
def test_a_card_that_wins_the_last_turn_is_luck_when_it_comes():
    """The opponent's Carrier hands it over, just before they finish."""
    me, them = {"gold": 52, "wares": "tea tea tea"}, {"gold": 60, "hand": "carrier"}
    start = position(me, them, active=1, phase="playing", actions=2, deck="tea-tea-tea")
    moves = ["play carrier", "choose wares", "take salt", "end", "sell tea-tea-tea", "end"]
    tasks = [task for task in tasks_of(finished(None, start, moves).replay) if task.step]
    _, asked, handed, ended, *_ = (
        estimate(task.step.apply(task.game.copy())[0], 0) for task in tasks
    )
    assert luck_in(tasks[2])[0] > 0.3
    assert handed - asked > 0.3
    assert ended == pytest.approx(handed, abs=0.1)


def test_a_thrown_game_is_told_in_four_sentences():
    replay = finished(None, SALE_WINS, ["end"]).replay
    review = reviewed(replay)
    assert opening(review, replay, 0) == [
        "You trailed by as much as 7 gold, after turn 1. "
        "The chances favoured you at first, but swung to Greedy in turn 1.",
        "The key moment came in turn 1, when you made a blunder that cut your chance from 100% "
        "to 0%.",
        "The cards fell evenly.",
        "One thing to do better: in turn 1, sell tea-tea-tea rather than end the turn.",
    ]
    assert opening(review, replay, 0)[0].startswith(story(Cursor(replay).moments, NAMES, 0)[0])
    assert opening(review, replay, 1)[0].startswith("This is Greedy's side. You led by")
    assert (review.accuracy(0), review.accuracy(1)) == (0, None)
    assert account(review, replay, 0) == (1, 0, -1, 0, 0, 0, 0)


def test_a_lucky_win_is_put_down_to_the_card():
    replay = finished(None, needing_a_draw("tea-tea-tea"), LUCKY).replay
    review = reviewed(replay)
    _, moment, cards, _ = opening(review, replay, 0)
    assert "when you got tea-tea-tea: your chance was then 100%" in moment
    assert cards == "Luck was with you."
    assert review.accuracy(0) == 100
    assert account(review, replay, 0).luck > 0.3


@pytest.mark.parametrize(
    ("start", "moves"),
    [(needing_a_draw("tea-tea-tea"), LUCKY), (None, ["end", "end", "draw"]), (SALE_WINS, ["end"])],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_causes_add_up_to_the_result(start, moves, seat):
    replay = finished(None, start, moves).replay
    *parts, result = account(reviewed(replay), replay, seat)
    assert sum(parts) == pytest.approx(result)
    assert result == (replay.winner == seat)


def test_a_resignation_while_ahead_is_named():
    replay = finished(None, SALE_WINS, ["sell tea-tea-tea"]).replay
    review = reviewed(replay)
    assert "The game was still open when you gave up" in opening(review, replay, 0)[0]
    assert account(review, replay, 0) == (1, 0, 0, 0, -1, 0, 0)


def test_a_best_move_is_hard_to_find_only_if_the_obvious_one_is_a_mistake():
    def verdict(obvious_chance, played="draw"):
        rated = [("draw", 0.6), ("end", obvious_chance)]
        ranking = [RatedMove(move := parse_move(text), chance, (move,)) for text, chance in rated]
        return compare(ranking, played, obvious="end")

    assert verdict(0.45).is_hard_to_find
    assert not verdict(0.55).is_hard_to_find
    assert not verdict(0.45, played="end").is_hard_to_find
    assert not judge(game_after(SALE_WINS).view(0), "sell tea-tea-tea").is_hard_to_find


def test_a_hard_move_that_was_found_is_pointed_out():
    moves = ["play wise-man", "sell tea-tea-tea", "end"]
    replay = finished(None, TEMPTING, moves).replay
    review = reviewed(replay)
    (find,) = review.finds_of(0)
    assert (find.verdict.move, find.verdict.alternative.moves[0]) == (moves[0], "sell tea-tea-tea")
    assert [swing.cause for swing in swings(review)] == ["find"]
    assert "did well to play Wise Man" in opening(review, replay, 0)[-1]


@pytest.mark.parametrize(
    ("gold", "before", "played", "best", "kind"),
    [
        (20, [], "draw", "draw", "drawing"),
        (20, ["draw"], "keep guard", "keep guard", "drawing"),
        (20, [], "buy tea-tea-tea", "draw", "buying"),
        (20, [], "end", "sell tea-tea-tea", "selling"),
        (20, [], "play stand", "draw", "stands"),
        (20, [], "play well", "draw", "utilities"),
        (20, [], "play cheetah", "draw", "animals"),
        (20, ["play traveling-merchant"], "offer tea", "offer tea", "people"),
        (20, ["play traveling-merchant", "offer tea", "offer tea"], "pass", "bid 1", "auction"),
        (20, ["play cheetah"], "pass", "play guard", "reaction"),
        (59, [], "draw", "end", "ending"),
    ],
)
def test_the_kind_of_a_decision(gold, before, played, best, kind):
    hand = "tea-tea-tea stand well cheetah traveling-merchant"
    me = {"gold": gold, "hand": hand, "wares": "tea tea tea"}
    game = game_after(position(me, {"hand": "guard"}, deck="guard"), *before)
    verdict = Verdict(Plan((played,), 0.5), Plan((best,), 0.6))
    assert kind_of(game.view(game.to_move), verdict) == kind
