"""The two forms that have a screen of their own: the settings, and who plays."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Region

from jambo_tui.app.new_game import PlayersForm
from jambo_tui.app.settings import SettingsFlow
from jambo_tui.page import Choice, Option, Page
from jambo_tui.ui.cards.card_art import Look, draw_card, width_for
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.form import Form, ItemRows, ItemTarget
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen, Heading, Paragraphs

_SAMPLES = (
    ("hide-tea-silk", Look("1", selected=True, owned=("tea", "silk"))),
    ("well", Look("2", fresh=True)),
    ("dancer", Look("3")),
    ("lion", Look("4")),
    ("trinket-fruit-salt", Look("5", playable=False, owned=())),
)


class SampleHand(Pane):
    """Shows what a theme does to the cards."""

    def paint(self, canvas: Canvas) -> None:
        if canvas.height < 5:
            return
        width = min(width_for(canvas.height), canvas.width // len(_SAMPLES))
        left = (canvas.width - width * len(_SAMPLES)) // 2
        for place, (card, look) in enumerate(_SAMPLES):
            draw_card(canvas, Region(left + place * width, 0, width, canvas.height), card, look)


class SettingsScreen(FullScreen[SettingsFlow]):
    def __init__(self, flow: SettingsFlow) -> None:
        super().__init__(flow)
        self._form, self._about = Form(flow), Paragraphs("muted", id="about")
        self._facts = Paragraphs("bad")

    def body(self) -> ComposeResult:
        yield Heading(self.page.heading)
        with Vertical(id="settings"):
            with Container(classes="centred"), Vertical(classes="form"):
                yield from (self._form, self._about, self._facts, self.problem)
            yield SampleHand()

    def show(self, page: Page) -> None:
        self._form.show(page.fields)
        self._facts.show(*page.facts)
        marked = self._form.marked
        assert marked is not None
        self._about.show("" if isinstance(marked, Choice) else marked.about)
        keys = (
            ("up", ""),
            ("down", "setting"),
            ("left", ""),
            ("right", "change"),
            ("escape", "back"),
        )
        self.key_bar.show(self._form.typing_hints if self._form.typing else keys)

    def press(self, key: str) -> bool:
        return self._form.press(key) or super().press(key)


class PlayersScreen(FullScreen[PlayersForm]):
    """Each of the form's questions is a list, whose mark is the answer."""

    def __init__(self, flow: PlayersForm) -> None:
        super().__init__(flow)
        self._lists = [ItemRows() for _ in self.page.questions]
        self._active = 0
        self._form, self._about = Form(flow, has_mark=False), Paragraphs("muted", id="about")
        self._notices = Paragraphs("bad")

    def body(self) -> ComposeResult:
        yield Heading(self.page.heading)
        with Container(classes="form-page"), Vertical(classes="form"):
            yield Horizontal(*self._lists, id="lists")
            yield from (self._about, self._form, self.problem, self._notices)

    def show(self, page: Page) -> None:
        questions = self.page.questions
        for place, (rows, option) in enumerate(zip(self._lists, questions, strict=True)):
            values = [
                Choice(each.label, key=key, note=each.note, is_name=True)
                for key, each in zip(option.value_keys, option.values, strict=True)
            ]
            rows.show(values, option.place)
            rows.set_class(place == self._active, "-active")
            if rows.border_title is None:
                rows.border_title = option.label.capitalize()
        self._about.show(questions[self._active].current.note or " ")
        self._form.show([*page.choices, *(each for each in page.fields if each not in questions)])
        self._notices.show(*page.facts)
        keys = [("up", ""), ("down", "choose"), *[("tab", "other seat")] * (len(questions) > 1)]
        keys += [("enter", "start"), ("escape", "back")]
        self.key_bar.show(self._form.typing_hints if self._form.typing else keys)

    def press(self, key: str) -> bool:
        if self._form.typing is not None:
            return self._form.press(key)
        option = self.page.questions[self._active]
        if key in ("up", "down"):
            self._answer(option, (option.place + (1 if key == "down" else -1)) % len(option.values))
        elif key in option.value_keys:
            self._answer(option, option.value_keys.index(key))
        elif key in ("tab", "shift+tab", "left", "right"):
            self._active = (self._active + 1) % len(self._lists)
            self.redraw()
        else:
            return self._form.press(key) or super().press(key)
        return True

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, ItemTarget) and message.pane in self._lists:
            self._active = self._lists.index(message.pane)
            self._answer(self.page.questions[self._active], message.target.place)

    def _answer(self, option: Option, place: int) -> None:
        self.flow.session.perform(self.flow, partial(option.on_change, option.values[place].value))
