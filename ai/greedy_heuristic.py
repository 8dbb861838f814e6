"""The heuristic by which `greedy` plays. Its strength is a baseline: do not retune it."""

from typing import Final

from ai.observation import afterstate, candidate_moves, is_unseen
from jambo_tui.engine.cards.animals import CROCODILE, PARROT
from jambo_tui.engine.cards.auctions import Bid
from jambo_tui.engine.cards.people import PSYCHIC
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.utilities import SUPPLIES, WEAPONS, WELL
from jambo_tui.engine.cards.ware_people import BASKET_MAKER, DANCER, PORTUGUESE, SHAMAN
from jambo_tui.engine.cards.ware_utilities import BOAT, LEOPARD_STATUE, THRONE
from jambo_tui.engine.core.card import WARE_CARD, Card, designs
from jambo_tui.engine.core.moves import DRAW, END, PASS, Move
from jambo_tui.engine.core.state import ACTIONS, DRAWING, PlayerState, State
from jambo_tui.engine.core.wares import shortfall
from jambo_tui.engine.rules.turn import BONUS_ACTIONS

_GOOD_UTILITIES: Final = {WELL, SUPPLIES, BOAT, WEAPONS}
_GOAL_BONUS: Final = 50  # for being at the goal, so that it never buys its way back below it
_FETCHERS: Final = {BASKET_MAKER, BOAT, LEOPARD_STATUE, PARROT, SHAMAN, THRONE}
_HELPERS: Final = {DANCER, BASKET_MAKER, PSYCHIC, CROCODILE, PORTUGUESE}


class GreedyHeuristic:
    """Prices everything in gold, and makes the move that leaves it richest."""

    def __init__(self) -> None:
        self.ware = 1.25
        self.card = 1.5
        self.ware_card = 1.05  # on top of `card`
        self.helper = 0.2  # likewise, for one of _HELPERS
        self.sale_in_hand = 4.75  # a ware card whose wares are all there
        self.sale_lacking_one = 1.5  # one that lacks a single ware
        self.fetcher_bonus = 0.6  # on top of that, with a card that could fetch it
        self.sale_lacking_two = 0.5  # one that lacks two
        self.second_sale = 0.2  # what the next best card's potential counts for
        self.utility = 1.7
        self.good_utility = 3.9
        self.stand = 0.5
        self.action = -0.8  # one left unspent
        self.bonus = 0.8
        self.redraw = -0.75  # turning a drawn card down
        self.card_decay = 0.83  # each further card counts for less, or it would hoard them
        self.opponent_weight = 0.45  # how much the opponent's wealth counts against it
        self.surplus_penalty = 0.25  # off the value of each ware beyond three
        self.endgame_weight = 0.3  # of all but gold, when the game is about to end

    def best_move(self, observation: State) -> Move:
        moves = candidate_moves(observation)
        if len(moves) == 1:
            return moves[0]
        if DRAW in moves:
            return DRAW  # any other action would end the drawing
        scores = [self._score_of(move, observation) for move in moves]
        return moves[scores.index(max(scores))]

    def _score_of(self, move: Move, observation: State) -> float:
        seat = observation.to_move
        if move is END:
            return self.score(observation, seat)  # the bonus is counted already
        return self.score(self._resolved(afterstate(observation, move), seat), seat)

    def score(self, observation: State, seat: int) -> float:
        me, opponent = observation.players[seat], observation.players[1 - seat]
        wealth = self._wealth(me)
        is_winning = me.gold >= observation.ruleset.goal and me.gold > opponent.gold
        if observation.last_turn or is_winning:
            wealth = _GOAL_BONUS + me.gold + self.endgame_weight * (wealth - me.gold)
        score = wealth - self.opponent_weight * self._wealth(opponent)
        return score + self._tempo(observation) if observation.active == seat else score

    def _tempo(self, observation: State) -> float:
        tempo = self.action * observation.actions
        if observation.phase == DRAWING:
            tempo += self.redraw * observation.actions / ACTIONS
        return tempo + self.bonus if observation.actions >= BONUS_ACTIONS else tempo

    def _resolved(self, observation: State, seat: int) -> State:
        """The end of a card's effect, if each player always grabs what looks best at once."""
        while observation.step is not None:
            step = observation.step
            if observation.to_move != seat and (step.is_reaction or isinstance(step, Bid)):
                observation = afterstate(observation, PASS)
                continue
            results = [afterstate(observation, move) for move in candidate_moves(observation)]
            scores = [self.score(result, observation.to_move) for result in results]
            observation = results[scores.index(max(scores))]
        return observation

    def _wealth(self, player: PlayerState) -> float:
        wealth = player.gold + self.ware * player.ware_count + self.stand * min(player.stands, 1)
        wealth -= self.surplus_penalty * max(0, player.ware_count - 3)
        if player.is_dummy:
            return wealth + self.ware * len(player.hand)
        for card in designs(list(player.utilities)):
            wealth += self.good_utility if card in _GOOD_UTILITIES else self.utility
        values = sorted([self._card_value(card) for card in player.hand], reverse=True)
        potentials = [self._potential(player, c) for c in player.hand if isinstance(c, WareCard)]
        weight = 1.0
        for value in values:
            wealth += weight * value
            weight *= self.card_decay
        best, second = sorted([*potentials, 0.0, 0.0], reverse=True)[:2]
        return wealth + best + self.second_sale * second

    def _card_value(self, card: Card) -> float:
        if card.kind == WARE_CARD:
            return self.card + self.ware_card
        if is_unseen(card):
            return self.card + self.ware_card / 2
        return self.card + self.helper if card in _HELPERS else self.card

    def _potential(self, player: PlayerState, card: WareCard) -> float:
        lacking = shortfall(player.wares, card.counts)
        if lacking == 0:
            return self.sale_in_hand
        if lacking == 1:
            can_fetch = any(held in _FETCHERS for held in [*player.hand, *player.utilities])
            return self.sale_lacking_one + (self.fetcher_bonus if can_fetch else 0.0)
        return self.sale_lacking_two if lacking == 2 else 0.0
