"""The protocols that opponents implement, and finding an opponent by name."""

import inspect
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from jambo_tui.engine import Game, Move, View
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS
from jambo_tui.text.sanitize import printable

__all__ = ["Analyst", "OpponentError", "RatedMove", "create_opponent"]

GROUP = "jambo.opponents"
LOADING_SECONDS = 30.0  # for a plug-in to be imported and built
RIVAL = "rival"  # followed by a colon and a name on the ladder
_BUILT_IN = ("dummy", "random", "greedy", "mcts", RIVAL)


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
    # The expected lead in gold when this turn ends, if the analyst knows. Wares, cards and
    # utilities count at their usual worth, while their owner has a turn left to use them.
    margin: float | None = None


@runtime_checkable
class Analyst(Protocol):
    """An opponent that can also judge, and so serves hints and reviews.

    The same seed, view and iterations give the same answer, unless a deadline cuts the work short.
    """

    def rank(self, view: View, iterations: int, deadline: float | None = None) -> list[RatedMove]:
        """Every move of `view.legal_moves()`, the best first."""
        ...

    def chance(self, view: View) -> float:
        """A quick estimate that the view's seat wins, whoever is to move."""
        ...


@runtime_checkable
class Appraiser(Analyst, Protocol):
    """An analyst that can also say what things are worth in gold. The coach needs one."""

    def true_lead(self, view: View, chance: float) -> int:
        """The seat's lead in gold with all else counted, given its chance to win."""
        ...

    def lot_worth(self, view: View) -> int | None:
        """The price up to which the seat should bid; None unless it can bid now."""
        ...


# `guard`: it would win if no Guard could be played. `answer`: it would against a kinder answer.
# `luck`: it turns up cards. `unproven`: the search for a proof was too long.
Flaw = Literal["guard", "answer", "luck", "short", "unproven"]


class Refutation(NamedTuple):
    """Why no win is certain after a move."""

    flaw: Flaw
    shortfall: int = 0  # in gold, of the best that is still certain; 0 if that is unknown
    best: tuple[str, ...] = ()  # that plan, the move first
    answer: str = ""  # the other seat's move that refutes it
    is_too_early: bool = False  # a winning plan makes the same move later


class Referee(Protocol):
    """Judges the moves in a puzzle, from the solver's view, against every answer and deal."""

    def refute(self, view: View, move: Move) -> Refutation | None: ...

    def plan(self, view: View) -> tuple[str, ...]:
        """The shortest win, up to a hidden card or a choice of the other seat's."""

    def defend(self, game: Game) -> Move:
        """The answer of the seat to move that leaves the solver the least."""


@runtime_checkable
class OffersReferee(Protocol):
    def referee(self) -> Referee: ...


class OpponentError(ValueError):
    """The opponent cannot be created. The message says why."""


class UnknownOpponentError(OpponentError):
    """Nothing is installed under this name."""


def create_opponent(name: str, seed: int | None = None) -> Opponent:
    """Make the opponent `NAME` or `NAME:OPTION`, in this process."""
    base, colon, option = name.partition(":")
    factory = load_factory(name)
    arguments: dict[str, object] = {}
    if _accepts(factory, "seed"):
        arguments["seed"] = secrets.randbits(62) if seed is None else seed
    if colon:
        if not _accepts(factory, "option"):
            raise OpponentError(f"the opponent {base!r} has no levels or options")
        arguments["option"] = option
    try:
        return factory(**arguments)
    except ValueError as error:  # its way to refuse an option
        raise OpponentError(f"opponent {name!r}: {printable(str(error))}") from error
    except (Exception, SystemExit) as error:  # a plug-in may raise anything
        raise OpponentError(f"the opponent {name!r} failed to load ({_cause(error)})") from error


def ask(opponent: Opponent, view: View, deadline: float | None = None) -> Move | str:
    """An opponent's answer, which may be illegal."""
    choose: Callable[..., Move | str] = opponent.choose
    if deadline is not None and _accepts(choose, "deadline"):
        return choose(view, deadline=deadline)
    return choose(view)


def variant_for(name: str) -> str:
    """The variant that is played with this opponent in seat 1."""
    return next((each.name for each in RULESETS.values() if each.opponent == name), DEFAULT_VARIANT)


def is_dummy(name: str | None) -> bool:
    """Whether it is the automaton of a solo variant, which always takes seat 1."""
    return any(each.is_solo and each.opponent == name for each in RULESETS.values())


def can_play(name: str, variant: str) -> bool:
    """Whether it may take seat 1: a solo variant needs its own Dummy, and others take no Dummy."""
    return RULESETS[variant].opponent == (name if is_dummy(name) else None)


def default_opponent(variant: str) -> str:
    """Who takes seat 1 in this variant if nobody is named."""
    return RULESETS[variant].opponent or "mcts"


def is_available(name: str) -> bool:
    """Whether an opponent can be created here. An installed plug-in is assumed to work."""
    if is_plug_in(name):
        return True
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
    if base == RIVAL and option:
        return option.capitalize()
    return f"{'MCTS' if base == 'mcts' else base.capitalize()} {option}".strip()


def is_plug_in(name: str) -> bool:
    base = name.partition(":")[0]
    return base not in _BUILT_IN and base in installed()


def installed() -> dict[str, EntryPoint]:
    """The entry points by name, built-in ones first. No plug-in can take one of their names."""
    found = {
        entry.name: entry
        for entry in entry_points(group=GROUP)
        if entry.name not in _BUILT_IN or entry.module.startswith("ai.")
    }
    names = [name for name in _BUILT_IN if name in found] + sorted(found.keys() - set(_BUILT_IN))
    return {name: found[name] for name in names}


def load_factory(name: str) -> Callable[..., Opponent]:
    """Import an opponent, into this process."""
    base, entries = name.partition(":")[0], installed()
    if base not in entries:
        raise UnknownOpponentError(f"unknown opponent {name!r}: choose from {', '.join(entries)}")
    try:
        factory: Callable[..., Opponent] = entries[base].load()
        if not callable(factory):
            raise TypeError(f"{entries[base].value} is not a class or a function")
    except (Exception, SystemExit) as error:  # a plug-in may raise anything
        raise OpponentError(f"the opponent {base!r} failed to load ({_cause(error)})") from error
    return factory


def _cause(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        code = "" if error.code is None else repr(error.code)
        return printable(f"it called sys.exit({code})", 200)
    return printable(f"{type(error).__name__}: {error}", 200)


def _accepts(function: Callable[..., object], parameter: str) -> bool:
    return parameter in inspect.signature(function).parameters
