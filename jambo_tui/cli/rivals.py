"""`jambo rivals`."""

import json

import click

from jambo_tui.progress.rivals import RIVALS

_FIELDS = ("name", "opponent", "rating", "style")


@click.command("rivals")
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects instead.")
def command(as_json: bool) -> None:
    """List the ladder of rivals, the weakest first.

    Ratings are on Elo's scale, with greedy at 1200. Rivals in the main menu starts a rated game.

    \b
    Examples:
      jambo play --opponent rival:pili
      jambo arena rival:juma rival:faraji
    """
    rows = [{field: getattr(rival, field) for field in _FIELDS} for rival in RIVALS]
    if as_json:
        click.echo(json.dumps(rows))
        return
    for row in [{field: field.capitalize() for field in _FIELDS}, *rows]:
        click.echo("{name:8}{opponent:14}{rating:>6}  {style}".format_map(row))
