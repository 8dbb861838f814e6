"""The corner of an online table that shows its clock, and who is away or watching."""

import math

from textual.geometry import Size

from jambo_tui.controller.keymap import CLAIM_GAME, MENU
from jambo_tui.server.lobby.clock import DAY, Deadline, now
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.slow_game import SlowGame
from jambo_tui.text.spans import Span, cut, width_of
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane

_NAME_WIDTH = 14
_HOUR = 3600
_CALM_STEP = 10  # seconds between two ticks of a live clock, until its warning


class StatusLabel(Pane):
    """Takes as much of the key bar's line as it needs."""

    def __init__(self) -> None:
        super().__init__()
        self.span: Span = ("", "")

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return width_of([self.span])

    def paint(self, canvas: Canvas) -> None:
        canvas.write(0, 0, [self.span])
        canvas.add_hit_region(canvas.area, CLAIM_GAME.key)


def status_of(game: OnlineGame, seat: int | None) -> Span:
    if proposal := _proposal(game, seat):
        return proposal, "warning chip"
    warnings = [each for each in _clocks(game) if each[1].shown_at <= now()]
    if warnings:
        # That the other is away matters more than one's own clock, which is then nobody's concern.
        return _warning(game, seat, *min(warnings, key=lambda each: each[0] == seat))
    parts = (
        _clock(game),
        _own_proposal(game, seat),
        f"{game.watchers} watching" if game.watchers else "",
    )
    text = " · ".join(filter(None, parts))
    return f" {text} " if text else "", "muted"


def seconds_until_change(game: OnlineGame) -> float | None:
    """For how long the status holds, if nothing happens."""
    changes = [60.0] if game.is_slow and not game.match.is_over else []
    for _, deadline in _clocks(game):
        left, is_warning = deadline.seconds_left, deadline.shown_at <= now()
        if not is_warning:
            changes.append(deadline.shown_at - now())
        if 0 < left < _HOUR:
            changes.append(left % (1 if is_warning else _CALM_STEP))
    return min(changes, default=None)


def _clocks(game: OnlineGame) -> list[tuple[int, Deadline]]:
    return [(seat, deadline) for seat in (0, 1) for deadline in game.deadlines(seat)]


def _clock(game: OnlineGame) -> str:
    if isinstance(game, SlowGame) and game.is_paused and not game.match.is_over:
        return f"paused {_digits(game.pause_seconds_left)}"
    left = next((each.seconds_left for _, each in _clocks(game) if each.reason == "stalled"), None)
    return "" if left is None else f"{_digits(math.ceil(left / _CALM_STEP) * _CALM_STEP)} left"


def _own_proposal(game: OnlineGame, seat: int | None) -> str:
    if not isinstance(game, SlowGame) or seat is None or game.match.is_over:
        return ""
    return f"{'going on' if game.is_paused else 'pause'} proposed" * (game.proposer == seat)


def _proposal(game: OnlineGame, seat: int | None) -> str:
    if not isinstance(game, SlowGame) or seat is None or game.match.is_over:
        return ""
    if game.proposer != 1 - seat or game.claimable_by(seat):
        return ""
    name = cut(game.names[1 - seat], _NAME_WIDTH)
    return f" {name} proposes {'to go on' if game.is_paused else 'a pause'} · see {MENU.key} "


def _warning(game: OnlineGame, viewer: int | None, seat: int, deadline: Deadline) -> Span:
    names = [cut(name, _NAME_WIDTH) for name in game.names]
    when = "now" if deadline.is_due else f"in {_digits(deadline.seconds_left)}"
    if seat == viewer:
        return f" Your move: {names[1 - seat]} may claim the game {when} ", "bad chip"
    text = f" {names[seat]} is {'away' if deadline.reason == 'absent' else 'slow'} "
    if viewer is None:
        return text, "warning chip"
    if deadline.is_due:
        return f"{text}· {CLAIM_GAME.key} claims the game ", "good chip"
    return f"{text}· you may claim the game {when} ", "warning chip"


def _digits(seconds: float) -> str:
    """`2d 23h`, `5h 10m` or `2:50`."""
    if (minutes := round(seconds / 60)) >= DAY // 60:
        return "{}d {}h".format(*divmod(round(seconds / _HOUR), 24)).removesuffix(" 0h")
    if seconds >= _HOUR:
        return "{}h {}m".format(*divmod(minutes, 60))
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))
