import asyncio
import time
from types import SimpleNamespace

import pytest

from jambo_tui.server.lobby.outbox import Outbox
from jambo_tui.server.services import Service
from tests.server.club.members import members
from tests.server.lobbies import settled

# Nothing is sent to these: `club` replaces the sending.
CLUB_TOML = """
name = "Friday club"
address = "jambo.example.org"
[ntfy]
server = "http://127.0.0.1:9"
[email]
server = "127.0.0.1:9"
sender = "jambo@example.org"
[announcements]
urls = ["json://127.0.0.1:9/"]
"""


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
async def ntfy(tmp_path):
    from tests.server.notifications.services import NtfyServer

    server = NtfyServer(tmp_path)
    yield server
    server.stop()


@pytest.fixture
async def mailbox(tmp_path, monkeypatch):
    from tests.server.notifications.services import mail_server

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate := tmp_path / "mail.pem"))
    async with mail_server(certificate) as mailbox:
        yield mailbox


@pytest.fixture
async def webhook():
    from tests.server.notifications.services import webhook_server

    async with webhook_server() as webhook:
        yield webhook


class Club:
    """A lobby whose services only note what they are given. Its time of day can be put ahead."""

    def __init__(self, lobbies):
        self.lobbies = lobbies
        self.ahead = 0.0
        self.problem = None  # with one, all sending fails
        self.attempts = 0
        self.sent = []

    async def open(self, toml=CLUB_TOML):
        """A second time, it is a restart."""
        self.lobbies.folder.mkdir(exist_ok=True)
        (self.lobbies.folder / "club.toml").write_text(toml)
        self.lobby = await self.lobbies.open()
        self.channels, self.outbox = self.lobby.channels, Outbox(self.lobby)
        await self.outbox.store_club_channels()
        self.ada, self.bo, self.cy = await members(self.lobby, "ada", "bo", "cy")

    async def take(self):
        """All that has been sent since the last call."""
        await asyncio.sleep(0)
        sent, self.sent = self.sent, []
        return sent

    async def send(self, service="ntfy"):
        """The texts that are sent now, without their footers."""
        await settled(self.lobby)
        await self.outbox.send_due(self.channels.services[service])
        return [each.body.partition("\n\n")[0] for each in await self.take()]

    def arrive(self, account):
        self.lobby.set_activity(account, "here")
        self.channels.note_arrival(account)

    async def leave(self, account, idle_seconds=0):
        await settled(self.lobby)
        games = self.lobby.games.summaries(account)
        await self.channels.note_departure(account, idle_seconds, games)
        self.lobby.leave(account)


@pytest.fixture
async def club(lobbies, monkeypatch):
    async def send(_service, address, title, body, link=""):
        club.attempts += 1
        if club.problem is None:
            club.sent.append(SimpleNamespace(address=address, title=title, body=body, link=link))
        return club.problem

    club = Club(lobbies)
    monkeypatch.setattr(Service, "send", send)
    calendar = SimpleNamespace(
        time=lambda: time.time() + club.ahead, monotonic=lambda: time.monotonic() + club.ahead
    )
    for module in ("lobby.channels", "lobby.notifications", "lobby.outbox", "rate_limit"):
        monkeypatch.setattr(f"jambo_tui.server.{module}.time", calendar)
    await club.open()
    return club
