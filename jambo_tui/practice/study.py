"""What the reviews of a player's games add up to, and what to do next."""

import asyncio
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, Self

from jambo_tui.coach.review import DecisionKind
from jambo_tui.engine import View
from jambo_tui.paths import Home
from jambo_tui.practice.own_games import (
    LATEST_WITH_KINDS,
    LearnedDrill,
    Mistake,
    ReviewedGame,
    learned_drills,
    reviewed_games,
    seat_to_study,
)
from jambo_tui.practice.series import PracticeSeries
from jambo_tui.replay import Cursor, Perspective, ReplayError, library
from jambo_tui.replay.transcript import log_of, names_of
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import plural


class Drill(NamedTuple):
    game: ReviewedGame
    mistake: Mistake

    @property
    def key(self) -> tuple[datetime, int]:
        return self.game.begun, self.mistake.upto


class PosedDrill(NamedTuple):
    drill: Drill
    view: View
    names: tuple[str, str]
    log: list[Line]


class DrillSeries(PracticeSeries):
    """One sitting. A drill that is missed or skipped goes to the back of the queue."""

    def __init__(self, home: Home, drills: Iterable[Drill]) -> None:
        super().__init__()
        self._home = home
        self._queue = deque(drills)

    @property
    def left(self) -> int:
        return len(self._queue)

    async def pose(self) -> PosedDrill | None:
        """None once all are learned."""
        while self._queue:
            self._queue.rotate(-1)
            try:
                return await asyncio.to_thread(_posed, self._queue[-1])
            except (ReplayError, ValueError):  # its game does not fit this release's rules
                self._queue.pop()
        return None

    def learn(self, drill: Drill) -> asyncio.Future[str]:
        self._queue.remove(drill)
        entry = LearnedDrill(game=drill.game.begun, upto=drill.mistake.upto)
        return self._save(partial(learned_drills(self._home).append, entry))


def _posed(drill: Drill) -> PosedDrill:
    replay, seat, mistake = drill.game.replay(), drill.game.seat, drill.mistake
    cursor = Cursor(replay, identity=replay.players[seat].identity)
    log = [line for number, line in log_of(cursor, Perspective(seat)) if number <= mistake.place]
    return PosedDrill(drill, replay.game_after(mistake.upto).view(seat), names_of(replay), log)


KIND_TITLES: dict[DecisionKind, str] = {
    "drawing": "Drawing",
    "buying": "Buying",
    "selling": "Selling",
    "stands": "Stands",
    "utilities": "Utilities",
    "people": "People",
    "animals": "Animals",
    "auction": "Auctions",
    "reaction": "Reactions",
    "ending": "The ending",
}
ALL_LEARNED = "You have got every one of these drills right."

_LATEST_FOR_ACCURACY = 5
_REVIEWED_AT_ONCE = 5
_NEWEST_REPLAYS = 200  # older ones are not offered for review


class KindCost(NamedTuple):
    kind: DecisionKind | None  # None for all together
    points: float  # of the chance to win, in an average game
    choices: int
    faults: int
    drills: int

    @property
    def title(self) -> str:
        return "All decisions" if self.kind is None else KIND_TITLES[self.kind]


@dataclass(frozen=True)
class Study:
    games: Sequence[ReviewedGame]  # the oldest first
    drills: Sequence[Drill]  # those that are waiting, the costliest first
    learned: int
    unreviewed: Sequence[Path]  # the newest first
    problem: str

    @classmethod
    def read(cls, home: Home, identity: str | None) -> Self:
        entries, problem, _ = reviewed_games(home).read()
        known = {game.begun: game for game in reversed(entries)}
        games = [known[date] for date in sorted(known) if known[date].accuracy is not None]
        learned, other_problem, _ = learned_drills(home).read()
        done = {(each.game, each.upto) for each in learned}
        drills = [Drill(game, mistake) for game in games for mistake in game.mistakes]
        waiting = [drill for drill in drills if drill.key not in done]
        waiting.sort(key=lambda drill: -drill.mistake.loss)
        unreviewed = [
            game.path
            for game in library.scan(home.replays, limit=_NEWEST_REPLAYS)
            if isinstance(game, library.Summary) and game.finished and game.date not in known
            if seat_to_study(game.kind, game.players, identity) is not None
        ]
        return cls(games, waiting, len(done), unreviewed, problem or other_problem)

    @property
    def accuracies(self) -> list[int]:
        return [game.accuracy or 0 for game in self.games]

    @property
    def to_review(self) -> Sequence[Path]:
        return self.unreviewed[:_REVIEWED_AT_ONCE]

    @property
    def review_offer(self) -> str:
        """To follow the word "review"."""
        count, rest = len(self.to_review), len(self.unreviewed) - len(self.to_review)
        return f"the latest {count} of {count + rest} games" if rest else plural(count, "new game")

    def drills_of(self, kind: DecisionKind | None) -> list[Drill]:
        return [drill for drill in self.drills if kind in (None, drill.mistake.kind)]

    def costs(self) -> list[KindCost]:
        """In the latest games: all decisions together, then each kind, the costliest first."""
        if not self.games:
            return []
        costs = [cost for cost in map(self._cost, KIND_TITLES) if cost.choices or cost.drills]
        return [self._cost(None), *sorted(costs, key=lambda cost: -cost.points)]

    def findings(self) -> list[str]:
        """In sentences, the most general first."""
        if not self.games:
            return [_how_to_begin(len(self.unreviewed))]
        return [self._accuracy_finding(), self._cost_finding(), self._drill_finding()]

    def _cost(self, kind: DecisionKind | None) -> KindCost:
        games = self.games[-LATEST_WITH_KINDS:]
        tallies = [t for game in games for each, t in game.kinds.items() if kind in (None, each)]
        return KindCost(
            kind,
            100 * sum(tally.loss for tally in tallies) / len(games),
            sum(tally.choices for tally in tallies),
            sum(tally.faults for tally in tallies),
            len(self.drills_of(kind)),
        )

    def _accuracy_finding(self) -> str:
        latest = self.games[-_LATEST_FOR_ACCURACY:]
        before = self.games[:-_LATEST_FOR_ACCURACY][-_LATEST_FOR_ACCURACY:]
        games = "one reviewed game" if len(latest) == 1 else f"latest {len(latest)} reviewed games"
        trend = f", after {_mean_accuracy(before):.0f} before them" if before else ""
        return f"Your accuracy is {_mean_accuracy(latest):.0f} of 100 in your {games}{trend}."

    def _cost_finding(self) -> str:
        worst = self.costs()[1]
        if not (points := round(worst.points)):
            return "No kind of decision costs you much."
        return f"You lose most on {worst.title.lower()}: {plural(points, 'point')} a game."

    def _drill_finding(self) -> str:
        learned = f" You have put {self.learned} right." if self.learned else ""
        if not self.drills:
            return f"No mistake is waiting.{learned} Each new review can add some."
        verb = "is" if len(self.drills) == 1 else "are"
        return f"{plural(len(self.drills), 'mistake')} {verb} waiting to be drilled.{learned}"


def _mean_accuracy(games: Sequence[ReviewedGame]) -> float:
    """Each decision counts once, so that a game of one move weighs little."""
    return fmean([game.accuracy or 0 for game in games], [game.choices or 1 for game in games])


def _how_to_begin(finished_games: int) -> str:
    what_for = "That shows your accuracy and what costs you most, and deals your mistakes back."
    if finished_games:
        return f"None of your games has a review yet. Have the coach review them. {what_for}"
    first = "Finish a game against an AI, the Dummy or a person on a server"
    return f"You have no reviews yet. {first}, then come back and have it reviewed. {what_for}"
