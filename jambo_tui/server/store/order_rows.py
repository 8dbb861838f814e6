"""The SQL for a player's usual orders, and for what they have left for one unfinished game."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from jambo_tui.match.orders import Instructions, Orders


def usual(connection: Connection, identity: str) -> Orders | None:
    query = "SELECT guard, rain_maker, animals FROM orders WHERE account = ?"
    rows = connection.execute(query, (identity,)).fetchall()
    return _orders_from(*rows[0]) if rows else None


def set_usual(connection: Connection, identity: str, orders: Orders) -> None:
    connection.execute(
        "REPLACE INTO orders SELECT identity, ?, ?, ? FROM accounts WHERE identity = ?",
        (*_columns_for(orders), identity),
    )


def instructions_in(connection: Connection, game: int) -> list[Instructions]:
    """By seat."""
    query = """SELECT seat, highest_bid, preference, ends_turn, guard, rain_maker, animals
        FROM instructions WHERE game = ?"""
    by_seat = [Instructions()] * 2
    for seat, bid, preference, ends_turn, *orders in connection.execute(query, (game,)):
        own = _orders_from(*orders) if orders[0] else None
        by_seat[seat] = Instructions(own, bid, tuple(preference.split()), bool(ends_turn))
    return by_seat


def save_instructions(connection: Connection, game: int, by_seat: Sequence[Instructions]) -> None:
    connection.executemany(
        """REPLACE INTO instructions SELECT game, seat, account, ?, ?, ?, ?, ?, ?
        FROM seats WHERE game = ? AND seat = ? AND account IS NOT NULL""",
        [
            (*_columns_for(orders), bid, " ".join(preference), ends_turn, game, seat)
            for seat, (orders, bid, preference, ends_turn) in enumerate(by_seat)
        ],
    )


def _orders_from(guard: Any, rain_maker: Any, animals: str | None) -> Orders:
    orders = Orders(guard, rain_maker)
    return orders if animals is None else orders._replace(animals=tuple(animals.split()))


def _columns_for(orders: Orders | None) -> tuple[str | None, ...]:
    if orders is None:
        return None, None, None
    return orders.guard, orders.rain_maker, " ".join(orders.animals)
