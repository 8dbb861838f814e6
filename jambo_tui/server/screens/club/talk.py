"""Messages between two players: the box for them, and their place in the table's log."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from jambo_tui.controller.keymap import TALK
from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.messages import MESSAGE_LENGTH
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.refusal import Refused
from jambo_tui.server.screens.base_app import BaseVisitorApp
from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club.message_rows import MessageRow
from jambo_tui.server.store.club.restriction_rows import Restriction
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import Spans, wrap
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.dialog import TextDialog
from jambo_tui.ui.toolkit.key_bar import KeyBar
from jambo_tui.ui.toolkit.pane import draw_scroll_arrows
from jambo_tui.ui.toolkit.scrolling import ScrollingPane

_MUTE_KEY = "ctrl+t"
_SCROLLING = (("up", ""), ("down", "scroll"))
_LONGEST_WORD_IN_LOG = 20
_SHOWN_SECONDS = 6


class MessageList(ScrollingPane):
    """The latest is at the bottom."""

    def __init__(self, other: Account) -> None:
        super().__init__()
        self._other = other
        self._messages: Sequence[MessageRow] = ()
        self._back = 0  # rows that are scrolled out of sight below

    def show(self, messages: Sequence[MessageRow]) -> None:
        self._messages, self._back = messages, 0
        self.repaint()

    def move(self, rows: int) -> None:
        self._back -= rows
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        rows = [row for each in self._messages for row in self._rows_of(each, canvas.width - 2)]
        rows = rows or [[(wording.NO_MESSAGES, "muted")]]
        self._back = max(0, min(self._back, len(rows) - canvas.height))
        end = len(rows) - self._back
        shown = range(max(0, end - canvas.height), end)
        for y, place in enumerate(shown, canvas.height - len(shown)):
            canvas.write(0, y, rows[place])
        draw_scroll_arrows(canvas, shown, len(rows), ("up", "down"))

    def _rows_of(self, message: MessageRow, width: int) -> Sequence[Spans]:
        is_theirs = message.sender == self._other.identity
        spans = [
            (self._other.name, "accent strong") if is_theirs else ("You", "primary strong"),
            (f": {_with_short_words(message.text, width - 2)} ", ""),
            (wording.ago(message.sent_at), "faint"),
        ]
        return wrap(spans, width, indent=2)


class TalkDialog(TextDialog, Subscriber):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("enter", "send"),
        ("up", "move(-1)"),
        ("down", "move(1)"),
        (_MUTE_KEY, "mute"),
    ]

    def __init__(self, other: Account) -> None:
        super().__init__(f"Messages with {other.name}", "your message", MESSAGE_LENGTH)
        self._other = other
        self._club, self._account = visitor_app(self).lobby.club, visitor_app(self).account
        self._list, self._keys = MessageList(other), KeyBar()
        self._field.insert_text_at_cursor(visitor_app(self).drafts.pop(other.identity, ""))
        self._note = Static(markup=False)

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = Content(self._heading)
            yield from (self._list, self._field, self._note, self._keys)

    def on_mount(self) -> None:
        self.add_cleanup(self._club.messages.follow(self._account, self._other, self.post_update))
        self.on_server_update()

    def on_server_update(self) -> None:
        messages, pair = self._club.messages, (self._account, self._other)
        messages.take_unread(*pair)
        self._list.show(messages.between(*pair))
        is_muted = self._club.restrictions.has(*pair, "mute")
        muted = f"{self._other.name} is muted, so their messages are hidden." if is_muted else ""
        self._show_note(messages.why_not_write(*pair) or muted, "hint")
        mute = (_MUTE_KEY, "unmute" if is_muted else "mute")
        self._keys.show([("enter", "send"), *_SCROLLING, mute, ("escape", "back")])

    def action_move(self, rows: int) -> None:
        self._list.move(rows)

    def action_decline(self) -> None:
        visitor_app(self).drafts[self._other.identity] = self._field.value
        super().action_decline()

    async def action_mute(self) -> None:
        await toggle_restriction(visitor_app(self), self._other, "mute")
        self.post_update()

    async def action_send(self) -> None:
        if not self._field.value.strip():
            return
        try:
            await self._club.messages.send(self._account, self._other, self._field.value)
        except Refused as refusal:
            self._show_note(str(refusal), "problem")
        else:
            self._answer("")
            if not isinstance(self.app.screen, TableScreen):  # whose log shows it
                visitor_app(self).tell(f"Sent to {self._other.name}.")

    def _show_note(self, text: str, style: str) -> None:
        self._note.set_classes(style)
        self._note.update(text)


class TableTalkFeed(Widget, Subscriber):
    """Unseen, on a seat's screen. It binds the key for the box, and puts messages in the log."""

    DEFAULT_CSS = "TableTalkFeed { display: none; }"

    def __init__(self, game: OnlineGame, seat: int) -> None:
        super().__init__()
        app = visitor_app(self)
        self._messages, self._account = app.lobby.club.messages, app.account
        self._other = app.lobby.accounts.find(game.identities[1 - seat])
        self._logged = 0  # the latest message that the log has, or can do without

    def on_mount(self) -> None:
        if (other := self._other) is None:
            return
        self._table_screen.controller.shortcuts[TALK.key] = partial(self._open_box, other)
        self._table_screen.table.offer_talk()
        self._logged = max((each.id for each in self._latest(other)), default=0)
        self.add_cleanup(self._messages.follow(self._account, other, self.post_update))
        self.call_after_refresh(self._show_unread, other)  # by then the log has the game's lines

    def on_server_update(self) -> None:
        if (other := self._other) is not None:
            self._messages.take_unread(self._account, other)
            self._show(other, [each for each in self._latest(other) if each.id > self._logged])

    @property
    def _table_screen(self) -> TableScreen:
        assert isinstance(self.screen, TableScreen)
        return self.screen

    def _show_unread(self, other: Account) -> None:
        self._show(other, self._messages.take_unread(self._account, other))

    def _open_box(self, other: Account) -> None:
        self.app.push_screen(TalkDialog(other), lambda _: self.post_update())

    def _latest(self, other: Account) -> list[MessageRow]:
        return self._messages.between(self._account, other)

    def _show(self, other: Account, messages: Sequence[MessageRow]) -> None:
        for message in messages:
            name = other.name if message.sender == other.identity else "You"
            text = _with_short_words(message.text, _LONGEST_WORD_IN_LOG)
            self._table_screen.table.add_to_log(Line("talk", None, (f'{name}: "{text}"',)))
            self._logged = max(self._logged, message.id)
        theirs = [each for each in messages if each.sender == other.identity]
        if theirs and not isinstance(self.app.screen, TalkDialog):
            said = wording.said(other, theirs[-1].text)
            self.app.notify(said, timeout=_SHOWN_SECONDS, markup=False)


async def toggle_restriction(app: BaseVisitorApp, other: Account, kind: Restriction) -> None:
    try:
        holds = await app.lobby.club.restrictions.toggle(app.account, other, kind)
    except Refused as refusal:
        app.warn(str(refusal))
    else:
        app.tell(wording.restricted(other, kind, holds))


def _with_short_words(text: str, width: int) -> str:
    return " ".join(piece for word in text.split() for piece in chop_cells(word, width))
