"""`python -m ai.training`."""

import os
import time
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

import click

from ai.evaluation.evaluator import SOLO, STANDARD
from ai.evaluation.inputs import ALL_INPUTS, BASIC_INPUTS
from jambo_tui.engine.rules.variants import RULESETS

if TYPE_CHECKING:
    from ai.training.learner import Learner
    from ai.training.rounds import TrainingConfig

_REPORT_EVERY = 2000  # games


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.argument("weights", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--variant", type=click.Choice(list(RULESETS)), default=STANDARD)
@click.option("--solo", is_flag=True, help="Short for --variant solo, with both Dummies.")
@click.option("--games", type=click.IntRange(1), default=300_000, help="Games in all.")
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option("--width", type=click.IntRange(16), default=128, help="First layer; 16, 32, 48...")
@click.option("--middle", type=click.IntRange(0), default=16, help="Second layer; 0 for none.")
@click.option("--basic", is_flag=True, help="Use only the basic inputs.")
@click.option("--rate", type=click.FloatRange(0, 0.1), default=0.001, help="Learning rate.")
@click.option("--iterations", type=click.IntRange(0), default=0, help="Learn searched values.")
@click.option("--plan", is_flag=True, help="Learn planned values, which is far quicker.")
@click.option("--window", type=click.IntRange(1), default=1000, help="Latest games to learn from.")
@click.option("--reuse", type=click.IntRange(1), default=2, help="Times to learn each example.")
@click.option("--jobs", type=click.IntRange(1, 50), default=1, help="Processes that play.")
@click.option(
    "--start",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on from these weights, at their width or a greater one.",
)
@click.option("--resume", is_flag=True, help="Go on from the checkpoint beside WEIGHTS.")
def main(
    weights: Path,
    variant: str,
    solo: bool,
    games: int,
    seed: int,
    width: int,
    middle: int,
    basic: bool,
    rate: float,
    iterations: int,
    plan: bool,
    window: int,
    reuse: int,
    jobs: int,
    start: Path | None,
    resume: bool,
) -> None:
    """Train an evaluator by self-play, and write it to WEIGHTS."""
    if width % 16:
        raise click.BadParameter("must be a multiple of 16", param_hint="--width")
    if middle % 4:
        raise click.BadParameter("must be a multiple of 4", param_hint="--middle")
    if plan and iterations:
        raise click.UsageError("choose either --plan or --iterations")
    if find_spec("scipy") is None:
        raise click.ClickException("training needs numpy and scipy: pip install numpy scipy")
    # The matrices are too small to gain from threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from ai.training.learner import Learner
    from ai.training.rounds import TrainingConfig

    learner = Learner(BASIC_INPUTS if basic else ALL_INPUTS, width, middle, seed)
    checkpoint = weights.with_name(f"{weights.stem}.checkpoint")
    if checkpoint.exists() and not resume:
        raise click.ClickException(f"{checkpoint} exists: pass --resume, or delete it")
    try:
        if start is not None:
            learner.start_from(start.read_bytes())
    except (OSError, ValueError) as error:
        raise click.ClickException(f"cannot start from {start}: {error}") from error
    try:
        done = learner.restore(checkpoint) if resume else 0
    except (OSError, ValueError, EOFError, BadZipFile) as error:
        raise click.ClickException(f"cannot resume from {checkpoint}: {error}") from error
    variant = SOLO if solo else variant
    config = TrainingConfig(variant, games, seed, rate, iterations, plan, window, reuse, jobs)
    try:
        _run(learner, config, done, weights, checkpoint)
    except OSError as error:
        raise click.ClickException(f"cannot write {weights}: {error.strerror}") from error


def _run(
    learner: "Learner", config: "TrainingConfig", done: int, weights: Path, checkpoint: Path
) -> None:
    from ai.training.rounds import train

    began = time.monotonic()
    for progress in train(learner, config, done):
        if progress.games % _REPORT_EVERY == 0 or progress.games == config.games:
            learner.save(checkpoint, progress.games)
            weights.write_bytes(learner.weights_file())
            click.echo(
                f"{progress.games:>8,} of {config.games:,} games  {time.monotonic() - began:5.0f} s"
                f"  error {progress.error:.4f}  {progress.turns:4.1f} turns"
                f"  seat 0 wins {progress.first_seat_wins:.0%}"
            )


if __name__ == "__main__":
    main()
