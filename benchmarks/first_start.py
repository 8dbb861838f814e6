"""How long `make play` takes to reach the menu in a fresh clone, beside a plain install.

    python -m benchmarks.first_start [--rounds N]

The plain install is a new environment and an interpreted `pip install .`; it starts nothing.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks.support.terminal import Terminal

ROOT = Path(__file__).parents[1]
TARGET = 1.5


def plain_install(clone):
    subprocess.run([sys.executable, "-m", "venv", clone / "env"], check=True)
    install = [clone / "env/bin/pip", "install", "--quiet", "--disable-pip-version-check", clone]
    subprocess.run(install, check=True, env=os.environ | {"JAMBO_INTERPRETED": "1"})


def make_play(clone):
    command = ["make", "-C", clone, "play", f"PYTHON={sys.executable}"]
    with Terminal(command, JAMBO_HOME=str(clone / "home")) as terminal:
        terminal.until("New game", patience=600)


def seconds_in_a_fresh_clone(step):
    # Removing the clone stops the compiler that `make play` leaves running.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as clone:
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        began = time.perf_counter()
        step(Path(clone))
        return time.perf_counter() - began


@click.command()
@click.option("--rounds", default=3)
def main(rounds):
    pairs = []
    for _ in range(rounds):
        pairs.append([seconds_in_a_fresh_clone(step) for step in (plain_install, make_play)])
        click.echo("plain install {:.1f} s, make play {:.1f} s".format(*pairs[-1]))
    plain, play = map(statistics.median, zip(*pairs, strict=True))
    click.echo(f"medians: {plain:.1f} s and {play:.1f} s, {play / plain:.2f} times")
    if play > TARGET * plain:
        raise click.ClickException(f"the target is {TARGET} times")


if __name__ == "__main__":
    main()
