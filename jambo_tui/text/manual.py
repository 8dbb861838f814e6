"""The rules, as the app tells them, in `markup`."""

from typing import NamedTuple

from jambo_tui.engine.cards.catalog import CARDS


class Section(NamedTuple):
    title: str
    paragraphs: tuple[str | tuple[str, str], ...]  # a pair is a term and its explanation
    cards: tuple[str, ...] = ()  # drawn beside the text where there is room


MOUSE = Section(
    "With the mouse",
    (
        ("A card", "One click selects it, and a second plays it"),
        ("A key", "Click any key or answer that the screen shows"),
        ("The piles", "Click the deck to draw, the discards to see them"),
        ("The wheel", "Scrolls the log, and these pages"),
    ),
)

RULES = (
    Section(
        "The idea",
        (
            "You are one of two traders at a market. You buy wares cheaply and sell them dearly, "
            "in a race to *60 gold*. Each of you begins with 20 gold, 5 cards and an empty stand.",
            "There are six kinds of ware, and only six of each: <trinket> trinkets, <hide> hides, "
            "<tea> tea, <silk> silk, <fruit> fruit and <salt> salt. Those that nobody owns are "
            "the *supply*. Gold and wares lie in the open; your hand is secret, and has no limit.",
        ),
        ("trinket-hide-silk", "tea-fruit-salt"),
    ),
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
            ("Sell", "Hand back all its wares, and take the high price."),
            "It is all or nothing: you cannot trade a part of a card. But the wares for a sale "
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
            "action is spent all the same.",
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
            "The two merchants put something up for auction. Whoever played the card speaks "
            "first, and you raise in turn until one passes. The other pays the bank and takes "
            "the lot. If neither bids, nobody gets it.",
        ),
        ("traveling-merchant", "arabian-merchant"),
    ),
    Section(
        "Winning",
        (
            "When you *end your turn* with 60 gold or more, your opponent gets one *last turn*. "
            "If they finish it with as much gold as you, or more, they win. Otherwise you do. "
            "So a tie goes to the chaser, and it pays to cross the line with gold to spare.",
            "Until then, an empty deck is made anew by shuffling the discard pile.",
        ),
    ),
)

DUMMY = (
    Section(
        "The solo game",
        (
            "The *Dummy* makes no choices: it turns up cards, and fixed rules say what each does. "
            "You begin and play as usual, and the game ends as usual. The log names the rule "
            "that each of its cards set off.",
            ("Stack", "Its face-down cards. It adds 3 as each of your turns begins."),
            ("Row", "Its wares, oldest first."),
            ("Default", "One ware, picked at random, is out of the game: the *default ware*."),
            ("Last kind", "The kind of its newest ware, or the default ware if it has none."),
        ),
    ),
    Section(
        "It flips a ware card",
        (
            "On its turn it flips its whole stack, card by card; it counts no actions. With a "
            "ware card it does the first of these that it can:",
            (
                "1. Sell",
                "Two of the card's wares are enough, or four for <all-six>. It hands in the "
                "oldest that match, for the full price.",
            ),
            ("2. Buy", "Just as you would, fee included."),
            ("3. Restock", "It sells its row for 1 gold a ware, and gets the card's wares free."),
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
    Section(
        "Your cards against it",
        tuple(
            (f"<{card.name}>", card.solo_text)
            for card in CARDS
            if card.solo_text and not card.can_react
        ),
    ),
)
