"""Deciding between moves that the search finds nearly equal, by playing through the next own turn.

The search stops at the end of the turn, where the evaluator is a gold or two out, and far more near
the end of the game. Playing on shows what a hand is good for, but is noisy. So every contender
meets the same worlds, and luck largely cancels. Each playout goes to the move that might beat the
leader by most, so a small budget settles the close calls and a large one tries long shots too.
"""

import math
from collections.abc import Callable
from operator import itemgetter
from typing import Final

from ai.evaluation.evaluator import Evaluator, steepness
from ai.search.determinization import Dealer
from ai.search.ismcts import Search
from ai.search.playout import Playout
from ai.search.tree import Edge
from ai.state_hash import fingerprint
from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.information_set import InformationSet

SEARCH_SHARE: Final = 0.35  # of a budget; the runoff has the rest

_ENDGAME_GOLD: Final = 42
# Of the difference between two moves, in an even game: in one playout, and in the search's verdict.
_NOISE: Final = 0.11
_ENDGAME_NOISE: Final = 0.24
_ERROR: Final = 0.03
_ENDGAME_ERROR: Final = 0.085
_TRUST_IN_NOISE: Final = 6.0  # how many worlds the usual noise is worth, beside the measured
_DOUBT: Final = 3.0  # standard errors. So many, as the search is now and then far out.
_TRIFLE: Final = 0.01  # a gain that is not worth playing for, even at best
_TWIN_WORLDS: Final = 3  # moves whose turns end alike this often are one plan in another order


class Contender:
    def __init__(self, edge: Edge) -> None:
        self.move: Final = edge.move
        self.searched: Final = edge.worth
        self.results: list[float] = []
        self.endings: Final[list[int]] = []  # for each world, the fingerprint after this turn


class Runoff:
    def __init__(
        self, search: Search, knowledge: InformationSet, evaluator: Evaluator, seed: int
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
        self._entries: Final = [Contender(edge) for edge in search.ranking()]
        self._field: Final = self._entries.copy()  # less the twins
        self._leader = self._entries[0]  # no other has met more worlds
        self._iterations = search.iterations

    def run(self, may_go_on: Callable[[int], bool]) -> None:
        """Until the leader is safe. `may_go_on` is told the iterations, the search's included."""
        while (challenger := self._challenger()) is not None and may_go_on(self._iterations):
            if len(challenger.results) == len(self._leader.results):
                self._play_out(self._leader)
            else:
                self._play_out(challenger)
                self._judge(challenger)

    def best_move(self) -> Move:
        return self._leader.move

    def ranking(self) -> list[tuple[Move, float]]:
        """Every move with its worth, best first. Each is compared in the worlds that it met."""
        leader = self._leader
        top = self._estimate(leader, len(leader.results))
        others = [
            (contender.move, top - max(self._gap(contender), 0.0))
            for contender in self._entries
            if contender is not leader
        ]
        return [(leader.move, top), *sorted(others, key=itemgetter(1), reverse=True)]

    def _challenger(self) -> Contender | None:
        best: Contender | None = None
        best_hope = _TRIFLE * self._scale
        for contender in self._field:
            if contender is not self._leader:
                gap = self._gap(contender)
                if gap < 0:
                    return contender  # it is ahead so far, and must meet the leader's other worlds
                hope = _DOUBT * self._error(contender) - gap
                if hope > best_hope:
                    best, best_hope = contender, hope
        return best

    def _judge(self, challenger: Contender) -> None:
        twin = self._twin_of(challenger)
        if twin is not None:
            challenger.results = twin.results  # now and in the worlds to come
            self._field.remove(challenger)
        elif len(challenger.results) == len(self._leader.results) and self._gap(challenger) < 0:
            self._leader = challenger

    def _twin_of(self, contender: Contender) -> Contender | None:
        if len(contender.endings) == _TWIN_WORLDS:
            for other in self._field:
                if other is not contender and other.endings[:_TWIN_WORLDS] == contender.endings:
                    return other
        return None

    def _gap(self, contender: Contender) -> float:
        """How far it is behind the leader, in the worlds that it has met."""
        worlds = len(contender.results)
        return self._estimate(self._leader, worlds) - self._estimate(contender, worlds)

    def _error(self, contender: Contender) -> float:
        """The standard error of its gap."""
        worlds = len(contender.results)
        gaps = [self._leader.results[at] - contender.results[at] for at in range(worlds)]
        mean = sum(gaps) / worlds if gaps else 0.0
        squares = _TRUST_IN_NOISE * self._noise**2 + sum([(gap - mean) ** 2 for gap in gaps])
        return math.sqrt(squares / (_TRUST_IN_NOISE + worlds) / (self._trust + worlds))

    def _estimate(self, contender: Contender, worlds: int) -> float:
        total = self._trust * contender.searched + sum(contender.results[:worlds])
        return total / (self._trust + worlds)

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
