"""A player's unfinished games against people, the most urgent first."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Static

from jambo_tui.controller.keymap import NEXT_GAME
from jambo_tui.server.lobby.summaries import GameSummary
from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.server.sessions.game_wording import NO_GAMES
from jambo_tui.text.spans import Spans
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.rows import Column, Rows

_STYLES = {"your move": "good strong", "their move": "muted", "paused": "muted"}


class GameSummaryRows(Rows[GameSummary]):
    COLUMNS = (
        Column("Opponent", 12, grows=True),
        Column("State", 10),
        Column("Time left", 16),
        Column("Turn", 4),
        Column("Gold", 7),
        Column("Pace", 17, grows=True),
    )

    def cells(self, item: GameSummary) -> Sequence[Spans]:
        time = item.time.removesuffix(" left"), "" if item.seconds_left > 0 else "warning"
        proposal = item.proposal.removeprefix(item.opponent).strip()
        terms = item.terms.replace(" a move", "")
        return [
            [(item.opponent, "strong")],
            [(item.state, _STYLES[item.state])],
            [time],
            [(f"{item.turn:>4}", "")],
            [(f"{item.gold[0]:>2}", "gold strong"), (f" : {item.gold[1]}", "muted")],
            [(proposal, "warning") if item.proposal else (terms, "muted")],
        ]


class YourGamesScreen(Page, Subscriber):
    KEYS = (
        *(("up", ""), ("down", "choose"), ("enter", "open"), (NEXT_GAME.key, "next game")),
        *(("l", "lobby"), ("q", "menu")),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("enter,space", "open_marked"),
        bind("l", "app.open('lobby')"),
        bind("q,escape", "leave"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rows = GameSummaryRows()

    def body(self) -> ComposeResult:
        yield Static("Your games", classes="heading")
        yield Vertical(self._rows, id="listing")

    def on_mount(self) -> None:
        app = visitor_app(self)
        self.add_cleanup(app.lobby.alerts.follow_games(app.account, self.post_update))
        self.on_server_update()

    def on_server_update(self) -> None:
        app, marked = visitor_app(self), self._rows.marked
        games = app.lobby.games.summaries(app.account)
        self._rows.show(games, f"{NO_GAMES} Press l, and challenge someone in the lobby.")
        if marked is not None and marked.code in (codes := [game.code for game in games]):
            self._rows.mark(codes.index(marked.code))
        app.show_notice()

    def action_open_marked(self) -> None:
        app = visitor_app(self)
        if self._rows.marked is None or not self.is_active:
            return
        if (game := app.lobby.games.find(self._rows.marked.code)) is not None:
            app.open_online_game(game)
        else:
            app.tell("That game cannot be opened.")

    def action_leave(self) -> None:
        self.app.go_home()
