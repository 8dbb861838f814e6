"""Held keys, pastes, split sequences, raw bytes and resizes, sent to real games in real time.

    python -m benchmarks.fuzz_input --inputs 20000

Half go to `jambo play` on a pseudo-terminal, and half through `ssh` to `jambo serve`. The moves
are counted in the replay on disk, so a move that an input should not have made cannot hide.
"""

import contextlib
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, deque
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import psutil

from benchmarks.support.games import chosen_moves
from benchmarks.support.terminal import JAMBO, Terminal
from jambo_tui.replay import load

INPUTS_PER_GAME = 250
HELD_KEYS = "\r\r\r\r\r  eeddkkxbspyn123"
WORDS = ["hello", "query", "e", "dk1b\r", "qry\n", "y", "\r\r\r", "é商", "e\x1b[Dd", "ed" * 3000]
SEQUENCES = [*(f"\x1b[{end}" for end in ("A", "B", "C", "D", "1;5D", "6~", "<35;9;9M")), "\x1bOD"]
SIZES = [(80, 24)] * 4 + [(100, 30), (120, 35), (160, 45), (79, 24), (12, 3)]
BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
NO_KEYS = [*range(0x80, 0x100), 0, 1, 2, 7, 11, 12]
LEAVING = b"\x03\x11\x1a\x1cq~Q"  # Ctrl+C and the like, which rightly end the game


class Session:
    def __init__(self, terminal, home, dice):
        self.terminal, self.home, self.dice = terminal, home, dice
        self.sent = deque(maxlen=16)  # for a failure's report
        self._counted = {}

    def send(self, data, then=0.0):
        """Returns how long it took, which is more than `then` on a busy machine."""
        began = time.monotonic()
        self.terminal.send(data)
        while (left := began + then - time.monotonic()) > 0:
            self.terminal.read(left)
        self.sent.append((data[:20], round(time.monotonic() - began, 3)))
        return self.sent[-1][1]

    def choices_made(self):
        """The player's moves that were not forced, and the games begun or resigned."""
        self._wait_until_idle()
        for path in self.home.rglob("replays/*.jambo"):
            if self._counted.get(path, (0,))[0] != (size := path.stat().st_size):
                self._counted[path] = size, count_choices(load(path))
        return sum(count for _, count in self._counted.values())

    def _wait_until_idle(self):
        """On a busy machine, a move could otherwise be put down to the input after its own."""
        programs, idle_looks = psutil.Process().children(), 0
        while idle_looks < 3:
            self.terminal.read(0.003)
            is_busy = any(each.status() in BUSY for each in programs)
            idle_looks = 0 if is_busy else idle_looks + 1

    def hold(self):
        """Its first press is meant, so the count starts just before the first repeat."""
        key, gap = self.dice.choice(HELD_KEYS), self.dice.choice([0.025, 1 / 30, 0.04])
        self.send("\x1b[C", 0.01)  # another key, or this hold could pass for part of the last
        pressed_at = time.monotonic()
        self.send(key, self.dice.choice([0.25, 0.5, 0.66]))
        before = self.choices_made()
        if time.monotonic() - pressed_at > 1:
            return None
        gaps = [self.send(key, gap) for _ in range(self.dice.randint(2, 12))]
        self.send("", 0.15)
        return before if max(gaps) < 0.08 else None

    def paste(self):
        text = self.dice.choice(WORDS)
        data, before = f"\x1b[200~{text}\x1b[201~".encode(), self.choices_made()
        if text in WORDS[:2] and self.dice.random() < 0.3:
            data = text.encode()  # a terminal that has no brackets
        cut = self.dice.randrange(len(data)) if data.startswith(b"\x1b") else 0
        self.send(data[:cut], self.dice.choice([0, 0.02, 0.15]))
        self.send(data[cut:], 0.1 if len(data) < 1000 else 3)  # for the server's rate limit
        return before

    def split_sequence(self):
        sequence, before = self.dice.choice(SEQUENCES), self.choices_made()
        cut = self.dice.randrange(1, len(sequence))
        self.send(sequence[:cut], self.dice.choice([0.02, 0.12, 0.2]))
        self.send(sequence[cut:], 0.06)
        return before

    def raw_bytes(self):
        before, data = self.choices_made(), bytes(self.dice.choices(NO_KEYS, k=6))
        self.send(self.dice.choice([data, b"\x1b[M" + data[:3]]), 0.06)
        return before

    def resize(self):
        before = self.choices_made()
        self.terminal.resize(*self.dice.choice(SIZES))
        self.send("", 0.2)
        self.terminal.resize(*SIZES[0])
        self.send("", 0.2)
        return before

    def any_bytes(self):
        """These may be keys, so all that counts is that nothing crashes."""
        data = self.dice.randbytes(self.dice.choice([1, 3, 40]))
        self.send(data.translate(None, LEAVING), 0.06)


def count_choices(replay):
    return 1 + len(chosen_moves(replay)) + (replay.resignation is not None)


@contextlib.contextmanager
def local_game(home):
    with Terminal([*JAMBO, "play", "--opponent=greedy"], JAMBO_HOME=str(home)) as terminal:
        yield terminal


@contextlib.contextmanager
def game_over_ssh(home):
    serve = [*JAMBO, "serve", "--port=0", f"--data={home}"]
    with (home / "log").open("w+") as log:
        server = subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=log, text=True)
        try:
            port = re.findall(r"port (\d+)", server.stdout.readline())[0]
            settings = [f"UserKnownHostsFile={home / 'hosts'}", "StrictHostKeyChecking=accept-new"]
            settings += ["PubkeyAuthentication=no", "EscapeChar=none"]
            ssh = ["ssh", "-F/dev/null", f"-p{port}", *(f"-o{each}" for each in settings)]
            with Terminal([*ssh, "127.0.0.1"]) as terminal:
                for words, key in (
                    ("Go on", "\r"),
                    ("Solo play", "o"),
                    ("New game", "n"),
                    ("Opponent", "o"),
                    ("Greedy", "\r"),
                ):
                    terminal.until(words)
                    terminal.settle()
                    terminal.send(key)
                yield terminal
        finally:
            server.terminate()
            server.wait()
        assert "Traceback" not in (home / "log").read_text(), (home / "log").read_text()


def run_game(seed):
    dice, tally = random.Random(seed), Counter()
    where, opened = ("ssh", game_over_ssh) if seed % 2 else ("local", local_game)
    with tempfile.TemporaryDirectory() as folder, opened(Path(folder)) as terminal:
        terminal.until("Supply")
        terminal.settle()
        session = Session(terminal, Path(folder), dice)
        kinds = [session.hold, session.paste, session.split_sequence, session.raw_bytes]
        chosen = dice.choices([*kinds, session.resize], [20, 25, 25, 27, 3], k=INPUTS_PER_GAME - 20)
        for number, kind in enumerate([*chosen, *[session.any_bytes] * 20]):
            before = kind()
            tally[f"{where}: {kind.__name__}"] += 1
            if terminal.process.poll() is not None:
                print(f"seed {seed}, input {number}: it has stopped\n{terminal.text}", flush=True)
                return tally + Counter({"FAILED: crashes": 1})
            if before is not None and session.choices_made() > before:
                print(f"seed {seed}, input {number}: {kind.__name__} made a move", *session.sent)
                print(terminal.text, flush=True)
                tally["FAILED: moves that were not meant"] += 1
            tally["holds not judged, since the machine was too busy to time them"] += (
                before is None and kind == session.hold
            )
        tally["moves made by first presses and random letters"] += session.choices_made()
    return tally


@click.command(help=__doc__)
@click.option("--inputs", type=click.IntRange(INPUTS_PER_GAME), default=2 * INPUTS_PER_GAME)
@click.option("--jobs", default=6, help="Games at once. They mostly wait.")
@click.option("--seed", default=0)
def main(inputs, jobs, seed):
    with ProcessPoolExecutor(jobs) as pool:
        tally = sum(pool.map(run_game, range(seed, seed + inputs // INPUTS_PER_GAME)), Counter())
    for what, count in sorted(tally.items()):
        print(f"{count:>7,}  {what}")
    sys.exit(any(what.startswith("FAILED") for what in tally))


if __name__ == "__main__":
    main()
