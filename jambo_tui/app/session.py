"""A player's session: the stack of open pages, the flows behind them, and their addresses."""

from __future__ import annotations

import asyncio
import inspect
import weakref
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from jambo_tui.app.addresses import NO_SUCH_PAGE
from jambo_tui.listeners import Listeners
from jambo_tui.page import Action, Choice, Page, Refused, Text, TextInput
from jambo_tui.paths import Home
from jambo_tui.settings import NAME_LENGTH, Settings, SettingsFile, tidy_text

if TYPE_CHECKING:  # the menu must not wait for these to load
    from jambo_tui.match.ai_seat import Clock
    from jambo_tui.match.setup import Setup
    from jambo_tui.processes import WorkerPool
    from jambo_tui.replay import Player, Recorder, Replay

# It is given the session, and the address's other parts: `players/ada` has one.
Route = Callable[..., "Flow | Awaitable[Flow]"]
_R = TypeVar("_R", bound=Route)


class Routes(dict[str, Route]):
    def add(self, name: str) -> Callable[[_R], _R]:
        """Decorate a flow's class, or a function that returns a flow, to give it an address."""

        def register(route: _R) -> _R:
            self[name] = route
            return route

        return register


routes = Routes()


class Ui(Protocol):
    """What a session needs of an interface."""

    is_full_screen: bool  # it has keys, colours and a clipboard, and can hide what it has shown
    is_interactive: bool  # a person uses it, rather than a program

    @property
    def is_typing(self) -> bool:
        """Whether a text field has the keyboard."""

    @property
    def ignored_settings(self) -> frozenset[str]:
        """Those that would change nothing here, and so are not offered."""

    async def push(self, flow: Flow) -> None: ...

    def pop(self, flow: Flow) -> None: ...

    def redraw(self, flow: Flow) -> None: ...

    def apply_settings(self) -> None: ...

    def tell(self, text: str) -> None: ...

    def warn(self, text: str) -> None: ...

    def alert(self, text: str, is_urgent: bool = False, address: str = "") -> None:
        """Tell of what another player has done. A tap on it leads to `address`, if given."""

    def refuse(self, text: str) -> None:
        """Say why the latest action was not done."""

    def debounce(self) -> None:
        """What is shown is a surprise: input that was already on its way was not meant for it."""

    def copy_to_clipboard(self, text: str) -> None: ...

    def wake(self) -> None:
        """Have `Session.run_pending` awaited before any more input. Any task may call this."""

    def exit(self) -> None: ...


class Flow:
    """The state and the actions behind one page.

    `page` is asked again after each action and each call of `changed`, so it must be quick.
    """

    activity = ""  # what a server tells others that the player is doing
    is_table = False  # it shows a game

    def __init__(self, session: Session) -> None:
        self.session = session
        self.cleanups = ExitStack()
        self.opened_at = ""  # the address that led here, if any did
        self._is_update_due = False

    @cached_property
    def address(self) -> str:
        """What opens it again as it is now, without repeating any action. Empty if nothing does."""
        return self.opened_at

    @cached_property
    def is_dialog(self) -> bool:
        return self.page().is_dialog

    @property
    def is_open(self) -> bool:
        return self in self.session.stack

    @property
    def is_on_top(self) -> bool:
        return self.session.stack[-1:] == [self]

    def page(self) -> Page:
        raise NotImplementedError

    async def load(self) -> None:
        """Read what is slow to read, before the page opens and when the player returns to it."""

    def start(self) -> None:
        """The page has opened. This is the place to `follow` and `spawn`."""

    def update(self) -> None:
        """Something has changed. Unlike `page`, this may open and close pages."""

    async def finish(self) -> None:
        """The page has closed."""

    def changed(self) -> None:
        """Have `update` called and the page drawn again. Any task may call this."""
        if not self._is_update_due:
            self._is_update_due = True
            self.session.soon(self._update_and_draw)

    def follow(self, listeners: Listeners) -> None:
        self.cleanups.callback(listeners.add(self.changed))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run it in the background, until it is done or the page closes."""
        task = asyncio.create_task(work)
        task.add_done_callback(self._on_task_done)
        self.cleanups.callback(task.cancel)

    def _on_task_done(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            self.session.soon(task.result)  # so that a failure is reported
            self.changed()

    def _update_and_draw(self) -> None:
        self._is_update_due = False
        if self.is_open:
            self.update()
        if self.is_open:
            self.session.ui.redraw(self)


class StaticFlow(Flow):
    """For a page that never changes, such as a question."""

    address = ""  # to make it again might issue a new code, say

    def __init__(self, session: Session, page: Page) -> None:
        super().__init__(session)
        self._page = page

    def page(self) -> Page:
        return self._page


class Session(ABC):
    """Everything that it uses is handed to it, since a server runs many in one process.

    Actions run one at a time, in the order in which they were asked for, on the interface's task.
    """

    may_reveal = True  # whether the viewer offers to show the hidden cards of an unfinished game
    plain_command = "jambo play --plain"
    how_to_continue = "To go on with it: jambo play --plain --continue"

    ui: Ui  # from `attach` on

    def __init__(
        self, home: Home, worker_pool: WorkerPool | None = None, clock: Clock | None = None
    ) -> None:
        self.home = home
        self.clock = clock
        self.settings_file = SettingsFile(home.settings)
        self.ends_with_game = False  # for a command that goes straight into one, in plain lines
        self.stack: list[Flow] = []  # the main menu first
        self._shared_pool = worker_pool
        self._pending: deque[Action] = deque()
        self._interruptions: list[Action] = []
        self._chosen_on: Flow | None = None  # until what is pending has been done
        self._closed: list[Flow] = []  # those that have yet to `finish`

    @abstractmethod
    def create_menu(self) -> Flow: ...

    @abstractmethod
    def routes(self) -> Mapping[str, Route]: ...

    @abstractmethod
    def play(self, recorder: Recorder) -> None:
        """Go to the table with a game that is new, continued or played on from a replay."""

    @abstractmethod
    def review(self, replay: Replay, path: Path | None, seat: int | None = None) -> None:
        """Open the coach's review of a game, for the player's own seat unless one is given."""

    def start(self, setup: Setup) -> None:
        """Deal a new game, and go to its table."""
        self.play(setup.deal(self.folder_for_new_game()))

    @property
    def settings(self) -> Settings:
        return self.settings_file.current

    @property
    def player_name(self) -> str:
        return self.settings.name

    @property
    def player(self) -> Player:
        from jambo_tui.replay import Player

        return Player(self.player_name)

    @property
    def address(self) -> str:
        """Where the player is. A dialog counts only over pages that have no address."""
        flows = [flow for flow in reversed(self.stack) if flow.address]
        pages = (flow for flow in flows if not flow.is_dialog)
        return next(pages, flows[0]).address if flows else ""

    @cached_property
    def worker_pool(self) -> WorkerPool:
        from jambo_tui.processes import WorkerPool

        return self._shared_pool or WorkerPool()

    def change_settings(self, **changes: Any) -> str | None:
        """Returns why they could not be saved, if so. They then last until the session ends."""
        problem = self.settings_file.change(**changes)
        self.ui.apply_settings()
        return problem

    def rename(self, typed: str) -> str | None:
        """As `change_settings`. An empty name keeps the old one."""
        name = checked_name(typed)
        return self.change_settings(name=name) if name else None

    def folder_for_new_game(self) -> Path | None:
        """None if it cannot be saved."""
        return self.home.replays

    def has_room(self) -> bool:
        """Whether files that can be done without may be stored."""
        return True

    def games_without_result(self) -> Mapping[float, str]:
        """What a server knows and a replay does not, such as "voided", by when each game began."""
        return {}

    def attach(self, ui: Ui) -> Flow:
        """Returns the main menu, for the interface to show first."""
        # Weak, so that a server frees a visitor's app without a garbage collection.
        self.ui = weakref.proxy(ui)
        self.stack.append(self.create_menu())
        return self.stack[0]

    def begin(self, opening: Callable[[Session], object] | None = None) -> None:
        """The menu is up. `opening` goes straight on to another page."""
        self.stack[0].start()
        if problem := self.settings_file.problem:
            self.ui.warn(problem)
        if opening is not None:
            self.soon(partial(opening, self))

    async def end(self) -> None:
        """Call this once the interface has stopped, however it did."""
        while self.stack:
            self._discard(self.stack.pop())
        self._pending.clear()
        self._interruptions.clear()
        self._chosen_on = None
        await self._finish_closed()
        if self._shared_pool is None and "worker_pool" in vars(self):
            await self.worker_pool.close()

    def open(self, target: Flow | Page | str) -> None:
        """Open a page over the present one."""
        self.soon(partial(self._open, target, None))

    def go(self, target: Flow | str) -> None:
        """Open a page in place of all but the main menu."""
        self.soon(partial(self._open, target, 1))

    def visit(self, address: str) -> None:
        """Follow a link. A page that is open already is returned to, and not opened twice."""
        self.soon(partial(self._visit, address))

    def replace(self, old: Flow, target: Flow | Page | str) -> None:
        if old.is_open:
            self.soon(partial(self._open, target, self.stack.index(old)))

    def close(self, flow: Flow) -> None:
        """Close it, and whatever lies over it."""
        if flow.is_open:
            is_return = not flow.page().is_dialog
            self.ends_with_game &= self.stack.index(flow) > 1
            self._close_from(self.stack.index(flow))
            self.soon(partial(self._resume, self.stack[-1], is_return))

    def go_home(self) -> None:
        if len(self.stack) > 1:
            self.close(self.stack[1])

    def confirm(self, heading: str, text: Text, yes: str, no: str, action: Action) -> None:
        """Ask before something that cannot be undone."""
        accept, decline = Choice(yes, action, "y"), Choice(no, None, "n,escape")
        self.open(Page(heading, [text], [accept], back=decline, is_dialog=True))

    def choose(self, flow: Flow, choice: Choice) -> None:
        """The player has made one of a page's choices. A page takes one at a time."""
        if not flow.is_open or flow is self._chosen_on:
            return
        page, self._chosen_on = flow.page(), flow
        if choice.action is None or (page.is_dialog and not (page.submit or page.prompt)):
            self.close(flow)
        if isinstance(choice.action, str):
            self.open(choice.action)
        elif choice.action is not None:
            is_submit = page.submit is not None and choice.label == page.submit.label
            (self.submit if is_submit else self.perform)(flow, choice.action)

    def submit(self, flow: Flow, action: Action) -> None:
        """The player has filled in a form or a prompt. If that is refused, the dialog stays."""

        async def run() -> None:
            if flow.page().is_dialog and flow.page().prompt and not self.ui.is_full_screen:
                self.close(flow)  # lines have no Escape, so a prompt takes only one
            await call(action)
            if flow.page().is_dialog:
                self.close(flow)

        self.perform(flow, run)

    def perform(self, flow: Flow, action: Action) -> None:
        self.soon(action)
        self.soon(flow.changed)

    def interrupt(self, action: Action) -> None:
        """Do what another player or a clock has caused, once no text or form is being filled in."""
        self._interruptions.append(action)
        self.ui.wake()

    @property
    def is_taking_input(self) -> bool:
        page = self.stack[-1].page()
        return self.ui.is_typing or bool(page.submit and page.fields)

    def soon(self, action: Action) -> None:
        if self.stack:
            self._pending.append(action)
            self.ui.wake()

    async def run_pending(self) -> None:
        await self._finish_closed()
        while self._pending or (self._interruptions and not self.is_taking_input):
            if not self._pending:
                self._pending += (self._interruptions.pop(0), self.ui.debounce)
            try:
                await call(self._pending.popleft())
            except Refused as refusal:
                self.ui.refuse(str(refusal))
            await self._finish_closed()
        self._chosen_on = None

    def shortcuts(self) -> Sequence[Choice | TextInput]:
        """Commands that work on every page and at every table."""
        return ()

    def on_navigation(self) -> None:  # noqa: B027
        """Another page is on top."""

    async def _visit(self, address: str) -> None:
        places = {flow.address: at for at, flow in reversed([*enumerate(self.stack)])}
        if (place := places.get(address)) is None:
            flow = await self._flow_for(address)
            # A link may lead on to another address, as an invitation does to its game.
            if not flow.is_table or not flow.address or (place := places.get(flow.address)) is None:
                await self._open(flow, 1 if flow.is_table else None)
                return
            self._discard(flow)
        if above := self.stack[place + 1 :]:
            self.close(above[0])

    async def _open(self, target: Flow | Page | str, depth: int | None) -> None:
        flow = await self._flow_for(target)
        if flow is self.stack[0]:
            self._close_from(1)
            await self._resume(flow, is_return=True)
            return
        try:
            await flow.load()
        except BaseException:
            self._discard(flow)
            raise
        self._close_from(depth or len(self.stack))
        self.stack.append(flow)
        flow.start()
        self.on_navigation()
        await self.ui.push(flow)

    async def _flow_for(self, target: Flow | Page | str) -> Flow:
        if not isinstance(target, str):
            return StaticFlow(self, target) if isinstance(target, Page) else target
        name, *parts = target.split("/")
        try:
            inspect.signature(route := self.routes()[name]).bind(self, *parts)
        except (KeyError, TypeError):
            raise Refused(NO_SUCH_PAGE) from None
        flow: Flow = await call(partial(route, self, *parts))
        if not flow.is_open:
            flow.opened_at = target
        return flow

    async def _resume(self, flow: Flow, is_return: bool) -> None:
        if flow.is_on_top:
            if is_return:
                await flow.load()
            self.on_navigation()
            flow.changed()

    def _close_from(self, depth: int) -> None:
        while len(self.stack) > max(1, depth):
            self.ui.pop(flow := self.stack.pop())
            self._discard(flow)

    def _discard(self, flow: Flow) -> None:
        flow.cleanups.close()
        self._closed.append(flow)

    async def _finish_closed(self) -> None:
        while self._closed:
            await self._closed.pop(0).finish()


async def call(action: Action) -> Any:
    result = action()
    return await result if inspect.isawaitable(result) else result


def checked_name(typed: str) -> str:
    if len(name := tidy_text(typed)) > NAME_LENGTH:
        raise Refused(f"A name has at most {NAME_LENGTH} characters.")
    return name
