"""The one dialog that starts a game against a person."""

from contextlib import suppress
from functools import partial
from typing import Literal

from jambo_tui.page import Choice, Option, Page, Refused, Value
from jambo_tui.server.lobby.challenges import DAYS_PER_MOVE, USUAL_DAYS, Challenge, ChallengeTerms
from jambo_tui.server.lobby.lobby import Offer
from jambo_tui.server.pages.challenges import WHOM, challenge_made
from jambo_tui.server.pages.lobby import accept, open_table
from jambo_tui.server.pages.overview import pace_text
from jambo_tui.server.pages.players import PlayerPicker, player_named
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.spans import plural

Opponent = Account | Literal["anyone", "code"]

_MEMBERS_OFFERED = 7
_STAKES = (Value(False, "casual"), Value(True, "rated"))


@club_routes.add("start")
def start(session: Visitor) -> VisitorFlow:
    return StartDialog(session)


@club_routes.add("challenge")
def challenge(session: Visitor, *name: str) -> VisitorFlow:
    return StartDialog(session, player_named(session, name) if name else "anyone")


class StartDialog(VisitorFlow):
    """A live game with nobody in particular opens a table. All else is a challenge, which waits.

    With an `opponent`, it was opened in order to send a challenge, and does not ask whom.
    """

    def __init__(self, session: Visitor, opponent: Opponent | None = None) -> None:
        super().__init__(session)
        self._is_open_choice = opponent is None
        self._members = self.club.overview.opponents(self.account, _MEMBERS_OFFERED)
        only_one = self._members[0] if len(self._members) == 1 else None
        self._opponent: Opponent = opponent or only_one or "anyone"
        self._days = USUAL_DAYS
        self._is_rated: bool | None = None  # until they choose
        self._has_links = self.lobby.web_url() is not None

    def page(self) -> Page:
        verb = "open the table" if self._opens_table else "send it"
        if waiting := self._same_offer():
            name = (waiting.host if isinstance(waiting, Offer) else waiting.challenger).name
            verb, about = f"play {name}", f"{name} already waits for a game like this."
        elif self._opens_table:
            about = "Your table stays open until someone sits down, or you log out."
        elif self._days:
            about = "The challenge waits while you are away. You then move whenever you look in."
        else:
            about = "The challenge waits for a day. It can be accepted while you are online."
        enter_code = partial(self.session.replace, self, "code")
        invite = partial(self.session.replace, self, "invite")
        return Page(
            "Start a game",
            [about] * self.session.ui.is_full_screen,
            [
                *[Choice("invite a friend", invite, "i", "by a link")] * self._has_links,
                Choice("find a player", self._ask_whom, "f", "by name", ("to", "to anyone")),
                Choice("enter a code", enter_code, "c", "that a friend has given you", ("code",)),
            ],
            fields=[self._whom(), self._pace(), self._stakes()],
            submit=Choice(verb, self._send, "s"),
            is_dialog=True,
        )

    @property
    def _opens_table(self) -> bool:
        return self._is_open_choice and not self._days and isinstance(self._opponent, str)

    @property
    def _terms(self) -> ChallengeTerms:
        return ChallengeTerms(self._stakes().current.value, self._days)

    def _same_offer(self) -> Offer | Challenge | None:
        """Or two friends who both take the defaults would each wait for the other."""
        if self._opponent == "code" or not self.session.ui.is_interactive:
            return None
        challenges, account, terms = self.club.challenges, self.account, self._terms
        offers: list[tuple[Account, Offer | Challenge]] = [
            (each.host, each)
            for each in self.lobby.offers_for(account)
            if ChallengeTerms(each.options.is_rated, 0) == terms
        ]
        offers += [
            (each.challenger, each)
            for each in challenges.received_by(account) + challenges.open_to(account)
            if each.terms == terms and challenges.can_begin(each)
        ]
        return next((each for who, each in offers if self._opponent in ("anyone", who)), None)

    def _whom(self) -> Option:
        chosen = [self._opponent] if isinstance(self._opponent, Account) else []
        code = "link" if self._has_links else "code"
        friend_words = "private", "a friend with a code"
        values = [
            Value("anyone", "anyone", "the first to accept"),
            *(
                Value(each, each.name, is_name=True)
                for each in dict.fromkeys([*self._members, *chosen])
            ),
            Value("code", f"a friend with a {code}", "a private game", friend_words),
        ]
        choose = partial(setattr, self, "_opponent")
        about = f"A member, anyone, or a friend to whom you give a {code}."
        if self._opponent == "code":
            about = f"A {code} makes the game private. You get it next."
        question = "Against whom?" * self._is_open_choice
        return Option("against", values, self._opponent, choose, "t", about, question)

    def _pace(self) -> Option:
        values = [
            Value(days, plural(days, "day"), "for each move", (pace_text(days),))
            if days
            else Value(days, "live")
            for days in DAYS_PER_MOVE
        ]
        choose, about = partial(setattr, self, "_days"), "The time for each move."
        return Option("pace", values, self._days, choose, "d", about, "At what pace?")

    def _stakes(self) -> Option:
        players = self.account, self._opponent
        has_guest = any(isinstance(each, Account) and each.is_guest for each in players)
        values = [Value(False, "casual, as guests have no rating")] if has_guest else _STAKES
        choose = partial(setattr, self, "_is_rated")
        about = "A rated game counts for the leaderboard."
        # Whoever follows a link may well come as a guest, and could not accept a rated game.
        is_for_guest = self._opponent == "code" and self._has_links
        is_rated = not is_for_guest if self._is_rated is None else self._is_rated
        return Option("game", values, is_rated, choose, "r", about, "Casual or rated?")

    def _ask_whom(self) -> None:
        choose = partial(setattr, self, "_opponent")
        anyone = Choice("anyone", partial(choose, "anyone"), note="an open challenge")
        self.session.open(PlayerPicker(self.session, WHOM, choose, [anyone]))

    async def _send(self) -> None:
        session, is_private = self.session, self._opponent == "code"
        terms, waiting = self._terms, self._same_offer()
        if waiting is not None:
            with suppress(Refused):  # such as if its maker has too many games
                session.open_game(await accept(self.lobby, waiting, self.account))
                return
        if self._opens_table:
            await open_table(session, is_private, terms.is_rated)
            return
        opponent = self._opponent if isinstance(self._opponent, Account) else None
        made = await self.club.challenges.make(self.account, opponent, terms, is_private)
        if is_private:
            session.open(f"challenges/{made.id}")  # which shows the code
        else:
            session.ui.tell(challenge_made(made))
