from typing import get_args

import pytest

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import Reason
from tests.cli.test_play import jambo
from tests.ui.driving import using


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
