"""All that follows from a player's results: rating, wins and losses, best scores, daily deals."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from jambo_tui.paths import Home
from jambo_tui.progress import ladder, rated_games, results
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.results import GameResult
from jambo_tui.progress.rivals import Rival
from jambo_tui.progress.scores import best_scores
from jambo_tui.progress.statistics import WinLossRecord, opponent_key, statistics
from jambo_tui.replay import Player
from jambo_tui.replay.library import ReplayFile, Summary


class RatingChange(NamedTuple):
    game: GameResult
    before: Rating
    after: Rating


class PlayerRecord:
    def __init__(
        self, games: Sequence[GameResult] = (), problem: str = "", may_lack_today: bool = False
    ) -> None:
        self.games = games  # in the order of logging
        self.may_lack_today = may_lack_today
        self.problem = problem  # a sentence about a log that cannot be read or written
        self.statistics = statistics(games)
        self.best_scores = best_scores(games)
        self.dailies: dict[date, GameResult] = {game.daily: game for game in games if game.daily}
        self.rating = Rating()
        self.history: list[RatingChange] = []
        for game in games:
            if game.opponent_rating is not None:
                after = self.rating.after(Rating(game.opponent_rating, 0), game.won)
                self.history.append(RatingChange(game, self.rating, after))
                self.rating = after

    @property
    def next_rival(self) -> Rival:
        return ladder.next_rival(self.rating)

    def against(self, opponent: str) -> WinLossRecord:
        return self.statistics.against.get(opponent_key(Player("", opponent)), WinLossRecord())


def load_record(
    home: Home, games: Iterable[ReplayFile] = (), identity: str | None = None
) -> PlayerRecord:
    """It logs any new results first. It never raises, and an app calls it in a thread."""
    return PlayerRecord(*results.update(home, games, identity))


def record_after(home: Home, game: Summary) -> PlayerRecord:
    """Like `load_record`. A rated game counts only from its saved replay, as its label says."""
    return load_record(home, [game] if rated_games.why_unrated(game) else [])
