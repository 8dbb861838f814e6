"""Listing and checking the installed opponents. A plug-in is loaded only in a child process."""

import asyncio
import contextlib
import functools
import os
import pickle
import subprocess
import threading
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import Future
from importlib.metadata import EntryPoint
from typing import NamedTuple, NoReturn

from jambo_tui.opponents import (
    LOADING_SECONDS,
    RIVAL,
    OpponentError,
    create_opponent,
    installed,
    is_plug_in,
    load_factory,
)
from jambo_tui.processes import ProcessGroup, claim_pipes, python_command, python_environment
from jambo_tui.text.sanitize import printable

_MOST_LEVELS = 20
_LEVEL_LENGTH = 40
_TEXT_LENGTH = 200


class Listing(NamedTuple):
    """One entry of the list that a player chooses from."""

    name: str
    description: str


class Findings(NamedTuple):
    listings: tuple[Listing, ...] = ()
    problem: str = ""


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
        rule = f"at most {_LEVEL_LENGTH} printable characters"
        return Findings(problem=f"the opponent {name!r} has a level that is not {rule}")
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


def main() -> NoReturn:
    request, answer = claim_pipes()
    job, name = pickle.load(request)
    answer.write(pickle.dumps(job(name)))
    answer.flush()
    os._exit(0)  # a plug-in's threads would hold up a normal exit


if __name__ == "__main__":
    main()


_PATIENCE_SECONDS = 3.0

_Job = Callable[[str], Findings]

_checks_under_way: dict[str, Future[Findings]] = {}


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
    """Begin to load them, for a list that may be wanted soon."""
    for name, entry in installed().items():
        if is_plug_in(name):
            _describe_plug_in(entry)


async def as_plug_ins_load(known: OpponentList) -> AsyncIterator[OpponentList]:
    """Each later state of a list, until no plug-in is pending."""
    while known.pending:
        pending = [asyncio.wrap_future(each) for each in known.pending]
        try:
            await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for each in pending:
                each.cancel()
        yield (known := list_opponents(known.preferred))


async def list_when_loaded(seconds: float | None = _PATIENCE_SECONDS) -> OpponentList:
    """For a list that is shown only once. It waits for plug-ins, but not for a slow one."""
    known = list_opponents()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            async for later in as_plug_ins_load(known):
                known = later
    return known


def check_opponent(name: str) -> None:
    """Raise an OpponentError if it cannot be built. This waits for a plug-in."""
    if not is_plug_in(name):
        create_opponent(name)
    elif problem := check_plug_in(name).result().problem:
        raise OpponentError(problem)


def check_plug_in(name: str) -> Future[Findings]:
    """Start to build it. Those who ask meanwhile share the one process."""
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
    threading.Thread(target=lambda: findings.set_result(_inspect(job, name)), daemon=True).start()
    return findings


def _inspect(job: _Job, name: str) -> Findings:
    try:
        findings: Findings = pickle.loads(_run_in_process(pickle.dumps((job, name))))
    except subprocess.TimeoutExpired:
        cause = f"it took more than {LOADING_SECONDS:g} seconds"
    except (EOFError, pickle.UnpicklingError):
        cause = "it crashed"
    except OSError as error:
        cause = f"no process could be started: {error.strerror}"
    else:
        return findings
    return Findings(problem=f"the opponent {name!r} failed to load ({cause})")


def _run_in_process(request: bytes) -> bytes:
    with contextlib.closing(ProcessGroup()) as group:
        return subprocess.run(
            python_command(__name__),
            input=request,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=python_environment(),
            process_group=group.id,
            timeout=LOADING_SECONDS,
        ).stdout
