"""Notifications arrive at real servers, and the host learns why one does not."""

import asyncio
import re
import sys

import pytest

from jambo_tui.server.delivery import deliver
from jambo_tui.server.lobby import notifications
from jambo_tui.server.services import inert
from tests.server.clients import until
from tests.server.club.members import SLOW
from tests.server.club.test_slow_visits import leave, member
from tests.server.lobbies import rows
from tests.server.notifications.services import PASSWORD, free_port
from tests.server.test_plain import Listener


def configure(host, *tables):
    (host.data / "club.toml").write_text('name = "Café club"\n' + "".join(tables), "utf-8")


async def test_a_player_switches_both_on_and_is_told_while_the_chat_hangs(
    serve, host, ntfy, mailbox, webhook, caplog
):
    configure(host, ntfy.toml, mailbox.toml, webhook.toml)
    await ntfy.start()
    await serve()
    bo = await Listener.connect(host, "bo")
    await bo.type("notifications")
    topic = re.search(rf"{ntfy.url}/(\S+)", await bo.type("phone", "2. QR code"))[1]
    await bo.type("test", "on its way")
    await bo.type("done")
    await bo.type("email", "What is your email address?")
    await bo.type("b.o+jambo@example.org", "What is the code?")
    _, asking = await mailbox.wait_for(1)
    await bo.type("12", "What is the code?")
    await bo.type(code := re.search(r"\d{6}", asking.get_content())[0], "by email are on")
    await leave(host, bo)

    webhook.status = None
    await host.lobby.store.database.write(notifications.announce, "@everyone beat <b>bo</b>.")
    await until(lambda: webhook.posts)
    host.lobby.accounts.rename(ada := member(host, "ada"), "*Zoë* <i>")
    await host.lobby.club.challenges.make(ada, member(host, "bo"), SLOW)

    test, push = await ntfy.messages(topic, 2)
    assert test["title"] == "Café club: test"
    assert (push["title"], push["message"]) == ("Café club: challenge", "*Zoë* <i> challenges you.")
    assert not {"icon", "content_type"} & set(push)
    recipients, mail = await mailbox.wait_for(2)
    assert recipients == ["b.o+jambo@example.org"]
    assert (mail["Subject"], mail.get_content_type()) == ("Café club: challenge", "text/plain")
    assert mail.get_content().startswith("*Zoë* <i> challenges you.")

    # The chat has still not answered. Stopping does not wait for it, and loses nothing.
    unsent = "SELECT attempts FROM outbox WHERE NOT is_sent"
    await until(lambda: len(rows(host.lobby, unsent)) == 1)
    webhook.status = 200
    await serve()
    assert rows(host.lobby, unsent) == [(0,)]
    await until(lambda: len(webhook.posts) == 2)
    assert webhook.posts[1]["message"] == "＠everyone beat ＜b＞bo＜/b＞."
    logged = "".join(each.getMessage() for each in caplog.records if each.name != "mail.log")
    assert not [each for each in (topic, code, PASSWORD, "s3cret", "b.o+") if each in logged]


async def test_the_host_learns_which_service_works_and_why_one_does_not(host, ntfy, mailbox):
    await ntfy.start()
    configure(host, ntfy.toml, mailbox.toml.replace(PASSWORD, "s3cret"))
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "jambo_tui", "admin", "test-notifications", "--data", host.data),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    assert (await process.communicate())[0].decode().splitlines() == [
        "ntfy: works.",
        "email: failed, since the password or token is wrong, or missing.",
    ]
    assert process.returncode == 1


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        (403, "the password or token is wrong, or missing"),
        (429, "the server takes no more messages for now"),
        (502, "the server answered with HTTP status 502"),
    ],
)
async def test_a_refusal_is_told_without_the_servers_own_words(webhook, caplog, status, cause):
    webhook.status = status
    assert await asyncio.to_thread(deliver, webhook.url, "Club", "jo timed out") == cause
    assert "s3cret" not in caplog.text


async def test_a_wrong_port_the_wrong_encryption_and_a_false_certificate_are_told(
    mailbox, monkeypatch
):
    dead = f"json://127.0.0.1:{free_port()}/s3cret"
    assert "connection was refused" in await asyncio.to_thread(deliver, dead, "Club", "Hello")
    monkeypatch.delenv("SSL_CERT_FILE")
    for mode, cause in (
        ("insecure", "encryption"),
        ("ssl", "encryption"),
        ("starttls", "not trusted"),
    ):
        url = f"mailtos://127.0.0.1:{mailbox.port}/?from=a@example.org&mode={mode}"
        assert cause in await asyncio.to_thread(deliver, url, "Club", "Hello")
    assert mailbox.received == []


@pytest.mark.parametrize(
    "name",
    ["@everyone", "<!channel>", "<@123>", "**a**", "[a](b)", "/kick", "!ban", ":x:", "a.org", "#a"],
)
def test_a_name_is_no_markup_mention_link_or_command_in_a_chat(name):
    assert name not in inert(f"Round 1.\n{name} beat bo.")


def test_ordinary_news_reaches_a_chat_as_it_is():
    news = "Zoë O'Neil beat jo-ann, 62 to 48. League: 2.5 points (of 3)!"
    assert inert(news) == news
