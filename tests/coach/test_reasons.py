import itertools
import random

import pytest

from jambo_tui.coach import advice
from jambo_tui.coach.advice import Hint, Plan, hint, judge
from jambo_tui.coach.ideas.sentences import CLAUSES, SENTENCES
from jambo_tui.coach.reasons import explain_hint, explain_verdict
from tests.coach.clause_checks import CLAUSE_CHECKS
from tests.coach.explained import check, checked, moves, playing, said
from tests.coach.fact_checks import CHECKS, check_sentence
from tests.coach.line_checks import check_line
from tests.coach.positions import SILK_WINS, game_after, last_turn
from tests.reference.games import decisions
from tests.ui.driving import position

TEAS = {"hand": "tea-tea-tea", "wares": "tea tea tea"}
FIVE = "tea tea tea silk silk"
MERCHANT = "play traveling-merchant, offer tea, offer tea"


def attacked(animal, me):
    them = {"hand": f"{animal} well", "utilities": "boat"}
    return playing(me, them, active=1), f"play {animal}"


def test_every_sentence_has_a_check():
    assert set(CHECKS) == set(SENTENCES)
    assert set(CLAUSE_CHECKS) == set(CLAUSES)


def test_200_sampled_reasons_are_true_of_the_position_and_the_printed_moves(monkeypatch):
    monkeypatch.setattr(advice, "HINT_ITERATIONS", 4)
    rng, kinds = random.Random(1), []
    games = (decisions("greedy", other, seed) for seed, other in enumerate(["greedy", "dummy"] * 9))
    for game, _ in itertools.chain.from_iterable(games):
        view = game.view(game.to_move)
        if len(view.legal_moves()) < 2 or view.last_turn or rng.random() < 0.3:
            continue
        reason = explain_hint(view, hint(view))
        kinds += filter(None, [check(game, reason)])
        if len(kinds) % 5 == 0:
            check(view.sample(len(kinds)), reason)  # it holds whatever the hidden cards are
        if len(kinds) == 200:
            break
    assert len(kinds) == 200
    assert len(set(kinds)) >= 20


@pytest.mark.parametrize(
    ("words", "ending", "sentence"),
    [
        ("End the turn", None, None),  # a move is not shown
        ("Sell tea-tea-tea, then end the turn with Lion", None, None),  # a hidden card is named
        (None, "32 gold, 0 cards, 0 wares", None),
        (None, None, "Cash in now: tea-tea-tea brings 12 gold and frees 3 spaces."),
        (None, None, "Draw first: you can still sell afterwards."),
        (None, None, "It is better."),
    ],
)
def test_the_checks_catch_what_is_false(words, ending, sentence):
    game, reason = (
        game_after(playing(TEAS)),
        checked(playing(TEAS), "", "sell tea-tea-tea, end", "end"),
    )
    better, other = reason.better, reason.other
    with pytest.raises(AssertionError):  # noqa: PT012
        ours = check_line(game, better.moves, words or better.text, ending or better.ending)
        theirs = check_line(game, other.moves, other.text, other.ending)
        check_sentence(sentence or said(reason), ours, theirs)


@pytest.mark.parametrize(
    ("start", "before", "better", "played", "words"),
    [
        (
            position(TEAS),
            "",
            "draw",
            "sell tea-tea-tea, end",
            "Draw first: you can still sell afterwards.",
        ),
        (position({"hand": "well"}), "", "draw", "end", "You have no ware card to trade with"),
        (
            position({"hand": "tea-tea-silk"}, deck="stand"),
            "draw",
            "discard stand, draw",
            "keep stand, end",
            "Try for something better than Small Stand: you still have 6 free spaces.",
        ),
        (
            position({"hand": "tea-tea-silk", "utilities": "drums"}, deck="drums"),
            "draw",
            "discard drums, draw",
            "keep drums, end",
            "than Drums: you have another",
        ),
        (
            position({"hand": "tea-tea-silk"}, deck="cheetah"),
            "draw",
            "discard cheetah, draw",
            "keep cheetah, end",
            "Cheetah brings no sale",
        ),
        (
            playing({"hand": "tribal-elder guard shaman lion"}),
            "",
            "end",
            "play tribal-elder, choose draw",
            "Save Tribal Elder until your hand is low: now it brings only 2 cards.",
        ),
        (
            position({"hand": "tribal-elder"}, {"hand": "well boat guard lion"}),
            "",
            "play tribal-elder, choose draw",
            "draw",
            "A draw would be wasted",
        ),
        (
            playing({"hand": "traveling-merchant"}, actions=1),
            "",
            "end",
            "play traveling-merchant, offer tea, offer silk",
            "Save Traveling Merchant: an auction costs you a card",
        ),
        (
            playing({"hand": "portuguese tea-fruit-salt", "wares": "fruit hide"}),
            "play portuguese, return hide",
            "return fruit, end",
            "done, end",
            "Sell more: no card that is near a sale",
        ),
        (
            playing({"utilities": "leopard-statue"}, actions=1),
            "",
            "end",
            "use leopard-statue, take silk, end",
            "Save the 2 gold: that silk",
        ),
        (
            playing({"hand": "elephant", "wares": "hide hide"}, {"wares": "tea tea"}, actions=1),
            "",
            "end",
            "play elephant",
            "Elephant is not worth its card: you pool 2 to their 2.",
        ),
        (
            playing(them={"hand": "cheetah well boat lion ape snake"}, active=1),
            "play cheetah",
            "choose cards",
            "choose gold",
            "They hold 5 cards already",
        ),
        (
            playing(them={"hand": "cheetah"}, active=1),
            "play cheetah",
            "choose gold",
            "choose cards",
            "With 0 cards in hand",
        ),
        (
            playing({"hand": "psychic tribal-elder"}, {"hand": "well boat lion ape snake"}),
            "",
            "play psychic",
            "play tribal-elder, choose discard",
            "See the new card first",
        ),
        (
            playing({"gold": 40} | TEAS, {"gold": 55}),
            "",
            "end",
            "sell tea-tea-tea, end",
            "They need only 5 gold, so keep cards for your last turn; you can still sell",
        ),
        (
            playing(
                {"hand": "tea-fruit-salt", "wares": "salt hide", "utilities": "throne"},
                {"wares": "silk"},
            ),
            "use throne, take silk",
            "give hide, end",
            "give salt, end",
            "Keep your salt: you are collecting for tea-fruit-salt.",
        ),
        (
            playing({"hand": "guard shaman", "utilities": "well weapons"}),
            "use weapons",
            "discard shaman, end",
            "discard guard, end",
            "Keep Guard: it protects your Well and Weapons from animals.",
        ),
        (
            playing({"gold": 50} | TEAS, {"gold": 45, "hand": "well boat", "wares": "salt"}),
            "",
            "sell tea-tea-tea, end",
            "end",
            "Finish now: to catch you they need 16 gold in one turn, from 2 cards and 1 ware.",
        ),
        (
            playing({"gold": 50} | TEAS, {"gold": 58}),
            "",
            "end",
            "sell tea-tea-tea, end",
            "It is too early to finish: they would need only 3 gold",
        ),
        (
            last_turn({"gold": 52, "hand": "parrot tea-tea-tea", "wares": "tea tea"}, TEAS),
            "",
            "play parrot, take tea, sell tea-tea-tea, end",
            "end",
            "That wins 62 to 60, unless they stop your Parrot.",
        ),
        (last_turn({"gold": 52}, phase="start"), "", "draw", "end", "ends 7 gold short"),
        (
            position({"hand": "guard", "utilities": "mask"}, discard="well"),
            "",
            "use mask, discard guard",
            "draw",
            "Use Mask first: once you have drawn, it is too late.",
        ),
        (
            position({"wares": "tea tea tea"}, deck="tea-tea-tea", actions=1),
            "draw",
            "keep tea-tea-tea, end",
            "discard tea-tea-tea, end",
            "tea-tea-tea is then ready, for 10 gold",
        ),
        (
            playing({"hand": "elephant", "wares": "salt"}, {"wares": FIVE}),
            "",
            "play elephant",
            "end",
            "Elephant favours you: they pool 5 to your 1",
        ),
        (
            playing({"hand": "ape guard"}, {"hand": "silk-silk-silk", "wares": "silk silk silk"}),
            "play ape",
            "take silk-silk-silk",
            "take guard",
            "Don't leave them silk-silk-silk",
        ),
        (
            *attacked("crocodile", {"hand": "guard", "utilities": "well"}),
            "play guard",
            "pass",
            "Protect your Well",
        ),
        (
            *attacked("parrot", {"hand": "guard", "wares": FIVE}),
            "play guard",
            "pass",
            "whichever ware",
        ),
        (*attacked("hyena", {"hand": "guard boat"}), "play guard", "pass", "would see your hand"),
        (*attacked("cheetah", {"hand": "guard"}), "pass", "play guard", "Save your Guard"),
    ],
)
def test_the_sentence_for_an_idea(start, before, better, played, words):
    assert words in said(checked(start, before, better, played))


THREE = {"hand": "well boat drums"}
FULL_TABLE = {"hand": "boat", "utilities": "drums drums well"}


@pytest.mark.parametrize(
    ("start", "before", "better", "played", "words"),
    [
        (playing({"hand": "cheetah"}), "", "play cheetah", "end", "Cheetah gains either way"),
        (
            playing({"hand": "snake"}, {"utilities": "well boat drums"}),
            "",
            "play snake",
            "end",
            "they lose 2 of their utilities, you 0",
        ),
        (
            playing({"hand": "hyena well"}, THREE),
            "",
            "play hyena",
            "play well, play hyena",
            "Do less before Hyena, and keep 2 actions for what it brings.",
        ),
        (
            playing({"hand": "hyena tea-tea-tea"}, THREE),
            "",
            "play hyena",
            "buy tea-tea-tea, play hyena",
            "Don't buy with tea-tea-tea yet",
        ),
        (playing({"hand": "hyena"}, THREE, actions=2), "", "end", "play hyena", "Doing less pays"),
        (playing({"hand": "wise-man"}), "", "end", "play wise-man, end", "no trade would follow"),
        (
            playing({"hand": "wise-man tea-tea-tea"}),
            "",
            "buy tea-tea-tea, end",
            "play wise-man, buy tea-tea-tea, end",
            "now it gains only 2.",
        ),
        (
            playing(FULL_TABLE),
            "play boat",
            "discard drums, end",
            "discard well, end",
            "You can spare Drums: you have another.",
        ),
        (
            playing(FULL_TABLE | {"utilities": "drums mask well", "wares": "tea"}),
            "play boat",
            "discard drums, end",
            "discard well, end",
            "You can spare Drums: at this stage it is usually worth less than an average card.",
        ),
        (
            playing({"hand": "lion"}, {"utilities": "drums drums scale"}),
            "play lion",
            "take scale",
            "take drums",
            "Take the only Scale: a copy of Drums will be left for your next pick.",
        ),
        *(
            (
                playing({"hand": "psychic"}, THREE, deck=f"{card} tea-tea-tea"),
                "play psychic",
                f"take {card}, end",
                "take tea-tea-tea, end",
                words,
            )
            for card, words in {
                "tribal-elder": "Take Tribal Elder: it can fill your hand",
                "ape": "they have 3 cards at stake to your 0",
                "dancer": "Don't pick tea-tea-tea: you have none of its wares",
            }.items()
        ),
        (
            playing({"hand": "well boat"}),
            "",
            "play well, play boat, end",
            "play boat, play well, end",
            "Both plans end the same way",
        ),
        (
            playing({"hand": "dancer parrot tea-tea-tea", "wares": "tea tea salt"}, TEAS),
            "",
            "play parrot, take tea, sell tea-tea-tea, end",
            "play dancer, discard tea-tea-tea, return tea, return tea, return salt, end",
            "Save Dancer for wares that fit no card",
        ),
        (
            playing(
                {"hand": "parrot tea-tea-tea tea-tea-silk", "wares": "tea tea"}, {"wares": "tea"}
            ),
            "",
            "play parrot, take tea, sell tea-tea-tea, end",
            "buy tea-tea-silk, sell tea-tea-tea, end",
            "You can sell without buying tea-tea-silk, and end with 4 more gold.",
        ),
        (
            playing(TEAS | {"hand": "parrot tea-tea-tea"}, {"wares": "salt"}, actions=1),
            "",
            "play parrot, take salt, end",
            "sell tea-tea-tea, end",
            "and they lose one; you can still sell tea-tea-tea later.",
        ),
        (
            playing({"gold": 60, "utilities": "well"}, {"gold": 57}, actions=1),
            "",
            "use well",
            "end",
            "It is too early to finish: they would need only 3 gold",
        ),
        (
            last_turn({"gold": 52, "hand": "guard cheetah", "utilities": "kettle"}),
            "use kettle, discard guard",
            "discard cheetah",
            "done",
            "Each new card is another chance: you get 2, not 1.",
        ),
    ],
)
def test_the_sentence_where_no_plain_sale_tells_the_plans_apart(
    start, before, better, played, words
):
    assert words in said(checked(start, before, better, played))


@pytest.mark.parametrize(
    ("hand", "played", "wrong"),
    [
        ("dancer tea-tea-tea tea-tea-silk", "buy tea-tea-tea, end", "could sell"),
        (
            "wise-man tea-tea-tea tea-tea-tea",
            "play wise-man, buy tea-tea-tea, sell tea-tea-tea, end",
            "Save Wise Man",
        ),
    ],
)
def test_a_fair_use_of_a_card_is_not_called_a_waste(hand, played, wrong):
    assert wrong not in said(checked(playing({"hand": hand}), "", "end", played))


def test_a_lost_last_turn_is_called_that():
    game = game_after(last_turn({"hand": "well boat"}))
    reason = explain_hint(game.view(0), hint(game.view(0)))
    assert check(game, reason) == "hopeless"


@pytest.mark.parametrize(
    ("me", "bids", "better", "played"),
    [({"wares": "tea"}, 6, "bid 7", "pass, end"), ({}, 2, "pass, end", "bid 3")],
)
def test_a_worth_that_argues_against_the_advice_is_left_out(me, bids, better, played):
    start = playing({"hand": "traveling-merchant tea-tea-tea"} | me)
    reason = checked(start, f"{MERCHANT}, bid 1, bid {bids}", better, played, lot_worth=5)
    assert "worth" not in said(reason)


def test_a_draw_is_not_sold_on_a_slim_chance_of_a_sale():
    reason = checked(position({"wares": "tea tea tea"}), "", "draw", "end")
    assert "for a ware card" in reason.better.text


@pytest.mark.parametrize(
    ("me", "them", "bids", "better", "played", "words"),
    [
        (
            {"wares": "tea"},
            {},
            "",
            "bid 2",
            "pass",
            "Winning the lot gives you a sale: tea-tea-tea",
        ),
        ({}, {}, ", bid 1, bid 3", "bid 4", "pass, end", "4 is still a fair price"),
        ({}, {}, ", bid 1, bid 6", "pass, end", "bid 7", "at 7 gold it is no bargain"),
        ({}, {}, ", bid 1, bid 6", "bid 7", "pass, end", "they must then pay at least 8"),
        ({}, {"gold": 3}, "", "bid 3", "bid 2", "they have only 3 gold"),
    ],
)
def test_an_auction_names_the_lot_and_its_worth(me, them, bids, better, played, words):
    start = playing({"hand": "traveling-merchant tea-tea-tea"} | me, them)
    told = said(checked(start, MERCHANT + bids, better, played, lot_worth=5))
    assert told.startswith("This lot (2 tea) is worth about 5 gold to you. ")
    assert words in told


def test_a_purchase_that_was_played_is_shown_with_the_sales_that_it_ends_on():
    me = {"hand": "tea-tea-silk tea-tea-silk silk-silk-silk salt-salt-salt", "wares": ""}
    played = "buy tea-tea-silk, sell tea-tea-silk, buy silk-silk-silk, end"
    reason = checked(position(me, actions=3), "", "draw", played)
    assert reason.other.text == (
        "Buy tea-tea-silk, then at best sell tea-tea-silk, then buy silk-silk-silk"
    )
    assert reason.other.ending == "24 gold, 1 card, 3 wares"
    assert reason.better.text == (
        "Draw a card (34% for a ware card); you can still buy tea-tea-silk, then sell tea-tea-silk"
    )
    assert reason.better.ending == "27 gold, 3 cards (1 new), 0 wares"
    assert said(reason) == "Draw first: you can still sell afterwards."


def test_a_sale_that_a_draw_puts_off_is_said_to_wait():
    me = {"hand": "tea-tea-tea silk-silk-silk", "wares": "tea tea tea silk silk silk"}
    played = "sell tea-tea-tea, sell silk-silk-silk, end"
    reason = checked(position(me, actions=2), "", "draw", played)
    assert said(reason) == "Draw first: silk-silk-silk can wait, and still sell for 10 next turn."


def test_a_draft_is_praised_only_if_its_animal_is_shown():
    start = playing({"hand": "ape guard", "utilities": "weapons"}, {"hand": "well boat drums"})
    assert "Ape" not in said(checked(start, "", "use weapons, discard guard", "end"))
    reason = checked(start, "", "use weapons, discard guard, play ape", "end")
    assert "play Ape" in reason.better.text
    assert said(reason).startswith("Ape favours you")


def test_what_a_card_lacks_is_counted_on_the_table_as_it_is():
    me = {"hand": "tea-tea-tea", "wares": "tea tea tea"}
    start, card = position(me, deck="hide-tea-silk"), "hide-tea-silk"
    reason = checked(start, "draw", f"discard {card}, draw", f"keep {card}, sell tea-tea-tea, end")
    assert said(reason).endswith("hide-tea-silk: you lack 2 of its wares.")


def test_where_there_is_no_idea_nothing_is_said():
    start = playing({"utilities": "leopard-statue"})
    assert said(checked(start, "use leopard-statue", "take tea, end", "take silk, end")) == ""


def test_cards_that_a_line_only_supposes_are_counted_and_never_named():
    me = {"hand": "psychic", "wares": "tea tea tea silk silk", "utilities": "well"}
    reason = checked(playing(me), "", "play psychic", "use well")
    assert "2 cards (2 new)" in reason.better.ending
    assert "% for a card you can sell" in reason.better.text


def test_a_hint_and_a_grade_give_the_same_reason_for_a_win():
    view = game_after(SILK_WINS).view(0)
    for reason in (explain_hint(view, hint(view)), explain_verdict(view, judge(view, "end"))):
        assert said(reason) == "That wins the game, with 61 gold to 60."


def test_a_hint_passes_over_a_plan_that_teaches_nothing():
    me = {"hand": "tea-tea-tea well", "wares": "tea tea tea"}
    texts = "sell tea-tea-tea, play well, end", "play well, sell tea-tea-tea, end", "end"
    plans = tuple(map(Plan, map(moves, texts), (0.6, 0.6, 0.5)))
    assert explain_hint(game_after(playing(me)).view(0), Hint(plans, False)).other.plan == plans[2]


def test_a_certain_win_is_not_like_a_likely_one():
    assert not Plan(("end",), 1.0).is_as_good_as(Plan(("draw",), 0.998))
    assert not Plan(("draw",), 0.002).is_as_good_as(Plan(("end",), 0.0))


def test_a_certain_loss_is_not_put_before_a_long_shot():
    me = {
        "gold": 45,
        "hand": "trinket-trinket-fruit silk-silk-salt salt-salt-trinket all-six",
        "wares": "tea tea tea",
        "utilities": "throne mask supplies",
    }
    them = {"gold": 62, "hand": "well", "wares": "trinket hide"}
    view = game_after(last_turn(me, them, phase="start", actions=5)).view(0)
    found = hint(view)
    assert "and lose" not in explain_hint(view, found).better.text
    assert [plan.chance for plan in found.plans if plan.moves == ("end",)] == [0]
