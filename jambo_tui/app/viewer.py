"""The replay viewer: stepping through a game, seeing its hidden cards, and playing on from it."""

from functools import cached_property, partial
from pathlib import Path

from jambo_tui.app.addresses import number_in, replay_name, seat_in
from jambo_tui.app.charts import gold_graph
from jambo_tui.app.new_game import opponent_dialog
from jambo_tui.app.session import Session
from jambo_tui.app.table import Mode, TableFlow
from jambo_tui.controller.autoplay import Autoplay
from jambo_tui.controller.modes.replay import ReplayMode
from jambo_tui.controller.table import TableController
from jambo_tui.match.setup import ai_player
from jambo_tui.opponent_listing import list_when_loaded, load_plug_ins
from jambo_tui.page import Action, Choice, Graph, Page, Refused, TextInput
from jambo_tui.progress import rated_games
from jambo_tui.replay import Cursor, Perspective, Recorder, Replay, ReplayError
from jambo_tui.replay.library import Summary
from jambo_tui.replay.records import Aid
from jambo_tui.text.spans import Span


class Viewer(TableFlow):
    """With `reveal`, the player has already agreed to see the cards of an unfinished game."""

    def __init__(
        self, session: Session, replay: Replay, path: Path | None = None, reveal: bool = False
    ) -> None:
        super().__init__(session)
        self.replay, self.path = replay, path
        self.mode = ReplayMode(replay, session.player.identity, reveal)
        name = replay_name(session.home, path)
        self.game_address = name and f"replays/{name}"

    @property
    def address(self) -> str:
        seat, is_open = self.mode.perspective
        side = f"{(seat or 0) + 1}{'-open' * is_open}"
        return self.game_address and f"{self.game_address}/{side}/{self.cursor.number}"

    def go_to(self, side: str, move: str = "0") -> None:
        """The rest of its address. The cursor still keeps an unfinished game's secrets."""
        seat = seat_in(side.removesuffix("-open"))
        self.cursor.seek(number_in(move))
        perspective = Perspective(
            0 if self.replay.ruleset.is_solo else seat, side.endswith("-open")
        )
        if self.mode.allows(perspective):
            self.mode.perspective = perspective

    @property
    def cursor(self) -> Cursor:
        return self.mode.cursor

    @cached_property
    def autoplay(self) -> Autoplay:
        autoplay = Autoplay(self.mode)
        self.cleanups.callback(autoplay.cancel)
        return autoplay

    def graph(self) -> Graph:
        return gold_graph(self.cursor)

    def marks(self) -> dict[int, Span]:
        """For the timeline: a character for each move that stands out, by its number."""
        return {}

    def create_mode(self, table: TableController) -> Mode:
        self.mode.table = table
        return self.mode

    def start(self) -> None:
        self.session.soon(load_plug_ins)  # "play from here" lists them
        if self.replay.notice is not None:
            self.session.ui.warn(self.replay.notice)

    def page(self) -> Page:
        date = self.replay.header.date.astimezone()
        about = "go to the start of that turn"
        return Page(
            f"Replay: {' against '.join(self.mode.names)}, {date.day} {date:%B %Y}",
            choices=self.choices(),
            fields=[TextInput("turn", self._go_to_turn, "Which turn?", "", "t", about, "number")],
            submit=Choice("next turn", self._next_turn, "down,enter", "go on by one turn"),
            shortcuts=[
                Choice("next move", self._next_move, "right", "go on by one move", ("n", "move")),
                Choice("previous move", self._previous_move, "left", "go back one move", ("b",)),
                Choice("previous turn", self._previous_turn, "up", "go back one turn", ("p",)),
            ],
        )

    def choices(self) -> list[Choice]:
        first, last = (partial(self.mode.seek, number) for number in (0, self.cursor.last))
        return [
            Choice("first move", first, "f,home", "the start of the game", ("first",)),
            Choice("last move", last, "l,end", "the end of the game", ("last",)),
            Choice("other side", self._change_side, "s", "the other player's view", ("side",)),
            Choice("open", self._toggle_open, "a", "show all cards, or hide them", ("hide",)),
            Choice("play from here", self._play_from_here, "p", "as a new game", ("play",)),
            Choice("review", self.review, "e", "of a finished game, by the coach"),
        ]

    def review(self) -> None:
        self.session.review(self.replay, self.path, self.mode.near)

    def _next_move(self) -> None:
        self._advance_to(self.cursor.number + 1)

    def _next_turn(self) -> None:
        self._advance_to(self.cursor.start_of(self.cursor.moment.turn + 1))

    def _advance_to(self, number: int) -> None:
        if self.cursor.number == self.cursor.last and not self.session.ui.is_full_screen:
            raise Refused("That was the last move.")  # a screen's timeline shows it
        self.mode.advance_to(number)

    def _previous_move(self) -> None:
        self.mode.seek(self.cursor.number - 1)

    def _previous_turn(self) -> None:
        self.cursor.previous_turn()
        self.mode.seek(self.cursor.number)

    def _go_to_turn(self, typed: str) -> None:
        if not typed.isdecimal():
            raise Refused(f"A turn is a number from 1 to {self.cursor.turns}.")
        self.mode.seek(self.cursor.start_of(int(typed)))

    def _change_side(self) -> None:
        if self.replay.ruleset.is_solo:
            raise Refused("The Dummy has no side to see. Open the cards to see its stack.")
        self._set_perspective(Perspective(1 - self.mode.near, self.mode.shown.open))

    def _toggle_open(self) -> None:
        self._set_perspective(Perspective(self.mode.near, not self.mode.shown.open))

    def _set_perspective(self, perspective: Perspective, then: Action | None = None) -> None:
        """Ask first, if it would show the hidden cards of a game that can still be played."""
        if self.mode.allows(perspective):
            self.mode.perspective = perspective
            self.mode.present()
            if then is not None:
                self.session.soon(then)
            return
        if not self.session.may_reveal:
            raise Refused("The cards of an unfinished game stay hidden here.")
        self._refuse_live_game()
        source = "It began as an unfinished game" if self.replay.finished else "It is not over"
        text = f"{source}, and whoever plays on should not know them."
        if games := self._games_at_stake():
            text += f" Looking counts as help. {rated_games.cost_of_help(games[0])}"
        heading, reveal = "Show this game's hidden cards?", partial(self._reveal, perspective, then)
        self.session.confirm(heading, text, "show them", "keep them hidden", reveal)

    def _reveal(self, perspective: Perspective, then: Action | None) -> None:
        self._record_help("reveal")
        self.mode.reveal()
        self._set_perspective(perspective, then)

    def _play_from_here(self) -> None:
        if self.cursor.game().winner is not None:
            raise Refused("The game is over here. Step back first.")
        self._refuse_live_game()
        own_side = Perspective(self.mode.near, self.mode.shown.open)
        self._set_perspective(own_side, self._choose_opponent)

    async def _choose_opponent(self) -> None:
        if not self.session.ui.is_full_screen:  # a program expects the same list each time
            await list_when_loaded()
        name = self.mode.names[self.mode.near]
        text = f"A new game begins at move {self.cursor.number}, with you in {name}'s seat."
        if self.cursor.needs_redeal:
            text += " The cards that this seat has not seen are dealt afresh."
        if games := self._games_at_stake():
            text += f" That is help in the unfinished game. {rated_games.cost_of_help(games[0])}"
        variant = self.replay.header.variant
        self.session.open(opponent_dialog("Play from here against", text, variant, self._play_on))

    def _play_on(self, opponent: str) -> None:
        seat, upto, redeal = self.mode.near, self.cursor.moment.upto, self.cursor.needs_redeal
        self._record_help("fork")
        self.session.play(fork_against(self.session, opponent, self.replay, upto, seat, redeal))

    def _games_at_stake(self) -> list[Summary]:
        return rated_games.games_at_stake(self.session.home, self.replay, self.path)

    def _record_help(self, aid: Aid) -> None:
        try:
            rated_games.record_help(self._games_at_stake(), aid)
        except ReplayError as error:
            problem = f"The game is rated, and this help cannot be recorded: {error}."
            raise Refused(problem) from None

    def _refuse_live_game(self) -> None:
        if self.replay.header.kind == "online" and not self.replay.finished:
            raise Refused("Not in a game between two people that has no result.")


def fork_against(
    session: Session, opponent: str, replay: Replay, upto: int, seat: int, redeal: bool = False
) -> Recorder:
    """A new game that begins with a replay's first steps, with the player in `seat`."""
    you, other = session.player, ai_player(opponent)
    return Recorder.fork(
        session.folder_for_new_game(),
        replay,
        upto,
        kind="ai",
        players=(other, you) if seat else (you, other),
        redeal_for=seat if redeal else None,
    )
