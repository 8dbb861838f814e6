"""What both interfaces and the commands say about the club."""

import time
from datetime import UTC, datetime

from jambo_tui.progress import wording as progress
from jambo_tui.progress.rating import Rating
from jambo_tui.server.lobby.club.challenges import Challenge
from jambo_tui.server.lobby.club.club import PlayerProfile
from jambo_tui.server.lobby.club.standings import Standings
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club.challenge_rows import ChallengeTerms
from jambo_tui.server.store.club.daily_rows import DailyRow
from jambo_tui.server.store.club.restriction_rows import Restriction
from jambo_tui.server.store.club.result_rows import ResultRow, WinsAndLosses
from jambo_tui.text.spans import plural

NO_RATINGS = "Nobody has played a rated game yet."
NO_DAILY_RESULTS = "Nobody here has finished this deal."
NO_MESSAGES = "No messages yet."
NO_SUCH_NAME = "No player's name begins like that."
DECLINED, WITHDRAWN = "The challenge is declined.", "The challenge is withdrawn."
ABOUT_RATINGS = "These ratings compare the players of this server only with each other."
PROVISIONAL = "A rating with ? is provisional, and is listed after the settled ones."
ON_TRUST = "First tries, by who won and then by the lead. Unrated here, and on trust."
_FORFEITS = {"resigned": "by resignation", "absent": "by absence", "stalled": "on time"}


def points(rating: Rating | None) -> str:
    return "" if rating is None else f"{rating.points}{'?' * rating.is_provisional}"


def pace(days_per_move: int) -> str:
    return f"{plural(days_per_move, 'day')} a move" if days_per_move else "live"


def terms(of: ChallengeTerms, separator: str = ", ") -> str:
    return f"{'rated' if of.is_rated else 'casual'}{separator}{pace(of.days_per_move)}"


def span(seconds: float) -> str:
    """Roughly: `3 days`."""
    for unit, size in (("day", 86_400), ("hour", 3600)):
        if seconds >= size:
            return plural(round(seconds / size), unit)
    return plural(max(1, round(seconds / 60)), "minute")


def ago(moment: float) -> str:
    seconds = time.time() - moment
    return "just now" if seconds < 60 else f"{span(seconds)} ago"


def short_date(moment: float) -> str:
    day = datetime.fromtimestamp(moment, UTC)
    return f"{day.day} {day:%b %Y}"


def challenge_summary(challenge: Challenge, viewer: Account) -> str:
    if challenge.challenger is not viewer:
        verb = "challenges you" if challenge.opponent else "challenges anyone"
        who = f"{challenge.challenger.name} {verb}"
    else:
        who = f"You challenge {challenge.opponent.name if challenge.opponent else 'anyone'}"
    left = span(challenge.expires_at - time.time())
    return f"{who}: {terms(challenge.terms)}. It expires in {left}."


def challenge_made(challenge: Challenge) -> str:
    to_whom = f"challenge to {to.name}" if (to := challenge.opponent) else "open challenge"
    return f"Your {to_whom} waits for {span(challenge.expires_at - time.time() + 1)}."


def tally(record: WinsAndLosses) -> str:
    return f"{record.wins} won, {record.losses} lost" if any(record) else "no games yet"


def profile_facts(profile: PlayerProfile) -> list[tuple[str, str]]:
    """Each with its label."""
    facts = [("Rating", "none as a guest" if profile.account.guest_code else "none yet")]
    if standing := profile.standing:
        games = plural(standing.games, "rated game")
        facts = [
            ("Rating", progress.rating_in_words(standing.rating)),
            ("Leaderboard", f"place {standing.place}, after {games}"),
        ]
    facts.append(("Against people", tally(profile.overall)))
    if profile.viewers_record is not None:
        facts.append(("You against them", tally(profile.viewers_record)))
        now = profile.activity
        facts.append(("Now", now) if now else ("Last here", ago(profile.seen_at)))
    lists = (("You have blocked", profile.blocked), ("You have muted", profile.muted))
    return facts + [(label, ", ".join(names)) for label, names in lists if names]


def opponent_in(result: ResultRow) -> str:
    return result.opponent or "a former player"


def outcome(result: ResultRow) -> str:
    return f"{'won' if result.won else 'lost'} {_FORFEITS.get(result.reason or '', '')}".strip()


def stakes(result: ResultRow) -> str:
    return "casual" if result.rating_change is None else f"rated {result.rating_change:+}"


def rating_lines(standings: Standings, account: Account, game: int) -> list[str]:
    """After a game. None for a casual one."""
    change, rating = standings.rating_change(account, game), standings.rating_of(account)
    if change is None or rating is None:
        return []
    return [f"Your rating against people {progress.rating_step(change, rating)}."]


def daily_outcome(row: DailyRow) -> str:
    return f"{progress.outcome(row)}{', with help' * row.had_help}"


def daily_place(row: DailyRow, players: int) -> str:
    return f"On this server, that is place {row.place} of {players} so far."


def said(sender: Account, text: str) -> str:
    return f"{sender.name} says: {text}"


def before_blocking(other: Account) -> str:
    return (
        f"You and {other.name} then cannot challenge each other, sit down together or send "
        "messages. A game that has begun goes on."
    )


def restricted(other: Account, kind: Restriction, holds: bool) -> str:
    state = "blocked" if kind == "block" else "muted"
    return f"{other.name} is {state if holds else f'no longer {state}'}."
