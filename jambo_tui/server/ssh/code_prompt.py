"""Asking for a player's code at login, before there is an account or an app."""

import asyncio
from contextlib import suppress

from asyncssh import SSHServerChannel

from jambo_tui.page import Refused
from jambo_tui.server.admission import WRONG_CODE, Admission, ClientInfo
from jambo_tui.server.limits import duration
from jambo_tui.server.line_terminal import LineEditor

_SECONDS = 300.0  # to find the code


class CodePrompt:
    def __init__(self, channel: SSHServerChannel[bytes]) -> None:
        self._channel = channel
        self._editor = LineEditor(echoes=True)
        self._answers: list[str] = []
        self._farewell: str | None = None
        self._arrived = asyncio.Event()

    async def ask(self, admission: Admission, client: ClientInfo, reason: str) -> ClientInfo:
        """The client with their code, or as they were if they give none. Raises `Refused`."""
        otherwise = (
            "leave" if admission.is_members_only and not client.key else "join as a new player"
        )
        self._write(
            f"{reason}\nIf you have an account, type your code. The host can replace a lost code\n"
            f"or key. To {otherwise}, just press Enter.\n"
        )
        try:
            async with asyncio.timeout(_SECONDS):
                while typed := await self._read_line():
                    if (client := admission.try_code(client, typed)).code_hash is not None:
                        break
                    self._write(f"{WRONG_CODE}\n")
        except TimeoutError:
            raise Refused(f"\nNo code was given within {duration(_SECONDS)}.") from None
        return client

    def receive(self, data: bytes) -> None:
        lines, echo = self._editor.feed(data)
        self._write(echo)
        # Of a pasted text, the first line that says anything is the answer.
        self._answers = self._answers or [each for each in lines if each.strip()][:1] or lines[:1]
        if self._editor.has_ended:
            self.end("Goodbye.")
        self._arrived.set()

    def end(self, farewell: str) -> None:
        self._farewell = self._farewell or farewell
        self._arrived.set()

    async def _read_line(self) -> str:
        self._write("Your code: ")
        while not self._answers:
            if self._farewell is not None:
                raise Refused(self._farewell)
            self._arrived.clear()
            await self._arrived.wait()
        return self._answers.pop().strip()

    def _write(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text.replace("\n", "\r\n").encode())
