"""In the last two turns, chances come from search, and a decided game ends on the most gold."""

import random
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import pytest

from jambo_tui.coach.advice import QUICK_ITERATIONS
from jambo_tui.coach.review import tasks_of
from jambo_tui.opponents import create_opponent
from jambo_tui.replay import load
from tests.ai.positions import play_turn, position, side
from tests.builds import compiled_only

ANALYST = create_opponent("mcts", 1)
LEVELS = ["mcts:easy", "mcts:hard", "mcts:1", "mcts:60"]
# It earns 12 gold, but only if all five actions are used in the right order.
COMBINATION = {
    "hand": "shaman tea-tea-tea stand guard",
    "wares": "salt salt",
    "utilities": "boat weapons",
}


def chances(game):
    return [ANALYST.chance(game.view(seat)) for seat in (0, 1)]


def gold(game):
    return game.view(None).players[0].gold


def test_the_chaser_sees_a_certain_win_before_the_last_turn_begins():
    game = position(side(62, "stand"), side(50, **COMBINATION), actions=0)
    assert ANALYST.chance(game.view(1)) > 0.99
    game.play("end")
    assert ANALYST.chance(game.view(1)) > 0.99


def test_a_chance_that_rests_on_a_draw_does_not_leap_when_the_last_turn_begins():
    game = position(side(62), side(53, "", "tea silk hide fruit salt trinket"), actions=0)
    before = ANALYST.chance(game.view(1))
    game.play("end")
    assert 0.15 < before < 0.6
    assert ANALYST.chance(game.view(1)) == pytest.approx(before, abs=0.2)


@compiled_only
@pytest.mark.parametrize("name", ["leap-1", "leap-2"])
def test_a_chaser_who_must_draw_has_the_same_chance_before_and_in_the_last_turn(name):
    games = [task.game for task in tasks_of(load(Path(__file__).parent / f"replays/{name}.jambo"))]
    before, after = next(pair for pair in pairwise(games) if pair[1].view(None).last_turn)
    foreseen = ANALYST.chance(before.view(after.to_move))
    # A review takes the chance before a seat's own move from the ranking.
    best, *_ = ANALYST.rank(after.view(after.to_move), QUICK_ITERATIONS)
    # One estimate rests on a few dozen deals. Played out, both are won about one time in three.
    others = (create_opponent("mcts", seed) for seed in range(6))
    assert 0.15 < fmean(each.chance(before.view(after.to_move)) for each in others) < 0.5
    assert best.chance == pytest.approx(foreseen, abs=0.15)


def test_a_chance_that_rests_on_one_card_is_the_share_of_cards_that_win():
    me = side(52, "", "tea tea silk hide fruit salt")
    game = position(me, side(62), last_turn=True, phase="start", actions=2)
    deck = game.position()["deck"]
    sales = {"tea-tea-silk", "hide-tea-silk", "hide-tea-fruit", "tea-fruit-salt", "portuguese"}
    share = sum(card in sales for card in deck) / len(deck)
    assert ANALYST.chance(game.view(0)) == pytest.approx(share, abs=0.03)
    assert ANALYST.rank(game.view(0), 600)[0].chance == pytest.approx(share, abs=0.02)


def test_hope_that_no_card_can_fulfil_is_not_counted():
    me = side(48, "tea-tea-silk portuguese", "tea tea silk", "weapons")
    game = position(me, side(66, "guard"), last_turn=True, phase="start", actions=3)
    assert ANALYST.rank(game.view(0), QUICK_ITERATIONS)[0].chance < 0.03


def test_the_chance_after_an_answer_holds_when_the_last_turn_begins():
    leader = side(52, "tea-tea-tea", "tea tea tea")
    # Buying and dancing earns 8 with the bonus, so it needs a card that pays one more.
    chaser = side(53, "rain-maker silk-silk-salt fruit-fruit-hide dancer", "salt")
    game = position(leader, chaser, ["sell tea-tea-tea"], actions=1)
    answers = {str(rated.move): rated.chance for rated in ANALYST.rank(game.view(1), 36)}
    game.play("pass")
    game.play("end")
    assert answers["pass"] > 0.15
    assert ANALYST.chance(game.view(1)) == pytest.approx(answers["pass"], abs=0.1)


@pytest.mark.parametrize(("leader", "actions"), [(62, 0), (59, 2)], ids=["goal", "with the bonus"])
def test_the_leaders_chance_does_not_leap_when_it_ends_its_turn(leader, actions):
    chaser = side(53 - actions, "guard", "tea tea silk hide")
    game = position(side(leader), chaser, actions=actions)
    before = ANALYST.chance(game.view(0))
    game.play("end")
    assert 0.1 < before < 0.9
    assert ANALYST.chance(game.view(0)) == pytest.approx(before, abs=0.1)


def test_the_leader_sees_the_win_in_a_hand_that_it_knows():
    chaser = side(52, "silk-silk-silk silk-silk-silk", "silk silk silk")
    looks = ["play hyena", "take silk-silk-silk", "give stand"]
    game = position(side(61, "hyena stand"), chaser, looks, actions=1)
    for _ in range(2):
        leader, chaser = chances(game)
        assert leader < 0.15
        assert chaser > 0.99
        game.play(game.legal_moves()[-1] if not game.view(0).last_turn else "draw")


def test_the_chance_moves_when_the_winning_card_comes():
    def after_drawing(card):
        me = side(52, "stand", "tea tea tea")
        rest = {"last_turn": True, "phase": "start", "actions": 2, "deck": [card]}
        return ANALYST.chance(position(me, side(62), ["draw"], **rest).view(0))

    assert after_drawing("tea-tea-tea") == 1
    assert after_drawing("snake") < 0.01


def test_an_answer_in_the_last_turn_but_one_is_ranked_by_the_ending():
    leader = side(52, "tea-tea-tea", "tea tea tea")
    chaser = side(50, "rain-maker shaman stand guard", "salt salt", "boat weapons")
    game = position(leader, chaser, ["sell tea-tea-tea"], actions=1)
    take, let_go = ANALYST.rank(game.view(1), 36)
    assert str(take.move) == "play rain-maker"
    assert take.chance > let_go.chance + 0.25


@pytest.mark.parametrize("move", ["draw", "play psychic", "play dancer"])
def test_a_seat_is_judged_while_the_other_chooses_among_hidden_cards(move):
    mover = side(50, "psychic dancer tea-tea-tea", "tea silk hide")
    waiting = side(52, "silk-silk-silk", "silk silk silk")
    game = position(mover, waiting, ["end", "end", move])  # early hands are dealt uniformly
    assert 0.05 < ANALYST.chance(game.view(1)) < 0.99


@pytest.mark.parametrize("last_turn", [False, True])
@pytest.mark.parametrize("seat", [0, 1])
def test_hidden_cards_do_not_sway_an_ending(seat, last_turn):
    players = [side(53, "parrot tea-tea-silk", "tea tea"), side(60, "guard", "silk")]
    game = position(*players, last_turn=last_turn, actions=2)
    view, redealt = game.view(seat), game.view(seat).sample(5)
    assert redealt.position() != game.position()
    assert ANALYST.chance(redealt.view(seat)) == ANALYST.chance(view)
    assert ANALYST.rank(redealt.view(seat), 40) == ANALYST.rank(view, 40)


@pytest.mark.parametrize("then", [[], ["pass"], ["pass", "end"], ["pass", "end", "draw"]])
def test_hidden_cards_do_not_sway_a_chaser_who_must_draw(then):
    leader = side(52, "tea-tea-tea parrot well", "tea tea tea")
    chaser = side(53, "rain-maker", "tea silk hide fruit salt")
    view = position(leader, chaser, ["sell tea-tea-tea", *then], actions=2).view(1)
    redealt = view.sample(5).view(1)
    assert ANALYST.chance(redealt) == ANALYST.chance(view)
    assert ANALYST.rank(redealt, 60) == ANALYST.rank(view, 60)


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize(
    ("mine", "theirs", "last_turn"),
    [(20, 75, True), (70, 62, True), (70, 15, False), (52, 15, False)],
    ids=["lost", "won", "won at the goal", "won near the goal"],
)
def test_a_decided_game_ends_on_the_most_gold(name, mine, theirs, last_turn):
    me = side(mine, "tea-tea-silk stand hide-hide-hide", "tea tea silk")
    game = position(me, side(theirs, "guard"), last_turn=last_turn, phase="start")
    play_turn(game, name)
    assert gold(game) == mine + 12


def most_gold(game):
    if game.winner is not None:
        return gold(game)
    later = [game.copy() for _ in game.legal_moves()]
    for each, move in zip(later, game.legal_moves(), strict=True):
        each.play(move)
    return max(map(most_gold, later))


@pytest.mark.parametrize("mine", [25, 65], ids=["lost", "won"])
def test_the_most_gold_is_what_trying_everything_finds(mine):
    cards = ["wise-man", "dancer", "portuguese", "basket-maker", "weapons", "stand"]
    cards += ["tea-tea-silk", "tea-tea-tea", "hide-tea-silk"]
    for seed in range(6):
        rng = random.Random(seed)
        wares = " ".join(rng.choices(["tea", "silk", "hide"], k=rng.randint(1, 4)))
        me = side(mine, " ".join(rng.sample(cards, 4)), wares)
        game = position(me, side(64), last_turn=True, actions=3)
        most = most_gold(game)
        assert ANALYST.rank(game.view(0), 10)[0].margin == most - 64, seed
        play_turn(game, "mcts:easy", seed)
        assert gold(game) == most, seed


def test_every_move_that_keeps_a_win_certain_is_rated_so_and_told_apart_by_gold():
    me = side(63, "tea-tea-tea all-six", "tea tea tea", stands=1)
    ranking = ANALYST.rank(position(me, side(62), last_turn=True, actions=1).view(0), 50)
    rated = [(str(each.move), round(each.chance, 4), each.margin) for each in ranking]
    assert rated[:2] == [("sell tea-tea-tea", 1, 11), ("end", 1, 1)]
    assert {chance for _, chance, _ in rated[2:]} == {0}


def test_margins_tell_plans_apart_in_a_game_that_is_all_but_won():
    me = side(44, "tea-tea-silk guard", "tea tea silk")
    ranking = ANALYST.rank(position(me, side(2), actions=1).view(0), 50)
    margins = {str(rated.move): rated.margin for rated in ranking}
    assert ranking[-1].chance > 0.97
    assert margins["sell tea-tea-silk"] > margins["end"] + 2
