"""Invitations: a code that makes a member, and the lines that tell them how to use it."""

import unicodedata
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple
from urllib.parse import urlsplit

from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.config import CONFIG_FILE, DEFAULT_PORT, Address, read_config
from jambo_tui.server.limits import duration
from jambo_tui.server.store import account_rows, browser_rows, names, server_row
from jambo_tui.server.store.account_rows import AccountRow
from jambo_tui.server.store.browser_rows import INVITATION_SECONDS
from jambo_tui.server.store.database import transaction
from jambo_tui.settings import tidy_text

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Invitation(NamedTuple):
    name: str
    code: str
    command: str
    message: str  # to send them
    cautions: list[str]  # for the host, if an address in it is a guess, or reaches only so far
    url: str | None  # None if the club is not open to browsers


class Inviter:
    """All that can go wrong with the files does so here, before an old code has been ended."""

    def __init__(self, folder: Path, connection: Connection) -> None:
        self._connection = connection
        self._config_path = folder / CONFIG_FILE
        self._config = read_config(folder)
        self._listening = server_row.listening(connection)
        self._address = self._config.public_address(self._listening or Address("", DEFAULT_PORT))
        self._served_url = server_row.web_url(connection)
        self._web_root = self._config.web.url or self._served_url
        self._fingerprint = _fingerprint(folder)

    def invite(self, name: str) -> Invitation:
        if any(unicodedata.category(each) == "Cs" for each in name):  # bytes that were not decoded
            raise Refused("that name is not in this terminal's encoding; set LANG=C.UTF-8")
        name, rules, code = tidy_text(name), names.NameRules(), codes.login_code()
        identity = account_rows.new_identity(is_guest=False)
        with transaction(self._connection):
            if (refusal := rules.why_not(self._connection, name)) == names.TAKEN:
                refusal += " Choose another, or add --recover to give that player a new code."
            if refusal:
                raise Refused(refusal)
            account_rows.insert(self._connection, identity, name, False, account_rows.NEVER_SEEN)
            account_rows.set_code(self._connection, identity, code)
            url = self._issue_link(identity)
        return self._worded(
            name, code, url, f"you are invited to play Jambo at {self._config.name}."
        )

    def recover(self, player: AccountRow) -> Invitation:
        """The old code and the browsers end, and the keys stay. A guest becomes a member."""
        if player.is_banned:
            raise Refused(f"{player.name} is banned; `jambo admin unban` lifts that")
        code = codes.login_code()
        with transaction(self._connection):
            account_rows.set_code(self._connection, player.identity, code)
            account_rows.make_member(self._connection, player.identity)
            url = self._issue_link(player.identity)
        news = f"here is your way back into {self._config.name}."
        if player.code_hash is not None:
            news += " Your old code no longer works."
        if account_rows.keys_of(self._connection, player.identity):
            news += (
                "\nYour SSH keys still work. Under Account, remove any that is lost or not yours."
            )
        return self._worded(player.name, code, url, news)

    def _issue_link(self, identity: str) -> str | None:
        if self._web_root is None:
            return None
        address = browser_rows.issue_link(self._connection, identity, INVITATION_SECONDS)
        return f"{self._web_root}/{address}"

    def _worded(self, name: str, code: str, url: str | None, news: str) -> Invitation:
        command = self._address.ssh_command(user=code)
        by_link = [
            "Open this link on your phone or computer:",
            "",
            f"    {url}",
            "",
            f"It works once, within {duration(INVITATION_SECONDS)}. After that, log in with your "
            f"code: {code}",
            "",
        ]
        lines = [
            f"{name}, {news}",
            *(by_link if url else []),
            f"{'Or open' if url else 'Open'} Terminal (on Windows, PowerShell), paste this line "
            "and press Enter:",
            "",
            f"    {command}",
            "",
            "The first time, it asks whether to go on connecting. Type yes.",
            *([f"It should show {self._fingerprint}"] if self._fingerprint else []),
            "Keep the line, since you use it every time. Anyone who has it can play as you.",
        ]
        cautions = list(filter(None, [self._web_caution(), self._ssh_caution()]))
        return Invitation(name, code, command, "\n".join(lines), cautions, url)

    def _web_caution(self) -> str:
        if self._web_root is None:
            return ""
        if self._served_url is None:
            return "The link works once the server runs with --web-port."
        if urlsplit(self._web_root).hostname in _LOOPBACK:
            is_local = self._listening is not None and self._listening.host in _LOOPBACK
            need = "--host 0.0.0.0" if is_local else f"HTTPS, and its url in {self._config_path}"
            return f"The link works only on this computer. Friends need {need}."
        return "The link works only on your own network." * self._web_root.startswith("http:")

    def _ssh_caution(self) -> str:
        if self._config.address is None:
            return (
                f"Friends may not be able to reach {self._address.host}. Put the right address "
                f'in that line, and in {self._config_path}: address = "jambo.example.org"'
            )
        if self._config.address.port is None and self._listening is None:
            return f"The server has not run yet, so this assumes its usual port, {DEFAULT_PORT}."
        is_local = self._listening is not None and self._listening.host in _LOOPBACK
        if is_local and self._address.host not in _LOOPBACK:
            return "The server listens only on this computer. Friends need --host 0.0.0.0."
        return ""


def _fingerprint(folder: Path) -> str | None:
    from jambo_tui.server.store.host_key import HOST_KEY_FILE, host_key  # it is slow to load

    path = folder / HOST_KEY_FILE
    return host_key(path).get_fingerprint() if path.exists() else None
