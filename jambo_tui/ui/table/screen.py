"""The table and its screen, on which live games, replays and watched games are all shown."""

import weakref
from collections.abc import Callable, Coroutine, Sequence
from contextlib import nullcontext

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from jambo_tui.app.table import T, TableFrontend
from jambo_tui.controller import keymap
from jambo_tui.controller.prompts.question import Command, Pick, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.controller.table import TableController
from jambo_tui.page import Page
from jambo_tui.text.narration import Line
from jambo_tui.text.reactions import Reaction
from jambo_tui.ui.table import layout
from jambo_tui.ui.table.log import Log, LogScreen
from jambo_tui.ui.table.market import Market
from jambo_tui.ui.table.player_panes import Banner, Hand, Stands, Utilities
from jambo_tui.ui.table.prompt.pane import Prompt
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.pane import Pane, PaneContainer
from jambo_tui.ui.toolkit.screens import FullScreen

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
        """The guide gets a few rows above the prompt."""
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

    def set_status(self, status: str, goal: str, rival: Reaction | None) -> None:
        """For the next `show`."""
        self._log.set_status(status, goal, rival)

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
        self._log.turn_pages(-pages)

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
        """The prompt's width, and the rows that it wants whatever the question."""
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


class TableScreen(FullScreen[T], TableFrontend[T]):
    """The controller's `Frontend`: it draws the table, and passes on keys and clicks."""

    def __init__(self, flow: T, table: Table | None = None) -> None:
        super().__init__(flow)
        # Weak, so that a server frees a closed screen without a garbage collection.
        self.controller = TableController(weakref.proxy(self))
        self.table = Table() if table is None else table
        self.mode = flow.create_mode(self.controller)
        self._is_unseen = False  # whether it has changed while something else was shown

    def body(self) -> ComposeResult:
        yield self.table

    def on_mount(self) -> None:
        self.mode.start()

    def on_unmount(self) -> None:
        self.mode.close()
        self.controller.close()

    def on_resize(self, event: events.Resize) -> None:
        self.call_later(self.on_screen_resume)

    def on_screen_resume(self) -> None:
        if self._is_unseen and self.is_in_sight:
            self._is_unseen = False
            self.controller.debounce()

    def show(self, page: Page) -> None:
        """The game is drawn by its controller. A subclass draws what the page adds."""

    def press(self, key: str) -> bool:
        if key in keymap.WHOLE_LOG:
            self.app.push_screen(LogScreen(self.flow, self.table.whole_log()))
        elif not super().press(key):
            if key not in keymap.KEYS:
                return False
            self.controller.press(key, self.app.input_time)
        return True

    def repeat_key(self, key: str) -> None:
        self.controller.hold(key)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Pick) and self.is_active:
            self.controller.select(message.target, self.app.input_time)

    def draw(self) -> None:
        controller = self.controller
        self._is_unseen |= not self.is_in_sight
        self.table.set_status(controller.status, controller.goal, controller.rival)
        self.table.show(controller.scene, controller.selection, controller.log)
        self.key_bar.show(controller.question.hints)
        self.table.flush_drawing()

    def draw_selection(self) -> None:
        self.table.follow_selection()
        self.key_bar.show(self.controller.question.hints)
        self.table.flush_drawing()

    def scroll_log(self, pages: int) -> None:
        self.table.scroll_log(pages)

    def soon(self, command: Command) -> None:
        self.call_later(command)

    def after(self, seconds: float, command: Command) -> Command:
        return self.set_timer(seconds, command).stop

    def spawn(self, task: Callable[[], Coroutine[None, None, None]]) -> None:
        self.run_worker(task)  # type: ignore[arg-type]
