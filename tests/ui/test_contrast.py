"""Text is readable: by WCAG's measure of contrast, in every theme and at every colour depth."""

import pytest
from rich.color import ColorSystem
from textual.color import Color

from jambo_tui.engine.core.wares import WARES
from jambo_tui.settings import THEME_NAMES
from jambo_tui.ui.theme import THEMES, in_256_colours
from tests.ui.driving import game, position, using

OUR_THEMES = [theme for theme in THEMES if not theme.ansi]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
XTERM_COLOURS = [
    *(BLACK, (205, 0, 0), (0, 205, 0), (205, 205, 0)),
    *((0, 0, 238), (205, 0, 205), (0, 205, 205), (229, 229, 229)),
]


def contrast(first, second):
    def luminance(rgb):
        shares = [value / 255 for value in rgb]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted((luminance(first), luminance(second)))
    return (light + 0.05) / (dark + 0.05)


def test_the_measure_gives_the_known_values():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast(XTERM_COLOURS[3], WHITE) == pytest.approx(1.7, abs=0.01)


def test_every_theme_can_be_chosen():
    assert tuple(theme.name for theme in THEMES) == THEME_NAMES


@pytest.mark.parametrize("depth", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT])
@pytest.mark.parametrize("theme", OUR_THEMES, ids=lambda theme: theme.name)
def test_every_colour_of_text_is_readable_on_both_backgrounds(theme, depth):
    def shown(colour):
        return Color.parse(colour).rich_color.downgrade(depth).get_truecolor()

    theme = in_256_colours(theme) if depth is ColorSystem.EIGHT_BIT else theme
    roles = ("primary", "secondary", "accent", "success", "warning", "error", "foreground")
    inks = {role: getattr(theme, role) for role in roles} | theme.variables
    del inks["awning"]  # a picture, never text
    least = 7 if theme.name == "high-contrast" else 4.5
    for name, ink in inks.items():
        for ground in (theme.background, theme.surface):
            assert contrast(shown(ink), shown(ground)) >= least, name
    assert len({shown(inks[ware.name]) for ware in WARES}) == len(WARES)


async def text_on_a_tour(folder, theme):
    """Each piece of text with its style: on a table, in a notice, a dialog and a text field."""
    me = {
        "hand": "tea-tea-silk all-six dancer lion well",
        "wares": " ".join(w.name for w in WARES[:5]),
    }
    start, seen = position(me, {"wares": "salt"}, phase="playing"), set()
    async with using(folder, game(position=start), size=(120, 35), theme=theme) as user:
        user.app.warn("A notice")
        for key in ("1", "q", "q", "s", "n", "x", "left"):
            await user.press(key)
            pieces = (segment for strip in user.strips for segment in strip)
            seen |= {piece[:2] for piece in pieces if any(map(str.isalnum, piece.text))}
    assert {"TEA", "Settings", "x"} <= {text.strip() for text, _ in seen}
    return seen


@pytest.mark.parametrize(
    ("theme", "depth"), [("market", ColorSystem.TRUECOLOR), ("daylight", ColorSystem.EIGHT_BIT)]
)
async def test_the_text_on_the_screens_is_readable(tmp_path, monkeypatch, theme, depth):
    if depth is ColorSystem.EIGHT_BIT:
        monkeypatch.delenv("COLORTERM")
    for text, style in await text_on_a_tour(tmp_path, theme):
        sent = (each.downgrade(depth).get_truecolor() for each in (style.color, style.bgcolor))
        assert contrast(*sent) >= 4.5, (text, style)


async def test_the_terminals_own_colours_are_readable_on_light_and_dark(tmp_path, monkeypatch):
    monkeypatch.delenv("COLORTERM")
    monkeypatch.setenv("TERM", "xterm")
    for text, style in await text_on_a_tour(tmp_path, "market"):
        ink, ground = (
            None if each is None or each.is_default else XTERM_COLOURS[each.number]
            for each in (style.color, style.bgcolor)
        )
        for own_ink, own_ground in ((BLACK, WHITE), (WHITE, BLACK)):
            least = 4.5 if ink and ground else 3
            assert contrast(ink or own_ink, ground or own_ground) >= least, (text, style)
