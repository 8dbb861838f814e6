"""The course of a game, as a chart with a point for each move."""

from jambo_tui.page import ChartLine, Graph
from jambo_tui.replay import Cursor
from jambo_tui.replay.transcript import names_of

SEAT_STYLES = ("primary", "person")


def gold_graph(cursor: Cursor) -> Graph:
    gold = list(zip(*cursor.gold_series, strict=True))
    series = list(map(ChartLine, names_of(cursor.replay), gold, SEAT_STYLES))
    goal = cursor.replay.ruleset.goal
    top = max(goal + 5, *map(max, gold))
    bottom = min(goal - 20, *map(min, gold))
    levels = [goal, *(level for level in range(0, top + 1, 20) if level >= bottom)]
    return Graph("Gold", series, bottom, top, levels, turn_ticks(cursor))


def turn_ticks(cursor: Cursor) -> dict[int, str]:
    """The labels for a chart that has a point for each move."""
    turns = range(5, cursor.turns + 1, 5)
    return {0: "turn 1"} | {cursor.start_of(turn): str(turn) for turn in turns}
