"""Drafts: the players take turns to pick from what lies on the table."""

from jambo_tui.engine.core.moves import Move
from jambo_tui.engine.core.state import DUMMY, PlayerState, State
from jambo_tui.engine.core.step import Step, StepKind
from jambo_tui.engine.effects import flow


class Draft(Step):
    """Against the Dummy, its opponent makes its picks too, with `give`."""

    kind: StepKind = "draft"

    def offers(self, state: State, giving: bool) -> list[Move]:
        raise NotImplementedError

    def award(self, state: State, picker: PlayerState, move: Move) -> None:
        raise NotImplementedError

    def is_full(self, picker: PlayerState) -> bool:
        return False

    def options(self, state: State) -> list[Move]:
        return self.offers(state, _picker(state).is_dummy)

    def answer(self, state: State, move: Move) -> None:
        self.award(state, _picker(state), move)
        state.picks += 1
        self.next_pick(state)

    def next_pick(self, state: State) -> None:
        if not state.pool and not state.lot:
            flow.finish(state)
            return
        if self.is_full(_picker(state)):
            state.picks += 1
        flow.ask(state, state.players[1 - DUMMY] if state.solo else _picker(state), self)


def _picker(state: State) -> PlayerState:
    return state.player if state.picks % 2 == 0 else state.opponent
