"""What the lobby's grid lists for a visitor, and what is written on each booth."""

from collections.abc import Sequence
from typing import NamedTuple

from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.challenges import Challenge
from jambo_tui.server.lobby.club.messages import Unread
from jambo_tui.server.lobby.lobby import Lobby, Offer
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.spans import Spans, cut

_RATED_NAME = 16  # the narrowest booth has room for so much of it, and a rating


class SlowGames(NamedTuple):
    """A visitor's games over days, which share one booth."""

    total: int
    awaiting: int


Booth = Offer | OnlineGame | SlowGames | Challenge | Unread


class Sign(NamedTuple):
    stripe: str  # the style of its awning
    verb: str
    lines: Sequence[Spans] = ()


def booths_for(lobby: Lobby, account: Account) -> list[Booth]:
    """What waits for this visitor comes first, and then what they can join."""
    challenges, own = lobby.club.challenges, lobby.game_of(account)
    games = [each for each in lobby.games.live.values() if not each.options.is_private]
    slow = [each.is_your_move for each in lobby.games.summaries(account) if not each.is_live]
    return [
        *filter(None, [own, lobby.offer_of(account)]),
        *([SlowGames(len(slow), sum(slow))] if slow else []),
        *challenges.received_by(account),
        *lobby.club.messages.unread(account),
        *lobby.offers_for(account),
        *challenges.made_by(account),
        *challenges.open_to(account),
        *(game for game in games if game is not own),
    ]


def first_to_mark(booths: Sequence[Booth], account: Account) -> Booth | None:
    """The first that waits for this visitor."""
    for booth in booths:
        match booth:
            case OnlineGame() if account.identity in booth.identities:
                return booth
            case SlowGames() if booth.awaiting:
                return booth
            case Challenge() if booth.opponent is account:
                return booth
            case Unread():
                return booth
    return None


def sign_of(booth: Booth, lobby: Lobby, account: Account) -> Sign:
    match booth:
        case OnlineGame():
            is_own = account.identity in booth.identities
            return Sign("secondary", "Back to your game" if is_own else "Watch")
        case Offer(host):
            lines = (
                _name(host, lobby),
                [("wants an opponent", "good")],
                [("casual · live", "muted")],
            )
            return Sign("tea", "Yours" if host is account else "Join", lines)
        case SlowGames(total, awaiting):
            state = (
                (f"your move in {awaiting}", "accent strong") if awaiting else ("none to move", "")
            )
            heading, note = [("g", "key"), (" Your games", "strong")], f"{total} over days"
            return Sign(
                "accent" if awaiting else "wood", "Go", (heading, [state], [(note, "muted")])
            )
        case Unread(sender, latest):
            lines = _name(sender, lobby), [("has written", "accent")], [(latest, "muted")]
            return Sign("accent", "Read", lines)
        case Challenge():
            return _challenge_sign(booth, lobby, account)


def _challenge_sign(challenge: Challenge, lobby: Lobby, account: Account) -> Sign:
    terms = [(wording.terms(challenge.terms, " · "), "muted")]
    if challenge.challenger is account:
        whom = challenge.opponent.name if challenge.opponent else "anyone"
        return Sign("wood", "Yours", ([("You challenge", "")], [(whom, "strong")], terms))
    name = _name(challenge.challenger, lobby)
    if challenge.opponent is not None:
        return Sign("accent", "Answer", (name, [("challenges you", "accent strong")], terms))
    if lobby.club.challenges.can_begin(challenge):
        return Sign("silk", "Accept", (name, [("challenges anyone", "good")], terms))
    return Sign("faint", "Look", (name, [("cannot play now", "muted")], terms))


def _name(player: Account, lobby: Lobby) -> Spans:
    rating = wording.points(lobby.club.standings.rating_of(player))
    return [
        (cut(player.name, _RATED_NAME) if rating else player.name, "strong"),
        (rating and f" {rating}", "gold"),
    ]
