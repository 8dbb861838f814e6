"""What the clocks do by themselves: they warn, end rated games, and are stored."""

from contextlib import suppress
from functools import partial
from sqlite3 import Connection

from jambo_tui.page import Refused
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby import notifications
from jambo_tui.server.lobby.alerts import Alerts
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.games import Games
from jambo_tui.server.lobby.live_clocks import BREAK_SECONDS
from jambo_tui.server.lobby.online_game import LiveGame
from jambo_tui.server.lobby.stored_match import UNCOUNTED_TURNS
from jambo_tui.server.store import game_rows, live_rows, slow_rows
from jambo_tui.server.store.database import StoreError
from jambo_tui.server.store.live_rows import UsedTime
from jambo_tui.server.store.slow_rows import LateGame, Lateness
from jambo_tui.server.store.store import Store

_AT_ONCE = 100  # slow games
_ABSENCE_WARNING_SECONDS = 60.0  # before an absence runs out

News = dict[str, str]  # by identity


class Timekeeper:
    """While nothing can be stored, nobody is warned and nobody loses."""

    def __init__(self, store: Store, games: Games, alerts: Alerts) -> None:
        self._database = store.database
        self._accounts = store.accounts
        self._games = games
        self._alerts = alerts
        self._stored: dict[int, UsedTime] = {}  # by game
        self._warned: set[tuple[int, int]] = set()  # the games and seats, until they return

    async def store_live_clocks(self) -> bool:
        """Returns whether that has worked. A crash loses only the time used since."""
        used = {game.id: game.used_time for game in self._games.live.values()}
        if changed := {game: each for game, each in used.items() if each != self._stored.get(game)}:
            try:
                await self._database.write(live_rows.save, changed)
            except StoreError:
                return False
        self._stored = used
        return True

    async def check_live_games(self) -> None:
        is_stored, games = await self.store_live_clocks(), list(self._games.live.values())
        if not is_stored:
            for game in games:  # no move could have been stored either
                game.restart_move_clock()
            return
        self._warned &= {(g.id, n) for g in games for n in (0, 1) if not g.is_present(n)}
        for game in games:
            with suppress(StoreError, Refused):
                await self._check_live_game(game)

    async def check_slow_games(self) -> None:
        now = self._games.uptime.seconds
        for late in (games := slow_rows.late_games(self._database.reader, now, _AT_ONCE)):
            with suppress(StoreError):
                await self._database.spawn(self._check_slow_game(late))
        if games:
            self._games.slow_clocks_changed()

    async def _check_live_game(self, game: LiveGame) -> None:
        if game.is_rating_at_stake and game.abandoned_for >= BREAK_SECONDS:
            await self._games.go_on_over_days(game)
            return
        for seat in (0, 1):
            if not (deadlines := game.deadlines(seat)) or game.match.is_busy:
                continue
            if not deadlines[0].is_due:
                await self._warn_if_absent(game, seat, deadlines[0].seconds_left)
            elif game.penalty(seat) == "days":
                await self._games.go_on_over_days(game)
            elif game.options.is_rated:
                game.claim(1 - seat)

    async def _warn_if_absent(self, game: LiveGame, seat: int, seconds_left: float) -> None:
        if game.is_present(seat) or seconds_left > _ABSENCE_WARNING_SECONDS:
            return
        if (game.id, seat) not in self._warned:
            self._warned.add((game.id, seat))
            identity, left = game.identities[seat], duration(seconds_left)
            text = (
                f"{game.names[1 - seat]} is waiting in your live game. You have {left} to return."
            )
            address = f"games/{game.options.code}"
            queue = partial(notifications.queue, address=address)
            await self._database.write(queue, identity, "time warning", text)
            self._alert({identity: text}, address)

    async def _check_slow_game(self, late: LateGame) -> None:
        if not (late.is_rated and late.clock.warnings == Lateness.TENTH_LEFT):
            news = await self._database.write(_warn, late, self._games.uptime.seconds)
            self._alert(news, f"games/{late.code}")
        elif (game := self._games.find(late.code)) is not None and not game.match.is_busy:
            game.claim(1 - late.awaited)

    def _alert(self, news: News, address: str) -> None:
        for identity, text in news.items():
            if (account := self._accounts.find(identity)) is not None:
                self._alerts.send(account, text, address)


def _warn(connection: Connection, late: LateGame, now: float) -> News:
    if slow_rows.clock_of(connection, late.game) != late.clock:  # they have just moved
        return {}
    clock, tenth = late.clock._replace(warnings=late.lateness), late.days_per_move * DAY / 10
    if late.is_rated and clock.seconds_left(now) < tenth / 2:
        # Nobody loses unwarned, as in a game that was overdue before the server was upgraded.
        clock = clock._replace(due_at=now + tenth, warnings=Lateness.TENTH_LEFT)
    slow_rows.set_clock(connection, late.game, clock)
    seats = late.awaited, 1 - late.awaited
    mover, waiter = (game_rows.players_of(connection, late.game)[seat] or "" for seat in seats)
    name, other = (game_rows.names_in(connection, late.game)[seat] for seat in seats)
    verb = "claim" if late.turn > UNCOUNTED_TURNS else "abort"
    address = f"games/{late.code}"
    if clock.warnings < Lateness.OUT_OF_TIME:
        then = f"{other} may {verb} the game"
        if late.is_rated:
            then = "you lose on time" if verb == "claim" else "the game is aborted"
        left = duration(clock.seconds_left(now))
        text = f"You have {left} left for your move against {other}. After that, {then}."
        notifications.queue(connection, mover, "time warning", text, late.code, address)
        return {mover: text}
    text = f"{name} has run out of time in game {late.code}. You may {verb} it, or keep waiting."
    notifications.queue(connection, waiter, "time warning", text, address=address)
    return {waiter: text}
