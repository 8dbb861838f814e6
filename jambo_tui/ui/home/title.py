"""The title: the game's name under a market awning, over a counter of wares."""

from textual.geometry import Region

from jambo_tui.ui.cards.pictures import WARE_PICTURES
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
        spare = canvas.height - awning - len(name) - 4
        gap = max(0, min(2, spare // 3))
        height = awning + len(name) + 3 + 2 * gap + (spare > 0)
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
        for place, (ware, picture) in enumerate(WARE_PICTURES.items()):
            column = Region(stall.x + 3 + place * pitch, 0, pitch, 2)
            canvas.picture(column, stall.bottom - 3, picture, ware)
        canvas.text(stall.x, stall.bottom - 1, "═" * width, "wood")

    def _name_rows(self, height: int) -> list[str]:
        if height >= 16 and self.size.width >= 110:
            return [row.replace("#", "██").replace(" ", "  ") for row in _NAME]
        if self.app.is_ascii:
            return list(_NAME) if height >= 11 else [row for at, row in enumerate(_NAME) if at != 1]
        pairs = zip(_NAME[::2], _NAME[1::2], strict=True)
        return [
            "".join(_HALVES[top + low] for top, low in zip(*pair, strict=True)) for pair in pairs
        ]
