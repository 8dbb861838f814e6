"""Reads a line as it is printed, and checks it by making the printed moves in the real game.

Nothing here asks the coach what it meant: every name and number comes from the text.
"""

import re
from collections import Counter
from math import comb
from types import SimpleNamespace

from jambo_tui.engine import match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.events import DECK, CardMoved, GoldChanged

WARES = ("trinket", "hide", "tea", "silk", "fruit", "salt")
PRINTED = {name if card.kind == "ware" else card.title: name for name, card in CARD_BY_NAME.items()}
CARD = "|".join(sorted(PRINTED, key=len, reverse=True))


def cards_in(text):
    return [PRINTED[each] for each in re.findall(CARD, text)]


def wares_in(text):
    found = re.findall(rf"(?:(\d) )?({'|'.join(WARES)})", re.sub(CARD, "", text))
    return Counter(ware for count, ware in found for _ in range(int(count or 1)))


def kind(card):
    return CARD_BY_NAME[card].kind


def lacks(card, player):
    return Counter(ware.name for ware in CARD_BY_NAME[card].wares) - Counter(player.wares)


def ware_cards(player):
    return [card for card in player.hand if kind(card) == "ware"]


def sellable(cards, player):
    return [card for card in cards if kind(card) == "ware" and not lacks(card, player)]


def price(card):
    return CARD_BY_NAME[card].sell_price


def size(player):
    return len(player.hand) + len(player.wares) + len(player.utilities)


def unseen(game, seat):
    view = game.view(seat)
    hand, deck = match_support.hidden_from(game, seat)
    known = Counter([*view.deck, *view.players[1 - seat].hand])
    return list((Counter(hand + deck) - known).elements())


class Played:
    """Nobody reacts or outbids, and of cards that turn up the first is kept."""

    def __init__(self, game, moves):
        self.seat, self.start, self.moves = game.to_move, game.view(game.to_move), list(moves)
        self.game = match_support.asking_always(game)
        self.log, self.gold = [], Counter()
        for move in moves:
            before, events = self.game.copy(), self._play(move)
            while (answer := self._unspoken(move, moves[len(self.log) + 1 :])) is not None:
                events += self._play(answer)
            own = [e for e in events if isinstance(e, GoldChanged) and e.seat == self.seat]
            for change in own:
                self.gold[change.reason] += change.amount
            gain = sum(change.amount for change in own)
            views = {"before": before.view(self.seat), "after": self.game.view(self.seat)}
            self.log.append(SimpleNamespace(move=move, game=before, gain=gain, **views))
        self.end = self.game.view(self.seat)
        self.me, self.them = self.end.players[self.seat], self.end.players[1 - self.seat]
        self.now, self.them_now = self.start.players[self.seat], self.start.players[1 - self.seat]
        self.need = self.me.gold - self.them.gold
        self.actions = sum(s.before.decision.kind == "action" and s.move != "end" for s in self.log)

    def _play(self, move):
        self.last = move
        return self.game.play(move)

    def _unspoken(self, move, rest):
        decision = self.game.view(self.seat).decision
        if decision is None or self.last != move:
            return None
        if self.game.to_move != self.seat:
            is_bid = move.startswith("bid") and decision.is_free_bid
            return "pass" if decision.is_reaction or is_bid else None
        legal = [str(each) for each in self.game.legal_moves()]
        is_pick = decision.name in ("draw", "scale", "psychic")
        return legal[0] if is_pick and not set(rest[:1]) & set(legal) else None

    def count(self, verb):
        return sum(move.split()[0] == verb for move in self.moves)

    def step(self, move):
        return next(each for each in self.log if each.move == move)

    def pooled(self, move):
        """What the player and the opponent put into a draft."""
        step = self.step(move)
        mine, theirs = (
            size(step.before.players[seat]) - size(step.after.players[seat])
            for seat in (self.seat, 1 - self.seat)
        )
        return mine - (move != "pass"), theirs

    def filled(self):
        step = self.step("choose draw")
        return 5 - len(step.before.players[self.seat].hand)

    def discount(self, card):
        later = self.moves[self.moves.index(f"play {card}") :]
        return 2 * sum(move.split()[0] in ("buy", "sell") for move in later)

    def outs(self, player):
        return len(sellable(unseen(self.log[0].game, self.seat), player))

    def outs_at_draw(self):
        """For the wares that are held when a new card first comes into the hand."""
        known = self.start.deck.index(None)
        deep = len(self.start.deck) - known
        step = next(
            s
            for s in self.log
            if len(s.after.deck) < deep
            and s.after.players[self.seat].hand != s.before.players[self.seat].hand
        )
        return self.outs(step.after.players[self.seat])

    @property
    def bid(self):
        return int(self.moves[0].split()[1]) if self.moves[0] != "pass" else 0


def check_line(game, moves, words, ending):
    """The words name every move and no hidden card, and the figures are what the moves lead to."""
    line, view = Played(game, moves), game.view(game.to_move)
    for step in line.log:
        verb, _, subject = step.move.partition(" ")
        is_forced = len(step.game.legal_moves()) == 1
        if subject in CARD_BY_NAME:
            assert subject in cards_in(words), step.move
        elif verb in ("draw", "end") and not (verb == "end" and not step.before.actions):
            assert {"draw": "draw a card", "end": "end the turn"}[verb] in words.lower(), step.move
        elif (subject in WARES and not is_forced) or verb == "bid":
            assert subject in re.sub(CARD, "", words), step.move
    assert set(cards_in(words)) <= in_sight(view)
    gold, cards, wares = map(
        int, re.match(r"(\d+) gold, (\d+) card.*?, (\d+) ware", ending).groups()
    )
    assert (gold, cards, wares) == (line.me.gold, len(line.me.hand), len(line.me.wares))
    assert int((re.search(r"(\d+) utilit", ending) or [0, 0])[1]) == len(line.me.utilities)
    if left := re.search(r"(\d) actions? left", ending):
        assert int(left[1]) == line.end.actions
    if odds := re.search(r"\((\d+)% for a (ware card|card you can sell)\)", words):
        assert abs(int(odds[1]) - 100 * _odds(line, odds[2] == "ware card")) < 0.501
    return line


def _odds(line, of_any_ware_card):
    """For the first move that turns up cards which the player does not know."""
    for step in line.log:
        game, after = step.game.copy(), step.after.players[line.seat]
        moved = [each for each in game.play(step.move) if isinstance(each, CardMoved)]
        looked = game.view(line.seat).decision
        shown = len(looked.cards) if looked and looked.name in ("draw", "scale", "psychic") else 0
        drawn = shown or sum(e.source == DECK and e.target.seat != 1 - line.seat for e in moved)
        if drawn and step.before.deck[0] is None:
            cards = unseen(step.game, line.seat)
            wanted = [card for card in cards if kind(card) == "ware"]
            if step.before.decision.name == "supplies":
                cards, drawn = wanted, 1
            wanted = wanted if of_any_ware_card else sellable(wanted, after)
            return 1 - comb(len(cards) - len(wanted), drawn) / comb(len(cards), drawn)
    raise AssertionError("odds without a draw")


def in_sight(view):
    cards = [*view.deck, *view.discard, *view.decision.cards, view.decision.card]
    return {*cards, *(card for each in view.players for card in (*each.hand, *each.utilities))}
