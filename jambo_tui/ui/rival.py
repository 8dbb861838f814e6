"""A rival's portrait and speech, at the table and on the result, as large as the room allows."""

import functools

from textual.geometry import Region

from jambo_tui.text.reactions import Reaction
from jambo_tui.text.spans import Span
from jambo_tui.ui.portraits import Framing, portrait_of
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas, width_of, wrap

_LEAST_SPEECH = 15  # columns
_BUBBLE_COLUMNS = 5  # its tail, edges and margins
_LEAST_LOG = 6  # rows
_LEAST_LOG_UNDER_A_FULL_PORTRAIT = 11


def rows_at_table(reaction: Reaction, width: int, height: int) -> int:
    """What the rival takes of the log's room. Where that is scarce, it only appears to speak."""
    full, head, face = Framing.FULL.value, Framing.HEAD.value, Framing.FACE.value
    is_wide = width >= full.width + _LEAST_SPEECH + _BUBBLE_COLUMNS
    if is_wide and height >= full.height + _LEAST_LOG_UNDER_A_FULL_PORTRAIT:
        return full.height
    if height >= head.height + _LEAST_LOG + 1:
        return head.height
    least_log = _LEAST_LOG if reaction.speech else _LEAST_LOG + 2
    return face.height if height >= face.height + least_log else 0


@functools.lru_cache(maxsize=64)
def picture_of(reaction: Reaction, width: int, height: int, is_ascii: bool) -> Canvas:
    """The speech stands beside the portrait, in a bubble if there is room for one."""
    canvas = Canvas(width, height, is_ascii)
    framing = next(
        (
            each
            for each in Framing
            if each.value.height <= height and each.value.width + _LEAST_SPEECH < width
        ),
        Framing.FACE,
    )
    portrait = portrait_of(reaction.name, is_ascii, reaction.mood, framing)
    top = max(0, height - portrait.height) // 2
    if not reaction.speech:
        canvas.paste_centred(canvas.area, top, portrait)
        return canvas
    canvas.paste(0, top, portrait)
    beside = Region(portrait.width, top, width - portrait.width, portrait.height)
    rows = wrap([(reaction.speech, "accent")], beside.width - _BUBBLE_COLUMNS)
    if len(rows) + 2 <= beside.height and beside.width >= _LEAST_SPEECH + _BUBBLE_COLUMNS:
        _draw_bubble(canvas, beside, reaction.name, rows)
    else:
        rows = wrap([(f'"{reaction.speech}"', "accent")], beside.width - 1)
        rows = [[(reaction.name, "strong")], *rows][-beside.height :]
        for y, row in enumerate(rows, top + (beside.height - len(rows)) // 2):
            canvas.write(beside.x + 1, y, row)
    return canvas


def _draw_bubble(canvas: Canvas, area: Region, name: str, rows: list[list[Span]]) -> None:
    width, height = max(len(name) + 2, *map(width_of, rows)) + 4, len(rows) + 2
    bubble = Region(area.x + 1, area.y + (area.height - height) // 2, width, height)
    canvas.box(bubble, ROUND, "muted")
    canvas.text(bubble.x + 1, bubble.y, f" {name} ", "strong")
    canvas.text(area.x, bubble.y + height // 2, "─┤", "muted")
    for y, row in enumerate(rows, bubble.y + 1):
        canvas.write(bubble.x + 2, y, row)
