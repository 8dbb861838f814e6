"""The log of a player's finished games, which outlives their replays."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import groupby
from typing import Self

from pydantic import AwareDatetime, BaseModel

from jambo_tui.files import replace_file
from jambo_tui.paths import Home
from jambo_tui.progress import rated_games
from jambo_tui.progress.goals import GOALS, PlayedGame
from jambo_tui.progress.log import AppendLog, LogContents
from jambo_tui.progress.rivals import rival_of
from jambo_tui.replay import Player, ReplayError, library, load
from jambo_tui.replay.framing import read_file
from jambo_tui.replay.library import ReplayFile, Summary
from jambo_tui.replay.records import ClimbKind, own_seat

GameId = tuple[datetime, str]


class GameResult(BaseModel, frozen=True):
    begun: AwareDatetime
    logged: AwareDatetime
    opponent: Player
    variant: str
    won: bool
    turns: int  # the player's own
    gold: tuple[int, int] | None = None  # the player's first; None if somebody gave up
    with_hints: bool = False
    aid: str = ""
    opponent_rating: int | None = None  # at the time, and only if the game was rated
    daily: date | None = None
    climb: ClimbKind | None = None
    met_goal: bool | None = None  # the rival's; known once the replay of a win has been read

    @classmethod
    def of(cls, game: Summary, seat: int, logged: datetime) -> Self:
        won = game.winner == seat
        is_rated = not rated_games.why_unrated(game) and not (won and game.aid)
        return cls(
            begun=game.date,
            logged=logged,
            opponent=game.players[1 - seat],
            variant=game.variant,
            won=won,
            turns=game.turns_of(seat),
            gold=game.gold and (game.gold[seat], game.gold[1 - seat]),
            with_hints=game.hints > 0,
            aid=game.aid,
            opponent_rating=rated_games.opponent_rating(game) if is_rated else None,
            daily=game.daily,
            climb=game.climb,
        )

    @property
    def id(self) -> GameId:
        return self.begun, self.opponent.opponent or self.opponent.name

    @property
    def awaits_goal(self) -> bool:
        """Whether it is a win against a rival whose replay has yet to be read for the goal."""
        is_open = self.won and self.met_goal is None and self.climb != "trial"
        return is_open and rival_of(self.opponent.opponent) is not None


def update(
    home: Home, games: Iterable[ReplayFile] = (), identity: str | None = None
) -> LogContents[GameResult]:
    """All results in the order of logging, after logging what is new in the replays or `games`."""
    log = AppendLog(home.results, GameResult)
    contents, now = log.read(), datetime.now(UTC)
    found = [
        (GameResult.of(game, own_seat(game.players, identity) or 0, now), game)
        for game in (*games, *library.scan(home.replays))
        if isinstance(game, Summary) and is_logged(game, identity)
    ]
    saved = {result.id: game for result, game in found}

    def judged(results: list[GameResult]) -> list[GameResult]:
        return [_with_goal(result, saved.get(result.id), identity) for result in results]

    old = judged(contents.entries)
    if old != contents.entries:  # an earlier release has logged them
        revised = dict(zip(contents.entries, old, strict=True))
        log.revise(lambda results: [revised.get(result, result) for result in results])
    known = {result.id for result in old}
    new = judged(_first_of_each([result for result, _ in found if result.id not in known]))
    problem = log.append(*new, key=lambda result: result.id)
    return contents._replace(
        entries=_first_of_each([*old, *new]), problem=contents.problem or problem
    )


def is_logged(game: Summary, identity: str | None = None) -> bool:
    return game.finished and (rated_games.is_own(game, identity) or rated_games.is_trial(game))


def logged(home: Home) -> list[GameResult]:
    """As `update`, without a look at the replays."""
    return _first_of_each(AppendLog(home.results, GameResult).read().entries)


def is_lost_by_deleting(game: ReplayFile) -> bool:
    """A daily deal has one first try, even if help has made that unrated."""
    if not isinstance(game, Summary) or game.finished or not rated_games.is_own(game):
        return False
    return game.daily is not None or not rated_games.why_unrated(game)


def delete_game(home: Home, entry: ReplayFile) -> str:
    """Delete a replay and keep its result. Returns the log's problem, or raises ReplayError."""
    game = library.summarize(entry.path)  # it may have been played on since it was listed
    if isinstance(game, Summary) and is_lost_by_deleting(game):
        game = replace(game, winner=1 - (own_seat(game.players) or 0))
    if not (isinstance(game, Summary) and is_logged(game)):
        library.delete(entry)
        return ""
    update(home)
    content = read_file(entry.path)
    library.delete(entry)  # first: it may be open elsewhere, or the disk may need the room
    problem = update(home, [game]).problem
    if any(game.date == each.begun for each in AppendLog(home.results, GameResult).read().entries):
        return problem
    with suppress(OSError):
        replace_file(entry.path, content)
        raise ReplayError(f"its result would be lost, as {problem.removesuffix('.')}")
    return problem


def _with_goal(result: GameResult, game: Summary | None, identity: str | None) -> GameResult:
    """With `met_goal`, if it awaits that and its replay can be read."""
    rival = rival_of(result.opponent.opponent)
    if game is None or rival is None or not result.awaits_goal:
        return result
    try:
        played = PlayedGame.of(load(game.path), own_seat(game.players, identity) or 0)
    except ReplayError:
        return result
    return result.model_copy(update={"met_goal": GOALS[rival.name].is_met(played)})


def _first_of_each(results: list[GameResult]) -> list[GameResult]:
    """Two copies of the program may both log a game, or both begin a day's first try."""
    first: dict[GameId | date, GameResult] = {}
    for _, logged_together in groupby(results, lambda each: each.logged):
        for result in sorted(logged_together, key=lambda each: each.begun):
            first.setdefault(result.daily or result.id, result)
    return list(first.values())
