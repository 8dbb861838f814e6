"""Sending the terminal only the cells that changed.

Textual sends each changed stretch of a line from its widget's left edge on, which for the hand is
several kilobytes a key. It has no public way to change that, so this rests on its pinned version.
"""

from rich.console import Console, RenderableType
from rich.control import Control
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.screen import Screen


class _TrimmedUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        output = []
        for y, start, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or x >= stop or end <= start:
                    continue
                # A cut could halve a wide character, so such a line goes whole.
                if len(strip.text) == strip.cell_length:
                    strip, x = strip.crop(max(0, start - x), min(end, stop) - x), max(x, start)
                output += [Control.move_to(x, y).segment.text, strip.render(console)]
        return "".join(output)


class MinimalRepaintApp(App[None]):
    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = _TrimmedUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)
