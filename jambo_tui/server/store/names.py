"""Which names a player may have."""

import itertools
import random
import sys
import unicodedata
from sqlite3 import Connection

from jambo_tui.opponent_listing import list_opponents
from jambo_tui.opponents import title_of
from jambo_tui.server.store.database import value_of
from jambo_tui.settings import NAME_LENGTH, tidy_text

_COUNTED_UP_TO = 20  # past it numbers are drawn, so that a common name takes no long search


def skeleton_of(name: str) -> str:
    """Names that differ only in case, accents, spaces and punctuation are the same name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def owner_of(connection: Connection, name: str) -> str | None:
    query = "SELECT identity FROM accounts WHERE skeleton = ?"
    identity: str | None = value_of(connection, query, skeleton_of(name))
    return identity


def owners_beginning(connection: Connection, start: str, most: int) -> list[str]:
    """In the order of their names, so a whole name comes first."""
    if not (skeleton := skeleton_of(start)):
        return []
    query = "SELECT identity FROM accounts WHERE skeleton BETWEEN ? AND ? ORDER BY skeleton LIMIT ?"
    rows = connection.execute(query, (skeleton, skeleton + chr(sys.maxunicode), most))
    return [identity for (identity,) in rows]


class NameRules:
    """A name belongs to one player, and never to one who could pass for an AI."""

    def __init__(self) -> None:
        titles = [title_of(listing.name) for listing in list_opponents().listings]
        self._reserved = {skeleton_of(name) for name in ("You", "MCTS", *titles)}

    def why_not(self, connection: Connection, name: str, identity: str | None = None) -> str | None:
        if not skeleton_of(name) or not name.isprintable():
            return "A name needs a letter or a digit, and no invisible characters."
        if len(name) > NAME_LENGTH:
            return f"A name has at most {NAME_LENGTH} characters."
        is_reserved = skeleton_of(name) in self._reserved
        if is_reserved or owner_of(connection, name) not in (None, identity):
            return "That name is taken on this server."
        return None

    def free_name(self, connection: Connection, preferred: str) -> str:
        preferred = tidy_text(preferred)[:NAME_LENGTH].strip()
        preferred = preferred if skeleton_of(preferred) else "Trader"
        drawn = (random.randrange(_COUNTED_UP_TO, 10**6) for _ in itertools.count())
        numbers = itertools.chain(range(2, _COUNTED_UP_TO), drawn)
        numbered = (f"{preferred[: NAME_LENGTH - 7].strip()} {number}" for number in numbers)
        candidates = itertools.chain([preferred], numbered)
        return next(name for name in candidates if self.why_not(connection, name) is None)
