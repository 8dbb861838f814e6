"""All that follows from a player's results: rating, wins and losses, best scores, daily deals."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.opponents import title_of
from jambo_tui.paths import Home
from jambo_tui.progress import rated_games, results
from jambo_tui.progress.climb import Climb
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.results import GameResult
from jambo_tui.progress.rivals import Rival
from jambo_tui.replay import Player
from jambo_tui.replay.library import ReplayFile, Summary, scan

NEWEST = 50  # replays, for a quick look

_ALIASES = {"mcts": "mcts:normal"}
_BEST_SCORES = 5  # for each variant


@dataclass
class WinLossRecord:
    results: list[bool] = field(default_factory=list)  # True for a win, oldest first
    with_hints: int = 0
    streak: int = 0  # the current one: wins, or below zero losses
    best_streak: int = 0
    quickest_win: int | None = None  # in the player's own turns, of a game that was played out

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(self.results)

    @property
    def losses(self) -> int:
        return self.games - self.wins

    def add(self, game: GameResult) -> None:
        self.results.append(game.won)
        self.with_hints += game.with_hints
        self.streak = max(self.streak, 0) + 1 if game.won else min(self.streak, 0) - 1
        self.best_streak = max(self.best_streak, self.streak)
        if game.won and game.gold is not None:
            self.quickest_win = min(game.turns, self.quickest_win or game.turns)


class Score(NamedTuple):
    """Of a game against a Dummy."""

    won: bool
    gold: int  # the winner's
    date: datetime  # when the game began, which tells it from any other
    with_hints: bool

    def __str__(self) -> str:
        return f"won with {self.gold}" if self.won else f"lost to {self.gold}"


class RatingChange(NamedTuple):
    game: GameResult
    before: Rating
    after: Rating


class PlayerRecord:
    def __init__(
        self, games: Sequence[GameResult] = (), problem: str = "", may_lack_today: bool = False
    ) -> None:
        self.climb = Climb(games)
        games = [game for game in games if game.climb != "trial"]  # which counts only for its star
        self.games = games  # in the order of logging
        self.may_lack_today = may_lack_today
        self.problem = problem  # a sentence about a log that cannot be read or written
        self.overall = WinLossRecord()
        self._against: dict[Player, WinLossRecord] = {}  # by `_opponent_key`
        self.best_scores = _best_scores(games)
        self.dailies: dict[date, GameResult] = {game.daily: game for game in games if game.daily}
        self.rating = Rating()
        self.history: list[RatingChange] = []
        for game in games:
            self.overall.add(game)
            self._against.setdefault(_opponent_key(game.opponent), WinLossRecord()).add(game)
            if game.opponent_rating is not None:
                after = self.rating.after(Rating(game.opponent_rating, 0), game.won)
                self.history.append(RatingChange(game, self.rating, after))
                self.rating = after

    @property
    def next_rival(self) -> Rival | None:
        """Whom to play next: never one who is beaten, and so None once they all are."""
        return self.climb.next_rival

    def against(self, opponent: str) -> WinLossRecord:
        return self._against.get(_opponent_key(Player("", opponent)), WinLossRecord())

    def most_played(self) -> list[tuple[str, WinLossRecord]]:
        """Each opponent's name and the record against them."""
        named = [
            (player.name if player.opponent is None else title_of(player.opponent), tally)
            for player, tally in self._against.items()
        ]
        return sorted(named, key=lambda each: -each[1].games)


def load_record(
    home: Home,
    games: Iterable[ReplayFile] = (),
    identity: str | None = None,
    without: Container[float] = (),
) -> PlayerRecord:
    """It logs any new results first. It never raises, and an app calls it in a thread.

    `without` has the times at which games began whose results were taken back.
    """
    log = results.update(home, games, identity)
    counted = [each for each in log.entries if each.begun.timestamp() not in without]
    return PlayerRecord(counted, log.problem, log.may_lack_today)


def quick_record(home: Home, newest: Sequence[ReplayFile] | None = None) -> PlayerRecord:
    """Like `load_record`, but it reads all replays only if one of the newest is not yet logged."""
    games = results.logged(home)
    known = {game.begun for game in games if not game.awaits_goal}
    is_behind = any(
        isinstance(each, Summary) and results.is_logged(each) and each.date not in known
        for each in (scan(home.replays, limit=NEWEST) if newest is None else newest)
    )
    return load_record(home) if is_behind else PlayerRecord(games)


def record_after(home: Home, game: Summary) -> PlayerRecord:
    """Like `load_record`. A rated game counts only from its saved replay, as its label says."""
    return load_record(home, [game] if rated_games.why_unrated(game) else [])


def score_of(game: GameResult) -> Score | None:
    """Only a game against a Dummy that was played out has one."""
    ruleset = RULESETS.get(game.variant)
    if ruleset is None or not ruleset.is_solo or game.gold is None:
        return None
    return Score(game.won, game.gold[0 if game.won else 1], game.begun, game.with_hints)


def _best_scores(games: Iterable[GameResult]) -> dict[str, list[Score]]:
    """By variant, the best first."""
    found: dict[str, list[Score]] = {}
    for game in games:
        if score := score_of(game):
            found.setdefault(game.variant, []).append(score)
    return {variant: sorted(scores, key=_rank)[:_BEST_SCORES] for variant, scores in found.items()}


def _rank(score: Score) -> tuple[object, ...]:
    return not score.won, -score.gold if score.won else score.gold, score.date


def _opponent_key(player: Player) -> Player:
    """An AI is known by its `opponent` alone."""
    if player.opponent is None:
        return player
    return Player("", _ALIASES.get(player.opponent, player.opponent))
