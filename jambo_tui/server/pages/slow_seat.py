"""What a slow game adds to a seat: pauses, and a recap on returning."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts.question import Question
from jambo_tui.controller.prompts.recap import their_turn_so_far
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import Move
from jambo_tui.page import Choice, Refused
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.slow_game import SlowGame
from jambo_tui.server.lobby.stored_match import OnlineSeatMode
from jambo_tui.server.pages.visitor import Visitor
from jambo_tui.text.notation import KeyHints


class SlowSeat:
    """The commands of a player in a slow game."""

    def __init__(self, session: Visitor, game: SlowGame, seat: int) -> None:
        self.session = session
        self.game = game
        self.seat = seat

    @property
    def pause_commands(self) -> list[Choice]:
        return [
            Choice("pause", partial(self.vote, True), note="propose a pause, or agree"),
            Choice(
                "unpause", partial(self.vote, False), note="decline a pause, or propose to end it"
            ),
        ]

    async def vote(self, for_pause: bool) -> None:
        if for_pause == self.game.is_paused and self.game.proposer is None:
            raise Refused(f"The clock is {'paused' if for_pause else 'running'} already.")
        if self.game.proposer is None:
            self.session.lobby.games.check_request(self.game, self.seat)
        await self.game.vote(self.seat, for_pause)

    def pause_menu_items(self) -> list[Choice]:
        game, name = self.game, self.game.names[1 - self.seat]
        change, keep = (partial(self.vote, each) for each in (not game.is_paused, game.is_paused))
        what = "going on" if game.is_paused else "a pause"
        term = "the clock runs again" if game.is_paused else duration(game.pause_seconds)
        if game.proposer is None:
            return [Choice(f"Propose {what}", change, "p", term)]
        if game.proposer == self.seat:
            return [Choice("Withdraw proposal", keep, "p", f"{what}; {name} has not answered")]
        return [Choice(f"Agree to {what}", change, "p", term), Choice("Decline it", keep, "d")]


class SlowSeatMode(OnlineSeatMode):
    def __init__(
        self,
        table: TableController,
        seat: SlowSeat,
        edit_orders: Callable[[int], object],
        is_person: bool,
    ) -> None:
        super().__init__(table, seat.game.match, seat.seat, edit_orders, is_person)
        self._slow_seat = seat
        self._arrived_at = self.playback.moment
        self.leaving = "Leave", "Your games brings you back"

    def question(self, scene: Scene) -> Question:
        asked = super().question(scene)
        if self.playback.moment == self._arrived_at and scene.view.active == scene.far:
            asked = replace(asked, recap=their_turn_so_far(scene), is_resumed=True)
        return asked

    def make_move(self, move: Move | str) -> None:
        self.match.instruct(self.seat, move, ends_turn=self.is_person)  # a program ends its own

    def watching_hints(self) -> KeyHints:
        return [(keymap.NEXT_GAME.key, "next game"), (keymap.ORDERS.key, "orders")]

    def more_menu_items(self) -> list[Choice]:
        return [*super().more_menu_items(), *self._slow_seat.pause_menu_items()]
