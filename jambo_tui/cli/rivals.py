"""`jambo rivals`."""

import json

import click

from jambo_tui.paths import Home
from jambo_tui.progress.rivals import RIVALS

_FIELDS = ("name", "opponent", "rating", "style")


@click.command("rivals")
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects instead.")
def command(as_json: bool) -> None:
    """List the ladder of rivals, the weakest first, with the stars that you have earned.

    Ratings are on Elo's scale, with greedy at 1200. Rivals in the main menu starts a rated game.

    \b
    Examples:
      jambo play --opponent rival:pili
      jambo arena rival:juma rival:faraji
    """
    from jambo_tui.progress.record import load_record

    record = load_record(Home.of_user())
    if record.problem:
        click.echo(record.problem, err=True)
    rows = [
        {field: getattr(rival, field) for field in _FIELDS}
        | {"unlocked": record.climb.is_unlocked(rival), "stars": len(record.climb.stars(rival))}
        for rival in RIVALS
    ]
    if as_json:
        click.echo(json.dumps(rows))
        return
    line = "{name:8}{opponent:14}{rating:>6}  {style:22}{stars}"
    click.echo(line.format_map({field: field.capitalize() for field in rows[0]}))
    for row in rows:
        click.echo(line.format_map(row if row["unlocked"] else row | {"stars": "locked"}))
