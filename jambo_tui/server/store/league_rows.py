"""The SQL for the league: its members, its seasons, and each season's players and pairings."""

import time
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Literal, NamedTuple

from jambo_tui.server.store.database import value_of
from jambo_tui.server.store.names import FORMER_PLAYER

Status = Literal["playing", "left", "expelled"]  # the last by a ban or a removal
State = Literal["waiting", "under way", "played", "forfeited", "no result"]


class Member(NamedTuple):
    identity: str
    name: str


class Entrant(NamedTuple):
    """One of a season's players."""

    slot: int
    identity: str | None  # None once they have been removed
    name: str
    status: Status


class Pairing(NamedTuple):
    """Its players are slots, and `first` begins."""

    first: int
    second: int
    state: State
    winner: int | None
    game: int | None
    code: str | None  # that game's

    @property
    def slots(self) -> tuple[int, int]:
        return self.first, self.second

    @property
    def is_open(self) -> bool:
        return self.state in ("waiting", "under way")

    def opponent_of(self, slot: int) -> int:
        return self.second if slot == self.first else self.first


class Season(NamedTuple):
    number: int
    due_at: float  # by the server's uptime: when it is to begin, and then when it must end
    began_at: float | None
    ended_at: float | None
    entrants: Sequence[Entrant]  # by slot
    pairings: Sequence[Pairing]  # in the order in which they are to begin

    @property
    def is_under_way(self) -> bool:
        return self.began_at is not None and self.ended_at is None

    def entrant(self, identity: str) -> Entrant | None:
        return next((each for each in self.entrants if each.identity == identity), None)

    def pairings_of(self, entrant: Entrant) -> list[Pairing]:
        return [each for each in self.pairings if entrant.slot in each.slots]


def members(connection: Connection) -> list[Member]:
    """Those who will play the next season, in the order in which they joined."""
    query = """SELECT identity, name
        FROM league_members CROSS JOIN accounts ON identity = account ORDER BY id"""
    return [Member(*row) for row in connection.execute(query)]


def add_member(connection: Connection, identity: str) -> None:
    connection.execute(
        """INSERT OR IGNORE INTO league_members (account)
        SELECT identity FROM accounts WHERE identity = ? AND NOT is_banned""",
        (identity,),
    )


def remove_member(connection: Connection, identity: str) -> None:
    connection.execute("DELETE FROM league_members WHERE account = ?", (identity,))


def vanished_members(connection: Connection, season: int) -> list[str]:
    """Those who have not been back since they ran out of time in one of a season's games."""
    query = """SELECT DISTINCT identity FROM pairings
        JOIN games ON games.id = pairings.game
        JOIN seats ON seats.game = games.id AND seat = coalesce(aborted_by, 1 - games.winner)
        JOIN league_members USING (account) JOIN accounts ON identity = account
        WHERE season = ? AND reason IN ('stalled', 'aborted') AND seen_at < finished_at"""
    return [identity for (identity,) in connection.execute(query, (season,))]


def latest_number(connection: Connection) -> int:
    """0 before the first season is announced."""
    return int(value_of(connection, "SELECT coalesce(max(number), 0) FROM seasons"))


def season(connection: Connection, number: int) -> Season | None:
    query = "SELECT due_at, began_at, ended_at FROM seasons WHERE number = ?"
    if not (times := connection.execute(query, (number,)).fetchall()):
        return None
    entrants = connection.execute(
        """SELECT slot, account, coalesce(name, ?), status
        FROM season_players LEFT JOIN accounts ON identity = account
        WHERE season = ? ORDER BY slot""",
        (FORMER_PLAYER, number),
    ).fetchall()
    pairings = connection.execute(
        """SELECT first, second, state, pairings.winner, game, code
        FROM pairings LEFT JOIN games ON id = game WHERE season = ? ORDER BY round, first""",
        (number,),
    ).fetchall()
    ((due_at, began_at, ended_at),) = times
    rows = [Entrant(*row) for row in entrants], [Pairing(*row) for row in pairings]
    return Season(number, due_at, began_at, ended_at, *rows)


def current_season(connection: Connection) -> Season | None:
    """The one that is announced or under way."""
    latest = season(connection, latest_number(connection))
    return latest if latest is not None and latest.ended_at is None else None


def has_game(connection: Connection, game: int) -> bool:
    return bool(value_of(connection, "SELECT 1 FROM pairings WHERE game = ?", game))


def season_of_game(connection: Connection, game: int) -> Season | None:
    number = value_of(connection, "SELECT season FROM pairings WHERE game = ?", game)
    return None if number is None else season(connection, number)


def plan_season(connection: Connection, due_at: float) -> int:
    number = latest_number(connection) + 1
    connection.execute("INSERT INTO seasons (number, due_at) VALUES (?, ?)", (number, due_at))
    return number


def cancel_season(connection: Connection, number: int) -> None:
    connection.execute("DELETE FROM seasons WHERE number = ?", (number,))


def begin_season(
    connection: Connection,
    number: int,
    due_at: float,
    players: Sequence[Member],
    schedule: Iterable[tuple[int, int, int]],
) -> None:
    query = "UPDATE seasons SET due_at = ?, began_at = ? WHERE number = ?"
    connection.execute(query, (due_at, time.time(), number))
    connection.executemany(
        "INSERT INTO season_players (season, slot, account) VALUES (?, ?, ?)",
        [(number, slot, each.identity) for slot, each in enumerate(players)],
    )
    connection.executemany(
        "INSERT INTO pairings (season, round, first, second) VALUES (?, ?, ?, ?)",
        [(number, *each) for each in schedule],
    )


def end_season(connection: Connection, number: int) -> None:
    connection.execute("UPDATE seasons SET ended_at = ? WHERE number = ?", (time.time(), number))


def withdraw(connection: Connection, identity: str) -> None:
    """Take a player out of the season that is under way, if they are in it."""
    connection.execute(
        """UPDATE season_players SET status = 'left' WHERE account = ? AND status = 'playing'
        AND (SELECT ended_at IS NULL FROM seasons WHERE number = season)""",
        (identity,),
    )


def enter_game(connection: Connection, number: int, pairing: Pairing, code: str) -> None:
    game = value_of(connection, "SELECT id FROM games WHERE code = ?", code)
    save_pairing(connection, number, pairing._replace(state="under way", game=game))


def save_pairing(connection: Connection, number: int, pairing: Pairing) -> None:
    connection.execute(
        """UPDATE pairings SET state = ?, winner = ?, game = ?
        WHERE season = ? AND first = ? AND second = ?""",
        (pairing.state, pairing.winner, pairing.game, number, *pairing.slots),
    )
