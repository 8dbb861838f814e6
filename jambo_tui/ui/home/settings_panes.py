"""The parts of the settings screen: a row for each setting, and some cards to try a theme on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from jambo_tui.settings import PACE_SECONDS, THEME_NAMES
from jambo_tui.ui.cards.card_art import Look, draw_card, width_for
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane


class Setting(NamedTuple):
    field: str  # of `Settings`
    key: str
    label: str
    choices: Sequence[object]  # none for the name, which is typed
    about: str


_SWITCH = (True, False)
_WORDS: Mapping[object, str] = {True: "on", False: "off"}
ROWS = (
    Setting("name", "n", "Name", (), "What new games and their replays call you."),
    Setting(
        "theme",
        "t",
        "Theme",
        THEME_NAMES,
        "Dark, light, your terminal's own colours, or bright on black.",
    ),
    Setting("pace", "p", "Pace", tuple(PACE_SECONDS), "How fast your opponent's moves are shown."),
    Setting(
        "ascii", "a", "ASCII only", _SWITCH, "For a font in which lines and blocks look broken."
    ),
    Setting(
        "confirmations",
        "c",
        "Confirmations",
        _SWITCH,
        "Ask before a sale or a win is given up.",
    ),
    Setting("tutor", "u", "Tutor", _SWITCH, "Against an AI, warn before a clearly bad move."),
    Setting("table_talk", "b", "Table talk", _SWITCH, "A rival makes a remark now and then."),
    Setting(
        "wait_on_trades",
        "w",
        "Wait on trades",
        _SWITCH,
        "Between two people, from the next game: wait for the other after every trade, so "
        "that nobody can tell who holds a Rain Maker.",
    ),
)
ROWS_ON_A_SERVER = (
    *ROWS,
    Setting("bell", "e", "Bell", _SWITCH, "Ring when it is your move, or someone sits down."),
    Setting("window_title", "i", "Window title", _SWITCH, "Say so in the window's title."),
)
_VALUE_COLUMN = 22
_VALUE_WIDTH = 12
_SAMPLES = (
    ("hide-tea-silk", Look("1", selected=True, owned=("tea", "silk"))),
    ("well", Look("2", fresh=True)),
    ("dancer", Look("3")),
    ("lion", Look("4")),
    ("trinket-fruit-salt", Look("5", playable=False, owned=())),
)


class SettingTarget(NamedTuple):
    """The target of a click. One on a row's label has no value."""

    row: Setting
    value: object = None


class SettingRows(Pane):
    def __init__(self, rows: Sequence[Setting]) -> None:
        super().__init__()
        self._settings = rows
        self.marked = rows[0]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._settings)

    def paint(self, canvas: Canvas) -> None:
        for y, row in enumerate(self._settings):
            is_marked, current = row is self.marked, getattr(self.app.settings, row.field)
            canvas.text(0, y, "▸" if is_marked else "", "accent strong")
            canvas.text(2, y, row.key, "key")
            canvas.text(4, y, f" {row.label} ", "primary chip" if is_marked else "")
            canvas.add_hit_region(Region(0, y, canvas.width, 1), SettingTarget(row))
            if not row.choices:
                canvas.text(_VALUE_COLUMN, y, current, "strong")
            for place, value in enumerate(row.choices):
                mark, style = ("●", "accent strong") if value == current else ("○", "muted")
                x = _VALUE_COLUMN + _VALUE_WIDTH * place
                end = canvas.text(x, y, f"{mark} {_WORDS.get(value, value)}", style)
                region = Region(x, y, max(_VALUE_WIDTH, end - x), 1)
                canvas.add_hit_region(region, SettingTarget(row, value))


class SampleHand(Pane):
    """Shows what a theme does to the cards."""

    def paint(self, canvas: Canvas) -> None:
        if canvas.height < 5:
            return
        width = min(width_for(canvas.height), canvas.width // len(_SAMPLES))
        left = (canvas.width - width * len(_SAMPLES)) // 2
        for place, (card, look) in enumerate(_SAMPLES):
            draw_card(canvas, Region(left + place * width, 0, width, canvas.height), card, look)
