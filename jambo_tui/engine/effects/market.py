"""Moving gold and wares, with the events that report it."""

from jambo_tui.engine.core.state import PlayerState, State, without
from jambo_tui.engine.core.wares import Ware, counts_of, wares_in
from jambo_tui.engine.events import STANDS, SUPPLY, TABLE, GoldChanged, Place, WaresMoved


def earn(state: State, player: PlayerState, amount: int, reason: str = "card") -> None:
    player.gold += amount
    if amount != 0 and state.events is not None:
        state.events.append(GoldChanged(player.seat, amount, reason))


def pay(state: State, player: PlayerState, amount: int, reason: str = "card") -> None:
    earn(state, player, -amount, reason)


def pay_fee(state: State, player: PlayerState, gain: int = 1) -> None:
    """Pay for the last space, if a gain of so many wares is about to fill it."""
    pay(state, player, player.fee_for(gain), "fee")


def stocked(player: PlayerState) -> tuple[Ware, ...]:
    """A player's wares: the Dummy's oldest first, anyone else's by kind."""
    return player.row if player.is_dummy else wares_in(player.wares)


def take_from_supply(state: State, player: PlayerState, wares: tuple[Ware, ...]) -> None:
    state.supply -= counts_of(wares)
    _put_on_stands(player, wares)
    _report(state, wares, SUPPLY, STANDS[player.seat])


def return_to_supply(state: State, player: PlayerState, wares: tuple[Ware, ...]) -> None:
    _take_off_stands(player, wares)
    state.supply += counts_of(wares)
    _report(state, wares, STANDS[player.seat], SUPPLY)


def hand_over_ware(state: State, giver: PlayerState, ware: Ware) -> None:
    taker = state.other(giver)
    _take_off_stands(giver, (ware,))
    _put_on_stands(taker, (ware,))
    _report(state, (ware,), STANDS[giver.seat], STANDS[taker.seat])


def add_to_lot(state: State, ware: Ware, count: int) -> None:
    """Set wares out from the supply, as far as it has them."""
    wares = tuple([ware] * min(count, ware.count_in(state.supply)))
    state.supply -= counts_of(wares)
    state.lot += wares
    _report(state, wares, SUPPLY, TABLE)


def empty_stands_into_lot(state: State, player: PlayerState) -> None:
    wares = stocked(player)
    _take_off_stands(player, wares)
    state.lot += wares
    _report(state, wares, STANDS[player.seat], TABLE)


def take_from_lot(state: State, player: PlayerState, wares: tuple[Ware, ...]) -> None:
    for ware in wares:
        state.lot = without(state.lot, ware)
    _put_on_stands(player, wares)
    _report(state, wares, TABLE, STANDS[player.seat])


def return_lot(state: State) -> None:
    state.supply += counts_of(state.lot)
    _report(state, state.lot, TABLE, SUPPLY)
    state.lot = ()


def last_kind(state: State, dummy: PlayerState) -> Ware:
    """The kind that the Dummy takes wherever a player would choose one."""
    assert state.default_ware is not None
    return dummy.row[-1] if dummy.row else state.default_ware


def _put_on_stands(player: PlayerState, wares: tuple[Ware, ...]) -> None:
    player.wares += counts_of(wares)
    player.ware_count += len(wares)
    if player.is_dummy:
        player.row += wares


def _take_off_stands(player: PlayerState, wares: tuple[Ware, ...]) -> None:
    player.wares -= counts_of(wares)
    player.ware_count -= len(wares)
    if player.is_dummy:
        for ware in wares:
            player.row = without(player.row, ware)


def _report(state: State, wares: tuple[Ware, ...], source: Place, target: Place) -> None:
    if wares and state.events is not None:
        state.events.append(WaresMoved(tuple([ware.name for ware in wares]), source, target))
