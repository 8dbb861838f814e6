"""The review of a finished game at a glance. Its moves can be looked at, and tried again."""

from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Static

from jambo_tui.coach import jobs
from jambo_tui.coach.report import with_views
from jambo_tui.coach.review import Review, task_count, tasks_of
from jambo_tui.coach.store import ReviewStore
from jambo_tui.match.worker_pool import WorkerError
from jambo_tui.replay import Cursor, Replay
from jambo_tui.replay.transcript import names_of, result_of
from jambo_tui.ui.review.panes import (
    BestMove,
    LuckAndSkill,
    Mistake,
    MistakeRows,
    ReviewProgress,
    chance_graph,
)
from jambo_tui.ui.review.retry import RetryScreen
from jambo_tui.ui.review.viewer import ReviewViewer
from jambo_tui.ui.toolkit.chart import Chart, Seek
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane


class ReviewScreen(Page):
    """Leaving it cancels a review that is under way."""

    KEYS = (("p", "watch the replay meanwhile"), ("escape", "cancel"))
    VERTICAL_BREAKPOINTS = [(0, "-low"), (30, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        ("enter", "view_mistake"),
        ("y", "retry"),
        ("s", "change_side"),
        ("p", "watch"),
        ("n", "step(1)"),
        ("b", "step(-1)"),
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
        self._luck_and_skill, self._mistakes = LuckAndSkill(replay), MistakeRows()
        self._best_move = BestMove()

    def body(self) -> ComposeResult:
        yield Static(f"Review · {result_of(self._cursor)}", classes="heading", markup=False)
        yield self._progress
        yield Vertical(
            self._chart, self._luck_and_skill, self._mistakes, self._best_move, id="findings"
        )

    def on_mount(self) -> None:
        self._load_review()

    def on_rows_cursor_moved(self) -> None:
        mistake = self._mistakes.marked
        self._best_move.show(mistake)
        self._chart.point_at(self._cursor.last if mistake is None else mistake.choice.place)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Seek):
            self._open_at(message.target.number)

    def action_step(self, rows: int) -> None:
        self._mistakes.action_step(rows)

    def action_view_mistake(self) -> None:
        mistake = self._mistakes.marked
        self._open_at(0 if mistake is None else mistake.choice.place)

    def action_watch(self) -> None:
        if self._review is not None:
            self._open_at(0)
        elif self.is_active:
            self.app.view(self._replay, self._path)

    def action_retry(self) -> None:
        if (mistake := self._mistakes.marked) is not None and self.is_active:
            self.app.push_screen(RetryScreen(self._replay, mistake.choice))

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
        try:
            self._review = await self._load_or_compute()
        except WorkerError as error:
            self._progress.show(0, f"There is no review, since the coach {error.briefly}.")
            self.key_bar.show([("escape", "back")])
            return
        self.add_class("-ready")
        self.set_focus(self._mistakes)
        self._show(self._review)

    async def _load_or_compute(self) -> Review:
        replay, path, run = self._replay, self._path, self.app.worker_pool.run
        store = ReviewStore(self.app.home.reviews)
        signature = await run(jobs.signature, seconds=jobs.SECONDS, background=True)
        if path is not None and (stored := store.load(path, replay, signature)) is not None:
            return stored
        findings, count = [], task_count(replay)
        for task in tasks_of(replay):
            findings.append(await run(jobs.analyze, task, seconds=jobs.SECONDS, background=True))
            self._progress.show(len(findings) / count)
        review = Review(findings)
        if path is not None and self.app.has_room():
            store.save(path, replay, signature, review)
        return review

    def _show(self, review: Review) -> None:
        seat, wanted = self._seat, review.faults_of(self._seat)
        mistakes = [Mistake(*pair) for pair in with_views(wanted, self._replay)]
        name = names_of(self._replay)[seat]
        self._chart.show(chance_graph(review, self._cursor, seat))
        self._luck_and_skill.show(review, seat)
        self._mistakes.show(mistakes, f"The coach finds no fault with the moves of {name}.")
        self._mistakes.mark(0)
        self.on_rows_cursor_moved()  # in the same frame
        choosing = [("up", ""), ("down", "choose"), ("enter", "look at it"), ("y", "retry it")]
        sides = [("s", "other side")] if len(self._seats) > 1 else []
        self.key_bar.show([*(choosing if mistakes else []), *sides, ("p", "replay"), ("q", "back")])
        if review.first:
            self.app.tell(f"The first {review.first} moves are an unfinished game's: not reviewed.")
