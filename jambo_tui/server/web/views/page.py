"""The stock view, which shows any page that has no view of its own."""

from jambo_tui.page import Choice, Fact, Page
from jambo_tui.server.web.rendering import render
from jambo_tui.server.web.views.view import F, Regions, View
from jambo_tui.text.spans import in_words


class PageView(View[F]):
    @property
    def title(self) -> str:
        return in_words(self.flow.page().heading)

    def render(self) -> Regions:
        page = self.flow.page()
        region = "dialog" if page.is_dialog else "page"
        return {region: self.render_page(page, region)}

    def render_page(self, page: Page, region: str) -> str:
        return render("page.html", view=self, page=page, region=region, Fact=Fact)

    def offer_choice(self, choice: Choice, within: str = "") -> str:
        session = self.flow.session
        return self.offer(f"{within}/{choice.label}", lambda _: session.choose(self.flow, choice))
