"""Which account a client's key or code opens, and who may come in at all."""

import logging
from collections.abc import Mapping
from typing import NamedTuple, NoReturn, Protocol

from jambo_tui.page import Refused
from jambo_tui.server import codes
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.rate_limit import RateLimit
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.database import refusing_on_store_error
from jambo_tui.server.store.names import TAKEN
from jambo_tui.settings import tidy_text

log = logging.getLogger(__name__)

KeyOptions = Mapping[str, object]

BANNED = "You are banned from this server."
CODE_ENDED = "The code that you logged in with has been replaced."
LOGGED_OUT = "This browser has been logged out."
WRONG_CODE = "That code is wrong, or no longer works."
_MEMBERS_ONLY = "This club is for members only. Use the line in your invitation, or ask the host."
_NO_BROWSER_GUESTS = "This club is for members only. Ask the host for an invitation."


class KeyFile(Protocol):
    def lists(self, key: str) -> bool: ...
    def options_for(self, key: str, address: str) -> KeyOptions | None: ...


class ClientInfo(NamedTuple):
    key: str | None  # the ID of the one that signed the login
    user: str
    address: str
    network: str  # what limits count as one address
    code_hash: str | None = None  # of the right code that they gave
    why_unchecked: str = ""  # their user name may be a code, but too many wrong ones were tried
    browser: str | None = None  # the hash of the cookie that a browser gave


class Admission:
    def __init__(self, lobby: Lobby, key_file: KeyFile | None = None) -> None:
        self.is_members_only = lobby.config.members_only
        self._lobby = lobby
        self._accounts = lobby.accounts
        self._browsers = lobby.store.browsers
        self._key_file = key_file
        self._new_guests = RateLimit("new players", lobby.limits.max_per_address, seconds_apart=60)

    def try_code(self, client: ClientInfo, typed: str) -> ClientInfo:
        """A right code is added to the client. It raises `Refused` after too many wrong ones."""
        self._lobby.wrong_codes.check(client.network)
        if (account := self._accounts.with_code(typed)) is None:
            self._lobby.wrong_codes.spend(client.network)
            return client
        return client._replace(code_hash=account.code_hash, why_unchecked="")

    def try_user_name(self, client: ClientInfo) -> ClientInfo:
        if not codes.is_like_login_code(codes.normalized(client.user)):
            return client
        try:
            return self.try_code(client, client.user)
        except Refused as refusal:  # a name that only looks like a code must not lock a key out
            return client._replace(why_unchecked=str(refusal))

    def key_options(self, key: str | None, address: str) -> KeyOptions | None:
        """The restrictions on a key, or None if it may not log in from there."""
        if key is None:
            return None
        if not self.is_members_only:
            return {}
        file, holder = self._key_file, self._accounts.holder_of(key)
        if file is not None and file.lists(key):
            return file.options_for(key, address)
        if holder is None:
            return None
        if file is None or holder.has_code:
            return {}
        listed = self._lobby.store.keys.added_with(key)
        return None if listed is None else file.options_for(listed, address)

    def is_unlisted(self, key: str) -> bool:
        return self._key_file is not None and not self._key_file.lists(key)

    def needs_no_key(self, client: ClientInfo) -> bool:
        """A code is enough, so no passphrase is asked for, unless the key may be one to add."""
        account = self._accounts.with_code_hash(client.code_hash)
        return (
            account is not None
            and not (self.is_members_only and account.is_guest)
            and not self._lobby.store.keys.is_awaiting_key(account)
        )

    def may_add_key(self, client: ClientInfo) -> bool:
        """Whether an unknown key gets as far as the command `link`. Most do not, or a client
        would never offer its next key, which may be a member's."""
        return client.user == codes.NEW_KEY_USER or self._has_members_code(client)

    def why_not_without_key(self, client: ClientInfo) -> str | None:
        named = self._accounts.named(client.user)
        is_invited = named is not None and named.has_code and not named.is_guest
        if not self.is_members_only or is_invited or self._has_members_code(client):
            return None
        return self._why_not_member(client)

    def mistaken_identity(self, client: ClientInfo) -> str | None:
        """Why a client whom nothing identifies may be a player who has an account already."""
        if client.code_hash is not None or self._holder(client) is not None:
            return None
        if (named := self._accounts.named(client.user)) is not None:
            could_be_them = client.key is None or named.has_code
            return f"{named.name} already plays here." if could_be_them else None
        return WRONG_CODE if _is_meant_as_code(client.user) else None

    def account_of(self, client: ClientInfo, is_adding_key: bool = False) -> Account | None:
        """None for a newcomer. It raises `Refused` for one who may not come in."""
        if client.browser is not None:
            return self._browsers_account(client)
        holder, owner = self._holder(client), self._accounts.with_code_hash(client.code_hash)
        if client.code_hash is not None and owner is None:
            raise Refused(CODE_ENDED)
        if client.why_unchecked and holder is None:
            raise Refused(client.why_unchecked)
        if any(each is not None and each.is_banned for each in (owner, holder)):
            _refuse(client, "banned", BANNED)
        account = owner or holder
        if self.is_members_only and not is_adding_key:
            is_listed = account is None and self.key_options(client.key, client.address) is not None
            if not is_listed and (account is None or account.is_guest):
                _refuse(client, "not a member", self._why_not_member(client))
        return account

    def check_browser(self, client: ClientInfo, account: Account) -> None:
        """It raises `Refused` if this account may not come in by a browser."""
        if account.is_banned:
            _refuse(client, "banned", BANNED)
        if not self.is_members_only or (account.has_code and not account.is_guest):
            return
        # A member with no code is one for as long as a key of theirs could play from there.
        keys = self._lobby.store.keys.of(account)
        options = (self.key_options(key.id, client.address) for key in keys)
        if all(each is None or "command" in each for each in options):
            _refuse(client, "not a member", _NO_BROWSER_GUESTS)

    async def create_browser_guest(self, client: ClientInfo, name: str) -> Account:
        """Unlike a terminal's guest, they are kept at once, since a reload is a new visit."""
        if self.is_members_only:
            _refuse(client, "not a member", _NO_BROWSER_GUESTS)
        if self._accounts.is_full:
            raise Refused("This server has no room for another player.")
        if name and (refusal := self._accounts.why_not_name(None, name)):
            raise Refused(refusal)
        self._new_guests.spend(client.network)
        with refusing_on_store_error("No account was made for you"):
            account = await self._accounts.create(None, name or "Guest")
        account.is_new, account.unseen_code = False, None  # the cookie is their way back
        return account

    async def find_or_create_account(self, client: ClientInfo) -> Account:
        accounts = self._accounts
        if (account := self.account_of(client)) is not None:
            if client.browser is not None and client.code_hash is not None:
                await self._browsers.move(client.browser, account)  # so that a reload keeps it
            await accounts.make_home(account)
            return account
        # A guest's folder is not kept, so there is always room for a guest.
        lacks_room = client.key is not None and accounts.is_full and not self.is_members_only
        mistake = self.mistaken_identity(client)
        # A code in the wrong place, or with a typo in it, must not become a name for all to read.
        is_wrong_code = client.key is None and _is_meant_as_code(client.user)
        name = "Guest" if is_wrong_code or codes.may_be_mistyped_code(client.user) else client.user
        with refusing_on_store_error("No account was made for you"):
            account = await accounts.create(None if lacks_room else client.key, name)
        if mistake is not None:
            account.add_notice(f"{mistake} You are a new player, called {account.name}.")
        if lacks_room:
            account.add_notice("This server has no room for another key, so you are a guest.")
        if (refusal := accounts.why_not_name(account, tidy_text(name))) not in (None, TAKEN):
            account.add_notice(f"{refusal} Your name is {account.name} until you change it.")
        return account

    def _browsers_account(self, client: ClientInfo) -> Account:
        if (account := self._browsers.account_of(client.browser)) is None:
            raise Refused(LOGGED_OUT)
        if client.code_hash is not None:  # typed during the visit
            account = self._accounts.with_code_hash(client.code_hash)
        if account is None:
            raise Refused(CODE_ENDED)
        self.check_browser(client, account)
        return account

    def _holder(self, client: ClientInfo) -> Account | None:
        is_admitted = self.key_options(client.key, client.address) is not None
        return self._accounts.holder_of(client.key) if is_admitted else None

    def _has_members_code(self, client: ClientInfo) -> bool:
        account = self._accounts.with_code_hash(client.code_hash)
        return account is not None and not account.is_guest

    def _why_not_member(self, client: ClientInfo) -> str:
        if client.code_hash is None and _is_meant_as_code(client.user):
            return client.why_unchecked or f"{WRONG_CODE} Ask the host for a new one."
        if client.user == codes.NEW_KEY_USER and client.key is None:
            return codes.NO_KEY_TO_ADD
        if self._lobby.store.keys.is_anyone_awaiting_key:
            return f"{_MEMBERS_ONLY}\nTo add a key, put {codes.NEW_KEY_USER}@ before the host."
        return _MEMBERS_ONLY


def _is_meant_as_code(user: str) -> bool:
    return codes.may_be_mistyped_code(user) or codes.is_like_login_code(user)


def _refuse(client: ClientInfo, cause: str, message: str) -> NoReturn:
    log.warning("refused %s: %s", client.address, cause)
    raise Refused(message)
