"""The colours of each theme. `styles/inks.tcss` says what is drawn in which."""

from textual.theme import BUILTIN_THEMES, Theme

MARKET = Theme(
    name="market",
    primary="#e8a33d",
    secondary="#c8643c",
    accent="#ffd27a",
    success="#8fcf72",
    warning="#ffc14d",
    error="#f2705f",
    foreground="#f0e2c8",
    background="#1b1410",
    surface="#271d16",
    panel="#2e241c",
    variables={
        "muted": "#ad9a80",
        "faint": "#6b5a48",
        "trinket": "#ee92c8",
        "hide": "#cf9d66",
        "tea": "#7fc96c",
        "silk": "#93aefc",
        "fruit": "#fa7d4d",
        "salt": "#e4eef2",
        "ware": "#dcb86e",
        "person": "#6cc7cc",
        "animal": "#ee7868",
        "utility": "#b3c96a",
    },
)

DAYLIGHT = Theme(
    name="daylight",
    dark=False,
    primary="#a85a00",
    secondary="#b8472a",
    accent="#7a3c00",
    success="#2a7426",
    warning="#9a6200",
    error="#b52f22",
    foreground="#33261a",
    background="#fbf3e1",
    surface="#f3e6cb",
    panel="#ead9b6",
    variables={
        "muted": "#76644c",
        "faint": "#bba887",
        "trinket": "#b0307f",
        "hide": "#85562a",
        "tea": "#2c7a2b",
        "silk": "#3553bd",
        "fruit": "#c9490f",
        "salt": "#566872",
        "ware": "#8d6710",
        "person": "#0e7079",
        "animal": "#b53426",
        "utility": "#586f0f",
    },
)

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
        "person": "ansi_cyan",
        "animal": "ansi_red",
        "utility": "ansi_green",
    },
)

THEMES = (MARKET, DAYLIGHT, TERMINAL)
