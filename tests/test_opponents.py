import re
from pathlib import Path

import pytest

from jambo_tui.arena import Entrant, Series
from jambo_tui.engine import Game
from jambo_tui.opponent_listing import describe, list_opponents
from jambo_tui.opponents import OpponentError, ask, create_opponent, title_of
from tests.arena.plugins import install
from tests.plug_ins.test_listing import settled


class Punctual:
    description = "Notes its deadline \x1b[31m"

    def __init__(self, seed, option="none"):
        self.given = (seed, option)

    def choose(self, view, deadline=None):
        return deadline


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nobody", "choose from dummy, random, greedy, mcts"),
        ("greedy:hard", "has no levels or options"),
        ("dummy:easy", "ruthless"),
        *[
            (f"mcts:{option}", "choose from easy, normal, hard, master")
            for option in ["", "0", "0ms", "-5", "1.5", "20s", "²", "9" * 5000]
        ],
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_name_says_what_is_right(name, message):
    with pytest.raises(OpponentError, match=message):
        create_opponent(name)


@pytest.mark.parametrize("name", ["random", "greedy", "mcts", "mcts:master", "mcts:5ms", "mcts:5"])
@pytest.mark.parametrize("variant", ["standard", "solo"])
def test_every_built_in_opponent_can_take_seat_0(name, variant):
    view = Game.new(1, variant).view(0)
    assert create_opponent(name, seed=1).choose(view) in view.legal_moves()


def test_the_dummy_plays_only_its_own_seat():
    with pytest.raises(ValueError, match="seat 1 of a solo game"):
        create_opponent("dummy").choose(Game.new(1).view(0))


def test_every_level_is_listed_with_a_description():
    listings, notices, *_ = list_opponents()
    assert [listing.name for listing in listings] == [
        *("dummy", "dummy:ruthless", "dummy:full", "random", "greedy"),
        *("mcts:easy", "mcts:normal", "mcts:hard", "mcts:master"),
    ]
    assert all(listing.description for listing in listings)
    assert notices == []
    assert title_of("mcts:hard") == "MCTS hard"


def test_a_plug_in_gets_the_seed_option_and_deadline_that_it_asks_for(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, punctual=f"{__name__}:Punctual")
    opponent = create_opponent("punctual:very", seed=7)
    assert opponent.given == (7, "very")
    assert ask(opponent, Game.new(1).view(0), deadline=12.5) == 12.5
    assert describe("punctual").listings[-1].description == "Notes its deadline ?[31m"


@pytest.mark.parametrize(
    ("target", "cause"),
    [("no_such_module:Bot", "ModuleNotFoundError"), ("json", "TypeError: json is not a class")],
)
def test_a_plug_in_that_fails_to_load_is_skipped_with_a_notice(
    tmp_path, monkeypatch, target, cause
):
    install(tmp_path, monkeypatch, broken=target)
    listings, (notice,), *_ = settled()
    assert "broken" not in [listing.name for listing in listings]
    assert f"'broken' failed to load ({cause}" in notice
    with pytest.raises(OpponentError, match="failed to load"):
        create_opponent("broken")


def test_the_bot_of_the_manual_beats_random(tmp_path, monkeypatch):
    page = (Path(__file__).parents[1] / "docs" / "bots.md").read_text(encoding="utf-8")
    source = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    name, target = re.search(r'"jambo.opponents"\]\n(\w+) = "(.*)"', page).groups()
    assert len(source.splitlines()) <= 20
    (tmp_path / f"{target.partition(':')[0]}.py").write_text(source, encoding="utf-8")
    install(tmp_path, monkeypatch, **{name: target})

    results = [game.play() for game in Series((Entrant(name), Entrant("random")), 16, 1).schedule()]
    assert not any(result.forfeit for result in results)
    assert sum(result.winner == 0 for result in results) > 10
    assert name in [listing.name for listing in settled().listings]
