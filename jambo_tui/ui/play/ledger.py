"""Where both players' gold came from and went, as a small table."""

from collections.abc import Sequence

from jambo_tui.text.spans import cut, width_of
from jambo_tui.text.story import LedgerRow
from jambo_tui.ui.table.gold_chart import SEAT_STYLES
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane

_LABEL_WIDTH = 15


class Ledger(Pane):
    def __init__(self, names: Sequence[str], rows: Sequence[LedgerRow]) -> None:
        super().__init__()
        self._names = names
        self._rows = rows

    def paint(self, canvas: Canvas) -> None:
        longest = max(width_of([(name, "")]) for name in self._names)
        column = min(max(longest, 6) + 2, (canvas.width - _LABEL_WIDTH) // 2)
        left = (canvas.width - _LABEL_WIDTH - 2 * column) // 2

        def write(seat: int, y: int, text: str, style: str) -> None:
            right = left + _LABEL_WIDTH + (seat + 1) * column
            canvas.text(right - width_of([(text, style)]), y, text, style)

        for seat, name in enumerate(self._names):
            write(seat, 0, cut(name, column - 2), SEAT_STYLES[seat])
        for y, row in enumerate(self._rows, 1):
            is_balance = y in (1, len(self._rows))
            canvas.text(left, y, row.label, "" if is_balance else "muted")
            for seat, gold in enumerate(row.gold):
                text = f"{gold:+}" if gold and not is_balance else str(gold)
                write(seat, y, text, "gold strong" if is_balance else "")
