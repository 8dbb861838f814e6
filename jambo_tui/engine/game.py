"""`Game`, and a seat's `View` of it."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from jambo_tui.engine import serialization
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import SMALL_STAND, WareCard
from jambo_tui.engine.core.card import UNSEEN, Card
from jambo_tui.engine.core.moves import Move, parse_move
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.core.state import NOBODY, PlayerState, State
from jambo_tui.engine.core.wares import WARES
from jambo_tui.engine.effects import market
from jambo_tui.engine.errors import IllegalMove
from jambo_tui.engine.events import Event, GoldChanged
from jambo_tui.engine.information_set import InformationSet, masked
from jambo_tui.engine.rules import transitions
from jambo_tui.engine.rules.transitions import new_state
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT
from jambo_tui.engine.serialization import position_of
from jambo_tui.engine.view_types import Decision, Outcome, PlayerView


class Game:
    """A game of Jambo with nothing hidden. Make one with `new` or `from_position`."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._legal: list[Move] | None = None

    @staticmethod
    def new(
        seed: int | None = None, variant: str = DEFAULT_VARIANT, rules_version: int | None = None
    ) -> Game:
        """Deal a game of `standard`, `solo`, `solo-ruthless` or `solo-full`. Seat 0 begins.

        The rules are the newest, unless `rules_version` names others.
        """
        return Game(new_state(_or_random(seed), variant, rules_version))

    @staticmethod
    def from_position(
        position: Mapping[str, Any], seed: int | None = None, rules_version: int | None = None
    ) -> Game:
        """Start from a position. A ValueError names what is wrong with it."""
        # pydantic is slow to import, and most games never need it.
        from jambo_tui.engine.position_reader import read_position

        return Game(read_position(position, _or_random(seed), rules_version))

    @property
    def variant(self) -> str:
        return self._state.variant

    @property
    def ruleset(self) -> Ruleset:
        return self._state.ruleset

    @property
    def turn(self) -> int:
        """The number of this turn, counting both players' from 1."""
        return self._state.turn

    @property
    def to_move(self) -> int | None:
        return _seat_or_none(self._state.to_move)

    @property
    def winner(self) -> int | None:
        return _seat_or_none(self._state.winner)

    def legal_moves(self) -> list[Move]:
        return self._legal_moves().copy()

    def play(self, move: object, shuffle: Sequence[str] | None = None) -> list[Event]:
        """Make a move, given as a Move or its text, and return what happened, with nothing hidden.

        `shuffle` is the `order` of a `Shuffled` event that this move gave before, to have it again.
        IllegalMove says why the move cannot be made, and leaves the game as it was.
        """
        chosen = _as_move(move)
        if not any(chosen is legal for legal in self._legal_moves()):
            raise IllegalMove(f"cannot {chosen}: {transitions.why_not(self._state, chosen)}")
        state = self._state if shuffle is None else _with_shuffle(self._state, shuffle)
        events: list[Event] = []
        state.events = events
        transitions.apply(state, chosen)
        state.events = None
        if state.next_shuffle is not None:
            raise IllegalMove(f"a shuffle is given for {chosen}, which shuffles nothing")
        self._state = state
        self._legal = None
        return events

    def copy(self) -> Game:
        return Game(self._state.copy())

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[object, tuple[dict[str, Any], int, bool]]:
        state = self._state
        return _unpickle_game, (serialization.pack(state), state.seed, state.always_ask)

    def position(self) -> dict[str, Any]:
        """The game as plain data. In the middle of an action, this raises a ValueError."""
        return position_of(self._state)

    def view(self, seat: int | None) -> View:
        """What a seat may know, or a spectator for None."""
        if seat not in (0, 1, None):
            raise ValueError(f"there is no seat {seat}: the seats are 0 and 1")
        viewer = NOBODY if seat is None else seat
        return View(masked(self._state, viewer), viewer)

    def _legal_moves(self) -> list[Move]:
        if self._legal is None:
            self._legal = transitions.legal_moves(self._state)
        return self._legal


class View:
    """What one seat knows of a game at one moment. It can be pickled, and never changes."""

    def __init__(self, mask: State, seat: int) -> None:
        self._state = mask
        self._seat = seat
        self._information_set: InformationSet | None = None
        self._example: State | None = None

    @property
    def seat(self) -> int | None:
        return _seat_or_none(self._seat)

    @property
    def variant(self) -> str:
        return self._state.variant

    @property
    def ruleset(self) -> Ruleset:
        return self._state.ruleset

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def active(self) -> int:
        """The seat whose turn it is."""
        return self._state.active

    @property
    def to_move(self) -> int | None:
        return _seat_or_none(self._state.to_move)

    @property
    def winner(self) -> int | None:
        return _seat_or_none(self._state.winner)

    @property
    def actions(self) -> int:
        return self._state.actions

    @property
    def phase(self) -> str:
        return self._state.phase

    @property
    def wise_men(self) -> int:
        return self._state.wise_men

    @property
    def last_turn(self) -> bool:
        return self._state.last_turn

    @property
    def default_ware(self) -> str | None:
        ware = self._state.default_ware
        return None if ware is None else ware.name

    @property
    def players(self) -> tuple[PlayerView, PlayerView]:
        return self._player(self._state.players[0]), self._player(self._state.players[1])

    @property
    def supply(self) -> dict[str, int]:
        return {ware.name: ware.count_in(self._state.supply) for ware in WARES}

    @property
    def deck(self) -> tuple[str | None, ...]:
        """The deck from the top down, with None for each card that the seat does not know."""
        known = information_set_of(self).certain_deck()
        return _names(known + self._state.deck[len(known) :])

    @property
    def discard(self) -> tuple[str, ...]:
        """The discard pile, from the top down."""
        return tuple([card.name for card in reversed(self._state.discard)])

    @property
    def decision(self) -> Decision | None:
        """What the seat to move is asked; None when the game is over."""
        state = self._state
        if state.to_move == NOBODY:
            return None
        step = transitions.current_step(state)
        shown = step.shown(self._example_state() if self._must_answer() else state)
        return Decision(
            name=step.name,
            prompt=step.prompt,
            card=None if state.effect is None else state.effect.name,
            cards=_names([*state.pool, *shown]),
            used=tuple([card.name for card in state.pool_used]),
            wares=tuple([ware.name for ware in state.lot]),
            chosen=None if state.chosen is None else state.chosen.name,
            price=state.price,
            from_hand=step.from_hand,
            is_reaction=step.is_reaction,
            kind=step.kind,
            is_free_bid=step.is_free_bid,
            answers_trade=step.answers_trade,
            among_seen_cards=step.among_seen_cards,
            leads_to_wares=step.leads_to_wares,
        )

    def legal_moves(self) -> list[Move]:
        """The seat's legal moves. There are none unless it must answer."""
        if not self._must_answer():
            return []
        return transitions.legal_moves(
            self._state if self._state.step is None else self._example_state()
        )

    def why_not(self, move: object) -> str:
        """Why this seat cannot make a move now; empty if it can."""
        if self._state.to_move != NOBODY and not self._must_answer():
            return "it is not your move"
        return transitions.why_not(self._example_state(), _as_move(move))

    def outcome(self, move: object) -> Outcome:
        """What a legal move would do at once to this seat's gold and stands."""
        chosen = _as_move(move)
        if reason := self.why_not(chosen):
            raise IllegalMove(f"cannot {chosen}: {reason}")
        before = self._example_state()
        after = Game(before.copy())
        # Stop at any reaction, or the answer would hang on a Guard in the made-up hand.
        after._state.always_ask = True
        fees = [
            event.amount
            for event in after.play(chosen)
            if isinstance(event, GoldChanged) and event.reason == "fee" and event.seat == self._seat
        ]
        was, now = before.players[self._seat], after._state.players[self._seat]
        return Outcome(
            meaning=transitions.current_step(before).describe(before, chosen),
            gold=now.gold - was.gold,
            fee=-sum(fees),
            wares=now.ware_count - was.ware_count,
            empty_spaces=now.empty_spaces,
        )

    def sale_price(self, card: WareCard) -> int:
        """What the active player would get now for selling with this card."""
        return card.proceeds(self._state)

    def stand_price(self) -> int:
        return SMALL_STAND.price(self._state)

    def sample(self, seed: int | None = None) -> Game:
        """A game that fits all that this seat knows, with the hidden cards dealt afresh."""
        return Game(information_set_of(self).deal(Rng(_or_random(seed)), remembering=True))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._packed() == other._packed()

    def __reduce__(self) -> tuple[object, tuple[dict[str, Any], int]]:
        return _unpickle_view, self._packed()

    def _packed(self) -> tuple[dict[str, Any], int]:
        return serialization.pack(self._state), self._seat

    def _must_answer(self) -> bool:
        return self._seat != NOBODY and self._state.to_move == self._seat

    def _example_state(self) -> State:
        # What a seat may do never depends on what is hidden from it, so any deal will answer.
        if self._example is None:
            self._example = information_set_of(self).deal(Rng(0))
        return self._example

    def _player(self, player: PlayerState) -> PlayerView:
        is_open = self._seat in (player.seat, NOBODY)
        hand = player.hand if is_open else information_set_of(self).certain_hand()
        return PlayerView(
            gold=player.gold,
            hand=_names(hand[::-1] if player.is_dummy else hand),
            wares=tuple([ware.name for ware in market.stocked(player)]),
            stands=player.stands,
            capacity=player.capacity,
            utilities=tuple([card.name for card in player.utilities]),
            used=tuple([card.name for card in player.used]),
        )


def information_set_of(view: View) -> InformationSet:
    """The inside of a view, from which the built-in search deals its determinizations."""
    if view._information_set is None:
        view._information_set = InformationSet(view._state, view._seat)
    return view._information_set


def state_of(game: Game) -> State:
    """The inside of a game, for reading only."""
    return game._state


def _unpickle_game(packed: dict[str, Any], seed: int, always_ask: bool) -> Game:
    state = serialization.unpack(packed)
    state.seed = seed
    state.always_ask = always_ask
    return Game(state)


def _unpickle_view(packed: dict[str, Any], seat: int) -> View:
    return View(serialization.unpack(packed), seat)


def _as_move(move: object) -> Move:
    if isinstance(move, Move):
        return move
    if isinstance(move, str):
        return parse_move(move)
    raise IllegalMove(f"a move is a Move or its text, not {type(move).__name__}")


def _with_shuffle(state: State, shuffle: Sequence[str]) -> State:
    twin = state.copy()
    twin.next_shuffle = [CARD_BY_NAME.get(name, UNSEEN) for name in reversed(shuffle)]
    return twin


def _names(cards: list[Card]) -> tuple[str | None, ...]:
    return tuple([None if card is UNSEEN else card.name for card in cards])


def _seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def _or_random(seed: int | None) -> int:
    return secrets.randbits(128) if seed is None else seed
