"""The main menu. It loads before anything else, so it imports little."""

import asyncio
import os
import re
from dataclasses import replace

from jambo_tui.app.session import Flow, Session, StaticFlow, routes
from jambo_tui.app.settings import until_you_quit
from jambo_tui.page import Choice, Page, TextInput

_PLAYING = (
    Choice("new game", "new-game", "n", "against a rival, a Dummy or a friend"),
    Choice("continue", "continue", "c", "a game that you have left"),
    Choice("rivals", "rivals", "v", "beat one to meet the next"),
    Choice("daily deal", "daily", "d", "the same for everybody today"),
    Choice("puzzles", "puzzles", "z", "win in one turn, or try a streak"),
)
_TUTORIAL = Choice("tutorial", "tutorial", "t", "learn to play in five minutes")
_BEHIND_MORE = (
    Choice("replays", "replays", "p", "step through any game"),
    Choice("statistics", "statistics", "i", "your rating and record"),
    Choice("rules", "rules", "r", "the cards, and a strategy guide"),
    _TUTORIAL,
    Choice("watch", "watch", "w", "two AIs play"),
    Choice("settings", "settings", "s", "your name and preferences"),
)
# Each one's key and word work on the menu, whether or not it is listed there.
ENTRIES = (*_PLAYING, *_BEHIND_MORE)
_DRILLS = Choice("drills", "learn", "l", words=("learn",))
_MORE = Choice("more", "more", "m", "replays, statistics, rules, settings")
GUIDE = Choice("strategy guide", "guide", "u", "what things are worth", ("guide",))
# What we call people until they say, and the logins under which they come to a server.
_DEFAULT_NAME = re.compile(r"(player|guest|trader|root|admin|user|jambo|play)( \d+)?", re.I)


class FrontPage(Flow):
    """The page that greets a player, and asks for their name."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.is_first_visit = False

    @property
    def name_input(self) -> TextInput | None:
        """For a player who has yet to give a name."""
        if _DEFAULT_NAME.fullmatch(self.session.player_name) is None:
            return None
        return TextInput("name", self._rename, "Your name?", key="a", placeholder="Your name")

    async def load(self) -> None:
        self.is_first_visit = False

    def welcome(self) -> None:
        """The player has come to the menu, rather than straight to another page."""
        if not (self.session.settings.tutorial_offered or self.session.settings_file.problem):
            self.is_first_visit = True
            self.session.change_settings(tutorial_offered=True)
            self.changed()

    def _rename(self, name: str) -> None:
        if problem := self.session.rename(name):
            self.session.ui.warn(until_you_quit(problem))


class MainMenu(FrontPage):
    """Its entries keep their places. Their notes tell the player what waits."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notes: dict[str, str] = {}  # by label
        self._one_reading = asyncio.Lock()

    def entries(self) -> list[Choice]:
        entries = (*_PLAYING, _DRILLS if _DRILLS.label in self._notes else _TUTORIAL, _MORE)
        return [replace(each, note=self._notes.get(each.label, each.note)) for each in entries]

    def shortcuts(self) -> list[Choice]:
        listed = {each.label for each in self.entries()}
        unlisted = [each for each in (*_BEHIND_MORE, _DRILLS) if each.label not in listed]
        return [*unlisted, GUIDE, Choice("keys", "rules/keys", "question_mark")]

    def page(self) -> Page:
        tip = ["New to Jambo? The tutorial takes five minutes."] * self.is_first_visit
        # The app keeps this page. A bound method would keep the app, which a server must free.
        choices = [*self.entries(), Choice("quit", lambda: self.session.ui.exit(), "q")]
        return Page("Jambo menu", tip, choices, shortcuts=self.shortcuts(), back=None)

    async def load(self) -> None:
        await super().load()
        await self._read_for_lines()

    def welcome(self) -> None:
        super().welcome()
        self.session.soon(self._read_for_lines)

    def read_notes(self) -> None:
        """A screen calls this once it is drawn, so that it waits for no file."""
        if self.is_on_top:
            self.spawn(self._read())

    async def _read_for_lines(self) -> None:
        """A list that has been read out cannot change. A program is told no notes."""
        if self.session.ui.is_interactive and not self.session.ui.is_full_screen:
            await self._read()

    async def _read(self) -> None:
        home, ui = self.session.home, self.session.ui
        files = home.replays, home.results, home.puzzle_streaks, home.reviewed_games
        if any(map(os.path.exists, files)):
            from jambo_tui.app.menu_notes import notes_for

            async with self._one_reading:
                self._notes = await asyncio.to_thread(notes_for, home, ui.is_full_screen)


@routes.add("more")
def more(session: Session) -> Flow:
    return StaticFlow(session, Page("More", choices=_BEHIND_MORE, is_dialog=True))
