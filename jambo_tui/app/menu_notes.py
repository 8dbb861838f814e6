"""What the main menu says of the player's games, climb, daily deal and practice."""

from jambo_tui.paths import Home
from jambo_tui.practice.own_games import waiting_drills
from jambo_tui.practice.streak import Streak, streak_log
from jambo_tui.progress import daily
from jambo_tui.progress.climb import ALL_STARS
from jambo_tui.progress.record import NEWEST, PlayerRecord, quick_record
from jambo_tui.replay import library
from jambo_tui.replay.library import Summary
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import plural


def notes_for(home: Home, can_hide_hands: bool) -> dict[str, str]:
    """By the entry's label. It reads only the newest replays; an app calls it in a thread."""
    newest = library.scan(home.replays, limit=NEWEST)
    record = quick_record(home, newest)
    games = [each for each in library.unfinished(newest) if each.kind == "ai" or can_hide_hands]
    notes = {"rivals": _of_rivals(record), "daily deal": _of_daily_deal(record, games)}
    if games:
        notes["continue"] = _of_games(games)
    elif len(newest) < NEWEST:
        notes["continue"] = "no game is waiting"
    streak = Streak.latest(streak_log(home).read().entries)
    if streak.lives and streak.seen:
        notes["puzzles"] = f"streak at {streak.score}, {streak.lives_in_words} left"
    elif streak.best:
        notes["puzzles"] = f"your best streak is {streak.best}"
    if drills := waiting_drills(home):
        notes["drills"] = f"{plural(drills, 'mistake')} to put right"
    return notes


def _of_games(games: list[Summary]) -> str:
    others = f", and {len(games) - 1} more" * (len(games) > 1)
    return f"{printable(games[0].other_name)}, turn {games[0].turns}{others}"


def _of_rivals(record: PlayerRecord) -> str:
    rival, stars = record.next_rival, record.climb.total_stars
    standing = f"{rival.name} is next" if rival else "all beaten"
    return standing + f"; {stars} of {ALL_STARS} stars" * bool(stars)


def _of_daily_deal(record: PlayerRecord, unfinished: list[Summary]) -> str:
    today = daily.today()
    if result := record.dailies.get(today):
        state = "won today" if result.won else "lost today"
    elif any(game.daily == today and game.fresh for game in unfinished):
        state = "under way"
    else:
        state = f"{daily.DailyDeal.of(today).rival.name} today"
    streak = daily.streak_of(record.dailies, today).current
    return state + f"; streak of {plural(streak, 'day')}" * bool(streak)
