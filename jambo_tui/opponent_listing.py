"""Listing and checking the installed opponents. A plug-in is loaded only in a child process."""

import asyncio
import contextlib
import functools
import threading
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import Future
from importlib.metadata import EntryPoint
from typing import NamedTuple

from jambo_tui.opponents import (
    LOADING_SECONDS,
    RIVAL,
    OpponentError,
    create_opponent,
    installed,
    is_plug_in,
    load_factory,
)
from jambo_tui.processes import Worker, WorkerError, WorkerTimeout
from jambo_tui.text.sanitize import printable

_MOST_LEVELS = 20
_LEVEL_LENGTH = 40
_TEXT_LENGTH = 200
_PATIENCE_SECONDS = 3.0


class Listing(NamedTuple):
    """One entry of the list that a player chooses from."""

    name: str
    description: str


class Findings(NamedTuple):
    """What loading an opponent showed: its entries for the list, or why it cannot be used."""

    listings: tuple[Listing, ...] = ()
    problem: str = ""


_Job = Callable[[str], Findings]
_checks_under_way: dict[str, Future[Findings]] = {}


def describe(name: str) -> Findings:
    """Import an opponent, and list its levels."""
    try:
        factory = load_factory(name)
    except OpponentError as error:
        return Findings(problem=str(error))
    levels = getattr(factory, "levels", None) or {"": getattr(factory, "description", "")}
    if not isinstance(levels, Mapping):
        return Findings(problem=f"the opponent {name!r} has `levels` that are not a dict")
    if len(levels) > _MOST_LEVELS:
        return Findings(problem=f"the opponent {name!r} has more than {_MOST_LEVELS} `levels`")
    if any(printable(str(level), _LEVEL_LENGTH) != str(level) for level in levels):
        fault = f"unprintable or over {_LEVEL_LENGTH} characters long"
        return Findings(problem=f"the opponent {name!r} has a level whose name is {fault}")
    return Findings(
        tuple(
            Listing(f"{name}:{level}" if level else name, printable(str(text), _TEXT_LENGTH))
            for level, text in levels.items()
        )
    )


def try_out(name: str) -> Findings:
    """Build an opponent."""
    try:
        create_opponent(name, seed=0)
    except OpponentError as error:
        return Findings(problem=str(error))
    return Findings()


class OpponentList(NamedTuple):
    listings: list[Listing]
    notices: list[str]  # one for each plug-in that failed to load
    pending: list[Future[Findings]]  # one for each plug-in that is still loading
    preferred: str


def list_opponents(preferred: str = "") -> OpponentList:
    """Every opponent at every level, as far as is known now. It never waits.

    A plug-in that is still loading has one entry: `preferred`, if that is one of its levels.
    """
    known = OpponentList([], [], [], preferred)
    for name, entry in installed().items():
        if name == RIVAL:  # they are listed on the ladder
            continue
        if not is_plug_in(name):
            findings = _describe_built_in(name)
        elif (description := _describe_plug_in(entry)).done():
            findings = description.result()
        else:
            stand_in = preferred if preferred.partition(":")[0] == name else name
            findings = Findings((Listing(stand_in, "Loading…"),))
            known.pending.append(description)
        known.listings.extend(findings.listings)
        known.notices.extend(filter(None, [findings.problem]))
    return known


def load_plug_ins() -> None:
    """Start loading the plug-ins in the background, for a list that may be wanted soon."""
    for name, entry in installed().items():
        if is_plug_in(name):
            _describe_plug_in(entry)


async def as_plug_ins_load(known: OpponentList) -> AsyncIterator[OpponentList]:
    """Yield the list again whenever a plug-in has loaded, until all have."""
    while known.pending:
        pending = [asyncio.wrap_future(each) for each in known.pending]
        try:
            await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for each in pending:
                each.cancel()
        yield (known := list_opponents(known.preferred))


async def list_when_loaded(seconds: float | None = _PATIENCE_SECONDS) -> OpponentList:
    """The list, after waiting up to `seconds` for the plug-ins to load."""
    known = list_opponents()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            async for later in as_plug_ins_load(known):
                known = later
    return known


def check_opponent(name: str) -> None:
    """Raise an OpponentError if the opponent cannot be built. This waits for a plug-in."""
    if not is_plug_in(name):
        create_opponent(name)
    elif problem := check_plug_in(name).result().problem:
        raise OpponentError(problem)


def check_plug_in(name: str) -> Future[Findings]:
    """Start building a plug-in, to see whether it works. Calls meanwhile share one process."""
    if name not in _checks_under_way or _checks_under_way[name].done():
        _checks_under_way[name] = _in_background(try_out, name)
    return _checks_under_way[name]


@functools.cache
def _describe_built_in(name: str) -> Findings:
    return describe(name)


@functools.cache
def _describe_plug_in(entry: EntryPoint) -> Future[Findings]:
    return _in_background(describe, entry.name)


def _in_background(job: _Job, name: str) -> Future[Findings]:
    findings: Future[Findings] = Future()
    findings.set_running_or_notify_cancel()  # so that no one waiter can cancel it for all
    # Not an executor's thread, which the program would wait for at its exit.
    threading.Thread(
        target=lambda: findings.set_result(asyncio.run(_in_worker(job, name))), daemon=True
    ).start()
    return findings


async def _in_worker(job: _Job, name: str) -> Findings:
    worker = Worker()
    try:
        await worker.start()
        worker.send(job, name)
        findings: Findings = await worker.receive(LOADING_SECONDS)
    except WorkerError as error:
        is_late = isinstance(error, WorkerTimeout)
        cause = f"took more than {LOADING_SECONDS:g} seconds" if is_late else printable(str(error))
        return Findings(problem=f"the opponent {name!r} failed to load (it {cause})")
    finally:
        await worker.stop()
    return findings
