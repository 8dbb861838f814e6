"""The rivals as a grid of cards, with an index of their names where not all of them fit."""

from textual.geometry import Region

from jambo_tui.progress.record import PlayerRecord
from jambo_tui.progress.rivals import RIVALS, Rival
from jambo_tui.text.spans import Span, Spans, width_of, wrap
from jambo_tui.ui.rivals.portraits import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, portrait_of
from jambo_tui.ui.toolkit.canvas import HEAVY, ROUND, Canvas
from jambo_tui.ui.toolkit.pane import Pane, window

_CARD_WIDTH, _CARD_HEIGHT = PORTRAIT_WIDTH + 2, PORTRAIT_HEIGHT + 4
_WIDEST_CARD = 38
_COLUMNS = 4
_TEXT_ROWS = 5


class Gallery(Pane):
    """A click on a card that is not marked reaches the screen as its number's key."""

    def __init__(self) -> None:
        super().__init__()
        self.place = 0
        self.record = PlayerRecord()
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
            canvas.add_hit_region(Region(x, y, width_of(label), 1), label[0][0])
            x = canvas.write(x, y, label) + 1

    def _paint_card(self, canvas: Canvas, region: Region, place: int) -> None:
        rival, is_marked = RIVALS[place], place == self.place
        canvas.box(region, *((HEAVY, "accent strong") if is_marked else (ROUND, "faint")))
        name = f" {rival.name} ", "primary chip" if is_marked else "strong"
        canvas.write(region.x + 1, region.y, [(f" {place + 1} ", "key"), name])
        rating = f" {rival.rating} "
        canvas.text(region.right - 2 - len(rating), region.y, rating, "gold")
        canvas.paste_centred(region, region.y + 1, portrait_of(rival.name, canvas.is_ascii))
        canvas.centre(region, region.bottom - 3, [(rival.style, "")])
        canvas.centre(region, region.bottom - 2, self._results(rival))
        if rival == self.record.next_rival:
            canvas.centre(region, region.bottom - 1, [(" next for you ", "accent strong")])
        canvas.add_hit_region(region, "enter" if is_marked else str(place + 1))

    def _results(self, rival: Rival) -> Spans:
        against = self.record.against(rival.opponent)
        if not against.games:
            return [("not met yet", "muted")]
        won = f"you won {against.wins} of {against.games}"
        return [(f"✓ {won}", "good")] if against.wins else [(won, "muted")]
