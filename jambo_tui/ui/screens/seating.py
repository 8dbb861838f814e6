"""Choosing who takes the other seat in a game that is under way."""

from jambo_tui.engine.state import STANDARD
from jambo_tui.opponents import list_opponents, title_of, variant_for
from jambo_tui.ui.screens.dialog import Dialog
from jambo_tui.ui.screens.new_game import numbered
from jambo_tui.ui.widgets.menu import Entry


def choose_opponent(heading: str, text: str, variant: str = STANDARD) -> Dialog:
    """Its result is the name of an opponent that plays this variant, or empty."""
    listings, _ = list_opponents()
    names = [listing.name for listing in listings if variant_for(listing.name) == variant]
    entries = numbered([Entry(name, title_of(name)) for name in names])
    return Dialog(heading, text, [Entry("", "Cancel", "q"), *entries])
