"""`jambo stats`: the player's rating and record."""

import json
from typing import TYPE_CHECKING

import click

from jambo_tui.cli.terminal import echo
from jambo_tui.paths import Home

if TYPE_CHECKING:
    from jambo_tui.progress.record import PlayerRecord

_LATEST = 10


@click.command("stats")
@click.option("--json", "as_json", is_flag=True, help="Print the data as JSON.")
def command(as_json: bool) -> None:
    """Print your rating and record."""
    from jambo_tui.progress.record import load_record

    record = load_record(Home.of_user())
    echo(json.dumps(_as_data(record)) if as_json else "\n".join(_as_lines(record)))
    if record.problem:
        click.echo(record.problem, err=True)


def _as_lines(record: "PlayerRecord") -> list[str]:
    from jambo_tui.engine.rules.variants import RULESETS
    from jambo_tui.opponents import title_of
    from jambo_tui.progress import wording
    from jambo_tui.text.spans import plural

    overall, history = record.overall, record.history
    rated = f"after {plural(len(history), 'rated game')}" if history else "before any rated game"
    rating = wording.rating_in_words(record.rating)
    lines = [f"Rating: {rating}, give or take {record.rating.margin}, {rated}."]
    if history:
        latest = ", ".join(str(change.after.points) for change in history[-_LATEST:])
        lines.append(f"After the latest games, oldest first: {latest}.")
    lines += [wording.next_rival_line(record), f"Games: {overall.wins} won, {overall.losses} lost."]
    for name, tally in record.most_played():
        lines.append(f"Against {name}: {tally.wins} won, {tally.losses} lost.")
    for variant, best in record.best_scores.items():
        dummy = title_of(RULESETS[variant].opponent or "")
        lines.append(f"Best against the {dummy}: {wording.listed(best)}.")
    if record.dailies:
        lines.append(wording.streak_line(wording.streak_in(record)))
    return lines


def _as_data(record: "PlayerRecord") -> dict[str, object]:
    from jambo_tui.progress.wording import streak_in

    overall, streak = record.overall, streak_in(record)
    return {
        "rating": record.rating.points,
        "deviation": round(record.rating.deviation),
        "provisional": record.rating.is_provisional,
        "games": overall.games,
        "wins": overall.wins,
        "rated_games": len(record.history),
        "next_opponent": record.next_rival.opponent if record.next_rival else "mcts:master",
        "history": [change.after.points for change in record.history],
        "against": [
            {"name": name, "games": tally.games, "wins": tally.wins}
            for name, tally in record.most_played()
        ],
        "daily": {
            "days": len(record.dailies),
            "streak": streak.current,
            "best_streak": streak.best,
        },
    }
