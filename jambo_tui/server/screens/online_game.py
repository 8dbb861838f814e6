"""The table of a game between people, from a seat and from the side."""

import asyncio
import math
import time
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size

from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.online_game import Lapse, OnlineGame
from jambo_tui.server.screens.result import OnlineResultScreen
from jambo_tui.server.screens.subscriber import Subscriber, visitor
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


class _AtDuel(TableScreen, Subscriber):
    """Counts as being at the table, shows its clocks, and follows the players to a rematch."""

    owns_match = False
    duel: OnlineGame
    _status: Status
    _tick: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        yield from super().compose()
        self._status = Status()
        yield self._status

    def on_mount(self) -> None:
        identity = visitor(self).account.identity
        self.subscribe(self.duel.listeners)
        self.duel.arrive(identity)
        self.tie(partial(self.duel.leave, identity))
        self.tie(self._stop_ticking)

    def on_news(self) -> None:
        if self.duel.rematch is not None and self in self.app.screen_stack:
            visitor(self).attend(self.duel.rematch)
        else:
            self.show_status()

    def on_table_screen_match_changed(self) -> None:
        self.show_status()

    def show_result(self) -> None:
        self.app.push_screen(OnlineResultScreen(self.duel, self.playback.chair.you))

    def show_status(self) -> None:
        now = time.monotonic()
        lapses = [(seat, lapse) for seat in (0, 1) for lapse in self.duel.lapses(seat)]
        shown = [(seat, lapse) for seat, lapse in lapses if lapse.shown_at <= now]
        # That the other is away matters more than one's own clock, which is then nobody's concern.
        shown.sort(key=lambda each: each[0] == self.playback.chair.seat)
        self._set_status(self.describe(*shown[0]) if shown else self.at_ease())
        changes = [lapse.shown_at - now for _, lapse in lapses if lapse.shown_at > now]
        changes += [(lapse.due_at - now) % 1 for _, lapse in shown if lapse.due_at > now]
        self._stop_ticking()
        if changes:
            self._tick = self.remind(min(changes) + 0.01)

    def describe(self, seat: int, lapse: Lapse) -> Span:
        name = cut(self.duel.names[seat], _NAME_WIDTH)
        return f" {name} is {'away' if lapse.reason == 'absent' else 'slow'} ", "warning chip"

    def at_ease(self) -> Span:
        return (f" {self.duel.watchers} watching " if self.duel.watchers else ""), "muted"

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


class OnlineGameScreen(_AtDuel, GameScreen):
    def __init__(self, duel: OnlineGame, seat: int) -> None:
        GameScreen.__init__(self, duel.match, seat)
        self.duel = duel

    def press(self, key: str) -> None:
        if key == _CLAIM_KEY and self.duel.claim(self.seat):
            self.is_skipping = True
            self.end_pause()
        else:
            super().press(key)

    def describe(self, seat: int, lapse: Lapse) -> Span:
        minutes, seconds = divmod(math.ceil(lapse.due_at - time.monotonic()), 60)
        when = "now" if lapse.is_due else f"in {minutes}:{seconds:02}"
        if seat == self.seat:
            name = cut(self.duel.names[1 - seat], _NAME_WIDTH)
            return f" Your move: {name} may claim the game {when} ", "bad chip"
        text, style = super().describe(seat, lapse)
        if lapse.is_due:
            return f"{text}· {_CLAIM_KEY} claims the game ", "good chip"
        return f"{text}· you may claim the game {when} ", style

    def at_ease(self) -> Span:
        text, style = super().at_ease()
        code = visitor(self).account.guest_code
        return (f" return by {code} {text and '·'}{text}" if code else text), style

    def open_menu(self) -> None:
        if self.match.is_over:
            visitor(self).go_to_lobby()
            return
        limits = visitor(self).lobby.limits
        entries = [
            Entry("back", "Back to the game", "b"),
            Entry("leave", "Step away", "q", f"for {duration(limits.absence_seconds)} at most"),
            Entry("settings", "Settings", "s"),
            Entry("resign", "Resign", "r"),
        ]
        self.app.push_screen(Dialog("Game menu", self._codes(), entries), self.follow_menu)

    def follow_menu(self, choice: str | None) -> None:
        if choice == "leave":
            visitor(self).go_to_lobby()
        else:
            super().follow_menu(choice)

    def _codes(self) -> str:
        text = f"Others can watch with the code {self.duel.terms.code}."
        if code := visitor(self).account.guest_code:
            text += (
                f"\nIf your link drops, your code {code} brings you back: enter it in the lobby."
            )
        return text


class WatchOnlineScreen(_AtDuel, SpectateScreen):
    def __init__(self, duel: OnlineGame) -> None:
        SpectateScreen.__init__(self, duel.match)
        self.duel = duel

    def open_menu(self) -> None:
        visitor(self).go_to_lobby()
