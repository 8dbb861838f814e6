"""A scene of the climb: a picture, its text, and one way on."""

import functools

from textual.app import ComposeResult
from textual.geometry import Region

from jambo_tui.app.climb import Story
from jambo_tui.art.pixels import doubled
from jambo_tui.art.scenery import TREE_PIXELS
from jambo_tui.page import Page, spans_of
from jambo_tui.text.climb_scenes import TREE, StoryScene
from jambo_tui.text.spans import Spans
from jambo_tui.ui.cards import pictures
from jambo_tui.ui.portraits import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, Framing, portrait_of
from jambo_tui.ui.toolkit.canvas import Canvas, wrap
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen, hints_of

_TEXT_WIDTH = 58
_GAP = 3
_ROOM_TO_ENLARGE = 112, 30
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
        picture = _picture(scene, canvas.is_ascii, is_large)
        indent = picture.width + _GAP
        width = min(canvas.width - 3, indent + _TEXT_WIDTH)
        beside: list[Spans] = [[(scene.title, "primary strong")]]
        for paragraph in self._flow.paragraphs:
            beside += [[], *wrap(paragraph, width - indent)]
        below: list[Spans] = []
        rest, rest_width = (beside, width - indent) if is_large else (below, width)
        notes = [row for note in self._flow.notes for row in wrap(spans_of(note), rest_width, 2)]
        label = self._flow.page().choices[0].label
        button = [("▸", "accent strong"), (f" {label[0].upper()}{label[1:]} ", "primary chip")]
        rest += [*([[], *notes] if notes else []), [], button]

        height = max(len(beside), picture.height + 1)
        left, top = (canvas.width - width) // 2, max(0, canvas.height - height - len(below)) // 2
        frame = Region(left, top + (height - picture.height - 1) // 2, picture.width, 1)
        canvas.paste(frame.x, frame.y, picture)
        if scene.picture != TREE:
            canvas.centre(frame, frame.y + picture.height, [(scene.picture, "strong")])
        columns = (left + indent, top + (height - len(beside)) // 2), (left + 1, top + height)
        for (x, first_y), rows in zip(columns, (beside, below), strict=True):
            for y, row in enumerate(rows, first_y):
                if row is button:
                    canvas.button(left + indent, y, row, "enter")
                else:
                    canvas.write(x, y, row)


class StoryScreen(FullScreen[Story]):
    def __init__(self, flow: Story) -> None:
        super().__init__(flow)
        self._pane = ScenePane(flow)

    def body(self) -> ComposeResult:
        yield self._pane

    def show(self, page: Page) -> None:
        self._pane.repaint()
        self.key_bar.show([*hints_of(*page.choices), ("escape", "back")])


@functools.cache
def _picture(scene: StoryScene, is_ascii: bool, is_large: bool) -> Canvas:
    if scene.picture != TREE:
        framing = Framing.DOUBLE if is_large else Framing.FULL
        return portrait_of(scene.picture, is_ascii, scene.mood, framing)
    if not is_ascii:
        return pictures.draw_pixels(doubled(TREE_PIXELS) if is_large else TREE_PIXELS, "tea")
    picture = Canvas(PORTRAIT_WIDTH, PORTRAIT_HEIGHT)
    picture.picture(picture.area, 1, _TREE_SKETCH, "tea")
    return picture
