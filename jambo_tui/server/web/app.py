"""The session's `Ui` for a browser: it renders the open pages, and sends what has changed."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import BaseModel

from jambo_tui.app.session import Flow, Session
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


class WebApp:
    is_full_screen = is_interactive = True
    is_typing = False
    ignored_settings = frozenset({"theme", "ascii"})

    def __init__(self, session: Session, send: Callable[[Update], None]) -> None:
        self.session = session
        self._send = send
        self._views: list[tuple[str, View[Any]]] = []
        self._sent: Regions = {}
        self._effects: list[Update] = []  # what happens once, such as a notice
        self._woken = asyncio.Event()
        self._is_running = True
        self._add_view(session.attach(self))

    async def run_on_terminal(self) -> None:
        try:
            self.session.begin()
            while self._is_running:
                self._woken.clear()
                await self.session.run_pending()
                self._send_changes()
                await self._woken.wait()
        finally:
            while self._views:
                self._views.pop()[1].close()
            await self.session.end()

    def receive(self, given: Input) -> None:
        self.session.soon(partial(self._take, given))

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

    def _take(self, given: Input) -> None:
        name, view = self._views[-1]
        is_current = given.question == view.question
        if given.view != name:
            return
        if given.key:
            if is_current:
                view.press(given.key)
        elif (control := view.control(given.control)) and (is_current or control.is_repeatable):
            view.question += not control.is_repeatable
            control.action(given.value)

    def _send_changes(self) -> None:
        name, top = self._views[-1]
        base = next(view for _, view in reversed(self._views) if not view.flow.page().is_dialog)
        regions = base.regions() if top is base else base.regions() | top.regions()
        changed = {key: html for key, html in regions.items() if self._sent.get(key) != html}
        effects, self._effects, self._sent = self._effects, [], regions
        self._send(
            {
                "view": name,
                "question": top.question,
                "kind": base.kind,
                "title": base.title,
                "order": list(regions),
                "regions": changed,
                "effects": effects,
            }
        )
