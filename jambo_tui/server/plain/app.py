"""The plain app that a visitor gets: the local one, with the lobby and the server's limits."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from jambo_tui.plain.app import BACK, Activity, PlainApp
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.commands import TypedCommand
from jambo_tui.plain.console import Console
from jambo_tui.plain.dialogue import Quit
from jambo_tui.replay import Player, Recorder
from jambo_tui.server.lobby.lobby import Lobby, Offer
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.plain.account import AccountMenu
from jambo_tui.server.plain.challenges import ChallengeMenu
from jambo_tui.server.plain.club import ClubMenu
from jambo_tui.server.plain.online_seat import OnlineSeat
from jambo_tui.server.plain.slow_seat import SlowSeat
from jambo_tui.server.plain.waiting import wait_for
from jambo_tui.server.refusal import Refused
from jambo_tui.server.sessions import game_wording
from jambo_tui.server.sessions.current_game import CurrentGame
from jambo_tui.server.store.accounts import Account, VisitorSettings
from jambo_tui.text.spans import plural

log = logging.getLogger(__name__)

_BROWSING = "looking around"
_WAY_TO_GAMES = "At a table or in the menu, next goes there."


class _NextGame(Exception):
    """Leaves whatever is being played, for a game between people."""

    def __init__(self, game: OnlineGame) -> None:
        self.game = game


class PlainVisitorApp(PlainApp):
    how_to_continue = ""
    switches: ClassVar[Mapping[str, str]] = {
        **PlainApp.switches,
        "wait_on_trades": "between people, every trade waits, which hides who has a Rain Maker",
        "bell": "ring when it is your move, or someone sits down",
        "plain_title": "say so in the window's title, which takes escape codes",
    }

    def __init__(self, lobby: Lobby, account: Account, console: Console, port: int) -> None:
        super().__init__(console, account.home, lobby.workers)
        self.settings_file = VisitorSettings(account)
        self.guest_code_given: str | None = None  # the app ends, to start again as that guest
        self._lobby = lobby
        self._account = account
        self._account_menu = AccountMenu(self.dialogue, lobby.store.keys, account, port)
        self._club_menu = ClubMenu(self.dialogue, lobby.club, account)
        self._current_game = CurrentGame(account)
        self._running: asyncio.Task[None] | None = None
        self._game: OnlineGame | None = None  # at whose table they are

    @property
    def player(self) -> Player:
        return Player(self._account.name)

    @property
    def wants_bell(self) -> bool:
        return self.settings.bell and self.dialogue.is_interactive

    @property
    def wants_title(self) -> bool:
        return self.settings.plain_title and self.dialogue.is_interactive

    async def run_on_terminal(self) -> None:
        self._running = asyncio.current_task()
        try:
            await self.run(self._arrive)
        except asyncio.CancelledError:
            if self._running is not None:
                raise  # not by `post_exit`

    def post_warning(self, text: str) -> None:
        self.dialogue.say(text)

    def post_alert(self, text: str, game_code: str = "") -> None:
        if self._game is None or self._game.options.code != game_code:
            is_staying = self._game is not None and self._game is self._lobby.game_of(self._account)
            self.dialogue.say(f"{text} {_WAY_TO_GAMES}" if game_code and not is_staying else text)

    def post_exit(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            running.cancel()

    def release(self) -> None:
        self._running = self.dialogue.send_message = None

    def entries(self) -> list[ListedChoice[Activity]]:
        new_game, resume, *others = super().entries()
        if (game := self._lobby.game_of(self._account)) is not None:
            name = game.names[1 - game.identities.index(self._account.identity)]
            online = [ListedChoice("resume", self._resume, f"your game against {name}")]
        else:
            online = [
                ListedChoice(
                    "join a table", self._join, f"{plural(len(self._offers()), 'table')} open"
                ),
                ListedChoice("open a table", partial(self._host, is_private=False), "for anyone"),
                ListedChoice("private table", partial(self._host, is_private=True), "for a friend"),
            ]
        if self._lobby.offer_of(self._account) is not None:
            online.append(ListedChoice("close your table", self._close_table))
        code = ListedChoice("code", self._enter_code, "a table's, or yours as a guest")
        about = "a key, or a new code" if self._account.guest_code else "add or remove a key"
        account = ListedChoice("account", self._account_menu.run, about)
        challenges = ListedChoice("challenges", self._challenges, self._challenge_menu().summary())
        club = self._club_menu.entries(self._challenge_menu().make)
        note = game_wording.menu_note(self._lobby.games.summaries(self._account))
        online += [
            ListedChoice("games", self._choose_game, note),
            ListedChoice("next game", self._sit_at_next, "that waits for your move"),
        ]
        return [new_game, resume, *online, challenges, code, *others, *club, account]

    async def follow(self, activity: Activity) -> None:
        self.dialogue.send_message = None
        try:
            while game := await _leads_to(activity):
                activity = partial(self._sit_at, game)
        except Refused as refusal:
            self.dialogue.say(str(refusal))
        self._lobby.set_activity(self._account, _BROWSING)
        self._tell_notice()

    async def play(self, recorder: Recorder) -> bool:
        names = [player.name for player in recorder.replay.players]
        log.info("game: %s against %s, run by %s", *names, self._account.name)
        self._lobby.set_activity(self._account, "playing alone")
        self._current_game.set(recorder)
        has_ended = await super().play(recorder)
        self._current_game.clear()
        if has_ended and recorder.replay.header.daily is not None:
            await self._club_menu.enter_daily_result()
        return has_ended

    def table_commands(self) -> list[TypedCommand]:
        return [
            TypedCommand(("next",), "go to a game that waits for your move", self._leave_for_next)
        ]

    def folder_for_new_game(self) -> Path | None:
        if refusal := self._lobby.accounts.why_no_room(self._account):
            self.dialogue.say(f"This game will not be kept, since {refusal}")
            return None
        return super().folder_for_new_game()

    def has_room(self) -> bool:
        return self._lobby.accounts.why_no_room(self._account) is None

    def change_settings(self, **changes: Any) -> None:
        if "name" in changes:
            if refusal := self._lobby.accounts.why_not_name(self._account, changes["name"]):
                raise Refused(refusal)
            self._lobby.accounts.rename(self._account, changes["name"])
        super().change_settings(**changes)

    async def _arrive(self) -> bool:
        self.dialogue.say(f"Welcome to Jambo, {self._account.name}.")
        self._tell_notice()
        await self._account_menu.show_new_code()
        has_live_game = self._lobby.game_of(self._account) is not None
        waiting = game_wording.your_move(self._lobby.games.summaries(self._account))
        if waiting and not has_live_game:
            self.dialogue.say(f"{waiting} {_WAY_TO_GAMES}")
        self._club_menu.tell_news()
        await self.follow(self._resume if has_live_game else self._return_to_table)
        return False

    async def _return_to_table(self) -> None:
        recorder = await self._current_game.reopen()
        if recorder is not None and recorder.replay.header.kind == "ai":
            await self.play(recorder)
            return
        if recorder is not None:
            recorder.close()  # two people at one keyboard need the full screen

    async def _resume(self) -> None:
        await self._sit_at(self._lobby.game_of(self._account))

    async def _sit_at(self, game: OnlineGame | None) -> None:
        while game is not None:
            self._current_game.clear()
            self._lobby.set_activity(self._account, "playing")
            kind = SlowSeat if game.is_slow else OnlineSeat
            seat, self._game = kind(self.dialogue, self._lobby, game, self._account), game
            try:
                game = await seat.play(self.new_table(), self.table_commands())
            finally:
                self._game = None

    async def _sit_at_next(self) -> None:
        await self._sit_at(self._lobby.games.next_game(self._account))

    def _leave_for_next(self, *_: object) -> list[str]:
        try:
            raise _NextGame(self._lobby.games.next_game(self._account, self._game))
        except Refused as refusal:
            return [str(refusal)]

    async def _choose_game(self) -> None:
        choices = [
            ListedChoice(f"{game.opponent}, {game.code}", game.code, game.details, game.code)
            for game in self._lobby.games.summaries(self._account)
        ]
        if not choices:
            raise Refused(game_wording.NO_GAMES)
        if code := await self.dialogue.choose("Which game?", [*choices, BACK]):
            if (game := self._lobby.games.find(code)) is None:
                raise Refused("That game is over.")
            await self._sit_at(game)

    def _offers(self) -> list[Offer]:
        return self._lobby.offers_for(self._account)

    def _challenge_menu(self) -> ChallengeMenu:
        waits = self.settings.wait_on_trades
        return ChallengeMenu(self.dialogue, self._lobby.club, self._account, waits)

    async def _challenges(self) -> None:
        await self._sit_at(await self._challenge_menu().run())

    async def _join(self) -> None:
        choices = [ListedChoice(offer.host.name, offer, is_name=True) for offer in self._offers()]
        if not choices:
            raise Refused("No table is open. You can open one.")
        if offer := await self.dialogue.choose("Whose table?", [*choices, BACK]):
            await self._accept(offer)

    async def _accept(self, offer: Offer) -> None:
        waits = self.settings.wait_on_trades
        await self._sit_at(await self._lobby.accept(offer, self._account, waits))

    async def _host(self, is_private: bool) -> None:
        lobby, account = self._lobby, self._account
        offer = await lobby.offer(account, is_private, self.settings.wait_on_trades)
        self.dialogue.say(
            f"Your table is open. Its code is {' '.join(offer.options.code)}.",
            "Waiting for an opponent. Type back to close it, or keep to play an AI meanwhile.",
        )
        is_seated = partial(lobby.game_of, account)
        if await wait_for(self.dialogue, lobby.listeners, is_seated, "keep") != "keep":
            lobby.withdraw_offer(account)
        await self._resume()

    async def _close_table(self) -> None:
        self._lobby.withdraw_offer(self._account)

    async def _enter_code(self) -> None:
        if not (code := await self.dialogue.ask("Which code? An empty line goes back.")):
            return
        match self._lobby.find(code, self._account):
            case Offer() as offer:
                await self._accept(offer)
            case OnlineGame() as game if self._account.identity in game.identities:
                await self._sit_at(game)
            case OnlineGame():
                raise Refused("That game has begun, and watching needs the full screen.")
            case Account() as guest:
                self.guest_code_given = guest.guest_code
                raise Quit

    def _tell_notice(self) -> None:
        self.dialogue.say(*self._lobby.accounts.take_notices(self._account))


async def _leads_to(activity: Activity) -> OnlineGame | None:
    """Carry it out, and return the game that it was left for."""
    try:
        await activity()
    except _NextGame as leaving:
        return leaving.game
    return None
