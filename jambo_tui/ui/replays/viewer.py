"""Watching a replay step by step."""

from collections.abc import Callable
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer

from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Question
from jambo_tui.controller.scene import Scene
from jambo_tui.replay import Cursor, Perspective, Replay
from jambo_tui.replay.transcript import result_of
from jambo_tui.text import notation
from jambo_tui.text.spans import Spans
from jambo_tui.ui.play.fork import choose_opponent, fork_against
from jambo_tui.ui.replays.presenter import ReplayPresenter
from jambo_tui.ui.replays.replay_table import ReplayTable
from jambo_tui.ui.replays.timeline import Timeline
from jambo_tui.ui.table.gold_chart import gold_graph
from jambo_tui.ui.table.log import LogLine
from jambo_tui.ui.table.screen import REFERENCE_KEYS
from jambo_tui.ui.toolkit.chart import Chart, Seek
from jambo_tui.ui.toolkit.dialog import Dialog, yes_or_no
from jambo_tui.ui.toolkit.key_bar import Keys
from jambo_tui.ui.toolkit.menu import Entry
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.pane import Pane

SPEEDS = (0.5, 1, 2, 4, 8, 16)  # moves a second

_SYNONYMS = {"home": "f", "end": "l", "equals_sign": "plus", "shift+tab": "tab", "escape": "q"}
_HELP = (
    ("space", "Play or pause", "- and + set the speed"),
    ("f", "First move", "← and → go by move"),
    ("l", "Last move", "↑ and ↓ go by turn"),
    ("t", "Go to a turn", "or type its number"),
    ("s", "The other player's side", ""),
    ("a", "All cards open, or not", ""),
    ("g", "Gold chart", "a click goes there"),
    ("p", "Play from here", "as a new game"),
    ("e", "The coach's review", "of a finished game"),
    ("tab", "Read the cards", "[ and ] scroll the log"),
    ("v", "Discard pile", ""),
    ("o", "The far hand", "what is known of it"),
    ("c", "All the cards", ""),
    ("r", "Rules", ""),
)


class ViewerScreen(Page):
    """To build on it, extend `charts`, `commands`, `keys`, `help` and `notes`; set the timeline's
    `marks`; and call `seek` and `play_on`."""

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

    def commands(self) -> dict[str, Callable[[], object]]:
        cursor = self.cursor
        return {
            "left": lambda: self.seek(cursor.number - 1),
            "right": lambda: self.seek(cursor.number + 1),
            "up": lambda: self._move(cursor.previous_turn),
            "down": lambda: self._move(cursor.next_turn),
            "f": lambda: self.seek(0),
            "l": lambda: self.seek(cursor.last),
            "t": lambda: self._type_turn(""),
            "space": self._toggle_autoplay,
            "minus": lambda: self._change_speed(-1),
            "plus": lambda: self._change_speed(1),
            "s": self._change_side,
            "a": self._toggle_open,
            "g": self._toggle_chart,
            "p": self._offer_to_play,
            "e": lambda: self.app.review(self.replay, self.path, self.presenter.near),
            "tab": self._start_reading,
            "question_mark": self._show_help,
            "q": self.action_back,
        }

    def keys(self) -> Keys:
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

    def help(self) -> list[Entry]:
        """The value of each entry is a key."""
        return [Entry(key, label, key, note) for key, label, note in _HELP]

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
        if hand and self.presenter.shown.open and not self.table.has_class("-tall"):
            notes = [[(f"{scene.names[scene.far]} holds ", "muted"), *hand], *notes]
        return notes

    def seek(self, number: int) -> None:
        """Show the game after so many moves."""
        self._move(lambda: self.cursor.seek(number))

    def play_on(self, opponent: str) -> None:
        """Begin a new game at the cursor, with the user in the near seat."""
        seat, upto, redeal = self.presenter.near, self.cursor.moment.upto, self.cursor.needs_redeal
        self.app.play(fork_against(self.app, opponent, self.replay, upto, seat, redeal))

    def redraw(self) -> None:
        scene, cursor = self.presenter.scene(), self.cursor
        self.table.show(scene, self.question(scene), self.presenter.log())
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
        if self.replay.notice is not None:
            self.app.warn(self.replay.notice)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self.redraw)  # the notes depend on the table's layout

    def on_screen_suspend(self) -> None:
        if self._autoplay is not None:
            self._toggle_autoplay()

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        if isinstance(message.target, Seek):
            self.seek(message.target.number)
        elif isinstance(message.target, LogLine):
            self.seek(self.presenter.move_of_line(message.target.number))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if self.hears(event.key):
            self.press(event.key.lower())

    def press(self, key: str) -> None:
        if self._typed_turn is not None or (key.isascii() and key.isdigit()):
            self._press_for_turn(key, self._typed_turn or "")
        elif self._is_reading and key in ("left", "right", "up", "down", "tab", "shift+tab"):
            self.table.press(key)
        elif self._is_reading and key == "escape":
            self.seek(self.cursor.number)
        elif command := self.commands().get(_SYNONYMS.get(key, key)):
            command()
        elif key in REFERENCE_KEYS:
            self.app.look_up(REFERENCE_KEYS[key], self.presenter.scene())
        else:
            self.table.press(key)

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

    def _keys_now(self) -> Keys:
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

    def _type_turn(self, typed: str) -> None:
        self._stop_autoplay()
        self._typed_turn = typed
        self.table.remove_class("-charting")
        self.redraw()

    def _press_for_turn(self, key: str, typed: str) -> None:
        if key.isascii() and key.isdigit():
            self._type_turn((typed + key)[-5:])
        elif key == "backspace":
            self._type_turn(typed[:-1])
        elif key == "enter" and typed:
            self.seek(self.cursor.start_of(int(typed)))
        else:
            self.seek(self.cursor.number)

    def _toggle_autoplay(self) -> None:
        if self._autoplay is not None:
            self._stop_autoplay()
            self.redraw()
        elif self.cursor.number == self.cursor.last:
            self._play_at(0)
        else:
            self._play_at(self.cursor.number + 1)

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

    def _change_speed(self, step: int) -> None:
        self._speed = max(0, min(self._speed + step, len(SPEEDS) - 1))
        self.redraw()

    def _change_side(self) -> None:
        if self.presenter.is_solo:
            self.app.tell("The Dummy has no side to see. Press a to open or hide its stack.")
        else:
            self._look_with(Perspective(1 - self.presenter.near, self.presenter.shown.open))

    def _toggle_open(self) -> None:
        self._look_with(Perspective(self.presenter.near, not self.presenter.shown.open))

    def _look_with(self, eyes: Perspective, then: Callable[[], None] | None = None) -> None:
        """Ask first, if these eyes would see the secrets of a game that can still be played."""

        def follow(answer: str | None) -> None:
            if answer == "yes":
                self.presenter.reveal()
                self._look_with(eyes, then)

        if self.presenter.allows(eyes):
            self.presenter.eyes = eyes
            self.redraw()
            if then is not None:
                then()
        elif not self.app.may_reveal:
            self.app.tell("The cards of an unfinished game stay hidden here.")
        elif not self._refuses_live_game():
            source = "It began as an unfinished game" if self.replay.finished else "It is not over"
            text = f"{source}, and whoever plays on should not know them."
            heading = "Show this game's hidden cards?"
            self.app.push_screen(yes_or_no(heading, text, "Show them", "Keep them hidden"), follow)

    def _refuses_live_game(self) -> bool:
        is_live = self.replay.header.kind == "online" and not self.replay.finished
        if is_live:
            self.app.tell("Not until this game between two people is over.")
        return is_live

    def _toggle_chart(self) -> None:
        self.table.toggle_class("-charting")

    def _start_reading(self) -> None:
        self._stop_autoplay()
        self._is_reading = True
        self.table.remove_class("-charting")
        self.redraw()
        self.table.press("tab")

    def _offer_to_play(self) -> None:
        if self.cursor.game().winner is not None:
            self.app.tell("The game is over here. Step back first.")
        elif not self._refuses_live_game():
            self._look_with(
                Perspective(self.presenter.near, self.presenter.shown.open), self._ask_whom
            )

    def _ask_whom(self) -> None:
        name = self.presenter.names[self.presenter.near]
        text = f"A new game begins at move {self.cursor.number}, with you in {name}'s seat."
        if self.cursor.needs_redeal:
            text += " The cards that this seat has not seen are dealt afresh."
        dialog = choose_opponent("Play from here against", text, self.replay.header.variant)
        self.app.push_screen(dialog, lambda opponent: self.play_on(opponent) if opponent else None)

    def _show_help(self) -> None:
        dialog = Dialog("The viewer's keys", "", [Entry("", "Close", "q"), *self.help()])
        self.app.push_screen(dialog, lambda key: self.press(key) if key else None)
