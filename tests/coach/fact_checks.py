"""What each kind of fact claims, checked by playing both plans in real games.

Nothing here is shared with the code that finds the facts.
"""

from collections import Counter
from types import SimpleNamespace

from jambo_tui.engine import match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME

DEALS = 4
COUNTS = ("gold", "count", "short", "owned")  # figures that say nothing if they are 0


def after(game, moves):
    """The game once the moves are made and no reaction is played, and all that happened."""
    seat, game, events = game.to_move, match_support.asking_always(game), []
    for move in moves:
        events += game.play(move)
        if game.to_move == 1 - seat and match_support.awaits_reaction(game):
            events += game.play("pass")
    return game, events


def needs(card):
    return Counter(ware.name for ware in CARD_BY_NAME[card].wares)


class Played:
    """A plan, as it goes in the real game. Its `hand` is what it holds in other deals too."""

    def __init__(self, game, moves):
        seat = self.seat = game.to_move
        self.origin, self.moves, self.before = game, list(moves), game.view(seat)
        self.game, self.events = after(game, moves)
        self.view = self.game.view(seat)
        self.me, self.them = self.view.players[seat], self.view.players[1 - seat]
        self.hand = Counter(self.me.hand)
        for deal in range(1, DEALS):
            other, _ = after(self.before.sample(deal), moves)
            self.hand &= Counter(other.view(seat).players[seat].hand)
        self.new = len(self.me.hand) - self.hand.total()
        self.room = self.me.capacity - len(self.me.wares)
        self.ware_cards = [card for card in self.hand if CARD_BY_NAME[card].kind == "ware"]
        self.bid = int(moves[0][4:]) if moves[0].startswith("bid") else 0
        self.actions = sum(
            getattr(event, "decision", "") == "action" and event.verb != "end"
            for event in self.events
        )

    def missing(self, card):
        return needs(card) - Counter(self.me.wares)

    def can_sell(self, card):
        return card in self.hand and not self.missing(card)

    def gold(self, test):
        changes = [event for event in self.events if hasattr(event, "amount")]
        return sum(each.amount for each in changes if each.seat == self.seat and test(each))

    def gold_for(self, reason):
        return self.gold(lambda change: change.reason == reason)

    @property
    def spent(self):
        return -self.gold(lambda change: change.amount < 0)

    def holds_more(self, other, card):
        return self.hand[card] > other.hand[card]

    def gives_up(self, card):
        return f"discard {card}" in self.moves or f"give {card}" in self.moves


def goes_to_goal(plan, other, fact):
    table = plan.me.gold, plan.them.gold, len(plan.them.hand), len(plan.them.wares)
    stated = fact.gold, fact.their_gold, fact.their_cards, fact.their_wares
    return plan.view.last_turn and not other.view.last_turn and table == stated


def wins(plan, other, fact):
    score = plan.me.gold, plan.them.gold
    return plan.game.winner == plan.seat != other.game.winner and score == (
        fact.gold,
        fact.their_gold,
    )


def animals_in(plan):
    played = [move[5:] for move in plan.moves if move.startswith("play ")]
    return tuple(card for card in played if CARD_BY_NAME[card].kind == "animal")


def cannot_be_stopped(plan):
    is_defenceless = plan.before.ruleset.is_solo or not plan.before.players[1 - plan.seat].hand
    return is_defenceless or not animals_in(plan)


def draw_fits(plan, other, fact):
    game, _ = after(plan.origin, plan.moves)
    game.play(game.legal_moves()[-1])
    verbs = "buy", "sell", "play", "use"
    first = next(at for at, move in enumerate(other.moves) if move.startswith(verbs))
    is_enough = game.view(plan.seat).actions >= fact.count == other.actions
    return (
        plan.moves[-1] == "draw"
        and is_enough
        and other.moves[first] in map(str, game.legal_moves())
    )


def only_draws(plan, other):
    return plan.moves[-1] == "draw" != other.moves[-1]


def lot_brings_sale(plan, other, fact):
    lot = plan.view.decision
    is_available = fact.card in plan.hand or fact.card in lot.cards
    is_new = fact.card in lot.cards or plan.missing(fact.card)
    return is_available and is_new and not plan.missing(fact.card) - Counter(lot.wares)


def drafts(plan, other, fact):
    pool = plan.view.decision
    given = [
        len(getattr(event, "wares", "-"))
        for event in plan.events
        if hasattr(event, "source") and event.source.seat == 1 - plan.seat
        if event.target.zone == "table"
    ]
    is_first = pool.kind == "draft" and plan.game.to_move == plan.seat
    return is_first and (len(pool.cards + pool.wares), sum(given)) == (fact.count, fact.theirs)


def stops(plan, fact):
    return plan.before.decision.card == fact.card and plan.moves[0].startswith("play ")


def can_take(other, things):
    legal = set(map(str, other.game.legal_moves()))
    return bool(things) and all(f"take {thing}" in legal for thing in things)


def holds(fact, plan, other):
    fields = SimpleNamespace(card=next(iter(fact.cards), None), cards=fact.cards, wares=fact.wares)
    vars(fields).update(fact.figures)
    is_positive = all(figure > 0 for name, figure in fact.figures.items() if name in COUNTS)
    return is_positive and CHECKS[fact.kind](plan, other, fields)


# Each is given the plan, the other plan, and the fact.
CHECKS = {
    "wins": lambda p, o, f: wins(p, o, f) and cannot_be_stopped(p),
    "wins_unless_stopped": lambda p, o, f: wins(p, o, f) and f.cards == animals_in(p),
    "plays_on": lambda p, o, f: (
        (p.game.winner, o.game.winner) == (None, 1 - p.seat) and o.them.gold - o.me.gold == f.short
    ),
    "reaches_goal": goes_to_goal,
    "holds_back": lambda p, o, f: goes_to_goal(o, p, f),
    "more_gold": lambda p, o, f: p.me.gold - o.me.gold == f.gold,
    "sells": lambda p, o, f: all(
        p.moves.count(f"sell {card}") > o.moves.count(f"sell {card}") for card in f.cards
    ),
    "avoids_fee": lambda p, o, f: (p.gold_for("fee"), o.gold_for("fee")) == (0, -f.gold),
    "earns_bonus": lambda p, o, f: (p.gold_for("bonus"), o.gold_for("bonus")) == (f.gold, 0),
    "spends_less": lambda p, o, f: o.spent - p.spent == f.gold,
    "ready_to_sell": lambda p, o, f: (
        p.can_sell(f.card) and not o.can_sell(f.card) and CARD_BY_NAME[f.card].sell_price == f.gold
    ),
    "nearer_sale": lambda p, o, f: (
        f.card in p.hand
        and p.missing(f.card) == Counter(f.wares)
        and o.missing(f.card).total() > len(f.wares)
    ),
    "more_wares": lambda p, o, f: len(p.me.wares) - len(o.me.wares) == f.count,
    "more_spaces": lambda p, o, f: p.me.capacity - o.me.capacity == f.count,
    "room_to_buy": lambda p, o, f: f.card in p.hand and o.room < needs(f.card).total() <= p.room,
    "avoids_idle_purchase": lambda p, o, f: (
        all(f"buy {card}" in set(o.moves) - set(p.moves) for card in f.cards)
        and not any(map(o.can_sell, o.ware_cards))
    ),
    "holds_fitting_card": lambda p, o, f: (
        p.holds_more(o, f.card)
        and (needs(f.card).total(), p.missing(f.card).total()) == (f.count, f.count - f.owned)
    ),
    "holds_ware_card": lambda p, o, f: p.holds_more(o, f.card) and f.card in p.ware_cards,
    "holds_another_copy": lambda p, o, f: p.hand[f.card] > o.hand[f.card] > 0,
    "guards_utilities": lambda p, o, f: (
        f.card == "guard" and p.holds_more(o, "guard") and set(f.cards[1:]) == set(p.me.utilities)
    ),
    "guards_last_turn": lambda p, o, f: (
        p.view.last_turn and f.card == "guard" and (p.hand["guard"] > 0 == o.hand["guard"])
    ),
    "keeps_card": lambda p, o, f: (
        p.holds_more(o, f.card) and f.card in p.before.players[p.seat].hand
    ),
    "gains_card": lambda p, o, f: (
        p.holds_more(o, f.card) and p.hand[f.card] > p.before.players[p.seat].hand.count(f.card)
    ),
    "sheds_distant_card": lambda p, o, f: (
        p.gives_up(f.card) and o.holds_more(p, f.card) and p.missing(f.card).total() == f.count
    ),
    "sheds_spare_card": lambda p, o, f: (
        p.gives_up(f.card) and o.holds_more(p, f.card) and f.card in [*p.hand, *p.me.utilities]
    ),
    "new_cards": lambda p, o, f: (p.new, o.new) == (f.count, 0),
    "more_new_cards": lambda p, o, f: p.new - o.new == f.count,
    "lays_out": lambda p, o, f: f"play {f.card}" in p.moves and CHECKS["has_utility"](p, o, f),
    "has_utility": lambda p, o, f: p.me.utilities.count(f.card) > o.me.utilities.count(f.card),
    "their_gold": lambda p, o, f: o.them.gold - p.them.gold == f.gold,
    "their_wares": lambda p, o, f: len(o.them.wares) - len(p.them.wares) == f.count,
    "their_cards": lambda p, o, f: len(o.them.hand) - len(p.them.hand) == f.count,
    "their_utilities": lambda p, o, f: all(
        p.them.utilities.count(card) < o.them.utilities.count(card) for card in f.cards
    ),
    "draw_fits": draw_fits,
    "uses_idle_actions": lambda p, o, f: (
        o.moves[-1] == "end" and p.actions > o.actions and p.before.actions - o.actions == f.count
    ),
    "draws_instead": lambda p, o, f: only_draws(p, o) and CHECKS["uses_idle_actions"](p, o, f),
    "needs_actions": lambda p, o, f: p.actions == f.count > o.view.actions,
    "plays_at_once": lambda p, o, f: (
        p.moves.count(f"play {f.card}") > o.moves.count(f"play {f.card}")
        and bool({f"keep {f.card}", f"take {f.card}"} & set(p.moves))
    ),
    "saves_actions": lambda p, o, f: p.view.actions - o.view.actions == f.count,
    "seeks_ware_card": lambda p, o, f: only_draws(p, o) and not p.ware_cards,
    "seeks_sale": lambda p, o, f: only_draws(p, o) and not any(map(p.can_sell, p.ware_cards)),
    "draws_first": lambda p, o, f: (
        only_draws(p, o) and (o.moves[-1] == "end" or o.view.phase == "playing")
    ),
    "sells_first": lambda p, o, f: o.view.turn == o.before.turn and CHECKS["sells"](p, o, f),
    "picks_card": lambda p, o, f: (
        p.game.to_move == p.seat and len(p.view.decision.cards) == f.count
    ),
    "saves_bid": lambda p, o, f: p.moves[0] == "pass" and o.bid == f.gold,
    "bids_less": lambda p, o, f: p.bid > 0 and o.bid - p.bid == f.gold,
    "cannot_be_outbid": lambda p, o, f: (
        list(map(str, p.game.legal_moves())) == ["pass"] and p.them.gold == f.their_gold
    ),
    "raises_price": lambda p, o, f: (
        p.bid > o.bid and str(p.game.legal_moves()[0]) == f"bid {f.gold}"
    ),
    "contests_lot": lambda p, o, f: (
        p.bid > 0
        and o.moves[0] == "pass"
        and (
            after(o.origin, ["pass"])[0].view(0).players[1 - p.seat].gold
            == p.before.players[1 - p.seat].gold - f.gold
            or o.view.decision.name == "last-call"
        )
    ),
    "lot_brings_sale": lot_brings_sale,
    "bids_for": lambda p, o, f: (
        p.moves[-1] == f"bid {f.gold}"
        and (p.view.decision.cards, p.view.decision.wares) == (f.cards, f.wares)
    ),
    "drafts": drafts,
    "shields_hand": lambda p, o, f: stops(p, f) and can_take(o, p.me.hand),
    "shields_wares": lambda p, o, f: (
        stops(p, f) and can_take(o, p.me.wares) and len(p.me.wares) == f.count
    ),
    "shields_utilities": lambda p, o, f: (
        stops(p, f) and can_take(o, f.cards[1:]) and f.cards[1:] == p.me.utilities
    ),
    "saves_reaction": lambda p, o, f: p.holds_more(o, f.card) and o.moves[0] == f"play {f.card}",
    "stops_card": lambda p, o, f: stops(p, f),
}
