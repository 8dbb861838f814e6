"""Measures the strategy guide's figures from self-play, and writes the file that the game reads.

    make compiled && .venv-play/bin/python -P benchmarks/guide.py

Run it again after retraining. Then run tests/coach/test_guide.py, which checks that the figures
still bear out the guide's advice.

`mcts` plays itself, and each game gives the start of an early turn and of a late one. A chance is
the network's, for the best plan that is found for the turn.

\b
gold/   The rise in the chance for a gold piece.
worth/  The rise when the player is given a thing, divided by that for a gold piece.
check/  The rise for several things, as judged so and as it turns out when the game is played out.
kept/   How often a drawn card is better kept than discarded.
limit/  The highest bid for a random lot that is better than letting it go.
drew/   The share of the games' turns that began with a draw.
paid/   What the games' own lots went for.

Margins are 95% intervals over games. They leave out the network's errors, which `check/` shows.
"""

import hashlib
import json
import math
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from ai.evaluation.evaluator import Evaluator, model_for, sigmoid
from ai.mcts import WEIGHTS, Mcts, load_network
from ai.observation import afterstate, settled_afterstate
from ai.search.planner import Effort, Planner
from ai.search.playout import Playout
from jambo_tui.coach import guide_figures
from jambo_tui.coach.guide_figures import EARLY_BELOW, FEW_CARDS, LATE_FROM, MANY_CARDS, Figure
from jambo_tui.coach.unseen import by_use
from jambo_tui.engine import Game
from jambo_tui.engine.cards.auctions import ARABIAN_MERCHANT, TRAVELING_MERCHANT, open_auction
from jambo_tui.engine.cards.catalog import UTILITIES
from jambo_tui.engine.cards.trade import SMALL_STAND, WareCard
from jambo_tui.engine.core import memory
from jambo_tui.engine.core.card import UNSEEN, insert_sorted
from jambo_tui.engine.core.moves import DRAW, PASS, bid
from jambo_tui.engine.core.state import ACTIONS, MAX_UTILITIES, NOBODY, PLAYING
from jambo_tui.engine.core.wares import counts_of, covers, kinds_in
from jambo_tui.engine.effects import market, piles
from jambo_tui.engine.events import AuctionEnded
from jambo_tui.engine.game import state_of
from jambo_tui.engine.information_set import observed
from jambo_tui.engine.rules import transitions
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS

OUTPUT = Path(__file__).parents[1] / "jambo_tui" / "coach" / guide_figures.PATH.name
PLAYER = "10"  # iterations of `mcts`
PLANNING = Effort(24, 0.3)
YARDSTICK = 4  # gold
OPEN = 0.05  # with a chance nearer to 0 or 1, any choice will do
TURN_LIMIT = 100


class Tally:
    """One game's sums. A figure is the ratio of two of them, over all games."""

    def __init__(self):
        self.sums = defaultdict(lambda: [0.0, 0.0])

    def add(self, name, amount, per=1.0):
        self.sums[name][0] += amount
        self.sums[name][1] += per


def ratio(sums):
    """With its margin by the delta method. `sums` has a pair for each game."""
    total = sum(per for _, per in sums)
    value = sum(amount for amount, _ in sums) / total
    error = math.hypot(*(amount - value * per for amount, per in sums)) / abs(total)
    return Figure(round(value, 3), round(1.96 * error, 3), len(sums))


def stage_of(state):
    leader = max(player.gold for player in state.players)
    if state.last_turn or EARLY_BELOW <= leader < LATE_FROM:
        return None
    return "early" if leader < EARLY_BELOW else "late"


def spare_cards(state):
    """The deck, but for the top that a Psychic may have shown."""
    return state.deck[:-6]


def completes_a_card(player, wares):
    cards = [card for card in player.hand if isinstance(card, WareCard)]
    then = player.wares + counts_of(tuple(wares))
    return any(covers(then, c.counts) and not covers(player.wares, c.counts) for c in cards)


def with_gold(state, amount):
    state.player.gold += amount


def with_cards(state, cards):
    for card in cards:
        state.deck.remove(card)  # its lowest copy, so that the next draws stay the same
        insert_sorted(state.player.hand, card)
        state.opponent.memory = memory.opponent_gained(state.opponent.memory, UNSEEN)


def with_wares(state, wares):
    market.take_from_supply(state, state.player, tuple(wares))


def with_utilities(state, utilities):
    for utility in utilities:
        state.deck.remove(utility)
        piles.lay_out(state, state.player, utility)


def with_stand(state):
    state.deck.remove(SMALL_STAND)
    state.player.stands += 1


def with_top_card(state, card, actions):
    state.deck.remove(card)
    state.deck.append(card)
    state.actions = actions
    for player in state.players:
        player.memory = [memory.Hypothesis(known.hand, []) for known in player.memory]


def without_actions(state, count):
    state.actions -= count


def changed(state, change, *arguments):
    twin = state.copy()
    change(twin, *arguments)
    return twin


def after(state, move):
    return changed(state, transitions.apply, move)


class Turn:
    """The start of a turn, and the experiments that are made on it."""

    def __init__(self, game, evaluator, rng, tally):
        self.state = state = state_of(game)
        self.evaluator, self.rng, self.tally = evaluator, rng, tally
        self.stage, self.spare = stage_of(state), spare_cards(state)
        groups = by_use(game.view(state.active), state.active, self.spare)
        self.card_by_use = {use: rng.choice(cards) for use, cards in groups.items() if cards}
        self.wares = kinds_in(state.supply) if state.player.free_spaces else []
        self.new_utilities = [
            each for each in UTILITIES if each in self.spare and each not in state.player.utilities
        ]
        self.before = self.chance(state)
        self.per_gold = self.gain(with_gold, YARDSTICK) / YARDSTICK

    def measure_worth(self):
        def note(gain, *names):
            for name in names:
                self.tally.add(f"worth/{name}/{self.stage}", gain, self.per_gold)

        player = self.state.player
        self.tally.add(f"gold/{self.stage}", self.per_gold)
        note(-self.gain(without_actions, 1), "action")
        held = len(player.hand)
        sizes = ["card-of-few"] * (held <= FEW_CARDS) + ["card-of-many"] * (held >= MANY_CARDS)
        note(self.gain(with_cards, [self.rng.choice(self.spare)]), "card", *sizes)
        for use, card in self.card_by_use.items():
            note(self.gain(with_cards, [card]), f"card-{use}")
        for ware in self.wares:
            fit = "ware-wanted" if completes_a_card(player, [ware]) else "ware-spare"
            note(self.gain(with_wares, [ware]), "ware", fit)
        for utility in self.new_utilities if len(player.utilities) < MAX_UTILITIES else ():
            note(self.gain(with_utilities, [utility]), "utility", utility.name)
        if SMALL_STAND in self.spare and not player.stands:
            note(self.gain(with_stand), "stand")

    def measure_keeping(self):
        look, actions = self.rng.choice([("first", ACTIONS), ("third", ACTIONS - 2)])
        for use, card in self.card_by_use.items():
            state = changed(self.state, with_top_card, card, actions)
            transitions.apply(state, DRAW)
            keep, discard = (
                self.chance(after(state, m)) for m in (card.keep_move, card.discard_move)
            )
            if OPEN < max(keep, discard) < 1 - OPEN:
                self.tally.add(f"kept/{use}/{look}", keep >= discard)

    def measure_bidding(self):
        if not OPEN < self.before < 1 - OPEN:
            return
        cards, wares = self.state.copy(), self.state.copy()
        cards.effect, wares.effect = ARABIAN_MERCHANT, TRAVELING_MERCHANT
        cards.pool = tuple(piles.turn_up(cards) for _ in range(3))
        for _ in range(2):
            market.add_to_lot(wares, self.rng.choice(kinds_in(wares.supply)), 1)
        for lot, state in (("cards", cards), ("wares", wares)):
            state.played, state.phase, state.actions = state.effect, PLAYING, ACTIONS - 2
            open_auction(state)
            ware_cards = sum(isinstance(card, WareCard) for card in state.pool)
            for player in state.players:
                is_good = ware_cards >= 2 or completes_a_card(player, state.lot)
                limit = self.bidding_limit(state, player.seat)
                for name in (lot, f"{lot}-{'good' if is_good else 'poor'}"):
                    self.tally.add(f"limit/{name}/{self.stage}", limit)

    def check(self):
        """Several of a thing at once, since the luck of a whole game hides the effect of one."""
        player = self.state.player
        room = MAX_UTILITIES - len(player.utilities)
        trials = {
            "gold": (with_gold, 2 * YARDSTICK),
            "actions": (without_actions, 3),
            "cards": (with_cards, self.some(self.spare, 3)),
            "wares": (with_wares, self.some(self.wares, min(3, player.free_spaces))),
            "utilities": (with_utilities, self.some(self.new_utilities, min(2, room))),
        }
        usual = self.wins(self.state)
        for name, (change, things) in trials.items():
            if things:
                played = self.wins(changed(self.state, change, things)) - usual
                self.tally.add(f"check/{name}/played", played)
                self.tally.add(f"check/{name}/judged", self.gain(change, things))

    def some(self, things, most):
        return self.rng.sample(things, min(most, len(things)))

    def gain(self, change, *arguments):
        return self.chance(changed(self.state, change, *arguments)) - self.before

    def bidding_limit(self, state, seat):
        asked = observed(state, seat)
        asked.to_move = seat
        for price in range(1, asked.decider.gold):
            asked.price = price
            raised = self.evaluator.logit(settled_afterstate(asked, bid(price + 1)), seat)
            if raised < self.evaluator.logit(afterstate(asked, PASS), seat):
                return price
        return asked.decider.gold

    def chance(self, state):
        plan = Planner(self.evaluator).search(observed(state, state.active), PLANNING)
        return sigmoid(plan.logit)

    def wins(self, state):
        world = state.copy()
        playout = Playout(world, state.active, self.evaluator)
        while world.winner == NOBODY and world.turn < TURN_LIMIT:
            playout.finish_turn()
        return world.winner == state.active


def sums_of_game(weights, seed):
    game, player, tally = Game.new(seed), Mcts(seed, PLAYER, weights), Tally()
    starts = defaultdict(list)
    while (seat := game.to_move) is not None and game.turn < TURN_LIMIT:
        state, move = state_of(game), player.choose(game.view(seat))
        lot, stage = "cards" if state.pool else "wares", stage_of(state)
        if stage and state.step is None and state.actions == ACTIONS:
            tally.add(f"drew/{stage}", move is DRAW)
            if len(spare_cards(state)) >= 3:
                starts[stage].append(game.copy())
        for event in game.play(move):
            if isinstance(event, AuctionEnded) and event.price:
                tally.add(f"paid/{lot}", event.price)
    evaluator, rng = Evaluator(load_network(weights)), random.Random(seed)
    for games in starts.values():
        turn = Turn(rng.choice(games), evaluator, rng, tally)
        turn.measure_worth()
        turn.measure_keeping()
        turn.measure_bidding()
        turn.check()
    return dict(tally.sums)


def write(path, header, figures):
    """A figure to a line, so that a diff shows what has changed."""
    lines = ",\n".join(f'    "{name}": {json.dumps(figure)}' for name, figure in figures.items())
    start = json.dumps(header, indent=2).removesuffix("\n}")
    path.write_text(f'{start},\n  "figures": {{\n{lines}\n  }}\n}}\n', encoding="utf-8")


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=2000, show_default=True)
@click.option("--seed", type=int, default=2008, show_default=True)
@click.option("--jobs", type=click.IntRange(1))
@click.option(
    "--weights",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=WEIGHTS / model_for(RULESETS[DEFAULT_VARIANT])[0],
)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), default=OUTPUT)
def main(games, seed, jobs, weights, output):
    sums, first = defaultdict(list), seed * 10**6
    with ProcessPoolExecutor(jobs) as pool:
        for game in pool.map(partial(sums_of_game, weights), range(first, first + games)):
            for name, pair in game.items():
                sums[name].append(pair)
    figures = {name: ratio(sums[name]) for name in sorted(sums)}
    for name, figure in figures.items():
        click.echo(f"{name:32}{figure.value:7.2f} +-{figure.margin:.2f}{figure.games:7,} games")
    network = hashlib.sha256(weights.read_bytes()).hexdigest()[:12]
    write(output, {"network": network, "seed": seed, "games": games}, figures)


if __name__ == "__main__":
    main()
