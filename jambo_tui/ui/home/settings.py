"""Changing the settings. Each change shows at once, and is saved at once."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Vertical
from textual.widgets import Static

from jambo_tui.settings import NAME_LENGTH, tidy_text
from jambo_tui.ui.home.settings_panes import (
    ROWS,
    ROWS_ON_A_SERVER,
    SampleHand,
    Setting,
    SettingRows,
    SettingTarget,
)
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.fields import TextField
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane

_TYPING_KEYS = (("enter", "save the name"), ("escape", "keep the old one"))


class SettingsScreen(Page):
    KEYS = (
        ("up", ""),
        ("down", "setting"),
        ("left", ""),
        ("right", "change"),
        ("escape", "back"),
    )
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("up,shift+tab", "step(-1)"),
        bind("down,tab", "step(1)"),
        bind("left", "change(-1)"),
        bind("right,space", "change(1)"),
        bind("enter", "enter"),
        bind("escape,q", "escape"),
        *(bind(row.key, f"change_row({place})") for place, row in enumerate(ROWS_ON_A_SERVER)),
    ]

    def __init__(self, settings: Sequence[Setting] = ROWS) -> None:
        super().__init__()
        self._settings = settings
        self._rows = SettingRows(settings)
        self._name_input = TextField(max_length=NAME_LENGTH, compact=True)
        self._name_input.display = False
        self._about = Static(classes="hint about", markup=False)
        self._problem = Static(classes="problem", markup=False)

    def body(self) -> ComposeResult:
        yield Static("Settings", classes="heading")
        with Vertical(id="settings"):
            with Container(classes="centred"), Vertical(classes="form"):
                yield Container(self._rows, self._name_input, id="rows")
                yield self._about
                yield self._problem
            yield SampleHand()

    def on_mount(self) -> None:
        self._mark(self._settings[0])
        self._report(self.app.settings_file.problem)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(target := message.target, SettingTarget) and self._finish_typing():
            self._mark(target.row)
            if target.value is not None:
                self._save(target.row.field, target.value)
            elif not target.row.choices:
                self._start_typing()

    def action_step(self, step: int) -> None:
        if self._finish_typing():
            place = self._settings.index(self._rows.marked) + step
            self._mark(self._settings[place % len(self._settings)])

    def action_change(self, step: int) -> None:
        self._change(self._rows.marked, step)

    def action_change_row(self, place: int) -> None:
        if place < len(self._settings):
            self._change(self._settings[place], 1)

    def action_enter(self) -> None:
        if self._name_input.display:
            self._finish_typing()
        else:
            self.action_change(1)

    def action_escape(self) -> None:
        if self._name_input.display:
            self._stop_typing()
        else:
            self.action_back()

    def _change(self, row: Setting, step: int) -> None:
        self._mark(row)
        if row.choices:
            place = row.choices.index(getattr(self.app.settings, row.field))
            self._save(row.field, row.choices[(place + step) % len(row.choices)])
        else:
            self._start_typing()

    def _mark(self, row: Setting) -> None:
        self._rows.marked = row
        self._rows.repaint()
        self._about.update(f"{row.about} {self._why_overruled(row)}")

    def _why_overruled(self, row: Setting) -> str:
        if row.field == "theme" and self.app.theme != self.app.settings.theme:
            return "This terminal has too few colours for any but its own."
        if row.field == "ascii" and self.app.is_ascii != self.app.settings.ascii:
            return "It is on just now, because of --ascii or your terminal's encoding."
        return ""

    def _save(self, field: str, value: object) -> None:
        self._report(self.app.change_settings(quietly=True, **{field: value}))
        self._mark(self._rows.marked)

    def _report(self, problem: str | None) -> None:
        self._problem.update(f"{problem} Changes last until you quit." if problem else "")

    def _start_typing(self) -> None:
        self._name_input.display = True
        self._name_input.value = ""
        self._name_input.placeholder = self.app.settings.name
        self.set_focus(self._name_input)
        self.key_bar.show(_TYPING_KEYS)

    def _finish_typing(self) -> bool:
        """Save the name that is being typed, if any. False if it is refused."""
        name = tidy_text(self._name_input.value)[:NAME_LENGTH] if self._name_input.display else ""
        is_new = name not in ("", self.app.settings.name)
        if is_new and (refusal := self.app.why_not_name(name)):
            self._problem.update(refusal)
            return False
        self._stop_typing()
        if is_new:
            self._save("name", name)
        return True

    def _stop_typing(self) -> None:
        if self._name_input.display:
            self._name_input.display = False
            self.set_focus(None)
            self.key_bar.show(self.KEYS)
            self._report(self.app.settings_file.problem)
