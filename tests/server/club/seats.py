"""Sitting at a lobby's table in plain lines, without a server."""

import asyncio
from contextlib import asynccontextmanager

from jambo_tui.plain.app import PlainApp
from jambo_tui.server.pages.session import VisitorSession
from tests.server.lobbies import settled


class Seat:
    """The console of somebody at a table."""

    def __init__(self, lobby, is_interactive):
        self.is_interactive, self.text = is_interactive, ""
        self._lobby, self._lines = lobby, asyncio.Queue()

    def say(self, text):
        self.text += f"{text}\n"

    async def read_line(self):
        return await self._lines.get()

    async def type(self, *lines):
        """Returns the reply to the last."""
        for line in lines:
            start = len(self.text)
            self._lines.put_nowait(line)
            await self.rest()
        return self.text[start:]

    async def rest(self):
        for _ in range(3):
            await settled(self._lobby)
            for _ in range(40):
                await asyncio.sleep(0)


@asynccontextmanager
async def seated(lobby, game, seat, is_person=True):
    console = Seat(lobby, is_person)
    session = VisitorSession(lobby, lobby.accounts.find(game.identities[seat]))
    running = asyncio.create_task(PlainApp(console, session).run())
    try:
        async with asyncio.timeout(60):
            while "Welcome" not in console.text:
                await asyncio.sleep(0.001)
            session.open_game(game)
            while not game.is_present(seat):
                await asyncio.sleep(0.001)
        await console.rest()
        yield console
    finally:
        console._lines.put_nowait(None)
        await asyncio.wait_for(running, 60)
