"""Stepping through a replay, and what may be seen of it."""

from bisect import bisect_left
from typing import NamedTuple

from jambo_tui.engine import Event, Game, View, match_support
from jambo_tui.engine.events import MoveMade, seen_by
from jambo_tui.replay.reader import is_silent
from jambo_tui.replay.records import Played, Redeal, Replay, gold_of, own_seat

_CHECKPOINT_EVERY = 16


class Perspective(NamedTuple):
    """Whose side is shown (None for a spectator's), and whether hidden cards lie open."""

    seat: int | None
    open: bool = False


class Moment(NamedTuple):
    """The game after one visible move, and after the silent passes that follow it."""

    upto: int  # how many of the replay's steps lead here
    turn: int
    gold: tuple[int, int]
    events: list[Event]
    fallback: bool = False


class Cursor:
    """A place in a replay: `number` is how many visible moves have been made.

    Unless `reveal`, it keeps the secrets of a game that can still be played on, whatever
    perspective it is asked for.
    """

    def __init__(self, replay: Replay, reveal: bool = False, identity: str | None = None) -> None:
        self.replay = replay
        self.own_seat = own_seat(replay.players, identity)
        self.number = 0
        self.moments: list[Moment] = []
        self._checkpoints: list[Game] = []
        self._before_reaction: Game | None = None
        self._play_through()
        self._restrictions = [] if reveal else self._find_restrictions()
        if not reveal and not replay.finished:
            self._stop_before_reaction()

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    @property
    def moment(self) -> Moment:
        return self.moments[self.number]

    @property
    def turns(self) -> int:
        return self.moments[-1].turn

    @property
    def has_secrets(self) -> bool:
        return bool(self._restrictions)

    @property
    def needs_redeal(self) -> bool:
        """Whether playing on from here would give away the cards of an unfinished game."""
        return not self.replay.finished or self.number < len(self._restrictions)

    @property
    def gold_series(self) -> list[tuple[int, int]]:
        """Both players' gold at the opening and after each move."""
        return [moment.gold for moment in self.moments]

    def seek(self, number: int) -> None:
        self.number = max(0, min(number, self.last))

    def active_at(self, number: int) -> int:
        """The seat whose turn it is after so many moves."""
        first: int = self.replay.header.opening["active"]
        return (first + self.moments[number].turn - 1) % 2

    def start_of(self, turn: int) -> int:
        """The number at which a turn begins; for a turn that never came, the last."""
        return min(bisect_left(self.moments, turn, key=lambda moment: moment.turn), self.last)

    def next_turn(self) -> None:
        self.seek(self.start_of(self.moment.turn + 1))

    def previous_turn(self) -> None:
        """Go to the start of this turn, or from there to the start of the one before."""
        self.seek(self.start_of(self.moments[max(0, self.number - 1)].turn))

    def game(self) -> Game:
        """The game here, with nothing hidden."""
        if self._before_reaction is not None and self.number == self.last:
            return self._before_reaction.copy()
        return self._game_at(self.number)

    def allowed(self, perspective: Perspective, number: int) -> Perspective:
        """The perspective from which a moment is shown to someone who asks for this one."""
        return self._restrictions[number] if number < len(self._restrictions) else perspective

    def view(self, perspective: Perspective) -> View:
        seat, is_open = self.allowed(perspective, self.number)
        game = self.game()
        if not is_open:
            return game.view(seat)
        # Only the seat that must answer sees a card that has just been drawn.
        return match_support.open_view(game, 0 if game.ruleset.is_solo else game.to_move or 0)

    def events(self, perspective: Perspective, number: int) -> list[Event]:
        """What happened in one move."""
        seat, is_open = self.allowed(perspective, number)
        events = self.moments[number].events
        return events if is_open else seen_by(events, seat)

    def _play_through(self) -> None:
        game = self.replay.opening()
        self.moments.append(Moment(0, game.turn, gold_of(game), []))
        self._checkpoints.append(game.copy())
        for upto, step in enumerate(self.replay.steps, 1):
            game, events = step.apply(game)
            fallback = isinstance(step, Played) and step.fallback
            if is_silent(events):
                # It must look just as if the player had held no card to react with.
                before = self.moments.pop()
                events, fallback = before.events + events[1:], before.fallback
            self.moments.append(Moment(upto, game.turn, gold_of(game), events, fallback))
            if self.last % _CHECKPOINT_EVERY == 0:
                self._checkpoints[self.last // _CHECKPOINT_EVERY :] = [game.copy()]

    def _game_at(self, number: int) -> Game:
        checkpoint = number // _CHECKPOINT_EVERY
        game = self._checkpoints[checkpoint].copy()
        start = self.moments[checkpoint * _CHECKPOINT_EVERY].upto
        for step in self.replay.steps[start : self.moments[number].upto]:
            game, _ = step.apply(game)
        return game

    def _find_restrictions(self) -> list[Perspective]:
        """The only perspective allowed, for each moment up to the last that has secrets."""
        only: list[Perspective] = []
        for at, step in enumerate(self.replay.steps):
            if isinstance(step, Redeal):
                number = bisect_left(self.moments, at + 1, key=lambda moment: moment.upto)
                only += [Perspective(step.seat)] * (number + 1 - len(only))
        if not self.replay.finished:
            only += [Perspective(self.own_seat)] * (len(self.moments) - len(only))
        return only

    def _stop_before_reaction(self) -> None:
        """Stop short of a reaction: whether the file waits for one tells what a hand holds."""
        if self.last == 0 or self.replay.inherited_steps > (upto := self.moments[-2].upto):
            return
        always_asking = match_support.asking_always(self._game_at(self.last - 1))
        game, events = self.replay.steps[upto].apply(always_asking)
        if match_support.awaits_reaction(game) and game.to_move != self.own_seat:
            self._before_reaction = game
            self.moments[-1] = self.moments[-1]._replace(
                upto=upto, gold=gold_of(game), events=events
            )


def move_made(events: list[Event]) -> MoveMade:
    """The move with which a moment's events begin."""
    move = events[0]
    assert isinstance(move, MoveMade)
    return move
