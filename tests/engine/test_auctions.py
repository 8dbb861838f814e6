"""The two merchants."""

import pytest

from tests.engine.table import FIVE, SIX, Table, repeated, side


def arabian(my_gold=3, their_gold=4):
    table = Table(side("arabian-merchant", gold=my_gold), side(gold=their_gold), "lion ape well")
    return table.play("play arabian-merchant")


def traveling(**theirs):
    table = Table(side("traveling-merchant"), side(**theirs))
    return table.play("play traveling-merchant, offer tea, offer silk")


def test_bids_alternate_and_rise_within_the_bidders_gold():
    table = arabian().asks(0, "bid 1, bid 2, bid 3, pass")
    table.play("bid 1").asks(1, "bid 2, bid 3, bid 4, pass")
    table.play("bid 2").asks(0, "bid 3, pass").play("bid 3, bid 4").asks(0, "pass").play("pass")
    assert (table.me.gold, table.them.gold, table.them.hand) == (3, 0, "ape lion well")
    assert (table.discard, table.game.to_move) == ("arabian-merchant", 0)


def test_the_winner_pays_the_bank():
    table = arabian().play("bid 2, pass")
    assert (table.me.gold, table.them.gold, table.me.hand) == (1, 4, "ape lion well")


def test_after_an_opening_pass_one_gold_wins_at_once():
    table = arabian().play("pass").asks(1, "bid 1, pass").play("bid 1")
    assert (table.them.gold, table.them.hand) == (3, "ape lion well")


def test_unsold_cards_are_discarded_as_they_showed():
    table = arabian(0, 0).asks(0, "pass").play("pass").asks(1, "pass").play("pass")
    assert table.discard == "arabian-merchant well ape lion"


def test_the_player_whose_turn_it_is_speaks_first():
    table = Table(them=side("arabian-merchant", gold=1), active=1).play("play arabian-merchant")
    table.asks(1, "bid 1, pass")


def test_arabian_merchant_turns_up_what_is_available():
    table = Table(side("arabian-merchant"), deck="ape", discard="lion", rest=1)
    table.play("play arabian-merchant, bid 1, pass")
    assert (table.me.hand, table.discard) == ("ape lion", "arabian-merchant")


def test_traveling_merchant_offers_what_the_supply_still_has():
    them = side(wares=f"{repeated('tea', 5)} {repeated('salt')}", stands=2)
    table = Table(side("traveling-merchant"), them).play("play traveling-merchant, offer tea")
    table.asks(0, "offer trinket, offer hide, offer silk, offer fruit")


def test_traveling_merchant_may_offer_two_alike():
    table = Table(side("traveling-merchant"))
    table.play("play traveling-merchant, offer tea, offer tea, bid 5, pass")
    assert (table.me.wares, table.me.gold, table.discard) == ("tea tea", 15, "traveling-merchant")


def test_unsold_wares_return_to_the_supply():
    table = traveling()
    assert table.supply["tea"] == 5
    assert table.play("pass, pass").supply["tea"] == 6


def test_bidding_needs_no_room():
    table = traveling(wares=SIX).play("bid 1, bid 2, pass")
    assert (table.them.gold, table.supply["tea"], table.supply["silk"]) == (18, 5, 5)


def test_the_winner_chooses_which_ware_gets_the_free_space():
    table = traveling(wares=repeated("salt", 4)).play("pass, bid 1").asks(1, "take tea, take silk")
    table.play("take silk").asks(1, "take tea, pass").play("pass")
    assert (table.them.wares, table.them.gold) == (f"{repeated('salt', 4)} silk", 19)


@pytest.mark.parametrize(("gold", "asked"), [(3, 1), (2, 0)])
def test_the_fee_is_judged_after_the_bid_is_paid(gold, asked):
    assert traveling(wares=FIVE, gold=gold).play("pass, bid 1").game.to_move == asked
