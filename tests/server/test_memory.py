"""What is closed is freed without a garbage collection, and a full one waits for its moment."""

import asyncio
import gc
import sys
import time
import weakref
from contextlib import contextmanager

import pytest

from jambo_tui.server import gc_scheduler
from jambo_tui.server.ssh import auth
from tests.server.clients import until
from tests.server.hosting import AGAINST_GREEDY, ENTER_A_CODE, MENU, TABLE, WATCH


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.enable()


def parts_of(screen):
    """Without toasts, which have a test of their own."""
    parts = set(screen.walk_children(with_self=True)) - set(screen.query("ToastRack, ToastRack *"))
    return [weakref.ref(each) for each in parts]


async def all_are_freed(references):
    def left():
        return [each() for each in references if each() is not None]

    await until(lambda: not left(), left)


async def start_worker(host):
    """Its pipes hold on to the app in which they were opened, so that must not be a visitor's."""
    await host.lobby.workers.run(abs, seconds=60)


@pytest.mark.parametrize(
    "steps",
    [
        (*AGAINST_GREEDY, "d", "Discard it"),
        ENTER_A_CODE,
        ("p", "ample", "enter", "Move 0 of"),
        ("t", TABLE),
        ("r", "The idea"),
    ],
    ids=["game", "code", "replay", "tutorial", "rules"],
)
async def test_closed_screens_are_freed_at_once(serve, no_collections, steps):
    host = await serve()
    await start_worker(host)
    ada = await host.visit("ada")
    app = host.app("ada")
    await ada.do(*steps)
    await until(lambda: len(app.screen_stack) > 1 and app.screen.is_mounted)
    parts = [part for screen in app.screen_stack[1:] for part in parts_of(screen)]
    app.session.soon(app.session.go_home)
    await ada.see(MENU)
    await all_are_freed(parts)


async def test_a_toast_needs_no_full_collection(serve, no_collections):
    host = await serve()
    ada = await host.script("ada")
    app = host.app("ada")
    await ada.do("h", "No public game has", "j", "No game waits")
    await until(lambda: app.screen.query("Toast"))
    parts = [weakref.ref(each) for each in app.screen.query("ToastRack, ToastRack *")]
    gc.collect()  # now they are old
    app.session.soon(app.session.go_home)
    await ada.see(MENU)

    def are_freed():
        gc.collect(1)
        return not any(each() for each in parts)

    await until(are_freed)


async def test_visitors_and_their_game_are_freed_at_once(serve, no_collections, monkeypatch):
    monkeypatch.setattr(auth, "_DISCONNECT_SECONDS", 3600)
    host = await serve()
    ada, bo, cy = await asyncio.gather(*map(host.visit, ("ada", "bo", "cy")))
    await host.seat(bo, cy)
    await ada.do("down", "▸g", "", " vs ", *WATCH)
    parts = [weakref.ref(each) for each in (host.game.match, *host.server.access.connections)]
    for name in ("ada", "bo", "cy"):
        parts += [weakref.ref(host.app(name)), *parts_of(host.app(name).screen)]
    parts.append(weakref.ref(host.app("ada").screen.key_bar._styles_cache))
    await bo.do("q", "Game menu", "r", "Abort?", "y", "Rematch")
    await ada.drop()
    await bo.drop()
    cy.press("ctrl+c")
    await all_are_freed(parts)


async def test_a_visit_leaves_little_for_the_collector(serve, no_collections):
    host = await serve()
    await start_worker(host)
    for name in ("ada", "bo"):  # the first fills the caches
        gc.collect()
        client = await host.visit(name)
        await client.do(*AGAINST_GREEDY, "d", "Discard it")
        app = weakref.ref(host.app(name))
        await client.drop()
        await all_are_freed([app])
    assert gc.collect() < 1500  # an app at a table has ten times as many objects


async def test_a_task_that_is_cancelled_in_a_worker_is_freed_at_once(serve, no_collections):
    host = await serve()
    await start_worker(host)
    task = asyncio.create_task(host.lobby.workers.run(time.sleep, seconds=60))
    await asyncio.sleep(0.1)
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()
    task = weakref.ref(task)
    await all_are_freed([task])


@contextmanager
def collecting(monkeypatch, visitors=()):
    """Yields a function that lets the scheduler look at a heap of some size, quiet or not."""
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 100_000)
    scheduler = gc_scheduler.GcScheduler(visitors)
    scheduler.start()

    def collects(blocks, is_quiet):
        monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
        monkeypatch.setattr(gc_scheduler, "monotonic", lambda: 0.0)
        scheduler.note_activity()
        monkeypatch.setattr(gc_scheduler, "monotonic", lambda: 60.0 * is_quiet)
        before = gc.get_stats()[2]["collections"]
        scheduler._check.cancel()
        scheduler._collect_if_due()
        return gc.get_stats()[2]["collections"] > before

    try:
        yield collects
    finally:
        scheduler.stop()


async def test_garbage_waits_until_nobody_types_or_the_heap_has_doubled(monkeypatch):
    with collecting(monkeypatch) as collects:
        assert not collects(105_000, is_quiet=True)
        assert not collects(150_000, is_quiet=False)
        assert collects(150_000, is_quiet=True)
        assert not collects(250_000, is_quiet=False)
        assert collects(350_000, is_quiet=False)


async def test_a_crowd_that_arrives_is_not_taken_for_garbage(monkeypatch):
    with collecting(monkeypatch, visitors=range(50)) as collects:
        assert not collects(1_000_000, is_quiet=False)
        assert collects(5_000_000, is_quiet=False)


async def test_python_makes_no_full_collection_of_its_own(monkeypatch):
    alive = len(gc.get_objects())
    with collecting(monkeypatch):
        before = gc.get_stats()[2]["collections"]
        growth = [[] for _ in range(alive + 400_000)]
        assert gc.get_stats()[2]["collections"] == before
        growth.clear()
