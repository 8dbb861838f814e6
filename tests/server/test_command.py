"""`jambo serve`, as its operator meets it."""

import asyncio
import pkgutil
import socket
import stat
import subprocess
import sys

import asyncssh
import pytest
from click.testing import CliRunner

from jambo_tui import ui
from jambo_tui.cli import main
from jambo_tui.page import Refused
from jambo_tui.server.limits import Limits
from jambo_tui.server.server import serving
from tests.server.clients import TIMEOUT


async def test_it_needs_no_configuration_and_keeps_its_key(host, command, tmp_path):
    printed = await command.start()
    path = tmp_path / "home" / "server" / "host_key"
    fingerprint = asyncssh.read_private_key(path).get_fingerprint()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert fingerprint in printed
    assert f"ssh -p {host.port} 127.0.0.1" in printed

    ada = await host.visit("ada")
    command.process.terminate()
    await ada.hear("The server is stopping")
    assert await asyncio.wait_for(command.process.wait(), TIMEOUT) == 0
    assert [line.split()[3] for line in command.logged.splitlines()] == ["joined:", "left:"]
    assert fingerprint in await command.start()


async def test_a_port_in_use_is_named(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert await command.start(f"--port={port}") == ""
    assert await command.process.wait() == 1
    assert command.logged == (
        f"Error: port {port} of 127.0.0.1 is already in use; choose another with --port\n"
    )


async def test_what_keeps_it_from_starting_is_named(serve, tmp_path):
    host = await serve()
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "host_key").write_text("rubbish")
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged" / "jambo.sqlite").write_text("rubbish")
    for folder, keys, words in (
        (host.data, None, "another server is using"),
        (tmp_path / "other", None, "host_key is not a private key"),
        (tmp_path / "damaged", None, "jambo.sqlite is damaged"),
        (tmp_path / "ada", None, "ada: File exists"),
        (host.data, tmp_path / "missing", "missing: No such file"),
        (host.data, tmp_path / "other" / "host_key", "holds no public key"),
    ):
        with pytest.raises(Refused, match=words):
            async with serving(folder, "127.0.0.1", 0, Limits(), keys):
                pass


def test_every_screen_is_imported_before_the_first_visitor():
    code = "import sys, jambo_tui.server.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    modules = {module.name for module in pkgutil.walk_packages(ui.__path__, "jambo_tui.ui.")}
    left_out = {name.removeprefix("jambo_tui.ui.") for name in modules - set(loaded)}
    assert left_out == {"local_app", "local_driver"}


def test_its_defaults_are_stated():
    text = " ".join(CliRunner().invoke(main, ["serve", "--help"]).output.split())
    for words in ("default: 127.0.0.1", "default: 2222", "--idle-seconds N", "--total-megabytes N"):
        assert words in text


@pytest.mark.parametrize("flag", ["--port=70000", "--workers=0", "--idle-seconds=nan"])
def test_a_wrong_flag_is_a_wrong_call(flag):
    result = CliRunner().invoke(main, ["serve", "--port=0", flag])
    assert result.exit_code == 2
    assert flag.partition("=")[0] in result.output


@pytest.mark.parametrize(("flags", "words"), [([], "no home folder"), (["--data=d"], "listening")])
async def test_a_user_with_no_home_folder(command, tmp_path, flags, words):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, pwd\npwd.getpwuid = {}.__getitem__\n"
        "for name in ('HOME', 'JAMBO_HOME', 'XDG_DATA_HOME'): os.environ.pop(name, None)"
    )
    printed = await command.start(*flags, PYTHONPATH=str(tmp_path))
    assert words in printed + command.logged
    assert "Traceback" not in command.logged
