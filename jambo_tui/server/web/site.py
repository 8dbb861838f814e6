"""The web server: its addresses, and who may use them."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from jambo_tui.paths import STYLES
from jambo_tui.server.admission import ClientInfo
from jambo_tui.server.sessions import SessionManager
from jambo_tui.server.web.connection import Connections
from jambo_tui.server.web.rendering import render


@asynccontextmanager
async def serving_web(sessions: SessionManager, listener: socket.socket) -> AsyncIterator[None]:
    connections = Connections(sessions)

    async def shell(request: web.Request) -> web.Response:
        html = render("shell.html", club=sessions.lobby.config.name)
        return web.Response(text=html, content_type="text/html")

    async def style(request: web.Request) -> web.Response:
        sheets = sorted((STYLES / "web").glob("*.css"))
        return web.Response(text="".join(map(Path.read_text, sheets)), content_type="text/css")

    async def connect(request: web.Request) -> web.WebSocketResponse:
        address = request.remote or ""
        return await connections.serve(request, ClientInfo(None, "Guest", address, address))

    app = web.Application()
    app.router.add_get("/socket", connect)
    app.router.add_get("/static/style.css", style)
    app.router.add_static("/static", Path(__file__).with_name("static"))
    app.router.add_get("/{address:.*}", shell)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    try:
        yield
    finally:
        await runner.cleanup()
