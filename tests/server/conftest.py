import contextlib
import functools
import itertools
import logging
import time
from datetime import date
from types import SimpleNamespace

import pytest

from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.orders import ASK
from jambo_tui.progress.daily import DailyDeal
from jambo_tui.server.limits import Limits
from jambo_tui.server.server import serving
from jambo_tui.server.store import order_rows
from jambo_tui.ui.terminal import InputDecoder
from tests.ui.driving import seeded_secrets


def unhurried_clock():
    """By this clock a visitor pauses before all that they send, which saves a test the wait."""
    pauses = itertools.count(2, 2)
    return lambda: time.perf_counter() + next(pauses)


@pytest.fixture(autouse=True)
def orders_are_set(monkeypatch, request):
    """Unless a test is about a `first_game`, its players have chosen to be asked."""
    if "first_game" not in request.keywords:
        usual = order_rows.usual
        monkeypatch.setattr(order_rows, "usual", lambda *arguments: usual(*arguments) or ASK)


@pytest.fixture
async def host(tmp_path):
    from tests.server.hosting import Host

    host = Host(tmp_path)
    for name in ("ada", "bo", "cy"):
        host.add_account(name)
    yield host
    await host.disconnect_all()


@pytest.fixture
async def serve(host, monkeypatch, caplog, request):
    """Starts a server in this process. An error in its log fails the test."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    if "real_time" not in request.keywords:
        monkeypatch.setattr(InputDecoder, "clock", staticmethod(unhurried_clock()))
    monkeypatch.setattr("jambo_tui.match.match.Clock", functools.partial(Clock, reaction=0))
    # Whatever the date, the visitor starts: on some days the rival opens with a question.
    deal = DailyDeal.of(date(2026, 3, 14))
    monkeypatch.setattr(DailyDeal, "of", lambda day: deal._replace(day=day))
    caplog.set_level(logging.INFO, "jambo_tui")

    async with contextlib.AsyncExitStack() as running:

        async def start(authorized_keys=None, web_port=None, **limits):
            await running.aclose()
            limits = Limits(**{"keys_per_second": 1000, "workers": 1, "login_seconds": 90} | limits)
            server = serving(host.data, "127.0.0.1", 0, limits, authorized_keys, web_port)
            host.server = await running.enter_async_context(server)
            host.port = host.server.port
            return host

        start.stop = running.aclose
        with seeded_secrets():
            yield start
        await host.disconnect_all()
    records = [*caplog.get_records("call"), *caplog.records]
    if errors := [caplog.handler.format(each) for each in records if each.levelno >= logging.ERROR]:
        pytest.fail("\n".join(errors), pytrace=False)


@pytest.fixture
async def lobbies(tmp_path):
    from tests.server.lobbies import Lobbies

    lobbies = Lobbies(tmp_path / "store")
    yield lobbies
    await lobbies.close()


@pytest.fixture
def clock(monkeypatch):
    """The clocks of games between people, which a test can put ahead."""
    clock = SimpleNamespace(ahead=0.0, time=time.time)
    clock.monotonic = lambda: time.monotonic() + clock.ahead
    monkeypatch.setattr("jambo_tui.server.lobby.clock.time", clock)
    return clock


@pytest.fixture
async def command(host):
    from tests.server.hosting import Command

    command = Command(host)
    yield command
    await command.kill()
