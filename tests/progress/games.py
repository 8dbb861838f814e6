"""Games that are one move from their end, for the tests of ratings and daily deals."""

from benchmarks.support.games import ANA, GREEDY, begin
from jambo_tui.engine import Game


def nearly_over(folder, wins=True, opponent=GREEDY, me=None, **header):
    """The open recorder of a game that counts as freshly dealt, and that `end` decides."""
    sides = [{"gold": 65 if wins else 30} | (me or {}), {"gold": 60}]
    game = Game.from_position({"players": sides, "last_turn": True}, 0)
    return begin(folder, game, players=(ANA, opponent), **header)


def finished(folder, wins=True, **options):
    recorder = nearly_over(folder, wins, **options)
    recorder.move("end")
    recorder.close()
    return recorder


def paused(folder, **options):
    recorder = nearly_over(folder, **options)
    recorder.close()
    return recorder
