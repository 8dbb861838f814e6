"""Challenges: listing, making and answering them."""

import time

from jambo_tui.page import Choice, Column, Listing, Page, Refused, Row, Text
from jambo_tui.progress.wording import rating_in_words
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.challenges import GONE, Challenge, ChallengeTerms
from jambo_tui.server.pages.links import how_to_invite
from jambo_tui.server.pages.overview import pace_text
from jambo_tui.server.pages.players import PlayerPicker
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.game_rows import TableOptions
from jambo_tui.text.spans import concat

MOST_OPEN = 20  # challenges that are listed, and as many tables
WHOM = "Challenge whom?"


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
        rows = [self._row(each) for each in _challenges_for(self.session, MOST_OPEN)]
        listing = Listing(columns, rows, "No challenge is waiting.")
        return Page("Challenges", choices=choices, listing=listing)

    def _row(self, challenge: Challenge) -> Row:
        challenger, opponent = challenge.challenger, challenge.opponent
        if challenger is self.account:
            name, notes = f"yours to {challenge.whom}", []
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
        session.open(PlayerPicker(session, WHOM, lambda it: session.open(f"challenge/{it.name}")))


class ChallengeDialog(VisitorFlow):
    def __init__(self, session: Visitor, challenge: Challenge) -> None:
        super().__init__(session)
        self._challenge = challenge
        self._facts: list[Text] = [challenge_summary(challenge, self.account)]
        if challenge.code and challenge.challenger is self.account:
            self._facts += how_to_invite(self.lobby, challenge.code)
            self.address = f"join/{challenge.code}"  # which leads to the game, once it has begun
        rating = self.club.standings.rating_of(challenge.challenger)
        if rating and challenge.challenger is not self.account:
            self._facts.append(concat("Their rating is ", rating_in_words(rating), "."))

    def page(self) -> Page:
        challenge = self._challenge
        if challenge.challenger is self.account:
            choices = [Choice("withdraw", self._withdraw, "x")]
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


def terms_text(terms: ChallengeTerms | TableOptions) -> str:
    return f"{'rated' if terms.is_rated else 'casual'}, {pace_text(terms.days_per_move)}"


def challenge_summary(challenge: Challenge, viewer: Account) -> str:
    if challenge.challenger is viewer:
        who = f"You challenge {challenge.whom}"
    else:
        whom = "you" if challenge.opponent or challenge.code else "anyone"
        who = f"{challenge.challenger.name} challenges {whom}"
    left = duration(challenge.expires_at - time.time())
    return f"{who}: {terms_text(challenge.terms)}. It expires in {left}."


def challenge_made(challenge: Challenge) -> str:
    return f"Your {challenge.title} waits for {duration(challenge.expires_at - time.time())}."


def _challenges_for(session: Visitor, most_open: int | None = None) -> list[Challenge]:
    waiting, account = session.lobby.club.challenges, session.account
    own = waiting.received_by(account) + waiting.made_by(account)
    return own + waiting.open_to(account)[:most_open]
