"""The rules of thumb by which `greedy` plays. Its strength is a yardstick: do not retune it."""

from typing import Final

from ai.heaps import shortfall
from ai.observation import after, candidates, is_unseen
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.card import WARE_CARD, Card, designs
from jambo_tui.engine.core.moves import DRAW, END, PASS, Move
from jambo_tui.engine.core.state import ACTIONS, DRAWING, WINNING_GOLD, PlayerState, State
from jambo_tui.engine.effects.auction import Bid
from jambo_tui.engine.rules.turn import BONUS_ACTIONS

_GOOD_UTILITIES: Final = {"well", "supplies", "boat", "weapons"}
_FINISH: Final = 50  # for being at the goal, so that it never buys its way back below it
_FETCHERS: Final = {"basket-maker", "boat", "leopard-statue", "parrot", "shaman", "throne"}
_HELPERS: Final = {"dancer", "basket-maker", "psychic", "crocodile", "portuguese"}


class Trader:
    """Prices everything in gold, and makes the move that leaves it richest."""

    def __init__(self) -> None:
        self.ware = 1.25
        self.card = 1.5
        self.ware_card = 1.05  # on top of `card`
        self.helper = 0.2  # likewise, for one of _HELPERS
        self.sale_in_hand = 4.75  # a ware card whose wares are all there
        self.sale_in_reach = 1.5  # one that lacks a single ware
        self.means = 0.6  # on top of that, with a card that could fetch it
        self.sale_in_sight = 0.5  # one that lacks two
        self.second_sale = 0.2  # what the next best card's promise counts for
        self.utility = 1.7
        self.good_utility = 3.9
        self.stand = 0.5
        self.action = -0.8  # one left unspent
        self.bonus = 0.8
        self.redraw = -0.75  # turning a drawn card down
        self.glut = 0.83  # each further card counts for less, or it would hoard them
        self.rivalry = 0.45  # how much the opponent's wealth counts against it
        self.crowding = 0.25  # off the worth of each ware beyond three
        self.leftovers = 0.3  # what all but gold still counts for, when the game is about to end

    def best_move(self, picture: State) -> Move:
        moves = candidates(picture)
        if len(moves) == 1:
            return moves[0]
        if DRAW in moves:
            return DRAW  # any other action would end the drawing
        scores = [self._score_of(move, picture) for move in moves]
        return moves[scores.index(max(scores))]

    def _score_of(self, move: Move, picture: State) -> float:
        seat = picture.to_move
        if move is END:
            return self.score(picture, seat)  # the bonus is counted already
        return self.score(self._carried_out(after(picture, move), seat), seat)

    def score(self, picture: State, seat: int) -> float:
        me, foe = picture.players[seat], picture.players[1 - seat]
        wealth = self._wealth(me)
        if picture.last_turn or (me.gold >= WINNING_GOLD and me.gold > foe.gold):
            wealth = _FINISH + me.gold + self.leftovers * (wealth - me.gold)
        score = wealth - self.rivalry * self._wealth(foe)
        return score + self._tempo(picture) if picture.active == seat else score

    def _tempo(self, picture: State) -> float:
        tempo = self.action * picture.actions
        if picture.phase == DRAWING:
            tempo += self.redraw * picture.actions / ACTIONS
        return tempo + self.bonus if picture.actions >= BONUS_ACTIONS else tempo

    def _carried_out(self, picture: State, seat: int) -> State:
        """The end of a card's effect, if each player always grabs what looks best at once."""
        while picture.step is not None:
            if picture.to_move != seat and (
                picture.step.is_reaction or isinstance(picture.step, Bid)
            ):
                picture = after(picture, PASS)
                continue
            results = [after(picture, move) for move in candidates(picture)]
            scores = [self.score(result, picture.to_move) for result in results]
            picture = results[scores.index(max(scores))]
        return picture

    def _wealth(self, player: PlayerState) -> float:
        wealth = player.gold + self.ware * player.ware_count + self.stand * min(player.stands, 1)
        wealth -= self.crowding * max(0, player.ware_count - 3)
        if player.is_dummy:
            return wealth + self.ware * len(player.hand)
        for card in designs(list(player.utilities)):
            wealth += self.good_utility if card.name in _GOOD_UTILITIES else self.utility
        worths = sorted([self._card_worth(card) for card in player.hand], reverse=True)
        promises = [self._promise(player, c) for c in player.hand if isinstance(c, WareCard)]
        weight = 1.0
        for worth in worths:
            wealth += weight * worth
            weight *= self.glut
        best, second = sorted([*promises, 0.0, 0.0], reverse=True)[:2]
        return wealth + best + self.second_sale * second

    def _card_worth(self, card: Card) -> float:
        if card.kind == WARE_CARD:
            return self.card + self.ware_card
        if is_unseen(card):
            return self.card + self.ware_card / 2
        return self.card + self.helper if card.name in _HELPERS else self.card

    def _promise(self, player: PlayerState, card: WareCard) -> float:
        lacking = shortfall(player.wares, card.heap)
        if lacking == 0:
            return self.sale_in_hand
        if lacking == 1:
            can_fetch = any(held.name in _FETCHERS for held in [*player.hand, *player.utilities])
            return self.sale_in_reach + (self.means if can_fetch else 0.0)
        return self.sale_in_sight if lacking == 2 else 0.0
