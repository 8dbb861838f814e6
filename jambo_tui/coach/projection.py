"""A plan played through, as far as its player can foresee. All of its moves are shown to them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb
from typing import Self

from jambo_tui.engine import Game, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.utilities import MASK
from jambo_tui.engine.cards.ware_people import WISE_MAN
from jambo_tui.engine.core.card import Card
from jambo_tui.engine.events import HAND, CardMoved, GoldChanged
from jambo_tui.engine.game import information_set_of
from jambo_tui.engine.match_support import lacking
from jambo_tui.engine.view_types import PlayerView
from jambo_tui.text.plans import PlannedMove, planned, sample_game

FAIR_ODDS = 0.04  # of drawing a card that sells


@dataclass(frozen=True)
class Projection:
    """A plan stops at a hidden card. Its `sequel` is what can still follow, whichever card it is.

    The hidden cards of `game` and `end` are made up: count them, and never name one.
    """

    start: View
    game: Game
    end: View
    hand: Counter[str]  # the cards that the player is sure to hold at the end
    steps: tuple[PlannedMove, ...] = ()
    sequel: tuple[PlannedMove, ...] = ()
    wins_bid: bool = False  # it supposes that the opponent passes

    @classmethod
    def of(cls, view: View, moves: Sequence[str]) -> Self:
        """Up to a move that cannot be made."""
        hand = Counter(card for card in view.players[view.seat or 0].hand if card)
        line = cls(view, sample_game(view), view, hand)
        for move in moves:
            if (step := line._step(move)) is None:
                break
            line = replace(line._after(step), steps=(*line.steps, step))
        return line._settled()

    def followed_by(self, other: Self) -> Self:
        """With the other's remaining actions as its sequel: all, or those up to the last sale."""
        if not self.is_open:
            return self
        line = after_sale = self
        for move in other._moves_beyond(self):
            if move == str(WISE_MAN.play_move) and not other.planned("buy", "sell"):
                continue  # a wasted card is nothing that can still be gained
            step = line._step(move)
            if step is None or not line._holds_cards_for(step) or line._only_harms(step):
                return after_sale
            line = replace(line._after(step), sequel=(*line.sequel, step))
            after_sale = line if step.move.verb == "sell" else after_sale
        end = line._step("end") if other.is_over and line.sequel else None
        if end is not None and end.after.winner != 1 - self.seat:
            return replace(line._after(end), sequel=(*line.sequel, end))
        return line._settled()

    @property
    def seat(self) -> int:
        return self.start.seat or 0

    @property
    def first(self) -> PlannedMove:
        return self.steps[0]

    @property
    def shown(self) -> tuple[PlannedMove, ...]:
        return self.steps + self.sequel

    @property
    def actions(self) -> int:
        """How many the plan itself takes."""
        return sum(step.is_action and step.move.verb != "end" for step in self.steps)

    @cached_property
    def me_now(self) -> PlayerView:
        return self.start.players[self.seat]

    @property
    def hand_now(self) -> Counter[str]:
        return Counter(filter(None, self.me_now.hand))

    @cached_property
    def them_now(self) -> PlayerView:
        return self.start.players[1 - self.seat]

    @cached_property
    def me(self) -> PlayerView:
        return self.end.players[self.seat]

    @cached_property
    def them(self) -> PlayerView:
        return self.end.players[1 - self.seat]

    @property
    def ware_cards(self) -> list[WareCard]:
        """Those that are sure to be held."""
        return ware_cards(self.hand)

    @property
    def is_near_sale(self) -> bool:
        """Whether one of those lacks at most one ware."""
        return any(self.lacking(card).total() <= 1 for card in self.ware_cards)

    @property
    def new_cards(self) -> int:
        """How many cards that are not yet known come into the hand."""
        return len(self.me.hand) - self.hand.total()

    @property
    def is_over(self) -> bool:
        """Whether it runs to the end of the turn."""
        return self.end.turn != self.start.turn or self.end.winner is not None

    @property
    def is_settled(self) -> bool:
        """Whether no card is still taking effect."""
        is_between = self.end.decision is None or self.end.decision.kind in ("action", "flip")
        return is_between and not self.searches_stack

    @property
    def searches_stack(self) -> bool:
        return any(step.searches_stack for step in self.shown)

    @property
    def is_open(self) -> bool:
        """Whether the player chooses another action next."""
        return self.is_settled and not self.is_over and self.start.active == self.seat

    @property
    def starts_last_turn(self) -> bool:
        return self.end.last_turn and not self.start.last_turn

    @property
    def faces_animals(self) -> bool:
        dummy = self.start.ruleset.automaton
        return dummy is None or dummy.uses_animals

    @property
    def card_in_effect(self) -> str | None:
        """Where it stops."""
        return None if self.end.decision is None else self.end.decision.card

    def steps_beyond(self, other: Self) -> list[PlannedMove]:
        """Those of its own whose moves the other does not show."""
        return [step for step in self.steps if all(step.move != each.move for each in other.shown)]

    def stops_like(self, other: Self) -> bool:
        """Whether both are settled, or wait for the same card to take effect."""
        if self.is_settled or other.is_settled:
            return self.is_settled and other.is_settled
        ours, theirs = self.end.decision, other.end.decision
        return bool(ours and theirs and ours.card == theirs.card and ours.kind != "draft")

    def comes_to_same_as(self, other: Self) -> bool:
        """Whether both end alike, and stand alike wherever a hidden card or a Guard has a say."""
        return self._checkpoints() == other._checkpoints()

    def _checkpoints(self) -> list[object]:
        has_cards = bool(self.them_now.hand) and self.faces_animals
        risks = [s for s in self.shown if s.is_blind or (s.can_be_stopped and has_cards)]
        return [_essence(view) for view in (*(step.after for step in risks), self.end)]

    def planned(self, *verbs: str) -> Counter[str]:
        """What the plan's own moves with these verbs name."""
        return Counter(step.move.subject for step in self.steps if step.move.verb in verbs)

    def subjects(self, *verbs: str) -> Counter[str]:
        """The same, with the sequel."""
        return Counter(step.move.subject for step in self.shown if step.move.verb in verbs)

    def gold_from(self, reason: str) -> int:
        changes = [e for step in self.shown for e in step.events if isinstance(e, GoldChanged)]
        return sum(e.amount for e in changes if e.seat == self.seat and e.reason == reason)

    def lacking(self, card: WareCard) -> Counter[str]:
        """The wares that are missing at the end, to sell it."""
        return lacking(card, self.me.wares)

    def outs(self, player: PlayerView) -> int:
        """How many of the cards that are unseen now would sell this player's wares."""
        return sum(map(selling(player.wares), unseen_cards(self.start)))

    def _step(self, move: str) -> PlannedMove | None:
        can_move = self.end.to_move == self.seat and not self.searches_stack
        return planned(self.game, self.end, move) if can_move else None

    def _after(self, step: PlannedMove) -> Self:
        hand = self.hand - self._cards_given_up(step)
        if not self._is_guess(step):
            moved = [each for each in step.events if isinstance(each, CardMoved)]
            hand += Counter(e.card for e in moved if e.card and e.target == HAND[self.seat])
        return replace(self, game=step.game, end=step.after, hand=hand)

    def _is_guess(self, step: PlannedMove) -> bool:
        """Once made-up cards have been looked at, remembering them is no knowledge."""
        has_looked = any(each.is_blind for each in self.shown)
        return step.is_blind or (has_looked and step.cards_turned_up > 0)

    def _cards_given_up(self, step: PlannedMove) -> Counter[str]:
        moved = [each for each in step.events if isinstance(each, CardMoved)]
        return Counter(each.card for each in moved if each.card and each.source == HAND[self.seat])

    def _holds_cards_for(self, step: PlannedMove) -> bool:
        return step.move.subject not in self._cards_given_up(step) - self.hand

    def _only_harms(self, step: PlannedMove) -> bool:
        """Whether it starts a draft to which the opponent adds nothing."""
        return step.starts_draft and step.after.players[1 - self.seat] == self.them

    def _settled(self) -> Self:
        """One of the new cards is kept, and a bid is taken to win."""
        decision = self.end.decision
        if decision is None or not self.shown:
            return self
        last, game = self.shown[-1], self.game.copy()
        wins_bid = last.move.verb == "bid" and decision.is_free_bid
        if not wins_bid and not (
            self._is_guess(last) and last.cards_turned_up and decision.step.among_seen_cards
        ):
            return self
        game.play("pass" if wins_bid else game.legal_moves()[0])
        end, lot = (
            game.view(self.seat),
            Counter(card for card in decision.cards if card and wins_bid),
        )
        return replace(
            self, game=game, end=end, hand=self.hand + lot, wins_bid=self.wins_bid or wins_bid
        )

    def _moves_beyond(self, other: Self) -> list[str]:
        """Those of its actions that the other does not take too, each with its answers."""
        taken = Counter(str(step.move) for step in other.steps if step.is_action)
        moves, is_new = [], False
        for step in self.steps:
            if step.is_action:
                taken[str(step.move)] -= 1
                is_new = taken[str(step.move)] < 0 and step.move.verb != "end"
            if is_new:
                moves.append(str(step.move))
        return moves


def _essence(view: View) -> object:
    """A position without the order of its discards, of which only a Mask sees the top."""
    has_mask = any(MASK.name in player.utilities for player in view.players)
    players = [(player.hand, on_the_table(player)) for player in view.players]
    piles = view.deck, sorted(view.discard), view.discard[:1] if has_mask else ()
    return players, piles, view.turn, view.actions, view.wise_men, view.decision, view.winner


def on_the_table(player: PlayerView) -> object:
    """All but the hand, in whatever order the utilities came."""
    return player.gold, player.wares, player.stands, sorted(player.utilities), sorted(player.used)


def ware_cards(names: Iterable[str | None]) -> list[WareCard]:
    """The dearest first."""
    cards = [card for name in names if isinstance(card := CARD_BY_NAME.get(name or ""), WareCard)]
    return sorted(cards, key=lambda card: -card.sell_price)


def selling(wares: Sequence[str]) -> Callable[[Card], bool]:
    """A test for the cards that these wares can be sold with."""
    return lambda card: isinstance(card, WareCard) and not lacking(card, wares)


def unseen_cards(view: View) -> list[Card]:
    return information_set_of(view).unseen()


def odds(cards: Sequence[Card], is_wanted: Callable[[Card], bool], drawn: int = 1) -> float:
    """The chance that a wanted card is among so many drawn from these."""
    misses = sum(not is_wanted(card) for card in cards)
    return 1 - comb(misses, drawn) / comb(len(cards), drawn) if len(cards) >= drawn else 0.0
