"""Where a plan leaves the table, as far as its player can foresee."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from jambo_tui.engine import Game, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.events import HAND, CardMoved, GoldChanged
from jambo_tui.engine.view_types import PlayerView
from jambo_tui.text.plans import PlannedMove, planned, sample_game, simulate


@dataclass(frozen=True)
class Projection:
    start: View
    steps: tuple[PlannedMove, ...]

    @classmethod
    def of(cls, view: View, moves: Sequence[str]) -> Self:
        return cls(view, tuple(simulate(view, moves)))

    @property
    def seat(self) -> int:
        assert self.start.seat is not None
        return self.start.seat

    @property
    def end(self) -> View:
        return self.steps[-1].after if self.steps else self.start

    @property
    def game(self) -> Game:
        """The game at the plan's end, with the hidden cards made up."""
        return self.steps[-1].game if self.steps else sample_game(self.start)

    @cached_property
    def me(self) -> PlayerView:
        """The player at the plan's end. This hand may hold made-up cards; `hand` does not."""
        return self.end.players[self.seat]

    @cached_property
    def them(self) -> PlayerView:
        return self.end.players[1 - self.seat]

    @cached_property
    def hand(self) -> Counter[str]:
        """The cards that the player is sure to hold."""
        hand = Counter(card for card in self.start.players[self.seat].hand if card)
        for step in self.steps:
            for event in step.events:
                if isinstance(event, CardMoved) and event.card:
                    if event.source == HAND[self.seat]:
                        hand -= Counter([event.card])
                    elif event.target == HAND[self.seat] and _is_foreseen(event, step):
                        hand[event.card] += 1
        return hand

    @property
    def ware_cards(self) -> list[WareCard]:
        return [card for name in self.hand if isinstance(card := CARD_BY_NAME[name], WareCard)]

    @property
    def new_cards(self) -> int:
        """How many cards that are not yet known come into the hand."""
        return len(self.me.hand) - self.hand.total()

    @property
    def empty_spaces(self) -> int:
        return self.me.capacity - len(self.me.wares)

    @property
    def is_over(self) -> bool:
        """Whether it runs to the end of the turn."""
        return self.end.turn != self.start.turn or self.end.winner is not None

    @property
    def is_open(self) -> bool:
        """Whether the player's turn goes on after it."""
        return self.start.active == self.seat and not self.is_over

    @property
    def starts_last_turn(self) -> bool:
        return self.end.last_turn and not self.start.last_turn

    @property
    def starts_draft(self) -> bool:
        return _kind(self.end) == "draft" != _kind(self.start)

    @property
    def actions(self) -> list[list[str]]:
        """Each action with the answers to it. Ending the turn is none."""
        groups: list[list[str]] = []
        for step in self.steps:
            if step.is_action and step.move.verb != "end":
                groups.append([str(step.move)])
            elif groups and not step.is_action:
                groups[-1].append(str(step.move))
        return groups

    def subjects(self, *verbs: str) -> Counter[str]:
        """What its moves with these verbs name."""
        return Counter(step.move.subject for step in self.steps if step.move.verb in verbs)

    def gold_changes(self, *reasons: str) -> list[int]:
        """The changes in the player's gold, for the given reasons or for any."""
        events = [event for step in self.steps for event in step.events]
        changes = [each for each in events if isinstance(each, GoldChanged)]
        own = [each for each in changes if each.seat == self.seat]
        return [each.amount for each in own if not reasons or each.reason in reasons]

    def lacking(self, card: WareCard, extra: Sequence[str] = ()) -> Counter[str]:
        """The wares that are missing to sell it, even with the `extra` ones."""
        return Counter(ware.name for ware in card.wares) - Counter([*self.me.wares, *extra])

    def actions_beyond(self, other: Self) -> list[list[str]]:
        """Those of its actions that the other plan does not take too."""
        taken = Counter(action[0] for action in other.actions)
        beyond = []
        for action in self.actions:
            taken[action[0]] -= 1
            if taken[action[0]] < 0:
                beyond.append(action)
        return beyond

    def continued_like(self, other: Self) -> Self:
        """An open plan, followed by whatever it still allows of the other."""
        if not self.is_open:
            return self
        plan = self._settled()
        for action in other.actions_beyond(self):
            plan = (plan._then(action) or plan)._settled()
        return (plan._then(["end"]) or plan) if other.is_over else plan

    def _settled(self) -> Self:
        """The plan with the card in play resolved, declining wherever that is possible."""
        plan = self
        while plan.is_open and _kind(plan.end) != "action":
            longer = plan._then([str(plan.game.legal_moves()[-1])])
            assert longer is not None
            plan = longer
        return plan

    def _then(self, moves: Sequence[str]) -> Self | None:
        plan = self
        for text in moves:
            if (step := planned(plan.game, plan.end, text)) is None:
                return None
            plan = type(self)(self.start, (*plan.steps, step))
        return plan


def _kind(view: View) -> str | None:
    return view.decision and view.decision.kind


def _is_foreseen(arrival: CardMoved, step: PlannedMove) -> bool:
    """Whether the player knew which card would come."""
    if arrival.source.zone == "discard":
        return True
    if step.move.verb in ("keep", "take"):
        return arrival.card == step.move.subject
    return step.decision.kind == "auction" or arrival.card in step.before.deck
