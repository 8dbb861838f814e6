"""The moves of a running game, and how far back a player may take them."""

from collections.abc import Sequence
from dataclasses import dataclass

from jambo_tui.engine import Game, match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.events import CardMoved, CardsShown, Event, GameEnded, MoveMade, Shuffled
from jambo_tui.replay import Replay


@dataclass(frozen=True)
class HistoryEntry:
    """The game after one move. The first entry of a history is the opening, with no move."""

    game: Game
    events: Sequence[Event] = ()
    chosen: bool = False  # its player had a choice to make, or ended the turn
    recorded: bool = False  # the pass of a player who lacks the card is not
    notice: str = ""

    @property
    def move(self) -> MoveMade | None:
        first = self.events[0] if self.events else None
        return first if isinstance(first, MoveMade) else None

    def then(self, move: object, notice: str = "") -> "HistoryEntry":
        game = self.game.copy()
        events = game.play(move)
        return self.leading_to(game, events, notice)

    def leading_to(self, game: Game, events: Sequence[Event], notice: str = "") -> "HistoryEntry":
        chosen = len(self.game.legal_moves()) > 1 or must_end(self.game)
        recorded = not match_support.is_forced_pass(self.game)
        return HistoryEntry(game, events, chosen, recorded, notice)


def must_end(game: Game) -> bool:
    return [move.verb for move in game.legal_moves()] == ["end"]


def history_of(replay: Replay) -> list[HistoryEntry]:
    """The history of a recorded game, with the passes that the record leaves out."""
    history = [HistoryEntry(match_support.asking_always(replay.opening()))]
    for step in replay.steps:
        while match_support.is_forced_pass(history[-1].game):
            history.append(history[-1].then("pass"))
        game, events = step.apply(history[-1].game.copy())
        history.append(history[-1].leading_to(game, events) if step.move else HistoryEntry(game))
    return history


def undo_point(history: Sequence[HistoryEntry], seat: int, end: int) -> int | None:
    """How long `history[:end]` is without the seat's latest choice, if that can be taken back."""
    for index in range(end - 1, 0, -1):
        entry = history[index]
        if _is_final(entry, seat):
            return None
        if entry.chosen and entry.move is not None and entry.move.seat == seat:
            return index
    return None


def _is_final(entry: HistoryEntry, seat: int) -> bool:
    move = entry.move
    if move is None or (move.seat != seat and not move.silent):
        return True
    if move.verb == "play" and CARD_BY_NAME[move.subject or ""].kind == "animal":
        return True
    if move.silent and entry.game.ruleset.is_solo and CARD_BY_NAME[move.card or ""].is_draft:
        return True  # even a pool with nothing from the Dummy's stack tells what that holds
    if STEP_BY_NAME[move.decision].among_seen_cards:
        return False
    return any(_reveals(event, seat) for event in entry.events)


def _reveals(event: Event, seat: int) -> bool:
    if isinstance(event, CardMoved):
        source = event.source
        return source.zone == "deck" or (source.zone == "hand" and source.seat != seat)
    return isinstance(event, CardsShown | Shuffled | GameEnded)
