"""Playing on from a game that is under way: who takes the other seat, and the new game."""

from jambo_tui.match.setup import ai_player
from jambo_tui.opponent_listing import list_opponents
from jambo_tui.opponents import can_play, title_of
from jambo_tui.replay import Recorder, Replay
from jambo_tui.ui.play.new_game import numbered
from jambo_tui.ui.toolkit.base_app import BaseApp
from jambo_tui.ui.toolkit.dialog import Dialog
from jambo_tui.ui.toolkit.menu import Entry


def choose_opponent(heading: str, text: str, variant: str) -> Dialog:
    """Its result is the name of an opponent that plays this variant, or empty."""
    listings = list_opponents().listings
    names = [listing.name for listing in listings if can_play(listing.name, variant)]
    entries = numbered([Entry(name, title_of(name)) for name in names])
    return Dialog(heading, text, [Entry("", "Cancel", "q"), *entries])


def fork_against(
    app: BaseApp, opponent: str, replay: Replay, upto: int, seat: int, redeal: bool = False
) -> Recorder:
    """A new game that begins with a replay's first steps, with the user in `seat`."""
    you, other = app.player, ai_player(opponent)
    return Recorder.fork(
        app.folder_for_new_game(),
        replay,
        upto,
        kind="ai",
        players=(other, you) if seat else (you, other),
        redeal_for=seat if redeal else None,
    )
