"""Reasons for two given plans, checked as they are made."""

from jambo_tui.coach.advice import Plan
from jambo_tui.coach.reasons import Side, explain
from tests.coach.fact_checks import check_sentence
from tests.coach.line_checks import check_line
from tests.coach.positions import game_after
from tests.ui.driving import position


def playing(me=None, them=None, **fields):
    return position(me, them, **{"phase": "playing", "actions": 3} | fields)


def moves(text):
    return tuple(text.split(", ")) if text else ()


def said(reason):
    return "".join(map(str, reason.words))


def check(game, reason):
    """Returns the kind of its sentence."""
    shown = reason.better, reason.other
    lines = [check_line(game, each.moves, each.text, each.ending) for each in shown]
    return check_sentence(said(reason), *lines)


def checked(start, before, better, played, lot_worth=None):
    game = game_after(start, *moves(before))
    sides = Side("Better", Plan(moves(better), 0.6)), Side("Played", Plan(moves(played), 0.5), True)
    reason = explain(game.view(game.to_move), *sides, lot_worth)
    check(game, reason)
    return reason
