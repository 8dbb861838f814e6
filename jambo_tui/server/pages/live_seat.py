"""What a live game adds to a seat: proposing to go on over days."""

from collections.abc import Callable
from functools import partial

from jambo_tui.controller.table import TableController
from jambo_tui.page import Choice, Refused
from jambo_tui.server.lobby.online_game import PACE_AFTER_LIVE, LiveGame
from jambo_tui.server.lobby.stored_match import OnlineSeatMode
from jambo_tui.server.pages.visitor import Visitor


class LiveSeat:
    """The commands of a player in a live game."""

    def __init__(self, session: Visitor, game: LiveGame, seat: int) -> None:
        self.game, self.seat = game, seat
        self._agree = partial(session.lobby.games.propose_days, game, seat)

    @property
    def commands(self) -> list[Choice]:
        return [
            Choice("days", self._agree, note="propose to go on over days, or agree"),
            Choice("live", self._decline, note="decline or withdraw that proposal"),
        ]

    def menu_items(self) -> list[Choice]:
        if self.game.proposer is None:
            return [Choice("Go on over days", self._agree, "p", f"propose {PACE_AFTER_LIVE}")]
        if self.game.proposer == self.seat:
            return [Choice("Withdraw proposal", self._decline, "p", "to go on over days")]
        return [
            Choice("Agree to go on over days", self._agree, "p", PACE_AFTER_LIVE),
            Choice("Decline it", self._decline, "d"),
        ]

    def _decline(self) -> None:
        if self.game.proposer is None:
            raise Refused("Nobody has proposed to go on over days.")
        self.game.drop_proposal()


class LiveSeatMode(OnlineSeatMode):
    def __init__(
        self,
        table: TableController,
        seat: LiveSeat,
        edit_orders: Callable[[int], object],
        is_person: bool,
    ) -> None:
        super().__init__(table, seat.game.match, seat.seat, edit_orders, is_person)
        self._live_seat = seat

    def more_menu_items(self) -> list[Choice]:
        return [*super().more_menu_items(), *self._live_seat.menu_items()]
