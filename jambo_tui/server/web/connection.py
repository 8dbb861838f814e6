"""A browser's WebSocket, as the terminal of a visit."""

import asyncio
import time

from aiohttp import WSMsgType, web

from jambo_tui.server.admission import ClientInfo
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.sessions import SessionManager, Visit
from jambo_tui.server.web.app import Input, Update, WebApp


class Browser:
    lacks_unicode = False
    is_dumb = True

    def __init__(self, address: str) -> None:
        self._address = address
        self.last_input_at = time.monotonic()
        self.updates: asyncio.Queue[Update] = asyncio.Queue()
        self.app: WebApp | None = None

    def create_app(self, session: VisitorSession) -> WebApp:
        self.app = WebApp(session, self.updates.put_nowait, self._address)
        return self.app

    def receive(self, data: bytes) -> None:
        self.last_input_at = time.monotonic()
        if self.app is not None:
            self.app.receive(Input.model_validate_json(data))

    def say(self, text: str) -> None:
        self.updates.put_nowait({"ended": text})

    def resize(self, width: int, height: int) -> None: ...
    def write(self, text: str) -> None: ...
    def pause_drawing(self) -> None: ...
    def resume_drawing(self) -> None: ...
    def close(self) -> None: ...


class Connections:
    def __init__(self, sessions: SessionManager) -> None:
        self._sessions = sessions

    async def serve(self, request: web.Request, client: ClientInfo) -> web.WebSocketResponse:
        """The request has been checked, and `client` is who its cookie stands for."""
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        browser = Browser(request.query.get("address", ""))
        visit = Visit(self._sessions.lobby, browser)

        async def run() -> None:
            await self._sessions.run_visit(visit, client)

        async def send() -> None:
            while True:
                await socket.send_json(await browser.updates.get())

        self._sessions.run(run())
        sending = asyncio.create_task(send())
        try:
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    visit.receive(message.data.encode())
        finally:
            sending.cancel()
            visit.end("The connection was lost.")
        return socket
