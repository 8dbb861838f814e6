"""The page of settings."""

from collections.abc import Sequence
from functools import partial

from jambo_tui.app.addresses import NO_SUCH_PAGE
from jambo_tui.app.session import Flow, Session, routes
from jambo_tui.page import ON_OFF, Field, Option, Page, Refused, TextInput, Value
from jambo_tui.settings import PACE_SECONDS, THEME_NAMES

# By who sits opposite, when the page is opened from a game.
_NOT_FOR = {"": (), "rival": (), "ai": ("table talk",), "person": ("tutor", "table talk")}


@routes.add("settings")
class SettingsFlow(Flow):
    """Each change shows at once, and is saved at once."""

    def __init__(self, session: Session, opposite: str = "") -> None:
        super().__init__(session)
        if opposite not in _NOT_FOR:
            raise Refused(NO_SUCH_PAGE)
        self._left_out = _NOT_FOR[opposite]

    def page(self) -> Page:
        problem = self.session.settings_file.problem
        fields = [each for each in self.fields() if each.label not in self._left_out]
        return Page("Settings", [until_you_quit(problem)] if problem else [], fields=fields)

    def fields(self) -> list[Field]:
        question, about = "Your name? An empty line keeps it.", "What new games call you."
        name = TextInput("name", self._rename, question, self.session.player_name, "n", about)
        rules = [
            self.option("confirmations", "c", "Ask before you leave a sale or give up a win."),
            self.option("tutor", "u", "Against an AI, warn before a clearly bad move."),
            self.option("table_talk", "b", "A rival makes a remark now and then."),
            self.option(
                "auto_draw",
                "d",
                "Draw as your turn begins, unless you can use a Mask or it is a last turn.",
            ),
            self.option(
                "auto_end",
                "f",
                "End your turn when nothing is left to do. You then cannot undo its last move.",
            ),
        ]
        themes = "Dark, light, your terminal's own colours, or bright on black."
        pace = "How fast your opponent's moves are shown."
        ascii_only = "For a font in which lines and blocks look broken."
        looks = {
            "theme": self.option("theme", "t", themes, THEME_NAMES),
            "pace": self.option("pace", "p", pace, [*PACE_SECONDS]),
            "ascii": self.option("ascii", "a", ascii_only, label="ASCII only"),
        }
        ignored = self.session.ui.ignored_settings
        return [name, *(looks[each] for each in looks if each not in ignored), *rules]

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
            self.session.ui.refuse(until_you_quit(problem))


def until_you_quit(problem: str) -> str:
    return f"{problem} Changes last until you quit."
