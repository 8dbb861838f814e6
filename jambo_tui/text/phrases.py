"""How each move is put into words, in the game's log and in the coach's plans.

`#` is what the move names. In the log, `~` and `^` are the third person's "s" and "es".
"""

from typing import NamedTuple


class Phrases(NamedTuple):
    log: str  # empty if the move's events tell it all
    plan: str  # at the start of a plan, or of an action in it
    sequel: str = ""  # after the card or the answer before it
    is_gain: bool = False  # the sequel makes "play" needless: "Basket Maker for silk"


_TAKE = Phrases("", "take #", " for #", is_gain=True)
_TAKE_THEIRS = Phrases("", "take their #", " for their #", is_gain=True)
_PICK = Phrases("", "take #", " and take #")
_GIVE = Phrases("", "give #", " and give #")
_KEEP = Phrases("keep~ #", "keep #", " and keep #")
_DISCARD = Phrases("", "discard #", " and discard #")
_RETURN = Phrases("", "give up #", " and give up #")
_BID = Phrases("bid~ #", "bid #", ", and bid #")
_PASS = Phrases("pass^", "pass", ", and pass")
_USE = Phrases("use~ #", "use #", " and use it")
_END = Phrases("end~ the turn", "end the turn")
_STOP = Phrases("stop~ it with #", "stop it with your #")
_ALLOW = Phrases("", "let it happen")
_SWAP_FOR_TOP = "swap # for the top discard"

# By decision and verb. Each option of `choose` has a row of its own.
PHRASES = {
    ("action", "draw"): Phrases("", "draw a card"),
    ("action", "buy"): Phrases("buy~ #", "buy #"),
    ("action", "sell"): Phrases("sell~ #", "sell #"),
    ("action", "play"): Phrases("play~ #", "play #"),
    ("action", "use"): _USE,
    ("action", "end"): _END,
    ("draw", "keep"): _KEEP._replace(log="draw~ and keep~ #"),
    ("draw", "discard"): _DISCARD._replace(log="draw~ and discard~ #"),
    ("flip", "flip"): Phrases("flip~ #", "flip"),
    ("flip", "end"): _END,
    # Wares, space and auctions
    ("take-ware", "take"): _TAKE,
    ("take-pair", "take"): _TAKE,
    ("place", "take"): Phrases("", "place #", ", placing #"),
    ("place", "pass"): Phrases("", "leave the last space empty", " but leave the last space empty"),
    ("make-way", "discard"): Phrases("", "discard #", " in place of #"),
    ("offer", "offer"): Phrases("offer~ #", "auction #", " to auction #"),
    ("bid", "bid"): _BID,
    ("bid", "pass"): _PASS,
    ("last-call", "bid"): _BID,
    ("last-call", "pass"): _PASS,
    ("match-bid", "bid"): _BID,
    ("match-bid", "pass"): _PASS,
    # Reactions
    ("guard", "play"): _STOP,
    ("guard", "pass"): _ALLOW,
    ("crocodile-reaction", "play"): _STOP,
    ("crocodile-reaction", "pass"): _ALLOW,
    ("rain-maker", "play"): Phrases("answer~ with #", "take the ware card with your #"),
    ("rain-maker", "pass"): Phrases("", "let the ware card go"),
    # People
    ("shaman-return", "return"): Phrases("", "swap your #", " to swap your #"),
    ("shaman-take", "take"): _TAKE,
    ("psychic", "take"): _TAKE._replace(log="take~ #"),
    ("elder-choice", "choose draw"): Phrases("", "fill your hand", " to fill your hand"),
    ("elder-choice", "choose discard"): Phrases("", "make them discard", " to make them discard"),
    ("elder-discard", "discard"): _DISCARD,
    ("portuguese", "return"): Phrases("", "sell #", " to sell #"),
    ("portuguese", "done"): Phrases("", "sell no more"),
    ("dancer-discard", "discard"): Phrases("", "discard #", " with #"),
    ("dancer-return", "return"): _RETURN,
    ("carrier", "choose cards"): Phrases("pick~ the #", "choose the cards", " for cards", True),
    ("carrier", "choose wares"): Phrases("pick~ the #", "choose the wares", " to choose wares"),
    ("drummer", "take"): _TAKE,
    # Animals
    ("crocodile-take", "take"): Phrases("take~ #", "take their #", " on their #"),
    ("crocodile-use", "use"): _USE,
    ("crocodile-use", "pass"): Phrases("leave~ it unused", "leave it unused"),
    ("parrot", "take"): _TAKE_THEIRS,
    ("hyena-take", "take"): _TAKE,
    ("hyena-give", "give"): Phrases("", "give them #", " and give them #"),
    ("snake", "keep"): _KEEP,
    ("elephant", "take"): _PICK,
    ("elephant", "give"): _GIVE,
    ("ape", "take"): _PICK,
    ("ape", "give"): _GIVE,
    ("lion", "take"): _PICK._replace(log="take~ #"),
    ("lion", "give"): _GIVE._replace(log="pick~ # for the Dummy"),
    ("cheetah", "choose gold"): Phrases("", "pay them", " for gold", is_gain=True),
    ("cheetah", "choose cards"): Phrases("", "let them draw", " for cards", is_gain=True),
    # What the full Dummy asks
    ("outbid", "bid"): _BID,
    ("outbid", "pass"): _PASS,
    ("forced-discard", "discard"): _DISCARD,
    ("parrot-give", "give"): _GIVE,
    ("throne-swap", "give"): _GIVE,
    # Utilities
    ("drums", "return"): _RETURN,
    ("throne-take", "take"): _TAKE_THEIRS,
    ("throne-give", "give"): _GIVE,
    ("boat", "discard"): Phrases("", "discard #", " to swap #"),
    ("scale", "keep"): _KEEP,
    ("mask", "discard"): Phrases("", _SWAP_FOR_TOP, f" to {_SWAP_FOR_TOP}"),
    ("supplies", "choose gold"): Phrases("", "pay in gold", " for 1 gold", is_gain=True),
    ("supplies", "discard"): _DISCARD,
    ("kettle", "discard"): Phrases("", "discard #", " to replace #"),
    ("kettle", "done"): Phrases("", "discard no more"),
    ("weapons", "discard"): Phrases("", "discard #", " to cash in #"),
}
# In a plan, these kinds of card are not said to be played.
PLAY_BY_CARD_KIND = {"utility": "lay out #", "stand": "build a #"}
# In the log, for the cards that a play takes out of the Dummy's stack.
FROM_STACK_BY_CARD = {"lion": "give~ up # from its stack"}


def phrases_for(decision: str, verb: str, subject: str | None) -> Phrases:
    """A move with no row is told by its events, and planned in its own text."""
    text = f"{verb} {subject or ''}".strip()
    row = PHRASES.get((decision, text)) or PHRASES.get((decision, verb))
    return row or Phrases("", text, f" and {text}")
