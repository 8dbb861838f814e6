"""The full Dummy: a test for each of its effects, and for each condition that can fail."""

from statistics import fmean

import pytest

from benchmarks.dummy_pace import pace
from jambo_tui.engine import Game
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.events import DummyRuleApplied, Shuffled
from jambo_tui.engine.rules.dummy import RULES
from tests.engine.table import FIVE, SIX, repeated, side, solo

DISCARDERS = ["guard", "rain-maker", "crocodile", "hyena", "weapons"]
ANIMALS = [card.name for card in CARDS if card.kind == "animal"]
UTILITIES = [card.name for card in CARDS if card.kind == "utility"]
NO_SALT = side(wares=repeated("salt", 5))  # the sixth is the default ware


def full(me=None, dummy=None, **fields):
    return solo(me, dummy, variant="solo-full", **fields)


def about_to_flip(stack, me=None, deck="", discard="", is_all=False, **dummy):
    """With `is_all`, the deck has only the named cards, and the rest lie beneath the discards."""
    sides = me, side(stack, **dummy)
    if is_all:
        rest = full(*sides, deck=deck, discard=discard).position["deck"][len(deck.split()) :]
        discard = " ".join([discard, *rest])
    return full(*sides, deck=deck, discard=discard, active=1)


def flipped(stack, me=None, **fields):
    return about_to_flip(stack, me, **fields).play("flip")


def applied(table):
    return [event for event in table.events if isinstance(event, DummyRuleApplied)]


def test_the_set_up_is_the_solo_games():
    plain, ours = (Game.new(3, variant).position() for variant in ("solo", "solo-full"))
    assert ours == plain | {"variant": "solo-full"}


@pytest.mark.parametrize(("gold", "is_last"), [(49, False), (50, True)])
def test_the_goal_is_50_for_both_sides(gold, is_last):
    assert full(side(gold=gold), actions=0).play("end").position["last_turn"] == is_last
    assert full(None, side(gold=gold), active=1).play("end").position["last_turn"] == is_last


@pytest.mark.parametrize(("gold", "winner"), [(46, 0), (47, 1)])
def test_it_takes_its_last_turn_and_wins_a_tie(gold, winner):
    table = full(side(gold=50), side("wise-man", gold=gold), actions=0).play("end, flip, end")
    assert table.game.winner == winner


def test_what_it_gains_in_its_turn_is_flipped_in_that_turn():
    table = flipped("well", deck="wise-man").asks(1, "flip").play("flip").asks(1, "end")
    assert (table.them.gold, table.discard) == (23, "wise-man well")


def test_nothing_is_reshuffled_until_your_turn_begins():
    table = flipped("kettle", deck="wise-man", is_all=True)
    assert (table.them.hand, table.position["deck"]) == ("wise-man", [])
    assert not any(isinstance(event, Shuffled) for event in table.events)
    assert len(table.play("flip, end").them.hand.split()) == 3


def test_your_own_cards_work_as_in_the_solo_game():
    table = full(side("arabian-merchant cheetah")).play("play arabian-merchant")
    table.asks(0, "bid 2, pass").play("bid 2, play cheetah")
    assert (table.me.gold, table.them.gold) == (20, 18)


@pytest.mark.parametrize("utility", UTILITIES)
def test_only_the_mask_is_set_aside(utility):
    table = flipped(utility)
    expected = ("mask", []) if utility == "mask" else ("", [utility])
    assert (table.them.utilities, table.position["discard"][:1]) == expected


# Reactions


@pytest.mark.parametrize("animal", ANIMALS)
def test_a_guard_stops_an_animal(animal):
    me = side("guard well", wares="tea", utilities="boat drums")
    table = flipped(f"{animal} mask", me).asks(0, "play guard, pass").play("play guard")
    assert table.discard == f"guard {animal}"
    assert (table.me.hand, table.me.wares, table.me.utilities) == ("well", "tea", "boat drums")
    assert (table.them.hand, applied(table)) == ("mask", [])


def test_after_a_pass_the_animal_acts():
    flipped("hyena", side("guard")).play("pass").asks(0, "discard guard")


def test_a_guard_is_offered_even_against_an_animal_that_would_do_nothing():
    assert flipped("parrot", side("guard")).play("pass").discard == "parrot"


def test_a_guard_stops_no_person_or_utility():
    for card in ("guard", "weapons"):
        flipped(card, side("guard")).asks(0, "discard guard")


@pytest.mark.parametrize("utility", UTILITIES)
def test_a_crocodile_stops_a_utility(utility):
    table = flipped(f"{utility} ape", side("crocodile")).asks(0, "play crocodile, pass")
    table.play("play crocodile")
    assert (table.discard, table.them.hand, applied(table)) == (f"crocodile {utility}", "ape", [])


def test_after_a_pass_the_utility_acts():
    assert flipped("well", side("crocodile"), deck="ape").play("pass").them.hand == "ape"


# Ware cards


@pytest.mark.parametrize(
    ("rule", "before", "gold", "after"),
    [
        ("sell", "tea hide silk", 31, "hide"),
        ("buy", "hide", 16, "hide tea tea silk"),
        ("restock", "hide hide hide hide", 24, "tea tea silk"),
    ],
)
def test_it_trades_as_before_and_a_rain_maker_may_follow(rule, before, gold, after):
    table = flipped("tea-tea-silk", side("rain-maker"), wares=before)
    table.asks(0, "play rain-maker, pass").play("play rain-maker")
    assert (table.them.gold, table.them.wares, table.me.hand) == (gold, after, "tea-tea-silk")
    assert [event.rule for event in applied(table)] == [rule]


def test_it_sells_however_short_the_supply_is():
    table = flipped("tea-tea-tea", side(wares=repeated("tea", 4)), wares="tea tea")
    assert (table.them.gold, table.them.wares) == (30, "")


# Effects that ask nothing


@pytest.mark.parametrize(
    ("stack", "before", "gold", "wares", "left"),
    [
        ("stand", "", 14, "", ""),
        ("basket-maker", "tea", 18, "tea tea tea", ""),
        ("dancer", "tea hide silk salt", 32, "salt", ""),
        ("portuguese", "tea hide", 24, "", ""),
        ("wise-man", "", 23, "", ""),
        ("boat ape lion", "tea", 20, "tea tea", "lion"),
        ("psychic ape lion", "", 24, "", ""),
        ("shaman", "tea hide tea silk", 20, "silk hide silk silk", ""),
        ("leopard-statue", "hide tea", 18, "hide tea tea", ""),
        ("leopard-statue", "", 18, "salt", ""),
        ("leopard-statue", FIVE, 16, f"{FIVE} trinket", ""),
        ("drums ape", "tea hide", 20, "hide", "snake ape"),
        ("well ape", "", 20, "", "snake ape"),
        ("kettle ape", "", 20, "", "parrot snake ape"),
    ],
)
def test_an_effect_on_its_own_side(stack, before, gold, wares, left):
    table = flipped(stack, wares=before, deck="snake parrot")
    assert (table.them.gold, table.them.wares, table.them.hand) == (gold, wares, left)
    assert table.them.stands == (stack == "stand")
    assert [(event.rule in RULES, event.obstacle) for event in applied(table)] == [(True, "")]


def test_what_it_discards_lies_beneath_the_flipped_card():
    assert flipped("psychic ape lion").discard == "psychic lion ape"
    assert flipped("boat ape lion").discard == "boat ape"


def test_the_boat_costs_a_card_even_if_it_brings_no_ware():
    table = flipped("boat ape", NO_SALT)
    assert (table.them.wares, table.discard) == ("", "boat ape")


def test_the_drums_cost_a_ware_even_if_they_bring_no_card():
    table = flipped("drums", wares="tea hide", is_all=True)
    assert (table.them.wares, table.them.hand) == ("hide", "")


@pytest.mark.parametrize(
    ("row", "mine"),
    [("", ""), ("tea hide tea", ""), ("tea tea hide", repeated("hide", 4))],
    ids=["empty row", "oldest is of its last kind", "supply is short"],
)
def test_a_shaman_that_cannot_swap_takes_1_gold(row, mine):
    table = flipped("shaman", side(wares=mine), wares=row)
    assert (table.them.gold, table.them.wares) == (21, row)


def test_the_shaman_may_empty_the_supply_and_pays_no_fee():
    table = flipped("shaman", wares="tea tea tea hide hide hide")
    assert (table.them.gold, table.them.wares, table.supply["tea"]) == (20, repeated("hide"), 6)


@pytest.mark.parametrize(
    ("mine", "before", "gold", "after"),
    [
        ("", "tea", 20, "tea tea tea"),
        (repeated("tea", 4), "tea", 20, "tea tea"),
        (repeated("tea", 5), "tea", 20, "tea"),
        ("", FIVE, 18, f"{FIVE} trinket"),
        ("", SIX, 20, SIX),
    ],
)
def test_the_carrier_brings_it_wares_and_you_cards(mine, before, gold, after):
    table = flipped("carrier", side(wares=mine), wares=before, deck="ape lion")
    assert (table.them.gold, table.them.wares, table.me.hand) == (gold, after, "ape lion")


def test_your_cards_too_come_off_the_deck_alone():
    assert flipped("carrier", deck="ape", is_all=True).me.hand == "ape"
    table = flipped("scale", deck="ape", is_all=True)
    assert (table.them.hand, table.me.hand) == ("ape", "")


def test_the_scale_gives_it_the_first_card_and_you_the_second():
    table = flipped("scale", deck="ape lion")
    assert (table.them.hand, table.me.hand) == ("ape", "lion")
    assert table.game.view(0).players[1].hand == (None,)


def test_the_drummer_stacks_the_topmost_discarded_utility():
    table = flipped("drummer ape", discard="lion well boat well")
    assert (table.them.hand, table.discard) == ("well ape", "drummer lion boat well")


def test_the_supplies_find_a_ware_card():
    table = flipped("supplies snake", deck="ape lion all-six tea-tea-tea")
    assert (table.them.hand, table.discard) == ("all-six snake", "supplies lion ape")
    assert table.them.gold == 20


def test_the_supplies_stop_at_the_end_of_the_deck():
    table = flipped("supplies", deck="ape lion", is_all=True)
    assert (table.them.hand, table.position["discard"][:3]) == ("", ["supplies", "lion", "ape"])


def test_the_elder_draws_until_its_stack_has_5():
    table = flipped("tribal-elder ape lion", side("well boat drums"), deck="snake parrot hyena")
    assert (table.them.hand, table.me.hand) == ("hyena parrot snake ape lion", "boat drums well")


# Effects that ask you


def test_the_elder_makes_you_discard_down_to_3():
    table = flipped("tribal-elder", side("well well boat drums ape"))
    table.asks(0, "discard well, discard boat, discard drums, discard ape")
    table.play("discard ape, discard well")
    assert (table.me.hand, table.them.hand) == ("boat drums well", "")
    assert table.discard == "tribal-elder well ape"


@pytest.mark.parametrize("card", DISCARDERS)
def test_five_cards_make_you_discard_one(card):
    table = flipped(card, side("well ape")).asks(0, "discard well, discard ape").play("discard ape")
    assert (table.me.hand, table.discard, table.them.gold) == ("well", f"{card} ape", 20)


def test_a_flipped_card_is_in_neither_pile_during_its_effect():
    view = flipped("hyena", side("ape")).game.view(0)
    assert (view.decision.card, view.discard, view.players[1].hand) == ("hyena", (), ())


@pytest.mark.parametrize(
    ("gold", "offered", "move", "after", "mine", "stack", "discard"),
    [
        (2, "bid 3", "bid 3", (17, 2), "ape lion snake", "", ""),
        (2, "bid 3", "pass", (20, 0), "", "snake lion ape", ""),
        (1, "bid 1", "bid 1", (19, 1), "ape lion snake", "", ""),
        (1, "bid 1", "pass", (20, 1), "", "", " snake lion ape"),
    ],
)
def test_the_arabian_merchant(gold, offered, move, after, mine, stack, discard):
    table = flipped("arabian-merchant", gold=gold, deck="ape lion snake")
    table.asks(0, f"{offered}, pass").play(move)
    assert ((table.me.gold, table.them.gold), table.me.hand) == (after, mine)
    assert (table.them.hand, table.discard) == (stack, f"arabian-merchant{discard}")


def test_the_arabian_merchant_turns_up_what_the_deck_has():
    table = flipped("arabian-merchant", deck="ape", is_all=True)
    assert table.game.view(0).decision.cards == ("ape",)


@pytest.mark.parametrize(("gold", "bid"), [(20, 3), (2, 2), (0, 0)])
def test_the_traveling_merchant(gold, bid):
    won, lost = (flipped("traveling-merchant", gold=gold, wares="tea") for _ in range(2))
    won.asks(0, f"bid {bid + 1}, pass").play(f"bid {bid + 1}")
    assert (won.me.gold, won.me.wares, won.them.gold) == (19 - bid, "tea tea", gold)
    lost.play("pass")
    assert (lost.them.gold, lost.them.wares, lost.me.gold) == (gold - bid, "tea tea tea", 20)


def test_the_traveling_merchant_offers_the_supplys_last_ware():
    table = flipped("traveling-merchant", side(wares=repeated("salt", 4))).play("pass")
    assert table.them.wares == "salt"


def test_you_place_the_wares_that_you_won_as_usual():
    table = flipped("traveling-merchant", side(wares=FIVE)).play("bid 4")
    table.asks(0, "take salt, pass").play("take salt").asks(1, "end")
    assert (table.me.gold, table.discard) == (14, "traveling-merchant")


@pytest.mark.parametrize(
    ("card", "its_gold", "enough"),
    [("arabian-merchant", 2, 3), ("arabian-merchant", 1, 1), ("traveling-merchant", 3, 4)],
)
def test_a_bid_is_offered_only_if_you_have_the_gold(card, its_gold, enough):
    flipped(card, side(gold=enough), gold=its_gold).asks(0, f"bid {enough}, pass")
    flipped(card, side(gold=enough - 1), gold=its_gold).asks(0, "pass")


@pytest.mark.parametrize(("row", "gold"), [("salt", 20), (FIVE, 18)])
def test_the_parrot_takes_the_ware_that_you_give(row, gold):
    table = flipped("parrot", side(wares="tea tea hide"), wares=row)
    table.asks(0, "give hide, give tea").play("give tea")
    assert (table.me.wares, table.me.gold) == ("hide tea", 20)
    assert (table.them.wares, table.them.gold) == (f"{row} tea", gold)


def test_the_throne_swaps_its_oldest_ware_with_no_fee():
    table = flipped("throne", side(wares="hide hide hide hide tea silk"), wares=SIX)
    table.asks(0, "give tea, give silk").play("give silk")
    assert table.them.wares == "silk fruit salt trinket tea silk"
    assert (table.me.wares, table.me.gold, table.them.gold) == (
        f"{repeated('hide', 5)} tea",
        20,
        20,
    )


def test_the_snake_leaves_you_one_utility():
    table = flipped("snake ape", side(utilities="well well boat"), utilities="mask drums")
    table.asks(0, "keep well, keep boat").play("keep well")
    assert (table.me.utilities, table.them.utilities) == ("well", "mask drums")
    assert table.them.hand == "ape"


def test_the_cheetah_lets_you_choose():
    paid, drawn = (flipped("cheetah", side(gold=2), deck="ape lion") for _ in range(2))
    paid.asks(0, "choose gold, choose cards").play("choose gold")
    assert (paid.me.gold, paid.them.gold, paid.them.hand) == (0, 22, "")
    assert drawn.play("choose cards").them.hand == "lion ape"
    flipped("cheetah", side(gold=1)).asks(0, "choose cards")


def test_the_elephant_begins_with_a_give():
    table = flipped("elephant", side(wares="tea hide"), wares="silk")
    table.asks(0, "give tea, give hide, give silk").play("give tea")
    table.asks(0, "take hide, take silk").play("take silk, give hide")
    assert (table.me.wares, table.them.wares) == ("silk", "tea hide")


def test_the_elephant_skips_a_side_whose_stands_are_full():
    table = flipped(
        "elephant", side(wares=f"{repeated('tea')} hide", stands=1), wares=FIVE + " hide"
    )
    for mine, its in zip([*FIVE.split(), "hide"], ["tea"] * 6, strict=True):
        table.play(f"give {its}, take {mine}")
    table.asks(0, "take hide").play("take hide")
    assert (table.them.wares, table.them.gold) == (repeated("tea"), 20)


def test_the_ape_begins_with_a_give_and_it_flips_its_share():
    table = flipped("ape wise-man", side("well boat"))
    table.asks(0, "give well, give boat, give wise-man").play("give well")
    table.asks(0, "take boat, take wise-man").play("take wise-man, give boat").asks(1, "flip")
    assert (table.me.hand, table.them.hand) == ("wise-man", "boat well")


def test_the_lion_pools_the_topmost_discarded_utility_too():
    me = side(utilities="well")
    table = flipped("lion ape boat", me, utilities="mask", discard="snake drums kettle")
    table.asks(0, "give well, give drums, give boat, give mask")
    table.play("give well, take drums, give boat, take mask")
    assert (table.me.utilities, table.them.utilities) == ("drums mask", "well boat")
    assert (table.them.hand, table.discard) == ("ape", "lion snake kettle")


def test_a_discarded_utility_is_enough_for_the_lion():
    assert flipped("lion", discard="well").play("give well").them.utilities == "well"


def test_once_you_have_three_utilities_the_lion_only_gives():
    me = side(utilities="well well well")
    table = flipped("lion boat boat", me, utilities="drums drums drums", discard="kettle")
    table.play(", ".join(["give drums, take well"] * 3)).play("give boat")
    table.asks(0, "give boat, give kettle").play("give boat, give kettle")
    assert table.them.utilities == "boat boat kettle"


# The Mask


def test_the_mask_puts_the_top_discard_beneath_the_three_new_cards():
    table = flipped("mask wise-man", deck="ape lion snake").play("flip, end")
    assert (table.them.hand, table.them.utilities) == ("snake lion ape wise-man", "")
    assert table.discard == "mask"
    assert table.game.view(0).players[1].hand == (None, None, None, "wise-man")
    assert table.game.view(0).sample(1).position()["players"][1]["hand"][-1] == "wise-man"


def test_a_second_mask_takes_the_first():
    table = about_to_flip("", utilities="mask well mask", discard="parrot", deck="ape lion snake")
    table.play("end")
    assert (table.them.hand, table.them.utilities) == ("snake lion ape parrot mask", "well")
    assert table.discard == "mask"


@pytest.mark.parametrize("is_reshuffled", [False, True])
def test_with_no_discard_the_mask_is_only_discarded(is_reshuffled):
    table = flipped("mask", is_all=is_reshuffled).play("end")
    assert (len(table.them.hand.split()), table.discard) == (3, "mask")
    assert applied(table)[-1].obstacle == "the discard pile is empty"


def test_a_mask_stays_set_aside_in_the_other_solo_games_and_in_a_loaded_position():
    plain = solo(None, side(utilities="mask"), active=1, discard="ape").play("end")
    assert plain.them.utilities == full(None, side(utilities="mask")).them.utilities == "mask"


# Conditions that fail

EMPTY_DECK = {"is_all": True}
FAILURES = [
    ("tea-tea-silk", {"me": side("rain-maker", wares=repeated("tea", 5))}, "short of 1 tea"),
    ("all-six", {"me": NO_SALT, "wares": "tea hide silk"}, "short of 1 salt"),
    ("stand", {"gold": 5}, "too little gold"),
    ("dancer", {}, "it has no ware"),
    ("portuguese", {}, "it has no ware"),
    ("drums", {}, "it has no ware"),
    ("psychic", {}, "its stack is empty"),
    ("tribal-elder ape lion snake well boat", {}, "its stack has 5"),
    ("traveling-merchant", {"me": NO_SALT}, "the supply has no salt"),
    ("drummer", {"discard": "ape"}, "has no utility"),
    ("parrot", {}, "you have no ware"),
    ("parrot", {"me": side(wares="tea"), "wares": SIX}, "its stands are full"),
    ("parrot", {"me": side(wares="tea"), "wares": FIVE, "gold": 1}, "its last space"),
    ("throne", {"me": side(wares="tea")}, "it has no ware"),
    ("throne", {"me": side(wares="tea"), "wares": "tea hide"}, "no ware other than tea"),
    ("throne", {"wares": "tea"}, "no ware other than tea"),
    (
        "snake ape",
        {"me": side(utilities="well"), "utilities": "boat mask"},
        "fewer than 2",
    ),
    ("elephant", {}, "nobody has a ware"),
    ("ape", {}, "nobody has a card"),
    ("lion ape", {"me": side("well"), "discard": "snake"}, "no utility"),
    *[(card, {}, "you hold no card") for card in DISCARDERS],
    *[
        (card, EMPTY_DECK, "the deck is empty")
        for card in ("tribal-elder", "arabian-merchant", "well", "kettle", "scale", "supplies")
    ],
    *[
        (card, fields, reason)
        for card in ("basket-maker", "leopard-statue")
        for fields, reason in [
            ({"gold": 1}, "too little gold"),
            ({"wares": SIX}, "its stands are full"),
            ({"wares": FIVE, "gold": 3}, "its last space"),
            ({"me": NO_SALT}, "the supply has no salt"),
        ]
    ],
]


@pytest.mark.parametrize(("stack", "fields", "reason"), FAILURES)
def test_a_card_whose_condition_fails_is_only_discarded(stack, fields, reason):
    table = about_to_flip(stack, **fields)
    expected = table.position
    expected["discard"].insert(0, expected["players"][1]["hand"].pop(0))
    assert table.play("flip").position == expected
    (event,) = applied(table)
    assert event.rule in RULES
    assert reason in event.obstacle


def test_every_card_has_an_effect():
    automaton = full().game.ruleset.automaton
    assert not {automaton.rule_for(card) for card in CARDS} & {"nothing", "set-aside"}


def test_left_alone_it_reaches_the_goal_in_nine_or_ten_turns():
    turns = [pace("solo-full", seed).turns for seed in range(300)]
    assert fmean(turns) == pytest.approx(9.5, abs=0.5)
