"""`python -m ai.puzzles`: mining puzzles from self-play, then choosing and rating the best."""

import hashlib
import json
import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

import click

from ai.endgame import WIN, Proof
from ai.greedy import Greedy
from ai.observation import candidate_moves, observation_of
from ai.puzzle_themes import MOST_PROOF_MOVES, Solution, SolutionStep, actions_of, play_out, solve
from ai.referee import ProofTooLong, winning_move
from jambo_tui.engine import Game
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.core.card import ANIMAL
from jambo_tui.engine.core.state import State
from jambo_tui.engine.rules.transitions import TURN_LIMIT
from jambo_tui.files import replace_file
from jambo_tui.opponents import create_opponent
from jambo_tui.practice import puzzles
from jambo_tui.practice.puzzles import SEVERAL_WAYS, SOLVER, Position, Puzzle, pack_position

# The weaker levels overlook cards, and so hold the fuller hands.
_PLAYERS = ("mcts:easy", "mcts:normal", "mcts:hard")
_LEAST_GAIN = 10
_LEAST_DECK = 15  # so that no line reaches a shuffle, whose outcome a position does not fix
_MOST_MOVES = 8_000  # for one proof, so that a player's move is judged at once
_MOST_OVER_GOAL = 7
_MOST_SPARE_GOLD = 4
_SHARE_WITHOUT_GUARDS = 0.7  # of the hands with an animal

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that is mistaken for another
_ID_LENGTH = 5
_TRADES = ("buy", "sell")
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


class MinedPosition(NamedTuple):
    game: int  # the seed of the game that it comes from
    position: Position
    solution: Solution
    is_solved_by_greedy: bool

    @property
    def themes(self) -> Sequence[str]:
        return self.solution.themes

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(str(move) for move, _ in actions_of(self.solution.steps)[:-1])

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


def with_gold_to_spare(game: int, position: Position) -> Position:
    """The position with the solver a little richer, but still as far behind as any puzzle's."""
    solver, other = position["players"]
    gift = random.Random(f"{game} {solver}").randint(1, _MOST_SPARE_GOLD)
    gold = min(solver["gold"] + gift, other["gold"] - _LEAST_GAIN)
    return position | {"players": [solver | {"gold": gold}, other]}


def examine(game: int, position: Position) -> MinedPosition | None:
    """Solve a position. None if it has no theme, takes one action, or a proof is too long."""
    start = Game.from_position(position, 0)
    greedy = start.copy()
    try:
        if len(actions_of(play_out(start.copy()))) <= 2:
            return None
        play_out(greedy, Greedy().choose)
        found = MinedPosition(game, position, solve(start), greedy.winner == SOLVER)
    except ProofTooLong:
        return None
    return None if SEVERAL_WAYS in found.themes else found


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
    packed = pack_position(candidate.position)
    return _with_solution(Puzzle(_id_of(packed), difficulty, (), (), packed), candidate.solution)


def _with_solution(puzzle: Puzzle, solution: Solution) -> Puzzle:
    moves = [str(step.move) for step in solution.steps]
    return puzzle._replace(themes=solution.themes, solution=moves, spare_gold=solution.spare_gold)


def _id_of(packed_position: bytes) -> str:
    """An id made from the position alone, so that mining again never reuses one."""
    digest = hashlib.sha256(packed_position).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])


def _difficulty(candidate: MinedPosition) -> int:
    points = _EASIEST + _POINTS_FOR_CARD * len(candidate.cards)
    points += _POINTS_FOR_TEMPTATION * ("tempting-sale" in candidate.themes)
    bits = sum(_bits_to_find(step) for step in candidate.solution.steps if step.is_own)
    return int(round(points + _POINTS_FOR_BIT * bits, -1))


def _bits_to_find(step: SolutionStep) -> float:
    """How unlikely a guess is to keep the win. Choices within a card's effect count for half."""
    observation = observation_of(step.before)
    if step.move.verb == "end":
        return 0.0
    others = [move for move in candidate_moves(observation) if move is not step.move]
    winning = 1 + sum(bool(winning_move(observation, move, MOST_PROOF_MOVES)) for move in others)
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
@click.option("--spare", is_flag=True, help="Make puzzles that are won with gold to spare.")
def pack(candidates: TextIO, output: Path, count: int, spare: bool) -> None:
    """Choose among the CANDIDATES, solve and rate them, and add them to those in OUTPUT."""
    mined = [json.loads(line) for line in candidates]
    with click.progressbar(mined, label="Solving") as bar:
        examined = [
            examine(game, with_gold_to_spare(game, position) if spare else position)
            for game, position in bar
        ]
    best = ranked(each for each in examined if each and bool(each.solution.spare_gold) == spare)
    usable = ((each, puzzle) for each in best if (puzzle := as_puzzle(each)))
    with click.progressbar(islice(usable, count), count, "Rating") as rating:
        pairs = list(rating)
    chosen, made = [each for each, _ in pairs], {puzzle.id: puzzle for _, puzzle in pairs}
    kept = puzzles.read(output) if output.exists() else {}
    replace_file(output, puzzles.pack((made | kept).values()))
    patterns = len({each.pattern for each in chosen})
    click.echo(f"{len(made)} puzzles in {patterns} patterns, from {len(examined)} candidates")
    click.echo(f"greedy solves {sum(each.is_solved_by_greedy for each in chosen)}")
    for theme, times in Counter(name for each in chosen for name in each.themes).most_common():
        click.echo(f"{times:6} {theme}")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def retag(file: Path) -> None:
    """Solve the puzzles in FILE again for their themes. Ids and difficulties stay."""
    found = puzzles.read(file)
    with click.progressbar(list(found.values()), label="Solving") as bar:
        for puzzle in bar:
            try:
                found[puzzle.id] = _with_solution(puzzle, solve(puzzle.game()))
            except ProofTooLong:
                click.echo(f"{puzzle.id} has too many winning lines, and keeps its themes")
    replace_file(file, puzzles.pack(found.values()))


if __name__ == "__main__":
    main()
