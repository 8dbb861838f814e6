"""Which boxes the club's page has in a window of some size, and the lines that fit in each."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import set_cell_size
from textual.geometry import Region

from jambo_tui.app.menu import ENTRIES
from jambo_tui.page import Choice
from jambo_tui.progress import daily
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.pages import home, overview
from jambo_tui.server.pages.home import ClubPage
from jambo_tui.server.pages.links import game_link, profile_link
from jambo_tui.server.pages.standings import NO_DAILY_RESULTS, NO_RATINGS, points
from jambo_tui.server.store.account_rows import NEVER_SEEN
from jambo_tui.text.spans import Spans
from jambo_tui.ui.toolkit.canvas import width_of, wrap

_WIDE_FROM, _NOTES_FROM, _TALL_FROM = 116, 150, 38
_LEAST_RANKING = 5  # rows
_NEWS_MARGIN = 6  # columns, for the frame, the mark and spaces
_NOTHING_WAITS = (
    f"Nothing waits for you here. Press {home.START.key} to start a game, "
    f"or {home.SOLO.key} for solo play."
)
_SOLO_KEYS = "tsrdczvpi"  # in the order in which they get a line of the menu


class Line(NamedTuple):
    key: object  # the mark stays on an equal one
    choice: Choice
    left: Spans
    right: Spans = ()
    lit: int = 0  # the span on the left that the mark lights up


class Box(NamedTuple):
    name: str
    title: str
    lines: Sequence[Line]
    when_empty: str = ""
    more: Choice | None = None  # the page that has the whole list


class Placed(NamedTuple):
    box: Box
    area: Region


def banner_height(area: Region) -> int:
    return 7 if area.height >= _TALL_FROM else 3


def lay_out(flow: ClubPage, area: Region) -> list[Placed]:
    """The inbox, over columns for the menu, the games and the players."""
    _, body = area.split_horizontal(banner_height(area))
    inbox = _inbox(flow, area.width)
    lines = max(1, min(len(inbox.lines), body.height // 4))
    top, rest = body.split_horizontal(lines + 2)
    is_wide, has_notes = area.width >= _WIDE_FROM, area.width >= _NOTES_FROM
    menu, rest = rest.split_vertical(54 if has_notes else 23 if is_wide else 20)
    games, players = rest.split_vertical(rest.width * 11 // 20)
    under_way = _under_way(flow, games.height // 2 - 2, games.width)
    running, ended = games.split_horizontal(max(1, len(under_way.lines)) + 2)
    entries = _menu(menu.height - 2, has_notes)
    boxes = [
        Placed(under_way, running),
        Placed(_results(flow, ended.height - 2, is_wide), ended),
    ]
    if has_notes and menu.height >= len(entries.lines) + 2 + _LEAST_RANKING:
        menu, today = menu.split_horizontal(len(entries.lines) + 2)
        boxes.insert(0, Placed(_daily_results(flow, today.height - 2), today))
    members, best = players.split_horizontal(players.height * 3 // 5 if is_wide else players.height)
    boxes.append(Placed(_members(flow, members.height - 2, is_wide), members))
    if best.height:
        boxes.append(Placed(_top_players(flow, best.height - 2), best))
    return [Placed(inbox, top), Placed(entries, menu), *boxes]


def _inbox(flow: ClubPage, width: int) -> Box:
    named = [each for each in flow.inbox if each.name]
    names = max((width_of([(each.name, "")]) for each in named), default=0)
    states = max((width_of([each.state]) for each in named), default=0)
    lines = []
    for item in flow.inbox:
        if not item.name:
            for number, spans in enumerate(wrap([item.state], width - _NEWS_MARGIN)):
                text = "".join(word for word, _ in spans)
                lines.append(Line((item.key, number), item.choice, [(f" {text} ", item.state[1])]))
            continue
        left = [(f" {set_cell_size(item.name, names)} ", "strong"), (" ", ""), item.state]
        left += [(" " * (states - width_of([item.state]) + 2), ""), (item.note, "muted")]
        lines.append(Line(item.key, item.choice, left))
    return Box("inbox", "For you", lines, _NOTHING_WAITS)


def _menu(most: int, has_notes: bool) -> Box:
    club = [*home.CLUB_ENTRIES, home.TOP, home.PROFILE, home.ACCOUNT, home.SOLO]
    fitting = _SOLO_KEYS[: max(0, most - len(club))]
    lines = []
    for each in (*club, *(each for each in ENTRIES if each.key in fitting))[:most]:
        label = f" {each.label.capitalize()} "
        note = [(" " * (15 - len(label)), ""), (each.note, "muted")] * has_notes
        lines.append(Line(each.label, each, [(each.key, "key"), (label, ""), *note], lit=1))
    return Box("menu", "Menu", lines)


def _under_way(flow: ClubPage, most: int, width: int) -> Box:
    lines = []
    for game in flow.club.overview.under_way(most):
        choice = game_link(flow.session, "watch", game.code)
        live, turn = "live " * (not game.days_per_move), f"  turn {game.turn:<2}" * (width > 36)
        right = [(live, "good"), (overview.gold_of(game), "gold"), (turn, "muted")]
        lines.append(Line(game.code, choice, overview.pairing_of(game), right))
    return Box("under way", "Under way", lines, overview.NOTHING_UNDER_WAY, home.UNDER_WAY)


def _results(flow: ClubPage, most: int, is_wide: bool) -> Box:
    lines = [
        Line(
            game.id,
            overview.replay_choices(flow.session, game)[0],
            overview.outcome_of(game, is_short=not is_wide),
            [(_age(game.finished_at) + " ago" * is_wide, "muted")],
        )
        for game in flow.club.overview.results(most)
    ]
    return Box("results", "Recent results", lines, overview.NO_RESULTS, home.RESULTS)


def _members(flow: ClubPage, most: int, is_wide: bool) -> Box:
    lines = []
    for member in flow.club.overview.members(flow.account, most):
        rating = f" {points(member.rating)}".rstrip() * is_wide
        left = [*overview.name_of(member), (rating, "gold")]
        if member.activity is None:
            now = "invited" if member.seen_at == NEVER_SEEN else f"{_age(member.seen_at)} ago"
        elif member.name == flow.account.name:
            now = "you"
        else:
            now = "playing" if member.activity.startswith("playing") else "here"
        lines.append(Line(member.name, profile_link(member.name), left, [(now, "muted")], lit=1))
    return Box("members", flow.head_count, lines, more=home.MEMBERS)


def _top_players(flow: ClubPage, most: int) -> Box:
    lines = [
        _ranked(row.place, row.name, [(points(row.rating), "gold")])
        for row in flow.club.standings.leaderboard(most, flow.account)
    ]
    return Box("top", "Top players", _with_own_line(lines, most), NO_RATINGS, home.TOP)


def _daily_results(flow: ClubPage, most: int) -> Box:
    lines = []
    for row in flow.club.standings.daily_results(daily.today(), most, flow.account):
        verb = "won" if row.won else "lost"
        figure = f"{verb} {row.gold[0]} to {row.gold[1]}" if row.gold else verb
        lines.append(_ranked(row.place, row.name, [(figure, "good" if row.won else "muted")]))
    lines = _with_own_line(lines, most)
    return Box("daily", "Today's deal", lines, NO_DAILY_RESULTS, home.DAILY_RESULTS)


def _ranked(place: int, name: str, figure: Spans) -> Line:
    left = [(f"{place:>2} ", "gold strong" if place <= 3 else "muted"), (name, "")]
    return Line(name, profile_link(name), left, figure, lit=1)


def _with_own_line(lines: list[Line], most: int) -> list[Line]:
    """The viewer's own comes after the best, and takes the last place that fits."""
    return lines if len(lines) <= most else [*lines[: most - 1], lines[-1]]


def _age(moment: float) -> str:
    """Short, since the names need the room."""
    seconds = time.time() - moment
    units = (DAY, "d"), (3600, "h"), (60, "m")
    return next((f"{seconds // n:.0f}{unit}" for n, unit in units if seconds >= n), "1m")
