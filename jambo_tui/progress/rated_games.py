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
    heading: str
    text: str
    declining: str
    accepting: str


_OFFERS = {  # what is help, and the words that decline and accept it
    "hint": ("A hint is help.", "no hint", "Take the hint"),
    "tutor": ("The tutor is switched on, and that is help.", "no tutor", "Use the tutor"),
}


def is_own(game: Summary, identity: str | None = None) -> bool:
    """Whether it is a freshly dealt game that the player played, which their record counts."""
    return (
        game.kind in ("ai", "online")
        and game.fresh
        and not game.is_sample
        and own_seat(game.players, identity) is not None
    )


def is_trial(game: Summary) -> bool:
    return game.climb == "trial" and not (game.is_sample or game.has_substitute)


def why_unrated(game: Summary) -> str:
    """In few enough words for the table. Empty if it is rated, if only as a loss."""
    if game.kind != "ai" or game.is_sample:
        return "not against an AI"
    if is_trial(game):
        return "a trial"
    if not game.fresh:
        return "seed or position" if game.daily is None else "practice"
    if RULESETS[game.variant].is_solo:
        return "a solo game"
    if opponent_rating(game) is None or game.has_substitute:
        return "unrated opponent"
    return _AFTER_AID.get(game.aid, "you had help") if game.aid and not game.is_aid_late else ""


def opponent_rating(game: Summary) -> int | None:
    return next((rating_of(each.opponent) for each in game.players if each.opponent), None)


def can_gain(game: Summary) -> bool:
    """Whether a win would be rated or pass a trial, and so whether help has a cost."""
    return not game.aid and (is_trial(game) or not why_unrated(game))


def is_rated(recorder: Recorder) -> bool:
    """Whether a loss would be recorded and rated."""
    return not recorder.problem and not why_unrated(library.summary_of(recorder.replay))


def label(recorder: Recorder) -> str:
    game = library.summary_of(recorder.replay)
    if is_trial(game):
        return "Trial: no star after help" if game.aid else "Trial: win for a star"
    if not is_rated(recorder):
        return f"Unrated: {why_unrated(game) or _AFTER_AID['unsaved']}"
    if game.aid:
        return "Rated only if you lose"
    return "Rated game" if game.daily is None else "Rated daily deal"


def cost_of_help(game: Summary) -> str:
    if is_trial(game):
        return "This try at the trial then earns no star."
    goal = " The rival's goal will earn no star." * (game.climb is not None)
    if _is_too_late_to_unrate(game):
        return f"A win will then not raise your rating, but a loss will still lower it.{goal}"
    return f"The game is then unrated: win or lose, your rating stays as it is.{goal}"


def question_before(aid: Aid, game: Summary) -> AidQuestion:
    text, declining, accepting = _OFFERS[aid]
    is_late = _is_too_late_to_unrate(game)
    heading = "Rate this game only if you lose?" if is_late else "Make this game unrated?"
    keep = "Keep it rated"
    if is_trial(game):
        heading, keep = "Play on for no star?", "Play for the star"
    return AidQuestion(heading, f"{text} {cost_of_help(game)}", f"{keep}: {declining}", accepting)


def _is_too_late_to_unrate(game: Summary) -> bool:
    return game.is_past_first_turn(own_seat(game.players) or 0)


def games_at_stake(home: Home, replay: Replay, path: Path | None) -> list[Summary]:
    """The player's unfinished games that help would cost, of which this is the file or a copy."""
    paths = set(home.replays.glob(f"{time_stamp(replay.header)}-*{SUFFIX}"))
    if path is not None and path.resolve().parent == home.replays.resolve():
        paths.add(path)
    return [
        game
        for game in map(library.summarize, paths)
        if isinstance(game, Summary) and game.date == replay.header.date
        if not game.finished and can_gain(game)
    ]


def record_help(games: list[Summary], aid: Aid) -> None:
    """ReplayError says why it cannot be done, and then the help must not be given."""
    for game in games:
        with closing(Recorder.reopen(game.path)) as recorder:
            if not recorder.replay.finished:
                recorder.hint(own_seat(game.players) or 0, aid)
        if recorder.problem:
            raise ReplayError(recorder.problem)
