"""Check the coach's grades and luck over many games, and time hints and reviews.

python -m benchmarks.coach [--games 50] [planted] [players] [recheck] [match] [luck]

python -m benchmarks.coach --show 100 [--seed 1]
"""

import itertools
import math
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import click

from jambo_tui.app.reference import card_in_question
from jambo_tui.coach import advice, overview
from jambo_tui.coach.advice import BLUNDER_ITERATIONS, analyst
from jambo_tui.coach.reasons import explain_verdict
from jambo_tui.coach.report import with_views
from jambo_tui.coach.review import Review, Task, analyze, luck_in, tasks_of
from jambo_tui.controller.modes.replay import graded_move
from jambo_tui.controller.prompts import coaching, decisions
from jambo_tui.controller.prompts.question import Question
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Game, View
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.opponents import create_opponent
from jambo_tui.plain import descriptions
from jambo_tui.replay import Recorder, Replay

PLAYERS = ("mcts:easy", "greedy", "mcts:master")
QUICK_PAIRS = (("greedy", "mcts:easy"), ("mcts:easy", "mcts:hard"), ("mcts:hard", "greedy"))
HINT_EVERY = 30
SHOWN_OF_A_GAME = 5  # hints, and as many graded moves
MOST_CHECKED = 80  # blunders; each takes seconds
QUICK_MATCH = 20  # times the games, for the two players that are quick and close


def playing(names: Sequence[str], seed: int) -> Iterator[tuple[Recorder, Game]]:
    """A game before each of its moves, and when it is over."""
    setup = Setup((ai_player(names[0]), ai_player(names[1])), seed)
    recorder, game = setup.deal(None), setup.opening(seed)
    opponents = [create_opponent(name, 2 * seed + seat) for seat, name in enumerate(names)]
    while (seat := game.to_move) is not None:
        yield recorder, game
        move = str(opponents[seat].choose(game.view(seat)))
        game.play(move)
        recorder.move(move)
    yield recorder, game


def played(names: Sequence[str], seed: int) -> Replay:
    *_, (recorder, _) = playing(names, seed)
    return recorder.replay


def with_interval(values: Sequence[float], digits: int = 1) -> str:
    """The mean in points, with its 95% interval."""
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{100 * statistics.fmean(values):+.{digits}f} ± {100 * margin:.{digits}f}"


def spread(seconds: Sequence[float]) -> str:
    ranked = sorted(seconds)
    median, p95 = statistics.median(ranked), ranked[len(ranked) * 95 // 100]
    return f"median {median:.2f}, p95 {p95:.2f}, longest {ranked[-1]:.2f} ({len(ranked)} timed)"


# Each returns a move that is bad by the rules alone, with no opinion of the analyst's, or None.


def passing_up_a_winning_sale(game: Game, view: View) -> str | None:
    is_last_action = view.last_turn and view.decision.name == "action"
    if is_last_action and not wins(game, "end"):
        sales = [move for move in view.legal_moves() if move.verb == "sell"]
        return "end" if any(wins(game, sale, "end") for sale in sales) else None
    return None


def bidding_everything(game: Game, view: View) -> str | None:
    """With 20 gold or more, in a game that is about level."""
    mine, theirs = (view.players[seat].gold for seat in (view.seat, 1 - view.seat))
    is_level = mine >= 20 and abs(mine - theirs) <= 5
    return f"bid {mine}" if view.decision.name == "bid" and is_level else None


def wins(game: Game, *moves: object) -> bool:
    seat, game = game.to_move, game.copy()
    for move in moves:
        if game.to_move != seat:
            game.play("pass")
        if str(move) not in map(str, game.legal_moves()):
            return False
        game.play(move)
    return game.winner == seat


def planted(games: int) -> None:
    """Each blunder is made in a copy of a real game, which is then resigned and reviewed."""
    plants = [passing_up_a_winning_sale, bidding_everything]
    grades = {plant: Counter() for plant in plants}
    for seed in itertools.count(1000):
        wanted = [plant for plant in plants if grades[plant].total() < games]
        if not wanted:
            break
        for recorder, game in playing(QUICK_PAIRS[seed % 3], seed):
            for plant in wanted.copy() if game.winner is None else ():
                if move := plant(game, game.view(game.to_move)):
                    grades[plant][grade_in_review(recorder.replay, move)] += 1
                    wanted.remove(plant)
    for plant, counts in grades.items():
        print(f"{plant.__name__.replace('_', ' ')}: {dict(counts)}", flush=True)


def grade_in_review(replay: Replay, move: str) -> str | None:
    upto, players = len(replay.steps), replay.players
    copy = Recorder.fork(None, replay, upto, kind="arena", players=players, redeal_for=None)
    copy.move(move)
    copy.resign(0)
    *_, last = tasks_of(copy.replay)
    return analyze(last).verdict.grade


def players(games: int) -> list[tuple[View, str]]:
    """Each of three players has so many games: half against each other one, with seats swapped.

    Returns their blunders.
    """
    wins_against, loss, luck = Counter(), defaultdict(list), []
    review_seconds, hint_seconds, blunders, explained = [], [], [], []
    accuracy, unforeseen, has_idea = defaultdict(list), [], []
    for first, pair in enumerate(itertools.combinations(PLAYERS, 2)):
        for number in range(math.ceil(games / 2)):
            names = pair[::-1] if number % 2 else pair
            replay = played(names, 100 * first + number)
            wins_against[names[replay.winner], names[1 - replay.winner]] += 1
            began = time.process_time()
            review = Review([analyze(task) for task in tasks_of(replay)])
            review_seconds.append(time.process_time() - began)
            for seat, name in enumerate(names):
                loss[name].append(review.given_away(seat) / len(review.choices_of(seat)))
                luck.append(review.luck(seat))
                accuracy[name].append(review.accuracy(seat) / 100)
            unforeseen.append(abs(overview.account(review, replay, 0).unforeseen))
            merits = [review.luck(seat) - review.given_away(seat) for seat in (0, 1)]
            explained.append(merits[replay.winner] > merits[1 - replay.winner])
            for place, (choice, view) in enumerate(with_views(review.choices, replay)):
                if choice.verdict.grade == "blunder":
                    blunders.append((view, choice.verdict.move))
                if choice.verdict.grade is not None:
                    has_idea.append(bool(explain_verdict(view, choice.verdict).idea))
                if place % HINT_EVERY == 0 or view.last_turn:
                    began = time.process_time()
                    coaching.of_hint(view, advice.hint(view))
                    hint_seconds.append(time.process_time() - began)
    for a, b in itertools.combinations(PLAYERS, 2):
        print(f"{a} against {b}: {wins_against[a, b]} to {wins_against[b, a]}")
    for name in PLAYERS:
        print(f"{name} loses {with_interval(loss[name], 2)} points a choice", end="; ")
        print(f"its accuracy is {with_interval(accuracy[name], 0)}")
    print(f"{sum(has_idea)} of {len(has_idea)} graded moves have a sentence on the idea")
    print(f"the median unforeseen remainder is {100 * statistics.median(unforeseen):.0f} points")
    print(f"luck for a side in a game: {with_interval(luck)} points ({len(luck)} sides)")
    print(f"luck less losses favours the winner in {sum(explained)} of {len(explained)} games")
    print(f"CPU seconds for a hint: {spread(hint_seconds)}")
    print(f"CPU seconds for a review: {spread(review_seconds)}", flush=True)
    return blunders


def recheck(games: int) -> None:
    """The games of `players`, and a long second look at their blunders."""
    blunders = players(games)
    checked = blunders[:: math.ceil(len(blunders) / MOST_CHECKED) or 1]
    confirmed = sum(deeper_loss(view, move) >= 0.10 for view, move in checked)
    print(f"{len(blunders)} blunders; {confirmed} of {len(checked)}, evenly spaced, still", end=" ")
    print("lose 10 points under ten times the search", flush=True)


def match(games: int) -> None:
    count, easy, greedy = QUICK_MATCH * games, *PLAYERS[:2]
    wins = Counter()
    for seed in range(count):
        names = (easy, greedy) if seed % 2 else (greedy, easy)
        wins[names[played(names, 9000 + seed // 2).winner]] += 1
    print(f"{easy} against {greedy}: {wins[easy]} to {wins[greedy]}", flush=True)


def deeper_loss(view: View, move: str) -> float:
    """Ten times the longest search that a grade gets, and with other deals."""
    return advice.compare(analyst(seed=1).rank(view, 10 * BLUNDER_ITERATIONS), move).loss


def luck(games: int) -> None:
    """Luck alone is quick, so four times the games narrow its interval."""
    for title, pairs, count in (
        ("standard", QUICK_PAIRS, 4 * games),
        ("solo", [("mcts:hard", "dummy")], 2 * games),
    ):
        totals, edges = [], []
        for seed in range(count):
            names = pairs[seed % len(pairs)]
            replay = played(names, 5000 + seed)
            draws = [luck_in(task) for task in tasks_of(replay)]
            sides = [sum(draw[seat] for draw in draws) for seat in (0, 1)]
            totals += sides
            edges.append(sides[replay.winner] - sides[1 - replay.winner])
        print(f"{title}, {count} games: luck {with_interval(totals)} points for a side;", end=" ")
        print(f"the winner's is {with_interval(edges)} above the loser's", flush=True)


def examples(first_seed: int) -> Iterator[tuple[Scene, Question]]:
    """Hints at random decisions and random graded moves, by turns, from one game after another."""
    for seed in itertools.count(first_seed):
        names = QUICK_PAIRS[seed % len(QUICK_PAIRS)]
        replay, rng = played(names, seed), random.Random(seed)
        tasks = [
            task for task in tasks_of(replay) if task.step and len(task.game.legal_moves()) > 1
        ]
        asked = rng.sample(tasks, SHOWN_OF_A_GAME)
        rng.shuffle(tasks)
        verdicts = ((task, advice.judge(own_scene(task).view, task.step.move)) for task in tasks)
        graded = ((task, verdict) for task, verdict in verdicts if verdict.grade)
        for hinted, (task, verdict) in zip(asked, graded, strict=False):
            scene = own_scene(hinted)
            title, said = coaching.of_hint(scene.view, advice.hint(scene.view))
            yield scene, replace(decisions.notice(scene, title, (), ()), advice=said)
            scene = own_scene(task)
            yield scene, graded_move(scene, scene.view, verdict, is_own=True)


def own_scene(task: Task) -> Scene:
    seat = task.game.to_move
    return Scene(task.game.view(seat), ("Bo", "Bo"), seat, seat)


def show(count: int, seed: int) -> None:
    """In the words of the plain interface: the table, the question, and what the coach says."""
    for number, (scene, said) in enumerate(itertools.islice(examples(seed), count), 1):
        asked = decisions.ask(scene)
        print(f"=== {number}. Turn {scene.view.turn} ===", *descriptions.table(scene), sep="\n")
        print(*descriptions.lines_of(asked), sep="\n")
        if asked.card is not None:
            print(card_in_question(asked.card, scene))
        lines = descriptions.lines_of(replace(said, goal_distance=()))
        print(*(f"  > {line}" for line in lines), "", sep="\n", flush=True)


PARTS = {part.__name__: part for part in (planted, players, recheck, match, luck)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", default=50, type=click.IntRange(min=4))
@click.option(
    "--show", "count", type=click.IntRange(min=1), help="Print so many hints and graded moves."
)
@click.option("--seed", default=1, type=click.IntRange(min=0), help="Of the first game shown.")
def main(parts: Sequence[str], games: int, count: int | None, seed: int) -> None:
    if count is not None:
        show(count, seed)
        return
    for name in parts or [name for name in PARTS if name != "players"]:
        PARTS[name](games)
    print(f"{time.process_time():.0f} CPU seconds in all")


if __name__ == "__main__":
    main()
