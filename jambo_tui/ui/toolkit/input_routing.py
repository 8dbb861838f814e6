"""Which keys and pastes reach a screen, on any screen. The table's controller then has its say."""

import re
from abc import abstractmethod
from typing import Any
from weakref import WeakKeyDictionary, ref

from textual import events
from textual.app import App
from textual.widget import Widget
from textual.widgets import Input

from jambo_tui.controller.key_guard import KeyGuard
from jambo_tui.text.sanitize import printable
from jambo_tui.ui.terminal import Burst, KeyHeld
from jambo_tui.ui.toolkit.bindings import HeldKeyListener, KeyInterceptor, TypingScreen


class InputRoutingApp(App[None]):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.input_time: float | None = None  # when the key or click in hand arrived
        self._guard = KeyGuard()
        self._typed_on: WeakKeyDictionary[events.Key, ref[Widget]] = WeakKeyDictionary()

    @abstractmethod
    def tell(self, text: str) -> None: ...

    def debounce(self) -> None:
        """A screen opens by surprise: keys typed before it could be seen were not meant for it."""
        self._guard.surprise()

    def simulate_key(self, key: str) -> None:
        """A click on a key's label is as old as the click."""
        self.post_message(_key_at(self.input_time, key, None))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, KeyHeld):
            await self._hold(event)
        elif isinstance(event, events.Paste | Burst) and not event.is_forwarded:
            await self._paste(event)
        elif event.is_forwarded or self._admits(event):
            await super().on_event(event)

    def on_key(self, event: events.Key) -> None:
        """Bindings run next, once a key has bubbled up to here. By then an earlier key may have
        changed the screen, and the new one must not get what was typed at the old."""
        receiver, self.input_time = self.focused or self.screen, event.time
        is_stale = event in self._typed_on and self._typed_on.pop(event)() is not self.screen
        if is_stale and isinstance(self.screen, TypingScreen):
            self.screen.intercept(event)
        if is_stale or (isinstance(receiver, KeyInterceptor) and receiver.intercept(event)):
            event.prevent_default()
        elif event.is_printable and event.character and not event.character.isascii():
            self.tell(
                f"{event.character} is no key here: is the keyboard set to another layout? "
                "The arrows, Enter, Escape and the mouse always work."
            )

    def _admits(self, event: events.Event) -> bool:
        if isinstance(event, events.Key):
            self._typed_on[event] = ref(self.screen)  # the last key must not keep it alive
        elif not isinstance(event, events.MouseUp):
            return True
        self.input_time = event.time
        is_quitting = isinstance(event, events.Key) and event.key == "ctrl+c"
        return is_quitting or self._guard.admits(event.time)

    async def _paste(self, event: events.Paste | Burst) -> None:
        """Only a text field takes it, and only its first line."""
        if not isinstance(self.focused, Input):
            self.tell("Pasted text is ignored here.")
            self.debounce()  # if it was typed after all, what follows must not count without it
            return
        line, *others = re.split(r"[\r\n]", event.text, maxsplit=1)
        await super().on_event(events.Paste(printable(line)))
        if isinstance(event, Burst) and others == [""]:
            await self.on_event(_key_at(event.time, "enter", "\r"))

    async def _hold(self, event: KeyHeld) -> None:
        if isinstance(self.focused, Input) and (event.character or "\0").isprintable():
            await self.on_event(_key_at(event.time, event.key, event.character))
        elif isinstance(self.screen, HeldKeyListener):
            self.screen.repeat_key(event.key)


def _key_at(time: float | None, key: str, character: str | None) -> events.Key:
    """The guard goes by when input arrived, however long it has waited since."""
    event = events.Key(key, character)
    event.time = time or event.time
    return event
