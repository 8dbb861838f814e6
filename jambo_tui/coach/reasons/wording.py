"""A reason in a player's words. "You" is whoever had the choice."""

from collections.abc import Iterator, Sequence
from string import Formatter

from jambo_tui.coach.advice import Verdict
from jambo_tui.coach.reasons.fact import Fact
from jambo_tui.coach.reasons.reason import Reason
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.plan_wording import listed
from jambo_tui.text.spans import plural

_SHARED_START = "leaves you "  # said once for two facts
_THEIR_TABLE = "while they have {their_gold} gold, {their_cards:card} and {their_wares:ware}"

# What each kind of fact says of a plan. `{count:ware}` is a figure with its noun. `{card}` is the
# first of its cards, `{gist}` what that does, and `{others}` the rest.
PHRASES = {
    # The ending
    "wins": "wins the game, with {gold} gold to {their_gold}",
    "wins_unless_stopped": "wins with {gold} gold to {their_gold}, unless they stop your {things}",
    "plays_on": "plays on, where {rival} loses the game by {short} gold",
    "reaches_goal": f"goes to {{gold}} and starts the last turn {_THEIR_TABLE}",
    "holds_back": f"avoids starting the last turn at {{gold}} {_THEIR_TABLE}",
    # Gold, wares and space
    "more_gold": "leaves you {gold} more gold",
    "sells": "gets {things} sold this turn",
    "avoids_fee": "avoids the {gold} gold fee for the last space",
    "earns_bonus": "earns the {gold} gold for unused actions",
    "spends_less": "spends {gold} gold less",
    "ready_to_sell": "sets up a sale of {card} for {gold}",
    "nearer_sale": "gets you closer to selling {card} (only {wares} to go)",
    "more_wares": "leaves you {count:more ware}",
    "more_spaces": "gives you {count:more space}",
    "room_to_buy": "leaves room to buy {card}",
    "avoids_idle_purchase": "avoids buying {things}, after which no card of yours could sell",
    # Cards
    "holds_fitting_card": "leaves you {card} with {owned} of its {count} wares",
    "holds_ware_card": "leaves you {card} to trade with",
    "holds_another_copy": "leaves you another {card} to trade with",
    "guards_utilities": "keeps a {card} for your {others}",
    "guards_last_turn": "keeps a {card} for their last turn",
    "keeps_card": "keeps your {card} ({gist})",
    "gains_card": "adds {card} ({gist}) to your hand",
    "sheds_distant_card": "drops {card}, for which you lack {count:ware}",
    "sheds_spare_card": "drops {card}, of which you have another",
    "new_cards": "brings you {count:new card}",
    "more_new_cards": "brings you {count:more new card}",
    "lays_out": "gives you {card} ({gist}) to use every turn",
    "has_utility": "leaves {card} ({gist}) on your table",
    "their_gold": "leaves them {gold} gold less",
    "their_wares": "leaves them {count:ware} fewer",
    "their_cards": "leaves them {count:card} fewer",
    "their_utilities": "leaves them without their {things}",
    # Actions and drawing
    "draw_fits": "looks at a new card, with time left for the {count:action} of {rival}",
    "uses_idle_actions": "puts more actions to work, where {rival} leaves {count} unused",
    "draws_instead": "looks for a useful card, where {rival} leaves {count:action} unused",
    "needs_actions": "takes {count:action}, which would no longer fit after {rival}",
    "plays_at_once": "gets {card} ({gist}) into play at once",
    "saves_actions": "leaves you {count:more action}",
    "seeks_ware_card": "looks for a ware card, as you hold none",
    "seeks_sale": "looks for a card that sells your wares, as none of yours does",
    "draws_first": "draws while you still may",
    "sells_first": "makes sure of selling {things}, which {rival} puts off",
    "picks_card": "gives you the pick of {count:card}",
    # Auctions, drafts and reactions
    "saves_bid": "saves the {gold} gold that {rival} bids",
    "bids_less": "offers {gold} gold less for the same lot",
    "cannot_be_outbid": "cannot be outbid, as they have only {their_gold} gold",
    "raises_price": "makes them pay at least {gold} to outbid you",
    "contests_lot": "keeps them from getting the lot for {gold} gold",
    "lot_brings_sale": "bids for a lot that would let you sell {card}",
    "bids_for": "may get you {things} for {gold} gold",
    "drafts": "gives you first pick of {count} things, of which {theirs} were theirs",
    "shields_hand": "shields your hand from their {card}",
    "shields_wares": "shields your {count:ware} from their {card}",
    "shields_utilities": "shields your {others} from their {card}",
    "saves_reaction": "saves your {card} for later",
    "stops_card": "stops their {card} ({gist})",
}


def wordings(reason: Reason, rival: str, subject: str = "It") -> Iterator[list[Part]]:
    """The reason in full, and then ever shorter. `subject` and `rival` name the two plans."""
    if reason.drawback is not None:
        though = [f", though {rival} ", *_phrase(reason.drawback, "it")]
        yield _sentences(reason, reason.facts, subject, rival, though)
    for count in range(len(reason.facts), 0, -1):
        yield _sentences(reason, reason.facts[:count], subject, rival)
    if not reason.facts or reason.margin != "chance":
        yield _sentences(reason, (), subject, rival)


def in_words(reason: Reason, rival: str, subject: str = "It") -> str:
    return "".join(map(str, next(wordings(reason, rival, subject))))


def rival_in(verdict: Verdict) -> str:
    """What to call the plan that a verdict's best one is compared with."""
    if not verdict.is_best:
        return "the move played"
    return "the obvious move" if verdict.is_hard_to_find else "the next best"


def _sentences(
    reason: Reason, facts: Sequence[Fact], subject: str, rival: str, though: Sequence[Part] = ()
) -> list[Part]:
    margin = {
        "chance": "",
        "gold": f"Much the same chance, but worth about {reason.gold} gold more.",
        "none": f"About as good as {rival}.",
        "moot": "The choice hardly matters.",
    }[reason.margin]
    if not facts:
        return [margin or f"{subject} did better when the coach played on, for no single reason."]
    told, previous = _phrase(facts[0], rival), PHRASES[facts[0].kind]
    for fact in facts[1:]:
        start, *rest = _phrase(fact, rival)
        if previous.startswith(_SHARED_START) and "{card}" not in previous:
            start = str(start).removeprefix(_SHARED_START)
        told += [", and " if "," in previous else " and ", start, *rest]
    return [f"{margin} {subject} ".lstrip(), *told, *though, "."]


def _phrase(fact: Fact, rival: str) -> list[Part]:
    cards = [Mention("card", name) for name in fact.cards]
    wares = [Mention("ware", name) for name in fact.wares]
    fields: dict[str, Sequence[Part]] = {
        "rival": [rival],
        "things": listed([*cards, *wares]),
        "card": cards[:1],
        "gist": [CARD_BY_NAME[name].gist for name in fact.cards[:1]],
        "others": listed(cards[1:]),
        "wares": listed(wares),
    }
    parts: list[Part] = []
    for text, field, noun, _ in Formatter().parse(PHRASES[fact.kind]):
        parts.append(text)
        if field is None:
            break
        if field in fact.figures:
            parts.append(plural(fact.figures[field], noun) if noun else str(fact.figures[field]))
        else:
            parts += fields[field]
    return parts
