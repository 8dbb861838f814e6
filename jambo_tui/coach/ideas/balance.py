"""Ideas about what two lines end on, when one has more of a thing and less of another."""

from collections import Counter

from jambo_tui.coach import guide_figures
from jambo_tui.coach.ideas.idea import ONE_SALE, Idea, Ideas
from jambo_tui.coach.projection import Projection
from jambo_tui.engine.rules.turn import BONUS_ACTIONS
from jambo_tui.text.plans import listed
from jambo_tui.text.spans import plural


def trade_off(line: Projection, other: Projection) -> Ideas:
    """By the guide's figures, rounded as they are said."""
    me, otherwise = line.me, other.me
    is_alike = len(me.utilities) >= len(otherwise.utilities) and me.stands >= otherwise.stands
    is_gift = line.them.gold > other.them.gold or len(line.them.hand) > len(other.them.hand)
    if is_gift or not (is_alike and line.stops_like(other)) or line.start.ruleset.is_solo:
        return
    gains, costs = _holdings(line) - _holdings(other), _holdings(other) - _holdings(line)
    if costs and _worth(gains, line) > _worth(costs, line):
        yield Idea.of("trades_up", gains=_valued(gains, line), costs=_valued(costs, line))
    elif gains.keys() == {"action"} and not costs:
        yield Idea.of("wastes_actions", count=gains["action"])
    elif gains and not costs:
        yield Idea.of("gains_outright", gains=_amounts(gains))


def free_gold(line: Projection, other: Projection) -> Ideas:
    """A Dancer's card sets its price."""
    if line.first.decision.name == "dancer-discard" and line.me.gold > other.me.gold:
        yield from trade_off(line, other)


def _holdings(line: Projection) -> Counter[str]:
    me, actions = line.me, 0 if line.is_over else line.end.actions
    return Counter(gold=me.gold, card=len(me.hand), ware=len(me.wares), action=actions)


def _worth(things: Counter[str], line: Projection) -> int:
    goods = (
        n * guide_figures.worth(name, line.start) for name, n in things.items() if name != "gold"
    )
    return things["gold"] + round(sum(goods))


def _valued(things: Counter[str], line: Projection) -> str:
    is_gold = things.keys() == {"gold"}
    return _amounts(things) + ("" if is_gold else f" (worth about {_worth(things, line)})")


def _amounts(things: Counter[str]) -> str:
    texts = [
        f"{n} more gold" if name == "gold" else plural(n, f"more {name}")
        for name, n in things.items()
    ]
    return "".join(map(str, listed(texts)))


def bonus(line: Projection, other: Projection) -> Ideas:
    is_too_late = other.is_over or other.end.actions < BONUS_ACTIONS
    gold = line.gold_from("bonus")
    if gold and is_too_late and not other.gold_from("bonus") and line.me.gold > other.me.gold:
        yield Idea.of("earns_bonus", gold=gold)


def near_the_goal(line: Projection, other: Projection) -> Ideas:
    goal, gain = line.start.ruleset.goal, line.me.gold - other.me.gold
    if gain > 0 and 0 < (short := goal - line.me.gold) <= ONE_SALE // 2 and other.is_settled:
        yield Idea.of("keeps_gold_for_goal", short=short, other_short=short + gain)
    short = goal - line.them.gold
    has_more = len(line.me.hand) > len(other.me.hand) and line.is_settled and other.is_settled
    if 0 < short <= ONE_SALE and has_more and line.me.gold < goal:
        yield Idea.of("keeps_cards_for_last_turn", short=short)
