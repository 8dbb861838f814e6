"""Watching a replay step by step."""

from collections.abc import Callable
from pathlib import Path
from string import digits
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from jambo_tui.controller.keymap import WHOLE_LOG
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Question
from jambo_tui.controller.scene import Scene
from jambo_tui.opponent_listing import load_plug_ins
from jambo_tui.progress import rated_games
from jambo_tui.replay import Cursor, Perspective, Replay, ReplayError
from jambo_tui.replay.library import Summary
from jambo_tui.replay.records import Aid
from jambo_tui.replay.transcript import result_of
from jambo_tui.text import notation
from jambo_tui.text.key_labels import KeyHints
from jambo_tui.text.spans import Spans
from jambo_tui.ui.play.fork import choose_opponent, fork_against
from jambo_tui.ui.replays.presenter import ReplayPresenter
from jambo_tui.ui.replays.replay_table import ReplayTable
from jambo_tui.ui.replays.timeline import Timeline
from jambo_tui.ui.table.gold_chart import gold_graph
from jambo_tui.ui.table.log import LogLine
from jambo_tui.ui.toolkit.bindings import KeyInterceptor, bind
from jambo_tui.ui.toolkit.chart import Chart, Seek
from jambo_tui.ui.toolkit.dialog import Dialog, yes_or_no
from jambo_tui.ui.toolkit.menu import Entry
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane

SPEEDS = (0.5, 1, 2, 4, 8, 16)  # moves a second

_TURN_KEYS = (*digits, "backspace", "enter")


class ViewerScreen(Page, KeyInterceptor):
    """To build on it, add `BINDINGS`; extend `charts`, `keys` and `notes`; set the timeline's
    `marks`; and call `seek` and `play_on`."""

    # The help lists those that have a description, in this order.
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("space", "toggle_autoplay", "Play or pause", "- and + set the speed"),
        bind("f", "to_end(-1)", "First move", "← and → go by move"),
        bind("l", "to_end(1)", "Last move", "↑ and ↓ go by turn"),
        bind("t", "type_turn('')", "Go to a turn", "or type its number"),
        bind("s", "change_side", "The other player's side"),
        bind("a", "toggle_open", "All cards open, or not"),
        bind("g", "toggle_chart", "Gold chart", "a click goes there"),
        bind("p", "play_from_here", "Play from here", "as a new game"),
        bind("e", "review", "The coach's review", "of a finished game"),
        *(bind(key, f"select({key!r})") for key in ("left", "right", "up", "down")),
        bind("tab", "read_cards('tab')", "Read the cards", "[ and ] scroll the log"),
        bind("shift+tab", "read_cards('shift+tab')"),
        bind(WHOLE_LOG.key, "open_log", "The whole log", "up to this move"),
        bind("v", "look_up('discard')", "Discard pile"),
        bind("o", "look_up('opponent')", "The far hand", "what is known of it"),
        bind("c", "look_up('cards')", "All the cards"),
        bind("r", "look_up('rules')", "Rules"),
        bind("m", "look_up('dummy')"),
        bind("left", "step(-1)"),
        bind("right", "step(1)"),
        bind("up", "step_turn(-1)"),
        bind("down", "step_turn(1)"),
        bind("home", "to_end(-1)"),
        bind("end", "to_end(1)"),
        bind("minus", "change_speed(-1)"),
        bind("plus,equals_sign", "change_speed(1)"),
        bind("pageup,left_square_bracket", "scroll_log('pageup')"),
        bind("pagedown,right_square_bracket", "scroll_log('pagedown')"),
        *(bind(digit, f"type_turn({digit!r})") for digit in digits),
        bind("backspace", "erase_digit"),
        bind("enter", "go_to_turn"),
        bind("question_mark", "help"),
        bind("escape", "escape"),
        bind("q", "back"),
    ]
    offers_review = True

    def __init__(self, replay: Replay, path: Path | None = None, reveal: bool = False) -> None:
        super().__init__()
        self.replay = replay
        self.path = path
        self.presenter = ReplayPresenter(replay, reveal, self.app.player.identity)
        self.table = ReplayTable(self.charts())
        self.timeline = Timeline()
        self._speed = SPEEDS.index(1)
        self._autoplay: Timer | None = None
        self._is_reading = False  # the arrows go from card to card
        self._typed_turn: str | None = None

    @property
    def cursor(self) -> Cursor:
        return self.presenter.cursor

    @property
    def is_typing(self) -> bool:
        return self._typed_turn is not None

    def charts(self) -> list[Chart]:
        return [Chart(gold_graph(self.cursor))]

    def keys(self) -> KeyHints:
        return [
            *(("left", ""), ("right", "move"), ("up", ""), ("down", "turn")),
            ("space", "stop" if self._autoplay else "auto"),
            ("s", "side"),
            ("a", "hide" if self.presenter.shown.open else "open"),
            ("g", "chart"),
            ("p", "play"),
            *([("e", "review")] if self.replay.finished else []),
            *(("tab", "read cards"), ("v", "discards"), ("c", "cards"), ("r", "rules")),
            *(("question_mark", "keys"), ("q", "back")),
        ]

    def notes(self, scene: Scene) -> list[Spans]:
        """What the prompt says about the move just made."""
        lines = [line for line in self.presenter.latest_lines() if line.kind != "result"]
        notes: list[Spans] = [notation.with_gold(line) for line in lines[:3]]
        if self.cursor.number == self.cursor.last:
            notes = [[(f"{result_of(self.cursor)}.", "gold strong")], *notes]
        elif self.cursor.number == 0:
            date = f"{self.replay.header.date.astimezone():%Y-%m-%d %H:%M}"
            notes = [
                [(" against ".join(scene.names), "strong"), (f", {date}", "muted")],
                [("→", "key"), (" next move  ", ""), ("space", "key"), (" autoplay", "")],
            ]
        if self.replay.finished and self.cursor.number == 0 and self.offers_review:
            notes[-1] = [*notes[-1], ("  e", "key"), (" the coach's review", "")]
        hand = notation.cards(scene.players[scene.far].hand)
        if hand and self.presenter.shown.open and not self.table.has_room_for_far_hand:
            notes = [[(f"{scene.names[scene.far]} holds ", "muted"), *hand], *notes]
        return notes

    def seek(self, number: int) -> None:
        """Show the game after so many moves."""
        self._move(lambda: self.cursor.seek(number))

    def play_on(self, opponent: str) -> None:
        """Begin a new game at the cursor, with the user in the near seat."""
        seat, upto, redeal = self.presenter.near, self.cursor.moment.upto, self.cursor.needs_redeal
        if self._record_help("fork"):
            self.app.play(fork_against(self.app, opponent, self.replay, upto, seat, redeal))

    def redraw(self) -> None:
        scene, cursor = self.presenter.scene(), self.cursor
        self.table.show_question(scene, self.question(scene), self.presenter.log())
        self.table.show_far_hand(scene if self.presenter.shown.open else None)
        for chart in self.table.charts:
            chart.point_at(cursor.number)
        self.timeline.show(cursor, f"{SPEEDS[self._speed]:g}×")
        self.key_bar.show(self._keys_now())

    def body(self) -> ComposeResult:
        yield self.table
        yield self.timeline

    def on_mount(self) -> None:
        self.redraw()
        self.call_after_refresh(load_plug_ins)  # "play from here" lists them
        if self.replay.notice is not None:
            self.app.warn(self.replay.notice)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self.redraw)  # the notes depend on the table's layout

    def on_screen_suspend(self) -> None:
        if self._autoplay is not None:
            self.action_toggle_autoplay()

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Seek):
            self.seek(message.target.number)
        elif isinstance(message.target, LogLine):
            self.seek(self.presenter.move_of_line(message.target.number))

    def intercept(self, event: events.Key) -> bool:
        if not self.hears(event.key):
            return True
        if self.is_typing and event.key not in _TURN_KEYS:  # any other key cancels
            self.seek(self.cursor.number)
            return True
        return False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key whose action is off goes to its next binding."""
        if action in ("erase_digit", "go_to_turn"):
            return self.is_typing
        return self._is_reading or action != "select"

    def question(self, scene: Scene) -> Question:
        if self._typed_turn is not None:
            typed = [("Turn ", ""), (f" {self._typed_turn:_<2} ", "primary chip")]
            limit = [(f"Type a number from 1 to {self.cursor.turns}, then Enter.", "muted")]
            return decisions.notice(scene, "Go to a turn", [typed, limit], ())
        seat, is_open = self.presenter.shown
        side = "hands hidden" if seat is None else f"{scene.names[seat]}'s side"
        title = f"Move {self.cursor.number} of {self.cursor.last} · "
        return decisions.watch(
            scene, title + ("all cards open" if is_open else side), self.notes(scene)
        )

    def action_step(self, moves: int) -> None:
        self.seek(self.cursor.number + moves)

    def action_step_turn(self, step: int) -> None:
        self._move(self.cursor.next_turn if step > 0 else self.cursor.previous_turn)

    def action_to_end(self, direction: int) -> None:
        self.seek(self.cursor.last if direction > 0 else 0)

    def action_type_turn(self, digit: str) -> None:
        self._show_typed_turn(((self._typed_turn or "") + digit)[-5:])

    def action_erase_digit(self) -> None:
        self._show_typed_turn((self._typed_turn or "")[:-1])

    def action_go_to_turn(self) -> None:
        typed = self._typed_turn
        self.seek(self.cursor.start_of(int(typed)) if typed else self.cursor.number)

    def action_toggle_autoplay(self) -> None:
        if self._autoplay is not None:
            self._stop_autoplay()
            self.redraw()
        elif self.cursor.number == self.cursor.last:
            self._play_at(0)
        else:
            self._play_at(self.cursor.number + 1)

    def action_change_speed(self, step: int) -> None:
        self._speed = max(0, min(self._speed + step, len(SPEEDS) - 1))
        self.redraw()

    def action_change_side(self) -> None:
        if self.presenter.is_solo:
            self.app.tell("The Dummy has no side to see. Press a to open or hide its stack.")
        else:
            self._set_perspective(Perspective(1 - self.presenter.near, self.presenter.shown.open))

    def action_toggle_open(self) -> None:
        self._set_perspective(Perspective(self.presenter.near, not self.presenter.shown.open))

    def action_toggle_chart(self) -> None:
        self.table.set_charting(not self.table.is_charting)

    def action_play_from_here(self) -> None:
        if self.cursor.game().winner is not None:
            self.app.tell("The game is over here. Step back first.")
        elif not self._refuses_live_game():
            self._set_perspective(
                Perspective(self.presenter.near, self.presenter.shown.open), self._choose_opponent
            )

    def action_review(self) -> None:
        self.app.review(self.replay, self.path, self.presenter.near)

    def action_read_cards(self, key: str) -> None:
        if not self._is_reading:
            self._stop_autoplay()
            self._is_reading, key = True, "tab"
            self.table.set_charting(False)
            self.redraw()
        self.table.press(key)

    def action_select(self, key: str) -> None:
        self.table.press(key)

    def action_scroll_log(self, key: str) -> None:
        self.table.press(key)

    def action_open_log(self) -> None:
        self.table.open_log()

    def action_look_up(self, topic: str) -> None:
        self.app.look_up(topic, self.presenter.scene())

    def action_escape(self) -> None:
        if self._is_reading:
            self.seek(self.cursor.number)
        else:
            self.action_back()

    def action_help(self) -> None:
        async def run(action: str | None) -> None:
            if action:
                await self.run_action(action)

        entries = [Entry("", "Close", "q"), *self._help_entries()]
        self.app.push_screen(Dialog("The viewer's keys", "", entries), run)

    def _help_entries(self) -> list[Entry]:
        """A subclass's bindings come first, and replace those for the same key."""
        by_key: dict[str, Binding] = {}
        for binding in Binding.make_bindings([*self.BINDINGS, *ViewerScreen.BINDINGS]):
            by_key.setdefault(binding.key.lower(), binding)
        return [
            Entry(binding.action, binding.description, key, binding.tooltip)
            for key, binding in by_key.items()
            if binding.description
        ]

    def _keys_now(self) -> KeyHints:
        if self._typed_turn is not None:
            return [("enter", "go"), ("escape", "cancel")]
        if self._is_reading:
            return [("left", ""), ("right", "card"), ("tab", "other cards"), ("escape", "moves")]
        return self.keys()

    def _move(self, change: Callable[[], None]) -> None:
        self._stop_autoplay()
        self._is_reading, self._typed_turn = False, None
        change()
        self.redraw()

    def _show_typed_turn(self, typed: str) -> None:
        self._stop_autoplay()
        self._typed_turn = typed
        self.table.set_charting(False)
        self.redraw()

    def _play_at(self, number: int) -> None:
        self._stop_autoplay()
        self._is_reading = False
        self.cursor.seek(number)
        if number < self.cursor.last:
            # One timer for each move, so that a slow link slows the game and builds no backlog.
            self._autoplay = self.set_timer(1 / SPEEDS[self._speed], self._play_next)
        self.redraw()

    def _play_next(self) -> None:
        if self._autoplay is not None:
            self._play_at(self.cursor.number + 1)

    def _stop_autoplay(self) -> None:
        if self._autoplay is not None:
            self._autoplay.stop()
            self._autoplay = None

    def _set_perspective(
        self, perspective: Perspective, then: Callable[[], None] | None = None
    ) -> None:
        """Ask first, if it would show the hidden cards of a game that can still be played."""

        def follow(answer: str | None) -> None:
            if answer == "yes" and self._record_help("reveal"):
                self.presenter.reveal()
                self._set_perspective(perspective, then)

        if self.presenter.allows(perspective):
            self.presenter.perspective = perspective
            self.redraw()
            if then is not None:
                then()
        elif not self.app.may_reveal:
            self.app.tell("The cards of an unfinished game stay hidden here.")
        elif not self._refuses_live_game():
            source = "It began as an unfinished game" if self.replay.finished else "It is not over"
            text = f"{source}, and whoever plays on should not know them."
            if games := self._games_at_stake():
                text += f" A look is help. {rated_games.cost_of_help(games[0])}"
            heading = "Show this game's hidden cards?"
            self.app.push_screen(yes_or_no(heading, text, "Show them", "Keep them hidden"), follow)

    def _games_at_stake(self) -> list[Summary]:
        return rated_games.games_at_stake(self.app.home, self.replay, self.path)

    def _record_help(self, aid: Aid) -> bool:
        try:
            rated_games.record_help(self._games_at_stake(), aid)
        except ReplayError as error:
            self.app.warn(f"The game is rated, and this help cannot be recorded: {error}.")
            return False
        return True

    def _refuses_live_game(self) -> bool:
        is_live = self.replay.header.kind == "online" and not self.replay.finished
        if is_live:
            self.app.tell("Not in a game between two people that has no result.")
        return is_live

    def _choose_opponent(self) -> None:
        name = self.presenter.names[self.presenter.near]
        text = f"A new game begins at move {self.cursor.number}, with you in {name}'s seat."
        if self.cursor.needs_redeal:
            text += " The cards that this seat has not seen are dealt afresh."
        if games := self._games_at_stake():
            text += f" That is help in the unfinished game. {rated_games.cost_of_help(games[0])}"
        dialog = choose_opponent("Play from here against", text, self.replay.header.variant)
        self.app.push_screen(dialog, lambda opponent: self.play_on(opponent) if opponent else None)
