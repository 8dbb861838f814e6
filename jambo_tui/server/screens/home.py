"""The club's page on the screen: boxes of lines under an awning, with one mark among them."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Region, Size

from jambo_tui.controller.keymap import NEXT_GAME
from jambo_tui.page import Choice, Page
from jambo_tui.server.pages.home import HELP, START, ClubPage
from jambo_tui.server.pages.lobby import CodeDialog
from jambo_tui.server.screens.home_layout import Box, Line, Placed, banner_height, lay_out
from jambo_tui.text.notation import key_label
from jambo_tui.text.spans import Spans
from jambo_tui.ui.cards.pictures import WARE_PICTURES, draw_ware
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas, width_of, wrap
from jambo_tui.ui.toolkit.form import first_key
from jambo_tui.ui.toolkit.pane import Pane, window
from jambo_tui.ui.toolkit.screens import Dialog, FullScreen

_WIDEST, _HIGHEST = 168, 56
_WARE_PITCH = 16
_STEPS = {"up": -1, "down": 1}
_SIDES = {"left": -1, "right": 1}
_TABS = {"shift+tab": -1, "tab": 1}


class Board(Pane):
    """Until a key moves the mark, it follows the most urgent thing that waits."""

    DEFAULT_CSS = "Board { height: 1fr; }"

    def __init__(self, flow: ClubPage) -> None:
        super().__init__()
        self._flow = flow
        self._area = Region()
        self._boxes: list[Placed] = []
        self._greeting: Spans = ()
        self._moved_to: tuple[str, object] | None = None  # a box's name, and a line's key
        self._first_line = 0  # of the inbox, which alone scrolls

    @property
    def marked(self) -> Choice | None:
        if not self._boxes:  # a key may come before the first frame
            self._read(self.size or self.app.size)
        box, line = self._mark
        return self._boxes[box].box.lines[line].choice

    def catch_up(self) -> None:
        if self.size and self._read(self.size):
            self.repaint()

    def reset_mark(self) -> None:
        if self._moved_to is not None:
            self._moved_to = None
            self.repaint()

    def press(self, key: str) -> bool:
        """Returns whether it took the key."""
        if key not in _STEPS | _SIDES | _TABS or self.marked is None:
            return False
        at, line = self._mark
        here, filled = self._boxes[at], [each for each in self._boxes if each.box.lines]
        if key in _TABS:
            here, line = filled[(filled.index(here) + _TABS[key]) % len(filled)], 0
        elif key in _STEPS and 0 <= line + _STEPS[key] < len(here.box.lines):
            line += _STEPS[key]
        elif found := _neighbour(here, filled, key):
            here, line = found, len(found.box.lines) - 1 if key == "up" else 0
        self._moved_to = here.box.name, here.box.lines[line].key
        self.repaint()
        return True

    def paint(self, canvas: Canvas) -> None:
        if self._area != _area_in(canvas.area.size):
            self._read(canvas.area.size)
        self._draw_banner(canvas)
        marked_box, marked_line = self._mark
        for at, (box, area) in enumerate(self._boxes):
            marked = marked_line if at == marked_box else None
            shown = window(len(box.lines), area.height - 2, marked, self._first_line * (at == 0))
            self._first_line = shown.start if at == 0 else self._first_line
            _draw_box(canvas, area, box, shown, marked)

    @property
    def _mark(self) -> tuple[int, int]:
        flow = self._flow
        urgent = next((each.key for each in flow.inbox if each.awaits_you), None)
        places = {
            (box.name, line.key): (at, number)
            for at, (box, _) in enumerate(self._boxes)
            for number, line in enumerate(box.lines)
        }
        wanted = self._moved_to, ("inbox", urgent), ("menu", START.label)
        return next(places[each] for each in wanted if each in places)

    def _read(self, size: Size) -> bool:
        """Returns whether anything looks different."""
        account, before = self._flow.account, self._looks()
        self._area = _area_in(size)
        self._boxes = lay_out(self._flow, self._area)
        guest = " You are a guest." * account.is_guest
        self._greeting = [(f"Jambo, {account.name}!", "accent"), (guest, "muted")]
        return self._looks() != before

    def _looks(self) -> object:
        lines = [(each.key, each.left, each.right) for box, _ in self._boxes for each in box.lines]
        return self._greeting, [(box.title, area) for box, area in self._boxes], lines

    def _draw_banner(self, canvas: Canvas) -> None:
        left, top, width, _ = area = self._area
        height = banner_height(area)
        is_tall = height > 4
        stripes = [("secondary", "awning")[at % 2] for at in range(width // 6 + 1)]
        for y, char in enumerate("██▀" if is_tall else "█▀", top):
            for x, style in zip(range(left, area.right, 6), stripes, strict=False):
                canvas.text(x, y, char * min(6, area.right - x), style)
        name = self._flow.lobby.config.name
        if not is_tall:
            canvas.centre(area, top, [(f"  {name}  ", "primary chip")])
            canvas.centre(area, top + 2, self._greeting)
            return
        sign = max(width_of([(name, "")]), width_of(self._greeting)) + 8
        middle = Region(left + (width - sign) // 2, top + 3, sign, 3)
        canvas.box(middle, ROUND, "wood")
        canvas.centre(middle, top + 4, [(name, "primary strong")])
        canvas.centre(area, top + 6, self._greeting)
        for place, ware in enumerate(WARE_PICTURES):
            gap = place // 2 * _WARE_PITCH
            x = middle.right + gap if place % 2 else middle.x - gap - _WARE_PITCH
            if left <= x <= area.right - _WARE_PITCH:
                draw_ware(canvas, Region(x, top + 3, _WARE_PITCH, height - 3), ware)


def _area_in(size: Size) -> Region:
    """A window that is too small shows a notice in its place."""
    width, height = max(80, min(size.width, _WIDEST)), max(23, min(size.height, _HIGHEST))
    return Region(max(0, size.width - width) // 2, max(0, size.height - height) // 2, width, height)


def _neighbour(here: Placed, boxes: Sequence[Placed], key: str) -> Placed | None:
    """The nearest box in that direction."""

    def distance(other: Placed) -> tuple[int, int]:
        across, down = other.area.x - here.area.x, other.area.y - here.area.y
        if key in _SIDES:
            return across * _SIDES[key], abs(down)
        is_in_line = other.area.x < here.area.right and here.area.x < other.area.right
        return down * _STEPS[key] * is_in_line, abs(across)

    return min((each for each in boxes if distance(each)[0] > 0), key=distance, default=None)


def _draw_box(canvas: Canvas, area: Region, box: Box, shown: range, marked: int | None) -> None:
    canvas.box(area, ROUND, "faint" if marked is None else "primary")
    key = [(f" {key_label(first_key(box.more))}", "key")] if box.more and box.more.key else []
    end = canvas.write(area.x + 1, area.y, [*key, (f" {box.title} ", "muted")], area.right - 1)
    if box.more is not None:
        canvas.add_hit_region(Region(area.x, area.y, end - area.x, 1), box.more)
    inside = area.shrink((1, 2, 1, 1))
    for y, at in enumerate(shown, inside.y):
        _draw_line(canvas, Region(inside.x, y, inside.width, 1), box.lines[at], at == marked)
    if not box.lines:
        for y, row in enumerate(wrap([(box.when_empty, "muted")], inside.width - 1), inside.y):
            canvas.write(inside.x + 1, y, row)
    if below := len(box.lines) - shown.stop:
        canvas.text(area.right - 14, area.bottom - 1, f" ▼ {below} more ", "key")


def _draw_line(canvas: Canvas, area: Region, line: Line, is_marked: bool) -> None:
    """The left part may take two thirds of the line from the right one."""
    left = line.left
    if is_marked:
        canvas.text(area.x, area.y, "▸", "accent strong")
        left = [
            (text, "primary chip" if at == line.lit else style)
            for at, (text, style) in enumerate(left)
        ]
    least = min(width_of(left) + 1, area.width * 2 // 3)
    x = max(area.x + 1 + least, area.right - width_of(line.right)) if line.right else area.right + 1
    canvas.write(area.x + 1, area.y, left, x - 1)
    if line.right:
        canvas.write(x, area.y, line.right, area.right)
    canvas.add_hit_region(area, line.choice)


class ClubScreen(FullScreen[ClubPage]):
    """The target of a click is the choice that it makes."""

    def __init__(self, flow: ClubPage) -> None:
        super().__init__(flow)
        self._board = Board(flow)

    def body(self) -> ComposeResult:
        yield self._board

    def show(self, page: Page) -> None:
        self._board.catch_up()
        keys = [("up", ""), ("down", ""), ("left", ""), ("right", "choose"), ("enter", "go")]
        keys += [(NEXT_GAME.key, "your next move"), ("f", "find a player")]
        self.key_bar.show([*keys, (HELP.key, "help"), ("q", "quit")])

    def press(self, key: str) -> bool:
        if key in ("enter", "space") and (choice := self._board.marked) is not None:
            self.choose(choice)
            return True
        return self._board.press(key) or super().press(key)

    def on_screen_resume(self) -> None:
        self._board.reset_mark()

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Choice) and self.flow.is_on_top:
            self.choose(message.target)


class CodeScreen(Dialog[CodeDialog]):
    def press(self, key: str) -> bool:
        if key == "enter":
            self.field.select_all()  # so that a wrong code can be typed over
        return super().press(key)
