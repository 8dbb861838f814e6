"""The strategy guide's screen: a tab for each page, and its text."""

from textual.app import ComposeResult

from jambo_tui.app.guide import Guide
from jambo_tui.page import Page
from jambo_tui.ui.article import TAB_STEPS, Article, TabTarget, TopicTabs, scroll
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen

_KEYS = (
    *(("up", ""), ("down", "scroll"), ("space", "read on")),
    *(("left", ""), ("right", "page"), ("escape", "back")),
)


class GuideScreen(FullScreen[Guide]):
    def __init__(self, flow: Guide) -> None:
        super().__init__(flow)
        self._tabs, self._article = TopicTabs(), Article()
        self._title = ""  # of the page that is shown

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._article)

    def show(self, page: Page) -> None:
        if self._title != self.flow.title:
            self._title = self.flow.title
            labels = {each.key: each.label.capitalize() for each in page.choices}
            self._tabs.show(labels, page.choices[self._place()].key)
            self._article.show(self.flow.sections(), self.flow.first_section)
            self.key_bar.show(_KEYS)

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, TabTarget):
            self.press(message.target.key)

    def press(self, key: str) -> bool:
        if key in TAB_STEPS:
            pages = self.page.choices
            key = pages[(self._place() + TAB_STEPS[key]) % len(pages)].key
        return scroll(self._article, key) or super().press(key)

    def _place(self) -> int:
        return [each.label for each in self.page.choices].index(self.flow.title)
