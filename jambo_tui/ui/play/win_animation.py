"""The gold chart after a win, with a brief shower of coins over it."""

import random
from typing import NamedTuple

from textual.timer import Timer

from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.chart import Chart, Graph

_FRAMES = 30
_FRAME_SECONDS = 0.05
_COINS = 60
_FRAMES_IN_THE_AIR = 18
_SPIN = "●•·•"


class _Coin(NamedTuple):
    thrown_at: int  # a frame
    reach: float  # where it lands, from -1 at the left edge to 1 at the right
    peak: float  # as a share of the height


class AnimatedChart(Chart):
    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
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
        super().paint(canvas)
        area = canvas.area.shrink((1, 1, 1, 1))
        for coin in self._coins:
            age = self._frame - coin.thrown_at
            if 0 <= (flown := age / _FRAMES_IN_THE_AIR) <= 1:
                x = area.x + (1 + coin.reach * flown) * (area.width - 1) / 2
                y = area.bottom - 1 - 4 * flown * (1 - flown) * coin.peak * (area.height - 1)
                canvas.text(round(x), round(y), _SPIN[age // 2 % len(_SPIN)], "gold strong")

    def _advance(self) -> None:
        self._frame += 1
        if self._frame > _FRAMES:
            self.skip()
        else:
            self.repaint()
