"""An SSH session: a command to answer, or a terminal to play on."""

import asyncio
import logging
from collections.abc import Callable, Mapping

from asyncssh import DataType, SSHServerChannel, SSHServerSession

from jambo_tui.page import Refused
from jambo_tui.server.admission import ClientInfo
from jambo_tui.server.line_terminal import LineTerminal
from jambo_tui.server.sessions import LOST, STOPPING, SessionManager, Visit
from jambo_tui.server.ssh import commands
from jambo_tui.server.ssh.auth import Login
from jambo_tui.server.ssh.client import ClientTerminal, TerminalClient
from jambo_tui.server.ssh.code_prompt import CodePrompt

log = logging.getLogger(__name__)

_MAX_UNREAD = 64_000  # bytes beyond the client's window, after which frames are dropped
_CTRL_C = b"\x03"
_DUMB = "TERM=dumb says that your terminal cannot move its cursor, so this is the plain interface."


class SshSession(SSHServerSession[bytes]):
    def __init__(
        self,
        sessions: SessionManager,
        open_terminal: Callable[[SSHServerChannel[bytes]], ClientTerminal],
        client: ClientInfo,
        login: Login,
    ) -> None:
        self._open_terminal = open_terminal
        self._sessions = sessions
        self._client = client
        self._login = login
        self._terminal: ClientTerminal | None = None  # with a visit
        self._visit: Visit | None = None
        self._prompt: CodePrompt | None = None
        self._wait: asyncio.Task[object] | None = None  # that of the command `wait`

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(_MAX_UNREAD)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        if (terminal := self._terminal_to_play_on()) is not None:
            self._login.cancel_timeout()
            lobby, self._terminal = self._sessions.lobby, terminal
            self._visit = Visit(lobby, TerminalClient(lobby, terminal))
        self._sessions.run(self._serve())

    def data_received(self, data: bytes, datatype: DataType) -> None:
        if self._prompt is not None and data:
            self._prompt.receive(data)
        elif self._terminal is not None and self._visit is not None and data:
            self._sessions.activity_listeners.call()
            self._terminal.receive(data)
            self._visit.note_input()
        elif self._wait is not None and self._has_terminal and _CTRL_C in data:
            self._wait.cancel()

    def eof_received(self) -> bool:
        if self._prompt is not None:
            self._prompt.receive(b"")
        if self._terminal is not None:
            self._terminal.receive(b"")
        return True  # the answer to a command may still be on its way

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal is not None:
            self._terminal.resize(width, height)

    def pause_writing(self) -> None:
        if self._terminal is not None:
            self._terminal.pause_drawing()

    def resume_writing(self) -> None:
        if self._terminal is not None:
            self._terminal.resume_drawing()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._prompt is not None:
            self._prompt.receive(b"")
        if self._terminal is not None and self._visit is not None:
            self._visit.end(LOST)
            self._terminal.close()
        elif self._wait is not None:
            self._wait.cancel()

    @property
    def _has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    def _terminal_to_play_on(self) -> ClientTerminal | None:
        command = self._channel.get_command()
        if command is not None and command.split() == ["plain"]:
            return LineTerminal(self._sessions.lobby, self._channel)
        if command is not None or not self._has_terminal:
            return None
        if self._channel.get_terminal_type() != "dumb":
            return self._open_terminal(self._channel)
        terminal = LineTerminal(self._sessions.lobby, self._channel)
        terminal.say(_DUMB)
        return terminal

    async def _serve(self) -> None:
        status = 1
        try:
            if self._visit is None:
                status = await self._answer()
            else:
                status = await self._play(self._visit)
        finally:
            self._channel.exit(status)
            if self._visit is not None or self._wait is not None:
                self._wait = None
                self._login.close_soon()

    async def _play(self, visit: Visit) -> int:
        try:
            await self._ask_for_code_if_in_doubt()
        except Refused as refusal:
            visit.client.say_goodbye(str(refusal))
            return 1
        if not await self._login.wait_for_turn(self._channel.is_closing):
            return 1
        return await self._sessions.run_visit(visit, self._client)

    async def _ask_for_code_if_in_doubt(self) -> None:
        """A program has no terminal, and is asked nothing."""
        admission = self._sessions.admission
        reason = admission.mistaken_identity(self._client)
        if reason is None or not self._has_terminal or self._channel.is_closing():
            return
        prompt = self._prompt = CodePrompt(self._channel)
        stop_following = self._sessions.closing_listeners.add(lambda: prompt.end(STOPPING))
        try:
            self._client = await prompt.ask(
                admission, self._client, self._client.why_unchecked or reason
            )
        finally:
            stop_following()
            self._prompt = None

    async def _answer(self) -> int:
        command, reply = self._channel.get_command(), commands.no_terminal(self._sessions.lobby)
        if command is not None:
            log.info("command from %s: %s", self._client.address, commands.for_the_log(command))
            if command.split() == ["wait"]:
                if self._channel.is_closing():
                    return 1
                self._wait = asyncio.current_task()
            reply = await commands.answer(
                command, self._sessions, self._client, self._has_terminal, self._login
            )
        text = f"{reply.text}\n" if reply.text else ""
        text = text.replace("\n", "\r\n") if self._has_terminal else text
        if not self._channel.is_closing():
            write = self._channel.write_stderr if reply.status else self._channel.write
            write(text.encode() + reply.file)
        return reply.status
