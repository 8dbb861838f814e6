"""Logging a browser in and out. Its cookie, and a link that logs it in, are stored as hashes."""

import logging
import time
from sqlite3 import Connection

from jambo_tui.page import Refused
from jambo_tui.server.store import browser_rows
from jambo_tui.server.store.accounts import Account, Accounts
from jambo_tui.server.store.browser_rows import BrowserRow, LinkRow
from jambo_tui.server.store.database import Database, refusing_on_store_error
from jambo_tui.server.store.keys import LINK_SECONDS, Keys

log = logging.getLogger(__name__)

LINK_ENDED = "It has been used, or is too old."

_NOT_LOGGED_IN = "You were not logged in"
_SEEN_SECONDS = 3600  # visits that are closer together are stored as one


class Browsers:
    def __init__(self, database: Database, accounts: Accounts, keys: Keys) -> None:
        self._database = database
        self._reader = database.reader
        self._accounts = accounts
        self._keys = keys

    def find(self, browser: str | None) -> BrowserRow | None:
        return browser_rows.find(self._reader, browser)

    def account_of(self, browser: str | None) -> Account | None:
        return self._accounts.find(row.account) if (row := self.find(browser)) else None

    def of(self, account: Account) -> list[BrowserRow]:
        """The latest first."""
        return browser_rows.of_account(self._reader, account.identity)

    def note_visit(self, browser: str | None) -> None:
        if (row := self.find(browser)) and row.seen_at < time.time() - _SEEN_SECONDS:
            self._database.write_behind(browser_rows.set_seen, row.id)

    async def log_in(self, account: Account, label: str, replaced: str | None = None) -> str:
        """Returns the cookie. `replaced` is the login that this browser has had so far."""
        with refusing_on_store_error(_NOT_LOGGED_IN):
            cookie = await self._database.write(browser_rows.add, account.identity, label, replaced)
        self._accounts.listeners.call()  # which ends the visit of one that has had to make room
        return cookie

    async def move(self, browser: str, account: Account) -> None:
        with refusing_on_store_error(_NOT_LOGGED_IN):
            await self._database.write(browser_rows.move, browser, account.identity)

    async def log_out(self, account: Account, browser: str) -> None:
        with refusing_on_store_error("The browser was not logged out"):
            await self._database.write(browser_rows.delete, account.identity, browser)
        log.info("browser logged out: %s", account.name)
        self._keys.end_code(account)  # whoever had the browser may have asked for it
        self._accounts.listeners.call()

    async def issue_link(self, account: Account) -> str:
        """The address that logs one browser in."""
        with refusing_on_store_error("No link was made"):
            return await self._database.write(
                browser_rows.issue_link, account.identity, LINK_SECONDS
            )

    def find_link(self, secret: str) -> LinkRow | None:
        return browser_rows.find_link(self._reader, secret)

    async def use_link(self, secret: str, label: str, replaced: str | None = None) -> str:
        """Like `log_in`, for the account of a link, which then ends."""
        with refusing_on_store_error(_NOT_LOGGED_IN):
            cookie = await self._database.write(_use_link, secret, label, replaced)
        self._accounts.listeners.call()
        return cookie


def _use_link(connection: Connection, secret: str, label: str, replaced: str | None) -> str:
    link = browser_rows.find_link(connection, secret)
    if link is None or not link.is_open:
        raise Refused(LINK_ENDED)
    browser_rows.close_link(connection, link.account)
    return browser_rows.add(connection, link.account, label, replaced)
