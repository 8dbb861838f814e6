"""Choosing among mined positions for variety and beauty, and estimating their difficulty."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ai.greedy import Greedy
from ai.observation import candidate_moves, observation_of
from ai.puzzles.referee import ProofTooLong, winning_move
from ai.puzzles.solving import SolutionStep, play_out
from ai.puzzles.themes import actions_of, themes_of
from jambo_tui.engine import Game
from jambo_tui.practice.puzzles import SOLVER, Position, Puzzle, pack_position

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that is mistaken for another
_ID_LENGTH = 5
_TRADES = ("buy", "sell")
_MOST_MOVES = 6_000
_EASIEST = 450
_POINTS_FOR_BIT = 70
_POINTS_FOR_CARD = 90
_POINTS_FOR_TEMPTATION = 100


class MinedPosition(NamedTuple):
    game: int  # the seed of the game that it comes from
    position: Position
    steps: Sequence[SolutionStep]
    themes: Sequence[str]
    is_solved_by_greedy: bool

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(str(move) for move, _ in actions_of(self.steps)[:-1])

    @property
    def pattern(self) -> tuple[str, ...]:
        """The actions, whichever ware cards they use and in whatever order."""
        verbs = (action.partition(" ")[0] for action in self.actions)
        pairs = zip(verbs, self.actions, strict=True)
        return tuple(sorted(verb if verb in _TRADES else action for verb, action in pairs))

    @property
    def cards(self) -> set[str]:
        """Those that it uses, other than to trade."""
        return {action.partition(" ")[2] for action in self.pattern if action not in _TRADES}


def examine(game: int, position: Position) -> MinedPosition | None:
    """None if one action solves it, or a proof within it is too long."""
    start = Game.from_position(position, 0)
    greedy = start.copy()
    try:
        steps = play_out(start)
        play_out(greedy, Greedy().choose)
        found = MinedPosition(game, position, steps, themes_of(steps), greedy.winner == SOLVER)
    except ProofTooLong:
        return None
    return found if len(found.actions) > 1 and found.themes else None


def ranked(candidates: Iterable[MinedPosition]) -> list[MinedPosition]:
    """The most beautiful first, where each repetition of a pattern counts for less."""
    # A hand often outlasts a turn, and would give the same puzzle again.
    distinct = {(each.game, each.pattern): each for each in candidates}.values()
    frequency = Counter(theme for each in distinct for theme in each.themes)
    seen: Counter[tuple[str, ...]] = Counter()
    scored = []
    for candidate in sorted(distinct, key=lambda each: -_beauty(each, frequency)):
        seen[candidate.pattern] += 1
        scored.append((_beauty(candidate, frequency) / seen[candidate.pattern] ** 0.4, candidate))
    return [candidate for _, candidate in sorted(scored, key=lambda pair: -pair[0])]


def _beauty(candidate: MinedPosition, frequency: Counter[str]) -> float:
    rarity = math.log2(frequency.total() / min(frequency[theme] for theme in candidate.themes))
    beauty = rarity + len(candidate.cards) + 2 * ("tempting-sale" in candidate.themes)
    return beauty / 2 if candidate.is_solved_by_greedy else beauty


def as_puzzle(candidate: MinedPosition) -> Puzzle | None:
    """None if some move beside the solution would take too long to judge."""
    try:
        difficulty = _difficulty(candidate)
    except ProofTooLong:
        return None
    packed, solution = pack_position(candidate.position), [str(s.move) for s in candidate.steps]
    return Puzzle(_id_of(packed), difficulty, candidate.themes, solution, packed)


def _id_of(packed_position: bytes) -> str:
    """From the position alone, so that mining again never gives an id to another puzzle."""
    digest = hashlib.sha256(packed_position).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])


def _difficulty(candidate: MinedPosition) -> int:
    points = _EASIEST + _POINTS_FOR_CARD * len(candidate.cards)
    points += _POINTS_FOR_TEMPTATION * ("tempting-sale" in candidate.themes)
    bits = sum(_bits_to_find(step) for step in candidate.steps if step.is_own)
    return int(round(points + _POINTS_FOR_BIT * bits, -1))


def _bits_to_find(step: SolutionStep) -> float:
    """How unlikely a guess is to keep the win. Choices within a card's effect count for half."""
    observation = observation_of(step.before)
    if step.move.verb == "end":
        return 0.0
    others = [move for move in candidate_moves(observation) if move is not step.move]
    winning = 1 + sum(bool(winning_move(observation, move, _MOST_MOVES)) for move in others)
    bits = math.log2((1 + len(others)) / winning)
    return bits if observation.step is None else bits / 2
