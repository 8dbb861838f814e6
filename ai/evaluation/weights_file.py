"""The file format of a network, and whether a file fits the present inputs.

A file holds a header, its layout as one line of text, the first layer as 16-bit integers, and the
later layers as 32-bit floats, all little-endian. Each layer has a row for each of its inputs, then
a row of biases. A layout lists the input fields in order, each as `name:size` or `name:size:usual`.
"""

import re
import struct
from dataclasses import dataclass
from itertools import zip_longest
from typing import Final

from ai.evaluation.inputs import BASIC_INPUTS, FIELDS, InputField

_HEADER: Final = struct.Struct("<8sIIIf")  # magic, inputs, width, middle, the integers' scale
_MAGIC: Final = b"JAMBONT2"
_MAGIC_WITHOUT_LAYOUT: Final = b"JAMBONET"
_LAYOUT: Final = re.compile(rb"(\w+(:\d{1,6}){1,2} )*\w+(:\d{1,6}){1,2}\n")
# What a file or a checkpoint with no layout was trained for, by its number of inputs. Never edit.
_FIRST_BASIC_LAYOUT: Final = """
my_gold:72:30 my_hand_size:11:3 my_ware_0:7:0 my_ware_1:7:0 my_ware_2:7:0 my_ware_3:7:0
my_ware_4:7:0 my_ware_5:7:0 my_stands:3:0 my_utility:10 their_gold:72:30 their_hand_size:11:3
their_ware_0:7:0 their_ware_1:7:0 their_ware_2:7:0 their_ware_3:7:0 their_ware_4:7:0
their_ware_5:7:0 their_stands:3:0 their_utility:10 turn_kind:4 actions:6:5 phase:3 wise_men:3:0
step:44 price:13:0 hand_card:53 hand_fit:32 ready_utility:10
"""
_FIRST_EXTENSION: Final = """
lead:61:30 my_last_turn_gap:37:4 their_last_turn_gap:37:4 my_actions_and_phase:18 their_actions:6:5
ruthless:2:0 my_ware_count:11:2 their_ware_count:11:2 my_spaces:9:4 their_spaces:9:4 scarcity_0:4:0
scarcity_1:4:0 scarcity_2:4:0 scarcity_3:4:0 scarcity_4:4:0 scarcity_5:4:0 their_ready_utility:10
my_utility_count:4:0 their_utility_count:4:0 second_copy:53 ware_card_count:7:1 sales:4:0
gold_after_sales:25:0 gap_after_sales:25:12 left_after_sales:7:0 unwanted_wares:7:0 buy_then_sell:12
buy_then_sell_count:5:0 lacking_one_kind:4:0 my_outs:13:0 my_near_outs:17:0 their_outs:13:0
their_near_outs:17:0 their_best_out:5:0 hidden_ware_cards:13:7 hidden_guards:7:2
hidden_crocodiles:7:2 deck_size:11:5 next_card:53 next_fit:16 top_discard:53 top_discard_fit:16
their_card:53 their_fit:16 they_answer:2:0 effect:53 picks:4:0 chosen:6 pool_card:53 lot_ware:6
lot_completes:3:0
"""
_IMPLIED_LAYOUTS: Final = {444: _FIRST_BASIC_LAYOUT, 1273: _FIRST_BASIC_LAYOUT + _FIRST_EXTENSION}


@dataclass(frozen=True)
class Weights:
    """A network for the present inputs: all of them, or the basic ones."""

    inputs: int
    width: int
    middle: int
    scale: float
    first: bytes
    later: bytes

    def to_bytes(self) -> bytes:
        header = _HEADER.pack(_MAGIC, self.inputs, self.width, self.middle, self.scale)
        return header + f"{layout_of(self.inputs)}\n".encode() + self.first + self.later


def read_weights(data: bytes) -> Weights:
    if len(data) < _HEADER.size or not data.startswith((_MAGIC, _MAGIC_WITHOUT_LAYOUT)):
        raise ValueError("not a Jambo weights file")
    magic, inputs, width, middle, scale = _HEADER.unpack_from(data)
    line = _LAYOUT.match(data, _HEADER.size) if magic == _MAGIC else None
    if width == 0 or width % 16 or middle % 4 or not scale > 0 or (magic == _MAGIC and not line):
        raise ValueError("the weights file has a damaged header")
    layers = data[line.end() if line else _HEADER.size :]
    row = 2 * width
    first, later = layers[: (inputs + 1) * row], layers[(inputs + 1) * row :]
    if len(later) != 4 * ((width + 1) * max(middle, 1) + (middle + 1 if middle else 0)):
        raise ValueError("the weights file is cut short or too long")
    missing = missing_rows(line[0].decode() if line else "", inputs)
    for at in reversed(missing):
        first = first[: at * row] + bytes(row) + first[at * row :]
    return Weights(inputs + len(missing), width, middle, scale, first, later)


def layout_of(inputs: int) -> str:
    return " ".join([_entry(field, field.size) for field in FIELDS if field.start < inputs])


def missing_rows(layout: str, inputs: int) -> list[int]:
    """Where a first layer needs a row of zeroes, for each card or step that is newer than it.

    Any other difference from the present inputs is refused.
    """
    entries = (layout or _IMPLIED_LAYOUTS.get(inputs, "")).split()
    if not entries or sum([int(entry.split(":")[1]) for entry in entries]) != inputs:
        raise ValueError(f"the weights were trained for other inputs, {inputs} of them")
    basic = [field for field in FIELDS if field.start < BASIC_INPUTS]
    missing: list[int] = []
    end = 0
    for entry, field in zip_longest(entries, basic if len(entries) <= len(basic) else FIELDS):
        size = int(entry.split(":")[1]) if entry else 0
        is_older = field and field.by_id and size < field.size
        if not field or entry != _entry(field, size if is_older else field.size):
            raise ValueError(
                f"the weights were trained for other inputs: they have {entry or 'nothing'}"
                f" where this version has {_entry(field, field.size) if field else 'nothing'}"
            )
        end += size
        missing += [end] * (field.size - size)
    return missing


def _entry(field: InputField, size: int) -> str:
    return f"{field.name}:{size}" + (f":{field.usual}" if field.usual >= 0 else "")
