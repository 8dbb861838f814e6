"""Challenges: listing, making and answering them."""

import time
from functools import partial

from jambo_tui.page import Choice, Column, Listing, Option, Page, Refused, Row, Text, Value
from jambo_tui.progress.wording import rating_in_words
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.challenges import DAYS_PER_MOVE, GONE, Challenge, ChallengeTerms
from jambo_tui.server.pages.players import PlayerPicker, player_named
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.text.spans import concat, plural

_MOST_OPEN = 20  # that are listed
_WHOM = "Challenge whom?"
_STAKES = (Value(False, "casual"), Value(True, "rated"))


@club_routes.add("challenges")
def challenges(session: Visitor, number: str | None = None) -> VisitorFlow:
    if number is None:
        return ChallengeList(session)
    for each in _challenges_for(session):
        if str(each.id) == number:
            return ChallengeDialog(session, each)
    raise Refused(GONE)


class ChallengeList(VisitorFlow):
    def start(self) -> None:
        self.follow(self.club.challenges.listeners)

    def page(self) -> Page:
        choices = [
            Choice("challenge anyone", "challenge", "n"),
            Choice("challenge by name", self._ask_whom, "f"),
        ]
        columns = [Column("Challenge"), Column("Game"), Column("")]
        rows = [self._row(each) for each in _challenges_for(self.session, _MOST_OPEN)]
        listing = Listing(columns, rows, "No challenge is waiting.")
        return Page("Challenges", choices=choices, listing=listing)

    def _row(self, challenge: Challenge) -> Row:
        challenger, opponent = challenge.challenger, challenge.opponent
        if challenger is self.account:
            name, notes = f"yours to {opponent.name if opponent else 'anyone'}", []
        else:
            name, notes = f"from {challenger.name}", ["for you" if opponent else "open"]
            if rating := self.club.standings.rating_of(challenger):
                notes.append(f"their rating is {rating.points}")
            if not self.club.challenges.can_begin(challenge):
                notes.append("they cannot play now")
        terms, choice = terms_text(challenge.terms), Choice("open", f"challenges/{challenge.id}")
        cells: list[Text] = [name, terms, [(", ".join(notes), "muted")]]
        return Row(challenge, cells, [choice], summary=", ".join([terms, *notes]))

    def _ask_whom(self) -> None:
        session = self.session
        session.open(PlayerPicker(session, _WHOM, lambda it: session.open(f"challenge/{it.name}")))


class ChallengeDialog(VisitorFlow):
    def __init__(self, session: Visitor, challenge: Challenge) -> None:
        super().__init__(session)
        self._challenge = challenge
        self._facts = [challenge_summary(challenge, self.account)]
        rating = self.club.standings.rating_of(challenge.challenger)
        if rating and challenge.challenger is not self.account:
            self._facts.append(concat("Their rating is ", rating_in_words(rating), "."))

    def page(self) -> Page:
        challenge = self._challenge
        if challenge.challenger is self.account:
            choices = [Choice("withdraw", self._withdraw, "w")]
        else:
            note = "" if self.club.challenges.can_begin(challenge) else "they cannot play now"
            profile = f"players/{challenge.challenger.name}"
            choices = [
                Choice("accept", self._accept, "a", note),
                *[Choice("decline", self._decline, "d")] * (challenge.opponent is not None),
                Choice("their profile", profile, "p", "their games; block them"),
            ]
        return Page("Challenge", self._facts, choices, is_dialog=True)

    async def _accept(self) -> None:
        game = await self.club.challenges.accept(self._challenge, self.account)
        self.session.open_game(game)

    async def _decline(self) -> None:
        await self.club.challenges.decline(self._challenge, self.account)
        self.session.ui.tell("Challenge declined.")

    async def _withdraw(self) -> None:
        await self.club.challenges.withdraw(self._challenge, self.account)
        self.session.ui.tell("Challenge withdrawn.")


@club_routes.add("challenge")
class ChallengeForm(VisitorFlow):
    def __init__(self, session: Visitor, *name: str) -> None:
        super().__init__(session)
        self._opponent = player_named(session, name) if name else None
        self._days = DAYS_PER_MOVE[0]
        self._is_rated = False

    def page(self) -> Page:
        facts = [
            "A challenge waits while you are away. A slow game gives you days for each move. "
            "A live one can start only while you are both online."
        ]
        name = self._opponent.name if self._opponent else "anyone"
        return Page(
            "New challenge",
            facts,
            [Choice(f"to {name}", self._ask_whom, "t", "choose a player")],
            fields=[self._pace(), self._stakes()],
            submit=Choice("send it", self._send, "s"),
            is_dialog=True,
        )

    def _pace(self) -> Option:
        values = [
            Value(days, plural(days, "day"), "for each move", (_pace_text(days),))
            if days
            else Value(days, "live")
            for days in DAYS_PER_MOVE
        ]
        choose = partial(setattr, self, "_days")
        return Option("pace", values, self._days, choose, "d", question="At what pace?")

    def _stakes(self) -> Option:
        has_guest = any(each and each.is_guest for each in (self.account, self._opponent))
        values = [Value(False, "casual, as guests have no rating")] if has_guest else _STAKES
        choose = partial(setattr, self, "_is_rated")
        return Option("game", values, self._is_rated, choose, "r", question="Casual or rated?")

    def _ask_whom(self) -> None:
        choose = partial(setattr, self, "_opponent")
        anyone = Choice("anyone", partial(choose, None), note="an open challenge")
        self.session.open(PlayerPicker(self.session, _WHOM, choose, [anyone]))

    async def _send(self) -> None:
        terms = ChallengeTerms(self._stakes().current.value, self._days)
        challenge = await self.club.challenges.make(self.account, self._opponent, terms)
        self.session.ui.tell(challenge_made(challenge))


def terms_text(terms: ChallengeTerms, separator: str = ", ") -> str:
    return concat(
        "rated" if terms.is_rated else "casual", separator, _pace_text(terms.days_per_move)
    )


def challenge_summary(challenge: Challenge, viewer: Account) -> str:
    if challenge.challenger is viewer:
        who = f"You challenge {challenge.opponent.name if challenge.opponent else 'anyone'}"
    else:
        who = f"{challenge.challenger.name} challenges {'you' if challenge.opponent else 'anyone'}"
    left = duration(challenge.expires_at - time.time())
    return f"{who}: {terms_text(challenge.terms)}. It expires in {left}."


def challenge_made(challenge: Challenge) -> str:
    return f"Your {challenge.title} waits for {duration(challenge.expires_at - time.time())}."


def _pace_text(days_per_move: int) -> str:
    return f"{plural(days_per_move, 'day')} a move" if days_per_move else "live"


def _challenges_for(session: Visitor, most_open: int | None = None) -> list[Challenge]:
    waiting, account = session.lobby.club.challenges, session.account
    own = waiting.received_by(account) + waiting.made_by(account)
    return own + waiting.open_to(account)[:most_open]
