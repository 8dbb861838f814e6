"""`jambo replay FILE --review`."""

import json
import sys
from pathlib import Path

import click

from jambo_tui.coach import report
from jambo_tui.coach.advice import signature
from jambo_tui.coach.review import Review, analyze, task_count, tasks_of, why_not_review
from jambo_tui.coach.store import ReviewStore
from jambo_tui.opponents import OpponentError
from jambo_tui.paths import Home
from jambo_tui.practice import own_games
from jambo_tui.replay import Replay
from jambo_tui.text.sanitize import printable


def review_text(replay: Replay, file: Path, as_json: bool) -> str:
    if reason := why_not_review(replay):
        raise click.ClickException(f"{printable(str(file))} cannot be reviewed: {reason}")
    try:
        review = _cached_or_new(replay, file)
    except OpponentError as error:
        raise click.ClickException(f"the coach is not available: {error}") from None
    if problem := own_games.keep(Home.of_user(), file, replay, review, identity=None):
        click.echo(problem, err=True)
    if as_json:
        return json.dumps(report.as_data(review, replay))
    return "\n".join(report.as_text(review, replay))


def _cached_or_new(replay: Replay, file: Path) -> Review:
    store, analyst = ReviewStore(Home.of_user().reviews), signature()
    review = store.load(file, replay, analyst)
    if review is None:
        is_watched = sys.stderr.isatty()
        with click.progressbar(
            tasks_of(replay), task_count(replay), "Reviewing", not is_watched, file=sys.stderr
        ) as tasks:
            review = Review([analyze(task) for task in tasks])
        store.save(file, replay, analyst, review)
    return review
