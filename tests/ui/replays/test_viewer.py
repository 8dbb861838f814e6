"""Stepping through a replay, and playing on from it."""

import re

import pytest

from benchmarks.support.games import ANA, BEN, record, whole_game
from jambo_tui.replay import Cursor, Player, load
from jambo_tui.ui.replays.viewer import ViewerScreen
from tests.ui.driving import position, using

SECRET = position({"hand": "drums"}, {"hand": "psychic"}, deck="dancer well")
DRAWING = ["end", "draw", "keep dancer", "end"]
DUMMY = Player("Dummy", "dummy")


def viewing(folder, recorder, **options):
    return using(folder, lambda app: app.view(recorder.replay, recorder.path), **options)


def move(user):
    return int(re.search(r"Move (\d+) of", user.text)[1])


def forks(user):
    return [load(path) for path in user.app.home.replays.glob("*.jambo")]


@pytest.fixture
def whole():
    return record(None, whole_game(1), seed=1)


@pytest.fixture
def unfinished():
    return record(None, DRAWING, position=SECRET)


async def test_keys_go_by_move_by_turn_and_to_either_end(tmp_path, whole):
    cursor = Cursor(whole.replay)
    async with viewing(tmp_path, whole) as user:
        opening = user.text
        for keys, number in [
            ("left", 0),
            ("right right left", 1),
            ("down down", cursor.start_of(3)),
            ("right up", cursor.start_of(3)),
            ("up", cursor.start_of(2)),
            ("t 1 9 backspace 2 enter", cursor.start_of(12)),
            ("5 escape", cursor.start_of(12)),
            ("9 9 9 enter", cursor.last),
            ("f l right", cursor.last),
        ]:
            await user.press(*keys.split())
            assert move(user) == number, keys
        assert "wins with" in user.text
        await user.press("f")
        assert user.text == opening


async def test_the_mouse_alone_goes_anywhere(tmp_path, whole):
    cursor = Cursor(whole.replay)
    async with viewing(tmp_path, whole) as user:
        await user.click("l last")
        assert move(user) == cursor.last
        track = re.search("━+●", user.lines[22])
        await user.click_at((track.start() + track.end()) // 2, 22)
        assert move(user) == pytest.approx(cursor.last / 2, abs=cursor.last / 20)
        await user.click("↓ turn")
        await user.click("→ move")
        await user.click("── Turn", last=True)
        assert move(user) == cursor.start_of(int(re.search(r"t turn +(\d+)", user.text)[1]))
        await user.click("g chart")
        await user.click("turn 1 ─")
        await user.click("g chart")
        assert 0 < move(user) < cursor.last / 10
        await user.click("? keys")
        await user.click("First move")
        await user.until("Move 0 of")


async def test_autoplay_runs_at_the_chosen_speed_and_stops_for_a_key_or_the_end(tmp_path, whole):
    async with viewing(tmp_path, whole) as user:
        await user.press(*["plus"] * 9, "space")
        assert "16×" in user.text
        await user.until(lambda: move(user) >= 3)
        await user.press("left")
        stopped_at = move(user)
        await user.pilot.pause(0.2)
        assert move(user) == stopped_at
        await user.press("l", "left", "left", "space")
        await user.until("wins with")
        assert "space auto" in user.text


async def test_the_chart_follows_the_cursor(tmp_path, whole):
    cursor = Cursor(whole.replay)
    async with viewing(tmp_path, whole, size=(140, 40)) as user:
        columns = []
        for key, (first, second) in [("f", (20, 20)), ("l", cursor.gold_series[-1])]:
            await user.press(key)
            assert f"━ Ana {first}  ━ Greedy {second}" in user.text
            columns.append(user.lines[-3].index("▲"))
        assert columns[1] - columns[0] > 50


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_a_finished_game_is_seen_from_either_side_or_open(tmp_path, unfinished, size):
    unfinished.resign(0)
    async with viewing(tmp_path, unfinished, size=size) as user:
        await user.press("l")
        for key, seen in [
            ("l", {"Drums"}),
            ("s", {"Psychic", "Dancer"}),
            ("a", {"Drums", "Psychic", "Dancer"}),
            ("s", {"Drums", "Psychic", "Dancer"}),
            ("a", {"Drums"}),
        ]:
            await user.press(key)
            await user.pilot.pause()
            assert set(re.findall("Drums|Psychic|Dancer", user.text)) == seen, key


@pytest.mark.parametrize("key", ["s", "a"])
async def test_an_unfinished_game_keeps_its_secrets_until_confirmed(tmp_path, unfinished, key):
    async with viewing(tmp_path, unfinished) as user:
        await user.press(key, "enter")
        for _ in DRAWING:
            await user.press("right")
            assert not re.search("Psychic|Dancer", user.text)
        await user.press(key, "y")
        await user.until("Psychic")
        assert move(user) == len(DRAWING)


async def test_a_live_game_between_people_can_be_neither_opened_nor_played_on(tmp_path):
    live = record(
        None, DRAWING, position=SECRET, kind="online", players=(ANA, Player("B", None, "b"))
    )
    async with viewing(tmp_path, live) as user:
        for key in "asp":
            await user.press(key)
            assert isinstance(user.app.screen, ViewerScreen)
            assert "has no result" in user.notices[0]
        assert "Psychic" not in user.text


async def test_an_unfinished_game_at_one_keyboard_shows_no_hand(tmp_path):
    shared = record(None, DRAWING, position=SECRET, kind="hotseat", players=(ANA, BEN))
    async with viewing(tmp_path, shared) as user:
        await user.press("l", "p")
        assert "hidden cards?" in user.text
        assert not re.search("Drums|Psychic|Dancer", user.text)


async def test_the_dummy_steps_card_by_card(tmp_path):
    solo = record(None, whole_game(2, "solo"), seed=2, variant="solo", players=(ANA, DUMMY))
    async with viewing(tmp_path, solo, size=(100, 45)) as user:
        await user.press("down")
        for flips in (1, 2):
            await user.press("right")
            log = "\n".join(line[64:] for line in user.lines)
            assert log.count("Dummy flips") == flips
        await user.press("p")
        assert "1  Dummy" in user.text
        assert "Greedy" not in user.text


async def test_any_card_can_be_read_without_leaving_the_move(tmp_path):
    recorder = record(None, ["end"], position=position({"hand": "drums psychic"}))
    async with viewing(tmp_path, recorder) as user:
        await user.press("tab")
        first = re.search(r"(Drums|Psychic)\. ", user.text)[1]
        await user.press("right")
        assert {first, re.search(r"(Drums|Psychic)\. ", user.text)[1]} == {"Drums", "Psychic"}
        assert move(user) == 0
        await user.press("escape", "right")
        assert move(user) == 1


async def test_playing_on_takes_the_side_shown_and_leaves_the_original(tmp_path):
    original = record(tmp_path / "elsewhere", whole_game(1), seed=1)
    before, cursor = original.path.read_bytes(), Cursor(original.replay)
    cursor.seek(cursor.start_of(4))
    async with viewing(tmp_path, original) as user:
        await user.press("l", "p")
        assert "Step back" in user.notices[0]
        await user.press("4", "enter", "s", "p")
        await user.click("Random")
        await user.until("Your turn")
        (fork,) = forks(user)
    assert fork.players == (Player("Random", "random"), Player("Ada"))
    assert fork.game_after().position() == cursor.game().position()
    assert not fork.header.fresh
    assert original.path.read_bytes() == before


@pytest.mark.parametrize("keys", [["l"], ["l", "a", "y"]], ids=["unseen", "revealed"])
async def test_playing_on_from_an_unfinished_game_redeals(tmp_path, unfinished, keys):
    async with viewing(tmp_path, unfinished) as user:
        await user.press(*keys, "p")
        assert "afresh" in user.text
        await user.click("Random")
        await user.until("Your turn")
        (fork,) = forks(user)
    was, now = unfinished.replay.game_after().position(), fork.game_after().position()
    assert now["players"][0] == was["players"][0]
    assert now["deck"] != was["deck"]


async def test_a_file_cut_short_opens_with_a_notice(tmp_path):
    path = record(tmp_path, DRAWING, position=SECRET).path
    path.write_bytes(path.read_bytes()[:-2])
    async with using(tmp_path, lambda app: app.view(load(path), path)) as user:
        assert user.notices == ["The file is cut short after move 3."]
        assert "Move 0 of 3" in user.text


@pytest.mark.parametrize("moves", [[], DRAWING])
async def test_the_shortest_games_and_odd_names_are_drawn_in_ascii(tmp_path, moves):
    players = Player("[b]x[/b]"), Player("世" * 40, "greedy")
    recorder = record(None, moves, position=SECRET, players=players)
    async with viewing(tmp_path, recorder, ascii=True) as user:
        await user.press("space", "l", "g")
        await user.until("* [b]x[/b] 2")
        assert user.text.isascii()


async def test_a_subclass_adds_a_key_notes_and_marks(tmp_path, whole):
    class Annotated(ViewerScreen):
        BINDINGS = (("n", "remark"),)

        def action_remark(self):
            self.seek(40)

        def notes(self, scene):
            return [[(f"A remark on move {self.cursor.number}", "")]]

    def opening(app):
        screen = Annotated(whole.replay)
        screen.timeline.marks = {90: ("!", "bad")}
        app.push_screen(screen)

    async with using(tmp_path, opening) as user:
        await user.press("n")
        assert "A remark on move 40" in user.text
        await user.click("!", below=22)
        assert move(user) == 90


@pytest.mark.parametrize("plain", [False, True])
async def test_sixty_gold_is_charted_at_the_level_marked_sixty(tmp_path, plain):
    recorder = record(None, ["draw"], position=position({"gold": 20}, {"gold": 60}))
    async with viewing(tmp_path, recorder, ascii=plain) as user:
        await user.press("g")
        for size in [(80, 24), (80, 31), (140, 40)]:
            await user.resize(*size)
            await user.until(lambda: re.search(r"^[│|]  60 [▀▄o▝▗]{20}", user.text, re.MULTILINE))
