"""Reading and writing the messages between two players."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from jambo_tui.app.table import TableFlow
from jambo_tui.page import Choice, Page, Refused, TextInput, Verbatim
from jambo_tui.server.lobby.clock import ago
from jambo_tui.server.lobby.messages import MessageRow
from jambo_tui.server.pages.players import player_named, toggle
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account

NO_MESSAGES = "No messages yet."
_EARLIER_TOLD = 10


class Message(NamedTuple):
    author: str
    is_own: bool
    text: str
    when: str

    @classmethod
    def of(cls, row: MessageRow, other: Account) -> "Message":
        is_own = row.sender != other.identity
        return cls("You" if is_own else other.name, is_own, row.text, ago(row.sent_at))

    def __str__(self) -> str:
        return f"{self.author} said, {self.when}: {self.text}"


@club_routes.add("messages")
def messages(session: Visitor, *name: str) -> VisitorFlow:
    """Without a name, each player who has written, in turn."""
    if name:
        return Conversation(session, player_named(session, name))
    senders = [each.sender for each in session.lobby.club.messages.unread(session.account)]
    if not senders:
        raise Refused("You have no new messages. To read earlier ones, find the player.")
    return Conversation(session, senders[0], senders[1:])


class Conversation(VisitorFlow):
    """It closes when a message is sent. One that is not sent is kept as a draft."""

    def __init__(self, session: Visitor, other: Account, waiting: Sequence[Account] = ()) -> None:
        super().__init__(session)
        self._other, self._waiting = other, waiting
        self._opened_from = session.stack[-1]
        self._refusal = self.club.messages.why_not_write(self.account, other)
        self._messages: dict[int, Message] = {}  # each is worded once, so it is read out once
        self.update()
        self._first_told = max(0, len(self._messages) - _EARLIER_TOLD)

    @property
    def messages(self) -> list[Message]:
        """Oldest first."""
        return list(self._messages.values())

    @property
    def note(self) -> str:
        muted = f"{self._other.name} is muted, so their messages are hidden."
        return self._refusal or muted * self._is_muted

    def start(self) -> None:
        self.cleanups.callback(self.club.messages.follow(self.account, self._other, self.changed))

    def update(self) -> None:
        pair = self.account, self._other
        self.club.messages.take_unread(*pair)
        self._is_muted = self.club.restrictions.has(*pair, "mute")
        self._messages = {
            row.id: self._messages.get(row.id) or Message.of(row, self._other)
            for row in self.club.messages.between(*pair)
        }

    def page(self) -> Page:
        other, drafts = self._other, self.session.drafts
        told: list[str] = [Verbatim(each) for each in self.messages[self._first_told :]]
        mute = partial(toggle, self.session, other, "mute")
        prompt = TextInput(
            "send",
            self._send,
            "Your message? An empty line sends none.",
            drafts.get(other.identity, ""),
            placeholder="your message",
            on_edit=partial(drafts.__setitem__, other.identity),
        )
        return Page(
            f"Messages with {other.name}",
            [*(told or [NO_MESSAGES]), self.note],
            prompt=None if self._refusal else prompt,
            shortcuts=[Choice("unmute" if self._is_muted else "mute", mute, "ctrl+t")],
            is_dialog=True,
        )

    async def finish(self) -> None:
        if self._waiting and self._opened_from.is_on_top:
            self.session.open(Conversation(self.session, self._waiting[0], self._waiting[1:]))

    async def _send(self, text: str) -> None:
        if not text.strip():
            return
        session = self.session
        await self.club.messages.send(self.account, self._other, text)
        session.drafts.pop(self._other.identity, None)
        if not (session.ui.is_full_screen and isinstance(self._opened_from, TableFlow)):
            session.ui.tell(f"Sent to {self._other.name}.")  # a table's log shows it
