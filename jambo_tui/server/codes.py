"""Secrets that are short enough to read out: a table's, a player's, and one that adds a key."""

import hashlib
import re
import secrets

from jambo_tui.replay.framing import SUFFIX

NEW_KEY_USER = "new-key"  # the user name under which a private server takes an unknown key
NO_KEY_TO_ADD = "You logged in with no key. Make one with ssh-keygen, and try again."

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without those that look alike
_GROUP = 5


def table_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP))


def login_code() -> str:
    return f"{table_code()}-{table_code()}"


def link_code() -> str:
    return f"{login_code()}-{table_code()}"


def hash_of(code: str, salt: bytes) -> str:
    """A code has 49 bits, too few for a fast hash. This takes about a millisecond."""
    return hashlib.scrypt(normalized(code).encode(), salt=salt, n=512, r=8, p=1, dklen=32).hex()


def replay_id(file_name: str) -> str:
    """What the command `replay` takes."""
    return file_name.removesuffix(SUFFIX).rpartition("-")[2]


def is_like_table_code(text: str) -> bool:
    return re.fullmatch(f"[{_ALPHABET}]{{{_GROUP}}}", text) is not None


def is_like_login_code(text: str) -> bool:
    return _has_groups(text, 2)


def may_be_mistyped_code(text: str) -> bool:
    """Names seldom have a digit before a letter, or capitals on both sides of a dash."""
    has_shape = re.fullmatch(r"\w{4,6}(-\w{4,6}){1,2}|\w{10}", text, re.ASCII) is not None
    is_unlike_name = re.search(r"\d-?[a-zA-Z]", text) or (text.isupper() and "-" in text)
    return _has_groups(text, 3) or bool(has_shape and is_unlike_name)


def _has_groups(text: str, count: int) -> bool:
    groups = text.upper().split("-")
    return len(groups) == count and all(map(is_like_table_code, groups))


def normalized(typed: str) -> str:
    """A code as it was issued, whatever its case, spaces and dashes."""
    letters = "".join(filter(str.isalnum, typed.upper()))
    return "-".join(letters[at : at + _GROUP] for at in range(0, len(letters), _GROUP))
