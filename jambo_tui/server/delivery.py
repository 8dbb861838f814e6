"""Handing one message to Apprise. It is slow to import and blocks, so a worker process sends."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO

Target = str | dict[str, object]  # an Apprise URL, or its parts

_ANSWER_SECONDS = 20.0  # after Apprise's own 4, a slow service would get each message many times
# Apprise's log may quote a password or a token, so it is only searched for these.
_CAUSES = {
    r"refused it|Connection refused": "the connection was refused; check the address and the port",
    r"not known|name resolution|getaddrinfo|No address": "the server's name was not found",
    r"CERTIFICATE_VERIFY_FAILED": "the server's certificate is not trusted",
    r"WRONG_VERSION_NUMBER|RECORD_LAYER|STARTTLS|must issue": (
        "the server expects another kind of encryption; check the port and the security"
    ),
    r"timed out": "the server did not answer in time",
    r"unreachable|No route": "the server cannot be reached",
    r"error=40[13]|\(53[045], |AUTH extension": "the password or token is wrong, or missing",
    r"error=429": "the server takes no more messages for now",
    r"error=(\d{3})": r"the server answered with HTTP status \1",
    r"\(([45]\d\d), b": r"the mail server refused it with code \1",
    r"Connection error|Connection aborted|unexpectedly closed": "the connection broke off",
}


def is_apprise_url(url: str) -> bool:
    from apprise import Apprise

    with _captured_log():
        return Apprise.instantiate(url) is not None


def deliver(target: Target, title: str, body: str) -> str | None:
    """Send plain text. Returns why that failed, in words that hold no secret."""
    from apprise import Apprise, AppriseAsset, NotifyFormat

    # With Apprise's logo, each reader's app would fetch it from a third party.
    asset = AppriseAsset(
        app_id="Jambo", app_desc="Jambo", app_url="", image_url_mask="", image_url_logo=""
    )
    with _captured_log() as log:
        if (service := Apprise.instantiate(target, asset)) is None:
            return "Apprise does not accept its settings"
        service.socket_read_timeout = max(service.socket_read_timeout, _ANSWER_SECONDS)
        if Apprise(service, asset).notify(body, title, body_format=NotifyFormat.TEXT):
            return None
    for pattern, cause in _CAUSES.items():
        if found := re.search(pattern, log.getvalue(), re.I):
            return found.expand(cause)
    return "the service did not accept the message"


@contextmanager
def _captured_log() -> Iterator[StringIO]:
    logger, handler = logging.getLogger("apprise"), logging.StreamHandler(log := StringIO())
    handler.addFilter(_tells_of_failure)
    logger.propagate = False
    logger.setLevel(logging.DEBUG)  # only there does it say why a connection failed
    logger.addHandler(handler)
    try:
        yield log
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)
        logger.propagate = True


def _tells_of_failure(record: logging.LogRecord) -> bool:
    """Other records quote the message, in which a player's name could pass for a cause."""
    return record.levelno >= logging.WARNING or str(record.msg).startswith("Socket Exception")
