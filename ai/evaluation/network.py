"""A small neural network whose inputs are on or off, and its weights file.

A file holds a header, its layout as one line of text, the first layer as 16-bit integers, and the
later layers as 32-bit floats, all little-endian. Each layer has a row for each of its inputs, then
a row of biases. A layout lists the input fields in order, each as `name:size` or `name:size:usual`.
"""

import re
import struct
from dataclasses import dataclass
from itertools import zip_longest
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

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

# The first layer does most of the work, so four of its sums share one word, a lane each.
LANES: Final = 4
_LANE_BITS: Final = 15
LANE_ZERO: Final = 0x4000  # a sum must stay within this much of 0
_ALL_ZERO: Final = LANE_ZERO * (1 + (1 << 15) + (1 << 30) + (1 << 45))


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


class Network:
    """inputs → `width` ReLUs → `middle` ReLUs, unless that is 0 → one logit."""

    def __init__(self, data: bytes) -> None:
        weights = read_weights(data)
        inputs, width, middle, scale = weights.inputs, weights.width, weights.middle, weights.scale
        self.inputs: Final[i64] = inputs
        self._words: Final[i64] = width // LANES
        self._has_middle: Final[bool] = middle > 0
        fan_out = max(middle, 1)
        first = _packed(struct.unpack(f"<{len(weights.first) // 2}h", weights.first))
        later = struct.unpack(f"<{len(weights.later) // 4}f", weights.later)
        for word in range(inputs * self._words, len(first)):
            first[word] += _ALL_ZERO
        bias_at = width * fan_out
        self._first: Final = first
        self._second: Final = vec[float]([weight / scale for weight in later[:bias_at]])
        self._second_bias: Final = vec[float](later[bias_at : bias_at + fan_out])
        self._last: Final = vec[float](later[bias_at + fan_out :])

    def logit(self, active: vec[i64], count: i64) -> float:
        """The output when the first `count` inputs named in `active` are on."""
        sums = self._first_sums(active, count)
        # The first layer's units that fire, and how strongly.
        width = self._words * LANES
        fired, signals = vec[i64]([0] * width), vec[float]([0.0] * width)
        firing = _fire(sums, fired, signals)
        if self._has_middle:
            return self._through_middle(fired, signals, firing)
        return self._straight_out(fired, signals, firing)

    def _first_sums(self, active: vec[i64], count: i64) -> vec[i64]:
        weights, words = self._first, self._words
        sums = weights[self.inputs * words :]
        for word in range(0, words, 4):  # four at a time, which stay in registers
            one, two, three, four = sums[word], sums[word + 1], sums[word + 2], sums[word + 3]
            for at in range(count):
                place = active[at] * words + word
                one += weights[place]
                two += weights[place + 1]
                three += weights[place + 2]
                four += weights[place + 3]
            sums[word], sums[word + 1], sums[word + 2], sums[word + 3] = one, two, three, four
        return sums

    def _straight_out(self, fired: vec[i64], signals: vec[float], count: i64) -> float:
        logit = self._second_bias[0]
        for at in range(count):
            logit += signals[at] * self._second[fired[at]]
        return logit

    def _through_middle(self, fired: vec[i64], signals: vec[float], count: i64) -> float:
        weights, bias, last = self._second, self._second_bias, self._last
        middle = len(bias)
        logit = last[middle]
        for unit in range(0, middle, 4):
            one, two, three, four = bias[unit], bias[unit + 1], bias[unit + 2], bias[unit + 3]
            for at in range(count):
                signal, place = signals[at], fired[at] * middle + unit
                one += signal * weights[place]
                two += signal * weights[place + 1]
                three += signal * weights[place + 2]
                four += signal * weights[place + 3]
            logit += _relu(one) * last[unit] + _relu(two) * last[unit + 1]
            logit += _relu(three) * last[unit + 2] + _relu(four) * last[unit + 3]
        return logit


def _fire(sums: vec[i64], fired: vec[i64], signals: vec[float]) -> i64:
    count: i64 = 0
    unit: i64 = 0
    for word in sums:
        for _lane in range(i64(LANES)):
            # Written always and kept sometimes: a branch here would be mispredicted often.
            fired[count] = unit
            signals[count] = float(word & (LANE_ZERO - 1))
            count += (word >> (_LANE_BITS - 1)) & 1
            word >>= _LANE_BITS
            unit += 1
    return count


def _relu(level: float) -> float:
    return (level + abs(level)) / 2


def _packed(weights: tuple[int, ...]) -> vec[i64]:
    words = vec[i64]([0] * (len(weights) // LANES))
    for at in range(len(words)):
        word: i64 = 0
        for lane in range(LANES - 1, -1, -1):
            word = word * (1 << _LANE_BITS) + weights[at * LANES + lane]
        words[at] = word
    return words
