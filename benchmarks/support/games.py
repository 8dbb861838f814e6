"""Recorded games for tests and benchmarks, and a writer that follows docs/formats.md."""

import hashlib
import random
from functools import cache

import msgpack

from jambo_tui.engine import Game
from jambo_tui.opponents import create_opponent
from jambo_tui.replay import Header, Player, Recorder

ANA, BEN = Player("Ana"), Player("Ben")
GREEDY = Player("Greedy", "greedy")
START = msgpack.packb("jambo replay") + msgpack.packb(1)


def begin(folder, game, seed=0, players=(ANA, GREEDY), kind="ai", fresh=True):
    header = Header.of(game, kind=kind, players=players, seed=seed, fresh=fresh)
    return Recorder.start(folder, header)


def record(folder, moves, seed=0, position=None, variant="standard", **header):
    """The closed recorder of a game with these moves."""
    game = Game.new(seed, variant) if position is None else Game.from_position(position, seed)
    recorder = begin(folder, game, seed, **header)
    for move in moves:
        recorder.move(move)
    recorder.close()
    return recorder


def random_moves(seed, count, variant="standard"):
    game, rng, moves = Game.new(seed, variant), random.Random(seed), []
    while len(moves) < count and game.winner is None:
        moves.append(str(rng.choice(game.legal_moves())))
        game.play(moves[-1])
    return moves


@cache
def whole_game(seed, variant="standard"):
    """The moves of a game between two sensible traders."""
    game, trader, moves = Game.new(seed, variant), create_opponent("greedy", seed), []
    while game.winner is None:
        legal = game.legal_moves()
        moves.append(str(legal[0] if len(legal) == 1 else trader.choose(game.view(game.to_move))))
        game.play(moves[-1])
    return tuple(moves)


def eventful_game(folder):
    """A short game with every kind of record: a redeal, a shuffle, a fallback, an undo..."""
    position = Game.new(3).position()
    position["deck"], position["discard"] = position["deck"][:1], position["deck"][1:]
    original = record(None, ["end"], position=position).replay
    recorder = Recorder.fork(folder, original, 1, kind="ai", players=(ANA, GREEDY), redeal_for=0)
    for _ in range(2):
        recorder.move("draw")
        recorder.move(recorder.replay.game_after().legal_moves()[-1], fallback=True)
    recorder.move("end")
    recorder.hint(0)
    recorder.move("end")
    recorder.undo(1)
    recorder.reseat(1, Player("Random", "random"))
    recorder.move("draw")
    recorder.resign(0)
    recorder.close()
    return recorder


def unpacked(data):
    """The records of a file, without their checksums."""
    unpacker = msgpack.Unpacker()
    unpacker.feed(data[len(START) :])
    return list(unpacker)[::2]


def packed(records):
    """A file with valid checksums. Bytes are taken as a record that is packed already."""
    parts, digest = [START], hashlib.sha256(START)
    for each in records:
        parts.append(each if isinstance(each, bytes) else msgpack.packb(each))
        digest.update(parts[-1])
        parts.append(msgpack.packb(digest.digest()[:4]))
        digest.update(parts[-1])
    return b"".join(parts)


def chosen_moves(replay):
    """The moves that people made themselves, without those that were made for them."""
    game, chosen = replay.opening(), []
    for step in replay.steps:
        is_person = replay.players[game.to_move].opponent is None
        if is_person and (step.move == "end" or len(game.legal_moves()) > 1):
            chosen.append(step.move)
        game, _ = step.apply(game)
    return chosen
