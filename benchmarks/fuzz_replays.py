"""Feed the replay reader broken and forged files, and stop at anything but a clear refusal.

python -m benchmarks.fuzz_replays --minutes 10
"""

import copy
import json
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

sys.path.append(str(Path(__file__).resolve().parents[1]))


from benchmarks.support import games
from jambo_tui.replay import Cursor, Perspective, ReplayError, load, transcript
from jambo_tui.replay.library import summarize

ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 999, 2**63, 0.0, 1.0, 1.5, float("nan"), b"\xff", [], {}),
    *("", "end", "pass", "guard", "solo", "bid 9999", "\x1b[2J", "[b]", "9" * 900, [[]], [0, 1]),
    *("0001-01-01T00:00:00+23:00", {"undo": 1}, {"hint": 1}, {"resign": 1, "reason": "absent"}),
]


def originals(folder: Path) -> list[bytes]:
    recorders = [games.eventful_game(folder)]
    for seed, variant in enumerate(["standard", "solo", "solo-ruthless", "solo-full"]):
        for moves in (games.whole_game(seed, variant), games.random_moves(seed, 40, variant)):
            recorders.append(games.record(folder, moves, seed, variant=variant))
    return [recorder.path.read_bytes() for recorder in recorders]


def broken(data: bytes, rng: random.Random) -> bytes:
    """With bytes changed, lost, added or repeated."""
    changed = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at, size = rng.randrange(len(changed) + 1), rng.choice([1, 1, 4, 30, 5000])
        source = rng.randrange(len(data))
        new = rng.choice([rng.randbytes(size), bytes(size), b"", data[source : source + size]])
        changed[at : at + rng.choice([0, size])] = new
    return bytes(changed)


def forged(data: bytes, rng: random.Random) -> bytes:
    """With a value changed somewhere in a record, and checksums to match."""
    records = games.unpacked(data)
    if rng.random() < 0.5:
        del records[rng.choice([1, 2, 4, 8, 16]) :]
    holder, key = records, rng.choice([0, rng.randrange(len(records))])
    while isinstance(holder[key], list | dict) and holder[key] and rng.random() < 0.85:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    value = copy.deepcopy(rng.choice(rng.choice([ODD_VALUES, ODD_VALUES, records])))
    if rng.random() < 0.15:
        del holder[key]
    elif isinstance(holder, list) and rng.random() < 0.3:
        holder.insert(key, value)
    else:
        holder[key] = value
    return games.packed(records)


def outcome_of(path: Path) -> str:
    """Do with a file all that the program would."""
    summarize(path)
    try:
        replay = load(path)
    except ReplayError as error:
        if not str(error).isprintable():
            raise
        return "refused"
    for cursor in (Cursor(replay), Cursor(replay, reveal=True)):
        cursor.seek(cursor.last)
        cursor.view(Perspective(0, open=True))
        json.dumps(transcript.as_data(cursor))
        assert all(line.isprintable() for line in transcript.as_text(cursor))
    return "opened"


def check_is_prefix(path: Path, original: bytes) -> None:
    replay, data, records = load(path), path.read_bytes(), games.unpacked(original)
    shorter = (games.packed(records[:count]) for count in range(len(records), 0, -1))
    intact = next(prefix for prefix in shorter if data.startswith(prefix))
    assert (replay.notice is None) == (intact == data)
    path.write_bytes(intact)
    replay.notice = None
    assert replay == load(path)


@click.command(help=__doc__.splitlines()[0])
@click.option("--minutes", default=10.0, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(minutes: float, seed: int) -> None:
    rng, outcomes = random.Random(seed), Counter()
    with tempfile.TemporaryDirectory() as folder:
        files, path = originals(Path(folder)), Path(folder) / "fuzzed.jambo"
        deadline = time.monotonic() + 60 * minutes
        while time.monotonic() < deadline:
            original, spoil = rng.choice(files), rng.choice([broken, forged])
            path.write_bytes(data := spoil(original, rng))
            try:
                outcome = outcome_of(path)
                if spoil is broken and outcome == "opened":
                    check_is_prefix(path, original)
            except Exception as error:
                with tempfile.NamedTemporaryFile(suffix=".jambo", delete=False) as kept:
                    kept.write(data)
                error.add_note(f"The file is kept as {kept.name}")
                raise
            outcomes[spoil.__name__, outcome] += 1
    print(f"{outcomes.total():,} files with no failure, in {time.process_time():.0f} s of CPU")
    for (kind, outcome), count in sorted(outcomes.items()):
        print(f"{count:9,} {kind} and {outcome}")


if __name__ == "__main__":
    main()
