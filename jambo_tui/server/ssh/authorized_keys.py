"""The file of keys that a private server lets in, in OpenSSH's authorized_keys format.

It is parsed a line at a time, so that a bad one spoils no other. asyncssh enforces the options,
and is given a line only if all of its options are known to be enforced.
"""

import ipaddress
import logging
import re
import stat
from pathlib import Path
from typing import NamedTuple

import asyncssh

from jambo_tui.server.admission import KeyOptions
from jambo_tui.server.store.account_rows import key_id
from jambo_tui.text.sanitize import printable

log = logging.getLogger(__name__)

_MAX_BYTES = 1 << 20
_MOST_REMARKS = 50
_KEY = r"(?:ssh|ecdsa|sk)-\S+\s+AAAA\S+"
_QUOTED = r'"(?:\\"|[^"])*+"'
_LINE = re.compile(rf'(?:(?P<options>(?:{_QUOTED}|[^\s"])++)\s+)??(?P<key>{_KEY})(?P<comment>.*)')
_OPTION = re.compile(rf"(?P<name>[\w-]+)(?:=(?P<value>{_QUOTED}))?(?:,|$)")
_ADDRESS_WILDCARD = re.compile(r"(?=.*[*?])(?:[0-9.*?]+|[0-9a-f*?]*:[0-9a-f:*?]*)", re.IGNORECASE)

_PERMISSIONS = ("pty", "agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
_FLAGS = (*_PERMISSIONS, "touch-required", "verify-required")
_SUPPORTED = {
    *("command", "environment", "expiry-time", "from", "restrict"),
    *("permitlisten", "permitopen", "tunnel"),  # they limit what nobody gets here
    *_FLAGS,
    *(f"no-{flag}" for flag in _FLAGS),
}


class KeyFileError(Exception):
    """The message names the file, and says what is wrong with it."""


class AuthorizedKeysFile:
    """It is read at each login, so that a change needs no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = ""
        self._lines: list[KeyLine] = []
        self._refresh()
        if not self._lines:
            raise KeyFileError(
                f"{path} holds no public key; it must be an authorized_keys file in UTF-8"
            )

    def lists(self, key: str) -> bool:
        return bool(self._lines_with(key))

    def options_for(self, key: str, address: str) -> KeyOptions | None:
        """None if the key with this ID may not log in from there."""
        listed = self._lines_with(key)
        for line in listed:
            if (options := line.rules.validate(line.key, address, address)) is not None:
                return options
        if listed:
            reason = "has expired, or is not allowed from there"
            log.warning("refused %s: the key on line %d %s", address, listed[0].number, reason)
        return None

    def _lines_with(self, key: str) -> list["KeyLine"]:
        try:
            self._refresh()
        except KeyFileError as error:
            log.error("no listed key can log in: %s", printable(str(error)))
            return []
        return [line for line in self._lines if key_id(line.key.public_data) == key]

    def _refresh(self) -> None:
        if (text := self._read()) == self._text:
            return
        self._text = text
        self._lines, remarks = _parse(text)
        for remark in remarks[:_MOST_REMARKS]:
            log.warning("%s", printable(f"{self._path}, {remark}"))
        if len(remarks) > _MOST_REMARKS:
            log.warning("and %d more such remarks", len(remarks) - _MOST_REMARKS)

    def _read(self) -> str:
        try:
            status = self._path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise KeyFileError(f"{self._path} is not a regular file")
            if status.st_size > _MAX_BYTES:
                raise KeyFileError(f"{self._path} is larger than 1 MB")
            return self._path.read_text("utf-8-sig", errors="replace")
        except OSError as error:
            raise KeyFileError(f"{self._path}: {error.strerror}") from None


class KeyLine(NamedTuple):
    number: int
    key: asyncssh.SSHKey
    rules: asyncssh.SSHAuthorizedKeys  # of this line alone


def _parse(text: str) -> tuple[list[KeyLine], list[str]]:
    """The good lines, and what to tell the operator of the others."""
    lines, remarks = [], []
    in_block = False  # of a PEM or an RFC 4716 key, which gets one remark
    for number, raw in enumerate(text.split("\n"), 1):
        # Files that were joined have a byte-order mark in the middle.
        line = raw.lstrip("\ufeff").strip()
        if not line or line.startswith("#") or (in_block and not re.search(_KEY, line)):
            in_block = in_block and " END " not in line and "-END " not in line
            continue
        in_block = bool(re.match(r"-+ ?BEGIN ", line))
        try:
            good, cautions = _parse_line(number, line)
        except ValueError as error:
            remarks.append(f"line {number} is skipped: {error}")
        else:
            lines.append(good)
            remarks += [f"line {number}: {caution}" for caution in cautions]
    return lines, remarks


def _parse_line(number: int, line: str) -> tuple[KeyLine, list[str]]:
    if (parts := _LINE.fullmatch(line)) is None:
        raise ValueError(_why_malformed(line))
    options, key_text = parts["options"] or "", " ".join(parts["key"].split())
    cautions = _check_options(_split_options(options))
    if re.search(_KEY, parts["comment"]):
        cautions.append("its second key is ignored; give that a line of its own")
    if re.search(r'\b(?:from|expiry-time|command)="', parts["comment"]):
        cautions.append("what follows its key is only a comment; put options before the key")
    try:
        key = asyncssh.import_public_key(key_text)
    except ValueError:
        raise ValueError("its key is cut short, damaged or of an unknown type") from None
    return KeyLine(number, key, asyncssh.import_authorized_keys(f"{options} {key_text}")), cautions


def _why_malformed(line: str) -> str:
    """It never quotes the line, which could be a secret."""
    if "PRIVATE KEY" in line or line.startswith("PuTTY-User-Key-File"):
        return "it begins a private key; list the public one, from the .pub file"
    if "BEGIN" in line and "PUBLIC KEY" in line:
        return "it begins a key in another format; `ssh-keygen -i -f FILE` converts it"
    if re.search(_KEY, line):
        return "what stands before its key has a stray quote or space"
    return "it is not UTF-8 text" if "\ufffd" in line else "it holds no public key"


def _split_options(text: str) -> list[tuple[str, str]]:
    options, place = [], 0
    while place < len(text):
        if (option := _OPTION.match(text, place)) is None:
            raise ValueError('its options must be of the form name or name="value"')
        options.append((option["name"].lower(), (option["value"] or "")[1:-1]))
        place = option.end()
    return options


def _check_options(options: list[tuple[str, str]]) -> list[str]:
    """Raises a ValueError for what cannot be enforced, and returns what may surprise."""
    names, cautions = [name for name, _ in options], []
    for name, value in options:
        if name not in _SUPPORTED:
            raise ValueError(f"the option {name[:40]} is not supported")
        if name in ("command", "from") and names.count(name) > 1:
            raise ValueError(f"the option {name} is given twice")
        if name == "from":
            cautions += _check_sources(value.split(","))
        if name == "command":
            cautions.append("because of command=, this key can run only that command of Jambo's")
    switches = [name for name in names if name in ("pty", "no-pty", "restrict")]
    if switches and switches[-1] != "pty":
        cautions.append(f"because of {switches[-1]}, this key gets no terminal; add ,pty after it")
    return cautions


def _check_sources(patterns: list[str]) -> list[str]:
    unmatchable = [each for each in patterns if not _is_address(each.removeprefix("!"))]
    for pattern in unmatchable:
        if not pattern or "!" in pattern:
            raise ValueError(f"from= takes only addresses, so it cannot enforce {pattern[:60]!r}")
    return [f"from= takes only addresses, so {each[:60]!r} admits nobody" for each in unmatchable]


def _is_address(pattern: str) -> bool:
    if pattern.lower().startswith("::ffff:"):
        return False  # such a client is known by its IPv4 address
    try:
        ipaddress.ip_network(pattern)
    except ValueError:
        return bool(_ADDRESS_WILDCARD.fullmatch(pattern))
    return True
