from dataclasses import replace

import pytest

from jambo_tui.arena import ArenaError, Entrant, Result, Series, Tally, wilson_interval
from jambo_tui.replay import load
from tests.arena import bots

GREEDY, RANDOM = Entrant("greedy"), Entrant("random")


def first_game(first, second, folder=None):
    return next(Series((first, second), 1, 5, folder).schedule())


def test_each_deal_is_played_from_both_seats():
    games = list(Series((GREEDY, RANDOM), 5, seed=1).schedule())
    assert [game.first for game in games] == [0, 1, 0, 1, 0]
    assert games[0].deal == games[1].deal != games[2].deal == games[3].deal != games[4].deal
    assert not {game.deal for game in games} & {seed for game in games for seed in game.seeds}


@pytest.mark.parametrize(
    ("names", "first", "variant"),
    [
        (("greedy", "dummy"), 0, "solo"),
        (("dummy:ruthless", "greedy"), 1, "solo-ruthless"),
        (("greedy", "dummy:full"), 0, "solo-full"),
    ],
)
def test_the_dummy_stays_in_seat_1_and_gets_a_new_deal_each_game(names, first, variant):
    games = list(Series(tuple(map(Entrant, names)), 4, seed=1).schedule())
    assert {(game.first, game.variant) for game in games} == {(first, variant)}
    assert len({game.deal for game in games}) == 4


@pytest.mark.parametrize("first", [0, 1])
def test_a_result_agrees_with_its_replay(tmp_path, first):
    result = replace(first_game(RANDOM, GREEDY, tmp_path), first=first).play()
    (path,) = tmp_path.iterdir()
    replay = load(path)
    game = replay.game_after()
    assert result.winner == 1
    assert replay.players[game.winner].opponent == "greedy"
    turns_of_winner = range(1 + game.winner, game.turn + 1, 2)
    assert result.turns == len(turns_of_winner)


def test_an_illegal_move_forfeits_and_the_replay_says_so(tmp_path):
    result = first_game(Entrant("cheat", bots.Cheat), RANDOM, tmp_path).play()
    assert result.winner == 1
    assert "illegal move: cannot bid 999" in result.forfeit
    (path,) = tmp_path.iterdir()
    assert load(path).resignation.seat == 0


def test_an_exception_forfeits_with_its_text_made_safe():
    result = first_game(RANDOM, Entrant("faulty", bots.Faulty)).play()
    assert result.winner == 0
    assert result.forfeit == "failed with RuntimeError: oops ?[31m"


def test_a_worker_that_dies_with_no_plug_in_to_blame_is_a_failure():
    with pytest.raises(ArenaError, match="a worker process crashed"):
        list(Series((Entrant("fatal", bots.Fatal), RANDOM), 1, 5).play())


def test_a_game_that_goes_nowhere_is_unfinished():
    class Waster(bots.Passer):
        def choose(self, view):
            moves = view.legal_moves()
            return moves[0] if moves[0].verb == "draw" else moves[-1]

    assert first_game(Entrant("a", Waster), Entrant("b", Waster)).play().winner is None


def test_the_tally_leaves_forfeits_out_of_the_turns():
    tally = Tally(("a", "b"), seed=3)
    for result in [Result(0, 10), Result(0, 1, forfeit="slipped"), Result(1, 13), Result()]:
        tally.add(result)
    data = tally.as_data()
    assert (data["games"], data["wins"], data["unfinished"]) == (4, [2, 1], 1)
    assert (data["mean_turns"], data["turns_to_win"], data["forfeits"]) == (11.5, [10, 13], [0, 1])
    assert "b forfeited 1 game. In the first, it slipped" in tally.as_text()


def test_an_empty_tally_can_be_told():
    tally = Tally(("a", "b"), seed=3)
    assert tally.as_data()["mean_turns"] is None
    assert "0 games" in tally.as_text()


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
