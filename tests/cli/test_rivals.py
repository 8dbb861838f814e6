import json
from itertools import pairwise

from tests.cli.test_play import jambo


def test_the_json_lists_a_ladder_with_even_steps():
    status, output = jambo("rivals", "--json")
    rivals = json.loads(output)
    assert status == 0
    assert len(rivals) >= 8
    fields = ["name", "opponent", "rating", "style", "unlocked", "stars"]
    assert all(list(rival) == fields for rival in rivals)
    assert [(each["unlocked"], each["stars"]) for each in rivals] == [(True, 0)] + [(False, 0)] * 7
    assert all(80 <= upper["rating"] - lower["rating"] <= 200 for lower, upper in pairwise(rivals))


def test_the_text_has_a_line_for_each():
    lines = jambo("rivals")[1].splitlines()[1:]
    for rival, line in zip(json.loads(jambo("rivals", "--json")[1]), lines, strict=True):
        stars = rival.pop("stars")
        stars = stars if rival.pop("unlocked") else "locked"
        assert line.split() == " ".join(map(str, [*rival.values(), stars])).split()
