"""The box in which a player leaves their standing answers for a game over days."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, get_args

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.geometry import Region
from textual.widgets import Static

from jambo_tui.server.sessions.game_wording import ABOUT_BID, ABOUT_REACTIONS, MOST_BID
from jambo_tui.server.store.slow_rows import StandingAnswer, StandingAnswers
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.dialog import Dialog
from jambo_tui.ui.toolkit.key_bar import KeyBar
from jambo_tui.ui.toolkit.menu import Entry
from jambo_tui.ui.toolkit.pane import Pane

_ROWS = (("g", "Guard"), ("r", "Rain Maker"), ("b", "Highest bid"))  # as in `StandingAnswers`
_BID_ROW = 2
_VALUE_COLUMN, _VALUE_WIDTH = 19, 11
_KEYS = (("left", ""), ("right", "change"), ("enter", "save"), ("escape", "cancel"))


class AnswerTarget(NamedTuple):
    row: int
    value: StandingAnswer | int | None


class AnswerRows(Pane):
    def __init__(self, answers: StandingAnswers, marked: int) -> None:
        super().__init__()
        self.answers = answers
        self.marked = marked

    def paint(self, canvas: Canvas) -> None:
        for y, (key, label) in enumerate(_ROWS):
            canvas.text(0, y, "▸" if y == self.marked else "", "accent strong")
            canvas.text(2, y, key, "key")
            canvas.text(4, y, f" {label} ", "primary chip" if y == self.marked else "")
            for place, (value, words) in enumerate(self._choices(y)):
                mark, style = ("●", "accent strong") if value == self.answers[y] else ("○", "muted")
                x = _VALUE_COLUMN + _VALUE_WIDTH * place
                canvas.text(x, y, f"{mark} {words}", style)
                canvas.add_hit_region(Region(x, y, _VALUE_WIDTH, 1), AnswerTarget(y, value))

    def _choices(self, row: int) -> list[tuple[StandingAnswer | int | None, str]]:
        if row != _BID_ROW:
            return [(answer, answer) for answer in get_args(StandingAnswer)]
        bid = self.answers.highest_bid
        words = "type a number" if bid is None else f"up to {bid} gold" if bid else "0: pass"
        return [(None, "ask"), (bid or 0, words)]


class StandingAnswersDialog(Dialog):
    """Nothing is saved before Enter, since an answer may settle the question that is waiting."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up,shift+tab", "step(-1)"),
        bind("down,tab", "step(1)"),
        bind("left,minus,backspace", "change(-1)"),
        bind("right,plus,equals_sign,space", "change(1)"),
        bind("enter", "save"),
        bind("q", "decline"),
        *(bind(key, f"change_row({row})") for row, (key, _) in enumerate(_ROWS)),
        *(bind(str(digit), f"digit({digit})") for digit in range(10)),
    ]

    def __init__(
        self, answers: StandingAnswers, is_auction: bool, save: Callable[[StandingAnswers], None]
    ) -> None:
        super().__init__("Your standing answers in this game", "", [Entry("", "Cancel")])
        self._rows = AnswerRows(answers, _BID_ROW if is_auction else 0)
        self._about = Static(classes="hint", markup=False)
        self._save = save
        self._typed = 0

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = self._heading
            yield Static("They are secret, and save days of waiting for you.", id="dialog-text")
            yield self._rows
            yield self._about
            yield KeyBar(_KEYS)

    def on_mount(self) -> None:
        self._mark(self._rows.marked)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, AnswerTarget):
            self._set(*message.target)

    def action_step(self, step: int) -> None:
        self._mark((self._rows.marked + step) % len(_ROWS))

    def action_change_row(self, row: int) -> None:
        self._mark(row)
        self.action_change(1)

    def action_change(self, step: int) -> None:
        row = self._rows.marked
        if row == _BID_ROW:
            bids = [None, *range(MOST_BID + 1)]
            place = bids.index(self._rows.answers.highest_bid) + step
            self._set(row, bids[max(0, min(place, len(bids) - 1))])
        else:
            answers = get_args(StandingAnswer)
            self._set(row, answers[(answers.index(self._rows.answers[row]) + step) % len(answers)])

    def action_digit(self, digit: int) -> None:
        longer = self._typed * 10 + digit
        bid = longer if longer <= MOST_BID else digit
        self._set(_BID_ROW, bid)
        self._typed = bid

    def action_save(self) -> None:
        if self.is_active:
            self._save(self._rows.answers)
            self.dismiss("")

    def _set(self, row: int, value: object) -> None:
        change: dict[str, Any] = {StandingAnswers._fields[row]: value}
        self._rows.answers = self._rows.answers._replace(**change)
        self._mark(row)

    def _mark(self, row: int) -> None:
        self._rows.marked, self._typed = row, 0
        self._rows.repaint()
        self._about.update(ABOUT_BID if row == _BID_ROW else ABOUT_REACTIONS)
