"""What an opponent is, and finding one by name."""

import inspect
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from typing import Protocol, runtime_checkable

from jambo_tui.engine import Move, View
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS
from jambo_tui.text.sanitize import printable

__all__ = ["Analyst", "Opponent", "OpponentError", "RatedMove", "create_opponent"]

GROUP = "jambo.opponents"
_BUILT_IN = ("dummy", "random", "greedy", "mcts")


class Opponent(Protocol):
    def choose(self, view: View) -> Move | str:
        """One of `view.legal_moves()`, or its text.

        An opponent that adds a `deadline` parameter is given the `time.monotonic()` by which to
        answer, or None.
        """
        ...


@dataclass(frozen=True)
class RatedMove:
    move: Move
    chance: float  # to win, from 0 to 1, for the seat that makes the move
    # The seat's best moves for the rest of the turn, this one first, if no reaction is played.
    # It stops after a move that turns up hidden cards or gives the opponent a choice.
    line: tuple[Move, ...]


@runtime_checkable
class Analyst(Protocol):
    """An opponent that can also judge, and so serves hints and reviews.

    The same seed, view and iterations give the same answer, unless a deadline cuts the work short.
    """

    def rank(self, view: View, iterations: int, deadline: float | None = None) -> list[RatedMove]:
        """Every move of `view.legal_moves()`, the best first."""
        ...

    def chance(self, view: View) -> float:
        """A quick estimate, with no search, that the view's seat wins, whoever is to move."""
        ...


class OpponentError(ValueError):
    """No opponent can be made of this name."""


class UnknownOpponentError(OpponentError):
    """Nothing is installed under this name."""


@dataclass(frozen=True)
class Listing:
    """One entry of the list that a player chooses from."""

    name: str
    description: str


def create_opponent(name: str, seed: int | None = None) -> Opponent:
    """Make the opponent `NAME` or `NAME:OPTION`."""
    base, colon, option = name.partition(":")
    installed = _installed()
    if base not in installed:
        raise UnknownOpponentError(f"unknown opponent {name!r}: choose from {', '.join(installed)}")
    factory = _load(installed[base])
    arguments: dict[str, object] = {}
    if _accepts(factory, "seed"):
        arguments["seed"] = secrets.randbits(62) if seed is None else seed
    if colon:
        if not _accepts(factory, "option"):
            raise OpponentError(f"the opponent {base!r} takes nothing after a colon")
        arguments["option"] = option
    try:
        return factory(**arguments)
    except Exception as error:  # a plug-in may raise anything
        raise OpponentError(f"opponent {name!r}: {printable(str(error))}") from error


def ask(opponent: Opponent, view: View, deadline: float | None = None) -> Move | str:
    """An opponent's answer, which may be illegal."""
    choose: Callable[..., Move | str] = opponent.choose
    if deadline is not None and _accepts(choose, "deadline"):
        return choose(view, deadline=deadline)
    return choose(view)


def list_opponents() -> tuple[list[Listing], list[str]]:
    """Every opponent at every level, and a notice for each plug-in that failed to load."""
    listings, notices = [], []
    for name, entry in _installed().items():
        try:
            factory = _load(entry)
        except OpponentError as error:
            notices.append(str(error))
            continue
        levels: Mapping[str, object] = getattr(factory, "levels", None) or {}
        if not isinstance(levels, Mapping):
            notices.append(f"the opponent {name!r} has `levels` that are not a dict")
            continue
        if not levels:
            listings.append(Listing(name, printable(str(getattr(factory, "description", "")))))
        for level, text in levels.items():
            listings.append(Listing(f"{name}:{level}" if level else name, printable(str(text))))
    return listings, notices


def variant_for(name: str) -> str:
    """The variant that is played with this opponent in seat 1."""
    return next((each.name for each in RULESETS.values() if each.opponent == name), DEFAULT_VARIANT)


def is_dummy(name: str | None) -> bool:
    """Whether it is the automaton of a solo variant, which always takes seat 1."""
    return any(each.is_solo and each.opponent == name for each in RULESETS.values())


def default_opponent(variant: str) -> str:
    """Who takes seat 1 in this variant if nobody is named."""
    return RULESETS[variant].opponent or "mcts"


def is_available(name: str) -> bool:
    """A replay may name an opponent that is not installed here."""
    try:
        create_opponent(name)
    except OpponentError:
        return False
    return True


def title_of(name: str) -> str:
    """What an opponent is called at the table: `MCTS hard` for `mcts:hard`."""
    base, _, option = name.partition(":")
    if base == "dummy":
        return f"{option} dummy".strip().title()
    return f"{'MCTS' if base == 'mcts' else base.capitalize()} {option}".strip()


def _installed() -> dict[str, EntryPoint]:
    found = {entry.name: entry for entry in entry_points(group=GROUP)}
    names = [name for name in _BUILT_IN if name in found] + sorted(found.keys() - set(_BUILT_IN))
    return {name: found[name] for name in names}


def _load(entry: EntryPoint) -> Callable[..., Opponent]:
    try:
        factory: Callable[..., Opponent] = entry.load()
        if not callable(factory):
            raise TypeError(f"{entry.value} is not a class or a function")
    except Exception as error:  # a plug-in may raise anything
        reason = printable(f"{type(error).__name__}: {error}")
        raise OpponentError(f"the opponent {entry.name!r} failed to load ({reason})") from error
    return factory


def _accepts(function: Callable[..., object], parameter: str) -> bool:
    return parameter in inspect.signature(function).parameters
