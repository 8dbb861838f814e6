"""The pages after a game: its result, the list of replays, and the coach's review."""

from base64 import b64encode
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from jambo_tui.app.addresses import number_in
from jambo_tui.app.game import Result
from jambo_tui.app.replays import ContinueList, ReplayList, file_to_keep
from jambo_tui.app.review import SIGNS, PendingReview, ReviewFlow
from jambo_tui.coach.overview import ACCURACY
from jambo_tui.page import Choice, Link, Page, Row, Verbatim
from jambo_tui.replay.library import Summary
from jambo_tui.replay.transcript import names_of
from jambo_tui.server.web.rendering import render
from jambo_tui.server.web.views.page import PageView
from jambo_tui.server.web.views.view import View
from jambo_tui.text.story import ledger

_ROWS_AT_ONCE = 30
_ROW_KEYS = ("enter", "y", "w")
_ROW_STEPS = {"down": 1, "n": 1, "up": -1, "b": -1}


def _download(view: View[Any], path: Path) -> Choice:
    """The file goes over the socket, so it needs no address that would have to be guarded."""

    def send() -> None:
        view.add_effect(download=path.name, base64=b64encode(file_to_keep(path)).decode())

    return Choice("download", send, note="as a .jambo file")


class ResultView(PageView[Result]):
    template = "study/result.html"

    def start(self) -> None:
        self.flow.session.ui.debounce()

    def render_page(self, page: Page, region: str, **values: object) -> str:
        flow = self.flow
        # The link has its own button for sharing.
        extras = [each for each in page.shortcuts if each.key and each.label != "share"]
        if flow.path is not None and flow.own_name and flow.replay.finished:
            extras.append(_download(self, flow.path))
        chart = self.cached("chart", (), self._chart_and_ledger)
        return super().render_page(
            page,
            region,
            extras=extras,
            links=[each for each in page.facts if isinstance(each, Link)],
            chart=chart,
            highlighted=flow.highlighted(page.choices),
            to_share="\n".join(each for each in flow.to_share if isinstance(each, Verbatim)),
        )

    def press(self, key: str) -> None:
        if key == "enter":
            self.flow.session.choose(self.flow, self.flow.marked(self.flow.page().choices))
        else:
            super().press(key)

    def _chart_and_ledger(self) -> str:
        flow = self.flow
        rows, names = ledger(flow.cursor.moments), names_of(flow.replay)
        return render("study/ledger.html", graph=flow.graph(), rows=rows, names=names)


class ReplayListView(PageView[ReplayList]):
    """A long list is sent in parts."""

    kind = "page replays"
    _shown = _ROWS_AT_ONCE

    def render_page(self, page: Page, region: str, **values: object) -> str:
        assert page.listing is not None
        rows = page.listing.rows
        listing = replace(page.listing, rows=[*map(self._with_buttons, rows[: self._shown])])
        more = [Choice("show more", self._show_more, "m")] * (len(rows) > self._shown)
        return super().render_page(replace(page, listing=listing, shortcuts=more), region)

    def press(self, key: str) -> None:
        if key == "m":
            self._show_more()
        super().press(key)

    def _show_more(self) -> None:
        self._shown += _ROWS_AT_ONCE

    def _with_buttons(self, row: Row) -> Row:
        if isinstance(self.flow, ContinueList):  # the first choice is otherwise only the row itself
            return replace(row, choices=[row.choices[0], *row.choices])
        if not (isinstance(row.item, Summary) and row.item.finished):
            return row
        *others, delete = row.choices
        if row.item.is_sample:
            return replace(row, choices=others)
        return replace(row, choices=[*others, _download(self, row.item.path), delete])


class PendingReviewView(PageView[PendingReview]):
    kind = "page review"
    template = "study/pending_review.html"


class ReviewView(PageView[ReviewFlow]):
    """One of the moves that stand out is open, with the coach's plans."""

    kind = "page review"
    template = "study/review.html"

    def __init__(self, flow: ReviewFlow) -> None:
        super().__init__(flow)
        self._marked: dict[int, int] = {}  # a row's number, for each side

    def render_page(self, page: Page, region: str, **values: object) -> str:
        self.offer("seek", lambda number: self.flow.look_at(number_in(number)))
        for number in range(len(self.flow.rows)):
            self.offer(f"mark/{number}", partial(self._mark, number), is_repeatable=True)
        return super().render_page(
            page, region, marked=self._number, signs=SIGNS, accuracy=ACCURACY
        )

    def press(self, key: str) -> None:
        rows = self.flow.rows
        if rows and key in _ROW_STEPS:
            self._mark(max(0, min(self._number + _ROW_STEPS[key], len(rows) - 1)))
        elif rows and key in _ROW_KEYS:
            self.flow.session.choose(self.flow, rows[self._number].choices[_ROW_KEYS.index(key)])
        else:
            super().press(key)

    @property
    def _number(self) -> int:
        return self._marked.get(self.flow.seat, self.flow.first_row)

    def _mark(self, number: int, _: str = "") -> None:
        self._marked[self.flow.seat] = number
        self.add_effect(show=f"notable-{self.flow.seat}-{number}")
