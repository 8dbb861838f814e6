"""Real servers on free ports of 127.0.0.1: ntfy, SMTP, and a chat's webhook."""

import asyncio
import email
import email.policy
import json
import os
import socket
import ssl
import subprocess
import urllib.request
import warnings
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.server.clients import need, until

with warnings.catch_warnings():  # aiosmtpd 1.4.6 imports a name that Python 3.15 warns of
    warnings.filterwarnings("ignore", ".*ByteString", DeprecationWarning)
    from aiosmtpd.smtp import SMTP, AuthResult

USER, PASSWORD = "club@example.org", "p%41ss: /w@rd?#"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class NtfyServer:
    """With no upstream, and no configuration but its port, it talks to nobody else."""

    def __init__(self, folder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.toml = f'[ntfy]\nserver = "{self.url}"\n'
        self._program, self._config = need("ntfy"), folder / "ntfy.yml"
        self._config.write_text(f'listen-http: "127.0.0.1:{self.port}"\n')
        self._process = None

    async def start(self):
        command = [self._program, "serve", "--config", self._config]
        self._process = subprocess.Popen(
            command, env={"PATH": os.environ["PATH"]}, stderr=subprocess.DEVNULL
        )
        await until(lambda: self._get("v1/health"))

    def stop(self):
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    async def messages(self, topic, count):
        """Waits for so many. It holds one subscription, since ntfy limits the rate of requests."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(f"GET /{topic}/json?since=all HTTP/1.0\r\n\r\n".encode())
        found = []
        async with asyncio.timeout(90):
            while len(found) < count and (line := await reader.readline()):
                if line.startswith(b"{") and (event := json.loads(line))["event"] == "message":
                    found.append(event)
        writer.close()
        return found

    def _get(self, path):
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with suppress(OSError), without_proxy.open(f"{self.url}/{path}") as answer:
            return answer.read()


class Mailbox:
    def __init__(self):
        self.port = None
        self.received = []  # of recipients and a message

    @property
    def toml(self):
        return (
            f'[email]\nserver = "127.0.0.1:{self.port}"\n'
            f'sender = "jambo@example.org"\nuser = "{USER}"\npassword = "{PASSWORD}"\n'
        )

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.received.append((envelope.rcpt_tos, message))
        return "250 OK"

    async def wait_for(self, count):
        await until(lambda: len(self.received) >= count)
        return self.received[count - 1]


@asynccontextmanager
async def mail_server(certificate):
    """Like most, it insists on STARTTLS and a password. It writes its certificate to this file."""

    def check(_server, _session, _envelope, _mechanism, login):
        return AuthResult(success=tuple(login) == (USER.encode(), PASSWORD.encode()), handled=False)

    def connect():
        return SMTP(
            mailbox,
            hostname="test",
            authenticator=check,
            auth_required=True,
            tls_context=tls,
            require_starttls=True,
        )

    mailbox, tls = Mailbox(), _self_signed(certificate)
    server = await asyncio.get_running_loop().create_server(connect, "127.0.0.1", 0)
    mailbox.port = server.sockets[0].getsockname()[1]
    try:
        yield mailbox
    finally:
        server.close()


def _self_signed(path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now, hosts = datetime.now(UTC), [x509.IPAddress(ip_address("127.0.0.1"))]
    draft = (
        x509.CertificateBuilder(name, name, key.public_key(), 1)
        .not_valid_before(now - timedelta(1))
        .not_valid_after(now + timedelta(1))
    )
    signed = draft.add_extension(x509.SubjectAlternativeName(hosts), False).sign(key, SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(signed.public_bytes(Encoding.PEM) + private)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    return context


class Webhook:
    """With a status of None, it never answers."""

    def __init__(self):
        self.port, self.status, self.posts = None, 200, []

    @property
    def url(self):
        return f"json://127.0.0.1:{self.port}/s3cret-token"

    @property
    def toml(self):
        return f'[announcements]\nurls = ["{self.url}"]\n'

    async def answer(self, reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = int(head.partition("content-length:")[2].split()[0])
        self.posts.append(json.loads(await reader.readexactly(length)))
        if self.status is None:
            await reader.read()
        else:
            writer.write(f"HTTP/1.0 {self.status} s3cret-token\r\n\r\ns3cret-token".encode())
        writer.close()


@asynccontextmanager
async def webhook_server():
    webhook = Webhook()
    server = await asyncio.start_server(webhook.answer, "127.0.0.1", 0)
    webhook.port = server.sockets[0].getsockname()[1]
    try:
        yield webhook
    finally:
        server.close()
