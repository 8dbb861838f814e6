"""The network in numpy, where it can learn from examples."""

import math
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ai.evaluation.inputs import FIELDS, MINE, THEIRS
from ai.evaluation.network import LANE_ZERO, Weights, layout_of, missing_rows, read_weights

Floats = NDArray[np.float32]

_MOMENTUM = 0.9
_VARIANCE_DECAY = 0.995
_WEIGHT_DECAY = 0.02
_AVERAGED_STEPS = 100  # the weights that play are a running average, which is far less noisy
_HEADROOM = 1.5  # for sums in the first layer that are larger than any seen

# What an untrained network believes. From nothing at all, self-play settles for passing.
_LOGIT_PER_GOLD = 0.1
_GOLD_PER_WARE = 2.2
_GOLD_PER_CARD = 1.3


class Learner:
    def __init__(self, inputs: int, width: int, middle: int, seed: int) -> None:
        self.inputs, self.width, self.middle = inputs, width, middle
        random = np.random.default_rng(seed)
        sizes = [inputs, width, middle, 1] if middle else [inputs, width, 1]
        # The last row of each layer holds its biases.
        self.layers: list[Floats] = [
            random.normal(0, rows**-0.5, (rows + 1, columns)).astype(np.float32)
            for rows, columns in pairwise(sizes)
        ]
        self._ramps = _ramps(inputs)
        self._start_by_counting_wealth()
        self._averages = [layer.copy() for layer in self.layers]
        self._means = [np.zeros_like(layer) for layer in self.layers]
        self._variances = [np.zeros_like(layer) for layer in self.layers]
        self._steps = 0
        self.is_new = True  # it has not taken over a trained network
        self._largest_sum = 4.0  # the largest sum seen in the first layer

    def learn(self, examples: csr_array, targets: Floats, rate: float) -> float:
        """Take one step down the cross-entropy, and return the mean squared error before it."""
        weights = [self._ramped(self.layers[0]), *self.layers[1:]]
        signals = [examples]
        sums = examples @ weights[0][:-1] + weights[0][-1]
        self._largest_sum = max(0.999 * self._largest_sum, float(np.abs(sums).max()))
        for layer in weights[1:]:
            signals.append(np.maximum(sums, 0))
            sums = signals[-1] @ layer[:-1] + layer[-1]
        error = 0.5 + 0.5 * np.tanh(sums / 2) - targets[:, None]
        slope = error / len(targets)
        gradients = []
        for signal, layer in zip(signals[::-1], weights[::-1], strict=True):
            gradients.append(np.vstack([signal.T @ slope, slope.sum(axis=0)]))
            if signal is not examples:
                slope = (slope @ layer[:-1].T) * (signal > 0)
        first = gradients[-1]
        for rows, ramp in self._ramps:
            first[rows] = ramp.T @ first[rows]
        self._adam(gradients[::-1], rate)
        return float(np.mean(error**2))

    def weights_file(self) -> bytes:
        scale = LANE_ZERO / (_HEADROOM * self._largest_sum)
        first = np.round(self._ramped(self._averages[0]) * scale).astype("<i2").tobytes()
        later = b"".join(layer.astype("<f4").tobytes() for layer in self._averages[1:])
        return Weights(self.inputs, self.width, self.middle, scale, first, later).to_bytes()

    def start_from(self, weights_file: bytes) -> None:
        """Take over a trained network. Units beyond its width start with no say."""
        weights = read_weights(weights_file)
        inputs, width, middle, scale = weights.inputs, weights.width, weights.middle, weights.scale
        if (inputs, middle) != (self.inputs, self.middle) or width > self.width:
            raise ValueError(f"it has {inputs} inputs, --width {width} and --middle {middle}")
        integers, later = np.frombuffer(weights.first, "<i2"), np.frombuffer(weights.later, "<f4")
        first, second, *last = self.layers
        first[:, :width] = integers.reshape(inputs + 1, width) / scale
        for rows, ramp in self._ramps:
            first[rows, :width] = np.linalg.pinv(ramp) @ first[rows, :width]
        known = later[: (width + 1) * second.shape[1]].reshape(width + 1, -1)
        second[:] = 0
        second[:width], second[-1] = known[:-1], known[-1]
        for layer in last:
            layer[:, 0] = later[known.size :]
        self._averages = [layer.copy() for layer in self.layers]
        self._largest_sum = LANE_ZERO / (_HEADROOM * scale)
        self.is_new = False

    def save(self, path: Path, games: int) -> None:
        draft = path.with_name(f"{path.name}.part")
        with draft.open("wb") as file:
            counters = np.array([games, self._steps, self._largest_sum])
            np.savez(file, counters, *self._arrays(), layout=layout_of(self.inputs))
        draft.replace(path)

    def restore(self, path: Path) -> int:
        """Go on from a checkpoint, and return how many games it had learned from."""
        with np.load(path) as archive:
            layout = str(archive.get("layout", ""))
            counters, *arrays = (archive[name] for name in archive if name != "layout")
        own = self._arrays()
        if [array.shape[1:] for array in arrays] == [array.shape[1:] for array in own]:
            missing = missing_rows(layout, len(arrays[0]) - 1)
            for at in range(0, len(arrays), len(self.layers)):
                arrays[at] = np.insert(arrays[at], missing, 0, axis=0)
        if [array.shape for array in arrays] != [array.shape for array in own]:
            raise ValueError("it holds a network of another size")
        for array, saved in zip(own, arrays, strict=True):
            array[:] = saved
        self._steps, self._largest_sum = int(counters[1]), float(counters[2])
        return int(counters[0])

    def _arrays(self) -> list[Floats]:
        return [*self.layers, *self._averages, *self._means, *self._variances]

    def _start_by_counting_wealth(self) -> None:
        """Let two units carry the lead in wealth to the output: one if ahead, one if behind."""
        lead = np.zeros(self.inputs + 1, np.float32)
        for side, sign in ((MINE, 1), (THEIRS, -1)):
            prices = [(side.gold, 1.0), (side.hand_size, _GOLD_PER_CARD)]
            for field, price in prices + [(ware, _GOLD_PER_WARE) for ware in side.wares]:
                steps = np.sign(np.arange(field.size) - field.usual) / _step_height(field.size)
                lead[field.start : field.start + field.size] = sign * price * steps
        first, *middles, last = self.layers
        first[:, :2] = np.outer(lead, [_LOGIT_PER_GOLD, -_LOGIT_PER_GOLD])
        for middle in middles:
            middle[:, :2] = np.eye(len(middle), 2)
        last *= 0.1
        last[:2, 0] = 1, -1

    def _ramped(self, steps: Floats) -> Floats:
        layer = steps.copy()
        for rows, ramp in self._ramps:
            layer[rows] = ramp @ layer[rows]
        return layer

    def _adam(self, gradients: list[Floats], rate: float) -> None:
        self._steps += 1
        step = rate * (1 - _VARIANCE_DECAY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        trajectory = zip(self.layers, gradients, self._means, self._variances, strict=True)
        for layer, gradient, mean, variance in trajectory:
            # The noise floor keeps idle weights clear of denormal floats, which are slow.
            mean += (1 - _MOMENTUM) * (gradient + 1e-20 - mean)
            variance += (1 - _VARIANCE_DECAY) * (gradient**2 + 1e-11 - variance)
            layer *= 1 - rate * _WEIGHT_DECAY
            layer -= step * mean / np.sqrt(variance)
        for layer, average in zip(self.layers, self._averages, strict=True):
            average += (layer - average) / _AVERAGED_STEPS


def _ramps(inputs: int) -> list[tuple[slice, Floats]]:
    """For each quantity, the matrix that sums steps from its usual value to each other value.

    Learning the steps rather than the sums lets 41 gold profit from what is known of 40.
    """
    ramps = []
    for field in FIELDS:
        if field.usual >= 0 and field.start < inputs:
            value, step = np.indices((field.size, field.size))
            upward = (field.usual < step) & (step <= value)
            downward = (value <= step) & (step < field.usual)
            ramp = (upward | downward) * _step_height(field.size)
            ramps.append((slice(field.start, field.start + field.size), ramp.astype(np.float32)))
    return ramps


def _step_height(size: int) -> float:
    return min(1.0, 2 / math.sqrt(size))
