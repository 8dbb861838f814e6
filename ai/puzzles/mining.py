"""Making a last turn that only the best line wins out of any turn of a self-played game."""

import math
import random
from collections.abc import Iterator

from ai.endgame.solver import WIN, Proof
from ai.observation import observation_of
from jambo_tui.engine import Game
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.core.card import ANIMAL
from jambo_tui.engine.core.state import State
from jambo_tui.engine.rules.transitions import TURN_LIMIT
from jambo_tui.opponents import create_opponent
from jambo_tui.practice.puzzles import Position

# The weaker levels overlook cards, and so hold the fuller hands.
_PLAYERS = ("mcts:easy", "mcts:normal", "mcts:hard")
_LEAST_GAIN = 10
_LEAST_DECK = 15  # so that no line reaches a shuffle, whose outcome a position does not fix
_MOST_MOVES = 8_000  # for one proof, so that a player's move is judged at once
_MOST_OVER_GOAL = 7
_SHARE_WITHOUT_GUARDS = 0.7  # of the hands with an animal


def mine(seed: int) -> Iterator[Position]:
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
    """No animal is certain to work while a Guard could be in the other hand."""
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
    """None if the proof is too long."""
    observation.player.gold, observation.opponent.gold = leader - gain, leader
    proof = Proof(WIN, _MOST_MOVES, math.inf)
    if proof.first_move(observation, None) is not None:
        return True
    return None if proof.moves_tried >= _MOST_MOVES else False
