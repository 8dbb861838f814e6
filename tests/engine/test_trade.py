"""Ware cards, stands, the fee, and the Rain Maker."""

import pytest

from tests.engine.table import FIVE, SIX, WARES, Table, repeated, side

PRICES = {
    (3, 10): " ".join(f"{ware}-{ware}-{ware}" for ware in WARES),
    (4, 11): "trinket-trinket-fruit hide-hide-tea tea-tea-silk silk-silk-salt fruit-fruit-hide "
    "salt-salt-trinket",
    (5, 12): "trinket-hide-silk trinket-silk-salt trinket-fruit-salt hide-tea-silk hide-tea-fruit "
    "tea-fruit-salt",
    (10, 18): "all-six",
}


@pytest.mark.parametrize(
    ("card", "buy", "sell"),
    [(card, *prices) for prices, cards in PRICES.items() for card in cards.split()],
)
def test_each_ware_card_buys_and_sells(card, buy, sell):
    wares = sorted(WARES if card == "all-six" else card.split("-"))
    table = Table(side(f"{card} {card}", stands=1)).play(f"buy {card}")
    assert (table.me.gold, table.me.wares.split(), table.discard) == (20 - buy, wares, card)
    assert table.supply == {ware: 6 - wares.count(ware) for ware in WARES}
    table.play(f"sell {card}")
    assert (table.me.gold, table.me.wares, table.me.hand) == (20 - buy + sell, "", "")
    assert table.supply == dict.fromkeys(WARES, 6)


@pytest.mark.parametrize(
    ("me", "their_wares", "legal"),
    [
        ({"gold": 4}, "", True),
        ({"gold": 3}, "", False),
        ({}, repeated("tea", 4), True),
        ({}, repeated("tea", 5), False),
        ({"wares": repeated("salt", 3), "gold": 6}, "", True),
        ({"wares": repeated("salt", 3), "gold": 5}, "", False),
        ({"wares": repeated("salt", 4)}, "", False),
    ],
)
def test_buying_needs_supply_space_and_gold(me, their_wares, legal):
    table = Table(side("tea-tea-silk", **me), side(wares=their_wares))
    assert table.can("buy tea-tea-silk") == legal


def test_selling_needs_all_the_wares():
    assert not Table(side("tea-tea-silk", wares="tea silk silk")).can("sell tea-tea-silk")


@pytest.mark.parametrize(
    ("held", "stands", "fee"), [(2, 0, 0), (3, 0, 2), (3, 1, 0), (5, 1, 0), (6, 1, 2), (6, 2, 0)]
)
def test_only_the_very_last_space_has_a_fee(held, stands, fee):
    table = Table(side("tea-tea-tea", wares=repeated("salt", held), stands=stands))
    assert table.play("buy tea-tea-tea").me.gold == 17 - fee


def test_the_fee_is_due_each_time():
    table = Table(side("all-six all-six all-six", gold=30))
    assert table.play("buy all-six, sell all-six, buy all-six").me.gold == 30 - 12 + 18 - 12


def test_the_games_first_stand_costs_6_and_later_ones_3():
    table = Table(side("stand stand"), side("stand")).play("play stand")
    assert (table.me.gold, table.me.stands, table.discard) == (14, 1, "")
    assert table.play("play stand").me.gold == 11
    assert table.game.view(0).players[0].capacity == 12
    assert table.play("end, play stand").them.gold == 17


@pytest.mark.parametrize(("gold", "built", "legal"), [(6, 0, 1), (5, 0, 0), (3, 1, 1), (2, 1, 0)])
def test_a_stand_needs_its_price(gold, built, legal):
    assert Table(side("stand", gold=gold), side(stands=built)).can("play stand") == legal


@pytest.mark.parametrize("wares", [FIVE, SIX])
def test_building_a_stand_neither_costs_nor_refunds_a_fee(wares):
    assert Table(side("stand", wares=wares)).play("play stand").me.gold == 14


@pytest.mark.parametrize("verb", ["buy", "sell"])
def test_rain_maker_takes_the_card_after_the_trade(verb):
    me = side("tea-tea-tea", wares=repeated("tea", 3), stands=1)
    table = Table(me, side("rain-maker rain-maker"), discard="ape").play(f"{verb} tea-tea-tea")
    table.asks(1, "play rain-maker, pass")
    assert table.game.view(1).discard == ("tea-tea-tea", "ape")
    table.play("play rain-maker")
    assert (table.them.hand, table.discard) == ("rain-maker tea-tea-tea", "rain-maker ape")
    assert table.me.gold == (17 if verb == "buy" else 30)
    assert (table.game.to_move, table.position["actions"]) == (0, 4)


def test_rain_maker_may_pass():
    table = Table(side("tea-tea-tea"), side("rain-maker")).play("buy tea-tea-tea, pass")
    assert (table.them.hand, table.discard) == ("rain-maker", "tea-tea-tea")


def test_reactions_are_no_actions_and_never_answer_their_holder():
    table = Table(side("guard rain-maker tea-tea-tea")).asks(0, "draw, buy tea-tea-tea, end")
    table.play("buy tea-tea-tea").asks(0, "end")
