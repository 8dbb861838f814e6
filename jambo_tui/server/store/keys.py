"""Adding a key by a one-time code, taking one away, and replacing a player's code."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.store import account_rows, browser_rows, homes
from jambo_tui.server.store.account_rows import KeyRow
from jambo_tui.server.store.accounts import Account, Accounts
from jambo_tui.server.store.database import Database, refusing_on_store_error

log = logging.getLogger(__name__)

MOST_KEYS = 8
LINK_SECONDS = 600


class _LinkCode(NamedTuple):
    code: str
    expires_at: float  # by `time.monotonic()`
    # It ends with the account's own code, since whoever had that may have asked for it.
    code_hash: str | None
    key_in_use: str | None


class Keys:
    """An account has one code at a time. Codes are in memory only, so a restart ends them."""

    def __init__(self, database: Database, accounts: Accounts) -> None:
        self._database = database
        self._accounts = accounts
        self._codes: dict[Account, _LinkCode] = {}
        self._one_at_a_time = asyncio.Lock()

    def of(self, account: Account) -> list[KeyRow]:
        return account_rows.keys_of(self._database.reader, account.identity)

    def removable(self, account: Account) -> list[KeyRow]:
        """The keys that may be removed: never the last way in, or the one in use."""
        keys = self.of(account)
        has_spare = len(keys) > 1 or account.has_code
        return [key for key in keys if key.id != account.key_in_use] if has_spare else []

    def issue_code(self, account: Account) -> str:
        self._check_room(account)
        self._forget_expired()
        code, expires_at = codes.link_code(), time.monotonic() + LINK_SECONDS
        asker = account.key_in_use
        if asker is None and not account.has_code:  # a browser, which one of the keys has let in
            asker = next((key.id for key in self.of(account)), None)
        self._codes[account] = _LinkCode(code, expires_at, account.code_hash, asker)
        return code

    def end_code(self, account: Account) -> None:
        self._codes.pop(account, None)

    def added_with(self, key: str | None) -> str | None:
        """The listed key on which this one depends."""
        return account_rows.added_with(self._database.reader, key)

    @property
    def is_anyone_awaiting_key(self) -> bool:
        self._forget_expired()
        return bool(self._codes)

    def is_awaiting_key(self, account: Account) -> bool:
        self._forget_expired()
        return account in self._codes

    async def link(self, code: str, key: str, is_unlisted: bool = False) -> Account:
        """Give the key to the account that the code was issued for. One that a server's file of
        keys does not list gets in for as long as the key that asked for the code."""
        async with self._one_at_a_time:
            account, earlier = self.issued_for(code), self._accounts.holder_of(key)
            if account is None:
                raise Refused("That code is wrong, used or too old. Get a new one under Account.")
            self._check_room(account)
            asker = self._codes[account].key_in_use if is_unlisted else None
            added_with = self.added_with(asker) or asker
            if earlier is not None:
                await self._check_can_leave(earlier, account)
            with refusing_on_store_error("The key was not added"), self._keeping_visit(account):
                await self._database.write(_move_key, key, earlier, account, added_with)
            self.end_code(account)
        log.info("key added: %s", account.name)
        if earlier is not None:
            await asyncio.to_thread(homes.remove, earlier.folder)
        return account

    async def remove(self, account: Account, key: KeyRow) -> None:
        async with self._one_at_a_time:
            if key not in self.removable(account):
                raise Refused("That key cannot be removed.")
            with refusing_on_store_error("The key was not removed"):
                kept = account.browser_in_use
                await self._database.write(_remove_key, account.identity, key.id, kept)
            self.end_code(account)  # whoever had the key may have asked for it
        log.info("key removed: %s", account.name)
        self._accounts.refresh()  # which ends what the key has open

    async def replace_code(self, account: Account) -> None:
        async with self._one_at_a_time:
            if not account.has_code:
                raise Refused("Your key has replaced your code.")
            code = codes.login_code()
            with (
                refusing_on_store_error("Your code was not replaced"),
                self._keeping_visit(account),
            ):
                await self._database.write(
                    account_rows.set_code, account.identity, code, account.browser_in_use
                )
        log.info("code replaced: %s", account.name)
        account.unseen_code = code

    def issued_for(self, code: str) -> Account | None:
        self._forget_expired()
        for account, issued in self._codes.items():
            is_open = not (account.is_banned or account.is_removed)
            if is_open and issued.code == codes.normalized(code):
                return account
        return None

    @contextmanager
    def _keeping_visit(self, account: Account) -> Iterator[None]:
        """A player who ends their own code stays logged in. All else that it has open ends."""
        is_by_code, account.code_in_use = account.code_in_use is not None, None
        try:
            yield
        finally:
            self._accounts.refresh()
            if is_by_code:
                account.code_in_use = account.code_hash

    def _check_room(self, account: Account) -> None:
        if len(self.of(account)) >= MOST_KEYS:
            raise Refused(f"An account has at most {MOST_KEYS} keys. Remove one first.")
        if account.is_guest and self._accounts.is_full:
            raise Refused("This server has no room for another key.")

    async def _check_can_leave(self, earlier: Account, account: Account) -> None:
        """A key can move to another account only if its own has nothing to lose."""
        if earlier is account:
            raise Refused("This key already opens that account. Use the code with the new key.")
        if len(self.of(earlier)) > 1 or earlier.has_code:
            raise Refused(f"This key belongs to {earlier.name}. Remove it there first.")
        if earlier.is_banned or await self._accounts.has_progress(earlier):
            raise Refused(
                f"This key opens {earlier.name}, whose games would be lost. "
                "Use a new key: ssh-keygen makes one."
            )

    def _forget_expired(self) -> None:
        now = time.monotonic()
        self._codes = {
            who: each
            for who, each in self._codes.items()
            if each.expires_at > now and each.code_hash == who.code_hash
        }


def _remove_key(connection: Connection, identity: str, key: str, browser: str | None) -> None:
    """Whoever had the key may have logged a browser in, so only this `browser` stays."""
    account_rows.remove_key(connection, identity, key)
    browser_rows.delete_all(connection, identity, kept=browser)


def _move_key(
    connection: Connection,
    key: str,
    earlier: Account | None,
    account: Account,
    added_with: str | None,
) -> None:
    if earlier is not None:
        account_rows.delete(connection, earlier.identity)
    account_rows.add_key(connection, account.identity, key, added_with)
