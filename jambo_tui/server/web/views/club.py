"""The club's pages that need a little more than the stock view."""

from markupsafe import Markup

from jambo_tui.app.new_game import PlayersForm
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.match.setup import HUMAN
from jambo_tui.opponents import is_dummy
from jambo_tui.page import Page, Value
from jambo_tui.progress.rivals import rival_of
from jambo_tui.server.pages.league import LeaguePage
from jambo_tui.server.pages.menu import SoloMenu
from jambo_tui.server.pages.messages import NO_MESSAGES, Conversation
from jambo_tui.server.pages.notifications import NtfyTopic
from jambo_tui.server.pages.orders import FirstOrdersForm
from jambo_tui.server.web import art
from jambo_tui.server.web.views.page import PageView
from jambo_tui.text import orders as wording


class SoloMenuView(PageView[SoloMenu]):
    template = "solo_menu.html"


class PlayersView(PageView[PlayersForm]):
    template = "players_form.html"

    def render_page(self, page: Page, region: str, **values: object) -> str:
        others = [each for each in page.fields if each not in page.questions]
        return super().render_page(page, region, others=others)

    def portrait_of(self, opponent: Value) -> Markup:
        if rival := rival_of(opponent.value):
            return art.portrait_art(rival.name)
        if opponent.value == HUMAN:
            return art.card_art("dancer")
        return art.picture("back") if is_dummy(opponent.value) else Markup()

    def press(self, key: str) -> None:
        first, *others = self.flow.page().questions
        if not others and key in first.value_keys:
            self.change(first, first.values[first.value_keys.index(key)])
        else:
            super().press(key)


class ConversationView(PageView[Conversation]):
    template = "conversation.html"

    def render_page(self, page: Page, region: str, **values: object) -> str:
        return super().render_page(page, region, no_messages=NO_MESSAGES)


class FirstOrdersView(PageView[FirstOrdersForm]):
    """It opens a newcomer's first game, so it shows the two cards and folds the choices away."""

    template = "first_orders.html"

    def render_page(self, page: Page, region: str, **values: object) -> str:
        orders = self.flow.orders
        cards = [
            (CARD_BY_NAME["guard"], wording.of_guard(orders.guard, orders.animals)),
            (CARD_BY_NAME["rain-maker"], wording.RAIN_MAKER[orders.rain_maker]),
        ]
        return super().render_page(page, region, cards=cards)


class NtfyTopicView(PageView[NtfyTopic]):
    template = "ntfy_topic.html"


class LeagueView(PageView[LeaguePage]):
    template = "league.html"
    kind = "page league"
