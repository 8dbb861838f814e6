"""A club with the web on, on free ports of 127.0.0.1, as its visitors meet it."""

import aiohttp

from tests.web.clients import SocketClient


class Site:
    """A name that has no account yet logs in as a new guest."""

    def __init__(self, host, serve):
        self.host = host  # for those who come by SSH
        self.port = 0
        self._serve = serve
        self._sessions = []
        self._clients = []

    async def start(self, **options):
        """It takes limits, and `authorized_keys`. A second time, it restarts on the same port."""
        await self._serve(web_port=self.port, **options)
        self.port = self.host.server.web_port
        return self

    async def stop(self):
        await self._serve.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def lobby(self):
        return self.host.lobby

    def http(self):
        """A browser's requests, with an empty jar of cookies."""
        jar = aiohttp.CookieJar(unsafe=True)  # or it would keep none from an IP address
        session = aiohttp.ClientSession(self.url, cookie_jar=jar, headers={"Origin": self.url})
        self._sessions.append(session)
        return session

    async def log_in(self, name):
        """Like `http`, with the cookie of this player."""
        http, lobby = self.http(), self.lobby
        path, form = "/", {"name": name}
        if (account := lobby.accounts.named(name)) is not None:
            path, form = f"/{await lobby.store.browsers.issue_link(account)}", {"nonce": ""}
        async with http.post(path, data=form, allow_redirects=False) as reply:
            assert reply.status == 303, await reply.text()
        return http

    async def visit(self, name, address="", http=None, tab=None):
        """A client without a browser. With the `http` of another, it is a second tab."""
        client = await SocketClient.connect(http or await self.log_in(name), address, tab)
        self._clients.append(client)
        await client.until(lambda: client.regions or client.ended)
        return client

    async def reconnect(self, client):
        """As a page does by itself."""
        return await self.visit(None, client.state["address"], client.http, client.tab)

    async def disconnect_all(self):
        for client in self._clients:
            await client.close()
        for session in self._sessions:
            await session.close()
