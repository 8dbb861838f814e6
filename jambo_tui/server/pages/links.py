"""The choices that lead from any list to a player or a game, and the links that lead in."""

from dataclasses import replace
from functools import partial

from jambo_tui.app.session import Session
from jambo_tui.page import Choice, Link, Page, Text, Verbatim
from jambo_tui.server.lobby.lobby import Lobby


def profile_link(name: str) -> Choice:
    return Choice("see the profile", f"players/{name}")


def game_link(session: Session, label: str, code: str, key: str = "") -> Choice:
    """The game opens in place of the list, so leaving it returns to the club's page."""
    return Choice(label, partial(session.go, f"games/{code}"), key)


def how_to_invite(lobby: Lobby, code: str, is_private: bool = True) -> list[Text]:
    """By a link if the club has a website, or else by the code alone."""
    spelled = " ".join(code)
    if (url := lobby.web_url(f"join/{code}")) is None:
        private = "Tell your friend its code, which they enter under Start a game:"
        public = "Anyone here may sit down, or use its code:"
        return [private if is_private else public, Verbatim(spelled)]
    how = (
        "Send a friend this link." if is_private else "Anyone here may sit down, or use this link."
    )
    login = " They need to be a member." * lobby.config.members_only
    by_code = [("Under Start a game, this code works too: ", ""), (spelled, "strong")]
    return [how + login, Link(url), by_code]


def replay_url(lobby: Lobby, code: str) -> str | None:
    return lobby.web_url(f"replay/{code}")


def share_choices(lobby: Lobby, code: str, is_private: bool) -> list[Choice]:
    """For a finished game. Only a public one has a link."""
    has_link = not is_private and lobby.web_url() is not None
    return [Choice("share", f"share/{code}", "s", "a link to this game", ("link",))] * has_link


def with_link(page: Page, lobby: Lobby, code: str, is_private: bool) -> Page:
    """A finished game's page."""
    if is_private or (url := replay_url(lobby, code)) is None:
        return page
    shortcuts = [*page.shortcuts, *share_choices(lobby, code, is_private)]
    return replace(page, facts=[*page.facts, Link(url)], shortcuts=shortcuts)
