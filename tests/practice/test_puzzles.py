"""Solving puzzles, on the screen and as lines, and the rating that comes of it."""

import asyncio

import pytest

from jambo_tui.app import practice
from jambo_tui.paths import Home
from jambo_tui.practice.puzzle_record import PuzzleRecord, PuzzleSeries
from jambo_tui.practice.puzzles import shipped
from jambo_tui.progress.log import AppendLog
from tests.plain.consoles import NOT_WORDS, run
from tests.practice import setting
from tests.ui.driving import using

SOLUTION = ["play wise-man", "sell", "end"]


async def solve(lines, puzzle=setting.WISE_MAN_FIRST):
    console = await run(lines, lambda session: practice.solve(session, puzzle))
    assert NOT_WORDS.search(console.text) is None
    return console


def tries():
    return [each.is_solved for each in PuzzleRecord.read(Home.of_user()).tries.values()]


async def test_a_clean_solution_raises_the_rating_once():
    console = await solve(["hint", *SOLUTION])
    assert "get from 47 to 60 gold" in console.replies[0]
    assert "Improve your prices" in console.replies[1]
    assert "Solved: you win, 60 to 60" in console.replies[-1]
    rating = PuzzleRecord.read(Home.of_user()).rating.points
    assert f"rating: {rating} (plus {rating - 1200})" in console.replies[-1]
    again = await solve(["sell", *SOLUTION])
    assert f"your rating stays {rating}" in again.text
    assert tries() == [True]


async def test_a_wrong_move_is_explained_and_not_made():
    console = await solve(["sell", *SOLUTION])
    assert "right idea, but too early" in console.replies[1]
    assert "2 gold short" in console.replies[1]
    assert "You sell" not in console.replies[1]
    assert "Solved, after a miss" in console.replies[-1]
    assert tries() == [False]


async def test_luck_and_kindness_are_refused_and_a_miss_outlasts_quitting():
    assert "Unless a lucky card comes" in (await solve(["draw"], setting.LUCKY_DRAW)).text
    assert tries() == [False]
    guarded = await solve(["play parrot"], setting.GUARD_POSSIBLE)
    assert "They may hold a Guard" in guarded.replies[0]
    assert "If they answer with a Guard" in guarded.replies[1]
    assert "They would choose the cards" in (await solve(["play cheetah"], setting.CHEETAH)).text
    assert "They cannot hold a Guard" in (await solve([], setting.NO_GUARD_LEFT)).text


async def test_the_hint_tells_more_each_time():
    _, idea, card, move, whole = (await solve(["hint"] * 4)).replies
    assert "counts as a miss" in idea
    assert "The card to use next is Wise Man" in card
    assert "Next: play Wise Man." in move
    assert "then sell tea-tea-tea, then end the turn, and win" in whole
    assert tries() == [False]


async def test_the_other_seat_answers_in_a_draft():
    console = await solve(["play elephant", *["take tea"] * 3, "sell", "end"], setting.ELEPHANT)
    assert console.text.count("Opponent takes tea") == 2
    assert "Solved: you win" in console.text


async def test_undo_and_leaving_cost_nothing():
    console = await solve(["play wise-man", "undo", "next", "menu"])
    assert "Taken back: You play Wise Man" in console.replies[2]
    assert "Rated puzzle" in console.replies[3]
    assert tries() == []


async def test_a_result_that_cannot_be_saved_says_so():
    for name in ("puzzles.jsonl", "puzzles.jsonl.bak"):
        (Home.of_user().data / name).mkdir()
    assert "This result is not saved" in (await solve(SOLUTION)).text


async def test_the_next_puzzle_fits_the_rating_and_the_theme_and_is_new(tmp_path):
    async def difficulties(name, is_solved):
        series, posed = PuzzleSeries(Home(tmp_path / name, tmp_path), "missing-ware"), []
        for _ in range(6):
            posed.append((await series.pose()).puzzle)
            series.record(posed[-1], is_solved)
        await series.pose()
        assert len(set(posed)) == len(posed)
        assert all("missing-ware" in each.themes for each in posed)
        return [each.difficulty for each in posed]

    rising, falling = await asyncio.gather(difficulties("a", True), difficulties("b", False))
    assert rising[0] == falling[0]
    assert falling[-1] + 200 < rising[0] < rising[-1] - 300


async def test_from_the_menu_to_a_solved_puzzle_and_the_next(tmp_path):
    first = PuzzleRecord([]).next_puzzle()
    async with using(tmp_path, confirmations=False) as user:
        await user.press("z")
        await user.until("Any theme")
        assert str(len(shipped())) in user.text
        assert "…" not in user.text
        await user.press("enter")
        await user.until(f"Puzzle {first.id}")
        assert "Win this turn" in user.text
        await user.press("enter")
        await user.until("Hint: the idea")
        await user.press("q", "s")
        await user.until("Play it through")
        for _ in range(len(first.solution) + 1):
            if "Solved" not in user.text:
                await user.press("enter")
                await user.until(lambda: not user.app.screen.controller.question.is_pending)
        await user.until("Solved, after a miss")
        await user.press("n")
        await user.until("Win this turn")
        assert first.id not in user.text
        await user.press("q", "q")
        await user.until("You solved 0 of 1")


async def test_a_key_typed_ahead_answers_neither_a_refusal_nor_the_other_seats_choice(tmp_path):
    async with using(tmp_path, lambda session: practice.solve(session, setting.ELEPHANT)) as user:
        await user.until("Win this turn")
        await user.press("e")
        await user.press("enter", after=-1)
        await user.until("That does not win")
        await user.press("enter", "2", "p")
        await user.until("Elephant: ")
        await user.press("3")
        await user.press("3", after=-1)
        await user.until("Opponent takes")
        await user.rest()
        assert user.text.count("You take") == 1


@pytest.mark.parametrize("before", ["h", "h h", "e"], ids=["idea", "card", "refusal"])
async def test_a_cards_key_closes_a_hint_or_a_refusal_and_counts(tmp_path, before):
    async with using(
        tmp_path, lambda session: practice.solve(session, setting.WISE_MAN_FIRST)
    ) as user:
        await user.until("Win this turn")
        for key in before.replace("e", "e y").split():
            await user.press(key)
            await user.until(lambda: not user.app.screen.controller.question.is_pending)
        assert "Win this turn" not in user.text
        await user.press("2", "p")
        await user.until("You play Wise Man")


async def test_a_try_that_cannot_be_saved_is_not_said_to_change_the_rating(monkeypatch):
    monkeypatch.setattr(AppendLog, "append", lambda *_, **__: "the disk is full.")
    console = await solve(SOLUTION)
    assert "could not be saved, so your rating stays 1200" in console.replies[-1]
    assert "Your puzzle rating" not in console.text
