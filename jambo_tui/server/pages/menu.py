"""The menu for playing alone on a server, and what a server adds to the settings."""

from dataclasses import replace

from jambo_tui.app.menu import MainMenu
from jambo_tui.app.settings import SettingsFlow
from jambo_tui.page import BACK, Field, Page
from jambo_tui.server.pages.visitor import club_routes
from jambo_tui.text.spans import concat, keyed


@club_routes.add("solo")
class SoloMenu(MainMenu):
    @property
    def name_input(self) -> None:
        """The club's page asks for a name."""

    async def load(self) -> None:
        await super().load()
        if self.session.ui.is_full_screen:
            await self._read()

    def read_notes(self) -> None:
        """`load` has, since nothing has to start up here."""

    def page(self) -> Page:
        to_club = replace(BACK, note="to the club")
        return Page("Solo play", [], self.entries(), shortcuts=self.shortcuts(), back=to_club)


@club_routes.add("settings")
class ServerSettings(SettingsFlow):
    def fields(self) -> list[Field]:
        ring = keyed("Ring", "On a phone that can, vibrate")
        about = concat(ring, " when it is your move, or someone sits down.")
        bell = self.option("bell", "e", about, label=keyed("bell", "vibration"))
        if self.session.ui.is_full_screen:
            about = keyed("Say so in the window's title.", "Say so in the title of this tab.")
            title = self.option(
                "window_title", "i", about, label=keyed("window title", "tab title")
            )
        else:
            about = "Say so in the window's title, which takes escape codes."
            title = self.option("plain_title", "i", about)
        return [*super().fields(), bell, title]
