"""The menu's line for the player: an invitation to give a name, and after that a greeting."""

import re

from textual.app import ComposeResult
from textual.containers import Horizontal

from jambo_tui.settings import NAME_LENGTH, tidy_text
from jambo_tui.text.spans import Spans
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.fields import TextField
from jambo_tui.ui.toolkit.pane import Pane

NAME_KEY = "a"
# What we call people until they say, and the logins under which they come to a server.
_STAND_IN = re.compile(r"(player|guest|trader|root|admin|user|jambo|play)( \d+)?", re.IGNORECASE)


class Greeting(Pane):
    @property
    def is_inviting(self) -> bool:
        return _STAND_IN.fullmatch(self.app.player_name) is not None

    def paint(self, canvas: Canvas) -> None:
        name = self.app.player_name
        words: Spans = [(f"Jambo, {name}!", "accent")]
        if self.is_inviting:
            words = [*words, (" Press ", ""), (NAME_KEY, "key"), (" to give your name.", "")]
            canvas.add_hit_region(canvas.area, NAME_KEY)
        canvas.centre(canvas.area, 0, words)


class Welcome(Horizontal):
    """The name is typed in place of the greeting."""

    def __init__(self) -> None:
        super().__init__()
        self.greeting = Greeting()
        self.field = TextField(placeholder="Your name", max_length=NAME_LENGTH, compact=True)
        self.field.display = False

    def compose(self) -> ComposeResult:
        yield self.greeting
        yield self.field

    @property
    def is_typing(self) -> bool:
        return self.field.display

    def start_typing(self) -> None:
        self.field.value = ""
        self.field.display, self.greeting.display = True, False
        self.screen.set_focus(self.field)

    def stop_typing(self) -> None:
        self.field.display, self.greeting.display = False, True
        self.greeting.repaint()

    def save_name(self) -> bool:
        """False if the name is refused, and the player has been told why."""
        app, name = self.greeting.app, tidy_text(self.field.value)[:NAME_LENGTH]
        if name and (refusal := app.why_not_name(name)):
            app.tell(refusal)
            return False
        if name:
            app.change_settings(name=name)
        return True
