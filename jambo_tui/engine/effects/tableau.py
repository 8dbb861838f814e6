"""Moving the utilities that lie in front of a player."""

from jambo_tui.engine.core.card import Card, insert_sorted
from jambo_tui.engine.core.state import MAX_UTILITIES, PlayerState, State
from jambo_tui.engine.core.tuples import without
from jambo_tui.engine.effects import piles
from jambo_tui.engine.events import TABLE, UTILITIES


def lay_out(state: State, player: PlayerState, utility: Card, used: bool = False) -> None:
    """Move a utility from the table to a player. The Dummy makes way for a fourth by itself."""
    if player.is_dummy:
        if len(player.utilities) == MAX_UTILITIES:
            discard_utility(state, player, player.utilities[0])
        player.utilities += (utility,)
    else:
        utilities = list(player.utilities)
        insert_sorted(utilities, utility)
        player.utilities = tuple(utilities)
    if used:
        player.used += (utility,)
    piles.report_card(state, utility, TABLE, UTILITIES[player.seat])


def pick_up(state: State, player: PlayerState, utility: Card) -> None:
    """Move a utility to the table: an unused copy, if there is one."""
    if not player.has_unused(utility):
        player.used = without(player.used, utility)
    player.utilities = without(player.utilities, utility)
    piles.report_card(state, utility, UTILITIES[player.seat], TABLE)


def discard_utility(state: State, player: PlayerState, utility: Card) -> None:
    """Discard a used copy, if there is one."""
    player.used = without(player.used, utility)
    player.utilities = without(player.utilities, utility)
    piles.discard(state, utility, UTILITIES[player.seat])
