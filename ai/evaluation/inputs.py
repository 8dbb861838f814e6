"""The network's inputs. Weights files record each field's name, size and usual value.

A field whose meaning changes needs a new name, so that weights for the old one are refused.
"""

from typing import Final

from mypy_extensions import i64

from jambo_tui.engine.cards.catalog import CARD_ID_LIMIT, UTILITIES
from jambo_tui.engine.cards.utilities import WELL
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.core.wares import COPIES, WARES

FIELDS: Final[list["InputField"]] = []


class InputField:
    """One fact about an observation, with an input for each value that it can take."""

    def __init__(self, name: str, size: int, usual: int = -1, by_id: bool = False) -> None:
        self.name: Final = name
        self.start: Final[i64] = input_count()
        self.size: Final[i64] = size
        # Only a quantity has a usual value. It needs no input, and training smooths the others.
        self.usual: Final[i64] = usual
        self.by_id: Final = by_id  # it grows with the engine's cards or steps
        FIELDS.append(self)


def input_count() -> int:
    return int(FIELDS[-1].start + FIELDS[-1].size) if FIELDS else 0


def _quantity(name: str, most: int, usual: int = 0) -> InputField:
    return InputField(name, most + 1, usual)


FIRST_UTILITY_ID: Final[i64] = WELL.id
_UTILITY_IDS: Final = max([card.id for card in UTILITIES]) + 1 - FIRST_UTILITY_ID
_STEP_IDS: Final = max([step.id for step in STEP_BY_NAME.values()]) + 1
SHAPES: Final = 4  # three alike, a pair, three unlike, all six
FITS: Final = SHAPES * 4  # each shape, lacking no ware, one, two or more


class PlayerInputs:
    """What lies open on one player's side of the table."""

    def __init__(self, owner: str) -> None:
        self.gold: Final = _quantity(f"{owner}_gold", 71, 30)
        self.hand_size: Final = _quantity(f"{owner}_hand_size", 10, 3)
        self.wares: Final = [_quantity(f"{owner}_ware_{ware.index}", COPIES) for ware in WARES]
        self.stands: Final = _quantity(f"{owner}_stands", 2)
        self.utility: Final = InputField(f"{owner}_utility", _UTILITY_IDS, by_id=True)


# The basic inputs, which are all that the baseline network has.
MINE: Final = PlayerInputs("my")
THEIRS: Final = PlayerInputs("their")
TURN_KIND: Final = InputField("turn_kind", 4)  # mine or theirs, the last or not
ACTIONS: Final = _quantity("actions", 5, 5)
PHASE: Final = InputField("phase", 3)
WISE_MEN: Final = _quantity("wise_men", 2)
STEP: Final = InputField("step", _STEP_IDS, by_id=True)
PRICE: Final = _quantity("price", 12)
HAND_CARD: Final = InputField("hand_card", CARD_ID_LIMIT, by_id=True)
HAND_FIT: Final = InputField("hand_fit", FITS * 2)  # and whether it could be bought
READY_UTILITY: Final = InputField("ready_utility", _UTILITY_IDS, by_id=True)
BASIC_INPUTS: Final = input_count()

# The lead, and whose turn it is.
LEAD: Final = _quantity("lead", 60, 30)
MY_LAST_TURN_GAP: Final = _quantity("my_last_turn_gap", 36, 4)
THEIR_LAST_TURN_GAP: Final = _quantity("their_last_turn_gap", 36, 4)
MY_ACTIONS_AND_PHASE: Final = InputField("my_actions_and_phase", 6 * 3)
THEIR_ACTIONS: Final = _quantity("their_actions", 5, 5)
RUTHLESS: Final = _quantity("ruthless", 1)

# Room and stock.
MY_WARE_COUNT: Final = _quantity("my_ware_count", 10, 2)
THEIR_WARE_COUNT: Final = _quantity("their_ware_count", 10, 2)
MY_SPACES: Final = _quantity("my_spaces", 8, 4)
THEIR_SPACES: Final = _quantity("their_spaces", 8, 4)
SCARCITY: Final = [_quantity(f"scarcity_{ware.index}", 3) for ware in WARES]
THEIR_READY_UTILITY: Final = InputField("their_ready_utility", _UTILITY_IDS, by_id=True)
MY_UTILITY_COUNT: Final = _quantity("my_utility_count", 3)
THEIR_UTILITY_COUNT: Final = _quantity("their_utility_count", 3)

# What my hand can do with my wares.
SECOND_COPY: Final = InputField("second_copy", CARD_ID_LIMIT, by_id=True)
WARE_CARD_COUNT: Final = _quantity("ware_card_count", 6, 1)
SALES: Final = _quantity("sales", 3)
GOLD_AFTER_SALES: Final = _quantity("gold_after_sales", 24)  # from near the goal, in my turn
GAP_AFTER_SALES: Final = _quantity("gap_after_sales", 24, 12)  # in my last turn
LEFT_AFTER_SALES: Final = _quantity("left_after_sales", 6)
UNWANTED_WARES: Final = _quantity("unwanted_wares", 6)
BUY_THEN_SELL: Final = InputField("buy_then_sell", 4 * 3)  # wares still lacking, and the delay
BUY_THEN_SELL_COUNT: Final = _quantity("buy_then_sell_count", 4)
LACKING_ONE_KIND: Final = _quantity("lacking_one_kind", 3)  # cards that a pair would complete

# What the hidden cards may bring, each as a share of them.
MY_OUTS: Final = _quantity("my_outs", 12)
MY_NEAR_OUTS: Final = _quantity("my_near_outs", 16)
THEIR_OUTS: Final = _quantity("their_outs", 12)
THEIR_NEAR_OUTS: Final = _quantity("their_near_outs", 16)
THEIR_BEST_OUT: Final = _quantity("their_best_out", 4)
HIDDEN_WARE_CARDS: Final = _quantity("hidden_ware_cards", 12, 7)
HIDDEN_GUARDS: Final = _quantity("hidden_guards", 6, 2)
HIDDEN_CROCODILES: Final = _quantity("hidden_crocodiles", 6, 2)
DECK_SIZE: Final = _quantity("deck_size", 10, 5)

# Cards that are in sight or remembered.
NEXT_CARD: Final = InputField("next_card", CARD_ID_LIMIT, by_id=True)
NEXT_FIT: Final = InputField("next_fit", FITS)
TOP_DISCARD: Final = InputField("top_discard", CARD_ID_LIMIT, by_id=True)
TOP_DISCARD_FIT: Final = InputField("top_discard_fit", FITS)
THEIR_CARD: Final = InputField("their_card", CARD_ID_LIMIT, by_id=True)
THEIR_FIT: Final = InputField("their_fit", FITS)

# An effect under way.
THEY_ANSWER: Final = _quantity("they_answer", 1)
EFFECT: Final = InputField("effect", CARD_ID_LIMIT, by_id=True)
PICKS: Final = _quantity("picks", 3)
CHOSEN: Final = InputField("chosen", len(WARES))
POOL_CARD: Final = InputField("pool_card", CARD_ID_LIMIT, by_id=True)
LOT_WARE: Final = InputField("lot_ware", len(WARES))
LOT_COMPLETES: Final = _quantity("lot_completes", 2)
ALL_INPUTS: Final = input_count()
