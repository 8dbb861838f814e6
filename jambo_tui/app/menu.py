"""The main menu and the settings. They load before anything else, so they import little."""

import re
from collections.abc import Sequence
from functools import partial

from jambo_tui.app.session import Flow, Session, routes
from jambo_tui.page import ON_OFF, Choice, Field, Option, Page, TextInput, Value
from jambo_tui.settings import PACE_SECONDS, THEME_NAMES

ENTRIES = (
    Choice("new game", "new-game", "n", "against an AI, the Dummy or a friend"),
    Choice("continue", "continue", "c", "an unfinished game"),
    Choice("rivals", "rivals", "v", "climb the ladder in rated games"),
    Choice("daily deal", "daily", "d", "the same for everybody today"),
    Choice("tutorial", "tutorial", "t", "learn to play in five minutes"),
    Choice("puzzles", "puzzles", "z", "and drills of your own mistakes"),
    Choice("watch", "watch", "w", "two AIs play"),
    Choice("replays", "replays", "p", "step through any game"),
    Choice("statistics", "statistics", "i", "your rating and record"),
    Choice("rules", "rules", "r", "the cards, and a strategy guide"),
    Choice("settings", "settings", "s", "your name and preferences"),
)
GUIDE = Choice("strategy guide", "guide", "u", "what things are worth", ("guide",))
# What we call people until they say, and the logins under which they come to a server.
_DEFAULT_NAME = re.compile(r"(player|guest|trader|root|admin|user|jambo|play)( \d+)?", re.I)


class MainMenu(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.is_first_visit = False

    @property
    def name_input(self) -> TextInput | None:
        """For a player who has yet to give a name."""
        if _DEFAULT_NAME.fullmatch(self.session.player_name) is None:
            return None
        return TextInput("name", self._rename, "Your name?", key="a", placeholder="Your name")

    def entries(self) -> list[Choice]:
        # The app keeps this page. A bound method would keep the app, which a server must free.
        return [*ENTRIES, Choice("quit", lambda: self.session.ui.exit(), "q")]

    def shortcuts(self) -> list[Choice]:
        return [GUIDE, Choice("learn", "learn"), Choice("keys", "rules/keys", "question_mark")]

    def page(self) -> Page:
        tip = ["New to Jambo? The tutorial takes five minutes."] * self.is_first_visit
        return Page("Jambo menu", tip, self.entries(), shortcuts=self.shortcuts(), back=None)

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
            self.session.ui.warn(_until_you_quit(problem))


@routes.add("settings")
class SettingsFlow(Flow):
    """Each change shows at once, and is saved at once."""

    def page(self) -> Page:
        problem = self.session.settings_file.problem
        return Page("Settings", [_until_you_quit(problem)] if problem else [], fields=self.fields())

    def fields(self) -> list[Field]:
        question, about = "Your name? An empty line keeps it.", "What new games call you."
        name = TextInput("name", self._rename, question, self.session.player_name, "n", about)
        rules = [
            self.option("confirmations", "c", "Ask before you leave a sale or give up a win."),
            self.option("tutor", "u", "Against an AI, warn before a clearly bad move."),
            self.option("table_talk", "b", "A rival makes a remark now and then."),
        ]
        if not self.session.ui.is_full_screen:
            return [name, *rules]
        themes = "Dark, light, your terminal's own colours, or bright on black."
        looks = [
            self.option("theme", "t", themes, THEME_NAMES),
            self.option("pace", "p", "How fast your opponent's moves are shown.", [*PACE_SECONDS]),
            self.option(
                "ascii", "a", "For a font in which lines and blocks look broken.", (), "ASCII only"
            ),
        ]
        return [name, *looks, *rules]

    def option(
        self, setting: str, key: str, about: str, names: Sequence[str] = (), label: str = ""
    ) -> Option:
        """With no `names` for its values, it is on or off."""
        return Option(
            label or setting.replace("_", " "),
            [Value(name, name) for name in names] or ON_OFF,
            getattr(self.session.settings, setting),
            partial(self._change, setting),
            key,
            about,
        )

    def _change(self, setting: str, value: object) -> None:
        self._report(self.session.change_settings(**{setting: value}))

    def _rename(self, name: str) -> None:
        self._report(self.session.rename(name))

    def _report(self, problem: str | None) -> None:
        if problem and problem != self.session.settings_file.problem:  # which the page shows
            self.session.ui.refuse(_until_you_quit(problem))


def _until_you_quit(problem: str) -> str:
    return f"{problem} Changes last until you quit."
