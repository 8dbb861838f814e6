"""A crowd logs in one after another."""

import asyncio
from types import SimpleNamespace

import pytest

from jambo_tui.server.ssh.login_queue import LOGINS_PER_SECOND, LoginQueue


@pytest.fixture
def time(monkeypatch):
    """A clock that only waiting in the queue puts ahead."""
    time = SimpleNamespace(now=0.0, monotonic=lambda: time.now)

    async def sleep(seconds):
        await asyncio.sleep(0)
        time.now += seconds

    waiting = SimpleNamespace(sleep=sleep, Lock=asyncio.Lock)
    monkeypatch.setattr("jambo_tui.server.token_bucket.time", time)
    monkeypatch.setattr("jambo_tui.server.ssh.login_queue.asyncio", waiting)
    return time


async def turns(time, count, gone=()):
    queue, started = LoginQueue(), []

    async def log_in(number):
        if await queue.wait_for_turn(lambda: number in gone):
            started.append((number, time.now * LOGINS_PER_SECOND))

    await asyncio.gather(*map(log_in, range(count)))
    return started


async def test_two_start_at_once_and_the_rest_in_turn(time):
    assert await turns(time, 5) == [(0, 0), (1, 0), (2, 1), (3, 2), (4, 3)]


async def test_those_who_have_left_delay_nobody(time):
    assert await turns(time, 40, gone=range(2, 39)) == [(0, 0), (1, 0), (39, 1)]
