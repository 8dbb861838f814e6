"""Short courses on what the basic one leaves out, written as `lessons` describes."""

from jambo_tui.text.lessons import WATCHING, Course, Lesson, LessonStep, Script
from jambo_tui.text.spans import Term, concat, keyed

_FLIPPING = "The Dummy is flipping its stack. The log names the rule for each card."
_DUMMY_RULES = keyed(Term("`m`", "the command rules dummy"), "the Dummy's page in the rules")


def short_course(
    title: str,
    summary: str,
    script: Script,
    *steps: LessonStep,
    closing: str,
    watching: str = WATCHING,
) -> Course:
    return Course(title, summary, script, (Lesson(title, steps),), closing, watching=watching)


AUCTIONS = short_course(
    "Auctions",
    "when to bid, and when to stop",
    Script(
        {
            "players": [
                {"hand": ["tea-tea-silk", "traveling-merchant"], "wares": ["tea"]},
                {"hand": ["arabian-merchant", "drums"], "wares": ["hide"]},
            ],
            "deck": ["all-six", "snake", "mask"],
        },
        ["bid 3", "pass", "play arabian-merchant", "bid 6", "end"],
    ),
    LessonStep(
        "Your ware card lacks a tea and a silk. The <traveling-merchant> can fetch them, but he "
        "*auctions* them, and Zuri may bid too.",
        "play traveling-merchant",
    ),
    LessonStep("You choose the two wares. Pick what helps you, and not her.", "offer tea"),
    LessonStep("Each choice says what that ware would do for your hand.", "offer silk"),
    LessonStep(
        "You bid first, then you take turns. Only the winner pays, and the gold goes to the "
        "bank. Start low.",
        "bid 2",
    ),
    LessonStep(
        "She bids 3, to drive up the price. But these wares bring a sale of 11, so they are "
        "worth more than that.",
        "bid 4",
    ),
    LessonStep("She passed, so they are yours for 4.", "sell tea-tea-silk", highlight="stand"),
    LessonStep("A good day's work. Zuri has a merchant of her own, though.", "end"),
    LessonStep(
        concat(
            "The <arabian-merchant> auctions three cards; ",
            keyed(Term("`tab` lets you read them", "type card to read them"), "tap one to read it"),
            ". None is much use to you, so let her overpay.",
        ),
        "pass",
    ),
    closing=(
        "Decide what a lot is worth to you, and stop there. One catch: if you *open* with a pass, "
        "the other player may have it for just 1 gold."
    ),
)

DRAFTS = short_course(
    "Drafts",
    "the Elephant, the Ape and the Lion",
    Script(
        {
            "players": [
                {"hand": ["tea-tea-silk", "elephant", "ape"], "wares": ["tea"]},
                {
                    "hand": ["salt-salt-trinket", "well", "dancer"],
                    "wares": ["tea", "silk", "salt", "salt"],
                },
            ],
        },
        ["take salt", "take salt", "take well"],
    ),
    LessonStep(
        "In a *draft*, both players' things are pooled and picked in turns. That favours whoever "
        "has less: you have one ware, and Zuri four.",
        "play elephant",
        highlight="their-stand",
    ),
    LessonStep(
        "You pick first. Your card needs two teas and a silk, and there is only one silk. Take "
        "what is *scarce* before she does.",
        "take silk",
    ),
    LessonStep("She wants her salt back, which suits you.", "take tea"),
    LessonStep(
        "The last tea was left for you. Sell now, and the <ape> will be your only card.",
        "sell tea-tea-silk",
        highlight="stand",
    ),
    LessonStep(
        "The <ape> drafts both *hands*. With no other card, you have nothing to lose.", "play ape"
    ),
    LessonStep(
        "A pick can also spoil her plans. She has two salts, and this is the card that she kept "
        "them for.",
        "take salt-salt-trinket",
    ),
    closing=(
        "Two of her three cards, for one action. The <lion> does the same with utilities. All "
        "three are animals, so a <guard> stops them."
    ),
)

RAIN_MAKER = short_course(
    "The Rain Maker",
    "trade with their cards",
    Script(
        {
            "actions": 0,
            "phase": "playing",
            "players": [
                {"hand": ["rain-maker"], "wares": ["tea", "tea", "silk"]},
                {"hand": ["hide-hide-hide", "tea-tea-silk", "rain-maker"], "stands": 1},
            ],
        },
        ["buy hide-hide-hide", "buy tea-tea-silk", "end", "play rain-maker"],
    ),
    LessonStep(
        "You have wares, and no card to sell them with. But your <rain-maker> can take a ware "
        "card that Zuri has just traded with, on *her* turn.",
        "end",
    ),
    LessonStep(
        "You are asked after each of her trades. You have no hides, so wait for a better card. "
        "She is not told that you passed.",
        "pass",
    ),
    LessonStep(
        "That is the one. Her purchase stands, but the card comes to your hand, and it costs "
        "you no action.",
        "play rain-maker",
    ),
    LessonStep("Her card, your sale.", "sell tea-tea-silk"),
    closing=(
        "She had a <rain-maker> too! You keep your gold, but now she can sell. Before you trade, "
        "check whether the card fits *her* stand as well."
    ),
)

CLOSING_OUT = short_course(
    "Ending the game",
    "make their last turn fall short",
    Script(
        {
            "players": [
                {"gold": 49, "hand": ["tea-tea-silk", "parrot"], "wares": ["tea", "tea", "silk"]},
                {"gold": 50, "hand": ["fruit-fruit-hide"], "wares": ["fruit", "fruit", "hide"]},
            ],
            "deck": ["drums"],
        },
        ["draw", "keep drums", "end"],
    ),
    LessonStep(
        concat(
            "This time you get there first: one sale brings you to *60 gold*.",
            keyed(Term(" The foot of the box shows how far each of you has to go.")),
        ),
        "sell tea-tea-silk",
        highlight="gold",
    ),
    LessonStep(
        "Do not end the turn yet! Zuri then gets a *last turn*, and she wins a tie. She has 50 "
        "gold and three wares: one sale would beat you.",
        highlight="their-stand",
    ),
    LessonStep(
        "So spend your actions on widening the gap, or on spoiling her sale.", "play parrot"
    ),
    LessonStep("With only two wares left, she has no sale to make.", "take hide"),
    LessonStep(
        "Now end it. Your unused actions earn 1 more gold, and that counts towards the score "
        "that she must match.",
        "end",
    ),
    closing=(
        "*You win.* Only the gold at the *end* of your turn starts the last one. If your lead is "
        "thin, it can pay to stay under 60 for another turn."
    ),
)

DUMMY = short_course(
    "The Dummy",
    "the game for one",
    Script(
        {
            "variant": "solo",
            "default_ware": "fruit",
            "actions": 0,
            "phase": "playing",
            "players": [
                {"hand": ["tea-tea-tea", "parrot"], "wares": ["tea", "tea"]},
                {"hand": ["tea-tea-silk", "well", "hide-tea-silk"], "wares": ["salt"]},
            ],
        },
        ["flip", "flip", "flip", "end"],
    ),
    LessonStep(
        "In the solo game you race the *Dummy*. It makes no choices: it flips its stack of cards "
        "one by one, and follows a fixed rule for each.",
        "end",
        highlight="their-stand",
    ),
    LessonStep(
        "It bought with its first ware card, and *sold* with the second. It needs only *two* of "
        "a card's three wares, and still gets the full price.",
        highlight="log",
    ),
    LessonStep(
        "It has set the <well> aside, and will never use it. After each turn it draws three new "
        "cards, so it trades much more often than you do.",
        highlight="their-stand",
    ),
    LessonStep(
        "But it never plays a <guard>, so your animals always work. And each ware that it loses "
        "makes its next sale less likely.",
        "play parrot",
    ),
    LessonStep("Its tea is the one that you lack.", "take tea"),
    LessonStep("Your own turns follow the usual rules.", "sell tea-tea-tea"),
    closing=concat(
        "The log names the rule behind each of its moves, and ",
        _DUMMY_RULES,
        " lists them all. To play it, start a new game and choose the Dummy as your opponent.",
    ),
    watching=_FLIPPING,
)

FULL_DUMMY = short_course(
    "The full Dummy",
    "it uses all of its cards",
    Script(
        {
            "variant": "solo-full",
            "default_ware": "fruit",
            "actions": 0,
            "phase": "playing",
            "players": [
                {"hand": ["tea-tea-silk", "guard", "drums"], "wares": ["tea", "tea", "silk"]},
                {"hand": ["well", "parrot", "hyena", "traveling-merchant"], "wares": ["salt"]},
            ],
            "deck": ["wise-man"],
        },
        ["flip", "flip", "flip", "flip", "flip", "end"],
    ),
    LessonStep(
        "The *full* Dummy has a use for every card, and the race is only to *50 gold*. Its rules "
        "are our reconstruction of a published variant.",
        "end",
        highlight="gold",
    ),
    LessonStep(
        "Its <well> drew it a card, which it flipped at once. Its animals bite, too: this "
        "<parrot> would spoil your sale.",
        "play guard",
    ),
    LessonStep(
        "No Guard is left for its <hyena>, which costs you a card. The Dummy never chooses, so "
        "*you* pick what you lose.",
        "discard drums",
    ),
    LessonStep(
        "Its merchant offers two of its *last kind*, that of its newest ware. One gold more than "
        "its bid would win them, but you have no use for salt.",
        "pass",
    ),
    LessonStep(
        "Your turn at last. Against this Dummy, what you hoard may be gone next turn, so sell "
        "while you can.",
        "sell tea-tea-silk",
    ),
    closing=concat(
        "A win *scores* your gold, and Statistics keeps your best scores. For what this Dummy "
        "does with each card, use ",
        _DUMMY_RULES,
        ".",
    ),
    watching=_FLIPPING,
)

EXTRAS = {  # by their names in an address
    "auctions": AUCTIONS,
    "drafts": DRAFTS,
    "rain-maker": RAIN_MAKER,
    "ending": CLOSING_OUT,
    "dummy": DUMMY,
    "full-dummy": FULL_DUMMY,
}
