import itertools
import random
import re

import pytest

from jambo_tui.coach import advice
from jambo_tui.coach.advice import Hint, Plan, hint, judge
from jambo_tui.coach.reasons import PHRASES, explain, explain_hint, explain_verdict, in_words
from jambo_tui.engine import match_support
from jambo_tui.text.narration import Mention
from tests.coach.fact_checks import CHECKS, Played, holds
from tests.coach.positions import SILK_WINS, game_after, last_turn
from tests.reference.games import decisions
from tests.ui.driving import position

TEAS = {"hand": "tea-tea-tea", "wares": "tea tea tea"}
FIVE = "tea tea tea silk silk"
MERCHANT = "play traveling-merchant, offer tea, offer tea"


def playing(me=None, them=None, **fields):
    return position(me, them, **{"phase": "playing", "actions": 3} | fields)


def attacked(animal, me):
    them = {"hand": f"{animal} well", "utilities": "boat"}
    return playing(me, them, active=1), f"play {animal}"


def moves(text):
    return tuple(text.split(", ")) if text else ()


def checked_words(game, plan, other):
    """The reason's words, once each of its facts is found true and stated in them."""
    reason = explain(game.view(game.to_move), plan, other)
    words, ours, theirs = (
        in_words(reason, "the other"),
        *(Played(game, each.moves) for each in (plan, other)),
    )
    claims = [(fact, ours, theirs) for fact in reason.facts]
    claims += [(reason.drawback, theirs, ours)] if reason.drawback else []
    for fact, *plans in claims:
        assert holds(fact, *plans), (fact, plan.moves, other.moves)
        assert set(map(str, fact.figures.values())) <= set(re.findall(r"\d+", words))
        assert all(str(Mention("card", name)) in words for name in fact.cards + fact.wares)
    return reason, words


def test_every_kind_of_fact_has_a_check():
    assert set(CHECKS) == set(PHRASES)


def test_each_fact_of_200_sampled_reasons_is_true_and_none_hangs_on_a_hidden_card(monkeypatch):
    monkeypatch.setattr(advice, "HINT_ITERATIONS", 4)
    rng, kinds, told = random.Random(1), set(), 0
    games = (decisions("greedy", other, seed) for seed, other in enumerate(["greedy", "dummy"] * 9))
    for game, _ in itertools.chain.from_iterable(games):
        view = game.view(game.to_move)
        if len(view.legal_moves()) < 2 or view.last_turn or rng.random() < 0.3:
            continue
        plan, other = rng.sample(hint(view).plans, 2)
        reason, _ = checked_words(game, plan, other)
        if told % 5 == 0:
            twin = view.sample(told)
            assert match_support.hidden_from(twin, view.seat) != match_support.hidden_from(
                game, view.seat
            )
            assert explain(twin.view(view.seat), plan, other) == reason
        kinds.update(fact.kind for fact in reason.facts)
        told += bool(reason.facts)
        if told == 200:
            break
    assert told == 200
    assert len(kinds) >= 20


@pytest.mark.parametrize(
    ("start", "before", "plan", "other", "words"),
    [
        (
            playing({"hand": "guard shaman", "utilities": "well weapons"}),
            "use weapons",
            "discard shaman, end",
            "discard guard, end",
            "It keeps a Guard for your Well and Weapons.",
        ),
        (
            playing({"hand": "silk-silk-silk parrot", "wares": "tea hide salt"}, {"wares": "tea"}),
            "",
            "end",
            "play parrot, take tea, end",
            "It keeps your Parrot (steals a ware) and leaves room to buy silk-silk-silk.",
        ),
        (
            playing({"gold": 50} | TEAS, {"gold": 45, "hand": "well boat", "wares": "salt"}),
            "",
            "sell tea-tea-tea, end",
            "end",
            "It goes to 61 and starts the last turn while they have 45 gold, 2 cards and 1 ware",
        ),
        (
            playing({"gold": 50} | TEAS, {"gold": 58}),
            "",
            "end",
            "sell tea-tea-tea, end",
            "It avoids starting the last turn at 61 while they have 58 gold, 0 cards and 0 wares",
        ),
        (
            playing({"gold": 60, "hand": "guard", "utilities": "boat"}),
            "",
            "end",
            "use boat, discard guard, take tea, end",
            "It keeps a Guard for their last turn.",
        ),
        (
            last_turn({"gold": 52, "hand": "parrot tea-tea-tea", "wares": "tea tea"}, TEAS),
            "",
            "play parrot, take tea, sell tea-tea-tea, end",
            "end",
            "It wins with 62 gold to 60, unless they stop your Parrot",
        ),
        (
            last_turn({"gold": 52}, phase="start"),
            "",
            "draw",
            "end",
            "It plays on, where the other loses the game by 7 gold.",
        ),
        (
            playing({"hand": "tea-tea-tea", "wares": "silk silk silk"}, actions=1),
            "",
            "end",
            "buy tea-tea-tea, end",
            "5 more gold",
        ),
        (
            playing({"wares": FIVE, "utilities": "boat", "hand": "well"}, actions=1),
            "",
            "end",
            "use boat, discard well, take salt, end",
            "avoids the 2 gold fee for the last space",
        ),
        (playing({"hand": "stand"}), "", "play stand, end", "end", "gives you 3 more spaces"),
        (
            position(TEAS),
            "",
            "draw",
            "sell tea-tea-tea, end",
            "It looks at a new card, with time left for the 1 action of the other.",
        ),
        (position({"hand": "well"}), "", "draw", "end", "looks for a ware card, as you hold none"),
        (
            playing({"hand": "traveling-merchant tea-tea-tea", "wares": "tea"}),
            MERCHANT,
            "bid 2",
            "pass",
            "would let you sell tea-tea-tea and keeps them from getting the lot for 1 gold",
        ),
        (
            playing({"hand": "traveling-merchant"}, {"gold": 3}),
            MERCHANT,
            "bid 3",
            "bid 2",
            "It cannot be outbid, as they have only 3 gold.",
        ),
        (
            playing({"hand": "traveling-merchant"}),
            f"{MERCHANT}, bid 1, bid 6",
            "pass, end",
            "bid 7",
            "It saves the 7 gold that the other bids and leaves them 6 gold less.",
        ),
        (
            playing({"hand": "traveling-merchant"}),
            "",
            f"{MERCHANT}, bid 1",
            "end",
            "may get you 2 tea for 1 gold",
        ),
        (
            playing({"hand": "elephant", "wares": "salt"}, {"wares": FIVE}),
            "",
            "play elephant",
            "end",
            "first pick of 6 things, of which 5 were theirs",
        ),
        (
            *attacked("crocodile", {"hand": "guard", "utilities": "well"}),
            "play guard",
            "pass",
            "It shields your Well from their Crocodile.",
        ),
        (
            *attacked("parrot", {"hand": "guard", "wares": FIVE}),
            "play guard",
            "pass",
            "It shields your 5 wares from their Parrot.",
        ),
        (
            *attacked("hyena", {"hand": "guard boat"}),
            "play guard",
            "pass",
            "It shields your hand from their Hyena.",
        ),
        (*attacked("cheetah", {"hand": "guard"}), "play guard", "pass", "It stops their Cheetah"),
        (*attacked("cheetah", {"hand": "guard"}), "pass", "play guard", "saves your Guard"),
    ],
)
def test_the_words_for_a_difference(start, before, plan, other, words):
    game = game_after(start, *moves(before))
    _, told = checked_words(game, Plan(moves(plan), 0.6), Plan(moves(other), 0.5))
    assert words in told


def test_what_the_other_plan_only_puts_off_is_no_gain():
    game = game_after(playing(TEAS | {"utilities": "scale"}))
    _, words = checked_words(
        game, Plan(moves("sell tea-tea-tea, end"), 0.6), Plan(("use scale",), 0.5)
    )
    assert "more gold" not in words
    assert "which the other puts off" in words


def test_a_card_that_is_yet_to_be_drawn_is_never_named():
    game = game_after(playing({"utilities": "well"}))
    reason, words = checked_words(game, Plan(("use well",), 0.6), Plan(("end",), 0.5))
    assert "brings you 1 new card" in words
    assert not any(fact.cards for fact in reason.facts)


def test_a_hint_and_a_grade_give_the_same_reason_for_a_win():
    view = game_after(SILK_WINS).view(0)
    for reason in (explain_hint(view, hint(view)), explain_verdict(view, judge(view, "end"))):
        assert in_words(reason, "the other").startswith("It wins the game, with 61 gold to 60")


@pytest.mark.parametrize(
    ("leads", "is_moot", "words"),
    [
        ((12.0, 8.8), True, "Much the same chance, but worth about 3 gold more."),
        ((12.0, 11.8), False, "About as good as the other."),
        ((12.0, 11.8), True, "The choice hardly matters."),
        ((None, None), True, "The choice hardly matters."),
    ],
)
def test_alike_chances_are_told_apart_by_gold_or_said_not_to_matter(leads, is_moot, words):
    view = game_after(playing(TEAS)).view(0)
    plans = Plan(moves("sell tea-tea-tea, end"), 0.972, leads[0]), Plan(("end",), 0.968, leads[1])
    assert in_words(explain_hint(view, Hint(plans, False, is_moot)), "the other").startswith(words)


def test_a_certain_win_is_not_like_a_likely_one():
    assert not Plan(("end",), 1.0).is_as_good_as(Plan(("draw",), 0.998))
    assert not Plan(("draw",), 0.002).is_as_good_as(Plan(("end",), 0.0))
