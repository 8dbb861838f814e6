"""An AI in a seat: it thinks in a worker, and gets a fallback move when it fails."""

import asyncio
import contextlib
import functools
import time
from dataclasses import dataclass
from typing import NamedTuple

from jambo_tui.engine import Move, View
from jambo_tui.opponents import (
    LOADING_SECONDS,
    Opponent,
    OpponentError,
    ask,
    create_opponent,
    is_plug_in,
    title_of,
)
from jambo_tui.processes import WorkerError, WorkerPool
from jambo_tui.text.sanitize import printable

_FALLBACK_OPPONENT = "greedy"
_MOST_FAILURES = 3
UNTIMED_SECONDS = 120.0  # after which an AI that was set no deadline is taken to hang


@dataclass(frozen=True)
class Clock:
    """An AI's time limits, in seconds."""

    thinking: float = 5.0  # the most for one decision
    reaction: float = 0.3  # what every answer to an animal or a trade takes, with the card or not
    grace: float = 3.0  # how far a plug-in may overrun
    sets_deadlines: bool = True  # without them, no move depends on the speed of the machine


class Answer(NamedTuple):
    move: Move
    notice: str = ""  # why this is a fallback move, if it is one


class AiSeat:
    """An AI's seat. A plug-in gets its own process, so that it cannot disturb another game."""

    def __init__(self, name: str, seed: int, workers: WorkerPool, clock: Clock) -> None:
        self._name = name
        self._seed = seed
        self._is_plug_in = is_plug_in(name)
        self._workers = WorkerPool(grace=clock.grace) if self._is_plug_in else workers
        self._must_load = self._is_plug_in
        self._given_up = ""  # why it is no longer asked
        self._clock = clock
        self._reaction_seconds = clock.reaction
        self._thought_for = 0.0  # about the latest question, without its wait for a worker
        self._failures = 0

    async def warm_up(self, view: View) -> None:
        """Start a worker and load the opponent, so that its first answer is not the slowest."""
        if self._is_plug_in:
            await self._load_plug_in()
            return
        with contextlib.suppress(WorkerError):  # the player is told if it fails again when asked
            await self._workers.run(_think, self._name, self._seed, view, seconds=0.1)

    async def close(self) -> None:
        if self._is_plug_in:
            await self._workers.close()

    async def decide(self, view: View) -> Answer:
        legal, decision = view.legal_moves(), view.decision
        if decision is not None and decision.is_reaction:
            return await self._react(view)
        if len(legal) == 1:
            return Answer(legal[0])
        return await self._ask_worker(view, self._clock.thinking)

    async def _react(self, view: View) -> Answer:
        # With or without the card, the question makes the same trip and takes the same time.
        began = time.monotonic()
        answer = await self._ask_worker(view, self._clock.reaction / 2)
        spent = time.monotonic() - began
        await asyncio.sleep(self._reaction_seconds - spent)
        # A bot that ignores its deadline gives its card away once; then every pause is that long.
        if len(view.legal_moves()) > 1 and not answer.notice and self._clock.reaction:
            self._reaction_seconds = max(self._reaction_seconds, self._thought_for)
        # Only an opponent that holds the card is asked, so a notice would say that it does.
        return answer if answer.move.verb != "pass" else Answer(answer.move)

    async def _load_plug_in(self) -> None:
        """Load the plug-in if need be, with a longer time limit than a move has."""
        if self._must_load and not self._given_up:
            try:
                job = self._workers.run(_load, self._name, self._seed, seconds=LOADING_SECONDS)
                self._given_up = "" if await job else "failed to load"
            except WorkerError as error:
                self._given_up = f"{error.briefly} while loading"
            self._must_load = False

    async def _ask_worker(self, view: View, seconds: float) -> Answer:
        await self._load_plug_in()
        if self._given_up:
            await self.close()
            return self._fall_back(view, self._given_up)
        think = _think if self._clock.sets_deadlines else think_untimed
        seconds = seconds if self._clock.sets_deadlines else UNTIMED_SECONDS
        try:
            job = self._workers.run(think, self._name, self._seed, view, seconds=seconds)
            text, self._thought_for = await job
        except WorkerError as error:
            self._must_load = self._is_plug_in  # its process may be a new one
            return self._fall_back(view, error.briefly)
        for move in view.legal_moves():
            if str(move) == text:
                self._failures = 0
                return Answer(move)
        return self._fall_back(view, "answered with an illegal move")

    def _fall_back(self, view: View, reason: str) -> Answer:
        self._failures += 1
        if self._failures >= _MOST_FAILURES:
            self._given_up = self._given_up or "keeps failing"
        text = str(ask(_opponent(_FALLBACK_OPPONENT, 0), view))
        move = next(move for move in view.legal_moves() if str(move) == text)
        notice = f"{title_of(self._name)} {reason}, so a fallback move was made for it"
        return Answer(move, printable(notice))


def _load(_deadline: float, name: str, seed: int) -> bool:
    try:
        _opponent(name, seed)
    except OpponentError:
        return False
    return True


def think_untimed(_deadline: float, name: str, seed: int, view: View) -> tuple[str, float]:
    return _think(None, name, seed, view)


def _think(deadline: float | None, name: str, seed: int, view: View) -> tuple[str, float]:
    """The move, and the seconds that it took."""
    opponent, began = _opponent(name, seed), time.monotonic()
    legal = view.legal_moves()
    if len(legal) < 2:
        return "".join(map(str, legal)), 0.0
    return str(ask(opponent, view, deadline)), time.monotonic() - began


@functools.lru_cache(maxsize=64)
def _opponent(name: str, seed: int) -> Opponent:
    return create_opponent(name, seed)
