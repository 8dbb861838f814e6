"""What both interfaces say about an account and its keys."""

from collections.abc import Sequence
from datetime import UTC, datetime

from jambo_tui.server.limits import duration
from jambo_tui.server.store.account_rows import KeyRow
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.keys import LINK_SECONDS
from jambo_tui.text.spans import plural

KEY_REMOVED = "The key is removed."


def ssh_command(port: int, guest_code: str | None = None) -> str:
    """Only the visitor knows by which name they reach the host."""
    user = f"{guest_code}@" if guest_code else ""
    return f"ssh {'' if port == 22 else f'-p {port} '}{user}HOST"


def summary(account: Account, keys: Sequence[KeyRow]) -> list[str]:
    if account.guest_code is not None:
        return [
            f"You are a guest, with the code {account.guest_code}.",
            "Add an SSH key, and your name and games are kept for good.",
        ]
    in_use = [key for key in keys if key.id == account.key_in_use or len(keys) == 1]
    return [
        f"You have {plural(len(keys), 'key')}. Add one to play from another computer.",
        *(f"In use: {key_label(key)}" for key in in_use),
    ]


def key_label(key: KeyRow) -> str:
    return f"{key.fingerprint}, added {datetime.fromtimestamp(key.added_at, UTC):%Y-%m-%d}"


def before_removing(key: KeyRow) -> str:
    return f"{key.fingerprint} will no longer open your account. Your games stay."


def how_to_link(account: Account, code: str, port: int) -> tuple[str, str, str]:
    """Where to run a command, the command, and its terms."""
    terms = f"The code works once, within {duration(LINK_SECONDS)}. Give it to nobody."
    if account.guest_code is not None:
        terms += " The key then takes the place of your guest code. ssh-keygen makes a key."
    return "On the computer that has the key, run:", f"{ssh_command(port)} link {code}", terms
