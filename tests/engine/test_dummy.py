"""The set-up of the solo game, and the Dummy's turn."""

import pytest

from jambo_tui.engine import Game
from jambo_tui.engine.events import DummyRuleApplied
from jambo_tui.engine.rules.dummy import RULES
from tests.engine.table import FIVE, SIX, WARES, repeated, side, solo

VARIANTS = ["solo", "solo-ruthless"]
IDLE = (
    "guard rain-maker shaman psychic tribal-elder traveling-merchant arabian-merchant carrier "
    "drummer crocodile parrot hyena snake elephant ape lion cheetah"
)
SET_ASIDE = "well drums throne scale mask supplies kettle leopard-statue weapons"


def flipped(stack, me=None, variant="solo", **dummy):
    """The default ware is salt."""
    return solo(me, side(stack, **dummy), active=1, variant=variant).play("flip")


def rule(table):
    (applied,) = [event.rule for event in table.events if isinstance(event, DummyRuleApplied)]
    assert applied in RULES
    return applied


@pytest.mark.parametrize("variant", VARIANTS)
def test_set_up(variant):
    game = Game.new(3, variant)
    position = game.position()
    assert [(len(seat["hand"]), seat["gold"]) for seat in position["players"]] == [(5, 20), (3, 20)]
    assert game.view(0).supply == dict.fromkeys(WARES, 6) | {position["default_ware"]: 5}
    assert (game.to_move, position["variant"]) == (0, variant)


def test_any_ware_can_be_the_default():
    assert {Game.new(seed, "solo").position()["default_ware"] for seed in range(40)} == set(WARES)


def test_it_flips_until_its_stack_is_empty_and_counts_no_actions():
    table = solo(dummy=side(f"ape {repeated('guard')}"), deck="well boat mask").play("end")
    for _ in range(7):
        table.asks(1, "flip").play("flip")
        assert (table.position["actions"], table.position["phase"]) == (5, "start")
    table.asks(1, "end").play("end")
    assert (table.them.gold, table.discard) == (20, f"{repeated('guard')} ape")
    assert (table.them.hand, table.game.to_move) == ("mask boat well", 0)


def test_it_draws_for_your_last_turn_too():
    table = solo(side(gold=59), side(gold=60), active=1, deck="well boat mask").play("end")
    assert (table.position["last_turn"], table.them.hand) == (True, "mask boat well")
    assert table.play("end").game.winner == 0


@pytest.mark.parametrize(("gold", "winner"), [(58, 1), (57, 0)])
def test_it_takes_a_last_turn_and_wins_a_tie(gold, winner):
    table = solo(side(gold=60), side("wise-man", gold=gold)).play("end, flip, end")
    assert (table.game.winner, table.them.hand) == (winner, "")


def test_it_draws_what_is_available():
    table = solo(active=1, deck="ape", discard="lion", rest=0).play("end")
    assert table.them.hand == "lion ape"


@pytest.mark.parametrize(
    ("card", "row", "left", "price"),
    [
        ("hide-tea-silk", "salt silk tea hide", "salt hide", 12),
        ("hide-tea-silk", "tea tea fruit hide", "tea fruit", 12),
        ("tea-tea-silk", "tea fruit tea silk", "fruit silk", 11),
        ("tea-tea-silk", "silk silk hide tea tea", "silk hide tea", 11),
        ("tea-tea-tea", "tea hide tea silk tea", "hide silk tea", 10),
        ("all-six", "tea tea hide silk salt fruit", "tea fruit", 18),
    ],
)
def test_it_sells_the_first_that_match(card, row, left, price):
    table = flipped(card, wares=row)
    assert (table.them.wares, table.them.gold, table.discard) == (left, 20 + price, card)
    assert rule(table) == "sell"


@pytest.mark.parametrize(
    ("card", "row", "stands", "bought", "cost"),
    [
        ("hide-tea-silk", "tea tea", 0, "hide tea silk", 5),
        ("salt-salt-trinket", "tea tea tea", 0, "salt salt trinket", 6),
        ("all-six", "", 0, " ".join(WARES), 12),
        ("all-six", "tea hide silk", 2, " ".join(WARES), 10),
    ],
)
def test_it_buys_if_it_cannot_sell(card, row, stands, bought, cost):
    table = flipped(card, wares=row, stands=stands, gold=cost)
    assert (table.them.wares, table.them.gold) == (f"{row} {bought}".strip(), 0)
    assert rule(table) == "buy"


@pytest.mark.parametrize(
    ("card", "row", "gold", "mine", "after"),
    [
        ("tea-tea-silk", "hide", 3, "", "tea tea silk"),
        ("tea-tea-silk", "hide hide hide", 5, "", "tea tea silk"),
        ("tea-tea-silk", repeated("hide", 4), 20, "", "tea tea silk"),
        ("tea-tea-silk", "hide", 20, repeated("tea", 5), "tea silk"),
        ("tea-tea-silk", "tea", 20, repeated("tea", 4), "tea tea silk"),
        ("tea-tea-tea", "hide", 20, repeated("tea"), ""),
        ("salt-salt-salt", "", 20, repeated("salt", 3), "salt salt"),
        ("all-six", "tea", 20, "", " ".join(WARES)),
    ],
    ids=["gold", "fee", "space", "supply", "own-wares", "none", "default-ware", "no-fee"],
)
def test_it_restocks_if_it_cannot_buy(card, row, gold, mine, after):
    table = flipped(card, side(wares=mine), wares=row, gold=gold)
    assert (table.them.wares, table.them.gold) == (after, gold + len(row.split()))
    assert rule(table) == "restock"


@pytest.mark.parametrize(
    ("card", "row", "left", "gold"),
    [
        ("tea-tea-tea", "hide silk tea tea", "tea tea", 30),
        ("all-six", "tea tea tea tea silk", "silk", 38),
        ("tea-tea-tea", "hide", "hide tea tea tea", 17),
        ("all-six", "tea hide silk", " ".join(WARES), 23),
    ],
)
def test_the_ruthless_dummy_sells_any_wares(card, row, left, gold):
    table = flipped(card, variant="solo-ruthless", wares=row)
    assert (table.them.wares, table.them.gold) == (left, gold)


@pytest.mark.parametrize(
    ("gold", "mine", "after"), [(6, 0, (0, 1, "")), (3, 1, (0, 1, "")), (5, 0, (5, 0, "stand"))]
)
def test_it_builds_a_stand_if_it_can_pay(gold, mine, after):
    table = flipped("stand", side(stands=mine), gold=gold)
    assert (table.them.gold, table.them.stands, table.discard) == after


@pytest.mark.parametrize(
    ("row", "gold", "mine", "gained", "paid"),
    [
        ("hide tea", 2, "", "tea tea", 2),
        ("", 2, "", "salt salt", 2),
        ("tea", 2, repeated("tea", 4), "tea", 2),
        (repeated("tea", 4), 4, "", "tea tea", 4),
        (repeated("tea", 4), 3, "", "tea", 2),
        (FIVE, 4, "", "trinket", 4),
        (FIVE, 3, "", "", 0),
        (SIX, 9, "", "", 0),
        ("tea", 1, "", "", 0),
        ("tea", 9, repeated("tea", 5), "", 0),
    ],
)
def test_basket_maker(row, gold, mine, gained, paid):
    table = flipped("basket-maker", side(wares=mine), wares=row, gold=gold)
    assert (table.them.wares, table.them.gold) == (f"{row} {gained}".strip(), gold - paid)
    assert table.discard == "basket-maker"


@pytest.mark.parametrize(
    ("row", "gold", "gained", "paid"),
    [
        ("hide tea", 0, "tea", 0),
        ("", 0, "salt", 0),
        (FIVE, 2, "trinket", 2),
        (FIVE, 1, "", 0),
        (SIX, 9, "", 0),
        (repeated("salt", 5), 9, "", 0),
    ],
)
def test_boat(row, gold, gained, paid):
    table = flipped("boat ape lion", wares=row, gold=gold)
    assert (table.them.wares, table.them.gold) == (f"{row} {gained}".strip(), gold - paid)
    assert (table.them.hand, table.them.utilities, table.discard) == ("lion", "boat", "ape")


def test_boat_as_the_stacks_last_card():
    assert flipped("boat").asks(1, "end").them.wares == "salt"


def test_boat_discards_from_the_stack_before_it_is_set_aside():
    assert flipped("boat ape", utilities="well mask drums").discard == "well ape"


@pytest.mark.parametrize(
    ("card", "row", "left", "gold"),
    [
        ("dancer", "tea hide tea silk tea", "silk tea", 32),
        ("dancer", "tea hide", "", 28),
        ("dancer", "", "", 20),
        ("portuguese", SIX, "", 32),
        ("wise-man", "tea", "tea", 23),
    ],
)
def test_people_who_bring_it_gold(card, row, left, gold):
    table = flipped(card, wares=row)
    assert (table.them.wares, table.them.gold, table.discard) == (left, gold, card)
    assert table.position["wise_men"] == 0


@pytest.mark.parametrize("utility", SET_ASIDE.split())
def test_it_sets_a_utility_aside(utility):
    table = flipped(f"{utility} ape", wares="tea")
    assert (table.them.utilities, table.them.hand, table.discard) == (utility, "ape", "")
    assert (table.them.gold, table.them.wares, rule(table)) == (20, "tea", "set-aside")


def test_a_fourth_utility_pushes_out_the_oldest():
    table = flipped("drums", utilities="weapons well weapons")
    assert (table.them.utilities, table.discard) == ("well weapons drums", "weapons")


@pytest.mark.parametrize("card", IDLE.split())
def test_any_other_card_does_nothing(card):
    me = side("guard rain-maker crocodile", wares="silk", utilities="well boat")
    before = solo(me, side(wares="tea"), active=1).position["players"]
    table = flipped(card, me, wares="tea")
    assert (table.position["players"], table.discard, rule(table)) == (before, card, "nothing")


def test_each_of_its_rules_is_reported_by_name():
    cards = {
        "sell": "tea-tea-tea",
        "buy": "hide-hide-hide",
        "restock": "all-six",
        "build": "stand",
        "basket": "basket-maker",
        "set-aside": "well",
        "nothing": "ape",
        **{name: name for name in ("boat", "dancer", "portuguese", "wise-man")},
    }
    assert {rule(flipped(card, wares="tea tea")): card for card in cards.values()} == cards
    assert rule(flipped("hide-hide-hide", variant="solo-ruthless", wares="tea tea")) == "sell-any"
    assert {name for name in RULES if not name.startswith("full-")} == {*cards, "sell-any"}


def test_with_no_card_left_anywhere_its_turn_is_a_lone_end():
    table = solo(active=1, rest=0).play("end, end").asks(1, "end")
    assert (table.them.hand, table.them.gold) == ("", 20)


def test_your_crocodile_cancels_a_utility():
    table = flipped("boat ape", side("crocodile"), utilities="well well well")
    table.asks(0, "play crocodile, pass").play("play crocodile").asks(1, "flip")
    assert (table.discard, table.me.hand) == ("crocodile boat", "")
    assert (table.them.hand, table.them.wares) == ("ape", "")
    assert (table.them.utilities, table.position["actions"]) == ("well well well", 5)


def test_your_crocodile_may_pass():
    table = flipped("boat ape", side("crocodile")).play("pass")
    assert (table.them.utilities, table.them.wares, table.me.hand) == ("boat", "salt", "crocodile")


@pytest.mark.parametrize("row", ["tea tea", "", SIX], ids=["sells", "buys", "restocks"])
def test_your_rain_maker_follows_each_way_of_trading(row):
    table = flipped("tea-tea-tea", side("rain-maker"), wares=row).asks(0, "play rain-maker, pass")
    table.play("play rain-maker").asks(1, "end")
    assert (table.me.hand, table.discard) == ("tea-tea-tea", "rain-maker")
    assert table.them.wares != row
