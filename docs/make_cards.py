"""Write `cards.md` from the engine's own cards: python docs/make_cards.py"""

from pathlib import Path

from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.cards.trade import WARE_CARDS
from jambo_tui.engine.core.card import ANIMAL, PERSON, STAND, UTILITY, Card

PAGE = Path(__file__).with_name("cards.md")
HEADINGS = {STAND: "Stands", PERSON: "People", ANIMAL: "Animals", UTILITY: "Utilities"}
INTRODUCTION = f"""\
<!-- Written by docs/make_cards.py from the engine's data. Edit that, not this page. -->
# Cards

The deck has {sum(card.copies for card in CARDS)} cards in {len(CARDS)} designs. \
The texts are this program's own, as it shows them in play.
Moves and positions use the name in the second column. [Rules](rules.md) gives each card's
conditions and moves, and [The Dummy](rules.md#the-dummy) covers the solo game."""


def section(heading: str, columns: list[str], rows: dict[Card, list[object]]) -> str:
    header = ["Card", "Name", "Copies", *columns]
    body = [[card.title, f"`{card.name}`", card.copies, *cells] for card, cells in rows.items()]
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *body)]
    return "\n".join([f"## {heading} ({sum(card.copies for card in rows)})", "", *lines])


def page() -> str:
    prices = {card: [card.buy_price, card.sell_price] for card in WARE_CARDS}
    sections = [INTRODUCTION, section("Ware cards", ["Buy", "Sell"], prices)]
    for kind, heading in HEADINGS.items():
        texts = {card: [card.text, card.solo_text] for card in CARDS if card.kind == kind}
        sections.append(section(heading, ["Effect", "Against the Dummy"], texts))
    return "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
