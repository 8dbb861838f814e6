"""Judging a move in a puzzle by the endgame solver's proofs."""

import math
from bisect import bisect_left
from collections.abc import Callable

from ai.endgame import WIN, Proof
from ai.observation import afterstate, observation_of, shows_unseen
from ai.plans import foreseeable_plan
from jambo_tui.engine import Game, Move, View
from jambo_tui.engine.cards.auctions import Bid
from jambo_tui.engine.core.card import UNSEEN, UNSEEN_WARE_CARD
from jambo_tui.engine.core.moves import PASS
from jambo_tui.engine.core.state import NOBODY, State
from jambo_tui.engine.rules import transitions
from jambo_tui.opponents import Refutation

_MOST_MOVES = 60_000  # for one proof
_MOST_RAISES = 6  # that the other seat considers


class ProofTooLong(Exception):
    pass


def winning_move(
    observation: State, only: Move | None = None, most_moves: int = _MOST_MOVES
) -> Move | None:
    """The first move of the shortest certain win, if there is one."""
    proof = Proof(WIN, most_moves, math.inf)
    move = proof.first_move(observation, only)
    if move is None and proof.moves_tried >= most_moves:
        raise ProofTooLong
    return move


class SolverReferee:
    def refute(self, view: View, move: Move) -> Refutation | None:
        observation = observation_of(view)
        try:
            if winning_move(observation, move):
                return None
        except ProofTooLong:
            return Refutation("unproven")
        try:
            return _refutation(observation, move)
        except ProofTooLong:
            return Refutation("short")

    def plan(self, view: View) -> tuple[str, ...]:
        try:
            return _plan(observation_of(view))
        except ProofTooLong:
            return ()

    def defend(self, game: Game) -> Move:
        view = game.view(game.to_move)
        answers, decision = view.legal_moves(), view.decision
        assert decision is not None
        if decision.is_reaction:
            return PASS if decision.answers_trade else answers[0]
        if decision.is_free_bid:
            answers = [*answers[:-1][:_MOST_RAISES], PASS]
        return next((each for each in answers if not _leaves_gold(game, each)), answers[-1])


def _plan(observation: State, first: Move | None = None) -> tuple[str, ...]:
    move = winning_move(observation, first)
    moves = () if move is None else foreseeable_plan(observation, move, winning_move)
    return tuple(map(str, moves))


def _refutation(observation: State, move: Move) -> Refutation:
    def wins_against_less(gold: int) -> bool:
        return winning_move(_with_other_gold(observation, -gold), move) is not None

    shortfall = _least(wins_against_less, observation.opponent.gold)
    best = _plan(_with_other_gold(observation, -shortfall), move)
    is_too_early = observation.step is None and str(move) in _plan(observation)[1:-1]
    refutation = Refutation("short", shortfall, best, is_too_early=is_too_early)
    if winning_move(_without_guards(observation), move):
        return refutation._replace(flaw="guard")
    result = afterstate(observation, move)
    if answer := _refuting_answer(result):
        return refutation._replace(flaw="answer", answer=str(answer))
    is_gamble = shows_unseen(result, observation.active)
    return refutation._replace(flaw="luck") if is_gamble else refutation


def _least(holds: Callable[[int], bool], limit: int) -> int:
    """The least number from 1 up for which it holds. Small ones are likeliest, and cheapest."""
    high = 1
    while high < limit and not holds(high):
        high = min(2 * high, limit)
    return bisect_left(range(high), True, high // 2 + 1, key=holds)


def _refuting_answer(observation: State) -> Move | None:
    """If the other seat now has a choice that matters: the answer that holds the solver off."""
    if observation.step is not None and observation.step.is_reaction:
        observation = afterstate(observation, PASS)
    if observation.to_move in (observation.active, NOBODY):
        return None
    answers = transitions.legal_moves(observation)
    if isinstance(observation.step, Bid):
        answers = [PASS, *answers[:-1][:_MOST_RAISES]]
    refuting = [each for each in answers if not _is_won(afterstate(observation, each))]
    return refuting[0] if 0 < len(refuting) < len(answers) else None


def _is_won(observation: State) -> bool:
    if observation.to_move == observation.active:
        return winning_move(observation) is not None
    answers = transitions.legal_moves(observation)
    return all(_is_won(afterstate(observation, each)) for each in answers)


def _leaves_gold(game: Game, answer: Move) -> bool:
    """Whether the solver would have gold to spare after this answer."""
    game = game.copy()
    game.play(answer)
    view = game.view(game.view(None).active)
    if view.to_move != view.seat:
        return False  # several answers in a row, as when discarding down
    try:
        return winning_move(_with_other_gold(observation_of(view), 1)) is not None
    except ProofTooLong:
        return False


def _with_other_gold(observation: State, change: int) -> State:
    changed = observation.copy()
    changed.opponent.gold += change
    return changed


def _without_guards(observation: State) -> State:
    changed = observation.copy()
    hand = changed.opponent.hand
    hand[:] = [UNSEEN_WARE_CARD if card is UNSEEN else card for card in hand]
    return changed
