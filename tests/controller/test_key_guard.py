"""A key answers only a prompt that the player has had the chance to see."""

import pytest

from benchmarks.support.games import chosen_moves
from jambo_tui.controller import key_guard
from jambo_tui.controller.modes.seat import SeatMode
from tests.controller.frontend import seated
from tests.ui.driving import position

TRADER = {"hand": "tea-tea-silk hide-hide-hide"}


class Time:
    now = 100.0


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(key_guard, "now", lambda: time.now)
    return time


def own_moves(user):
    return chosen_moves(user.match.replay)


def type_keys(user, time, keys, gap=0.1):
    for key in keys.split():
        time.now += gap
        user.table.press(key)


async def next_turn(user):
    user.table.press("e")
    await user.until(lambda: user.mode.is_asked and len(user.moves()) > 1)


async def test_a_run_of_keys_that_began_too_early_is_dropped_whole(time):
    async with seated(position(TRADER, deck="guard guard guard guard guard guard")) as user:
        await next_turn(user)
        type_keys(user, time, "d k 1 b")
        assert own_moves(user) == ["end"]
        time.now += 0.2
        type_keys(user, time, "d k 1 b")
        assert [move.split()[0] for move in own_moves(user)] == ["end", "draw", "keep", "buy"]


async def test_a_key_that_waited_in_a_queue_is_judged_by_when_it_was_typed(time):
    async with seated(position()) as user:
        typed_at = time.now
        await next_turn(user)
        time.now += 60
        user.table.press("d", typed_at)
        assert own_moves(user) == ["end"]


async def test_a_held_key_hurries_the_opponent_and_answers_nothing(time):
    async with seated(position(), pace="slow") as user:
        user.table.press("e")
        await user.until(lambda: user.timers and user.match.awaited == 0)
        assert not user.mode.is_asked
        for _ in range(5):
            time.now += 1
            user.table.hold("enter")
        assert user.mode.is_asked
        assert own_moves(user) == ["end"]


@pytest.mark.parametrize(("waited", "counts"), [(0.2, True), (20, False)])
async def test_keys_wait_for_the_answer_to_a_trade_only_if_it_comes_at_once(time, waited, counts):
    start = position({"hand": "tea-tea-silk"}, {"hand": "rain-maker"})
    async with seated(start, "human", lambda table, match: SeatMode(table, match, 0)) as user:
        type_keys(user, time, "1 b")
        time.now += waited
        type_keys(user, time, "e")
        user.match.play(1, "pass")
        user.mode.catch_up()
        assert own_moves(user) == ["buy tea-tea-silk", "pass", *["end"] * counts]


async def test_keys_that_run_through_the_wait_after_an_animal_pick_nothing(time):
    async with seated(position({"hand": "parrot"}, {"wares": "tea silk"})) as user:
        type_keys(user, time, "1 p 3")
        await user.until(lambda: user.mode.is_asked)
        type_keys(user, time, "4")
        assert own_moves(user) == ["play parrot"]
        type_keys(user, time, "3", gap=0.3)
        assert own_moves(user) == ["play parrot", "take tea"]
