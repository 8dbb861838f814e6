"""Deciding between moves that the search finds nearly equal, by playing through the next own turn.

The search stops at the end of the turn, where the evaluator is a gold or two out, and far more near
the end of the game. Playing on shows what a hand is good for, but is noisy. So every contender
meets the same worlds, and luck largely cancels.
"""

import math
from collections.abc import Callable
from operator import itemgetter
from typing import Final

from ai.evaluator import Evaluator, steepness
from ai.fingerprint import fingerprint
from ai.hunch import Dealer
from ai.playout import Playout
from ai.search import Search
from ai.tree import Edge
from jambo_tui.engine.knowledge import Knowledge
from jambo_tui.engine.moves import Move
from jambo_tui.engine.rng import Rng

SEARCH_SHARE: Final = 0.35  # of a budget; the runoff has the rest

_FIRST_CONTENDERS: Final = 4
_MOST_CONTENDERS: Final = 9
_ROUNDS_BEFORE_LATECOMERS: Final = 4  # then one more move joins in each round
_ENDGAME_GOLD: Final = 42
# Of the difference between two moves, in an even game: in one playout, and in the search's verdict.
_NOISE: Final = 0.09
_ENDGAME_NOISE: Final = 0.17
_ERROR: Final = 0.023
_ENDGAME_ERROR: Final = 0.065
_TRUST_IN_NOISE: Final = 6.0  # how many rounds the usual noise is worth, beside the measured
_DOUBT: Final = 1.4  # a move stays in while it is within so many standard errors of the best
_TRIFLE: Final = 0.002  # a gain that is not worth playing for
_TWIN_ROUNDS: Final = 2  # moves whose turns end alike this often are one plan in another order


class Contender:
    def __init__(self, edge: Edge) -> None:
        self.move: Final = edge.move
        self.searched: Final = edge.worth
        self.results: list[float] = []
        self.endings: Final[list[int]] = []  # for each world, the fingerprint after this turn


class Runoff:
    def __init__(
        self, search: Search, knowledge: Knowledge, evaluator: Evaluator, seed: int
    ) -> None:
        self._search: Final = search
        self._dealer: Final = Dealer(knowledge)
        self._seat: Final = knowledge.seat
        self._evaluator: Final = evaluator
        self._seed: Final = seed
        is_late = max([player.gold for player in knowledge.state.players]) >= _ENDGAME_GOLD
        noise, error = (_ENDGAME_NOISE, _ENDGAME_ERROR) if is_late else (_NOISE, _ERROR)
        self._scale: Final = steepness(search.root.worth)
        self._noise: Final = noise * self._scale
        self._trust: Final = (noise / error) ** 2  # how many playouts the search's verdict is worth
        self._rounds = 0
        self._entries: Final = [Contender(edge) for edge in search.ranking()]
        self._field = self._entries
        self._drop_stragglers()
        self._waiting: Final = self._field[_FIRST_CONTENDERS:_MOST_CONTENDERS]
        self._field = self._field[:_FIRST_CONTENDERS]
        self._iterations = search.iterations

    def run(self, may_go_on: Callable[[int], bool]) -> None:
        """Until one move is left. `may_go_on` is told the iterations, the search's included."""
        while len(self._field) > 1 and may_go_on(self._iterations):
            self._step()

    def best_move(self) -> Move:
        return self._field[0].move

    def ranking(self) -> list[tuple[Move, float]]:
        """Every move with its worth, best first. Each is compared in the worlds that it met."""
        leader = self._field[0]
        top = self._estimate(leader, self._rounds)
        ranking = []
        for contender in self._entries:
            if contender is not leader:
                rounds = min(len(contender.results), self._rounds)
                gap = self._estimate(leader, rounds) - self._estimate(contender, rounds)
                ranking.append((contender.move, top - max(gap, 0.0)))
        return [(leader.move, top), *sorted(ranking, key=itemgetter(1), reverse=True)]

    def _step(self) -> None:
        """One playout, for the first contender that lacks one in this round."""
        for contender in self._field:
            if len(contender.results) <= self._rounds:
                self._play_out(contender)
                break
        if all(len(contender.results) > self._rounds for contender in self._field):
            self._end_round()

    def _end_round(self) -> None:
        self._rounds += 1
        self._field.sort(key=lambda contender: -self._estimate(contender, self._rounds))
        if self._rounds >= _TWIN_ROUNDS:
            self._drop_twins()
        self._drop_stragglers()
        places = _FIRST_CONTENDERS - len(self._field)
        if self._rounds >= _ROUNDS_BEFORE_LATECOMERS:
            places = max(places, 1)
        for _ in range(min(places, len(self._waiting))):
            self._field.append(self._waiting.pop(0))

    def _drop_twins(self) -> None:
        distinct: list[Contender] = []
        for contender in self._field:
            twins = [better for better in distinct if better.endings == contender.endings]
            if twins:
                contender.results = twins[0].results  # now and in the rounds to come
            else:
                distinct.append(contender)
        self._field = distinct

    def _drop_stragglers(self) -> None:
        leader = self._field[0]
        self._field = [leader] + [
            contender for contender in self._field[1:] if self._may_overtake(contender, leader)
        ]

    def _may_overtake(self, contender: Contender, leader: Contender) -> bool:
        gaps = [contender.results[at] - leader.results[at] for at in range(self._rounds)]
        mean = sum(gaps) / len(gaps) if gaps else 0.0
        squares = _TRUST_IN_NOISE * self._noise**2 + sum([(gap - mean) ** 2 for gap in gaps])
        samples = self._trust + self._rounds
        error = math.sqrt(squares / (_TRUST_IN_NOISE + self._rounds) / samples)
        gap = self._estimate(leader, self._rounds) - self._estimate(contender, self._rounds)
        return _DOUBT * error - gap > _TRIFLE * self._scale

    def _estimate(self, contender: Contender, rounds: int) -> float:
        total = self._trust * contender.searched + sum(contender.results[:rounds])
        return total / (self._trust + rounds)

    def _play_out(self, contender: Contender) -> None:
        number = len(contender.results)
        world = self._dealer.deal(Rng(self._seed, 1 + number))
        playout = Playout(world, self._seat, self._evaluator)
        playout.follow(contender.move, self._search.best_move_at)
        ending = int(fingerprint(world, self._seat))
        worth = self._known_result(number, ending)
        if worth is None:
            worth = playout.worth_after_next_turn()
        self._iterations += 1 + playout.decisions
        contender.endings.append(ending)
        contender.results.append(worth)

    def _known_result(self, number: int, ending: int) -> float | None:
        for other in self._field:
            if len(other.endings) > number and other.endings[number] == ending:
                return other.results[number]
        return None
