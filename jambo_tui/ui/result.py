"""The screen after a game: the result, the rival, a chart of the gold, and a ledger."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.timer import Timer
from textual.widgets import Digits

from jambo_tui.app.charts import SEAT_STYLES
from jambo_tui.app.game import Result
from jambo_tui.art.scenery import YOU_WIN
from jambo_tui.page import Graph, Page
from jambo_tui.replay.transcript import names_of
from jambo_tui.settings import PACE_SECONDS
from jambo_tui.text.reactions import Reaction
from jambo_tui.text.story import LedgerRow, ledger
from jambo_tui.ui.cards.pictures import draw_pixels
from jambo_tui.ui.portraits import Framing
from jambo_tui.ui.rival import picture_of
from jambo_tui.ui.toolkit.canvas import Canvas, cut, width_of
from jambo_tui.ui.toolkit.chart import Chart
from jambo_tui.ui.toolkit.form import Form
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen, Paragraphs, hints_of

_LABEL_WIDTH = 15
_FRAMES = 30
_FRAME_SECONDS = 0.05
_COINS = 60
_FRAMES_IN_THE_AIR = 18
_SPIN = "●•·•"
_WIDTHS_FOR_RIVAL = (74, 50, 36)  # the largest that leaves the chart this much:
_LEAST_CHART = 40


class _Coin(NamedTuple):
    thrown_at: int  # a frame
    reach: float  # where it lands, from -1 at the left edge to 1 at the right
    peak: float  # as a share of the height


class AnimatedChart(Chart):
    """A rival stands beside it. After a win, a brief shower of coins falls over both."""

    def __init__(self, graph: Graph | None, rival: Reaction | None) -> None:
        super().__init__(graph)
        self._rival = rival
        self._coins: list[_Coin] = []
        self._frame = 0
        self._timer: Timer | None = None

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def play(self) -> None:
        last_throw = _FRAMES - _FRAMES_IN_THE_AIR
        self._coins = [
            _Coin(random.randint(0, last_throw), random.uniform(-1, 1), random.uniform(0.4, 1))
            for _ in range(_COINS)
        ]
        self._timer = self.set_interval(_FRAME_SECONDS, self._advance)

    def skip(self) -> None:
        if self._timer is not None:
            self._timer.stop()
            self._timer, self._coins = None, []
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        left = 0 if self._rival is None else self._paint_rival(canvas, self._rival)
        chart = Canvas(canvas.width - left, canvas.height, canvas.is_ascii)
        super().paint(chart)
        if self._graph is not None:
            canvas.paste(left, 0, chart)
        area = canvas.area.shrink((1, 1, 1, 1))
        for coin in self._coins:
            age = self._frame - coin.thrown_at
            if 0 <= (flown := age / _FRAMES_IN_THE_AIR) <= 1:
                x = area.x + (1 + coin.reach * flown) * (area.width - 1) / 2
                y = area.bottom - 1 - 4 * flown * (1 - flown) * coin.peak * (area.height - 1)
                canvas.text(round(x), round(y), _SPIN[age // 2 % len(_SPIN)], "gold strong")

    def _paint_rival(self, canvas: Canvas, rival: Reaction) -> int:
        """Returns the columns that it takes."""
        is_tall = canvas.height >= Framing.DOUBLE.value.height and not canvas.is_ascii
        widths = _WIDTHS_FOR_RIVAL[not is_tall :]
        width = next((each for each in widths if canvas.width - each >= _LEAST_CHART), widths[-1])
        picture = picture_of(rival, width - 1, canvas.height, canvas.is_ascii)
        canvas.paste(0 if self._graph else (canvas.width - width) // 2, 0, picture)
        return width

    def _advance(self) -> None:
        self._frame += 1
        if self._frame > _FRAMES:
            self.skip()
        else:
            self.repaint()


class WinBanner(Pane):
    def paint(self, canvas: Canvas) -> None:
        if canvas.is_ascii:
            canvas.centre(canvas.area, 1, [("* * *   Y O U   W I N !   * * *", "gold strong")])
        else:
            canvas.paste_centred(canvas.area, 0, draw_pixels(YOU_WIN, "gold"))


class Ledger(Pane):
    def __init__(self, names: Sequence[str], rows: Sequence[LedgerRow]) -> None:
        super().__init__()
        self._names = names
        self._rows = rows

    def paint(self, canvas: Canvas) -> None:
        longest = max(width_of([(name, "")]) for name in self._names)
        column = min(max(longest, 6) + 2, (canvas.width - _LABEL_WIDTH) // 2)
        left = (canvas.width - _LABEL_WIDTH - 2 * column) // 2

        def write(seat: int, y: int, text: str, style: str) -> None:
            right = left + _LABEL_WIDTH + (seat + 1) * column
            canvas.text(right - width_of([(text, style)]), y, text, style)

        for seat, name in enumerate(self._names):
            write(seat, 0, cut(name, column - 2), SEAT_STYLES[seat])
        for y, row in enumerate(self._rows, 1):
            is_balance = y in (1, len(self._rows))
            canvas.text(left, y, row.label, "" if is_balance else "muted")
            for seat, gold in enumerate(row.gold):
                text = f"{gold:+}" if gold and not is_balance else str(gold)
                write(seat, y, text, "gold strong" if is_balance else "")


class ResultScreen(FullScreen[Result]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-low"), (30, "-high"), (35, "-tall")]  # noqa: RUF012

    def __init__(self, flow: Result) -> None:
        super().__init__(flow)
        self._verdict = Paragraphs(is_centred=True, id="verdict")
        self._news = Paragraphs("warning", is_centred=True)
        self._story = Paragraphs("muted", is_centred=True, id="story")
        self._footnote = Paragraphs("muted", is_centred=True)
        self._chart, self._form = AnimatedChart(flow.graph(), flow.rival), Form(flow)

    def body(self) -> ComposeResult:
        replay, moments = self.flow.replay, self.flow.cursor.moments
        if self.flow.is_a_win and self.flow.you is not None:
            self.add_class("-won")
            yield WinBanner()
        elif score := self.flow.score:
            yield Digits("{} - {}".format(*sorted(score, reverse=True)))
        yield from (self._verdict, self._news, self._story, self._chart)
        yield Horizontal(Ledger(names_of(replay), ledger(moments)), self._form, id="next")
        yield self._footnote

    def on_mount(self) -> None:
        self.app.debounce()
        self.call_after_refresh(self.app.debounce)
        if self.flow.is_a_win and PACE_SECONDS[self.app.settings.pace]:
            self._chart.play()

    def show(self, page: Page) -> None:
        flow, (headline, why) = self.flow, self.flow.verdict
        self._verdict.show([(headline, f"{flow.verdict_style} strong")], *why.splitlines())
        self._news.show(*flow.news, *filter(None, [page.waiting]))
        self._story.show(*flow.story)
        self._footnote.show(*filter(None, [page.link and f"Its link: {page.link}", page.footnote]))
        self._form.show(page.choices, start=flow.marked(page.choices))
        keys = [("up", ""), ("down", "choose"), ("enter", "open")]
        self.key_bar.show([*keys, *hints_of(*page.shortcuts, page.choices[-1])])

    def press(self, key: str) -> bool:
        skips_coins = self._chart.is_playing and key == "enter"  # it is not meant to leave
        self._chart.skip()
        return skips_coins or self._form.press(key) or super().press(key)

    def on_click(self) -> None:
        self._chart.skip()

    def on_screen_suspend(self) -> None:
        self._chart.skip()
