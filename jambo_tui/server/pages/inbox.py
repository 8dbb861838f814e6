"""What the club's page lists for one visitor: what waits for them, and what they can join."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from jambo_tui.page import Choice
from jambo_tui.server.lobby.challenges import Challenge
from jambo_tui.server.lobby.lobby import Offer
from jambo_tui.server.lobby.online_game import GameSummary
from jambo_tui.server.pages.challenges import MOST_OPEN, terms_text
from jambo_tui.server.pages.league import LEAGUE, league_summary
from jambo_tui.server.pages.links import game_link
from jambo_tui.server.pages.lobby import sit_at
from jambo_tui.server.pages.visitor import Visitor
from jambo_tui.text.spans import Span, plural


class Item(NamedTuple):
    key: object  # the screen's mark stays on an equal one
    name: str  # empty for a line of news
    state: Span
    note: str
    choice: Choice
    awaits_you: bool = False


def inbox_of(session: Visitor) -> list[Item]:
    """The most urgent first."""
    return sorted(_items(session), key=lambda item: not item.awaits_you)


def _items(session: Visitor) -> Iterator[Item]:
    lobby, account = session.lobby, session.account
    challenges, games = lobby.club.challenges, lobby.games.summaries(account)
    pressing = sorted(filter(_is_pressing, games), key=lambda game: not game.is_live)
    yield from (_game(session, game) for game in pressing)
    yield from (_challenge(session, each) for each in challenges.received_by(account))
    for unread in lobby.club.messages.unread(account):
        name, state = unread.sender.name, ("has written", "accent")
        yield Item(unread, name, state, unread.latest, Choice("read", f"messages/{name}"), True)
    for offer in filter(None, [lobby.offer_of(account), *lobby.offers_for(account)[:MOST_OPEN]]):
        yield _table(session, offer)
    for challenge in challenges.open_to(account)[:MOST_OPEN] + challenges.made_by(account):
        yield _challenge(session, challenge)
    if others := len(games) - len(pressing):
        state = f"{plural(others, 'game')} under way", "muted"
        yield Item("games", "Not your move", state, "", Choice("see your games", "games"))
    if summary := league_summary(lobby.club.league, account):
        yield Item("league", "The league", (summary[0], "muted"), summary[1], LEAGUE)


def _is_pressing(game: GameSummary) -> bool:
    return game.is_live or game.is_your_move or game.has_proposal or game.seconds_left <= 0


def _game(session: Visitor, game: GameSummary) -> Item:
    state, verb = game.proposal or game.state, "go to the game"
    if game.is_live:
        state, verb = "your game is waiting", "back to your game"
    elif game.is_your_move:
        state = "awaits your move"
    note = f"{game.time}, turn {game.turn}"
    choice = game_link(session, verb, game.code)
    return Item(game.code, game.opponent, (state, "accent strong"), note, choice, True)


def _table(session: Visitor, offer: Offer) -> Item:
    terms, sit = terms_text(offer.options), partial(sit_at, session, offer)
    if offer.host is session.account:
        return Item(offer, "Your table", ("is open", "muted"), terms, Choice("wait there", sit))
    return Item(offer, offer.host.name, ("wants an opponent", "good"), terms, Choice("join", sit))


def _challenge(session: Visitor, challenge: Challenge) -> Item:
    name, is_for_you = challenge.challenger.name, challenge.opponent is session.account
    if challenge.challenger is session.account:
        name, verb, state = "You challenge", "look", (challenge.whom, "muted")
    elif is_for_you:
        verb, state = "answer", ("challenges you", "accent strong")
    elif session.lobby.club.challenges.can_begin(challenge):
        verb, state = "look", ("challenges anyone", "good")
    else:
        verb, state = "look", ("cannot play now", "muted")
    choice = Choice(verb, f"challenges/{challenge.id}")
    return Item(challenge, name, state, terms_text(challenge.terms), choice, is_for_you)
