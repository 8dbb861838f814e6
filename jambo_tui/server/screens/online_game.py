"""The table of a game between people, from a seat and from the side."""

import asyncio
import math
import time
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size

from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.online_game import Deadline, OnlineGame
from jambo_tui.server.screens.result import OnlineResultScreen
from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.text.spans import Span, cut, width_of
from jambo_tui.ui.play.game import GameScreen
from jambo_tui.ui.play.spectate import SpectateScreen
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.dialog import Dialog
from jambo_tui.ui.toolkit.menu import Entry
from jambo_tui.ui.toolkit.pane import Pane

_CLAIM_KEY = "w"
_NAME_WIDTH = 14


class Status(Pane):
    """Takes as much of the key bar's line as it needs. It must be on screen when a link drops."""

    def __init__(self) -> None:
        super().__init__()
        self.span: Span = ("", "")

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return width_of([self.span])

    def paint(self, canvas: Canvas) -> None:
        canvas.write(0, 0, [self.span])
        canvas.add_hit_region(canvas.area, _CLAIM_KEY)


class _OnlineTableScreen(TableScreen, Subscriber):
    """Counts as being at the table, shows its clocks, and follows the players to a rematch."""

    owns_match = False
    online_game: OnlineGame
    _status: Status
    _tick: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        yield from super().compose()
        self._status = Status()
        yield self._status

    def on_mount(self) -> None:
        identity = visitor_app(self).account.identity
        self.subscribe(self.online_game.listeners)
        self.online_game.arrive(identity)
        self.add_cleanup(partial(self.online_game.leave, identity))
        self.add_cleanup(self._stop_ticking)

    def on_server_update(self) -> None:
        if self.online_game.rematch is not None and self in self.app.screen_stack:
            visitor_app(self).open_online_game(self.online_game.rematch)
        else:
            self.show_status()

    def on_table_screen_match_changed(self) -> None:
        self.show_status()

    def show_result(self) -> None:
        self.app.push_screen(OnlineResultScreen(self.online_game, self.playback.chair.you))

    def show_status(self) -> None:
        now = time.monotonic()
        deadlines = [
            (seat, deadline) for seat in (0, 1) for deadline in self.online_game.deadlines(seat)
        ]
        shown = [(seat, deadline) for seat, deadline in deadlines if deadline.shown_at <= now]
        # That the other is away matters more than one's own clock, which is then nobody's concern.
        shown.sort(key=lambda each: each[0] == self.playback.chair.seat)
        self._set_status(self.describe(*shown[0]) if shown else self.idle_status())
        changes = [deadline.shown_at - now for _, deadline in deadlines if deadline.shown_at > now]
        changes += [(deadline.due_at - now) % 1 for _, deadline in shown if deadline.due_at > now]
        self._stop_ticking()
        if changes:
            self._tick = self.schedule_update(min(changes) + 0.01)

    def describe(self, seat: int, deadline: Deadline) -> Span:
        name = cut(self.online_game.names[seat], _NAME_WIDTH)
        return f" {name} is {'away' if deadline.reason == 'absent' else 'slow'} ", "warning chip"

    def idle_status(self) -> Span:
        return (
            f" {self.online_game.watchers} watching " if self.online_game.watchers else ""
        ), "muted"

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


class OnlineGameScreen(_OnlineTableScreen, GameScreen):
    def __init__(self, online_game: OnlineGame, seat: int) -> None:
        GameScreen.__init__(self, online_game.match, seat)
        self.online_game = online_game

    def press(self, key: str) -> None:
        if key == _CLAIM_KEY and self.online_game.claim(self.seat):
            self.is_skipping = True
            self.end_pause()
        else:
            super().press(key)

    def describe(self, seat: int, deadline: Deadline) -> Span:
        minutes, seconds = divmod(math.ceil(deadline.due_at - time.monotonic()), 60)
        when = "now" if deadline.is_due else f"in {minutes}:{seconds:02}"
        if seat == self.seat:
            name = cut(self.online_game.names[1 - seat], _NAME_WIDTH)
            return f" Your move: {name} may claim the game {when} ", "bad chip"
        text, style = super().describe(seat, deadline)
        if deadline.is_due:
            return f"{text}· {_CLAIM_KEY} claims the game ", "good chip"
        return f"{text}· you may claim the game {when} ", style

    def idle_status(self) -> Span:
        text, style = super().idle_status()
        code = visitor_app(self).account.guest_code
        return (f" return by {code} {text and '·'}{text}" if code else text), style

    def open_menu(self) -> None:
        if self.match.is_over:
            visitor_app(self).go_to_lobby()
            return
        limits = visitor_app(self).lobby.limits
        entries = [
            Entry("back", "Back to the game", "b"),
            Entry("leave", "Step away", "q", f"for {duration(limits.absence_seconds)} at most"),
            Entry("settings", "Settings", "s"),
            Entry("resign", "Resign", "r"),
        ]
        self.app.push_screen(Dialog("Game menu", self._codes(), entries), self.follow_menu)

    def follow_menu(self, choice: str | None) -> None:
        if choice == "leave":
            visitor_app(self).go_to_lobby()
        else:
            super().follow_menu(choice)

    def _codes(self) -> str:
        text = f"Others can watch with the code {self.online_game.options.code}."
        if code := visitor_app(self).account.guest_code:
            text += (
                f"\nIf your link drops, your code {code} brings you back: enter it in the lobby."
            )
        return text


class WatchOnlineScreen(_OnlineTableScreen, SpectateScreen):
    def __init__(self, online_game: OnlineGame) -> None:
        SpectateScreen.__init__(self, online_game.match)
        self.online_game = online_game

    def open_menu(self) -> None:
        visitor_app(self).go_to_lobby()
