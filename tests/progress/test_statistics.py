import shutil

from benchmarks.support.games import ANA, BEN, GREEDY, begin, record
from jambo_tui.engine import Game
from jambo_tui.paths import Home
from jambo_tui.progress.record import load_record
from jambo_tui.replay import Player
from jambo_tui.replay.library import scan


def decided(folder, won, rounds=0, against=GREEDY, me=ANA, **header):
    """A game that is played out in `rounds + 1` turns each."""
    game = Game.from_position({"players": [{"gold": 60 - rounds - 1}, {"gold": 0 if won else 90}]})
    recorder = begin(folder, game, players=(me, against), **header)
    while not recorder.replay.finished:
        recorder.move("end")
    recorder.close()
    return recorder.path


def test_records_streaks_and_the_quickest_win(folder):
    for won, rounds in [(True, 4), (True, 2), (True, 5), (False, 0)]:
        decided(folder, won, rounds)
    for name in ("mcts", "mcts:normal"):
        decided(folder, False, against=Player("MCTS", name))
    forfeit = begin(folder, Game.new(0), players=(GREEDY, ANA))
    forfeit.hint(1)
    forfeit.resign(0, "illegal-move")
    forfeit.close()
    result = load_record(Home.of_user())
    greedy, mcts = result.against("greedy"), result.against("mcts")
    assert (greedy.wins, greedy.losses, greedy.quickest_win, greedy.with_hints) == (4, 1, 3, 1)
    assert (mcts.wins, mcts.losses, mcts.streak, mcts.quickest_win) == (0, 2, -2, None)
    assert (result.overall.games, result.overall.streak, result.overall.best_streak) == (7, 1, 3)


def test_only_your_own_freshly_dealt_games_count_and_only_once(folder):
    shutil.copy(decided(folder, True), folder / "copy.jambo")
    decided(folder, True, fresh=False)
    decided(folder, True, kind="tutorial")
    decided(folder, True, kind="hotseat", against=BEN)
    decided(folder, True, kind="arena", me=GREEDY)
    decided(folder, False, me=Player("Visitor", identity="key"))
    record(folder, ["end"])
    home, samples = Home.of_user(), scan(folder, samples=True)
    assert load_record(home, samples).overall.results == [True]
    visitor = Home(home.data / "visitor", home.data)
    assert load_record(visitor, samples, "key").overall.results == [False]
