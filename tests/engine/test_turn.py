"""The pieces, the two phases of a turn, and the end of the game."""

from collections import Counter

import pytest

from jambo_tui.engine import Game, IllegalMove
from tests.engine.table import ALL_CARDS, WARES, Table, side

COPIES = {
    6: "guard",
    5: "stand crocodile",
    4: "all-six",
    3: "rain-maker well drums",
    1: "carrier drummer snake elephant ape lion cheetah",
}


def test_the_deck_has_110_cards_of_51_designs():
    assert (ALL_CARDS.total(), len(ALL_CARDS)) == (110, 51)
    unusual = {name: count for count, names in COPIES.items() for name in names.split()}
    assert {name: count for name, count in ALL_CARDS.items() if count != 2} == unusual


def test_a_new_game():
    game = Game.new(seed=7)
    position = game.position()
    assert (game.to_move, game.winner, position["actions"]) == (0, None, 5)
    for player in position["players"]:
        assert (player["gold"], len(player["hand"]), player["wares"]) == (20, 5, [])
    assert (len(position["deck"]), position["discard"]) == (100, [])
    assert game.view(0).supply == dict.fromkeys(WARES, 6)


@pytest.mark.parametrize("seed", [0, 7, -7, 2**64 + 7, 2**127])
def test_the_seed_decides_the_deal(seed):
    assert Game.new(seed).position() == Game.new(seed).position() != Game.new(8).position()


def test_a_seed_deals_the_same_on_every_build():
    assert Game.new(7).position()["deck"][:4] == [
        "mask",
        "hide-tea-silk",
        "salt-salt-trinket",
        "silk-silk-silk",
    ]


def test_games_without_a_seed_differ():
    assert Game.new().position() != Game.new().position()


def test_the_deal_favours_no_card():
    tops = Counter(Game.new(seed).position()["deck"][0] for seed in range(1100))
    misfit = sum((tops[name] - 10 * count) ** 2 / (10 * count) for name, count in ALL_CARDS.items())
    assert misfit < 87  # chi-squared with 50 degrees of freedom, at 99.9%


def test_an_unknown_variant_lists_the_known_ones():
    with pytest.raises(ValueError, match="standard, solo, solo-ruthless, solo-full"):
        Game.new(1, "duo")


def test_copies_of_a_card_are_one_move():
    table = Table(side("well well tea-tea-tea tea-tea-tea", utilities="drums drums", wares="tea"))
    table.asks(0, "draw, play well, buy tea-tea-tea, use drums, end")


def test_keeping_a_card_ends_the_drawing():
    table = Table(deck="guard parrot").play("draw").asks(0, "keep guard, discard guard")
    table.play("discard guard").asks(0, "draw, end")
    assert (table.position["phase"], table.position["actions"]) == ("drawing", 4)
    table.play("draw, keep parrot").asks(0, "end")
    assert (table.me.hand, table.discard) == ("parrot", "guard")
    assert (table.position["phase"], table.position["actions"]) == ("playing", 3)


def test_the_phase_stays_drawing_at_no_actions():
    table = Table(side("well"), deck="guard", actions=1).play("draw, discard guard").asks(0, "end")
    assert (table.position["phase"], table.position["actions"]) == ("drawing", 0)


@pytest.mark.parametrize(
    "move",
    [
        "buy tea-tea-tea",
        "sell tea-tea-tea",
        "play stand",
        "play drums",
        "play wise-man",
        "use well",
    ],
)
def test_an_action_costs_one_and_ends_the_drawing(move):
    me = side("tea-tea-tea stand drums wise-man", wares="tea tea tea", utilities="well")
    table = Table(me).play(move)
    assert (table.position["actions"], table.position["phase"]) == (4, "playing")
    assert not table.can("draw")


def test_with_no_action_left_only_end_is_legal():
    Table(side("tea-tea-tea wise-man", utilities="well"), actions=0).asks(0, "end")


def test_an_empty_deck_is_refilled_only_when_a_card_must_come_off_it():
    table = Table(side(utilities="well well"), deck="ape", discard="lion snake", rest=1)
    table.play("use well")
    assert (table.top(9), table.discard) == ("", "lion snake")
    table.play("use well")
    assert table.discard == ""
    assert sorted(f"{table.me.hand} {table.top(9)}".split()) == ["ape", "lion", "snake"]


def test_a_draw_shuffles_the_discard_pile():
    Table(discard="ape", rest=1).play("draw").asks(0, "keep ape, discard ape")


def test_no_draw_without_a_card_available():
    Table(rest=1).asks(0, "end")


@pytest.mark.parametrize(("actions", "gold"), [(5, 21), (2, 21), (1, 20), (0, 20)])
def test_two_actions_left_earn_a_gold(actions, gold):
    assert Table(actions=actions).play("end").me.gold == gold


def test_end_resets_the_turn():
    table = Table(
        side(utilities="well", used="well"),
        side(utilities="boat", used="boat"),
        actions=1,
        phase="playing",
        wise_men=2,
    ).play("end")
    turn = [table.position[name] for name in ("active", "actions", "phase", "wise_men")]
    assert turn == [1, 5, "start", 0]
    assert (table.me.used, table.them.used, table.game.turn) == ("", "", 2)


@pytest.mark.parametrize(
    ("gold", "actions", "last"), [(60, 0, True), (59, 2, True), (59, 1, False)]
)
def test_ending_with_60_gold_starts_the_last_turn(gold, actions, last):
    table = Table(side(gold=gold), actions=actions).play("end")
    assert (table.position["last_turn"], table.game.to_move, table.game.winner) == (last, 1, None)


def test_only_the_gold_of_the_player_who_ends_counts():
    assert not Table(them=side(gold=70)).play("end").position["last_turn"]


def test_60_gold_in_the_middle_of_a_turn_count_for_nothing():
    table = Table(side("all-six", gold=60)).play("buy all-six, end")
    assert not table.position["last_turn"]


@pytest.mark.parametrize(
    ("gold", "actions", "winner"), [(63, 0, 0), (62, 0, 0), (61, 0, 1), (61, 2, 0)]
)
def test_the_last_turn_wins_a_tie_bonus_included(gold, actions, winner):
    table = Table(side(gold=gold), side(gold=62), last_turn=True, actions=actions).play("end")
    assert (table.game.winner, table.game.to_move, table.game.legal_moves()) == (winner, None, [])
    assert table.position["winner"] == winner


def test_the_last_turn_is_judged_by_the_gold_at_its_end():
    table = Table(side("cheetah", gold=56), side(gold=60), last_turn=True, actions=1)
    assert table.play("play cheetah, choose gold, end").game.winner == 0
    with pytest.raises(IllegalMove, match="the game is over"):
        table.play("end")


@pytest.mark.parametrize("move", ["", "fly", "buy tea", "bid -1", "bid 01", "end ", None, 3])
def test_what_is_no_move_at_all(move):
    with pytest.raises(IllegalMove):
        Game.new(1).play(move)


def test_changing_what_a_game_hands_out_does_not_change_it():
    game = Game.new(1)
    game.legal_moves().clear()
    game.position()["players"][0]["hand"].clear()
    assert game.legal_moves() == Game.new(1).legal_moves()
    assert game.position() == Game.new(1).position()
