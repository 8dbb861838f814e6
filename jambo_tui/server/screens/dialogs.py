"""The boxes that open over the lobby."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Static

from jambo_tui.server.lobby.lobby import Offer
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.refusal import Refused
from jambo_tui.server.screens.subscriber import Subscriber, visitor_app
from jambo_tui.server.store.accounts import Account
from jambo_tui.ui.toolkit.dialog import Dialog, TextDialog
from jambo_tui.ui.toolkit.menu import Entry


class WaitingDialog(Dialog, Subscriber):
    """Closing it closes the table, unless its host goes off to play meanwhile."""

    def __init__(self, offer: Offer) -> None:
        code = " ".join(offer.options.code)
        if offer.options.is_private:
            text = "Tell your friend its code. In the lobby, they press c and type it in."
        else:
            text = "Anyone in the lobby may sit down, or find it by its code."
        super().__init__(
            "Your table is open",
            f"{code:^56}\n\n{text} Waiting…",
            [
                Entry("close", "Close the table", "q"),
                Entry("keep", "Keep it open", "k", "and play an AI meanwhile"),
            ],
        )
        self._lobby, self._account = visitor_app(self).lobby, offer.host

    def on_mount(self) -> None:
        self.subscribe(self._lobby.listeners)
        self.on_server_update()

    def _answer(self, value: str) -> None:
        if self.is_active and value == "close":
            self._lobby.withdraw_offer(self._account)
        elif self.is_active:
            visitor_app(self).tell("Your table stays open. You are told when someone sits down.")
        super()._answer(value)

    def on_server_update(self) -> None:
        if self.is_active and (game := self._lobby.game_of(self._account)) is not None:
            visitor_app(self).open_online_game(game)


class CodeDialog(TextDialog):
    BINDINGS: ClassVar[list[BindingType]] = [("enter", "find")]

    def __init__(self) -> None:
        super().__init__("Enter a code", "such as K7M2X", 20)
        self.found: Offer | OnlineGame | Account | None = None
        self._problem = Static("enter go   esc back", classes="hint", markup=False)

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = self._heading
            yield Static(
                "A table's code lets you join it, or watch its game.\n"
                "Your code as a guest brings you back to your games."
            )
            yield self._field
            yield self._problem

    def action_find(self) -> None:
        app = visitor_app(self)
        try:
            self.found = app.lobby.find(self._field.value, app.account)
        except Refused as refusal:
            self._problem.set_classes("problem")
            self._problem.update(str(refusal))
            self._field.select_all()
        else:
            self._answer("")
