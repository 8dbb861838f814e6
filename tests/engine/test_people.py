"""The people, but for the merchants and the two reactions."""

import pytest

from tests.engine.table import FIVE, SIX, WARES, Table, repeated, side

TAKE_ANY = ", ".join(f"take {ware}" for ware in WARES)


def test_shaman_swaps_all_of_a_kind_with_no_fee():
    me = side("shaman", wares="tea tea tea salt salt hide", gold=0)
    table = Table(me, side(wares=repeated("silk", 4))).play("play shaman")
    table.asks(0, "return tea, return salt, return hide").play("return tea")
    table.asks(0, "take trinket, take hide, take fruit, take salt").play("take salt")
    assert (table.me.wares, table.me.gold) == (f"hide {repeated('salt', 5)}", 0)
    assert (table.supply["tea"], table.supply["salt"], table.discard) == (6, 1, "shaman")


def test_shaman_returns_only_kinds_that_can_be_swapped():
    them = side(wares="trinket hide silk fruit")
    table = Table(side("shaman", wares=f"{repeated('tea')} salt", stands=1), them)
    table.play("play shaman").asks(0, "return salt")


def test_shaman_needs_a_swap():
    assert not Table(side("shaman")).can("play shaman")
    assert not Table(side("shaman", wares=repeated("tea")), side(wares=FIVE)).can("play shaman")


def test_psychic_takes_the_topmost_copy_among_six():
    table = Table(side("psychic"), deck="ape well lion well boat mask snake").play("play psychic")
    table.asks(0, "take ape, take well, take lion, take boat, take mask").play("take well")
    assert (table.me.hand, table.discard) == ("well", "psychic")
    assert table.top(6) == "ape lion well boat mask snake"


def test_psychic_does_not_shuffle_a_short_deck():
    table = Table(side("psychic"), deck="ape lion", discard="snake", rest=1).play("play psychic")
    assert table.asks(0, "take ape, take lion").play("take lion").discard == "psychic snake"


def test_psychic_shuffles_an_empty_deck_without_itself():
    table = Table(side("psychic"), discard="ape lion", rest=1).play("play psychic")
    assert table.asks(0, "take ape, take lion").play("take ape").discard == "psychic"


@pytest.mark.parametrize("card", ["psychic", "arabian-merchant"])
def test_people_who_need_a_card_available(card):
    assert not Table(side(card), rest=1).can(f"play {card}")


@pytest.mark.parametrize(
    ("mine", "theirs", "choices"),
    [(4, 4, "choose draw, choose discard"), (4, 3, "choose draw"), (5, 4, "choose discard")],
)
def test_tribal_elders_choices(mine, theirs, choices):
    table = Table(side(f"tribal-elder {repeated('guard', mine)}"), side(repeated("stand", theirs)))
    table.play("play tribal-elder").asks(0, choices)


def test_tribal_elder_needs_an_open_choice():
    table = Table(side(f"tribal-elder {repeated('guard', 5)}"), side(repeated("stand", 3)))
    assert not table.can("play tribal-elder")


def test_tribal_elder_cannot_draw_from_nothing():
    Table(side("tribal-elder"), rest=1).play("play tribal-elder").asks(0, "choose discard")


def test_tribal_elder_draws_to_five():
    table = Table(side("tribal-elder guard guard"), deck="ape boat lion mask")
    table.play("play tribal-elder, choose draw")
    assert (table.me.hand, table.top(1)) == ("ape boat guard guard lion", "mask")


def test_tribal_elder_draws_fewer_and_never_itself():
    table = Table(side("tribal-elder"), deck="ape", discard="lion", rest=1)
    table.play("play tribal-elder, choose draw")
    assert (table.me.hand, table.discard) == ("ape lion", "tribal-elder")


def test_tribal_elder_makes_the_opponent_discard_to_three():
    table = Table(side("tribal-elder"), side("guard guard ape lion well"))
    table.play("play tribal-elder, choose discard")
    table.asks(1, "discard guard, discard ape, discard lion, discard well")
    table.play("discard ape, discard guard")
    assert (table.them.hand, table.discard) == ("guard lion well", "tribal-elder guard ape")


def test_wise_man_lasts_for_the_turn():
    table = Table(side("wise-man tea-tea-silk tea-tea-silk"), side("tea-tea-tea"))
    assert table.play("play wise-man, buy tea-tea-silk").me.gold == 18
    assert table.play("sell tea-tea-silk").me.gold == 31
    assert table.play("end, buy tea-tea-tea").them.gold == 17


def test_two_wise_men_add_up_but_never_pay_the_fee():
    table = Table(side("wise-man wise-man tea-tea-tea tea-tea-tea", wares="salt salt salt", gold=2))
    assert table.play("play wise-man, play wise-man, buy tea-tea-tea").me.gold == 0
    assert table.play("sell tea-tea-tea").me.gold == 14


def test_wise_man_makes_a_card_affordable_but_no_stand():
    table = Table(side("tea-tea-tea stand", gold=1), side(stands=1), wise_men=1)
    table.asks(0, "draw, buy tea-tea-tea, end")


def test_portuguese_sells_at_least_one_and_gets_nothing_from_a_wise_man():
    table = Table(side("portuguese", wares="tea tea salt"), wise_men=1).play("play portuguese")
    table.asks(0, "return tea, return salt").play("return salt").asks(0, "return tea, done")
    table.play("return tea, done")
    assert (table.me.gold, table.me.wares, table.discard) == (24, "tea", "portuguese")


def test_portuguese_ends_with_a_lone_done():
    table = Table(side("portuguese portuguese", wares="tea")).play("play portuguese, return tea")
    table.asks(0, "done").play("done").asks(0, "end")


def test_basket_maker_gives_two_of_a_kind():
    table = Table(side("basket-maker", gold=2), side(wares=repeated("salt"))).play(
        "play basket-maker"
    )
    table.asks(0, TAKE_ANY.removesuffix(", take salt")).play("take tea")
    assert (table.me.gold, table.me.wares, table.discard) == (0, "tea tea", "basket-maker")


def test_basket_maker_gives_the_supplys_last():
    table = Table(side("basket-maker"), side(wares=repeated("tea", 5)))
    assert table.play("play basket-maker, take tea").me.wares == "tea"


@pytest.mark.parametrize(
    ("wares", "gold", "legal"), [("", 1, False), (FIVE, 3, False), (FIVE, 4, True), (SIX, 9, False)]
)
def test_basket_maker_needs_gold_and_room(wares, gold, legal):
    assert Table(side("basket-maker", wares=wares, gold=gold)).can("play basket-maker") == legal


@pytest.mark.parametrize(("answer", "teas", "gold"), [("take tea", 2, 16), ("pass", 1, 18)])
def test_wares_that_do_not_fit_freely_are_placed_one_by_one(answer, teas, gold):
    table = Table(side("basket-maker", wares=repeated("salt", 4))).play(
        "play basket-maker, take tea"
    )
    table.asks(0, "take tea").play("take tea").asks(0, "take tea, pass").play(answer)
    assert (table.me.wares.count("tea"), table.me.gold) == (teas, gold)
    assert table.supply["tea"] == 6 - teas


def test_nobody_is_asked_about_the_last_space_without_the_fee():
    table = Table(side("basket-maker", wares=repeated("salt", 4), gold=3))
    table.play("play basket-maker, take tea, take tea")
    assert (table.me.gold, table.supply["tea"], table.discard) == (1, 5, "basket-maker")


def test_what_does_not_fit_returns_to_the_supply():
    table = Table(side("basket-maker", wares=FIVE)).play("play basket-maker, take tea")
    table.asks(0, "take tea, pass").play("take tea")
    assert (table.me.gold, table.supply["tea"]) == (16, 5)


def test_dancer_sells_any_three_with_no_wise_man_or_rain_maker():
    me = side("dancer all-six hide-tea-silk guard", wares="salt salt fruit tea")
    table = Table(me, side("rain-maker"), wise_men=1).play("play dancer")
    table.asks(0, "discard hide-tea-silk").play("discard hide-tea-silk, return fruit")
    table.asks(0, "return salt, return tea").play("return salt, return salt")
    assert (table.me.gold, table.me.wares, table.discard) == (32, "tea", "dancer hide-tea-silk")


@pytest.mark.parametrize(("card", "wares"), [("all-six", SIX), ("tea-tea-tea", "tea tea")])
def test_dancer_needs_three_wares_and_a_three_ware_card(card, wares):
    assert not Table(side(f"dancer {card}", wares=wares)).can("play dancer")


def test_carrier_wares_for_me_and_cards_for_them():
    table = Table(side("carrier"), deck="ape lion").play("play carrier")
    table.asks(0, "choose wares, choose cards").play("choose wares").asks(0, TAKE_ANY)
    assert table.game.view(0).players[1].hand == ()
    table.play("take tea")
    assert (table.me.wares, table.me.hand, table.them.hand) == ("tea tea", "", "ape lion")


def test_carrier_cards_for_me_and_wares_for_them():
    table = Table(side("carrier"), side(wares=FIVE), deck="ape lion")
    table.play("play carrier, choose cards").asks(1, TAKE_ANY)
    table.play("take tea").asks(1, "take tea, pass").play("take tea")
    assert (table.me.hand, table.them.hand, table.them.gold) == ("ape lion", "", 18)
    assert (table.supply["tea"], table.discard, table.game.to_move) == (5, "carrier", 0)


@pytest.mark.parametrize(("wares", "gold"), [(SIX, 20), (FIVE, 1)])
def test_carriers_wares_are_skipped_without_room(wares, gold):
    table = Table(side("carrier", wares=wares, gold=gold), deck="ape lion")
    assert table.play("play carrier, choose wares").them.hand == "ape lion"
    table = Table(side("carrier"), side(wares=wares, gold=gold), deck="ape lion")
    assert table.play("play carrier, choose cards").me.hand == "ape lion"


def test_carrier_offers_only_kinds_in_the_supply_and_gives_a_last_one():
    them = side(wares=f"{repeated('salt')} {repeated('tea', 5)}", stands=2)
    table = Table(side("carrier"), them).play("play carrier, choose wares")
    table.asks(0, TAKE_ANY.removesuffix(", take salt")).play("take tea")
    assert (table.me.wares, table.supply["tea"]) == ("tea", 0)


def test_carriers_cards_may_yield_nothing():
    table = Table(side("carrier"), rest=1).play("play carrier, choose cards, take tea")
    assert (table.me.hand, table.them.wares) == ("", "tea tea")


def test_drummer_takes_the_topmost_copy():
    table = Table(side("drummer"), discard="ape well lion well boat").play("play drummer")
    table.asks(0, "take well, take boat").play("take well")
    assert (table.me.hand, table.discard) == ("well", "drummer ape lion well boat")


def test_drummer_needs_a_utility_in_the_discard_pile():
    assert not Table(side("drummer"), discard="ape stand guard").can("play drummer")


def test_a_guard_is_no_help_against_a_person():
    table = Table(side("tribal-elder"), side(repeated("guard", 4))).play("play tribal-elder")
    table.asks(0, "choose draw, choose discard").play("choose discard").asks(1, "discard guard")
