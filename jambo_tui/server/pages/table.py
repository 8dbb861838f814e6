"""The table of a game between people, from a seat or as a watcher, and the page that follows it."""

import asyncio
from collections.abc import Sequence
from contextvars import Context
from dataclasses import replace
from functools import partial

from jambo_tui.app.game import Result
from jambo_tui.app.session import Flow
from jambo_tui.app.table import Mode, TableFlow
from jambo_tui.controller.keymap import CLAIM_GAME, TALK
from jambo_tui.controller.modes.match import SpectatorMode
from jambo_tui.controller.table import TableController
from jambo_tui.page import Choice, Page, Refused
from jambo_tui.progress.wording import rating_step
from jambo_tui.replay import Replay
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.online_game import PACE_AFTER_LIVE, LiveGame, OnlineGame
from jambo_tui.server.lobby.slow_game import SlowGame
from jambo_tui.server.lobby.stored_match import OnlineSeatMode
from jambo_tui.server.pages.challenges import challenge_made
from jambo_tui.server.pages.clocks import Clocks
from jambo_tui.server.pages.games import YourGames
from jambo_tui.server.pages.links import share_choices, with_link
from jambo_tui.server.pages.live_seat import LiveSeat, LiveSeatMode
from jambo_tui.server.pages.messages import NO_MESSAGES, Message
from jambo_tui.server.pages.orders import GameOrdersForm, SeatOrders
from jambo_tui.server.pages.overview import FinishedGame
from jambo_tui.server.pages.players import toggle
from jambo_tui.server.pages.slow_seat import SlowSeat, SlowSeatMode
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.overview_rows import EndedGame
from jambo_tui.text.spans import keyed

_MESSAGES_TOLD = 10


@club_routes.add("games")
async def games_page(session: Visitor, code: str = "") -> Flow:
    if not code:
        return YourGames(session)
    game = _game_with(session, code)
    if isinstance(game, EndedGame):
        return await FinishedGame.of(session, game)
    return OnlineTable(session, game)


@club_routes.add("answers")
def answers_page(session: Visitor, code: str) -> Flow:
    game = _game_with(session, code)
    if isinstance(game, EndedGame) or (seat := game.seat_of(session.account.identity)) is None:
        raise Refused("Orders are for your own unfinished games.")
    game.match.read_usual_orders()
    form = GameOrdersForm(SeatOrders(session, game, seat))
    game.arrive(session.account.identity)  # or the server would unload the game
    form.cleanups.callback(game.leave, session.account.identity)
    return form


def _game_with(session: Visitor, code: str) -> OnlineGame | EndedGame:
    """Any code but that of their own game counts against the limit on guessing."""
    lobby, account = session.lobby, session.account
    is_own = any(game.code == code for game in lobby.games.summaries(account))
    found = lobby.games.find(code) if is_own else lobby.find(code, account)
    if not isinstance(found, OnlineGame | EndedGame):
        raise Refused("No game with that code can be opened.")
    return found


class OnlineTable(VisitorFlow, TableFlow):
    """While it is open, the visitor counts as being at the table."""

    waits_for_people = True
    has_aids = False

    def __init__(self, session: Visitor, game: OnlineGame) -> None:
        super().__init__(session)
        self.game, self.seat = game, game.seat_of(self.account.identity)
        self.address = f"games/{game.options.code}"
        self.activity = "watching" if self.seat is None else "playing"
        self.clocks = Clocks(game, self.seat)
        self.opponent: Account | None = None
        self.messages: list[str] = []  # between the two, for the log
        self.new_messages = 0  # the opponent's, for an interface whose log may be out of sight
        self._slow_seat: SlowSeat | None = None
        self._live_seat: LiveSeat | None = None
        self._mode: OnlineSeatMode | None = None
        self._latest_message = 0  # that the log has, or can do without
        self._message_changes: int | None = None  # when they were last read
        self._tick: asyncio.TimerHandle | None = None
        self._is_leaving = False
        if self.seat is not None:
            self.opponent = self.lobby.accounts.find(game.identities[1 - self.seat])
            if isinstance(game, LiveGame):
                self._live_seat = LiveSeat(session, game, self.seat)
            if isinstance(game, SlowGame):
                self._slow_seat = SlowSeat(session, game, self.seat)
            game.match.read_usual_orders()
            self._orders_on_arrival = self._orders(self.seat).reminder

    def create_mode(self, table: TableController) -> Mode:
        if self.seat is None:
            return SpectatorMode(table, self.game.match)
        asking = self._edit_orders, self.session.ui.is_interactive
        if self._slow_seat is not None:
            self._mode = SlowSeatMode(table, self._slow_seat, *asking)
        else:
            assert self._live_seat is not None
            self._mode = LiveSeatMode(table, self._live_seat, *asking)
            self._mode.leaving = "Step away", f"for {self._absence_allowed} at most"
        self._mode.menu_text = f"Others can watch with the code {self.game.options.code}."
        return self._mode

    def start(self) -> None:
        game, identity = self.game, self.account.identity
        game.arrive(identity)
        self.cleanups.callback(game.leave, identity)
        self.cleanups.callback(self._stop_ticking)
        self.follow(game.listeners)
        self.cleanups.callback(game.match.listen(self.changed))
        if (opponent := self.opponent) is not None:
            messages = self.club.messages
            self.cleanups.callback(messages.follow(self.account, opponent, self.changed))
            known = messages.between(self.account, opponent)
            self._latest_message = max((each.id for each in known), default=0)
        if self.seat is not None:
            if self.session.ui.is_interactive and not game.match.has_orders(self.seat):
                self._edit_orders(self.seat)
            self.session.soon(self.session.ui.debounce)  # the opponent may have begun the game
        self.changed()

    def update(self) -> None:
        if self.opponent is not None and self._message_changes != self.club.messages.changes:
            self._message_changes = self.club.messages.changes
            self._take_messages(self.opponent)
        if not self.session.ui.is_full_screen:  # a screen keeps the clocks' status in sight
            for line in self.clocks.take_news():
                self.session.ui.tell(line)
        if not self._is_leaving and (
            self.game.why_closed or self.game.rematch or self.game.continuation
        ):
            self._is_leaving = True
            self._move_on()
        self._stop_ticking()
        if (seconds := self.clocks.seconds_until_change()) is not None:
            # Even cancelled, a timer keeps its context until it is due, and the usual one the app.
            loop = asyncio.get_running_loop()
            self._tick = loop.call_later(seconds + 0.01, self.changed, context=Context())

    def page(self) -> Page:
        lobby = partial(self.session.go, "lobby")
        commands = [
            Choice("clock", self._tell_clock, note="the time left for the move", words=("time",)),
            Choice("lobby", lobby, note="leave for the club's page"),
            Choice("menu", self.session.go_home, note="leave for the menu"),
        ]
        if self.seat is None:
            commands += [Choice("back", lobby, note="stop watching"), self.watch_rematch]
            return Page("You watch {} against {}".format(*self.game.names), choices=commands)
        claim = partial(self._claim, self.seat)
        commands.append(Choice("claim", claim, CLAIM_GAME.key, "win if their time has run out"))
        commands.append(Choice("resign", self._resign, note="give the game up", words=("abort",)))
        if (opponent := self.opponent) is not None:
            mute = partial(toggle, self.session, opponent, "mute")
            commands += [
                Choice("talk", f"messages/{opponent.name}", TALK.key, "read and write messages"),
                Choice("messages", partial(self._tell_messages, opponent), note="the latest ones"),
                Choice("mute", mute, note="hide their messages, or stop"),
            ]
        if self._live_seat is not None:
            commands += self._live_seat.commands
        commands += self._slow_seat.pause_commands if self._slow_seat else []
        facts = [self._orders_on_arrival] if self._orders_on_arrival else []
        return Page("", facts, commands, fields=self._orders(self.seat).commands)

    @property
    def watch_rematch(self) -> Choice:
        def watch() -> None:
            if self.game.rematch is None:
                raise Refused("No rematch has begun.")
            self.session.open_game(self.game.rematch)

        return Choice("rematch", watch, note="watch it, once it has begun")

    def show_result(self, replay: Replay, you: int | None) -> None:
        if self.is_on_top:
            self.session.open(OnlineResult(self))

    def leave(self) -> None:
        self.session.go_home()

    async def finish(self) -> None:
        game, self._mode = self.game, None
        if self.seat is None or game.is_slow or game.match.is_over or game.why_closed:
            return
        if not (game.continuation or self.session.ui.is_full_screen):  # whose menu has said so
            self.session.ui.tell(f"Be back in {self._absence_allowed}, or {self._risk(self.seat)}.")

    def _risk(self, seat: int) -> str:
        if (penalty := self.game.penalty(seat)) == "days":
            return f"the game may go on with {PACE_AFTER_LIVE}"
        if penalty == "abort":
            return "the game may be aborted"
        if self.game.options.is_rated:
            return "you lose the game"
        return f"{self.game.names[1 - seat]} may claim the game"

    @property
    def _absence_allowed(self) -> str:
        return duration(self.lobby.limits.absence_seconds)

    def _orders(self, seat: int) -> SeatOrders:
        show = self._mode.end_pause if self._mode else None
        return SeatOrders(self.session, self.game, seat, show)

    def _edit_orders(self, seat: int) -> None:
        self.session.soon(lambda: self._orders(seat).edit())  # by when the table has its mode

    def _move_on(self) -> None:
        """The game has been closed or goes on over days, or its rematch has begun."""
        session, game = self.session, self.game
        if game.continuation is not None:
            session.ui.alert(f"The game goes on with {PACE_AFTER_LIVE}. Come back when you like.")
            session.interrupt(partial(session.go, f"games/{game.options.code}"))
        elif game.rematch is None:
            self.account.add_notice(game.why_closed or "")  # the club's page tells it
            session.interrupt(partial(session.replace, self, "lobby"))
        elif self.seat is None and not session.ui.is_full_screen:
            session.ui.tell("They play again. Type rematch to watch.")
        else:
            if session.is_taking_input and self.seat is not None:
                session.ui.warn("The rematch has begun. It opens when you have finished typing.")
            session.interrupt(partial(session.open_game, game.rematch))

    def _stop_ticking(self) -> None:
        if self._tick is not None:
            self._tick.cancel()

    def _claim(self, seat: int) -> None:
        if not self.game.claim(seat):
            raise Refused(self.clocks.why_no_claim(seat))
        if self._mode is not None:
            self._mode.skip()

    def _resign(self) -> None:
        if self._mode is None or self.game.match.is_over:
            raise Refused("The game is over.")
        self._mode.confirm_resignation()

    def _tell_clock(self) -> None:
        for line in self.clocks.report() or ["No clock is running."]:
            self.session.ui.tell(line)

    def _take_messages(self, opponent: Account) -> None:
        messages, ui = self.club.messages, self.session.ui
        unread = messages.take_unread(self.account, opponent)
        new = [
            each
            for each in messages.between(self.account, opponent)
            if each.id > self._latest_message or each in unread
        ]
        for each in new:
            name = opponent.name if each.sender == opponent.identity else "You"
            self.messages.append(f'{name}: "{each.text}"')
            self._latest_message = max(self._latest_message, each.id)
        if unread and self.session.stack[-1].page().prompt is None:  # or their box shows them
            self.new_messages += len(unread)
            for each in unread[-1:] if ui.is_full_screen else unread:
                ui.alert(f"{opponent.name} says: {each.text}")

    def _tell_messages(self, opponent: Account) -> None:
        latest = self.club.messages.between(self.account, opponent)[-_MESSAGES_TOLD:]
        for line in [str(Message.of(each, opponent)) for each in latest] or [NO_MESSAGES]:
            self.session.ui.tell(line)


class OnlineResult(Result):
    """A rematch needs both players, and the replay can be fetched."""

    session: Visitor

    def __init__(self, table: OnlineTable) -> None:
        session, game, seat = table.session, table.game, table.seat
        file = None if seat is None else game.files.get(seat)
        path = session.home.replays / file if file else None
        super().__init__(session, game.match.replay, seat, path)
        self._table, self._game = table, game
        if game.match.aborted is not None:
            self.verdict, self.story = game.match.verdict(seat), []
        standings = session.lobby.club.standings
        change = standings.rating_change(session.account, game.id)
        if change is not None and (rating := standings.rating_of(session.account)):
            self.news = [f"Your rating against people {rating_step(change, rating)}."]

    def start(self) -> None:
        self.follow(self._game.listeners)

    def page(self) -> Page:
        session, options = self.session, self._game.options
        page = with_link(super().page(), session.lobby, options.code, options.is_private)
        if self.you is None:  # the rematch may begin after the choices have been read out
            share = share_choices(session.lobby, options.code, options.is_private)
            return replace(page, shortcuts=[self._table.watch_rematch, *share])
        page = replace(page, facts=[*page.facts, self._rematch_state(self.you)[1]])
        if self.path is None:
            return page
        ssh = session.lobby.ssh_command(session.account)
        fetch = f"{ssh} replay {options.code} > game.jambo"
        return replace(page, footnote=keyed(f"To keep it: {fetch}"))

    def choices(self) -> list[Choice]:
        lobby = Choice("back to the club", self.session.go_home, "q", words=("back", "lobby"))
        if (seat := self.you) is None:
            return [lobby]
        rematch = partial(self._ask_for_rematch, seat)
        choices = [Choice("rematch", rematch, "n", self._rematch_state(seat)[0], starts_game=True)]
        if (opponent := self._table.opponent) is not None:
            choices.append(Choice("send a message", f"messages/{opponent.name}", TALK.key))
        return [*choices, *self.replay_choices(), lobby]

    def marked(self, choices: Sequence[Choice]) -> Choice:
        """The way out, so that a stray Enter asks nothing of the other player."""
        return choices[-1]

    def highlighted(self, choices: Sequence[Choice]) -> Choice:
        is_asked = self.you is not None and 1 - self.you in self._game.wanting_rematch
        return choices[0] if is_asked else self.marked(choices)

    def _rematch_state(self, seat: int) -> tuple[str, str]:
        """In a few words, and as a sentence if it is news."""
        game, name = self._game, self._game.names[1 - seat]
        if not game.is_present(1 - seat):
            left = f"{name} has left"
            return ("send a challenge", "") if game.is_slow else (left, f"{left} the table.")
        if seat in game.wanting_rematch:
            return f"waiting for {name}", f"Waiting for {name} to agree."
        if game.wanting_rematch:
            return f"{name} wants one!", f"{name} wants a rematch."
        return "with the seats swapped", ""

    async def _ask_for_rematch(self, seat: int) -> None:
        session, game = self.session, self._game
        if game.is_slow and not game.is_present(1 - seat):
            challenge = await session.lobby.club.challenges.make_again(game, session.account)
            session.ui.tell(challenge_made(challenge))
        else:
            await session.lobby.games.ask_for_rematch(game, seat)
