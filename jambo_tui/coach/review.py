"""A finished game, analyzed step by step. Each step is a small task that any worker can do."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from jambo_tui.coach.advice import Grade, Verdict, estimate, judge, true_lead
from jambo_tui.coach.luck import cards_that_came, drawing_seat, luck_of_deal, luck_of_draw
from jambo_tui.engine import Game, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core import card
from jambo_tui.engine.core.moves import END, parse_move
from jambo_tui.replay import Replay
from jambo_tui.replay.reader import is_silent
from jambo_tui.replay.records import Played
from jambo_tui.text.plans import simulate

# What a choice was about, so that losses can be grouped by the skill that they call for.
DecisionKind = Literal[
    "drawing",
    "buying",
    "selling",
    "stands",
    "utilities",
    "people",
    "animals",
    "auction",
    "reaction",
    "ending",
]

_BY_STEP: dict[str, DecisionKind] = {
    "draw": "drawing",
    "auction": "auction",
    "reaction": "reaction",
}
_BY_VERB: dict[str, DecisionKind] = {"draw": "drawing", "buy": "buying", "sell": "selling"}
_BY_CARD: dict[str, DecisionKind] = {
    card.WARE_CARD: "buying",
    card.STAND: "stands",
    card.UTILITY: "utilities",
    card.PERSON: "people",
    card.ANIMAL: "animals",
}

_NOTABLE_SWING = 0.1
_LEAST_AT_STAKE = 0.05  # in a game, so that trifles do not make an accuracy where nothing mattered
_MOST_FINDS = 3

_Chance = Annotated[float, Field(ge=0, le=1)]
_Luck = Annotated[float, Field(ge=-1, le=1)]


def kind_of(view: View, verdict: Verdict) -> DecisionKind:
    decision = view.decision
    assert decision is not None
    if view.last_turn or _is_about_the_goal(view, verdict):
        return "ending"
    if decision.kind in _BY_STEP:
        return _BY_STEP[decision.kind]
    if decision.card is not None:
        return _BY_CARD[CARD_BY_NAME[decision.card].kind]
    # Ending the turn counts as the best action that it passed up.
    plans = filter(None, (verdict.played, verdict.best, verdict.alternative))
    move = next(move for plan in plans if (move := parse_move(plan.moves[0])) is not END)
    return _BY_VERB.get(move.verb) or _BY_CARD[CARD_BY_NAME[move.subject].kind]


def _is_about_the_goal(view: View, verdict: Verdict) -> bool:
    """Whether the plan played, or the best one, starts the last turn."""
    plans = {verdict.played.moves, verdict.best.moves}
    return any(step.after.last_turn for moves in plans for step in simulate(view, moves))


class ReviewError(ValueError):
    """The message says why a game cannot be reviewed."""


class Task(NamedTuple):
    """One step of the replay. The first task has none: it is where the review begins."""

    upto: int  # how many of the replay's steps come before it
    number: int  # of the move, as the viewer counts; a declined reaction shares the one before
    game: Game  # before the step
    step: Played | None
    is_deal: bool = False


class StepAnalysis(BaseModel):
    """What came of a task. Pairs go by seat."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    upto: int
    number: int
    turn: int
    seat: int | None  # who moved
    verdict: Verdict | None  # if there was a choice
    kind: DecisionKind | None  # of that choice
    luck: tuple[_Luck, _Luck]
    cards: tuple[str, ...]  # those that brought the luck of a draw
    chances: tuple[_Chance, _Chance]  # afterwards, each from what that seat knew
    # In gold, with all else counted, if a turn then begins.
    true_leads: tuple[int | None, ...]


class Choice(NamedTuple):
    upto: int
    number: int
    turn: int
    seat: int
    verdict: Verdict
    place: int  # the number at which the viewer shows the table before it
    kind: DecisionKind


class Review:
    def __init__(self, analyses: Sequence[StepAnalysis]) -> None:
        self.analyses = analyses
        self.choices = [
            Choice(each.upto, each.number, each.turn, seat, verdict, before.number, kind)
            for before, each in pairwise(analyses)
            if (seat := each.seat) is not None and (verdict := each.verdict) and (kind := each.kind)
        ]

    @property
    def first(self) -> int:
        """The number at which it begins: 0, unless earlier moves are an unfinished game's."""
        return self.analyses[0].number

    def chances(self, seat: int) -> list[float]:
        """The seat's chance to win after each move, from `first` on."""
        chances: dict[int, float] = {}
        for each in self.analyses:
            chance = each.chances[seat]
            # Around the seat's own choices the search knows better, unless new cards have come.
            if each.seat == seat and each.verdict is not None:
                if each.number not in chances:
                    chances[each.number - 1] = each.verdict.best.chance
                if not any(each.luck) and 0 < chance < 1:
                    chance = each.verdict.played.chance
            chances[each.number] = chance
        return list(chances.values())

    def turning_point(self, seat: int, winner: int | None) -> int | None:
        """The turn in which the seat's chance moved furthest the winner's way, if any did."""
        turns = {each.number: each.turn for each in reversed(self.analyses)}
        swings: defaultdict[int, float] = defaultdict(float)
        for number, (before, after) in enumerate(pairwise(self.chances(seat)), self.first + 1):
            swings[turns[number]] += after - before if seat == winner else before - after
        turn = max(swings, key=swings.__getitem__, default=None)
        return turn if turn is not None and swings[turn] >= _NOTABLE_SWING else None

    def luck(self, seat: int) -> float:
        return sum(each.luck[seat] for each in self.analyses)

    def choices_of(self, seat: int) -> list[Choice]:
        return [choice for choice in self.choices if choice.seat == seat]

    def faults_of(self, seat: int) -> list[Choice]:
        """The choices that got a grade."""
        return [choice for choice in self.choices_of(seat) if choice.verdict.grade is not None]

    def finds_of(self, seat: int) -> list[Choice]:
        """The few hard-to-find moves that gained most, the greatest first, and one for a turn."""
        finds = [choice for choice in self.choices_of(seat) if choice.verdict.is_hard_to_find]
        by_turn: dict[int, Choice] = {}
        for choice in sorted(finds, key=lambda each: each.verdict.gain, reverse=True):
            by_turn.setdefault(choice.turn, choice)
        return list(by_turn.values())[:_MOST_FINDS]

    def notable_of(self, seat: int) -> list[Choice]:
        """The faults and the finds, in the game's order."""
        return sorted(self.faults_of(seat) + self.finds_of(seat), key=lambda each: each.upto)

    def accuracy(self, seat: int) -> int | None:
        """100 for the coach's own moves, and 0 for moves as bad as random ones."""
        if not (choices := self.choices_of(seat)):
            return None
        at_stake = sum(choice.verdict.at_stake for choice in choices) + _LEAST_AT_STAKE
        return max(0, round(100 * (1 - self.given_away(seat) / at_stake)))

    def given_away(self, seat: int) -> float:
        return sum(choice.verdict.loss for choice in self.choices_of(seat))

    def count(self, seat: int, grade: Grade) -> int:
        return sum(choice.verdict.grade == grade for choice in self.choices_of(seat))


def why_not_review(replay: Replay) -> str | None:
    if not replay.finished:
        return "the game is not over, and a review would give its cards away"
    if len(replay.steps) == replay.inherited_steps:
        return "no move was made in this game"
    return None


def tasks_of(replay: Replay) -> Iterator[Task]:
    """The `task_count` tasks of a review. Steps from an unfinished game get none."""
    if reason := why_not_review(replay):
        raise ReviewError(reason)
    game, number, first = replay.opening(), 0, replay.inherited_steps
    for upto, step in enumerate(replay.steps):
        before = game.copy()
        if upto == first:
            yield Task(upto, number, before, None, upto == 0 and _is_newly_dealt(replay))
        game, events = step.apply(game)
        number += not is_silent(events)
        if upto >= first and isinstance(step, Played):
            yield Task(upto, number, before, step)


def task_count(replay: Replay) -> int:
    return len(replay.steps) - replay.inherited_steps + 1


def analyze(task: Task) -> StepAnalysis:
    before, step = task.game, task.step
    seat = None if step is None else before.to_move
    verdict = kind = None
    if step is not None and len(before.legal_moves()) > 1:
        view = before.view(seat)
        verdict = judge(view, step.move)
        kind = kind_of(view, verdict)
    after, events = (before, []) if step is None else step.apply(before.copy())
    luck = luck_in(task)
    chances = [estimate(after, each) for each in before.ruleset.player_seats]
    views = [after.view(each) for each in range(len(chances))] if after.turn != before.turn else []
    return StepAnalysis(
        upto=task.upto,
        number=task.number,
        turn=before.turn,
        seat=seat,
        verdict=verdict,
        kind=kind,
        luck=luck,
        cards=cards_that_came(events) if any(luck) else (),
        chances=(chances[0], chances[1] if len(chances) > 1 else 1 - chances[0]),
        true_leads=tuple(map(true_lead, views, chances)),
    )


def luck_in(task: Task) -> tuple[float, float]:
    before, step = task.game, task.step
    # It differs from draw to draw and from game to game, so that the averages' errors cancel.
    seed = zlib.crc32(repr((task.upto, before.view(0).players[0].hand)).encode())
    luck = [0.0, 0.0]
    if step is not None:
        after, events = step.apply(before.copy())
        if (seat := drawing_seat(events, before.ruleset)) is not None:
            luck[seat] = luck_of_draw(before, step.move, after, seat, seed)
    elif task.is_deal:
        for seat in before.ruleset.player_seats:
            luck[seat] = luck_of_deal(before, seat, seed)
    return luck[0], luck[1]


def _is_newly_dealt(replay: Replay) -> bool:
    dealt = Game.new(replay.header.seed, replay.ruleset.name, replay.ruleset.version)
    return dealt.position() == replay.opening().position()
