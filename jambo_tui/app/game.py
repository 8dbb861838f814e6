"""A game on the player's own computer, against an AI or a friend, and the page that follows it."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jambo_tui.app import climb
from jambo_tui.app.addresses import replay_name
from jambo_tui.app.charts import gold_graph
from jambo_tui.app.daily import MASTER_IS_PLAYING, beside_master, lines_to_share, links
from jambo_tui.app.orders import RainMakerForm
from jambo_tui.app.session import Flow, Session
from jambo_tui.app.table import Mode, TableFlow
from jambo_tui.controller.keymap import ORDERS
from jambo_tui.controller.modes.match import SpectatorMode, TurnByTurnMode
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.modes.two_people import HotSeatMode
from jambo_tui.controller.table import TableController
from jambo_tui.match.match import Match
from jambo_tui.match.orders import SUGGESTED, Orders
from jambo_tui.match.setup import Setup
from jambo_tui.page import Choice, Graph, Page, Verbatim
from jambo_tui.progress import results, wording
from jambo_tui.progress.goals import Goal
from jambo_tui.progress.record import PlayerRecord, record_after
from jambo_tui.progress.rivals import rating_of, rival_of
from jambo_tui.replay import Cursor, Recorder, Replay, library
from jambo_tui.replay.transcript import names_of, verdict
from jambo_tui.text.reactions import parting
from jambo_tui.text.story import story

_TURNS_FOR_A_CHART = 3


class LocalGame(TableFlow):
    """Leaving it closes the match."""

    def __init__(self, session: Session, recorder: Recorder) -> None:
        super().__init__(session)
        self.match = Match(recorder, session.worker_pool, session.clock)
        self.activity = "playing alone" if self.match.people else "watching two AIs"
        self.address = f"continue/{recorder.path.stem}" if recorder.path else ""
        self._has_shown_result = False
        self._commands: list[Choice] = []
        self._watching: TurnByTurnMode | None = None
        self._goal: Goal | None = None
        self._is_loaded = False

    async def load(self) -> None:
        if not self._is_loaded:
            self._goal = await climb.open_goal(self.session, self.match.replay)
            self._is_loaded = True

    def create_mode(self, table: TableController) -> Mode:
        if not self.match.people:
            if (ui := self.session.ui).is_full_screen:
                return SpectatorMode(table, self.match)
            self._watching = TurnByTurnMode(table, self.match, stops=ui.is_interactive)
            return self._watching
        if len(self.match.people) == 2:
            return HotSeatMode(table, self.match, self._edit_orders)
        seat = SeatMode(table, self.match, self.match.people[0], is_coached=True)
        self._commands = [Choice("resign", seat.confirm_resignation, note="give the game up")]
        if self._goal is not None:
            seat.goal = self._goal
            tell = partial(_tell_goal, self.session, table)
            self._commands.append(Choice("goal", tell, note="how near you are to the rival's star"))
        return seat

    def page(self) -> Page:
        if (mode := self._watching) is None:
            return Page("", choices=self._commands)
        heading = " against ".join(names_of(self.match.replay))
        if not mode.is_stopped:
            return Page(heading)
        step = Choice("next turn", mode.next_turn, note="go on by one turn")
        show = Choice("show", mode.change_seat, note="show one hand, then the other, then none")
        return Page(heading, choices=[show], submit=step)

    def start(self) -> None:
        if notice := self.match.replay.notice:
            self.session.ui.tell(f"{notice} The game goes on from there.")

    def show_result(self, replay: Replay, you: int | None) -> None:
        if self.is_on_top:
            self._has_shown_result = True
            self.session.open(Result(self.session, replay, you, self.match.recorder.path))

    async def finish(self) -> None:
        match, session = self.match, self.session
        await match.close()
        if match.replay.finished and not self._has_shown_result:  # which has logged it
            await asyncio.to_thread(results.update, session.home)
        if match.recorder.path and not (match.recorder.problem or session.ui.is_full_screen):
            how = "" if match.is_over or not match.people else session.how_to_continue
            session.ui.tell(f"The game is saved. {how}".strip())

    def _edit_orders(self, seat: int) -> None:
        def save(orders: Orders) -> None:
            match.instruct(seat, orders=orders)

        match, session = self.match, self.session
        heading = f"{match.players[seat].name}'s orders"
        text = (
            "Your Rain Maker answers by a secret order, so that no wait gives your hand away. "
            f"{ORDERS.key} changes it."
        )
        orders = match.orders_of(seat) if match.has_orders(seat) else SUGGESTED
        session.open(RainMakerForm(session, heading, text, orders, save))
        session.soon(session.ui.debounce)


def _tell_goal(session: Session, table: TableController) -> None:
    session.ui.tell(table.goal or "This game can no longer earn the goal's star.")


class Result(Flow):
    """Who won and why, what that has meant for the player's record, and what to do next."""

    def __init__(
        self, session: Session, replay: Replay, you: int | None, path: Path | None
    ) -> None:
        super().__init__(session)
        self.replay, self.you, self.path = replay, you, path
        self.own_name = replay_name(session.home, path)
        if self.own_name and replay.header.kind != "online":
            self.address = f"replays/{self.own_name}/result"
        self.cursor = Cursor(replay)
        self.verdict = verdict(replay, you)
        self.story = story(self.cursor.moments, names_of(replay), you)
        self.rival = parting([each.opponent for each in replay.players], replay.winner)
        if self.rival is not None and not session.settings.table_talk:
            self.rival = self.rival._replace(speech="")
        self.news: list[str] = []  # about the player's record
        self.to_share: list[str] = []
        self._record: PlayerRecord | None = None  # after a game against a rated opponent
        self._story: Choice | None = None  # after a first win against a rival
        self._is_recorded = not (replay.finished and replay.header.kind == "ai")
        self._waiting = ""

    @property
    def is_a_win(self) -> bool:
        """For whoever sits here: at one keyboard, that is either of two people."""
        winner = self.replay.winner
        if winner is None or self.replay.players[winner].opponent is not None:
            return False
        return self.you in (None, winner)

    @property
    def verdict_style(self) -> str:
        return "good" if self.you in (None, self.replay.winner) else "bad"

    @property
    def score(self) -> tuple[int, int] | None:
        """Each seat's gold, if that decided the game."""
        is_played_out = self.replay.finished and self.replay.resignation is None
        return self.cursor.moments[-1].gold if is_played_out else None

    def graph(self) -> Graph | None:
        return gold_graph(self.cursor) if self.cursor.turns >= _TURNS_FOR_A_CHART else None

    def marked(self, choices: Sequence[Choice]) -> Choice:
        """Where a screen's mark begins: after a win, on the next rival."""
        onward = (each for each in choices if each.key == "v" and self.is_a_win)
        return next(onward, choices[0])

    def highlighted(self, choices: Sequence[Choice]) -> Choice:
        """A browser's main button."""
        return self.marked(choices)

    async def load(self) -> None:
        if self._is_recorded:
            return
        self._is_recorded, game = True, library.summary_of(self.replay)
        record = await asyncio.to_thread(record_after, self.session.home, game)
        self.news = wording.after_game(record, game)
        if self.you is not None:
            self.news += climb.stars_after(record.climb, self.replay)
        if game.daily is not None:
            if game.fresh and game.daily in record.dailies:
                self.to_share = ["To share:", *map(Verbatim, lines_to_share(record, game.daily))]
            self._waiting = MASTER_IS_PLAYING
            self.spawn(self._compare_with_master(game))
        elif any(rating_of(player.opponent) for player in game.players):
            self._record = record
            self._story = climb.story_after(self.session, record.climb, self.replay)

    def page(self) -> Page:
        headline, why = self.verdict
        facts = [
            " ".join(why.split()),
            *self._parting_word(),
            *self.story,
            *self.news,
            *self.to_share,
        ]
        if self.session.ends_with_game:
            facts += [wording.next_rival_line(self._record)] if self._record else []
            return Page(
                headline, facts, waiting=self._waiting, back=Choice("quit", self.session.ui.exit)
            )
        shortcuts = [Choice("the table", key="escape", words=("table",))] * (not self.opened_at)
        if (day := self.replay.header.daily) is not None:
            shortcuts += links(day, bool(self.to_share))
        if self._story is not None:  # which stands in its place
            shortcuts += self._play_next(key="")
        return Page(
            headline, facts, self.choices(), shortcuts=shortcuts, back=None, waiting=self._waiting
        )

    def choices(self) -> list[Choice]:
        session, replay = self.session, self.replay
        swapped = "" if replay.ruleset.is_solo else "with the seats swapped"
        rematch = partial(session.start, Setup.rematch(replay.players))
        choices = [Choice("rematch", rematch, "n", swapped, starts_game=True)]
        if replay.header.climb == "trial" and (rival := rival_of(replay.players[1].opponent)):
            again = partial(climb.start_trial, session, rival)
            choices = [Choice("try again", again, "n", "the trial", ("rematch",), starts_game=True)]
        if (day := replay.header.daily) is not None:
            about = "your streak, lines to share"
            choices.insert(0, Choice("daily deal", partial(session.go, f"daily/{day}"), "d", about))
        else:
            choices += [self._story] if self._story else self._play_next(key="v")
        return [
            *choices,
            *self.replay_choices(),
            Choice("main menu", session.go_home, "q", words=("menu", "back")),
        ]

    def replay_choices(self) -> list[Choice]:
        choices = [Choice("watch the replay", self._watch, "p", words=("replay",))]
        if self.replay.finished:
            choices.append(
                Choice("review the game", self._review, "r", "where it was won and lost")
            )
        return choices

    def _parting_word(self) -> list[str]:
        """For a person. A game that was played out has it in its log."""
        rival, is_given_up = self.rival, self.replay.resignation is not None
        if rival and rival.speech and is_given_up and self.session.ui.is_interactive:
            return [Verbatim(f'{rival.name}: "{rival.speech}"')]
        return []

    def _play_next(self, key: str) -> list[Choice]:
        if self._record is None or (rival := self._record.next_rival) is None:
            return []
        play = partial(climb.play_rival, self.session, self._record.climb, rival)
        return [Choice("play next", play, key, f"{rival.name}, rated {rival.rating}")]

    def _watch(self) -> None:
        from jambo_tui.app.viewer import Viewer  # a game need not wait for it to load

        self.session.open(Viewer(self.session, self.replay, self.path))

    def _review(self) -> None:
        self.session.review(self.replay, self.path, self.you)

    async def _compare_with_master(self, game: library.Summary) -> None:
        told = await beside_master(self.session, wording.result_of(game))
        self.news, self._waiting = [*self.news, told], ""
