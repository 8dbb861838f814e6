"""Positions whose best move is plain whatever the weights, and short games from them."""

import pytest

from benchmarks.support.games import record
from jambo_tui.coach import advice, luck
from jambo_tui.coach.review import Review, analyze, tasks_of
from jambo_tui.engine import Game
from tests.ui.driving import position

WINNING_PLAN = ("play basket-maker", "take silk", "sell silk-silk-salt", "end")


def last_turn(me, them=None, **fields):
    """Seat 0 needs 60 gold."""
    fields = {"last_turn": True, "phase": "playing", "actions": 2} | fields
    return position(me, {"gold": 60} | (them or {}), **fields)


# Only the Basket Maker, for silk, and then the sale win.
SILK_WINS = last_turn({"gold": 52, "hand": "basket-maker silk-silk-salt", "wares": "salt"})
SALE_WINS = last_turn({"gold": 52, "hand": "tea-tea-tea guard", "wares": "tea tea tea"})


def needing_a_draw(top):
    """It is won if, and only if, `top` sells three teas."""
    return last_turn({"gold": 52, "wares": "tea tea tea"}, phase="start", deck=top)


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(advice, "QUICK_ITERATIONS", 15)
    monkeypatch.setattr(advice, "HINT_ITERATIONS", 60)
    monkeypatch.setattr(advice, "BLUNDER_ITERATIONS", 120)
    monkeypatch.setattr(luck, "DRAWS", 10)
    monkeypatch.setattr(luck, "ENDING_DRAWS", 6)


def game_after(start, *moves):
    game = Game.from_position(start, 1)
    for move in moves:
        game.play(move)
    return game


def finished(folder, start, moves, **header):
    """The closed recorder of a game, which seat 0 resigns unless the moves end it."""
    played = record(folder, moves, position=start, **header)
    if played.replay.finished:
        return played
    recorder = played if folder is None else played.reopen(played.path)
    recorder.resign(0)
    recorder.close()
    return recorder


def reviewed(replay):
    return Review([analyze(task) for task in tasks_of(replay)])
