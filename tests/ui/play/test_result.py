from typing import get_args

import pytest
from textual import events

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import Reason
from tests.cli.test_play import jambo
from tests.ui.driving import game, position, using

LAST_TURN = position(them={"gold": 61}, last_turn=True, actions=0, phase="playing")


def showing(recorder):
    return lambda app: app.show_result(recorder.replay, None, None)


def given_up(folder, first, second, reason):
    recorder = Setup((ai_player(first), ai_player(second)), 1).deal(folder)
    recorder.resign(0, reason)
    recorder.close()
    return recorder


@pytest.mark.parametrize("reason", get_args(Reason))
async def test_the_screen_and_the_record_give_the_same_reason(tmp_path, reason):
    recorder = given_up(tmp_path, "random", "greedy", reason)
    _, record = jambo("replay", recorder.path, "--text")
    headline, why = record.splitlines()[-1].split(": ")
    async with using(tmp_path, showing(recorder)) as user:
        assert {headline, why} <= {line.strip() for line in user.lines}


async def test_two_players_of_one_name_are_told_apart(tmp_path):
    async with using(tmp_path, showing(given_up(None, "greedy", "greedy", "resigned"))) as user:
        assert "Greedy 2 wins" in user.text
        assert "Greedy 1 resigned" in user.text


@pytest.mark.parametrize(("after", "shown"), [(0, "Rematch"), (600, "New game")])
async def test_enter_pressed_before_it_opens_does_not_close_it(tmp_path, after, shown):
    async with using(tmp_path, game(position=LAST_TURN)) as user:
        second = events.Key("enter", None)
        await user.press("enter")
        await user.until("Rematch")
        user.send(second, after)
        await user.rest()
        await user.rest()
        assert shown in user.text


async def test_a_position_in_its_last_turn_has_no_turn_before(tmp_path):
    async with using(tmp_path, game(position=LAST_TURN)) as user:
        await user.press("enter")
        await user.until("Greedy had 61 gold,")
