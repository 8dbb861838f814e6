"""Which names a player may have."""

import itertools
import random
import sys
import unicodedata
from sqlite3 import Connection

import disarm

from jambo_tui.opponent_listing import list_opponents
from jambo_tui.opponents import title_of
from jambo_tui.settings import NAME_LENGTH, tidy_text

TAKEN = "That name is taken on this server."
FORMER_PLAYER = "a former player"  # in place of the name of one who has been removed
_GAMES_OWN_WORDS = ("You", "They", "anyone", "nobody", FORMER_PLAYER, "a guest", "Opponent")
_COUNTED_UP_TO = 20  # past it numbers are drawn, so that a common name takes no long search


def skeleton_of(name: str) -> str:
    """Names that differ only in case, accents, spaces and punctuation are the same name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def appearance_of(name: str) -> str:
    """The same for names that look alike, by Unicode's table of confusable characters."""
    # The table takes I for l, and names ignore case.
    return skeleton_of(disarm.skeleton_key(name, digit_policy="tr39")).replace("i", "l")


def owner_of(connection: Connection, name: str) -> str | None:
    query = "SELECT identity FROM accounts WHERE skeleton = ?"
    rows = connection.execute(query, (skeleton_of(name),)).fetchall()
    return rows[0][0] if rows else None


def owners_beginning(connection: Connection, start: str, most: int) -> list[str]:
    """The players whose name starts like this, in order, so an exact match is first."""
    if not (skeleton := skeleton_of(start)):
        return []
    query = "SELECT identity FROM accounts WHERE skeleton BETWEEN ? AND ? ORDER BY skeleton LIMIT ?"
    rows = connection.execute(query, (skeleton, skeleton + chr(sys.maxunicode), most))
    return [identity for (identity,) in rows]


class NameRules:
    """A name belongs to one player, who can pass neither for another nor for an AI."""

    def __init__(self) -> None:
        titles = [title_of(listing.name) for listing in list_opponents().listings]
        self._reserved = {appearance_of(name) for name in (*_GAMES_OWN_WORDS, "MCTS", *titles)}

    def why_not(self, connection: Connection, name: str, identity: str | None = None) -> str | None:
        if _has_invisible(name):
            return "A name cannot have invisible characters."
        if refusal := _why_not_stored(connection, name, identity):
            return refusal
        if appearance_of(name) in self._reserved:
            return "That name is reserved, or looks like one that is."
        query = "SELECT identity, name FROM accounts WHERE appearance = ?"
        alike = dict(connection.execute(query, (appearance_of(name),)).fetchall())
        if alike and identity not in alike:
            return f"That name looks too much like {min(alike.values())}, who plays here."
        return None

    def free_name(self, connection: Connection, preferred: str) -> str:
        preferred = tidy_text(preferred)[:NAME_LENGTH].strip()
        is_usable = skeleton_of(preferred) and not _has_invisible(preferred)
        preferred = preferred if is_usable else "Trader"
        drawn = (random.randrange(_COUNTED_UP_TO, 10**6) for _ in itertools.count())
        numbers = itertools.chain(range(2, _COUNTED_UP_TO), drawn)
        numbered = (f"{preferred[: NAME_LENGTH - 7].strip()} {number}" for number in numbers)
        candidates = itertools.chain([preferred], numbered)
        return next(name for name in candidates if self.why_not(connection, name) is None)

    def imported_name(self, connection: Connection, name: str) -> str:
        """A player keeps the name that they have, even if a newcomer could not take it."""
        name = tidy_text(name)
        return self.free_name(connection, name) if _why_not_stored(connection, name) else name


def _has_invisible(name: str) -> bool:
    return not name.isprintable() or disarm.strip_format(name).split() != name.split()


def _why_not_stored(connection: Connection, name: str, identity: str | None = None) -> str | None:
    if not skeleton_of(name):
        return "A name needs a letter or a digit."
    if len(name) > NAME_LENGTH:
        return f"A name has at most {NAME_LENGTH} characters."
    return None if owner_of(connection, name) in (None, identity) else TAKEN
