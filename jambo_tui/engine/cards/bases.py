"""What people and animals share."""

from jambo_tui.engine.core.card import PERSON, Bounds, Card
from jambo_tui.engine.core.state import State
from jambo_tui.engine.effects import dummy_effects, flow


class OneShotCard(Card):
    """A card that is discarded after its effect."""

    def resume(self, state: State) -> None:
        flow.finish(state)

    def flip(self, state: State) -> None:
        dummy_effects.announce(state, "nothing")
        flow.finish(state)


class Person(OneShotCard):
    def __init__(
        self, id: int, name: str, copies: int, text: str, gist: str, bounds: Bounds
    ) -> None:
        super().__init__(id, name, PERSON, copies, text, gist, bounds)
