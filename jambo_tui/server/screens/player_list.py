"""The lobby's list of who is online."""

from math import ceil

from textual.geometry import Region

from jambo_tui.server.lobby.club import wording
from jambo_tui.server.screens.club.ranking_panes import draw_frame
from jambo_tui.server.screens.subscriber import visitor_app
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.spans import Spans, plural
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.pane import Pane

_PLAYER_WIDTH = 36


class PlayerList(Pane):
    """A click on a player is a `Pane.Clicked` with their account."""

    def __init__(self) -> None:
        super().__init__()
        self._lobby, self._account = visitor_app(self).lobby, visitor_app(self).account
        self._page = 0

    def turn_page(self) -> None:
        self._page += 1
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        others = [each for each in self._lobby.activities if each is not self._account]
        players, area = [self._account, *others], canvas.area.shrink((1, 2, 1, 2))
        columns = max(1, area.width // _PLAYER_WIDTH)
        width, room = area.width // columns, max(1, columns * area.height)
        pages = ceil(len(players) / room)
        page = self._page % pages
        more = [("m", f"more ({page + 1}/{pages})")] * (pages > 1)
        title = f"{plural(len(players), 'trader')} at the market"
        draw_frame(canvas, title, [("f", "find a player"), ("i", "you"), *more])
        for place, player in enumerate(players[page * room :][:room]):
            x, y = area.x + place % columns * width, area.y + place // columns
            canvas.write(x, y, self._describe(player), x + width - 1)
            canvas.add_hit_region(Region(x, y, width, 1), player)

    def _describe(self, account: Account) -> Spans:
        is_waiting = self._lobby.offer_of(account) is not None
        activity = "waiting at a table" if is_waiting else self._lobby.activities.get(account, "")
        rating = wording.points(self._lobby.club.standings.rating_of(account))
        is_you = account is self._account
        return [
            ("● ", "good" if activity == "in the lobby" or is_waiting else "faint"),
            (account.name, "primary strong" if is_you else "strong"),
            (" (guest)" if account.guest_code else "", "muted"),
            (rating and f" {rating}", "gold"),
            (f"  {'you' if is_you else activity}", "muted"),
        ]
