"""What people and animals share."""

from jambo_tui.engine.core.card import PERSON, Card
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
    kind = PERSON
