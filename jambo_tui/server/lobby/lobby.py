"""Who is online, the tables that are open, and the games between people."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from jambo_tui.listeners import Listeners
from jambo_tui.match.match import Match
from jambo_tui.match.setup import Setup
from jambo_tui.match.worker_pool import WorkerPool
from jambo_tui.replay import Recorder
from jambo_tui.replay.transcript import verdict
from jambo_tui.server import codes
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.store.accounts import Account, Accounts
from jambo_tui.server.store.games import GameStore, TableOptions, copy_replay

log = logging.getLogger(__name__)


class Refused(Exception):
    """The message tells the visitor why."""


@dataclass(frozen=True, eq=False)
class Offer:
    """A table at which one person waits."""

    host: Account
    options: TableOptions


class Lobby:
    def __init__(
        self, accounts: Accounts, store: GameStore, workers: WorkerPool, limits: Limits
    ) -> None:
        self.accounts = accounts
        self.workers = workers
        self.limits = limits
        self.listeners = Listeners()
        self.activities: dict[Account, str] = {}  # everyone online, in order of arrival
        self.offers: dict[str, Offer] = {}  # by code
        self.games: dict[str, OnlineGame] = {}  # the unfinished ones, by code
        self._store = store
        self._unsubscribe: dict[OnlineGame, Callable[[], None]] = {}
        for recorder, options in store.games():
            self._register(recorder, options)

    def set_activity(self, account: Account, activity: str) -> None:
        self.activities[account] = activity
        self.listeners.call()

    def leave(self, account: Account) -> None:
        self.withdraw_offer(account)
        self.activities.pop(account, None)
        self.listeners.call()

    def game_of(self, account: Account) -> OnlineGame | None:
        return next((d for d in self.games.values() if account.identity in d.identities), None)

    def find(self, code: str) -> Offer | OnlineGame | Account | None:
        code = codes.normalized(code)
        return self.offers.get(code) or self.games.get(code) or self.accounts.guest_with(code)

    def offer(self, host: Account, is_private: bool, wait_on_trades: bool) -> Offer:
        self._check_can_play(host)
        self.withdraw_offer(host)
        offer = Offer(host, TableOptions(self._unused_code(), is_private, wait_on_trades))
        self.offers[offer.options.code] = offer
        self.listeners.call()
        return offer

    def withdraw_offer(self, host: Account) -> None:
        self.offers = {code: each for code, each in self.offers.items() if each.host is not host}
        self.listeners.call()

    def accept(self, offer: Offer, guest: Account, wait_on_trades: bool) -> OnlineGame:
        """Trades wait for an answer if either of the two has asked for that."""
        if self.offers.get(offer.options.code) is not offer or offer.host is guest:
            raise Refused("That table is no longer open.")
        self._check_can_play(guest)
        options = offer.options._replace(
            wait_on_trades=offer.options.wait_on_trades or wait_on_trades
        )
        self.withdraw_offer(offer.host)
        return self._start(Setup.seating(offer.host.player, guest.player, begins=None), options)

    def ask_for_rematch(self, game: OnlineGame, seat: int) -> None:
        """It begins when both have asked. It keeps the code, for those who watch."""
        if not game.match.is_over or game.rematch is not None:
            return
        if not game.is_present(1 - seat):
            raise Refused(f"{game.names[1 - seat]} has left the table.")
        self._ensure_capacity()
        game.wanting_rematch.add(seat)
        if len(game.wanting_rematch) == 2:
            options = game.options._replace(code=self._unused_code(game.options.code))
            game.rematch = self._start(Setup.rematch(game.match.players), options)
        game.listeners.call()

    def remove_expired(self) -> None:
        """Forget what nobody has come back for."""
        for game in list(self.games.values()):
            if game.abandoned_for > self.limits.keep_hours * 3600 and not game.watchers:
                self._drop(game)
        in_use = {account.identity for account in self.activities}
        in_use.update(identity for game in self.games.values() for identity in game.identities)
        self.accounts.forget_old_guests(in_use=in_use)

    def close(self) -> None:
        for game in self.games.values():
            game.match.recorder.close()

    def _check_can_play(self, account: Account) -> None:
        if self.game_of(account) is not None:
            raise Refused("You have a game in progress. Finish it or resign first.")
        self._ensure_capacity()

    def _ensure_capacity(self) -> None:
        if len(self.games) < self.limits.max_games:
            return
        longest = max(self.games.values(), key=lambda game: game.abandoned_for)
        if longest.abandoned_for < self.limits.absence_seconds:
            raise Refused("Every table is taken. Please try again in a few minutes.")
        self._drop(longest)

    def _unused_code(self, preferred: str = "") -> str:
        code = preferred or codes.table_code()
        while self.find(code) is not None or self._store.holds(code):
            code = codes.table_code()
        return code

    def _start(self, setup: Setup, options: TableOptions) -> OnlineGame:
        game = self._register(self._store.deal(setup, options), options)
        log.info("game: %s against %s", *game.names)
        return game

    def _register(self, recorder: Recorder, options: TableOptions) -> OnlineGame:
        match = Match(recorder, self.workers, wait_on_trades=options.wait_on_trades)
        game = self.games[options.code] = OnlineGame(match, options, self.limits)
        self._unsubscribe[game] = match.listen(partial(self._on_move, game))
        game.listeners.add(self.listeners.call)
        if match.is_over:
            self._finish(game)
        self.listeners.call()
        return game

    def _on_move(self, game: OnlineGame) -> None:
        game.restart_move_clock()
        move = game.match.history[-1].move
        if game.match.is_over:
            self._finish(game)
        elif move is not None and move.verb == "end":  # the lobby shows the score by the turn
            self.listeners.call()

    def _finish(self, game: OnlineGame) -> None:
        recorder = game.match.recorder
        recorder.close()
        headline, why = verdict(recorder.replay, None)
        log.info("result: %s against %s: %s. %s", *game.names, headline, why.replace("\n", " "))
        for seat, account in enumerate(map(self.accounts.find, game.identities)):
            if account is None:
                continue
            has_room = self.accounts.why_no_room(account) is None
            if recorder.path and has_room and copy_replay(recorder.path, account, seat):
                game.files[seat] = recorder.path.name
                self.accounts.recount(account)
            if not game.is_present(seat):
                headline, why = verdict(recorder.replay, seat)
                account.notice = f"While you were away: {headline}. {why}".replace("\n", " ")
        self._remove(game)

    def _drop(self, game: OnlineGame) -> None:
        log.info("deserted: %s against %s", *game.names)
        game.match.recorder.close()
        self._remove(game)

    def _remove(self, game: OnlineGame) -> None:
        del self.games[game.options.code]
        self._unsubscribe.pop(game)()  # or the two would keep each other, and every move, alive
        self._store.discard(game.options)
        self.listeners.call()
