"""The session's `Ui` for a browser: it renders the open pages, and sends what has changed."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from jambo_tui.app.session import Flow, Session, call
from jambo_tui.server.web.protocol import Message, Update
from jambo_tui.server.web.views.registry import view_for
from jambo_tui.server.web.views.view import Effect, Regions, View
from jambo_tui.text.spans import for_touch

_MOST_EFFECTS = 20  # that wait for a browser to come back


class OpenView(NamedTuple):
    name: str  # random, so that no input from another visit can name it
    view: View[Any]


class WebApp:
    """It outlasts a socket: while there is none, the session goes on and nothing is rendered."""

    is_full_screen = is_interactive = True
    ignored_settings = frozenset({"theme", "ascii"})

    def __init__(self, session: Session, send: Callable[[Update], None] | None) -> None:
        self.session = session
        self.is_typing = False
        self.inputs: deque[Message] = deque()  # those that have yet to be taken
        self._send = send
        self._views: list[OpenView] = []
        self._sent_regions: Regions = {}
        self._sent_state: Update = {}
        self._effects: deque[Effect] = deque(maxlen=_MOST_EFFECTS)
        self._answered = 0
        self._news = ""
        self._woken = asyncio.Event()
        self._is_stale = True  # something may have changed since it was last rendered
        self._is_running = True
        self._add_view(session.attach(self))

    @property
    def top(self) -> OpenView:
        """The one that takes input."""
        return self._views[-1]

    async def run_for_client(self) -> None:
        try:
            self.session.begin()
            while self._is_running:
                await self._woken.wait()
                await self.session.run_pending()
                self._woken.clear()
                if self._is_stale:
                    self._is_stale = False
                    self._send_changes()
                if self.inputs:  # one at a time, so that each meets the controls that are shown
                    self.session.soon(partial(self._take, self.inputs.popleft()))
        finally:
            self._send = None
            while self._views:
                self._views.pop().view.close()
            await self.session.end()

    def connect(self, send: Callable[[Update], None] | None) -> None:
        """Another socket has taken the last one's place, or none has. It is sent everything."""
        self._send, self._sent_state, self.is_typing = send, {}, False
        self.inputs.clear()  # the new socket is told that they were not taken
        self.wake()

    def receive(self, message: Message) -> None:
        if message.view:
            self.inputs.append(message)
            self._woken.set()
        elif message.typing not in (None, self.is_typing):
            self.is_typing = not self.is_typing
            if not self.is_typing:
                self.wake()  # an interruption may have waited for this

    def ring(self) -> None:
        self._add_effect(ring=True)

    def show_title(self, news: str) -> None:
        self._news = news
        self.wake()

    async def push(self, flow: Flow) -> None:
        self._add_view(flow)

    def pop(self, flow: Flow) -> None:
        self._views.pop().view.close()

    def redraw(self, flow: Flow) -> None:
        for _, view in self._views:
            view.flow_changes += view.flow is flow
        self.wake()

    def apply_settings(self) -> None:
        self.wake()

    def tell(self, text: str) -> None:
        self._notify(text, "info")

    def warn(self, text: str) -> None:
        self._notify(text, "warning")

    def alert(self, text: str, is_urgent: bool = False, address: str = "") -> None:
        self._notify(text, "urgent" if is_urgent else "news", address)

    def refuse(self, text: str) -> None:
        self._notify(text, "refusal")

    def debounce(self) -> None:
        self._add_effect(debounce=True)

    def copy_to_clipboard(self, text: str) -> None:
        self._add_effect(copy=text)

    def wake(self) -> None:
        self._is_stale = True
        self._woken.set()

    def exit(self) -> None:
        self._is_running = False
        self.wake()

    def _add_view(self, flow: Flow) -> None:
        view = view_for(flow)
        self._views.append(OpenView(secrets.token_hex(4), view))
        view.start()

    def _notify(self, text: str, level: str, address: str = "") -> None:
        if notice := for_touch(text):
            self._add_effect(notice=notice, level=level, address=address)

    def _add_effect(self, **effect: object) -> None:
        self._effects.append(effect)
        self.wake()

    async def _take(self, given: Message) -> None:
        name, view = self.top
        is_current = given.question == view.question
        self._answered = given.number
        if given.address:
            self.session.visit(given.address)
        elif given.view != name:
            return
        elif given.back:
            view.back()
        elif given.key:
            if is_current:
                view.press(given.key)
        elif (control := view.control(given.control)) and (is_current or control.is_repeatable):
            view.question += not control.is_repeatable
            await call(partial(control.action, given.value))

    def _send_changes(self) -> None:
        if self._send is not None and self._is_running and (update := self._changes()):
            self._send(update)
        for _, view in self._views:
            view.effects.clear()  # also those of views out of sight

    def _changes(self) -> Update | None:
        """None if the browser has it all: even an empty update might give a hidden card away."""
        top = self.top
        page = next(each for each in reversed(self._views) if not each.view.flow.is_dialog)
        shown = [page.view] if top is page else [page.view, top.view]
        regions = {key: html for view in shown for key, html in view.regions().items()}
        state: Update = {
            "view": top.name,
            "page": page.name,
            "question": top.view.question,
            "answered": self._answered,
            "address": self.session.address,
            "depth": len(self._views),
            "kind": page.view.kind,
            "title": self._news or page.view.title,
            "order": list(regions),
        }
        last = self._sent_state
        known = self._sent_regions if page.name == last.get("page") else {}
        if top.name != last.get("view"):
            known.pop("dialog", None)
        changed = {key: html for key, html in regions.items() if known.get(key) != html}
        effects = [*self._effects, *(effect for view in shown for effect in view.effects)]
        self._effects.clear()
        self._sent_regions, self._sent_state = regions, state
        if changed or effects or state != last:
            return state | {"regions": changed, "effects": effects, "is_first": not last}
        return None
