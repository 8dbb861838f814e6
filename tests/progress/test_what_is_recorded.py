"""Whatever is said of a rating, a daily try or a saved game is what was recorded."""

import errno
import os
from datetime import UTC, date, datetime, timedelta
from io import FileIO

import pytest

from benchmarks.support.games import ANA, GREEDY, begin, packed, unpacked
from jambo_tui.app.viewer import Viewer
from jambo_tui.engine import Game
from jambo_tui.practice.puzzle_record import PuzzleRecord, PuzzleTry
from jambo_tui.progress import daily, log, rated_games, results, wording
from jambo_tui.progress.daily import MasterGame
from jambo_tui.progress.log import AppendLog
from jambo_tui.progress.results import delete_game
from jambo_tui.replay import Player, Recorder, ReplayError, load, records
from jambo_tui.replay import recorder as recording
from jambo_tui.replay.library import scan, summarize
from tests.plain.consoles import run
from tests.progress.games import finished, nearly_over, paused
from tests.progress.test_record import jambo, stats
from tests.ui.driving import InlineWorkers, using

DAY = date(2026, 3, 14)
LATE = "A win will then not raise your rating, but a loss will still lower it."


@pytest.fixture(autouse=True)
def a_quick_master(monkeypatch):
    monkeypatch.setattr(daily, "MASTER", Player("The master", "greedy"))


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(*moment):
        class Clock(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime(*moment, tzinfo=UTC) + (datetime.now(UTC) - began)

        began = datetime.now(UTC)
        for module in (daily, records, results, wording):
            monkeypatch.setattr(module, "datetime", Clock)

    return set_to


def in_second_turn(folder, gold=26):
    """The other has begun the last turn, which `end` decides."""
    hand = {"hand": ["well"]}
    game = Game.from_position({"players": [{"gold": gold} | hand, {"gold": 59}]}, 0)
    recorder = begin(folder, game)
    for _ in range(2):
        recorder.move("end")
    return recorder


async def spoken(recorder, *lines):
    return await run(lines, lambda app: app.play(recorder))


async def on_both(home, make_recorder, lines, keys, last_words):
    """All that was said in plain, and then all that the screen showed, for two such games."""
    yield (await spoken(make_recorder(), *lines)).text
    async with using(home.data, lambda app: app.play(make_recorder())) as user:
        await user.until("Your LAST turn")
        shown = user.text
        for key in keys:
            await (user.press(key) if len(key) == 1 or key == "escape" else user.until(key))
            shown += user.text
        await user.until(last_words)
        yield shown + user.text


async def test_a_late_hint_does_not_wipe_out_a_loss(home, folder):
    lines, keys = ["hint", "y", "resign", "y"], ["h", "y", "best plan", "escape", "q", "r", "y"]
    async for text in on_both(home, lambda: in_second_turn(folder), lines, keys, "rating falls"):
        assert "A win will then not raise your rating" in text
        assert "Rated only if you lose" in text
        assert "counts as a loss" in text
        assert f"to {stats()['rating']} (provisional)" in text
    assert stats()["rated_games"] == 2


async def test_a_late_hint_forfeits_the_gain(folder):
    text = (await spoken(in_second_turn(folder, 58), "hint", "y", "hint", "end")).text
    assert text.count(LATE) == 1
    assert "You had help, so this win does not raise your rating." in text
    assert (stats()["wins"], stats()["rated_games"]) == (1, 0)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("turns_over", range(4))
def test_the_question_and_the_label_agree_on_when_help_is_late(folder, seat, turns_over):
    recorder = begin(folder, Game.new(1), players=(GREEDY, ANA) if seat else (ANA, GREEDY))
    for _ in range(turns_over):
        recorder.move("end")
    is_late = turns_over > seat
    assert (rated_games.cost_of_help(summarize(recorder.path)) == LATE) == is_late
    recorder.hint(seat)
    recorder.close()
    label = "Rated only if you lose" if is_late else "Unrated: you took a hint"
    assert rated_games.label(recorder) == label


@pytest.mark.parametrize("keys", ["ay", "p1", ""])
async def test_a_late_look_or_copy_does_not_wipe_out_a_loss(home, folder, keys):
    (recorder := in_second_turn(folder)).close()
    path = recorder.path
    if not keys:
        assert LATE in jambo("replay", path, "--text", "--reveal").stderr
    async with using(
        home.data, lambda session: session.open(Viewer(session, load(path), path))
    ) as user:
        for key in keys:
            await user.press(key)
            assert key != keys[0] or "help" in user.text
    assert not rated_games.can_gain(summarize(path))
    delete_game(home, summarize(path))
    assert stats()["rating"] < 1200


@pytest.mark.parametrize("record", [[{"hint": 0}], ["play well", {"undo": 1}]])
def test_help_that_an_earlier_release_recorded_still_makes_a_game_unrated(folder, record):
    (recorder := in_second_turn(folder)).close()
    ending = {"resign": 0, "reason": "resigned"}
    recorder.path.write_bytes(packed([*unpacked(recorder.path.read_bytes()), *record, ending]))
    assert (stats()["games"], stats()["rated_games"]) == (1, 0)


class FullDisk(FileIO):
    def write(self, data):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def read_only(*_):
    raise OSError(errno.EROFS, os.strerror(errno.EROFS))


@pytest.mark.parametrize("disk", [FullDisk, read_only])
async def test_a_game_that_the_disk_refuses_is_not_called_rated(home, folder, monkeypatch, disk):
    path = paused(folder).path
    monkeypatch.setattr(recording, "FileIO", disk)

    def game():
        return nearly_over(folder) if disk is FullDisk else Recorder.reopen(path)

    async for text in on_both(home, game, ["resign", "y"], "qry", "not changed your rating"):
        assert "Unrated: it is not saved" in text
        assert "has not changed your rating" in text
        assert not any(words in text for words in ("Rated game", "as a loss", "rating falls"))
    assert stats()["games"] == 0


async def test_a_second_ending_of_one_game_is_not_said_to_count(folder):
    path = paused(folder).path
    before = path.read_bytes()
    await spoken(Recorder.reopen(path), "resign", "y")
    path.write_bytes(before)
    assert "an earlier result of it counts" in (await spoken(Recorder.reopen(path), "end")).text


async def test_results_count_in_the_order_of_logging(home, folder, set_clock):
    for year in (2030, 2026, 2025):
        set_clock(year, 1, 1)
        before = stats()["rating"]
        text = (await spoken(nearly_over(folder), "resign", "y")).text
        assert f"falls by {before - stats()['rating']} to {stats()['rating']} " in text
    assert len(home.results.read_text().splitlines()) == 3  # and each is logged once


def test_puzzles_count_in_the_order_of_logging(home):
    for year in (2030, 2026):
        at = datetime(year, 1, 1, tzinfo=UTC)
        entry = PuzzleTry(puzzle="a", at=at, difficulty=900, is_solved=year == 2026)
        AppendLog(home.puzzles, PuzzleTry).append(entry)
    assert not PuzzleRecord.read(home).tries["a"].is_solved


def test_an_oversized_log_is_left_alone_and_no_result_is_lost(home, folder, monkeypatch):
    finished(folder)
    stats()
    monkeypatch.setattr(log, "MAX_BYTES", 100)
    before, path = home.results.read_bytes(), finished(folder).path
    assert "results.jsonl cannot be read: it is larger" in jambo("stats").stderr
    with pytest.raises(ReplayError, match="its result would be lost"):
        delete_game(home, summarize(path))
    assert (stats()["games"], home.results.read_bytes()) == (2, before)


async def test_after_midnight_the_first_try_is_at_the_new_deal(home, set_clock):
    def lines(_):
        yield "daily"
        set_clock(2026, 3, 15)
        yield "play"

    set_clock(2026, 3, 14, 23)
    assert "Rated daily deal" in (await run(lines)).text
    set_clock(2026, 3, 16, 23)
    async with using(home.data) as user:
        await user.press("d")
        await user.until("your first try, which counts")
        set_clock(2026, 3, 17)
        await user.press("enter")
        await user.until("Rated daily deal")
    assert [game.daily.day for game in scan(home.replays)] == [17, 15]


def damage(path):
    for copy in (path, path.with_name(f"{path.name}.bak")):
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text("ruined")
    return "were damaged"


def make_newer(path):
    entry = MasterGame(day=DAY, won=True, turns=1, gold=(1, 0), moves=())
    AppendLog(path, MasterGame, version=2).append(entry)
    return "only a newer Jambo"


@pytest.mark.parametrize("spoil", [damage, make_newer])
async def test_a_spoilt_log_gives_no_second_rated_try(home, spoil):
    told = spoil(home.results)
    replies = (await run(["daily", "play"])).replies
    assert told in replies[1]
    assert "for practice, as your results cannot all be read" in replies[1]
    assert "Unrated: practice" in replies[2]
    assert told in jambo("stats").stderr
    async with using(home.data) as user:
        await user.press("d")
        await user.until(lambda: told in str(user.notices))
        await user.press("enter")
        await user.until("Unrated: practice")


@pytest.mark.parametrize("spoil", [damage, make_newer])
@pytest.mark.parametrize(
    ("name", "entry", "keys"),
    [
        ("results", "statistics", "i"),
        ("puzzles", "puzzles", "z"),
        ("reviewed_games", "learn", "zm"),
        ("drills", "learn", "zm"),
    ],
)
async def test_a_spoilt_log_is_reported(home, spoil, name, entry, keys):
    path = getattr(home, name)
    assert spoil(path) in (await run([entry])).text
    async with using(home.data) as user:
        await user.press(*keys)
        await user.until(lambda: path.name in user.text + str(user.notices))


async def test_it_plays_with_the_clock_at_1970(home, set_clock):
    set_clock(1970, 1, 1)
    lines = ["daily", "play", "resign", "y", "calendar", "back", "statistics"]
    assert "Daily streak: 1 day" in (await run(lines, is_interactive=False)).replies[-1]
    (game,) = scan(home.replays)
    assert game.path.name.startswith("19700101-")
    assert jambo("replay", game.path, "--text").exit_code == 0
    async with using(home.data) as user:
        await user.press("d", "up")
        await user.until("25 December 1969")
        await user.press("enter")
        await user.until("Unrated: practice")


async def test_the_masters_old_games_keep_their_outcome_and_are_played_again(home, set_clock):
    set_clock(2026, 3, 15)
    first = await daily.master_game(home, DAY, InlineWorkers())
    later = [first.model_copy(update={"day": DAY - timedelta(n)}) for n in range(2, 40)]
    AppendLog(home.master_games, MasterGame).append(*later)
    await daily.master_game(home, DAY - timedelta(1), InlineWorkers())
    known = daily.known_master_games(home)
    assert sum(bool(game.moves) for game in known.values()) == 31
    assert known[DAY] == first.model_copy(update={"moves": ()})
    async with using(home.data) as user:
        await user.press("d", "left")
        await user.until(wording.outcome(first))
        await user.press("w")
        await user.until("Turn 1")
