"""How far a player has climbed the ladder. All of it follows from their results, in order."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from jambo_tui.progress.results import GameId, GameResult
from jambo_tui.progress.rivals import RIVALS, Rival, rival_of

Star = Literal["win", "goal", "trial"]
STARS: tuple[Star, ...] = ("win", "goal", "trial")
ALL_STARS = len(STARS) * len(RIVALS)


class Advance(NamedTuple):
    """What one game has done for the climb."""

    stars: tuple[Star, ...] = ()  # those that are new
    is_first_win: bool = False
    was_locked: bool = False


class Climb:
    def __init__(self, games: Iterable[GameResult] = ()) -> None:
        self.beaten: set[Rival] = set()
        self._stars: dict[Rival, set[Star]] = {rival: set() for rival in RIVALS}
        self._met: set[Rival] = set()
        self.advances: dict[GameId, Advance] = {}
        for game in games:
            if rival := rival_of(game.opponent.opponent):
                self.advances[game.id] = self._add(game, rival)

    @property
    def next_rival(self) -> Rival | None:
        """The one above the best that is beaten, then any that were skipped. None after all."""
        onward = RIVALS[self._height :] or RIVALS
        return next((rival for rival in onward if rival not in self.beaten), None)

    @property
    def is_finished(self) -> bool:
        return RIVALS[-1] in self.beaten

    @property
    def total_stars(self) -> int:
        return sum(map(len, self._stars.values()))

    def is_unlocked(self, rival: Rival) -> bool:
        return RIVALS.index(rival) <= self._height

    def has_met(self, rival: Rival) -> bool:
        """Whether the player has finished a game of the climb against them."""
        return rival in self._met

    def stars(self, rival: Rival) -> list[Star]:
        return [star for star in STARS if star in self._stars[rival]]

    @property
    def _height(self) -> int:
        return max((RIVALS.index(rival) + 1 for rival in self.beaten), default=0)

    def _add(self, game: GameResult, rival: Rival) -> Advance:
        # No rival was locked in the releases before the climb.
        is_locked = game.climb is not None and not self.is_unlocked(rival)
        if game.climb == "game" and not (is_locked or game.daily):
            self._met.add(rival)
        earned = () if is_locked else _stars_for(game)
        new = tuple(star for star in earned if star not in self._stars[rival])
        self._stars[rival].update(new)
        # The daily deal's rival is not of the player's choosing, so it skips nobody ahead.
        skips = is_locked and game.won and game.climb == "game" and not (game.aid or game.daily)
        is_first_win = ("win" in earned or skips) and rival not in self.beaten
        if is_first_win:
            self.beaten.add(rival)
        return Advance(new, is_first_win, is_locked)


def _stars_for(game: GameResult) -> tuple[Star, ...]:
    """Help costs all but the first, so that nobody is stuck on a rung."""
    if not game.won:
        return ()
    if game.climb == "trial":
        return () if game.aid else ("trial",)
    return ("win", "goal") if game.met_goal and not game.aid else ("win",)
