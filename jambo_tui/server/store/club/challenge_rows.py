"""The SQL for challenges."""

from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.server.store.database import value_of


class ChallengeTerms(NamedTuple):
    is_rated: bool
    days_per_move: int  # 0 for a live game
    wait_on_trades: bool = False


class ChallengeRow(NamedTuple):
    id: int
    challenger: str
    opponent: str | None
    terms: ChallengeTerms
    expires_at: float


def insert(
    connection: Connection,
    challenger: str,
    opponent: str | None,
    terms: ChallengeTerms,
    expires_at: float,
) -> int:
    query = "INSERT INTO challenges VALUES (NULL, ?, ?, ?, ?, ?, ?)"
    challenge = connection.execute(query, (challenger, opponent, *terms, expires_at)).lastrowid
    assert challenge is not None
    return challenge


def waiting(connection: Connection) -> list[ChallengeRow]:
    """Oldest first. There are never more than the server's limit."""
    rows = connection.execute("SELECT * FROM challenges ORDER BY id")
    return [
        ChallengeRow(id_, challenger, opponent, ChallengeTerms(bool(rated), days, bool(waits)), end)
        for id_, challenger, opponent, rated, days, waits, end in rows
    ]


def has_made_one(connection: Connection, identity: str) -> bool:
    return bool(value_of(connection, "SELECT 1 FROM challenges WHERE challenger = ?", identity))


def delete(connection: Connection, challenge: int) -> bool:
    """Returns whether it was still there."""
    return bool(connection.execute("DELETE FROM challenges WHERE id = ?", (challenge,)).rowcount)


def delete_between(connection: Connection, one: str, other: str) -> None:
    query = "DELETE FROM challenges WHERE challenger = ? AND opponent = ?"
    connection.executemany(query, [(one, other), (other, one)])
