"""`jambo admin`: looking after a server's data folder."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import plural

if TYPE_CHECKING:
    from jambo_tui.server.admin import Admin, GameListing, PlayerListing, ResultListing

_RESULTS_LISTED = 100

_data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The server's data folder.  [default: server, in your Jambo folder]",
)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


@click.group("admin")
@_data_option
def command(data: Path | None) -> None:
    """Look after a server's players and games, also while it runs.

    A PLAYER is a name, or an identity as `players` lists it.

    \b
    Examples:
      jambo admin invite Jo
      jambo admin players
      jambo admin --data /var/lib/jambo ban mallory
      jambo admin backup ~/jambo-backup
    """


@contextmanager
def _folder(data: Path | None) -> Iterator[Path]:
    """`--data` may stand before or after the subcommand. A refusal ends the command."""
    from jambo_tui.page import Refused
    from jambo_tui.paths import Home

    group = click.get_current_context().parent
    try:
        yield data or (group and group.params["data"]) or Home.of_user().data / "server"
    except Refused as refusal:
        raise click.ClickException(printable(str(refusal))) from None


def _with_admin(action: Callable[..., None]) -> Callable[..., None]:
    @_data_option
    @wraps(action)
    def run(data: Path | None, **arguments: Any) -> None:
        from jambo_tui.server.admin import administering

        with _folder(data) as folder, administering(folder) as admin:
            action(admin, **arguments)

    return run


@command.command()
@_json_option
@_with_admin
def players(admin: "Admin", as_json: bool) -> None:
    """List all players, with their record against people."""
    listed = admin.players()
    if as_json:
        _print_json(listed)
        return
    rows = [
        (
            each.name,
            "banned" if each.is_banned else "guest" if each.is_guest else str(len(each.keys)),
            f"{each.wins}-{each.losses}",
            f"{each.stored / 1e6:.1f}",
            f"{each.seen:%Y-%m-%d %H:%M}" if each.seen else "never",
            each.identity,
        )
        for each in listed
    ]
    _print_table(("Name", "Keys", "Won-lost", "MB", "Seen (UTC)", "Identity"), rows, "No players.")


@command.command()
@_json_option
@_with_admin
def games(admin: "Admin", as_json: bool) -> None:
    """List the unfinished games between people."""
    (_print_json if as_json else _print_games)(admin.games())


@command.command()
@click.argument("player", required=False)
@_json_option
@_with_admin
def results(admin: "Admin", player: str | None, as_json: bool) -> None:
    """List the latest 100 results with their codes: all, or one player's."""
    listed = admin.results(None if player is None else admin.player(player), _RESULTS_LISTED)
    if as_json:
        _print_json(listed)
        return
    rows = [
        (
            each.code,
            "rated" if each.is_rated else "casual",
            f"{each.finished:%Y-%m-%d %H:%M}",
            f"{each.winner} beat {each.loser}{f' ({each.reason})' if each.reason else ''}",
        )
        for each in listed
    ]
    _print_table(("Code", "Game", "Finished (UTC)", "Result"), rows, "No game has a result.")


@command.command()
@click.argument("player")
@click.argument("name")
@_with_admin
def rename(admin: "Admin", player: str, name: str) -> None:
    """Give a player another name."""
    found = admin.player(player)
    _say(f"{found.name} is now {admin.rename(found, name)}.")


@command.command()
@click.argument("name")
@click.option("--recover", is_flag=True, help="For a player who has lost their key or code.")
@_json_option
@_data_option
def invite(name: str, recover: bool, as_json: bool, data: Path | None) -> None:
    """Make a member who needs no SSH key, and print what to send them.

    With --recover, a player gets a new code. It ends the old one, and logs out their browsers.
    Their games and keys stay.
    """
    from jambo_tui.server.admin import administering, set_up_if_new

    with _folder(data) as folder:
        if not recover and set_up_if_new(folder):
            _say(f"This starts a new club in {folder}.", is_aside=True)
        with administering(folder) as admin:
            invitation = admin.invite(name, recover)
    if as_json:
        fields = ("name", "code", "command", "message", *(["url"] if invitation.url else []))
        click.echo(json.dumps({each: getattr(invitation, each) for each in fields}, indent=2))
    else:
        for line in invitation.message.splitlines():
            _say(line)
    for caution in invitation.cautions:
        _say(f"Note: {caution}", is_aside=True)


@command.command()
@click.argument("player")
@_yes_option
@_with_admin
def ban(admin: "Admin", player: str, yes: bool) -> None:
    """Log a player out, end their games, and refuse their logins."""
    found = admin.player(player)
    if not yes:
        question = f"Ban {found.name}, and delete their messages, challenges and daily results?"
        _confirm(question, admin.games(found))
    admin.ban(found)
    _say(f"{found.name} is banned.")


@command.command()
@click.argument("player")
@_with_admin
def unban(admin: "Admin", player: str) -> None:
    """Let a banned player in again."""
    admin.unban(found := admin.player(player))
    _say(f"{found.name} may log in again.")


@command.command()
@click.argument("player")
@_yes_option
@_with_admin
def remove(admin: "Admin", player: str, yes: bool) -> None:
    """Delete a player with all their files, for good."""
    found = admin.player(player)
    if not yes:
        _confirm(f"Delete {found.name} and all their games?", admin.games(found))
    admin.remove(found)
    _say(f"{found.name} is removed.")


@command.command()
@click.argument("code")
@_with_admin
def end(admin: "Admin", code: str) -> None:
    """End a game between people, with no result. Its players keep the replay."""
    _say(f"The game of {' against '.join(admin.end_game(code))} has ended, with no result.")


@command.command()
@click.argument("code")
@_with_admin
def void(admin: "Admin", code: str) -> None:
    """Take a game's result back, and work out all ratings without it."""
    result = admin.void(code)
    ratings = " All ratings are worked out without it." * result.is_rated
    _say(f"Game {result.code}, in which {result.winner} beat {result.loser}, is void.{ratings}")


@command.command()
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
@_with_admin
def backup(admin: "Admin", folder: Path) -> None:
    """Copy all data into a new FOLDER, which a server can start on."""
    admin.back_up(folder)
    _say(f"Backed up. To restore it: jambo serve --data {folder}")


@command.command()
@_yes_option
@_data_option
def rebuild(yes: bool, data: Path | None) -> None:
    """Replace a lost or damaged database, if you have no backup."""
    from jambo_tui.server import admin

    with _folder(data) as folder:
        admin.check_can_rebuild(folder)
        if not yes:
            _say("Players keep their files, their results and their first key. Those who had no")
            _say("key need `jambo admin invite NAME --recover`. Ratings, bans, added keys,")
            _say(
                "messages and unfinished games between people are lost. A backup has all of those."
            )
            _confirm("Make a new database from the players' folders?")
        admin.rebuild(folder)
    _say("Rebuilt. You can start the server.")


@command.command("test-notifications")
@click.option("--email", metavar="ADDRESS", help="Who gets the email.  [default: its sender]")
@_data_option
def test_notifications(email: str | None, data: Path | None) -> None:
    """Send a test through each service in club.toml."""
    import asyncio

    from jambo_tui.server.services import try_services

    with _folder(data) as folder:
        problems = asyncio.run(try_services(folder, email))
    for service, problem in problems.items():
        _say(f"{service}: failed, since {problem}." if problem else f"{service}: works.")
    if any(problems.values()):
        raise SystemExit(1)


def _confirm(question: str, ending: Sequence["GameListing"] = ()) -> None:
    if ending:
        _say(f"This ends {plural(len(ending), 'game')}, with no result:")
        _print_games(ending)
    click.confirm(printable(question), abort=True)


def _say(line: str, is_aside: bool = False) -> None:
    click.echo(printable(line), err=is_aside)


def _print_json(listed: Sequence["PlayerListing | GameListing | ResultListing"]) -> None:
    fields = [each._asdict() for each in listed]
    click.echo(json.dumps(fields, indent=2, default=lambda date: date.isoformat("T", "seconds")))


def _print_games(listed: Sequence["GameListing"]) -> None:
    rows = [
        (
            each.code,
            "private" if each.is_private else "open",
            plural(each.days_per_move, "day") if each.days_per_move else "live",
            f"{each.begun:%Y-%m-%d %H:%M}",
            " against ".join(each.players),
        )
        for each in listed
    ]
    titles = ("Code", "Table", "Pace", "Started (UTC)", "Players")
    _print_table(titles, rows, "No game is under way.")


def _print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], if_empty: str) -> None:
    from rich.cells import cell_len, set_cell_size

    if not rows:
        _say(if_empty)
        return
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        _say("  ".join(map(set_cell_size, row, widths)).rstrip())
