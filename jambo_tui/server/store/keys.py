"""Adding a key by a one-time code, taking one away, and replacing a guest's code."""

import asyncio
import logging
import time
from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.store import account_rows, homes
from jambo_tui.server.store.account_rows import KeyRow
from jambo_tui.server.store.accounts import Account, Accounts
from jambo_tui.server.store.database import Database, refusing_on_store_error

log = logging.getLogger(__name__)

MOST_KEYS = 8
LINK_SECONDS = 600


class _LinkCode(NamedTuple):
    code: str
    expires_at: float  # by `time.monotonic()`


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
        """The keys that may be removed: never the last, or the one in use."""
        keys = self.of(account)
        return [key for key in keys if key.id != account.key_in_use] if len(keys) > 1 else []

    def issue_code(self, account: Account) -> str:
        self._check_room(account)
        self._forget_expired()
        self._codes[account] = _LinkCode(codes.link_code(), time.monotonic() + LINK_SECONDS)
        return self._codes[account].code

    def is_awaiting_key(self, account: Account) -> bool:
        self._forget_expired()
        return account in self._codes

    async def link(self, code: str, key: str) -> Account:
        """Give the key to the account that the code was issued for."""
        async with self._one_at_a_time:
            account, earlier = self.issued_for(code), self._accounts.holder_of(key)
            if account is None:
                raise Refused("That code is wrong, used or too old. Get a new one under Account.")
            self._check_room(account)
            if earlier is not None:
                await self._check_can_leave(earlier, account)
            with refusing_on_store_error("The key was not added"):
                await self._database.write(_move_key, key, earlier, account)
            self._codes.pop(account, None)
        log.info("key added: %s", account.name)
        self._accounts.refresh()
        if earlier is not None:
            await asyncio.to_thread(homes.remove, earlier.folder)
        return account

    async def remove(self, account: Account, key: KeyRow) -> None:
        async with self._one_at_a_time:
            if key not in self.removable(account):
                raise Refused("That key cannot be removed.")
            with refusing_on_store_error("The key was not removed"):
                await self._database.write(account_rows.remove_key, account.identity, key.id)
            self._codes.pop(account, None)  # whoever had the key may have asked for it
        log.info("key removed: %s", account.name)

    async def replace_guest_code(self, account: Account) -> None:
        async with self._one_at_a_time:
            code = codes.guest_code()
            with refusing_on_store_error("Your code was not replaced"):
                await self._database.write(account_rows.set_guest_code, account.identity, code)
            self._codes.pop(account, None)  # whoever had the old code may have asked for it
        log.info("code replaced: %s", account.name)
        account.has_unseen_code = True
        self._accounts.refresh()

    def issued_for(self, code: str) -> Account | None:
        self._forget_expired()
        for account, issued in self._codes.items():
            is_open = not (account.is_banned or account.is_removed)
            if is_open and issued.code == codes.normalized(code):
                return account
        return None

    def _check_room(self, account: Account) -> None:
        if len(self.of(account)) >= MOST_KEYS:
            raise Refused(f"An account has at most {MOST_KEYS} keys. Remove one first.")
        if account.is_guest and self._accounts.is_full:
            raise Refused("This server has no room for another key.")

    async def _check_can_leave(self, earlier: Account, account: Account) -> None:
        """A key can move to another account only if its own has nothing to lose."""
        if earlier is account:
            raise Refused("This key already opens that account. Use the code with the new key.")
        if len(self.of(earlier)) > 1:
            raise Refused(f"This key belongs to {earlier.name}. Remove it there first.")
        if earlier.is_banned or await self._accounts.has_progress(earlier):
            raise Refused(
                f"This key opens {earlier.name}, whose games would be lost. "
                "Use a new key: ssh-keygen makes one."
            )

    def _forget_expired(self) -> None:
        now = time.monotonic()
        self._codes = {who: each for who, each in self._codes.items() if each.expires_at > now}


def _move_key(connection: Connection, key: str, earlier: Account | None, account: Account) -> None:
    if earlier is not None:
        account_rows.delete(connection, earlier.identity)
    account_rows.add_key(connection, account.identity, key)
