"""Reading a position that someone wrote: checking it, and making a state of it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StrictBool,
    ValidationError,
    model_validator,
)

from jambo_tui.engine.cards.catalog import CARD_BY_NAME, all_but
from jambo_tui.engine.cards.trade import SMALL_STAND
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import UTILITY, Card, in_order
from jambo_tui.engine.core.rng import Rng
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.core.state import ACTIONS, MAX_UTILITIES, NOBODY, PlayerState, State
from jambo_tui.engine.core.wares import COPIES, WARE_BY_NAME, Ware
from jambo_tui.engine.effects import market
from jambo_tui.engine.information_set import cards_in
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS, ruleset_for

T = TypeVar("T")

_CARDS = {**CARD_BY_NAME, "small-stand": SMALL_STAND}
_PROBLEMS = {
    "bool_type": "should be true or false, without quotes",
    "extra_forbidden": "unknown field",
    "int_type": "should be a whole number, without quotes",
    "model_type": "should be an object with named fields",
    "tuple_type": "should be a list",
}


def _normalize(value: object) -> object:
    """A name as the engine spells it: `rain-maker` for `Rain Maker`."""
    if not isinstance(value, str):
        return value
    return re.sub(r"[\s_,·–-]+", "-", unicodedata.normalize("NFKC", value).strip().lower())


def _whole(value: object) -> object:
    """20 for 20.0, which is how spreadsheets write it."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _look_up(value: object, known: Mapping[str, T], what: str) -> T:
    name = _normalize(value)
    if not isinstance(name, str):
        raise ValueError(f"should be the name of a {what}")
    if name not in known:
        hints = [f" (did you mean {close!r}?)" for close in get_close_matches(name[:60], known, 1)]
        raise ValueError(f"unknown {what} {str(value)[:60]!r}{''.join(hints)}")
    return known[name]


def _utility(value: object) -> Card:
    card = _look_up(value, _CARDS, "card")
    if card.kind != UTILITY:
        raise ValueError(f"{card.name!r} is not a utility")
    return card


def _variant(value: object) -> str:
    name = _normalize(value)
    if not isinstance(name, str) or name not in RULESETS:
        *others, last = [repr(known) for known in RULESETS]
        raise ValueError(f"should be {', '.join(others)} or {last}")
    return name


_Card = Annotated[Card, PlainValidator(lambda value: _look_up(value, _CARDS, "card"))]
_Ware = Annotated[Ware, PlainValidator(lambda value: _look_up(value, WARE_BY_NAME, "ware"))]
_Utility = Annotated[Card, PlainValidator(_utility)]
_Count = Annotated[int, Field(strict=True, ge=0), BeforeValidator(_whole)]
_Seat = Annotated[_Count, Field(le=1)]


class _Fields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _normalize_field_names(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        normalized = {}
        for key, value in data.items():
            name = str(_normalize(key)).replace("-", "_")
            if name in normalized:
                raise ValueError(f"the field {name!r} is given twice")
            normalized[name if name in cls.model_fields else key] = value
        return normalized


class _PlayerFields(_Fields):
    gold: Annotated[_Count, Field(le=999)] = 0  # if left out, the ruleset's
    hand: tuple[_Card, ...] = ()
    wares: tuple[_Ware, ...] = ()
    stands: Annotated[_Count, Field(le=SMALL_STAND.copies)] = 0
    utilities: tuple[_Utility, ...] = ()
    used: tuple[_Utility, ...] = ()


class _Position(_Fields):
    variant: Annotated[str, PlainValidator(_variant)] = DEFAULT_VARIANT
    active: _Seat = 0
    actions: Annotated[_Count, Field(le=ACTIONS)] = ACTIONS
    phase: Annotated[Literal["start", "drawing", "playing"], BeforeValidator(_normalize)] = "start"
    wise_men: Annotated[_Count, Field(le=ACTIONS)] = 0
    last_turn: StrictBool = False
    winner: _Seat | None = None
    default_ware: _Ware | None = None
    players: tuple[_PlayerFields, ...] = (_PlayerFields(), _PlayerFields())
    deck: tuple[_Card, ...] = ()
    discard: tuple[_Card, ...] = ()


def read_position(data: object, seed: int, rules_version: int | None) -> State:
    position = _validate(data)
    ruleset = ruleset_for(position.variant, rules_version)
    players = [_player(position, ruleset, seat) for seat in (0, 1)]
    state = State(ruleset, players, [*position.deck[::-1]], [*position.discard[::-1]])
    state.seed = seed
    state.active = position.active
    state.actions = position.actions
    state.phase = position.phase
    state.wise_men = position.wise_men
    state.last_turn = position.last_turn
    state.winner = NOBODY if position.winner is None else position.winner
    state.to_move = position.active if position.winner is None else NOBODY
    _stock_stands(state, position)
    _complete_deck(state)
    return state


def _validate(data: object) -> _Position:
    try:
        position = _Position.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        path = "".join(f"[{at}]" if isinstance(at, int) else f".{at[:60]}" for at in first["loc"])
        problem = _PROBLEMS.get(first["type"], first["msg"])
        problem = problem.removeprefix("Value error, ").removeprefix("Input ")
        raise ValueError(f"{repr(path.removeprefix('.'))[1:-1] or 'position'}: {problem}") from None
    if len(position.players) != 2:
        raise ValueError(f"players: should list 2 players, not {len(position.players)}")
    is_solo = RULESETS[position.variant].is_solo
    if is_solo and position.default_ware is None:
        raise ValueError("default_ware: a solo position needs one")
    if not is_solo and position.default_ware is not None:
        raise ValueError("default_ware: only a solo position has one")
    return position


def _player(position: _Position, ruleset: Ruleset, seat: int) -> PlayerState:
    side = position.players[seat]
    is_dummy = seat not in ruleset.player_seats
    hand = [*side.hand[::-1]] if is_dummy else in_order([*side.hand])
    player = PlayerState(seat, is_dummy, hand, memory.blank(len(position.players[1 - seat].hand)))
    player.gold = side.gold if "gold" in side.model_fields_set else ruleset.starting_gold
    player.stands = side.stands
    player.utilities = side.utilities if is_dummy else tuple(in_order([*side.utilities]))
    player.used = side.used
    where = f"players[{seat}]"
    if len(side.utilities) > MAX_UTILITIES:
        raise ValueError(f"{where}.utilities: {len(side.utilities)} utilities, but 3 is the limit")
    for utility in Counter(side.used) - Counter(side.utilities):
        raise ValueError(f"{where}.used: {utility.name!r} is not among that player's utilities")
    if len(side.wares) > player.capacity:
        count, spaces = len(side.wares), player.capacity
        raise ValueError(f"{where}.wares: {count} wares do not fit in {spaces} spaces")
    return player


def _stock_stands(state: State, position: _Position) -> None:
    taken = Counter(ware for side in position.players for ware in side.wares)
    if position.default_ware is not None:
        taken[position.default_ware] += 1
        state.default_ware = position.default_ware
        state.supply -= position.default_ware.one
    for ware, count in taken.items():
        if count > COPIES:
            counted = ", counting the default ware" if ware is position.default_ware else ""
            problem = f"too many of {ware.name!r}: {count}{counted}"
            raise ValueError(f"wares: {problem}, but the game has {COPIES}")
    for player, side in zip(state.players, position.players, strict=True):
        market.take_from_supply(state, player, side.wares)


def _complete_deck(state: State) -> None:
    named = cards_in(state)
    rest = all_but(named)
    if rest is None:
        card, count = next(item for item in Counter(named).items() if item[1] > item[0].copies)
        built = ", counting built stands" if card is SMALL_STAND else ""
        problem = f"too many copies of {card.name!r}: {count}{built}"
        raise ValueError(f"{problem}, but the game has {card.copies}")
    Rng(state.seed).shuffle(rest)
    state.deck = rest + state.deck
