"""The table of a game between people, from a seat and from the side."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Input

from jambo_tui.controller.keymap import CLAIM_GAME, STANDING_ANSWERS
from jambo_tui.controller.modes.spectator import SpectatorMode
from jambo_tui.replay import Replay
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.seat_mode import OnlineSeatMode
from jambo_tui.server.lobby.slow_game import SlowGame
from jambo_tui.server.screens.base_app import BaseVisitorApp
from jambo_tui.server.screens.club.talk import TableTalkFeed
from jambo_tui.server.screens.games.result import OnlineResultScreen
from jambo_tui.server.screens.games.standing_answers import StandingAnswersDialog
from jambo_tui.server.screens.games.status_label import StatusLabel, seconds_until_change, status_of
from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.server.sessions.slow_seat_mode import SlowSeatMode
from jambo_tui.text.spans import Span, width_of
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.toolkit.dialog import TextDialog

_RETRY_SECONDS = 0.5


class OnlineGameScreen(TableScreen, Subscriber):
    """Counts as being at the table, shows its clocks, and follows the players to a rematch."""

    def __init__(self, game: OnlineGame, seat: int | None) -> None:
        super().__init__()
        self.game, self.seat = game, seat
        self._status = StatusLabel()
        self._tick: asyncio.TimerHandle | None = None
        self._has_told_of_rematch = False
        if seat is None:
            self.mode = SpectatorMode(self.controller, game.match)
            return
        app, shortcuts = visitor_app(self), self.controller.shortcuts
        mode: OnlineSeatMode
        if isinstance(game, SlowGame):
            mode = slow_mode = SlowSeatMode(self.controller, game, seat)
            shortcuts[STANDING_ANSWERS.key] = partial(_edit_answers, app, slow_mode)
        else:
            mode = OnlineSeatMode(self.controller, game.match, seat)
            mode.leaving = "Step away", f"for {duration(app.lobby.limits.absence_seconds)} at most"
        self.mode, mode.menu_text = mode, f"Others can watch with the code {game.options.code}."
        shortcuts[CLAIM_GAME.key] = partial(_claim, game, mode)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._status
        if self.seat is not None:
            yield TableTalkFeed(self.game, self.seat)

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
        if (self.game.why_closed or self.game.rematch) and _is_typing(app):
            if self.game.rematch and not self._has_told_of_rematch:  # its clock is running
                self._has_told_of_rematch = True
                app.warn("The rematch has begun. It opens when you have finished typing.")
            self._stop_ticking()
            self._tick = self.schedule_update(_RETRY_SECONDS)
        elif self.game.why_closed is not None:
            app.account.add_notice(self.game.why_closed)  # the lobby shows it
            app.go_to_lobby()
            app.debounce()
        elif self.game.rematch is not None:
            app.open_online_game(self.game.rematch)
        else:
            self._show_status()

    def show_result(self, replay: Replay, you: int | None) -> None:
        if self.is_active:
            self.app.push_screen(OnlineResultScreen(self.game, you))

    def leave(self) -> None:
        app = visitor_app(self)
        app.action_open("games" if self.game.is_slow and self.seat is not None else "lobby")

    def _show_status(self) -> None:
        self._set_status(status_of(self.game, self.seat))
        self._stop_ticking()
        if (seconds := seconds_until_change(self.game)) is not None:
            self._tick = self.schedule_update(seconds + 0.01)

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


def _is_typing(app: BaseVisitorApp) -> bool:
    is_in_box = isinstance(app.screen, TextDialog | StandingAnswersDialog)
    return is_in_box or isinstance(app.focused, Input)


def _edit_answers(app: BaseVisitorApp, mode: SlowSeatMode) -> None:
    if not mode.match.is_over:
        decision = mode.table.scene.decision
        is_auction = decision is not None and decision.kind == "auction"
        app.push_screen(StandingAnswersDialog(mode.answers, is_auction, mode.set_answers))


def _claim(game: OnlineGame, mode: OnlineSeatMode) -> None:
    if game.claim(mode.seat):
        mode.skip()
