import random
from collections import Counter

import pytest

from jambo_tui.engine import Game, match_support
from jambo_tui.match.orders import ASK, SUGGESTED, Orders, automatic_move


def answer_to(move, orders, own, other):
    """What the second player's orders say."""
    first = {"hand": [move.split()[1], "well"], **other}
    second = {"hand": ["guard", "rain-maker"], **own}
    game = match_support.asking_always(Game.from_position({"players": [first, second]}, 1))
    game.play(move)
    return automatic_move(game, orders)


@pytest.mark.parametrize(
    ("animal", "own", "other", "is_harmful"),
    [
        ("parrot", {"wares": ["salt"]}, {}, True),
        ("hyena", {}, {}, True),
        ("cheetah", {}, {}, True),
        ("crocodile", {"utilities": ["boat"]}, {}, True),
        ("snake", {"utilities": ["boat", "drums"]}, {}, True),
        ("snake", {"utilities": ["boat"]}, {"utilities": ["boat", "drums"]}, False),
        ("elephant", {"wares": ["salt"] * 3}, {"wares": ["tea"]}, True),
        ("elephant", {"wares": ["salt"]}, {"wares": ["tea"] * 3}, False),
        ("lion", {"utilities": ["boat"]}, {}, True),
        ("lion", {}, {"utilities": ["boat", "drums"]}, False),
        ("ape", {}, {}, True),
        ("ape", {}, {"hand": ["ape", "well", "boat", "drums", "lion"]}, False),
    ],
)
def test_the_suggested_guard_stops_what_would_cost_something(animal, own, other, is_harmful):
    answer = answer_to(f"play {animal}", SUGGESTED, own, other)
    assert answer == ("play guard" if is_harmful else "pass")


def test_a_guard_stops_the_chosen_animals():
    orders = Orders("chosen", animals=("hyena",))
    answers = [answer_to(f"play {each}", orders, {}, {}) for each in ("hyena", "cheetah")]
    assert answers == ["play guard", "pass"]


@pytest.mark.parametrize(
    ("order", "wares", "answer"),
    [
        ("useful", "tea tea silk", "play rain-maker"),
        ("useful", "tea silk", "play rain-maker"),
        ("useful", "silk silk", "pass"),
        ("always", "", "play rain-maker"),
        ("never", "tea tea silk", "pass"),
        ("ask", "", None),
    ],
)
def test_the_rain_maker(order, wares, answer):
    orders = Orders(rain_maker=order)
    assert answer_to("buy tea-tea-silk", orders, {"wares": wares.split()}, {}) == answer


def test_whether_a_game_waits_is_the_same_in_every_deal_that_the_other_could_be_in():
    dice, kinds = random.Random(1), Counter()
    for seed in range(6):
        game = match_support.asking_always(Game.new(seed))
        while (seat := game.to_move) is not None and game.turn < 60:
            decision = game.view(seat).decision
            if decision.kind not in ("action", "draw"):
                deals = [game, *(game.view(1 - seat).sample(each) for each in range(4))]
                for left in ((ASK,), (SUGGESTED, 3, (*decision.cards, *decision.wares))):
                    waits = {automatic_move(each, *left) is None for each in deals}
                    assert len(waits) == 1, decision.name
                counts = {len(each.legal_moves()) == 1 for each in deals}
                kinds[decision.name] += len(counts) == 2
            game.play(dice.choice(game.legal_moves()))
    assert len(+kinds) >= 5, kinds  # decisions at which a hidden card decided if there is a choice
