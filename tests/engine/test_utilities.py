"""Laying out and using the utilities."""

import pytest

from tests.engine.table import FIVE, SIX, Table, repeated, side


def using(utility, hand="", them=None, deck="", discard="", rest=None, **mine):
    me = side(hand, utilities=utility, **mine)
    return Table(me, them, deck, discard, rest).play(f"use {utility}")


def test_a_utility_works_at_once_and_once_a_turn():
    table = Table(side("well")).play("play well, use well")
    assert (table.me.utilities, table.me.used, table.position["actions"]) == ("well", "well", 3)
    assert not table.can("use well")
    assert table.play("end, end").can("use well")


def test_each_copy_works_once():
    table = Table(side(utilities="well well")).play("use well, use well")
    assert not table.can("use well")


def test_a_fourth_utility_replaces_one_of_the_three():
    table = Table(side("kettle", utilities="well boat mask")).play("play kettle")
    table.asks(0, "discard well, discard boat, discard mask").play("discard boat")
    assert (table.me.utilities, table.discard) == ("kettle mask well", "boat")
    assert table.position["actions"] == 4


@pytest.mark.parametrize(
    ("laid", "out"), [("well", "well boat mask"), ("kettle", "well well boat")]
)
def test_a_used_copy_makes_way(laid, out):
    table = Table(side(laid, utilities=out, used="well")).play(f"play {laid}, discard well")
    assert table.me.used == ""


@pytest.mark.parametrize(
    ("utility", "enough", "too_little"),
    [
        ("well", {"gold": 1}, {"gold": 0}),
        ("drums", {"wares": "tea"}, {}),
        ("throne", {"wares": "salt"}, {"wares": "tea"}),
        ("throne", {"wares": "salt"}, {}),
        ("boat", {"hand": "guard"}, {}),
        ("boat", {"hand": "guard", "wares": FIVE}, {"hand": "guard", "wares": SIX}),
        ("boat", {"hand": "ape", "gold": 0}, {"hand": "ape", "wares": FIVE, "gold": 1}),
        ("mask", {"hand": "guard"}, {}),
        ("supplies", {"gold": 1}, {"gold": 0}),
        ("supplies", {"gold": 0, "hand": "guard"}, {"gold": 0}),
        ("kettle", {"hand": "guard"}, {}),
        ("leopard-statue", {"gold": 2}, {"gold": 1}),
        ("leopard-statue", {"gold": 4, "wares": FIVE}, {"gold": 3, "wares": FIVE}),
        ("leopard-statue", {"wares": FIVE}, {"wares": SIX}),
        ("weapons", {"hand": "guard"}, {}),
    ],
)
def test_needs(utility, enough, too_little):
    for mine, legal in ((enough, True), (too_little, False)):
        table = Table(side(utilities=utility, **mine), side(wares="tea"), discard="lion")
        assert table.can(f"use {utility}") == legal


@pytest.mark.parametrize(
    ("utility", "needed"), [("well", 1), ("drums", 1), ("supplies", 1), ("scale", 2)]
)
def test_needs_of_available_cards(utility, needed):
    me = side("guard", utilities=utility, wares="tea")
    assert Table(me, discard=repeated("stand", needed), rest=1).can(f"use {utility}")
    assert not Table(me, discard=repeated("stand", needed - 1), rest=1).can(f"use {utility}")


def test_well():
    table = using("well", deck="ape")
    assert (table.me.gold, table.me.hand, table.discard) == (19, "ape", "")


def test_drums():
    table = using("drums", wares="tea salt", deck="ape").asks(0, "return tea, return salt")
    table.play("return tea")
    assert (table.me.wares, table.me.hand, table.supply["tea"]) == ("salt", "ape", 6)


def test_throne_swaps_between_full_stands_with_no_fee():
    table = using("throne", them=side(wares=repeated("tea", 5) + " silk"), wares=SIX)
    table.asks(0, "take tea, take silk").play("take tea")
    table.asks(0, "give trinket, give hide, give silk, give fruit, give salt").play("give salt")
    assert table.me.wares == "fruit hide silk tea tea trinket"
    assert table.them.wares == f"salt silk {repeated('tea', 4)}"
    assert (table.me.gold, table.them.gold) == (20, 20)


def test_throne_takes_only_kinds_that_can_be_swapped():
    using("throne", them=side(wares="tea salt"), wares="tea tea").asks(0, "take salt")


@pytest.mark.parametrize(("wares", "gold"), [("", 20), (FIVE, 18)])
def test_boat(wares, gold):
    table = using("boat", "ape lion", wares=wares).asks(0, "discard ape, discard lion")
    table.play("discard ape, take tea")
    assert (table.me.wares.count("tea"), table.me.gold, table.discard) == (1, gold, "ape")


@pytest.mark.parametrize(("wares", "gold"), [("", 18), (FIVE, 16)])
def test_leopard_statue(wares, gold):
    table = using("leopard-statue", wares=wares).play("take tea")
    assert (table.me.wares.count("tea"), table.me.gold, table.supply["tea"]) == (1, gold, 5)


def test_a_kind_that_the_supply_lacks_cannot_be_taken():
    them = side(wares=repeated("tea"))
    for table in using("leopard-statue", them=them), using("boat", "ape", them).play("discard ape"):
        table.asks(0, "take trinket, take hide, take silk, take fruit, take salt")


@pytest.mark.parametrize(("kept", "given"), [("ape", "lion"), ("lion", "ape")])
def test_scale(kept, given):
    table = using("scale", deck="ape lion well").asks(0, "keep ape, keep lion").play(f"keep {kept}")
    assert (table.me.hand, table.them.hand, table.top(1)) == (kept, given, "well")


def test_scale_with_two_alike():
    table = using("scale", deck="well well").asks(0, "keep well").play("keep well")
    assert (table.me.hand, table.them.hand) == ("well", "well")


def test_scale_keeps_the_decks_last_card_across_a_shuffle():
    table = using("scale", deck="ape", discard=repeated("guard"), rest=1)
    table.asks(0, "keep ape, keep guard").play("keep ape")
    assert (table.top(9), table.discard) == (repeated("guard", 5), "")


def test_mask_swaps_with_the_top_discard_and_does_not_end_the_drawing():
    table = using("mask", "guard", discard="ape lion").asks(0, "discard guard")
    table.play("discard guard")
    assert (table.me.hand, table.discard) == ("ape", "guard lion")
    assert (table.position["phase"], table.position["actions"]) == ("start", 4)
    assert table.can("draw")


def test_a_second_mask_still_works():
    table = Table(side("guard", utilities="mask mask"), discard="ape")
    assert table.play("use mask, discard guard, use mask, discard ape").me.hand == "guard"


@pytest.mark.parametrize("before", ["draw, discard ape", "play wise-man", "play mask"])
def test_mask_only_before_drawing_and_playing(before):
    table = Table(side("guard wise-man mask", utilities="mask"), deck="ape", discard="lion")
    assert not table.play(before).can("use mask")


def test_mask_needs_a_discard():
    assert not Table(side("guard", utilities="mask")).can("use mask")


@pytest.mark.parametrize(
    ("payment", "gold", "hand", "discard"),
    [
        ("choose gold", 19, "all-six guard", "ape stand"),
        ("discard guard", 20, "all-six", "ape stand guard"),
    ],
)
def test_supplies(payment, gold, hand, discard):
    table = using("supplies", "guard", deck="stand ape all-six lion")
    table.asks(0, "choose gold, discard guard").play(payment)
    assert (table.me.gold, table.me.hand, table.discard) == (gold, hand, discard)
    assert table.top(1) == "lion"


def test_supplies_without_gold_takes_a_card():
    using("supplies", "guard", gold=0).asks(0, "discard guard")


def test_supplies_gives_up_when_no_ware_card_is_left():
    table = using("supplies", deck="ape snake", discard="lion", rest=1).play("choose gold")
    assert (table.me.hand, table.discard, table.top(9)) == ("", "lion snake ape", "")


def test_supplies_can_find_the_card_that_paid_for_it():
    table = using("supplies", "all-six", deck="ape", rest=1).play("discard all-six")
    assert (table.me.hand, table.discard) == ("all-six", "ape")


@pytest.mark.parametrize(
    ("second", "hand", "discard"),
    [("done", "ape well", "guard"), ("discard well", "ape lion", "well guard")],
)
def test_kettle(second, hand, discard):
    table = using("kettle", "guard well", deck="ape lion").asks(0, "discard guard, discard well")
    table.play("discard guard").asks(0, "discard well, done").play(second)
    assert (table.me.hand, table.discard) == (hand, discard)


def test_kettle_has_a_lone_done_and_can_draw_its_own_discard():
    table = using("kettle", "ape", rest=1).play("discard ape").asks(0, "done").play("done")
    assert (table.me.hand, table.discard) == ("ape", "")


def test_weapons():
    table = using("weapons", "guard").asks(0, "discard guard").play("discard guard")
    assert (table.me.gold, table.me.hand, table.discard) == (22, "", "guard")
