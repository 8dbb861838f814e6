"""Why one card is taken, kept or given up, and what one plan ends with more of than another."""

import pytest

from tests.coach.explained import checked, playing, said
from tests.coach.positions import last_turn
from tests.ui.driving import position

NEAR = {"hand": "tea-tea-silk", "wares": "tea tea salt"}
STUCK = {"hand": "hide-hide-hide", "wares": "tea tea salt silk"}
FULL_TABLE = {"utilities": "well scale kettle"}


def picked(card, rather, me=None, them=None):
    me = dict(me or {})
    me["hand"] = f"psychic {me.get('hand', '')}"
    start = playing(me, them, deck=f"{card} {rather}")
    return said(checked(start, "play psychic", f"take {card}, end", f"take {rather}, end"))


@pytest.mark.parametrize(
    ("card", "me", "them", "why"),
    [
        ("tea-tea-silk", NEAR, {}, "with two of them, one buys what the other sells for 11"),
        ("tea-tea-tea", NEAR, {}, "you are only one tea short of selling it for 10"),
        ("boat", NEAR, {}, "it can get the silk that you lack to sell tea-tea-silk"),
        ("shaman", NEAR, {}, "it can get the silk"),
        ("parrot", NEAR, {"wares": "silk"}, "it can get the silk"),
        ("parrot", NEAR, {"wares": "hide"}, "it gains you a ware, and costs them one"),
        ("crocodile", {}, {"utilities": "well"}, "it takes a utility, and they have Well"),
        ("elephant", {"wares": "tea"}, STUCK, "they have 4 wares at stake to your 1"),
        ("hyena", {}, {"hand": "well boat"}, "it can take the best of their 2 cards"),
        ("tribal-elder", {}, {"hand": "well boat ape lion snake"}, "from 5 cards to 3"),
        ("dancer", STUCK, {}, "no card of yours fits your wares, and it sells any three"),
        ("portuguese", STUCK, {}, "it sells them for 8"),
        ("wise-man", {"hand": "tea-tea-tea all-six"}, {}, "you hold 2 ware cards"),
        ("stand", STUCK, {}, "you have only 2 free spaces for wares"),
        ("well", {}, {}, "once it is on your table, it can work every turn"),
        ("rain-maker", {}, {}, "the next ware card that they use"),
    ],
)
def test_a_card_is_taken_for_what_it_does_on_this_table(card, me, them, why):
    told = picked(card, "drummer", me, them)
    assert told.startswith("Take ")
    assert why in told


@pytest.mark.parametrize(
    ("card", "me", "why"),
    [
        ("crocodile", {}, "they have no utility for it to take"),
        ("parrot", {}, "they have no ware for it to take"),
        ("dancer", {"wares": "tea"}, "you have only 1 ware for it to work on"),
        ("portuguese", {"wares": "tea tea tea"}, "it pays only 2 gold for a ware"),
        ("wise-man", {}, "you hold no ware cards"),
        ("boat", FULL_TABLE, "your table is full"),
        ("lion", FULL_TABLE, "you have 3 utilities at stake to their 0"),
        ("arabian-merchant", {}, "it only starts an auction"),
        ("guard", {}, "you have no utility for it to protect"),
        ("tribal-elder", {"hand": "well boat ape lion"}, "with hands of 4 and 0"),
    ],
)
def test_a_card_is_passed_over_for_what_it_cannot_do_here(card, me, why):
    told = picked("drummer", card, me)
    assert told.startswith("Don't pick ")
    assert why in told


def test_what_is_as_true_of_the_other_card_is_no_reason():
    assert "one" not in picked("tea-tea-tea", "salt-salt-salt", {"wares": "tea tea salt salt"})
    assert "none of" not in picked("tea-tea-tea", "salt-salt-salt")


def test_a_card_is_not_called_near_a_sale_if_the_plan_gives_up_its_wares():
    me = {"hand": "dancer tea-tea-tea hide-tea-fruit", "wares": "tea tea salt"}
    rest = "return tea, return tea, return salt, end"
    plans = f"discard hide-tea-fruit, {rest}", f"discard tea-tea-tea, {rest}"
    told = said(checked(playing(me), "play dancer", *plans))
    assert told == "You end with 2 more gold, and no less of anything."


def test_a_utility_that_a_snake_takes_is_not_called_a_copy():
    start = playing({"hand": "snake stand", "utilities": "well throne"})
    assert "another" not in said(checked(start, "", "play stand, end", "play snake, keep well"))


def test_a_utility_that_makes_way_is_not_said_to_be_swapped_for_a_card():
    start = playing({"hand": "supplies", "utilities": "drums mask well"})
    better = "play supplies, discard drums, use supplies, choose gold"
    assert "Swap" not in said(checked(start, "", better, "end"))


def test_wares_that_would_not_fit_the_stand_are_not_said_to_bring_a_sale():
    me = {"hand": "traveling-merchant tea-tea-tea", "wares": "tea hide hide hide salt"}
    plans = "offer tea, offer tea, bid 1", "offer silk, offer silk, bid 1"
    assert "you can sell" not in said(checked(playing(me), "play traveling-merchant", *plans))


def test_a_win_that_a_guard_could_stop_is_not_as_good_as_a_certain_one():
    me = {
        "gold": 55,
        "hand": "parrot tea-tea-tea",
        "wares": "tea tea",
        "utilities": "leopard-statue",
    }
    start = last_turn(me, {"hand": "well", "wares": "tea"})
    plans = (
        f"{how}, take tea, sell tea-tea-tea, end" for how in ("use leopard-statue", "play parrot")
    )
    assert said(checked(start, "", *plans)).endswith("they might stop your Parrot.")


def test_a_player_at_the_goal_is_not_told_to_keep_cards_for_a_last_turn():
    start = playing({"gold": 65, "hand": "drummer", "utilities": "supplies"}, {"gold": 51})
    assert "last turn" not in said(checked(start, "use supplies", "choose gold", "discard drummer"))


@pytest.mark.parametrize(
    ("start", "before", "better", "played", "words"),
    [
        (
            playing({"hand": "stand", "utilities": "kettle"}),
            "",
            "use kettle, discard stand",
            "end",
            "Swap Small Stand for a new card: you still have 6 free spaces.",
        ),
        (
            position({"utilities": "kettle"}, deck="stand"),
            "draw",
            "keep stand, use kettle, discard stand",
            "discard stand, draw",
            "Small Stand is worth keeping: Kettle then turns it into something better.",
        ),
        (
            playing({"hand": "drummer", "utilities": "supplies"}),
            "use supplies",
            "choose gold",
            "discard drummer",
            "1 more card (worth about 3), and the other plan with only 1 more gold.",
        ),
        (
            playing({"hand": "ape elephant", "wares": "tea tea"}, {"hand": "drummer"}),
            "play ape",
            "take elephant",
            "take drummer",
            "Don't leave them Elephant: it would pool your 2 wares with their 0.",
        ),
        (playing({"hand": "carrier"}), "", "play carrier, choose cards", "end", "Play Carrier: it"),
        (
            playing(them={"gold": 59, "hand": "cheetah"}, active=1),
            "play cheetah",
            "choose cards",
            "choose gold",
            "that would take them to 61 gold",
        ),
        (
            playing({"gold": 61, "hand": "tea-tea-tea"}, {"gold": 30, "hand": "well boat"}),
            "",
            "buy tea-tea-tea, end",
            "end",
            "Stay below the goal for now: they might make 32 gold in one turn",
        ),
        (
            playing({"hand": "guard"}, {"hand": "elephant", "wares": "tea tea salt"}, active=1),
            "play elephant",
            "pass",
            "play guard",
            "Let Elephant through: you pick too, from their 3 and your 0.",
        ),
        (
            playing({"hand": "boat"} | FULL_TABLE),
            "",
            "end",
            "play boat, discard well, end",
            "Your table is full, so Boat would cost you a utility and an action.",
        ),
        (
            playing({"hand": "crocodile"}, {"utilities": "boat drums"}),
            "play crocodile",
            "take boat, end",
            "take drums, end",
            "Take their Boat: at this stage it is usually worth more than Drums.",
        ),
        (
            playing({"hand": "traveling-merchant tea-tea-tea", "wares": "tea hide hide hide"}),
            "play traveling-merchant",
            "offer tea, offer tea, bid 1",
            "offer silk, offer tea, bid 1",
            "Auction what you lack: with the 2 tea, you can sell tea-tea-tea.",
        ),
        (
            playing({"hand": "tea-tea-tea tea-tea-tea", "gold": 46}),
            "",
            "end",
            "buy tea-tea-tea, sell tea-tea-tea, end",
            "you can still buy tea-tea-tea and sell tea-tea-tea later.",
        ),
    ],
)
def test_the_sentence_for_a_trade_off(start, before, better, played, words):
    assert words in said(checked(start, before, better, played))


def test_two_lines_give_the_odds_of_the_same_thing():
    me = {"hand": "tea-fruit-salt", "utilities": "well", "wares": "hide hide"}
    reason = checked(playing(me), "", "use well", "buy tea-fruit-salt, use well")
    assert "(0% for a card you can sell)" in reason.better.text
    assert "% for a card you can sell)" in reason.other.text
