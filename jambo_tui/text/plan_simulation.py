"""Playing a plan through from one seat's view, on the assumption that no reaction is played."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jambo_tui.engine import Event, Game, Move, View, match_support
from jambo_tui.engine.view_types import Decision


class PlannedMove(NamedTuple):
    decision: Decision
    move: Move
    is_forced: bool
    can_be_stopped: bool  # by a reaction
    events: list[Event]  # these and what follows may hold cards that were only made up
    before: View
    after: View
    game: Game  # afterwards

    @property
    def is_action(self) -> bool:
        return self.decision.kind == "action"


def sample_game(view: View) -> Game:
    """A plan stops before any hidden card matters, so any deal will do."""
    return match_support.asking_always(view.sample(0))


def simulate(view: View, moves: Sequence[str]) -> Iterator[PlannedMove]:
    """The view's own moves, up to one that cannot be made."""
    game = sample_game(view)
    for text in moves:
        if view.to_move != view.seat or (step := planned(game, view, text)) is None:
            return
        yield step
        game, view = step.game, step.after


def planned(game: Game, view: View, text: str) -> PlannedMove | None:
    """One move on a copy of the game, if it is legal."""
    legal, decision = {str(move): move for move in game.legal_moves()}, view.decision
    if text not in legal or decision is None:
        return None
    game = game.copy()
    events = game.play(text)
    after, can_be_stopped = game.view(view.seat), False
    if (reply := after.decision) and reply.is_reaction and after.to_move != view.seat:
        events += game.play("pass")
        after, can_be_stopped = game.view(view.seat), not reply.answers_trade
    is_forced = len(legal) == 1
    return PlannedMove(decision, legal[text], is_forced, can_be_stopped, events, view, after, game)
