"""Following a game by its events alone, with no knowledge of the rules."""

from jambo_tui.engine import events
from jambo_tui.engine.rules.variants import RULESETS


class EventTracker:
    def __init__(self, position):
        self.turn = {field: position[field] for field in ("active", "last_turn", "winner")}
        self.gold = [side["gold"] for side in position["players"]]
        self.is_solo = RULESETS[position["variant"]].is_solo
        self.cards = {events.TABLE: []}  # each from the top down
        self.cards[events.DECK] = list(position["deck"])
        self.cards[events.DISCARD] = list(position["discard"])
        self.wares = {events.TABLE: []}
        for seat, side in enumerate(position["players"]):
            self.cards[events.HAND[seat]] = list(side["hand"])
            self.cards[events.UTILITIES[seat]] = list(side["utilities"])
            self.cards[events.STANDS[seat]] = ["stand"] * side["stands"]
            self.wares[events.STANDS[seat]] = list(side["wares"])

    def apply(self, event):
        match event:
            case events.CardMoved():
                self.cards[event.source].remove(event.card)
                pile = self.cards[event.target]
                pile.insert(len(pile) if event.beneath else 0, event.card)
            case events.Shuffled():
                assert sorted(event.order) == sorted(self.cards[events.DISCARD])
                self.cards[events.DECK] += event.order
                self.cards[events.DISCARD] = []
            case events.WaresMoved():
                self._move_wares(event)
            case events.GoldChanged():
                self.gold[event.seat] += event.amount
            case events.TurnBegan():
                self.turn.update(active=event.seat, last_turn=event.last)
            case events.GameEnded():
                self.turn.update(winner=event.winner)

    def _move_wares(self, event):
        for ware in event.wares:
            if event.source != events.SUPPLY:
                self.wares[event.source].remove(ware)
            if event.target != events.SUPPLY:
                self.wares[event.target].append(ware)

    def summary(self):
        ordered = [events.DECK, events.DISCARD, *([events.HAND[1]] if self.is_solo else [])]
        cards = [
            names if place in ordered else sorted(names) for place, names in self.cards.items()
        ]
        return self.turn, self.gold, cards, [sorted(names) for names in self.wares.values()]
