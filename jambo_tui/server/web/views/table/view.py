"""The table's view, on which live games, replays and watched games are all shown."""

import asyncio
import weakref
from collections.abc import Callable, Coroutine, Sequence
from contextvars import Context
from functools import partial

from markupsafe import Markup

from jambo_tui.app.table import T, TableFrontend
from jambo_tui.controller import key_guard, keymap
from jambo_tui.controller.prompts.question import Command, Intent, Pick, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.page import Choice, Page
from jambo_tui.server.web.rendering import styled
from jambo_tui.server.web.views.table import board, log, motion, prompt
from jambo_tui.server.web.views.table.cards import card_button
from jambo_tui.server.web.views.table.fragments import fragment
from jambo_tui.server.web.views.table.tools import Tool, tools_of
from jambo_tui.server.web.views.view import Regions, View
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import in_words

_DOUBLE_TAP_SECONDS = 0.5  # a second tap on a card that comes sooner makes no move
_ZONES = {
    Zone.FAR_UTILITIES: "theirs",
    Zone.NEAR_UTILITIES: "utility",
    Zone.HAND: "hand",
    Zone.TABLE: "offer",
}
_WHOLE_LOG = Tool(keymap.WHOLE_LOG.key, "Log")


def card_id(pick: Pick) -> str:
    return f"{_ZONES[pick.zone]}-{pick.card}"


class TableView(View[T], TableFrontend[T]):
    """The controller's `Frontend`. A subclass may add the regions `guide` and `timeline`."""

    kind = "table"

    def __init__(self, flow: T) -> None:
        super().__init__(flow)
        # Weak, so that a server frees a closed table without a garbage collection.
        self.controller = TableController(weakref.proxy(self))
        self.mode = flow.create_mode(self.controller)
        self._is_closed = False
        self._is_rendered = False  # the present question
        self._tapped: tuple[Pick, float] | None = None  # with when
        self._timers: set[asyncio.TimerHandle] = set()
        self._buttons: dict[str, tuple[object, Markup]] = {}  # of the cards, with their inputs
        self._latest = log.Latest()
        self._news = log.News()

    @property
    def title(self) -> str:
        return in_words(self.controller.question.title)

    def start(self) -> None:
        self.mode.start()

    def close(self) -> None:
        self._is_closed = True
        self.mode.close()
        self.controller.close()
        while self._timers:
            self._timers.pop().cancel()
        self._buttons.clear()
        super().close()

    def extra_regions(self) -> Regions:
        """`guide` is laid out above the question, and `timeline` beneath it."""
        return {}

    def whole_log(self) -> Sequence[Line]:
        return self.controller.log

    def tools(self) -> list[Tool]:
        return [*tools_of(self.controller, self.commands()), _WHOLE_LOG]

    def tool_inputs(self) -> object:
        """The tools' buttons are kept for as long as this is equal."""
        return self.tools(), self.controller.question.is_open

    def commands(self) -> Sequence[Choice]:
        """Those of the page and the session that have a key."""
        page = self.flow.page()
        offered = (*page.choices, *page.shortcuts, *self.flow.session.shortcuts())
        return [each for each in offered if isinstance(each, Choice) and each.key]

    def status(self) -> Markup:
        """What stays in sight beside the rival, such as a clock."""
        return Markup()

    def render(self) -> Regions:
        controller, scene, lines = self.controller, self.controller.scene, self.whole_log()
        if not self._is_rendered and controller.is_debouncing:
            self.flow.session.ui.debounce()
        self._is_rendered = True
        selection = controller.selection
        selected = selection, selection.position, selection.question.look, self._tapped
        laid_out = self.cached("board", scene, partial(self._board, scene))
        asked = self.cached("question", selected, partial(self._question, scene))
        # A game goes back and forth between a few sets of keys, so the tools of each are kept.
        keys = "tools", *dict(controller.question.hints)
        tools, menu = self.cached(keys, self.tool_inputs(), self._tools)
        return {
            "top": self._top(menu),
            "far": laid_out["far"],
            "far-stands": laid_out["far-stands"],
            "far-utilities": asked["far-utilities"],
            "market": laid_out["market"],
            "near": laid_out["near"],
            "near-stands": laid_out["near-stands"],
            "near-utilities": asked["near-utilities"],
            "hand": asked["hand"],
            **self.extra_regions(),
            "prompt": asked["prompt"],
            "moves": asked["moves"],
            "tools": tools,
            **self.cached("log", tuple(lines), partial(self._log, lines)),
            "motion": self._motion(scene),
        }

    def press(self, key: str) -> None:
        keyed = (each for each in self.commands() if key in each.key.split(","))
        if key in keymap.WHOLE_LOG:
            self.flow.session.open(log.WholeLog(self.flow.session, self.whole_log))
        elif command := next(keyed, self.flow.page().submit if key == "enter" else None):
            self.flow.session.choose(self.flow, command)
        elif key in keymap.KEYS:
            self.controller.press(key)

    def draw(self) -> None:
        # Counting only questions that were sent keeps the number from telling of a silent pass.
        self.question += self._is_rendered
        self._is_rendered = False
        self.wake()

    def draw_selection(self) -> None:
        self.wake()

    def scroll_log(self, pages: int) -> None:
        if pages > 0:
            self.press(keymap.WHOLE_LOG.key)

    def soon(self, command: Command) -> None:
        self.flow.session.soon(lambda: self._is_closed or command())

    def after(self, seconds: float, command: Command) -> Command:
        def run() -> None:
            if timer in self._timers:  # it may have been cancelled since it was due
                self._timers.remove(timer)
                command()

        def cancel() -> None:
            self._timers.discard(timer)
            timer.cancel()

        timer = asyncio.get_running_loop().call_later(seconds, self.soon, run, context=Context())
        self._timers.add(timer)
        return cancel

    def spawn(self, task: Callable[[], Coroutine[None, None, None]]) -> None:
        self.flow.spawn(task())

    def _top(self, menu: Tool | None) -> Markup:
        table = self.controller
        return fragment(
            "top",
            rival=table.rival,
            rated=table.status,
            goal=table.goal,
            status=self.status(),
            menu=menu,
        )

    def _board(self, scene: Scene) -> Regions:
        """What no selection changes."""
        return {
            "far": board.banner(scene, scene.far),
            "far-stands": board.stands(scene, scene.far),
            "market": board.market(scene, self._topic("unseen"), self._topic("discard")),
            "near": board.banner(scene, scene.near),
            "near-stands": board.stands(scene, scene.near),
        }

    def _question(self, scene: Scene) -> Regions:
        cards, question = self._cards(scene), self.controller.question
        words = self.cached(
            "words",
            (self.controller.selection, question.look),
            partial(prompt.words, scene, question),
        )
        about = styled(prompt.about(scene, self.controller.selection))
        return {
            "far-utilities": board.utilities(scene, scene.far, cards[Zone.FAR_UTILITIES]),
            "near-utilities": board.utilities(scene, scene.near, cards[Zone.NEAR_UTILITIES]),
            "hand": board.hand(scene, cards[Zone.HAND]),
            "prompt": words(about=about, cards=tuple(cards[Zone.TABLE])),
            "moves": self._moves(),
        }

    def _log(self, lines: Sequence[Line]) -> Regions:
        return self._latest.regions(lines) | {"news": self._news.region(lines)}

    def _motion(self, scene: Scene) -> str:
        number = len(self.controller.log)
        return self.cached("motion", (number, scene.events), partial(motion.flights, scene, number))

    def _topic(self, topic: str) -> str:
        return self.offer(f"pile/{topic}", lambda _: self.controller.look_up(topic), True)

    def _cards(self, scene: Scene) -> dict[Zone, list[Markup]]:
        selection = self.controller.selection
        held = () if scene.view.seat is None else scene.players[scene.near].wares
        cards: dict[Zone, list[Markup]] = {zone: [] for zone in _ZONES}
        copies: dict[str, int] = {}
        buttons = {}
        for pick in selection.question.picks:
            name = card_id(pick)
            copies[name] = copies.get(name, 0) + 1
            name += f"-{copies[name]}" * (copies[name] > 1)
            is_selected = pick is selection.pick
            if is_selected and pick.default and self._tapped and self._tapped[0] is pick:
                control = self.offer(f"confirm/{name}", partial(self._confirm, *self._tapped))
            else:
                control = self.offer(f"card/{name}", partial(self._select, pick), True)
            is_fresh = pick.zone is Zone.HAND and pick.card in scene.fresh
            inputs = pick, name, control, held, is_fresh, is_selected
            if (last := self._buttons.get(name)) is None or last[0] != inputs:
                last = inputs, card_button(*inputs)
            buttons[name] = last
            cards[pick.zone].append(last[1])
        self._buttons = buttons
        return cards

    def _select(self, pick: Pick, _: str) -> None:
        selection = self.controller.selection
        if pick is selection.pick and not pick.default:
            selection.put_down()
        elif selection.point_at(pick):
            self._tapped = pick, key_guard.now()

    def _confirm(self, pick: Pick, tapped_at: float, _: str) -> None:
        selection = self.controller.selection
        is_meant = pick is selection.pick and key_guard.now() - tapped_at >= _DOUBLE_TAP_SECONDS
        if is_meant and (intent := selection.intent_of(keymap.CONFIRM.key)):
            self._choose(intent, _)

    def _moves(self) -> Markup:
        selection = self.controller.selection
        for option in selection.options:
            if option.intent is not None:
                self.offer(prompt.control_name(option), partial(self._choose, option.intent))
        for step in prompt.BID_STEPS if selection.question.bids else ():
            self.offer(f"bid/{step:+}", partial(self._step_bid, step), True)
        return prompt.moves(selection)

    def _choose(self, intent: Intent, _: str) -> None:
        if not self.controller.question.is_pending:
            self.controller.choose(intent)

    def _step_bid(self, step: int, _: str) -> None:
        self.controller.selection.step_bid(step)

    def _tools(self) -> tuple[Markup, Tool | None]:
        """Their region, and the one that goes at the top instead."""
        tools, is_open = self.tools(), self.controller.question.is_open
        for tool in tools:
            is_harmless = tool.is_rare or bool(tool.sign) or tool.key in keymap.MENU or not is_open
            self.offer(tool.control, partial(self._use, tool), is_harmless)
        self.offer("more", partial(self._open_more, tools), True)
        menu = next((tool for tool in tools if tool.key in keymap.MENU), None)
        return fragment("tools", tools=tuple(tool for tool in tools if tool is not menu)), menu

    def _use(self, tool: Tool, _: str = "") -> None:
        """A late tap must not press a key that has come to mean something else."""
        table = self.controller
        if any(each.control == tool.control for each in self.tools()):
            command = table.shortcuts.get(tool.key) or table.question.shortcuts.get(tool.key)
            (command or partial(self.press, tool.key))()

    def _open_more(self, tools: Sequence[Tool], _: str) -> None:
        rare = [tool for tool in tools if tool.is_rare]
        choices = [
            Choice(each.label, partial(self._use, each), each.key, each.note) for each in rare
        ]
        facts = [each for each in (self.controller.status, self.controller.goal) if each]
        self.flow.session.open(Page("More", facts, choices, is_dialog=True))
