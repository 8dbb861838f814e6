"""The program that a worker process runs: take a job from stdin, answer on stdout, and again."""

import os
import pickle
import queue
import signal
import struct
import sys
import threading
import time
from typing import BinaryIO, NoReturn

from jambo_tui.processes import claim_pipes

LENGTH = struct.Struct("!I")


def framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return LENGTH.pack(len(body)) + body


def _listen(requests: BinaryIO, jobs: queue.SimpleQueue[bytes]) -> NoReturn:
    while len(header := requests.read(LENGTH.size)) == LENGTH.size:
        jobs.put(requests.read(LENGTH.unpack(header)[0]))
    os._exit(0)  # the parent has died, and Windows has no process group to end this one


def _answer(request: bytes) -> bytes:
    try:
        job, seconds, arguments = pickle.loads(request)
        return framed((True, job(time.monotonic() + seconds, *arguments)))
    except BaseException as error:  # noqa: BLE001 - a plug-in may raise anything
        return framed((False, (type(error).__name__, str(error))))


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)  # drawing the screen comes first
    requests, answers = claim_pipes()
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    answers.write(framed((True, "ready")))
    while True:
        answers.flush()
        answers.write(_answer(jobs.get()))


if __name__ == "__main__":
    main()
