import json

from click.testing import CliRunner

from benchmarks.support.games import record
from jambo_tui.cli import main
from jambo_tui.coach import review
from tests.coach.positions import SALE_WINS, finished


def run(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)])


def test_a_review_is_printed(tmp_path):
    result = run(finished(tmp_path, SALE_WINS, ["end"]).path, "--review")
    assert result.exit_code == 0
    assert result.stderr == ""
    for text in (
        "Luck of the draw",
        "The key moment came in turn 1",
        "Accuracy",
        "100%  own blunder -100%",
        "Turn 1, move 1: blunder by Ana",
        "Why           That wins the game, with 62 gold to 60",
        "Played    0%  End the turn, and lose\n                Ends on 53 gold, 2 cards, 3 wares",
        "Better  100%  Sell tea-tea-tea, then end the turn, and win\n",
        "Ends on 62 gold, 1 card, 0 wares",
    ):
        assert text in result.stdout
    assert "adds up" not in result.stdout


def test_the_json_holds_the_same_and_is_kept(tmp_path, monkeypatch):
    path = finished(tmp_path, SALE_WINS, ["end"]).path
    output = run(path, "--review", "--json").stdout
    data = json.loads(output)
    (move,) = data["moves"]
    assert (move["move"], move["grade"], move["loss"]) == ("end", "blunder", 1)
    assert move["best"]["moves"] == ["sell tea-tea-tea", "end"]
    assert (move["kind"], move["reason"]["against"]["moves"]) == ("ending", ["end"])
    wins = {"kind": "wins", "cards": [], "wares": [], "gold": 62, "their_gold": 60}
    assert move["reason"]["facts"][0] == wins
    assert move["reason"]["words"].startswith("That wins the game")
    assert set(move["reason"]) == {
        "words",
        "against",
        "margin",
        "gold",
        "facts",
        "drawback",
        "lines",
    }
    assert move["reason"]["lines"][0]["ends_on"] == "62 gold, 1 card, 0 wares"
    assert len(data["opening"]) == 4
    assert [side["accuracy"] for side in data["players"]] == [0, None]
    assert [side["account"]["own_choices"] for side in data["players"]] == [-1, 0]
    assert [side["given_away"] for side in data["players"]] == [1, 0]
    assert [side["blunders"] for side in data["players"]] == [1, 0]
    assert [point["chance"][0] for point in data["chances"]] == [1, 0]
    monkeypatch.setattr(review, "analyze", None)
    assert run(path, "--review", "--json").stdout == output


def test_an_unfinished_game_is_refused_even_with_reveal(tmp_path):
    result = run(record(tmp_path, ["draw"]).path, "--review", "--reveal")
    assert result.exit_code == 1
    assert "cannot be reviewed: the game is not over" in result.stderr
    assert result.stdout == ""


def test_a_review_needs_a_file():
    result = run("--review")
    assert result.exit_code == 2
    assert "need a FILE" in result.stderr
