import pytest

from tests.builds import compiled_only
from tests.reference.games import RECORDED, REFERENCES, play, recorded

# Their endings take a minute or so interpreted. The other games show that both builds play alike.
LONG = {"mcts-easy-normal", "mcts-standard", "mcts-late", "rivals-late", "coach-review"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[compiled_only] if name in LONG else []) for name in REFERENCES],
)
def test_it_repeats_line_for_line(name):
    assert play(name) == recorded(name)


def test_every_recording_is_played():
    assert {path.stem for path in RECORDED.iterdir()} == set(REFERENCES)
