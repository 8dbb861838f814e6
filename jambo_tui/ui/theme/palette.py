"""A theme for a terminal with 256 colours, which is what tmux and SSH usually have."""

import functools
import itertools
import math
from dataclasses import fields, replace
from typing import Any

from textual.color import Color, Lab, rgb_to_lab
from textual.theme import Theme

_LEVELS = (0, 95, 135, 175, 215, 255)


def in_256_colours(theme: Theme) -> Theme:
    """Left to itself, Rich rounds each channel, which turns cream into pink."""
    changes: dict[str, Any] = {
        field.name: _nearest(value)
        for field in fields(theme)
        if isinstance(value := getattr(theme, field.name), str)
    }
    variables = {name: _nearest(value) for name, value in theme.variables.items()}
    return replace(theme, **changes, variables=variables)


@functools.cache
def _nearest(value: str) -> str:
    if not value.startswith("#"):
        return value
    wanted, palette = rgb_to_lab(Color.parse(value)), _palette()
    return min(palette, key=lambda colour: math.dist(palette[colour], wanted))


@functools.cache
def _palette() -> dict[str, Lab]:
    colours = [Color(*rgb) for rgb in itertools.product(_LEVELS, _LEVELS, _LEVELS)]
    colours += [Color(grey, grey, grey) for grey in range(8, 239, 10)]
    return {colour.hex: rgb_to_lab(colour) for colour in colours}
