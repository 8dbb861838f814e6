"""Who visitors are, what they are called, and how much they have stored."""

import hashlib
import itertools
import logging
import secrets
import shutil
import time
import unicodedata
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from jambo_tui.catalog.listing import list_opponents
from jambo_tui.opponents import title_of
from jambo_tui.paths import Home
from jambo_tui.replay import Player
from jambo_tui.server import codes
from jambo_tui.server.limits import Limits
from jambo_tui.settings import NAME_LENGTH, SettingsFile, tidy_text

log = logging.getLogger(__name__)

_BLOCK = 4096  # the least that a file or a folder takes on disk
_MEGABYTE = 1_000_000
_CODE_FILE = "guest-code"


@dataclass(eq=False, slots=True)
class Account:
    identity: str
    folder: Path
    name: str
    guest_code: str | None = None  # what brings a guest back; None for a key
    stored: int = 0  # bytes, when last counted
    seen_at: float = 0.0
    notice: str = ""  # what happened while they were away

    @property
    def home(self) -> Home:
        return Home(self.folder, self.folder)

    @property
    def player(self) -> Player:
        """As others meet them at a table."""
        return Player(self.name, identity=self.identity)


class PathlessSettings(SettingsFile):
    """Its messages tell a visitor nothing of the server's folders."""

    def label(self) -> str:
        return "Your settings file"


def identity_of(public_key: bytes) -> str:
    return f"key-{hashlib.sha256(public_key).hexdigest()[:32]}"


class Accounts:
    """A folder for each key and each guest, laid out like a local player's home."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        self._folder = folder
        self._limits = limits
        self._by_identity: dict[str, Account] = {}
        self._by_name: dict[str, Account] = {}
        self._guests: dict[str, Account] = {}  # by code
        self._stored = 0
        titles = [title_of(listing.name) for listing in list_opponents().listings]
        self._reserved = {_skeleton(name) for name in ("You", "MCTS", *titles)}
        folder.mkdir(parents=True, exist_ok=True)
        for each in sorted(filter(Path.is_dir, folder.iterdir())):
            self._load(each)

    @property
    def is_full(self) -> bool:
        return self._stored >= self._limits.total_megabytes * _MEGABYTE

    def find(self, identity: str | None) -> Account | None:
        return self._by_identity.get(identity or "")

    def guest_with(self, code: str) -> Account | None:
        return self._guests.get(codes.normalized(code))

    def create(self, identity: str | None, preferred_name: str) -> Account:
        """A new account; for no identity, a guest's."""
        code = codes.guest_code() if identity is None else None
        identity = identity or f"guest-{secrets.token_hex(16)}"
        account = Account(identity, self._folder / identity, self._free_name(preferred_name), code)
        account.seen_at = time.time()
        problem = SettingsFile(account.home.settings).change(name=account.name)
        try:
            if code is not None:
                (account.folder / _CODE_FILE).write_text(code, encoding="ascii")
        except OSError as error:
            problem = error.strerror
        if problem:
            log.error("the files of %s cannot be written: %s", account.name, problem)
        self._add(account)
        return account

    def why_not_name(self, account: Account, name: str) -> str | None:
        skeleton = _skeleton(name)
        if not skeleton or not name.isprintable():
            return "A name needs a letter or a digit, and no invisible characters."
        if skeleton in self._reserved or self._by_name.get(skeleton, account) is not account:
            return "That name is taken on this server."
        return None

    def rename(self, account: Account, name: str) -> None:
        del self._by_name[_skeleton(account.name)]
        account.name = name
        self._by_name[_skeleton(name)] = account

    def why_no_room(self, account: Account) -> str | None:
        """Why no further game of theirs can be saved, if so."""
        self.recount(account)
        most = self._limits.player_megabytes
        if account.stored >= most * _MEGABYTE:
            return f"your games fill the {most:g} MB that each player has. Delete some replays."
        return "this server has no room for more games." if self.is_full else None

    def recount(self, account: Account) -> None:
        size = 0
        with suppress(OSError):
            for path in (account.folder, *account.folder.rglob("*")):
                size += -(-path.stat().st_size // _BLOCK) * _BLOCK
        self._stored += size - account.stored
        account.stored = size

    def record_logout(self, account: Account, is_seated: bool) -> None:
        """A guest who has nothing to come back to is forgotten at once."""
        account.seen_at = time.time()
        home = account.home
        has_games = is_seated or any(home.replays.glob("*.jambo")) or home.results.exists()
        if account.guest_code is not None and not has_games:
            self._remove(account)
            return
        self.recount(account)
        with suppress(OSError):
            account.folder.touch()

    def forget_old_guests(self, in_use: Container[str]) -> None:
        oldest = time.time() - self._limits.keep_hours * 3600
        for guest in list(self._guests.values()):
            if guest.seen_at < oldest and guest.identity not in in_use:
                self._remove(guest)

    def _load(self, folder: Path) -> None:
        name = SettingsFile(Home(folder, folder).settings).current.name
        account = Account(
            folder.name, folder, self._free_name(name), seen_at=folder.stat().st_mtime
        )
        if folder.name.startswith("guest-"):
            try:
                account.guest_code = (folder / _CODE_FILE).read_text(encoding="ascii")
            except (OSError, ValueError):
                account.guest_code = ""
            account.guest_code = account.guest_code or codes.guest_code()
        self._add(account)

    def _add(self, account: Account) -> None:
        self._by_identity[account.identity] = self._by_name[_skeleton(account.name)] = account
        if account.guest_code is not None:
            self._guests[account.guest_code] = account
        self.recount(account)

    def _remove(self, guest: Account) -> None:
        shutil.rmtree(guest.folder, ignore_errors=True)
        self._stored -= guest.stored
        del self._by_identity[guest.identity], self._by_name[_skeleton(guest.name)]
        del self._guests[guest.guest_code or ""]

    def _free_name(self, preferred: str) -> str:
        preferred = tidy_text(preferred)[:NAME_LENGTH].strip()
        preferred = preferred if _skeleton(preferred) else "Trader"
        numbered = (f"{preferred[: NAME_LENGTH - 7].strip()} {n}" for n in itertools.count(2))
        return next(
            name
            for name in itertools.chain([preferred], numbered)
            if (skeleton := _skeleton(name)) not in self._by_name and skeleton not in self._reserved
        )


def _skeleton(name: str) -> str:
    """Names that differ only in case, accents, spaces and punctuation are the same name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
