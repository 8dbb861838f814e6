"""Blocking a player, which works both ways, and muting one, which they cannot tell."""

from sqlite3 import Connection

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server.refusal import refusing_on
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club import challenge_rows, restriction_rows
from jambo_tui.server.store.club.restriction_rows import Restriction
from jambo_tui.server.store.database import Database, StoreError

MOST_RESTRICTED = 200  # of each kind, by one player


class Restrictions:
    def __init__(self, database: Database) -> None:
        self.listeners = Listeners()
        self._database = database
        self._reader = database.reader

    def has(self, account: Account, other: Account, kind: Restriction) -> bool:
        return restriction_rows.exists(self._reader, account.identity, other.identity, kind)

    def is_blocked_either_way(self, one: Account, other: Account) -> bool:
        return restriction_rows.is_blocked_either_way(self._reader, one.identity, other.identity)

    def blocked_either_way(self, account: Account) -> set[str]:
        """Their identities."""
        return restriction_rows.blocked_either_way(self._reader, account.identity)

    def names(self, account: Account, kind: Restriction) -> list[str]:
        return restriction_rows.names_restricted_by(self._reader, account.identity, kind)

    async def toggle(self, account: Account, other: Account, kind: Restriction) -> bool:
        """Returns whether it now holds. It is stored by then, or else raises `Refused`."""
        if other is account:
            raise Refused(f"You cannot {kind} yourself.")
        if other.is_removed:
            raise Refused(f"{other.name} is no longer on this server.")

        async def store() -> bool:
            with refusing_on(StoreError, "Nothing was changed"):
                holds = await self._database.write(_toggle, account.identity, other.identity, kind)
            self.listeners.call()
            return holds

        return await self._database.spawn(store())


def _toggle(connection: Connection, identity: str, other: str, kind: Restriction) -> bool:
    if restriction_rows.exists(connection, identity, other, kind):
        restriction_rows.remove(connection, identity, other, kind)
        return False
    if len(restriction_rows.names_restricted_by(connection, identity, kind)) >= MOST_RESTRICTED:
        raise Refused(f"You can {kind} at most {MOST_RESTRICTED} players.")
    restriction_rows.add(connection, identity, other, kind)
    if kind == "block":
        challenge_rows.delete_between(connection, identity, other)
    return True
