import pytest

from tests.reference.games import RECORDED, REFERENCES, play, recorded


@pytest.mark.parametrize("name", REFERENCES)
def test_it_repeats_line_for_line(name):
    assert play(name) == recorded(name)


def test_every_recording_is_played():
    assert {path.stem for path in RECORDED.iterdir()} == set(REFERENCES)
