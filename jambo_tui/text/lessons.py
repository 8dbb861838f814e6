"""The tutorial's basic course, and the types that every course is made of.

A text is in `markup`, and must fit two lines of 76 columns. Words that point at the screen are a
`Term`, with what the plain interface says in their place, and `keyed` if a browser differs too.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from jambo_tui.text.spans import Term, concat, keyed

OPPONENT = "Zuri"
WATCHING = keyed(
    "Zuri is playing. Her moves show in the box below, and in the log.",
    "Zuri is playing. Watch her gold and her stand.",
)
# What the learner is asked to do, by a move or by its verb. A move with a ware needs no entry.
TASKS = {
    "draw": "draw a card",
    "keep": "keep it",
    "discard": "discard it",
    "buy": "buy",
    "sell": "sell",
    "play": "play it",
    "play well": "lay it out",
    "play guard": "play your Guard",
    "use": "use it",
    "play rain-maker": "play your Rain Maker",
    "take": "take it",
    "bid": "bid",
    "pass": "pass",
    "end": "end your turn",
}


class LessonStep(NamedTuple):
    text: str
    move: str | None = None  # the only one accepted; without one, the step is just read
    highlight: str = ""  # the part of the table to highlight


class Lesson(NamedTuple):
    title: str
    steps: Sequence[LessonStep]
    skipped_moves: Sequence[str] = ()  # the learner's moves, made for them before the lesson begins


class Script(NamedTuple):
    position: Mapping[str, Any]
    rivals_moves: Sequence[str]


class FinalTask(NamedTuple):
    """The rest of the game, left to the learner."""

    task: str
    solution: str
    lost: str


class Course(NamedTuple):
    """Lessons that share one game."""

    title: str
    summary: str
    script: Script
    lessons: Sequence[Lesson]
    closing: str
    challenge: FinalTask | None = None
    watching: str = WATCHING


# The turns between the last two lessons, Zuri's first: the cards drawn, and the moves after that.
_SKIPPED_TURNS = (
    ("hide-hide-hide", "buy hide-hide-hide"),
    ("stand", "play stand"),
    ("hide-hide-hide", "sell hide-hide-hide"),
    ("salt-salt-salt", "buy salt-salt-salt"),
    ("trinket-trinket-trinket", "buy trinket-trinket-trinket"),
    ("salt-salt-salt", "sell salt-salt-salt"),
    ("trinket-trinket-trinket", "sell trinket-trinket-trinket"),
    ("trinket-silk-salt", "buy trinket-silk-salt"),
    ("fruit-fruit-fruit", "buy fruit-fruit-fruit"),
    ("trinket-silk-salt", "buy trinket-silk-salt"),
    ("fruit-fruit-fruit", "sell fruit-fruit-fruit"),
    ("portuguese", "play portuguese", "return trinket", "return trinket", "return fruit", "done"),
    ("fruit-fruit-hide", "buy fruit-fruit-hide"),
    ("kettle mask lion wise-man",),
    ("portuguese", "play portuguese", "return silk", "return silk", "done"),
    ("silk-silk-salt",),
    ("cheetah", "play cheetah"),
    ("tea-tea-tea",),
    ("fruit-fruit-hide",),
    ("throne scale hyena weapons tea-tea-tea",),
)


def _moves_in(turns: Sequence[Sequence[str]]) -> list[str]:
    moves = []
    for drawn, *plays in turns:
        *discarded, kept = drawn.split()
        moves += [move for card in discarded for move in ("draw", f"discard {card}")]
        moves += ["draw", f"keep {kept}", *plays, "end"]
    return moves


_OWN_TURNS = _SKIPPED_TURNS[1::2]
# The Cheetah is answered two turns before the lesson, whose own first move is `end`.
_SKIPPED_MOVES = (
    *("end", *_moves_in(_OWN_TURNS[:-2])),
    *("choose gold", *_moves_in(_OWN_TURNS[-2:])[:-1]),
)

OPENING = Script(
    {
        "players": [
            {"hand": ["tea-tea-silk", "trinket-hide-silk", "tea-fruit-salt", "well", "guard"]},
            {"hand": ["silk-silk-salt", "parrot", "drums", "dancer", "all-six"]},
        ],
        "deck": [
            *("snake", "tea-tea-silk"),  # your first turn
            "shaman",
            "hide-tea-silk",  # your second
            "boat",
            *("salt-salt-trinket", "parrot"),  # your third
            *(card for drawn, *_ in _SKIPPED_TURNS for card in drawn.split()),
            "ape",
            *("guard", "crocodile", "guard", "drummer", "crocodile"),  # no help in your last
        ],
    },
    [
        *("draw", "keep shaman", "buy silk-silk-salt", "end"),
        *("draw", "keep boat", "play parrot", "end"),
        *_moves_in([*_SKIPPED_TURNS[::2], ("ape", "sell fruit-fruit-hide")]),
    ],
)

GUIDED = (
    Lesson(
        "The market",
        (
            LessonStep(
                concat(
                    "*Jambo!* That is Swahili for hello. You and Zuri are rival traders, in a race "
                    "to *60 gold*. ",
                    Term(
                        "She sits at the top, you below her, and each has 20.",
                        "You both start with 20.",
                    ),
                ),
                highlight="gold",
            ),
            LessonStep(
                "You earn gold by buying *wares* and selling them for more. There are six kinds, "
                "such as <tea> tea and <silk> silk. They come from the *supply*.",
                highlight="supply",
            ),
            LessonStep(
                concat(
                    "You trade with the five cards in your *hand*. Each turn gives you *5 actions* "
                    "to spend",
                    keyed(
                        Term(
                            ": the dots ●●●●● to the right of your gold count them.",
                            ". Type hand at any time to read your cards, or table for everything "
                            "else.",
                        ),
                        ": the dots ●●●●● count them. Tap any card to read it.",
                    ),
                ),
                highlight="hand",
            ),
        ),
    ),
    Lesson(
        "Drawing",
        (
            LessonStep(
                concat(
                    "A turn may begin with a look at the deck's top card, for 1 action. ",
                    keyed(
                        Term(
                            "The box below always lists what you can do: press a key or click it.",
                            "Your choices are always listed. Answer with a number or the first "
                            "words.",
                        ),
                        "The buttons always show what you can do.",
                    ),
                ),
                "draw",
            ),
            LessonStep(
                "You may keep only *one* drawn card a turn, so be choosy. This <snake> is no use "
                "to you now.",
                "discard snake",
            ),
            LessonStep(
                "Until you keep a card, you can look again. Each look is an action.", "draw"
            ),
            LessonStep(
                "A *ware card*, and the twin of one in your hand. That is good news, as you will "
                "see. Keeping it ends the drawing for this turn.",
                "keep tea-tea-silk",
            ),
        ),
    ),
    Lesson(
        "Buying and selling",
        (
            LessonStep(
                "A ware card has two prices. This one *buys* two teas and a silk for 4 gold, or "
                "*sells* them for 11. You have nothing to sell yet, so go shopping.",
                "buy tea-tea-silk",
            ),
            LessonStep(
                concat(
                    "The wares are on your *stand*, and that card is spent. But its twin can sell "
                    "them. ",
                    Term(
                        "A ✓ marks each ware that you have, and a sale needs them all.",
                        "A sale needs all the wares on the card.",
                    ),
                ),
                "sell tea-tea-silk",
                highlight="stand",
            ),
            LessonStep(
                "You paid 4 and got 11. That is the heart of the game: one card to buy with, and "
                "another to sell with. Enough for a first turn!",
                "end",
                highlight="gold",
            ),
            LessonStep(
                concat(
                    "Zuri bought wares too. She left 2 or more actions unused, and that always "
                    "earns *1 gold*. ",
                    keyed(
                        Term(
                            "The log on the right lists every move.",
                            "Type log at any time to repeat the last two turns.",
                        ),
                        "The *log* lists every move.",
                    ),
                ),
                highlight="log",
            ),
        ),
    ),
    Lesson(
        "The sixth space",
        (
            LessonStep(
                "You need not draw. This turn, stock up instead: wares keep, and any card that "
                "names them can sell them later.",
                "buy trinket-hide-silk",
            ),
            LessonStep(
                "Three spaces are left, but filling the *sixth* always costs a *fee of 2 gold*. "
                "So the next purchase comes to 7, not 5. Just this once, pay it.",
                "buy tea-fruit-salt",
                highlight="stand",
            ),
            LessonStep(
                "Your stand is full, so you must sell before you buy again. Or find a <stand> in "
                "the deck: it adds 3 spaces that have no fee.",
                highlight="stand",
            ),
        ),
    ),
    Lesson(
        "Utilities",
        (
            LessonStep(
                "You are out of ware cards, and it is too late to draw. But the <well> is a "
                "*utility*: lay it out for an action, and it stays to help you.",
                "play well",
            ),
            LessonStep(
                "You can use each utility *once a turn*, for an action, starting now. There is "
                "room for three of them.",
                "use well",
                highlight="utilities",
            ),
            LessonStep(
                "What luck: you have all three! It does not matter that these wares came from two "
                "different purchases.",
                "sell hide-tea-silk",
            ),
            LessonStep(
                "All five actions are spent. Watch out: Zuri has her eye on your stand.", "end"
            ),
        ),
    ),
    Lesson(
        "Animals and Guards",
        (
            LessonStep(
                "*Animals* are attacks, and her <parrot> is after one of your wares! A <guard> "
                "stops any animal. You play it on her turn, and it costs no action.",
                "play guard",
            ),
            LessonStep(
                "Your wares are safe. But your hand is empty now, so begin this turn by drawing.",
                "draw",
            ),
            LessonStep(
                "You have a trinket and one salt for this card. One more salt, and it sells "
                "for 11.",
                "keep salt-salt-trinket",
            ),
            LessonStep(
                "It is a new turn, so your <well> is ready again.",
                "use well",
                highlight="utilities",
            ),
            LessonStep(
                "A <parrot> of your own. And Zuri has <salt> salt on her stand!",
                "play parrot",
                highlight="their-stand",
            ),
            LessonStep("No Guard from Zuri, so help yourself.", "take salt"),
            LessonStep("That was the ware you were missing.", "sell salt-salt-trinket"),
            LessonStep(
                "Well traded! That is how most turns go. Now we skip ahead, to learn how a game "
                "is won.",
                highlight="gold",
            ),
        ),
    ),
)

LAST_TURN = Lesson(
    "The last turn",
    (
        LessonStep(
            "Many turns later, Zuri is close to 60 gold. You have spent your actions, and can "
            "only wait.",
            "end",
            highlight="gold",
        ),
        LessonStep(
            "Zuri ended her turn with 60 or more, but she has not won yet: you get one *last "
            "turn*. Finish it with *as much gold as she has*, and the game is yours.",
            highlight="gold",
        ),
    ),
    _SKIPPED_MOVES,
)
LESSONS = (*GUIDED, LAST_TURN)

CHALLENGE = concat(
    "This one is up to you: get from 39 gold to *63*. ",
    Term("Read the <wise-man> first.", "First type hand, and read the <wise-man>."),
    " He is a *person*, who does you one favour and then leaves.",
)
SOLUTION = concat(
    "Play the <wise-man> *first*, so that he improves all three trades",
    Term(
        ": sell <silk-silk-salt>, buy <tea-tea-tea>, sell it with the twin. Then end the turn.",
        ". The moves are: play wise-man, then sell silk-silk-salt, then buy tea-tea-tea, "
        "then sell tea-tea-tea, then end.",
    ),
)
LOST = (
    "Not enough, so Zuri wins. No harm done! There is a way to reach 63, and it all depends on "
    "the *order* of your cards."
)
WON = concat(
    "*You win*, since a tie goes to whoever had the last turn. And that is Jambo! ",
    Term(
        "Every other card explains itself when you select it.",
        "In any game, type a card's name to read it, hint for advice, or help for more.",
    ),
)

BASICS = Course(
    "The basics",
    "all that a first game needs",
    OPENING,
    LESSONS,
    WON,
    FinalTask(CHALLENGE, SOLUTION, LOST),
)
