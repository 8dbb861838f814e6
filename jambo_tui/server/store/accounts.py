"""Who visitors are, what they are called, and how much they have stored."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from sqlite3 import Connection
from weakref import WeakValueDictionary

from jambo_tui.listeners import Listeners
from jambo_tui.paths import Home
from jambo_tui.replay import Player
from jambo_tui.server import codes
from jambo_tui.server.limits import Limits
from jambo_tui.server.store import account_rows, game_rows, homes, slow_rows
from jambo_tui.server.store.database import Database, StoreError, value_of
from jambo_tui.server.store.names import NameRules, owner_of
from jambo_tui.settings import Settings, SettingsFile

log = logging.getLogger(__name__)

_MEGABYTE = 1_000_000
_REVIEWS_SHARE = 0.1  # of a player's limit, on top of it
_NEARLY_FULL = 0.9
_FORGOTTEN_AT_ONCE = 500


@dataclass(eq=False, slots=True, weakref_slot=True)
class Account:
    identity: str
    folder: Path
    name: str
    is_guest: bool = False  # a guest plays no rated games, and is deleted after a long absence
    code_hash: str | None = field(default=None, repr=False)  # None if only keys open it
    stored: int = 0  # bytes, when last counted
    notice: str = ""  # what happened while they were away
    is_banned: bool = False
    is_removed: bool = False
    is_new: bool = False  # until the end of the visit that made it
    key_in_use: str | None = None  # the one that signed their latest login
    code_in_use: str | None = field(default=None, repr=False)  # or the hash of that login's code
    browser_in_use: str | None = field(default=None, repr=False)  # or of its cookie
    network: str = ""  # from which that came
    unseen_code: str | None = field(default=None, repr=False)  # a new one, until it is shown

    @property
    def has_code(self) -> bool:
        """True of guests, and of members who were invited."""
        return self.code_hash is not None

    @property
    def home(self) -> Home:
        return Home(self.folder, self.folder)

    @property
    def player(self) -> Player:
        """The account as a player in a game between people."""
        return Player(self.name, identity=self.identity)

    def add_notice(self, notice: str) -> None:
        self.notice = account_rows.joined_notices(self.notice, notice)


class VisitorSettings(SettingsFile):
    """Settings that take the name from the account, and never show the server's paths."""

    _current: Settings

    def __init__(self, account: Account) -> None:
        self._account = account
        super().__init__(account.home.settings)

    @property
    def current(self) -> Settings:
        if self._current.name != self._account.name:
            self._current = replace(self._current, name=self._account.name)
        return self._current

    @current.setter
    def current(self, settings: Settings) -> None:
        self._current = settings

    def label(self) -> str:
        return "Your settings file"


class Accounts:
    """All accounts. Only those in use are in memory, each as a single object."""

    def __init__(self, database: Database, folder: Path, limits: Limits, names: NameRules) -> None:
        self.listeners = Listeners()  # called when one in memory has changed
        self._database = database
        self._reader = database.reader
        self._folder = folder
        self._limits = limits
        self._names = names
        self._in_memory: WeakValueDictionary[str, Account] = WeakValueDictionary()

    @property
    def is_full(self) -> bool:
        return self._share_in_use() >= 1

    def find(self, identity: str | None) -> Account | None:
        if (account := self._in_memory.get(identity or "")) is not None:
            return account
        if (row := account_rows.find(self._reader, identity)) is None:
            return None
        folder = self._folder / row.identity
        account = self._in_memory[row.identity] = Account(
            row.identity,
            folder,
            row.name,
            bool(row.is_guest),
            row.code_hash,
            row.stored,
            row.notice,
            row.is_banned,
        )
        return account

    def holder_of(self, key: str | None) -> Account | None:
        return self.find(account_rows.holder_of(self._reader, key))

    def named(self, name: str) -> Account | None:
        return self.find(owner_of(self._reader, name))

    def with_code(self, code: str) -> Account | None:
        if not codes.is_like_login_code(codes.normalized(code)):
            return None
        return self.with_code_hash(account_rows.hash_of(self._reader, code))

    def with_code_hash(self, code_hash: str | None) -> Account | None:
        account = self.find(account_rows.with_code_hash(self._reader, code_hash))
        if account is not None and account.code_hash != code_hash:
            self.refresh()  # `jambo admin` has only just issued it
        return account

    async def create(self, key: str | None, preferred_name: str) -> Account:
        """Create an account, which is a guest's if there is no key. Raises `StoreError`."""
        code = codes.login_code() if key is None else None
        account = self.find(await self._database.write(self._insert, key, code, preferred_name))
        if account is None:
            raise StoreError("the account was removed at once")
        account.unseen_code, account.is_new = code, True
        await self.make_home(account)
        return account

    async def make_home(self, account: Account) -> None:
        """An invitation makes no folder: `jambo admin` may run as another user."""
        if not account.home.settings.exists():
            await asyncio.to_thread(lambda: VisitorSettings(account).change())

    def refresh(self) -> None:
        """Read the changes from the database."""
        for account in list(self._in_memory.values()):
            if (row := account_rows.find(self._reader, account.identity)) is None:
                self._mark_removed(account)
            else:
                if account.code_hash != row.code_hash:
                    account.unseen_code = None
                account.name, account.code_hash = row.name, row.code_hash
                account.is_guest, account.is_banned = bool(row.is_guest), row.is_banned
                account.add_notice(row.notice)
        self.listeners.call()

    def why_not_name(self, account: Account | None, name: str) -> str | None:
        return self._names.why_not(self._reader, name, account.identity if account else None)

    def rename(self, account: Account, name: str) -> None:
        """The new name shows at once. If it cannot be stored, the old one comes back."""
        log.info("renamed: %s is now %s", account.name, name)
        account.name = name
        self.listeners.call()
        self._database.spawn(self._store_name(account, name))

    def take_notices(self, account: Account) -> list[str]:
        notice, account.notice = account.notice, ""
        if notice:
            self._database.write_behind(account_rows.set_notice, account.identity, "")
        return notice.splitlines()

    def why_no_room(self, account: Account) -> str | None:
        """Why no further game of theirs can be saved. Only replays count: they can delete those."""
        most = self._limits.player_megabytes
        self._database.spawn(self.recount(account))
        may_be_over = account.stored >= most * _MEGABYTE  # only then is it worth blocking to count
        if may_be_over and homes.size_of(account.home.replays) >= most * _MEGABYTE:
            return f"your games fill the {most:g} MB that each player has. Delete some replays."
        return "this server has no room for more games." if self.is_full else None

    async def recount(self, account: Account) -> None:
        most = self._limits.player_megabytes * _MEGABYTE * _REVIEWS_SHARE
        await asyncio.to_thread(homes.trim, account.home.reviews, most)
        self._set_stored(account, await asyncio.to_thread(homes.size_of, account.folder))

    async def drop_reviews_if_short_of_room(self) -> None:
        """Reviews can be computed again, so they are deleted before anybody is refused."""
        if self._share_in_use() >= _NEARLY_FULL:
            for cache in await asyncio.to_thread(list, self._folder.glob("*/reviews")):
                await asyncio.to_thread(homes.remove, cache)
                if (account := self.find(cache.parent.name)) is not None:
                    await self.recount(account)

    async def has_progress(self, account: Account) -> bool:
        """Whether they have anything to come back to."""
        if game_rows.has_played(self._reader, account.identity):
            return True
        query = "SELECT 1 FROM challenges WHERE challenger = ?"
        if value_of(self._reader, query, account.identity):
            return True
        return await asyncio.to_thread(homes.holds_progress, account.folder)

    async def has_anything(self, account: Account) -> bool:
        """Like `has_progress`, but whatever else they would miss counts too."""
        query = """SELECT 1 FROM challenges WHERE opponent = :own
            UNION ALL SELECT 1 FROM messages WHERE sender = :own OR recipient = :own
            UNION ALL SELECT 1 FROM restrictions WHERE account = :own
            UNION ALL SELECT 1 FROM channels WHERE account = :own LIMIT 1"""
        has_rows = self._reader.execute(query, {"own": account.identity}).fetchall()
        return bool(has_rows) or await self.has_progress(account)

    def record_presence(self, account: Account) -> None:
        self._database.write_behind(account_rows.set_seen, account.identity, time.time())
        self._database.spawn(self.recount(account))

    async def remove(self, account: Account) -> None:
        # The files go first: a row that is left gets another try, but a folder would not.
        await asyncio.to_thread(homes.remove, account.folder)
        if not account.is_removed:
            with suppress(StoreError):
                await self._database.write(account_rows.delete, account.identity)
                self._mark_removed(account)

    async def forget_old_guests(self, is_in_use: Callable[[Account], bool]) -> None:
        oldest = time.time() - self._limits.guest_seconds
        oldest = slow_rows.allowing_for_downtime(self._reader, oldest)
        for identity in account_rows.guests_unseen_since(self._reader, oldest, _FORGOTTEN_AT_ONCE):
            guest = self.find(identity)
            if guest is not None and guest.is_guest and not is_in_use(guest):
                await self.remove(guest)

    def _share_in_use(self) -> float:
        stored = account_rows.total_stored(self._reader) + self._database.size
        return stored / (self._limits.total_megabytes * _MEGABYTE)

    def _insert(self, connection: Connection, key: str | None, code: str | None, name: str) -> str:
        if (holder := account_rows.holder_of(connection, key)) is not None:
            return holder  # a second login with the same new key
        identity = key or account_rows.new_identity(is_guest=True)
        if account_rows.find(connection, identity) or (self._folder / identity).exists():
            identity = account_rows.new_identity(is_guest=False)  # the key has opened another
        name = self._names.free_name(connection, name)
        account_rows.insert(connection, identity, name, key is None, time.time())
        if code is not None:
            account_rows.set_code(connection, identity, code)
        if key is not None:
            account_rows.add_key(connection, identity, key)
        return identity

    async def _store_name(self, account: Account, name: str) -> None:
        try:
            await self._database.write(account_rows.rename, account.identity, name)
        except StoreError:
            account.add_notice(f"The name {name} could not be saved, so you keep your old one.")
        self.refresh()

    def _set_stored(self, account: Account, size: int) -> None:
        if size != account.stored and not account.is_removed:
            account.stored = size
            self._database.write_behind(account_rows.set_stored, account.identity, size)

    def _mark_removed(self, account: Account) -> None:
        account.is_removed = True
        if self._in_memory.get(account.identity) is account:
            del self._in_memory[account.identity]
