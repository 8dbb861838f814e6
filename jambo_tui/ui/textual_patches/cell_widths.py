"""Keeping rows in line, whatever script a name is in.

Terminals disagree on the width of emoji, of vowel signs and of recent characters. So text is laid
out by the most common widths, and after any doubtful stretch the cursor is put where they say.
"""

import functools
import re
import unicodedata

from rich import cells
from rich._unicode_data import load

# Emoji presentation, skin tones and keycaps: they change the width of the character before them.
_MODIFIERS = re.compile("[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]")
# All but Latin, Greek, Cyrillic, punctuation, arrows, and what boxes and charts are drawn with.
_DOUBTFUL = re.compile("[^\x00-\u052f\u1e00-\u2027\u2190-\u21ff\u2500-\u25fc\u2713\u2800-\u28ff]+")


def use_common_widths() -> None:
    """Have Rich, and so Textual, measure as `wcwidth(3)` does: one character at a time."""
    if cells.load_cell_table is not _common_widths:  # type: ignore[attr-defined]
        cells.load_cell_table = _common_widths  # type: ignore[attr-defined]
        cells.get_character_cell_size.cache_clear()
        cells.cached_cell_len.cache_clear()


def pin_widths(output: str) -> str:
    """Output for a terminal, on which each stretch takes the cells that it was given."""
    return _DOUBTFUL.sub(_pinned, output)


def _pinned(stretch: re.Match[str]) -> str:
    text = _MODIFIERS.sub("", stretch[0])
    width = cells.cell_len(text)
    # Erase the cells, save the cursor, write, restore the cursor, and step over the cells.
    return f"\x1b[{width}X\x1b7{text}\x1b8\x1b[{width}C" if width else text


@functools.cache
def _common_widths(unicode_version: str = "auto") -> cells.CellTable:
    """Rich gives the spacing vowel signs of Indic scripts no cell, and most terminals one."""
    table = load(unicode_version)
    widths = [entry for entry in table.widths if entry[2]]
    widths += [
        (code, code, 0)
        for first, last, width in table.widths
        if not width
        for code in range(first, last + 1)
        if unicodedata.category(chr(code)) != "Mc"
    ]
    return table._replace(widths=sorted(widths), narrow_to_wide=frozenset())
