"""Keys that arrive together, as over a slow link, and keys typed with Caps Lock on."""

import asyncio

import pytest
from textual import events
from textual.keys import key_to_character

from benchmarks.support.games import record
from jambo_tui.app.viewer import Viewer
from jambo_tui.controller.key_guard import REACTION_SECONDS, now
from jambo_tui.ui.terminal import Burst
from tests.ui.driving import using


async def type_ahead(user, keys):
    for key in keys.split():
        user.app.post_message(events.Key(key, key_to_character(key)))
    await user.rest()
    await user.rest()


def viewer(session):
    session.open(Viewer(session, record(None, ["end"] * 14, seed=1).replay))


@pytest.mark.parametrize("opening", [viewer, lambda session: session.open("settings")])
async def test_a_key_typed_at_a_screen_that_closes_does_not_reach_the_next(tmp_path, opening):
    async with using(tmp_path, opening) as user:
        await type_ahead(user, "q q q")
        assert user.app.return_code is None
        assert "against a rival" in user.text


async def test_a_dialog_takes_no_key_that_was_typed_before_it_and_passes_none_on(tmp_path):
    async with using(tmp_path, viewer) as user:
        await type_ahead(user, "question_mark l")
        assert "The viewer's keys" in user.text
        await user.press("right")
        await type_ahead(user, "escape escape")
        assert "Move 0 of" in user.text
        assert "The viewer's keys" not in user.text


@pytest.mark.parametrize(("page", "key"), [("n", "s"), ("p", "f")], ids=["seed", "filter"])
async def test_letters_that_arrive_with_a_fields_key_are_typed_in_order(tmp_path, page, key):
    async with using(tmp_path) as user:
        await user.press(page)
        await type_ahead(user, f"{key} q 1 x backspace d")
        assert "q1d" in user.text


async def test_a_search_keeps_its_order(tmp_path):
    async with using(tmp_path) as user:
        await user.press("r")
        await type_ahead(user, "slash m e x backspace r")
        assert "Search: mer " in user.text
        await type_ahead(user, "x backspace c h down enter k")
        assert "Search: merch " in user.text
        assert "Traveling Merchant · " in user.text


async def test_a_name_keeps_its_order(tmp_path):
    async with using(tmp_path) as user:
        await user.press("s")
        await type_ahead(user, "n B x backspace o enter t")
        assert (user.app.settings.name, user.app.settings.theme) == ("Bo", "daylight")


@pytest.mark.parametrize(("typed_after", "name"), [(-60, "Ada"), (0, "Bo")])
async def test_enter_in_a_burst_counts_from_when_it_arrived(tmp_path, typed_after, name):
    async with using(tmp_path) as user:
        await user.press("s", "n")
        user.app.debounce()
        await asyncio.sleep(2 * REACTION_SECONDS)
        user.send(Burst("Bo\r"), after=typed_after)
        await user.rest()
        await user.rest()
        assert user.app.settings.name == name


async def test_a_turn_is_typed_in_order_and_any_other_key_only_cancels(tmp_path):
    async with using(tmp_path, viewer) as user:
        await type_ahead(user, "9 x 7 q t 1 5 backspace 2 enter")
        assert "turn 12 of" in user.text


async def test_the_viewer_takes_only_the_way_out_in_a_window_too_small(tmp_path):
    async with using(tmp_path, viewer, size=(60, 20)) as user:
        await user.press("right", "escape")
        await user.resize(80, 24)
        assert "Move 0 of" in user.text
        await user.resize(60, 20)
        await user.press("q")
        await user.resize(80, 24)
        assert "against a rival" in user.text


async def test_caps_lock_changes_no_key(tmp_path):
    async with using(tmp_path, viewer) as user:
        await user.press("question_mark", "L")
        await user.until("Move 14 of 14")
        await user.press("F")
        assert "Move 0 of 14" in user.text
        await user.press("Q", "R", "M")
        assert "It flips a ware card" in user.text
        await user.press("M", "S", "T")
        assert user.app.settings.theme == "daylight"


def click_on(user, x, y, after=0):
    for kind in (events.MouseDown, events.MouseUp):
        user.send(kind(None, x, y, 0, 0, 1, False, False, False, x, y), after)


@pytest.mark.parametrize("together", [True, False], ids=["together", "once it is open"])
async def test_a_double_click_opens_one_page_and_chooses_nothing_on_it(tmp_path, together):
    async with using(tmp_path) as user:
        y = next(y for y, line in enumerate(user.lines) if "Rivals" in line)
        x, first = user.lines[y].index("Rivals"), now()
        click_on(user, x, y)
        if not together:
            await user.until("next for you")
        click_on(user, x, y, after=first + 0.2 - now())
        await user.until("next for you")
        await user.rest()
        await user.press("escape")
        await user.until("against a rival")
        assert not list(user.app.session.home.replays.glob("*.jambo"))


async def test_a_form_keeps_each_text_until_it_is_submitted(tmp_path):
    async with using(tmp_path) as user:
        await user.press("n", "a", "f", "B", "o", "tab", "s", "1", "tab", "s", "3", "7", "tab", "s")
        assert "enter start  tab done" in user.text
        await user.press("enter")
        assert [player.name for player in user.replay.players if player.name != "Ada"] == ["Bo"]
        assert user.replay.header.seed == 37
