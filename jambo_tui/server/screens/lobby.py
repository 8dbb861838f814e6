"""The lobby: who is online, and the tables to open, join and watch."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.lobby import Offer
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.refusal import Refused
from jambo_tui.server.screens.account import open_account
from jambo_tui.server.screens.dialogs import CodeDialog, WaitingDialog
from jambo_tui.server.screens.player_list import PlayerList
from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.server.screens.table_grid import ACTIONS, COLUMNS, Choice, LobbyAction, TableGrid
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.spans import Spans
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.dialog import Dialog
from jambo_tui.ui.toolkit.menu import Entry
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane


class LobbyScreen(Page, Subscriber):
    KEYS = (
        *(("left", ""), ("right", ""), ("up", ""), ("down", "choose"), ("enter", "go")),
        *(("j", "join first"), ("w", "watch first"), ("a", "account")),
        *(("question_mark", "help"), ("q", "menu")),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left,shift+tab", "step(-1)"),
        bind("right,tab", "step(1)"),
        bind("up", f"step({-COLUMNS})"),
        bind("down", f"step({COLUMNS})"),
        bind("enter,space", "choose_marked"),
        *(bind(action.key, f"choose({place})") for place, action in enumerate(ACTIONS)),
        bind("j", "join_first"),
        bind("w", "watch_first"),
        bind("a", "account"),
        bind("m", "more_players"),
        bind("question_mark", "help"),
        bind("q,escape", "leave"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._lobby, self._account = visitor_app(self).lobby, visitor_app(self).account
        self._grid, self._players = TableGrid(), PlayerList()
        self._heading = Static(self._heading_now(), classes="heading")

    def body(self) -> ComposeResult:
        yield self._heading
        with Container(id="frame"), Vertical(id="content"):
            yield self._grid
            yield self._players

    def on_mount(self) -> None:
        self.subscribe(self._lobby.listeners)
        self.on_server_update()
        self._grid.marked = self._lobby.game_of(self._account) or ACTIONS[0]

    def on_server_update(self) -> None:
        visitor_app(self).show_notice()
        if (heading := self._heading_now()) != self._heading.content:
            self._heading.update(heading)
        self._grid.show(self._tables(), self._account.identity)
        others = [account for account in self._lobby.activities if account is not self._account]
        self._players.show([self._describe(account) for account in (self._account, *others)])

    def action_leave(self) -> None:
        self.app.go_home()

    def action_step(self, places: int) -> None:
        self._grid.step(places)

    async def action_choose_marked(self) -> None:
        await self._choose(self._grid.marked)

    async def action_choose(self, place: int) -> None:
        await self._choose(ACTIONS[place])

    async def action_join_first(self) -> None:
        await self._choose_first(Offer)

    async def action_watch_first(self) -> None:
        await self._choose_first(OnlineGame)

    def action_account(self) -> None:
        open_account(visitor_app(self))

    def action_more_players(self) -> None:
        self._players.turn_page()

    def action_help(self) -> None:
        limits = self._lobby.limits
        text = (
            "Open a table and wait, or join one. A private table is not listed: its code lets "
            "a friend sit down, and others watch. Watchers see neither hand.\n\n"
            "If your link drops, connect again and you are back in your seat; a guest needs "
            "their code for that.\n\n"
            f"You may claim the game once the other has been away for "
            f"{duration(limits.absence_seconds)}, or has spent {duration(limits.stall_seconds)} "
            "on one move."
        )
        self.app.push_screen(Dialog("Playing a person", text, [Entry("", "Close", "q")]))

    async def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Offer | OnlineGame) and self.is_active:
            await self._choose(message.target)

    def _heading_now(self) -> Content:
        code = self._account.guest_code
        guest = f", a guest; your code to come back is {code}" if code else ""
        return Content.assemble("Lobby", (f" · {self._account.name}{guest}", "not bold $muted"))

    def _tables(self) -> list[Offer | OnlineGame]:
        own = self._lobby.game_of(self._account)
        every: list[Offer | OnlineGame] = [
            *self._lobby.offers.values(),
            *self._lobby.games.live.values(),
        ]
        public = [table for table in every if not table.options.is_private and table is not own]
        return public if own is None else [own, *public]

    def _describe(self, account: Account) -> Spans:
        is_waiting = any(offer.host is account for offer in self._lobby.offers.values())
        activity = "waiting at a table" if is_waiting else self._lobby.activities.get(account, "")
        is_you = account is self._account
        return [
            ("● ", "good" if activity == "in the lobby" or is_waiting else "faint"),
            (account.name, "primary strong" if is_you else "strong"),
            (" (guest)" if account.guest_code else "", "muted"),
            (f"  {'you' if is_you else activity}", "muted"),
        ]

    async def _choose_first(self, kind: type[Offer | OnlineGame]) -> None:
        if table := next((table for table in self._tables() if isinstance(table, kind)), None):
            await self._choose(table)
        else:
            self.app.tell("No table is open." if kind is Offer else "No game is under way.")

    async def _follow_code(self, code: str | None) -> None:
        await self._choose(self._lobby.find(code or ""))

    async def _choose(self, choice: Choice | Account | None) -> None:
        app, waits = visitor_app(self), self.app.settings.wait_on_trades
        try:
            match choice:
                case LobbyAction(key="c"):
                    app.push_screen(CodeDialog(), self._follow_code)
                case LobbyAction(key=key):
                    offer = await self._lobby.offer(self._account, key == "p", waits)
                    app.push_screen(WaitingDialog(offer))
                case Offer():
                    app.open_online_game(await self._lobby.accept(choice, self._account, waits))
                case OnlineGame():
                    app.open_online_game(choice)
                case Account() if choice is self._account:
                    app.tell("That is your own code. It brings you back after you have left.")
                case Account():
                    app.guest_code_given = choice.guest_code
                    app.exit()
        except Refused as refusal:
            app.tell(str(refusal))
