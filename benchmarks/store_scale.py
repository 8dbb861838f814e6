"""CPU time of start-up, a login and the lobby's screens, on an empty server and on a crowded one.

    python -m benchmarks.store_scale

The server runs in this process, on a free port of 127.0.0.1. So start-up leaves out Python's
imports, which would hide any difference, and the other figures include one asyncssh client.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import asyncssh
import click

from jambo_tui.progress import daily
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.challenges import ChallengeTerms, insert_challenge
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.standings import insert_daily_result
from jambo_tui.server.server import serving
from jambo_tui.server.store import account_rows, database, result_rows, slow_rows

USER = "trader"  # everybody's, so that a newcomer's name is hard to find
PATIENCE = 120  # seconds
FINISHED_GAME = """INSERT INTO games
    (id, code, is_private, wait_on_trades, file_name, begun_at, finished_at, winner, is_rated)
    VALUES (?1, ?2, 0, 0, ?3, ?4, ?4, ?5, ?6)"""
SEAT = "INSERT INTO seats (game, seat, account) VALUES (?, ?, ?)"
SLOW_GAME = """INSERT INTO games
    (id, code, is_private, wait_on_trades, file_name, begun_at, days_per_move)
    VALUES (?, ?, 0, 1, ?, ?, 3)"""
# Each with the key that opens it. Its last line ends in "back".
SCREENS = (("leaderboard", "k"), ("members", "m"), ("results", "h"), ("profile", "y"))


def populate(folder, key, accounts, games):
    """The key's holder is in every hundredth game. Every other game is rated.

    One player in ten has finished today's deal, and one in a hundred has an open challenge.
    There is an unfinished slow game for each account, and the key's holder is in twenty.
    """
    own, dice, now = account_rows.key_id(key.public_data), random.Random(1), time.time()
    identities = [own, *(f"key-{number:032x}" for number in range(accounts))]

    def fill(connection):
        for number, identity in enumerate(identities):
            is_guest = number % 10 == 9
            account_rows.insert(connection, identity, f"{USER} {number}", is_guest, now)
            if not is_guest:
                account_rows.add_key(connection, identity, identity)
            (folder / "players" / identity).mkdir(parents=True)
            if number % 10 == 1:
                gold = (60, dice.randrange(60))
                result = SimpleNamespace(won=True, turns=11, gold=gold, aid="")
                insert_daily_result(connection, identity, daily.today(), result)
            if number % 100 == 1:
                terms = ChallengeTerms(is_rated=True, days_per_move=3)
                insert_challenge(connection, identity, None, terms, now + DAY)
        for game in range(1, games + 1):
            row = (game, f"F{game}", f"{game}.jambo", now, dice.randrange(2), game % 2 == 0)
            connection.execute(FINISHED_GAME, row)
            players = dice.sample(identities[1:], 2)
            for seat, identity in enumerate([own, players[1]] if game % 100 == 0 else players):
                connection.execute(SEAT, (game, seat, identity))
            result_rows.record(connection, game)
        for number in range(accounts):
            game, players = games + 1 + number, dice.sample(identities[1:], 2)
            connection.execute(SLOW_GAME, (game, f"S{number}", f"{game}.jambo", now))
            for seat, identity in enumerate([own, players[1]] if number < 20 else players):
                connection.execute(SEAT, (game, seat, identity))
            public = slow_rows.PublicState(dice.randrange(2), 9, (20, 20))
            slow_rows.insert(connection, game, public, slow_rows.MoveClock(3 * DAY))

    folder.mkdir()
    with closing(database.connect(folder / database.DATABASE_FILE)) as connection:
        database.migrate(connection, fill)


async def measure(folder, key, seconds):
    @contextmanager
    def timing(name):
        began = time.process_time()
        yield
        seconds[name].append(time.process_time() - began)

    async with AsyncExitStack() as stack, asyncio.timeout(PATIENCE):
        with timing("start-up"):
            server = await stack.enter_async_context(serving(folder, "127.0.0.1", 0, Limits()))
            await asyncio.sleep(0.1)  # for the first clearing up
        newcomer = asyncssh.generate_private_key("ssh-ed25519")
        for name, each in (("first login", newcomer), ("login", key)):
            with timing(name):
                connection, session = await log_in(server.port, each)
            for screen, opener in SCREENS if each is key else ():
                await asyncio.sleep(0.5)  # or the key would count as typed too early
                with timing(screen):
                    session.stdin.write(opener)
                    await session.stdout.readuntil("back")
                session.stdin.write("q")
                await session.stdout.readuntil("Under way")
            connection.close()
            while server.sessions.visits:
                await asyncio.sleep(0.02)


async def log_in(port, key):
    connection = await asyncssh.connect(
        "127.0.0.1",
        port,
        username=USER,
        client_keys=[key],
        known_hosts=None,
        config=None,
        agent_path=None,
    )
    session = await connection.create_process(term_type="xterm", term_size=(80, 24))
    await session.stdout.readuntil("Under way")
    return connection, session


@click.command(help=__doc__)
@click.option("--accounts", default=10_000, show_default=True)
@click.option("--games", default=100_000, show_default=True)
@click.option("--runs", default=9, show_default=True)
def main(accounts, games, runs):
    key = asyncssh.generate_private_key("ssh-ed25519")
    with tempfile.TemporaryDirectory() as temporary:
        empty, crowded = Path(temporary, "empty"), Path(temporary, "crowded")
        populate(empty, key, 0, 0)
        populate(crowded, key, accounts, games)
        seconds = {empty: defaultdict(list), crowded: defaultdict(list)}
        asyncio.run(measure(empty, key, defaultdict(list)))  # fills the caches
        for _ in range(runs):
            for folder, measured in seconds.items():
                asyncio.run(measure(folder, key, measured))
        size = (crowded / database.DATABASE_FILE).stat().st_size
    print(f"Median CPU time in ms, of {runs} runs. The crowded database has {size / 1e6:.0f} MB.")
    print(f"{'':12}{'empty':>8}{'crowded':>9}{'ratio':>7}")
    for name in seconds[empty]:
        few, many = (1000 * statistics.median(each[name]) for each in seconds.values())
        print(f"{name:12}{few:8.1f}{many:9.1f}{many / few:7.2f}")


if __name__ == "__main__":
    main()
