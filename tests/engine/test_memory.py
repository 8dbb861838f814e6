"""What a seat remembers: its view shows it, and its samples respect it."""

import pickle

import pytest

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core import memory
from tests.engine.table import Table, side, solo

SIX_CARDS = "ape lion snake cheetah elephant carrier"  # of one copy each


def known(table, seat=0):
    """The cards that a seat can name in the other hand; all its samples must have them."""
    hand = [card for card in table.game.view(seat).players[1 - seat].hand if card]
    for position in samples(table, seat):
        dealt = position["players"][1 - seat]["hand"]
        assert all(dealt.count(card) >= hand.count(card) for card in hand)
    return " ".join(sorted(hand))


def known_deck(table, seat=0):
    top = [card for card in table.game.view(seat).deck if card]
    assert all(position["deck"][: len(top)] == top for position in samples(table, seat))
    return " ".join(top)


def known_stack(table):
    stack = table.game.view(0).players[1].hand
    for position in samples(table):
        dealt = position["players"][1]["hand"]
        assert all(card in (None, other) for card, other in zip(stack, dealt, strict=True))
    return " ".join(card or "?" for card in stack)


def samples(table, seat=0):
    view = table.game.view(seat)
    return [view.sample(seed).position() for seed in range(40)]


def hands(table):
    return {" ".join(sorted(position["players"][1]["hand"])) for position in samples(table)}


def after_psychic(them, deck=SIX_CARDS, taken="carrier"):
    return Table(side("psychic"), them, f"{deck} drummer").play(f"play psychic, take {taken}, end")


def test_a_position_is_no_memory():
    table = Table(side("guard"), side("ape"), deck="lion")
    assert (known(table), known_deck(table)) == ("", "")
    assert len(hands(table)) > 10


@pytest.mark.parametrize(
    ("them", "moves", "seen"),
    [
        (side("arabian-merchant"), "play arabian-merchant, bid 1, pass", "all-six lion snake"),
        (side("ape well"), "play ape, take tea-tea-tea, take well", "tea-tea-tea"),
        (side("drummer well"), "play drummer, take boat", "boat"),
        (side("well guard", utilities="mask"), "use mask, discard well", "boat"),
        (side("rain-maker well"), "end, buy tea-tea-tea, play rain-maker", "tea-tea-tea"),
        (side("well", utilities="supplies"), "use supplies, choose gold", "all-six"),
        (side("hyena well guard"), "play hyena, take tea-tea-tea, give well", "tea-tea-tea"),
        (side("hyena well"), "play hyena, take tea-tea-tea, give tea-tea-tea", ""),
        (side(utilities="scale"), "use scale, keep lion", ""),
        (side("psychic"), "play psychic, take lion", ""),
        (side(utilities="well"), "draw, keep lion, use well", ""),
    ],
)
def test_only_cards_gained_in_sight_are_known(them, moves, seen):
    table = Table(side("tea-tea-tea"), them, "lion snake all-six", "boat", active=1).play(moves)
    assert (known(table), known_deck(table)) == (seen, "")


def test_hyena_shows_the_whole_hand_and_no_later_card():
    table = Table(side("hyena boat"), side("ape well well"), deck="lion")
    table.play("play hyena, take ape, give boat")
    assert (known(table), known(table, 1)) == ("boat well well", "ape")
    assert known(table.play("end, draw, keep lion, play well")) == "boat well"


def test_scale_is_remembered_by_who_handed_the_card_over():
    table = Table(side(utilities="scale"), deck="ape lion").play("use scale, keep ape")
    assert (known(table), known(table, 1)) == ("lion", "")


def test_a_played_card_is_taken_to_be_the_known_copy():
    table = Table(side(utilities="scale"), side("well"), deck="ape well")
    assert known(table.play("use scale, keep ape, end, play well")) == ""


def test_psychic_remembers_the_rest_and_the_other_seat_nothing():
    table = after_psychic(side(), taken="lion")
    assert known_deck(table) == "ape snake cheetah elephant carrier"
    assert (known_deck(table, 1), known(table, 1)) == ("", "")


def test_a_later_draw_does_not_wipe_the_psychics_cards():
    table = after_psychic(side()).play("end, draw, discard ape, draw, keep lion")
    assert known_deck(table) == "snake cheetah elephant"


@pytest.mark.parametrize(
    ("them", "moves", "hand", "deck"),
    [
        (side(), "draw, discard ape, draw, keep lion", "lion", "snake cheetah elephant"),
        (side(utilities="well"), "use well", "ape", "lion snake cheetah elephant"),
        (side(utilities="scale"), "use scale, keep ape", "ape", "snake cheetah elephant"),
        (side(utilities="scale"), "use scale, keep lion", "lion", "snake cheetah elephant"),
        (side("arabian-merchant"), "play arabian-merchant, pass, pass", "", "cheetah elephant"),
        (
            side("tribal-elder"),
            "play tribal-elder, choose draw",
            "ape cheetah elephant lion snake",
            "",
        ),
    ],
)
def test_the_psychics_cards_are_followed(them, moves, hand, deck):
    table = after_psychic(them).play(moves)
    assert (known(table), known_deck(table)) == (hand, deck)


@pytest.mark.parametrize(("kept", "hand"), [("elephant", "elephant"), ("drummer", "")])
def test_their_scale_on_the_last_known_card(kept, hand):
    table = after_psychic(side(utilities="scale"))
    for card in SIX_CARDS.split()[:4]:
        table.play(f"draw, discard {card}")
    assert known(table.play(f"use scale, keep {kept}")) == hand


def test_their_psychic_might_have_taken_any_of_the_six():
    table = after_psychic(side("psychic")).play("play psychic, take snake")
    assert (known(table), known_deck(table)) == ("", "")
    left = SIX_CARDS.split()[:5]
    assert hands(table) > set(left)
    for position in samples(table):
        rest = [card for card in left if card not in position["players"][1]["hand"]]
        assert position["deck"][: len(rest)] == rest


def test_the_view_is_the_same_whatever_their_psychic_took():
    first, second = (
        after_psychic(side("psychic")).play(f"play psychic, take {card}").game.view(0)
        for card in ("ape", "drummer")
    )
    assert first == second


def test_the_deck_gives_away_what_their_psychic_took():
    table = after_psychic(side("psychic")).play("play psychic, take lion, end, draw, discard ape")
    assert known(table) == ""
    table.play("draw, discard snake")
    assert (known(table), known_deck(table)) == ("lion", "cheetah elephant")


def test_playing_what_their_psychic_took_gives_away_the_deck():
    table = after_psychic(side("psychic")).play("play psychic, take cheetah, play cheetah")
    assert known_deck(table.play("choose gold")) == "ape lion snake elephant"


def test_what_is_in_their_hand_either_way_is_known():
    them = side("psychic", utilities="well")
    table = after_psychic(them).play("play psychic, take snake, use well")
    assert known(table) == "ape"


def test_the_psychics_cards_are_followed_into_the_dummys_stack():
    table = solo(side("psychic"), deck=SIX_CARDS).play("play psychic, take lion, end, end")
    assert (known_stack(table), known_deck(table)) == ("cheetah snake ape", "elephant carrier")
    table.play("end, flip")
    assert known_stack(table) == "snake ape"
    assert known_stack(table.play("flip, flip, end")) == "? carrier elephant"


def test_a_known_card_keeps_its_place_in_the_stack():
    table = solo(side("carrier", utilities="scale"), side("well"), deck="ape lion")
    table.play("use scale, keep ape, play carrier, choose wares, take tea")
    assert known_stack(table) == "? ? lion ?"


def test_a_flip_does_not_use_up_a_known_copy_further_down():
    table = solo(side("carrier", utilities="scale"), deck="ape guard lion guard")
    table.play("use scale, keep ape, play carrier, choose wares, take tea, end, flip")
    assert known_stack(table) == "? guard"


def test_hyena_shows_the_stack_in_order():
    table = solo(side("hyena boat"), side("well ape lion")).play("play hyena")
    assert table.game.view(0).decision.cards == ("well", "ape", "lion")
    assert known_stack(table.play("take ape, give boat")) == "boat well lion"


def test_memory_travels_with_copies_samples_and_pickles():
    table = after_psychic(side("psychic")).play("play psychic, take snake")
    view = table.game.view(0)
    assert table.game.copy().view(0) == view.sample(1).view(0) == view
    assert pickle.loads(pickle.dumps(view)).sample(1).position() == view.sample(1).position()


def test_hypotheses_that_have_grown_alike_are_not_multiplied():
    ape, lion, well = (CARD_BY_NAME[name] for name in ("ape", "lion", "well"))
    hypotheses = [memory.Hypothesis([ape, lion], [well]), memory.Hypothesis([lion, ape], [well])]
    assert len(memory.opponent_picked(hypotheses, among=1)) == 1


def test_a_mask_that_swaps_like_for_like_leaves_the_card_known():
    table = Table(side(), side("guard well", utilities="mask"), discard="guard", active=1)
    assert known(table.play("use mask, discard guard")) == "guard"
