"""The samples were written by an earlier run, so they hold the format and the rules in place."""

import pytest

from jambo_tui.paths import SAMPLE_REPLAYS
from jambo_tui.replay import load


@pytest.mark.parametrize("opponent", ["dummy", "random", "greedy", "mcts"])
def test_a_whole_game_against_each_opponent(opponent):
    path = SAMPLE_REPLAYS / f"against-{opponent}.jambo"
    replay = load(path)
    assert replay.players[1].opponent.partition(":")[0] == opponent
    assert replay.game_after().winner == replay.winner is not None
    assert replay.notice is None
    assert path.stat().st_size < 10_000
