"""The list of replays."""

import re

import pytest

from benchmarks.support.games import ANA, packed, record, unpacked, whole_game
from jambo_tui.paths import SAMPLE_REPLAYS
from jambo_tui.replay import Player, Recorder
from tests.ui.driving import using

SAMPLES = len(list(SAMPLE_REPLAYS.glob("*.jambo")))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "replays"


def save(folder, name, moves=(), **options):
    return record(folder, moves, seed=1, players=(ANA, Player(name, "greedy")), **options)


def listing(tmp_path, **options):
    return using(tmp_path, lambda session: session.open("replays"), **options)


def rivals(user):
    return re.findall(r"Ana vs (\S+)", user.text)


def marked(user):
    return next(line for line in user.lines if line.startswith("▸"))


async def test_a_new_user_can_watch_a_sample_but_not_delete_it(tmp_path, folder):
    async with listing(tmp_path) as user:
        await user.until(f"{SAMPLES} games")
        await user.press("d")
        assert user.notices == ["The samples are part of the program."]
        await user.press("enter")
        await user.until("Move 0 of")
        await user.press("q")
        assert "sample" in marked(user)
    assert not folder.exists()


async def test_games_come_newest_first_with_result_and_length(tmp_path, folder):
    finished = save(folder, "Old", whole_game(1)).replay.game_after()
    save(folder, "[b]New", ["end", "end"])
    own, other = (side["gold"] for side in finished.position()["players"])
    result = f"{'Lost' if finished.winner else 'Won'} {own}–{other}"
    async with listing(tmp_path) as user:
        await user.until("Ana vs")
        assert rivals(user) == ["[b]New", "Old"]
        assert re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d .* Unfinished +3 turns", marked(user))
        await user.press("down")
        assert re.search(f"{result} +{finished.turn} turns", marked(user))


async def test_the_filter_takes_words_in_any_order_and_escape_clears_it(tmp_path, folder):
    save(folder, "Quick", whole_game(1))
    save(folder, "Quick")
    save(folder, "Slow")
    async with listing(tmp_path) as user:
        await user.press("f")
        await user.type("UNFIN quick")
        assert rivals(user) == ["Quick"]
        assert f"1 of {3 + SAMPLES} games" in user.text
        await user.type("d")
        assert "No game fits" in user.text
        await user.press("enter", "enter", "d", "escape")
        assert len(rivals(user)) == 3


async def test_the_mouse_alone_filters_and_opens(tmp_path, folder):
    save(folder, "First", ["end"])
    save(folder, "Second")
    async with listing(tmp_path) as user:
        await user.click("Filter")
        await user.type("ana")
        assert "sample" not in user.text
        await user.click("First")
        assert "First" in marked(user)
        await user.click("First")
        await user.until("Move 0 of 1")
        await user.click("q back")
        await user.click("Filter")
        await user.click("esc clear")
        await user.until("sample")
        assert "Replays" in user.lines[0]


async def test_deleting_asks_first_and_says_that_the_statistics_stay(tmp_path, folder):
    counted = save(folder, "Counted", whole_game(1)).path
    seeded = save(folder, "Seeded", whole_game(1), fresh=False).path
    async with listing(tmp_path) as user:
        await user.press("d")
        assert "Delete this replay?" in user.text
        assert "statistics" not in user.text
        await user.press("enter")
        assert seeded.exists()
        await user.press("d", "y", "d")
        assert "statistics" in user.text
        await user.click("Delete it")
        await user.until(lambda: not (rivals(user) or counted.exists() or seeded.exists()))


async def test_a_game_that_is_open_elsewhere_is_not_deleted(tmp_path, folder):
    other_copy = Recorder.reopen(save(folder, "Busy").path)
    async with listing(tmp_path) as user:
        await user.press("d", "y")
        await user.until(lambda: user.notices)
        assert user.notices == ["Cannot delete: this game is open elsewhere."]
        assert rivals(user) == ["Busy"]
    other_copy.close()


async def test_bad_files_are_named_without_their_path_and_can_be_deleted(tmp_path, folder):
    illegal = save(folder, "Illegal").path
    illegal.write_bytes(packed([*unpacked(illegal.read_bytes()), "bid 3"]))
    (folder / "empty.jambo").touch()
    async with listing(tmp_path) as user:
        await user.press("enter")
        assert "move 1 does not fit the rules" in user.notices[0]
        await user.press("end", "enter", "d")
        assert "empty.jambo: the file is empty" in user.text
        assert tmp_path.name not in user.text + "".join(user.notices)
        await user.press("y")
        await user.until(lambda: list(folder.glob("*.jambo")) == [illegal])


async def test_a_long_list_is_read_in_full_and_scrolls(tmp_path, folder):
    oldest = save(folder, "Oldest").path
    oldest.rename(folder / "0.jambo")
    data = save(folder, "Copy").path.read_bytes()
    for number in range(150):
        (folder / f"copy-{number}.jambo").write_bytes(data)
    async with listing(tmp_path) as user:
        await user.until(f"{152 + SAMPLES} games")
        assert "Oldest" not in rivals(user)
        await user.click("▼")
        assert "▲" in user.text
        await user.press(*["right"] * 9)
        assert rivals(user)[-1] == "Oldest"


async def test_a_tall_window_charts_the_marked_game(tmp_path, folder):
    save(folder, "Older")
    save(folder, "Newer")
    async with listing(tmp_path, size=(140, 40)) as user:
        await user.until("━ Newer 20")
        await user.press("down")
        await user.until("━ Older 20")
