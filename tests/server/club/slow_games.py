"""Starting and playing slow games, without a client."""

from dataclasses import replace
from unittest import mock

from jambo_tui.match.setup import Setup
from jambo_tui.server.store.game_rows import TableOptions
from tests.server.lobbies import settled

HOUR, DAY = 3600, 24 * 3600
WATCHER = "somebody"


async def account_of(lobby, name):
    """For a name that begins with `guest`, a new guest."""
    key = None if name.startswith("guest") else f"key-{name.encode().hex():0<32}"
    return await lobby.accounts.create(key, name)


async def start_slow_game(lobby, first="ada", second="bo", days=3, position=None):
    """`first` begins. Each is a name or an account."""
    players = [await account_of(lobby, p) if isinstance(p, str) else p for p in (first, second)]
    setup = replace(Setup(tuple(each.player for each in players), 7), position=position)
    options = TableOptions(lobby.games.unused_code(), False, days_per_move=days)
    with mock.patch.object(Setup, "seating", return_value=setup):
        game = await lobby.games.start(*players, options)
    game.arrive(WATCHER)  # or the server might unload it while the test holds it
    return game


def hands(first, second, **fields):
    """A position with these cards, each hand as one string."""
    return {"players": [{"hand": first.split()}, {"hand": second.split()}], **fields}


async def move(lobby, game, *moves):
    for each in moves:
        game.match.play(game.match.awaited, each)
        await settled(lobby)


def summary_for(lobby, game, seat):
    summaries = lobby.games.summaries(lobby.accounts.find(game.identities[seat]))
    return next(each for each in summaries if each.code == game.options.code)
