import random
import re

import pytest

from jambo_tui.text import lessons
from jambo_tui.text.extra_lessons import DRAFTS, EXTRAS
from jambo_tui.text.notation import parse_markup
from jambo_tui.ui.toolkit.canvas import wrap
from tests.ui.driving import game, using

STEPS = [step for lesson in lessons.LESSONS for step in lesson.steps]
TASK = re.compile(r"Press (\S+) to (?:select (.+), then (\S+) to)?")
SOLUTION = ("3", "p", "2", "s", "1", "b", "1", "s", "e")
TO_THE_LAST_TURN = ("t", *("q", "n") * (len(lessons.LESSONS) - 1), "e", "enter")
OFFER = "New to Jambo?"


def bare(text):
    return "".join(piece for piece, _ in parse_markup(text))


def guide(user):
    return " ".join(line[1:].strip() for line in user.lines if line.startswith("▌"))


def task(user):
    """The keys that the guide asks for, and the card that it names."""
    first, card, second = TASK.search(guide(user)).groups()
    return [key for key in (first, second) if key], card


async def test_doing_as_told_wins_and_leaves_no_game_behind(tmp_path):
    async with using(tmp_path) as user:
        await user.press("t")
        for step in STEPS:
            assert bare(step.text) in guide(user)
            await user.press(*task(user)[0])
        assert "you need 63 gold" in user.text
        await user.press(*SOLUTION)
        assert bare(lessons.WON) in guide(user)
        assert list(tmp_path.rglob("*.jambo")) == []
        await user.press("enter")
        await user.until("Play Pili")
        await user.press("enter")
        await user.until("Your turn: 5 actions left")
        assert {player.opponent for player in user.replay.players} == {None, "rival:pili"}


async def test_an_extra_lesson_is_chosen_from_the_menus_entry_and_leads_back_to_it(tmp_path):
    async with using(tmp_path) as user:
        await user.press("t", "t")
        await user.click(DRAFTS.title)
        for step in DRAFTS.lessons[0].steps:
            assert bare(step.text) in guide(user)
            await user.press(*task(user)[0])
        assert bare(DRAFTS.closing) in guide(user)
        await user.press("enter")
        assert all(course.title in user.text for course in EXTRAS.values())
        await user.press("7")
        assert "Lesson 1 of 7: The market" in user.text
        await user.press("q")
        await user.press("q")
        assert "New game" in user.text


async def test_it_can_be_followed_by_mouse_alone(tmp_path):
    async with using(tmp_path) as user:
        await user.click("Tutorial")
        for step in STEPS:
            assert bare(step.text) in guide(user)
            keys, card = task(user)
            prompt = max(y for y, line in enumerate(user.lines) if line.startswith("▌")) + 2
            is_selected = f"┏{keys[0]}" in user.text or f"[{keys[0]} {card}]" in user.text
            if card and not is_selected:
                await user.click(f"╭{keys[0]}" if keys[0].isdigit() else f"{keys[0]} {card}")
            option = re.compile(rf"[▸ ]{keys[-1]} [A-Z]\w+")
            await user.click(option.search("\n".join(user.lines[prompt:])).group(), below=prompt)
        await user.click("h hint")
        assert bare(lessons.SOLUTION) in guide(user)


async def test_wrong_keys_change_nothing_and_the_task_is_repeated(tmp_path):
    rng = random.Random(1)
    async with using(tmp_path) as user:
        await user.press("t")
        for step in STEPS:
            keys, _ = task(user)
            wrong = [key for key in "dkxbspeynuh1234" if key != keys[-1]]
            await user.press(*rng.sample(wrong, 3), "tab", "right", "w")
            assert bare(step.text) in guide(user)
            assert "Not quite. Press" in guide(user)
            await user.press(*keys)
        assert "you need 63 gold" in user.text


async def test_a_lost_last_turn_is_tried_again_with_the_answer_given(tmp_path):
    async with using(tmp_path) as user:
        await user.press(*TO_THE_LAST_TURN, "2", "s", "u")
        assert "39 gold ━" in user.text
        await user.press("2", "s", "1", "b", "1", "s", "e")
        assert bare(lessons.LOST) in guide(user)
        await user.press("enter")
        assert bare(lessons.SOLUTION) in guide(user)
        await user.press(*SOLUTION, "r")
        assert "The idea" in user.text
        await user.press("escape", "q")
        assert "New game" in user.text


@pytest.mark.parametrize("keys", [("t",), ("t", "q", "n", "d"), TO_THE_LAST_TURN])
async def test_it_can_be_left_at_any_time(tmp_path, keys):
    async with using(tmp_path) as user:
        await user.press(*keys, "q", "q")
        assert "New game" in user.text


async def test_it_can_be_skipped_and_left_while_the_rival_plays(tmp_path):
    async with using(tmp_path, pace="slow") as user:
        await user.press("t", "q", "n", "q", "n", "b", "s", "e")
        assert lessons.WATCHING in guide(user)
        await user.press("q", "n")
        assert "The sixth space · 4/7" in user.text
        assert task(user)[0] == ["1", "b"]
        await user.press("q", "q")
        assert "New game" in user.text


async def test_without_tints_a_bar_marks_the_part_that_is_meant(tmp_path):
    def marked():
        return " ".join(line for line in user.lines if line.startswith("█"))

    async with using(tmp_path, theme="terminal") as user:
        await user.press("t")
        assert marked().count("20 gold") == 2
        await user.press("enter")
        assert "Supply" in marked()
        assert "20 gold" not in marked()


def test_every_text_fits_two_lines_of_the_least_window():
    others = (lessons.CHALLENGE, lessons.SOLUTION, lessons.LOST, lessons.WON, lessons.WATCHING)
    for text in (*(step.text for step in STEPS), *others):
        assert len(wrap(parse_markup(text), 76)) <= 2, text


async def test_it_is_offered_once_and_takes_no_key_from_the_menu(tmp_path):
    async with using(tmp_path, tutorial_offered=False) as user:
        assert OFFER in user.text
        await user.press("enter")
        assert "Who starts" in user.text
        await user.press("escape")
        assert OFFER not in user.text
    async with using(tmp_path) as user:
        assert OFFER not in user.text


async def test_the_offer_waits_for_a_start_at_the_menu_and_can_be_clicked(tmp_path):
    async with using(tmp_path, game(), tutorial_offered=False) as user:
        await user.press("q", "q")
        assert OFFER not in user.text
    async with using(tmp_path) as user:
        await user.click(OFFER)
        assert "Lesson 1 of 7" in user.text
