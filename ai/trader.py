"""The rules of thumb by which `greedy` plays. Its strength is a yardstick: do not retune it."""

from typing import Final

from ai.foresight import after, candidates, is_unseen
from ai.heaps import shortfall
from jambo_tui.engine.auction import Bid
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.moves import END, PASS, Move
from jambo_tui.engine.state import DRAWING, Player, State
from jambo_tui.engine.turn import BONUS_ACTIONS

_HAND_LIMIT: Final = 7  # further cards count for nothing, or it would hoard them


class Trader:
    """Prices everything in gold, and makes the move that leaves it richest."""

    def __init__(self) -> None:
        self.ware = 2.2
        self.card = 0.8
        self.ware_card = 0.4  # on top of `card`
        self.sale_in_hand = 1.5  # a ware card whose wares are all there
        self.sale_in_reach = 0.7  # one that lacks a single ware
        self.utility = 1.6
        self.stand = 3.5
        self.action = 0.1
        self.bonus = 0.5
        self.redraw = 1.2  # being free to draw another card
        self.rivalry = 0.6  # how much the opponent's wealth counts against it

    def best_move(self, picture: State) -> Move:
        moves = candidates(picture)
        if len(moves) == 1:
            return moves[0]
        scores = [self._score_of(move, picture) for move in moves]
        return moves[scores.index(max(scores))]

    def _score_of(self, move: Move, picture: State) -> float:
        seat = picture.to_move
        if move is END:
            return self.score(picture, seat)  # the bonus is counted already
        return self.score(self._carried_out(after(picture, move), seat), seat)

    def score(self, picture: State, seat: int) -> float:
        me, foe = picture.players[seat], picture.players[1 - seat]
        score = self._wealth(me) - self.rivalry * self._wealth(foe)
        return score + self._tempo(picture) if picture.active == seat else score

    def _tempo(self, picture: State) -> float:
        tempo = self.action * picture.actions
        if picture.actions >= BONUS_ACTIONS:
            tempo += self.bonus
        if picture.phase == DRAWING and picture.actions > BONUS_ACTIONS:
            tempo += self.redraw
        return tempo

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

    def _wealth(self, player: Player) -> float:
        wealth = player.gold + self.ware * player.ware_count + self.stand * min(player.stands, 1)
        if player.is_dummy:
            return wealth + self.card * len(player.hand)
        wealth += self.utility * len(player.utilities)
        wealth += self.card * min(len(player.hand), _HAND_LIMIT)
        ware_cards = 0
        best_sale = 0.0
        for card in player.hand:
            if isinstance(card, WareCard):
                ware_cards += 1
                best_sale = max(best_sale, self._promise(player, card))
            elif is_unseen(card):
                wealth += self.ware_card * (1.0 if card.kind else 0.4)
        return wealth + self.ware_card * min(ware_cards, _HAND_LIMIT) + best_sale

    def _promise(self, player: Player, card: WareCard) -> float:
        lacking = shortfall(player.wares, card.heap)
        return self.sale_in_hand if lacking == 0 else self.sale_in_reach if lacking == 1 else 0.0
