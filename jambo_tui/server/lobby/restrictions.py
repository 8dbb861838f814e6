"""Blocking a player, which works both ways, and muting one, who is not told."""

from sqlite3 import Connection
from typing import Literal

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import Database, refusing_on_store_error, value_of

Restriction = Literal["block", "mute"]

MOST_RESTRICTED = 200  # of each kind, by one player


class Restrictions:
    def __init__(self, database: Database) -> None:
        self.listeners = Listeners()
        self._database = database
        self._reader = database.reader

    def has(self, account: Account, other: Account, kind: Restriction) -> bool:
        return _exists(self._reader, account.identity, other.identity, kind)

    def names(self, account: Account, kind: Restriction) -> list[str]:
        query = """SELECT name FROM restrictions JOIN accounts ON identity = other
            WHERE account = ? AND kind = ? ORDER BY skeleton"""
        return [name for (name,) in self._reader.execute(query, (account.identity, kind))]

    async def toggle(self, account: Account, other: Account, kind: Restriction) -> bool:
        """Returns whether the restriction is now on. It is stored by then, or else refused."""
        if other is account:
            raise Refused(f"You cannot {kind} yourself.")
        if other.is_removed:
            raise Refused(f"{other.name} is no longer on this server.")

        async def store() -> bool:
            with refusing_on_store_error("Nothing was changed"):
                is_on = await self._database.write(_toggle, account.identity, other.identity, kind)
            self.listeners.call()
            return is_on

        return await self._database.spawn(store())


def has_blocked(connection: Connection, identity: str, other: str) -> bool:
    return _exists(connection, identity, other, "block")


def is_blocked_either_way(connection: Connection, one: str, other: str) -> bool:
    return has_blocked(connection, one, other) or has_blocked(connection, other, one)


def blocked_either_way(connection: Connection, identity: str) -> set[str]:
    query = """SELECT other FROM restrictions WHERE account = :own AND kind = 'block'
        UNION ALL SELECT account FROM restrictions WHERE other = :own AND kind = 'block'"""
    return {each for (each,) in connection.execute(query, {"own": identity})}


def _exists(connection: Connection, identity: str, other: str, kind: Restriction) -> bool:
    query = "SELECT 1 FROM restrictions WHERE account = ? AND other = ? AND kind = ?"
    return bool(value_of(connection, query, identity, other, kind))


def _toggle(connection: Connection, identity: str, other: str, kind: Restriction) -> bool:
    query = "DELETE FROM restrictions WHERE account = ? AND other = ? AND kind = ?"
    if connection.execute(query, (identity, other, kind)).rowcount:
        return False
    query = "SELECT count(*) FROM restrictions WHERE account = ? AND kind = ?"
    if value_of(connection, query, identity, kind) >= MOST_RESTRICTED:
        raise Refused(f"You can {kind} at most {MOST_RESTRICTED} players.")
    connection.execute("INSERT INTO restrictions VALUES (?, ?, ?)", (identity, other, kind))
    if kind == "block":
        query = "DELETE FROM challenges WHERE challenger = ? AND opponent = ?"
        connection.executemany(query, [(identity, other), (other, identity)])
    return True
