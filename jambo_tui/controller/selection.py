"""What is selected within a question: a card, an option, or the amount of a bid."""

from collections.abc import Collection, Iterable

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts.question import Call, Intent, Option, Pick, Question, Zone
from jambo_tui.engine import Move
from jambo_tui.engine.core.moves import bid

_STEPS = {keymap.LEFT.key: -1, keymap.UP.key: -1, keymap.RIGHT.key: 1, keymap.DOWN.key: 1}
_ZONE_STEPS = {keymap.NEXT_ZONE.key: 1, keymap.PREVIOUS_ZONE.key: -1}
_BID_STEPS = {
    **dict.fromkeys((keymap.LEFT.key, *keymap.LOWER_BID.keys), -1),
    **dict.fromkeys((keymap.RIGHT.key, *keymap.RAISE_BID.keys), 1),
}
_OWN_ZONES = (Zone.HAND, Zone.NEAR_UTILITIES)


class Selection:
    def __init__(
        self, question: Question, previous: Pick | None = None, fresh: Collection[str | None] = ()
    ) -> None:
        self.question = question
        self.pick = _first_pick(question, previous, fresh)  # None while among the options
        self._option = question.default
        self._typed = ""
        self.bid = question.bids[0] if question.bids else 0
        self._taps = ""  # a card's key, as often as it has been pressed in a row
        self.is_chosen = question.suggested is not None  # rather than where it happened to start
        if question.suggested is not None:
            self._start_on(question.suggested)

    @property
    def options(self) -> list[Option]:
        """All that can be chosen now, or is shown with the reason why not."""
        return self.options_at(self.pick)

    def options_at(self, pick: Pick | None) -> list[Option]:
        of_card = pick.options if pick else ()
        of_bid = [self._bid_option(self.question.bids)] if self.question.bids else []
        return [*of_card, *of_bid, *self.question.options]

    @property
    def default(self) -> Option | None:
        """What Enter chooses."""
        return None if self.is_unmarked else self._current

    @property
    def is_unmarked(self) -> bool:
        """Whether it starts on a move that costs something, which Enter must not make unasked."""
        return not self.is_chosen and self._current is not None and self._current.is_spending

    @property
    def _current(self) -> Option | None:
        if self.pick is not None:
            return _option_for(self.question.suggested, self.pick.options) or self.pick.default
        return self.options[self._option] if self.options else None

    @property
    def position(self) -> tuple[object, ...]:
        """Everything that a key can change within one question."""
        return id(self.pick), self._option, self.bid, self._typed, self.is_chosen

    def intent_of(self, key: str) -> Intent | None:
        """What the key chooses, if anything."""
        chosen = next((option for option in self.options if option.key == key), None)
        if key in keymap.CONFIRM:
            chosen = self.default
        return chosen.intent if chosen else None

    def move(self, key: str) -> bool:
        """Returns whether the key is one that selects, or sets a bid."""
        taps, self._taps = self._taps, ""
        if self.question.bids and self._change_bid(key, self.question.bids):
            self.pick, self._option = None, 0
        elif key in _ZONE_STEPS:
            self._change_zone(_ZONE_STEPS[key])
        elif key in _STEPS:
            self._step(key)
        elif keyed := [pick for pick in self.question.picks if pick.key[:1] == key]:
            self._taps = taps + key if taps.startswith(key) else key
            self._tap(keyed)
        else:
            return False
        self.is_chosen = True
        return True

    def point_at(self, pick: Pick) -> bool:
        """Returns False for a card of an earlier question."""
        is_offered = any(pick is offered for offered in self.question.picks)
        self.pick = pick if is_offered else self.pick
        self._taps = ""
        self.is_chosen |= is_offered
        return is_offered

    def put_down(self) -> None:
        """Select no card, if the question can be answered without one."""
        if self.question.home is Zone.OPTIONS:
            self.pick = None

    def step_bid(self, step: int) -> None:
        if bids := self.question.bids:
            self.bid = max(bids[0], min(bids[-1], self.bid + step))
            self.pick, self._option, self._typed, self.is_chosen = None, 0, "", True

    def restore(self, earlier: "Selection") -> None:
        """Go back to the card or the bid that was selected when this was last asked."""
        if self.question.bids and earlier.question.bids:
            self.bid, self._typed, self.is_chosen = earlier.bid, earlier._typed, earlier.is_chosen
        elif earlier.pick in self.question.picks:
            self.pick = self.question.picks[self.question.picks.index(earlier.pick)]
            self.is_chosen = earlier.is_chosen

    def _start_on(self, move: Move) -> None:
        question = self.question
        picks = [pick for pick in question.picks if _option_for(move, pick.options)]
        if picks:
            self.pick = max(picks, key=lambda pick: pick.zone is question.home)
        elif question.bids and move.verb == "bid":
            self.pick, self._option, self.bid = None, 0, int(move.subject)
        elif option := _option_for(move, question.options):
            self.pick = None
            self._option = self.options.index(option)

    def _tap(self, picks: list[Pick]) -> None:
        """Of the cards 2, 22 and 222, select the one that has been typed, and then start over."""
        if all(len(pick.key) < len(self._taps) for pick in picks):
            self._taps = self._taps[0]
        reachable = [pick for pick in picks if len(pick.key) >= len(self._taps)]
        self.pick = min(reachable, key=lambda pick: len(pick.key))

    def _step(self, key: str) -> None:
        step, is_sideways = _STEPS[key], key in keymap.LEFT or key in keymap.RIGHT
        if self.pick is None and is_sideways and (own := self._own_choices):
            self.pick = own[0 if step > 0 else -1]
        elif self.pick is None and self.question.is_open and self.options:
            if not self.is_unmarked:
                self._option = (self._option + step) % len(self.options)
        elif self.pick is None or not is_sideways:
            self._change_zone(step)
        else:
            ring = self._ring_around(self.pick)
            self.pick = ring[(_place(ring, self.pick) + step) % len(ring)]

    def _ring_around(self, pick: Pick) -> list[Pick]:
        """What left and right go through. From a lone card, they lead back to one's own."""
        own = self._own_choices
        if any(each is pick for each in own):
            return own
        neighbours = self.question.picks_in(pick.zone)
        return neighbours if len(neighbours) > 1 else [pick, *own]

    @property
    def _own_choices(self) -> list[Pick]:
        picks = [pick for zone in _OWN_ZONES for pick in self.question.picks_in(zone)]
        return [pick for pick in picks if pick.options]

    def _change_zone(self, step: int) -> None:
        question = self.question
        stops: list[Pick | None] = [picks[0] for zone in Zone if (picks := question.picks_in(zone))]
        is_suggested = _option_for(question.suggested, question.options) is not None
        if question.home is Zone.OPTIONS or question.on_preference or is_suggested or not stops:
            stops.append(None)
        zones = [Zone.OPTIONS if stop is None else stop.zone for stop in stops]
        here = Zone.OPTIONS if self.pick is None else self.pick.zone
        self.pick = stops[(zones.index(here) + step) % len(stops)]

    def _change_bid(self, key: str, bids: range) -> bool:
        if key in _BID_STEPS and (self.pick is None or key not in _STEPS):
            self.step_bid(_BID_STEPS[key])
        elif key in keymap.ERASE_DIGIT:
            self._typed = self._typed[:-1]
            self.bid = int(self._typed or bids[0])
        elif key in keymap.BID_DIGIT:
            # A bid that is too high stays, to be refused, until the next digit starts over.
            self._typed = key if self.bid > bids[-1] else (self._typed + key).lstrip("0") or "0"
            self.bid = int(self._typed)
        else:
            return False
        return True

    def _bid_option(self, bids: range) -> Option:
        if self.bid not in bids:
            return Option(
                keymap.BID.key, [(f"Bid {self.bid}? Only {bids[0]} to {bids[-1]}", "")], None
            )
        amount = f" {self.bid} ", "gold chip"
        if (on_bid := self.question.on_highest_bid) is not None:
            label = [("Bid up to ", ""), amount, (" gold", "")]
            return Option(keymap.BID.key, label, Call(on_bid, self.bid), is_spending=True)
        label = [("Bid ", ""), amount, (f" of your {bids[-1]} gold", "")]
        return Option(keymap.BID.key, label, bid(self.bid), is_spending=True)


def _option_for(move: Move | None, options: Iterable[Option]) -> Option | None:
    return next((option for option in options if move and option.intent == move), None)


def _place(picks: list[Pick], wanted: Pick) -> int:
    return next(place for place, pick in enumerate(picks) if pick is wanted)


def _first_pick(
    question: Question, previous: Pick | None, fresh: Collection[str | None]
) -> Pick | None:
    """A new card, else a playable one: preferably the last selected, or one that sells."""
    if question.home is Zone.OPTIONS:
        return None
    zones = _OWN_ZONES if question.home is Zone.HAND else (question.home,)
    picks = [pick for zone in zones for pick in question.picks_in(zone)]

    def preference(pick: Pick) -> tuple[bool, ...]:
        intent = pick.default.intent if pick.default else None
        is_new = pick.zone is Zone.HAND and pick.card in fresh
        is_same = previous is not None and previous.card == pick.card
        return is_new, bool(intent), is_same, isinstance(intent, Move) and intent.verb == "sell"

    return max(picks, key=preference, default=None)
