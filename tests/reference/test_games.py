import pytest

from tests.builds import compiled_only
from tests.reference.games import RECORDED, REFERENCES, play, recorded

# These take up to a minute each interpreted. The others show that both builds play alike.
LONG = {"mcts-easy-normal", "mcts-standard", "mcts-late", "rivals-late"}
LONG |= {"coach-hints", "coach-review", "coach-review-solo"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[compiled_only] if name in LONG else []) for name in REFERENCES],
)
def test_it_repeats_line_for_line(name):
    assert play(name) == recorded(name)


def test_every_recording_is_played():
    assert {path.stem for path in RECORDED.iterdir()} == set(REFERENCES)
