"""Two plans in words, to be shown side by side: the moves of each, and what it ends on."""

from collections.abc import Sequence
from typing import NamedTuple

from jambo_tui.coach.advice import Plan, percent
from jambo_tui.coach.projection import FAIR_ODDS, Projection, odds, selling, unseen_cards
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.utilities import SUPPLIES
from jambo_tui.engine.view_types import PlayerView
from jambo_tui.text.narration import Part
from jambo_tui.text.plans import PlannedMove, word_steps
from jambo_tui.text.spans import concat, plural

_DEEP_ENOUGH = 12  # in a smaller deck, Supplies may well reach the discards


class Figure(NamedTuple):
    text: str  # such as "3 wares"
    differs: bool = False  # from the other line's


class ShownLine(NamedTuple):
    label: str
    plan: Plan
    moves: Sequence[str]  # the plan's, and those that can still follow a hidden card
    words: Sequence[Part]
    figures: Sequence[Figure]

    @property
    def text(self) -> str:
        return "".join(map(str, self.words))

    @property
    def ending(self) -> str:
        return ", ".join(figure.text for figure in self.figures)


def shown_line(
    label: str, plan: Plan, line: Projection, other: Projection, is_played: bool = False
) -> ShownLine:
    """If it `is_played`, only its first move was: the rest is the best that could follow."""
    has_utilities = bool(line.me.utilities or other.me.utilities)
    ours, theirs = (
        holdings(each.me, each.new_cards)[: 3 + has_utilities] for each in (line, other)
    )
    figures = [Figure(text, text != beside) for text, beside in zip(ours, theirs, strict=True)]
    moves = [str(step.move) for step in line.shown]
    return ShownLine(
        label, plan, moves, _words(line, other, is_played), [*figures, *map(Figure, _rest(line))]
    )


def holdings(player: PlayerView, new_cards: int = 0) -> list[str]:
    return [
        f"{player.gold} gold",
        plural(len(player.hand), "card") + (f" ({new_cards} new)" if new_cards else ""),
        plural(len(player.wares), "ware"),
        utilities(len(player.utilities)),
    ]


def utilities(count: int) -> str:
    return "1 utility" if count == 1 else f"{count} utilities"


def draw_odds(line: Projection, beside: Projection | None = None) -> str:
    """What the cards that a plan stops at may bring; empty unless they are from the deck.

    Two lines that are shown together give the odds of the same thing.
    """
    if (chances := _chances(line)) is None:
        return ""
    sale, ware_card = chances
    other = _chances(beside) if beside else None
    if _is_worth_saying(max(sale, other[0] if other else 0.0), line):
        return concat(percent(sale), " for a card you can sell")
    if ware_card == 1:
        return "a ware card for certain"
    return concat(percent(ware_card), " for a ware card") if ware_card else ""


def _is_worth_saying(sale: float, line: Projection) -> bool:
    """A slim chance is not what the draw is for, until there is no later turn."""
    return sale >= FAIR_ODDS or (sale > 0 and line.start.last_turn)


def _chances(line: Projection) -> tuple[float, float] | None:
    """Of a card that sells, and of any ware card."""
    step = line.steps[-1]
    cards, count = unseen_cards(step.before), step.cards_turned_up
    if len(cards) < len(unseen_cards(line.start)):
        return None  # a made-up card of the Dummy's has been discarded
    ware_cards = [card for card in cards if isinstance(card, WareCard)]
    if step.decision.card == SUPPLIES.name:
        if len(step.before.deck) < _DEEP_ENOUGH:
            return None
        cards, count = [*ware_cards], 1
    top = step.before.deck[:count]
    if not (step.is_blind and line.new_cards and count) or any(top) or len(top) < count:
        return None
    sells = selling(step.after.players[line.seat].wares)
    return odds(cards, sells, count), odds(cards, ware_cards.__contains__, count)


def _words(line: Projection, other: Projection, is_played: bool) -> list[Part]:
    whole, first = word_steps(line.steps), word_steps(line.steps[:1])
    words = whole.parts
    if is_played and whole.clauses != first.clauses and not _only_ends(line):
        words = [*first.parts, ", then at best ", *word_steps(line.steps[1:]).inner_parts]
    if chance := draw_odds(line, other):
        words += [" (", chance, ")"]
    elif any(map(_draws_known_cards, line.steps)):
        words += [" (you know the top of the deck)"]
    if line.sequel:
        is_bid = _goes_on_after_bid(line)
        words += [
            f"; {'if they pass, ' * is_bid}you can still ",
            *word_steps(line.sequel).inner_parts,
        ]
    return words


def _goes_on_after_bid(line: Projection) -> bool:
    return line.wins_bid and bool(line.sequel) and line.steps[-1].move.verb == "bid"


def _draws_known_cards(step: PlannedMove) -> bool:
    return (
        step.cards_turned_up > 0 and not step.is_blind and not step.decision.step.among_seen_cards
    )


def _only_ends(line: Projection) -> bool:
    """Whether all that follows the first move is an end that is forced."""
    second = line.steps[1]
    return second.move.verb == "end" and not second.before.actions


def _rest(line: Projection) -> list[str]:
    """What is still open where it stops."""
    decision = line.end.decision
    if line.searches_stack:
        return ["before the draft"]
    if decision is None or line.is_settled:
        actions = [f"{plural(line.end.actions, 'action')} left"]
        return actions * (line.is_open and line.end.actions > 0) + ["if they pass"] * (
            line.wins_bid and not _goes_on_after_bid(line)
        )
    if decision.kind == "draft":
        left = plural(len(decision.cards), "card") if decision.cards else ""
        return [f"with {left or plural(len(decision.wares), 'ware')} left to pick"]
    if decision.kind == "auction":
        return ["with the auction still open"]
    if line.wins_bid and line.end.to_move == line.seat:
        return ["plus the lot if they pass"]
    return ["before you choose" if line.end.to_move == line.seat else "before they choose"]
