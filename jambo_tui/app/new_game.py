"""Choosing who plays: an opponent for the player, two AIs to watch, or an AI to take a seat."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from jambo_tui.app.session import Flow, Session, checked_name, routes
from jambo_tui.match.setup import HUMAN, Setup, ai_player, friend
from jambo_tui.opponent_listing import as_plug_ins_load, list_opponents, list_when_loaded
from jambo_tui.opponents import can_play, is_dummy, title_of
from jambo_tui.page import Choice, Field, Option, Page, Refused, TextInput, Value

_FRIEND = Value(HUMAN, "A friend", "Two people at this keyboard; hands are hidden in between.")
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

    def form(self, heading: str, fields: Sequence[Field], setup: Callable[[], Setup]) -> Page:
        seed = TextInput(
            "seed",
            self._set_seed,
            "Which seed? The same number gives the same deal, and an empty line a fresh one.",
            "" if self._seed is None else str(self._seed),
            "s",
            placeholder="none: a fresh deal",
        )
        start = Choice("start", lambda: self.session.start(setup()))
        return Page(heading, self._known.notices, fields=[*fields, seed], submit=start)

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
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._opponent = session.settings.opponent
        self._starter: int | None = None
        self._friend = friend()

    def page(self) -> Page:
        opponent = self._opponent_option()
        chosen = opponent.current.value
        starters = [Value(0, "you, as always against the Dummy")] if is_dummy(chosen) else _STARTERS
        choose = partial(setattr, self, "_starter")
        fields: list[Field] = [opponent, Option("who starts", starters, self._starter, choose, "b")]
        if chosen == HUMAN:
            name = self._friend.name
            fields.append(TextInput("friend's name", self._name_friend, "Their name?", name, "f"))
        return self.form("New game", fields, self._setup)

    def _opponent_option(self) -> Option:
        # In the plain interface, one player's hand would stay on the screen for the other.
        values = self.opponents + [_FRIEND] * self.session.ui.is_full_screen
        choose = partial(setattr, self, "_opponent")
        return Option("opponent", values, self._opponent, choose, question="Who is your opponent?")

    def _name_friend(self, typed: str) -> None:
        self._friend = friend(checked_name(typed) or self._friend.name)

    def _setup(self) -> Setup:
        chosen = self._opponent_option().current.value
        self.session.change_settings(opponent=chosen)
        opponent = self._friend if chosen == HUMAN else ai_player(chosen)
        return Setup.seating(self.session.player, opponent, self._starter, self._seed)


@routes.add("watch")
class WatchForm(PlayersForm):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._names = ["mcts:normal", "greedy"]

    def page(self) -> Page:
        return self.form("Watch two AIs play", self._seats(), self._setup)

    def _seats(self) -> list[Option]:
        ais = [each._replace(note="") for each in self.opponents]
        starters = [each for each in ais if not is_dummy(each.value)]
        first, second = (partial(self._names.__setitem__, seat) for seat in (0, 1))
        return [
            Option("starts", starters, self._names[0], first, question="Who starts?"),
            Option("plays second", ais, self._names[1], second, question="Who plays second?"),
        ]

    def _setup(self) -> Setup:
        first, second = (ai_player(seat.current.value) for seat in self._seats())
        return Setup.seating(first, second, 0, self._seed)


def opponent_dialog(heading: str, text: str, variant: str, then: Callable[[str], object]) -> Page:
    """It lists the opponents that play this variant, and calls `then` with the chosen name."""
    names = [each.name for each in list_opponents().listings if can_play(each.name, variant)]
    choices = [
        Choice(title_of(name), partial(then, name), "1234567890"[at : at + 1], "", (name,), True)
        for at, name in enumerate(names)
    ]
    return Page(heading, [text], choices, is_dialog=True)
