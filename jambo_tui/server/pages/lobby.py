"""Tables for live games, the dialog that takes a code, and how playing a person works."""

from collections.abc import Sequence
from functools import partial

from jambo_tui.page import Choice, Page, Refused, TextInput
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.challenges import Challenge
from jambo_tui.server.lobby.lobby import Lobby, Offer
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.pages.challenges import ChallengeDialog
from jambo_tui.server.pages.links import how_to_invite
from jambo_tui.server.pages.overview import FinishedGame
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.overview_rows import EndedGame
from jambo_tui.text.spans import keyed


@club_routes.add("lobby-help")
class LobbyHelp(VisitorFlow):
    def page(self) -> Page:
        limits = self.lobby.limits
        code = "link" if self.lobby.web_url() else "code"
        facts = [
            f"Start a game against a member, anyone, or a friend to whom you give a {code}. A game "
            f"with a {code} is private. Others may watch the rest, but see neither hand.",
            "",
            "A challenge waits even while you are away. A player's profile lets you challenge, "
            "mute or block them.",
            "",
            keyed(
                "If your connection drops, connect again and you are back in your seat. Without a "
                "key you need your code for that. Account gives you a new one.",
                "If your connection drops or your screen locks, come back to this page and you are "
                "in your seat again.",
            ),
            "",
            f"In a live game you have {duration(limits.stall_seconds)} for a move, and may be away "
            f"for {duration(limits.absence_seconds)}. After that, a rated game is lost, and a "
            "casual one can be claimed. If you must go, propose to go on over days. For games "
            "over days, you can take a holiday under Account.",
        ]
        return Page("Playing a person", facts, is_dialog=True)


@club_routes.add("tables")
class OpenTables(VisitorFlow):
    def __init__(self, session: Visitor) -> None:
        super().__init__(session)
        self._offers = open_tables(session)

    def page(self) -> Page:
        choices = [
            Choice(each.host.name, partial(sit_at, self.session, each), is_name=True)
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
        self.address = f"join/{offer.options.code}"  # which leads to the game, once it has begun

    def start(self) -> None:
        self.follow(self.lobby.games.listeners)
        self.changed()

    def update(self) -> None:
        if self.lobby.game_of(self.account) is not None:
            self.session.interrupt(partial(go_to_live_game, self.session))

    def page(self) -> Page:
        how = how_to_invite(self.lobby, self._options.code, self._options.is_private)
        facts = [*how, "Waiting for an opponent."]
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
            "A game's code lets you join it, watch it or replay it.",
            "Your own code brings you back to your games.",
        ]
        question = "Which code? An empty line goes back."
        prompt = TextInput("go", self._follow, question, placeholder="such as K7M2X")
        return Page("Enter a code", facts, prompt=prompt, is_dialog=True)

    async def _follow(self, code: str) -> None:
        session = self.session
        match self.lobby.find(code, self.account) if code.strip() else None:
            case Offer() as offer:
                await sit_at(session, offer)
            case Challenge() as challenge:
                session.open(ChallengeDialog(session, challenge))
            case EndedGame() as ended:
                session.open(await FinishedGame.of(session, ended))
            case OnlineGame() as game:
                session.open_game(game)
            case Account() as player:
                session.code_hash_given = player.code_hash
                session.ui.exit()


async def open_table(session: Visitor, is_private: bool, is_rated: bool = False) -> None:
    await session.lobby.offer(session.account, is_private, is_rated)
    session.open("waiting")


def open_tables(session: Visitor) -> Sequence[Offer]:
    if not (offers := session.lobby.offers_for(session.account)):
        raise Refused("No table is open. You can open one.")
    return offers


async def sit_at(session: Visitor, offer: Offer) -> None:
    if offer.host is session.account:
        session.open("waiting")
    else:
        session.open_game(await session.lobby.accept(offer, session.account))


async def accept(lobby: Lobby, waiting: Offer | Challenge, account: Account) -> OnlineGame:
    if isinstance(waiting, Offer):
        return await lobby.accept(waiting, account)
    return await lobby.club.challenges.accept(waiting, account)


def go_to_live_game(session: Visitor) -> None:
    if (game := session.lobby.game_of(session.account)) is not None:
        session.open_game(game)
