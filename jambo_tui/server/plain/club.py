"""The leaderboard, the day's results, profiles and messages, in lines."""

from collections.abc import Awaitable, Callable
from functools import partial

from jambo_tui.plain.app import BACK, Activity
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.dialogue import Dialogue
from jambo_tui.progress import daily
from jambo_tui.progress.wording import long_date
from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.club import Club
from jambo_tui.server.plain.players import choose_player
from jambo_tui.server.plain.talk import PlainTalk
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club.restriction_rows import Restriction
from jambo_tui.text.spans import plural

MakeChallenge = Callable[[Account], Awaitable[None]]

_READ_OUT = 10  # rows of a list


class ClubMenu:
    def __init__(self, dialogue: Dialogue, club: Club, account: Account) -> None:
        self._dialogue = dialogue
        self._club = club
        self._account = account

    def entries(self, challenge: MakeChallenge) -> list[ListedChoice[Activity]]:
        entries: list[ListedChoice[Activity]] = [
            ListedChoice("top players", self._tell_leaderboard, "the leaderboard"),
            ListedChoice("results", self._tell_daily_results, "of today's deal, on this server"),
            ListedChoice("find a player", partial(self._find, challenge), "to challenge or block"),
            ListedChoice("profile", partial(self._profile, self._account, challenge), "your own"),
        ]
        if unread := self._club.messages.unread(self._account):
            names = ", ".join(each.sender.name for each in unread)
            entries.insert(0, ListedChoice("messages", self._read_unread, f"new from {names}"))
        return entries

    def tell_news(self) -> None:
        """What has waited for their return."""
        for each in self._club.challenges.received_by(self._account):
            self._dialogue.say(wording.challenge_summary(each, self._account))
        for unread in self._club.messages.unread(self._account):
            self._dialogue.say(f"{unread.sender.name} has written to you.")

    async def enter_daily_result(self) -> None:
        standings = self._club.standings
        if row := await standings.enter_daily_results(self._account):
            self._dialogue.say(wording.daily_place(row, standings.daily_players(daily.today())))

    async def _tell_leaderboard(self) -> None:
        lines = [
            f"Place {row.place}: {row.name}, {row.rating.points}"
            f"{', provisional' * row.rating.is_provisional}, after {plural(row.games, 'game')}."
            for row in self._club.standings.leaderboard(_READ_OUT, self._account)
        ]
        self._dialogue.say(*lines or [wording.NO_RATINGS])

    async def _tell_daily_results(self) -> None:
        standings, day = self._club.standings, daily.today()
        await standings.enter_daily_results(self._account)
        lines = [
            f"Place {row.place}: {row.name} {wording.daily_outcome(row)}."
            for row in standings.daily_results(day, _READ_OUT, self._account)
        ]
        heading = f"The daily deal of {long_date(day)}. {wording.ON_TRUST}"
        self._dialogue.say(heading, *lines or [wording.NO_DAILY_RESULTS])

    async def _read_unread(self) -> None:
        for unread in self._club.messages.unread(self._account):
            await self._talk_to(unread.sender).converse()

    async def _find(self, challenge: MakeChallenge) -> None:
        if player := await choose_player(self._dialogue, self._club, self._account):
            await self._profile(player, challenge)

    async def _profile(self, player: Account, challenge: MakeChallenge) -> None:
        profile = self._club.profile(player, self._account)
        self._dialogue.say(
            f"{player.name}{', a guest' if player.guest_code else ''}.",
            *(f"{label}: {fact}." for label, fact in wording.profile_facts(profile)),
            *(
                f"{wording.short_date(game.finished_at)}, against {wording.opponent_in(game)}: "
                f"{wording.outcome(game)}, {wording.stakes(game)}."
                for game in profile.recent[:_READ_OUT]
            ),
        )
        if player is self._account:
            return
        choices: list[ListedChoice[Activity]] = [
            ListedChoice("challenge", partial(challenge, player)),
            ListedChoice("messages", self._talk_to(player).converse),
            self._restriction(player, "mute", "their messages; they are not told"),
            self._restriction(player, "block", "no challenges, seats or messages, either way"),
        ]
        if activity := await self._dialogue.choose(f"{player.name}.", [*choices, BACK]):
            await activity()

    def _restriction(self, other: Account, kind: Restriction, note: str) -> ListedChoice[Activity]:
        async def toggle() -> None:
            holds = await self._club.restrictions.toggle(self._account, other, kind)
            self._dialogue.say(wording.restricted(other, kind, holds))

        if self._club.restrictions.has(self._account, other, kind):
            return ListedChoice(f"un{kind}", toggle)
        return ListedChoice(kind, toggle, note)

    def _talk_to(self, other: Account) -> PlainTalk:
        return PlainTalk(self._dialogue, self._club, self._account, other)
