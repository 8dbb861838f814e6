"""Checks a reason's sentence, as it is printed, against the printed moves in the real game."""

import re
from collections import Counter
from types import SimpleNamespace

from jambo_tui.coach.ideas.sentences import ASIDES, CLAUSES, SENTENCES
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from tests.coach.clause_checks import CLAUSE_CHECKS, usual_worth
from tests.coach.line_checks import (
    CARD,
    cards_in,
    in_sight,
    kind,
    lacks,
    price,
    sellable,
    ware_cards,
    wares_in,
)

_FIELDS = {"card": CARD, "why": "[a-z].+"} | dict.fromkeys(("count", "gold"), r"\d.*?")


def read(sentence, templates=SENTENCES):
    """The kind of a printed sentence, and the names and numbers in it."""
    # One that ends in any clause fits others too, so it is tried last.
    for name, template in sorted(templates.items(), key=lambda each: "<why>" in each[1]):
        pattern = re.sub(r"<(\w+)(:[\w ]+)?>", _group, re.sub(r"([().])", r"\\\1", template))
        if found := re.fullmatch(pattern, sentence):
            said = {key: _value(key, text) for key, text in found.groupdict().items()}
            return name, SimpleNamespace(**said)
    raise AssertionError(f"no sentence reads like {sentence!r}")


def _group(field):
    return f"(?P<{field[1]}>{_FIELDS.get(field[1], '.+?')})"


def _value(key, text):
    if key in ("card", "cards", "rest"):
        return cards_in(text)[0] if key == "card" else cards_in(text)
    if key in ("gains", "costs"):
        found = re.findall(r"(\d+) more (gold|card|ware|action)", text)
        things = Counter({noun: int(n) for n, noun in found})
        worth = re.search(r"worth about (\d+)", text)
        return SimpleNamespace(things=things, worth=int(worth[1]) if worth else things["gold"])
    if key == "held":
        return int(text.split()[1]) if text.startswith("only") else 0
    if key in ("gist", "why"):
        return text
    return wares_in(text) if key == "wares" else int(text.split()[0])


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
    sentence, _, aside = sentence.removesuffix(".").partition("; ")
    assert not aside or _is_true_aside(aside, better, other), aside
    name, said = read(f"{sentence}.")
    said.worth = worth
    assert set(cards_in(sentence)) <= in_sight(view)
    assert not hasattr(said, "gist") or said.gist == CARD_BY_NAME[said.card].gist
    assert CHECKS[name](said, better, other), (sentence, better.moves, other.moves)
    if hasattr(said, "why") and name != "waits":
        clause, facts = read(said.why, CLAUSES)
        assert CLAUSE_CHECKS[clause](facts, said.card, better), (sentence, better.moves)
    return name


def _finishes(s, line):
    held = len(line.them.hand), len(line.them.wares)
    return line.end.last_turn and (s.need, s.their_cards, s.their_wares) == (line.need, *held)


def _wins(s, a, b):
    return a.end.winner == a.seat != b.end.winner and (s.gold, s.their_gold) == (
        a.me.gold,
        a.them.gold,
    )


def _at_risk(line):
    played = [move.split()[1] for move in line.moves if move.startswith("play")]
    is_exposed = line.them_now.hand and not line.start.ruleset.is_solo
    return {card for card in played if kind(card) == "animal" and is_exposed}


def _both_win(a, b):
    return a.end.winner == b.end.winner == a.seat and not _at_risk(a)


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
    is_had = s.card in (*a.me.hand, *a.me.utilities) or f"keep {s.card}" in a.moves
    return usual_worth(s.card, a) > usual_worth(s.rest[0], a) and is_had


def _surplus(a, b):
    """What one line ends with more of."""
    ours, theirs = (
        Counter(
            gold=each.me.gold,
            card=len(each.me.hand),
            ware=len(each.me.wares),
            action=each.end.actions * (each.end.turn == each.start.turn),
        )
        for each in (a, b)
    )
    return ours - theirs


def _trades_up(s, a, b):
    for side, things in ((s.gains, _surplus(a, b)), (s.costs, _surplus(b, a))):
        goods = sum(n * usual_worth(name, a) for name, n in things.items() if name != "gold")
        assert (side.things, side.worth) == (things, things["gold"] + round(goods))
    return s.gains.worth > s.costs.worth


def _spends(s, a, b):
    """The card that it is discarded for."""
    assert _opens_with(s.card, a) < _opens_with(s.card, b)
    return a.step(f"discard {s.card}").before.decision.name


def _removes(s, a, b):
    ours, theirs = Counter(a.them.utilities), Counter(b.them.utilities)
    return s.card in theirs - ours and s.rest[0] in ours - theirs


def _risks_less(s, a, b):
    things = {"elephant": "wares", "ape": "hand", "lion": "utilities"}[s.card]
    count, otherwise = (len(getattr(each.me, things)) for each in (a, b))
    return s.card in a.them_now.hand and count == s.count < s.other_count == otherwise


def _has(card, line):
    """How often it takes the card, less how often it gives it up."""
    taken = sum(move in (f"take {card}", f"keep {card}") for move in line.moves)
    return taken - sum(move in (f"discard {card}", f"give {card}") for move in line.moves)


def _opens_with(card, line):
    """The same, up to its second action."""
    later = [at for at, step in enumerate(line.log) if at and step.before.decision.kind == "action"]
    return _has(card, SimpleNamespace(moves=line.moves[: min(later, default=None)]))


def _is_preferred(s, a, b):
    is_kept_at_once = (a.moves[0], b.moves[0]) == (f"keep {s.card}", f"discard {s.card}")
    is_taken_back = a.moves[0] == "play rain-maker" and s.card == a.start.decision.card
    return _opens_with(s.card, a) > _opens_with(s.card, b) or is_kept_at_once or is_taken_back


def _suits_more_cards(s, a, b):
    gaps = [lacks(c, b.me).total() - lacks(c, a.me).total() for c in ware_cards(a.now)]
    kept = [gap for gap, c in zip(gaps, ware_cards(a.now), strict=True) if c in a.me.hand]
    return (
        s.wares == Counter(a.me.wares) - Counter(b.me.wares)
        and kept.count(1) >= s.count > s.other_count
        and kept.count(-1) >= s.other_count
    )


def _keeps_actions(s, a, b):
    return a.end.actions == s.count > s.other_count == b.end.actions


def _plays_sooner(s, a, b):
    return a.end.decision.card == b.end.decision.card == s.card and _keeps_actions(s, a, b)


def _is_true_aside(text, a, b):
    name, s = read(text, ASIDES)
    bought = s.rest if name == "trade_keeps" else []
    wares = [*a.me.wares, *(ware.name for card in bought for ware in CARD_BY_NAME[card].wares)]
    is_held = Counter([s.card, *bought]) <= Counter(a.me.hand)
    return (
        is_held and not lacks(s.card, SimpleNamespace(wares=wares)) and f"sell {s.card}" in b.moves
    )


# Each gets what was said, the better line and the other.
CHECKS = {
    "same_result": lambda s, a, b: _position(a) == _position(b),
    "hopeless": lambda s, a, b: a.start.last_turn and a.seat not in (a.end.winner, b.end.winner),
    "acts_first": lambda s, a, b: (
        a.end.decision.card == b.end.decision.card == s.card
        and a.end.actions == s.count > b.end.actions
    ),
    "needs_fewer_actions": _plays_sooner,
    "wins_either_way": lambda s, a, b: _both_win(a, b) and not _at_risk(b),
    "wins_more_surely": lambda s, a, b: _both_win(a, b) and set(s.cards) == _at_risk(b),
    "keeps_gold_for_goal": lambda s, a, b: (
        60 - a.me.gold == s.short < s.other_short == 60 - b.me.gold
    ),
    "draws_to_choose": lambda s, a, b: a.moves[0] == "draw" != b.moves[0],
    "draws_known_card": lambda s, a, b: s.card in a.start.deck and s.card in a.me.hand,
    "denies_draft": lambda s, a, b: (
        _subject(a) == s.card == "elephant"
        and len(a.now.wares) == s.count > s.theirs == len(a.them_now.wares)
    ),
    "takes": _is_preferred,
    "keeps": _is_preferred,
    "leaves": lambda s, a, b: _opens_with(s.card, a) < _opens_with(s.card, b),
    "spares": lambda s, a, b: (
        _gives_up(s.card, a) and _opens_with(s.card, a) < _opens_with(s.card, b)
    ),
    "saves": lambda s, a, b: s.card in a.me.hand and b.moves[0] == f"play {s.card}",
    "redraws": lambda s, a, b: a.moves[:2] == [f"discard {s.card}", "draw"],
    "keeps_for_action": lambda s, a, b: b.moves[1] == "draw" and _keeps_actions(s, a, b),
    "keeps_to_spend": lambda s, a, b: (
        a.moves[0] == f"keep {s.card}"
        and a.step(f"discard {s.card}").before.decision.card == s.rest[0]
    ),
    "waits": lambda s, a, b: _is_true_aside(s.why, a, b),
    "suits_more_cards": _suits_more_cards,
    "trades_up": _trades_up,
    "gains_outright": lambda s, a, b: (
        s.gains.things == _surplus(a, b)
        and not _surplus(b, a)
        and len(a.them.hand) <= len(b.them.hand)
        and len(a.me.utilities) >= len(b.me.utilities)
    ),
    "wastes_actions": lambda s, a, b: (
        _surplus(a, b) == Counter(action=s.count) and not _surplus(b, a)
    ),
    "plays": lambda s, a, b: a.moves[0] == f"play {s.card}" and s.card in b.me.hand,
    "plays_on": lambda s, a, b: _finishes(s, b) and a.me.gold < 60,
    "denies_goal": lambda s, a, b: a.them.gold < 60 <= b.them.gold == s.gold,
    "allows_draft": lambda s, a, b: (
        a.start.decision.card == s.card and a.pooled("pass") == (s.count, s.theirs)
    ),
    "swaps_for_card": lambda s, a, b: _spends(s, a, b) in ("kettle", "supplies"),
    "swaps_for_ware": lambda s, a, b: _spends(s, a, b) == "boat",
    "swaps_for_gold": lambda s, a, b: _spends(s, a, b) == "weapons",
    "keeps_action_for": lambda s, a, b: (
        b.actions == a.start.actions
        and any(m.endswith(f" {s.card}") and m not in b.moves for m in a.moves)
    ),
    "nears_another_sale": lambda s, a, b: (
        s.card in a.me.hand and lacks(s.card, a.me) == s.wares and s.wares.total() == 1
    ),
    "removes_stronger": lambda s, a, b: (
        _removes(s, a, b) and usual_worth(s.card, a) > usual_worth(s.rest[0], a)
    ),
    "removes_last_copy": lambda s, a, b: _removes(s, a, b) and s.rest[0] in a.them_now.hand,
    "risks_less": _risks_less,
    "drafts_evenly": lambda s, a, b: a.pooled(f"play {s.card}") == (s.count, s.theirs),
    "steals_ware": lambda s, a, b: "play parrot" in a.moves and len(a.me.wares) > len(b.me.wares),
    "prefers_cards": lambda s, a, b: (a.moves[0], b.moves[0]) == ("choose cards", "choose wares"),
    "prefers_wares": lambda s, a, b: a.moves[0] == "choose wares" and s.count == len(a.now.hand),
    "keeps_table": lambda s, a, b: (
        s.card in a.me.hand and f"play {s.card}" in b.moves and len(a.now.utilities) == 3
    ),
    "auctions_missing_wares": lambda s, a, b: (
        s.card in a.me.hand
        and s.wares == lacks(s.card, a.now)
        and len(a.me.wares) + s.wares.total() <= a.me.capacity
        and all(a.moves.count(f"offer {ware}") >= count for ware, count in s.wares.items())
    ),
    "more_draws": lambda s, a, b: _new_cards(a) == s.count > s.other_count == _new_cards(b),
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
    "uses_spare_actions": lambda s, a, b: _unused(b) == s.count and _draws(a),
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
    "picks_nearer_card": lambda s, a, b: (
        _is_preferred(s, a, b)
        and lacks(s.card, a.now).total() == s.count < s.far == lacks(s.rest[0], a.now).total()
    ),
    "denies_sale": lambda s, a, b: (
        s.card == _subject(a) and not lacks(s.card, a.them_now) and s.gold == price(s.card)
    ),
    "redraws_with_spare_action": lambda s, a, b: (
        a.moves[:2] == [f"discard {s.card}", "draw"]
        and not {f"sell {s.card}", f"buy {s.card}"} & set(b.moves)
        and s.card not in sellable([s.card], b.me)
    ),
    "fills_later": lambda s, a, b: s.card in a.me.hand and s.count == b.filled() < 3,
    "sells_spare_wares": lambda s, a, b: (
        a.count("return") > b.count("return")
        and a.me.gold > b.me.gold
        and all(
            lacks(card, b.me).total() > 1 or lacks(card, b.me) == lacks(card, a.me)
            for card in ware_cards(b.me)
            if card in b.now.hand
        )
    ),
    "avoids_auction": lambda s, a, b: (
        s.card in a.me.hand
        and f"play {s.card}" in b.moves
        and any(e.after.decision and e.after.decision.kind == "auction" for e in b.log)
    ),
    "keeps_near_card": lambda s, a, b: s.card in a.me.hand and _one_short(s, a.me),
    "keeps_only_ware_card": lambda s, a, b: kind(_subject(a)) == "ware" and not ware_cards(a.now),
    "keeps_for_free": lambda s, a, b: a.moves[0].startswith("keep") and "draw" not in b.moves,
    "keeps_to_play_on": lambda s, a, b: (
        "draw" in b.moves and a.actions == s.count == a.start.actions
    ),
    "keeps_ware_card_drawn": lambda s, a, b: kind(_subject(a)) == "ware" and "draw" in b.moves,
    "keeps_for_bonus": lambda s, a, b: a.gold["bonus"] == s.gold and _unused(a) == 2,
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
        "play stand" in b.moves
        and s.count == s.spaces - len(b.me.wares) > 0
        and s.spaces == a.me.capacity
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
    "drafts": lambda s, a, b: (
        a.pooled(f"play {s.card}") == (s.count, s.theirs) and s.count < s.theirs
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
    "saves_card": lambda s, a, b: (
        s.card in a.me.hand and f"play {s.card}" in b.moves and b.count("sell") <= a.count("sell")
    ),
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
