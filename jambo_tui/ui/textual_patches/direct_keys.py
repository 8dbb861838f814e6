"""Handing a key straight to the bindings.

Textual sends it through the screen's queue, from which it bubbles back to the app's. At the table
nothing on that way wants it.
"""

from textual import events
from textual.app import App


class DirectKeysMixin(App[None]):
    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key) or event.is_forwarded or not self._may_skip_screen():
            await super().on_event(event)
        elif not await self._check_bindings(event.key, priority=True):
            event._set_forwarded()
            await self._on_message(event)

    def _may_skip_screen(self) -> bool:
        """Only if no widget would hear the key, and it would overtake no earlier message."""
        screen = self.screen
        is_heard = screen.focused is not None or hasattr(screen, "on_key")
        is_behind = self.message_queue_size or screen.message_queue_size or not screen.is_mounted
        return self.app_focus and not is_heard and not is_behind
