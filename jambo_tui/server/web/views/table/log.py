"""The log: its latest lines beside the table, and all of it in a dialog."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from markupsafe import Markup

from jambo_tui.app.session import Flow, Session
from jambo_tui.controller import keymap
from jambo_tui.page import Page
from jambo_tui.server.web.rendering import render, styled
from jambo_tui.server.web.views.view import Regions, View
from jambo_tui.text import notation
from jambo_tui.text.narration import Line

_PART, _PARTS_SHOWN = 5, 8  # lines, and parts
_MOST_ANNOUNCED = 24  # lines at once


@lru_cache(maxsize=4096)
def _line(line: Line) -> Markup:
    gold = styled([notation.gold(line.gold), (" gold", "")]) if line.gold else ""
    words = styled(notation.sentence(line))
    return Markup(render("table/line.html", line=line, words=words, gold=gold))


class Latest:
    """In hidden parts, which the client joins in `log`: a new line then resends only a few."""

    def __init__(self) -> None:
        self._parts: dict[int, tuple[Sequence[Line], str]] = {}  # by the first line's number

    def regions(self, lines: Sequence[Line]) -> Regions:
        regions = {"log": '<section id="log" aria-label="Latest moves"></section>'}
        known, self._parts = self._parts, {}
        for start in range(0, len(lines), _PART)[-_PARTS_SHOWN:]:
            part, name = lines[start : start + _PART], f"log-{start}"
            if (last := known.get(start)) is None or last[0] != part:
                items = "".join(map(_line, part))
                last = part, f'<ol id="{name}" class="log-part" hidden>{items}</ol>'
            self._parts[start], regions[name] = last, last[1]
        return regions


class News:
    """The live region: the lines that a screen reader has not been given yet."""

    def __init__(self) -> None:
        self._told: int | None = None  # how many of the lines
        self._count = 0
        self._items = ""

    def region(self, lines: Sequence[Line]) -> str:
        told, self._told = self._told, len(lines)
        if told is not None and len(lines) > told:
            self._count += 1  # a new id makes a new node, which is read even if it says the same
            items = "".join(map(_line, lines[told:][-_MOST_ANNOUNCED:]))
            self._items = f'<ol id="news-{self._count}">{items}</ol>'
        return f'<div id="news" class="sr-only" role="log" aria-label="News">{self._items}</div>'


class WholeLog(Flow):
    """It follows the game that goes on behind it."""

    def __init__(self, session: Session, lines: Callable[[], Sequence[Line]]) -> None:
        super().__init__(session)
        self.lines = lines

    def page(self) -> Page:
        return Page("The whole log", is_dialog=True)


class WholeLogView(View[WholeLog]):
    def render(self) -> Regions:
        back = self.offer("back", lambda _: self.flow.session.close(self.flow))
        lines = Markup("".join(map(_line, self.flow.lines())))
        heading = self.flow.page().heading
        return {"dialog": render("table/whole_log.html", heading=heading, lines=lines, back=back)}

    def press(self, key: str) -> None:
        if any(key in each for each in (keymap.BACK, keymap.MENU, keymap.WHOLE_LOG)):
            self.flow.session.close(self.flow)
