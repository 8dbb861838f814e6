"""What the server's logic knows of a client. Its interface implements the two protocols."""

from typing import NamedTuple, Protocol

from jambo_tui.server.store.accounts import Account


class ClientInfo(NamedTuple):
    key: str | None  # the ID of the one that signed the login; None for a guest
    user: str
    address: str
    network: str  # what limits count as one address


class ClientApp(Protocol):
    guest_code_given: str | None  # set if it has ended, to start again as that guest

    @property
    def wants_bell(self) -> bool: ...
    @property
    def wants_title(self) -> bool: ...
    async def run_on_terminal(self) -> None: ...
    def post_warning(self, text: str) -> None: ...
    def post_alert(self, text: str, game_code: str = "") -> None: ...  # unless at that table
    def post_exit(self) -> None: ...
    def release(self) -> None: ...


class ClientTerminal(Protocol):
    last_input_at: float  # by `time.monotonic()`
    lacks_unicode: bool
    is_dumb: bool  # it would print an escape code as text

    def create_app(self, account: Account) -> ClientApp: ...
    def receive(self, data: bytes) -> None: ...  # no bytes at the end of the input
    def resize(self, width: int, height: int) -> None: ...
    def say(self, text: str) -> None: ...
    def write(self, text: str) -> None: ...  # as it is, also while an app runs
    def pause_drawing(self) -> None: ...
    def resume_drawing(self) -> None: ...
    def close(self) -> None: ...
