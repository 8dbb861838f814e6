"""`python -m ai.puzzles`: mining puzzles from self-play, then choosing and rating the best."""

import hashlib
import json
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

import click

from ai.endgame import WIN, Proof
from ai.greedy import Greedy
from ai.observation import candidate_moves, observation_of
from ai.referee import ProofTooLong, SolverReferee, winning_move
from jambo_tui.engine import Event, Game, Move, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.core.card import ANIMAL
from jambo_tui.engine.core.state import State
from jambo_tui.engine.events import DECK, DISCARD, HAND, STANDS, CardMoved, GoldChanged, WaresMoved
from jambo_tui.engine.rules.transitions import TURN_LIMIT
from jambo_tui.files import replace_file
from jambo_tui.opponents import create_opponent
from jambo_tui.practice import puzzles
from jambo_tui.practice.puzzles import SOLVER, THEMES, Position, Puzzle, pack_position

# The weaker levels overlook cards, and so hold the fuller hands.
_PLAYERS = ("mcts:easy", "mcts:normal", "mcts:hard")
_LEAST_GAIN = 10
_LEAST_DECK = 15  # so that no line reaches a shuffle, whose outcome a position does not fix
_MOST_MOVES = 8_000  # for one proof, so that a player's move is judged at once
_MOST_OVER_GOAL = 7
_SHARE_WITHOUT_GUARDS = 0.7  # of the hands with an animal

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that is mistaken for another
_ID_LENGTH = 5
_TRADES = ("buy", "sell")
_MOST_RATING_MOVES = 6_000
_EASIEST = 450
_POINTS_FOR_BIT = 70
_POINTS_FOR_CARD = 90
_POINTS_FOR_TEMPTATION = 100


def puzzles_in_game(seed: int) -> Iterator[Position]:
    """The puzzles of one game. Seat 0 can win each, with no gold to spare."""
    rng = random.Random(seed)
    for turn in _turns(seed, rng):
        position = _as_last_turn(turn)
        if _holds_animal(position) and rng.random() < _SHARE_WITHOUT_GUARDS:
            position = _with_guards_discarded(position, rng)
        if len(position["deck"]) >= _LEAST_DECK and _set_gold(position, rng):
            yield position


def _turns(seed: int, rng: random.Random) -> Iterator[Position]:
    game, seen = Game.new(seed), 1
    players = [create_opponent(rng.choice(_PLAYERS), rng.getrandbits(32)) for _ in range(2)]
    while (seat := game.to_move) is not None and game.turn <= TURN_LIMIT:
        if game.turn > seen:
            seen = game.turn
            yield game.position()
        game.play(players[seat].choose(game.view(seat)))


def _as_last_turn(turn: Position) -> Position:
    players = turn["players"][::-1] if turn["active"] else turn["players"]
    return turn | {"active": 0, "last_turn": True, "players": players}


def _holds_animal(position: Position) -> bool:
    return any(CARD_BY_NAME[card].kind == ANIMAL for card in position["players"][0]["hand"])


def _with_guards_discarded(position: Position, rng: random.Random) -> Position:
    """The position with all hidden Guards discarded, so that an animal is certain to work."""
    solver, other = position["players"]
    hidden = other["hand"] + position["deck"]
    rest = [card for card in hidden if card != GUARD.name]
    discard = position["discard"].copy()
    for _ in range(len(hidden) - len(rest)):
        discard.insert(rng.randint(0, len(discard)), GUARD.name)
    held = len(other["hand"])
    players = [solver, other | {"hand": rest[:held]}]
    return position | {"players": players, "deck": rest[held:], "discard": discard}


def _set_gold(position: Position, rng: random.Random) -> bool:
    """Put the other seat as far ahead as can be caught up. False if that makes no puzzle."""
    observation = observation_of(Game.from_position(position, 0).view(0))
    goal, gain = observation.ruleset.goal, _LEAST_GAIN
    leader = goal + rng.randint(0, _MOST_OVER_GOAL)
    while is_won := _can_gain(observation, leader, gain):
        gain += 1
    if is_won is None or gain == _LEAST_GAIN:
        return False
    position["players"][0]["gold"], position["players"][1]["gold"] = leader - (gain - 1), leader
    return True


def _can_gain(observation: State, leader: int, gain: int) -> bool | None:
    """Whether the solver can make up a gap of `gain` gold. None if the proof is too long."""
    observation.player.gold, observation.opponent.gold = leader - gain, leader
    proof = Proof(WIN, _MOST_MOVES, math.inf)
    if proof.first_move(observation, None) is not None:
        return True
    return None if proof.moves_tried >= _MOST_MOVES else False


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


def themes_of(steps: Sequence[SolutionStep]) -> list[str]:
    found = set(_of_turn(steps))
    for move, events in actions_of(steps):
        found.update(_of_action(move, events))
    return [theme for theme in THEMES if theme in found]


def actions_of(steps: Sequence[SolutionStep]) -> list[tuple[Move, list[Event]]]:
    """Each action of a solution, including `end`, with its events."""
    actions: list[tuple[Move, list[Event]]] = []
    for step in steps:
        if step.before.decision is not None and step.before.decision.kind == "action":
            actions.append((step.move, []))
        actions[-1][1].extend(step.events)
    return actions


def _of_turn(steps: Sequence[SolutionStep]) -> Iterator[str]:
    start, end = steps[0].before, steps[-1].before
    if sum(step.move.verb == "sell" for step in steps) > 1:
        yield "two-sales"
    if end.wise_men:
        yield "prices"
    if end.players[SOLVER].stands > start.players[SOLVER].stands:
        yield "space"
    sales = [move for move in start.legal_moves() if move.verb == "sell"]
    if any(winning_move(observation_of(start), sale) is None for sale in sales):
        yield "tempting-sale"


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


class MinedPosition(NamedTuple):
    game: int  # the seed of the game that it comes from
    position: Position
    steps: Sequence[SolutionStep]
    themes: Sequence[str]
    is_solved_by_greedy: bool

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(str(move) for move, _ in actions_of(self.steps)[:-1])

    @property
    def pattern(self) -> tuple[str, ...]:
        """The actions, whichever ware cards they use and in whatever order."""
        verbs = (action.partition(" ")[0] for action in self.actions)
        pairs = zip(verbs, self.actions, strict=True)
        return tuple(sorted(verb if verb in _TRADES else action for verb, action in pairs))

    @property
    def cards(self) -> set[str]:
        """The cards that the solution uses, other than to trade."""
        return {action.partition(" ")[2] for action in self.pattern if action not in _TRADES}


def examine(game: int, position: Position) -> MinedPosition | None:
    """Solve a position. None if one action solves it, or a proof is too long."""
    start = Game.from_position(position, 0)
    greedy = start.copy()
    try:
        steps = play_out(start)
        play_out(greedy, Greedy().choose)
        found = MinedPosition(game, position, steps, themes_of(steps), greedy.winner == SOLVER)
    except ProofTooLong:
        return None
    return found if len(found.actions) > 1 and found.themes else None


def ranked(candidates: Iterable[MinedPosition]) -> list[MinedPosition]:
    """The candidates, best first. Each repetition of a pattern counts for less."""
    # A hand often outlasts a turn, and would give the same puzzle again.
    distinct = {(each.game, each.pattern): each for each in candidates}.values()
    frequency = Counter(theme for each in distinct for theme in each.themes)
    seen: Counter[tuple[str, ...]] = Counter()
    scored = []
    for candidate in sorted(distinct, key=lambda each: -_beauty(each, frequency)):
        seen[candidate.pattern] += 1
        scored.append((_beauty(candidate, frequency) / seen[candidate.pattern] ** 0.4, candidate))
    return [candidate for _, candidate in sorted(scored, key=lambda pair: -pair[0])]


def _beauty(candidate: MinedPosition, frequency: Counter[str]) -> float:
    rarity = math.log2(frequency.total() / min(frequency[theme] for theme in candidate.themes))
    beauty = rarity + len(candidate.cards) + 2 * ("tempting-sale" in candidate.themes)
    return beauty / 2 if candidate.is_solved_by_greedy else beauty


def as_puzzle(candidate: MinedPosition) -> Puzzle | None:
    """The candidate with an id and a difficulty. None if a wrong move takes too long to judge."""
    try:
        difficulty = _difficulty(candidate)
    except ProofTooLong:
        return None
    packed, solution = pack_position(candidate.position), [str(s.move) for s in candidate.steps]
    return Puzzle(_id_of(packed), difficulty, candidate.themes, solution, packed)


def _id_of(packed_position: bytes) -> str:
    """An id made from the position alone, so that mining again never reuses one."""
    digest = hashlib.sha256(packed_position).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])


def _difficulty(candidate: MinedPosition) -> int:
    points = _EASIEST + _POINTS_FOR_CARD * len(candidate.cards)
    points += _POINTS_FOR_TEMPTATION * ("tempting-sale" in candidate.themes)
    bits = sum(_bits_to_find(step) for step in candidate.steps if step.is_own)
    return int(round(points + _POINTS_FOR_BIT * bits, -1))


def _bits_to_find(step: SolutionStep) -> float:
    """How unlikely a guess is to keep the win. Choices within a card's effect count for half."""
    observation = observation_of(step.before)
    if step.move.verb == "end":
        return 0.0
    others = [move for move in candidate_moves(observation) if move is not step.move]
    winning = 1 + sum(bool(winning_move(observation, move, _MOST_RATING_MOVES)) for move in others)
    bits = math.log2((1 + len(others)) / winning)
    return bits if observation.step is None else bits / 2


@click.group(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
def main() -> None:
    """Mine puzzles from self-play, then pack the best of them for shipping."""


@main.command()
@click.argument("candidates", type=click.File("a"))
@click.option("--games", type=click.IntRange(1), default=800)
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the first game.")
def mine(candidates: TextIO, games: int, seed: int) -> None:
    """Add proven positions to the file CANDIDATES, one a line."""
    with click.progressbar(range(seed, seed + games), label="Mining") as seeds:
        for game in seeds:
            for position in puzzles_in_game(game):
                print(json.dumps([game, position]), file=candidates, flush=True)


@main.command()
@click.argument("candidates", type=click.File())
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(1), default=1200)
def pack(candidates: TextIO, output: Path, count: int) -> None:
    """Choose among the CANDIDATES, solve and rate them, and write them to OUTPUT."""
    with click.progressbar(candidates.readlines(), label="Solving") as lines:
        examined = [examine(*json.loads(line)) for line in lines]
    best = ranked(filter(None, examined))
    usable = ((each, puzzle) for each in best if (puzzle := as_puzzle(each)))
    with click.progressbar(islice(usable, count), count, "Rating") as rating:
        pairs = list(rating)
    chosen, made = [each for each, _ in pairs], {puzzle.id: puzzle for _, puzzle in pairs}
    replace_file(output, puzzles.pack(made.values()))
    patterns = len({each.pattern for each in chosen})
    click.echo(f"{len(made)} puzzles in {patterns} patterns, from {len(examined)} candidates")
    click.echo(f"greedy solves {sum(each.is_solved_by_greedy for each in chosen)}")
    for theme, times in Counter(name for each in chosen for name in each.themes).most_common():
        click.echo(f"{times:6} {theme}")


if __name__ == "__main__":
    main()
