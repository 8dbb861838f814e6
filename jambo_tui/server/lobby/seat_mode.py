"""A seat at a stored match, for either interface."""

from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.table import TableController
from jambo_tui.engine import Move
from jambo_tui.server.lobby.stored_match import StoredMatch


class OnlineSeatMode(SeatMode):
    """While a move is being stored, the table stays as it was, and further keys wait."""

    match: StoredMatch

    def __init__(self, table: TableController, match: StoredMatch, seat: int) -> None:
        super().__init__(table, match, seat)
        self._is_holding_keys = False
        if match.is_rated:
            table.status = "Rated game"

    @property
    def is_rating_at_stake(self) -> bool:
        return self.match.is_rated

    @property
    def is_asked(self) -> bool:
        return super().is_asked and not self._is_storing

    @property
    def _is_storing(self) -> bool:
        return self.match.is_storing(self.seat) and not self.match.is_over

    def play(self, move: Move | str) -> None:
        if not self._is_storing:
            super().play(move)

    def catch_up(self) -> None:
        super().catch_up()
        question = self.table.question
        if self._is_storing and question.is_open and not question.is_pending:
            self._is_holding_keys = True
            self.table.amend(is_pending=True, shortcuts={})

    def settle(self) -> None:
        was_holding_keys, self._is_holding_keys = self._is_holding_keys, False
        if refusal := self.match.refusals.pop(self.seat, None):
            self.table.debounce()  # what was typed since was meant for the next question
            self.frontend.warn(refusal)
        if was_holding_keys and not refusal:
            with self.table.keeping_typed_ahead():
                super().settle()
        else:
            super().settle()
