"""The lobby: who is online, and the tables and challenges to open, join and watch."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from jambo_tui.page import Action, Choice, Column, Listing, Page, Refused, Row, TextInput, Verbatim
from jambo_tui.progress import daily
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.challenges import Challenge
from jambo_tui.server.lobby.lobby import Offer
from jambo_tui.server.lobby.messages import Unread
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.pages.challenges import terms_text
from jambo_tui.server.pages.standings import points
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.spans import COMMA_DOT, Span, Spans, concat, in_words, plural

_NAMES_TOLD = 5
_CLUB = (
    Choice("your games", "games", "g", words=("games",)),
    Choice("challenges", "challenges", note="yours, and those that you can accept"),
    Choice("who is here", "here"),
    Choice("find a player", "players", "f", "to challenge or block"),
    Choice("profile", "profile", "i", "your own"),
    Choice("top players", "top", "t", "the leaderboard"),
    Choice("results", "results", "d", "of today's deal, on this server"),
    Choice("account", "account", "a", "your keys and your code"),
    Choice("how it works", "lobby-help", "question_mark"),
)


class Tile(NamedTuple):
    """A table, a challenge or a message, as the lobby lists it."""

    item: object  # what it stands for
    choice: Choice
    style: str
    title: Spans
    state: Span = ("", "")
    note: str = ""
    awaits_you: bool = False


class RankingLine(NamedTuple):
    place: int
    identity: str
    name: str
    figure: Span


@club_routes.add("lobby")
class LobbyFlow(VisitorFlow):
    activity = "in the lobby"

    def __init__(self, session: Visitor) -> None:
        super().__init__(session)
        self.tiles: list[Tile] = []
        self._company = ""  # as on arrival, or each coming and going would be read out
        self._game_left = self.lobby.game_of(self.account)  # which they have stepped away from

    async def load(self) -> None:
        others = [each.name for each in self.lobby.activities if each is not self.account]
        more = f" and {len(others) - _NAMES_TOLD} more" * (len(others) > _NAMES_TOLD)
        names = ", ".join(others[:_NAMES_TOLD])
        self._company = f"Also here: {names}{more}" if others else "Nobody else is here."
        self.tiles = self._list_tiles()

    def start(self) -> None:
        self.session.tell_notices()

    def update(self) -> None:
        game = self.lobby.game_of(self.account)
        # In lines, the next thing that they type would be taken for a move.
        if (
            game not in (None, self._game_left)
            and self.is_on_top
            and self.session.ui.is_full_screen
        ):
            self._game_left = game
            self.session.interrupt(partial(_go_to_live_game, self.session))
        self.session.tell_notices()
        self.tiles = self._list_tiles()

    def page(self) -> Page:
        guest = ", a guest" if self.account.is_guest else ""
        rows = [
            Row(each.item, [each.title], [each.choice], summary=_summary_of(each))
            for each in self.tiles
        ]
        return Page(
            [("Lobby", ""), (COMMA_DOT, "muted"), (f"{self.account.name}{guest}", "muted")],
            [self._company],
            [*self.actions, *_CLUB],
            Listing([Column("Table")], rows, "No table is open."),
            shortcuts=[
                Choice("first table", self._join_first, "j"),
                Choice("first game", self._watch_first, "w"),
            ],
        )

    @property
    def actions(self) -> list[Choice]:
        code = Choice("enter a code", "code", "c", "join or return", ("code",))
        challenge = Choice("challenge", "challenge", "n", "slow or rated")
        return [*hosting_choices(self.session), code, challenge]

    @property
    def players(self) -> list[Account]:
        return players_here(self.session)

    def describe(self, player: Account) -> Spans:
        activity, is_free = activity_of(self.session, player)
        is_you = player is self.account
        return [
            ("● ", "good" if is_free else "faint"),
            (player.name, "primary strong" if is_you else "strong"),
            (" (guest)" if player.is_guest else "", "muted"),
            *self._rating_of(player),
            (f"  {'you' if is_you else activity}", "muted"),
        ]

    def top_players(self, most: int) -> list[RankingLine]:
        return [
            RankingLine(row.place, row.identity, row.name, (points(row.rating), "gold"))
            for row in self.club.standings.leaderboard(most, self.account)
        ]

    def daily_results(self, most: int) -> list[RankingLine]:
        lines = []
        for row in self.club.standings.daily_results(daily.today(), most, self.account):
            verb = "won" if row.won else "lost"
            figure = f"{verb} {row.gold[0]} to {row.gold[1]}" if row.gold else verb
            style = "good" if row.won else "muted"
            lines.append(RankingLine(row.place, row.identity, row.name, (figure, style)))
        return lines

    def _list_tiles(self) -> list[Tile]:
        """What waits for this visitor comes first, and then what they can join."""
        lobby, account, challenges = self.lobby, self.account, self.club.challenges
        own = lobby.game_of(account)
        games = [each for each in lobby.games.live.values() if not each.options.is_private]
        return [
            *map(self._game_tile, filter(None, [own])),
            *map(self._offer_tile, filter(None, [lobby.offer_of(account)])),
            *self._slow_games_tile(),
            *map(self._challenge_tile, challenges.received_by(account)),
            *map(self._message_tile, self.club.messages.unread(account)),
            *map(self._offer_tile, lobby.offers_for(account)),
            *map(self._challenge_tile, challenges.made_by(account) + challenges.open_to(account)),
            *(self._game_tile(game) for game in games if game is not own),
        ]

    def _game_tile(self, game: OnlineGame) -> Tile:
        is_own = self.account.identity in game.identities
        go = partial(self.session.open_game, game)
        choice = Choice("back to your game" if is_own else "watch", go)
        title = [(" against ".join(game.names), "strong")]
        return Tile(game, choice, "secondary", title, awaits_you=is_own)

    def _offer_tile(self, offer: Offer) -> Tile:
        is_own = offer.host is self.account
        choice = Choice("yours" if is_own else "join", partial(_sit_at, self.session, offer))
        state, terms = ("wants an opponent", "good"), concat("casual", COMMA_DOT, "live")
        return Tile(offer, choice, "tea", self._name_of(offer.host), state, terms)

    def _slow_games_tile(self) -> list[Tile]:
        """They share one."""
        games = [each for each in self.lobby.games.summaries(self.account) if not each.is_live]
        if not games:
            return []
        waiting = sum(game.is_your_move for game in games)
        state = (f"your move in {waiting}", "accent strong") if waiting else ("not your move", "")
        style, note = "accent" if waiting else "wood", plural(len(games), "slow game")
        title = [("Your games", "strong")]
        return [Tile("games", Choice("go", "games"), style, title, state, note, waiting > 0)]

    def _message_tile(self, unread: Unread) -> Tile:
        choice, name = (
            Choice("read", f"messages/{unread.sender.name}"),
            self._name_of(unread.sender),
        )
        return Tile(unread, choice, "accent", name, ("has written", "accent"), unread.latest, True)

    def _challenge_tile(self, challenge: Challenge) -> Tile:
        title, opponent = self._name_of(challenge.challenger), challenge.opponent
        if challenge.challenger is self.account:
            title, whom = [("You challenge", "")], opponent.name if opponent else "anyone"
            verb, style, state = "yours", "wood", (whom, "strong")
        elif opponent is not None:
            verb, style, state = "answer", "accent", ("challenges you", "accent strong")
        elif self.club.challenges.can_begin(challenge):
            verb, style, state = "accept", "silk", ("challenges anyone", "good")
        else:
            verb, style, state = "look", "faint", ("cannot play now", "muted")
        choice = Choice(verb, f"challenges/{challenge.id}")
        terms = terms_text(challenge.terms, COMMA_DOT)
        return Tile(challenge, choice, style, title, state, terms, opponent is self.account)

    def _name_of(self, player: Account) -> Spans:
        return [(player.name, "strong"), *self._rating_of(player)]

    def _rating_of(self, player: Account) -> Spans:
        rating = self.club.standings.rating_of(player)
        return [(f" {points(rating)}", "gold")] if rating else []

    async def _join_first(self) -> None:
        if (game := self.lobby.game_of(self.account)) is not None:
            self.session.open_game(game)
        else:
            await _sit_at(self.session, _open_tables(self.session)[0])

    def _watch_first(self) -> None:
        games = (each.item for each in self.tiles if isinstance(each.item, OnlineGame))
        if (game := next(games, None)) is None:
            raise Refused("No game is under way.")
        self.session.open_game(game)


def _summary_of(tile: Tile) -> str:
    parts = tile.state[0], in_words(tile.note), tile.choice.label
    return "; ".join(filter(None, parts))


@club_routes.add("here")
class WhoIsHere(VisitorFlow):
    def page(self) -> Page:
        rows = [
            Row(each, [each.name, activity], [Choice("see the profile", address)], summary=activity)
            for each in players_here(self.session)
            for activity, address in [(activity_of(self.session, each)[0], f"players/{each.name}")]
        ]
        return Page("Who is here", listing=Listing([Column("Player"), Column("Now")], rows))


def players_here(session: Visitor) -> list[Account]:
    others = (each for each in session.lobby.activities if each is not session.account)
    return [session.account, *others]


def activity_of(session: Visitor, player: Account) -> tuple[str, bool]:
    """What they are doing, and whether they are free for a game."""
    if session.lobby.offer_of(player) is not None:
        return "waiting at a table", True
    activity = session.lobby.activities.get(player, "")
    return activity, activity == LobbyFlow.activity


@club_routes.add("lobby-help")
class LobbyHelp(VisitorFlow):
    def page(self) -> Page:
        limits = self.lobby.limits
        facts = [
            "Open a table and wait, or join one. A private table is not listed: its code lets "
            "a friend sit down, and others watch. Watchers see neither hand.",
            "",
            "A challenge waits even while you are away. It can be for a rated game, or for a slow "
            "one with days for each move. Find a player to challenge, mute or block them.",
            "",
            "If your connection drops, connect again and you are back in your seat. A guest needs "
            "their code for that, and gets a new one under Account.",
            "",
            f"You may claim the game once your opponent has been away for "
            f"{duration(limits.absence_seconds)}, or has spent {duration(limits.stall_seconds)} "
            "on one move.",
        ]
        return Page("Playing a person", facts, is_dialog=True)


@club_routes.add("tables")
class OpenTables(VisitorFlow):
    def __init__(self, session: Visitor) -> None:
        super().__init__(session)
        self._offers = _open_tables(session)

    def page(self) -> Page:
        choices = [
            Choice(each.host.name, partial(_sit_at, self.session, each), is_name=True)
            for each in self._offers
        ]
        return Page("Whose table?", choices=choices, is_dialog=True)


@club_routes.add("waiting")
class WaitingDialog(VisitorFlow):
    """Going back closes the table. Its host can also leave it open, and play meanwhile."""

    def __init__(self, session: Visitor) -> None:
        super().__init__(session)
        if (offer := self.lobby.offer_of(self.account)) is None:
            raise Refused("You have no open table.")
        self._options = offer.options

    def start(self) -> None:
        self.follow(self.lobby.games.listeners)
        self.changed()

    def update(self) -> None:
        if self.lobby.game_of(self.account) is not None:
            self.session.interrupt(partial(_go_to_live_game, self.session))

    def page(self) -> Page:
        if self._options.is_private:
            how = "Tell your friend its code, which they enter in the lobby:"
        else:
            how = "Anyone in the lobby may sit down, or use its code:"
        facts = [how, Verbatim(" ".join(self._options.code)), "Waiting for an opponent."]
        stays = "Your table stays open. You are told when someone sits down."
        tell = partial(self.session.ui.tell, stays)
        keep = Choice("keep it open", tell, "k", "and play an AI meanwhile")
        withdraw = partial(self.lobby.withdraw_offer, self.account)
        close = Choice("close the table", withdraw, "q,escape", words=("menu",))
        return Page("Your table is open", facts, [keep], back=close, is_dialog=True)


@club_routes.add("code")
class CodeDialog(VisitorFlow):
    def page(self) -> Page:
        facts = [
            "A table's code lets you join it, or watch its game.",
            "Your own code brings you back to your games.",
        ]
        question = "Which code? An empty line goes back."
        prompt = TextInput("go", self._follow, question, placeholder="such as K7M2X")
        return Page("Enter a code", facts, prompt=prompt, is_dialog=True)

    async def _follow(self, code: str) -> None:
        session = self.session
        match self.lobby.find(code, self.account) if code.strip() else None:
            case Offer() as offer:
                await _sit_at(session, offer)
            case OnlineGame() as game:
                session.open_game(game)
            case Account() as player:
                session.code_hash_given = player.code_hash
                session.ui.exit()


def hosting_choices(session: Visitor) -> list[Choice]:
    def host(is_private: bool) -> Action:
        return partial(_open_table, session, is_private)

    return [
        Choice("open a table", host(is_private=False), "o", "live and casual", ("open",)),
        Choice("private table", host(is_private=True), "p", "for a friend", ("private",)),
    ]


async def _open_table(session: Visitor, is_private: bool) -> None:
    await session.lobby.offer(session.account, is_private)
    session.open("waiting")


def _open_tables(session: Visitor) -> Sequence[Offer]:
    if not (offers := session.lobby.offers_for(session.account)):
        raise Refused("No table is open. You can open one.")
    return offers


async def _sit_at(session: Visitor, offer: Offer) -> None:
    if offer.host is session.account:
        session.open("waiting")
    else:
        session.open_game(await session.lobby.accept(offer, session.account))


def _go_to_live_game(session: Visitor) -> None:
    if (game := session.lobby.game_of(session.account)) is not None:
        session.open_game(game)
