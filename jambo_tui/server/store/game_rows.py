"""The SQL for games between people: their seats, their moves and their results."""

import json
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from jambo_tui.replay import Replay
from jambo_tui.replay.framing import SUFFIX
from jambo_tui.server import codes
from jambo_tui.server.store.database import StoreError, value_of

ENDED_BY_OPERATOR = "The server's operator has ended the game of {} against {}, with no result."


class TableOptions(NamedTuple):
    code: str
    is_private: bool
    days_per_move: int = 0  # 0 for a live game
    is_rated: bool = False


class GameRow(NamedTuple):
    id: int
    options: TableOptions
    file_name: str
    begun_at: float
    moments: int


class Outcome(NamedTuple):
    finished_at: float | None  # None while the game is under way
    winner: int | None
    reason: str | None  # why the loser gave up; with no winner, `aborted` or `void`
    aborted_by: int | None


class AwaitedReplay(NamedTuple):
    game: int
    seat: int
    identity: str | None  # None if the player has been removed since
    file_name: str


def insert(
    connection: Connection, replay: Replay, options: TableOptions, file_name: str
) -> GameRow:
    """Add a game and its header. A seat whose player has no account stays empty."""
    header = replay.header
    begun_at = header.date.timestamp()
    game = connection.execute(  # wait_on_trades is unused, but SQLite before 3.35 cannot drop it
        """INSERT INTO games
        (code, is_private, wait_on_trades, days_per_move, is_rated, file_name, begun_at)
        VALUES (?, ?, 0, ?, ?, ?, ?)""",
        (*options, file_name, begun_at),
    ).lastrowid
    assert game is not None
    connection.executemany(
        """INSERT INTO seats (game, seat, account)
        VALUES (?, ?, (SELECT identity FROM accounts WHERE identity = ?))""",
        [(game, seat, player.identity) for seat, player in enumerate(header.players)],
    )
    _add_records(connection, game, 0, [header.model_dump(mode="json", exclude_defaults=True)])
    return GameRow(game, options, file_name, begun_at, 0)


def save(connection: Connection, game: int, replay: Replay, saved_steps: int, moments: int) -> None:
    """Add the steps that follow those saved. A game that has ended takes no more."""
    query = "UPDATE games SET moments = ? WHERE id = ? AND finished_at IS NULL"
    if not connection.execute(query, (moments, game)).rowcount:
        raise StoreError("the game has been ended")
    records = [step.packable() for step in replay.steps[saved_steps:]]
    if replay.resignation is not None:
        records.append(replay.resignation.packable())
    _add_records(connection, game, 1 + saved_steps, records)


def set_days_per_move(connection: Connection, game: int, days: int) -> GameRow:
    query = "UPDATE games SET days_per_move = ? WHERE id = ? AND finished_at IS NULL"
    if not connection.execute(query, (days, game)).rowcount:
        raise StoreError("the game has been ended")
    return _select(connection, "WHERE id = ?", game)[0]


def backdate_result(connection: Connection, game: int) -> None:
    """Date an imported game's result by its start, since its end is not known."""
    connection.execute("UPDATE games SET finished_at = begun_at WHERE id = ?", (game,))
    query = """UPDATE results SET finished_at = (SELECT begun_at FROM games WHERE id = game)
        WHERE game = ?"""
    connection.execute(query, (game,))


def is_closed(connection: Connection, game: int) -> bool:
    """Whether it has ended with no result, and without being aborted."""
    query = """SELECT 1 FROM games WHERE id = ?
        AND (finished_at IS NULL OR winner IS NOT NULL OR reason IS NOT NULL)"""
    return not value_of(connection, query, game)


def has_file_name(connection: Connection, file_name: str) -> bool:
    return bool(value_of(connection, "SELECT 1 FROM games WHERE file_name = ?", file_name))


def is_code_in_use(connection: Connection, code: str) -> bool:
    """A game keeps its code for good."""
    return bool(value_of(connection, "SELECT 1 FROM games WHERE code = ?", code))


def unused_code(
    connection: Connection, is_reserved: Callable[[str], bool] = lambda _: False
) -> str:
    code = codes.table_code()
    while is_reserved(code) or is_code_in_use(connection, code):
        code = codes.table_code()
    return code


def with_code(connection: Connection, code: str) -> GameRow | None:
    """Under way or finished."""
    return next(iter(_select(connection, "WHERE code = ?", code)), None)


def with_replay_id(connection: Connection, replay_id: str) -> GameRow | None:
    """By the name that earlier releases gave a finished game. It reads the whole table."""
    ending = f"-{replay_id.lower()}{SUFFIX}"
    rows = _select(connection, "WHERE substr(file_name, ?) = ?", -len(ending), ending)
    return next(iter(rows), None)


def codes_by_file(connection: Connection, identity: str) -> dict[str, str]:
    """The codes of a player's games, by the names of their replays."""
    query = "SELECT file_name, code FROM seats JOIN games ON games.id = game WHERE account = ?"
    return dict(connection.execute(query, (identity,)).fetchall())


def without_result(connection: Connection, identity: str) -> dict[float, str | None]:
    """Why each of these finished games of a player has none, by when it began."""
    query = """SELECT begun_at, reason FROM seats JOIN games ON games.id = game
        WHERE account = ? AND finished_at IS NOT NULL AND winner IS NULL"""
    return dict(connection.execute(query, (identity,)).fetchall())


def outcome_of(connection: Connection, game: int) -> Outcome:
    query = "SELECT finished_at, winner, reason, aborted_by FROM games WHERE id = ?"
    return Outcome(*connection.execute(query, (game,)).fetchall()[0])


def with_results(connection: Connection, identity: str | None, most: int) -> list[GameRow]:
    """The latest to have a winner, oldest first: of all games, or of one player's."""
    condition = """WHERE winner IS NOT NULL AND (? IS NULL OR id IN (
        SELECT game FROM seats WHERE account = ?)) ORDER BY finished_at DESC LIMIT ?"""
    return _select(connection, condition, identity, identity, most)


def unfinished(connection: Connection) -> list[GameRow]:
    """Oldest first."""
    return _select(connection, "INDEXED BY unfinished_games WHERE finished_at IS NULL")


def live(connection: Connection) -> list[GameRow]:
    condition = "INDEXED BY live_games WHERE finished_at IS NULL AND days_per_move = 0"
    return _select(connection, condition)


def slow_game_with(connection: Connection, code: str) -> GameRow | None:
    condition = "WHERE code = ? AND finished_at IS NULL AND days_per_move > 0"
    return next(iter(_select(connection, condition, code)), None)


def code_of(connection: Connection, game: int) -> str:
    return str(value_of(connection, "SELECT code FROM games WHERE id = ?", game))


def names_in(connection: Connection, game: int) -> list[str]:
    query = """SELECT coalesce(name, '(removed)')
        FROM seats LEFT JOIN accounts ON identity = account WHERE game = ? ORDER BY seat"""
    return [name for (name,) in connection.execute(query, (game,))]


def players_of(connection: Connection, game: int) -> list[str | None]:
    query = "SELECT account FROM seats WHERE game = ? ORDER BY seat"
    return [identity for (identity,) in connection.execute(query, (game,))]


def has_played(connection: Connection, identity: str) -> bool:
    return bool(value_of(connection, "SELECT 1 FROM seats WHERE account = ? LIMIT 1", identity))


def are_playing(connection: Connection, one: str, other: str) -> bool:
    """Whether the two have an unfinished game."""
    query = """SELECT 1 FROM seats WHERE account IN (:one, :other) AND game IN (
            SELECT id FROM games INDEXED BY live_games
                WHERE finished_at IS NULL AND days_per_move = 0
            UNION ALL SELECT game FROM slow_seats WHERE account = :one
        ) GROUP BY game HAVING count(*) = 2"""
    return bool(connection.execute(query, {"one": one, "other": other}).fetchall())


def last_met(connection: Connection, one: str, other: str) -> float | None:
    """When their latest game ended, with a result or without."""
    query = """SELECT max(finished_at) FROM games WHERE id IN (
        SELECT game FROM seats WHERE account = ?
        INTERSECT SELECT game FROM seats WHERE account = ?)"""
    moment: float | None = value_of(connection, query, one, other)
    return moment


def wins_and_losses(connection: Connection, identity: str) -> tuple[int, int]:
    query = """SELECT total(winner = seat), total(winner != seat)
        FROM seats JOIN games ON games.id = game WHERE account = ?"""
    ((wins, losses),) = connection.execute(query, (identity,))
    return int(wins), int(losses)


def records_of(connection: Connection, game: int) -> list[object]:
    query = "SELECT record FROM moves WHERE game = ? ORDER BY number"
    return [json.loads(record) for (record,) in connection.execute(query, (game,)).fetchall()]


def awaited_replays(connection: Connection) -> list[AwaitedReplay]:
    query = """SELECT game, seat, account, file_name
        FROM seats INDEXED BY seats_awaiting_replay JOIN games ON games.id = game
        WHERE awaits_replay"""
    return [AwaitedReplay(*row) for row in connection.execute(query)]


def mark_delivered(connection: Connection, game: int, seat: int) -> None:
    query = "UPDATE seats SET awaits_replay = 0 WHERE game = ? AND seat = ?"
    connection.execute(query, (game, seat))
    if not value_of(connection, "SELECT 1 FROM seats WHERE game = ? AND awaits_replay", game):
        connection.execute("DELETE FROM moves WHERE game = ?", (game,))


def _select(connection: Connection, condition: str, *parameters: object) -> list[GameRow]:
    rows = connection.execute(
        f"""SELECT id, code, is_private, days_per_move, is_rated,
        file_name, begun_at, moments FROM games {condition}""",
        parameters,
    )
    return sorted(
        GameRow(game, TableOptions(code, bool(is_private), days, bool(rated)), *others)
        for game, code, is_private, days, rated, *others in rows
    )


def _add_records(connection: Connection, game: int, first: int, records: Sequence[object]) -> None:
    rows = [(game, number, json.dumps(record)) for number, record in enumerate(records, first)]
    connection.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)
