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
        gold_lead(moments, names, you),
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


def gold_lead(moments: Sequence[GameMoment], names: Sequence[str], you: int | None) -> str:
    """Who led as the turns ended. It is about you, or else about the side with more gold."""
    # The move that ends a turn belongs to it.
    gaps = {before.turn: after.gold[0] - after.gold[1] for before, after in pairwise(moments)}
    if len({moments[0].gold[0] - moments[0].gold[1], *gaps.values()}) == 1:
        return ""
    last = gaps[max(gaps)]
    richer = int((last or max(gaps.values(), key=abs)) < 0)
    leads = {turn: -gap if richer else gap for turn, gap in gaps.items()}
    who = names[richer] if you is None else "You"
    led, trailed = ("led", "trailed") if you in (None, richer) else ("trailed", "led")
    high, low = max(leads, key=leads.__getitem__), min(leads, key=leads.__getitem__)
    if not leads[high]:
        return ""
    if not last or leads[low] >= 0:
        return f"{who} {led} by as much as {leads[high]} gold, after turn {high}."
    for_good = 1 + max(turn for turn, lead in leads.items() if lead <= 0)
    then = "in the end" if for_good == max(leads) else f"from turn {for_good} on"
    return f"{who} {trailed} by {-leads[low]} gold after turn {low}, but {led} {then}."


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
