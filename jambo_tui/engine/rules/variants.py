"""The registry of variants, with every version of their rules.

To change a rule, register the variant again with the next version, and leave the old one here for
its replays.
"""

from typing import Final

from jambo_tui.engine.core.ruleset import Automaton, Ruleset
from jambo_tui.engine.rules.dummy import DUMMY_TURN, FullAutomaton

DEFAULT_VARIANT: Final = "standard"
RULESETS: Final[dict[str, Ruleset]] = {}  # the newest version of each variant
RULESET_VERSIONS: Final[dict[tuple[str, int], Ruleset]] = {}


def register(ruleset: Ruleset) -> None:
    name, version = ruleset.name, ruleset.version
    if (name, version) in RULESET_VERSIONS:
        raise ValueError(f"version {version} of {name!r} is registered already")
    RULESET_VERSIONS[name, version] = ruleset
    if name not in RULESETS or RULESETS[name].version < version:
        RULESETS[name] = ruleset


def ruleset_for(variant: str, version: int | None = None) -> Ruleset:
    """A variant's rules, by default the newest. Raises ValueError if there are none."""
    if variant not in RULESETS:
        raise ValueError(f"unknown variant {variant!r}: choose from {', '.join(RULESETS)}")
    if version is None:
        return RULESETS[variant]
    if (variant, version) not in RULESET_VERSIONS:
        raise ValueError(f"the rules of {variant!r} have no version {version}")
    return RULESET_VERSIONS[variant, version]


def known_version(variant: str, version: int) -> int | None:
    """The `rules_version` with which to try a replay: its own, or None if that is unknown."""
    return version if (variant, version) in RULESET_VERSIONS else None


register(Ruleset(DEFAULT_VARIANT, 1))
register(Ruleset("solo", 1, Automaton("dummy", DUMMY_TURN)))
register(Ruleset("solo-ruthless", 1, Automaton("dummy:ruthless", DUMMY_TURN, sells_any_wares=True)))
register(Ruleset("solo-full", 1, FullAutomaton("dummy:full", DUMMY_TURN), goal=50))
