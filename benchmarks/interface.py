"""How quick the app is in a real terminal, beside a bare Textual app.

Run from the checkout, with the Python of the build to measure: python -m benchmarks.interface
"""

import json
import os
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

import click
import psutil

from benchmarks.support.terminal import JAMBO, Terminal
from jambo_tui.engine import Game
from jambo_tui.replay import Header, Player, Recorder

STARTS = 15
KEYS = 200
RIGHT, LEFT = "\x1b[C", "\x1b[D"
HAND = ["tea-tea-silk", "all-six", "dancer", "guard", "crocodile", "well"]
POSITION = {"phase": "playing", "players": [{"hand": HAND}, {"hand": HAND}]}
BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    presses = 0

    def compose(self):
        yield Static("New game")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"New game {self.presses}", layout=False)

Bare().run()
"""
BARE = [sys.executable, "-P", "-c", BARE_APP]


def seconds_to_menu(command):
    began, output = time.perf_counter(), b""
    with Terminal(command) as terminal:
        while b"New game" not in output:
            output += terminal.read(1)
        return time.perf_counter() - began


def drain(terminal, quiet):
    """When the last of the output arrived, and how much there was."""
    size, last = 0, None
    while data := terminal.read(quiet if size else 1):
        size, last = size + len(data), time.perf_counter()
    return last, size


def report_keys(name, terminal, count=KEYS):
    drain(terminal, 0.3)
    delays, sizes = [], []
    for press in range(count):
        sent = time.perf_counter()
        terminal.send(RIGHT if press % 10 < 5 else LEFT)
        painted, size = drain(terminal, 0.06)
        delays.append(1000 * (painted - sent))
        sizes.append(size)
    median, p95 = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(
        f"{name:32} key to paint {median:4.1f} ms, p95 {p95:4.1f} ms;"
        f" {statistics.median(sizes):.0f} bytes, at most {max(sizes)}"
    )


def report_idling(name, terminal, seconds=10):
    drain(terminal, 1)
    process = psutil.Process(terminal.process.pid)
    family = [process, *process.children(recursive=True)]
    before = sum(sum(each.cpu_times()[:2]) for each in family)
    time.sleep(seconds)
    used = sum(sum(each.cpu_times()[:2]) for each in family) - before
    print(f"{name:32} idle: {100 * used / seconds:.1f}% of a core")


def save_long_game(folder, moves):
    """Both sides draw and discard, so that the game goes on and the hands stay as they are."""
    game = Game.from_position({"players": [{"hand": HAND}, {}]}, seed=1)
    players = (Player("Ada"), Player("Greedy", "greedy"))
    recorder = Recorder.start(
        folder, Header.of(game, kind="ai", players=players, seed=1, fresh=False)
    )
    while len(recorder.replay.steps) < moves or game.to_move != 0 or game.view(0).phase != "start":
        legal = game.legal_moves()
        wasted = [move for move in legal if move.verb in ("draw", "discard")]
        move = wasted[0] if wasted else legal[-1]
        game.play(move)
        recorder.move(move)
    recorder.close()


def measure(home):
    os.environ |= {"JAMBO_HOME": str(home), "COLORTERM": "truecolor"}
    (home / "settings.json").write_text('{"tutorial_offered": true, "pace": "instant"}')
    (home / "start.json").write_text(json.dumps(POSITION))
    print(f"load average {os.getloadavg()[0]:.1f}")

    pairs = [(seconds_to_menu(BARE), seconds_to_menu(JAMBO)) for _ in range(STARTS)]
    bare, ours = map(statistics.median, zip(*pairs, strict=True))
    print(f"start to menu: {ours:.3f} s, bare {bare:.3f} s, ratio {ours / bare:.2f}")

    with Terminal(BARE) as terminal:
        terminal.until("New game")
        report_keys("bare Textual app", terminal)
        report_idling("bare Textual app", terminal)

    save_long_game(home / "replays", 2000)
    with Terminal(JAMBO) as terminal:
        terminal.until("New game")
        terminal.send("c")
        terminal.until("Greedy")
        terminal.send("\r")
        terminal.until("Your turn")
        report_keys("80×24 after 2,000 moves", terminal)

    play = [*JAMBO, "play", "--seed", "1", "--position", home / "start.json", "--opponent"]
    for size in ((80, 24), (140, 40), (200, 55)):
        name = "×".join(map(str, size))
        with Terminal([*play, "mcts"], size) as terminal:
            terminal.until("Your turn")
            report_keys(name, terminal)
            report_idling(name, terminal)

    with Terminal([*play, "mcts:100000000"]) as terminal:
        terminal.until("Your turn")
        time.sleep(3)
        terminal.send("e")
        terminal.until("Waiting for")
        terminal.send("\t")
        report_keys("80×24 while MCTS thinks", terminal, count=100)
        assert "Your turn" not in terminal.text, "it stopped thinking too early"


@click.command(help=__doc__)
def main():
    # Unwind when told to stop: a bare app that has lost its terminal spins for ever.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder))


if __name__ == "__main__":
    main()
