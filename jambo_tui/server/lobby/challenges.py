"""Challenges, which wait for an answer whether or not their maker is online."""

import asyncio
import time
from collections.abc import Callable, Container, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

from jambo_tui.listeners import Listeners
from jambo_tui.page import Refused
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby import notifications
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.games import Games
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.restrictions import blocked_either_way, is_blocked_either_way
from jambo_tui.server.rate_limit import RateLimit
from jambo_tui.server.store import account_rows, slow_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.game_rows import TableOptions
from jambo_tui.server.store.store import Store
from jambo_tui.text.spans import concat, keyed

T = TypeVar("T")

DAYS_PER_MOVE = (1, 3, 7, 0)  # 0 is a live game
USUAL_DAYS = 3  # one would catch out a friend who looks in an hour later than yesterday
MOST_MADE, MOST_RECEIVED = 5, 20
_LIVE_DAYS, _SLOW_DAYS = 1, 7  # until a challenge expires
GONE = "That challenge is no longer open."
GUESTS_ARE_UNRATED = concat(
    "Guests can only play casual games.", keyed(" Add a key under Account to get a rating.")
)


class ChallengeTerms(NamedTuple):
    is_rated: bool
    days_per_move: int  # 0 for a live game


@dataclass(frozen=True)
class Challenge:
    id: int
    challenger: Account
    opponent: Account | None  # None if anyone may accept it
    terms: ChallengeTerms
    expires_at: float
    code: str | None = None  # of a private one, which is for whoever is told it

    @property
    def is_open(self) -> bool:
        return self.opponent is None and self.code is None

    @property
    def whom(self) -> str:
        return self.opponent.name if self.opponent else "a friend" if self.code else "anyone"

    @property
    def title(self) -> str:
        return "open challenge" if self.is_open else f"challenge to {self.whom}"


class Challenges:
    """The waiting challenges. A change is stored before its method returns, or is `Refused`."""

    def __init__(
        self, store: Store, games: Games, alerts: Alerts, online: Container[Account], limits: Limits
    ) -> None:
        self.listeners = Listeners()
        self._database = store.database
        self._accounts = store.accounts
        self._games = games
        self._alerts = alerts
        self._online = online
        self._limits = limits
        self._rate = RateLimit("challenges", at_once=10, seconds_apart=60)
        self._one_at_a_time = asyncio.Lock()
        self._stored: list[Challenge] = []
        self.reload()

    @property
    def waiting(self) -> list[Challenge]:
        """Oldest first."""
        now = time.time()
        return [
            each
            for each in self._stored
            if each.expires_at > now and _is_member(each.challenger) and _is_member(each.opponent)
        ]

    def made_by(self, account: Account) -> list[Challenge]:
        return [each for each in self.waiting if each.challenger is account]

    def received_by(self, account: Account) -> list[Challenge]:
        return [each for each in self.waiting if each.opponent is account]

    def open_to(self, account: Account) -> list[Challenge]:
        """Other players' open challenges. Those that can be accepted now come first."""
        blocked = blocked_either_way(self._database.reader, account.identity)
        others = [
            each
            for each in self.waiting
            if each.is_open and each.challenger is not account
            if each.challenger.identity not in blocked
        ]
        return sorted(others, key=lambda each: not self.can_begin(each))

    def worth_telling(self, account: Account) -> list[Challenge]:
        """The open challenges that a member could accept now. A guest is told of none."""
        if account.is_guest or not (challenges := self.open_to(account)):
            return []
        games = slow_rows.count_of(self._database.reader, account.identity)
        has_room = games < self._limits.player_slow_games
        return [
            each
            for each in challenges
            if self.can_begin(each) and (has_room or not each.terms.days_per_move)
        ]

    def with_code(self, code: str) -> Challenge | None:
        return next((each for each in self.waiting if each.code == code), None)

    def can_begin(self, challenge: Challenge) -> bool:
        """A live game needs its challenger, or they would lose it unseen."""
        challenger = challenge.challenger
        return challenge.terms.days_per_move > 0 or (
            challenger in self._online and self._games.live_game_of(challenger) is None
        )

    async def make(
        self,
        challenger: Account,
        opponent: Account | None,
        terms: ChallengeTerms,
        has_code: bool = False,
    ) -> Challenge:
        make = partial(self._make, challenger, opponent, terms, has_code)
        return await self._in_turn("The challenge was not sent", make)

    async def make_again(self, game: OnlineGame, challenger: Account) -> Challenge:
        """The rematch of a game whose other player is not at the table."""
        other = game.identities[1 - game.identities.index(challenger.identity)]
        if (opponent := self._accounts.find(other)) is None:
            raise Refused("Your opponent is no longer on this server.")
        terms = ChallengeTerms(game.options.is_rated, game.options.days_per_move)
        return await self.make(challenger, opponent, terms)

    async def accept(self, challenge: Challenge, account: Account) -> OnlineGame:
        return await self._in_turn(
            "The game did not start", partial(self._accept, challenge, account)
        )

    async def decline(self, challenge: Challenge, account: Account) -> None:
        if challenge.opponent is not account:
            raise Refused("That challenge is not for you.")
        news = f"{account.name} has declined your challenge."
        await self._in_turn("The challenge was not declined", partial(self._end, challenge, news))

    async def withdraw(self, challenge: Challenge, account: Account) -> None:
        if challenge.challenger is not account:
            raise Refused("That challenge is not yours.")
        await self._in_turn("The challenge was not withdrawn", partial(self._end, challenge, ""))

    async def remove_expired(self) -> None:
        for challenge in [each for each in self._stored if each.expires_at <= time.time()]:
            with suppress(Refused):
                news = f"Your {challenge.title} has expired."
                await self._in_turn(
                    "The challenge was not removed", partial(self._end, challenge, news)
                )

    def reload(self) -> None:
        """Read the changes from the database."""
        find, self._stored = self._accounts.find, []
        rows = self._database.reader.execute("SELECT * FROM challenges ORDER BY id").fetchall()
        for number, maker, opponent, is_rated, days, _, expires_at, code in rows:
            if (challenger := find(maker)) and (not opponent or find(opponent)):
                terms = ChallengeTerms(bool(is_rated), days)
                self._stored.append(
                    Challenge(number, challenger, find(opponent), terms, expires_at, code)
                )
        self.listeners.call()

    async def _in_turn(self, if_refused: str, step: Callable[[], Coroutine[Any, Any, T]]) -> T:
        return await self._database.run_exclusively(self._one_at_a_time, if_refused, step)

    async def _make(
        self, challenger: Account, opponent: Account | None, terms: ChallengeTerms, has_code: bool
    ) -> Challenge:
        self._check_terms(challenger, opponent, terms)
        self._check_room(challenger, opponent, terms, has_code)
        if terms.days_per_move:  # a live game that is under way will soon be over
            await self._games.check_can_start(challenger, _options_for(terms))
        self._rate.spend(challenger.identity)
        expires_at = time.time() + DAY * (_SLOW_DAYS if terms.days_per_move else _LIVE_DAYS)
        parties = challenger.identity, opponent.identity if opponent else None
        code = self._games.unused_code() if has_code else None
        news = notifications.challenge_text(challenger.name)

        def store(connection: Connection) -> int:
            made = insert_challenge(connection, *parties, terms, expires_at, code)
            if opponent is not None:
                address = f"challenges/{made}"
                notifications.queue(
                    connection, opponent.identity, "challenge", news, challenger.identity, address
                )
            elif code is None:
                notifications.queue_open_challenge(
                    connection, made, challenger.identity, challenger.name
                )
            return made

        made = await self._database.write(store)
        self.reload()
        if opponent is not None:
            self._alerts.send(opponent, news, f"challenges/{made}")
        elif code is None:
            self._alerts.games_changed()  # it wakes every `wait`
        return Challenge(made, challenger, opponent, terms, expires_at, code)

    def _check_terms(
        self, challenger: Account, opponent: Account | None, terms: ChallengeTerms
    ) -> None:
        if terms.days_per_move not in DAYS_PER_MOVE:
            raise Refused("A game is live, or has 1, 3 or 7 days for each move.")
        if terms.is_rated and challenger.is_guest:
            raise Refused(GUESTS_ARE_UNRATED)
        if opponent is None:
            return
        if opponent is challenger:
            raise Refused("You cannot challenge yourself.")
        if not _is_member(opponent):
            raise Refused(f"{opponent.name} is no longer on this server.")
        identities = challenger.identity, opponent.identity
        if is_blocked_either_way(self._database.reader, *identities):
            raise Refused("The challenge was not sent: one of you has blocked the other.")
        if terms.is_rated and opponent.is_guest:
            raise Refused(f"{opponent.name} is a guest, and can only play casual games.")

    def _check_room(
        self, challenger: Account, opponent: Account | None, terms: ChallengeTerms, has_code: bool
    ) -> None:
        own = self.made_by(challenger)
        if opponent is not None:
            if any(each.opponent is opponent for each in own):
                raise Refused(f"You have already challenged {opponent.name}.")
            if len(self.received_by(opponent)) >= MOST_RECEIVED:
                raise Refused(f"{opponent.name} already has {MOST_RECEIVED} challenges to answer.")
        elif not has_code and any(each.is_open and each.terms == terms for each in own):
            raise Refused("You already have an open challenge like this.")
        if len(own) >= MOST_MADE:
            raise Refused(f"You have {MOST_MADE} challenges waiting. Withdraw one first.")
        if len(self.waiting) >= self._limits.max_challenges:
            raise Refused("This server has no room for another challenge. Accept one instead.")

    async def _accept(self, challenge: Challenge, account: Account) -> OnlineGame:
        challenger, terms = challenge.challenger, challenge.terms
        if challenge not in self.waiting:
            raise Refused(GONE)
        if challenger is account or challenge.opponent not in (None, account):
            raise Refused("That challenge is not for you.")
        if terms.is_rated and account.is_guest:
            raise Refused(GUESTS_ARE_UNRATED)
        if not terms.days_per_move and challenger not in self._online:
            raise Refused(f"{challenger.name} is not here. A live game needs you both online.")
        code, is_private = challenge.code or self._games.unused_code(), challenge.code is not None
        options = _options_for(terms)._replace(code=code, is_private=is_private)
        remove = partial(_delete, challenge=challenge.id)
        game = await self._games.start(account, challenger, options, remove)
        self.reload()
        return game

    async def _end(self, challenge: Challenge, news: str) -> None:
        """`news` is for the challenger."""
        if challenge not in self._stored:  # a later one may have its id
            raise Refused(GONE)
        await self._database.write(_delete, challenge.id)
        self.reload()
        challenger = challenge.challenger
        if news and challenger in self._online:
            self._alerts.send(challenger, news)
        elif news:
            challenger.add_notice(news)
            self._database.write_behind(account_rows.add_notice, challenger.identity, news)


def _is_member(account: Account | None) -> bool:
    return account is None or not (account.is_banned or account.is_removed)


def _options_for(terms: ChallengeTerms) -> TableOptions:
    return TableOptions(code="", is_private=False, **terms._asdict())


def insert_challenge(
    connection: Connection,
    challenger: str,
    opponent: str | None,
    terms: ChallengeTerms,
    end: float,
    code: str | None = None,
) -> int:
    query = "INSERT INTO challenges VALUES (NULL, ?, ?, ?, ?, 0, ?, ?)"  # the 0 is no longer read
    challenge = connection.execute(query, (challenger, opponent, *terms, end, code)).lastrowid
    assert challenge is not None
    return challenge


def _delete(connection: Connection, challenge: int) -> None:
    if not connection.execute("DELETE FROM challenges WHERE id = ?", (challenge,)).rowcount:
        raise Refused(GONE)
