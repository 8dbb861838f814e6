"""The box in which a challenge is made."""

from itertools import pairwise

from textual.widgets import Static

from jambo_tui.page import Refused
from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.challenges import DAYS_PER_MOVE
from jambo_tui.server.screens.club.player_picker import PlayerPicker
from jambo_tui.server.screens.subscriber import visitor_app
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club.challenge_rows import ChallengeTerms
from jambo_tui.ui.toolkit.dialog import Dialog
from jambo_tui.ui.toolkit.menu import Entry, Menu

_ANYONE = Entry("anyone", "Anyone", note="an open challenge")
_NEXT_PACE = dict(pairwise((*DAYS_PER_MOVE, DAYS_PER_MOVE[0])))
_SLOW = "It waits while you are away, and you two need never be online together."
_LIVE = "It waits while you are away, but can be accepted only while you are online."


class NewChallengeDialog(Dialog):
    def __init__(self, opponent: Account | None = None) -> None:
        self._opponent = opponent
        self._days = DAYS_PER_MOVE[0]
        self._is_rated = False
        super().__init__("New challenge", _SLOW, self._entries_now())

    def action_decline(self) -> None:
        self._answer("")

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        message.prevent_default()  # most entries leave the box open
        match message.value if self.is_active else "":
            case "send":
                self.call_next(self._send)
            case "opponent":
                self.app.push_screen(PlayerPicker("Challenge whom?", _ANYONE), self._set_opponent)
            case "pace":
                self._days = _NEXT_PACE[self._days]
            case "stakes":
                self._is_rated = self._may_be_rated and not self._is_rated
            case _:
                self.action_decline()
        self._show()

    @property
    def _may_be_rated(self) -> bool:
        players = visitor_app(self).account, self._opponent
        return not any(each and each.guest_code for each in players)

    def _entries_now(self) -> list[Entry]:
        stakes, other = ("Rated", "or casual") if self._is_rated else ("Casual", "or rated")
        name = self._opponent.name if self._opponent else "anyone"
        paces = ", ".join(str(days) for days in DAYS_PER_MOVE if days)
        return [
            Entry("send", "Send it", "s"),
            Entry("opponent", f"To {name}", "t", "choose a player"),
            Entry("pace", wording.pace(self._days).capitalize(), "d", f"{paces} days, or live"),
            Entry("stakes", stakes, "r", other if self._may_be_rated else "guests have no rating"),
            Entry("", "Back", "q"),
        ]

    def _show(self, problem: str = "") -> None:
        if self not in self.app.screen_stack:
            return  # a key or a refusal has come after it closed
        text = self.query_one("#dialog-text", Static)
        text.set_class(bool(problem), "problem")
        text.update(problem or (_SLOW if self._days else _LIVE))
        self.query_one(Menu).show(self._entries_now())

    def _set_opponent(self, identity: str | None) -> None:
        if identity:
            self._opponent = visitor_app(self).lobby.accounts.find(identity)
            self._is_rated &= self._may_be_rated
            self._show()
            self.query_one(Menu).show(self._entries_now(), keep="send")

    async def _send(self) -> None:
        app = visitor_app(self)
        terms = ChallengeTerms(self._is_rated, self._days, app.settings.wait_on_trades)
        try:
            challenge = await app.lobby.club.challenges.make(app.account, self._opponent, terms)
        except Refused as refusal:
            self._show(str(refusal))
        else:
            self._answer("")
            app.tell(wording.challenge_made(challenge))
