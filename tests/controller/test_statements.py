"""In seeded random games, what each question claims is checked against the game itself."""

import asyncio
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache

from jambo_tui.controller.modes.match import Playback
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Zone
from jambo_tui.engine import Game, Move
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.match import Match
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import Player
from jambo_tui.ui.table.prompt.fitting import RECAP_LINES, recap_lines
from tests.controller.wording import CARD_BY_LABEL, text, texts, wares_in
from tests.ui.driving import InlineWorkers

GAMES = [(None, seed) for seed in range(4)] + [
    (ruleset.opponent, 1) for ruleset in RULESETS.values() if ruleset.is_solo
]
QUESTIONS_A_GAME = 260
EAGERNESS = {"end": 0.05, "sell": 20, "keep": 6, "draw": 6, "play": 3, "pass": 3, "bid": 0.1}
CARD = f"({'|'.join(map(re.escape, CARD_BY_LABEL))})"
WARES = r"((?:[A-Z]{3}(?:×\d)? ?)+)"
ZONES = ("hand", "wares", "utilities")

CHECKS = {}


def claim(pattern):
    """A check gets the moment, the move or card that the words are about, and their groups."""
    return lambda check: CHECKS.setdefault(re.compile(pattern), check)


@cache
def sale(card, wares, wise_men):
    """What the engine pays for this card with these wares; None if it cannot be sold."""
    players = [{"hand": [card], "wares": wares, "stands": 5}, {}]
    view = Game.from_position({"players": players, "wise_men": wise_men}, 0).view(0)
    return None if view.why_not(f"sell {card}") else view.outcome(f"sell {card}").gold


class Moment:
    """A question, with the game that it is about. Nothing is hidden here."""

    def __init__(self, match, seat, rng):
        self.history, self.game, self.seat, self.rng = (
            match.history,
            match.history[-1].game,
            seat,
            rng,
        )
        self.view = self.game.view(seat)
        self.me, self.them = self.view.players[seat], self.view.players[1 - seat]

    def price(self, card, wares, move=None):
        actions = self.view.actions - (move is not None and move.verb == "buy")
        is_own_action_left = self.view.active == self.seat and actions
        wise_men = self.view.wise_men if is_own_action_left else 0
        return sale(CARD_BY_LABEL.get(card, card), tuple(sorted(wares)), wise_men)

    def after(self, move, game=None):
        game = (game or self.game).copy()
        game.play(move)
        return game

    def own(self, game):
        return game.view(self.seat).players[self.seat]

    def stands(self, move):
        """The wares that the player can have after a move, or after winning a lot for nothing."""
        if not isinstance(move, Move) or move.verb == "offer":
            lot = [*self.view.decision.wares, *([move.subject] if move else [])]
            empty = self.me.capacity - len(self.me.wares)
            fitting = {*lot[:empty]}, {*lot[::-1][:empty]}
            parts = [lot] if len(lot) <= empty else fitting
            return [(*self.me.wares, *part) for part in parts]
        game = self.after(move)
        if self.own(game).wares != self.me.wares:
            return [self.own(game).wares]
        return [self.own(self.after(each, game)).wares for each in game.legal_moves()]

    def played_out(self, move):
        """The game at the end of the card's effect, and the moves on the way."""
        game, moves = self.game.copy(), []
        while not moves or game.view(None).decision.kind not in ("action", "flip"):
            move = self.rng.choice(game.legal_moves()) if moves else move
            moves.append((game.to_move, move))
            game.play(move)
        return game, moves


@claim(r"ready to sell for (\d+)")
def is_ready(now, card, price):
    assert now.price(card, now.me.wares) == int(price)


@claim(rf"(?<!then )lacks {WARES}")
def lacks(now, card, letters, wares=None):
    wares, missing = now.me.wares if wares is None else wares, list(wares_in(letters).elements())
    assert now.price(card, [*wares, *missing])
    assert not any(
        now.price(card, [*wares, *missing[:at], *missing[at + 1 :]]) for at in range(len(missing))
    )


@claim("they have its wares")
def they_could_sell(now, card):
    assert now.price(card, now.them.wares)


@claim(rf"{CARD} then lacks {WARES}")
def would_lack(now, move, card, letters):
    assert CARD_BY_LABEL[card] in now.me.hand
    for wares in now.stands(move):
        lacks(now, card, letters, wares)


@claim(rf"(completes|can complete) {CARD}(?:, sells for (\d+))?")
def completes(now, move, verb, card, price):
    prices = [now.price(card, wares, move) for wares in now.stands(move)]
    assert CARD_BY_LABEL[card] in now.me.hand
    assert not now.price(card, now.me.wares)
    assert all(prices) if verb == "completes" else any(prices)
    assert price is None or int(price) in prices


@claim(rf"breaks up {CARD}")
def breaks_up(now, move, card):
    assert now.price(card, now.me.wares)
    assert not any(now.price(card, wares) for wares in now.stands(move))


@claim(r"leaves (\d+) space")
def leaves_spaces(now, move, count):
    player = now.own(now.after(move))
    assert player.capacity - len(player.wares) == int(count)


@claim(rf"leaves {CARD} on top")
def leaves_on_top(now, move, card):
    assert now.after(move).position()["deck"][0] == CARD_BY_LABEL[card]


@claim(r"costs (\d) to build")
def costs(now, card, price):
    players = [{"hand": [card], "stands": now.me.stands}, {"stands": now.them.stands}]
    view = Game.from_position({"players": players}, 0).view(0)
    assert view.outcome(f"play {card}").gold == -int(price)


@claim(r"you (can|cannot) use it")
def is_usable(now, move, can):
    assert (now.after(move).view(now.seat).decision.kind == "yes-or-no") == (can == "can")


@claim(r"You get (\d+) of these (\d+)")
def share_of_draft(now, _, own, total):
    _, moves = now.played_out(now.rng.choice(now.game.legal_moves()))
    taken = [move for seat, move in moves if seat == now.seat and move.verb == "take"]
    assert (len(taken), len(moves)) == (int(own), int(total))


@claim(r"(\d+) (?:card|ware)s? to go")
def steps_to_go(now, _, count):
    assert len(now.played_out(now.rng.choice(now.game.legal_moves()))[1]) == int(count)


@claim(r"You would have (\d+) instead of (\d+)")
def would_have(now, _, then, before):
    player = now.own(now.played_out("pass")[0])
    counts = [(len(getattr(player, zone)), len(getattr(now.me, zone))) for zone in ZONES]
    assert (int(then), int(before)) in counts


@claim(r"To (\d+) gold: you need (\d+), \w+ .*needs (\d+)")
def distance(now, _, goal, mine, theirs):
    assert int(goal) == now.game.ruleset.goal
    assert [int(mine), int(theirs)] == [
        max(0, int(goal) - each.gold) for each in (now.me, now.them)
    ]


@claim(r"LAST TURN: you need \d+ gold to win, (.*)")
def last_turn(now, _, gap):
    if now.view.decision.kind == "action":
        assert (now.after("end").winner == now.seat) == (not gap.endswith("more"))


@claim(r"^(?:Ada|Bo|.*Dummy.*|They): (.*)")
def their_balance(now, _, words):
    ends = [at for at, each in enumerate(now.history) if each.move and each.move.verb == "end"]
    if ends and ends[-1] == len(now.history) - 1:
        before = now.history[ends[-2] if ends[1:] else 0].game.view(None).players[1 - now.seat]
        gold = re.match(r"([+-]\d+) gold", words)
        assert now.them.gold - before.gold == (int(gold[1]) if gold else 0)
        held, counted = Counter(before.wares), 0
        for verb, sign in (("bought", 1), ("got", 1), ("sold", -1), ("gave up", -1)):
            if said := re.search(rf"{verb} (?:{WARES}|(\d+) wares)", words):
                held.update({ware: sign * n for ware, n in wares_in(said[1] or "").items()})
                counted += sign * int(said[2] or 0)
        assert held.total() + counted == len(now.them.wares)
        assert " wares" in words or held == Counter(now.them.wares)
        if cards := re.search(r"(\d+|no) cards? in hand", words):
            assert int(cards[1].replace("no", "0")) == len(now.them.hand)


def statements(question, decision):
    """Each with the move or the card that it is about."""
    for line in (question.goal_distance, *recap_lines(question.recap)):
        yield None, text(line)
    for note in texts(question.notes):
        named = re.match(rf"(?:You get )?{CARD}[:×]", note)
        shown = decision.cards[0] if decision.cards else decision.card
        about = CARD_BY_LABEL[named[1]] if named else None
        yield shown if note.startswith("For you") else about, note
    options = [*question.options, *(each for pick in question.picks for each in pick.options)]
    for option in options:
        if isinstance(option.intent, Move):
            yield from ((option.intent, text(words)) for words in (option.label, option.note))
    for pick in question.picks:
        yield pick.card, text(pick.note)


def check(now, scene, checked):
    question, decision = decisions.ask(scene), scene.decision
    for about, words in statements(question, decision):
        assert len(words) <= 76, words
        for pattern, verify in CHECKS.items():
            if found := pattern.search(words):
                verify(now, about, *found.groups())
                checked[verify] += 1
    assert len(recap_lines(question.recap)) <= RECAP_LINES
    if not scene.is_between_actions:
        other_deal = replace(scene)
        other_deal.__dict__["sample"] = scene.view.sample(now.rng.getrandbits(32))
        assert decisions.ask(other_deal) == question
    return question


async def play(opponent, seed, checked):
    other = Player("Bo") if opponent is None else ai_player(opponent)
    recorder = Setup((Player("Ada"), other), seed).deal(None, "online")
    match, rng, keys = Match(recorder, InlineWorkers(), Clock(reaction=0)), random.Random(seed), {}
    playbacks = [Playback(match, seat, seat) for seat in match.people]
    match.start()
    for _ in range(QUESTIONS_A_GAME):
        while match.awaited is None and not match.is_over:
            await asyncio.sleep(0)
        if (seat := match.awaited) is None:
            break
        while playbacks[seat].is_behind:
            playbacks[seat].step()
        scene = playbacks[seat].scene()
        question = check(Moment(match, seat, rng), scene, checked)
        for pick in question.picks_in(Zone.HAND):
            if pick.key:
                assert keys.setdefault((seat, scene.view.turn, pick.card), pick.key) == pick.key
        moves = scene.view.legal_moves()
        match.play(seat, rng.choices(moves, [EAGERNESS.get(each.verb, 1) for each in moves])[0])
    await match.close()


async def test_every_statement_is_true_and_short():
    checked = Counter()
    for opponent, seed in GAMES:
        await play(opponent, seed, checked)
    assert [verify.__name__ for verify in CHECKS.values() if not checked[verify]] == []
