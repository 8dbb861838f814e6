"""Training in rounds: the network plays some games, and then learns from the latest rounds."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from ai.evaluation.evaluator import Evaluator
from ai.evaluation.network import Network
from ai.training.learner import Floats, Learner
from ai.training.selfplay import SelfPlay
from ai.training.symmetry import twin_inputs
from jambo_tui.engine.rules.variants import RULESETS

Examples = tuple[csr_array, Floats]  # a row of inputs for each, and their targets

_ROUND = 100  # games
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
    plans: bool
    window: int  # the latest games, whose examples are kept
    reuse: int  # how often an example is learned from, on average
    jobs: int


@dataclass(frozen=True)
class RoundReport:
    games: int
    error: float  # root mean square, of the chance to win
    turns: float  # for each player
    first_seat_wins: float


class Played(NamedTuple):
    """What one process brings back from its share of a round."""

    rows: csr_array
    targets: Floats
    won_examples: int
    turns: int
    first_seat_wins: int


def train(learner: Learner, config: TrainingConfig, done: int = 0) -> Iterator[RoundReport]:
    random = np.random.default_rng([config.seed, done])
    window: deque[Examples] = deque(maxlen=max(1, config.window // _ROUND))
    # A Dummy goes by the order of the wares, so its games have no twins.
    twins = None if RULESETS[config.variant].is_solo else twin_inputs()
    with ProcessPoolExecutor(config.jobs) as pool:
        run = pool.map if config.jobs > 1 else map
        while done < config.games:
            games = min(_ROUND, config.games - done)
            shares = [len(range(job, games, config.jobs)) for job in range(config.jobs)]
            seeds = random.integers(1 << 62, size=config.jobs).tolist()
            played = list(run(partial(_play, learner.weights_file(), config), seeds, shares))
            window.append(_examples_of(played))
            rate = config.rate * max(0.02, min(1.0, 1.4 * (1 - done / config.games)))
            # A young network changes quickly, so that older games would only hold it back.
            recent = list(window)[-1 - done // 1000 :] if learner.is_new else list(window)
            steps = 1 + config.reuse * len(window[-1][1]) // _BATCH
            errors = []
            for rows, targets in _batches(recent, steps, random):
                if twins is not None:
                    half = rows.indices[: rows.indptr[len(targets) // 2]]
                    half[:] = twins[half]
                errors.append(learner.learn(rows, targets, rate))
            done += games
            yield RoundReport(
                done,
                float(np.mean(errors)) ** 0.5,
                sum(each.turns for each in played) / games / 2,
                sum(each.first_seat_wins for each in played) / games,
            )


def _play(weights: bytes, config: TrainingConfig, seed: int, games: int) -> Played:
    network = Network(weights)
    play = SelfPlay(Evaluator(network), seed, _TRACE, config.iterations, config.plans)
    for _ in range(games):
        play.play(config.variant)
    columns = np.asarray(memoryview(play.inputs)).astype(np.int32)
    ones, ends = np.ones(len(columns), np.float32), np.array(play.ends, np.int32)
    rows = csr_array((ones, columns, ends), shape=(len(play.targets), network.inputs))
    targets = np.array(play.targets, np.float32)
    return Played(rows, targets, play.won_examples, play.turns, play.first_seat_wins)


def _examples_of(played: list[Played]) -> Examples:
    rows = vstack([each.rows for each in played], format="csr")
    targets = np.concatenate([each.targets for each in played])
    return rows, _debiased(targets, sum(each.won_examples for each in played))


def _debiased(targets: Floats, won: int) -> Floats:
    """Shift the targets towards the share of them that was really won.

    The move that looks best is often one that is overrated. Left alone, that adds up over a game's
    decisions until both seats think that they are ahead, and neither wants the game to end.
    """
    variance = targets * (1 - targets)
    shift = _DEBIASING * (targets.sum() - won) / (variance.sum() + 1)
    debiased: Floats = targets - np.clip(shift, -1, 1) * variance
    return debiased


def _batches(rounds: list[Examples], count: int, random: np.random.Generator) -> Iterator[Examples]:
    share = -(-count * _BATCH // len(rounds))
    drawn = []
    for examples, targets in rounds:
        picks = random.integers(len(targets), size=share)
        drawn.append((examples[picks], targets[picks]))
    examples = vstack([examples for examples, _ in drawn], format="csr")
    targets = np.concatenate([targets for _, targets in drawn])
    for picks in np.array_split(random.permutation(len(targets)), count):
        yield examples[picks], targets[picks]
