"""The SQL for the clocks of live games, which outlast a restart."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple


class UsedTime(NamedTuple):
    """In seconds. The pairs go by seat."""

    moment: int  # the length of the game's history, which tells whose move `on_move` was spent on
    on_move: float = 0.0
    away: tuple[float, float] = (0.0, 0.0)
    is_excused: tuple[bool, bool] = (False, False)


def save(connection: Connection, by_game: Mapping[int, UsedTime]) -> None:
    connection.executemany(
        """INSERT OR REPLACE INTO live_clocks SELECT id, ?, ?, ?, ?, ?, ? FROM games
        WHERE id = ? AND finished_at IS NULL AND days_per_move = 0""",
        [
            (used.moment, used.on_move, *used.away, *used.is_excused, game)
            for game, used in by_game.items()
        ],
    )


def used_in(connection: Connection, game: int) -> UsedTime:
    query = """SELECT moment, on_move, first_away, second_away, first_is_excused, second_is_excused
        FROM live_clocks WHERE game = ?"""
    if not (rows := connection.execute(query, (game,)).fetchall()):
        return UsedTime(0)
    ((moment, on_move, first, second, *excuses),) = rows
    return UsedTime(moment, on_move, (first, second), (bool(excuses[0]), bool(excuses[1])))


def delete(connection: Connection, game: int) -> None:
    connection.execute("DELETE FROM live_clocks WHERE game = ?", (game,))
