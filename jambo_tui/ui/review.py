"""The review's screens: the coach's progress, the findings, and the viewer with the remarks."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region, Size

from jambo_tui.app.charts import SEAT_STYLES
from jambo_tui.app.review import SIGNS, NotableMove, PendingReview, ReviewFlow, ReviewViewer
from jambo_tui.coach import overview
from jambo_tui.page import Choice, Page
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import Spans, join
from jambo_tui.ui.table.prompt.fitting import advice_rows
from jambo_tui.ui.toolkit.canvas import Canvas, cut, first_fitting, width_of
from jambo_tui.ui.toolkit.chart import Chart, Seek
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.rows import Rows
from jambo_tui.ui.toolkit.screens import FullScreen, Heading, Paragraphs, hints_of
from jambo_tui.ui.viewer import ViewerScreen

_BAR_WIDTH = 50
_MARGIN = 2
_ROW_KEYS = ("enter", "y", "w")
_LEAST_DETAIL_ROWS = 5  # enough for most moves, so that the list above keeps still


class PendingReviewScreen(FullScreen[PendingReview]):
    def __init__(self, flow: PendingReview) -> None:
        super().__init__(flow)
        self._progress = Paragraphs(is_centred=True)

    def body(self) -> ComposeResult:
        yield Heading(self.flow.heading)
        yield Vertical(self._progress, id="review-progress")

    def show(self, page: Page) -> None:
        share = self.flow.share_done
        done, percentage = int(_BAR_WIDTH * share), (f" {int(100 * share):>3}%", "strong")
        bar = [("━" * done, "primary strong"), ("╌" * (_BAR_WIDTH - done), "faint"), percentage]
        self._progress.show(*page.facts or (self.flow.at_work, " ", bar))
        self.key_bar.show(hints_of(*page.choices, page.back))


class ReviewScreen(FullScreen[ReviewFlow]):
    """In a low window, the overview and the moves are two pages."""

    VERTICAL_BREAKPOINTS = [(0, "-low"), (34, "-tall")]  # noqa: RUF012

    def __init__(self, flow: ReviewFlow) -> None:
        super().__init__(flow)
        self._opening, self._chart = Paragraphs(), Chart()
        self._chart_key, self._figures = ChartKey(flow), Figures(flow)
        self._moves, self._detail = Rows(), MoveDetail()
        self._seat: int | None = None  # the side that is drawn

    def body(self) -> ComposeResult:
        yield Heading(self.page.heading)
        overview = (
            Vertical(self._opening, id="overview"),
            self._chart,
            self._chart_key,
            self._figures,
        )
        yield Vertical(*overview, self._moves, self._detail, id="findings")

    def show(self, page: Page) -> None:
        flow = self.flow
        if self._seat == flow.seat or page.listing is None:
            return
        self._seat, (*course, lesson) = flow.seat, flow.opening
        link = flow.guide_link
        reading = [[(link.key, "key"), (f" The guide has {link.note}.", "muted")]] if link else []
        self._opening.show(join((" ", ""), course), lesson, *reading)
        self._chart.show(flow.graph)
        self._chart_key.repaint()
        self._figures.repaint()
        self._moves.show(page.listing)
        self._moves.styles.max_height = len(page.listing.rows) + 2  # the chart gets the rest
        self._moves.mark(flow.first_row)
        self.on_rows_cursor_moved()  # in the same frame

    def press(self, key: str) -> bool:
        marked, key = self._moves.marked, {"n": "down", "b": "up"}.get(key, key)
        if key == "m" or (key in ("up", "down") and not self._shows_moves):
            self.toggle_class("-moves")
            self._show_keys()
        elif key in _ROW_KEYS and marked is not None:
            self.choose(marked.choices[_ROW_KEYS.index(key)])
        elif key == "enter":
            self.flow.look_at(0)
        else:
            return super().press(key) or (self._shows_moves and self._moves.press(key))
        return True

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._show_keys)

    def on_rows_cursor_moved(self) -> None:
        move = self._moves.marked.item if self._moves.marked else None
        self._detail.show(move)
        self._chart.point_at(self.flow.cursor.last if move is None else move.choice.place)
        self._show_keys()

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Seek) and self.flow.is_on_top:
            self.flow.look_at(message.target.number)

    @property
    def _shows_moves(self) -> bool:
        return self.has_class("-tall") or self.has_class("-moves")

    def _show_keys(self) -> None:
        """Those for what is in sight."""
        keys, has_moves = [], self._shows_moves
        if self._moves.marked is not None:
            keys += [("up", ""), ("down", "choose")] if has_moves else []
            keys += [("enter", "look at it"), ("y", "retry it"), ("w", "watch best")]
        if not self.has_class("-tall"):
            keys.insert(len(keys) if has_moves else 0, ("m", "overview" if has_moves else "moves"))
        self.key_bar.show([*keys, *hints_of(*self.page.choices, self.page.back)])


class ReviewViewerScreen(ViewerScreen[ReviewViewer]):
    chart_name = "chart of the chance to win"

    _charted: int | None = None  # the seat

    def key_help(self) -> Spans:
        return super().key_help()[:-2]  # it leads to the review

    def hints(self) -> KeyHints:
        return [
            *(("left", ""), ("right", "move")),
            *(("n", "next mistake"), ("b", "previous"), ("y", "retry"), ("w", "watch best")),
            *(("s", "side"), ("g", "chart"), ("up", ""), ("down", "turn"), ("p", "play")),
            *(("tab", "read cards"), ("question_mark", "keys"), ("q", "back")),
        ]

    def choose(self, choice: Choice) -> None:
        if choice.key in ("n", "b"):  # the chart would hide the remarks on the mistake
            self.table.set_charting(False)
        super().choose(choice)

    def draw(self) -> None:
        if self._charted != (seat := self.flow.mode.seat):
            self._charted = seat
            self.table.chart.show(self.flow.graph())
            self.timeline.marks = self.flow.marks()
        super().draw()


class ChartKey(Pane):
    def __init__(self, flow: ReviewFlow) -> None:
        super().__init__()
        self._flow = flow

    def paint(self, canvas: Canvas) -> None:
        signs = [[(sign, "strong"), (f" {text}", "muted")] for sign, text in SIGNS.items()]
        key = join(("  ", ""), signs)
        sides = [
            f"top: good for {self._flow.names[self._flow.seat]}, bottom: bad",
            "top: good, bottom: bad",
        ]
        keys = [[*key, (f" · {text}", "muted")] for text in sides]
        canvas.write(_MARGIN, 0, first_fitting(canvas.width - 2 * _MARGIN, *keys))


class Figures(Pane):
    """Skill and luck for both sides. A click on the other changes sides."""

    def __init__(self, flow: ReviewFlow) -> None:
        super().__init__()
        self._flow = flow

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 4

    def paint(self, canvas: Canvas) -> None:
        flow, labels = self._flow, list(self._flow.figures)
        room = canvas.width - 2 * _MARGIN - sum(len(label) + _MARGIN for label in labels)
        x = _MARGIN + min(room, max(width_of([(name, "")]) for name in flow.names))
        for seat, name in enumerate(flow.names):
            weight = " strong" if seat == flow.seat else ""
            canvas.text(_MARGIN, 1 + seat, cut(name, room), SEAT_STYLES[seat] + weight)
            if seat != flow.seat:
                canvas.add_hit_region(Region(0, 1 + seat, canvas.width, 1), "s")
        for label, figures in flow.figures.items():
            x = canvas.text(x + _MARGIN, 0, label, "muted")
            for seat, figure in enumerate(figures):
                _write_figure(canvas, x, 1 + seat, figure, "strong" if label == labels[0] else "")
        canvas.text(_MARGIN, 3, overview.ACCURACY, "muted")


def _write_figure(canvas: Canvas, right: int, y: int, figure: str, style: str) -> None:
    canvas.text(right - len(figure), y, figure, {"+": "good", "-": "bad"}.get(figure[:1], style))


class MoveDetail(Pane):
    """The marked move beside the better or the obvious one, and why they differ."""

    def __init__(self) -> None:
        super().__init__()
        self._move: NotableMove | None = None

    def show(self, move: NotableMove | None) -> None:
        self._move = move
        self.refresh(layout=True)
        self.repaint()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(_LEAST_DETAIL_ROWS, len(self._rows(width)))

    def paint(self, canvas: Canvas) -> None:
        for y, row in enumerate(self._rows(canvas.width)):
            canvas.write(_MARGIN, y, row)
        if self._move is not None:
            canvas.add_hit_region(canvas.area, "enter")

    def _rows(self, width: int) -> list[Spans]:
        return [] if self._move is None else advice_rows(self._move.advice, width - 2 * _MARGIN)
