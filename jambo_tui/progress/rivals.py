"""The ladder of rivals, and the rating of each built-in opponent. See docs/rivals.md."""

from dataclasses import dataclass

from jambo_tui.opponents import RIVAL


@dataclass(frozen=True)
class Rival:
    name: str
    rating: int
    style: str

    @property
    def opponent(self) -> str:
        """As for `--opponent` and `create_opponent`."""
        return f"{RIVAL}:{self.name.lower()}"


RIVALS = (  # the weakest first
    Rival("Pili", 900, "sticks to ware cards"),
    Rival("Hamisi", 1040, "builds a stand and fills it"),
    Rival("Zawadi", 1180, "fights for auctions"),
    Rival("Baraka", 1320, "sets animals on you"),
    Rival("Neema", 1460, "calls on people"),
    Rival("Juma", 1600, "trades fast"),
    Rival("Faraji", 1740, "builds up utilities"),
    Rival("Imani", 1880, "plans the whole turn"),
)
GREEDY_RATING = 1200  # by definition
_LEVEL_RATINGS = {"mcts:easy": 1090, "mcts:normal": 1340, "mcts:hard": 1600, "mcts:master": 1950}
RATINGS = {
    "greedy": GREEDY_RATING,
    "mcts": _LEVEL_RATINGS["mcts:normal"],
    **_LEVEL_RATINGS,
    **{rival.opponent: rival.rating for rival in RIVALS},
}


def rival_for(opponent: str | None) -> Rival | None:
    return next((rival for rival in RIVALS if rival.opponent == opponent), None)


def rating_of(opponent: str | None) -> int | None:
    """None if it has not been measured, as for a plug-in or the Dummy."""
    return RATINGS.get(opponent or "")
