"""A lobby and its store, without a server around them."""

from contextlib import contextmanager

from jambo_tui.processes import WorkerPool
from jambo_tui.progress.record import load_record
from jambo_tui.server.admin import administering
from jambo_tui.server.config import read_config
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.store.store import Store, check_folder


class Lobbies:
    def __init__(self, folder):
        self.folder = folder
        self._lobby = None

    async def open(self, **limits):
        """A second time, it is a restart."""
        await self.close()
        check_folder(self.folder)
        self.folder.mkdir(exist_ok=True)
        store, config = Store(self.folder, Limits(**limits)), read_config(self.folder)
        self._lobby = Lobby(store, WorkerPool(), Limits(**limits), config)
        return self._lobby

    async def close(self):
        lobby, self._lobby = self._lobby, None
        if lobby is not None:
            await lobby.store.database.close()

    def invite(self, name):
        """A member who has no key."""
        with administering(self.folder) as admin:
            return self._lobby.accounts.with_code(admin.invite(name).code)

    def replay_files(self):
        return sorted(self.folder.glob("players/*/replays/*.jambo"))


async def start_game(lobby, *names):
    first, second = [
        await lobby.accounts.create(f"key-{name.encode().hex():0<32}", name) for name in names
    ]
    game = await lobby.accept(await lobby.offer(first, False), second)
    for identity in game.identities:
        game.arrive(identity)
    return game


async def settled(lobby):
    await lobby.store.database.drain()


async def play_first_turns(lobby, game):
    """Until both have ended one, a game can only be aborted."""
    while not game.match.counts:
        game.match.play(game.match.awaited, "end")
        await settled(lobby)
        assert not game.match.refusals


def rows(lobby, query):
    return lobby.store.database.reader.execute(query).fetchall()


def moves_in(lobby, game):
    return [each for (each,) in rows(lobby, f"SELECT record FROM moves WHERE game = {game.id}")]


def statistics_of(account):
    return load_record(account.home)


@contextmanager
def unwritable(lobby):
    """SQLite itself refuses every write. `benchmarks/store_crashes.py` has the system do it."""
    writer = lobby.store.database._writer
    writer.execute("PRAGMA query_only = ON")
    try:
        yield
    finally:
        writer.execute("PRAGMA query_only = OFF")
