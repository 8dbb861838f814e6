"""Inviting a friend by a link, and what the friend finds there. Opening a link takes no seat."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from jambo_tui.app.session import Flow, StaticFlow
from jambo_tui.page import BACK, Choice, Page, Refused
from jambo_tui.server.lobby.challenges import USUAL_DAYS, Challenge, ChallengeTerms
from jambo_tui.server.lobby.lobby import ClosedInvitation, Lobby, Offer
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.pages.challenges import ChallengeDialog
from jambo_tui.server.pages.links import game_link
from jambo_tui.server.pages.lobby import WaitingDialog, accept, open_table
from jambo_tui.server.pages.overview import FinishedGame, pace_text
from jambo_tui.server.pages.table import OnlineTable
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.overview_rows import EndedGame
from jambo_tui.text.spans import plural

_JOIN = "join/"
_ASK_AGAIN = "Ask your friend for a new link, or start a game yourself."
_START = Choice("start a game", "start", "n")


@club_routes.add("invite")
class InviteDialog(VisitorFlow):
    """Its games are casual, since the friend may well come as a guest."""

    def page(self) -> Page:
        live = partial(open_table, self.session, is_private=True)
        choices = [
            Choice("play now", live, "n", "a live game", ("live",)),
            Choice("play over days", self._challenge, "d", pace_text(USUAL_DAYS), ("days",)),
        ]
        what = "link to send" if self.lobby.web_url() else "code to pass on"
        about = f"You get a {what}. The game is private and casual."
        return Page("Invite a friend", [about], choices, is_dialog=True)

    async def _challenge(self) -> None:
        terms = ChallengeTerms(is_rated=False, days_per_move=USUAL_DAYS)
        made = await self.club.challenges.make(self.account, None, terms, has_code=True)
        self.session.open(f"challenges/{made.id}")


@club_routes.add("join")
async def join(session: Visitor, code: str) -> Flow:
    lobby, account = session.lobby, session.account
    match lobby.follow_link(code, account.network, account):
        case Offer() as offer if offer.host is account:
            return WaitingDialog(session)
        case Challenge() as challenge if challenge.challenger is account:
            return ChallengeDialog(session, challenge)
        case Offer() | Challenge() as waiting:
            return Invitation(session, waiting)
        case OnlineGame() as game if account.identity in game.identities:
            return OnlineTable(session, game)
        case OnlineGame() as game:
            playing = "{} and {} are playing this game.".format(*game.names)
            watch = game_link(session, "watch", game.options.code, "w")
            return StaticFlow(session, Page("The seat is taken", [playing], [watch, _START]))
        case EndedGame() as ended:
            return await FinishedGame.of(session, ended)
        case other:
            return StaticFlow(session, _no_invitation(other))


class Invitation(VisitorFlow):
    def __init__(self, session: Visitor, waiting: Offer | Challenge) -> None:
        super().__init__(session)
        self._waiting = waiting

    def start(self) -> None:
        self.follow(self.lobby.listeners)

    def page(self) -> Page:
        waiting = self._waiting
        if waiting not in (*self.lobby.offers.values(), *self.club.challenges.waiting):
            return _no_invitation(ClosedInvitation(_maker_of(waiting).name))
        facts = [_terms_in_words(waiting), self._obstacle()]
        choices = [Choice("sit down", self._sit_down, "s", words=("accept",), starts_game=True)]
        if self.account.is_guest:
            choices.append(Choice("learn to play first", "tutorial", "t", "five minutes"))
        not_now = Choice("not now", key=BACK.key)
        return Page(_invites_you(waiting), [*filter(None, facts)], choices, back=not_now)

    def _obstacle(self) -> str:
        waiting, maker = self._waiting, _maker_of(self._waiting)
        if _terms_of(waiting).is_rated and self.account.is_guest:
            return f"Guests can only play casual games, so ask {maker.name} for one."
        if isinstance(waiting, Challenge) and not self.club.challenges.can_begin(waiting):
            return f"{maker.name} cannot play now. A live game needs you both here."
        if isinstance(waiting, Offer) and self.lobby.is_unattended(waiting):
            return f"{maker.name} has stepped away. Sit down, and let them know."
        return ""

    async def _sit_down(self) -> None:
        self.session.open_game(await accept(self.lobby, self._waiting, self.account))


class Preview(NamedTuple):
    """What an invitation says to someone who has not logged in."""

    heading: str
    text: str
    is_open: bool = False  # to a guest


def preview_at(lobby: Lobby, address: str, network: str) -> Preview | None:
    """For an open club only. None if the address is not an invitation's."""
    if not address.startswith(_JOIN):
        return None
    try:
        found = lobby.follow_link(address.removeprefix(_JOIN), network)
    except Refused as refusal:
        return Preview("One moment, please", str(refusal))
    if isinstance(found, Offer | Challenge):
        return Preview(_invites_you(found), _terms_in_words(found), not _terms_of(found).is_rated)
    if isinstance(found, OnlineGame | EndedGame):
        return Preview("This invitation has been used", "If the game is yours, log in to see it.")
    return Preview(*_why_not(found))


async def sit_down_at(lobby: Lobby, address: str, network: str, account: Account) -> None:
    """If that fails, the page at the address says why."""
    with suppress(Refused):
        found = lobby.follow_link(address.removeprefix(_JOIN), network)
        if isinstance(found, Offer | Challenge):
            await accept(lobby, found, account)


def _no_invitation(closed: ClosedInvitation | None) -> Page:
    heading, why = _why_not(closed)
    return Page(heading, [why], [_START])


def _why_not(closed: ClosedInvitation | None) -> tuple[str, str]:
    if closed is None:
        why = "It may have been cut short, or be an old one."
        return "This link leads to no game", f"{why} {_ASK_AGAIN}"
    return f"{closed.maker}'s invitation is no longer open", _ASK_AGAIN


def _invites_you(waiting: Offer | Challenge) -> str:
    return f"{_maker_of(waiting).name} invites you to a game of Jambo"


def _terms_in_words(waiting: Offer | Challenge) -> str:
    is_rated, days = _terms_of(waiting)
    kind = "rated" if is_rated else "casual"
    if not days:
        return f"It is a {kind} game, played live in one sitting."
    return (
        f"It is a {kind} game. Move whenever you look in, within {plural(days, 'day')} each time."
    )


def _maker_of(waiting: Offer | Challenge) -> Account:
    return waiting.host if isinstance(waiting, Offer) else waiting.challenger


def _terms_of(waiting: Offer | Challenge) -> ChallengeTerms:
    if isinstance(waiting, Offer):
        return ChallengeTerms(waiting.options.is_rated, 0)
    return waiting.terms
