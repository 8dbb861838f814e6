"""The strategy guide's text, around the measured figures.

No figure is typed here. Each piece of advice has a check against them in tests/coach/test_guide.py.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest

from jambo_tui.coach.guide_figures import (
    EARLY_BELOW,
    FEW_CARDS,
    LATE_FROM,
    MANY_CARDS,
    STAGES,
    shipped,
)
from jambo_tui.coach.review import Choice, DecisionKind
from jambo_tui.coach.unseen import USE_TITLES
from jambo_tui.engine.cards.catalog import UTILITIES
from jambo_tui.engine.cards.trade import FIRST_STAND_PRICE, LATER_STAND_PRICE
from jambo_tui.engine.core.card import Card
from jambo_tui.text.manual import Paragraph, Section
from jambo_tui.text.spans import Term, in_words, percentage

PAGES = {
    "what things are worth": ("counting", "cards", "wares", "actions", "ending"),
    "utilities and stands": ("utilities", "stands"),
    "drawing and bidding": ("drawing", "bidding", "figures"),
}
PARTS = [part for parts in PAGES.values() for part in parts]

_PART_BY_KIND: dict[DecisionKind, str] = {
    "drawing": "drawing",
    "buying": "wares",
    "selling": "wares",
    "stands": "stands",
    "utilities": "utilities",
    "people": "cards",
    "animals": "cards",
    "reaction": "cards",
    "auction": "bidding",
    "ending": "ending",
}
_COLUMN = 7


def section(part: str) -> Section:
    return _SECTIONS[part]()


def costliest_part(faults: Iterable[Choice]) -> str | None:
    """The part about the kind of decision that lost the most, over all these faults."""
    losses = defaultdict[str, float](float)
    for fault in faults:
        losses[_PART_BY_KIND[fault.kind]] += fault.verdict.loss
    return max(losses, key=losses.__getitem__, default=None)


def _counting() -> Section:
    rows = {
        "worth/card": "A card",
        "worth/ware": "A ware",
        "worth/utility": "A utility, laid out",
        "worth/action": "An action",
    }
    hand = round(MANY_CARDS * _value("worth/card/late"))
    return Section(
        "Gold is only part of the score",
        (
            "The player with more gold is not always ahead. Cards, wares and utilities turn into "
            "gold later, so count them too. This is what one more is worth, in gold:",
            *_table(rows),
            f"*Early* is while you both have under {EARLY_BELOW} gold, and *late* is once "
            f"somebody has {LATE_FROM}. Even then, {MANY_CARDS} cards against an empty hand make "
            f"up for about {hand} gold. Count both sides before you relax, or give up.",
        ),
    )


def _cards() -> Section:
    return Section(
        "Cards: it takes two to make a profit",
        (
            "One ware card buys and another sells. So a card is worth most with a partner: its "
            "wares on your stand, or a card in your hand that makes a *pair* with it.",
            *_table({f"worth/card-{use}": title for use, title in USE_TITLES.items()}),
            "No card is free to play. If a person or an animal would gain you less than this, "
            "save it for a better moment.",
            f"Nor is a big hand wasted. Early on, one more card adds "
            f"{_gold('worth/card-of-few/early')} gold to a hand of {FEW_CARDS} or fewer, and "
            f"{_gold('worth/card-of-many/early')} to a hand of {MANY_CARDS} or more.",
        ),
        ("tea-tea-silk", "hide-tea-silk"),
    )


def _wares() -> Section:
    rows = {"worth/ware-wanted": "It completes a card", "worth/ware-spare": "Any other ware"}
    three = round(3 * _value("worth/ware-spare/early"))
    return Section(
        "Wares: buy with a sale in mind",
        (
            "The last ware that a card in your hand lacks is worth far more than one that only "
            "fills a space:",
            *_table(rows),
            f"Three wares with no sale in sight are worth about {three} gold. They cost you their "
            "price, a card and an action, so on average even the cheapest only break even.",
        ),
        ("basket-maker", "parrot"),
    )


def _actions() -> Section:
    return Section(
        "Actions: spend them on cards",
        (
            f"Early on, a turn's fifth action is worth only {_gold('worth/action/early')} gold, "
            f"and a new card {_gold('worth/card/early')}. That makes a draw a bargain. The coach "
            f"begins {_hundredths('drew/early')} early turns in 100 with one, and still "
            f"{_hundredths('drew/late')} late ones.",
        ),
    )


def _ending() -> Section:
    return Section(
        "Near the end: collect sales",
        (
            "Whatever needs time loses its worth. A utility falls from "
            f"{_gold('worth/utility/early')} gold to {_gold('worth/utility/late')}, while a card "
            f"that is ready to sell is still worth {_gold('worth/card-sale/late')}.",
            "Before you end a turn at the goal, look at their wares and count their cards. They "
            "get one more turn, and a tie is theirs.",
        ),
    )


def _utilities() -> Section:
    def worth(card: Card, stage: str = "early") -> float:
        return _value(f"worth/{card.name}/{stage}")

    ranked = sorted(UTILITIES, key=worth, reverse=True)
    best, worst = ranked[0], ranked[-1]
    lasting = max(UTILITIES, key=lambda card: worth(card, "late"))
    rows = {f"worth/{card.name}": f"<{card.name}>" for card in ranked}
    return Section(
        "Utilities: lay them out early",
        (
            "A utility pays a little every turn, so it needs turns. This is what each is worth in "
            "gold, once it lies in front of you:",
            *_table(rows, remarks=[card.gist for card in ranked]),
            f"Early on, the best is <{best.name}>, and the weakest is <{worst.name}>. Late in the "
            f"game the best is {'still ' * (lasting is best)}<{lasting.name}>, and some hardly "
            f"repay the action that lays them out, which is then worth "
            f"{_gold('worth/action/late')} gold.",
        ),
        (best.name, worst.name),
    )


def _stands() -> Section:
    return Section(
        "Small stands: let them build first",
        (
            f"Your first <stand> is worth {_gold('worth/stand/early')} gold early, and "
            f"{_gold('worth/stand/late')} late. At {FIRST_STAND_PRICE} gold that is a poor deal, "
            f"and it makes theirs cheaper. Even at {LATER_STAND_PRICE} and an action it is no "
            "bargain, so build one when you have a use for the space.",
        ),
        ("stand",),
    )


def _drawing() -> Section:
    rows = {f"kept/{use}": title for use, title in USE_TITLES.items()}
    return Section(
        "When to draw again",
        (
            "Each look costs an action, and you keep only one card. This is how often a card is "
            "better kept than discarded, at a turn's first look and at its third:",
            *_table(rows, ("first", "third"), percentage),
            "Nearly always keep a card that sells, makes a pair or is one ware short. A <stand> "
            "is the only card that you should usually discard. You can be a little choosy about "
            "the rest at the first look, but by the third, take what comes.",
            "Before you hunt for one card, check the odds. They are on the Draw line, and the "
            "*unseen cards* show what else may come.",
        ),
    )


def _bidding() -> Section:
    rows = {
        "limit/cards-good": "3 cards, mostly ware cards",
        "limit/cards-poor": "3 other cards",
        "limit/wares-good": "2 wares that complete a card",
        "limit/wares-poor": "2 other wares",
    }
    return Section(
        "What to bid",
        (
            "If you pass, they get the lot. So bid even for one that you hardly need, and do not "
            "let it go for 1. This is the highest bid worth making for a random lot, on average:",
            *_table(rows),
            f"In the coach's own games, three cards went for {_gold('paid/cards')} gold on "
            f"average, and two wares of the merchant's choice for {_gold('paid/wares')}.",
        ),
        ("arabian-merchant", "traveling-merchant"),
    )


def _figures() -> Section:
    figures = shipped().figures
    margin = max(
        each.margin for name, each in figures.items() if name.startswith(("worth", "limit"))
    )
    rows = {
        "check/cards": "3 cards",
        "check/wares": "Up to 3 wares",
        "check/utilities": "Up to 2 utilities",
    }
    luck = max(figures[f"{name}/played"].margin for name in rows)
    return Section(
        "Where the figures come from",
        (
            f"The coach played {shipped().games:,} quick games against itself, and judged its "
            "turns with and without each thing. Other deals might move a figure in gold by up "
            f"to {margin:.1f}. It can also misjudge, so we played such turns out. This is the "
            f"chance to win that a gift added, give or take {100 * luck:.0f} points:",
            *_table(rows, ("judged", "played"), percentage),
            "These are averages for two strong players, and not for the Dummy. Your own hand "
            "can make a card worth much more, or nothing.",
        ),
    )


_SECTIONS = {
    "counting": _counting,
    "cards": _cards,
    "wares": _wares,
    "actions": _actions,
    "ending": _ending,
    "utilities": _utilities,
    "stands": _stands,
    "drawing": _drawing,
    "bidding": _bidding,
    "figures": _figures,
}


def _value(name: str) -> float:
    return shipped().figures[name].value


def _gold(name: str) -> str:
    return f"{_value(name):.1f}"


def _hundredths(name: str) -> int:
    return round(100 * _value(name))


def _in_gold(amount: float) -> str:
    return Term(f"{amount:.1f}", f"{amount:.1f} gold")


def _table(
    rows: Mapping[str, str],
    columns: Sequence[str] = STAGES,
    write: Callable[[float], str] = _in_gold,
    remarks: Sequence[str] = (),
) -> list[Paragraph]:
    """A cell has the figure that is named by its row's key and its column. Each is a span."""
    table: list[Paragraph] = [("", [(Term(column.rjust(_COLUMN)), "muted") for column in columns])]
    for (name, label), remark in zip_longest(rows.items(), remarks):
        cells = []
        for place, column in enumerate(columns):
            cell = write(_value(f"{name}/{column}"))
            said = f"{', ' * bool(place)}{column} {in_words(cell)}"
            cells.append((Term(cell.rjust(_COLUMN), said), "gold"))
        aside = Term(f"    {remark}", f"; {remark}") if remark else ""
        table.append((label, [*cells, (aside, "muted")]))
    return table
