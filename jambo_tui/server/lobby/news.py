"""What `wait` tells of besides a player's move: all else that would be a notification."""

from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.club import Club
from jambo_tui.server.lobby.notifications import challenge_text, message_text, open_challenge_text
from jambo_tui.server.lobby.online_game import GameSummary
from jambo_tui.server.store.accounts import Account


class News:
    """Each item is told once, or an unanswered challenge would keep a loop of `wait` spinning."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._told: dict[str, set[object]] = {}  # by identity

    def take(self, account: Account, games: list[GameSummary]) -> list[str]:
        """It marks nothing as read, so the greeting still tells of it."""
        news: dict[object, str] = {each: each for each in account.notice.splitlines()}
        for challenge in self._club.challenges.received_by(account):
            news[challenge.id] = challenge_text(challenge.challenger.name)
        for challenge in self._club.challenges.worth_telling(account):
            news[challenge.id] = open_challenge_text(challenge.challenger.name)
        for sender, latest in self._club.messages.unread(account):
            news[sender.identity, latest] = message_text(sender.name)
        for game in games:
            if not game.is_your_move and (warning := time_warning(game)):  # or its line says it
                news[game.code, game.turn] = warning
        told = self._told.pop(account.identity, set())
        if news:
            self._told[account.identity] = set(news)
        return [text for key, text in news.items() if key not in told]


def time_warning(game: GameSummary) -> str:
    """For a slow game in which their time is running out, or the opponent's has. Else empty."""
    if game.is_live or game.state == "paused":
        return ""
    if not game.is_your_move:
        return f"{game.opponent} has run out of time in game {game.code}." * (
            game.seconds_left <= 0
        )
    is_short = game.seconds_left <= (DAY if game.days_per_move > 1 else DAY / 10)
    return f"Your move against {game.opponent}: {game.time}." * is_short
