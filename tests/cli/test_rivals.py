import json
from itertools import pairwise

from tests.cli.test_play import jambo


def test_the_json_lists_a_ladder_with_even_steps():
    status, output = jambo("rivals", "--json")
    rivals = json.loads(output)
    assert status == 0
    assert len(rivals) >= 8
    assert all(list(rival) == ["name", "opponent", "rating", "style"] for rival in rivals)
    assert all(80 <= upper["rating"] - lower["rating"] <= 200 for lower, upper in pairwise(rivals))


def test_the_text_has_a_line_for_each():
    lines = jambo("rivals")[1].splitlines()[1:]
    for rival, line in zip(json.loads(jambo("rivals", "--json")[1]), lines, strict=True):
        assert line.split(maxsplit=3) == [str(value) for value in rival.values()]
