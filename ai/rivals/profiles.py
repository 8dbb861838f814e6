"""How each rival plays. Any change here needs new ratings: see benchmarks/rivals.py."""

from dataclasses import dataclass

from ai.levels import Level
from ai.rivals import styles
from ai.rivals.styles import Style


@dataclass(frozen=True)
class Profile:
    style: Style
    level: Level  # never a budget of time, which would give other moves on another machine
    solver_moves: int  # how many it tries, in its last turn, to find a certain win


PROFILES = {
    "pili": Profile(styles.first_card, Level(iterations=0, noise=3.3, miss_rate=0.9), 60),
    "hamisi": Profile(styles.full_stands, Level(iterations=0, noise=2.5, miss_rate=0.8), 100),
    "zawadi": Profile(styles.auctions, Level(iterations=0, noise=2, miss_rate=0.68), 150),
    "baraka": Profile(styles.animals, Level(iterations=0, noise=2, miss_rate=0.55), 250),
    "neema": Profile(styles.people, Level(iterations=0, noise=1.5, miss_rate=0.2), 500),
    "juma": Profile(styles.fast_trade, Level(iterations=0), 1500),
    "faraji": Profile(styles.utilities, Level(iterations=20, noise=1), 2500),
    "imani": Profile(styles.no_style, Level(iterations=300), 10_000),
}
