"""The words for moves and events. Filter events for the reader first: all of them are told."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.events import (
    HAND,
    AuctionEnded,
    CardMoved,
    CardsShown,
    DummyRuleApplied,
    Event,
    GameEnded,
    GoldChanged,
    MoveMade,
    Shuffled,
    TurnBegan,
    WaresMoved,
)
from jambo_tui.engine.rules.dummy import RULES
from jambo_tui.text.markup import fill
from jambo_tui.text.spans import Term


class Phrases(NamedTuple):
    """A move in `markup`. <it> is what it names; <s> and <es> end a third-person verb."""

    log: str  # empty if the move's events tell it all
    plan: str  # at the start of a plan, or of an action in it
    sequel: str = ""  # after the card or the answer before it


_TAKE = Phrases("", "take <it>", " for <it>")
_TAKE_THEIRS = Phrases("", "take their <it>", " for their <it>")
_PICK = Phrases("", "take <it>", " and take <it>")
_GIVE = Phrases("", "give <it>", " and give <it>")
_KEEP = Phrases("keep<s> <it>", "keep <it>", " and keep <it>")
_DISCARD = Phrases("", "discard <it>", " and discard <it>")
_RETURN = Phrases("", "give up <it>", " and give up <it>")
_BID = Phrases("bid<s> <it>", "bid <it>", ", and bid <it>")
_PASS = Phrases("pass<es>", "pass", ", and pass")
_USE = Phrases("use<s> <it>", "use <it>", " and use it")
_END = Phrases("end<s> the turn", "end the turn")
_STOP = Phrases("stop<s> it with <it>", "stop it with your <it>")
_ALLOW = Phrases("", "let it happen")
_SWAP_FOR_TOP = "swap <it> for the top discard"

# By decision and verb. Each option of `choose` has a row of its own.
PHRASES = {
    ("action", "draw"): Phrases("", "draw a card"),
    ("action", "buy"): Phrases("buy<s> <it>", "buy <it>"),
    ("action", "sell"): Phrases("sell<s> <it>", "sell <it>"),
    ("action", "play"): Phrases("play<s> <it>", "play <it>"),
    ("action", "use"): _USE,
    ("action", "end"): _END,
    ("draw", "keep"): _KEEP._replace(log="draw<s> and keep<s> <it>"),
    ("draw", "discard"): _DISCARD._replace(log="draw<s> and discard<s> <it>"),
    ("flip", "flip"): Phrases("flip<s> <it>", "flip"),
    ("flip", "end"): _END,
    # Wares, space and auctions
    ("take-ware", "take"): _TAKE,
    ("take-pair", "take"): _TAKE,
    ("place", "take"): Phrases("", "place <it>", ", placing <it>"),
    ("place", "pass"): Phrases("", "leave the last space empty", " but leave the last space empty"),
    ("make-way", "discard"): Phrases("", "discard <it>", " in place of <it>"),
    ("offer", "offer"): Phrases("offer<s> <it>", "auction <it>", " to auction <it>"),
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
    ("rain-maker", "play"): Phrases("answer<s> with <it>", "take the ware card with your <it>"),
    ("rain-maker", "pass"): Phrases("", "let the ware card go"),
    # People
    ("shaman-return", "return"): Phrases("", "swap your <it>", " to swap your <it>"),
    ("shaman-take", "take"): _TAKE,
    ("psychic", "take"): _TAKE._replace(log="take<s> <it>"),
    ("elder-choice", "choose draw"): Phrases("", "fill your hand", " to fill your hand"),
    ("elder-choice", "choose discard"): Phrases("", "make them discard", " to make them discard"),
    ("elder-discard", "discard"): _DISCARD,
    ("portuguese", "return"): Phrases("", "sell <it>", " to sell <it>"),
    ("portuguese", "done"): Phrases("", "sell no more"),
    ("dancer-discard", "discard"): Phrases("", "discard <it>", " with <it>"),
    ("dancer-return", "return"): _RETURN,
    ("carrier", "choose cards"): Phrases("pick<s> the <it>", "choose the cards", " for cards"),
    ("carrier", "choose wares"): Phrases(
        "pick<s> the <it>", "choose the wares", " to choose wares"
    ),
    ("drummer", "take"): _TAKE,
    # Animals
    ("crocodile-take", "take"): Phrases("take<s> <it>", "take their <it>", " on their <it>"),
    ("crocodile-use", "use"): _USE,
    ("crocodile-use", "pass"): Phrases("leave<s> it unused", "leave it unused"),
    ("parrot", "take"): _TAKE_THEIRS,
    ("hyena-take", "take"): _TAKE,
    ("hyena-give", "give"): Phrases("", "give them <it>", " and give them <it>"),
    ("snake", "keep"): _KEEP,
    ("elephant", "take"): _PICK,
    ("elephant", "give"): _GIVE,
    ("ape", "take"): _PICK,
    ("ape", "give"): _GIVE,
    ("lion", "take"): _PICK._replace(log="take<s> <it>"),
    ("lion", "give"): _GIVE._replace(log="pick<s> <it> for the Dummy"),
    ("cheetah", "choose gold"): Phrases("", "pay them", " for gold"),
    ("cheetah", "choose cards"): Phrases("", "let them draw", " for cards"),
    # What the full Dummy asks
    ("outbid", "bid"): _BID,
    ("outbid", "pass"): _PASS,
    ("forced-discard", "discard"): _DISCARD,
    ("parrot-give", "give"): _GIVE,
    ("throne-swap", "give"): _GIVE,
    # Utilities
    ("drums", "return"): _RETURN._replace(sequel=" to return <it>"),
    ("throne-take", "take"): _TAKE_THEIRS,
    ("throne-give", "give"): _GIVE,
    ("boat", "discard"): Phrases("", "discard <it>", " to swap <it>"),
    ("scale", "keep"): _KEEP,
    ("mask", "discard"): Phrases("", _SWAP_FOR_TOP, f" to {_SWAP_FOR_TOP}"),
    ("supplies", "choose gold"): Phrases("", "pay 1 gold", " for 1 gold"),
    ("supplies", "discard"): _DISCARD._replace(sequel=" by discarding <it>"),
    ("kettle", "discard"): Phrases("", "discard <it>", " to replace <it>"),
    ("kettle", "done"): Phrases("", "discard no more"),
    ("weapons", "discard"): Phrases("", "discard <it>", " to cash in <it>"),
}
# In a plan, these kinds of card are not said to be played.
PLAY_BY_CARD_KIND = {"utility": "lay out <it>", "stand": "build a <it>"}
# In the log, for the cards that a play takes out of the Dummy's stack.
FROM_STACK_BY_CARD = {"lion": "give<s> up <it> from its stack"}


def phrases_for(decision: str, verb: str, subject: str | None) -> Phrases:
    """A move with no row is told by its events, and planned in its own text."""
    text = f"{verb} {subject or ''}".strip()
    row = PHRASES.get((decision, text)) or PHRASES.get((decision, verb))
    return row or Phrases("", text, f" and {text}")


class Mention(NamedTuple):
    """A card or a ware in a sentence, which each interface writes in its own way."""

    kind: Literal["card", "ware"]
    name: str
    times: int = 1  # for a ware, how often it stands there in a row

    def __str__(self) -> str:
        card = CARD_BY_NAME.get(self.name)
        return card.title if card and card.kind != "ware" else " ".join([self.name] * self.times)


Part = str | Mention
LineKind = Literal["turn", "action", "detail", "rule", "notice", "result", "talk"]


class Line(NamedTuple):
    kind: LineKind
    seat: int | None
    parts: tuple[Part, ...]
    gold: int = 0  # what `seat` gained by it
    is_last_turn: bool = False  # it opens the turn that ends the game

    def __str__(self) -> str:
        text = "".join(map(str, self.parts))
        return f"{text} ({self.gold:+} gold)" if self.gold else text


BETWEEN_WARES = Term(" ", ", ")

# By the zones that things move between. Other moves get no line.
_CARD_MOVES = {
    ("deck", "hand"): "draw<s> <it>",
    ("table", "hand"): "take<s> <it>",
    ("discard", "hand"): "pick<s> up <it>",
    ("hand", "hand"): "get<s> <it>",
    ("hand", "discard"): "discard<s> <it>",
    ("utilities", "discard"): "discard<s> <it>",
}
_WARE_MOVES = {
    ("supply", "stands"): "take<s> <it>",
    ("table", "stands"): "take<s> <it>",
    ("stands", "stands"): "get<s> <it>",
    ("stands", "supply"): "return<s> <it>",
}


class Narrator:
    """`you` is the seat that is addressed as You, if any."""

    def __init__(self, names: Sequence[str], you: int | None = None) -> None:
        self._names = names
        self._you = you

    def tell(self, events: Iterable[Event]) -> list[Line]:
        """The lines for the events of one move, or of several."""
        lines: list[Line] = []
        for move_events in _by_move(events):
            lines += self._tell_move(move_events)
        return lines

    def turn(self, seat: int, number: int, last: bool = False) -> Line:
        title = "Last turn" if last else f"Turn {number}"
        return Line("turn", seat, (f"{title}: {self._name(seat)}",), is_last_turn=last)

    def say(self, kind: LineKind, seat: int, phrase: str, about: Sequence[Part] = ()) -> Line:
        """The phrase has the fields of `Phrases`."""
        s, es = ("", "") if seat == self._you else ("s", "es")
        parts = fill(phrase, {"it": about, "s": s, "es": es})
        return Line(kind, seat, (f"{self._name(seat)} ", *parts))

    def _name(self, seat: int) -> str:
        return "You" if seat == self._you else self._names[seat]

    def _tell_move(self, events: list[Event]) -> list[Line]:
        lines: list[Line] = []
        move = events[0]
        if isinstance(move, MoveMade):
            lines = self._headline(move, events)
            events = _beyond_headline(move, events[1:]) if lines else events[1:]
            if move.verb == "flip" and _dummy_buys(events):
                events = [event for event in events if not isinstance(event, WaresMoved)]
            if move.verb == "draw":
                events = [event for event in events if not isinstance(event, CardsShown)]
        for _, run in groupby(events, _route):
            alike = list(run)
            if isinstance(alike[0], CardMoved | WaresMoved):
                lines += self._movement(alike, _special_phrase(move, alike[0]))
                continue
            for event in alike:
                if isinstance(event, GoldChanged):
                    self._add_gold(lines, event)
                else:
                    lines += self._announcement(event)
        return lines

    def _headline(self, move: MoveMade, events: list[Event]) -> list[Line]:
        if not (phrase := phrases_for(move.decision, move.verb, move.subject).log):
            return []
        about = _subject(move)
        if move.verb == "flip":
            about = _cards([next(event.card for event in events if isinstance(event, CardMoved))])
        is_action = STEP_BY_NAME[move.decision].kind in ("action", "draw", "flip")
        return [self.say("action" if is_action else "detail", move.seat, phrase, about)]

    def _movement(self, run: list[Event], phrase: str | None) -> list[Line]:
        first = run[0]
        assert isinstance(first, CardMoved | WaresMoved)
        cards = _cards([event.card for event in run if isinstance(event, CardMoved)])
        wares = _wares([w for event in run if isinstance(event, WaresMoved) for w in event.wares])
        route = first.source.zone, first.target.zone
        if route == ("deck", "table"):
            return [Line("detail", None, ("Turned up: ", *cards))]
        if route == ("discard", "table"):
            return [Line("detail", None, ("From the discard pile: ", *cards))]
        if route == ("table", "supply"):
            return [Line("detail", None, ("Back to the supply: ", *wares))]
        phrase = phrase or (_CARD_MOVES if cards else _WARE_MOVES).get(route)
        seat = first.source.seat if first.target.seat is None else first.target.seat
        if phrase is None or seat is None:
            return []
        if route[0] == route[1]:
            phrase_end = " from " + ("you" if 1 - seat == self._you else self._names[1 - seat])
            line = self.say("detail", seat, phrase, cards or wares)
            return [line._replace(parts=(*line.parts, phrase_end))]
        return [self.say("detail", seat, phrase, cards or wares)]

    def _add_gold(self, lines: list[Line], change: GoldChanged) -> None:
        if change.reason == "fee":
            line = self.say("detail", change.seat, "pay<s> for the last space")
        elif change.reason == "trade" and lines[-1].kind == "rule":
            line = self.say("detail", change.seat, "buy<s> its wares")
        elif lines and _can_carry(lines[-1], change.seat):
            line = lines.pop()
        else:
            line = self.say("detail", change.seat, "collect<s>" if change.amount > 0 else "pay<s>")
        lines.append(line._replace(gold=change.amount))

    def _announcement(self, event: Event) -> list[Line]:
        if isinstance(event, TurnBegan):
            return [self.turn(event.seat, event.turn, event.last)]
        if isinstance(event, GameEnded):
            return [self.say("result", event.winner, "win<s> the game")]
        if isinstance(event, Shuffled):
            return [Line("detail", None, ("The discard pile is shuffled into a new deck",))]
        if isinstance(event, CardsShown):
            return [self.say("detail", event.seat, "see<s> <it>", _cards(event.cards))]
        if isinstance(event, DummyRuleApplied):
            lines = [Line("rule", None, (f"Rule: {RULES[event.rule]}",))]
            if event.obstacle:
                lines.append(Line("detail", None, (f"Nothing happens: {event.obstacle}",)))
            return lines
        if isinstance(event, AuctionEnded):
            if event.winner is None:
                return [Line("detail", None, ("Nobody buys",))]
            return [self.say("detail", event.winner, "win<s> the auction")]
        return []


def _by_move(events: Iterable[Event]) -> Iterator[list[Event]]:
    move: list[Event] = []
    for event in events:
        if isinstance(event, MoveMade) and move:
            yield move
            move = []
        move.append(event)
    if move:
        yield move


def _route(event: Event) -> object:
    if isinstance(event, CardMoved | WaresMoved):
        return type(event), event.source, event.target
    return None


def _special_phrase(move: Event, moved: CardMoved | WaresMoved) -> str | None:
    """For a movement that its zones alone do not explain."""
    if isinstance(moved, CardMoved) and moved.beneath:
        return "put<s> <it> beneath its stack"
    if not isinstance(move, MoveMade):
        return None
    if move.verb == "play" and moved.source == HAND[1 - move.seat]:
        return FROM_STACK_BY_CARD.get(move.subject or "")
    is_left_over = STEP_BY_NAME[move.decision].among_seen_cards
    return "get<s> <it>" if is_left_over and moved.source.zone == "deck" else None


def _beyond_headline(move: MoveMade, events: list[Event]) -> list[Event]:
    """The events that the move's own sentence has not told already."""
    if move.verb in ("buy", "sell"):
        return [event for event in events if not isinstance(event, WaresMoved)]
    if STEP_BY_NAME[move.decision].among_seen_cards:
        return events[1:]
    if move.verb == "play" and STEP_BY_NAME[move.decision].is_reaction:
        return events[:-1]
    return events


def _dummy_buys(events: list[Event]) -> bool:
    return any(isinstance(event, DummyRuleApplied) and event.rule == "buy" for event in events)


def _can_carry(line: Line, seat: int) -> bool:
    return line.seat == seat and line.gold == 0 and line.kind != "turn"


def _subject(move: MoveMade) -> list[Part]:
    if move.subject is None or move.subject in CARD_BY_NAME:
        return _cards([move.subject])
    return _wares([move.subject]) if move.verb == "offer" else [move.subject]


def _cards(names: Sequence[str | None]) -> list[Part]:
    parts: list[Part] = [Mention("card", name) for name in names if name is not None]
    if hidden := len(names) - len(parts):
        parts.append("a card" if hidden == 1 else f"{hidden} cards")
    return _joined(parts, ", ")


def _wares(names: Sequence[str]) -> list[Part]:
    runs: list[Part] = [Mention("ware", name, len(list(run))) for name, run in groupby(names)]
    return _joined(runs, BETWEEN_WARES)


def _joined(parts: list[Part], separator: str) -> list[Part]:
    return [piece for part in parts for piece in (separator, part)][1:]
