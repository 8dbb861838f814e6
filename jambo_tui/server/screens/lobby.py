"""The lobby: who is online, and the tables and challenges to open, join and watch."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from jambo_tui.page import Refused
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.club.challenges import Challenge
from jambo_tui.server.lobby.club.messages import Unread
from jambo_tui.server.lobby.lobby import Offer
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.screens.account import open_account
from jambo_tui.server.screens.club.answering import open_challenge
from jambo_tui.server.screens.club.new_challenge import NewChallengeDialog
from jambo_tui.server.screens.club.player_picker import PlayerPicker
from jambo_tui.server.screens.club.profile import ProfileScreen
from jambo_tui.server.screens.club.ranking_panes import DailyRankingPane, RatingPane
from jambo_tui.server.screens.club.standings import DailyResultsScreen, LeaderboardScreen
from jambo_tui.server.screens.club.talk import TalkDialog
from jambo_tui.server.screens.club.tiles import SlowGames, Tile, first_to_mark, tiles_for
from jambo_tui.server.screens.dialogs import CodeDialog, WaitingDialog
from jambo_tui.server.screens.player_list import PlayerList
from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.server.screens.table_grid import ACTIONS, Choice, LobbyAction, TableGrid
from jambo_tui.server.store.accounts import Account
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.dialog import Dialog
from jambo_tui.ui.toolkit.menu import Entry
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane


class LobbyScreen(Page, Subscriber):
    KEYS = (
        *(("left", ""), ("right", ""), ("up", ""), ("down", "choose"), ("enter", "go")),
        *(("j", "join first"), ("w", "watch first"), ("a", "account")),
        *(("n", "challenge"), ("g", "your games"), ("f", "find a player"), ("t", "top")),
        *(("question_mark", "help"), ("q", "menu")),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left,shift+tab", "step(-1)"),
        bind("right,tab", "step(1)"),
        bind("up", "step_rows(-1)"),
        bind("down", "step_rows(1)"),
        bind("enter,space", "choose_marked"),
        *(bind(action.key, f"choose({place})") for place, action in enumerate(ACTIONS)),
        bind("j", "join_first"),
        bind("w", "watch_first"),
        bind("a", "account"),
        bind("g", "app.open('games')"),
        bind("f", "find_player"),
        bind("i", "own_profile"),
        bind("t", "leaderboard"),
        bind("d", "daily_results"),
        bind("m", "more_players"),
        bind("question_mark", "help"),
        bind("q,escape", "leave"),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        self._lobby, self._account = visitor_app(self).lobby, visitor_app(self).account
        self._grid, self._players = TableGrid(), PlayerList()
        self._game_left = self._lobby.game_of(self._account)  # which they have stepped away from
        self._rankings = RatingPane(), DailyRankingPane()
        self._heading = Static(self._heading_now(), classes="heading")

    def body(self) -> ComposeResult:
        yield self._heading
        with Container(id="frame"), Vertical(id="content"):
            yield self._grid
            yield Horizontal(self._players, *self._rankings, id="people")

    def on_mount(self) -> None:
        self.subscribe(self._lobby.displays)
        self.add_cleanup(self._lobby.alerts.follow_games(self._account, self.post_update))
        self.on_server_update()
        self._grid.marked = first_to_mark(self._tiles(), self._account) or ACTIONS[0]

    def on_server_update(self) -> None:
        game = self._lobby.game_of(self._account)
        if game is not None and game is not self._game_left and self.is_active:
            visitor_app(self).open_online_game(game)
            return
        visitor_app(self).show_notice()
        if (heading := self._heading_now()) != self._heading.content:
            self._heading.update(heading)
        self._grid.show(self._tiles())
        self._players.repaint()
        for ranking in self._rankings:
            ranking.catch_up()

    def on_screen_resume(self) -> None:
        self.post_update()  # messages may have been read meanwhile

    def action_leave(self) -> None:
        self.app.go_home()

    def action_step(self, places: int) -> None:
        self._grid.step(places)

    def action_step_rows(self, step: int) -> None:
        self._grid.step_rows(step)

    async def action_choose_marked(self) -> None:
        await self._choose(self._grid.marked)

    async def action_choose(self, place: int) -> None:
        await self._choose(ACTIONS[place])

    async def action_join_first(self) -> None:
        if (game := self._lobby.game_of(self._account)) is not None:
            await self._choose(game)
        else:
            await self._choose_first(Offer)

    async def action_watch_first(self) -> None:
        await self._choose_first(OnlineGame)

    def action_account(self) -> None:
        open_account(visitor_app(self))

    def action_find_player(self) -> None:
        self.app.push_screen(PlayerPicker("Find a player"), self._open_profile)

    def action_own_profile(self) -> None:
        self._open_profile(self._account.identity)

    def action_leaderboard(self) -> None:
        self.app.push_screen(LeaderboardScreen())

    def action_daily_results(self) -> None:
        self.app.push_screen(DailyResultsScreen())

    def action_more_players(self) -> None:
        self._players.turn_page()

    def action_help(self) -> None:
        limits = self._lobby.limits
        text = (
            "Open a table and wait, or join one. A private table is not listed: its code lets "
            "a friend sit down, and others watch. Watchers see neither hand.\n\n"
            "A challenge waits even while you are away. It can be rated, and can give days for "
            "each move. To challenge, mute or block a player, find them with f.\n\n"
            "If your link drops, connect again and you are back in your seat; a guest needs "
            "their code for that, and gets a new one with a.\n\n"
            f"You may claim the game once the other has been away for "
            f"{duration(limits.absence_seconds)}, or has spent {duration(limits.stall_seconds)} "
            "on one move."
        )
        self.app.push_screen(Dialog("Playing a person", text, [Entry("", "Close", "q")]))

    async def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Tile) and self.is_active:
            await self._choose(message.target)
        elif isinstance(message.target, Account) and self.is_active:
            self._open_profile(message.target.identity)

    def _open_profile(self, identity: str | None) -> None:
        if (player := self._lobby.accounts.find(identity)) is not None:
            self.app.push_screen(ProfileScreen(player))

    def _tiles(self) -> list[Tile]:
        return tiles_for(self._lobby, self._account)

    def _heading_now(self) -> Content:
        guest = ", a guest" if self._account.guest_code else ""
        return Content.assemble("Lobby", (f" · {self._account.name}{guest}", "not bold $muted"))

    async def _choose_first(self, kind: type[Offer | OnlineGame]) -> None:
        tables = [table for table in self._tiles() if isinstance(table, kind)]
        own = self._lobby.offer_of(self._account)
        if table := next((table for table in tables if table is not own), None):
            await self._choose(table)
        else:
            self.app.tell("No table is open." if kind is Offer else "No game is under way.")

    async def _choose(self, choice: Choice | Account | None) -> None:
        app, waits = visitor_app(self), self.app.settings.wait_on_trades
        try:
            match choice:
                case LobbyAction(key="c"):
                    dialog = CodeDialog()
                    app.push_screen(dialog, lambda _: self._choose(dialog.found))
                case LobbyAction(key="n"):
                    app.push_screen(NewChallengeDialog())
                case LobbyAction(key=key):
                    offer = await self._lobby.offer(self._account, key == "p", waits)
                    app.push_screen(WaitingDialog(offer))
                case Offer(host) if host is self._account:
                    app.push_screen(WaitingDialog(choice))
                case Offer():
                    app.open_online_game(await self._lobby.accept(choice, self._account, waits))
                case OnlineGame():
                    app.open_online_game(choice)
                case SlowGames():
                    app.action_open("games")
                case Challenge():
                    open_challenge(app, choice)
                case Unread(sender):
                    app.push_screen(TalkDialog(sender))
                case Account():
                    app.guest_code_given = choice.guest_code
                    app.exit()
        except Refused as refusal:
            app.tell(str(refusal))
