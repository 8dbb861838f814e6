"""Rounds of self-play and learning, in turn."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from ai.evaluation.evaluator import Evaluator
from ai.evaluation.network import Network
from ai.training.learner import Floats, Learner
from ai.training.selfplay import SelfPlay

Round = tuple[csr_array, Floats]  # a row of inputs for each example, and their targets

_ROUND = 100  # games
_WINDOW = 10  # rounds whose examples are kept
_REUSE = 2  # how often an example is learned from, on average
_BATCH = 1024
_TRACE = 0.75  # the λ, for each decision
_DEBIASING = 0.4  # how much of a round's optimism is taken off its targets


@dataclass(frozen=True)
class TrainingConfig:
    variant: str
    games: int
    seed: int
    rate: float
    iterations: int
    plans: bool = False


@dataclass(frozen=True)
class RoundReport:
    games: int
    error: float  # root mean square, of the chance to win
    turns: float  # for each player
    first_seat_wins: float


def train(learner: Learner, config: TrainingConfig, done: int = 0) -> Iterator[RoundReport]:
    random = np.random.default_rng([config.seed, done])
    window: deque[Round] = deque(maxlen=_WINDOW)
    while done < config.games:
        games = min(_ROUND, config.games - done)
        evaluator = Evaluator(Network(learner.weights_file()))
        seed = int(random.integers(1 << 62))
        play = SelfPlay(evaluator, seed, _TRACE, config.iterations, config.plans)
        for _ in range(games):
            play.play(config.variant)
        window.append(_examples_of(play, learner.inputs))
        rate = config.rate * max(0.02, min(1.0, 1.4 * (1 - done / config.games)))
        # A young network changes quickly, so that older games would only hold it back.
        recent = list(window)[-1 - done // 1000 :]
        steps = 1 + _REUSE * len(play.targets) // _BATCH
        errors = [learner.learn(*batch, rate) for batch in _batches(recent, steps, random)]
        done += games
        error = float(np.mean(errors)) ** 0.5
        yield RoundReport(done, error, play.turns / games / 2, play.first_seat_wins / games)


def _examples_of(play: SelfPlay, inputs: int) -> Round:
    columns = np.asarray(memoryview(play.inputs)).astype(np.int32)
    ones = np.ones(len(columns), np.float32)
    ends = np.array(play.ends, np.int32)
    examples = csr_array((ones, columns, ends), shape=(len(play.targets), inputs))
    return examples, _debiased(np.array(play.targets, np.float32), play.won_examples)


def _debiased(targets: Floats, won: int) -> Floats:
    """Shift the targets towards the share of them that was really won.

    The move that looks best is often one that is overrated. Left alone, that adds up over a game's
    decisions until both seats think that they are ahead, and neither wants the game to end.
    """
    variance = targets * (1 - targets)
    shift = _DEBIASING * (targets.sum() - won) / (variance.sum() + 1)
    debiased: Floats = targets - np.clip(shift, -1, 1) * variance
    return debiased


def _batches(rounds: list[Round], count: int, random: np.random.Generator) -> Iterator[Round]:
    share = -(-count * _BATCH // len(rounds))
    drawn = []
    for examples, targets in rounds:
        picks = random.integers(len(targets), size=share)
        drawn.append((examples[picks], targets[picks]))
    examples = vstack([examples for examples, _ in drawn], format="csr")
    targets = np.concatenate([targets for _, targets in drawn])
    for picks in np.array_split(random.permutation(len(targets)), count):
        yield examples[picks], targets[picks]
