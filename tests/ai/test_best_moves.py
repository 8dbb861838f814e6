"""Positions with a clearly best move. They hold for the shipped weights, and for any good ones."""

import pytest

from jambo_tui.opponents import create_opponent
from tests.ai.positions import choice, play_turn, position, side
from tests.builds import compiled_only

OPPONENT = side(30, "stand shaman drummer", "salt")


def test_it_plays_the_wise_man_before_two_sales():
    me = side(25, "wise-man tea-tea-tea silk-silk-silk", "tea tea tea silk silk silk")
    moves = play_turn(position(me, OPPONENT, actions=3))
    assert moves[0] == "play wise-man"
    assert set(moves[1:3]) == {"sell tea-tea-tea", "sell silk-silk-silk"}


def test_it_buys_with_one_card_to_sell_with_its_second_copy():
    game = position(side(54, "hide-hide-tea hide-hide-tea guard"), OPPONENT, actions=2)
    assert play_turn(game) == ["buy hide-hide-tea", "sell hide-hide-tea", "end"]


def test_the_basket_maker_fetches_what_a_sale_lacks():
    game = position(side(52, "basket-maker silk-silk-salt", "salt"), side(45, "stand"), actions=2)
    assert play_turn(game) == ["play basket-maker", "take silk", "sell silk-silk-salt", "end"]


def test_the_parrot_takes_the_ware_that_completes_a_sale():
    me, opponent = side(30, "parrot tea-tea-silk", "tea tea"), side(30, "", "hide silk salt")
    assert choice(position(me, opponent, ["play parrot"], actions=2)) == "take silk"


def test_the_psychic_takes_the_card_that_sells():
    me = side(30, "psychic", "hide tea fruit")
    deck = ["stand", "guard", "salt-salt-salt", "hide-tea-fruit", "kettle", "snake"]
    assert choice(position(me, OPPONENT, ["play psychic"], deck=deck)) == "take hide-tea-fruit"


def test_it_keeps_a_drawn_card_that_sells():
    me = side(30, "guard", "salt salt trinket")
    game = position(me, OPPONENT, ["draw"], phase="start", deck=["salt-salt-trinket"])
    assert choice(game) == "keep salt-salt-trinket"


def test_it_sells_with_its_last_action_and_does_not_buy():
    game = position(side(30, "tea-tea-tea", "tea tea tea", stands=1), OPPONENT, actions=1)
    assert choice(game) == "sell tea-tea-tea"


def test_the_rain_maker_takes_a_card_that_it_can_sell_with():
    buyer, me = side(30, "fruit-fruit-hide"), side(30, "rain-maker", "fruit fruit hide")
    assert choice(position(buyer, me, ["buy fruit-fruit-hide"])) == "play rain-maker"


def test_the_guard_stops_an_elephant_that_would_halve_full_stands():
    me = side(30, "guard all-six", "trinket hide tea silk fruit salt")
    assert choice(position(side(30, "elephant"), me, ["play elephant"])) == "play guard"


def test_it_picks_the_card_that_sells_in_the_apes_draft():
    me, opponent = side(30, "ape stand", "tea tea silk"), side(30, "drummer tea-tea-silk snake")
    assert choice(position(me, opponent, ["play ape"])) == "take tea-tea-silk"


@pytest.mark.parametrize(("bid", "verb"), [(1, "bid"), (14, "pass")])
def test_it_bids_for_wares_that_it_needs_but_not_at_any_price(bid, verb):
    seller, me = side(30, "traveling-merchant"), side(30, "silk-silk-salt", "salt")
    opening = ["play traveling-merchant", "offer silk", "offer silk", f"bid {bid}"]
    assert choice(position(seller, me, opening)).split()[0] == verb


def test_it_goes_to_60_when_the_opponent_cannot_catch_up():
    game = position(side(52, "tea-tea-tea guard", "tea tea tea"), side(35, "stand"))
    play_turn(game)
    assert game.view(0).last_turn


def test_it_robs_the_opponent_of_a_sale_that_it_has_seen_before_going_to_60():
    me = side(52, "hyena parrot tea-tea-tea stand", "tea tea tea")
    opponent = side(55, "silk-silk-silk silk-silk-silk", "silk silk silk")
    game = position(me, opponent, ["play hyena", "take silk-silk-silk", "give stand"], actions=3)
    moves = play_turn(game)
    assert {"play parrot", "take silk", "sell tea-tea-tea"} <= set(moves)


def test_it_does_not_stumble_over_60_into_a_lost_last_turn():
    # The bonus for ending now would bring it to 60, with the opponent a known sale from 68.
    me = side(59, "hyena well stand guard")
    opponent = side(58, "silk-silk-silk silk-silk-silk", "silk silk silk")
    game = position(me, opponent, ["play hyena", "take silk-silk-silk", "give guard"], actions=4)
    play_turn(game)
    assert not game.view(0).last_turn


def test_a_longer_search_takes_the_ware_that_wins_its_next_turn():
    # The opponent is a known sale from 70. Only a fruit lets the last turn draw level,
    # with a second one bought then.
    hand = "hyena stand hide-hide-hide fruit-fruit-hide hide-tea-silk"
    me = side(50, hand, "hide hide silk tea", "leopard-statue")
    opponent = side(59, "salt-salt-salt all-six", "salt salt salt")
    opening = ["play hyena", "take all-six", "give stand", "use leopard-statue"]
    game = position(me, opponent, opening, actions=2)
    assert choice(game, "mcts:1500") == "take fruit"
    best, second, *_ = create_opponent("mcts", 1).rank(game.view(0), 3000)
    assert str(best.move) == "take fruit"
    assert best.chance > second.chance + 0.1


@compiled_only
def test_a_longer_search_tries_a_move_that_looks_bad_at_first():
    # Nine hidden cards look fearsome, but they seldom make 20 gold in one turn.
    hand = "silk-silk-silk hide-tea-fruit tea-fruit-salt portuguese"
    me = side(56, hand, "tea silk fruit salt", "boat supplies kettle")
    hidden = "hide-hide-hide hide-hide-hide silk-silk-salt all-six well kettle guard guard elephant"
    opponent = side(49, hidden, "trinket tea tea fruit salt", "well drums leopard-statue")
    assert choice(position(me, opponent, actions=3), "mcts:6000") == "sell tea-fruit-salt"


@pytest.mark.parametrize(("mine", "theirs"), [(48, 8), (8, 52)])
def test_it_still_trades_when_the_game_is_all_but_decided(mine, theirs):
    me = side(mine, "tea-tea-silk guard", "tea tea silk")
    assert "sell tea-tea-silk" in play_turn(position(me, side(theirs, "stand guard")))


def test_it_finishes_the_solo_game_when_it_can():
    me, dummy = side(55, "tea-tea-tea", "tea tea tea"), side(30, "stand guard snake")
    game = position(me, dummy, variant="solo", default_ware="salt")
    assert "sell tea-tea-tea" in play_turn(game)
