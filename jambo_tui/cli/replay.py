"""`jambo replay`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from jambo_tui.cli.terminal import ascii_option, echo, launch, plain_option
from jambo_tui.paths import Home
from jambo_tui.text.sanitize import printable

if TYPE_CHECKING:
    from jambo_tui.app.session import Session
    from jambo_tui.coach.review import Review
    from jambo_tui.replay import Replay


@click.command("replay")
@click.argument("file", required=False, type=click.Path(readable=False, path_type=Path))
@click.option("--text", "as_text", is_flag=True, help="Print a readable record.")
@click.option("--json", "as_json", is_flag=True, help="Print the data as JSON.")
@click.option("--review", is_flag=True, help="Print the coach's review of a finished game.")
@click.option("--reveal", is_flag=True, help="Show the hidden cards of an unfinished game too.")
@plain_option
@ascii_option
def command(
    file: Path | None,
    as_text: bool,
    as_json: bool,
    review: bool,
    reveal: bool,
    plain: bool,
    ascii_only: bool,
) -> None:
    """Watch or print a replay. Without FILE, list yours and the samples.

    \b
    Examples:
      jambo replay game.jambo
      jambo replay game.jambo --plain
      jambo replay game.jambo --text
      jambo replay game.jambo --review --json
    """
    if as_text and as_json:
        raise click.UsageError("choose one of --text and --json")
    if file is None and (as_text or as_json or review or reveal):
        raise click.UsageError("--text, --json, --review and --reveal need a FILE")
    replay = None if file is None else _load(file)
    if replay is not None and reveal and not review:
        _record_help(replay, file)
    if replay is not None and file is not None and review:
        _print(replay, _review_text(replay, file, as_json))
    elif replay is not None and (as_text or as_json):
        _print(replay, _record_text(replay, as_json, reveal))
    else:
        launch(lambda session: _open(session, replay, file, reveal), plain, ascii_only)


def _load(file: Path) -> "Replay":
    from jambo_tui.replay import ReplayError, load

    try:
        return load(file)
    except ReplayError as error:
        raise click.ClickException(f"{printable(str(file))}: {error}") from None


def _record_help(replay: "Replay", file: Path | None) -> None:
    """A person is asked first. For a script, the flag is the answer."""
    from jambo_tui.progress import rated_games
    from jambo_tui.replay import ReplayError

    if not (games := rated_games.games_at_stake(Home.of_user(), replay, file)):
        return
    cost = f"A look at this game's hidden cards is help. {rated_games.cost_of_help(games[0])}"
    click.echo(cost, err=True)
    if sys.stdin and sys.stdin.isatty():
        click.confirm("Go on?", abort=True, err=True)
    try:
        rated_games.record_help(games, "reveal")
    except ReplayError as error:
        raise click.ClickException(
            f"the game is rated, and this help cannot be recorded: {error}"
        ) from None


def _record_text(replay: "Replay", as_json: bool, reveal: bool) -> str:
    from jambo_tui.replay import Cursor, transcript

    cursor = Cursor(replay, reveal)
    return (
        json.dumps(transcript.as_data(cursor)) if as_json else "\n".join(transcript.as_text(cursor))
    )


def _review_text(replay: "Replay", file: Path, as_json: bool) -> str:
    from jambo_tui.coach import report
    from jambo_tui.coach.review import why_not_review
    from jambo_tui.opponents import OpponentError
    from jambo_tui.practice import own_games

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


def _cached_or_new(replay: "Replay", file: Path) -> "Review":
    from jambo_tui.coach.advice import signature
    from jambo_tui.coach.review import Review, analyze, task_count, tasks_of
    from jambo_tui.coach.store import ReviewStore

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


def _print(replay: "Replay", text: str) -> None:
    echo(text)
    if replay.notice is not None:
        click.echo(replay.notice, err=True)


def _open(session: "Session", replay: "Replay | None", file: Path | None, reveal: bool) -> None:
    from jambo_tui.app.viewer import Viewer

    session.open("replays" if replay is None else Viewer(session, replay, file, reveal))
