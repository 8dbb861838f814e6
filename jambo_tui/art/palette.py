"""The colours of each theme, by the names that the style sheets use."""

from collections.abc import Mapping

Palette = Mapping[str, str]

MARKET: Palette = {
    "primary": "#e8a33d",
    "secondary": "#d06d44",
    "accent": "#ffd27a",
    "success": "#8fcf72",
    "warning": "#ffc14d",
    "error": "#f2705f",
    "foreground": "#f0e2c8",
    "background": "#1b1410",
    "surface": "#271d16",
    "panel": "#2e241c",
    "muted": "#b8a58b",
    "faint": "#968570",
    "trinket": "#ee92c8",
    "hide": "#cf9d66",
    "tea": "#7fc96c",
    "silk": "#93aefc",
    "fruit": "#fa7d4d",
    "salt": "#e4eef2",
    "ware": "#dcb86e",
    "awning": "#dcb86e",
    "person": "#6cc7cc",
    "animal": "#ee7868",
    "utility": "#b3c96a",
}

DAYLIGHT: Palette = {
    "primary": "#9e5200",
    "secondary": "#b04226",
    "accent": "#7a3c00",
    "success": "#2a7426",
    "warning": "#8f5b00",
    "error": "#b52f22",
    "foreground": "#33261a",
    "background": "#fbf3e1",
    "surface": "#f0e6d4",
    "panel": "#ead9b6",
    "muted": "#5f4f3a",
    "faint": "#72644e",
    "trinket": "#b0307f",
    "hide": "#85562a",
    "tea": "#297428",
    "silk": "#3553bd",
    "fruit": "#b83f08",
    "salt": "#566872",
    "ware": "#84600c",
    "awning": "#e3b95c",
    "person": "#0e7079",
    "animal": "#b53426",
    "utility": "#586f0f",
}

# Colours dark enough for text would make gold look like mud, and salt like coal.
DAYLIGHT_PICTURES: Palette = {
    "warning": "#e09b12",
    "salt": "#8fa5b2",
    "hide": "#a8713a",
    "fruit": "#e2601f",
}

# Every colour of text has a contrast of 7 or more, and no two wares share a hue.
HIGH_CONTRAST: Palette = {
    "primary": "#ffff00",
    "secondary": "#ff8787",
    "accent": "#00ffff",
    "success": "#00ff5f",
    "warning": "#ffd700",
    "error": "#ff8787",
    "foreground": "#ffffff",
    "background": "#000000",
    "surface": "#121212",
    "panel": "#262626",
    "muted": "#d0d0d0",
    "faint": "#a8a8a8",
    "trinket": "#ff87ff",
    "hide": "#ffff87",
    "tea": "#00ff5f",
    "silk": "#5fd7ff",
    "fruit": "#ff8700",
    "salt": "#ffffff",
    "ware": "#ffd700",
    "awning": "#ffffff",
    "person": "#87d7ff",
    "animal": "#ff8787",
    "utility": "#afff5f",
}

# The styles that are not named after their colour.
_COLOUR_NAMES = {"gold": "warning", "good": "success", "bad": "error", "wood": "hide"}


def colour_name(style: str) -> str:
    return _COLOUR_NAMES.get(style, style)
