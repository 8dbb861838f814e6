"""How a game went, in a few sentences and a few totals. They use only what both sides saw."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from jambo_tui.engine import Event
from jambo_tui.engine.events import SUPPLY, GoldChanged, TurnBegan, WaresMoved

_SALES, _PURCHASES, _INCOME, _COSTS = "Sales", "Purchases", "Other income", "Other costs"


class GameMoment(Protocol):
    """The opening, or the game after one move. A replay's cursor has these."""

    @property
    def turn(self) -> int: ...

    @property
    def gold(self) -> tuple[int, int]: ...

    @property
    def events(self) -> Sequence[Event]: ...


class LedgerRow(NamedTuple):
    label: str
    gold: tuple[int, int]


def story(moments: Sequence[GameMoment], names: Sequence[str], you: int | None) -> list[str]:
    """The lead, the best turn and the sales, as far as the game had any."""
    subjects = ["You" if seat == you else name for seat, name in enumerate(names)]
    sentences = (
        _lead(moments, subjects),
        _best_turn(moments, subjects),
        _sales(moments, subjects, you),
    )
    return [sentence for sentence in sentences if sentence]


def ledger(moments: Sequence[GameMoment]) -> list[LedgerRow]:
    """Where each side's gold came from and went. The rows add up to the last one."""
    totals = _totals(moments)
    labels = (_SALES, _PURCHASES, _INCOME, _COSTS)
    return [
        LedgerRow("At the start", moments[0].gold),
        *(LedgerRow(label, (totals[label, 0], totals[label, 1])) for label in labels),
        LedgerRow("At the end", moments[-1].gold),
    ]


def _totals(moments: Sequence[GameMoment]) -> Counter[tuple[str, int]]:
    totals: Counter[tuple[str, int]] = Counter()
    for moment in moments:
        for before, event in pairwise([None, *moment.events]):
            if isinstance(event, GoldChanged):
                totals[_label(event, before), event.seat] += event.amount
    return totals


def _label(change: GoldChanged, before: Event | None) -> str:
    if change.amount < 0:
        return _PURCHASES if change.reason == "trade" else _COSTS
    # People sell wares too, so a sale is any gold for wares that go back to the supply.
    return _SALES if isinstance(before, WaresMoved) and before.target == SUPPLY else _INCOME


def _lead(moments: Sequence[GameMoment], subjects: Sequence[str]) -> str:
    """About the side that ends with more gold or, in a tie, the side that led by most."""
    gaps = [first - second for first, second in (moment.gold for moment in moments)]
    if len(set(gaps)) == 1:
        return ""
    seat = int((gaps[-1] or max(gaps, key=abs)) < 0)
    leads = [-gap for gap in gaps] if seat else gaps
    who, best, worst = subjects[seat], max(leads), min(leads)

    def turn_of(number: int) -> int:
        return moments[max(0, number - 1)].turn  # the move that ends a turn belongs to it

    if leads[-1] == 0:
        return f"{who} led by as much as {best} gold, in turn {turn_of(leads.index(best))}."
    if worst >= 0:
        return f"{who} never fell behind, and led by {best} in turn {turn_of(leads.index(best))}."
    low = turn_of(leads.index(worst))
    for_good = turn_of(1 + max(number for number, lead in enumerate(leads) if lead <= 0))
    if low == for_good:
        return f"{who} came from {-worst} behind to take the lead for good in turn {low}."
    return f"{who} trailed by {-worst} in turn {low}, and led from turn {for_good} on."


def _best_turn(moments: Sequence[GameMoment], subjects: Sequence[str]) -> str:
    gains: Counter[tuple[int, int]] = Counter()
    for before, after in pairwise(moments):
        turn = before.turn
        for event in after.events:
            if isinstance(event, TurnBegan):
                turn = event.turn
            elif isinstance(event, GoldChanged):
                gains[event.seat, turn] += event.amount
    for (seat, turn), gain in (+gains).most_common(1):
        return f"{subjects[seat]} gained {gain} gold in turn {turn}, the most in any turn."
    return ""


def _sales(moments: Sequence[GameMoment], subjects: Sequence[str], you: int | None) -> str:
    totals = _totals(moments)
    first = you or 0
    mine, theirs = totals[_SALES, first], totals[_SALES, 1 - first]
    if not (mine or theirs):
        return ""
    return (
        f"{subjects[first]} earned {mine} gold from sales; {subjects[1 - first]} earned {theirs}."
    )
