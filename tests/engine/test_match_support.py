"""What matches and replays need beyond the rules."""

import pytest

from jambo_tui.engine import match_support
from jambo_tui.engine.events import seen_by
from tests.engine.table import FIVE, Table, side, solo


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize(
    ("move", "reaction"), [("play cheetah", "guard"), ("buy tea-tea-tea", "rain-maker")]
)
def test_asking_always_hides_whether_the_card_is_held(move, reaction, seat):
    me = side("cheetah tea-tea-tea")
    holding, lacking = (
        match_support.asking_always(Table(me, side(c)).game) for c in (reaction, "well")
    )
    assert seen_by(holding.play(move), seat) == seen_by(lacking.play(move), seat)
    assert holding.view(seat) == lacking.view(seat)
    assert [str(move) for move in lacking.view(1).legal_moves()] == ["pass"]
    assert (match_support.is_forced_pass(holding), match_support.is_forced_pass(lacking)) == (
        False,
        True,
    )
    assert seen_by(holding.play("pass"), seat) == seen_by(lacking.play("pass"), seat)


def test_asking_always_leaves_the_original_and_the_dummy_alone():
    table = Table(side("tea-tea-tea"))
    match_support.asking_always(table.game)
    assert table.play("buy tea-tea-tea").game.to_move == 0
    game = match_support.asking_always(solo(side("tea-tea-tea")).game)
    game.play("buy tea-tea-tea")
    assert game.to_move == 0


def test_a_lone_pass_in_an_auction_is_not_a_forced_pass():
    table = Table(side("arabian-merchant", gold=0)).play("play arabian-merchant").asks(0, "pass")
    assert not match_support.is_forced_pass(table.game)


@pytest.mark.parametrize("variant", [Table, solo])
def test_an_open_view_shows_the_other_hand_but_not_the_deck(variant):
    game = variant(side("guard"), side("well ape")).game
    view = match_support.open_view(game, 0)
    assert (view.players[1].hand, set(view.deck)) == (("well", "ape"), {None})
    assert game.view(0).players[1].hand == (None, None)


@pytest.mark.parametrize("variant", [Table, solo])
def test_redealt_lays_the_cards_as_in_a_sample(variant):
    game = (
        variant(side("psychic"), side("well ape"), deck="lion").play("play psychic, take lion").game
    )
    before, sample = game.position(), game.view(0).sample(1)
    twin = match_support.redealt(game, 0, *match_support.hidden_from(sample, 0), seed=1)
    assert twin.position() == sample.position() != before
    assert (twin.view(0), game.position()) == (game.view(0), before)


def test_after_a_redeal_the_other_seat_forgets_the_old_deck():
    game = Table(side("psychic"), deck="lion").play("play psychic, take lion").game
    twin = match_support.redealt(
        game, 1, *match_support.hidden_from(game.view(1).sample(1), 1), seed=1
    )
    assert set(twin.view(0).deck) == {None}


def test_redealt_refuses_other_cards():
    game = Table(them=side("ape")).game
    hand, deck = match_support.hidden_from(game, 0)
    for wrong in ((["lion"], deck), (["dodo"], deck), ([], hand + deck)):
        with pytest.raises(ValueError, match="does not match the hidden cards"):
            match_support.redealt(game, 0, *wrong, seed=1)


def test_redealt_refuses_to_move_what_was_seen():
    table = solo(side("hyena"), side("ape lion well")).play("play hyena, take ape, give ape")
    hand, deck = match_support.hidden_from(table.game, 0)
    with pytest.raises(ValueError, match="contradicts"):
        match_support.redealt(table.game, 0, hand[::-1], deck, seed=1)
    game = Table(side("psychic"), deck="ape lion").play("play psychic, take ape").game
    with pytest.raises(ValueError, match="contradicts"):
        match_support.redealt(game, 0, [], match_support.hidden_from(game, 0)[1][::-1], seed=1)


def test_redealt_refuses_a_dancer_without_a_ware_card():
    them = side("dancer tea-tea-tea", wares=FIVE)
    game = Table(them=them, deck="ape", active=1).play("play dancer").game
    hand, deck = match_support.hidden_from(game, 0)
    with pytest.raises(ValueError, match="contradicts"):
        match_support.redealt(game, 0, deck[:1], hand + deck[1:], seed=1)
