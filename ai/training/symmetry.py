"""The deck stays the same if trinket and tea, fruit and silk, and hide and salt change places.

So every example has a twin with the same value, which doubles what a game teaches.
"""

import numpy as np
from numpy.typing import NDArray

from ai.evaluation import inputs
from jambo_tui.engine.cards.trade import WARE_CARDS
from jambo_tui.engine.core.wares import WARE_BY_NAME, WARES, counts_of

_PAIRS = {"trinket": "tea", "fruit": "silk", "hide": "salt"}
_TWIN_NAME = _PAIRS | {second: first for first, second in _PAIRS.items()}
TWIN_WARE = {ware: WARE_BY_NAME[_TWIN_NAME[ware.name]] for ware in WARES}
_CARD_BY_COUNTS = {card.counts: card for card in WARE_CARDS}
TWIN_CARD = {
    card: _CARD_BY_COUNTS[counts_of(tuple(TWIN_WARE[ware] for ware in card.wares))]
    for card in WARE_CARDS
}

_FIELD_FOR_EACH_WARE = (inputs.MINE.wares, inputs.THEIRS.wares, inputs.SCARCITY)
_NAMING_A_WARE = (inputs.CHOSEN, inputs.LOT_WARE)
_NAMING_A_CARD = (
    inputs.HAND_CARD,
    inputs.SECOND_COPY,
    inputs.NEXT_CARD,
    inputs.TOP_DISCARD,
    inputs.THEIR_CARD,
    inputs.EFFECT,
    inputs.POOL_CARD,
)


def twin_inputs() -> NDArray[np.int32]:
    """For each input, the one that is on in its place once the wares have changed places."""
    twins = np.arange(inputs.ALL_INPUTS, dtype=np.int32)
    for ware, other in TWIN_WARE.items():
        for fields in _FIELD_FOR_EACH_WARE:
            field, twin = fields[ware.index], fields[other.index]
            twins[field.start : field.start + field.size] = twin.start + np.arange(twin.size)
        for field in _NAMING_A_WARE:
            twins[field.start + ware.index] = field.start + other.index
    for card, other_card in TWIN_CARD.items():
        for field in _NAMING_A_CARD:
            twins[field.start + card.id] = field.start + other_card.id
    return twins
