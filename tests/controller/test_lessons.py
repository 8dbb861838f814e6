"""The tutorial's courses, played by the keys that the guide names."""

import pytest

from jambo_tui.controller.modes.tutorial import TutorialMode
from jambo_tui.text import extra_lessons
from jambo_tui.text.extra_lessons import EXTRAS
from jambo_tui.text.lessons import BASICS, GUIDED
from jambo_tui.text.notation import parse_markup
from jambo_tui.ui.toolkit.canvas import width_of, wrap
from tests.controller.frontend import Headless
from tests.server.clients import keys_for


class Learner(Headless):
    is_typed = False

    def __init__(self, course=BASICS):
        super().__init__()
        self.course, self.mode = course, None
        self.jump_to(0)

    def jump_to(self, place):
        if self.mode is not None:
            self.mode.close()
        self.mode = TutorialMode(self.table, self, self.course, place)
        self.mode.start()

    def show_guidance(self, guidance):
        self.guidance = guidance

    def list_courses(self):
        self.opened.append("lessons")

    def start_first_game(self):
        self.opened.append("first game")


def follow(user, lessons):
    for step in (step for lesson in lessons for step in lesson.steps):
        assert user.guidance.text == parse_markup(step.text)
        assert width_of(user.guidance.task) + len("Not quite. ") <= 78
        user.press(" ".join(text for text, style in user.guidance.task if style == "key"))


def after(course):
    user = Learner(course)
    follow(user, course.lessons)
    return user


@pytest.mark.parametrize("course", EXTRAS.values(), ids=lambda course: course.title)
async def test_an_extra_lesson_is_played_through_and_leads_to_the_others(course):
    user = after(course)
    assert (user.title, user.guidance.text) == (
        f"{course.title}: done",
        parse_markup(course.closing),
    )
    made = [entry.move for entry in user.mode.match.history if entry.recorded]
    assert sum(move.seat == 1 for move in made) == len(course.script.rivals_moves)
    user.press("enter")
    assert user.opened == ["lessons"]


@pytest.mark.parametrize(
    ("course", "gold", "hand"),
    [
        (extra_lessons.AUCTIONS, (28, 15), ()),
        (extra_lessons.DRAFTS, (31, 20), ("salt-salt-trinket", "dancer")),
        (extra_lessons.RAIN_MAKER, (31, 14), ()),
        (extra_lessons.CLOSING_OUT, (61, 51), ()),
        (extra_lessons.DUMMY, (30, 28), ()),
        (extra_lessons.FULL_DUMMY, (31, 20), ()),
    ],
)
async def test_the_table_ends_as_the_lesson_tells(course, gold, hand):
    players = after(course).table.scene.players
    assert (tuple(player.gold for player in players), players[0].hand) == (gold, hand)


async def test_the_end_of_the_basics_offers_the_other_lessons():
    user = Learner()
    follow(user, BASICS.lessons)
    user.press("3 p 2 s 1 b 1 s e t")
    assert user.opened == ["lessons"]


async def test_many_turns_later_is_many_turns_later():
    user = Learner()
    follow(user, GUIDED)
    view = user.table.scene.view
    assert "Many turns later" in "".join(text for text, _ in user.guidance.text)
    assert (view.turn, view.actions, len(view.deck), len(view.discard)) == (25, 0, 66, 32)
    assert [player.gold for player in view.players] == [39, 51]


async def test_the_rain_maker_cannot_be_told_to_stop_asking_in_its_lesson():
    user = Learner(extra_lessons.RAIN_MAKER)
    user.press("e a")
    assert user.guidance.task[0][0] == "Not quite. "
    assert user.table.scene.decision.card == "hide-hide-hide"


@pytest.mark.parametrize("course", EXTRAS.values(), ids=lambda course: course.title)
def test_every_text_fits_two_lines_of_the_least_window(course):
    steps = [step.text for lesson in course.lessons for step in lesson.steps]
    for text in (*steps, course.closing, course.watching):
        assert len(wrap(parse_markup(text), 76)) <= 2, text


async def test_the_tutorials_last_sale_leaves_the_mark_on_ending():
    user = after(BASICS)
    assert "Play as you like" in str(user.guidance.task)
    for move in ("play wise-man", "sell silk-silk-salt", "buy tea-tea-tea", "sell tea-tea-tea"):
        user.press(" ".join(keys_for(user.table.selection, move)))
        await user.until(lambda: user.mode.is_asked)
    user.press("enter")
    await user.until(lambda: user.title == "The tutorial is done")
