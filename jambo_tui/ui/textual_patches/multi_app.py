"""What apps in one process must leave alone."""

import logging
import sys
from typing import Any

from textual.app import App

log = logging.getLogger(__name__)


class MultiAppMixin(App[None]):
    """An app that leaves the process's standard streams alone, and crashes into the log."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # A running app redirects the streams to these, and restores them in whatever order.
        self._capture_stdout = sys.stdout  # type: ignore[assignment]
        self._capture_stderr = sys.stderr  # type: ignore[assignment]

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print every local variable, which takes seconds and shows hidden cards.
        # Once told to exit it mounts nothing, which a screen that was just opening trips over.
        if not self._exit:
            log.error("an app crashed", exc_info=error)
            self._return_code = 1
        self._close_messages_no_wait()
