"""The network's inputs. Shipped weights depend on this layout: a change needs new training."""

from typing import Final

from mypy_extensions import i64

from ai.state_hash import STEP_NUMBERS
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.core.wares import COPIES, WARES

FIELDS: Final[list["InputField"]] = []


class InputField:
    """One fact about an observation, with an input for each value that it can take."""

    def __init__(self, size: int, usual: int = -1) -> None:
        self.start: Final[i64] = input_count()
        self.size: Final[i64] = size
        # Only a quantity has a usual value. It needs no input, and training smooths the others.
        self.usual: Final[i64] = usual
        FIELDS.append(self)


def input_count() -> int:
    return int(FIELDS[-1].start + FIELDS[-1].size) if FIELDS else 0


def _quantity(most: int, usual: int = 0) -> InputField:
    return InputField(most + 1, usual)


_CARDS: Final = len(CARDS) + 2  # with the two kinds of unseen card
_UTILITIES: Final = 10
SHAPES: Final = 4  # three alike, a pair, three unlike, all six
FITS: Final = SHAPES * 4  # each shape, lacking no ware, one, two or more


class PlayerInputs:
    """What lies open on one player's side of the table."""

    def __init__(self) -> None:
        self.gold: Final = _quantity(71, 30)
        self.hand_size: Final = _quantity(10, 3)
        self.wares: Final = [_quantity(COPIES) for _ in WARES]
        self.stands: Final = _quantity(2)
        self.utility: Final = InputField(_UTILITIES)


# The basic inputs, which are all that the baseline network has.
MINE: Final = PlayerInputs()
THEIRS: Final = PlayerInputs()
TURN_KIND: Final = InputField(4)  # mine or theirs, the last or not
ACTIONS: Final = _quantity(5, 5)
PHASE: Final = InputField(3)
WISE_MEN: Final = _quantity(2)
STEP: Final = InputField(len(STEP_NUMBERS) + 1)
PRICE: Final = _quantity(12)
HAND_CARD: Final = InputField(_CARDS)
HAND_FIT: Final = InputField(FITS * 2)  # and whether it could be bought
READY_UTILITY: Final = InputField(_UTILITIES)
BASIC_INPUTS: Final = input_count()

# The lead, and whose turn it is.
LEAD: Final = _quantity(60, 30)
MY_LAST_TURN_GAP: Final = _quantity(36, 4)
THEIR_LAST_TURN_GAP: Final = _quantity(36, 4)
MY_ACTIONS_AND_PHASE: Final = InputField(6 * 3)  # actions and phase together
THEIR_ACTIONS: Final = _quantity(5, 5)
RUTHLESS: Final = _quantity(1)

# Room and stock.
MY_WARE_COUNT: Final = _quantity(10, 2)
THEIR_WARE_COUNT: Final = _quantity(10, 2)
MY_SPACES: Final = _quantity(8, 4)
THEIR_SPACES: Final = _quantity(8, 4)
SCARCITY: Final = [_quantity(3) for _ in WARES]
THEIR_READY_UTILITY: Final = InputField(_UTILITIES)
MY_UTILITY_COUNT: Final = _quantity(3)
THEIR_UTILITY_COUNT: Final = _quantity(3)

# What my hand can do with my wares.
SECOND_COPY: Final = InputField(_CARDS)
WARE_CARD_COUNT: Final = _quantity(6, 1)
SALES: Final = _quantity(3)
GOLD_AFTER_SALES: Final = _quantity(24)  # from 48 up, in my own turn
GAP_AFTER_SALES: Final = _quantity(24, 12)  # in my last turn
LEFT_AFTER_SALES: Final = _quantity(6)
UNWANTED_WARES: Final = _quantity(6)
BUY_THEN_SELL: Final = InputField(4 * 3)  # wares then still lacking, and how soon I can buy
BUY_THEN_SELL_COUNT: Final = _quantity(4)
LACKING_ONE_KIND: Final = _quantity(3)  # cards that a pair of one kind would complete

# What the hidden cards may bring, each as a share of them.
MY_OUTS: Final = _quantity(12)
MY_NEAR_OUTS: Final = _quantity(16)
THEIR_OUTS: Final = _quantity(12)
THEIR_NEAR_OUTS: Final = _quantity(16)
THEIR_BEST_OUT: Final = _quantity(4)
HIDDEN_WARE_CARDS: Final = _quantity(12, 7)
HIDDEN_GUARDS: Final = _quantity(6, 2)
HIDDEN_CROCODILES: Final = _quantity(6, 2)
DECK_SIZE: Final = _quantity(10, 5)

# Cards that are in sight or remembered.
NEXT_CARD: Final = InputField(_CARDS)
NEXT_FIT: Final = InputField(FITS)
TOP_DISCARD: Final = InputField(_CARDS)
TOP_DISCARD_FIT: Final = InputField(FITS)
THEIR_CARD: Final = InputField(_CARDS)
THEIR_FIT: Final = InputField(FITS)

# An effect under way.
THEY_ANSWER: Final = _quantity(1)
EFFECT: Final = InputField(_CARDS)
PICKS: Final = _quantity(3)
CHOSEN: Final = InputField(len(WARES))
POOL_CARD: Final = InputField(_CARDS)
LOT_WARE: Final = InputField(len(WARES))
LOT_COMPLETES: Final = _quantity(2)
ALL_INPUTS: Final = input_count()
