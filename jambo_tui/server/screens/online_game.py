"""The table of a game between people, from a seat and from the side."""

import asyncio
import math
import time
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size

from jambo_tui.controller.keymap import CLAIM_GAME
from jambo_tui.controller.modes.spectator import SpectatorMode
from jambo_tui.replay import Replay
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.clock import Deadline
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.seat_mode import OnlineSeatMode
from jambo_tui.server.screens.result import OnlineResultScreen
from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.text.spans import Span, cut, width_of
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane

_NAME_WIDTH = 14


class StatusLabel(Pane):
    """Takes as much of the key bar's line as it needs. It must be on screen when a link drops."""

    def __init__(self) -> None:
        super().__init__()
        self.span: Span = ("", "")

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return width_of([self.span])

    def paint(self, canvas: Canvas) -> None:
        canvas.write(0, 0, [self.span])
        canvas.add_hit_region(canvas.area, CLAIM_GAME.key)


class OnlineGameScreen(TableScreen, Subscriber):
    """Counts as being at the table, shows its clocks, and follows the players to a rematch."""

    def __init__(self, game: OnlineGame, seat: int | None) -> None:
        super().__init__()
        self.game, self.seat = game, seat
        self._status = StatusLabel()
        self._tick: asyncio.TimerHandle | None = None
        if seat is None:
            self.mode = SpectatorMode(self.controller, game.match)
            return
        self.mode = mode = OnlineSeatMode(self.controller, game.match, seat)
        allowed = duration(visitor_app(self).lobby.limits.absence_seconds)
        mode.menu_text, mode.leaving = self._codes(), ("Step away", f"for {allowed} at most")
        self.controller.shortcuts[CLAIM_GAME.key] = partial(_claim, game, mode)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._status

    def on_mount(self) -> None:
        identity = visitor_app(self).account.identity
        self.subscribe(self.game.listeners)
        self.add_cleanup(self.game.match.listen(self.post_update))
        self.game.arrive(identity)
        self.add_cleanup(partial(self.game.leave, identity))
        self.add_cleanup(self._stop_ticking)

    def on_server_update(self) -> None:
        app = visitor_app(self)
        if self not in app.screen_stack:
            return
        if self.game.why_closed is not None:
            app.account.notice = self.game.why_closed  # the lobby shows it
            app.go_to_lobby()
        elif self.game.rematch is not None:
            app.open_online_game(self.game.rematch)
        else:
            self._show_status()

    def show_result(self, replay: Replay, you: int | None) -> None:
        if self.is_active:
            self.app.push_screen(OnlineResultScreen(self.game, you))

    def leave(self) -> None:
        visitor_app(self).go_to_lobby()

    def _codes(self) -> str:
        text = f"Others can watch with the code {self.game.options.code}."
        if code := visitor_app(self).account.guest_code:
            text += (
                f"\nIf your link drops, your code {code} brings you back: enter it in the lobby."
            )
        return text

    def _show_status(self) -> None:
        now = time.monotonic()
        deadlines = [(seat, each) for seat in (0, 1) for each in self.game.deadlines(seat)]
        shown = [(seat, deadline) for seat, deadline in deadlines if deadline.shown_at <= now]
        # That the other is away matters more than one's own clock, which is then nobody's concern.
        shown.sort(key=lambda each: each[0] == self.seat)
        self._set_status(self._describe(*shown[0]) if shown else self._idle_status())
        changes = [deadline.shown_at - now for _, deadline in deadlines if deadline.shown_at > now]
        changes += [(deadline.due_at - now) % 1 for _, deadline in shown if deadline.due_at > now]
        self._stop_ticking()
        if changes:
            self._tick = self.schedule_update(min(changes) + 0.01)

    def _describe(self, seat: int, deadline: Deadline) -> Span:
        names = [cut(name, _NAME_WIDTH) for name in self.game.names]
        minutes, seconds = divmod(math.ceil(deadline.due_at - time.monotonic()), 60)
        when = "now" if deadline.is_due else f"in {minutes}:{seconds:02}"
        if seat == self.seat:
            return f" Your move: {names[1 - seat]} may claim the game {when} ", "bad chip"
        text = f" {names[seat]} is {'away' if deadline.reason == 'absent' else 'slow'} "
        if self.seat is None:
            return text, "warning chip"
        if deadline.is_due:
            return f"{text}· {CLAIM_GAME.key} claims the game ", "good chip"
        return f"{text}· you may claim the game {when} ", "warning chip"

    def _idle_status(self) -> Span:
        text = f" {self.game.watchers} watching " if self.game.watchers else ""
        code = None if self.seat is None else visitor_app(self).account.guest_code
        return (f" return by {code} {text and '·'}{text}" if code else text), "muted"

    def _stop_ticking(self) -> None:
        if self._tick is not None:
            self._tick.cancel()

    def _set_status(self, span: Span) -> None:
        before, self._status.span = self._status.span, span
        if width_of([span]) != width_of([before]):
            self.key_bar.styles.padding = (0, 0, 0, width_of([span]))
            self._status.refresh(layout=True)
        if span != before:
            self._status.repaint()


def _claim(game: OnlineGame, mode: OnlineSeatMode) -> None:
    if game.claim(mode.seat):
        mode.skip()
