"""The key file of a private server, as people save it, and its restrictions."""

import socket

import asyncssh
import pytest

from jambo_tui.server.ssh.authorized_keys import AuthorizedKeysFile, KeyFileError
from jambo_tui.server.store.account_rows import key_id

KEYS = [asyncssh.generate_private_key("ssh-ed25519").convert_to_public() for _ in range(2)]
A, B = (key.export_public_key().decode().strip() for key in KEYS)


def admitted(tmp_path, content, address="192.0.2.1"):
    path = tmp_path / "friends"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    file = AuthorizedKeysFile(path)
    return [file.options_for(key_id(key.public_data), address) is not None for key in KEYS]


def line_of(host, name, options=""):
    return f"{options} {host.key(name).export_public_key().decode().strip()} jürgen@laptop\n"


@pytest.mark.parametrize(
    "content",
    [
        f"{A} jürgen@laptop\n{B} 李\n",
        f"\ufeff{A}\r\n\ufeff{B}\r\n",
        f"# Jürgen's\n{A} jürgen\n{B}".encode("latin-1"),
        f"{A} the 13\" laptop\r{B} it's Bo's\r",
        f"\n  {A.replace(' ', chr(9))}  \n\n{B.replace(' ', chr(0xA0))}",
        f'From="192.0.2.0/24,!192.0.2.7,2001:db8::*",NO-X11-Forwarding {A}\nrestrict,pty {B}',
        f'expiry-time="29990101",permitopen="x:1",tunnel="0" {A}\nenvironment="A=\\" b" {B}',
    ],
    ids=["utf-8", "marks", "latin-1", "quotes", "spaces", "from", "options"],
)
def test_every_good_key_gets_in(tmp_path, caplog, content):
    assert admitted(tmp_path, content) == [True, True]
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f'from="192.0.2.1 {A}', "stray quote"),
        (f'"{A}"', "stray quote"),
        (f'from="192.0.2.7", no-pty {A}', "stray quote or space"),
        (f"from=192.0.2.1 {A}", 'name="value"'),
        (f"from=“192.0.2.7” {A}", 'name="value"'),
        (A[:-8], "cut short"),
        ("Ada's key", "no public key"),
        (KEYS[0].export_public_key("rfc4716").decode().strip(), "ssh-keygen -i"),
        (f"cert-authority {A}", "cert-authority is not supported"),
        (f'principals="ada" {A}', "principals is not supported"),
        (f'form="192.0.2.7" {A}', "form is not supported"),
        (f'from="*",from="*" {A}', "given twice"),
        (f'expiry-time="2020-01-01" {A}', "expiry-time"),
        (f"expiry-time {A}", "expiry-time"),
        (f'from="!bad.example,*" {A}', "cannot enforce '!bad.example'"),
        (f'from="*, !192.0.2.1" {A}', "cannot enforce"),
        (f'from="*,!192.0.513" {A}', "cannot enforce"),
        (f'from="*,!192.0.2.1/24" {A}', "cannot enforce"),
        (f'from="*,!::ffff:192.0.2.1" {A}', "cannot enforce"),
    ],
    ids=lambda value: value.partition("AAAA")[0][:30],
)
def test_a_bad_line_admits_nobody_and_is_logged_once_by_its_number(tmp_path, caplog, line, cause):
    assert admitted(tmp_path, f"# friends\n{line}\n{B}\n") == [False, True]
    (message,) = caplog.messages
    assert "friends, line 2 is skipped: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("line", "caution"),
    [
        (f"{A} ada@laptop{B}", "second key is ignored"),
        (f'{A} from="192.0.2.7"', "only a comment"),
        (f"restrict {A}", "gets no terminal"),
        (f'from="ada.example,192.0.2.1" {A}', "'ada.example' admits nobody"),
    ],
    ids=["joined", "misplaced", "restrict", "host name"],
)
def test_a_good_line_that_may_surprise_is_logged(tmp_path, caplog, line, caution):
    assert admitted(tmp_path, line) == [True, False]
    assert caution in caplog.text


@pytest.mark.parametrize(
    "options", ['expiry-time="20200101"', 'From="192.0.2.7"', 'from="192.0.2.*,!192.0.2.1"']
)
def test_a_key_is_refused_out_of_its_time_or_place(tmp_path, caplog, options):
    assert admitted(tmp_path, f"{options} {A}\n{B}") == [False, True]
    assert "refused 192.0.2.1: the key on line 1" in caplog.text


def test_a_private_key_stays_out_of_the_log(tmp_path, caplog):
    private = asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()
    assert admitted(tmp_path, f"{private}{B}") == [False, True]
    (message,) = caplog.messages
    assert message.endswith("it begins a private key; list the public one, from the .pub file")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(A.encode("utf-16"), "UTF-8"), (b"", "no public key"), (b"#" * 2_000_000, "1 MB")],
    ids=["utf-16", "empty", "large"],
)
def test_a_file_of_no_use_is_refused_by_its_cause(tmp_path, content, cause):
    with pytest.raises(KeyFileError, match=cause):
        admitted(tmp_path, content)


async def test_an_ipv4_client_of_an_ipv6_socket_is_known_by_its_own_address(
    serve, host, tmp_path, monkeypatch
):
    if not socket.has_dualstack_ipv6():
        pytest.skip("needs IPv6")
    # As with `--host ::`, but on loopback alone.
    both = socket.create_server(
        ("::ffff:127.0.0.1", 0), family=socket.AF_INET6, dualstack_ipv6=True
    )
    monkeypatch.setattr("jambo_tui.server.server.listening", lambda *_: both)
    lines = line_of(host, "ada", 'from="127.0.0.1"') + line_of(host, "bo", 'from="!127.0.0.1,*"')
    (tmp_path / "friends").write_text(lines, encoding="utf-8-sig")
    await serve(authorized_keys=tmp_path / "friends")
    assert [(await host.run(name, "help")).status for name in ("ada", "bo")] == [0, 255]


async def test_restrictions_on_a_session_hold(serve, host, tmp_path):
    lines = line_of(host, "ada", "restrict") + line_of(host, "bo", 'command="replays"')
    (tmp_path / "friends").write_text(lines, encoding="utf-8")
    await serve(authorized_keys=tmp_path / "friends")
    assert "PTY allocation request failed" in (await host.run("ada", options=["-tt"])).errors
    assert (await host.run("bo", "help")).output == b"You have no finished games here.\n"


async def test_the_right_key_may_be_an_agents_tenth(serve, host, tmp_path):
    (tmp_path / "friends").write_text(line_of(host, "ada"), encoding="utf-8")
    await serve(authorized_keys=tmp_path / "friends")
    keys = [*(host.key(f"other{number}") for number in range(9)), host.key("ada")]
    await host.script("ada", await host.connect("ada", client_keys=keys))
    await host.wait_until_online("ada")


async def test_a_listed_key_cannot_vouch_for_another(serve, host, tmp_path):
    (tmp_path / "friends").write_text(line_of(host, "ada"), encoding="utf-8")
    await serve(authorized_keys=tmp_path / "friends")
    certificate = host.key("ada").generate_user_certificate(host.key("bo"), "bo", principals=["bo"])
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("bo", client_keys=[(host.key("bo"), certificate)])
