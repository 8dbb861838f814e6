"""Keeping text readable in a terminal's own colours, on a background that we cannot know."""

import functools
import re
from itertools import cycle

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_PALE = (2, 3, 6)  # green, yellow and cyan, which all but vanish on white
_LINES_AND_BLOCKS = re.compile("([\u2500-\u259f\u2800-\u28ff]+)")


class PaleTextFilter(LineFilter):
    """Pale colours stay for borders and charts, and behind black text. Other text loses them."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [piece for segment in segments for piece in _readable(segment)]


@functools.lru_cache(maxsize=1024)
def _readable(segment: Segment) -> list[Segment]:
    text, style, _ = segment
    if style is None or style.color is None or style.color.number not in _PALE:
        return [segment]
    if style.reverse:
        # Many terminals would turn a bold black into grey.
        on_colour = Style(color="black", bgcolor=style.color, reverse=False, bold=False)
        return [Segment(text, style + on_colour)]
    styles = cycle((style + Style(color="default"), style))
    pieces = map(Segment, _LINES_AND_BLOCKS.split(text), styles)
    return [piece for piece in pieces if piece.text]
