"""The tutorial, the rules and the cards, for somebody who only reads lines."""

import re

import pytest

from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.plain.words import spoken
from jambo_tui.text.extra_lessons import EXTRAS
from jambo_tui.text.lessons import BASICS
from jambo_tui.text.notation import parse_markup
from jambo_tui.text.spans import in_words
from tests.plain.consoles import NOT_WORDS, run, saved

COURSES = {"basics": BASICS, **EXTRAS}
TASK = re.compile(r"type ([\w -]+)\.\nYour choice\?\n$")
SOLUTION = re.compile(r"The moves are: (.+)\.")
OF_THE_SCREEN = re.compile(r"\b(press|click|key|box|dots|below|marks?|select|on the right)\b", re.I)
TO_THE_LAST_TURN = ["tutorial", *["skip"] * 6, "end", "go on"]


def said(text):
    return spoken(parse_markup(in_words(text)))


def doing_as_told(first, slips=()):
    """Types what the guide says, up to the line that starts a real game."""

    def lines(console):
        line = first
        yield line
        while line != "play":
            if solution := SOLUTION.search(console.replies[-1]):
                yield from solution[1].split(", then ")
            line = TASK.search(console.replies[-1])[1]
            for slip in slips if line not in ("hint", "play") else ():
                yield slip
                assert TASK.search(console.replies[-1])[1] == line
            yield line

    return lines


@pytest.mark.parametrize("is_interactive", [True, False])
@pytest.mark.parametrize("name", COURSES)
async def test_doing_as_told_finishes_a_course_and_starts_a_game(name, is_interactive):
    console = await run(doing_as_told(f"tutorial/{name}"), is_interactive=is_interactive)
    course, lesson_text = COURSES[name], "".join(console.replies[1:-1])
    texts = [step.text for lesson in course.lessons for step in lesson.steps]
    for text in (*texts, course.closing):
        assert lesson_text.count(said(text)) == 1, text
    assert not OF_THE_SCREEN.search(lesson_text)
    assert not NOT_WORDS.search(lesson_text)
    assert "Not quite" not in lesson_text
    assert "Taken back" not in lesson_text
    assert "in a race to 60 gold" in console.replies[-1]
    assert {player.opponent for player in saved().players} == {None, "rival:pili"}
    assert ("under the mango tree" in console.replies[-1]) == is_interactive


async def test_after_any_other_line_the_task_is_said_again():
    slips = ["nonsense", "sell all-six", "99", "undo", "hint", "hand", ""]
    console = await run(doing_as_told("tutorial", slips))
    assert said(BASICS.closing) in console.text


async def test_a_move_that_is_not_the_lessons_is_not_made():
    console = await run(["tutorial", "skip", "end", "draw"])
    assert console.replies[3] == "Not quite.\nNow type draw.\nYour choice?\n"
    assert "You draw Snake." in console.replies[4]


async def test_the_turns_before_the_last_lesson_are_not_read_out():
    console = await run(TO_THE_LAST_TURN[:-2])
    assert "Lesson 7 of 7: The last turn." in console.replies[-1]
    assert len(console.replies[-1].splitlines()) < 25


async def test_a_lost_last_turn_is_tried_again_with_the_answer_given():
    console = await run([*TO_THE_LAST_TURN, "end", "y", "try"])
    assert said(BASICS.challenge.lost) in console.replies[-2]
    assert said(BASICS.challenge.solution) in console.replies[-1]


async def test_lessons_are_chosen_skipped_and_left():
    lines = ["tutorial", "lessons", "drafts", "skip", "back", "menu", "tutorial/chess"]
    *_, listed, drafts, skipped, back, menu, refused = (await run(lines)).replies
    assert all(course.title in listed and course.title in skipped for course in COURSES.values())
    assert "Now type play elephant." in drafts
    assert "Now type play elephant." in back
    assert "Jambo menu" in menu
    assert "There is no such lesson" in refused


async def test_the_rules_are_read_a_section_at_a_time():
    _, sections, section, again, menu = (await run(["rules", "auctions", "", "back"])).replies
    assert "1. The idea" in sections
    assert section.startswith("Auctions.\nThe two merchants")
    assert section.endswith("Enter goes on.\n")
    assert again == sections
    assert "Jambo menu" in menu


async def test_the_cards_are_listed_and_searched_from_the_menu():
    lines = ["rules", "cards", "auction", "silk tea tea", "zebra", ""]
    *_, listed, by_text, by_name, nothing, sections = (await run(lines)).replies
    assert all(card.title in listed for card in CARDS if card.kind not in ("ware", "stand"))
    assert by_text.count("The game has") == 2
    assert by_name.count("The game has") == 1
    assert "No card has those words" in nothing
    assert "Which rules?" in sections
