"""Ending an app that has crashed, and leaving the report to whoever ran it."""

from textual.app import App


class KeepCrashMixin(App[None]):
    """Textual would print every local variable, which takes seconds and shows hidden cards."""

    crash: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        # Once told to exit it mounts nothing, which a screen that was just opening trips over.
        if not self._exit and self.crash is None:
            self.crash = error
            self._return_code = 1
        self._close_messages_no_wait()
