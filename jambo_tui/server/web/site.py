"""The web server: its addresses, and who may use them."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from jambo_tui.page import Refused
from jambo_tui.server.pages.onlooker import game_at
from jambo_tui.server.sessions import SessionManager
from jambo_tui.server.ssh.auth import AccessControl
from jambo_tui.server.store.browser_rows import LINK_PATH
from jambo_tui.server.store.overview_rows import EndedGame
from jambo_tui.server.web import art, http_limits
from jambo_tui.server.web.assets import Assets
from jambo_tui.server.web.connection import Connections
from jambo_tui.server.web.errors import ErrorPage
from jambo_tui.server.web.http_limits import HttpLimits, LimitedConnection
from jambo_tui.server.web.login import Caller, Login
from jambo_tui.server.web.onlookers import serve_onlooker
from jambo_tui.server.web.rendering import render
from jambo_tui.server.web.security import Security, add_headers

log = logging.getLogger(__name__)

# What aiohttp says of a malformed request quotes it, and so may quote a cookie or a link.
_unheard = logging.Logger("aiohttp", logging.CRITICAL + 1)

_ROBOTS = "User-agent: *\nDisallow: /\n"
_HEADINGS = {404: "There is no such page", 413: "That was too long to send"}


class Site:
    def __init__(self, sessions: SessionManager, access: AccessControl) -> None:
        self._sessions, self._lobby = sessions, sessions.lobby
        self._access = access
        self._connections = Connections(sessions)
        self._assets = Assets(self._lobby.config.name)
        self._security = Security(self._lobby.config)
        self._login = Login(self._lobby, sessions.admission, self._respond)
        self.limits = HttpLimits(self._lobby.limits, self._security.is_proxy)
        self._sockets: list[tuple[object, str]] = []  # whose each is, and its network
        access.browser_networks = self._networks

    def create_app(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            return await self._answer(request, handler)

        app = web.Application(middlewares=[guard], client_max_size=http_limits.MAX_BODY_BYTES)
        app.on_response_prepare.append(self._add_headers)
        link = f"/{LINK_PATH}/{{secret:.*}}"
        app.add_routes(art.ROUTES)
        app.add_routes(
            [
                web.get("/socket", self._socket),
                web.get("/static/{file:.*}", self._assets.serve),
                web.get("/robots.txt", _robots),
                web.get(link, self._link),
                web.post(link, self._link),
                web.get("/{address:.*}", self._page),
                web.post("/{address:.*}", self._submit),
            ]
        )
        return app

    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            LimitedConnection.of(request).renew_deadline()
            peer = self._security.peer_of(request)
            try:
                self.limits.requests.spend(peer.network)
            except Refused as refusal:
                raise ErrorPage(429, "One moment, please", str(refusal)) from None
            self._security.check(request, peer)
            return await handler(request)
        except ErrorPage as page:
            error = page
        except web.HTTPException as failure:
            heading = _HEADINGS.get(failure.status, "That request was not understood")
            error = ErrorPage(failure.status, heading)
        except (ConnectionError, web.RequestPayloadError):
            error = ErrorPage(400, "That request did not arrive whole")
        except Exception:
            log.exception("a web request failed")
            error = ErrorPage(500, "Sorry, something went wrong", "Your games are saved.")
        return self._respond("error.html", error.status, error=error)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        is_https = False
        with suppress(ErrorPage):
            is_https = self._security.peer_of(request).is_https
        add_headers(response, is_https)

    def _respond(self, template: str, status: int = 200, **values: object) -> web.Response:
        html = render(template, club=self._lobby.config.name, assets=self._assets, **values)
        return web.Response(text=html, status=status, content_type="text/html")

    def _caller(self, request: web.Request) -> Caller:
        return self._login.identify(request, self._security.peer_of(request))

    async def _page(self, request: web.Request) -> web.Response:
        caller = self._caller(request)
        if caller.account is None:
            return self._page_without_login(caller)
        try:
            self._sessions.admission.check_browser(caller.client, caller.account)
        except Refused as refusal:
            return self._login.landing_page(caller, 403, str(refusal))
        self._check_room(caller)
        response = self._respond("shell.html")
        caller.cookie.write(response, caller.cookie.read(request))  # so that it lasts from now
        return response

    def _page_without_login(self, caller: Caller) -> web.Response:
        try:
            game = self._game_to_look_at(caller, caller.request.path)
        except Refused as refusal:
            return self._login.landing_page(caller, 404, str(refusal))
        if game is None or "login" in caller.request.query:
            return self._login.landing_page(caller)
        self._check_room(caller)
        return self._respond("shell.html")

    def _game_to_look_at(self, caller: Caller, address: str) -> EndedGame | None:
        """In an open club, the replay of a public game needs no login."""
        if self._sessions.admission.is_members_only:
            return None
        return game_at(self._lobby, address.strip("/"), caller.client.network)

    async def _submit(self, request: web.Request) -> web.Response:
        return await self._login.submit(self._caller(request))

    async def _link(self, request: web.Request) -> web.Response:
        return await self._login.link_page(self._caller(request))

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        caller = self._caller(request)
        if not web.WebSocketResponse().can_prepare(request):
            raise web.HTTPNotFound
        if request.query.get("scripts", self._assets.folder) != self._assets.folder:
            raise ErrorPage(409, "This page is from before an upgrade")
        if caller.account is None:
            return await self._socket_without_login(caller)
        try:
            self._sessions.admission.check_browser(caller.client, caller.account)
        except Refused as refusal:
            raise ErrorPage(403, str(refusal)) from None
        self._check_room(caller)
        self._lobby.store.browsers.note_visit(caller.client.browser)
        LimitedConnection.of(request).cancel_deadline()
        with self._counting(caller.account, caller):
            return await self._connections.serve(request, caller.client)

    async def _socket_without_login(self, caller: Caller) -> web.StreamResponse:
        request, game = caller.request, None
        address = request.query.get("address", "").strip("/")
        with suppress(Refused):
            game = self._game_to_look_at(caller, address)
        if game is None:
            raise ErrorPage(403, "You are not logged in")
        self._check_room(caller)
        LimitedConnection.of(request).cancel_deadline()
        with self._counting(object(), caller):
            return await serve_onlooker(request, self._sessions, game, address)

    @contextmanager
    def _counting(self, who: object, caller: Caller) -> Iterator[None]:
        self._sockets.append(entry := (who, caller.client.network))
        try:
            yield
        finally:
            self._sockets.remove(entry)

    def _networks(self) -> Iterable[str]:
        """A player counts once, from before their visit begins until it and their socket end."""
        visiting = {each: each.network for each in self._sessions.visits if each.browser_in_use}
        return (visiting | dict(self._sockets)).values()

    def _check_room(self, caller: Caller) -> None:
        """One who is here already, and reloads, takes their own place."""
        if caller.account in self._sessions.visits:
            return
        if refusal := self._access.why_no_room(caller.client.network):
            log.warning("refused %s: %s", caller.client.address, refusal)
            raise ErrorPage(503, "There is no room just now", refusal)


async def _robots(request: web.Request) -> web.Response:
    return web.Response(text=_ROBOTS)


@asynccontextmanager
async def serving_web(
    sessions: SessionManager, access: AccessControl, listener: socket.socket
) -> AsyncIterator[None]:
    site = Site(sessions, access)
    runner = web.AppRunner(
        site.create_app(),
        access_log=None,
        logger=_unheard,
        shutdown_timeout=1,
        auto_decompress=False,
        max_line_size=http_limits.MAX_LINE_BYTES,
        max_field_size=http_limits.MAX_LINE_BYTES,
        max_headers=http_limits.MAX_HEADERS,
    )
    await runner.setup()
    assert runner.server is not None
    connect = partial(LimitedConnection, site.limits, runner.server)
    acceptor = await asyncio.get_running_loop().create_server(connect, sock=listener)
    try:
        yield
    finally:
        acceptor.close()
        await runner.cleanup()
