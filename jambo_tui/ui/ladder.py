"""The ladder's screen: the rivals as a grid of cards, with an index where not all of them fit."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Region

from jambo_tui.app.record import Ladder
from jambo_tui.page import Page, Row, spans_of
from jambo_tui.progress.rivals import RIVALS, Rival
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.portraits import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, portrait_of
from jambo_tui.ui.toolkit.canvas import HEAVY, ROUND, Canvas, width_of, wrap
from jambo_tui.ui.toolkit.pane import Pane, window
from jambo_tui.ui.toolkit.screens import FullScreen, Heading, hints_of

_KEYS = ("left", ""), ("right", "rival"), ("enter", "play")
_CARD_WIDTH, _CARD_HEIGHT = PORTRAIT_WIDTH + 2, PORTRAIT_HEIGHT + 4
_WIDEST_CARD = 38
_COLUMNS = 4
_TEXT_ROWS = 5


class Gallery(Pane):
    """A click on a card that is not marked reaches the screen as its number's key."""

    def __init__(self, suggested: Rival | None) -> None:
        super().__init__()
        self.place, self._suggested = RIVALS.index(suggested or RIVALS[-1]), suggested
        self.rows: Sequence[Row] = ()
        self.notes: list[Spans] = []  # paragraphs about the marked rival
        self._first = 0

    @property
    def columns(self) -> int:
        """How far apart two rivals are that stand one above the other; 1 in a single row."""
        rows = -(-len(RIVALS) // _COLUMNS)
        width, height = _COLUMNS * _CARD_WIDTH, rows * _CARD_HEIGHT + _TEXT_ROWS
        return _COLUMNS if self.size.width >= width and self.size.height >= height else 1

    def paint(self, canvas: Canvas) -> None:
        is_grid = self.columns > 1
        across = _COLUMNS if is_grid else max(1, canvas.width // _CARD_WIDTH)
        shown = window(len(RIVALS), len(RIVALS) if is_grid else across, self.place, self._first)
        self._first, across = shown.start, min(across, len(shown))
        pitch = min(_WIDEST_CARD, canvas.width // across)
        cards_height = -(-len(shown) // across) * _CARD_HEIGHT
        index_height = 0 if len(shown) == len(RIVALS) else 2
        left = (canvas.width - across * pitch) // 2
        top = max(0, canvas.height - index_height - cards_height - _TEXT_ROWS) // 2
        if index_height:
            self._paint_index(canvas, top)
        top += index_height
        for count, place in enumerate(shown):
            row, column = divmod(count, across)
            region = Region(left + column * pitch, top + row * _CARD_HEIGHT, pitch, _CARD_HEIGHT)
            self._paint_card(canvas, region, place)
        rows = [line for note in self.notes for line in wrap(note, across * pitch - 4)]
        for y, line in enumerate(rows, top + cards_height + (len(rows) < _TEXT_ROWS)):
            canvas.write(left + 2, y, line)

    def _paint_index(self, canvas: Canvas, y: int) -> None:
        labels: list[list[Span]] = [
            [(str(at + 1), "key"), (f" {rival.name} ", "primary chip" if at == self.place else "")]
            for at, rival in enumerate(RIVALS)
        ]
        x = (canvas.width - sum(width_of(label) + 1 for label in labels)) // 2
        for label in labels:
            x = canvas.button(x, y, label, label[0][0]) + 1

    def _paint_card(self, canvas: Canvas, region: Region, place: int) -> None:
        rival, is_marked = RIVALS[place], place == self.place
        canvas.box(region, *((HEAVY, "accent strong") if is_marked else (ROUND, "faint")))
        name = f" {rival.name} ", "primary chip" if is_marked else "strong"
        canvas.write(region.x + 1, region.y, [(f" {place + 1} ", "key"), name])
        rating = f" {rival.rating} "
        canvas.text(region.right - 2 - len(rating), region.y, rating, "gold")
        canvas.paste_centred(region, region.y + 1, portrait_of(rival.name, canvas.is_ascii))
        canvas.centre(region, region.bottom - 3, [(rival.style, "")])
        canvas.centre(region, region.bottom - 2, spans_of(self.rows[place].cells[-1]))
        if rival == self._suggested:
            canvas.centre(region, region.bottom - 1, [(" next for you ", "accent strong")])
        canvas.add_hit_region(region, "enter" if is_marked else str(place + 1))


class LadderScreen(FullScreen[Ladder]):
    DEFAULT_CSS = "LadderScreen Gallery { height: 1fr; }"

    def __init__(self, flow: Ladder) -> None:
        super().__init__(flow)
        self._gallery = Gallery(flow.record.next_rival)

    def body(self) -> ComposeResult:
        yield from (Heading(self.page.heading), self._gallery)

    def show(self, page: Page) -> None:
        assert page.listing is not None
        gallery, rival = self._gallery, RIVALS[self._gallery.place]
        gallery.rows, gallery.notes = page.listing.rows, self.flow.about(rival)
        gallery.repaint()
        others = hints_of(*gallery.rows[gallery.place].choices, *page.choices)
        self.key_bar.show([*_KEYS, *others, ("escape", "back")])

    def press(self, key: str) -> bool:
        gallery = self._gallery
        steps = {"left": -1, "right": 1, "up": -gallery.columns, "down": gallery.columns}
        places = {each: (gallery.place + step) % len(RIVALS) for each, step in steps.items()}
        places |= {str(place + 1): place for place in range(len(RIVALS))}
        choices = gallery.rows[gallery.place].choices
        if key in places:
            gallery.place = places[key]
            self.show(self.page)
        elif keyed := [each for each in choices if key in ("enter", each.key)]:
            self.choose(keyed[0])
        else:
            return super().press(key)
        return True
