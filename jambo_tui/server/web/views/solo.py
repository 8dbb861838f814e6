"""Views of playing alone: the rivals and their story, the daily deal, statistics and lists."""

import calendar
from datetime import date
from functools import partial

from jambo_tui.app import daily
from jambo_tui.app.climb import Story
from jambo_tui.app.daily import Daily
from jambo_tui.app.practice import Learn, Puzzles
from jambo_tui.app.record import Ladder, Statistics, key_figures
from jambo_tui.app.tutorial import Lessons
from jambo_tui.art.portraits import CLOTHES
from jambo_tui.page import Page
from jambo_tui.progress.climb import STARS
from jambo_tui.progress.daily import today
from jambo_tui.progress.rivals import RIVALS, Rival
from jambo_tui.progress.star_wording import tally
from jambo_tui.progress.wording import long_date, streak_line
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.web.views.page import PageView
from jambo_tui.text.climb_scenes import TREE, StoryScene

_LADDER_STEPS = {"left": -1, "right": 1, "up": -4, "down": 4}


class LadderView(PageView[Ladder]):
    kind, template = "ladder", "solo/ladder.html"
    # The rival that the player picked, and who was next then. A win moves the mark on.
    _picked: tuple[Rival, Rival | None] | None = None

    @property
    def marked(self) -> Rival:
        following = self.flow.record.next_rival
        if self._picked is not None and self._picked[1] == following:
            return self._picked[0]
        return following or RIVALS[-1]

    def render_page(self, page: Page, region: str, **values: object) -> str:
        return super().render_page(page, region, STARS=STARS, tally=tally(self.flow.record.climb))

    def offer_rival(self, rival: Rival) -> str:
        return self.offer(f"rival/{rival.name}", lambda _: self._mark(rival), is_repeatable=True)

    def press(self, key: str) -> None:
        place, listing = RIVALS.index(self.marked), self.flow.page().listing
        assert listing is not None
        places = {each: (place + step) % len(RIVALS) for each, step in _LADDER_STEPS.items()}
        places |= {str(at + 1): at for at in range(len(RIVALS))}
        if key in places:
            self._mark(RIVALS[places[key]])
        elif keyed := [each for each in listing.rows[place].choices if key in ("enter", each.key)]:
            self.flow.session.choose(self.flow, keyed[0])
        else:
            super().press(key)

    def _mark(self, rival: Rival) -> None:
        self._picked = rival, self.flow.record.next_rival
        self.add_effect(autofocus=True)  # so that Enter plays


class StoryView(PageView[Story]):
    kind, template = "story", "solo/story.html"
    _scene: StoryScene | None = None

    def render_page(self, page: Page, region: str, **values: object) -> str:
        if self._scene not in (None, self.flow.scene):
            self.effects.append({"reveal": region})
        self._scene = self.flow.scene
        return super().render_page(page, region, TREE=TREE)


class DailyView(PageView[Daily]):
    kind, template = "daily", "solo/daily.html"

    def render_page(self, page: Page, region: str, **values: object) -> str:
        flow, day, session = self.flow, self.flow.day, self.flow.session
        assert isinstance(session, VisitorSession)
        self.offer("day", flow.select_typed, is_repeatable=True)
        days_in_month = calendar.monthrange(day.year, day.month)[1]
        return super().render_page(
            page,
            region,
            today=today(),
            long_date=long_date,
            WEEKDAYS=daily.WEEKDAYS,
            month_before=_day_number(day.toordinal() - day.day),
            month_after=_day_number(day.toordinal() - day.day + days_in_month + 1),
            link=session.lobby.web_url(f"daily/{day}"),
            streak=streak_line(flow.progress.streak),
        )

    def press(self, key: str) -> None:
        if key in daily.DAY_STEPS:
            self.flow.step(daily.DAY_STEPS[key])
            self.add_effect(autofocus=True)
        else:
            super().press(key)


def _day_number(ordinal: int) -> date | None:
    """None for a day that has no deal."""
    return date.fromordinal(ordinal) if 1 <= ordinal <= today().toordinal() else None


class StatisticsView(PageView[Statistics]):
    kind, template = "statistics", "solo/statistics.html"
    place = 0  # of the record whose figures are shown

    def render_page(self, page: Page, region: str, **values: object) -> str:
        return super().render_page(page, region, key_figures=key_figures, portraits=CLOTHES)

    def offer_record(self, place: int) -> str:
        return self.offer(f"record/{place}", partial(self._show, place), is_repeatable=True)

    def _show(self, place: int, _: str) -> None:
        self.place = place
        self.add_effect(reveal="figures")


class LessonsView(PageView[Lessons]):
    template = "solo/lessons.html"


class LearnView(PageView[Learn]):
    template = "solo/learn.html"


class PuzzlesView(PageView[Puzzles]):
    kind, template = "puzzles", "solo/puzzles.html"
