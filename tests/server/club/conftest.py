import time
from types import SimpleNamespace

import pytest


@pytest.fixture
def calendar(monkeypatch):
    """The time of day and the rate limits' clock, which a test can put ahead."""
    calendar = SimpleNamespace(
        ahead=0.0,
        time=lambda: time.time() + calendar.ahead,
        monotonic=lambda: time.monotonic() + calendar.ahead,
    )
    for module in (
        "lobby.challenges",
        "lobby.messages",
        "store.accounts",
        "rate_limit",
    ):
        monkeypatch.setattr(f"jambo_tui.server.{module}.time", calendar)
    return calendar
