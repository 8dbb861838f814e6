"""Who is really ahead, and what a lot is worth. The bounds hold for any network that plays well."""

import pytest

from jambo_tui.coach import advice, overview
from jambo_tui.coach.advice import analyst, hint, judge
from jambo_tui.coach.standing import standing
from jambo_tui.controller.prompts import coaching
from jambo_tui.engine import match_support
from jambo_tui.replay import Cursor
from tests.coach.positions import SALE_WINS, finished, game_after, reviewed
from tests.reference.games import decisions
from tests.ui.driving import position

EIGHT = "tea-tea-tea hide-hide-tea hide-hide-tea parrot all-six scale dancer guard"
STOCKED = {"gold": 24, "hand": EIGHT, "wares": "tea tea tea hide hide", "utilities": "supplies"}


def told(start, true_lead):
    return "".join(map(str, standing(game_after(start).view(0), true_lead)))


@pytest.mark.parametrize(
    ("me", "true_lead", "words"),
    [
        (
            {"gold": 42},
            -7,
            "You lead by 18 gold, but their 8 cards, 5 wares and Supplies are worth about 25 more "
            "than yours: really you are about 7 behind.",
        ),
        ({"gold": 42}, 17, "You lead by 18 gold, and all else is about even."),
        (
            {"gold": 20, "hand": "well"},
            0,
            "You trail by 4 gold, but your 1 card and 5 actions are worth about 4 more than "
            "theirs: really you are about even.",
        ),
        (
            {"gold": 24},
            -9,
            "You are level in gold, but their 8 cards, 5 wares and Supplies are worth about 9 more "
            "than yours.",
        ),
    ],
)
def test_the_figures_add_up(me, true_lead, words):
    assert told(position(me, STOCKED), true_lead) == words


def test_gold_without_cards_is_behind_a_full_table_and_more_gold_helps():
    leads = [
        hint(game_after(position({"gold": gold}, STOCKED)).view(0)).true_lead for gold in (30, 45)
    ]
    assert leads[0] < 0
    assert leads[0] + 5 < leads[1] < 45 - 24


@pytest.mark.parametrize("chance", [0.0, 0.1, 0.4, 0.6, 0.9, 1.0])
def test_whoever_has_the_better_chance_is_ahead(chance):
    lead = analyst().true_lead(
        game_after(position({"hand": "well"}, {"hand": "boat"})).view(0), chance
    )
    assert lead * (chance - 0.5) > 0


def test_in_a_last_turn_only_gold_counts():
    assert hint(game_after(SALE_WINS).view(0)).true_lead is None


@pytest.mark.parametrize("rules", [{}, {"variant": "solo", "default_ware": "hide"}])
def test_a_lot_that_completes_a_sale_is_worth_more(rules):
    me = {"hand": "traveling-merchant tea-tea-tea", "wares": "tea"}
    start = position(me, {"hand": "well"}, phase="playing", actions=2, **rules)
    views = [
        game_after(start, "play traveling-merchant", f"offer {ware}", f"offer {ware}").view(0)
        for ware in ("tea", "salt")
    ]
    useful, useless = (hint(view) for view in views)
    assert 20 > useful.lot_worth > useless.lot_worth
    assert (useful.true_lead, judge(views[0], "pass").lot_worth) == (None, useful.lot_worth)


def test_redealing_the_hidden_cards_changes_no_word_of_a_hint_and_no_value(monkeypatch):
    monkeypatch.setattr(advice, "HINT_ITERATIONS", 10)
    wanted = dict.fromkeys(("action", "draw", "choice", "auction", "reaction"), 3)
    games = (game for seed in range(20) for game, _ in decisions("greedy", "random", seed))
    for game in games:
        seat, view = game.to_move, game.view(game.to_move)
        if len(view.legal_moves()) < 2 or view.last_turn or not wanted.get(view.decision.kind):
            continue
        hidden = match_support.hidden_from(view.sample(1), seat)
        assert hidden != match_support.hidden_from(game, seat)
        twin = match_support.redealt(game, seat, *hidden, seed=1).view(seat)
        given, again = hint(view), hint(twin)
        assert (given.true_lead is None) != (given.lot_worth is None)
        assert given == again
        assert coaching.of_hint(view, given) == coaching.of_hint(twin, again)
        wanted[view.decision.kind] -= 1
        if not any(wanted.values()):
            return
    pytest.fail(f"too few of {wanted}")


def test_a_review_says_why_a_lead_in_gold_was_none():
    replay = finished(None, position({"gold": 31}, STOCKED), ["end"]).replay
    review, cursor = reviewed(replay), Cursor(replay)
    (point,) = overview.turning_points(review, cursor, 0)
    assert (point.turn, point.lead, point.is_deceptive) == (1, 8, True)
    assert "".join(map(str, overview.opening(review, cursor, 0)[1])).startswith(
        "After turn 1 you led by 8 gold, but their 8 cards, 5 wares, Supplies and 5 actions were "
        f"worth about {8 - point.true_lead} more than yours: really you were about"
    )
