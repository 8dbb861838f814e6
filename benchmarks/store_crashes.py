"""The server's store, killed or out of space at random moments: is anything lost or doubled?

    python -m benchmarks.store_crashes                    200 rounds
    python -m benchmarks.store_crashes --small-disk DIR   the same, filling a small tmpfs

In each round a child process runs the store and the lobby, without screens. It imports an old
data folder, or plays at three tables and reports each move once a player would see it. Beside
them it runs a league, and makes the other changes in `club_changes.py`. Every round ends in
`kill -9`. In half of them the disk is full first: by a limit on the size of the child's files,
or with --small-disk for real. Then the folder is opened again, and checked.
"""

import asyncio
import contextlib
import json
import os
import random
import resource
import shutil
import signal
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from benchmarks.club_changes import CHECKS, LEAGUE_KEYS, check_changes, keep_changing
from benchmarks.crashing import PATIENCE, Child, opened
from jambo_tui.match.orders import Orders
from jambo_tui.match.setup import Setup
from jambo_tui.opponents import create_opponent
from jambo_tui.page import Refused
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.record import load_record
from jambo_tui.replay import Player, load
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.store import game_rows, notification_rows, rating_rows, result_rows
from jambo_tui.server.store.database import StoreError, value_of
from jambo_tui.server.store.game_rows import TableOptions

KEYS = [f"key-{number:032x}" for number in range(6)]
OLD_CODES = ["GAME2", "GAME3", "GAME4"]
ORDERS = [Orders(guard="always"), Orders(rain_maker="never")]
ROUNDS_PER_FOLDER = 12
DAYS_PER_MOVE = 3
MOST_MOVES = 250  # in a round
ENDED_GAMES = "SELECT count(finished_at) FROM seats JOIN games ON id = game WHERE account = ?"
SMALL_DISK_BYTES = 64_000_000


def write_old_folder(folder, dice):
    """As the release before the database wrote it: each pair has a result, and a game."""
    for table, keys in enumerate(zip(KEYS[::2], KEYS[1::2], strict=True)):
        code = OLD_CODES[table]
        players = tuple(Player(f"player {key[-1]}", identity=key) for key in keys)
        finished = play_a_little(Setup(players).deal(folder / "games" / code, "online"), dice)
        finished.resign(0)
        finished.close()
        for seat, player in enumerate(players):
            home = folder / "players" / player.identity
            (home / "replays").mkdir(parents=True)
            (home / "settings.json").write_text(json.dumps({"name": player.name}))
            copy = finished.reopen(Path(shutil.copy(finished.path, home / "replays")))
            copy.reseat(seat, Player(player.name))
            copy.close()
        finished.path.unlink()
        play_a_little(Setup(players).deal(folder / "games" / code, "online"), dice).close()
        terms = {"code": code, "is_private": False, "wait_on_trades": table == 0}
        (folder / "games" / code / "terms.json").write_text(json.dumps(terms))


def play_a_little(recorder, dice):
    game = recorder.replay.opening()
    for _ in range(30):
        move = dice.choice(game.legal_moves())
        game.play(move)
        recorder.move(move)
    return recorder


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def moves_of(replay):
    return [step.move for step in replay.steps]


# The child


async def migrate(folder, report, _seed):
    report("starting")
    try:
        async with opened(folder):
            report("done")
    except (StoreError, OSError):
        report("refused")


async def play(folder, report, seed):
    async with opened(folder) as lobby:
        await lobby.store.database.write(notification_rows.set_club_channels, ["club 1"])
        pairs = zip(KEYS[::2], KEYS[1::2], strict=True)
        tables = [play_table(lobby, keys, report, f"{seed}{keys}") for keys in pairs]
        await asyncio.gather(*tables, keep_changing(lobby, folder, report, seed))


async def play_table(lobby, keys, report, seed):
    dice, adviser = random.Random(seed), create_opponent("greedy", 1)
    host, guest = map(lobby.accounts.holder_of, keys)
    while True:
        try:
            game = await game_between(lobby, host, guest, dice)
            if game.is_slow and not game.match.replay.steps:
                for seat, orders in enumerate(ORDERS):
                    await game.match.store_instructions(seat, orders=orders, highest_bid=4 - seat)
        except Refused:
            report("refused")
            continue
        game.arrive(host.identity)
        match, changed = game.match, asyncio.Event()
        match.listen(changed.set)
        while True:
            report((game.id, len(match.history), moves_of(match.replay), match.replay.winner))
            if match.is_over:
                break
            changed.clear()
            seat = match.awaited
            if dice.random() < 0.02 * (keys[0] != KEYS[0]):  # the first table plays its games out
                match.resign(seat)
            else:
                match.play(seat, adviser.choose(match.history[-1].game.view(seat)))
            await changed.wait()
            if match.refusals.pop(seat, None):
                report("refused")


async def game_between(lobby, host, guest, dice):
    """Most new games are rated. The last table's are slow ones, with orders."""
    if unfinished := lobby.games.summaries(host):
        return lobby.games.find(unfinished[0].code)
    days = DAYS_PER_MOVE if guest.identity == KEYS[-1] else 0
    is_rated = dice.random() < 0.75
    options = TableOptions(lobby.games.unused_code(), False, days, is_rated)
    return await lobby.games.start(guest, host, options)


# The parent


class Trial:
    def __init__(self, folder, is_small_disk, seed):
        self.counts = Counter()
        self._folder = folder
        self._data, self._old = folder / "data", folder / "old"
        self._is_small_disk = is_small_disk
        self._dice = random.Random(seed)
        self._acknowledged = {}  # by game, the latest report
        self._changes = []  # to the club's other tables
        self._rated_results = 0  # in this folder
        write_old_folder(self._old, self._dice)
        self._start_afresh()
        began = time.perf_counter()
        self._imported = asyncio.run(self._dump())
        self._migration_seconds = time.perf_counter() - began

    def run_round(self, number):
        is_full = number % 2 == 1
        if number % ROUNDS_PER_FOLDER < 4:
            self._migration_round(is_full)
        else:
            self._play_round(is_full)

    def _migration_round(self, is_full):
        self._start_afresh()
        child = Child(migrate, self._data, None)
        child.wait_for(1)
        time.sleep(self._dice.uniform(0, self._migration_seconds))
        if is_full:
            with self._full_disk(child):
                child.wait_for(1)
        child.kill()
        self.counts["migrations"] += 1
        self.counts["migrations cut short"] += "done" not in child.reports
        assert asyncio.run(self._dump()) == self._imported, "the import is not whole"
        assert contents(self._data / "before-database") == contents(self._old), "no original"

    def _play_round(self, is_full):
        child = Child(play, self._data, self._dice.random())
        child.wait_for(self._dice.randrange(1, MOST_MOVES))
        if is_full:
            with self._full_disk(child):
                child.wait_for(self._dice.randrange(10, 80))
                if self._dice.random() < 0.5:
                    os.kill(child.pid, signal.SIGSTOP)  # it dies before there is room again
                    is_full = False
        if is_full:
            child.wait_for(self._dice.randrange(1, 40))
        time.sleep(self._dice.uniform(0, 0.005))
        child.kill()
        self.counts["refusals"] += child.reports.count("refused")
        shown = [each for each in child.reports if each != "refused"]
        self._changes += [each for each in shown if each[0] in CHECKS]
        self._acknowledged |= {each[0]: each[1:] for each in shown if each[0] not in CHECKS}
        asyncio.run(self._check_games())

    @contextlib.contextmanager
    def _full_disk(self, child):
        if self._is_small_disk:
            ballast = self._folder / "ballast"
            with ballast.open("wb", buffering=0) as file, contextlib.suppress(OSError):
                for _ in range(SMALL_DISK_BYTES // 65536 + 1):
                    file.write(bytes(65536))
            yield
            ballast.unlink()
        else:
            size = self._dice.choice([0, 1000, self._dice.randrange(200_000)])
            usual = resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
            yield
            resource.prlimit(child.pid, resource.RLIMIT_FSIZE, usual)

    def _start_afresh(self):
        self.tally()
        shutil.rmtree(self._data, ignore_errors=True)
        shutil.copytree(self._old, self._data)

    def tally(self):
        for _, moves, winner in self._acknowledged.values():
            self.counts["moves checked"] += len(moves)
            self.counts["results checked"] += winner is not None
        self._acknowledged.clear()
        self.counts.update(f"{kind} checked" for kind, *_ in self._changes)
        self._changes.clear()
        self.counts["rated results checked"] += self._rated_results
        self._rated_results = 0

    async def _dump(self):
        async with opened(self._data) as lobby:
            query = lobby.store.database.reader.execute
            return [
                query("SELECT identity, name FROM accounts").fetchall(),
                query("SELECT id, account FROM keys").fetchall(),
                [  # an old result's code is drawn at random
                    (game, code if code in OLD_CODES else len(code), *rest)
                    for game, code, *rest in query("SELECT * FROM games")
                ],
                *(query(f"SELECT * FROM {each}").fetchall() for each in ("seats", "moves")),
            ]

    async def _check_games(self):
        async with opened(self._data) as lobby:
            reader = lobby.store.database.reader
            assert reader.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            for game, (moments, moves, winner) in self._acknowledged.items():
                for replay in self._copies_of(lobby, game, moments):
                    assert moves_of(replay)[: len(moves)] == moves, "a move was lost"
                    assert winner in (None, replay.winner), "a result was lost"
            for key in KEYS:
                home = lobby.accounts.holder_of(key).home
                wins, losses = game_rows.wins_and_losses(reader, key)
                record = load_record(home).overall
                assert (record.wins, record.losses) == (wins, losses), "the counts differ"
                ended = value_of(reader, ENDED_GAMES, key)
                assert len(list(home.replays.glob("*.jambo"))) == ended, "the files differ"
                assert result_rows.overall(reader, key) == (wins, losses), "the results differ"
            self._check_ratings(reader)
            self._check_slow_games(lobby)
            await check_changes(lobby, self._changes)

    def _check_ratings(self, reader):
        """Each is what the finished rated games make it, taken once and in order."""
        query = """SELECT won.account, lost.account FROM games
            JOIN seats AS won ON won.game = id AND won.seat = winner
            JOIN seats AS lost ON lost.game = id AND lost.seat != winner
            WHERE is_rated ORDER BY finished_at, id"""
        ratings, results = {}, reader.execute(query).fetchall()
        for winner, loser in results:
            first, second = (ratings.get(each, Rating()) for each in (winner, loser))
            ratings[winner], ratings[loser] = first.after(second, True), second.after(first, False)
        for key in (*KEYS, *LEAGUE_KEYS):
            assert rating_rows.rating_of(reader, key) == ratings.get(key), "a rating is wrong"
        self._rated_results = len(results)

    def _check_slow_games(self, lobby):
        account = lobby.accounts.holder_of(KEYS[-1])
        for listed in lobby.games.summaries(account):
            game = lobby.games.find(listed.code)
            is_awaited = game.match.awaited == game.seat_of(account.identity)
            assert listed.is_your_move == is_awaited, "the list differs from the game"
            if game.is_slow:
                spent = DAYS_PER_MOVE * DAY - listed.seconds_left
                assert 0 <= spent < PATIENCE, "the clock has jumped"
                kept = [game.match.orders_of(seat) for seat in (0, 1)]
                assert kept == ORDERS or not game.match.replay.steps, "orders were lost"
                self.counts["slow games resumed"] += 1

    def _copies_of(self, lobby, game, moments):
        query = "SELECT code, file_name, finished_at FROM games WHERE id = ?"
        ((code, name, finished_at),) = lobby.store.database.reader.execute(query, (game,))
        if finished_at is None:
            resumed = lobby.games.find(code)
            assert len(resumed.match.history) >= moments, "a move or a pass was lost"
            return [resumed.match.replay]
        paths = list(self._data.glob(f"players/*/replays/{name}"))
        assert len(paths) == 2, "a player has no replay"
        return [load(path) for path in paths]


@click.command(help=__doc__)
@click.option("--rounds", default=200, show_default=True)
@click.option("--first-round", default=0, help="Of each twelve, the first four are migrations.")
@click.option("--seed", default=1, show_default=True)
@click.option("--small-disk", type=click.Path(exists=True), help="A file system to fill.")
def main(rounds, first_round, seed, small_disk):
    if small_disk and shutil.disk_usage(small_disk).total > SMALL_DISK_BYTES:
        raise click.BadParameter("it must hold at most 64 MB", param_hint="--small-disk")
    with tempfile.TemporaryDirectory(dir=small_disk) as folder:
        trial = Trial(Path(folder), small_disk is not None, seed)
        for number in range(first_round, first_round + rounds):
            trial.run_round(number)
    trial.tally()
    counts = ", ".join(f"{count:,} {name}" for name, count in sorted(trial.counts.items()))
    print(f"{rounds} rounds lost nothing, and counted nothing twice: {counts}")


if __name__ == "__main__":
    main()
