from jambo_tui.paths import Home
from jambo_tui.practice.puzzle_record import PuzzleRecord, PuzzleSeries, StreakSeries
from jambo_tui.practice.puzzles import shipped
from jambo_tui.practice.streak import Streak, streak_log
from jambo_tui.progress.log import AppendLog
from tests.plain.consoles import NOT_WORDS, run


async def answer(outcomes, kind=StreakSeries):
    """Each in a sitting of its own, as if the program had been killed in between."""
    posed = []
    for is_solved in outcomes:
        series = kind(Home.of_user())
        posed.append((await series.pose()).puzzle)
        await series.record(posed[-1], is_solved)
    return posed


def latest():
    return Streak.latest(streak_log(Home.of_user()).read().entries)


async def test_it_gets_harder_ends_at_the_third_miss_and_keeps_the_best_score():
    solved = await answer([True] * 8)
    difficulties = [each.difficulty for each in solved]
    assert difficulties == sorted(set(difficulties))
    assert {bool(each.spare_gold) for each in solved} == {True, False}
    await answer([False, False, True, False])
    Home.of_user().puzzle_streaks.write_text("damaged")
    assert latest().summary() == "Your streak is over, at 9. That is your best yet."
    (again,) = await answer([True])
    assert again.difficulty < difficulties[1]
    assert (latest().score, latest().lives, latest().best) == (1, 3, 9)


async def test_two_windows_make_one_try():
    windows = [StreakSeries(Home.of_user()) for _ in range(2)]
    posed = [(await each.pose()).puzzle for each in windows]
    for series, puzzle, is_solved in zip(windows, posed, (False, True), strict=True):
        await series.record(puzzle, is_solved)
    assert (latest().score, latest().lives) == (0, 2)


async def test_leaving_costs_nothing_and_skipping_a_life():
    first = Streak().next_puzzle()
    own = [move for move in first.solution if move != "pass"]
    console = await run(["puzzles", "streak", "menu", "streak", *own, *["next"] * 4, "menu"])
    assert console.text.count(f"Puzzle {first.id}, of") == 2
    assert "Your streak is at 1, with 3 lives left" in console.text
    assert "Your streak is over, at 1. That is your best yet." in console.replies[-2]
    assert "Your best is 1" in console.replies[-1]
    assert NOT_WORDS.search(console.text) is None
    assert "your best streak is 1" in (await run([])).text


async def test_a_wrong_move_says_once_what_it_costs():
    replies = (await run(["puzzles/streak", "end", "end"])).replies
    assert "That costs a life. Your streak is at 0, with 2 lives left." in replies[2]
    assert "does not win" in replies[3]
    assert "life" not in replies[3]


async def test_it_goes_on_when_nothing_can_be_saved_and_says_so(monkeypatch):
    monkeypatch.setattr(AppendLog, "append", lambda *_, **__: "the disk is full.")
    console = await run(["puzzles/streak", "solution", "next"])
    assert "not saved: the disk is full" in console.text
    assert "Streak 0, 2 lives" in console.replies[-1]


async def test_a_newcomers_puzzles_rise_gently():
    posed = await answer([True] * 10, PuzzleSeries)
    difficulties = [each.difficulty for each in posed]
    assert difficulties == sorted(difficulties)
    assert difficulties[0] < 650 < difficulties[-1] < 1200
    assert any(each.spare_gold for each in posed[:4])
    assert len(PuzzleRecord.read(Home.of_user()).tries) == 10


def test_a_theme_is_one_that_every_solution_needs():
    assert "animal" not in shipped()["7eg8m"].themes
    assert "animal" in shipped()["mc4s9"].themes
