"""The replay viewer's screen: the table with a timeline, a chart, the far hand and autoplay."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from string import digits
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.widget import Widget

from jambo_tui.app.charts import SEAT_STYLES
from jambo_tui.app.viewer import Viewer
from jambo_tui.controller import keymap
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.page import Choice, Page, TextInput
from jambo_tui.replay import Cursor
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.table.log import LogLine
from jambo_tui.ui.table.player_panes import Hand
from jambo_tui.ui.table.screen import Table, TableScreen
from jambo_tui.ui.toolkit.canvas import Canvas, width_of
from jambo_tui.ui.toolkit.chart import Chart, Seek, add_seek_regions, column_of, number_at
from jambo_tui.ui.toolkit.form import has_key
from jambo_tui.ui.toolkit.pane import Pane

V = TypeVar("V", bound=Viewer)

_FAR_HAND_FROM = 28  # rows
_CHART_BESIDE_FROM = Size(120, 32)
_ARROWS = ("left", "right", "up", "down")


class ViewerScreen(TableScreen[V]):
    table: "ReplayTable"
    chart_name = "gold chart"

    def __init__(self, flow: V) -> None:
        super().__init__(flow, ReplayTable(Chart(flow.graph())))
        self.timeline = Timeline()
        self._autoplay = flow.autoplay
        self._is_reading = False  # the arrows go from card to card
        self._typed_turn: str | None = None
        flow.mode.key_help = self.key_help()

    def body(self) -> ComposeResult:
        yield from (self.table, self.timeline)

    def key_help(self) -> Spans:
        keys = [("→", "key"), (" next move  ", ""), ("space", "key"), (" autoplay", "")]
        return keys + [("  e", "key"), (" the coach's review", "")] * self.flow.replay.finished

    def hints(self) -> KeyHints:
        return [
            *(("left", ""), ("right", "move"), ("up", ""), ("down", "turn")),
            ("space", "stop" if self._autoplay.is_playing else "auto"),
            ("s", "side"),
            ("a", "hide" if self.flow.mode.shown.open else "open"),
            ("g", "chart"),
            ("p", "play"),
            *([("e", "review")] if self.flow.replay.finished else []),
            *(("tab", "read cards"), ("v", "discards"), ("c", "cards"), ("r", "rules")),
            *(("question_mark", "keys"), ("q", "back")),
        ]

    def draw(self) -> None:
        controller, mode = self.controller, self.flow.mode
        self.table.show(controller.scene, controller.selection, controller.log)
        self.table.show_far_hand(controller.scene if mode.shown.open else None)
        self.table.chart.point_at(mode.cursor.number)
        self._draw_controls()

    def draw_selection(self) -> None:
        self.table.follow_selection()
        self._draw_controls()

    def press(self, key: str) -> bool:
        if self._typed_turn is not None or key in tuple(digits):
            self._type_turn(key)
        elif self._is_reading and key in _ARROWS:
            self.controller.press(key)
        elif self._is_reading and key == "escape":
            self._stop()
        elif choice := next((each for each in self._own_choices() if has_key(each, key)), None):
            self.choose(choice)
        elif key in keymap.FASTER or key in keymap.SLOWER:
            self._autoplay.change_speed(1 if key in keymap.FASTER else -1)
            self._draw_controls()
        elif key == "q" or key == "escape":
            self.flow.leave()
        else:
            page = self.page
            for choice in (*page.choices, *page.shortcuts, page.submit):
                if choice is not None and has_key(choice, key):
                    self._stop()
                    self.choose(choice)
                    return True
            return super().press(key)
        return True

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._fit_notes)

    def on_screen_suspend(self) -> None:
        if self._autoplay.is_playing:
            self._stop()

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        mode, target = self.flow.mode, message.target
        if isinstance(target, Seek | LogLine):
            self._stop()
            mode.seek(
                target.number if isinstance(target, Seek) else mode.move_of_line(target.number)
            )

    def _own_choices(self) -> list[Choice]:
        """What only a screen can do."""
        return [
            Choice("play or pause", self._toggle_autoplay, "space", "- and + set the speed"),
            Choice("go to a turn", partial(self._show_typed_turn, ""), "t", "or type its number"),
            Choice(self.chart_name, self._toggle_chart, "g", "a click goes there"),
            Choice("read the cards", self._read_cards, "tab", "[ and ] scroll the log"),
            Choice("", self._show_help, "question_mark"),
        ]

    def _show_help(self) -> None:
        look_ups = [
            Choice(label, partial(self.press, action.key), action.key, note)
            for label, action, note in (
                ("the whole log", keymap.WHOLE_LOG, "up to this move"),
                ("discard pile", keymap.DISCARD_PILE, ""),
                ("the far hand", keymap.THEIR_HAND, "what is known of it"),
                ("unseen cards", keymap.UNSEEN, "what may still come"),
                ("all the cards", keymap.CARDS, ""),
                ("rules", keymap.RULES, ""),
            )
        ]
        choices = [*self.page.choices, *self._own_choices()[:-1], *look_ups]
        heading = "The viewer's keys: ← → go by move, ↑ ↓ by turn"
        close = Choice("close", key="q,escape")
        self.flow.session.open(Page(heading, choices=choices, back=close, is_dialog=True))

    def _draw_controls(self) -> None:
        self.timeline.show(self.flow.cursor, f"{self._autoplay.speed:g}×")
        keys = self.hints()
        if self._typed_turn is not None:
            keys = [("enter", "go"), ("escape", "cancel")]
        elif self._is_reading:
            keys = [("left", ""), ("right", "card"), ("tab", "other cards"), ("escape", "moves")]
        self.key_bar.show(keys)
        self.table.flush_drawing()

    def _fit_notes(self) -> None:
        if self.flow.is_open and self._typed_turn is None:
            self.flow.mode.draws_far_hand = self.table.has_room_for_far_hand
            self.flow.mode.present()

    def _stop(self) -> None:
        """End autoplay, the reading of cards and the typing of a turn."""
        was_busy = self._autoplay.is_playing or self._is_reading or self._typed_turn is not None
        self._autoplay.cancel()
        self._is_reading, self._typed_turn = False, None
        if was_busy and self.flow.is_open:
            self.flow.mode.present()

    def _toggle_chart(self) -> None:
        self.table.set_charting(not self.table.is_charting)

    def _read_cards(self) -> None:
        if not self._is_reading:
            self._stop()
            self._is_reading = True
            self.table.set_charting(False)
        self.controller.press("tab")

    def _type_turn(self, key: str) -> None:
        """Any key that has no part in a number cancels."""
        typed, (field,) = self._typed_turn or "", self.page.fields
        if key in tuple(digits) or key == "backspace":
            self._show_typed_turn(typed[:-1] if key == "backspace" else (typed + key)[-5:])
            return
        self._stop()
        if key == "enter" and typed and isinstance(field, TextInput):
            self.flow.session.perform(self.flow, partial(field.on_submit, typed))

    def _show_typed_turn(self, typed: str) -> None:
        self._stop()
        self._typed_turn, scene = typed, self.controller.scene
        self.table.set_charting(False)
        field = [("Turn ", ""), (f" {typed:_<2} ", "primary chip")]
        limit = [(f"Type a number from 1 to {self.flow.cursor.turns}, then Enter.", "muted")]
        question = decisions.notice(scene, "Go to a turn", [field, limit], ())
        self.controller.present(scene, question, self.controller.log)

    def _toggle_autoplay(self) -> None:
        if not self._autoplay.is_playing:
            self._stop()
        self._autoplay.toggle()


class FarHand(Hand):
    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        message.stop()
        self.app.simulate_key("o")


class ReplayTable(Table):
    """A large window has the chart beside the prompt. In any, it can replace hand and prompt."""

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self.chart = chart
        self.is_charting = False
        self._far_hand = FarHand()
        self._is_open = False

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self._far_hand, self.chart)

    @property
    def has_room_for_far_hand(self) -> bool:
        return self.size.height >= _FAR_HAND_FROM

    def set_charting(self, is_charting: bool) -> None:
        self.is_charting = is_charting
        self.rearrange()

    def usual_prompt(self, size: Size) -> Size:
        usual = super().usual_prompt(size)
        return Size(usual.width * 11 // 20, size.height // 4) if _has_chart_beside(size) else usual

    def regions_in(self, area: Region, is_usual: bool = False) -> dict[Widget, Region]:
        is_enlarged = self.is_charting and not is_usual
        has_far_hand = self._is_open and area.height >= _FAR_HAND_FROM and not is_enlarged
        far_hand, area = area.split_horizontal(area.height // 6 + 1 if has_far_hand else 0)
        regions = super().regions_in(area, is_usual or is_enlarged)
        prompt = regions[self.prompt]
        if is_enlarged:
            chart = regions.pop(self.hand).union(regions.pop(self.prompt))
        else:
            regions[self.prompt], chart = prompt.split_vertical(self.usual_prompt(area.size).width)
        return regions | {self._far_hand: far_hand, self.chart: chart}

    def show_far_hand(self, scene: Scene | None) -> None:
        self._is_open = scene is not None
        if scene is not None:
            turned = replace(scene, near=scene.far, fresh=frozenset())
            self._far_hand.show(turned, Selection(decisions.watch(turned, "")))
            self._far_hand.repaint()
        self.rearrange()


def _has_chart_beside(size: Size) -> bool:
    return size.width >= _CHART_BESIDE_FROM.width and size.height >= _CHART_BESIDE_FROM.height


class Timeline(Pane):
    """A click or a drag reaches the screen as `Pane.Clicked` with a `Seek`."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: Mapping[int, Span] = {}  # one character at a move's number
        self._cursor: Cursor | None = None
        self._speed = ""

    def show(self, cursor: Cursor, speed: str) -> None:
        self._cursor, self._speed = cursor, speed
        self.repaint()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self._canvas.target_at(event.x, event.y)
        if event.button == 1 and isinstance(target, Seek):
            self.post_message(self.Clicked(self, target))

    def paint(self, canvas: Canvas) -> None:
        if (cursor := self._cursor) is None:
            return
        turn = f"{cursor.moment.turn:>{len(str(cursor.turns))}}"
        buttons = [
            ("l", "l", " last  "),
            ("t", "t", f" turn {turn} of {cursor.turns}  "),
            ("minus", "-", f" {self._speed:^3} "),
            ("plus", "+", " "),
        ]
        start = canvas.button(1, 0, [("f", "key"), (" first ", "muted")], "f")
        x = canvas.width - sum(width_of([(sign + words, "")]) for _, sign, words in buttons)
        self._draw_track(canvas, Region(start, 0, max(0, x - 1 - start), 1), cursor)
        for key, sign, words in buttons:
            x = canvas.button(x, 0, [(sign, "key"), (words, "muted")], key)

    def _draw_track(self, canvas: Canvas, track: Region, cursor: Cursor) -> None:
        here = column_of(cursor.number, cursor.last, track.width)
        for column in range(here):
            seat = cursor.active_at(number_at(column, cursor.last, track.width))
            canvas.text(track.x + column, 0, "━", SEAT_STYLES[seat])
        canvas.text(track.x + here, 0, "─" * (track.width - here), "faint")
        add_seek_regions(canvas, track, cursor.last)
        for number, mark in self.marks.items():
            x = track.x + column_of(number, cursor.last, track.width)
            canvas.text(x, 0, *mark)
            canvas.add_hit_region(Region(x, 0, 1, 1), Seek(number))
        canvas.text(track.x + here, 0, "●", "accent strong")
