"""Racing: deciding between nearly equal moves by playouts through the seat's next turn.

The search stops at the end of the turn, where the evaluator is a gold or two out, and far more near
the end of the game. Playing on shows what a hand is good for, but is noisy. So every candidate
meets the same worlds, and luck largely cancels. Each playout goes to the move that might beat the
leader by most, so a small budget settles the close calls and a large one tries long shots too.
"""

import math
from collections.abc import Callable
from typing import Final

from ai.evaluation.evaluator import sensitivity
from ai.observation import state_hash
from ai.search.ismcts import Edge, Search
from ai.search.playout import Playout
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.rng import Rng

_ENDGAME_GOLD: Final = 18  # short of the goal
# Of the difference between two moves, in an even game: in one playout, and in the search's value.
_NOISE: Final = 0.11
_ENDGAME_NOISE: Final = 0.24
_ERROR: Final = 0.03
_ENDGAME_ERROR: Final = 0.085
_NOISE_PRIOR_WEIGHT: Final = 6.0  # how many worlds the usual noise is worth, beside the measured
_Z_SCORE: Final = 3.0  # standard errors. So many, as the search is now and then far out.
_LEAST_GAIN: Final = 0.01  # a gain that is not worth playing for, even at best
_SURVEYED: Final = 5
_TRANSPOSITION_WORLDS: Final = 3  # moves whose turns end alike this often are one plan, reordered


class Candidate:
    def __init__(self, edge: Edge) -> None:
        self.move: Final = edge.move
        self.searched: Final = edge.value
        self.margin: Final = edge.margin
        self.results: list[float] = []
        self.endings: Final[list[int]] = []  # for each world, the state hash after this turn


class Race:
    def __init__(self, search: Search, seed: int) -> None:
        self.search: Final = search
        self._seat: Final = search.information_set.seat
        self._seed: Final = seed
        state = search.information_set.state
        is_late = any(player.gold >= state.ruleset.goal - _ENDGAME_GOLD for player in state.players)
        noise, error = (_ENDGAME_NOISE, _ENDGAME_ERROR) if is_late else (_NOISE, _ERROR)
        self._scale: Final = sensitivity(search.root.value)
        self._noise: Final = noise * self._scale
        self._prior_weight: Final = (noise / error) ** 2  # of the search's value, in playouts
        self._candidates: Final = [Candidate(edge) for edge in search.ranking()]
        self._distinct: Final = self._candidates.copy()  # less the transpositions
        self._leader = self._candidates[0]  # no other has met more worlds
        self._iterations = search.iterations

    def run(self, may_go_on: Callable[[int], bool]) -> None:
        """Race until the leader is clear. `may_go_on` gets the iterations so far."""
        while (challenger := self._challenger()) is not None and may_go_on(self._iterations):
            if len(challenger.results) == len(self._leader.results):
                self._play_out(self._leader)
            else:
                self._play_out(challenger)
                self._compare(challenger)

    def survey(self, worlds: int, may_go_on: Callable[[int], bool]) -> None:
        """Before the race, play the best few moves out in `worlds` worlds, even if one is clear."""
        first_few = self._candidates[:_SURVEYED]
        while len(self._leader.results) < worlds and may_go_on(self._iterations):
            for candidate in first_few:
                self._play_out(candidate)
        self._leader = min(first_few, key=self._gap)

    def best_move(self) -> Move:
        return self._leader.move

    def chances(self) -> dict[Move, float]:
        return {move: chance for move, chance, _ in self.ranking()}

    def ranking(self) -> list[tuple[Move, float, float]]:
        """Every move with its chance and margin, best first.

        Each is compared with the leader in the worlds that it met.
        """
        leader = self._leader
        others = [candidate for candidate in self._candidates if candidate is not leader]
        top = self._estimate(leader, len(leader.results))
        ceiling = 1.0
        ranked: list[tuple[Move, float, float]] = []
        for each in [leader, *sorted(others, key=self._gap)]:
            # Where the tie-break decided the order, the chances must not contradict it.
            ceiling = min(ceiling, self.search.chance_of(top - self._gap(each), each.margin))
            ranked.append((each.move, ceiling, each.margin))
        return ranked

    def _challenger(self) -> Candidate | None:
        best: Candidate | None = None
        best_bound = _LEAST_GAIN * self._scale
        for candidate in self._distinct:
            if candidate is not self._leader:
                gap = self._gap(candidate)
                if gap < 0:
                    return candidate  # it is ahead so far, and must meet the leader's other worlds
                gain_bound = _Z_SCORE * self._error(candidate) - gap
                if gain_bound > best_bound:
                    best, best_bound = candidate, gain_bound
        return best

    def _compare(self, challenger: Candidate) -> None:
        transposition = self._transposition_of(challenger)
        if transposition is not None:
            challenger.results = transposition.results  # now and in the worlds to come
            self._distinct.remove(challenger)
        elif len(challenger.results) == len(self._leader.results) and self._gap(challenger) < 0:
            self._leader = challenger

    def _transposition_of(self, candidate: Candidate) -> Candidate | None:
        if len(candidate.endings) == _TRANSPOSITION_WORLDS:
            for other in self._distinct:
                endings = other.endings[:_TRANSPOSITION_WORLDS]
                if other is not candidate and endings == candidate.endings:
                    return other
        return None

    def _gap(self, candidate: Candidate) -> float:
        """How far a candidate is behind the leader, in the worlds that both have played."""
        worlds = len(candidate.results)
        return self._estimate(self._leader, worlds) - self._estimate(candidate, worlds)

    def _error(self, candidate: Candidate) -> float:
        """The standard error of a candidate's gap."""
        worlds = len(candidate.results)
        gaps = [self._leader.results[at] - candidate.results[at] for at in range(worlds)]
        mean = sum(gaps) / worlds if gaps else 0.0
        squares = _NOISE_PRIOR_WEIGHT * self._noise**2 + sum([(gap - mean) ** 2 for gap in gaps])
        return math.sqrt(squares / (_NOISE_PRIOR_WEIGHT + worlds) / (self._prior_weight + worlds))

    def _estimate(self, candidate: Candidate, worlds: int) -> float:
        total = self._prior_weight * candidate.searched + sum(candidate.results[:worlds])
        return total / (self._prior_weight + worlds)

    def _play_out(self, candidate: Candidate) -> None:
        number = len(candidate.results)
        world = self.search.determinizer.deal(Rng(self._seed, 1 + number))
        playout = Playout(world, self._seat, self.search.evaluator)
        playout.follow(candidate.move, self.search.best_move_at)
        ending = int(state_hash(world, self._seat))
        value = self._known_result(number, ending)
        if value is None:
            value = playout.value_after_next_turn()
        self._iterations += 1 + playout.iterations
        candidate.endings.append(ending)
        candidate.results.append(value)

    def _known_result(self, number: int, ending: int) -> float | None:
        for other in self._distinct:
            if len(other.endings) > number and other.endings[number] == ending:
                return other.results[number]
        return None
