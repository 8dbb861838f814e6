"""Plays seeded games and checks the engine after every move. See `benchmarks/simulate.py`."""

import random
from collections import Counter
from dataclasses import dataclass, field

from benchmarks.support.event_tracker import EventTracker
from jambo_tui.engine import Game, IllegalMove, match_support, serialization
from jambo_tui.engine.cards.catalog import CARDS, all_but
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import card_of
from jambo_tui.engine.core.moves import DRAW, END
from jambo_tui.engine.core.wares import FULL_SUPPLY, WARES, counts_of, covers, size_of
from jambo_tui.engine.events import seen_by
from jambo_tui.engine.game import state_of
from jambo_tui.engine.information_set import cards_in
from jambo_tui.engine.rules.transitions import TURN_LIMIT, current_step
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.opponents import create_opponent

ANY_MOVES = [
    *("draw", "end", "flip", "pass", "done", "bid 0", "bid 1", "bid 30", "choose gold"),
    *(f"{verb} {ware.name}" for ware in WARES for verb in ("take", "give", "return", "offer")),
    *(f"{verb} {card.name}" for card in CARDS for verb in ("buy", "sell", "play", "use", "take")),
]
SELLS = frozenset(card.sell_move for card in CARDS)
BUYS = frozenset(card.buy_move for card in CARDS)
UNDERFLOW_BITS = 0x888888  # a kind that falls below 0 sets its top bit
OPPONENTS = {"greedy": 1.0, "mcts:20": 0.02}  # the share of decisions that each is asked


@dataclass
class SimulationStats:
    games: int = 0
    unfinished: int = 0
    moves: int = 0
    steps: set = field(default_factory=set)
    choices: Counter = field(default_factory=Counter)  # compared after a redeal, by opponent


class RandomPolicy:
    """Moves for both seats: sensible enough to finish a game, random enough to reach every step."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.exploration = self.rng.choice([0.05, 0.05, 0.1, 0.3])
        kind = self.rng.random()
        self.only_draws = kind < 0.02  # until the deck and the discard pile are empty
        self.random_turns = 30 if kind > 0.9 else 0  # which leave no gold and full stands

    def choose(self, state, moves):
        if len(moves) == 1:
            return moves[0]
        if self.only_draws:
            self.only_draws = state.cards_available > 0
            return moves[0] if state.step is not None or moves[0] is DRAW else END
        if self.rng.random() < self.exploration or state.turn < self.random_turns:
            return self._any(moves)
        if state.step is None:
            return self._action(state, moves)
        if state.step.kind == "draw":
            return moves[0] if isinstance(card_of(moves[0]), WareCard) else self._any(moves)
        return self._any([moves[0], moves[-1]] if moves[0].verb == "bid" else moves)

    def _action(self, state, moves):
        if moves[0] is DRAW:
            return DRAW
        others = []
        for move in moves:
            if move in SELLS or (move in BUYS and _prepares_sale(state.player, card_of(move))):
                return move
            if move not in BUYS and move is not END:
                others.append(move)
        return self._any(others) if others and self.rng.random() < 0.4 else END

    def _any(self, moves):
        return moves[int(self.rng.random() * len(moves))]


def _prepares_sale(player, bought):
    rest = player.hand.copy()
    rest.remove(bought)
    wares = player.wares + bought.counts
    return any(isinstance(card, WareCard) and covers(wares, card.counts) for card in rest)


def check_counts(state):
    cards = cards_in(state)
    assert len(cards) == 110, "a card was lost or made"
    assert all_but(cards) == [], "a card turned into another"
    first, second = state.players
    wares = state.supply + first.wares + second.wares + counts_of(state.lot)
    if state.default_ware is not None:
        wares += state.default_ware.one
    assert wares == FULL_SUPPLY, "a ware was lost or made"
    assert not (state.supply | first.wares | second.wares) & UNDERFLOW_BITS, (
        "a ware count is negative"
    )
    for player in (first, second):
        assert player.gold >= 0, "negative gold"
        assert size_of(player.wares) == player.ware_count <= player.capacity, "overfull stands"
        assert len(player.utilities) <= 3, "four utilities"


def snapshot(game):
    state = state_of(game)
    return serialization.pack(state), state.seed


class MoveChecker:
    """Makes each move of one game, with all the checks that go beyond counting."""

    def __init__(self, game, seed, stats):
        self.game = game
        self.rng = random.Random(seed)
        self.opponents = {
            name: (create_opponent(name, seed), create_opponent(name, seed)) for name in OPPONENTS
        }
        self.stats = stats
        self.tracker = EventTracker(game.position())
        self.views = [game.view(0), game.view(1)]
        self.before = snapshot(game)

    def play(self, move):
        game = self.game
        self._check_moves()
        twins = [self._redealt(seat) for seat in (0, 1)]
        self._check_choices(twins[game.to_move])
        copy = game.copy()
        copys_events = copy.play(move)
        self._try_illegal_move()
        assert snapshot(game) == self.before, "a refused move or a copy's move changed the game"
        events = game.play(str(move))
        self.before = snapshot(game)
        assert (copys_events, snapshot(copy)) == (events, self.before), "a copy played differently"
        self.views = [game.view(0), game.view(1)]
        self._check_events(events)
        for seat in (0, 1):
            self._check_memory(seat)
            self._check_nothing_else_is_learnt(seat, twins[seat], move, events)

    def _check_moves(self):
        moves, seat = self.game.legal_moves(), self.game.to_move
        assert len(set(moves)) == len(moves), "a move is listed twice"
        assert self.views[seat].legal_moves() == moves, "the view's moves differ from the game's"
        assert self.views[1 - seat].legal_moves() == [], "the waiting seat has moves"

    def _try_illegal_move(self):
        legal = {str(move) for move in self.game.legal_moves()}
        while (text := self.rng.choice(ANY_MOVES)) in legal:
            pass
        try:
            self.game.play(text)
        except IllegalMove as error:
            message = str(error)
        else:
            raise AssertionError(f"{text} was accepted")
        reason = self.views[self.game.to_move].why_not(text)
        assert reason, f"no reason is given against {text}"
        assert message == f"cannot {text}: {reason}", "a refusal depends on hidden cards"

    def _redealt(self, seat):
        seed = self.rng.getrandbits(32)
        hidden = match_support.hidden_from(self.views[seat].sample(seed), seat)
        twin = match_support.redealt(self.game, seat, *hidden, seed)
        assert twin.view(seat) == self.views[seat], "redealing hidden cards changed a view"
        return twin

    def _check_choices(self, twin):
        seat = self.game.to_move
        if len(self.game.legal_moves()) == 1:
            return
        for name, (opponent, duplicate) in self.opponents.items():
            if self.rng.random() < OPPONENTS[name]:
                choice = opponent.choose(self.views[seat])
                assert duplicate.choose(twin.view(seat)) == choice, (
                    f"a redeal changed the choice of {name}"
                )
                self.stats.choices[name] += 1

    def _check_events(self, events):
        for event in events:
            self.tracker.apply(event)
        if state_of(self.game).step is None:
            told, true = self.tracker.summary(), EventTracker(self.game.position()).summary()
            assert told == true, "the events do not add up to the position"

    def _check_memory(self, seat):
        state = state_of(self.game)
        other = state.players[1 - seat]
        assert any(
            len(hypothesis.hand) == len(other.hand)
            and memory.holds(hypothesis, other.hand, state.deck[::-1], other.is_dummy)
            for hypothesis in state.players[seat].memory
        ), "a seat remembers what is not so"

    def _check_nothing_else_is_learnt(self, seat, twin, move, events):
        """Two games that have told a seat the same must look the same to it."""
        moves = twin.legal_moves()
        alike = [move] if move in moves else [other for other in moves if other.verb == move.verb]
        if not alike or seen_by(twin.play(alike[0]), seat) != seen_by(events, seat):
            return
        if not any(current_step(state_of(game)).is_reaction for game in (twin, self.game)):
            assert twin.view(seat) == self.views[seat], "a view tells more than the events did"


def play_game(seed, stats, all_checks=False, variant=None):
    """Without `all_checks`, only the counting ones are made. The seed picks a missing variant."""
    game = Game.new(seed, variant or list(RULESETS)[seed % len(RULESETS)])
    state, policy = state_of(game), RandomPolicy(seed)
    play = MoveChecker(game, seed, stats).play if all_checks else game.play
    made = 0
    try:
        while game.winner is None and state.turn <= TURN_LIMIT:
            moves = game.legal_moves()
            assert moves, "no move is legal"
            stats.steps.add(current_step(state).name)
            made += 1
            play(policy.choose(state, moves))
            state = state_of(game)
            check_counts(state)
    except Exception as error:
        error.add_note(f"in the game with seed {seed}, at move {made}")
        raise
    stats.games += 1
    stats.moves += made
    stats.unfinished += game.winner is None
