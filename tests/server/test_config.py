"""`club.toml`, as people save it and as they get it wrong."""

import socket

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.config import Address, ClubConfig, read_config

GOOD = 'name = "Café Zanzibar"\naddress = "jambo.example.org:2200"\nmembers_only = true\n'


def read(folder, content, name="club.toml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_config(folder)


@pytest.mark.parametrize(
    "content",
    [
        GOOD,
        "\ufeff" + GOOD.replace("\n", "\r\n"),
        GOOD.replace("\n", "\r"),
        GOOD.replace('"', "'").replace(" = ", "\t=").rstrip(),
        "# ours\n\n" + GOOD.replace("\n", "  # yes\n  "),
        GOOD.replace("é ", "e\u0301\u00a0").replace('"jambo', '" ssh://jambo'),
        GOOD.replace("true", '"yes"'),
    ],
    ids=["clean", "notepad", "cr", "quotes", "comments", "pasted", "yes"],
)
def test_it_is_read_however_it_was_saved(tmp_path, content):
    config = read(tmp_path, content)
    assert (config.name, config.members_only) == ("Café Zanzibar", True)
    assert config.address == ("jambo.example.org", 2200)


def test_it_is_optional(tmp_path):
    assert read_config(tmp_path / "none") == read(tmp_path, "") == ClubConfig()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("member_only = true", "member_only is not a setting; did you mean members_only"),
        ("members-only = true", "members-only is not a setting; did you mean members_only"),
        ("Name = 'x'", "Name is not a setting; did you mean name"),
        ("[club]", "club is not a setting"),
        ("members_only = True", "write true or false"),
        ("members_only = 'perhaps'", "members_only should be true or false"),
        ("name = Our club", "put a text in quotes"),
        ("name = “Ours”", "straight double quotes"),
        ('name = "Ours', "a quote is missing"),
        ("name = 'Ours", "a quote is missing"),
        ("name: Ours", "write each setting like this"),
        ("name\u00a0= 'Ours'", "special space"),
        ("name = 7", "name should be a text"),
        ("name = ''", "name should be one line"),
        ("address = 'https://jambo.example.org'", "address should be like"),
        ("address = 'me@jambo.example.org'", "address should be like"),
        ("address = 'a.org; reboot'", "address should be like"),
        ("address = '-oProxyCommand'", "address should be like"),
        ("address = '192.168.1'", "address should be like"),
        ("address = '0.0.0.0'", "belongs after --host"),
        ("address = 'a.org:70000'", "port from 1 to 65535"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, cause):
    with pytest.raises(Refused, match=rf"club\.toml, line 3\b.*{cause}"):
        read(tmp_path, f"# name = 'members_only = address = '\n\n{line}\n# the end\n")


def test_a_key_that_is_given_twice_is_named(tmp_path):
    with pytest.raises(Refused, match=r"line 4 \(members_only\): it is given twice"):
        read(tmp_path, f"{GOOD}members_only = false\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GOOD.encode("utf-16"), "UTF-8"),
        (GOOD.encode("cp1252"), "UTF-8"),
        (r"{\rtf1\ansi name = x}", "plain text"),
        ("#" * 70_000, "64 kB"),
        ("name = " + "[" * 5000, "nested too deeply"),
    ],
    ids=["utf-16", "cp1252", "rtf", "large", "deep"],
)
def test_a_file_of_no_use_is_refused_by_its_cause(tmp_path, content, cause):
    with pytest.raises(Refused, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize("name", ["club.toml.txt", "Club.toml", "club.yaml", "club (1).toml"])
def test_a_misnamed_file_does_not_leave_the_club_open(tmp_path, name):
    with pytest.raises(Refused, match=r"rename it to club\.toml"):
        read(tmp_path, GOOD, name)


@pytest.mark.parametrize(
    ("address", "listening", "command"),
    [
        ("a.org", "0.0.0.0", "ssh -p 2345 jo@a.org"),
        ("a.org:22", "0.0.0.0", "ssh jo@a.org"),
        ("[2001:db8::1]:2200", "::", "ssh -p 2200 jo@2001:db8::1"),
        ("2001:db8::1", "::", "ssh -p 2345 jo@2001:db8::1"),
        (None, "192.0.2.1", "ssh -p 2345 jo@192.0.2.1"),
        (None, "0.0.0.0", f"ssh -p 2345 jo@{socket.gethostname()}"),
    ],
    ids=["name", "port 22", "ipv6 with port", "ipv6", "none", "none, everywhere"],
)
def test_the_command_that_reaches_the_club(tmp_path, address, listening, command):
    config = read(tmp_path, f"address = '{address}'" if address else "")
    assert config.public_address(Address(listening, 2345)).ssh_command(user="jo") == command
