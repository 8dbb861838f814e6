"""A puzzle's solutions, and the themes that none of them can do without."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ai.observation import candidate_moves, observation_of, state_hash
from ai.referee import ProofTooLong, SolverReferee, winning_move
from jambo_tui.engine import Event, Game, Move, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.card import ANIMAL
from jambo_tui.engine.events import DECK, DISCARD, HAND, STANDS, CardMoved, GoldChanged, WaresMoved
from jambo_tui.practice.puzzles import SEVERAL_WAYS, SOLVER, THEMES

MOST_PROOF_MOVES = 6_000
_MOST_POSITIONS = 2_000  # in one puzzle's winning lines


class SolutionStep(NamedTuple):
    before: View  # the solver's
    move: Move
    events: list[Event]

    @property
    def is_own(self) -> bool:
        return self.before.to_move == SOLVER


def proven_move(view: View) -> Move:
    move = winning_move(observation_of(view))
    if move is None:
        raise ValueError("no win can be proven")
    return move


def play_out(
    game: Game,
    choose: Callable[[View], Move] = proven_move,
    defend: Callable[[Game], Move] = SolverReferee().defend,  # noqa: B008
) -> list[SolutionStep]:
    """The game is played on to its end."""
    steps = []
    while game.to_move is not None:
        view = game.view(SOLVER)
        move = choose(view) if game.to_move == SOLVER else defend(game)
        steps.append(SolutionStep(view, move, game.play(move)))
    return steps


class Solution(NamedTuple):
    steps: Sequence[SolutionStep]
    themes: list[str]
    spare_gold: int


def solve(start: Game) -> Solution:
    """The plainest win that is found, and the themes that every win has. May raise ProofTooLong."""
    lines, search = [play_out(start.copy())], _WinningLines()
    needed = _themes_in(lines[0])
    for theme in THEMES:
        if theme in needed and (line := search.without(theme, start)):
            needed &= _themes_in(line)
            lines.append(line)
    if _has_tempting_sale(start.view(SOLVER)):
        needed.add("tempting-sale")
    plainest = min(lines, key=lambda line: (len(actions_of(line)), len(_themes_in(line))))
    themes = [theme for theme in THEMES if theme in needed] or [SEVERAL_WAYS]
    return Solution(plainest, themes, _spare_gold(plainest))


class _WinningLines:
    """A search among the moves that keep the win certain, against the referee's answers."""

    def __init__(self) -> None:
        self._moves: dict[int, list[Move]] = {}

    def without(self, theme: str, start: Game) -> list[SolutionStep] | None:
        return self._extend([], start, theme, set())

    def _extend(
        self, line: list[SolutionStep], game: Game, theme: str, seen: set[object]
    ) -> list[SolutionStep] | None:
        view = game.view(SOLVER)
        is_between_actions = view.decision is None or view.decision.kind == "action"
        if line and is_between_actions and theme in _themes_in(line):
            return None
        if game.to_move is None:
            return line if game.winner == SOLVER else None
        if game.to_move != SOLVER:
            moves = [SolverReferee().defend(game)]
        else:
            position = int(state_hash(observation_of(view), SOLVER))
            if (key := (position, sum(step.move.verb == "sell" for step in line))) in seen:
                return None
            seen.add(key)
            moves = [
                each for each in self._winning_moves(position, view) if not _is_luck(each, line)
            ]
            moves.sort(key=lambda each: each.verb not in ("end", "sell"))  # so that lines are short
        for move in moves:
            after = game.copy()
            step = SolutionStep(view, move, after.play(move))
            if found := self._extend([*line, step], after, theme, seen):
                return found
        return None

    def _winning_moves(self, position: int, view: View) -> list[Move]:
        if position not in self._moves:
            if len(self._moves) >= _MOST_POSITIONS:
                raise ProofTooLong
            observation, self._moves[position] = observation_of(view), []
            for move in candidate_moves(observation):
                with suppress(ProofTooLong):
                    if winning_move(observation, move, MOST_PROOF_MOVES):
                        self._moves[position].append(move)
        return self._moves[position]


def _is_luck(move: Move, line: Sequence[SolutionStep]) -> bool:
    """Whether it plays a card that happened to be drawn."""
    if move.verb not in ("buy", "sell", "play") or not line:
        return False
    moved = [each for step in line for each in step.events if isinstance(each, CardMoved)]
    is_drawn = any(each.source == DECK and each.card == move.subject for each in moved)
    return is_drawn and move.subject not in line[0].before.players[SOLVER].hand


def _themes_in(steps: Sequence[SolutionStep]) -> set[str]:
    found = {theme for move, events in actions_of(steps) for theme in _of_action(move, events)}
    if sum(step.move.verb == "sell" for step in steps) > 1:
        found.add("two-sales")
    if "bonus" in found and _spare_gold(steps):
        found.remove("bonus")
    start, end = steps[0].before, steps[-1].before
    if end.wise_men:
        found.add("prices")
    if end.players[SOLVER].stands > start.players[SOLVER].stands:
        found.add("space")
    return found


def _spare_gold(steps: Sequence[SolutionStep]) -> int:
    gold = [player.gold for player in steps[-1].before.players]
    for event in steps[-1].events:
        if isinstance(event, GoldChanged):
            gold[event.seat] += event.amount
    return gold[SOLVER] - gold[1 - SOLVER]


def _has_tempting_sale(start: View) -> bool:
    sales = [move for move in start.legal_moves() if move.verb == "sell"]
    return any(winning_move(observation_of(start), sale) is None for sale in sales)


def actions_of(steps: Sequence[SolutionStep]) -> list[tuple[Move, list[Event]]]:
    """Each action of a solution, including `end`, with its events."""
    actions: list[tuple[Move, list[Event]]] = []
    for step in steps:
        if step.before.decision is not None and step.before.decision.kind == "action":
            actions.append((step.move, []))
        actions[-1][1].extend(step.events)
    return actions


def _of_action(move: Move, events: Sequence[Event]) -> Iterator[str]:
    wares = [event for event in events if isinstance(event, WaresMoved)]
    gold = {each.reason for each in events if isinstance(each, GoldChanged) and each.seat == SOLVER}
    sources = [
        each.source
        for each in events
        if isinstance(each, CardMoved) and each.target == HAND[SOLVER]
    ]
    has_earned = any(
        isinstance(each, GoldChanged) and each.seat == SOLVER and each.amount > 0 for each in events
    )
    gains = any(each.target == STANDS[SOLVER] for each in wares)
    loses = any(each.source == STANDS[SOLVER] for each in wares)
    facts = {
        "discard-pile": DISCARD in sources,
        "any-card": DECK in sources,
        "animal": move.verb == "play" and CARD_BY_NAME[move.subject].kind == ANIMAL,
        "space": "fee" in gold,
        "swap": gains and loses,
        "missing-ware": gains and not loses and move.verb != "buy",
        "other-gold": has_earned and "card" in gold,
        "buy-to-sell": move.verb == "buy",
        "bonus": "bonus" in gold,
    }
    return (theme for theme, holds in facts.items() if holds)
