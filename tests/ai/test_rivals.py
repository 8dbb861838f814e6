import itertools
from dataclasses import replace
from functools import cache

import pytest

from ai.rivals.player import PROFILES
from ai.rivals.styles import no_style
from jambo_tui.opponents import OpponentError, create_opponent, title_of
from jambo_tui.progress.rivals import RIVALS
from tests.ai.positions import choice, play_turn, position, side, views_of_a_game

OPPONENTS = [rival.opponent for rival in RIVALS]


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    for name, profile in PROFILES.items():
        level = replace(profile.level, iterations=min(profile.level.iterations, 20))
        monkeypatch.setitem(PROFILES, name, replace(profile, level=level))


@cache
def choices_of_a_game(variant):
    return [view for view in views_of_a_game(4, variant) if len(view.legal_moves()) > 1]


def test_each_rival_on_the_ladder_is_an_opponent_of_that_name():
    assert [f"rival:{name}" for name in PROFILES] == OPPONENTS
    assert [title_of(each) for each in OPPONENTS] == [rival.name for rival in RIVALS]


@pytest.mark.parametrize("name", ["rival", "rival:", "rival:nobody"])
def test_a_wrong_name_lists_the_right_ones(name):
    with pytest.raises(OpponentError, match=", ".join(OPPONENTS)):
        create_opponent(name)


@pytest.mark.parametrize("name", OPPONENTS)
def test_neither_hidden_cards_nor_a_clock_nor_earlier_questions_change_a_move(name, monkeypatch):
    searches = PROFILES[name.partition(":")[2]].level.iterations > 0
    views = choices_of_a_game("standard")[:: -25 if searches else -11]
    opponent = create_opponent(name, 4)
    moves = [opponent.choose(view) for view in views]
    monkeypatch.setattr("time.monotonic", itertools.count(step=60.0).__next__)
    for seed, (view, move) in enumerate(zip(views, moves, strict=True)):
        assert move in view.legal_moves()
        assert create_opponent(name, 4).choose(view.sample(seed).view(view.seat)) is move


@pytest.mark.parametrize("name", OPPONENTS)
def test_it_can_play_against_the_dummy(name):
    view = choices_of_a_game("solo")[1]
    assert create_opponent(name, 1).choose(view) in view.legal_moves()


def last_turn(own, other_gold):
    return position(own, side(other_gold), last_turn=True)


@pytest.mark.parametrize("name", OPPONENTS)
def test_in_the_last_turn_nobody_misses_a_plain_sale(name):
    own = side(50, "tea-tea-tea well parrot stand salt-salt-salt", "tea tea tea")
    won = last_turn(own, 60)
    play_turn(won, name)
    assert won.winner == 0
    assert "sell tea-tea-tea" in play_turn(last_turn(own, 99), name)


def test_the_weakest_misses_a_combination_that_the_strongest_finds():
    def winner(name):
        hand = "wise-man shaman tea-tea-tea well parrot stand dancer"
        game = last_turn(side(58, hand, "silk silk silk"), 70)
        play_turn(game, name)
        return game.winner

    assert (winner(OPPONENTS[0]), winner(OPPONENTS[-1])) == (1, 0)


@pytest.mark.parametrize(
    ("name", "move", "other_card", "actions"),
    [
        ("hamisi", "play stand", "guard", 4),
        ("zawadi", "play arabian-merchant", "guard", 2),
        ("baraka", "play cheetah", "guard", 2),
        ("neema", "play psychic", "guard", 2),
        ("juma", "buy tea-tea-silk", "dancer", 4),
        ("faraji", "play drums", "guard", 2),
    ],
)
def test_a_style_decides_between_fair_moves(name, move, other_card, actions, monkeypatch):
    own = side(20, f"{move.split()[1]} {other_card}")
    game = position(own, side(20, "well", "tea"), actions=actions)

    def times_chosen():
        return [choice(game, f"rival:{name}", seed) for seed in range(8)].count(move)

    with_style = times_chosen()
    monkeypatch.setitem(PROFILES, name, replace(PROFILES[name], style=no_style))
    assert with_style >= 6
    assert with_style > times_chosen()
