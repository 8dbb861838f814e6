"""What the lobby's grid lists for a visitor, and what is written on each tile."""

from collections.abc import Sequence
from typing import NamedTuple

from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.challenges import Challenge
from jambo_tui.server.lobby.club.messages import Unread
from jambo_tui.server.lobby.lobby import Lobby, Offer
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.spans import Spans, cut, plural

_RATED_NAME = 16  # the narrowest tile has room for so much of it, and a rating


class SlowGames(NamedTuple):
    """A visitor's games over days, which share one tile."""

    total: int
    awaiting: int


Tile = Offer | OnlineGame | SlowGames | Challenge | Unread


class TileLabel(NamedTuple):
    stripe: str  # the style of its awning
    verb: str
    lines: Sequence[Spans] = ()


def tiles_for(lobby: Lobby, account: Account) -> list[Tile]:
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


def first_to_mark(tiles: Sequence[Tile], account: Account) -> Tile | None:
    """The first that waits for this visitor."""
    for tile in tiles:
        match tile:
            case OnlineGame() if account.identity in tile.identities:
                return tile
            case SlowGames() if tile.awaiting:
                return tile
            case Challenge() if tile.opponent is account:
                return tile
            case Unread():
                return tile
    return None


def label_of(tile: Tile, lobby: Lobby, account: Account) -> TileLabel:
    match tile:
        case OnlineGame():
            is_own = account.identity in tile.identities
            return TileLabel("secondary", "Back to your game" if is_own else "Watch")
        case Offer(host):
            lines = (
                _name(host, lobby),
                [("wants an opponent", "good")],
                [("casual · live", "muted")],
            )
            return TileLabel("tea", "Yours" if host is account else "Join", lines)
        case SlowGames(total, awaiting):
            state = (
                (f"your move in {awaiting}", "accent strong") if awaiting else ("not your move", "")
            )
            heading, note = [("g", "key"), (" Your games", "strong")], plural(total, "slow game")
            return TileLabel(
                "accent" if awaiting else "wood", "Go", (heading, [state], [(note, "muted")])
            )
        case Unread(sender, latest):
            lines = _name(sender, lobby), [("has written", "accent")], [(latest, "muted")]
            return TileLabel("accent", "Read", lines)
        case Challenge():
            return _challenge_label(tile, lobby, account)


def _challenge_label(challenge: Challenge, lobby: Lobby, account: Account) -> TileLabel:
    terms = [(wording.terms(challenge.terms, " · "), "muted")]
    if challenge.challenger is account:
        whom = challenge.opponent.name if challenge.opponent else "anyone"
        return TileLabel("wood", "Yours", ([("You challenge", "")], [(whom, "strong")], terms))
    name = _name(challenge.challenger, lobby)
    if challenge.opponent is not None:
        return TileLabel("accent", "Answer", (name, [("challenges you", "accent strong")], terms))
    if lobby.club.challenges.can_begin(challenge):
        return TileLabel("silk", "Accept", (name, [("challenges anyone", "good")], terms))
    return TileLabel("faint", "Look", (name, [("cannot play now", "muted")], terms))


def _name(player: Account, lobby: Lobby) -> Spans:
    rating = wording.points(lobby.club.standings.rating_of(player))
    return [
        (cut(player.name, _RATED_NAME) if rating else player.name, "strong"),
        (rating and f" {rating}", "gold"),
    ]
