"""The review of a finished game at a glance. Its moves can be looked at, and tried again."""

from pathlib import Path
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Static

from jambo_tui.coach.overview import lesson_of
from jambo_tui.coach.reasons import explain_verdict
from jambo_tui.coach.report import with_views
from jambo_tui.coach.review import Review
from jambo_tui.practice.reviewing import Reviewer
from jambo_tui.processes import WorkerError
from jambo_tui.replay import Cursor, Replay
from jambo_tui.replay.transcript import names_of, result_of
from jambo_tui.ui.review.panes import (
    ChartKey,
    Figures,
    MoveDetail,
    NotableMove,
    NotableRows,
    Opening,
    ReviewProgress,
    chance_graph,
)
from jambo_tui.ui.review.retry import RetryScreen
from jambo_tui.ui.review.viewer import ReviewViewer
from jambo_tui.ui.toolkit.chart import Chart, Seek
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane


class ReviewScreen(Page):
    """Leaving it cancels a review that is under way.

    In a low window, the overview and the moves are two pages.
    """

    KEYS = (("p", "watch the replay meanwhile"), ("escape", "cancel"))
    VERTICAL_BREAKPOINTS = [(0, "-low"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        ("enter", "view_move"),
        ("y", "retry"),
        ("s", "change_side"),
        ("p", "watch"),
        ("m", "turn_page"),
        ("n,down", "step(1)"),
        ("b,up", "step(-1)"),
        ("escape,q", "back"),
    ]

    def __init__(self, replay: Replay, path: Path | None, seat: int | None) -> None:
        super().__init__()
        self._replay = replay
        self._path = path
        self._cursor = Cursor(replay, identity=self.app.player.identity)
        self._seats = replay.ruleset.player_seats
        self._seat = seat if seat is not None else self._cursor.own_seat or 0
        self._review: Review | None = None
        self._progress, self._chart = ReviewProgress(), Chart()
        self._opening, self._chart_key, self._figures = Opening(), ChartKey(), Figures(replay)
        self._moves, self._detail = NotableRows(), MoveDetail()

    def body(self) -> ComposeResult:
        yield Static(f"Review · {result_of(self._cursor)}", classes="heading", markup=False)
        yield self._progress
        overview = self._opening, self._chart, self._chart_key, self._figures
        yield Vertical(*overview, self._moves, self._detail, id="findings")

    def on_mount(self) -> None:
        self._load_review()

    def on_resize(self, event: events.Resize) -> None:
        if self._review is not None:
            self.call_after_refresh(self._fit_page)

    def on_rows_cursor_moved(self) -> None:
        move = self._moves.marked
        self._detail.show(move)
        self._chart.point_at(self._cursor.last if move is None else move.choice.place)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Seek):
            self._open_at(message.target.number)

    def action_step(self, rows: int) -> None:
        if self._moves.display:
            self._moves.action_step(rows)
        else:
            self.action_turn_page()

    def action_turn_page(self) -> None:
        if self._review is not None:
            self.toggle_class("-moves")
            self._fit_page()

    def action_view_move(self) -> None:
        move = self._moves.marked
        self._open_at(0 if move is None else move.choice.place)

    def action_watch(self) -> None:
        if self._review is not None:
            self._open_at(0)
        elif self.is_active:
            self.app.view(self._replay, self._path)

    def action_retry(self) -> None:
        if (move := self._moves.marked) is not None and self.is_active:
            self.app.push_screen(RetryScreen(self._replay, move.choice))

    def action_change_side(self) -> None:
        if len(self._seats) == 1:
            self.app.tell("The Dummy makes no choices.")
        elif self._review is not None:
            self._seat = 1 - self._seat
            self._show(self._review)

    def _open_at(self, number: int) -> None:
        if self._review is not None and self.is_active:
            viewer = ReviewViewer(self._replay, self._path, self._review, self._seat, number)
            self.app.push_screen(viewer)

    @work
    async def _load_review(self) -> None:
        app = self.app
        reviewer = Reviewer(app.home, app.worker_pool, app.player.identity, app.has_room)
        try:
            self._review = await reviewer.review(self._replay, self._path, self._progress.show)
        except WorkerError as error:
            self._progress.show(0, f"There is no review, since the coach {error.briefly}.")
            self.key_bar.show([("escape", "back")])
            return
        self.add_class("-ready")
        self._show(self._review)

    def _show(self, review: Review) -> None:
        seat, wanted = self._seat, review.notable_of(self._seat)
        moves = [
            NotableMove(choice, view, explain_verdict(view, choice.verdict))
            for choice, view in with_views(wanted, self._replay)
        ]
        name, lesson = names_of(self._replay)[seat], lesson_of(review, seat)
        self._opening.show(review, self._replay, seat)
        self._chart.show(chance_graph(review, self._cursor, seat))
        self._chart_key.show(name)
        self._figures.show(review, seat)
        self._moves.show(moves, f"No move by {name} stands out.")
        self._moves.styles.max_height = len(moves) + 2  # the chart gets the rest
        self._moves.mark(0 if lesson is None else wanted.index(lesson))
        self.on_rows_cursor_moved()  # in the same frame
        self._fit_page()
        if review.first:
            self.app.tell(f"The first {review.first} moves are an unfinished game's: not reviewed.")

    def _fit_page(self) -> None:
        """Offer the keys for what is in sight."""
        has_moves = self.has_class("-tall") or self.has_class("-moves")
        self.set_focus(self._moves if has_moves else None)
        keys = []
        if self._moves.marked is not None:
            keys += [("up", ""), ("down", "choose")] if has_moves else []
            keys += [("enter", "look at it"), ("y", "retry it")]
        if not self.has_class("-tall"):
            keys.insert(len(keys) if has_moves else 0, ("m", "overview" if has_moves else "moves"))
        if len(self._seats) > 1:
            keys.append(("s", "other side"))
        self.key_bar.show([*keys, ("p", "replay"), ("q", "back")])
