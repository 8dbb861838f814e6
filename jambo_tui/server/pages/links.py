"""The choices that lead from any list to a player or a game."""

from functools import partial

from jambo_tui.app.session import Session
from jambo_tui.page import Choice


def profile_link(name: str) -> Choice:
    return Choice("see the profile", f"players/{name}")


def game_link(session: Session, label: str, code: str, key: str = "") -> Choice:
    """The game opens in place of the list, so leaving it returns to the club's page."""
    return Choice(label, partial(session.go, f"games/{code}"), key)
