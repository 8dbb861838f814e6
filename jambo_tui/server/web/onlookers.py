"""A browser that only looks at a finished game. Its session lasts as long as its socket."""

import asyncio
from functools import partial

from aiohttp import WSCloseCode, web

from jambo_tui.server.limits import Limits, duration
from jambo_tui.server.pages.onlooker import Onlooker
from jambo_tui.server.rate_limit import TokenBucket
from jambo_tui.server.sessions import STOPPING, SessionManager
from jambo_tui.server.store.overview_rows import EndedGame
from jambo_tui.server.web.app import WebApp
from jambo_tui.server.web.connection import MOST_WAITING_INPUTS, end_socket
from jambo_tui.server.web.sockets import Socket


async def serve_onlooker(
    request: web.Request, sessions: SessionManager, game: EndedGame, address: str
) -> web.WebSocketResponse:
    socket, session = Socket(request), Onlooker(sessions.lobby, game)
    await socket.response.prepare(request)
    app = WebApp(session, socket.send)
    session.go(address)
    writing = asyncio.create_task(socket.write())
    running = asyncio.create_task(app.run_for_client())
    running.add_done_callback(lambda _: socket.close())
    stop_following = sessions.closing_listeners.add(partial(end_socket, socket, STOPPING))
    try:
        await _listen(socket, app, sessions.lobby.limits)
    finally:
        stop_following()
        app.exit()
        await socket.finish(writing)
        await running
    return socket.response


async def _listen(socket: Socket, app: WebApp, limits: Limits) -> None:
    loop = asyncio.get_running_loop()
    allowance = TokenBucket(limits.keys_per_second, capacity=limits.keys_per_second)
    try:
        async with asyncio.timeout(limits.idle_seconds) as idleness:
            async for message in socket.messages(allowance):
                if len(app.inputs) >= MOST_WAITING_INPUTS:
                    socket.close(WSCloseCode.POLICY_VIOLATION)
                elif message.view:
                    idleness.reschedule(loop.time() + limits.idle_seconds)
                    app.receive(message)
    except TimeoutError:
        end_socket(socket, f"This page has not been used for {duration(limits.idle_seconds)}.")
