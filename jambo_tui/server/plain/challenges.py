"""Making and answering challenges, in lines."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from jambo_tui.plain.app import BACK
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.dialogue import Dialogue
from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.challenges import DAYS_PER_MOVE, Challenge
from jambo_tui.server.lobby.club.club import Club
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.plain.players import choose_player
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club.challenge_rows import ChallengeTerms

Step = Callable[[], Awaitable[OnlineGame | None]]

_MOST_OPEN = 20  # that are read out


@dataclass
class ChallengeMenu:
    dialogue: Dialogue
    club: Club
    account: Account
    wait_on_trades: bool

    def summary(self) -> str:
        challenges = self.club.challenges
        counts = (
            (len(challenges.received_by(self.account)), "for you"),
            (len(challenges.open_to(self.account)), "open"),
            (len(challenges.made_by(self.account)), "of yours"),
        )
        told = ", ".join(f"{count} {kind}" for count, kind in counts if count)
        return told or "they wait while you are away"

    async def run(self) -> OnlineGame | None:
        """Returns the game, if one has begun."""
        challenges, account = self.club.challenges, self.account
        choices: list[ListedChoice[Step]] = [
            ListedChoice("challenge anyone", partial(self.make, None)),
            ListedChoice("challenge by name", self._make_by_name),
        ]
        for each in (
            *challenges.received_by(account),
            *challenges.made_by(account),
            *challenges.open_to(account)[:_MOST_OPEN],
        ):
            answer = partial(self._answer, each)
            choices.append(ListedChoice(self._label(each), answer, self._detail(each)))
        step = await self.dialogue.choose("Challenges.", [*choices, BACK])
        return await step() if step else None

    async def make(self, opponent: Account | None) -> None:
        paces = [ListedChoice(wording.pace(days), days) for days in DAYS_PER_MOVE]
        if (days := await self.dialogue.choose("At what pace?", [*paces, BACK])) is None:
            return
        is_rated: bool | None = False
        if not any(each and each.guest_code for each in (self.account, opponent)):
            stakes = [ListedChoice("casual", False), ListedChoice("rated", True)]
            is_rated = await self.dialogue.choose("Casual or rated?", [*stakes, BACK])
        if is_rated is not None:
            terms = ChallengeTerms(is_rated, days, self.wait_on_trades)
            challenge = await self.club.challenges.make(self.account, opponent, terms)
            self.dialogue.say(wording.challenge_made(challenge))

    async def _make_by_name(self) -> None:
        if opponent := await choose_player(self.dialogue, self.club, self.account):
            await self.make(opponent)

    def _label(self, challenge: Challenge) -> str:
        if challenge.challenger is self.account:
            return f"yours to {challenge.opponent.name if challenge.opponent else 'anyone'}"
        return f"from {challenge.challenger.name}"

    def _detail(self, challenge: Challenge) -> str:
        terms = wording.terms(challenge.terms)
        if challenge.challenger is self.account:
            return terms
        rating = self.club.standings.rating_of(challenge.challenger)
        facts = (
            "for you" if challenge.opponent else "open",
            terms,
            f"their rating is {rating.points}" if rating else "",
            "" if self.club.challenges.can_begin(challenge) else "they cannot play now",
        )
        return ", ".join(filter(None, facts))

    async def _answer(self, challenge: Challenge) -> OnlineGame | None:
        challenges, account = self.club.challenges, self.account
        answers = ["withdraw"] if challenge.challenger is account else ["accept"]
        answers += ["decline"] * (challenge.opponent is account)
        choices = [*(ListedChoice(answer, answer) for answer in answers), BACK]
        match await self.dialogue.choose(wording.challenge_summary(challenge, account), choices):
            case "accept":
                return await challenges.accept(challenge, account, self.wait_on_trades)
            case "decline":
                await challenges.decline(challenge, account)
                self.dialogue.say(wording.DECLINED)
            case "withdraw":
                await challenges.withdraw(challenge, account)
                self.dialogue.say(wording.WITHDRAWN)
        return None
