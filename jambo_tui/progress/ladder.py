"""Whom to play next, and starting a game on the ladder."""

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.rivals import RIVALS, Rival
from jambo_tui.replay import Player


def next_rival(rating: Rating) -> Rival:
    """The nearest in strength. While that is uncertain a weaker one, and at first the weakest."""
    if rating == Rating():
        return RIVALS[0]
    aim = rating.value - rating.deviation if rating.is_provisional else rating.value
    return min(RIVALS, key=lambda rival: abs(rival.rating - aim))


def ladder_setup(player: Player, rival: Rival) -> Setup:
    """A fresh deal, in which lots decide who begins."""
    return Setup.seating(player, ai_player(rival.opponent), begins=None)
