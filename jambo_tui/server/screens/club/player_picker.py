"""Asking which player is meant."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Static

from jambo_tui.server.lobby.club import wording
from jambo_tui.server.screens.subscriber import visitor_app
from jambo_tui.server.store.accounts import Account
from jambo_tui.settings import NAME_LENGTH
from jambo_tui.ui.toolkit.dialog import TextDialog
from jambo_tui.ui.toolkit.key_bar import KeyBar
from jambo_tui.ui.toolkit.menu import Entry, Menu

_LISTED = 8
_BACK = Entry("", "Back")


class PlayerPicker(TextDialog):
    """Its result is an identity, the value of `first`, or else empty."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "step(-1)"),
        ("down", "step(1)"),
        ("enter", "choose"),
    ]

    def __init__(self, heading: str, first: Entry | None = None) -> None:
        """`first` is listed until something is typed."""
        super().__init__(heading, "type a name", NAME_LENGTH)
        self._first = [first] if first else []
        self._menu, self._hint = Menu([_BACK]), Static(classes="hint", markup=False)
        self._menu.can_focus = False
        self._listed_for: str | None = None

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = self._heading
            yield from (self._field, self._hint, self._menu)
            yield KeyBar([("up", ""), ("down", "choose"), ("enter", "go"), ("escape", "back")])

    def on_mount(self) -> None:
        self._list()

    def on_input_changed(self) -> None:
        self._list()

    def action_step(self, step: int) -> None:
        self._list()
        self._menu.action_step(step)

    def action_choose(self) -> None:
        self._list()  # Enter may overtake the news of the last letter
        if self._menu.display:
            self._answer(self._menu.marked.value)

    def _list(self) -> None:
        if (typed := self._field.value.strip()) == self._listed_for:
            return
        self._listed_for, app = typed, visitor_app(self)
        first = [] if typed else self._first
        players = app.lobby.club.players_like(typed, app.account, _LISTED - len(first))
        entries = [*first, *map(self._entry, players)]
        self._menu.display = bool(entries)
        if entries:
            self._menu.show(entries, keep=entries[0].value)
        if typed:
            self._hint.update("" if players else wording.NO_SUCH_NAME)
        else:
            self._hint.update("Who is here, and your latest opponents:" if players else "")

    def _entry(self, player: Account) -> Entry:
        lobby = visitor_app(self).lobby
        rating = wording.points(lobby.club.standings.rating_of(player))
        note = f"{'guest' if player.guest_code else rating:<6} {lobby.activities.get(player, '')}"
        return Entry(player.identity, player.name, note=note)
