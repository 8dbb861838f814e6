"""Which keys and pastes reach a screen. The table's controller then has its own say."""

import math
import re
from abc import abstractmethod
from typing import Any

from textual import events
from textual.app import App
from textual.geometry import Offset
from textual.screen import Screen
from textual.widgets import Input

from jambo_tui.controller import key_guard
from jambo_tui.text.sanitize import printable
from jambo_tui.ui.terminal import Burst, KeyHeld

_DOUBLE_CLICK_SECONDS = 0.5


class KeyScreen(Screen[None]):
    """Its keys go by Textual's names, in lower case, so that Caps Lock changes none."""

    def hears(self, key: str) -> bool:
        return True

    def press(self, key: str) -> bool:
        """Returns whether it took the key. If not, the key goes to the bindings."""
        return False

    def repeat_key(self, key: str) -> None:
        """A key is being held down. Most screens hear only its first press."""


class InputRoutingApp(App[None]):
    """Each key is carried out in full before the next. Textual would let them overtake."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.input_time: float | None = None  # when the key or click in hand arrived
        self._guard = key_guard.KeyGuard()
        self._screen_left_at = -math.inf
        self._last_click = (-math.inf, Offset(), 0)  # when, where, and the screen's id

    @property
    def is_typing(self) -> bool:
        return isinstance(self.focused, Input)

    @abstractmethod
    def tell(self, text: str) -> None: ...

    @abstractmethod
    async def run_pending(self) -> None:
        """Finish what the latest key has begun."""

    def debounce(self) -> None:
        """A screen opens by surprise: keys typed before it could be seen were not meant for it."""
        self._guard.surprise()

    def simulate_key(self, key: str) -> None:
        """A click on a key's label is as old as the click."""
        self.post_message(_key_at(self.input_time, key, None))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, KeyHeld):
            await self._hold(event)
        elif isinstance(event, events.Paste | Burst):
            await self._paste(event)
        elif isinstance(event, events.Key):
            await self._press(event)
        elif event.is_forwarded or not isinstance(event, events.MouseUp) or self._counts(event):
            await super().on_event(event)

    def _counts(self, click: events.MouseUp) -> bool:
        """The second half of a double click must not land on the screen that the first opened."""
        time, offset, screen = self._last_click
        is_double = 0 <= click.time - time < _DOUBLE_CLICK_SECONDS and click.screen_offset == offset
        if is_double and screen != id(self.screen):
            return False
        self._last_click = click.time, click.screen_offset, id(self.screen)
        return self._admits(click)

    def _admits(self, event: events.Event) -> bool:
        self.input_time = event.time
        return self._guard.admits(event.time)

    async def _press(self, event: events.Key) -> None:
        key, screen, began_at = event.key.lower(), self.screen, key_guard.now()
        if key == "ctrl+c":
            self.exit()
            return
        # What was typed at one screen must not reach the next, unless that asks for text.
        is_stale = event.time < self._screen_left_at and not self.is_typing
        if is_stale or not (self._admits(event) and isinstance(screen, KeyScreen)):
            return
        if isinstance(field := self.focused, Input) and event.is_printable and event.character:
            field.replace(event.character, *field.selection)
        elif not screen.hears(key) or screen.press(key):
            pass
        elif bound := screen.active_bindings.get(key):
            await self.run_action(bound.binding.action, bound.node)
        elif event.is_printable and not (event.character or "").isascii():
            self.tell(
                f"{event.character} is not a key here. Is your keyboard set to another layout? "
                "The arrows, Enter, Escape and the mouse always work."
            )
        await self.run_pending()
        if self.screen is not screen:
            self._screen_left_at = began_at

    async def _paste(self, event: events.Paste | Burst) -> None:
        """Only a text field takes it, and only its first line."""
        if not isinstance(field := self.focused, Input):
            self.tell("Pasted text is ignored here.")
            self.debounce()  # if it was typed after all, what follows must not count without it
            return
        line, *others = re.split(r"[\r\n]", event.text, maxsplit=1)
        field.replace(printable(line), *field.selection)
        await self.run_pending()
        if isinstance(event, Burst) and others == [""]:
            await self._press(_key_at(event.time, "enter", "\r"))

    async def _hold(self, event: KeyHeld) -> None:
        if self.is_typing and (event.character or "\0").isprintable():
            await self._press(_key_at(event.time, event.key, event.character))
        elif isinstance(self.screen, KeyScreen) and self.screen.hears(event.key):
            self.screen.repeat_key(event.key)


def _key_at(time: float | None, key: str, character: str | None) -> events.Key:
    """The guard goes by when input arrived, however long it has waited since."""
    event = events.Key(key, character)
    event.time = time or event.time
    return event
