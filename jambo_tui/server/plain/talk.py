"""Messages between two players, in lines: at their table, and from the menu."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from jambo_tui.plain.commands import TypedCommand
from jambo_tui.plain.dialogue import SAY, Dialogue
from jambo_tui.plain.table import PlainTable
from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.club import Club
from jambo_tui.server.refusal import Refused
from jambo_tui.server.store.accounts import Account

_READ_OUT = 10  # messages


@dataclass
class PlainTalk:
    dialogue: Dialogue
    club: Club
    account: Account
    other: Account

    @contextmanager
    def at_the_table(self) -> Iterator[None]:
        """Say what they have written since the last time, and all that they write meanwhile."""
        stop = self.club.messages.follow(self.account, self.other, self._tell_unread)
        self.dialogue.send_message = self._send
        try:
            self._tell_unread()
            yield
        finally:
            stop()

    def commands(self, table: PlainTable) -> list[TypedCommand]:
        return [
            TypedCommand(
                (SAY,),
                "send your opponent a short message",
                lambda _, text: table.spawn(partial(self._send, text)),
                "TEXT",
                is_verbatim=True,
            ),
            TypedCommand(("messages",), "the latest between you two", lambda *_: self._latest()),
            TypedCommand(("mute",), "them, or no longer", lambda *_: table.spawn(self._mute)),
        ]

    async def converse(self) -> None:
        self.dialogue.say(*self._latest())
        if refusal := self.club.messages.why_not_write(self.account, self.other):
            self.dialogue.say(refusal)
        elif text := await self.dialogue.ask("Your message? An empty line sends none."):
            await self._send(text)

    def _tell_unread(self) -> None:
        unread = self.club.messages.take_unread(self.account, self.other)
        self.dialogue.say(*(wording.said(self.other, each.text) for each in unread))

    def _latest(self) -> list[str]:
        self.club.messages.take_unread(self.account, self.other)
        lines = [
            f"{self.other.name if each.sender == self.other.identity else 'You'} said, "
            f"{wording.ago(each.sent_at)}: {each.text}"
            for each in self.club.messages.between(self.account, self.other)[-_READ_OUT:]
        ]
        return lines or [wording.NO_MESSAGES]

    async def _send(self, text: str) -> None:
        try:
            await self.club.messages.send(self.account, self.other, text)
        except Refused as refusal:
            self.dialogue.say(str(refusal))
        else:
            self.dialogue.say("Sent.")

    async def _mute(self) -> None:
        try:
            holds = await self.club.restrictions.toggle(self.account, self.other, "mute")
        except Refused as refusal:
            self.dialogue.say(str(refusal))
        else:
            self.dialogue.say(wording.restricted(self.other, "mute", holds))
