"""A player's best scores against each Dummy, in a file that outlives their replays."""

import os
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import AwareDatetime, BaseModel, Field, StrictBool, ValidationError

from jambo_tui.engine.core.state import DUMMY
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.files import read_json, replace_file
from jambo_tui.paths import Home
from jambo_tui.replay import library
from jambo_tui.replay.framing import cause_of
from jambo_tui.replay.header import own_seat
from jambo_tui.replay.library import ReplayFile, Summary
from jambo_tui.replay.records import Replay
from jambo_tui.replay.statistics import counts
from jambo_tui.text.sanitize import printable

KEPT = 5  # for each variant
_VERSION = 1
_LOCK_SECONDS = 2.0
_PLACES = ("best yet", "second best", "third best", "fourth best", "fifth best")


class Score(BaseModel, frozen=True):
    won: StrictBool
    gold: Annotated[int, Field(strict=True, ge=0, le=9999)]  # the winner's
    date: AwareDatetime  # when the game began, which tells it from any other
    with_hints: StrictBool = False

    def __str__(self) -> str:
        return f"won with {self.gold}" if self.won else f"lost to {self.gold}"


BestScores = dict[str, list[Score]]  # by variant, the best first


class _ScoresFile(BaseModel):
    version: Annotated[int, Field(strict=True, ge=1)]
    scores: BestScores


class Scoreboard(NamedTuple):
    best: BestScores
    problem: str = ""  # why they could not be kept


def update(home: Home, games: Iterable[ReplayFile], identity: str | None = None) -> Scoreboard:
    """Add those of the games that count, and the first time all of the player's replays.

    It never raises, and never replaces a file that it cannot read.
    """
    if not os.path.exists(home.scores):  # noqa: PTH110 (`Path.exists` can raise)
        games = [*library.scan(home.replays), *games]
    found: BestScores = {}
    for game in games:
        if isinstance(game, Summary) and counts(game, identity) and (score := score_of(game)):
            found.setdefault(game.variant, []).append(score)
    best = _merged({}, found)
    try:
        stored = _read(home)
        best = _merged(stored, found)
        return Scoreboard(best if best == stored else _write(home, found))
    except TimeoutError:
        cause = "another copy of Jambo has locked it"
    except OSError as error:
        cause = cause_of(error)
    except ValueError as error:
        cause = str(error)
    return Scoreboard(best, printable(f"Best scores are not kept. {home.scores.name}: {cause}."))


def score_of(game: Summary) -> Score | None:
    """Only a game against a Dummy that was played out has one."""
    if not RULESETS[game.variant].is_solo or game.gold is None or game.winner is None:
        return None
    gold, with_hints = game.gold[game.winner], game.hints > 0
    return Score(won=game.winner != DUMMY, gold=gold, date=game.date, with_hints=with_hints)


def report(home: Home, replay: Replay, identity: str | None = None) -> str:
    """Keep a finished game's score, and tell how it ranks. Empty if the player has no score."""
    game = library.summary_of(replay)
    score = score_of(game)
    if score is None or own_seat(game.players, identity) is None:
        return ""
    if not counts(game, identity):
        return f"Score: {score}. Only freshly dealt games count for your best scores."
    board = update(home, [game], identity)
    best = board.best[game.variant]
    if board.problem:
        return f"Score: {score}.\n{board.problem}"
    place = f", your {_PLACES[best.index(score)]}" if score in best else ""
    return (
        f"Score: {score}{place}.\nYour best against the {game.players[DUMMY].name}: {listed(best)}."
    )


def listed(scores: list[Score], hint_mark: str = "") -> str:
    """As in `won with 61, 57; lost to 50`."""
    groups = []
    for won, words in ((True, "won with"), (False, "lost to")):
        golds = [f"{each.gold}{hint_mark * each.with_hints}" for each in scores if each.won == won]
        groups += [f"{words} {', '.join(golds)}"] if golds else []
    return "; ".join(groups)


def _rank(score: Score) -> tuple[object, ...]:
    return not score.won, -score.gold if score.won else score.gold, score.date


def _merged(old: BestScores, new: BestScores) -> BestScores:
    merged = {}
    for variant in old | new:
        by_game = {score.date: score for score in old.get(variant, []) + new.get(variant, [])}
        merged[variant] = sorted(by_game.values(), key=_rank)[:KEPT]
    return merged


def _read(home: Home) -> BestScores:
    try:
        data = read_json(home.scores)
    except FileNotFoundError:
        return {}
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > _VERSION:
        raise ValueError("it is from a newer release of Jambo")
    try:
        return _ScoresFile.model_validate(data).scores
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part)[:30] for part in first["loc"]) or "the whole file"
        raise ValueError(f"{place} is not valid ({first['msg'].lower()})") from None


def _write(home: Home, found: BestScores) -> BestScores:
    import filelock  # slow to import, and of no use to those who only read

    home.data.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(home.data / ".scores.lock", timeout=_LOCK_SECONDS):
        # Another copy of the program may have written since the file was read.
        best = _merged(_read(home), found)
        content = _ScoresFile(version=_VERSION, scores=best).model_dump_json(indent=1)
        replace_file(home.scores, content.encode())
    return best
