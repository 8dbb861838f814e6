"""Both players' gold over a game."""

from textual.widget import Widget

from jambo_tui.replay import Replay


class GoldChart(Widget):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
