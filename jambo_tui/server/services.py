"""The services that `club.toml` names for notifications, each with a process that sends to it."""

import asyncio
import logging
import re
import secrets
import time
from abc import ABC, abstractmethod
from pathlib import Path
from urllib.parse import quote, urlsplit

from jambo_tui.page import Refused
from jambo_tui.processes import Worker, WorkerError
from jambo_tui.server.config import (
    CONFIG_FILE,
    ClubConfig,
    EmailConfig,
    NtfyConfig,
    is_email_address,
    read_config,
)
from jambo_tui.server.delivery import Target, deliver

log = logging.getLogger(__name__)

NTFY, EMAIL = "ntfy", "email"

_SENDING_SECONDS = 60.0
_IDLE_SECONDS = 60.0  # after which the process ends, to give its memory back
_TOPIC_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
# What a chat reads as markup, a mention, an emoji, a link, or a command at the start of a line.
_CHAT_SYNTAX = re.compile(r"[@<>*_~`|#&\[\]\\]|:(?=\S)|\.(?=[^\W\d])|^[!-/:-?]", re.M)
_TO_FULL_WIDTH = ord("！") - ord("!")


class Service(ABC):
    """It sends one message at a time, and holds up no other service."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._worker = Worker()
        self._one_at_a_time = asyncio.Lock()
        self._used_at = 0.0
        self._problem: str | None = None

    async def send(self, address: str, title: str, body: str, link: str = "") -> str | None:
        """Returns why it failed, if so. Cancelling it ends the process at once.

        `link` is the club's own, and is where the message leads.
        """
        async with self._one_at_a_time:
            try:
                await self._worker.start()
                self._worker.send(deliver, *self._message(address, title, body, link))
                problem: str | None = await self._worker.receive(_SENDING_SECONDS)
            except WorkerError as error:
                problem = f"sending {error.briefly}"
            self._used_at = time.monotonic()
        return problem

    def report(self, problem: str | None) -> None:
        """Log how sending went, if that is news."""
        if problem and problem != self._problem:
            log.warning("a notification by %s failed: %s", self.name, problem)
        elif self._problem and not problem:
            log.info("a notification by %s was sent again", self.name)
        self._problem = problem

    async def stop_if_idle(self) -> None:
        if not self._one_at_a_time.locked() and time.monotonic() - self._used_at > _IDLE_SECONDS:
            async with self._one_at_a_time:
                await self.stop()

    async def stop(self) -> None:
        await self._worker.stop()

    @abstractmethod
    def _message(self, address: str, title: str, body: str, link: str) -> tuple[Target, str, str]:
        """What `deliver` takes."""


class Ntfy(Service):
    def __init__(self, config: NtfyConfig) -> None:
        super().__init__(NTFY)
        self._config = config

    def _message(self, address: str, title: str, body: str, link: str) -> tuple[Target, str, str]:
        server, token = urlsplit(self._config.server), self._config.token.get_secret_value()
        target: Target = {
            "schema": "ntfy",
            "mode": "private",  # or Apprise might take the host for a topic on ntfy.sh
            "secure": server.scheme == "https",
            "host": re.sub(r":\d+$", "", server.netloc),
            "port": server.port,
            "auth": "token" if token else "basic",
            "token": token,
            "click": link or None,
            "targets": [address],
        }
        return target, title, body


class Email(Service):
    def __init__(self, config: EmailConfig) -> None:
        super().__init__(EMAIL)
        self._config = config

    def _message(self, address: str, title: str, body: str, link: str) -> tuple[Target, str, str]:
        config = self._config
        target: Target = {
            "schema": "mailto",
            "smtp_host": config.server.host,
            "port": config.server.port,
            "secure_mode": "insecure" if config.encryption == "none" else config.encryption,
            "user": quote(config.user, safe=""),
            "password": quote(config.password.get_secret_value(), safe=""),
            "from_addr": f"Jambo <{config.sender}>",
            "targets": [address],
        }
        return target, title, body


class ClubChannel(Service):
    """It may be any chat, and some read markup even in what is sent as plain text."""

    def __init__(self, name: str, url: str) -> None:
        super().__init__(name)
        self._url = url

    def _message(self, address: str, title: str, body: str, link: str) -> tuple[Target, str, str]:
        return self._url, inert(title), "\n".join(filter(None, [inert(body), link]))


def services_of(config: ClubConfig) -> dict[str, Service]:
    services: list[Service] = []
    if config.ntfy is not None:
        services.append(Ntfy(config.ntfy))
    if config.email is not None:
        services.append(Email(config.email))
    for number, url in enumerate(config.announcements.urls, 1):
        services.append(ClubChannel(f"announcements URL {number}", url.get_secret_value()))
    return {each.name: each for each in services}


async def try_services(folder: Path, recipient: str | None) -> dict[str, str | None]:
    """Send a test through each that a data folder names. Returns, by service, why that failed."""
    config = read_config(folder)
    if not (services := services_of(config)):
        raise Refused(f"{folder / CONFIG_FILE} has no [ntfy], [email] or [announcements] to test")
    if recipient is not None and not is_email_address(recipient):
        raise Refused("--email takes one address, like ada@example.org")

    async def attempt(service: Service) -> str | None:
        address = new_topic()
        if service.name == EMAIL and config.email is not None:
            address = recipient or config.email.sender
        try:
            return await service.send(address, config.name, "This is a test. It has arrived.")
        finally:
            await service.stop()

    return dict(zip(services, await asyncio.gather(*map(attempt, services.values())), strict=True))


def new_topic() -> str:
    """79 bits, and still short enough to type into a phone."""
    return "jambo-" + "".join(secrets.choice(_TOPIC_ALPHABET) for _ in range(16))


def inert(text: str) -> str:
    """The text with a harmless look-alike for each character that a chat might act on."""
    return _CHAT_SYNTAX.sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), text)
