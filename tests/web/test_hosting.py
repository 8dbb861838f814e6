"""Setting the web up: its flag, its settings, its files, and the documented lines for Caddy."""

import asyncio
import contextlib
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import psutil
import pytest

from jambo_tui.page import Refused
from jambo_tui.server.config import Address, ClubConfig
from jambo_tui.server.limits import Limits
from jambo_tui.server.server import serving
from jambo_tui.server.web import assets
from tests.server.clients import TIMEOUT
from tests.server.test_config import read
from tests.web.forms import fetch, invite, start_with, submit

MANUAL = (Path(__file__).parents[2] / "docs/web.md").read_text("utf-8")
CADDY_IN_A_TEST = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("url = 'jambo.example.org'", 'web.url should be like "https://'),
        ("url = 'https://example.org/jambo'", "web.url .* nothing after the name"),
        ("url = 'http://jambo.example.org'", "web.url should begin with https://"),
        ("url = 7", "web.url should be a text"),
        ("proxy = ['127.0.0.1']", "web.proxy is not a setting; did you mean proxies"),
        ("proxies = '127.0.0.1'", "web.proxies should be a list"),
        ("proxies = ['localhost']", "web.proxies should hold only IP addresses"),
        ("proxies = ['0.0.0.0/0']", "web.proxies should hold only IP addresses"),
    ],
)
def test_a_wrong_setting_is_named_with_its_line(tmp_path, line, cause):
    with pytest.raises(Refused, match=f"line 3: {cause}"):
        read(tmp_path, f"name = 'x'\n[web]\n{line}\n")


def test_the_address_for_browsers(tmp_path, monkeypatch):
    everywhere = Address("0.0.0.0", 8080)
    pasted = read(tmp_path, "[web]\nurl = ' HTTPS://Café.example.org:443/ '")
    assert pasted.web_url(everywhere) == "https://xn--caf-dma.example.org"
    assert ClubConfig().web_url(Address("::1", 8080)) == "http://[::1]:8080"
    assert read(tmp_path, "address = 'pi.local'").web_url(everywhere) == "http://pi.local:8080"

    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.9.9", "wlan0": "10.0.0.5"}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in found}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in found.items()}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    assert ClubConfig().web_url(everywhere) == "http://10.0.0.5:8080"


async def test_the_command_prints_the_address_of_a_free_port(command):
    url = re.search(r"Browser: +(http://127.0.0.1:\d+)/\n", await command.start("--web-port=0"))[1]
    async with aiohttp.ClientSession(url) as http:
        assert "Your name" in (await fetch(http)).text


async def test_a_web_port_in_use_is_named(tmp_path):
    refusal = pytest.raises(Refused, match="in use; choose another with --web-port")
    with socket.create_server(("127.0.0.1", 0)) as taken, refusal:
        async with serving(tmp_path, "127.0.0.1", 0, Limits(), None, taken.getsockname()[1]):
            pass


def test_local_play_and_a_club_without_the_flag_have_nothing_of_the_web(tmp_path):
    script = """
import asyncio, pathlib, sys, psutil
import jambo_tui.cli, jambo_tui.plain.app, jambo_tui.ui.local_app
from jambo_tui.app.local import LocalSession
from jambo_tui.server.limits import Limits
from jambo_tui.server.server import serving

async def main():
    async with serving(pathlib.Path(sys.argv[1]), "127.0.0.1", 0, Limits()) as server:
        assert [each.laddr.port for each in psutil.Process().net_connections()] == [server.port]
        assert server.sessions.lobby.web_url("rules") is None

LocalSession.routes()
asyncio.run(main())
assert not {"aiohttp", "jinja2", "jambo_tui.server.web"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


async def test_files_are_compressed_and_an_upgrade_renames_them(club, tmp_path, monkeypatch):
    http = await club.log_in("ada")
    paths = re.findall(r'(?:href|src)="(/static/[^"]+)"', (await fetch(http)).html)
    for path in paths:
        async with http.get(path) as reply:
            assert reply.headers["Content-Encoding"] == "gzip"
            assert "immutable" in reply.headers["Cache-Control"]
    manifest = await (await http.get(next(p for p in paths if "manifest" in p))).json(
        content_type=None
    )
    for icon in manifest["icons"]:
        assert (await http.get(icon["src"])).content_type == "image/png"

    shutil.copytree(assets.STYLES / "web", tmp_path / "styles/web")
    monkeypatch.setattr(assets, "STYLES", tmp_path / "styles")
    assert paths[0].startswith(assets.Assets("Jambo club").folder)
    (tmp_path / "styles/web/99-new.css").write_text("p { margin: 0 }")
    assert not paths[0].startswith(assets.Assets("Jambo club").folder)
    assert (await fetch(http, "/static/older/main.js")).status == 404
    with pytest.raises(aiohttp.WSServerHandshakeError, match="409"):  # so that the page reloads
        await http.ws_connect("/socket", params={"scripts": "/static/older"})


def documented(language, host):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.S)[1].replace("jambo.example.org", host)


@contextlib.asynccontextmanager
async def running_caddy(folder, lines):
    """Yields what trusts its certificates."""
    (folder / "Caddyfile").write_text(CADDY_IN_A_TEST + lines)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    caddy = await asyncio.create_subprocess_exec(
        shutil.which("caddy"), "run", cwd=folder, env=homes, stderr=subprocess.PIPE
    )
    try:
        async with asyncio.timeout(TIMEOUT):
            await caddy.stderr.readuntil(b"certificate obtained successfully")
        yield ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
    finally:
        caddy.kill()
        await caddy.communicate()


@pytest.mark.skipif(not (shutil.which("caddy") or os.environ.get("CI")), reason="needs caddy")
async def test_the_documented_lines_for_caddy(site, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"localhost:{free.getsockname()[1]}"
    url, config = f"https://{host}", documented("toml", host)
    club = await start_with(site, config)
    lines = documented("caddyfile", host).replace("8080", str(club.port))
    async with (
        running_caddy(tmp_path, lines) as trust,
        aiohttp.ClientSession(
            url, connector=aiohttp.TCPConnector(ssl=trust), headers={"Origin": url}
        ) as http,
    ):
        while True:  # it serves the certificate a moment after it says so
            with contextlib.suppress(aiohttp.ClientSSLError):
                await fetch(http)
                break
        invitation = invite(club, "Jo")
        assert invitation["url"].startswith(url)
        assert (await submit(http, invitation["path"])).is_club
        assert [cookie["secure"] for cookie in http.cookie_jar] == [True]
        jo = await club.visit("Jo", http=http)
        await jo.do("Account", "Your account: Jo")
        await jo.close()

        await start_with(site, re.sub("proxies.*", "", config))
        assert 'proxies = ["127.0.0.1"]' in (await fetch(http)).text
