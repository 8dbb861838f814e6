"""What each rival says at the table, and when. No remark gives away a hand or a plan."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.card import ANIMAL, PERSON, STAND, UTILITY
from jambo_tui.engine.events import (
    AuctionEnded,
    Event,
    GameEnded,
    GoldChanged,
    MoveMade,
    TurnBegan,
    seen_by,
)


class Cue(Enum):
    """Something that everyone has seen, from the rival's side."""

    GREETS = auto()
    BUYS = auto()
    SELLS = auto()
    BUILDS_STAND = auto()
    PLAYS_ANIMAL = auto()
    PLAYS_PERSON = auto()
    PLAYS_UTILITY = auto()
    WINS_AUCTION = auto()
    LOSES_AUCTION = auto()
    MEETS_ANIMAL = auto()
    SEES_LARGE_SALE = auto()
    REACHES_GOAL = auto()
    MUST_CATCH_UP = auto()
    WINS = auto()
    LOSES = auto()


Script = Mapping[Cue, tuple[str, ...]]

SCRIPTS: dict[str, Script] = {
    "rival:pili": {
        Cue.GREETS: ("Jambo! It is my first season.", "Jambo! I painted the sign myself."),
        Cue.BUYS: ("Buy low. That is lesson one.",),
        Cue.SELLS: ("A sale! I must write that down.", "I even gave the right change."),
        Cue.MEETS_ANIMAL: ("Nobody told me about the animals.",),
        Cue.SEES_LARGE_SALE: ("Oh, so that is how it is done.",),
        Cue.REACHES_GOAL: ("I counted it twice. Is that really all mine?",),
        Cue.MUST_CATCH_UP: ("Already? I was just getting the knack.",),
        Cue.WINS: ("Wait until they hear this at home!",),
        Cue.LOSES: ("I learned a lot. Again tomorrow?",),
    },
    "rival:hamisi": {
        Cue.GREETS: ("Jambo. Mind the sawdust.", "Jambo. Who built your stand? It leans."),
        Cue.BUILDS_STAND: ("Level, square, and not one nail.", "There is always room for a shelf."),
        Cue.BUYS: ("I cannot bear an empty shelf.", "These will look well up there."),
        Cue.MEETS_ANIMAL: ("Not the woodwork!",),
        Cue.SEES_LARGE_SALE: ("Good price. But look at the gap it left.",),
        Cue.REACHES_GOAL: ("Measured twice, and it fits.",),
        Cue.MUST_CATCH_UP: ("Closing time, and I only just stocked up.",),
        Cue.WINS: ("Built to last, as I said.",),
        Cue.LOSES: ("Sound work. I will still mend your stand.",),
    },
    "rival:zawadi": {
        Cue.GREETS: ("Jambo! I hope you brought your voice.", "Jambo! Who will start the bidding?"),
        Cue.WINS_AUCTION: ("Once, twice, mine!", "Worth every coin. Nearly.", "Sold, to me!"),
        Cue.LOSES_AUCTION: ("Take it. I enjoyed the bidding.", "At that price? You are welcome."),
        Cue.SELLS: ("A fixed price. Where is the fun in that?",),
        Cue.MEETS_ANIMAL: ("I did not bid for that.",),
        Cue.SEES_LARGE_SALE: ("I could have got you one more.",),
        Cue.REACHES_GOAL: ("Going once, going twice...",),
        Cue.MUST_CATCH_UP: ("The bell has not rung yet!",),
        Cue.WINS: ("...and gone! What a market day.",),
        Cue.LOSES: ("Outbid, fair and square.",),
    },
    "rival:baraka": {
        Cue.GREETS: ("Jambo. They are all quite tame.", "Jambo. Did I shut the gate?"),
        Cue.PLAYS_ANIMAL: (
            "She only wants to play.",
            "Oh dear. That gate again.",
            "He has never done that before.",
            "I think this one likes you.",
        ),
        Cue.MEETS_ANIMAL: ("What a beauty! What do you feed it?",),
        Cue.SEES_LARGE_SALE: ("That would buy a month of fodder.",),
        Cue.REACHES_GOAL: ("Feeding time. One more turn for you.",),
        Cue.MUST_CATCH_UP: ("Cornered. I know how they feel.",),
        Cue.WINS: ("Supper for everyone. Sorry about the mess.",),
        Cue.LOSES: ("Well played. They will miss you.",),
    },
    "rival:neema": {
        Cue.GREETS: ("Jambo! How is the family?", "Jambo! I have heard so much about you."),
        Cue.PLAYS_PERSON: (
            "An old friend, just passing by.",
            "We met at a wedding.",
            "This one owes me a favour.",
            "Have you two been introduced?",
        ),
        Cue.MEETS_ANIMAL: ("Now there is someone I did not invite.",),
        Cue.SEES_LARGE_SALE: ("Who was that customer? I must meet them.",),
        Cue.REACHES_GOAL: ("I have so many people to thank.",),
        Cue.MUST_CATCH_UP: ("So soon? We have hardly talked.",),
        Cue.WINS: ("Come to the feast. Everyone will be there.",),
        Cue.LOSES: ("By tonight the whole town will know your name.",),
    },
    "rival:juma": {
        Cue.GREETS: ("Jambo. Quickly, the tide is turning.", "Jambo. No, I will not sit down."),
        Cue.BUYS: ("Do not bother to wrap them.",),
        Cue.SELLS: (
            "Next, please!",
            "In at dawn, out by noon.",
            "Wares gather dust. Gold does not.",
        ),
        Cue.MEETS_ANIMAL: ("I have no time for this!",),
        Cue.SEES_LARGE_SALE: ("Now you are keeping up.",),
        Cue.REACHES_GOAL: ("Done. I will be at the boat.",),
        Cue.MUST_CATCH_UP: ("Someone got there before me?",),
        Cue.WINS: ("And still in time for the tide.",),
        Cue.LOSES: ("Faster than me. That is new.",),
    },
    "rival:faraji": {
        Cue.GREETS: ("Jambo. Give me a moment to set up.", "Jambo. Good tools, short day."),
        Cue.PLAYS_UTILITY: (
            "This will pay for itself.",
            "Buy it once, use it every day.",
            "There. Now it all fits together.",
        ),
        Cue.SELLS: ("Just as I calculated.",),
        Cue.MEETS_ANIMAL: ("Careful, some of this is delicate.",),
        Cue.SEES_LARGE_SALE: ("Neat. But can you repeat it?",),
        Cue.REACHES_GOAL: ("Slow to start, hard to stop.",),
        Cue.MUST_CATCH_UP: ("That was not in my drawings.",),
        Cue.WINS: ("The workshop did it. I only oiled it.",),
        Cue.LOSES: ("I shall take this game apart tonight.",),
    },
    "rival:imani": {
        Cue.GREETS: ("Jambo. Sit, there is tea.", "Jambo. I wondered when you would come."),
        Cue.SELLS: ("Five actions are plenty, in the right order.", "Every ware has its hour."),
        Cue.LOSES_AUCTION: ("It is yours. We shall see at what price.",),
        Cue.MEETS_ANIMAL: ("Forty seasons, and I still jump.",),
        Cue.SEES_LARGE_SALE: ("Good. I would have done the same.",),
        Cue.REACHES_GOAL: ("One turn is left. Take your time.",),
        Cue.MUST_CATCH_UP: ("Well now. Let me think.",),
        Cue.WINS: ("Thank you. The tea is on tomorrow, too.",),
        Cue.LOSES: ("Beautifully done. The shady stand is yours.",),
    },
}


LARGE_SALE = 12  # gold
_CUES_BY_KIND = {
    ANIMAL: Cue.PLAYS_ANIMAL,
    PERSON: Cue.PLAYS_PERSON,
    STAND: Cue.BUILDS_STAND,
    UTILITY: Cue.PLAYS_UTILITY,
}
_TURNS_BETWEEN_REMARKS = 3
_NEVER_WITHHELD = (Cue.REACHES_GOAL, Cue.MUST_CATCH_UP, Cue.WINS, Cue.LOSES)


@dataclass(frozen=True)
class TableTalk:
    """One rival's talk at one moment. It sees only what a spectator sees, and never repeats."""

    script: Script
    seat: int
    remark: str | None = None  # what it says just now
    said: frozenset[str] = frozenset()
    turn: int = 1
    quiet_until: int = 0  # a turn

    def opening(self) -> "TableTalk":
        return self._answering([Cue.GREETS])

    def after(self, events: Sequence[Event]) -> "TableTalk":
        """The events are those of one move, with nothing hidden."""
        public = seen_by(list(events), None)
        turn = max([self.turn, *(each.turn for each in public if isinstance(each, TurnBegan))])
        return replace(self, turn=turn)._answering(list(cues_in(public, self.seat)))

    def _answering(self, cues: Sequence[Cue]) -> "TableTalk":
        for cue in cues:
            unsaid = [each for each in self.script.get(cue, ()) if each not in self.said]
            if unsaid and (self.turn >= self.quiet_until or cue in _NEVER_WITHHELD):
                remark = unsaid[(self.turn + self.seat) % len(unsaid)]
                quiet_until = self.turn + _TURNS_BETWEEN_REMARKS
                return replace(
                    self, remark=remark, said=self.said | {remark}, quiet_until=quiet_until
                )
        return replace(self, remark=None)


def cues_in(events: Sequence[Event], seat: int) -> Iterator[Cue]:
    for event in events:
        if isinstance(event, GameEnded):
            yield Cue.WINS if event.winner == seat else Cue.LOSES
        elif isinstance(event, TurnBegan) and event.last:
            yield Cue.MUST_CATCH_UP if event.seat == seat else Cue.REACHES_GOAL
        elif isinstance(event, AuctionEnded) and event.winner is not None:
            yield Cue.WINS_AUCTION if event.winner == seat else Cue.LOSES_AUCTION
        elif isinstance(event, MoveMade):
            yield from _cues_of_move(event, events, seat)


def _cues_of_move(move: MoveMade, events: Sequence[Event], seat: int) -> Iterator[Cue]:
    is_own = move.seat == seat
    played = CARD_BY_NAME.get(move.subject or "") if move.verb == "play" else None
    if played is not None and is_own and played.kind in _CUES_BY_KIND:
        yield _CUES_BY_KIND[played.kind]
    elif played is not None and played.kind == ANIMAL:
        yield Cue.MEETS_ANIMAL
    elif is_own and move.verb in ("buy", "sell"):
        yield Cue.BUYS if move.verb == "buy" else Cue.SELLS
    elif move.verb == "sell" and _takings(events) >= LARGE_SALE:
        yield Cue.SEES_LARGE_SALE


def _takings(events: Sequence[Event]) -> int:
    return sum(event.amount for event in events if isinstance(event, GoldChanged))
