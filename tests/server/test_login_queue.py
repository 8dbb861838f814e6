"""A crowd logs in one after another."""

import asyncio
from types import SimpleNamespace

import pytest

from jambo_tui.server.ssh.login_queue import LOGINS_PER_SECOND, MOST_CPU_AWAITED, LoginQueue


@pytest.fixture
def time(monkeypatch):
    """A clock that only waiting in the queue puts ahead."""
    time = SimpleNamespace(now=0.0, busy_until=0.0, monotonic=lambda: time.now)

    async def sleep(seconds):
        await asyncio.sleep(0)
        time.now += seconds

    waiting = SimpleNamespace(sleep=sleep, Lock=asyncio.Lock)
    monkeypatch.setattr("jambo_tui.server.rate_limit.time", time)
    monkeypatch.setattr("jambo_tui.server.ssh.login_queue.asyncio", waiting)
    monkeypatch.setattr(
        "jambo_tui.server.ssh.login_queue.thread_time", lambda: min(time.now, time.busy_until)
    )
    return time


async def starts(time, count, gone=()):
    queue, started = LoginQueue(), {}

    async def log_in(number):
        if await queue.wait_for_turn(lambda: number in gone):
            started[number] = time.now

    await asyncio.gather(*map(log_in, range(count)))
    return started


def about(times):
    return pytest.approx(times, abs=0.035)


async def test_a_crowd_starts_in_turn(time):
    assert await starts(time, 3) == about({n: n / LOGINS_PER_SECOND for n in range(3)})


async def test_those_who_have_left_delay_nobody(time):
    assert await starts(time, 40, gone=range(1, 39)) == about({0: 0, 39: 1 / LOGINS_PER_SECOND})


@pytest.mark.parametrize(("busy_until", "start"), [(0.1, 0.1), (60, MOST_CPU_AWAITED)])
async def test_a_login_waits_a_little_for_a_busy_server(time, busy_until, start):
    time.busy_until = busy_until
    assert await starts(time, 1) == about({0: start})
