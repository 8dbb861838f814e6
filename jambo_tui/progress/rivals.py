"""The ladder of rivals, and the rating of each built-in opponent. See docs/benchmarks.md."""

from dataclasses import dataclass

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.opponents import RIVAL
from jambo_tui.replay import Player


@dataclass(frozen=True)
class Rival:
    name: str
    rating: int
    style: str
    about: str

    @property
    def opponent(self) -> str:
        """As for `--opponent` and `create_opponent`."""
        return f"{RIVAL}:{self.name.lower()}"


RIVALS = (  # the weakest first
    Rival(
        "Pili",
        880,
        "sticks to ware cards",
        "Pili is in her first season. She keeps nearly any card that she draws, and seldom "
        "thinks of playing one that is not a ware card.",
    ),
    Rival(
        "Hamisi",
        1035,
        "fills a big stand",
        "Hamisi was a carpenter. He adds a small stand in most games, and buys a little "
        "more than he can sell.",
    ),
    Rival(
        "Zawadi",
        1195,
        "fights for auctions",
        "Zawadi called the prices here for ten years. She loves to hold an auction, "
        "and will pay too much rather than lose one.",
    ),
    Rival(
        "Baraka",
        1320,
        "sets animals on you",
        "Baraka takes in every stray, and his gate does not shut. Keep a Guard, and do not "
        "count on holding what you have.",
    ),
    Rival(
        "Neema",
        1440,
        "calls on people",
        "Neema knows everyone between the lakes and the coast, and someone is always "
        "dropping by to help her.",
    ),
    Rival(
        "Juma",
        1560,
        "trades fast",
        "Juma has a boat to catch. He keeps his wares moving, and would rather take "
        "a small profit now than wait for a large one.",
    ),
    Rival(
        "Faraji",
        1715,
        "builds up utilities",
        "Faraji is an inventor. He lays out utilities early, plans his turns around them, "
        "and is hard to stop once they are running.",
    ),
    Rival(
        "Imani",
        1840,
        "plans the whole turn",
        "Imani has traded for forty seasons, and taught most of the others. She has no "
        "habit to exploit, and seldom misses a win.",
    ),
)
GREEDY_RATING = 1200  # by definition
_LEVEL_RATINGS = {"mcts:easy": 1035, "mcts:normal": 1355, "mcts:hard": 1570, "mcts:master": 1940}
RATINGS = {
    "greedy": GREEDY_RATING,
    "mcts": _LEVEL_RATINGS["mcts:normal"],
    **_LEVEL_RATINGS,
    **{rival.opponent: rival.rating for rival in RIVALS},
}


def rating_of(opponent: str | None) -> int | None:
    """None if it has not been measured, as for a plug-in or the Dummy."""
    return RATINGS.get(opponent or "")


def rival_of(opponent: str | None) -> Rival | None:
    return next((rival for rival in RIVALS if rival.opponent == opponent), None)


def ladder_setup(player: Player, rival: Rival, begins: int | None = None) -> Setup:
    """A fresh deal. Who starts is random, unless the player has chosen."""
    return Setup.seating(player, ai_player(rival.opponent), begins)
