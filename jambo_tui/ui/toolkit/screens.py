"""What the screens that show a flow share, and the stock dialog."""

import textwrap
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widgets import Static

from jambo_tui.app.session import Flow
from jambo_tui.app.table import TableFlow
from jambo_tui.page import Choice, Fact, Page, Text, Verbatim, spans_of
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import Spans
from jambo_tui.ui.toolkit.base_app import BaseApp
from jambo_tui.ui.toolkit.canvas import Canvas, wrap
from jambo_tui.ui.toolkit.form import Form, Item, TextField, first_key, has_key
from jambo_tui.ui.toolkit.input_routing import KeyScreen
from jambo_tui.ui.toolkit.pane import KeyBar, Pane

F = TypeVar("F", bound=Flow)

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
_DIALOG_WIDTH, _DIALOG_FRAME = 62, 6  # as in the style sheet
CHOOSING: KeyHints = (("up", ""), ("down", "choose"), ("enter", "go"))


def hints_of(*choices: Choice | None) -> list[tuple[str, str]]:
    return [(first_key(each), each.label) for each in choices if each and each.key]


class Paragraphs(Pane):
    """Wrapped text, as high as it needs to be. With none, it takes no room."""

    DEFAULT_CSS = "Paragraphs { height: auto; display: none; }"

    def __init__(self, style: str = "", *, is_centred: bool = False, id: str | None = None) -> None:
        super().__init__(id=id)
        self._style = style  # for words that have none
        self._is_centred = is_centred
        self._texts: Sequence[Text | Fact] = ()

    def show(self, *texts: Text | Fact) -> None:
        if (texts := texts if any(texts) else ()) != self._texts:
            self._texts, self.display = texts, bool(texts)
            if len(self._rows(self.size.width)) != self.size.height:
                self.refresh(layout=True)
            self.repaint()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def paint(self, canvas: Canvas) -> None:
        for y, row in enumerate(self._rows(canvas.width)):
            if self._is_centred:
                canvas.centre(canvas.area, y, row)
            else:
                canvas.write(0, y, row, canvas.width)

    def _rows(self, width: int) -> list[Spans]:
        labels = [len(each.label) for each in self._texts if isinstance(each, Fact)]
        rows: list[Spans] = []
        for each in self._texts:
            if isinstance(each, Verbatim):
                lines = textwrap.wrap(printable(each), max(width, 1), break_on_hyphens=False)
                rows += [[], *([(line.center(width), "strong")] for line in lines), []]
                continue
            indent = max(labels) + 3 if isinstance(each, Fact) else 0
            label = [(each.label.ljust(indent), "muted")] if isinstance(each, Fact) else []
            spans = spans_of(each.text if isinstance(each, Fact) else each)
            styled = [(printable(text), style or self._style) for text, style in spans]
            rows += wrap([*label, *styled], width, indent)
        return rows


class Heading(Pane):
    def __init__(self, text: Text = "") -> None:
        super().__init__()
        self._text = text

    def show(self, text: Text) -> None:
        self._text = text
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        spans = [(text, style or "primary strong") for text, style in spans_of(self._text)]
        canvas.write(1, 0, spans, canvas.width)


class FlowScreen(KeyScreen, Generic[F]):
    """It makes the choice whose key is pressed. A subclass draws the page in `show`."""

    AUTO_FOCUS = ""

    if TYPE_CHECKING:

        @property
        def app(self) -> BaseApp: ...  # type: ignore[override]

    def __init__(self, flow: F) -> None:
        super().__init__()
        self.flow = flow
        self.page = flow.page()
        self.key_bar = KeyBar()
        self.problem = Paragraphs("bad", id="problem")  # unless composed, refusals are toasts

    def show(self, page: Page) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.page = self.flow.page()
        self.show(self.page)

    def choose(self, choice: Choice) -> None:
        self.flow.session.choose(self.flow, choice)

    def hears(self, key: str) -> bool:
        self.problem.show()  # it has been read
        return self.flow.is_on_top

    def press(self, key: str) -> bool:
        page = self.page
        everywhere = () if page.is_dialog else self.flow.session.shortcuts()
        back = None if isinstance(self.flow, TableFlow) else page.back  # a table's mode has its own
        offered = (*page.choices, *page.shortcuts, back, *everywhere)
        keyed = [each for each in offered if isinstance(each, Choice) and has_key(each, key)]
        if choice := next(iter(keyed), page.submit if key == "enter" else None):
            self.choose(choice)
        return choice is not None


class FullScreen(FlowScreen[F]):
    """It has a key bar, and a notice when the window is too small."""

    def __init__(self, flow: F) -> None:
        super().__init__(flow)
        self._too_small = Static(id="too-small", markup=False)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield self.key_bar
        yield self._too_small

    @property
    def is_too_small(self) -> bool:
        return self.has_class("-too-small")

    @property
    def is_in_sight(self) -> bool:
        return self.is_active and not self.is_too_small

    def hears(self, key: str) -> bool:
        """In a window that is too small, only the way out."""
        return super().hears(key) and (not self.is_too_small or key == "q")

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self.set_class(width < LEAST_WIDTH or height < LEAST_HEIGHT, "-too-small")
        if self.is_too_small:
            needed = f"Jambo needs a window of {LEAST_WIDTH}×{LEAST_HEIGHT} or more."
            instead = f"Or play in plain text, at any size:\n{self.flow.session.plain_command}"
            self._too_small.update(f"{needed}\nThis one is {width}×{height}.\n\n{instead}")


class Dialog(FlowScreen[F], ModalScreen[None]):
    """A page in a box over another screen. Escape or a click outside goes back."""

    def __init__(self, flow: F) -> None:
        super().__init__(flow)
        self.facts, self.form = Paragraphs(id="dialog-text"), Form(flow)
        self._about = Paragraphs("muted", id="about")
        self._listed_for = ""  # what had been typed into the prompt
        self.field = TextField(self.page.prompt.placeholder if self.page.prompt else "")
        self._box = Vertical(id="dialog")
        self.set_class(bool(self.page.prompt and self.page.prompt.on_edit), "-live")

    def body(self) -> ComposeResult:
        yield self.facts

    def compose(self) -> ComposeResult:
        with self._box:
            yield from self.body()
            yield from [self.field] * (self.page.prompt is not None)
            yield from (self.form, self._about, self.problem)
            yield from [self.key_bar] * bool(self.page.prompt or self.page.fields)

    def on_mount(self) -> None:
        if self.page.prompt is not None:
            self.field.value = self.page.prompt.value
            self.field.action_end()
            self.set_focus(self.field)
            # A watcher is called at once, whereas a message would arrive after the next key.
            self.watch(self.field, "value", self._on_edit, init=False)

    def show(self, page: Page) -> None:
        self._box.border_title = Content("".join(text for text, _ in spans_of(page.heading)))
        if longest := max(
            (len(each) for each in page.facts if isinstance(each, Verbatim)), default=0
        ):
            self._box.styles.width = max(_DIALOG_WIDTH, longest + _DIALOG_FRAME)  # to copy it whole
        self.facts.show(*page.facts, *filter(None, [page.waiting]))
        self.form.show(_dialog_items(page))
        if self._listed_for != self.field.value and page.choices:
            self._listed_for = self.field.value
            self.form.mark(0)
        marked = page.prompt or self.form.marked
        self._about.show("" if marked is None or isinstance(marked, Choice) else marked.about)
        self.key_bar.show(self.form.typing_hints if self.form.typing else self.hints(page))

    def hints(self, page: Page) -> KeyHints:
        if page.prompt is None:
            keys = [("left", ""), ("right", "change")]
            keys += [("enter", page.submit.label)] if page.submit else []
        else:
            keys = [*CHOOSING] if page.choices else [("enter", page.prompt.label)]
        return [*keys, *hints_of(*page.shortcuts), ("escape", "back")]

    def press(self, key: str) -> bool:
        prompt = self.page.prompt
        if self.form.press(key):
            return True
        if key == "enter" and prompt is not None:
            self.flow.session.submit(self.flow, partial(prompt.on_submit, self.field.value))
        elif key == "escape" and self.page.back is not None:
            self.choose(self.page.back)
        else:
            return super().press(key)
        return True

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and not self.field.value:
            self.press("escape")

    def _on_edit(self, text: str) -> None:
        if (prompt := self.page.prompt) is not None and prompt.on_edit is not None:
            self.flow.session.perform(self.flow, partial(prompt.on_edit, text))


def _dialog_items(page: Page) -> list[Item]:
    if page.prompt is not None:
        return [*page.choices]
    back = [page.back] if page.back else []
    if page.submit is not None:
        return [page.submit, *page.fields, *page.choices, *back]
    return [*back, *page.choices, *page.fields]
