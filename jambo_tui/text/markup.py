"""The one markup of the program's own texts. Nothing from a user or a file goes through it.

It has *a term*, a `key` and a <name>. A name is a card, a ware, or a field that `fill` fills in.
`<count:ware>` is the field `count` with its noun, as in "2 wares".
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from jambo_tui.text.spans import plural

T = TypeVar("T")

_MARKED = re.compile(r"(\*.+?\*|`.+?`|<.+?>)")


@lru_cache(maxsize=1024)
def pieces(text: str) -> Sequence[tuple[str, str]]:
    """Each with its opening mark, which is empty for plain text."""
    split = enumerate(_MARKED.split(text))
    return [(piece[0], piece[1:-1]) if place % 2 else ("", piece) for place, piece in split]


def fill(template: str, fields: Mapping[str, int | Sequence[str | T]]) -> list[str | T]:
    parts: list[str | T] = []
    for mark, text in pieces(template):
        name, _, noun = text.partition(":")
        value = fields[name] if mark == "<" else text
        if isinstance(value, int):
            value = plural(value, noun) if noun else str(value)
        parts += [value] if isinstance(value, str) else value
    return [part for part in parts if part]
