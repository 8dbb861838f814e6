"""Play the sample games that replays/ lacks: the searching AI against each built-in opponent.

python docs/make_samples.py
"""

import tempfile
from pathlib import Path

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.opponents import create_opponent
from jambo_tui.paths import SAMPLE_REPLAYS

HOST = "mcts:hard"
# The seed of each deal, by opponent.
GAMES = {"dummy": 1, "random": 2, "greedy": 3, "mcts:master": 4}


def play(opponent: str, seed: int, folder: Path) -> Path:
    names = HOST, opponent
    recorder = Setup((ai_player(HOST), ai_player(opponent)), seed).deal(folder)
    game, players = recorder.replay.opening(), [create_opponent(name) for name in names]
    while game.to_move is not None:
        move = players[game.to_move].choose(game.view(game.to_move))
        game.play(move)
        recorder.move(move)
    recorder.close()
    assert recorder.path is not None, recorder.problem
    return recorder.path


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for opponent, seed in GAMES.items():
            sample = SAMPLE_REPLAYS / f"against-{opponent.partition(':')[0]}.jambo"
            if sample.exists():  # it is a fixture of the format
                print(f"{sample.name} is kept")
                continue
            sample.write_bytes(play(opponent, seed, Path(scratch)).read_bytes())
            print(f"{sample.name} is new")
