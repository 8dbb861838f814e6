"""A small neural network whose inputs are on or off."""

import struct
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ai.evaluation.weights_file import read_weights

# The first layer does most of the work, so four of its sums share one word, a lane each.
LANES: Final = 4
_LANE_BITS: Final = 15
LANE_ZERO: Final = 0x4000  # a sum must stay within this much of 0
_ALL_ZERO: Final = LANE_ZERO * (1 + (1 << 15) + (1 << 30) + (1 << 45))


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
