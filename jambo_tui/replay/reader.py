"""Reading a replay, and making sure that it is a game of Jambo."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from jambo_tui.engine import Event, Game
from jambo_tui.engine.events import MoveMade
from jambo_tui.replay.framing import CorruptRecordError, Frames, ReplayError, read_file
from jambo_tui.replay.records import RECORDS, Header, Played, Replay, ReplayRecord


def load(path: Path) -> Replay:
    """Read a file and play it through. ReplayError says in one line what is wrong with it."""
    return parse(Frames(read_file(path)))


def parse(frames: Frames) -> Replay:
    replay = assemble(frames)
    moves = _play_through(replay)
    if frames.is_truncated:
        where = f"after move {moves}" if moves else "before the first move"
        replay.notice = f"The file is cut short {where}."
    return replay


def assemble(records: Iterable[object]) -> Replay:
    """A replay whose records are well formed, but whose moves have not been tried."""
    replay = None
    try:
        for record in records:
            if replay is None:
                header = Header.model_validate(record)
                replay = Replay(header, header.players)
            else:
                replay.add(_validate(record))
    except (CorruptRecordError, ValueError) as error:
        cause = _first_problem(error) if isinstance(error, ValidationError) else error
        where = "in its header" if replay is None else f"at move {_play_through(replay) + 1}"
        raise ReplayError(f"damaged {where}: {cause}") from None
    if replay is None:
        raise ReplayError("cut short in its header")
    return replay


def is_silent(events: list[Event]) -> bool:
    """Whether these are the events of a declined reaction or a redeal, which get no number."""
    return not events or (isinstance(events[0], MoveMade) and events[0].silent)


def _first_problem(error: ValidationError) -> str:
    problem = error.errors(include_input=False)[0]
    field = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")[:120]
    return f"{field}: {message}" if field else message


def _validate(record: object) -> ReplayRecord:
    if isinstance(record, str):
        return _bare_move(record)
    kind = next(iter(record), None) if isinstance(record, dict) else None
    if kind not in RECORDS:
        raise ValueError("a record is of an unknown type")
    return RECORDS[kind].model_validate(record)


@lru_cache(maxsize=1024)
def _bare_move(text: str) -> Played:
    return Played(move=text)


def _play_through(replay: Replay) -> int:
    """Try every step, and return the number of the last move."""
    game, moves = _opening(replay), 0
    for step in replay.steps:
        try:
            game, events = step.apply(game)
            if isinstance(step, Played):
                _compare(step, Played.of(step.move, events, game, step.fallback))
        except ValueError as error:
            rules, ours = replay.header.rules, replay.ruleset.version
            note = "" if rules == ours else f" (played with rules version {rules}, not {ours})"
            raise ReplayError(f"move {moves + 1} does not fit the rules: {error}{note}") from None
        moves += not is_silent(events)
    return moves


def _opening(replay: Replay) -> Game:
    try:
        game = replay.opening()
    except ValueError as error:
        raise ReplayError(f"damaged in its opening position: {error}") from None
    # A position may leave things to defaults and to the generator; a replay may not.
    written = replay.header.opening
    spelled_out = all(written.get(key) == value for key, value in game.position().items())
    if not spelled_out or game.ruleset is not replay.ruleset:
        raise ReplayError("damaged in its opening position: it is incomplete")
    return game


def _compare(recorded: Played, replayed: Played) -> None:
    if recorded.shuffle != replayed.shuffle:
        raise ValueError("the shuffle that it causes is not recorded")
    if recorded != replayed:
        raise ValueError("it does not lead to the recorded position")
