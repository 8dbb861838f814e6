"""The lobby: who is online, the open tables, and the server's periodic clean-up."""

import asyncio
import logging
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.processes import WorkerPool
from jambo_tui.server import codes
from jambo_tui.server.config import DEFAULT_PORT, Address, ClubConfig
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.alerts import Alerts, StaggeredListeners
from jambo_tui.server.lobby.challenges import GUESTS_ARE_UNRATED, Challenge
from jambo_tui.server.lobby.channels import Channels
from jambo_tui.server.lobby.clock import now
from jambo_tui.server.lobby.club import Club
from jambo_tui.server.lobby.games import Games
from jambo_tui.server.lobby.holidays import Holidays
from jambo_tui.server.lobby.news import News
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.restrictions import blocked_either_way
from jambo_tui.server.lobby.timekeeper import Timekeeper
from jambo_tui.server.rate_limit import RateLimit
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.game_rows import TableOptions
from jambo_tui.server.store.overview_rows import EndedGame
from jambo_tui.server.store.store import Store

log = logging.getLogger(__name__)


_POLL_SECONDS = 0.5
_TICK_SECONDS = 1.0
_CLEARING_SECONDS = 30.0
UNATTENDED_SECONDS = 900.0  # for which a table outlasts its host's connection
_CODES_REMEMBERED = 4096


@dataclass(frozen=True, eq=False)
class Offer:
    """A table at which one person waits."""

    host: Account
    options: TableOptions


class ClosedInvitation(NamedTuple):
    maker: str


class Lobby:
    """The open tables. A change is stored before its method returns, or else is `Refused`."""

    def __init__(
        self, store: Store, workers: WorkerPool, limits: Limits, config: ClubConfig | None = None
    ) -> None:
        self.config = config or ClubConfig()
        self.address = self.config.public_address(Address("127.0.0.1", DEFAULT_PORT))
        self.web_root: str | None = None  # such as https://jambo.example.org
        self.store = store
        self.accounts = store.accounts
        self.workers = workers
        self.limits = limits
        self.listeners = Listeners()
        self.displays = StaggeredListeners()  # for screens, which take milliseconds to repaint
        self.listeners.add(self.displays.call)
        self.activities: dict[Account, str] = {}  # everyone online, in order of arrival
        self.offers: dict[str, Offer] = {}  # by code
        self._unattended: dict[Account, float] = {}  # when their tables close
        self._code_makers: dict[str, str] = {}  # the names behind the latest invitations, by code
        self.wrong_codes = RateLimit("wrong codes", at_once=5, seconds_apart=5)  # by network
        self.renames = RateLimit("changes of name", at_once=5, seconds_apart=3600)
        self._new_tables = RateLimit("tables", at_once=10, seconds_apart=60)
        self.alerts = Alerts()
        self.games = Games(store, workers, limits, self.alerts, self._holds_code)
        self.timekeeper = Timekeeper(store, self.games, self.alerts)
        self.holidays = Holidays(store.database, self.games, limits.holiday_days)
        self.club = Club(store, self.games, self.alerts, self.activities, limits)
        self.channels = Channels(store.database, self.config)
        self.news = News(self.club)
        self.club.challenges.listeners.add(self._remember_challenges)
        self._remember_challenges()
        self.games.endings.add(self.listeners.call)
        self.games.listeners.add(self._close_tables_of_the_seated)
        for part in (self.games, self.accounts, self.club):
            part.listeners.add(self.listeners.call)

    def ssh_command(self, account: Account | None = None, *options: str) -> str:
        """The command that reaches the club, as that player. A code is never shown."""
        user = "YOUR-CODE" if account is not None and account.code_in_use else ""
        return self.address.ssh_command(*options, user=user)

    def web_url(self, address: str = "") -> str | None:
        """The link to a page, such as `games/K7M2X`. None if the club has no web port."""
        return None if self.web_root is None else f"{self.web_root}/{quote(address)}"

    def set_activity(self, account: Account, activity: str) -> None:
        self.activities[account] = activity
        self._unattended.pop(account, None)
        self.listeners.call()

    def leave(self, account: Account) -> None:
        if account not in self._unattended:
            self.withdraw_offer(account)
        self.activities.pop(account, None)
        self.listeners.call()

    def keep_table(self, host: Account) -> bool:
        """Let a table with a link outlast its host's visit. Returns whether they have one.

        A phone drops its connection as soon as its owner goes to a chat to send the link.
        """
        if self.web_root is not None and self.offer_of(host) is not None:
            self._unattended[host] = now() + UNATTENDED_SECONDS
        return host in self._unattended

    def is_unattended(self, offer: Offer) -> bool:
        return offer.host in self._unattended

    def game_of(self, account: Account) -> OnlineGame | None:
        """The player's live game."""
        return self.games.live_game_of(account)

    def find(
        self, code: str, visitor: Account
    ) -> Offer | Challenge | OnlineGame | EndedGame | Account:
        """What a typed code leads to. It raises `Refused` for a wrong one, and after too many."""
        self.wrong_codes.check(visitor.network)
        code = codes.normalized(code)
        found = self._with_table_code(code, visitor) or self.accounts.with_code(code)
        if found is None:
            self.wrong_codes.spend(visitor.network)
            raise Refused("No table and no player has that code.")
        if found is visitor:
            raise Refused("That is your own code. It brings you back after you have left.")
        return found

    def follow_link(
        self, code: str, network: str, visitor: Account | None = None
    ) -> Offer | Challenge | OnlineGame | EndedGame | ClosedInvitation | None:
        """Like `find`, but it knows no player's code, and gives None for a wrong one."""
        self.wrong_codes.check(network)
        code = codes.normalized(code)
        if (found := self._with_table_code(code, visitor)) is not None:
            return found
        if code in self._code_makers:
            return ClosedInvitation(self._code_makers[code])
        self.wrong_codes.spend(network)
        return None

    def offer_of(self, host: Account) -> Offer | None:
        return next((offer for offer in self.offers.values() if offer.host is host), None)

    def offers_for(self, account: Account) -> list[Offer]:
        """The tables of others that are listed for them."""
        public = (offer for offer in self.offers.values() if not offer.options.is_private)
        listed = [offer for offer in public if not self.is_unattended(offer)]
        reader, own = self.store.database.reader, account.identity
        hidden = {own, *blocked_either_way(reader, own)} if listed else set()
        return [offer for offer in listed if offer.host.identity not in hidden]

    async def offer(self, host: Account, is_private: bool, is_rated: bool = False) -> Offer:
        if is_rated and host.is_guest:
            raise Refused(GUESTS_ARE_UNRATED)
        options = TableOptions(self.games.unused_code(), is_private, is_rated=is_rated)
        await self.games.check_can_start(host, options)
        self._new_tables.spend(host.identity)
        self.withdraw_offer(host)
        offer = self.offers[options.code] = Offer(host, options)
        self._remember(options.code, host)
        self.listeners.call()
        return offer

    def withdraw_offer(self, host: Account) -> None:
        self.offers = {code: each for code, each in self.offers.items() if each.host is not host}
        self.listeners.call()

    async def accept(self, offer: Offer, guest: Account) -> OnlineGame:
        is_open = self.offers.get(offer.options.code) is offer and not self.game_of(offer.host)
        if not is_open or offer.host is guest:
            raise Refused("That table is no longer open.")
        if offer.options.is_rated and guest.is_guest:
            raise Refused(GUESTS_ARE_UNRATED)
        return await self.games.start(guest, offer.host, offer.options)

    async def remove_expired(self) -> None:
        """Remove expired games, challenges and guests. Downtime is not counted against them."""
        for host, closes_at in list(self._unattended.items()):
            if closes_at <= now():
                del self._unattended[host]
                self.withdraw_offer(host)
        if (downtime := await self.games.uptime.store()) is None:
            return
        if downtime:
            self.club.challenges.reload()
        await self.timekeeper.check_slow_games()
        await self.games.remove_deserted()
        await self.club.remove_expired()
        await self.accounts.forget_old_guests(
            is_in_use=lambda guest: (
                guest in self.activities
                or guest in self._unattended
                or self.game_of(guest) is not None
            )
        )

    def refresh(self) -> None:
        """Apply the changes that `jambo admin` has made."""
        self.games.refresh()
        self.accounts.refresh()
        for host in [each for each in self._unattended if each.is_banned or each.is_removed]:
            self.withdraw_offer(host)

    def _with_table_code(
        self, code: str, visitor: Account | None
    ) -> Offer | Challenge | OnlineGame | EndedGame | None:
        return (
            self.offers.get(code)
            or self.club.challenges.with_code(code)
            or self.games.find(code)
            or self.club.overview.ended_game(code, visitor)
        )

    def _remember(self, code: str, maker: Account) -> None:
        self._code_makers[code] = maker.name
        if len(self._code_makers) > _CODES_REMEMBERED:
            del self._code_makers[next(iter(self._code_makers))]

    def _remember_challenges(self) -> None:
        for each in self.club.challenges.waiting:
            if each.code is not None:
                self._remember(each.code, each.challenger)

    def _holds_code(self, code: str) -> bool:
        return code in self.offers or self.club.challenges.with_code(code) is not None

    def _close_tables_of_the_seated(self) -> None:
        if self.offers:
            seated = {each for game in self.games.live.values() for each in game.identities}
            self.offers = {c: o for c, o in self.offers.items() if o.host.identity not in seated}


async def keep_up(lobby: Lobby) -> None:
    """Follow `jambo admin` and clean up, until cancelled."""
    await asyncio.gather(_follow_changes(lobby), _keep_time(lobby), _clear_up(lobby))


async def _follow_changes(lobby: Lobby) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        try:
            if await lobby.store.database.was_changed_elsewhere():
                lobby.refresh()
                await lobby.store.replays.deliver()
        except Exception:
            log.exception("could not read the changes to the database")


async def _keep_time(lobby: Lobby) -> None:
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        try:
            await lobby.timekeeper.check_live_games()
        except Exception:
            log.exception("could not check the clocks")


async def _clear_up(lobby: Lobby) -> None:
    while True:
        try:
            await lobby.accounts.drop_reviews_if_short_of_room()
            await lobby.remove_expired()
            lobby.alerts.games_changed()  # a pause may have run out
            await lobby.store.replays.deliver()
        except Exception:
            log.exception("the clean-up failed")
        await asyncio.sleep(_CLEARING_SECONDS)
