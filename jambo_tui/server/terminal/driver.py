"""The Textual driver that puts an app on a client's terminal."""

import asyncio
from typing import Any

from textual.app import App
from textual.driver import Driver

from jambo_tui.server.terminal.terminal import Terminal
from jambo_tui.ui.textual_patches.cell_widths import pin_widths
from jambo_tui.ui.textual_patches.terminal_modes import ENTER, LEAVE


class SshDriver(Driver):
    def __init__(self, terminal: Terminal, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._terminal = terminal
        self._target_app = app
        self._input: asyncio.Task[None] | None = None

    def write(self, data: str) -> None:
        self._terminal.draw(pin_widths(data))

    def flush(self) -> None:
        self._terminal.write("")

    def start_application_mode(self) -> None:
        # From Python 3.12, Textual makes all tasks of the loop eager, which stalls every login.
        asyncio.get_running_loop().set_task_factory(None)
        self._terminal.app = self._target_app
        self._terminal.write(ENTER)
        self._input = asyncio.create_task(self._forward_input())

    def disable_input(self) -> None:
        if self._input is not None:
            self._input.cancel()
            self._input = None  # a cancelled task keeps its frames, and so the app

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._terminal.app = None
        self._terminal.write(LEAVE)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Nothing: the browser would open on the server."""

    def deliver_binary(self, binary: Any, **details: Any) -> None:
        """Nothing: a screenshot would be saved on the server."""

    async def _forward_input(self) -> None:
        while True:
            event = await self._terminal.keyboard.next_event()
            self._target_app.post_message(event.set_sender(self._target_app))
