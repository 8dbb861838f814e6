"""Choosing who plays: an opponent for the player, two AIs to watch, or an AI to take a seat."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from jambo_tui.app.climb import play_rival
from jambo_tui.app.session import Flow, Session, checked_name, routes
from jambo_tui.match.setup import HUMAN, Setup, ai_player, friend
from jambo_tui.opponent_listing import as_plug_ins_load, list_opponents, list_when_loaded
from jambo_tui.opponents import can_play, is_dummy, title_of
from jambo_tui.page import BACK, Action, Choice, Field, Option, Page, Refused, TextInput, Value
from jambo_tui.progress.climb import Climb
from jambo_tui.progress.record import quick_record
from jambo_tui.progress.rivals import RIVALS, Rival, rating_of, rival_of
from jambo_tui.settings import Settings
from jambo_tui.text.spans import concat, keyed

_FRIEND = Value(
    HUMAN,
    "A friend",
    concat("Two people at this ", keyed("keyboard", "device"), "; hands are hidden in between."),
    key="a",
)
_DUMMY_KEYS = {"dummy": "d", "dummy:ruthless": "r", "dummy:full": "u"}
_STARTERS = (Value(None, "random"), Value(0, "you"), Value(1, "your opponent"))


class PlayersForm(Flow):
    """A form with lists of opponents, and a seed."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._known = list_opponents(session.settings.opponent)
        self._seed: int | None = None

    @property
    def opponents(self) -> list[Value]:
        return [
            Value(each.name, title_of(each.name), each.description, (each.name,))
            for each in self._known.listings
        ]

    async def load(self) -> None:
        if not self.session.ui.is_full_screen:  # a list that has been read out cannot change
            self._known = await list_when_loaded()

    def start(self) -> None:
        self.spawn(self._follow_plug_ins())

    def form(self, heading: str, fields: Sequence[Field], start: Action) -> Page:
        seed = TextInput(
            "seed",
            self._set_seed,
            keyed(
                "Which seed? The same number gives the same deal, and an empty line a fresh one.",
                "Which seed? The same number gives the same deal.",
            ),
            "" if self._seed is None else str(self._seed),
            "s",
            placeholder="none: a fresh deal",
        )
        submit = Choice("start", start)
        return Page(heading, self._known.notices, fields=[*fields, seed], submit=submit)

    def _set_seed(self, typed: str) -> None:
        if (typed := typed.strip()) and not re.fullmatch(r"-?[0-9]{1,30}", typed):
            raise Refused(f"The seed {typed[:40]!r} is not a whole number of up to 30 digits.")
        self._seed = int(typed) if typed else None

    async def _follow_plug_ins(self) -> None:
        async for known in as_plug_ins_load(self._known):
            self._known = known
            self.changed()


@routes.add("new-game")
class NewGame(PlayersForm):
    """It lists the rivals, the Dummies and a friend. The other AIs are one step further in."""

    _climb: Climb  # from `load` on

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._opponent = self._other_ai = session.settings.opponent
        self._lists_others = False
        self._starter: int | None = None
        self._friend = friend()

    async def load(self) -> None:
        await super().load()
        self._climb = (await asyncio.to_thread(quick_record, self.session.home)).climb

    def start(self) -> None:
        super().start()
        if self._opponent not in [each.value for each in self._unrated]:
            self._opponent = (self._climb.next_rival or RIVALS[-1]).opponent
        if self._other_ai not in [each.value for each in self._others]:
            self._other_ai = Settings.opponent

    def page(self) -> Page:
        opponent = self._opponent_option()
        chosen = opponent.current.value
        fields: list[Field] = [opponent]
        # The Dummy never starts. In lines, though, the opponent is chosen last.
        if not (is_dummy(chosen) and self.session.ui.is_full_screen):
            choose = partial(setattr, self, "_starter")
            fields.append(Option("who starts", _STARTERS, self._starter, choose, "b"))
        if chosen == HUMAN:
            name = self._friend.name
            fields.append(TextInput("friend's name", self._name_friend, "Their name?", name, "f"))
        page = self.form("New game", fields, lambda: self._start(self._opponent_option().current))
        turn_over = partial(setattr, self, "_lists_others", not self._lists_others)
        unlisted = self._usual if self._lists_others else self._others
        by_name = [Choice(v.label, partial(self._start, v), words=v.words) for v in unlisted]
        if self._lists_others:
            return replace(page, shortcuts=by_name, back=replace(BACK, action=turn_over))
        others = Choice("other AIs", turn_over, "o", "greedy, MCTS and any bots of your own")
        return replace(page, choices=[others], shortcuts=by_name)

    @property
    def _usual(self) -> list[Value]:
        return [*map(self._of_rival, RIVALS), *self._unrated]

    @property
    def _unrated(self) -> list[Value]:
        dummies = [each for each in self.opponents if is_dummy(each.value)]
        keyed = [each._replace(key=_DUMMY_KEYS.get(each.value, "")) for each in dummies]
        # In the plain interface, one player's hand would stay on the screen for the other.
        return keyed + [_FRIEND] * self.session.ui.is_full_screen

    @property
    def _others(self) -> list[Value]:
        return [_with_rating(each) for each in self.opponents if not is_dummy(each.value)]

    def _of_rival(self, rival: Rival) -> Value:
        note = f"{rival.style.capitalize()}."
        if rival == self._climb.next_rival:
            note += " Your next rival."
        elif rival in self._climb.beaten:
            note += " Beaten."
        elif not self._climb.is_unlocked(rival):
            note += " Locked: no stars."
        return _with_rating(Value(rival.opponent, rival.name, note, (rival.opponent,)))

    def _opponent_option(self) -> Option:
        values, kept = (
            (self._others, "_other_ai") if self._lists_others else (self._usual, "_opponent")
        )
        choose, question = partial(setattr, self, kept), "Who is your opponent?"
        return Option("opponent", values, getattr(self, kept), choose, question=question)

    def _name_friend(self, typed: str) -> None:
        self._friend = friend(checked_name(typed) or self._friend.name)

    def _start(self, value: Value) -> None:
        session, chosen = self.session, value.value
        session.change_settings(opponent=chosen)
        if (rival := rival_of(chosen)) and self._seed is None:
            play_rival(session, self._climb, rival, self._starter)
        else:
            opponent = self._friend if chosen == HUMAN else ai_player(chosen)
            session.start(Setup.seating(session.player, opponent, self._starter, self._seed))


def _with_rating(opponent: Value) -> Value:
    rating = rating_of(opponent.value)
    return opponent._replace(note=f"Rated {rating}. {opponent.note}") if rating else opponent


@routes.add("watch")
class WatchForm(PlayersForm):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._names = ["mcts:normal", "greedy"]

    def page(self) -> Page:
        return self.form("Watch two AIs play", self._seats(), self._start)

    def _seats(self) -> list[Option]:
        ais = [each._replace(note="") for each in self.opponents]
        starters = [each for each in ais if not is_dummy(each.value)]
        first, second = (partial(self._names.__setitem__, seat) for seat in (0, 1))
        return [
            Option("starts", starters, self._names[0], first, question="Who starts?"),
            Option("plays second", ais, self._names[1], second, question="Who plays second?"),
        ]

    def _start(self) -> None:
        first, second = (ai_player(seat.current.value) for seat in self._seats())
        self.session.start(Setup.seating(first, second, 0, self._seed))


def opponent_dialog(heading: str, text: str, variant: str, then: Callable[[str], object]) -> Page:
    """It lists the opponents that play this variant, and calls `then` with the chosen name."""
    names = [each.name for each in list_opponents().listings if can_play(each.name, variant)]
    choices = [
        Choice(title_of(name), partial(then, name), "1234567890"[at : at + 1], "", (name,), True)
        for at, name in enumerate(names)
    ]
    return Page(heading, [text], choices, is_dialog=True)
