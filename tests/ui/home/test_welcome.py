import subprocess
import sys

import pytest

from jambo_tui.settings import SettingsFile, tidy_text
from tests.ui.driving import using

INVITATION = "to give your name"


def saved_name(folder):
    return SettingsFile(folder / "settings.json").current.name


async def test_a_name_is_typed_on_the_menu_and_its_letters_open_nothing(tmp_path):
    async with using(tmp_path, name="Player") as user:
        await user.click(INVITATION)
        await user.type(" quentin  [b]")
        await user.press("enter")
        assert "Jambo, quentin [b]!" in user.text
        assert INVITATION not in user.text
        await user.press("s")
        assert "Confirmations" in user.text
    assert saved_name(tmp_path) == "quentin [b]"


@pytest.mark.parametrize("keys", [[], ["a", "x", "escape"], ["a", "enter"], ["a", "x", "tab"]])
async def test_the_invitation_is_never_in_the_way(tmp_path, keys):
    async with using(tmp_path, name="Player") as user:
        await user.press(*keys)
        assert INVITATION in user.text
        await user.press("enter")
        assert "Dummy" in user.text
        assert INVITATION not in user.text
    assert saved_name(tmp_path) == "Player"


async def test_a_name_from_the_settings_ends_the_invitation(tmp_path):
    async with using(tmp_path, name="Player") as user:
        await user.press("s", "n", "B", "o", "enter", "escape")
        assert "Jambo, Bo!" in user.text
        assert INVITATION not in user.text


async def test_the_whole_menu_shows_at_every_size_and_cards_fill_the_room(tmp_path):
    async with using(tmp_path, name="Player", tutorial_offered=False) as user:
        for size, cards in (((80, 24), 0), ((120, 35), 2), ((160, 45), 2), ((200, 55), 4)):
            await user.resize(*size)
            await user.until(lambda cards=cards: user.text.count("╭") == cards)
            for text in ("New to Jambo", "═", "or a friend", "Quit", INVITATION, "Dorn"):
                assert text in user.text


def test_the_invisible_joiners_in_a_name_leave_no_question_mark():
    assert tidy_text("علی\N{ZERO WIDTH NON-JOINER}رضا") == "علیرضا"


def test_the_menu_does_not_wait_for_pydantic():
    script = """
import sys
from jambo_tui.app.local import LocalSession
from jambo_tui.paths import Home
from jambo_tui.ui.app import JamboApp

async def look(pilot):
    await pilot.pause()
    pilot.app.exit([strip.text for strip in pilot.app.screen._compositor.render_strips()])

app = JamboApp(LocalSession(Home.of_user()))
lines = app.run(headless=True, size=(80, 24), auto_pilot=look)
assert any("Jambo, Player!" in line for line in lines)
assert "pydantic" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
