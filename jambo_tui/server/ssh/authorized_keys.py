"""The file of keys that a private server lets in."""

import logging
import stat
from collections.abc import Mapping
from pathlib import Path

from asyncssh import SSHKey

from jambo_tui.server.ssh import key_lines
from jambo_tui.text.sanitize import printable

log = logging.getLogger(__name__)

KeyOptions = Mapping[str, object]

_MAX_BYTES = 1 << 20
_MOST_REMARKS = 50


class KeyFileError(Exception):
    """The message names the file, and says what is wrong with it."""


class AuthorizedKeysFile:
    """It is read at each login, so that a change needs no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = ""
        self._lines: list[key_lines.KeyLine] = []
        self._refresh()
        if not self._lines:
            raise KeyFileError(
                f"{path} holds no public key; it must be an authorized_keys file in UTF-8"
            )

    def options_for(self, key: SSHKey, address: str) -> KeyOptions | None:
        """None if this key may not log in from there."""
        try:
            self._refresh()
        except KeyFileError as error:
            log.error("nobody can log in: %s", printable(str(error)))
            return None
        listed = [line for line in self._lines if line.key.public_data == key.public_data]
        for line in listed:
            if (options := line.rules.validate(key, address, address)) is not None:
                return options
        if listed:
            reason = "has expired, or is not allowed from there"
            log.warning("refused %s: the key on line %d %s", address, listed[0].number, reason)
        return None

    def _refresh(self) -> None:
        if (text := self._read()) == self._text:
            return
        self._text = text
        self._lines, remarks = key_lines.parse(text)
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
