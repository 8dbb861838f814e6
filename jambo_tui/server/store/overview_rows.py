"""The SQL for what anyone may see of the club: its members and its public games."""

from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.server.store.database import value_of
from jambo_tui.server.store.names import FORMER_PLAYER

_IS_MEMBER = "NOT is_guest AND NOT is_banned"
_GAME = """SELECT id, code, is_private, days_per_move, is_rated, file_name, games.finished_at,
        winner, reason, one.account, other.account, first.name, second.name
    FROM {source}
    CROSS JOIN seats AS one ON one.game = id AND one.seat = 0
    CROSS JOIN seats AS other ON other.game = id AND other.seat = 1
    LEFT JOIN accounts AS first ON first.identity = one.account
    LEFT JOIN accounts AS second ON second.identity = other.account"""


class MemberRow(NamedTuple):
    identity: str
    name: str
    seen_at: float


class RunningGame(NamedTuple):
    code: str
    names: tuple[str, str]
    turn: int
    gold: tuple[int, int]
    days_per_move: int


class EndedGame(NamedTuple):
    id: int
    code: str
    is_private: bool
    days_per_move: int
    is_rated: bool
    file_name: str
    finished_at: float
    winner: int | None  # None if there is no result
    reason: str | None  # why the loser gave up, or why there is no result
    identities: tuple[str | None, str | None]
    names: tuple[str, str]


def member_count(connection: Connection) -> int:
    return int(value_of(connection, f"SELECT count(*) FROM accounts WHERE {_IS_MEMBER}"))


def members(connection: Connection, most: int) -> list[MemberRow]:
    """Those who were here last come first."""
    query = f"""SELECT identity, name, seen_at FROM accounts INDEXED BY members_by_age
        WHERE {_IS_MEMBER} ORDER BY seen_at DESC LIMIT ?"""
    return [MemberRow(*row) for row in connection.execute(query, (most,))]


def public_slow_games(connection: Connection, most: int) -> list[RunningGame]:
    """The newest first."""
    query = """SELECT code, first.name, second.name, turn, one.gold, other.gold, days_per_move
        FROM slow_games CROSS JOIN games ON id = slow_games.game
        CROSS JOIN slow_seats AS one ON one.game = id AND one.seat = 0
        CROSS JOIN slow_seats AS other ON other.game = id AND other.seat = 1
        JOIN accounts AS first ON first.identity = one.account
        JOIN accounts AS second ON second.identity = other.account
        WHERE NOT is_private ORDER BY slow_games.game DESC LIMIT ?"""
    return [
        RunningGame(code, (first, second), turn, (one, other), days)
        for code, first, second, turn, one, other, days in connection.execute(query, (most,))
    ]


def public_results(connection: Connection, most: int) -> list[EndedGame]:
    """The latest first, with those that have no result."""
    condition = "AND NOT is_private ORDER BY games.finished_at DESC, id DESC LIMIT ?"
    return _ended(connection, "games INDEXED BY public_results", condition, most)


def ended_game_with(connection: Connection, code: str) -> EndedGame | None:
    return next(iter(_ended(connection, "games", "AND code = ?", code)), None)


def _ended(connection: Connection, source: str, condition: str, *values: object) -> list[EndedGame]:
    query = f"{_GAME.format(source=source)} WHERE games.finished_at IS NOT NULL {condition}"
    return [
        EndedGame._make((*game, (one, other), (first or FORMER_PLAYER, second or FORMER_PLAYER)))
        for *game, one, other, first, second in connection.execute(query, values)
    ]
