"""The one place where a game between people ends, or loses its result again.

Each function is part of a transaction, the server's or `jambo admin`'s.
"""

import time
from sqlite3 import Connection

from jambo_tui.replay import Replay
from jambo_tui.server.store import live_rows, rating_rows, result_rows, slow_rows


def finish(connection: Connection, game: int, replay: Replay) -> None:
    """Record the result of a game whose last move has just been saved."""
    resignation = replay.resignation
    _end(connection, game, replay.winner, resignation.reason if resignation else None)


def abort(connection: Connection, game: int, seat: int) -> None:
    """End a game with no result, since `seat` gave it up or failed to play before it counted."""
    query = "UPDATE games SET aborted_by = ? WHERE id = ? AND finished_at IS NULL"
    connection.execute(query, (seat, game))
    _end(connection, game, None, "aborted")


def close(connection: Connection, game: int) -> None:
    """End a game with no result, and through no one player's doing."""
    _end(connection, game, None, None)


def void(connection: Connection, game: int) -> None:
    """Take a result back, and rate all games as if that one had never been played."""
    connection.execute("UPDATE games SET winner = NULL, reason = 'void' WHERE id = ?", (game,))
    result_rows.delete(connection, game)
    rating_rows.rate_afresh(connection)


def _end(connection: Connection, game: int, winner: int | None, reason: str | None) -> None:
    """Its players get the replay, with a result or without. A game ends only once."""
    query = """UPDATE games SET finished_at = ?, winner = ?, reason = ?
        WHERE id = ? AND finished_at IS NULL"""
    if not connection.execute(query, (time.time(), winner, reason, game)).rowcount:
        return
    connection.execute("UPDATE seats SET awaits_replay = 1 WHERE game = ?", (game,))
    live_rows.delete(connection, game)
    slow_rows.delete(connection, game)
    result_rows.record(connection, game)
