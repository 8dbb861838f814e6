"""The session's `Ui` for a browser: it renders the open pages, and sends what has changed."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import BaseModel

from jambo_tui.app.session import Flow, Session, call
from jambo_tui.server.web.views.registry import view_for
from jambo_tui.server.web.views.view import Regions, View

Update = dict[str, object]


class Input(BaseModel):
    """A control that was used, or a key. It names the view and the question that it answers."""

    view: str
    question: int
    control: str = ""
    value: str = ""
    key: str = ""
    address: str | None = None
    number: int = 0


class WebApp:
    is_full_screen = is_interactive = True
    is_typing = False
    ignored_settings = frozenset({"theme", "ascii"})

    def __init__(self, session: Session, send: Callable[[Update], None], address: str = "") -> None:
        self.session = session
        self._send = send
        self._views: list[tuple[str, View[Any]]] = []
        self._sent: Regions = {}
        self._inputs: deque[Input] = deque()
        self._effects: list[Update] = []  # what happens once, such as a notice
        self._woken = asyncio.Event()
        self._is_running = True
        self._address = address
        self._answered = 0
        self._state: Update = {}
        self._add_view(session.attach(self))

    async def run_on_terminal(self) -> None:
        try:
            self.session.begin()
            if self._address:
                self.session.go(self._address)
            while self._is_running:
                await self.session.run_pending()
                self._woken.clear()
                self._send_changes()
                if self._inputs:
                    self.session.soon(partial(self._take, self._inputs.popleft()))
                if self._is_running:
                    await self._woken.wait()
        finally:
            while self._views:
                self._views.pop()[1].close()
            await self.session.end()

    def receive(self, given: Input) -> None:
        self._inputs.append(given)
        self.wake()

    async def push(self, flow: Flow) -> None:
        self._add_view(flow)

    def pop(self, flow: Flow) -> None:
        self._views.pop()[1].close()

    def redraw(self, flow: Flow) -> None:
        """What is in sight is rendered after every action."""

    def apply_settings(self) -> None:
        pass

    def tell(self, text: str) -> None:
        self._add_effect(notice=text, level="info")

    def warn(self, text: str) -> None:
        self._add_effect(notice=text, level="warning")

    def alert(self, text: str, is_urgent: bool = False) -> None:
        self._add_effect(notice=text, level="urgent" if is_urgent else "news")

    def refuse(self, text: str) -> None:
        self._add_effect(notice=text, level="refusal")

    def debounce(self) -> None:
        self._add_effect(debounce=True)

    def copy_to_clipboard(self, text: str) -> None:
        self._add_effect(copy=text)

    def wake(self) -> None:
        self._woken.set()

    def exit(self) -> None:
        self._is_running = False
        self.wake()

    def _add_view(self, flow: Flow) -> None:
        self._views.append((secrets.token_hex(4), view := view_for(flow)))
        view.start()

    def _add_effect(self, **effect: object) -> None:
        self._effects.append(effect)
        self.wake()

    async def _take(self, given: Input) -> None:
        name, view = self._views[-1]
        is_current = given.question == view.question
        self._answered = given.number
        if given.view != name:
            return
        if given.address is not None:
            self.session.go(given.address)
        elif given.key:
            if is_current:
                view.press(given.key)
        elif (control := view.control(given.control)) and (is_current or control.is_repeatable):
            view.question += not control.is_repeatable
            await call(partial(control.action, given.value))

    def _send_changes(self) -> None:
        name, top = self._views[-1]
        page, base = next(each for each in self._views[::-1] if not each[1].flow.page().is_dialog)
        regions = base.regions() if top is base else base.regions() | top.regions()
        state: Update = {
            "view": name,
            "page": page,
            "question": top.question,
            "answered": self._answered,
            "kind": base.kind,
            "title": base.title,
            "order": list(regions),
        }
        sent = self._sent if page == self._state.get("page") else {}
        if name != self._state.get("view"):
            sent.pop("dialog", None)
        changed = {key: html for key, html in regions.items() if sent.get(key) != html}
        effects, self._effects = self._effects + base.effects, []
        if top is not base:
            effects += top.effects
        for _, view in self._views:
            view.effects.clear()
        if changed or effects or state != self._state:
            self._send(
                state | {"regions": changed, "effects": effects, "is_first": not self._state}
            )
        self._sent, self._state = regions, state
