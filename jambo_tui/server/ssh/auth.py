"""Authentication, and the limits on connections."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence

import asyncssh
from asyncssh import SSHKey, SSHServerConnection, SSHServerSession

from jambo_tui.page import Refused
from jambo_tui.server.admission import Admission, ClientInfo, KeyOptions
from jambo_tui.server.limits import Limits, duration
from jambo_tui.server.networks import network_of, unmapped
from jambo_tui.server.ssh.login_queue import LoginQueue
from jambo_tui.server.store.account_rows import key_id
from jambo_tui.text.sanitize import printable

log = logging.getLogger(__name__)

_MAX_REJECTED = 20  # at one time; further ones are closed without a word
_REJECTION_SECONDS = 5.0
_DISCONNECT_SECONDS = 15.0
_MAX_WAITS_PER_PLAYER = 4


class AccessControl:
    """Counts connections."""

    def __init__(self, limits: Limits, admission: Admission) -> None:
        self.limits = limits
        self.login_queue = LoginQueue()
        self.admission = admission
        self.connections: dict[SSHServerConnection, str] = {}  # with the network of each
        self.rejected: set[SSHServerConnection] = set()
        self.waits: dict[SSHServerConnection, tuple[str, str]] = {}  # with network and identity
        # The network of each visitor by browser, since those share the limits.
        self.browser_networks: Callable[[], Iterable[str]] = list

    def admit(self, connection: SSHServerConnection, address: str) -> str | None:
        """Returns the reason if the connection is refused."""
        if (refusal := self.why_no_room(network := network_of(address))) is None:
            self.connections[connection] = network
        else:
            self.rejected.add(connection)
        return refusal

    def admit_wait(self, connection: SSHServerConnection, address: str, identity: str) -> None:
        """From now on it counts among the waits, and takes no player's place."""
        network, most = network_of(address), self.limits.max_per_address
        if sum(each == identity for _, each in self.waits.values()) >= _MAX_WAITS_PER_PLAYER:
            raise Refused(
                f"You have {_MAX_WAITS_PER_PLAYER} connections waiting. Please close one."
            )
        if sum(each == network for each, _ in self.waits.values()) >= most:
            raise Refused(f"This server allows {most} waits from one address. Please close one.")
        if len(self.waits) >= self.limits.max_waits:
            raise Refused("The server is busy. Please try again later.")
        if self.connections.pop(connection, None) is not None:  # or it has been lost meanwhile
            self.waits[connection] = network, identity

    def release(self, connection: SSHServerConnection) -> None:
        self.connections.pop(connection, None)
        self.rejected.discard(connection)
        self.waits.pop(connection, None)

    def why_no_room(self, network: str) -> str | None:
        networks = [*self.connections.values(), *self.browser_networks()]
        most = self.limits.max_per_address
        if len(networks) >= self.limits.max_connections:
            return "This Jambo server is full. Please try again in a few minutes."
        if networks.count(network) >= most:
            return (
                f"This Jambo server allows {most} connections from one address. Please close one."
            )
        return None


class _KeyLookup(asyncssh.SSHAuthorizedKeys):
    """asyncssh enforces a key's options, such as `no-pty`, only if they come from such a list."""

    def __init__(self, admission: Admission, client: ClientInfo) -> None:
        super().__init__()
        self.client = client  # as far as the user name tells
        self._admission = admission
        # It is asked for before any signature is checked, so it proves nothing yet.
        self.latest_key: str | None = None

    def validate(
        self,
        key: SSHKey,
        client_host: str,
        client_addr: str,
        cert_principals: Sequence[str] | None = None,
        ca: bool = False,
    ) -> KeyOptions | None:
        if ca:
            return None
        self.latest_key = key_id(key.public_data)
        options = self._admission.key_options(self.latest_key, self.client.address)
        return {} if options is None and self._admission.may_add_key(self.client) else options


class Login(asyncssh.SSHServer):
    """One connection, which may carry one session. All that is not allowed here is refused."""

    def __init__(
        self,
        access: AccessControl,
        session_for: Callable[[ClientInfo, "Login"], SSHServerSession[bytes]],
    ) -> None:
        self._access = access
        self._session_for = session_for
        self._refusal: str | None = None
        self._admission = access.admission
        self._client: ClientInfo | None = None
        self._is_unadmitted = False  # it has given a user name, and got neither in nor an answer
        self._is_turned_away = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._connection = conn
        self._address = unmapped((conn.get_extra_info("peername") or ["0.0.0.0"])[0])
        self._anonymous = ClientInfo(None, "", self._address, network_of(self._address))
        self._keys = _KeyLookup(self._admission, self._anonymous)
        self._refusal = self._access.admit(conn, self._address)
        if self._refusal is None:
            seconds = self._access.limits.login_seconds
            self._close_in(seconds, f"No game was started within {duration(seconds)}.")
        elif len(self._access.rejected) > _MAX_REJECTED:
            conn.abort()
        else:
            log.warning("refused %s: %s", self._address, self._refusal)
            self._close_in(_REJECTION_SECONDS, self._refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        self.cancel_timeout()
        self._access.release(self._connection)
        self._log_if_not_member()
        if exc is not None and not isinstance(exc, asyncssh.ConnectionLost | ConnectionError):
            log.warning("connection from %s failed: %s", self._address, printable(repr(exc), 200))

    def cancel_timeout(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()

    def begin_wait(self, identity: str) -> None:
        """It raises `Refused` if there are too many."""
        self._access.admit_wait(self._connection, self._address, identity)
        self.cancel_timeout()

    def close_soon(self) -> None:
        """A client hangs up by itself once its session is over, unless it is stuck."""
        if not self._connection.is_closed():  # or the timer would keep it in memory
            self._close_in(_DISCONNECT_SECONDS, "Goodbye.")

    def begin_auth(self, username: str) -> bool:
        if self._refusal is not None:
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
            return True
        client = self._admission.try_user_name(self._anonymous._replace(user=username))
        # A fresh lookup, so that no key that was merely offered counts for this user name.
        self._keys, self._is_unadmitted = _KeyLookup(self._admission, client), True
        if self._admission.needs_no_key(client):
            return False
        self._connection.set_authorized_keys(self._keys)
        return True  # or OpenSSH would never offer its key

    def public_key_auth_supported(self) -> bool:
        return self._refusal is None

    def kbdint_auth_supported(self) -> bool:
        return self._refusal is None and not self._is_turned_away

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._keys.latest_key = None
        if (refusal := self._admission.why_not_without_key(self._keys.client)) is not None:
            self._is_turned_away = True
            self._log_if_not_member()
            self._connection.send_auth_banner(f"{refusal}\n")
        return refusal is None

    def auth_completed(self) -> None:
        # The attempt that succeeded is the latest: asyncssh drops any that another follows.
        self._client = self._keys.client._replace(key=self._keys.latest_key)
        self._is_unadmitted = False

    def session_requested(self) -> SSHServerSession[bytes]:
        client, self._client = self._client, None
        if client is None:
            reason = "one session for each connection, please"
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, reason)
        return self._session_for(client, self)

    async def wait_for_turn(self, has_left: Callable[[], bool]) -> bool:
        return await self._access.login_queue.wait_for_turn(has_left)

    def _log_if_not_member(self) -> None:
        """The user name is left out, since it may be a code with a typo in it."""
        if self._is_unadmitted and self._admission.is_members_only:
            log.warning("refused %s: not a member", self._address)
        self._is_unadmitted = False

    def _close_in(self, seconds: float, reason: str) -> None:
        self.cancel_timeout()
        self._deadline = asyncio.get_running_loop().call_later(
            seconds, self._connection.disconnect, asyncssh.DISC_BY_APPLICATION, reason
        )
