"""What is said about the clocks of a game between people: at a glance, and in sentences."""

import math
from collections.abc import Sequence

from jambo_tui.controller.keymap import CLAIM_GAME, MENU
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.clock import DAY, Deadline, now
from jambo_tui.server.lobby.online_game import PACE_AFTER_LIVE, LiveGame, OnlineGame
from jambo_tui.server.lobby.slow_game import SlowGame
from jambo_tui.text.notation import key_label
from jambo_tui.text.spans import Span, concat, keyed

_SEE_MENU = keyed(f" · see {MENU.key}", " · see the menu")
_ANSWER_IN_MENU = " You can answer in the game's menu."
_HOUR = 3600
_CALM_STEP = 10  # seconds between two ticks of a live clock, until its warning


class Clocks:
    """As one seat sees them, or with no seat a watcher."""

    def __init__(self, game: OnlineGame, seat: int | None) -> None:
        self._game = game
        self._seat = seat
        self._told: set[tuple[int, Deadline, bool]] = set()
        self._told_pause: tuple[bool, int | None, bool] | None = None
        self._told_proposer: int | None = None

    @property
    def _running(self) -> list[tuple[int, Deadline]]:
        return [(seat, deadline) for seat in (0, 1) for deadline in self._game.deadlines(seat)]

    @property
    def _warnings(self) -> list[tuple[int, Deadline]]:
        return [(seat, each) for seat, each in self._running if each.shown_at <= now()]

    @property
    def _slow_game(self) -> SlowGame | None:
        game = self._game
        return game if isinstance(game, SlowGame) and not game.match.is_over else None

    @property
    def _live_game(self) -> LiveGame | None:
        game = self._game
        is_on = not (game.match.is_over or game.continuation)
        return game if isinstance(game, LiveGame) and is_on else None

    def seconds_until_change(self) -> float | None:
        """For how long the status holds, if nothing happens."""
        changes = [60.0] if self._slow_game else []
        for _, deadline in self._running:
            left, is_warning = deadline.seconds_left, deadline.shown_at <= now()
            if not is_warning:
                changes.append(deadline.shown_at - now())
            if 0 < left < _HOUR:
                changes.append(left % (1 if is_warning else _CALM_STEP))
        return min(changes, default=None)

    def status(self, names: Sequence[str]) -> Span:
        """The few words that stay in sight on a screen, which may have shortened the names."""
        game, seat, slow = self._game, self._seat, self._slow_game
        if slow and seat is not None and slow.proposer == 1 - seat and not game.claimable_by(seat):
            name = names[1 - seat]
            proposal = "to go on" if slow.is_paused else "a pause"
            return concat(f"{name} proposes {proposal}", _SEE_MENU), "warning chip"
        live = self._live_game
        if live and live.expected:
            return "the clock starts when both are here", "muted"
        if live and live.waits_for_orders:
            return "the clock waits while orders are set", "muted"
        if live and seat is not None and live.proposer == 1 - seat and not self._warnings:
            name = names[1 - seat]
            return concat(f"{name} proposes to go on over days", _SEE_MENU), "warning chip"
        if warnings := self._warnings:
            # The opponent's absence matters more than one's own clock, which nobody then claims.
            return self._warning_status(names, *min(warnings, key=lambda each: each[0] == seat))
        parts = [self._clock_face(), f"{game.watchers} watching" if game.watchers else ""]
        if slow and seat is not None and slow.proposer == seat:
            parts.insert(1, f"{'going on' if slow.is_paused else 'pause'} proposed")
        if live and seat is not None and live.proposer == seat:
            parts.insert(1, "days proposed")
        return " · ".join(filter(None, parts)), "muted"

    def report(self) -> list[str]:
        """The time for the move, and any pause."""
        lines = [
            f"{'You have' if seat == self._seat else f'{self._game.names[seat]} has'} "
            f"{'no time' if each.is_due else duration(each.seconds_left)} left for this move."
            for seat, each in self._running
            if each.reason == "stalled"
        ]
        if not lines and (live := self._live_game):
            left = duration(max(live.seconds_left, 0))
            why = "while orders are set" if live.waits_for_orders else "for both players"
            lines.append(f"The clock waits {why}, with {left} left for this move.")
        return lines + self._pause_lines() + self._proposal_lines()

    def take_news(self) -> list[str]:
        """Each warning once as it begins and once as its time runs out, and each pause."""
        lines = []
        if slow := self._slow_game:
            state = slow.is_paused, slow.proposer, slow.holiday_seconds_left > 0
            lines += self.report() if state != self._told_pause else []
            self._told_pause = state
        if (live := self._live_game) and live.proposer != self._told_proposer:
            self._told_proposer = live.proposer
            lines += self._proposal_lines() or ["The game stays live."]
        told, self._told = self._told, {(seat, each, each.is_due) for seat, each in self._warnings}
        lines += [self._warning(seat, deadline) for seat, deadline, _ in self._told - told]
        were_away = {seat for seat, deadline, _ in told if deadline.reason == "absent"}
        back = filter(self._game.is_present, were_away)
        return lines + [f"{self._game.names[seat]} is back." for seat in back]

    def why_no_claim(self, seat: int) -> str:
        if running := self._game.deadlines(1 - seat):
            return f"Not yet: {self._prospect(self._game.names, 1 - seat)} {_when(running[0])}."
        return f"No clock runs against {self._game.names[1 - seat]}."

    def _prospect(self, names: Sequence[str], late: int) -> str:
        """What follows when a seat's time runs out, for either player."""
        game, is_own = self._game, late == self._seat
        if (penalty := game.penalty(late)) == "days":
            return "the game goes on over days"
        if not game.options.is_rated:
            who = names[1 - late] if is_own else "you"
            return f"{who} may {'abort' if penalty == 'abort' else 'claim'} the game"
        if penalty == "abort":
            return "the game is aborted"
        return "you lose on time" if is_own else "you win"

    def _may_claim(self, late: int) -> str:
        """The verb for what the other can do now, if the game waits for that."""
        if self._game.options.is_rated or not self._game.claimable_by(1 - late):
            return ""
        return "claim" if self._game.match.counts else "abort"

    def _clock_face(self) -> str:
        if (slow := self._slow_game) and slow.is_paused:
            return f"paused {_digits(slow.pause_seconds_left)}"
        if slow and slow.holiday_seconds_left:
            return f"holiday {_digits(slow.holiday_seconds_left)}"
        for _, deadline in self._running:
            if deadline.reason == "stalled":
                return f"{_digits(math.ceil(deadline.seconds_left / _CALM_STEP) * _CALM_STEP)} left"
        return ""

    def _warning_status(self, names: Sequence[str], seat: int, deadline: Deadline) -> Span:
        when = "now" if deadline.is_due else f"in {_digits(deadline.seconds_left)}"
        if seat == self._seat:
            return f"Your move: {self._prospect(names, seat)} {when}", "bad chip"
        state = _lateness(names[seat], deadline)
        if self._seat is None:
            return state, "warning chip"
        if verb := self._may_claim(seat):
            how = keyed(f"{key_label(CLAIM_GAME.key)} {verb}s", f"you may {verb}")
            return concat(f"{state} · ", how, " the game"), "good chip"
        return f"{state} · {self._prospect(names, seat)} {when}", "warning chip"

    def _warning(self, seat: int, deadline: Deadline) -> str:
        names = self._game.names
        if seat == self._seat:
            return f"It is your move: {self._prospect(names, seat)} {_when(deadline)}."
        state = _lateness(names[seat], deadline)
        if self._seat is None:
            return f"{state}."
        if verb := self._may_claim(seat):
            outcome = "win" if verb == "claim" else verb
            return f"{state}. Type claim to {outcome} the game, or keep waiting."
        return f"{state}. {self._prospect(names, seat).capitalize()} {_when(deadline)}."

    def _proposal_lines(self) -> list[str]:
        if (game := self._live_game) is None or game.proposer is None:
            return []
        what = f"to go on with {PACE_AFTER_LIVE}"
        if game.proposer == self._seat:
            return [f"You propose {what}. The clock runs until you both agree."]
        proposal = f"{game.names[game.proposer]} proposes {what}."
        how = keyed(" Type days to agree, or live to decline.", _ANSWER_IN_MENU)
        return [concat(proposal, "" if self._seat is None else how)]

    def _pause_lines(self) -> list[str]:
        if (game := self._slow_game) is None:
            return []
        lines = []
        if game.is_paused:
            lines.append(f"The clock is paused for {duration(game.pause_seconds_left)}.")
        if (seconds := game.holiday_seconds_left) and (mover := game.match.awaited) is not None:
            who = "You are" if mover == self._seat else f"{game.names[mover]} is"
            lines.append(f"{who} on holiday, so the clock is stopped for {duration(seconds)}.")
        if game.proposer is None or self._seat is None:
            return lines
        what = "to go on now" if game.is_paused else f"a pause of {duration(game.pause_seconds)}"
        if game.proposer == self._seat:
            return [*lines, f"You propose {what}."]
        yes, no = ("unpause", "pause") if game.is_paused else ("pause", "unpause")
        proposal = f"{game.names[game.proposer]} proposes {what}."
        how = keyed(f"Type {yes} to agree, or {no} to decline.", _ANSWER_IN_MENU.strip())
        return [*lines, proposal, how]


def _lateness(name: str, deadline: Deadline) -> str:
    return f"{name} is {'away' if deadline.reason == 'absent' else 'slow'}"


def _when(deadline: Deadline) -> str:
    return "now" if deadline.is_due else f"in {duration(deadline.seconds_left)}"


def _digits(seconds: float) -> str:
    """A clock's face: `2d 23h`, `5h 10m` or `2:50`."""
    if (minutes := round(seconds / 60)) >= DAY // 60:
        return "{}d {}h".format(*divmod(round(seconds / _HOUR), 24)).removesuffix(" 0h")
    if seconds >= _HOUR:
        return "{}h {}m".format(*divmod(minutes, 60))
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))
