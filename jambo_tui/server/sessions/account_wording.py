"""What both interfaces say about an account, its keys and its guest code."""

from collections.abc import Sequence
from datetime import UTC, datetime

from jambo_tui.server.limits import duration
from jambo_tui.server.store.account_rows import KeyRow
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.keys import LINK_SECONDS
from jambo_tui.text.spans import plural

KEY_REMOVED = "The key is removed."
BEFORE_NEW_CODE = "Your old code will stop working. Your name and games stay."


def ssh_command(port: int, user: str | None = None) -> str:
    """Only the visitor knows by which name they reach the host."""
    return f"ssh {'' if port == 22 else f'-p {port} '}{f'{user}@' if user else ''}HOST"


def own_command(account: Account, port: int) -> str:
    """It names a guest's code without showing it."""
    return ssh_command(port, account.guest_code and "YOUR-CODE")


def plain_command(account: Account, port: int) -> str:
    return f"{own_command(account, port).replace('ssh', 'ssh -t', 1)} plain"


def take_new_code(account: Account) -> tuple[str, str, str] | None:
    """What a guest's code is for, the code, and how to use it. Only the first call has them."""
    is_due, account.has_unseen_code = account.has_unseen_code, False
    if not is_due or account.guest_code is None:
        return None
    return (
        "You are a guest. Write down this code, shown only now:",
        account.guest_code,
        "Once you have a game, it brings you back: give it as your SSH user name, or enter it "
        "as a code in the lobby. Anyone who has it can play as you.",
    )


def summary(account: Account, keys: Sequence[KeyRow]) -> list[str]:
    if account.guest_code is not None:
        return [
            "You are a guest. If your code is lost, or others have seen it, get a new one.",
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
