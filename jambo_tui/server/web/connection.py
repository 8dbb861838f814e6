"""A browser as the client of a visit, which outlasts a reload or a short loss of its socket."""

import asyncio
import time

from aiohttp import WSCloseCode, web

from jambo_tui.server.admission import LOGGED_OUT, ClientInfo
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.rate_limit import TokenBucket
from jambo_tui.server.sessions import CRASHED, ELSEWHERE, LOST, STOPPING, SessionManager, Visit
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.web.app import WebApp
from jambo_tui.server.web.protocol import LONGEST_ADDRESS, Message, Update
from jambo_tui.server.web.sockets import Socket
from jambo_tui.text.spans import for_touch

# With the heartbeat, a silent browser is away about as soon as a silent SSH client is.
GRACE_SECONDS = 30.0
MOST_WAITING_INPUTS = 100
_KEYS_PER_SOCKET = 10  # what a whole page costs, in the keys that the server's limit counts
_CAUSES = {
    ELSEWHERE: "elsewhere",
    STOPPING: "stopping",
    LOST: "lost",
    CRASHED: "crash",
    LOGGED_OUT: "logout",
}


class Browser:
    """One tab at a time has its socket."""

    def __init__(self, address: str, keys_per_second: float) -> None:
        self.last_input_at = time.monotonic()
        self.allowance = TokenBucket(keys_per_second, capacity=keys_per_second)
        self.tab = ""
        self.socket: Socket | None = None
        self._address = address  # where the next app opens
        self._app: WebApp | None = None

    def create_app(self, session: VisitorSession) -> WebApp:
        session.arrives_at, self._address = self._address, ""
        self._app = WebApp(session, self.socket.send if self.socket else None)
        return self._app

    def ring(self) -> None:
        if self._app is not None:
            self._app.ring()

    def show_title(self, news: str) -> None:
        if self._app is not None:
            self._app.show_title(news)

    def say_goodbye(self, text: str, guest: Account | None = None) -> None:
        """A guest is told no way back, since the cookie is one."""
        self._app = None
        if self.socket is not None:
            end_socket(self.socket, text)

    def attach(self, socket: Socket | None, tab: str) -> None:
        if self.socket is not None and socket is not None:
            end_socket(self.socket, LOST if tab == self.tab else ELSEWHERE)
        self.socket, self.tab = socket, tab
        if self._app is not None:
            self._app.connect(socket.send if socket else None)

    def open(self, address: str) -> None:
        """The player has loaded a page. After a reload, that is where they are already."""
        self.last_input_at = time.monotonic()
        if self._app is None:
            self._address = address
        elif address not in ("", self._app.session.address):
            self._app.session.visit(address)

    def receive(self, message: Message) -> None:
        self.last_input_at = time.monotonic()
        if self._app is None or self.socket is None:
            return
        if len(self._app.inputs) < MOST_WAITING_INPUTS:
            self._app.receive(message)
        else:
            self.socket.close(WSCloseCode.POLICY_VIOLATION)


def end_socket(socket: Socket, text: str) -> None:
    ending: Update = {"ended": for_touch(text), "cause": _CAUSES.get(text, "other")}
    socket.send(ending)
    socket.close()


class Connections:
    """The query of a socket's URL has the page's `address`, and a random name for the `tab`.

    With `resume`, the page has connected by itself, and so takes nobody's seat.
    """

    def __init__(self, sessions: SessionManager) -> None:
        self._sessions = sessions
        self._visits: dict[str | None, tuple[Visit, Browser]] = {}  # by the hash of the cookie
        self._graces: dict[Visit, asyncio.TimerHandle] = {}

    async def serve(self, request: web.Request, client: ClientInfo) -> web.WebSocketResponse:
        """The request has been checked, and `client` is who its cookie stands for."""
        socket = Socket(request)
        await socket.response.prepare(request)
        writing = asyncio.create_task(socket.write())
        try:
            await self._converse(socket, request, client)
        finally:
            await socket.finish(writing)
        return socket.response

    async def _converse(self, socket: Socket, request: web.Request, client: ClientInfo) -> None:
        address = request.query.get("address", "")[:LONGEST_ADDRESS].strip("/")
        tab, is_resuming = request.query.get("tab", ""), "resume" in request.query
        visit, browser = self._visits.get(client.browser, (None, None))
        if visit is None or browser is None or visit.is_ending:
            visit, browser = self._start_visit(client, address, may_take_over=not is_resuming)
        elif not is_resuming:
            browser.open(address)
        elif tab != browser.tab:
            end_socket(socket, ELSEWHERE)
            return
        self._end_grace(visit)
        browser.attach(socket, tab)
        browser.allowance.spend(_KEYS_PER_SOCKET)
        try:
            async for message in socket.messages(browser.allowance):
                if message.view or message.typing is not None:
                    self._sessions.activity_listeners.call()
                    visit.note_input()
                    browser.receive(message)
        finally:
            if browser.socket is socket:
                browser.attach(None, tab)
                self._begin_grace(visit)

    def _start_visit(
        self, client: ClientInfo, address: str, may_take_over: bool
    ) -> tuple[Visit, Browser]:
        async def run() -> None:
            try:
                await self._sessions.run_visit(visit, client)
            finally:
                visit.end(LOST)
                browser.say_goodbye(CRASHED)  # the socket is still open only after a failure
                self._end_grace(visit)
                if self._visits.get(client.browser) is entry:
                    del self._visits[client.browser]

        browser = Browser(address, self._sessions.lobby.limits.keys_per_second)
        visit = Visit(self._sessions.lobby, browser, may_take_over)
        entry = self._visits[client.browser] = visit, browser
        self._sessions.run(run())
        return entry

    def _begin_grace(self, visit: Visit) -> None:
        if not visit.is_ending:
            loop = asyncio.get_running_loop()
            self._graces[visit] = loop.call_later(GRACE_SECONDS, visit.end, LOST)

    def _end_grace(self, visit: Visit) -> None:
        if (timer := self._graces.pop(visit, None)) is not None:
            timer.cancel()
