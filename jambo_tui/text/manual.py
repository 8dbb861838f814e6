"""The rules of the game and of the Dummy, as the reference shows them, in `markup`."""

from collections.abc import Iterable
from typing import NamedTuple

from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.core.card import ANIMAL, PERSON, STAND, UTILITY, Card
from jambo_tui.engine.core.ruleset import Automaton, Ruleset
from jambo_tui.engine.rules import dummy
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS
from jambo_tui.text.notation import parse_markup
from jambo_tui.text.spans import Spans, in_words, join

Wording = str | Spans  # markup, or spans where the screen and plain need different words
Paragraph = str | tuple[Wording, Wording]  # a pair is a term and its explanation


class Section(NamedTuple):
    title: str
    paragraphs: tuple[Paragraph, ...]
    cards: tuple[str, ...] = ()  # drawn beside the text where there is room


def styled(wording: Wording, style: str = "") -> Spans:
    return parse_markup(wording, style) if isinstance(wording, str) else wording


def read_out(sections: Iterable[Section]) -> list[Spans]:
    """A line for each title and paragraph, but for one that only a screen shows."""
    lines: list[Spans] = []
    for section in sections:
        lines.append([(section.title, "")])
        for paragraph in section.paragraphs:
            parts = [paragraph] if isinstance(paragraph, str) else paragraph
            lines.append(join((": ", ""), filter(in_words, map(styled, parts))))
    return [line for line in lines if line]


MOUSE = Section(
    "With the mouse",
    (
        ("A card", "One click selects it, and a second plays it"),
        ("A key", "Click any key or answer that the screen shows"),
        ("The piles", "Click the deck to draw, the discards to see them"),
        ("The wheel", "Scrolls the log, and these pages"),
    ),
)

# What a browser says instead.
TOUCH = Section(
    "By touch or mouse",
    (
        ("A card", "Tap it to read it, and to see what each move would bring"),
        ("A move", "A second tap, on the move's button, makes it"),
        ("The piles", "Tap the deck for the unseen cards, the discards to see them"),
    ),
)

_PLAY = (
    Section(
        "A turn is 5 actions",
        (
            (
                "Draw first",
                "Look at the deck's top card, for 1 action. Keep it, or discard it and try again "
                "for another action. Once you keep a card or play one, the drawing is over. "
                "You need not draw at all.",
            ),
            ("Then play", "Each card that you play, and each utility that you use, is 1 action."),
            ("End", "Stop when you like. With 2 or more actions to spare, you get 1 gold."),
        ),
    ),
    Section(
        "Buying and selling",
        (
            "A *ware card* shows some wares and two prices. Play it one way or the other, and it "
            "is discarded. So a profit takes two cards: one to buy with, one to sell with.",
            ("Buy", "Pay the low price, and take all its wares from the supply."),
            ("Sell", "Return all its wares, and take the high price."),
            "It is all or nothing: you cannot trade part of a card. But the wares for a sale "
            "may come from anywhere, so look for cards that overlap.",
        ),
        ("tea-tea-silk", "silk-silk-salt"),
    ),
    Section(
        "Space, and the sixth space",
        (
            "Every ware needs a space. Your large stand has six, but the sixth costs a *fee of "
            "2 gold* each time you fill it. A <stand> adds 3 free spaces, and wares always go "
            "to the free spaces first. The game's first small stand costs 6 gold; after that "
            "they cost 3, for either player.",
        ),
        ("stand", "all-six"),
    ),
    Section(
        "People",
        (
            "A *person* does you one favour and is discarded. Two of them cost no action, and are "
            "played on your opponent's turn: the <guard> stops an animal, and the <rain-maker> "
            "picks up a ware card that was just traded with. You are asked when you can play one.",
        ),
        ("wise-man", "rain-maker"),
    ),
    Section(
        "Animals",
        (
            "An *animal* is an attack: it goes for your opponent's wares, cards, utilities or "
            "gold, and is discarded. If they answer with a <guard>, nothing happens, and your "
            "action is still spent.",
        ),
        ("parrot", "guard"),
    ),
    Section(
        "Utilities",
        (
            "A *utility* stays in front of you. Laying it out takes an action. From then on, "
            "this turn included, you may use it once a turn for another action. There is room "
            "for three: a fourth replaces one of them.",
        ),
        ("well", "drums"),
    ),
    Section(
        "Auctions",
        (
            "The two merchants put something up for auction. Whoever played the card bids "
            "first, and you raise in turn until one passes. The other pays the bank and takes "
            "the lot. If neither bids, nobody gets it.",
        ),
        ("traveling-merchant", "arabian-merchant"),
    ),
)


def rules_of(ruleset: Ruleset) -> tuple[Section, ...]:
    """The rules that all variants share, with this one's numbers."""
    idea = Section(
        "The idea",
        (
            "You are one of two traders at a market. You buy wares and sell them for more, "
            f"in a race to *{ruleset.goal} gold*. Each of you begins with "
            f"{ruleset.starting_gold} gold, {ruleset.starting_cards} cards and an empty stand.",
            "There are six kinds of ware, and only six of each: <trinket> trinkets, <hide> hides, "
            "<tea> tea, <silk> silk, <fruit> fruit and <salt> salt. Those that nobody owns are "
            "the *supply*. Gold and wares are public; your hand is secret, and has no limit.",
        ),
        ("trinket-hide-silk", "tea-fruit-salt"),
    )
    winning = Section(
        "Winning",
        (
            f"When you *end your turn* with {ruleset.goal} gold or more, your opponent gets one "
            "*last turn*. If they finish it with as much gold as you, or more, they win. "
            "Otherwise you do. So a tie goes to whoever has the last turn, and it pays to finish "
            "with gold to spare.",
            "When the deck runs out, the discard pile is shuffled to make a new one.",
        ),
    )
    return idea, *_PLAY, winning


_DUMMY_TERMS = (
    ("Stack", "Its face-down cards. It adds 3 as each of your turns begins."),
    ("Row", "Its wares, oldest first."),
    ("Default", "One ware, picked at random, is out of the game: the *default ware*."),
    ("Last kind", "The kind of its newest ware, or the default ware if it has none."),
)
_DUMMY_TRADES = (
    (
        "1. Sell",
        "Two of the card's wares are enough, or four for <all-six>. It hands in the "
        "oldest that match, for the full price.",
    ),
    ("2. Buy", "Just as you would, fee included."),
    ("3. Restock", "It sells its row for 1 gold a ware, and gets the card's wares free."),
)
_YOUR_CARDS = Section(
    "Your cards against it",
    tuple(
        (f"<{card.name}>", card.solo_text)
        for card in CARDS
        if card.solo_text and not card.can_react
    ),
)
_SCORES = Section(
    "Your score",
    (
        "A win scores your gold, and more is better. A loss scores the Dummy's, and less is "
        "better. Statistics has your best scores against each Dummy, from freshly dealt games.",
    ),
)
_PLAIN_DUMMY = (
    Section(
        "The solo game",
        (
            "The *Dummy* makes no choices: it turns up cards, and fixed rules say what each does. "
            "You begin and play as usual, and the game ends as usual. The log names the rule "
            "that it followed for each card.",
            *_DUMMY_TERMS,
        ),
    ),
    Section(
        "It flips a ware card",
        (
            "On its turn it flips its whole stack, card by card; it counts no actions. With a "
            "ware card it does the first of these that it can:",
            *_DUMMY_TRADES,
            "The *ruthless* Dummy sells its oldest two wares, or four, even if they do not match.",
        ),
        ("hide-tea-silk", "all-six"),
    ),
    Section(
        "It flips another card",
        (
            ("<stand>", "It builds it, if it can pay."),
            ("<basket-maker>", "It pays 2 gold for 2 wares of its last kind, if it can."),
            ("<dancer>", "It sells its 3 oldest wares for 4 gold each."),
            ("<portuguese>", "It sells all its wares for 2 gold each."),
            ("<wise-man>", "It takes 3 gold."),
            ("<boat>", "It gets a ware of its last kind, and loses its next card."),
            ("A utility", "It is *set aside*, unused. A fourth pushes out the oldest."),
            ("Anything else", "Nothing happens. Its animals are harmless."),
        ),
        ("dancer", "portuguese"),
    ),
    Section(
        "Your answers on its turn",
        (
            ("<crocodile>", "Cancels a utility as it is flipped."),
            ("<rain-maker>", "Takes a ware card that it has just played."),
            "Neither costs an action. The Dummy itself never answers, so your animals always work.",
        ),
        ("crocodile", "rain-maker"),
    ),
)
_FLIP_TITLES = {
    (STAND, PERSON): "The full Dummy's stands and people",
    (ANIMAL,): "The full Dummy's animals",
    (UTILITY,): "The full Dummy's utilities",
}


def dummy_rules_of(ruleset: Ruleset) -> tuple[Section, ...]:
    """The rules of this variant's Dummy; for a variant with none, those of every Dummy."""
    sections: list[Section] = []
    if ruleset.automaton is None or not ruleset.automaton.is_reconstruction:
        sections += _PLAIN_DUMMY
    for each in [ruleset] if ruleset.is_solo else RULESETS.values():
        if each.automaton is not None and each.automaton.is_reconstruction:
            sections += _full_dummy(each.automaton, each.goal, is_alone=ruleset.is_solo)
    return *sections, _YOUR_CARDS, _SCORES


def flip_text(card: Card, automaton: Automaton) -> str:
    """What a Dummy does when it flips this card, as a sentence."""
    rule = automaton.rule_for(card)
    text = dummy.RULES[rule] if rule else "it sells if it can, or else buys, or else restocks"
    return f"{text[0].upper()}{text[1:]}."


def _full_dummy(automaton: Automaton, goal: int, is_alone: bool) -> list[Section]:
    """Unless `is_alone`, the sections leave out the terms that the basic Dummy's explain."""
    about = Section(
        "The full Dummy",
        (
            f"This Dummy uses *all of its cards*, in a race to *{goal} gold*. It is our own "
            "*reconstruction*, from a summary of a published variant that leaves out most "
            "numbers, so the original may differ.",
            *(_DUMMY_TERMS if is_alone else ()),
            "On its turn it flips its whole stack, with any cards that it gains on the way. "
            "Nothing is reshuffled meanwhile. A card whose condition fails does nothing, and "
            "the log says why. Every card is then discarded, except a built <stand> and a <mask>.",
        ),
    )
    trade = Section(
        "The full Dummy's ware cards",
        (
            "It does the first of these that it can, but buys or restocks only if the supply "
            "has all of the card's wares:",
            *_DUMMY_TRADES,
        ),
        ("hide-tea-silk", "all-six"),
    )
    flips = [
        Section(
            title,
            tuple((f"<{c.name}>", flip_text(c, automaton)) for c in CARDS if c.kind in kinds),
        )
        for kinds, title in _FLIP_TITLES.items()
    ]
    answers = Section(
        "Answering the full Dummy",
        (
            ("<guard>", "Cancels an animal as it is flipped."),
            ("<crocodile>", "Cancels a utility as it is flipped."),
            ("<rain-maker>", "Takes a ware card that it has just traded with."),
            ("An auction", "1 gold above its bid wins. If you pass, it buys, if it has bid."),
            "The cards cost no action. It never answers yours, so your animals always work.",
        ),
        ("guard", "crocodile"),
    )
    return [about, trade, *flips, answers]


RULES = rules_of(RULESETS[DEFAULT_VARIANT])
DUMMY = dummy_rules_of(RULESETS[DEFAULT_VARIANT])
