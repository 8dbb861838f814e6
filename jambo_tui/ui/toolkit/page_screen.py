"""The stock screen, which shows any page that is not drawn by hand."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from jambo_tui.page import Choice, Page
from jambo_tui.text.notation import KeyHints
from jambo_tui.ui.toolkit.chart import Chart
from jambo_tui.ui.toolkit.form import Form, has_key
from jambo_tui.ui.toolkit.rows import Rows
from jambo_tui.ui.toolkit.screens import CHOOSING, F, FullScreen, Heading, Paragraphs, hints_of


class PageScreen(FullScreen[F]):
    """Beside a listing, the page's choices are in the key bar. Without one, they are a menu."""

    def __init__(self, flow: F) -> None:
        super().__init__(flow)
        self.heading, self.facts, self.chart = Heading(), Paragraphs(id="facts"), Chart()
        self.form, self.rows = Form(flow, has_mark=self.page.listing is None), Rows()
        self.footnote = Paragraphs("muted", id="footnote")

    def body(self) -> ComposeResult:
        yield self.heading
        yield Vertical(self.facts, self.form, self.chart, self.rows, self.footnote, id="listing")

    def show(self, page: Page) -> None:
        self.heading.show(page.heading)
        self.facts.show(*page.facts, *filter(None, [page.waiting]))
        self.footnote.show(page.footnote)
        self.show_chart(page)
        self.rows.display = page.listing is not None
        if page.listing is None:
            self.form.show([*page.fields, *page.choices, *filter(None, [page.submit])])
        else:
            self.form.show(page.fields)
            self.rows.show(page.listing)
        self.on_rows_cursor_moved()  # in the same frame

    def show_chart(self, page: Page) -> None:
        self.chart.display = page.graph is not None and page.graph.shows_a_course
        self.chart.show(page.graph)

    def on_rows_cursor_moved(self) -> None:
        self.key_bar.show(self.form.typing_hints if self.form.typing else self.hints())

    def hints(self) -> KeyHints:
        page, row = self.page, self.rows.marked
        if page.listing is None:
            return [*(CHOOSING if self.form.display else ()), *hints_of(page.back)]
        keys = [("up", ""), ("down", page.listing.noun)] if row else []
        if row is not None and row.choices:
            keys += [("enter", row.choices[0].label), *hints_of(*row.choices[1:])]
        return [*keys, *hints_of(*page.choices, page.back)]

    def press(self, key: str) -> bool:
        if self.form.typing is not None:  # the other keys move its cursor
            return self.form.press(key) or (key in ("up", "down") and self.rows.press(key))
        if choice := self._row_choice(key):
            self.choose(choice)
            return True
        return self.form.press(key) or super().press(key) or self.rows.press(key)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.rows and self.form.typing is not None:
            self.form.press("enter")

    def _row_choice(self, key: str) -> Choice | None:
        choices = self.rows.marked.choices if self.rows.marked else ()
        return next((each for each in choices if key == "enter" or has_key(each, key)), None)
