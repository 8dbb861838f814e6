import asyncio
import os
import sys
import time

import pytest

from jambo_tui.processes import Worker, WorkerError, WorkerPool


def time_left(deadline):
    return deadline - time.monotonic()


def process_id(deadline):
    return os.getpid()


def nap(deadline):
    time.sleep(0.1)
    return "awake"


def die(deadline):
    os._exit(1)


def fail(deadline):
    raise KeyError("holds (a guard): yes")


@pytest.fixture
async def workers(monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    pool = WorkerPool(grace=60)
    yield pool
    await pool.close()


async def test_a_process_is_kept_until_it_dies_and_then_replaced(workers):
    first = await workers.run(process_id, seconds=1)
    assert await workers.run(process_id, seconds=1) == first != os.getpid()
    with pytest.raises(WorkerError, match="crashed"):
        await workers.run(die, seconds=1)
    assert await workers.run(process_id, seconds=1) != first


async def test_time_for_which_the_app_was_stopped_is_not_held_against_a_job(workers, monkeypatch):
    await workers.run(nap, seconds=1)
    monkeypatch.setattr(workers, "_grace", 0)
    job = asyncio.create_task(workers.run(nap, seconds=2))
    await asyncio.sleep(0.01)
    time.sleep(2.1)  # as after Ctrl+Z
    assert await job == "awake"


async def test_an_error_told_briefly_leaves_out_what_the_job_said(workers):
    with pytest.raises(WorkerError, match=r"failed \(KeyError: .*guard") as caught:
        await workers.run(fail, seconds=1)
    assert caught.value.briefly == "failed with KeyError"


async def test_under_load_jobs_get_less_time_and_go_before_background_work(workers):
    finished = []

    async def job(name, background=False):
        finished.append((name, await workers.run(time_left, seconds=100, background=background)))

    await asyncio.gather(job("first"), job("review", True), job("second"), job("third"))
    assert [name for name, _ in finished] == ["first", "second", "third", "review"]
    assert dict(finished)["second"] < 1 < dict(finished)["review"]


@pytest.mark.skipif(sys.version_info < (3, 12), reason="Textual starts tasks eagerly from 3.12 on")
async def test_a_job_can_be_cancelled_where_tasks_start_eagerly():
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    worker = Worker()
    await worker.start()
    worker.send(time.sleep, 60)
    waiting = asyncio.create_task(worker.receive(60))
    waiting.cancel()
    with pytest.raises(asyncio.CancelledError):
        await waiting
