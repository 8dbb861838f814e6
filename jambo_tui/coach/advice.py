"""Advice on one decision. It is given a view and nothing else, so no hidden card can sway it."""

import functools
import hashlib
import time
from importlib.metadata import version
from statistics import fmean
from typing import Literal, NamedTuple, Self

from jambo_tui.coach.projection import Projection
from jambo_tui.coach.reordering import levelled
from jambo_tui.engine import Game, View
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS
from jambo_tui.opponents import Appraiser, Opponent, OpponentError, RatedMove, create_opponent
from jambo_tui.text.spans import Term, percentage

# In iterations, never in seconds, so that asking twice gives the same answer.
QUICK_ITERATIONS = 300  # enough to tell that a move is harmless
HINT_ITERATIONS = 3000  # for a hint, and for any move that the quick search doubts
BLUNDER_ITERATIONS = 9000  # before a move is called a blunder

_NAME = "mcts"
_SHORT_SIGHTED = "greedy"
_SIGNATURE_ITERATIONS = 24

Grade = Literal["inaccuracy", "mistake", "blunder"]

# The least that each loses, in points: hundredths of the chance to win.
GRADES: dict[Grade, int] = {"blunder": 15, "mistake": 10, "inaccuracy": 5}
_RECHECK_LOSS = 0.025
_SAME_CHANCE = 0.02
_ALIKE_CHANCE = 0.015
_ALIKE_GOLD = 0.5
_CERTAINTY = 1e-5
_MOST_PLANS = 4
_PLAUSIBLE_MOVES = 8  # or the many hopeless bids would make every auction look well played


@functools.cache
def analyst(seed: int = 0) -> Appraiser:
    opponent = create_opponent(_NAME, seed)
    if not isinstance(opponent, Appraiser):
        raise OpponentError(f"the opponent {_NAME!r} cannot rank moves")
    return opponent


def obvious_move(view: View) -> str:
    """What a player would do who looks only one move ahead."""
    return str(_short_sighted().choose(view))


@functools.cache
def _short_sighted() -> Opponent:
    return create_opponent(_SHORT_SIGHTED, 0)


def estimate(game: Game, seat: int) -> float:
    """The seat's chance to win without a search; but exact, if all that is left is to end."""
    view = game.view(seat)
    if view.last_turn and list(map(str, game.legal_moves())) == ["end"]:
        game = game.copy()
        game.play("end")
        view = game.view(seat)
    return analyst().chance(view)


def signature() -> str:
    """A hash that changes with the release, the budgets, or the analyst's view of two deals."""
    solo = next(ruleset.name for ruleset in RULESETS.values() if ruleset.is_solo)
    views = [Game.new(1, variant).view(0) for variant in (DEFAULT_VARIANT, solo)]
    opinions = [
        (str(rated.move), round(rated.chance, 6))
        for view in views
        for rated in analyst().rank(view, _SIGNATURE_ITERATIONS)
    ]
    facts = version("jambo-tui"), QUICK_ITERATIONS, HINT_ITERATIONS, BLUNDER_ITERATIONS, opinions
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class Plan(NamedTuple):
    """The rest of a turn, as far as it can be foreseen, and the chance to win after it."""

    moves: tuple[str, ...]
    chance: float
    lead: float | None = None  # expected when the turn ends, in gold, with wares and cards counted

    @classmethod
    def of(cls, rated: RatedMove) -> Self:
        return cls(tuple(map(str, rated.line)), rated.chance, rated.margin)

    @property
    def is_lost(self) -> bool:
        return self.chance <= _CERTAINTY

    def is_as_good_as(self, other: Self) -> bool:
        """Whether their chances are about equal. A certain result equals only a certain one."""
        is_near = abs(self.chance - other.chance) < _ALIKE_CHANCE
        return is_near and _is_certain(self.chance) == _is_certain(other.chance)

    def gold_above(self, other: Self) -> float:
        return 0.0 if self.lead is None or other.lead is None else self.lead - other.lead


class Hint(NamedTuple):
    plans: tuple[Plan, ...]  # the best first; no two begin alike
    is_hurried: bool  # a deadline cut the search short
    is_moot: bool = False  # no legal move has a chance unlike the best one's
    true_lead: int | None = None  # in gold, with all else counted
    lot_worth: int | None = None  # in gold, at an auction


class Verdict(NamedTuple):
    played: Plan  # the move, and the best that could follow it
    best: Plan
    alternative: Plan | None = None  # the next best; or the obvious one, if that is a mistake
    is_hard_to_find: bool = False  # the move is the best, and the obvious one a mistake
    at_stake: float = 0.0  # what a move chosen at random would lose
    lot_worth: int | None = None  # in gold, at an auction

    @property
    def move(self) -> str:
        return self.played.moves[0]

    @property
    def is_best(self) -> bool:
        return self.move == self.best.moves[0]

    @property
    def loss(self) -> float:
        return max(0.0, self.best.chance - self.played.chance)

    @property
    def gain(self) -> float:
        """What the move saved beside the alternative."""
        return self.played.chance - (self.alternative or self.played).chance

    @property
    def points(self) -> int:
        """The difference between the two percentages that a player is shown."""
        return max(0, round(100 * self.best.chance) - round(100 * self.played.chance))

    @property
    def grade(self) -> Grade | None:
        return next((grade for grade, least in GRADES.items() if self.points >= least), None)

    @property
    def is_clearly_bad(self) -> bool:
        return self.points >= GRADES["mistake"]


def hint(view: View, deadline: float | None = None) -> Hint:
    ranking = analyst().rank(view, HINT_ITERATIONS, deadline)
    # A search stops a little before its deadline.
    is_hurried = deadline is not None and time.monotonic() > deadline - 0.02
    leading = [str(rated.move) for rated in ranking[:_PLAUSIBLE_MOVES]]
    plans = _long_shots_first(view, _plans(levelled(view, ranking, leading)))
    is_moot = all(map(plans[0].is_as_good_as, plans))
    worth = true_lead(view, plans[0].chance), analyst().lot_worth(view)
    # Doing nothing is always worth comparing with.
    few = _distinct(plans)
    idle = [plan for plan in plans if plan.moves[0] in ("end", "pass") and plan not in few]
    return Hint((*few, *idle), is_hurried, is_moot, *worth)


def true_lead(view: View, chance: float) -> int | None:
    """There is none in a last turn, when only gold counts, or while things lie in a pool."""
    decision = view.decision
    if decision is None or view.last_turn or decision.kind in ("auction", "draft"):
        return None
    return analyst().true_lead(view, chance)


def judge(view: View, move: str, deadline: float | None = None) -> Verdict:
    """Grade a move. Only the hint's own search can fault one, so a hinted move always passes."""
    obvious, lot_worth = obvious_move(view), analyst().lot_worth(view)

    def searched(iterations: int) -> Verdict:
        ranking = levelled(view, analyst().rank(view, iterations, deadline), (move, obvious))
        return compare(ranking, move, obvious)._replace(lot_worth=lot_worth)

    verdict = searched(QUICK_ITERATIONS)
    if verdict.loss < _RECHECK_LOSS and not verdict.is_hard_to_find:
        return verdict
    verdict = searched(HINT_ITERATIONS)
    if verdict.grade != "blunder":
        return verdict
    # A search can miss the one plan that would have saved a move, so a longer one decides.
    longer = searched(BLUNDER_ITERATIONS)
    return longer if longer.grade != "blunder" else verdict


def compare(ranking: list[RatedMove], move: str, obvious: str | None = None) -> Verdict:
    plans = _plans(ranking)
    best, by_move = plans[0], {plan.moves[0]: plan for plan in plans}
    if move not in by_move:
        raise ValueError(f"{move!r} is not a legal move here")
    played, tempting = by_move[move], by_move.get(obvious or move, best)
    at_stake = max(0.0, best.chance - fmean(plan.chance for plan in plans[:_PLAUSIBLE_MOVES]))
    if played is best and Verdict(tempting, best).is_clearly_bad:
        return Verdict(played, best, tempting, True, at_stake)
    return Verdict(played, best, next(iter(_distinct(plans)[1:]), None), False, at_stake)


def _plans(ranking: list[RatedMove]) -> list[Plan]:
    """The best first: of those whose chances read alike, the one that is worth the most gold."""
    plans = list(map(Plan.of, ranking))
    first = plans[0]
    if percent(first.chance) == "<1%":  # a long shot must not give way to no shot at all
        return plans
    alike = [plan for plan in plans if percent(plan.chance) == percent(first.chance)]
    richest = max(alike, key=lambda plan: plan.gold_above(first))
    if richest.gold_above(first) > _ALIKE_GOLD:
        plans.sort(key=lambda plan: plan is not richest)
    return plans


def _long_shots_first(view: View, plans: list[Plan]) -> list[Plan]:
    """The search cannot tell the slimmest chance from none, so plans that surely lose go last."""
    if not view.last_turn or percent(plans[0].chance) != "<1%":
        return plans
    lost = [
        plan for plan in plans if Projection.of(view, plan.moves).end.winner == 1 - (view.seat or 0)
    ]
    hopes = [plan for plan in plans if plan not in lost]
    return [*hopes, *(plan._replace(chance=0.0) for plan in lost)]


def _distinct(plans: list[Plan]) -> tuple[Plan, ...]:
    """The best few, without those that only put an equally good one's moves in another order."""
    kept: list[Plan] = []
    for plan in plans:
        reorderings = [other for other in kept if sorted(other.moves) == sorted(plan.moves)]
        if not reorderings or reorderings[-1].chance - plan.chance > _SAME_CHANCE:
            kept.append(plan)
    return tuple(kept[:_MOST_PLANS] if len(kept) > 1 else plans[:2])


def percent(chance: float) -> str:
    """A chance as a percentage, which is never 0% or 100% by rounding alone."""
    if _is_certain(chance) or 0.005 <= chance < 0.995:
        return percentage(chance)
    return Term("<1%", "under 1 percent") if chance < 0.5 else Term(">99%", "over 99 percent")


def _is_certain(chance: float) -> bool:
    return not _CERTAINTY < chance < 1 - _CERTAINTY
