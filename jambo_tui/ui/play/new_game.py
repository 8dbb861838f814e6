"""Choosing who plays: an opponent for the player, or two AIs to watch."""

import re
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.widgets import Static

from jambo_tui.match.setup import HUMAN, Setup, ai_player, friend
from jambo_tui.opponent_listing import as_plug_ins_load, list_opponents
from jambo_tui.opponents import is_dummy, title_of
from jambo_tui.settings import NAME_LENGTH, tidy_text
from jambo_tui.ui.toolkit.fields import FieldLabel, TextField
from jambo_tui.ui.toolkit.menu import Entry, Menu
from jambo_tui.ui.toolkit.page import Page

_BEGINNERS = ("drawn by lot", "you", "your opponent")


class PlayersForm(Page):
    """A form with lists of opponents, and a seed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("enter", "start"),
        ("escape", "escape"),
        ("s", "edit('seed')"),
        ("q", "back"),
    ]
    AUTO_FOCUS = "Menu"

    def __init__(self) -> None:
        super().__init__()
        self._known = list_opponents(self.app.settings.opponent)

    @property
    def opponents(self) -> list[Entry]:
        listings = self._known.listings
        return [Entry(each.name, title_of(each.name), "", each.description) for each in listings]

    def choices(self) -> list[list[Entry]]:
        """The entries of each of the form's menus."""
        raise NotImplementedError

    def form(self) -> ComposeResult:
        raise NotImplementedError

    def setup(self, seed: int | None) -> Setup:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Static(self.TITLE or "", classes="heading")
        with Container(classes="form-page"), Vertical(classes="form"):
            yield from self.form()
            with Horizontal(classes="field"):
                yield FieldLabel("s", "Seed")
                yield TextField(
                    placeholder="none: a fresh deal", max_length=30, compact=True, id="seed"
                )
            yield Static("\n".join(self._known.notices), classes="problem", markup=False)

    def on_mount(self) -> None:
        if self._known.pending:
            self._follow_plug_ins()

    @work
    async def _follow_plug_ins(self) -> None:
        async for known in as_plug_ins_load(self._known):
            self._known = known
            for menu, entries in zip(self.query(Menu), self.choices(), strict=True):
                menu.show(numbered(entries), keep=menu.marked.value)
            self.query_one(".problem", Static).update("\n".join(known.notices))

    def action_edit(self, field: str) -> None:
        if self.query(f"#{field}") and self.query_one(f"#{field}").focusable:
            self.set_focus(self.query_one(f"#{field}"))

    def action_escape(self) -> None:
        if isinstance(self.focused, TextField):
            self.set_focus(self.query(Menu).first())
        else:
            self.action_back()

    def on_menu_chosen(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        text = self.query_one("#seed", TextField).value.strip()
        if text and not re.fullmatch(r"-?[0-9]+", text):
            self.query_one(".problem", Static).update(f"The seed {text!r} is not a whole number.")
            self.action_edit("seed")
        elif self.is_active:
            self.app.start(self.setup(int(text) if text else None))


def numbered(entries: list[Entry]) -> list[Entry]:
    return [entry._replace(key="1234567890"[at : at + 1]) for at, entry in enumerate(entries)]


class NewGameScreen(PlayersForm):
    TITLE = "New game"
    KEYS = (("up", ""), ("down", "opponent"), ("enter", "start"), ("escape", "back"))
    BINDINGS: ClassVar[list[BindingType]] = [("b", "change_beginner"), ("f", "edit('friend')")]

    def __init__(self) -> None:
        super().__init__()
        self._beginner = 0

    def choices(self) -> list[list[Entry]]:
        human = Entry(
            HUMAN, "A friend", "", "Two people at this keyboard; hands are hidden in between."
        )
        return [[*self.opponents, human]]

    def form(self) -> ComposeResult:
        (entries,) = self.choices()
        menu = Menu(numbered(entries), self.app.settings.opponent, is_choice=True)
        menu.border_title = "Opponent"
        yield menu
        yield Static(classes="hint about", markup=False)
        yield Horizontal(FieldLabel("b", "Who begins"), classes="field", id="beginner")
        with Horizontal(classes="field", id="friend-field"):
            yield FieldLabel("f", "Friend's name")
            yield TextField(friend().name, max_length=NAME_LENGTH, compact=True, id="friend")

    def on_mount(self) -> None:
        self.on_menu_highlighted()

    def on_menu_highlighted(self) -> None:
        chosen = self.query_one(Menu).marked
        is_solo = is_dummy(chosen.value)
        beginner = "you, as always against the Dummy" if is_solo else _BEGINNERS[self._beginner]
        self.query_one(".about", Static).update(chosen.note)
        self.query_one("#beginner FieldLabel", FieldLabel).show(beginner)
        self.query_one("#friend-field").visible = chosen.value == HUMAN

    def action_change_beginner(self) -> None:
        self._beginner = (self._beginner + 1) % len(_BEGINNERS)
        self.on_menu_highlighted()

    def setup(self, seed: int | None) -> Setup:
        chosen = self.query_one(Menu).marked.value
        self.app.change_settings(opponent=chosen, quietly=True)
        name = tidy_text(self.query_one("#friend", TextField).value)
        opponent = friend(name) if chosen == HUMAN else ai_player(chosen)
        begins = (None, 0, 1)[self._beginner]
        return Setup.seating(self.app.player, opponent, begins, seed)


class WatchScreen(PlayersForm):
    TITLE = "Watch two AIs play"
    KEYS = (
        ("up", ""),
        ("down", "AI"),
        ("tab", "other seat"),
        ("enter", "start"),
        ("escape", "back"),
    )

    def choices(self) -> list[list[Entry]]:
        entries = [entry._replace(note="") for entry in self.opponents]
        # The Dummy never begins.
        return [[entry for entry in entries if not is_dummy(entry.value)], entries]

    def form(self) -> ComposeResult:
        beginners, others = self.choices()
        with Horizontal(id="seats"):
            for title, entries, start in (
                ("Begins", beginners, "mcts:normal"),
                ("Plays second", others, "greedy"),
            ):
                menu = Menu(numbered(entries), start, is_choice=True)
                menu.border_title = title
                yield menu

    def setup(self, seed: int | None) -> Setup:
        first, second = (ai_player(menu.marked.value) for menu in self.query(Menu))
        return Setup.seating(first, second, 0, seed)
