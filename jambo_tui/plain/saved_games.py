"""The saved games that the plain interface can go on with."""

from pathlib import Path

from jambo_tui.opponents import is_available
from jambo_tui.plain.dialogue import ListedChoice
from jambo_tui.replay import library
from jambo_tui.replay.library import Summary

_MOST_LISTED = 20


def unfinished(folder: Path) -> list[Summary]:
    """Those against an AI that is installed, the one played last first."""
    games = [each for each in library.scan(folder) if isinstance(each, Summary)]
    games = [game for game in games if game.can_continue and game.kind == "ai"]
    names = {player.opponent for game in games for player in game.players if player.opponent}
    missing = {name for name in names if not is_available(name)}
    games = [game for game in games if not missing & {each.opponent for each in game.players}]
    return sorted(games, key=_played_at, reverse=True)[:_MOST_LISTED]


def as_choice(game: Summary) -> ListedChoice[Path]:
    name = next(player.name for player in game.players if player.opponent)
    date = game.date.astimezone()
    return ListedChoice(
        f"{name}, turn {game.turns}, begun {date.day} {date:%B at %H:%M}", game.path
    )


def _played_at(game: Summary) -> float:
    try:
        return game.path.stat().st_mtime
    except OSError:  # it has just been deleted
        return 0.0
