"""The themes, and the filters that adapt the screen to terminals with fewer colours or no Unicode.

`styles/theme.tcss` says what is drawn in which colour.
"""

import functools
import itertools
import math
import re
import unicodedata
from dataclasses import fields, replace
from itertools import cycle
from typing import Any

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color, Lab, rgb_to_lab
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme

from jambo_tui.art import palette


def _theme(name: str, colours: palette.Palette, *, dark: bool = True) -> Theme:
    standard = {field.name for field in fields(Theme)}
    named: dict[str, Any] = {key: value for key, value in colours.items() if key in standard}
    variables = {key: value for key, value in colours.items() if key not in standard}
    return Theme(name=name, dark=dark, variables=variables, **named)


MARKET = _theme("market", palette.MARKET)
DAYLIGHT = _theme("daylight", palette.DAYLIGHT, dark=False)
HIGH_CONTRAST = _theme("high-contrast", palette.HIGH_CONTRAST)

# For terminals with 16 colours or none: their own palette, on their own background.
TERMINAL = Theme(
    name="terminal",
    ansi=True,
    primary="ansi_yellow",
    secondary="ansi_red",
    accent="ansi_yellow",
    success="ansi_green",
    warning="ansi_yellow",
    error="ansi_red",
    foreground="ansi_default",
    background="ansi_default",
    surface="ansi_default",
    panel="ansi_default",
    boost="ansi_default",
    variables={
        **BUILTIN_THEMES["ansi-dark"].variables,
        "muted": "ansi_default",
        "faint": "ansi_default",
        "trinket": "ansi_magenta",
        "hide": "ansi_yellow",
        "tea": "ansi_green",
        "silk": "ansi_cyan",
        "fruit": "ansi_red",
        "salt": "ansi_default",
        "ware": "ansi_yellow",
        "awning": "ansi_yellow",
        "person": "ansi_cyan",
        "animal": "ansi_red",
        "utility": "ansi_green",
    },
)

THEMES = (MARKET, DAYLIGHT, TERMINAL, HIGH_CONTRAST)

_LEVELS = (0, 95, 135, 175, 215, 255)
_MIN_CONTRAST = 4.5  # what WCAG asks of text

_PALE = (2, 3, 6)  # green, yellow and cyan, which are hard to see on white
_LINES_AND_BLOCKS = re.compile("([\u2500-\u259f\u2800-\u28ff]+)")

_ASCII_GROUPS = {
    "─╌▔▁—–": "-",
    "━═": "=",
    "│▏▕▎▊▌▐": "|",
    "┃║┏┓┗┛╔╗╚╝█▓■▮▇▆▅": "#",
    "╎┊": ":",
    "╭╮╰╯┌┐└┘├┤┬┴┼✓": "+",
    "·░□…": ".",
    "●◆•★": "*",
    "○◇☆": "o",
    "▸▶→": ">",
    "◂◀←": "<",
    "▲↑": "^",
    "▼↓": "v",
    "▀": '"',
    "▄▃▂": "_",
    "▒": "%",
    "×": "x",
    "±": "~",
}
_ASCII = {char: plain for chars, plain in _ASCII_GROUPS.items() for char in chars}


def in_256_colours(theme: Theme) -> Theme:
    """The theme for tmux and SSH. Rich would round each channel, which turns cream into pink."""
    if theme.ansi:
        return theme
    backgrounds = (str(theme.background), str(theme.surface))
    new_backgrounds = tuple(_as_shown(_nearest(each)) for each in backgrounds)

    def converted(value: str) -> str:
        if not value.startswith("#"):
            return value
        return _nearest(value, new_backgrounds if _is_readable(value, backgrounds) else ())

    changes: dict[str, Any] = {
        field.name: converted(value)
        for field in fields(theme)
        if isinstance(value := getattr(theme, field.name), str)
    }
    variables = {name: converted(value) for name, value in theme.variables.items()}
    return replace(theme, **changes, variables=variables)


@functools.cache
def _nearest(value: str, readable_on: tuple[str, ...] = ()) -> str:
    wanted, colours = rgb_to_lab(Color.parse(value)), _palette()
    by_distance = sorted(colours, key=lambda colour: math.dist(colours[colour], wanted))
    return next(colour for colour in by_distance if _is_readable(_as_shown(colour), readable_on))


def _is_readable(colour: str, backgrounds: tuple[str, ...]) -> bool:
    pairs = (sorted((_luminance(colour), _luminance(each))) for each in backgrounds)
    return all((light + 0.05) / (dark + 0.05) >= _MIN_CONTRAST for dark, light in pairs)


@functools.cache
def _luminance(colour: str) -> float:
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else math.pow((share + 0.055) / 1.055, 2.4)
        for share in Color.parse(colour).normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@functools.cache
def _palette() -> dict[str, Lab]:
    colours = [Color(*rgb) for rgb in itertools.product(_LEVELS, _LEVELS, _LEVELS)]
    colours += [Color(grey, grey, grey) for grey in range(10, 250, 10)]
    return {colour.hex: rgb_to_lab(Color.parse(_as_shown(colour.hex))) for colour in colours}


@functools.cache
def _as_shown(colour: str) -> str:
    """The colour that Rich sends for this one. It changes even the palette's own greys."""
    return Color.parse(colour).rich_color.downgrade(ColorSystem.EIGHT_BIT).get_truecolor().hex


class PaleTextFilter(LineFilter):
    """Keeps text readable in a terminal's own colours, whose background may be white.

    Pale colours stay for borders and charts, and behind black text. Other text loses them.
    """

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [piece for segment in segments for piece in _readable(segment)]


@functools.lru_cache(maxsize=1024)
def _readable(segment: Segment) -> list[Segment]:
    text, style, _ = segment
    if style is None or style.color is None or style.color.number not in _PALE:
        return [segment]
    if style.reverse:
        # Many terminals would turn a bold black into grey.
        on_colour = Style(color="black", bgcolor=style.color, reverse=False, bold=False)
        return [Segment(text, style + on_colour)]
    styles = cycle((style + Style(color="default"), style))
    pieces = map(Segment, _LINES_AND_BLOCKS.split(text), styles)
    return [piece for piece in pieces if piece.text]


@functools.lru_cache(maxsize=1024)
def _to_ascii(char: str) -> str:
    """As many ASCII characters as `char` is wide."""
    if char in _ASCII:
        return _ASCII[char]
    if "▀" <= char <= "▟" or "⠀" < char <= "⣿":  # the blocks and dots of a chart
        return "*"
    bare = unicodedata.normalize("NFKD", char)[0]
    return (bare if bare.isascii() else "?") * cell_len(char)


class AsciiFilter(LineFilter):
    """Replaces characters with ASCII on their way to the terminal."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(map(_to_ascii, segment.text)), segment.style, segment.control)
            for segment in segments
        ]
