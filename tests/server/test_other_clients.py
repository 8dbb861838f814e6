"""Dropbear's and PuTTY's clients. The other tests use OpenSSH."""

import os
import subprocess

import pytest

from tests.server.clients import PtyClient, need
from tests.server.hosting import AGAINST_GREEDY, MENU


def dbclient(host, has_key):
    key = host.folder / "ada.dropbear"
    convert = [need("dropbearconvert"), "openssh", "dropbear", host.folder / "ada", key]
    subprocess.run(convert, check=True, capture_output=True)
    return [need("dbclient"), "-y", "-p", str(host.port), *["-i", key] * has_key]


def plink(host, has_key):
    key = host.folder / "ada.ppk"
    subprocess.run([need("puttygen"), host.folder / "ada", "-o", key], check=True, env=own(host))
    options = ["-no-antispoof", "-noagent", "-hostkey", host.server.fingerprint, "-t"]
    return [need("plink"), *options, "-P", str(host.port), *["-i", key] * has_key]


def own(host):
    """An environment in which a client keeps its files in the test's folder."""
    folder = str(host.folder)
    return {"PATH": os.environ["PATH"], "TERM": "xterm", "HOME": folder, "PUTTYDIR": folder}


@pytest.mark.parametrize("client", [dbclient, plink])
@pytest.mark.parametrize("has_key", [True, False], ids=["key", "guest"])
async def test_it_logs_in_plays_and_leaves(serve, client, has_key):
    host = await serve()
    command = [*client(host, has_key), "-l", "di", "127.0.0.1"]
    visitor = await PtyClient.start(command, (80, 24), own(host))
    try:
        if not has_key:
            await visitor.close_guest_code()
        await visitor.see(MENU)
        await host.wait_until_online("ada" if has_key else "di")
        if has_key:
            await visitor.do(*AGAINST_GREEDY)
        visitor.press("ctrl+c")
        await visitor.hear("Kwaheri")
        assert await visitor.status() == 0
    finally:
        await visitor.drop()
