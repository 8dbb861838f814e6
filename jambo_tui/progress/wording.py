"""A player's progress in sentences, for the screens, the plain interface and the commands."""

from datetime import UTC, date, datetime
from typing import Protocol

from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.opponents import title_of
from jambo_tui.paths import Home
from jambo_tui.processes import WorkerError, WorkerPool
from jambo_tui.progress import rated_games, scores
from jambo_tui.progress.daily import DailyDeal, DailyProgress, DailyStreak, streak_of, today
from jambo_tui.progress.daily_master import MasterGame, master_game
from jambo_tui.progress.rating import Rating, win_chance
from jambo_tui.progress.record import PlayerRecord
from jambo_tui.progress.results import GameResult
from jambo_tui.progress.rivals import Rival
from jambo_tui.replay.library import Summary
from jambo_tui.replay.records import own_seat
from jambo_tui.text.spans import plural

MASTER_IS_PLAYING = "The master is playing the same deal, in your seat..."
LADDER_TERMS = "The game is rated, and lots decide who begins."
_LATEST = 10


class FinishedGame(Protocol):
    @property
    def won(self) -> bool: ...
    @property
    def turns(self) -> int: ...
    @property
    def gold(self) -> tuple[int, int] | None: ...


def rating_in_words(rating: Rating) -> str:
    provisional = " (provisional)" if rating.is_provisional else ""
    return f"{rating.points}, give or take {rating.margin}{provisional}"


def next_rival_line(record: PlayerRecord) -> str:
    return f"Play next: {record.next_rival.name}, rated {record.next_rival.rating}."


def standing(record: PlayerRecord) -> str:
    if not record.history:
        return "You have no rating yet"
    return f"Your rating is {rating_in_words(record.rating)}"


def chance_against(record: PlayerRecord, rival: Rival) -> str:
    """Nothing while the player's rating is too uncertain to tell."""
    if record.rating.is_provisional:
        return ""
    percent = round(100 * win_chance(record.rating.value, rival.rating))
    return f"Your chance against {rival.name} is about {max(1, min(percent, 99))}%."


def after_game(record: PlayerRecord, game: Summary) -> list[str]:
    """What the player's finished game against an AI has meant for a record that holds it."""
    if own_seat(game.players) is None or game.kind != "ai":
        return []
    result = result_of(game)
    score = scores.score_of(result)
    if score is not None and game.fresh:
        lines = scores.ranking(score, record.best_scores[game.variant], result.opponent.name)
    elif score is not None:
        lines = [f"Score: {score}. Only freshly dealt games count for your best scores."]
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
    if logged is None or logged.model_copy(update={"logged": result.logged}) != result:
        return "This game was unrated: an earlier result of it counts."
    if change is None:
        return "You had help, so this win does not raise your rating."
    return f"Your rating {rating_step(change.after.points - change.before.points, change.after)}."


def rating_step(points: int, after: Rating) -> str:
    step = f"{'rises' if points > 0 else 'falls'} by {abs(points)} to" if points else "stays at"
    return f"{step} {rating_in_words(after)}"


def record_lines(record: PlayerRecord) -> list[str]:
    overall, history = record.statistics.overall, record.history
    rated = f"after {plural(len(history), 'rated game')}" if history else "before any rated game"
    lines = [f"Rating: {rating_in_words(record.rating)}, {rated}."]
    if history:
        latest = ", ".join(str(change.after.points) for change in history[-_LATEST:])
        lines.append(f"After the latest games, oldest first: {latest}.")
    lines += [next_rival_line(record), f"Games: {overall.wins} won, {overall.losses} lost."]
    for name, tally in record.statistics.most_played():
        lines.append(f"Against {name}: {tally.wins} won, {tally.losses} lost.")
    for variant, best in record.best_scores.items():
        dummy = title_of(RULESETS[variant].opponent or "")
        lines.append(f"Best against the {dummy}: {scores.listed(best)}.")
    if record.dailies:
        lines.append(streak_line(streak_of(record.dailies, today())))
    return lines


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


def master_line(master: MasterGame, own: GameResult | None) -> str:
    verdict = "" if own is None else _comparison(own, master)
    return f"In your seat, the master {outcome(master)}. {verdict}".strip()


def master_failure(error: WorkerError) -> str:
    return f"The master {error.briefly}."


async def beside_master(home: Home, game: GameResult, workers: WorkerPool, keep: bool) -> str:
    """How a finished daily deal compares with the master's, which may first have to be played."""
    assert game.daily is not None
    try:
        return master_line(await master_game(home, game.daily, workers, keep), game)
    except WorkerError as error:
        return master_failure(error)


def _comparison(own: GameResult, master: MasterGame) -> str:
    """By who won, and then by the lead in gold."""
    if own.gold is None:
        return ""
    if own.won != master.won:
        return "You did better!" if own.won else "It could be won."
    ahead = own.gold[0] - own.gold[1] - (master.gold[0] - master.gold[1])
    if ahead == 0:
        return "You did just as well."
    return f"You did {abs(ahead)} gold {'better' if ahead > 0 else 'worse'}."


def lines_to_share(record: PlayerRecord, day: date) -> list[str]:
    """They name no card and no move."""
    result, streak = record.dailies[day], streak_of(record.dailies, day).current
    return [
        f"Jambo daily deal {day}",
        f"Against {result.opponent.name}: {outcome(result)}",
        f"{'With' if result.aid else 'No'} help, streak {streak}",
    ]


def deal_line(deal: DailyDeal) -> str:
    who = f"{deal.rival.name} begins" if deal.seat else "You begin"
    return f"Against {deal.rival.name}, rated {deal.rival.rating}. {who}."


def what_is_played(progress: DailyProgress, day: date) -> str:
    if day in progress.paused:
        return "go on with your first try"
    if progress.offers_first_try(day):
        return "your first try, which counts"
    return "for practice" + ", as your results cannot all be read" * progress.awaits_first_try(day)
