"""The table, on which a live game, a replay and a watched game are all shown."""

from collections.abc import Sequence
from contextlib import nullcontext

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from jambo_tui.controller.prompts.question import Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.text.narration import Line
from jambo_tui.ui.table import layout
from jambo_tui.ui.table.banner import Banner
from jambo_tui.ui.table.hand import Hand
from jambo_tui.ui.table.log import Log
from jambo_tui.ui.table.log_screen import LogScreen
from jambo_tui.ui.table.market import Market
from jambo_tui.ui.table.prompt.pane import Prompt
from jambo_tui.ui.table.stands import Stands
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.table.utilities import Utilities
from jambo_tui.ui.toolkit.pane import Pane, PaneContainer

_SMALLEST = Size(80, 22)  # in less, the screen shows a notice instead
_TALL_GUIDE_FROM = 44  # rows


class Table(PaneContainer):
    """A click reaches the screen as `Pane.Clicked`, with a `Pick` or a `LogLine`."""

    def __init__(self) -> None:
        super().__init__()
        self.selection = Selection(Question(""))
        self.hand, self.prompt = Hand(), Prompt()
        self._sides = [(Banner(near), Stands(near), Utilities(near)) for near in (False, True)]
        self._market, self._log = Market(), Log()
        self._guide: Widget | None = None
        self._lines: Sequence[Line] = ()
        self._added: list[tuple[int, Line]] = []  # each after so many of the game's own lines
        self._stalls: tuple[layout.Contents, ...] = (layout.Contents(),) * 2
        self._placed: dict[Widget, Region] = {}
        self._question, self._pick = self.selection.question, self.selection.pick  # as drawn
        self._position = self.selection.position

    def compose(self) -> ComposeResult:
        yield from (*self._panes, self._log)

    def add_guide(self, guide: Widget) -> None:
        """It gets a few rows above the prompt."""
        self._guide = guide
        self.mount(guide)

    @property
    def layout(self) -> Layout:
        return _TableLayout()

    def show(self, scene: Scene, selection: Selection, log: Sequence[Line]) -> None:
        self.selection, self._lines = selection, log
        log = self.whole_log()
        self._question, self._pick = selection.question, selection.pick
        self._position = selection.position
        players = scene.players[scene.far], scene.players[scene.near]
        self._stalls = tuple(
            layout.Contents(each.stands, len(each.utilities), bool(each.hand)) for each in players
        )
        for pane in self._panes:
            pane.show(scene, selection)
        moved = self.rearrange()
        # Panes that are about to move are not sent to the terminal where they now are.
        with self.app.batch_update() if moved is None else nullcontext():
            for pane in self._panes:
                if moved is None or pane not in moved:
                    pane.follow_scene()
            self._log.show(log)
        for screen in self.app.screen_stack:
            if isinstance(screen, LogScreen):
                screen.whole_log.show(log)

    def show_status(self, status: str) -> None:
        self._log.show_status(status)

    def follow_selection(self) -> None:
        """Repaint only what the selection has left or entered, unless the question is amended."""
        is_amended = not self.selection.question.looks_like(self._question)
        before, self._position = self._position, self.selection.position
        if self._position == before and not is_amended:
            return
        ends = (self._pick, self.selection.pick)
        zones = set(Zone) if is_amended else {pick.zone for pick in ends if pick is not None}
        self._question, self._pick = self.selection.question, self.selection.pick
        for pane in self._panes:
            pane.follow_selection(zones)
        if is_amended:
            self.rearrange()

    def scroll_log(self, pages: int) -> None:
        self._log.turn_page(pages)

    def offer_talk(self) -> None:
        self._log.offers_talk = True
        self._log.repaint()

    def add_to_log(self, line: Line) -> None:
        """A line that is no part of the game, such as a message."""
        self._added.append((len(self._lines), line))
        self._log.show(self.whole_log())

    def rearrange(self) -> list[Pane] | None:
        """As `move_panes`, which is slow, and so is called only if something moves."""
        before = self._placed
        return [] if self.place(self.size) == before else self.move_panes()

    def place(self, size: Size) -> dict[Widget, Region]:
        area = _at_least_smallest(size)
        if self.selection.question.advice:
            self.prompt.fit_advice_to(self.regions_in(area, is_usual=True)[self.prompt].size)
        self._placed = self.regions_in(area)
        return self._placed

    def regions_in(self, area: Region, is_usual: bool = False) -> dict[Widget, Region]:
        """With `is_usual`, the prompt is not asked what it needs."""
        guide_rows = 0 if self._guide is None else 5 if area.height >= _TALL_GUIDE_FROM else 3
        width, usual = self.usual_prompt(area.size)
        needed, wanted = (0, 0) if is_usual else self.prompt.demand(width, area.height - guide_rows)
        demand = layout.Demand(needed, max(wanted, usual))
        parts = layout.arrange(area, self._stalls, demand, guide_rows)
        regions = (*parts.far, *parts.near, parts.market, parts.hand, parts.prompt, parts.log)
        placed: dict[Widget, Region] = dict(zip((*self._panes, self._log), regions, strict=True))
        return placed if self._guide is None else placed | {self._guide: parts.guide}

    def usual_prompt(self, size: Size) -> Size:
        """Its width, and any rows that it wants whatever is asked."""
        return Size(layout.lower_width(size), 0)

    def whole_log(self) -> Sequence[Line]:
        if not self._added:
            return self._lines
        lines = list(self._lines)
        for place, line in reversed(self._added):
            lines.insert(min(place, len(self._lines)), line)
        return lines

    @property
    def _panes(self) -> list[TablePane]:
        return [*self._sides[0], *self._sides[1], self._market, self.hand, self.prompt]


class _TableLayout(Layout):
    """Puts the panes where their table says, and hides those that it gives no room."""

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, Table)
        regions = parent.place(size)
        return [
            WidgetPlacement(regions[child], NULL_OFFSET, NULL_SPACING, child)
            for child in children
            if regions.get(child)
        ]


def _at_least_smallest(size: Size) -> Region:
    return size.region.union(_SMALLEST.region)
