"""The notifications' tables in club.toml."""

import subprocess
import sys

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.config import read_config
from jambo_tui.server.services import services_of

MAIL = '[email]\nserver = "smtp.example.org:587"\nsender = "a@example.org"\n'


def read(folder, text):
    (folder / "club.toml").write_text(text)
    return read_config(folder)


def test_no_service_is_used_unless_the_host_names_it(tmp_path):
    assert services_of(read(tmp_path, 'name = "Club"')) == {}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[ntfy]\ntoken = "s3cret"', "line 1: ntfy.server is missing"),
        ('[ntfy]\nserver = "ntfy.example.org"', "line 2: ntfy.server should be like"),
        ('[ntfy]\nserver = "https://n.example.org/s3cret"', "with no topic"),
        ('[ntfy]\nserver = "https://me:s3cret@n.example.org"', "and no password"),
        ('[ntfy]\nserver = "https://n.example.org:99999"', "ntfy.server should be like"),
        (f'[ntfy]\nserver = "https://{"n" * 45}.org"', "at most 56 characters"),
        ('[ntfy]\nsever = "https://n.example.org"', "did you mean server?"),
        (MAIL.replace(":587", ""), "line 2: email.server should be a name and a port"),
        (MAIL.replace("a@example.org", "Me <a@example.org>"), "line 3: email.sender should be"),
        (f'{MAIL}password = "s3cret"', "line 1: email should have both a user and a password"),
        (f'{MAIL}user = "me"\npassword = s3cret', "line 5 (password): put a text in quotes"),
        (f'{MAIL}user = "me"\npassword =\n"s3cret"', "line 5 (password)"),
        (f'{MAIL}user = "me"\ns3cret', "line 5"),
        (f'{MAIL}security = "tls"', "line 4: email.security"),
        (
            '[announcements]\nurls = "json://127.0.0.1/s3cret"',
            "announcements.urls should be a list",
        ),
        (
            '\n[announcements]\nurls = ["json://127.0.0.1/", "diskord://s3cret/s3cret"]',
            "line 3: announcements.urls has a URL that Apprise does not accept: number 2",
        ),
    ],
)
def test_a_mistake_is_named_by_key_and_line_and_no_secret_is_shown(tmp_path, caplog, text, told):
    with pytest.raises(Refused) as refusal:
        read(tmp_path, text)
    assert told in str(refusal.value)
    assert "s3cret" not in f"{refusal.value}{caplog.text}"


@pytest.mark.parametrize(
    ("port", "encryption"), [(587, "starttls"), (465, "ssl"), (25, "starttls")]
)
def test_email_is_encrypted_unless_the_host_says_otherwise(tmp_path, port, encryption):
    assert read(tmp_path, MAIL.replace("587", str(port))).email.encryption == encryption


def test_only_a_process_that_sends_loads_apprise():
    check = """if True:
        import sys, jambo_tui.cli, jambo_tui.ui.local_app, jambo_tui.plain.app
        assert not {"apprise", "segno"} & set(sys.modules)
        import jambo_tui.server.server
        assert "apprise" not in sys.modules"""
    subprocess.run([sys.executable, "-c", check], check=True)
