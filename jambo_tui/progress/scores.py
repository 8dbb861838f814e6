"""A player's best scores against each Dummy."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.progress.results import GameResult

_KEPT = 5  # for each variant
_PLACES = ("best yet", "second best", "third best", "fourth best", "fifth best")


class Score(NamedTuple):
    won: bool
    gold: int  # the winner's
    date: datetime  # when the game began, which tells it from any other
    with_hints: bool

    def __str__(self) -> str:
        return f"won with {self.gold}" if self.won else f"lost to {self.gold}"


BestScores = dict[str, list[Score]]  # by variant, the best first


def score_of(game: GameResult) -> Score | None:
    """Only a game against a Dummy that was played out has one."""
    ruleset = RULESETS.get(game.variant)
    if ruleset is None or not ruleset.is_solo or game.gold is None:
        return None
    return Score(game.won, game.gold[0 if game.won else 1], game.begun, game.with_hints)


def best_scores(results: Iterable[GameResult]) -> BestScores:
    found: BestScores = {}
    for game in results:
        if score := score_of(game):
            found.setdefault(game.variant, []).append(score)
    return {variant: sorted(scores, key=_rank)[:_KEPT] for variant, scores in found.items()}


def ranking(score: Score, best: list[Score], dummy: str) -> list[str]:
    """How a score stands among the best."""
    place = f", your {_PLACES[best.index(score)]}" if score in best else ""
    return [f"Score: {score}{place}.", f"Your best against the {dummy}: {listed(best)}."]


def listed(scores: list[Score], hint_mark: str = "") -> str:
    """As in `won with 61, 57; lost to 50`."""
    groups = []
    for won, words in ((True, "won with"), (False, "lost to")):
        golds = [f"{each.gold}{hint_mark * each.with_hints}" for each in scores if each.won == won]
        groups += [f"{words} {', '.join(golds)}"] if golds else []
    return "; ".join(groups)


def _rank(score: Score) -> tuple[object, ...]:
    return not score.won, -score.gold if score.won else score.gold, score.date
