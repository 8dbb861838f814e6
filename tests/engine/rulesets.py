"""Registering a ruleset for the length of a test."""

from contextlib import contextmanager
from unittest.mock import patch

from jambo_tui.engine.rules import variants


@contextmanager
def registered(ruleset):
    """As in `with registered(Ruleset("standard", 2, goal=30)):`."""
    with patch.dict(variants.RULESETS), patch.dict(variants.RULESET_VERSIONS):
        variants.register(ruleset)
        yield ruleset
