"""`jambo serve`: the club's server."""

import contextlib
import dataclasses
import logging
import math
import os
import queue
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

import click

from jambo_tui.server.limits import Limits
from jambo_tui.text.sanitize import printable

_TERMINAL_VARIABLES = {
    *("TERM", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"),
    *("COLUMNS", "LINES", "ESCDELAY", "TERM_PROGRAM", "LC_TERMINAL"),
}
_MAX_WAITING = 2000  # messages
_CLOSING_SECONDS = 2.0


class NonBlockingStream:
    """A thread does the writing. While it is stuck, what does not fit the queue is dropped."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self._waiting: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._dropped = 0
        self._writer = threading.Thread(target=self._write_all, daemon=True)
        self._writer.start()

    def write(self, text: str) -> None:
        if self._waiting.qsize() >= _MAX_WAITING:
            self._dropped += 1
        else:
            self._report_dropped()
            self._waiting.put(text)

    def close(self) -> None:
        self._report_dropped()
        self._waiting.put(None)
        self._writer.join(_CLOSING_SECONDS)

    def _report_dropped(self) -> None:
        if self._dropped:
            self._waiting.put(f"({self._dropped} messages were dropped: nobody was reading)\n")
            self._dropped = 0

    def _write_all(self) -> None:
        while self._stream is not None and (text := self._waiting.get()) is not None:
            data = text.encode(self._stream.encoding, "backslashreplace")
            # Past the stream's buffer, whose lock a stuck thread would hold at the program's exit.
            with contextlib.suppress(OSError):
                while data:
                    data = data[os.write(self._stream.fileno(), data) :]


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="The address to listen on. 0.0.0.0 opens the server to the network.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True, metavar="P")
@click.option(
    "--web-port",
    type=click.IntRange(0, 65535),
    metavar="P",
    help="Serve the club to browsers too, on this port. 0 takes a free one.",
)
@click.option(
    "--authorized-keys",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Let in only these keys and invited members, and no guests.",
)
@click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Where the host key and all games are kept.  [default: server, in your Jambo folder]",
)
def command(
    host: str,
    port: int,
    web_port: int | None,
    authorized_keys: Path | None,
    data: Path | None,
    **limits: Any,
) -> None:
    """Run an SSH server, on which anyone can play with nothing but `ssh`.

    club.toml in the data folder may set the club's name, its addresses and members_only.

    \b
    Examples:
      jambo serve
      jambo serve --host 0.0.0.0 --web-port 8080
      jambo serve --host 0.0.0.0 --authorized-keys friends.pub
    """
    import asyncio

    from jambo_tui.paths import Home

    _forget_own_terminal()
    folder = data or Home.of_user().data / "server"
    if os.path.expanduser("~") == "~":  # noqa: PTH111
        os.environ["HOME"] = str(folder.absolute())  # asyncssh needs one, and reads nothing there
    with (
        _logging(),
        contextlib.closing(NonBlockingStream(sys.stdout)) as output,
        contextlib.suppress(KeyboardInterrupt),
    ):
        asyncio.run(_serve(folder, host, port, web_port, Limits(**limits), authorized_keys, output))


def _forget_own_terminal() -> None:
    """Textual reads these when it is imported, and would apply them to every visitor."""
    for name in list(os.environ):
        if name in _TERMINAL_VARIABLES or name.startswith("TEXTUAL"):
            del os.environ[name]


@contextlib.contextmanager
def _logging() -> Iterator[None]:
    with contextlib.closing(NonBlockingStream(sys.stderr)) as stream:
        logging.basicConfig(
            handlers=[logging.StreamHandler(stream)],
            format="%(asctime)s %(levelname)s %(message)s",
            datefmt="%Y-%m-%d %H:%M:%S",
        )
        logging.captureWarnings(True)
        logging.getLogger("jambo_tui").setLevel(logging.INFO)
        yield


def _stop_signals() -> list[signal.Signals]:
    if sys.platform == "win32":
        return []
    is_under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([] if is_under_nohup else [signal.SIGHUP])]


async def _serve(
    folder: Path,
    host: str,
    port: int,
    web_port: int | None,
    limits: Limits,
    keys: Path | None,
    output: NonBlockingStream,
) -> None:
    import asyncio

    from jambo_tui.page import Refused
    from jambo_tui.server.server import serving

    stop = asyncio.Event()
    for number in _stop_signals():
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    try:
        async with serving(folder, host, port, limits, keys, web_port) as server:
            lobby = server.sessions.lobby
            audience = "members only" if lobby.config.members_only else "anyone"
            if keys is not None:
                audience = f"the keys in {keys} and invited members"
            browser = f"Browser:  {lobby.web_url()}" if lobby.web_root else ""
            if browser and lobby.config.web.url is not None:
                browser += f" (served on port {server.web_port})"
            output.write(
                f"Jambo is listening on port {server.port} of {host}, open to {audience}.\n"
                f"Host key: ED25519 {server.fingerprint}\n"
                f"Data:     {folder}\n"
                f"Club:     {lobby.config.name}\n"
                + (browser and f"{browser}\n")
                + f"Connect:  {lobby.ssh_command()}\n"
            )
            await stop.wait()
    except Refused as error:
        raise click.ClickException(printable(str(error))) from None


def _positive(_context: click.Context, _option: click.Parameter, value: Any) -> Any:
    if value is not None and not (0 < value < math.inf):
        raise click.BadParameter("it must be a number above 0")
    return value


command.params += [
    click.Option(
        [f"--{limit.name.replace('_', '-')}"],
        type=int if limit.type is int else float,
        default=limit.default,
        show_default=True,
        metavar="N",
        callback=_positive,
        help=limit.metadata["meaning"],
    )
    for limit in dataclasses.fields(Limits)
]
