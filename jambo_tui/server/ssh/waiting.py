"""The commands `games` and `wait`. Neither is a visit, so a player's login goes on beside them."""

import asyncio
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from jambo_tui.page import Refused
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.online_game import GameSummary
from jambo_tui.server.sessions.manager import SessionManager
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.sanitize import printable


def listing(games: Sequence[GameSummary]) -> str:
    width = max((cell_len(game.opponent) for game in games), default=0)
    return "\n".join(
        printable(f"{game.code}  {set_cell_size(game.opponent, width)}  {game.details}")
        for game in games
    )


async def wait_for_move(sessions: SessionManager, account: Account) -> list[GameSummary]:
    """The games that await them, as soon as there is one. If it gives up, it raises `Refused`."""
    lobby, changed = sessions.lobby, asyncio.Event()
    seconds = lobby.limits.wait_hours * 3600
    stop_following = lobby.alerts.follow_games(account, changed.set)
    try:
        async with asyncio.timeout(seconds):
            while True:
                sessions.check_access(account)
                if games := [each for each in lobby.games.summaries(account) if each.is_your_move]:
                    return games
                changed.clear()
                await changed.wait()
    except TimeoutError:
        raise Refused(f"It has not been your move for {duration(seconds)}.") from None
    finally:
        stop_following()
