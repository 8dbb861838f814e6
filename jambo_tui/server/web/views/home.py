"""The club's first page: what waits for you, the ways to play, and what the others are doing."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from jambo_tui.app.menu import ENTRIES
from jambo_tui.page import Choice, Text
from jambo_tui.server.lobby.clock import ago
from jambo_tui.server.pages import home, overview
from jambo_tui.server.pages.home import ClubPage
from jambo_tui.server.pages.links import game_link, profile_link
from jambo_tui.server.pages.standings import NO_RATINGS, points
from jambo_tui.server.web.rendering import render
from jambo_tui.server.web.views.page import PageView
from jambo_tui.server.web.views.view import Regions

_LINES = 5  # in each list
_SOLO = {each.label: each for each in ENTRIES}
_TILES = (
    *(_SOLO[label] for label in ("rivals", "tutorial", "daily deal", "puzzles")),
    home.SOLO,
    *home.CLUB_ENTRIES[1:],
    _SOLO["rules"],
)
_MENUS = {
    "start": home.START,
    "with_friends": (home.INVITE, home.CODE),
    "tiles": _TILES,
    "others": (home.PROFILE, home.ACCOUNT, _SOLO["settings"], overview.FIND, home.HELP),
}


class Line(NamedTuple):
    name: str  # it stays with what the line is about
    left: Text
    right: Text
    choice: Choice


class Panel(NamedTuple):
    title: str
    more: Choice
    lines: Sequence[Line]
    when_empty: str = ""


class ClubView(PageView[ClubPage]):
    kind = "home"

    def render(self) -> Regions:
        flow, panels = self.flow, self._panels()
        self.forget_items(but={each.key for each in flow.inbox})
        inputs = {
            "banner": (self.title, flow.account.name, flow.account.is_guest),
            "inbox": [(each.key, each.name, each.state, each.note) for each in flow.inbox],
            "start": (),
            "play": (),
            "club": [(each.title, [line[:3] for line in each.lines]) for each in panels],
            "others": (),
        }
        draw = partial(render, "home.html", view=self, flow=flow, panels=panels, **_MENUS)
        return {
            region: self.cached(region, each, partial(draw, region=region))
            for region, each in inputs.items()
        }

    def press(self, key: str) -> None:
        if key != "q":  # a browser is left by closing it
            super().press(key)

    def _panels(self) -> list[Panel]:
        flow, club, session = self.flow, self.flow.club, self.flow.session
        members = [
            Line(
                each.name,
                overview.name_of(each),
                "you" if each.name == flow.account.name else overview.presence_of(each),
                profile_link(each.name),
            )
            for each in club.overview.members(flow.account, _LINES)
        ]
        under_way = [
            Line(
                game.code,
                overview.pairing_of(game),
                [("live " * (not game.days_per_move), "good"), (overview.gold_of(game), "gold")],
                game_link(session, "watch", game.code),
            )
            for game in club.overview.under_way(_LINES)
        ]
        results = [
            Line(
                game.code,
                overview.outcome_of(game, is_short=True),
                ago(game.finished_at),
                overview.replay_choices(session, game)[0],
            )
            for game in club.overview.results(_LINES)
        ]
        best = [
            Line(
                row.name,
                [(f"{row.place} ", "muted"), (row.name, "")],
                [(points(row.rating), "gold")],
                profile_link(row.name),
            )
            for row in club.standings.leaderboard(_LINES, flow.account)
        ]
        return [
            Panel(flow.head_count, home.MEMBERS, members),
            Panel("Under way", home.UNDER_WAY, under_way, overview.NOTHING_UNDER_WAY),
            Panel("Recent results", home.RESULTS, results, overview.NO_RESULTS),
            Panel("Top players", home.TOP, best, NO_RATINGS),
        ]
