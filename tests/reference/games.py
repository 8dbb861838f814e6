"""Seeded games, hints and reviews as lines of text. They must repeat in every build.

After a change that is meant to alter one: python -m tests.reference.games NAME...
"""

import json
import sys
from functools import partial
from itertools import islice
from pathlib import Path
from unittest import mock

from jambo_tui.coach import advice, report
from jambo_tui.coach.reasons import explain_hint
from jambo_tui.coach.review import Review, analyze, tasks_of
from jambo_tui.engine import Game
from jambo_tui.engine.events import seen_by
from jambo_tui.opponents import create_opponent
from jambo_tui.replay import Header, Player, Recorder
from jambo_tui.text.narration import Narrator
from jambo_tui.text.plans import word

RECORDED = Path(__file__).with_name("recorded")
DUMMIES = {"dummy": "solo", "dummy:ruthless": "solo-ruthless"}


def decisions(first, second, seed, game=None):
    """Yields the game before each move, and the move."""
    game = game or Game.new(seed, DUMMIES.get(second, "standard"))
    players = create_opponent(first, seed), create_opponent(second, seed + 1)
    while game.to_move is not None:
        move = players[game.to_move].choose(game.view(game.to_move))
        yield game.copy(), move
        game.play(move)


def moves(first, second, seed, start=None):
    for game, move in decisions(first, second, seed, start and start()):
        yield f"{game.turn} {game.to_move} {game.view(None).decision.name}: {move}"


def narrated(first, second, seed, count):
    """Random players reach the rare cards. Each move is told and worded as seat 0 sees it."""
    narrator = Narrator(("Ana", "Ben"), you=0)
    for _, (game, move) in zip(range(count), decisions(first, second, seed), strict=False):
        words = word(game.view(0), [str(move)]) if game.to_move == 0 else ""
        told = " / ".join(map(str, narrator.tell(seen_by(game.play(move), 0))))
        yield f"{move} | {words} | {told}".rstrip()


def late_game(second, seed, gold):
    """The first turn of seat 0 in which a greedy player has so much gold."""
    for game, _ in decisions("greedy", second, seed):
        view = game.view(0)
        is_rich = max(player.gold for player in view.players) >= gold
        if is_rich and view.to_move == 0 and view.decision.name == "action" and view.actions == 5:
            return Game.from_position(game.position(), seed)
    raise AssertionError("the game ended first")


def hints(second, seed, every):
    views = [game.view(0) for game, _ in decisions("greedy", second, seed) if game.to_move == 0]
    for view in [view for view in views if len(view.legal_moves()) > 1][::-every]:
        yield f"turn {view.turn}, {view.decision.name}"
        hint = advice.hint(view)
        for plan in hint.plans:
            yield f"  {plan.chance:.5f} {', '.join(plan.moves)} | {word(view, plan.moves)}"
        reason = explain_hint(view, hint)
        yield from (f"  {line.text} | {line.ending}" for line in (reason.better, reason.other))
        yield f"  {hint.true_lead} | {''.join(map(str, reason.words))}".rstrip()


def review(second, seed, gold):
    opening = late_game(second, seed, gold)
    players = Player("Ana"), Player("Ben", second)
    header = Header.of(opening, kind="ai", players=players, seed=seed, fresh=False)
    recorder = Recorder.start(None, header)
    for _, move in decisions("greedy", second, seed, opening):
        recorder.move(move)
    found = Review([analyze(task) for task in tasks_of(recorder.replay)])
    yield from report.as_text(found, recorder.replay)
    for field, value in report.as_data(found, recorder.replay).items():
        for entry in value if isinstance(value, list) else [value]:
            yield f"{field}: {json.dumps(entry)}"


REFERENCES = {
    "random-standard": partial(narrated, "random", "random", 1, 1200),
    "random-solo": partial(narrated, "random", "dummy", 2, 400),
    "random-ruthless": partial(narrated, "random", "dummy:ruthless", 3, 400),
    "greedy-standard": partial(moves, "greedy", "greedy", 4),
    "greedy-solo": partial(moves, "greedy", "dummy", 5),
    "greedy-ruthless": partial(moves, "greedy", "dummy:ruthless", 6),
    "mcts-easy-normal": partial(moves, "mcts:easy", "mcts:normal", 7),
    "mcts-hard-solo": partial(moves, "mcts:hard", "dummy", 8),
    "mcts-standard": partial(moves, "mcts:30", "mcts:hard", 9),
    "mcts-ruthless": partial(moves, "mcts:30", "dummy:ruthless", 10),
    "mcts-late": partial(moves, "mcts:400", "greedy", 11, partial(late_game, "greedy", 11, 46)),
    "rivals": partial(moves, "rival:zawadi", "rival:juma", 17),
    "rivals-late": partial(
        moves, "rival:imani", "rival:faraji", 18, partial(late_game, "greedy", 18, 52)
    ),
    "coach-hints": partial(hints, "greedy", 12, 20),
    "coach-hints-solo": partial(hints, "dummy", 13, 30),
    "coach-review": partial(review, "greedy", 14, 50),
    "coach-review-solo": partial(review, "dummy", 16, 54),
}


def play(name, lines=None):
    # The weaker levels give up on a proof by the clock, which a busy machine would sway.
    with mock.patch("time.monotonic", float):
        return list(islice(REFERENCES[name](), lines))


def recorded(name):
    return (RECORDED / f"{name}.txt").read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    for wanted in sys.argv[1:]:
        (RECORDED / f"{wanted}.txt").write_text("\n".join([*play(wanted), ""]), encoding="utf-8")
