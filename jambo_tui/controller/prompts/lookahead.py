"""Trying moves on a game that fits the seat's view, so that no rule is written twice.

Its hidden cards are made up. Only what is the same in every deal may be read from it.
"""

from collections import Counter
from collections.abc import Iterable

from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Event, Game, Move
from jambo_tui.engine.core.moves import END, FLIP, PASS
from jambo_tui.engine.events import STANDS, GoldChanged, WaresMoved


def is_resolved(game: Game) -> bool:
    """Whether no card is taking effect."""
    return game.winner is not None or not {END, FLIP}.isdisjoint(game.legal_moves())


def asks_more(scene: Scene, move: Move) -> bool:
    game = scene.sample.copy()
    game.play(move)
    return not is_resolved(game)


def play_out(scene: Scene, move: Move) -> list[Event]:
    """The events from this move to the end of the card's effect, with any answers on the way."""
    game = scene.sample.copy()
    events = game.play(move)
    while not is_resolved(game):
        events += game.play(game.legal_moves()[0])
    return events


def is_winning(scene: Scene, move: Move | None = None) -> bool:
    """Whether the near seat wins by ending its turn as soon as it can, after `move` if given."""
    if not scene.view.last_turn or scene.view.active != scene.near:
        return False
    game = scene.sample.copy()
    if move is not None:
        game.play(move)
    while not is_resolved(game):
        game.play(_cheapest_answer(game))
    if game.winner is None:
        game.play(END)
    return game.winner == scene.near


def _cheapest_answer(game: Game) -> Move:
    def gain(move: Move) -> int:
        changes = [each for each in game.copy().play(move) if isinstance(each, GoldChanged)]
        return sum(change.amount for change in changes if change.seat == game.to_move)

    moves = game.legal_moves()
    return PASS if PASS in moves else max(moves, key=gain)


def wares_after(scene: Scene, move: Move) -> list[Counter[str]]:
    """What the near stands hold after a move; for half a swap, after each way to finish it."""
    game, now = scene.sample.copy(), Counter(scene.players[scene.near].wares)
    then = _applied(now, game.play(move), scene.near)
    if then != now or is_resolved(game) or game.to_move != scene.near:
        return [then]
    return [_applied(now, game.copy().play(each), scene.near) for each in game.legal_moves()]


def _applied(wares: Counter[str], events: Iterable[Event], seat: int) -> Counter[str]:
    for event in events:
        if isinstance(event, WaresMoved) and event.target == STANDS[seat]:
            wares = wares + Counter(event.wares)
        elif isinstance(event, WaresMoved) and event.source == STANDS[seat]:
            wares = wares - Counter(event.wares)
    return wares
