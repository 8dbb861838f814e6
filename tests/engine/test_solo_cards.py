"""Your cards against the Dummy. The default ware is salt."""

import pytest

from tests.engine.table import FIVE, SIX, repeated, side, solo


def test_it_never_reacts():
    table = solo(side("cheetah tea-tea-tea"), side("guard rain-maker"))
    assert table.play("play cheetah, buy tea-tea-tea").discard == "tea-tea-tea cheetah"


def test_ape_has_you_pick_for_both():
    table = solo(side("ape well"), side("lion boat mask")).play("play ape, take lion")
    table.asks(0, "give well, give boat, give mask").play("give well")
    table.asks(0, "take boat, take mask").play("take mask, give boat")
    assert (table.me.hand, table.them.hand) == ("lion mask", "boat well")


def test_elephant_builds_a_new_row():
    table = solo(side("elephant", wares="tea hide"), side(wares="silk salt")).play("play elephant")
    table.play("take silk").asks(0, "give tea, give hide, give salt")
    table.play("give salt, take hide, give tea")
    assert (table.me.wares, table.them.wares) == ("hide silk", "salt tea")


@pytest.mark.parametrize(("my_stands", "verb"), [(1, "take"), (0, "give")])
def test_elephant_skips_a_full_side(my_stands, verb):
    extra = " silk silk"
    me = side("elephant", wares=repeated("tea") + extra * my_stands, stands=my_stands)
    dummy = side(wares=repeated("hide") + extra * (1 - my_stands), stands=1 - my_stands)
    table = solo(me, dummy).play("play elephant" + ", take tea, give hide" * 6)
    table.play(f"{verb} silk, {verb} silk")
    assert (table.me.gold, table.them.gold) == (20, 20)


def test_lion_pools_the_stacks_utilities_and_stops_you_at_three():
    me = side("lion", utilities="well well well")
    table = solo(me, side("ape kettle guard weapons", utilities="mask boat scale"))
    table.play("play lion, take well, give kettle, take well, give mask, take well, give weapons")
    table.asks(0, "give boat, give scale").play("give scale").asks(0, "give boat").play("give boat")
    assert (table.them.utilities, table.them.hand) == ("weapons scale boat", "ape guard")
    assert (table.discard, table.them.wares) == ("lion mask kettle", "")


def test_lion_gives_a_used_copy():
    table = solo(side("lion", utilities="well well boat", used="well"))
    table.play("play lion, take boat, give well, take well")
    assert (table.me.used, table.them.used) == ("", "well")


def test_lions_need_does_not_look_into_the_stack():
    assert not solo(side("lion")).can("play lion")
    assert solo(side("lion"), side(utilities="well")).can("play lion")
    table = solo(side("lion"), side("guard")).play("play lion")
    assert (table.discard, table.them.hand) == ("lion", "guard")


def arabian(mine, its):
    table = solo(side("arabian-merchant", gold=mine), side("guard", gold=its), deck="lion ape well")
    return table.play("play arabian-merchant")


@pytest.mark.parametrize(("its", "price"), [(2, 2), (1, 1)])
def test_you_take_the_arabian_merchants_cards(its, price):
    table = arabian(5, its).asks(0, f"bid {price}, pass").play(f"bid {price}")
    assert (table.me.gold, table.me.hand, table.them.gold) == (5 - price, "ape lion well", its)


def test_it_stacks_the_arabian_merchants_cards():
    table = arabian(1, 2).asks(0, "pass").play("pass")
    assert (table.them.gold, table.them.hand) == (0, "well ape lion guard")


def test_nobody_takes_the_arabian_merchants_cards():
    table = arabian(0, 1).asks(0, "pass").play("pass")
    assert (table.them.gold, table.discard) == (1, "arabian-merchant well ape lion")


def traveling(mine=20, **dummy):
    table = solo(side("traveling-merchant", gold=mine), side(**dummy))
    return table.play("play traveling-merchant, offer silk, offer tea")


@pytest.mark.parametrize(("gold", "price"), [(20, 3), (2, 2), (0, 0)])
def test_traveling_merchant(gold, price):
    table = traveling(price, gold=gold).asks(0, f"bid {price}, pass").play(f"bid {price}")
    assert (table.me.gold, table.me.wares, table.them.gold) == (0, "silk tea", gold)
    table = traveling(gold=gold).play("pass")
    assert (table.them.gold, table.them.wares) == (gold - price, "silk tea")


def test_you_cannot_match_a_bid_without_the_gold():
    traveling(2).asks(0, "pass")


@pytest.mark.parametrize(
    ("row", "gold", "after", "left"),
    [(FIVE, 5, f"{FIVE} silk", 0), (FIVE, 4, FIVE, 1), (SIX, 5, SIX, 2)],
)
def test_it_receives_wares_as_far_as_they_fit(row, gold, after, left):
    table = traveling(wares=row, gold=gold).play("pass")
    assert (table.them.wares, table.them.gold) == (after, left)
    assert sum(table.supply.values()) == 35 - len(after.split())


def test_carrier_gives_it_cards():
    table = solo(side("carrier"), side("guard"), deck="ape lion")
    assert table.play("play carrier, choose wares, take tea").them.hand == "lion ape guard"


@pytest.mark.parametrize(
    ("row", "mine", "after"),
    [
        ("hide tea", "", "hide tea tea tea"),
        ("", "", "salt salt"),
        ("", repeated("salt", 4), "salt"),
        ("", repeated("salt", 5), ""),
    ],
)
def test_carrier_gives_it_its_last_kind(row, mine, after):
    table = solo(side("carrier", wares=mine), side(wares=row), deck="ape lion")
    table.play("play carrier, choose cards")
    assert (table.them.wares, table.them.hand, table.me.hand) == (after, "", "ape lion")


@pytest.mark.parametrize(("gold", "after"), [(2, (22, 0, "")), (1, (20, 1, "ape lion"))])
def test_cheetah(gold, after):
    table = solo(side("cheetah"), side(gold=gold), deck="ape lion").play("play cheetah")
    assert (table.me.gold, table.them.gold, table.me.hand) == after


def test_snake_takes_the_top_of_its_stack():
    table = solo(side("snake", utilities="well boat"), side("ape lion", utilities="mask scale"))
    table.play("play snake, keep well")
    assert (table.discard, table.them.hand) == ("snake ape boat", "lion")
    assert table.them.utilities == "mask scale"


def test_snakes_need():
    assert not solo(side("snake", utilities="well"), side(utilities="mask scale")).can("play snake")
    assert solo(side("snake"), side("ape")).play("play snake").discard == "snake ape"
    table = solo(side("snake", utilities="well boat"))
    assert table.play("play snake, keep boat").discard == "snake well"


def test_crocodile_takes_the_oldest_copy():
    table = solo(side("crocodile"), side(utilities="well boat well"), deck="ape")
    table.play("play crocodile, take well, use well")
    assert (table.them.utilities, table.me.hand) == ("boat well", "ape")


def test_tribal_elder_discards_from_the_top():
    table = solo(side("tribal-elder"), side("ape lion well boat mask"))
    table.play("play tribal-elder, choose discard")
    assert (table.them.hand, table.discard) == ("well boat mask", "tribal-elder lion ape")


def test_hyena_takes_the_topmost_copy_and_gives_onto_the_top():
    table = solo(side("hyena boat"), side("ape well lion well"))
    assert table.play("play hyena, take well, give boat").them.hand == "boat ape lion well"


def test_scale_gives_onto_the_top():
    table = solo(side(utilities="scale"), side("guard"), deck="ape lion")
    assert table.play("use scale, keep ape").them.hand == "lion guard"


def test_throne_swaps_in_place():
    table = solo(side(utilities="throne", wares="silk"), side(wares="hide tea salt tea"))
    assert table.play("use throne, take tea, give silk").them.wares == "hide silk salt tea"


def test_parrot_takes_the_oldest_alike():
    table = solo(side("parrot"), side(wares="tea hide tea"))
    assert table.play("play parrot, take tea").them.wares == "hide tea"
