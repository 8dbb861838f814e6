"""Which games count for the player's record, and which of those are rated."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.paths import Home
from jambo_tui.progress.rivals import rating_of
from jambo_tui.replay import Recorder, Replay, ReplayError, library
from jambo_tui.replay.framing import SUFFIX
from jambo_tui.replay.library import Summary
from jambo_tui.replay.recorder import time_stamp
from jambo_tui.replay.records import Aid, own_seat

_AFTER_AID = {
    "hint": "you took a hint",
    "tutor": "the tutor helps",
    "undo": "you undid a move",
    "reveal": "hidden cards seen",
    "fork": "tried in a copy",
    "unsaved": "it is not saved",
}


class AidQuestion(NamedTuple):
    text: str
    declining: str
    accepting: str


UNRATING = "Make this game unrated?"
NO_CHANGE = "Win or lose, your rating then stays as it is."
QUESTIONS: dict[Aid, AidQuestion] = {
    "hint": AidQuestion(f"A hint is help. {NO_CHANGE}", "Keep it rated", "Take the hint"),
    "undo": AidQuestion(f"An undo is help. {NO_CHANGE}", "Keep it rated", "Undo"),
    "tutor": AidQuestion(
        f"The tutor is switched on, and that is help. {NO_CHANGE}",
        "Keep it rated, without the tutor",
        "Use the tutor",
    ),
}


def is_own(game: Summary, identity: str | None = None) -> bool:
    """Whether it is a freshly dealt game that the player played, which their record counts."""
    return (
        game.kind in ("ai", "online")
        and game.fresh
        and not game.is_sample
        and own_seat(game.players, identity) is not None
    )


def why_unrated(game: Summary) -> str:
    """In few enough words for the table. Empty if it is rated."""
    if game.kind != "ai" or game.is_sample:
        return "not against an AI"
    if not game.fresh:
        return "seed or position" if game.daily is None else "practice"
    if RULESETS[game.variant].is_solo:
        return "a solo game"
    if opponent_rating(game) is None or game.has_substitute:
        return "unrated opponent"
    return _AFTER_AID.get(game.aid, "you had help") if game.aid else ""


def opponent_rating(game: Summary) -> int | None:
    return next((rating_of(each.opponent) for each in game.players if each.opponent), None)


def is_rated(replay: Replay) -> bool:
    return not why_unrated(library.summary_of(replay))


def label(replay: Replay) -> str:
    if reason := why_unrated(library.summary_of(replay)):
        return f"Unrated: {reason}"
    return "Rated game" if replay.header.daily is None else "Rated daily deal"


def games_at_stake(home: Home, replay: Replay, path: Path | None) -> list[Summary]:
    """The player's unfinished rated games of which this replay is the file, or a copy."""
    paths = set(home.replays.glob(f"{time_stamp(replay.header)}-*{SUFFIX}"))
    if path is not None and path.resolve().parent == home.replays.resolve():
        paths.add(path)
    return [
        game
        for game in map(library.summarize, paths)
        if isinstance(game, Summary) and game.date == replay.header.date
        if not game.finished and not why_unrated(game)
    ]


def make_unrated(games: list[Summary], aid: Aid) -> None:
    """ReplayError says why it cannot be done, and then the help must not be given."""
    for game in games:
        with closing(Recorder.reopen(game.path)) as recorder:
            if not recorder.replay.finished:
                recorder.hint(own_seat(game.players) or 0, aid)
        if recorder.problem:
            raise ReplayError(recorder.problem)
