"""The app on the terminal of the process itself."""

import sys

from textual.driver import Driver

from jambo_tui.ui.app import JamboApp
from jambo_tui.ui.textual_patches.apps import KeepCrashMixin


class LocalApp(JamboApp, KeepCrashMixin):
    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from jambo_tui.ui.local_driver import LocalDriver

        return LocalDriver
