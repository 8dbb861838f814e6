"""Reads a reason as it is printed, and checks it by making the printed moves in the real game.

Nothing here asks the coach what it meant: every name and number comes from the text.
"""

import re
from collections import Counter
from math import comb
from types import SimpleNamespace

from jambo_tui.coach.guide_figures import LATE_FROM, shipped
from jambo_tui.coach.ideas.sentences import SENTENCES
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


def read(sentence):
    """The kind of a printed sentence, and the names and numbers in it."""
    for name, template in SENTENCES.items():
        pattern = re.sub(
            r"<(\w+)(:[\w ]+)?>", r"(?P<\1>.+?)", re.sub(r"([().])", r"\\\1", template)
        )
        if found := re.fullmatch(pattern, sentence):
            said = {key: _value(key, text) for key, text in found.groupdict().items()}
            return name, SimpleNamespace(**said)
    raise AssertionError(f"no sentence reads like {sentence!r}")


def _value(key, text):
    if key in ("card", "cards", "rest"):
        return cards_in(text)[0] if key == "card" else cards_in(text)
    return wares_in(text) if key == "wares" else text if key == "gist" else int(text.split()[0])


def check_sentence(sentence, better, other):
    """Returns its kind."""
    view, worth = better.start, None
    if lot := re.match(
        r"This lot \((.+?)\) is worth (?:about (\d+) gold|next to nothing) to you\. ?", sentence
    ):
        assert set(cards_in(lot[1])) == set(view.decision.cards)
        assert wares_in(lot[1]) == Counter(view.decision.wares)
        sentence, worth = sentence[lot.end() :], int(lot[2] or 0)
    if not sentence:
        return None
    name, said = read(sentence)
    said.worth = worth
    assert set(cards_in(sentence)) <= in_sight(view)
    assert not hasattr(said, "gist") or said.gist == CARD_BY_NAME[said.card].gist
    assert CHECKS[name](said, better, other), (sentence, better.moves, other.moves)
    return name


def _finishes(s, line):
    held = len(line.them.hand), len(line.them.wares)
    return line.end.last_turn and (s.need, s.their_cards, s.their_wares) == (line.need, *held)


def _wins(s, a, b):
    return a.end.winner == a.seat != b.end.winner and (s.gold, s.their_gold) == (
        a.me.gold,
        a.them.gold,
    )


def _sells(card, s, a, b):
    return a.step(f"sell {card}").gain == s.gold and a.count("sell") > 0


def _one_short(s, player):
    return lacks(s.card, player) == s.wares and s.wares.total() == 1 and s.gold == price(s.card)


def _ready(s, a, b):
    is_new = (
        s.card not in sellable(b.me.hand, b.me) or "draw" in b.moves or b.end.deck != a.end.deck
    )
    return s.card in sellable(a.me.hand, a.me) and s.gold == price(s.card) and is_new


def _subject(line):
    return line.moves[0].partition(" ")[2]


def _gives_up(card, line):
    return f"discard {card}" in line.moves or f"give {card}" in line.moves


def _stops(s, a, b):
    return (
        a.moves[0].startswith("play") and b.moves[0] == "pass" and a.start.decision.card == s.card
    )


def _draws(line):
    return len(line.end.deck) < len(line.start.deck) or len(line.start.deck) < 8


def _unused(line):
    return line.step("end").before.actions


def _position(line):
    held = [(each.gold, each.hand, each.wares, sorted(each.utilities)) for each in line.end.players]
    return held, line.end.actions


def _new_cards(line):
    """What the hand gains from the deck."""
    gains = (
        len(s.after.players[line.seat].hand)
        - len(s.before.players[line.seat].hand)
        + s.move.startswith("discard")
        for s in line.log
        if s.before.deck != s.after.deck
    )
    return sum(gains)


def _is_stronger(s, a, b):
    stage = "early" if max(a.now.gold, a.them_now.gold) < LATE_FROM else "late"
    worth, less = (shipped().figures[f"worth/{card}/{stage}"].value for card in (s.card, *s.rest))
    return worth > less and s.card in (*a.me.hand, *a.me.utilities)


# Each gets what was said, the better line and the other.
CHECKS = {
    "same_result": lambda s, a, b: _position(a) == _position(b),
    "hopeless": lambda s, a, b: a.start.last_turn and a.seat not in (a.end.winner, b.end.winner),
    "acts_first": lambda s, a, b: (
        a.end.decision.card == b.end.decision.card == s.card
        and a.end.actions == s.count > s.other_count == b.end.actions
    ),
    "more_draws": lambda s, a, b: _new_cards(a) == s.count > s.other_count == _new_cards(b),
    "picks_refill": lambda s, a, b: (
        s.card == _subject(a) == "tribal-elder" and s.count == len(a.now.hand) < 5
    ),
    "picks_draft": lambda s, a, b: (
        s.card == _subject(a) == "ape" and len(a.now.hand) == s.count < s.theirs == len(a.them.hand)
    ),
    "picks_effect": lambda s, a, b: (
        [s.card, *s.rest] == [_subject(a), _subject(b)]
        and s.count == lacks(s.rest[0], a.now).total() > 1
    ),
    "picks_only_copy": lambda s, a, b: (
        [s.card, *s.rest] == [_subject(a), _subject(b)]
        and a.start.decision.cards.count(s.card) == 1 < a.start.decision.cards.count(s.rest[0])
    ),
    "keeps_cards_for_last_turn": lambda s, a, b: (
        s.short == 60 - a.them.gold > 0 and len(a.me.hand) > len(b.me.hand)
    ),
    "looks_and_plays_on": lambda s, a, b: _draws(a) and b.moves[0] in a.moves[1:],
    "skips_wasted_draw": lambda s, a, b: (
        "draw" in b.moves
        and "draw" not in a.moves
        and a.filled() > b.filled()
        and len(a.me.hand) == len(b.me.hand)
    ),
    "keeps_needed_ware": lambda s, a, b: (
        s.card in a.me.hand
        and all(ware in a.now.wares for ware in s.wares)
        and set(s.wares) == set(lacks(s.card, b.me) - lacks(s.card, a.me)) != set()
    ),
    "avoids_idle_ware": lambda s, a, b: (
        s.wares == Counter(b.me.wares) - Counter(a.me.wares)
        and s.gold == a.me.gold - b.me.gold
        and all(lacks(card, b.me).total() > 1 for card in ware_cards(b.me) if card in b.now.hand)
    ),
    "avoids_even_draft": lambda s, a, b: (
        b.pooled(f"play {s.card}") == (s.count, s.theirs) and s.count >= s.theirs
    ),
    "lets_them_draw": lambda s, a, b: len(a.them.hand) - 2 == s.count == len(b.them.hand),
    "pays_them_off": lambda s, a, b: len(a.them.hand) == s.count and a.me.gold < b.me.gold,
    "stronger_utility": _is_stronger,
    "wastes_better_prices": lambda s, a, b: s.card in a.me.hand and not b.discount(s.card),
    "sells_without_buying": lambda s, a, b: (
        f"buy {s.card}" in b.moves
        and not a.count("buy")
        and a.count("sell") == b.count("sell") > 0
        and a.me.gold - b.me.gold == s.gold > 0
    ),
    "saves_seller": lambda s, a, b: (
        s.card in a.me.hand and f"play {s.card}" in b.moves and f"sell {s.rest[0]}" in a.moves
    ),
    "attacks_and_sells_later": lambda s, a, b: (
        any(kind(m.split()[1]) == "animal" for m in a.moves if m.startswith("play"))
        and f"sell {s.card}" in b.moves
        and s.card in sellable(a.me.hand, a.me)
        and s.gold == price(s.card)
    ),
    "thins_utilities": lambda s, a, b: (
        s.card == "snake"
        and s.count < s.theirs
        and [s.count, s.theirs]
        == [len(a.step("play snake").before.players[p].utilities[1:]) for p in (a.seat, 1 - a.seat)]
    ),
    "gains_either_way": lambda s, a, b: s.card == "cheetah" and "play cheetah" in a.moves,
    "wins": _wins,
    "wins_unless_stopped": lambda s, a, b: (
        _wins(s, a, b) and all(kind(c) == "animal" and f"play {c}" in a.moves for c in s.cards)
    ),
    "long_shot": lambda s, a, b: b.end.winner == 1 - a.seat and s.short == -b.need and _draws(a),
    "reaches_goal": lambda s, a, b: _finishes(s, a) and not b.end.last_turn,
    "holds_back": lambda s, a, b: _finishes(s, b) and not a.end.last_turn,
    "raises_target": lambda s, a, b: a.end.last_turn and a.need == s.need > s.other_need == b.need,
    "guards_last_turn": lambda s, a, b: (
        a.end.last_turn and s.card in a.me.hand and _gives_up(s.card, b)
    ),
    "draws_before_selling": lambda s, a, b: a.moves[0] == "draw" and a.count("sell"),
    "draws_and_sells_later": lambda s, a, b: (
        a.moves[0] == "draw"
        and f"sell {s.card}" in b.moves
        and s.card in sellable(a.me.hand, a.me)
        and s.gold == price(s.card)
    ),
    "draws_first": lambda s, a, b: a.moves[0] == "draw" and set(b.moves) - {"end"} <= set(a.moves),
    "draws_for_free": lambda s, a, b: a.moves == ["draw"] and a.end.actions >= 2,
    "draws_instead": lambda s, a, b: a.moves == ["draw"] and b.moves == ["end"],
    "seeks_ware_card": lambda s, a, b: "draw" in a.moves and not ware_cards(a.now),
    "seeks_sale": lambda s, a, b: (
        "draw" in a.moves and s.count == len(a.now.wares) and not sellable(a.now.hand, a.now)
    ),
    "refills_hand": lambda s, a, b: a.moves[0] == "draw" and s.count == len(b.me.hand),
    "needs_every_action": lambda s, a, b: (
        b.moves[0] == "draw" and a.actions == s.count == a.start.actions
    ),
    "only_before_drawing": lambda s, a, b: (
        a.moves[0] == f"use {s.card}" and b.log[0].after.why_not(a.moves[0])
    ),
    "looks_first": lambda s, a, b: (
        _draws(a) and a.moves != b.moves and set(a.moves) ^ set(b.moves) <= {"end"}
    ),
    "stocks_first": lambda s, a, b: a.outs_at_draw() == s.count > s.other_count == b.outs_at_draw(),
    "saves_actions": lambda s, a, b: (
        a.end.actions == s.count > s.other_count == b.end.actions
        and a.end.turn == b.end.turn == a.start.turn
        and _draws(a)
    ),
    "uses_spare_actions": lambda s, a, b: _unused(b) == s.count and len(a.me.hand) > len(b.me.hand),
    "more_cards": lambda s, a, b: len(a.me.hand) == s.count > s.other_count == len(b.me.hand),
    "replaces_cards": lambda s, a, b: (
        _draws(a)
        and s.count
        == sum(
            _gives_up(c, a) and min(a.now.hand.count(c), a.moves.count(f"discard {c}"))
            for c in set(a.now.hand)
        )
    ),
    "picks_of_many": lambda s, a, b: (
        s.card == "psychic"
        and "play psychic" in a.moves
        and s.count == min(6, len(a.step("play psychic").before.deck) + len(a.start.discard))
    ),
    "fills_hand": lambda s, a, b: s.count == a.filled(),
    "empties_hand_first": lambda s, a, b: a.filled() == s.count > s.other_count == b.filled(),
    "fits_wares": lambda s, a, b: not lacks(s.card, a.now) and s.gold == price(s.card),
    "takes_near_card": lambda s, a, b: _one_short(s, a.now),
    "keeps_threat": lambda s, a, b: s.card in a.me.hand and set(s.rest) == set(a.them.utilities),
    "picks_ware_card": lambda s, a, b: kind(_subject(a)) == "ware" != kind(_subject(b)),
    "picks_nearer_card": lambda s, a, b: (
        [s.card, *s.rest] == [_subject(a), _subject(b)]
        and lacks(s.card, a.now).total() == s.count < s.far == lacks(s.rest[0], a.now).total()
    ),
    "picks_utility": lambda s, a, b: s.card == _subject(a) and kind(s.card) == "utility",
    "denies_sale": lambda s, a, b: (
        s.card == _subject(a) and not lacks(s.card, a.them_now) and s.gold == price(s.card)
    ),
    "redraws_distant_card": lambda s, a, b: (
        a.moves[:2] == [f"discard {s.card}", "draw"] and s.count == lacks(s.card, a.now).total()
    ),
    "redraws_with_spare_action": lambda s, a, b: (
        a.moves[:2] == [f"discard {s.card}", "draw"]
        and b.count("sell") <= a.count("sell")
        and b.actions < a.start.actions
    ),
    "redraws_stand": lambda s, a, b: (
        a.moves[:2] == ["discard stand", "draw"]
        and s.count == a.now.capacity - len(a.now.wares) >= 3
    ),
    "redraws_copy": lambda s, a, b: (
        a.moves[:2] == [f"discard {s.card}", "draw"] and s.card in (*a.now.hand, *a.now.utilities)
    ),
    "fills_later": lambda s, a, b: s.card in a.me.hand and s.count == b.filled() < 3,
    "sells_spare_wares": lambda s, a, b: (
        a.count("return") > b.count("return")
        and a.me.gold > b.me.gold
        and all(lacks(card, b.me).total() > 1 for card in ware_cards(b.me) if card in b.now.hand)
    ),
    "avoids_auction": lambda s, a, b: (
        s.card in a.me.hand
        and f"play {s.card}" in b.moves
        and any(e.after.decision and e.after.decision.kind == "auction" for e in b.log)
    ),
    "keeps_twin": lambda s, a, b: (
        s.card in a.now.hand
        and s.card in (_subject(a), a.start.decision.card)
        and s.gold == price(s.card)
    ),
    "keeps_near_card": lambda s, a, b: s.card in a.me.hand and _one_short(s, a.me),
    "keeps_only_ware_card": lambda s, a, b: kind(_subject(a)) == "ware" and not ware_cards(a.now),
    "keeps_for_free": lambda s, a, b: a.moves[0].startswith("keep") and "draw" not in b.moves,
    "keeps_to_play_on": lambda s, a, b: (
        "draw" in b.moves and a.actions == s.count == a.start.actions
    ),
    "keeps_ware_card_drawn": lambda s, a, b: kind(_subject(a)) == "ware" and "draw" in b.moves,
    "keeps_for_bonus": lambda s, a, b: a.gold["bonus"] == s.gold and _unused(a) == 2,
    "keeps_useful_card": lambda s, a, b: a.moves[0] == f"keep {s.card}" and "draw" in b.moves,
    "buys_to_sell": lambda s, a, b: (
        f"buy {s.card}" in a.moves and _sells(s.rest[0], s, a, b) and lacks(s.rest[0], a.now)
    ),
    "buys_twin": lambda s, a, b: f"buy {s.card}" in a.moves and _sells(s.card, s, a, b),
    "completes_sale": lambda s, a, b: _sells(s.card, s, a, b) and s.wares == lacks(s.card, a.now),
    "sells_now": lambda s, a, b: (
        _sells(s.card, s, a, b) and s.count == len(CARD_BY_NAME[s.card].wares)
    ),
    "improves_prices": lambda s, a, b: s.gold == a.discount(s.card) > 0,
    "saves_better_prices": lambda s, a, b: s.card in a.me.hand and s.gold == b.discount(s.card),
    "prepares_sale": lambda s, a, b: _ready(s, a, b) and s.card not in sellable(a.now.hand, a.now),
    "keeps_sale": lambda s, a, b: _ready(s, a, b) and s.card in sellable(a.now.hand, a.now),
    "nears_sale": lambda s, a, b: (
        s.card in a.me.hand and _one_short(s, a.me) and lacks(s.card, b.me).total() > 1
    ),
    "closer_to_sale": lambda s, a, b: (
        s.wares == lacks(s.card, a.me) and s.wares.total() < lacks(s.card, b.me).total()
    ),
    "avoids_idle_purchase": lambda s, a, b: (
        f"buy {s.card}" in b.moves
        and not a.count("buy")
        and not b.count("sell")
        and not sellable(b.me.hand, b.me)
        and "dancer" not in b.me.hand
    ),
    "widens_stock": lambda s, a, b: a.outs(a.me) == s.count > s.other_count == b.outs(b.me),
    "makes_room": lambda s, a, b: (
        s.count == len(a.me.wares) and a.me.capacity > b.me.capacity == s.spaces
    ),
    "needs_no_stand": lambda s, a, b: (
        "play stand" in b.moves and len(b.me.wares) == s.count < s.spaces == a.me.capacity
    ),
    "sells_any_wares": lambda s, a, b: (
        (s.count, s.gold)
        == tuple(
            sum(pair)
            for pair in zip(
                *[
                    (e.move.startswith("return"), e.gain)
                    for e in a.log
                    if e.before.decision.card == s.card
                ],
                strict=True,
            )
        )
    ),
    "avoids_fee": lambda s, a, b: (a.gold["fee"], b.gold["fee"]) == (0, -s.gold),
    "earns_bonus": lambda s, a, b: (a.gold["bonus"], b.gold["bonus"]) == (s.gold, 0),
    "lays_out": lambda s, a, b: (
        f"play {s.card}" in a.moves and a.me.utilities.count(s.card) > b.me.utilities.count(s.card)
    ),
    "removes_utility": lambda s, a, b: (
        set(s.cards) == set(Counter(b.them.utilities) - Counter(a.them.utilities))
    ),
    "blocks_sales": lambda s, a, b: len(a.them.wares) == s.count < 3 <= len(b.them.wares),
    "spoils_sale": lambda s, a, b: (
        s.card in a.them_now.hand
        and s.gold == price(s.card)
        and lacks(s.card, a.them)
        and not lacks(s.card, b.them)
    ),
    "spoils_stock": lambda s, a, b: a.outs(a.them) == s.count < s.other_count == b.outs(b.them),
    "more_gold": lambda s, a, b: (
        a.me.gold - b.me.gold == s.gold > 0
        and len(a.me.hand) >= len(b.me.hand)
        and len(a.me.wares) >= len(b.me.wares)
    ),
    "drafts": lambda s, a, b: (
        a.pooled(f"play {s.card}") == (s.count, s.theirs) and s.count <= s.theirs
    ),
    "drafts_later": lambda s, a, b: (
        a.pooled(f"play {s.card}")[0] == s.count < s.other_count == b.pooled(f"play {s.card}")[0]
    ),
    "avoids_draft": lambda s, a, b: (
        b.pooled(f"play {s.card}") == (s.count, s.theirs) and s.count > s.theirs
    ),
    "cuts_hand": lambda s, a, b: (
        s.count == len(a.step("choose discard").before.players[1 - a.seat].hand) == s.lost + 3 > 4
    ),
    "swaps_card": lambda s, a, b: f"play {s.card}" in a.moves and s.count == len(a.them.hand),
    "sheds_spare_card": lambda s, a, b: (
        _gives_up(s.card, a) and s.card in (*a.me.hand, *a.now.utilities)
    ),
    "sheds_distant_card": lambda s, a, b: (
        _gives_up(s.card, a) and s.count == lacks(s.card, a.now).total()
    ),
    "keeps_guard": lambda s, a, b: s.card in a.me.hand and set(s.rest) == set(a.me.utilities),
    "saves_card": lambda s, a, b: (
        s.card in a.me.hand and f"play {s.card}" in b.moves and b.count("sell") <= a.count("sell")
    ),
    "keeps_ware_card": lambda s, a, b: s.card in ware_cards(a.me) and _gives_up(s.card, b),
    "keeps_card": lambda s, a, b: s.card in a.me.hand and _gives_up(s.card, b),
    "takes_ware_card": lambda s, a, b: a.moves[0] == f"play {s.card}" and s.rest[0] in a.me.hand,
    "waits_for_better_card": lambda s, a, b: (
        s.card in a.me.hand
        and s.rest == [a.start.decision.card]
        and s.count == lacks(s.rest[0], a.now).total()
    ),
    "saves_reaction": lambda s, a, b: (a.moves[0], b.moves[0]) == ("pass", f"play {s.card}"),
    "reacts_at_last": lambda s, a, b: a.start.last_turn and a.moves[0] == f"play {s.card}",
    "shields_gold": lambda s, a, b: _stops(s, a, b) and s.card == "cheetah",
    "stops_draft": lambda s, a, b: _stops(s, a, b) and b.pooled("pass") == (s.count, s.theirs),
    "shields_wares": lambda s, a, b: _stops(s, a, b) and s.card == "parrot" and a.now.wares,
    "shields_hand": lambda s, a, b: _stops(s, a, b) and s.card == "hyena",
    "shields_utilities": lambda s, a, b: _stops(s, a, b) and set(s.rest) == set(a.now.utilities),
    "lets_lot_go": lambda s, a, b: not a.bid and b.bid == s.gold >= s.worth,
    "lot_brings_sale": lambda s, a, b: a.bid and _ready(s, a, b),
    "contests_lot": lambda s, a, b: a.bid == s.gold <= s.worth and a.start.decision.price,
    "opens_bidding": lambda s, a, b: a.bid == s.gold <= s.worth,
    "raises_price": lambda s, a, b: a.bid + 1 == s.gold <= a.them_now.gold,
    "bids_low": lambda s, a, b: b.bid - a.bid == s.gold > 0,
    "bids_high": lambda s, a, b: b.bid < a.bid == s.gold - 1 <= s.worth,
    "cannot_be_outbid": lambda s, a, b: a.bid >= a.them_now.gold == s.their_gold,
}
