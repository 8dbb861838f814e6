"""What is kept of each review of the player's own games. It outlasts the replay and the review."""

import base64
import os
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from jambo_tui.coach.advice import Plan
from jambo_tui.coach.review import Choice, DecisionKind, Review
from jambo_tui.paths import Home
from jambo_tui.progress.log import AppendLog
from jambo_tui.replay import Replay, ReplayError
from jambo_tui.replay.framing import Frames, read_file
from jambo_tui.replay.reader import parse
from jambo_tui.replay.records import GameKind, Player, own_seat
from jambo_tui.text.sanitize import printable

LATEST_WITH_KINDS = 20  # games

_MOST_DRILLS = 5  # from one game
_MOST_GAMES_WITH_DRILLS = 30
_MOST_REPLAY_BYTES = 100_000  # many times a usual game
_AGAINST_SOMEBODY = ("ai", "online")


class KindTally(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    choices: int
    faults: int  # those that got a grade
    loss: float  # of all of them, in chance to win


class Mistake(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    upto: int  # how many of the replay's steps come before it
    place: int  # the number of the move before it
    kind: DecisionKind
    played: Plan
    best: Plan

    @property
    def loss(self) -> float:
        return self.best.chance - self.played.chance


class ReviewedGame(BaseModel):
    begun: AwareDatetime  # it tells games apart
    opponent: str = ""
    seat: int = Field(default=0, ge=0, le=1)
    accuracy: int | None = None  # None if the player had no choice to make
    kinds: dict[DecisionKind, KindTally] = {}
    mistakes: list[Mistake] = []
    replay_file: str = ""  # in Base64, if there are mistakes to deal back
    expires: bool = False  # its drills give way to those of later reviews

    @property
    def choices(self) -> int:
        return sum(tally.choices for tally in self.kinds.values())

    @property
    def occasion(self) -> str:
        date = self.begun.astimezone()
        return f"{date.day} {date:%B}, against {printable(self.opponent, 40)}"

    def replay(self) -> Replay:
        """A ValueError or a ReplayError says that it is damaged."""
        return parse(Frames(base64.b64decode(self.replay_file)))


class LearnedDrill(BaseModel):
    game: AwareDatetime
    upto: int


def learned_drills(home: Home) -> AppendLog[LearnedDrill]:
    return AppendLog(home.drills, LearnedDrill)


def reviewed_games(home: Home) -> AppendLog[ReviewedGame]:
    return AppendLog(home.reviewed_games, ReviewedGame)


def waiting_drills(home: Home) -> int:
    games = reviewed_games(home).read().entries
    drills = {(game.begun, mistake.upto) for game in games for mistake in game.mistakes}
    return len(drills - {(each.game, each.upto) for each in learned_drills(home).read().entries})


def seat_to_study(
    kind: GameKind, players: tuple[Player, Player], identity: str | None
) -> int | None:
    return own_seat(players, identity) if kind in _AGAINST_SOMEBODY else None


def keep(home: Home, path: Path, replay: Replay, review: Review, identity: str | None) -> str:
    """Note a review, if the game is the player's own and new. Returns a problem, if any."""
    seat = seat_to_study(replay.header.kind, replay.players, identity)
    is_own = os.path.realpath(path.parent) == os.path.realpath(home.replays)
    if seat is None or not is_own:
        return ""
    log = reviewed_games(home)
    known, problem, _ = log.read()
    if any(game.begun == replay.header.date for game in known):
        return problem
    costliest = sorted(review.faults_of(seat), key=lambda each: -each.verdict.loss)[:_MOST_DRILLS]
    replay_file = _encoded(path) if costliest else ""
    game = ReviewedGame(
        begun=replay.header.date,
        opponent=replay.players[1 - seat].name,
        seat=seat,
        accuracy=review.accuracy(seat),
        kinds=_tallies(review.choices_of(seat)),
        mistakes=[_mistake(choice) for choice in costliest if replay_file],
        replay_file=replay_file,
        expires=bool(replay_file),
    )
    problem = log.append(game) or problem
    learned = {(each.game, each.upto) for each in learned_drills(home).read().entries}
    log.revise(lambda games: _trimmed(games, learned))
    return problem


def _trimmed(games: list[ReviewedGame], learned: set[tuple[datetime, int]]) -> list[ReviewedGame]:
    """Each game with no more than the drills that wait, and the figures that are still shown."""
    latest = sorted(game.begun for game in games if game.accuracy is not None)[-LATEST_WITH_KINDS:]
    trimmed, with_drills = [], 0
    for game in reversed(games):
        waiting = [each for each in game.mistakes if (game.begun, each.upto) not in learned]
        with_drills += bool(waiting)
        kept: dict[str, object] = {
            "mistakes": waiting,
            "kinds": game.kinds if game.begun in latest else {},
        }
        if not waiting or (game.expires and with_drills > _MOST_GAMES_WITH_DRILLS):
            kept |= {"mistakes": [], "replay_file": "", "expires": False}
        trimmed.append(game.model_copy(update=kept))
    return trimmed[::-1]


def _encoded(path: Path) -> str:
    try:
        data = read_file(path)
    except ReplayError:  # it was deleted during the review
        return ""
    return base64.b64encode(data).decode() if len(data) <= _MOST_REPLAY_BYTES else ""


def _tallies(choices: list[Choice]) -> dict[DecisionKind, KindTally]:
    by_kind: defaultdict[DecisionKind, list[Choice]] = defaultdict(list)
    for choice in choices:
        by_kind[choice.kind].append(choice)
    return {
        kind: KindTally(
            choices=len(alike),
            faults=sum(each.verdict.grade is not None for each in alike),
            loss=round(sum(each.verdict.loss for each in alike), 4),
        )
        for kind, alike in by_kind.items()
    }


def _mistake(choice: Choice) -> Mistake:
    return Mistake(
        upto=choice.upto,
        place=choice.place,
        kind=choice.kind,
        played=choice.verdict.played,
        best=choice.verdict.best,
    )
