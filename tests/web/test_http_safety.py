"""Other sites, proxies, plain HTTP, and the limits. Foreign addresses are only ever headers."""

import asyncio
import re
from unittest import mock

import pytest
from aiohttp import WSServerHandshakeError
from aiohttp.test_utils import make_mocked_request

from jambo_tui.server.config import ClubConfig
from jambo_tui.server.web import http_limits
from jambo_tui.server.web.errors import ErrorPage
from jambo_tui.server.web.security import Security
from tests.server.clients import TIMEOUT
from tests.web.forms import fetch, invite, start_with, submit

NAME, FAR = "jambo.example.org", "203.0.113.9"
PROXIED = f"[web]\nurl = 'https://{NAME}'\nproxies = ['127.0.0.1']"
BEHIND_PROXY = ClubConfig(web={"url": f"https://{NAME}", "proxies": ["127.0.0.1", "10.1.0.0/16"]})


def forwarded(address=FAR, scheme="https"):
    return {"Host": NAME, "X-Forwarded-For": address, "X-Forwarded-Proto": scheme}


def verdict(config, address, headers):
    """Whom a request is taken to come from, or why it is refused."""
    transport = mock.Mock(get_extra_info={"peername": (address, 1)}.get)
    request, security = (
        make_mocked_request("GET", "/", headers, transport=transport),
        Security(config),
    )
    try:
        security.check(request, peer := security.peer_of(request))
    except ErrorPage as page:
        return " ".join([page.heading, *page.lines])
    return peer.address


async def test_plain_http_is_only_for_this_computer_and_private_networks():
    host = {"Host": "192.168.1.2:8080"}
    for address in ("127.0.0.1", "::1", "192.168.1.7", "10.0.0.7", "100.64.0.7", "fd00::7"):
        assert verdict(ClubConfig(), address, host) == address
    assert verdict(ClubConfig(), "::ffff:10.0.0.7", host) == "10.0.0.7"
    for address in (FAR, "2001:db8::7", f"::ffff:{FAR}"):
        assert "needs a secure connection" in verdict(ClubConfig(), address, host)
    assert f"Open https://{NAME}" in verdict(BEHIND_PROXY, "127.0.0.1", forwarded(scheme="http"))


async def test_only_a_named_proxy_is_believed():
    assert verdict(BEHIND_PROXY, "127.0.0.1", forwarded()) == FAR
    assert verdict(BEHIND_PROXY, "127.0.0.1", forwarded(f"10.0.0.1, {FAR}, 10.1.2.3")) == FAR
    assert "X-Forwarded-For" in verdict(BEHIND_PROXY, "127.0.0.1", forwarded("unknown"))
    assert "unknown proxy" in verdict(BEHIND_PROXY, FAR, forwarded("127.0.0.1"))
    for header in ("X-Forwarded-For", "Forwarded", "X-Real-IP", "Via"):
        refusal = verdict(ClubConfig(), "127.0.0.1", {"Host": "localhost", header: FAR})
        assert 'in club.toml: proxies = ["127.0.0.1"]' in refusal
    assert "named in proxies" in verdict(BEHIND_PROXY, "127.0.0.1", {"Host": NAME})  # a silent one


async def test_a_name_that_another_site_could_own_is_refused():
    for host in ("localhost:1", "[::1]:1", "PI.local:1", "pi:1", "192.168.1.2"):
        assert verdict(ClubConfig(), "127.0.0.1", {"Host": host}) == "127.0.0.1"
    for host in ("rebound.example:1", "127.0.0.1.example", f"{NAME}.example", "a@localhost", ""):
        assert "set it as url" in verdict(BEHIND_PROXY, "127.0.0.1", {"Host": host})


async def test_sockets_and_forms_come_only_from_the_clubs_own_pages(club):
    http = await club.log_in("ada")
    del http.headers["Origin"]
    rebound = {"Host": "rebound.example", "Origin": "http://rebound.example"}
    origins = ("null", "http://other.example", "http://127.0.0.1:1", club.url.replace("p", "ps"))
    for headers in ({}, rebound, *({"Origin": origin} for origin in origins)):
        answer = await fetch(http, "/", "POST", data={"code": "x"}, headers=headers)
        assert answer.status in (403, 421)
        with pytest.raises(WSServerHandshakeError, match=str(answer.status)):
            await http.ws_connect("/socket", headers=headers)


async def test_every_answer_has_the_headers_and_only_public_files_are_cached(club):
    member, stranger = await club.log_in("ada"), club.http()
    style = re.search(r'/static/[^"]+\.css', (await fetch(stranger)).html)[0]
    for http, path in (
        *((member, "/"), (member, style), (member, "/static/no.js"), (stranger, "/")),
        *((stranger, invite(club, "Jo")["path"]), (stranger, "/robots.txt")),
    ):
        async with http.get(path) as reply:
            headers, text = reply.headers, await reply.text()
        policy = headers["Content-Security-Policy"]
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
        assert headers["Referrer-Policy"] == "same-origin"
        assert 'name="referrer"' not in text
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert (headers["Cache-Control"] == "no-store") is (path != style)
    assert "Disallow: /\n" in text


async def test_behind_a_proxy_the_cookie_is_secure_and_each_visitor_has_their_own_limits(site):
    club = await start_with(site, PROXIED, max_per_address=1)

    async def post(address, **form):
        headers = forwarded(address) | {"Origin": f"https://{NAME}"}
        reply = await club.http().post("/", data=form, headers=headers, allow_redirects=False)
        return reply.cookies, await reply.text()

    (cookie,) = (await post("2001:db8::1", name="Jo"))[0].values()
    assert (cookie["secure"], cookie.key.startswith("__Host-")) == (True, True)
    assert "Too many new players" in (await post("2001:db8::2", name="Al"))[1]
    assert (await post(FAR, name="Al"))[0]


async def test_wrong_codes_count_with_those_given_over_ssh(club):
    code = invite(club, "Jo")["code"]
    for _ in range(5):
        assert "That code is wrong" in (await submit(club.http(), code="AAAAA-AAAAA")).text
    assert "Too many wrong codes" in (await submit(club.http(), code=code)).text
    assert "Too many wrong codes" in (await club.host.run("guest", "games", user=code)).errors


@pytest.mark.parametrize(
    ("limit", "words"), [("max_connections", "is full"), ("max_per_address", "from one address")]
)
async def test_browsers_and_terminals_share_the_places(site, limit, words):
    club = await site.start(**{limit: 2})
    await club.host.connect("ada")
    bo, cy = await club.visit("bo"), await club.log_in("cy")
    assert words in (await fetch(cy)).text
    with pytest.raises(WSServerHandshakeError, match="503"):
        await club.visit("cy", http=cy)
    assert words in (await club.host.run("cy", "games")).errors
    assert (await fetch(bo.http)).is_club  # a reload


async def test_requests_are_limited_in_rate(site):
    http, count = (await site.start(max_per_address=1)).http(), 0
    while (answer := await fetch(http, "/robots.txt")).status == 200 and count < 1000:
        count += 1
    assert count >= http_limits.REQUESTS_AT_ONCE
    assert (answer.status, "Too many requests" in answer.text) == (429, True)


async def answer_to(club, sent):
    """All that comes until the server hangs up."""
    reader, writer = await asyncio.open_connection("127.0.0.1", club.port)
    writer.write(sent)
    try:
        return await asyncio.wait_for(reader.read(), TIMEOUT)
    except ConnectionResetError:
        return b""
    finally:
        writer.close()


async def test_a_large_or_malformed_request_is_refused_and_not_logged(club, caplog):
    http, form = club.http(), {"Content-Type": "application/x-www-form-urlencoded"}
    assert "too long" in (await fetch(http, "/", "POST", data={"name": "x" * 5000})).text
    assert (await fetch(http, "/", "POST", data=b"name=\xff", headers=form)).status == 400
    odd = {"Content-Type": f"{form['Content-Type']}; charset=unicode_escape"}
    for data in (rb"name=\ud800", rb"code=\ud800"):
        assert (await fetch(http, "/", "POST", data=data, headers=odd)).status == 415
    assert (await fetch(http, "/", "POST", json={"name": "x"})).status == 415
    assert (await fetch(http, "/", "PUT")).status == 405
    for rest in (b"x" * 9000 + b" HTTP/1.1", b" HTTP/1.1" + b"\r\nA: b" * 70, b" HTTP/9\0"):
        assert b" 400 " in await answer_to(club, b"GET /welcome/secret%s\r\n\r\n" % rest)
    assert "secret" not in caplog.text


async def test_a_slow_client_is_cut_off_and_a_player_is_not(site):
    club = await site.start(login_seconds=1)
    ada = await club.visit("ada")
    post = (
        "POST / HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\nContent-Length: 9\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\nname"
    )
    stalled = [answer_to(club, sent.encode()) for sent in ("", "GET / HT", post)]
    assert await asyncio.gather(*stalled) == [b""] * 3
    await ada.do("Account", "Your account")


async def test_idle_connections_from_one_address_are_limited(site):
    club = await site.start(max_per_address=1)
    idle = [
        await asyncio.open_connection("127.0.0.1", club.port)
        for _ in range(http_limits.CONNECTIONS)
    ]
    request = b"GET /robots.txt HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    assert await answer_to(club, request) == b""
    for reader, writer in idle:
        writer.write(request)
        assert b"200 OK" in await reader.read()
        writer.close()
    assert b"200 OK" in await answer_to(club, request)
