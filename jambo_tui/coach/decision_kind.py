"""What a choice was about, so that a player's losses can be grouped by the skill they call for."""

from typing import Literal

from jambo_tui.coach.advice import Verdict
from jambo_tui.engine import View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core import card
from jambo_tui.engine.core.moves import END, parse_move
from jambo_tui.text.plan_simulation import simulate

DecisionKind = Literal[
    "drawing",
    "buying",
    "selling",
    "stands",
    "utilities",
    "people",
    "animals",
    "auction",
    "reaction",
    "ending",
]

_BY_STEP: dict[str, DecisionKind] = {
    "draw": "drawing",
    "auction": "auction",
    "reaction": "reaction",
}
_BY_VERB: dict[str, DecisionKind] = {"draw": "drawing", "buy": "buying", "sell": "selling"}
_BY_CARD: dict[str, DecisionKind] = {
    card.WARE_CARD: "buying",
    card.STAND: "stands",
    card.UTILITY: "utilities",
    card.PERSON: "people",
    card.ANIMAL: "animals",
}


def kind_of(view: View, verdict: Verdict) -> DecisionKind:
    decision = view.decision
    assert decision is not None
    if view.last_turn or _is_about_the_goal(view, verdict):
        return "ending"
    if decision.kind in _BY_STEP:
        return _BY_STEP[decision.kind]
    if decision.card is not None:
        return _BY_CARD[CARD_BY_NAME[decision.card].kind]
    # Ending the turn counts as the best action that it passed up.
    plans = filter(None, (verdict.played, verdict.best, verdict.alternative))
    move = next(move for plan in plans if (move := parse_move(plan.moves[0])) is not END)
    return _BY_VERB.get(move.verb) or _BY_CARD[CARD_BY_NAME[move.subject].kind]


def _is_about_the_goal(view: View, verdict: Verdict) -> bool:
    """Whether the plan played, or the best one, starts the last turn."""
    plans = {verdict.played.moves, verdict.best.moves}
    return any(step.after.last_turn for moves in plans for step in simulate(view, moves))
