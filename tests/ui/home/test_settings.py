import json
from functools import partial

import pytest

from jambo_tui.settings import Settings, SettingsFile
from jambo_tui.ui.app import JamboApp
from tests.ui.driving import game, using

WRITTEN = (
    '{\n "name": "Zoë",\n "theme": "daylight",\n "table_talk": false,\n "wait_on_trades": true\n}\n'
)
MEANT = Settings(name="Zoë", theme="daylight", table_talk=False)


def saved(folder):
    return SettingsFile(folder / "settings.json").current


def file_with(folder, data):
    path = folder / "settings.json"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return SettingsFile(path)


def colours(user):
    return [[(part.text, part.style.color) for part in strip.simplify()] for strip in user.strips]


@pytest.mark.parametrize(
    "data",
    [
        WRITTEN.encode("utf-8-sig"),
        WRITTEN.encode("utf-16"),
        WRITTEN.replace("\n", "\r\n"),
        WRITTEN.replace("ë", "e\N{COMBINING DIAERESIS}"),
        '{"Name": " Zoë ", "THEME": "Daylight", "Table talk": "No", "Wait on trades": "Yes"}',
        '{"name": "Zoë", "theme": "daylight", "tableTalk": 0}',
    ],
)
def test_a_file_is_read_as_people_save_it(tmp_path, data):
    file = file_with(tmp_path, data)
    assert (file.current, file.problem) == (MEANT, None)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "the file is empty"),
        ('{"name": "Zo', "not valid JSON at line 1, column 10"),
        ('{"name": "Zoë",\n}', "comma"),
        ('// mine\n{"name": "Zoë"}', "JSON has no comments"),
        ("{“name”: “Zoë”}", "straight double quotes"),
        (WRITTEN.encode("cp1252"), "not saved as UTF-8"),
        ("[]", "should hold an object"),
        (
            '{"theme": "pink"}',
            'theme should be one of market, daylight, terminal, high-contrast, not "pink"',
        ),
        ('{"ascii": null}', "ascii should be true or false, not null"),
        ('{"name": ""}', "name should be a text of 1 to 20 characters"),
        ('{"colour\\u001b": 1}', "is not a setting"),
        ('{"pace": "slow", "Pace": "fast"}', "pace is given twice"),
    ],
)
def test_a_damaged_file_has_its_fault_named_and_is_never_written(tmp_path, data, cause):
    file = file_with(tmp_path, data)
    before = file.path.read_bytes()
    assert cause in file.problem
    assert file.problem.isprintable()
    assert file.change(pace="instant") == file.problem
    assert (file.current.pace, file.path.read_bytes()) == ("instant", before)


def test_once_a_file_is_mended_it_takes_the_changes_made_meanwhile(tmp_path):
    file = file_with(tmp_path, '{"name": "Bo", "theme": "pink", "pace": "slow"}')
    assert file.current.name == "Bo"
    file.change(pace="fast")
    file.path.write_text('{"name": "Cy", "pace": "slow"}', encoding="utf-8")
    assert file.change(ascii=True) is None
    assert saved(tmp_path) == Settings(name="Cy", pace="fast", ascii=True)


def test_changes_that_cannot_be_saved_last_until_the_end(tmp_path):
    (tmp_path / "blocked").touch()
    file = SettingsFile(tmp_path / "blocked" / "settings.json")
    file.change(name="Bo")
    assert "could not be saved" in file.change(pace="fast")
    assert file.current == Settings(name="Bo", pace="fast")


def test_two_programs_keep_each_others_changes(tmp_path):
    first, second = (SettingsFile(tmp_path / "settings.json") for _ in range(2))
    first.change(name="Bo")
    second.change(pace="fast")
    assert saved(tmp_path) == Settings(name="Bo", pace="fast")
    assert [path.name for path in tmp_path.iterdir()] == ["settings.json"]


async def test_each_row_is_a_setting_with_a_key_of_its_own(tmp_path):
    async with using(tmp_path, lambda session: session.open("settings")) as user:
        name, *options = user.app.session.stack[-1].page().fields
    assert all(option.current.value == option.value for option in options)
    assert len({field.key for field in (name, *options)} - {"q"}) == len(options) + 1


async def test_every_setting_by_keys(tmp_path):
    async with using(tmp_path) as user:
        await user.press("s", "enter")
        await user.type("[b]Q  tx")
        await user.press("backspace", "enter", "down", "right", "down", "left", "a", "c", "u")
        assert "[b]Q t" in user.text
        assert user.text.isascii()
        await user.press("escape")
        assert "New game" in user.text
    changed = saved(tmp_path)
    assert (changed.name, changed.theme, changed.pace) == ("[b]Q t", "daylight", "fast")
    assert (changed.ascii, changed.confirmations, changed.tutor) == (True, False, True)


async def test_by_mouse(tmp_path):
    async with using(tmp_path) as user:
        await user.click("More")
        await user.click("Settings")
        await user.click("Ada")
        await user.type("Bo")
        await user.click("slow")
        await user.click("○ off")
        await user.click("esc back")
        assert "New game" in user.text
    changed = saved(tmp_path)
    assert (changed.name, changed.pace, changed.confirmations) == ("Bo", "slow", False)


async def test_escape_or_a_blank_keeps_the_old_name(tmp_path):
    async with using(tmp_path) as user:
        await user.press("s", "n", "x", "escape", "n", "space", "enter")
        assert "Ada" in user.text
    assert saved(tmp_path).name == "Ada"


async def test_the_app_can_refuse_a_name(tmp_path):
    async with using(tmp_path) as user:
        await user.press("s", "n")
        await user.type("B" * 21)
        await user.press("enter")
        assert "A name has at most 20 characters." in user.text
        assert user.app.settings.name == "Ada"
        await user.press("backspace", "enter")
        assert "at most" not in user.text
    assert saved(tmp_path).name == "B" * 20


async def test_a_new_theme_looks_as_if_it_had_always_been_set(tmp_path, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)

    async def settings_and_table(user):
        await user.pilot.pause()
        settings = colours(user)
        await user.press("escape")
        await user.pilot.pause()
        return settings, colours(user)

    async with using(tmp_path, game()) as user:
        dark = colours(user)
        await user.press("q", "s", "t")
        changed = await settings_and_table(user)
    async with using(tmp_path, game()) as user:
        await user.press("q", "s", "down")
        assert await settings_and_table(user) == changed
    assert changed[1] != dark


async def test_a_damaged_file_gives_a_notice_and_the_screen_still_works(tmp_path):
    data = json.dumps({"theme": "[pink]"})
    file = file_with(tmp_path, data)
    async with using(tmp_path) as user:
        assert "[pink]" in user.notices[0]
        await user.press("s", "p")
        assert "● fast" in user.text
        assert '"[pink]"' in user.text
    assert file.path.read_text(encoding="utf-8") == data


async def test_settings_that_the_terminal_overrides_are_not_offered(tmp_path, monkeypatch):
    async with using(tmp_path, ascii=True) as user:
        await user.press("s")
        assert "Theme" in user.text
        assert "ASCII only" in user.text
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("tests.ui.driving.JamboApp", partial(JamboApp, ascii_only=True))
    async with using(tmp_path) as user:
        await user.press("s")
        assert "Pace" in user.text
        assert "Theme" not in user.text
        assert "ASCII only" not in user.text
