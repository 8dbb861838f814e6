import random
import time

import pytest

from jambo_tui.coach import advice
from jambo_tui.coach.advice import Plan, Verdict, hint, judge, percent
from jambo_tui.coach.reasons import explain_hint
from jambo_tui.engine import Game, match_support
from jambo_tui.opponents import RatedMove
from tests.coach.positions import SALE_WINS, SILK_WINS, WINNING_PLAN, game_after, last_turn


def test_a_hint_gives_the_whole_winning_plan_and_the_next_best():
    best, *others = hint(game_after(SILK_WINS).view(0)).plans
    assert best == Plan(WINNING_PLAN, 1.0, lead=1)
    assert others
    assert all(plan.chance < 0.01 for plan in others)


def test_the_same_moves_in_another_order_are_no_alternative():
    me = {"gold": 40, "hand": "tea-tea-tea silk-silk-silk", "wares": "tea tea tea silk silk silk"}
    plans = hint(game_after(last_turn(me)).view(0)).plans
    assert [plan.chance > 0.99 for plan in plans].count(True) == 1
    assert len(plans) > 1


def test_passing_up_a_winning_sale_is_a_blunder_and_making_it_is_not():
    view = game_after(SALE_WINS).view(0)
    verdict = judge(view, "end")
    assert (verdict.grade, verdict.points, verdict.is_clearly_bad) == ("blunder", 100, True)
    assert verdict.best.moves[0] == "sell tea-tea-tea"
    assert judge(view, "sell tea-tea-tea").grade is None


def test_a_blunder_is_withdrawn_if_a_longer_search_finds_its_point(monkeypatch):
    class SlowToSee:
        def rank(self, view, iterations, deadline):
            sell, end = view.legal_moves()[-2:]
            chance = 0.58 if iterations == advice.BLUNDER_ITERATIONS else 0.2
            return [RatedMove(sell, 0.6, (sell,)), RatedMove(end, chance, (end,))]

        def lot_worth(self, view):
            return None

    monkeypatch.setattr(advice, "analyst", SlowToSee)
    assert judge(game_after(SALE_WINS).view(0), "end").points == 2


def test_an_illegal_move_cannot_be_judged():
    with pytest.raises(ValueError, match="'draw' is not a legal move"):
        judge(game_after(SALE_WINS).view(0), "draw")


@pytest.mark.parametrize(
    ("played", "grade"),
    [
        (0.62, None),
        (0.56, None),
        (0.55, "inaccuracy"),
        (0.51, "inaccuracy"),
        (0.50, "mistake"),
        (0.46, "mistake"),
        (0.45, "blunder"),
    ],
)
def test_grades_begin_at_5_10_and_15_points(played, grade):
    verdict = Verdict(Plan(("end",), played), Plan(("draw",), 0.6))
    assert verdict.grade == grade
    assert verdict.is_clearly_bad == (grade in ("mistake", "blunder"))


@pytest.mark.parametrize(
    ("chances", "first"),
    [((0.974, 0.966), "end"), ((0.98, 0.97), "draw"), ((0.004, 0.001), "draw")],
)
def test_of_plans_whose_chances_read_alike_the_richer_is_best(chances, first):
    draw, end = Game.new(1).legal_moves()[0], Game.new(1).legal_moves()[-1]
    ranking = [RatedMove(draw, chances[0], (draw,), 3.0), RatedMove(end, chances[1], (end,), 9.0)]
    assert advice.compare(ranking, "draw").best.moves == (first,)


def test_only_a_certainty_reads_as_one():
    chances = (0, 0.001, 0.496, 0.999, 1)
    assert list(map(percent, chances)) == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_hint_says_when_a_deadline_cut_it_short():
    view = Game.new(1).view(0)
    assert hint(view, time.monotonic()).is_hurried
    assert hint(view, time.monotonic() + 600) == hint(view)


@pytest.mark.parametrize("variant", ["standard", "solo"])
def test_redealing_changes_no_hint_and_no_grade_and_a_hint_is_never_faulted(variant):
    game, rng, checked = Game.new(5, variant), random.Random(5), 0
    while checked < 8:
        seat, legal = game.to_move, game.legal_moves()
        move = str(rng.choice(legal))
        if len(legal) > 1 and rng.random() < 0.2:
            view, twin = game.view(seat), game.view(seat).sample(checked)
            assert match_support.hidden_from(twin, seat) != match_support.hidden_from(game, seat)
            given = hint(view)
            assert hint(twin.view(seat)) == given
            assert explain_hint(twin.view(seat), given) == explain_hint(view, given)
            assert judge(twin.view(seat), move) == judge(view, move)
            assert judge(view, given.plans[0].moves[0]).grade is None
            checked += 1
        game.play(move)
