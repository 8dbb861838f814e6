"""Drawing the whole app in ASCII, by replacing characters on their way to the terminal."""

import functools
import unicodedata

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "─╌▔▁—–": "-",
    "━═": "=",
    "│▏▕▎▊▌▐": "|",
    "┃║┏┓┗┛╔╗╚╝█▓■▮▇▆▅": "#",
    "╎┊": ":",
    "╭╮╰╯┌┐└┘├┤┬┴┼✓": "+",
    "·░□…": ".",
    "●◆•": "*",
    "○◇": "o",
    "▸▶→": ">",
    "◂◀←": "<",
    "▲↑": "^",
    "▼↓": "v",
    "▀": '"',
    "▄▃▂": "_",
    "▒": "%",
    "×": "x",
}
_STAND_IN = {char: stand_in for chars, stand_in in _STAND_INS.items() for char in chars}


@functools.lru_cache(maxsize=1024)
def _to_ascii(char: str) -> str:
    """As many ASCII characters as `char` is wide."""
    if char in _STAND_IN:
        return _STAND_IN[char]
    if "▀" <= char <= "▟" or "⠀" < char <= "⣿":  # the blocks and dots of a chart
        return "*"
    bare = unicodedata.normalize("NFKD", char)[0]
    return (bare if bare.isascii() else "?") * cell_len(char)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(map(_to_ascii, segment.text)), segment.style, segment.control)
            for segment in segments
        ]
