"""The tutorial: the table at which a course is played, and the list of courses."""

import weakref
from functools import partial

from jambo_tui.app.addresses import number_in
from jambo_tui.app.climb import play_next_rival
from jambo_tui.app.session import Flow, Session, routes
from jambo_tui.app.table import TableFlow
from jambo_tui.controller.modes.tutorial import Guidance, TutorialMode
from jambo_tui.controller.table import TableController
from jambo_tui.page import Choice, Page, Refused
from jambo_tui.text.extra_lessons import EXTRAS
from jambo_tui.text.lessons import BASICS
from jambo_tui.text.spans import in_words

_COURSES = EXTRAS | {"basics": BASICS}


@routes.add("tutorial")
def open_course(session: Session, name: str = "basics", place: str = "0") -> Flow:
    if name not in _COURSES:
        raise Refused(f"There is no such lesson. The lessons are: {', '.join(_COURSES)}.")
    return Tutorial(session, name, number_in(place))


@routes.add("lessons")
class Lessons(Flow):
    def page(self) -> Page:
        choices = []
        for number, (name, course) in enumerate(_COURSES.items(), 1):
            begin = partial(self.session.go, f"tutorial/{name}")
            choices.append(Choice(course.title, begin, str(number), course.summary, (name,)))
        return Page("Lessons", (), choices, back=Choice("back", key="b"), is_dialog=True)


class Tutorial(TableFlow):
    """A course, from its step at `place` on. A jump to another step opens a new table."""

    def __init__(self, session: Session, name: str, place: int = 0) -> None:
        super().__init__(session)
        self.is_typed = not session.ui.is_full_screen
        self.guidance = Guidance(place=place)
        self._name, self._course, self._place = name, _COURSES[name], place
        self._commands: list[Choice] = []

    @property
    def address(self) -> str:
        return f"tutorial/{self._name}/{self.guidance.place}"

    def create_mode(self, table: TableController) -> TutorialMode:
        mode = TutorialMode(table, weakref.proxy(self), self._course, self._place)
        self._commands = [
            Choice("next lesson", mode.skip_lesson, note="skip this one", words=("next", "skip")),
            Choice("lessons", "lessons", note="choose another", words=("more lessons",)),
            Choice("menu", self.leave, note="leave the tutorial"),
            Choice("quit", self.session.ui.exit, note="leave the program", words=("exit",)),
        ]
        self.cleanups.callback(self._commands.clear)  # they refer back to it
        return mode

    def page(self) -> Page:
        facts = [self.guidance.progress] * (len(self._course.lessons) > 1)
        # A heading has the table described, in terms that a newcomer has yet to learn.
        is_first = self._course is BASICS and self._place == 0
        heading = "" if is_first else f"Tutorial: {self._course.title}"
        return Page(heading, facts, [*self._commands], footnote=in_words(self.guidance.task))

    def show_guidance(self, guidance: Guidance) -> None:
        self.guidance = guidance
        self.changed()

    def jump_to(self, place: int) -> None:
        self.session.replace(self, Tutorial(self.session, self._name, place))

    def list_courses(self) -> None:
        self.session.open("lessons")

    def start_first_game(self) -> None:
        self.session.soon(partial(play_next_rival, self.session))
