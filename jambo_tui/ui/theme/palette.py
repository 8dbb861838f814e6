"""A theme for a terminal with 256 colours, which is what tmux and SSH usually have."""

import functools
import itertools
import math
from dataclasses import fields, replace
from typing import Any

from rich.color import ColorSystem
from textual.color import Color, Lab, rgb_to_lab
from textual.theme import Theme

_LEVELS = (0, 95, 135, 175, 215, 255)
_LEAST_CONTRAST = 4.5  # what WCAG asks of text


def in_256_colours(theme: Theme) -> Theme:
    """Left to itself, Rich rounds each channel, which turns cream into pink."""
    if theme.ansi:
        return theme
    grounds = (str(theme.background), str(theme.surface))
    new_grounds = tuple(_as_shown(_nearest(ground)) for ground in grounds)

    def converted(value: str) -> str:
        if not value.startswith("#"):
            return value
        return _nearest(value, new_grounds if _is_readable(value, grounds) else ())

    changes: dict[str, Any] = {
        field.name: converted(value)
        for field in fields(theme)
        if isinstance(value := getattr(theme, field.name), str)
    }
    variables = {name: converted(value) for name, value in theme.variables.items()}
    return replace(theme, **changes, variables=variables)


@functools.cache
def _nearest(value: str, readable_on: tuple[str, ...] = ()) -> str:
    wanted, palette = rgb_to_lab(Color.parse(value)), _palette()
    by_distance = sorted(palette, key=lambda colour: math.dist(palette[colour], wanted))
    return next(colour for colour in by_distance if _is_readable(_as_shown(colour), readable_on))


def _is_readable(colour: str, grounds: tuple[str, ...]) -> bool:
    pairs = (sorted((_luminance(colour), _luminance(ground))) for ground in grounds)
    return all((light + 0.05) / (dark + 0.05) >= _LEAST_CONTRAST for dark, light in pairs)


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
    """Rich moves even a grey of the palette to another."""
    return Color.parse(colour).rich_color.downgrade(ColorSystem.EIGHT_BIT).get_truecolor().hex
