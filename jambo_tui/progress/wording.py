"""A player's progress in sentences, for the pages and the commands."""

from datetime import UTC, date, datetime
from typing import Protocol

from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.progress import rated_games
from jambo_tui.progress.daily import DailyStreak, streak_of, today
from jambo_tui.progress.rating import Rating
from jambo_tui.progress.record import PlayerRecord, Score, score_of
from jambo_tui.progress.results import GameResult
from jambo_tui.replay.library import Summary
from jambo_tui.replay.records import own_seat
from jambo_tui.text.spans import Term, plural

_PLACES = ("best yet", "second best", "third best", "fourth best", "fifth best")


class FinishedGame(Protocol):
    @property
    def won(self) -> bool: ...
    @property
    def turns(self) -> int: ...
    @property
    def gold(self) -> tuple[int, int] | None: ...


def rating_in_words(rating: Rating) -> str:
    return f"{rating.points}{' (provisional)' * rating.is_provisional}"


def short_rating(rating: Rating) -> Term:
    """For a list: `1296?`."""
    return Term(f"{rating.points}{'?' * rating.is_provisional}", rating_in_words(rating))


def next_rival_line(record: PlayerRecord) -> str:
    if (rival := record.next_rival) is None:
        return "You have beaten every rival."
    return f"Play next: {rival.name}, rated {rival.rating}."


def after_game(record: PlayerRecord, game: Summary) -> list[str]:
    """What the player's finished game against an AI has meant for a record that holds it."""
    if own_seat(game.players) is None or game.kind != "ai":
        return []
    result = result_of(game)
    score = score_of(result)
    if score is not None and game.fresh:
        lines = _ranking(score, record.best_scores[game.variant], result.opponent.name)
    elif score is not None:
        lines = [f"Score: {score}. Only freshly dealt games count for your best scores."]
    elif rated_games.is_trial(game):
        lines = []
    else:
        lines = [] if RULESETS[game.variant].is_solo else [_rating_change(record, game, result)]
    return [*lines, record.problem] if record.problem else lines


def result_of(game: Summary) -> GameResult:
    return GameResult.of(game, own_seat(game.players) or 0, datetime.now(UTC))


def _rating_change(record: PlayerRecord, game: Summary, result: GameResult) -> str:
    logged = next((each for each in record.games if each.id == result.id), None)
    change = next((each for each in record.history if each.game is logged), None)
    if reason := rated_games.why_unrated(game):
        return f"This game was unrated: {reason}."
    if logged is None and game.daily not in record.dailies:
        return "This game could not be saved, so it has not changed your rating."
    as_new = {"logged": result.logged, "met_goal": None}
    if logged is None or logged.model_copy(update=as_new) != result:
        return "This game was unrated: an earlier result of it counts."
    if change is None:
        return "You had help, so this win does not raise your rating."
    step = rating_step(change.after.points - change.before.points, change.after)
    return f"Your rating {step}."


def rating_step(points: int, after: Rating) -> str:
    step = f"{'rises' if points > 0 else 'falls'} by {abs(points)} to" if points else "stays at"
    return f"{step} {rating_in_words(after)}"


def streak_in(record: PlayerRecord) -> DailyStreak:
    return streak_of(record.dailies, today())


def streak_line(streak: DailyStreak) -> str:
    return f"Daily streak: {plural(streak.current, 'day')}; your best is {streak.best}."


def long_date(day: date) -> str:
    return f"{day:%A}, {day.day} {day:%B} {day.year}"


def outcome(game: FinishedGame) -> str:
    """As in `won 63 to 55 in 11 turns`."""
    if game.gold is None:
        return "won by forfeit" if game.won else f"gave up in turn {max(game.turns, 1)}"
    verb, (own, other) = "won" if game.won else "lost", game.gold
    return f"{verb} {own} to {other} in {plural(game.turns, 'turn')}"


def listed(scores: list[Score], hint_mark: str = "") -> str:
    """As in `won with 61, 57; lost to 50`."""
    groups = []
    for won, words in ((True, "won with"), (False, "lost to")):
        golds = [f"{each.gold}{hint_mark * each.with_hints}" for each in scores if each.won == won]
        groups += [f"{words} {', '.join(golds)}"] if golds else []
    return "; ".join(groups)


def _ranking(score: Score, best: list[Score], dummy: str) -> list[str]:
    """How a score stands among the best."""
    place = f", your {_PLACES[best.index(score)]}" if score in best else ""
    return [f"Score: {score}{place}.", f"Your best against the {dummy}: {listed(best)}."]
