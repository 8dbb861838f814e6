"""A visitor's session: their arrival, their alerts, and what follows from where they are."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial

from jambo_tui.app.game import LocalGame, Result
from jambo_tui.app.session import Route, Session
from jambo_tui.controller.keymap import NEXT_GAME
from jambo_tui.page import Choice, Refused, TextInput
from jambo_tui.progress.daily import today
from jambo_tui.replay import Recorder, ReplayError
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.news import time_warning
from jambo_tui.server.lobby.notifications import message_text
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.pages import holiday, invitations, menu, sharing, start  # noqa: F401
from jambo_tui.server.pages.account import show_new_code, show_until_read
from jambo_tui.server.pages.challenges import challenge_summary
from jambo_tui.server.pages.games import YourGames, your_move
from jambo_tui.server.pages.home import ClubPage
from jambo_tui.server.pages.notifications import NotificationOffer
from jambo_tui.server.pages.overview import no_result_label
from jambo_tui.server.pages.table import OnlineTable
from jambo_tui.server.pages.visitor import Visitor, club_routes
from jambo_tui.server.store import game_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.spans import concat, keyed

log = logging.getLogger(__name__)

SAY = "say"
# This imports every page as the server starts, rather than while all its visitors wait.
_ROUTES = {**Visitor.routes(), **club_routes}
_SHOWING_THE_LOBBY = ClubPage, YourGames
_LINES_ABOVE_THE_MENU, _LETTERS_ABOVE_THE_MENU = 3, 360  # more would scroll off a small terminal
MOST_OPEN_PAGES = 20  # for a link to open another over them
# These issue a secret, and end the last one. Anyone can send a link, so it leads to their button.
_NOT_BY_LINK = {"add-browser": "account", "add-key": "account"}


class VisitorSession(Visitor):
    def __init__(self, lobby: Lobby, account: Account) -> None:
        super().__init__(lobby, account)
        self.plain_command = f"{lobby.ssh_command(account, '-t')} plain"
        self.arrives_at = ""  # the address of a link that they have followed
        self._following = ExitStack()  # for the page that is in sight
        self._latest_opponent: Account | None = None  # a game may end while a message is typed
        # It names their game against an AI, so that the next login can go straight back to it.
        self._at_table_file = account.folder / "at-table"
        self._at_table: str | None = None
        self._offer = NotificationOffer()

    def create_menu(self) -> ClubPage:
        return ClubPage(self)

    @staticmethod
    def routes() -> Mapping[str, Route]:
        return _ROUTES

    def begin(self, opening: Callable[[Session], object] | None = None) -> None:
        self.soon(self._arrive)  # before the club's page can tell the news itself
        super().begin(opening)

    async def end(self) -> None:
        self._following.close()
        await super().end()

    def play(self, recorder: Recorder) -> None:
        names = [player.name for player in recorder.replay.players]
        log.info("game: %s against %s, run by %s", *names, self.account.name)
        super().play(recorder)

    def games_without_result(self) -> Mapping[float, str]:
        games = game_rows.without_result(self.lobby.store.database.reader, self.account.identity)
        return {begun_at: no_result_label(reason) for begun_at, reason in games.items()}

    def open_game(self, game: OnlineGame) -> None:
        async def go_unless_there() -> None:
            if game is not self._game:
                await self._open(OnlineTable(self, game), 1)

        self.soon(go_unless_there)

    def open_next_game(self) -> None:
        self.open_game(self.lobby.games.next_game(self.account, self._game))

    def shortcuts(self) -> Sequence[Choice | TextInput]:
        about = "go to a game that waits for your move"
        next_game = Choice("next", self.open_next_game, NEXT_GAME.key, about, ("next game",))
        if self._latest_opponent is None:
            return [next_game]
        send = partial(self._send, self._latest_opponent)
        return [next_game, TextInput(SAY, send, "", about="send your opponent a short message")]

    def alert(self, text: str, game_code: str = "", address: str = "") -> None:
        """Tell them wherever they are, unless that is at this game. Any task may call this."""
        self.soon(partial(self._alert, text, game_code, address))

    def on_navigation(self) -> None:
        activity = next(filter(None, (each.activity for each in self.stack)), "looking around")
        if activity != self.lobby.activities.get(self.account):
            self.lobby.set_activity(self.account, activity)
        self._follow_lobby()
        self._note_local_game()
        self._offer.make_if_due(self)
        top = self.stack[-1]
        if (table := self._table) is not None:
            self._latest_opponent = table.opponent
        elif not isinstance(top, _SHOWING_THE_LOBBY):
            self._latest_opponent = None
        if isinstance(top, Result) and top.replay.header.daily is not None:
            self.soon(self._enter_daily_result)

    @property
    def _table(self) -> OnlineTable | None:
        return next((each for each in self.stack if isinstance(each, OnlineTable)), None)

    @property
    def _game(self) -> OnlineGame | None:
        return table.game if (table := self._table) else None

    async def _visit(self, address: str) -> None:
        if len(self.stack) >= MOST_OPEN_PAGES:
            raise Refused("Too many pages are open. Go back, and try again.")
        await super()._visit(_NOT_BY_LINK.get(address, address))

    async def _arrive(self) -> None:
        if not self.ui.is_full_screen:  # where the menu greets them
            self.ui.tell(f"Welcome to Jambo, {self.account.name}.")
        live = self.lobby.game_of(self.account)
        address = self.arrives_at
        recorder = None if live or address else await asyncio.to_thread(self._interrupted_game)
        notices = self.lobby.accounts.take_notices(self.account)
        self.on_navigation()
        if live is not None:
            await self._open(OnlineTable(self, live), 1)
        elif recorder is not None:
            self.play(recorder)
        if address:
            self.visit(address)
        if address and live is not None:  # another table may take its place
            self.alert("Your live game is still going on.", live.options.code)
        is_listed = self.ui.is_full_screen and recorder is None  # on the club's page, or in a title
        waiting = "" if live or is_listed else your_move(self.lobby.games.summaries(self.account))
        news = [concat(waiting, keyed(f" {self._way_to_games}"))] if waiting else []
        self._tell_news(notices, news, is_at_home=not (live or recorder or address))
        show_new_code(self)

    def _interrupted_game(self) -> Recorder | None:
        try:
            recorder = Recorder.reopen(self.home.replays / self._at_table_file.read_text("ascii"))
        except (OSError, ValueError, ReplayError):
            return None
        # Two people at one keyboard need a screen that can hide a hand.
        can_be_shown = self.ui.is_full_screen or recorder.replay.header.kind == "ai"
        if can_be_shown and not recorder.replay.finished:
            return recorder
        recorder.close()
        return None

    def _tell_news(self, notices: list[str], news: list[str], is_at_home: bool) -> None:
        """Tell what has waited for their return."""
        home = self.stack[0]
        if not self.ui.is_full_screen:  # where the club's page marks these
            club, account = self.lobby.club, self.account
            news += filter(None, map(time_warning, self.lobby.games.summaries(account)))
            for challenge in club.challenges.received_by(account):
                news.append(challenge_summary(challenge, account))
            news += [message_text(each.sender.name) for each in club.messages.unread(account)]
        lines = notices + news
        if len(lines) > _LINES_ABOVE_THE_MENU or len("".join(lines)) > _LETTERS_ABOVE_THE_MENU:
            show_until_read(self, "While you were away", lines)
            return
        if self.ui.is_full_screen and is_at_home and isinstance(home, ClubPage):
            home.news += notices
            home.changed()
            return
        for notice in notices:
            self.ui.warn(notice)
        for line in news:
            self.ui.alert(line)

    def _alert(self, text: str, game_code: str, address: str) -> None:
        here, live = self._game, self.lobby.game_of(self.account)
        if here is not None and here.options.code == game_code:
            return
        if game_code and (live is None or live is not here):
            text = concat(text, keyed(f" {self._way_to_games}"))
            address = f"games/{game_code}"
        # To miss a live game would be to lose it.
        is_urgent = live is not None and live.options.code == game_code
        self.ui.alert(text, is_urgent, address)

    @property
    def _way_to_games(self) -> str:
        if not self.ui.is_full_screen:
            return "Type next to go there."
        return f"Press {NEXT_GAME.key} to go there."

    def _follow_lobby(self) -> None:
        """A page that is out of sight is left alone, and catches up when it is back."""
        self._following.close()
        shown = next(each for each in reversed(self.stack) if not each.page().is_dialog)
        if isinstance(shown, _SHOWING_THE_LOBBY):
            self._following.callback(self.lobby.displays.add(shown.changed))
            self._following.callback(self.lobby.alerts.follow_games(self.account, shown.changed))
        elif isinstance(shown, OnlineTable):
            offer = partial(self._offer.make_if_due, self)
            self._following.callback(self.lobby.alerts.follow_games(self.account, offer))

    def _note_local_game(self) -> None:
        matches = [each.match for each in self.stack if isinstance(each, LocalGame)]
        path = matches[0].recorder.path if matches and matches[0].people else None
        if (name := path.name if path else "") == self._at_table:
            return
        self._at_table = name
        with suppress(OSError):
            if name:
                self._at_table_file.write_text(name, encoding="ascii")
            else:
                self._at_table_file.unlink()

    async def _enter_daily_result(self) -> None:
        standings = self.lobby.club.standings
        if row := await standings.enter_daily_results(self.account):
            players = standings.daily_players(today())
            self.ui.alert(f"On this server, that is place {row.place} of {players} so far.")

    async def _send(self, opponent: Account, text: str) -> None:
        await self.lobby.club.messages.send(self.account, opponent, text)
        self.ui.tell("Sent.")
