"""A page's choices and fields, as rows with one mark that the arrows move."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textual.containers import Container
from textual.geometry import Region, Size
from textual.widgets import Input

from jambo_tui.app.session import Flow, call
from jambo_tui.page import Action, Choice, Option, TextInput
from jambo_tui.text.notation import KeyHints, key_label
from jambo_tui.ui.toolkit.canvas import Canvas, width_of
from jambo_tui.ui.toolkit.pane import Pane, draw_scroll_arrows, window

Item = Choice | Option | TextInput

_LEAST_VALUE_WIDTH = 12
_LONGEST_TEXT = 1000  # beyond what any flow accepts, so that its refusal can name the limit
_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}
_CHANGES = {"left": -1, "right": 1, "space": 1}


def first_key(item: Item) -> str:
    return item.key.partition(",")[0]


def has_key(item: Item, key: str) -> bool:
    return key in item.key.split(",")


class TextField(Input):
    def __init__(self, placeholder: str = "") -> None:
        super().__init__(
            placeholder=placeholder, max_length=_LONGEST_TEXT, compact=True, select_on_focus=False
        )
        self.cursor_blink = False


class ItemTarget(NamedTuple):
    """The target of a click on a row, or on one of an option's values."""

    place: int
    value: int | None = None


class ItemRows(Pane):
    """It only draws. A click reaches its parent as `Pane.Clicked` with an `ItemTarget`."""

    DEFAULT_CSS = "ItemRows { height: auto; }"

    def __init__(self) -> None:
        super().__init__()
        self.items: Sequence[Item] = ()
        self.place: int | None = None
        self._first = 0

    @property
    def value_column(self) -> int:
        return self._label_column + max(width_of([(each.label, "")]) for each in self.items) + 3

    @property
    def _label_column(self) -> int:
        return 3 + max(len(key_label(first_key(item))) for item in self.items)

    def show(self, items: Sequence[Item], place: int | None) -> None:
        has_grown, self.items, self.place = len(items) != len(self.items), items, place
        self.repaint()
        if has_grown:  # a layout draws the whole screen again
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.items)

    def paint(self, canvas: Canvas) -> None:
        if not self.items:
            return
        shown = window(len(self.items), canvas.height, self.place, self._first)
        self._first, label_x, x = shown.start, self._label_column, self.value_column
        for y, place in enumerate(shown):
            item, is_marked = self.items[place], place == self.place
            is_name = isinstance(item, Choice) and item.is_name
            label = item.label if is_name else item.label[:1].upper() + item.label[1:]
            canvas.text(0, y, "▸" if is_marked else "", "accent strong")
            canvas.text(2, y, key_label(first_key(item)), "key")
            canvas.text(label_x, y, f" {label} ", "primary chip" if is_marked else "")
            canvas.add_hit_region(Region(0, y, canvas.width, 1), ItemTarget(place))
            if isinstance(item, Option):
                _draw_values(canvas, x, y, item, place)
            elif isinstance(item, Choice):
                canvas.write(x, y, [(item.note, "muted")], canvas.width)
            else:
                value = (item.value, "strong") if item.value else (item.placeholder, "muted")
                canvas.write(x, y, [value], canvas.width)
        draw_scroll_arrows(canvas, shown, len(self.items), ("up", "down"))


def _draw_values(canvas: Canvas, x: int, y: int, option: Option, place: int) -> None:
    """All of them, or else the chosen one."""
    for least in (_LEAST_VALUE_WIDTH, 0):
        widths = [max(least, len(value.label) + 4) for value in option.values]
        if x + sum(widths) - 2 <= canvas.width:
            break
    else:
        canvas.write(x, y, [(f"● {option.current.label}", "accent strong"), ("  ←→", "key")])
        return
    for at, (value, width) in enumerate(zip(option.values, widths, strict=True)):
        mark, style = ("●", "accent strong") if at == option.place else ("○", "muted")
        canvas.text(x, y, f"{mark} {value.label}", style)
        canvas.add_hit_region(Region(x, y, width, 1), ItemTarget(place, at))
        x += width


class Form(Container):
    """Without a mark, its items are reached by their keys and by clicks alone."""

    DEFAULT_CSS = """
    Form { height: auto; }
    Form > TextField { display: none; position: absolute; width: 42; max-width: 60%; }
    """

    def __init__(self, flow: Flow, has_mark: bool = True) -> None:
        super().__init__()
        self._flow = flow
        self._has_mark = has_mark
        self._rows, self._field = ItemRows(), TextField()
        self._place = 0
        self.typing: TextInput | None = None

    @property
    def marked(self) -> Item | None:
        return self._rows.items[self._place] if self._rows.items else None

    @property
    def typing_hints(self) -> KeyHints:
        if (submit := self._flow.page().submit) is not None:
            return [("enter", submit.label), ("tab", "done"), ("escape", "cancel")]
        is_live = self.typing is not None and self.typing.on_edit is not None
        return [("enter", "done"), ("escape", "clear" if is_live else "cancel")]

    def compose(self) -> Sequence[ItemRows | TextField]:
        return self._rows, self._field

    def on_mount(self) -> None:
        # A watcher is called at once, whereas a message would arrive after the next key.
        self.watch(self._field, "value", self._on_edit, init=False)

    def show(self, items: Sequence[Item], start: Item | None = None) -> None:
        """The mark stays on its item, or else in its place."""
        names = [item.key or item.label for item in items]
        if (marked := self.marked or start) is not None and (marked.key or marked.label) in names:
            self._place = names.index(marked.key or marked.label)
        self._place = max(0, min(self._place, len(items) - 1))
        self._rows.show(items, self._place if self._has_mark else None)
        self.display = bool(items)

    def mark(self, place: int) -> None:
        self._place = place % len(self._rows.items)
        self._rows.show(self._rows.items, self._place if self._has_mark else None)
        if not all(isinstance(item, Choice) for item in self._rows.items):
            self._flow.changed()  # the page says what the marked field is about

    def press(self, key: str) -> bool:
        """Returns whether it took the key."""
        if self.typing is not None:
            return self._press_while_typing(key)
        items, marked = self._rows.items, self.marked
        if (place := next((n for n, i in enumerate(items) if has_key(i, key)), None)) is not None:
            self._activate(place)
        elif not self._has_mark or marked is None:
            return False
        elif key in _STEPS:
            self.mark(self._place + _STEPS[key])
        elif key in _CHANGES and isinstance(marked, Option):
            self._change(marked, marked.place + _CHANGES[key])
        elif key == "enter" and (isinstance(marked, Choice) or not self._flow.page().submit):
            self._activate(self._place)
        else:
            return False
        return True

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        message.stop()
        if isinstance(target := message.target, ItemTarget) and self._flow.is_on_top:
            self._finish_typing(partial(self._activate, *target))

    def _activate(self, place: int, value: int | None = None) -> None:
        self.mark(place)
        match item := self.marked:
            case Option():
                self._change(item, item.place + 1 if value is None else value)
            case TextInput():
                self._start_typing(item)
            case Choice():
                self._flow.session.choose(self._flow, item)
                labels = [each.label for each in self._rows.items]
                if (submit := self._flow.page().submit) and submit.label in labels:
                    self.mark(labels.index(submit.label))  # so that Enter then ends the form

    def _change(self, option: Option, place: int) -> None:
        value = option.values[place % len(option.values)].value
        self._flow.session.perform(self._flow, partial(option.on_change, value))

    def _press_while_typing(self, key: str) -> bool:
        session, submit = self._flow.session, self._flow.page().submit
        if key == "escape":
            self._field.clear()
            self._stop_typing()
        elif key == "enter":
            self._finish_typing(lambda: session.choose(self._flow, submit) if submit else None)
        elif key in _STEPS and (self._has_mark or submit):
            self._finish_typing(partial(self.mark, self._place + _STEPS[key]))
        else:
            return False
        return True

    def _start_typing(self, field: TextInput) -> None:
        self._field.placeholder, self._field.value = field.placeholder, field.value
        self._field.action_end()
        if field.on_edit is None:
            self._field.select_all()  # typing replaces it, and Enter alone keeps it
        self._field.styles.offset = self._rows.value_column, self._place
        self._field.display, self.typing = True, field
        self.screen.set_focus(self._field)

    def _finish_typing(self, then: Action) -> None:
        """A text that is refused stays in the field, and `then` is not called."""

        async def finish() -> None:
            if self.typing is not None:
                await call(partial(self.typing.on_submit, self._field.value))
                self._stop_typing()
            then()

        self._flow.session.perform(self._flow, finish)

    def _stop_typing(self) -> None:
        self._field.display, self.typing = False, None
        self.screen.set_focus(None)
        self._flow.changed()

    def _on_edit(self, text: str) -> None:
        if self.typing is not None and self.typing.on_edit is not None:
            self._flow.session.perform(self._flow, partial(self.typing.on_edit, text))
