"""`jambo play`: straight into a game."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from jambo_tui.cli.terminal import ascii_option, launch, plain_option
from jambo_tui.files import read_json
from jambo_tui.text.sanitize import printable

if TYPE_CHECKING:
    from jambo_tui.match.setup import Setup
    from jambo_tui.replay import Player, Recorder


@click.command("play")
@click.option(
    "--opponent",
    metavar="NAME",
    help="dummy, random, greedy, mcts (the default), mcts:easy, rival:pili and so on; "
    "human or human:NAME is a second person at this keyboard.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same deal.")
@click.option(
    "--position",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.json",
    help="Start from a position, in which you are seat 0.",
)
@click.option(
    "--continue", "resumes", is_flag=True, help="Go on with your latest game against an AI."
)
@plain_option
@ascii_option
def command(
    opponent: str | None,
    seed: int | None,
    position: Path | None,
    resumes: bool,
    plain: bool,
    ascii_only: bool,
) -> None:
    """Go straight into a game, in which you begin.

    \b
    Examples:
      jambo play --opponent dummy
      jambo play --opponent mcts:hard --seed 7
      jambo play --opponent human:Bo
      jambo play --position endgame.json
      jambo play --plain --continue
    """
    if resumes:
        if (opponent, seed, position) != (None, None, None):
            raise click.UsageError("--continue takes no --opponent, --seed or --position")
        with closing(_latest_game()) as recorder:
            launch(lambda session: session.play(recorder), plain, ascii_only)
        return
    setup = _setup(opponent, seed, position)
    if plain and setup.players[1].opponent is None:
        raise click.UsageError("--plain cannot seat a human: their hand would stay on the screen")
    other = setup.players[1]
    launch(
        lambda session: session.start(replace(setup, players=(session.player, other))),
        plain,
        ascii_only,
    )


def _latest_game() -> "Recorder":
    from jambo_tui.opponents import is_available
    from jambo_tui.paths import Home
    from jambo_tui.replay import Recorder, ReplayError, library

    for game in library.unfinished(library.scan(Home.of_user().replays)):
        opponents = [player.opponent for player in game.players if player.opponent]
        if opponents and all(map(is_available, opponents)):
            try:
                return Recorder.reopen(game.path)
            except ReplayError as error:
                raise click.ClickException(printable(f"{game.path}: {error}")) from None
    raise click.ClickException("You have no unfinished game against an AI.")


def _setup(opponent: str | None, seed: int | None, path: Path | None) -> "Setup":
    from jambo_tui.engine.rules.variants import DEFAULT_VARIANT
    from jambo_tui.match.setup import Setup
    from jambo_tui.opponents import OpponentError, UnknownOpponentError, default_opponent
    from jambo_tui.replay import Player

    position, variant = (None, DEFAULT_VARIANT) if path is None else _read_position(path)
    try:
        second = _player(default_opponent(variant) if opponent is None else opponent)
        setup = Setup((Player("Player"), second), seed, position)
        setup.opening(seed)
    except OpponentError as error:
        also = ", or human" if isinstance(error, UnknownOpponentError) else ""
        raise click.UsageError(printable(f"{error}{also}")) from None
    return setup


def _player(opponent: str) -> "Player":
    from jambo_tui.match.setup import HUMAN, ai_player, friend
    from jambo_tui.opponent_listing import check_opponent
    from jambo_tui.settings import NAME_LENGTH, tidy_text

    base, _, name = opponent.partition(":")
    if base != HUMAN:
        check_opponent(opponent)
        return ai_player(opponent)
    if len(name := tidy_text(name)) > NAME_LENGTH:
        raise click.UsageError(f"a name has at most {NAME_LENGTH} characters")
    return friend(name)


def _read_position(path: Path) -> tuple[Any, str]:
    """The position, and its variant."""
    from jambo_tui.engine import Game

    try:
        position: Any = read_json(path)
        return position, Game.from_position(position).variant
    except OSError as error:
        raise click.ClickException(printable(f"{path}: {error.strerror}")) from None
    except ValueError as error:
        raise click.ClickException(printable(f"{path}: {error}")) from None
