"""Who is on the server, the tables that are open, and the games between people."""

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
from jambo_tui.server.lobby.online_game import OnlineGame, Terms
from jambo_tui.server.store.accounts import Account, Accounts
from jambo_tui.server.store.games import GameStore, hand_over

log = logging.getLogger(__name__)


class Refused(Exception):
    """The message tells the visitor why."""


@dataclass(frozen=True, eq=False)
class Offer:
    """A table at which one person waits."""

    host: Account
    terms: Terms


class Lobby:
    def __init__(
        self, accounts: Accounts, shelf: GameStore, workers: WorkerPool, limits: Limits
    ) -> None:
        self.accounts = accounts
        self.workers = workers
        self.limits = limits
        self.listeners = Listeners()
        self.doings: dict[Account, str] = {}  # everyone who is on, in the order of their coming
        self.offers: dict[str, Offer] = {}  # by code
        self.duels: dict[str, OnlineGame] = {}  # the unfinished ones, by code
        self._shelf = shelf
        self._stop_following: dict[OnlineGame, Callable[[], None]] = {}
        for recorder, terms in shelf.games():
            self._adopt(recorder, terms)

    def set_doing(self, account: Account, doing: str) -> None:
        self.doings[account] = doing
        self.listeners.call()

    def leave(self, account: Account) -> None:
        self.withdraw_offer(account)
        self.doings.pop(account, None)
        self.listeners.call()

    def duel_of(self, account: Account) -> OnlineGame | None:
        return next((d for d in self.duels.values() if account.identity in d.identities), None)

    def find(self, code: str) -> Offer | OnlineGame | Account | None:
        code = codes.tidied(code)
        return self.offers.get(code) or self.duels.get(code) or self.accounts.guest_with(code)

    def offer(self, host: Account, is_private: bool, wait_on_trades: bool) -> Offer:
        self._check_free(host)
        self.withdraw_offer(host)
        offer = Offer(host, Terms(self._unused_code(), is_private, wait_on_trades))
        self.offers[offer.terms.code] = offer
        self.listeners.call()
        return offer

    def withdraw_offer(self, host: Account) -> None:
        self.offers = {code: each for code, each in self.offers.items() if each.host is not host}
        self.listeners.call()

    def accept(self, offer: Offer, guest: Account, wait_on_trades: bool) -> OnlineGame:
        """Trades wait for an answer if either of the two has asked for that."""
        if self.offers.get(offer.terms.code) is not offer or offer.host is guest:
            raise Refused("That table is no longer open.")
        self._check_free(guest)
        terms = offer.terms._replace(wait_on_trades=offer.terms.wait_on_trades or wait_on_trades)
        self.withdraw_offer(offer.host)
        return self._start(Setup.seating(offer.host.player, guest.player, begins=None), terms)

    def ask_for_rematch(self, duel: OnlineGame, seat: int) -> None:
        """It begins when both have asked. It keeps the code, for those who watch."""
        if not duel.match.is_over or duel.rematch is not None:
            return
        if not duel.is_present(1 - seat):
            raise Refused(f"{duel.names[1 - seat]} has left the table.")
        self._make_room()
        duel.wanting_rematch.add(seat)
        if len(duel.wanting_rematch) == 2:
            terms = duel.terms._replace(code=self._unused_code(duel.terms.code))
            duel.rematch = self._start(Setup.rematch(duel.match.players), terms)
        duel.listeners.call()

    def tidy(self) -> None:
        """Forget what nobody has come back for."""
        for duel in list(self.duels.values()):
            if duel.deserted_for > self.limits.keep_hours * 3600 and not duel.watchers:
                self._drop(duel)
        in_use = {account.identity for account in self.doings}
        in_use.update(identity for duel in self.duels.values() for identity in duel.identities)
        self.accounts.forget_old_guests(sparing=in_use)

    def close(self) -> None:
        for duel in self.duels.values():
            duel.match.recorder.close()

    def _check_free(self, account: Account) -> None:
        if self.duel_of(account) is not None:
            raise Refused("You have a game in progress. Finish it or resign first.")
        self._make_room()

    def _make_room(self) -> None:
        if len(self.duels) < self.limits.max_games:
            return
        longest = max(self.duels.values(), key=lambda duel: duel.deserted_for)
        if longest.deserted_for < self.limits.absence_seconds:
            raise Refused("Every table is taken. Please try again in a few minutes.")
        self._drop(longest)

    def _unused_code(self, wish: str = "") -> str:
        code = wish or codes.table_code()
        while self.find(code) is not None or self._shelf.holds(code):
            code = codes.table_code()
        return code

    def _start(self, setup: Setup, terms: Terms) -> OnlineGame:
        duel = self._adopt(self._shelf.deal(setup, terms), terms)
        log.info("game: %s against %s", *duel.names)
        return duel

    def _adopt(self, recorder: Recorder, terms: Terms) -> OnlineGame:
        match = Match(recorder, self.workers, wait_on_trades=terms.wait_on_trades)
        duel = self.duels[terms.code] = OnlineGame(match, terms, self.limits)
        self._stop_following[duel] = match.listen(partial(self._follow, duel))
        duel.listeners.add(self.listeners.call)
        if match.is_over:
            self._finish(duel)
        self.listeners.call()
        return duel

    def _follow(self, duel: OnlineGame) -> None:
        duel.restart_move_clock()
        move = duel.match.history[-1].move
        if duel.match.is_over:
            self._finish(duel)
        elif move is not None and move.verb == "end":  # the lobby shows the score by the turn
            self.listeners.call()

    def _finish(self, duel: OnlineGame) -> None:
        recorder = duel.match.recorder
        recorder.close()
        headline, why = verdict(recorder.replay, None)
        log.info("result: %s against %s: %s. %s", *duel.names, headline, why.replace("\n", " "))
        for seat, account in enumerate(map(self.accounts.find, duel.identities)):
            if account is None:
                continue
            has_room = self.accounts.why_no_room(account) is None
            if recorder.path and has_room and hand_over(recorder.path, account, seat):
                duel.files[seat] = recorder.path.name
                self.accounts.recount(account)
            if not duel.is_present(seat):
                headline, why = verdict(recorder.replay, seat)
                account.news = f"While you were away: {headline}. {why}".replace("\n", " ")
        self._remove(duel)

    def _drop(self, duel: OnlineGame) -> None:
        log.info("deserted: %s against %s", *duel.names)
        duel.match.recorder.close()
        self._remove(duel)

    def _remove(self, duel: OnlineGame) -> None:
        del self.duels[duel.terms.code]
        self._stop_following.pop(duel)()  # or the two would keep each other, and every move, alive
        self._shelf.discard(duel.terms)
        self.listeners.call()
