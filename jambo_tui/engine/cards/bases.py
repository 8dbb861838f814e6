"""What people and animals share."""

from jambo_tui.engine.core.card import PERSON, Card
from jambo_tui.engine.core.state import State
from jambo_tui.engine.effects import flow


class OneShotCard(Card):
    """A card that is discarded after its effect."""

    dummy_rule = "nothing"

    def resume(self, state: State) -> None:
        flow.finish(state)

    def flip(self, state: State) -> None:
        flow.finish(state)


class Person(OneShotCard):
    kind = PERSON
