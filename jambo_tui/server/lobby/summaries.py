"""A player's unfinished games in brief. Lists, titles and alerts know no more of a game."""

import math
from typing import Literal, NamedTuple

from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.online_game import LiveGame
from jambo_tui.server.store.slow_rows import SlowGameRow
from jambo_tui.text.spans import plural


class GameSummary(NamedTuple):
    code: str
    opponent: str
    days_per_move: int
    is_rated: bool
    turn: int
    gold: tuple[int, int]  # the player's own first
    state: Literal["your move", "their move", "paused"]
    seconds_left: float  # for the move, or of the pause
    has_proposal: bool = False  # the opponent's, to begin a pause or to end it

    @classmethod
    def of_live(cls, game: LiveGame, seat: int) -> "GameSummary":
        view = game.match.history[-1].game.view(None)
        return cls(
            game.options.code,
            game.names[1 - seat],
            game.options.days_per_move,
            game.options.is_rated,
            view.turn,
            (view.players[seat].gold, view.players[1 - seat].gold),
            "your move" if game.match.awaited == seat else "their move",
            game.seconds_left,
        )

    @classmethod
    def of_slow(cls, row: SlowGameRow, uptime: float) -> "GameSummary":
        seat, public, clock = row.seat, row.public, row.clock
        summary = cls(
            row.code,
            row.opponent,
            row.days_per_move,
            row.is_rated,
            public.turn,
            (public.gold[seat], public.gold[1 - seat]),
            "your move" if public.awaited == seat else "their move",
            clock.seconds_left(uptime),
            clock.open_proposer(uptime) == 1 - seat,
        )
        if clock.is_paused(uptime):
            return summary._replace(state="paused", seconds_left=clock.paused_until - uptime)
        return summary

    @property
    def is_live(self) -> bool:
        return not self.days_per_move

    @property
    def is_your_move(self) -> bool:
        return self.state == "your move"

    @property
    def urgency(self) -> tuple[bool, bool, float]:
        """Orders a list: your move first, then theirs, each by the time that is left."""
        return not self.is_your_move, self.state == "paused", self.seconds_left

    @property
    def terms(self) -> str:
        pace = "live" if self.is_live else f"{plural(self.days_per_move, 'day')} a move"
        return f"{pace}, rated" if self.is_rated else pace

    @property
    def time(self) -> str:
        if self.seconds_left > 0:
            return f"{time_in_words(self.seconds_left)} left"
        return "out of time" if self.is_your_move else "you may claim it"

    @property
    def proposal(self) -> str:
        if not self.has_proposal:
            return ""
        return f"proposes {'to go on' if self.state == 'paused' else 'a pause'}"

    @property
    def details(self) -> str:
        """All but the code and the opponent."""
        score = f"turn {self.turn}, gold {self.gold[0]} to {self.gold[1]}"
        proposal = self.proposal and f"{self.opponent} {self.proposal}"
        parts = (f"{self.state}, {self.time}", score, self.terms, proposal)
        return "; ".join(filter(None, parts))


def time_in_words(seconds: float) -> str:
    """Its largest unit, and the hours with the days. Beyond a minute, it is rounded."""
    minutes = round(seconds / 60)
    if seconds < 60:
        return plural(math.ceil(seconds), "second")
    if minutes < 120:
        return plural(minutes, "minute")
    days, hours = divmod(round(seconds / 3600), DAY // 3600)
    return " ".join(plural(n, unit) for n, unit in ((days, "day"), (hours, "hour")) if n)
