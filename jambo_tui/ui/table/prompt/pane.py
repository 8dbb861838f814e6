"""The prompt's pane: a frame with the question, and in it the text and what is on offer."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import ceil

from textual.geometry import Region, Size

from jambo_tui.controller.prompts.question import Option, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.text import notation
from jambo_tui.ui.cards.card_art import LOWEST, NARROWEST, width_for, width_to_read
from jambo_tui.ui.cards.pictures import draw_ware
from jambo_tui.ui.table.card_layout import CardLayout, grid_for
from jambo_tui.ui.table.layout import Demand, heights_for
from jambo_tui.ui.table.prompt.fitting import title_of
from jambo_tui.ui.table.prompt.words import Words
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import HEAVY, ROUND, Canvas, cut, width_of

_WORD_WIDTHS = (76, 56, 44, 38)  # beside cards, from the most comfortable to the least
_READABLE_WIDTH = 16  # of a card
_TALLEST_CARD = 14
_NAMES_IN_A_ROW, _MOST_ROWS_OF_NAMES = 4, 3
_TILE = Size(10, 6)
_FRAME_COLUMNS, _FRAME_ROWS = 4, 2


class OfferLayout:
    """Shares the prompt between the cards or wares on offer and the text, once per question."""

    def __init__(self, scene: Scene, selection: Selection, room: Size) -> None:
        self.question, self.room = selection.question, room
        self.words = Words(scene, selection, room)
        self.cards = self.question.picks_in(Zone.TABLE)
        pool = scene.decision.wares if scene.decision else ()
        self.wares = Counter(pool or list(_options_by_ware(self.question.options)))
        self._scene = scene
        self._rows: dict[int, int] = {}
        self._divisions: dict[Region, tuple[Region, Region]] = {}

    def demand(self, width: int, hand_height: int) -> Demand:
        """The rows that the question needs. Cards on offer should be as large as the hand's."""
        words, count = self._word_rows(width), len(self.cards)
        if count < 2:
            return self._demand_for_words(width)
        height = min(hand_height + 1, _TALLEST_CARD)
        beside = width - count * max(_READABLE_WIDTH, min(width_for(height), 20)) - 1
        if beside >= _WORD_WIDTHS[-1]:
            wanted = max(height, self._word_rows(min(beside, _WORD_WIDTHS[1])))
        else:
            rows = ceil(count / (width // (NARROWEST + 4)))
            wanted = words + (height if rows == 1 else rows * max(LOWEST, height * 2 // 3))
        needed = words + min(ceil(count / _NAMES_IN_A_ROW), _MOST_ROWS_OF_NAMES)
        return Demand(min(needed, wanted), wanted)

    def divide(self, area: Region) -> tuple[Region, Region]:
        """The regions for what is on offer, which may be empty, and for the words."""
        if area not in self._divisions:
            division = self._divide_for_cards(area) if self.cards else self._divide_for_wares(area)
            self._divisions[area] = division or (Region(), area)
        return self._divisions[area]

    def _demand_for_words(self, width: int) -> Demand:
        scene, words = self._scene, self._word_rows(width)
        if scene.is_between_actions or not self.question.is_open:  # the table should keep still
            needed = self.words.rows_needed(width, False) if self.question.recap else words
            return Demand(needed, words)
        is_pool = scene.decision is not None and bool(scene.decision.wares)
        beside_wares = self._width_beside_wares(width) if is_pool else 0
        return Demand(words, self.words.rows_wanted(beside_wares or width))

    def _divide_for_cards(self, area: Region) -> tuple[Region, Region] | None:
        """Beside the words, or above them if that makes the cards clearly larger."""
        beside = self._beside_words(area)
        if len(self.cards) == 1 and (beside or not self.cards[0].options):
            return beside
        above = area.split_horizontal(max(1, area.height - self._word_rows(area.width)))
        if beside is None or self._card_area(above[0]) > 1.25 * self._card_area(beside[0]):
            return above
        return beside

    def _beside_words(self, area: Region) -> tuple[Region, Region] | None:
        count = len(self.cards)
        best = max(width_to_read(pick.card, area.height) for pick in self.cards)
        best = best if count > 1 else min(best, 3 * area.height - 2)  # its text is beside it
        widths = [min(best, (area.width - words - 2) // count) for words in _WORD_WIDTHS]
        widths = [width for width in (*widths, NARROWEST) if NARROWEST <= width <= widths[-1]]
        for width in sorted(widths, key=lambda width: -min(width, width_for(area.height))):
            cards, words = area.split_vertical(count * width)
            if area.height >= max(LOWEST, self._word_rows(words.width - 2)):
                return cards, words.shrink((0, 0, 0, 2))
        return None

    def _divide_for_wares(self, area: Region) -> tuple[Region, Region] | None:
        """The text names the wares too, so they are drawn only if there is room to spare."""
        width = self._width_beside_wares(area.width)
        if not width or area.height < LOWEST:
            return None
        fits = self.words.rows_wanted(width) <= area.height
        return area.split_vertical(area.width - width) if fits else None

    def _width_beside_wares(self, width: int) -> int:
        """What is left for the words, or 0 if that is too little."""
        rest = width - len(self.wares) * _TILE.width - 2
        least = max([_WORD_WIDTHS[1], *map(width_of, self.words.notes)])
        return rest if self.wares and rest >= least else 0

    def _card_area(self, region: Region) -> int:
        """Extra height does not count if the card is too narrow for it."""
        grid = grid_for(self.cards, region.size)
        width, height = grid.card if grid else (0, 0)
        return width * min(height, width * 2 // 3)

    def _word_rows(self, width: int) -> int:
        if width not in self._rows:
            self._rows[width] = self.words.rows_needed(width)
        return self._rows[width]


def _options_by_ware(options: Sequence[Option]) -> dict[str, Option]:
    return {option.pictured_ware: option for option in options if option.pictured_ware}


def draw_wares(canvas: Canvas, area: Region, wares: Counter[str], selection: Selection) -> None:
    """A tile for each kind. Where an option takes that kind, a click on the tile chooses it."""
    options = _options_by_ware(selection.options)
    for place, (ware, count) in enumerate(wares.items()):
        size = Size(_TILE.width, min(area.height, _TILE.height))
        tile, option = Region(area.x + place * size.width, area.y, *size), options.get(ware)
        canvas.box(tile, ROUND, ware)
        draw_ware(canvas, tile.shrink((1, 1, 2, 1)), ware)
        canvas.centre(tile, tile.bottom - 2, notation.counted_wares([ware] * count))
        if option is not None:
            canvas.text(tile.x + 1, tile.y, option.key, "key")
            canvas.add_hit_region(tile, option.key)


class Prompt(TablePane):
    def __init__(self) -> None:
        super().__init__()
        self._card_layout = CardLayout()
        self._room = Size()
        self._offer: OfferLayout | None = None
        self._asked: dict[tuple[int, int], Demand] = {}  # so far in this draft or auction

    def fit_advice_to(self, usual: Size) -> None:
        """`usual` is its size while it asks for no more rows, its frame included."""
        self._room = usual - (_FRAME_COLUMNS, _FRAME_ROWS)

    def demand(self, width: int, table_height: int) -> Demand:
        """The rows that it asks for at this width, its frame included."""
        if self._showing is None:
            return Demand()
        hand_height = heights_for(table_height).hand
        inside = self._offer_in(*self._showing).demand(width - _FRAME_COLUMNS, hand_height)
        demand = Demand(*(rows + _FRAME_ROWS for rows in inside))
        decision, size = self._showing[0].decision, (width, table_height)
        if decision is None or decision.kind not in ("draft", "auction"):
            self._asked.clear()
            return demand
        # Otherwise the table would jump about as the players take turns.
        self._asked = {size: Demand(*map(max, demand, self._asked.get(size, demand)))}
        return self._asked[size]

    def follow_selection(self, zones: Collection[Zone]) -> None:
        self.repaint()

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        offer = self._offer_in(scene, selection)
        things, words = offer.divide(canvas.area.shrink((1, 2, 1, 2)))
        if things and offer.cards:
            self._card_layout.draw(canvas, things, offer.cards, scene, selection)
        elif things:
            draw_wares(canvas, things, offer.wares, selection)
        offer.words.draw(canvas, words)
        _draw_frame(canvas, scene, selection)

    def _offer_in(self, scene: Scene, selection: Selection) -> OfferLayout:
        offer = self._offer
        if offer is None or offer.question is not selection.question or offer.room != self._room:
            offer = self._offer = OfferLayout(scene, selection, self._room)
        return offer


def _draw_frame(canvas: Canvas, scene: Scene, selection: Selection) -> None:
    question, view = selection.question, scene.view
    style = "primary" if question.is_open else "faint"
    title_style = "primary strong" if question.is_open else "muted"
    is_last = view.last_turn and view.winner is None
    canvas.box(canvas.area, HEAVY if is_last else ROUND, "bad" if is_last else style)
    width = canvas.width - _FRAME_COLUMNS - 2
    canvas.text(2, 0, f" {cut(title_of(question, width), width)} ", title_style)
    if question.goal_distance:
        distance = [(" ", ""), *question.goal_distance, (" ", "")]
        loud = [(text, "bad chip") for text, _ in distance]
        canvas.centre(canvas.area, canvas.height - 1, loud if is_last else distance)
