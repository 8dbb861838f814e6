"""A scene of the climb: a picture, its text, and one way on."""

import functools

from textual.app import ComposeResult
from textual.geometry import Region

from jambo_tui.app.climb import Story
from jambo_tui.page import Page, spans_of
from jambo_tui.text.climb_scenes import TREE
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.cards import pictures
from jambo_tui.ui.portraits import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, portrait_of
from jambo_tui.ui.toolkit.canvas import Canvas, wrap
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen, hints_of

_TEXT_WIDTH = 58
_GAP = 3
_ROOM_TO_ENLARGE = 112, 30
_HALVES = {"█": "██", "▀": "█ ", "▄": " █"}  # a cell's upper pixel, and its lower
_TREE_PIXELS = pictures.read_pixel_sheet("""
tree
.......*********........
....***************.....
..*******************...
.****oo*********oo****..
*****oo****oo***oo*****.
***********oo***********
**oo****************oo**
.*oo****************oo*.
..*******..ww..*******..
.....***.w.ww.w.***.....
..........wwww..........
...........ww...........
rroorroorr.ww...........
rroorroorr.ww...........
.w......w..ww...........
.w......w..ww...........
.w.~~...w..ww....++..++.
.w.~~.oow..ww....++..++.
wwwwwwwwww.ww...wwwwwwww
.w......w.wwww...w....w.
""")["tree"]
_TREE_SKETCH = r"""
    .-~~~~~~~~-.
  (  o    o   o  )
 (  o   o    o    )
  `-~~~\  /~~~~-'
 /////\ ||
 |_oo_| ||  u u
 |    |/__\ TTT
""".strip("\n").split("\n")


class ScenePane(Pane):
    DEFAULT_CSS = "ScenePane { height: 1fr; }"

    def __init__(self, flow: Story) -> None:
        super().__init__()
        self._flow = flow

    def paint(self, canvas: Canvas) -> None:
        scene, (least_width, least_height) = self._flow.scene, _ROOM_TO_ENLARGE
        is_large = canvas.width >= least_width and canvas.height >= least_height
        picture = _picture(scene.picture, canvas.is_ascii, is_large)
        width = min(canvas.width - 2, picture.width + _GAP + _TEXT_WIDTH)
        left, indent = (canvas.width - width) // 2, picture.width + _GAP
        rows: list[Spans] = [[(scene.title, "primary strong")]]
        for paragraph in scene.paragraphs:
            rows += [[], *wrap(_with_speech_marked(paragraph), width - indent)]
        notes = [row for note in self._flow.notes for row in wrap(spans_of(note), width - 1, 0)]
        height = max(len(rows), picture.height + 1)
        top = max(0, canvas.height - height - len(notes) - bool(notes) - 2) // 2
        frame = Region(left, top + (height - picture.height - 1) // 2, picture.width, 1)
        canvas.paste(frame.x, frame.y, picture)
        if scene.picture != TREE:
            canvas.centre(frame, frame.y + picture.height, [(scene.picture, "strong")])
        for y, row in enumerate(rows, top + (height - len(rows)) // 2):
            canvas.write(left + indent, y, row)
        for y, row in enumerate(notes, top + height + 1):
            canvas.write(left + 1, y, row)
        label = self._flow.page().choices[0].label
        button = [("▸", "accent strong"), (f" {label[0].upper()}{label[1:]} ", "primary chip")]
        canvas.button(left + indent, top + height + len(notes) + bool(notes) + 1, button, "enter")


class StoryScreen(FullScreen[Story]):
    def __init__(self, flow: Story) -> None:
        super().__init__(flow)
        self._pane = ScenePane(flow)

    def body(self) -> ComposeResult:
        yield self._pane

    def show(self, page: Page) -> None:
        self._pane.repaint()
        self.key_bar.show([*hints_of(*page.choices), ("escape", "back")])


def _with_speech_marked(paragraph: str) -> list[Span]:
    parts = enumerate(paragraph.split('"'))
    return [(f'"{text}"', "accent") if at % 2 else (text, "") for at, text in parts]


@functools.cache
def _picture(name: str, is_ascii: bool, is_large: bool) -> Canvas:
    if name != TREE:
        picture = portrait_of(name, is_ascii)
    elif is_ascii:
        picture = Canvas(PORTRAIT_WIDTH, PORTRAIT_HEIGHT)
        picture.picture(picture.area, 1, _TREE_SKETCH, "tea")
    else:
        picture = pictures.draw_pixels(_TREE_PIXELS, "tea")
    return _doubled(picture) if is_large and not is_ascii else picture


def _doubled(picture: Canvas) -> Canvas:
    large = Canvas(2 * picture.width, 2 * picture.height)
    for y in range(picture.height):
        cells = [(char, style) for text, style in picture.row(y) for char in text]
        for x, (char, style) in enumerate(cells):
            for half, pixel in enumerate(_HALVES.get(char, "")):
                large.text(2 * x, 2 * y + half, 2 * pixel, style)
    return large
