"""Who is really ahead, and what an auction's lot is worth: the analyst's gold in words."""

from jambo_tui.coach.lines import utilities
from jambo_tui.engine import View
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.plans import listed
from jambo_tui.text.spans import plural

_NOTICEABLE = 3  # gold
_MOST_OF_A_TURN = 3  # actions


def standing(view: View, true_lead: int, is_past: bool = False) -> list[Part]:
    """The lead in gold, what the rest is worth beside it, and the two together."""
    seat = view.seat or 0
    lead = view.players[seat].gold - view.players[1 - seat].gold
    edge = true_lead - lead
    leads, trails, are = ("led", "trailed", "were") if is_past else ("lead", "trail", "are")
    gold = f"You {leads if lead > 0 else trails} by {abs(lead)} gold"
    gold = gold if lead else f"You {are} level in gold"
    if abs(edge) < _NOTICEABLE:
        return [f"{gold}, and all else {'was' if is_past else 'is'} about even."]
    richer = seat if edge > 0 else 1 - seat
    owners = ("your", "theirs") if edge > 0 else ("their", "yours")
    goods = _goods(view, richer)
    is_one = len(goods) == 1 and not str(goods[0]).endswith("s")
    verb = ("was" if is_past else "is") if is_one else are
    worth = f" {verb} worth about {abs(edge)} more than {owners[1]}"
    total = f"you {are} about {abs(true_lead)} {'ahead' if true_lead > 0 else 'behind'}"
    total = total if abs(true_lead) > 1 else f"you {are} about even"
    head = f"{gold}, {'and' if lead * edge > 0 else 'but'} {owners[0]} "
    return [head, *listed(goods), worth, f": really {total}." if lead else "."]


def lot_worth(view: View, worth: int) -> list[Part]:
    decision = view.decision
    assert decision is not None
    cards = [Mention("card", card) for card in decision.cards if card]
    lot = listed([*cards, *(Mention("ware", ware) for ware in decision.wares)])
    gold = f"about {worth} gold" if worth else "next to nothing"
    return ["This lot (", *lot, f") is worth {gold} to you."]


def _goods(view: View, seat: int) -> list[Part]:
    player = view.players[seat]
    counts = {"card": len(player.hand), "ware": len(player.wares)}
    goods: list[Part] = [plural(count, noun) for noun, count in counts.items() if count]
    if len(player.utilities) == 1:
        goods.append(Mention("card", player.utilities[0]))
    elif player.utilities:
        goods.append(utilities(len(player.utilities)))
    # Having the turn is worth a few gold too.
    if (view.active == seat) == (view.actions >= _MOST_OF_A_TURN):
        goods.append(plural(view.actions, "action") if view.active == seat else "coming turn")
    return goods or ["prospects"]
