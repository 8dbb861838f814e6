"""Recognizing a puzzle's themes in what its solution does, whichever cards do it."""

from collections.abc import Iterator, Sequence

from ai.observation import observation_of
from ai.puzzles.referee import winning_move
from ai.puzzles.solving import SolutionStep
from jambo_tui.engine import Event, Move
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.card import ANIMAL
from jambo_tui.engine.events import (
    DECK,
    DISCARD,
    HAND,
    STANDS,
    CardMoved,
    GoldChanged,
    WaresMoved,
)
from jambo_tui.practice.puzzles import SOLVER
from jambo_tui.practice.themes import THEMES


def themes_of(steps: Sequence[SolutionStep]) -> list[str]:
    found = set(_of_turn(steps))
    for move, events in actions_of(steps):
        found.update(_of_action(move, events))
    return [theme for theme in THEMES if theme in found]


def actions_of(steps: Sequence[SolutionStep]) -> list[tuple[Move, list[Event]]]:
    """Each action, `end` too, with all that came of it."""
    actions: list[tuple[Move, list[Event]]] = []
    for step in steps:
        if step.before.decision is not None and step.before.decision.kind == "action":
            actions.append((step.move, []))
        actions[-1][1].extend(step.events)
    return actions


def _of_turn(steps: Sequence[SolutionStep]) -> Iterator[str]:
    start, end = steps[0].before, steps[-1].before
    if sum(step.move.verb == "sell" for step in steps) > 1:
        yield "two-sales"
    if end.wise_men:
        yield "prices"
    if end.players[SOLVER].stands > start.players[SOLVER].stands:
        yield "space"
    sales = [move for move in start.legal_moves() if move.verb == "sell"]
    if any(winning_move(observation_of(start), sale) is None for sale in sales):
        yield "tempting-sale"


def _of_action(move: Move, events: Sequence[Event]) -> Iterator[str]:
    wares = [event for event in events if isinstance(event, WaresMoved)]
    gold = {each.reason for each in events if isinstance(each, GoldChanged) and each.seat == SOLVER}
    sources = [
        each.source
        for each in events
        if isinstance(each, CardMoved) and each.target == HAND[SOLVER]
    ]
    has_earned = any(
        isinstance(each, GoldChanged) and each.seat == SOLVER and each.amount > 0 for each in events
    )
    gains = any(each.target == STANDS[SOLVER] for each in wares)
    loses = any(each.source == STANDS[SOLVER] for each in wares)
    facts = {
        "discard-pile": DISCARD in sources,
        "any-card": DECK in sources,
        "animal": move.verb == "play" and CARD_BY_NAME[move.subject].kind == ANIMAL,
        "space": "fee" in gold,
        "swap": gains and loses,
        "missing-ware": gains and not loses and move.verb != "buy",
        "other-gold": has_earned and "card" in gold,
        "buy-to-sell": move.verb == "buy",
        "bonus": "bonus" in gold,
    }
    return (theme for theme, holds in facts.items() if holds)
