"""One thing that speaks for a line, beside another."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from jambo_tui.coach.ideas.sentences import ASIDES, CLAUSES, SENTENCES
from jambo_tui.coach.projection import Projection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.text.markup import fill
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.plans import listed

MORE_OUTS = 4  # unseen cards that would sell; a smaller difference is no reason to buy
ONE_SALE = 12  # gold
_TEMPLATES = SENTENCES | CLAUSES | ASIDES


class Idea(NamedTuple):
    kind: str
    cards: tuple[str, ...]
    wares: tuple[str, ...]
    figures: Mapping[str, int | str]
    why: "Idea | None" = None  # the clause that ends its sentence
    aside: "Idea | None" = None  # a clause that answers the obvious objection

    @classmethod
    def of(
        cls, kind: str, cards: Iterable[str] = (), wares: Iterable[str] = (), **figures: int | str
    ) -> Self:
        return cls(kind, tuple(cards), tuple(wares), figures)

    def about(self, card: str, kind: str) -> "Idea":
        """A sentence of that kind, with this as its clause."""
        return Idea(kind, (card,), (), {}, self)

    @property
    def sentence(self) -> list[Part]:
        cards = [Mention("card", name) for name in self.cards]
        fields: dict[str, Sequence[Part]] = {
            "card": cards[:1],
            "cards": listed(cards),
            "gist": [CARD_BY_NAME[name].gist for name in self.cards[:1]],
            "rest": listed(cards[1:]),
            "wares": listed([Mention("ware", name) for name in self.wares]),
            "why": [] if self.why is None else self.why.sentence,
        }
        figures = {
            name: [each] if isinstance(each, str) else each for name, each in self.figures.items()
        }
        template = _TEMPLATES[self.kind]
        if self.aside is None:
            return fill(template, {**fields, **figures})
        return [*fill(template[:-1], {**fields, **figures}), "; ", *self.aside.sentence, "."]


Ideas = Iterator[Idea]
# Given the better line and the other, it yields what speaks for the better, the weightiest first.
Finder = Callable[[Projection, Projection], Ideas]
