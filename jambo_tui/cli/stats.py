"""`jambo stats`: the player's rating and record."""

import json
from typing import TYPE_CHECKING

import click

from jambo_tui.cli.terminal import echo
from jambo_tui.paths import Home

if TYPE_CHECKING:
    from jambo_tui.progress.record import PlayerRecord


@click.command("stats")
@click.option("--json", "as_json", is_flag=True, help="Print the data as JSON.")
def command(as_json: bool) -> None:
    """Print your rating and record."""
    from jambo_tui.progress.record import load_record
    from jambo_tui.progress.wording import record_lines

    record = load_record(Home.of_user())
    echo(json.dumps(_as_data(record)) if as_json else "\n".join(record_lines(record)))
    if record.problem:
        click.echo(record.problem, err=True)


def _as_data(record: "PlayerRecord") -> dict[str, object]:
    from jambo_tui.progress.daily import streak_of, today

    overall, streak = record.statistics.overall, streak_of(record.dailies, today())
    return {
        "rating": record.rating.points,
        "deviation": round(record.rating.deviation),
        "provisional": record.rating.is_provisional,
        "games": overall.games,
        "wins": overall.wins,
        "rated_games": len(record.history),
        "next_opponent": record.next_rival.opponent,
        "history": [change.after.points for change in record.history],
        "against": [
            {"name": name, "games": tally.games, "wins": tally.wins}
            for name, tally in record.statistics.most_played()
        ],
        "daily": {
            "days": len(record.dailies),
            "streak": streak.current,
            "best_streak": streak.best,
        },
    }
