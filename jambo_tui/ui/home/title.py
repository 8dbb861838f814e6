"""The title: the game's name under a market awning, over a counter of wares; and some cards."""

from textual.geometry import Region

from jambo_tui.ui.cards.pictures import WARE_PICTURES, draw_ware
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane

# Each character is half a cell high.
_NAME = (
    "    ##   ####   ##     ##  #####    #### ",
    "    ##  ##  ##  ###   ###  ##  ##  ##  ##",
    "    ##  ##  ##  #### ####  #####   ##  ##",
    "    ##  ######  ## ### ##  ##  ##  ##  ##",
    "##  ##  ##  ##  ##  #  ##  ##  ##  ##  ##",
    " ####   ##  ##  ##     ##  #####    #### ",
)
_HALVES = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}


class Title(Pane):
    def paint(self, canvas: Canvas) -> None:
        name = self._name_rows(canvas.height)
        awning = 2 if canvas.height < 16 else 3
        wares = 0 if canvas.height < awning + len(name) + 4 else 2 if canvas.height < 12 else 3
        spare = canvas.height - awning - len(name) - wares - 2
        gap = max(0, min(2, spare // 3))
        height = awning + len(name) + wares + 1 + 2 * gap + (spare > 0)
        width = min(canvas.width - 2, len(name[0]) + 25)
        stall = Region(
            (canvas.width - width) // 2, max(0, canvas.height - height - 1), width, height
        )
        for row in range(awning):
            for x in range(width):
                style = "secondary" if (x + 3 - width // 2) // 6 % 2 else "awning"
                canvas.text(stall.x + x, stall.y + row, "▀" if row == awning - 1 else "█", style)
        for y in range(stall.y + awning, stall.bottom):
            canvas.text(stall.x + 1, y, "│", "wood")
            canvas.text(stall.right - 2, y, "│", "wood")
        canvas.picture(stall, stall.y + awning + gap, name, "primary")
        pitch = (width - 4) // len(WARE_PICTURES)
        for place, ware in enumerate(WARE_PICTURES):
            left = stall.x + 3 + place * pitch
            draw_ware(canvas, Region(left, stall.bottom - 1 - wares, pitch, wares), ware)
        canvas.text(stall.x, stall.bottom - 1, "═" * width, "wood")

    def _name_rows(self, height: int) -> list[str]:
        width = self.size.width
        scale = 3 if height >= 22 and width >= 150 else 2 if height >= 16 and width >= 110 else 1
        if self.app.is_ascii and scale == 1:
            return list(_NAME) if height >= 11 else [row for at, row in enumerate(_NAME) if at != 1]
        if self.app.is_ascii:
            scale = 2  # which needs no half blocks
        rows = ["".join(char * scale for char in row) for row in _NAME for _ in range(scale)]
        pairs = zip(rows[::2], rows[1::2], strict=True)
        return [
            "".join(_HALVES[top + low] for top, low in zip(*pair, strict=True)) for pair in pairs
        ]


class CardDisplay(Pane):
    """As many cards as fit beside the menu, which lies to the right if `toward_right`."""

    def __init__(self, cards: tuple[str, ...], *, toward_right: bool) -> None:
        super().__init__()
        self._cards = cards
        self._toward_right = toward_right
        self._is_due = False

    def on_show(self) -> None:
        # Importing the cards takes a tenth of a second, for which the menu should not wait.
        self.call_after_refresh(self._reveal)

    def _reveal(self) -> None:
        self._is_due = True
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if not self._is_due:
            return
        from jambo_tui.ui.cards.card_art import Look, draw_card, width_for

        width = width_for(canvas.height)
        for place, card in enumerate(self._cards[: (canvas.width + 1) // (width + 1)]):
            gap = place * (width + 1)
            x = canvas.width - width - gap if self._toward_right else gap
            draw_card(canvas, Region(x, 0, width, canvas.height), card, Look())
