"""The cards' texts and the rules, a little at a time."""

from collections.abc import Sequence

from jambo_tui.controller.scene import Scene
from jambo_tui.engine.cards.catalog import CARD_BY_NAME, CARDS
from jambo_tui.engine.core.card import KINDS, Card
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.plain import words
from jambo_tui.plain.dialogue import words_of
from jambo_tui.text import manual
from jambo_tui.text.manual import Section


def sections_of(ruleset: Ruleset) -> list[Section]:
    return [*manual.rules_of(ruleset), *manual.dummy_rules_of(ruleset)]


def card_text(name: str, ruleset: Ruleset, is_against_you: bool = False) -> str:
    card = CARD_BY_NAME[name]
    kind = "" if card.kind in ("ware", "stand") else f", {card.kind}"
    if not is_against_you:
        differs = ruleset.is_solo and card.solo_text
        text = f"{card.text} Against the Dummy: {card.solo_text}" if differs else card.text
    elif ruleset.automaton is None:
        text = card.text_against_you
    else:
        text = manual.flip_text(card, ruleset.automaton)
    return f"{card.title}{kind}: {text}"


def card_in_question(name: str, scene: Scene) -> str:
    """The opponent's card is told by what it does to the player, unless it is there to take."""
    decision = scene.decision
    is_theirs = scene.view.active != scene.near and decision is not None and decision.card == name
    is_on_offer = decision is not None and decision.answers_trade
    return card_text(name, scene.view.ruleset, is_theirs and not is_on_offer)


def card_named(name: str) -> Card | None:
    wanted = sorted(words_of(name))
    names = ((card, each) for card in CARDS for each in (card.name, card.title))
    return next((card for card, each in names if sorted(words_of(each)) == wanted), None)


def cards(search: str, ruleset: Ruleset) -> list[str]:
    """The card of this name, or those that have these words in their name or else their text."""
    wanted = words_of(search)
    if not wanted:
        by_kind = {kind: [card.name for card in CARDS if card.kind == kind] for kind in KINDS}
        return [f"{kind.title()} cards: {words.cards(each)}." for kind, each in by_kind.items()]

    def has_all(text: str) -> bool:
        return all(word in text.casefold() for word in wanted)

    found = (
        [card for card in [card_named(search)] if card]
        or [card for card in CARDS if has_all(f"{card.title} {card.kind}")]
        or [card for card in CARDS if has_all(card.text)]
    )
    texts = [f"{card_text(card.name, ruleset)} The game has {card.copies}." for card in found]
    if len(found) == 1 and ruleset.automaton is not None:
        flipped = manual.flip_text(found[0], ruleset.automaton)
        texts.append(f"If the Dummy flips it: {flipped}")
    return texts or ["No card has those words. Type cards for all their names."]


def rules(search: str, ruleset: Ruleset) -> list[str]:
    """The section of this number or with these words in its title; else the list of sections."""
    wanted, sections = words_of(search), sections_of(ruleset)
    if wanted == ["all"]:
        return read_out(sections)
    if wanted in (["dummy"], ["solo"]):
        return read_out(manual.dummy_rules_of(ruleset))
    found = [
        section
        for number, section in enumerate(sections, 1)
        if wanted == [str(number)]
        or (wanted and all(word.isalpha() and word in section.title.casefold() for word in wanted))
    ]
    titles = [f"Rules {number}: {each.title}." for number, each in enumerate(sections, 1)]
    return read_out(found) or [*titles, "Type rules and a number, or rules dummy, or rules all."]


def read_out(sections: Sequence[Section]) -> list[str]:
    lines = []
    for section in sections:
        lines.append(words.sentence(section.title))
        for paragraph in section.paragraphs:
            text = paragraph if isinstance(paragraph, str) else ": ".join(paragraph)
            lines.append(words.from_markup(text))
    return lines
