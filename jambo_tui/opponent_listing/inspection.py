"""Loading an opponent to learn about it. For a plug-in, this module is run as a program."""

import os
import pickle
from collections.abc import Mapping
from typing import NamedTuple, NoReturn

from jambo_tui.opponents import OpponentError, create_opponent, load_factory
from jambo_tui.processes import claim_pipes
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
