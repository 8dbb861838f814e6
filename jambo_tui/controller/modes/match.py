"""Following a running match at the pace that the player has set, as a player or a spectator."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Command, Option, Question
from jambo_tui.controller.scene import CardKeys, Scene, SceneBuilder
from jambo_tui.controller.table import TableController
from jambo_tui.engine.events import Event, MoveMade, TurnBegan
from jambo_tui.match.match import Match
from jambo_tui.match.seat_view import SeatView
from jambo_tui.settings import PACE_SECONDS
from jambo_tui.text import notation
from jambo_tui.text.narration import Line
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import ELLIPSIS, Spans, concat


class Playback:
    """A match move by move, perhaps behind the live game. `near` is the seat at the bottom."""

    def __init__(
        self, match: Match, seat: int | None, near: int, moment: int | None = None
    ) -> None:
        self.seat_view = SeatView(match, seat)
        self.near = near
        self.moment = self.seat_view.latest if moment is None else moment
        self._scenes = SceneBuilder(self.seat_view.names, near, self.seat_view.you)
        self._keys: dict[int, CardKeys] = {}  # by moment, in this turn
        self._recent: tuple[int, list[Event]] = 0, []  # the latest scene's, with its moment
        self._scene: Scene | None = None  # of this moment, once it has been asked for

    @property
    def is_behind(self) -> bool:
        return self.moment < self.seat_view.latest

    @property
    def latest_move(self) -> MoveMade | None:
        return next((event for event in self._scenes.events if isinstance(event, MoveMade)), None)

    def follow_undo(self) -> None:
        self.moment = self.seat_view.latest
        self._scenes.events = []
        self._keys.clear()
        self._recent = 0, []
        self._scene = None

    def step(self) -> MoveMade | None:
        """Advance one moment. Returns its move if that added a line to the log."""
        told = len(self.log())
        self.moment, self._scene = self.moment + 1, None
        move = self._scenes.add(self.seat_view.events(self.moment))
        return move if len(self.log()) > told else None

    def scene(self) -> Scene:
        self._scene = self._scene or self._build_scene()
        return self._scene

    def log(self) -> list[Line]:
        return self.seat_view.log(self.moment)

    def _build_scene(self) -> Scene:
        """Card keys and the recap come from the history, so a reopened table has the same."""
        scene = self._scenes.build(self.seat_view.view(self.moment))
        if self.seat_view.seat is None:
            return scene
        scene = replace(scene, earlier_keys=self._earlier_keys(), recent=self._recent_events())
        self._keys[self.moment] = scene.keys
        return scene

    def _earlier_keys(self) -> CardKeys:
        first = self.moment
        while not self._begins_turn(first) and first - 1 not in self._keys:
            first -= 1
        if self._begins_turn(first):
            self._keys.clear()
        keys = self._keys.get(first - 1, CardKeys())
        for view in map(self.seat_view.view, range(first, self.moment)):
            keys = keys.after(view.players[self.near], view.decision)
        return keys

    def _begins_turn(self, moment: int) -> bool:
        events = self.seat_view.events(moment)
        return moment == 0 or any(isinstance(event, TurnBegan) for event in events)

    def _recent_events(self) -> list[Event]:
        known_at, known = self._recent
        recent: list[Event] = []
        for events in map(self.seat_view.events, range(self.moment, known_at, -1)):
            if any(isinstance(event, TurnBegan) and event.seat != self.near for event in events):
                break
            recent[:0] = events
        else:
            recent[:0] = known
        self._recent = self.moment, recent
        return recent


REFERENCE_HINTS = (
    (keymap.DISCARD_PILE.key, "discards"),
    (keymap.UNSEEN.key, "unseen"),
    (keymap.THEIR_HAND.key, "their hand"),
    (keymap.CARDS.key, "cards"),
    (keymap.RULES.key, "rules"),
    (keymap.HELP.key, "help"),
)


class MatchMode:
    """Follows a match from `start` to `close`, at the pace set. It does not close the match."""

    def __init__(self, table: TableController, match: Match, seat: int | None) -> None:
        self.table = table
        self.frontend = table.frontend
        self.match = match
        self.playback = Playback(match, seat, seat or 0)
        self.is_skipping = False
        self._cancel_pause: Command | None = None
        self._unsubscribe: Command | None = None
        self._settled_on: int | None = None
        self._problem: str | None = None

    @property
    def is_settled(self) -> bool:
        """Whether the table shows the match as it now is."""
        return self._cancel_pause is None and self._settled_on == self.match.changes

    def start(self) -> None:
        self.table.shortcuts[keymap.MENU.key] = self.open_menu
        self._unsubscribe = self.match.listen(lambda: self.frontend.soon(self.catch_up))
        self.match.start()
        self.end_pause()

    def close(self) -> None:
        for stop in (self._unsubscribe, self._cancel_pause):
            if stop is not None:
                stop()
        self._unsubscribe = self._cancel_pause = None

    def open_menu(self) -> None:
        self.frontend.leave()

    def catch_up(self) -> None:
        """Show what has happened since, up to the next pause."""
        self._report_saving()
        if self._cancel_pause is not None or self._unsubscribe is None:
            return
        while self.playback.is_behind:
            move = self.playback.step()
            seconds = 0 if self.is_skipping else PACE_SECONDS[self.frontend.settings.pace]
            if move is not None and seconds and self.deserves_pause(move):
                scene = self.playback.scene()
                self.watch(scene, f"{scene.name(move.seat)} plays")
                self._cancel_pause = self.frontend.after(seconds, self.end_pause)
                return
        if self._settled_on != self.match.changes:
            self._settled_on = self.match.changes
            self.settle()

    def end_pause(self) -> None:
        if self._cancel_pause is not None:
            self._cancel_pause()
        self._cancel_pause = self._settled_on = None
        self.catch_up()

    def skip(self) -> None:
        """Show the rest without pauses, up to the player's next move."""
        self.is_skipping = True
        self.end_pause()

    def deserves_pause(self, move: MoveMade) -> bool:
        """Whether to stop for a moment, so that this move can be followed."""
        return True

    def settle(self) -> None:
        """Show the match's latest moment. Called once for each."""
        scene = self.playback.scene()
        if self.match.is_over:
            self.show_end(scene)
        else:
            assert scene.view.to_move is not None
            self.watch(scene, concat(f"Waiting for {scene.names[scene.view.to_move]}", ELLIPSIS))

    def show_end(self, scene: Scene) -> None:
        replay, title = self.match.replay, "The game is over"
        if not replay.finished:
            why = "with no result" if replay.header.kind == "online" else "as it went on too long"
            title = f"{title}, {why}"
        options = [Option(keymap.ANSWER.key, [("See the result", "")], self.show_result)]
        self.present(scene, decisions.notice(scene, title, self._latest_lines(), options))

    def show_result(self) -> None:
        self.frontend.show_result(self.match.replay, self.playback.seat_view.you)

    def watch(self, scene: Scene, title: str) -> None:
        self.present(scene, self.watching(decisions.watch(scene, title, self._latest_lines())))

    def watching(self, question: Question) -> Question:
        """Add the keys that work while the player only watches."""
        shortcuts = {
            key: partial(self._change_pace, step)
            for action, step in ((keymap.FASTER, 1), (keymap.SLOWER, -1))
            for key in action.keys
        }
        return replace(question, hints=self.watching_hints(), shortcuts=shortcuts)

    def watching_hints(self) -> KeyHints:
        pace = f"pace: {self.frontend.settings.pace}"
        return [(keymap.SLOWER.key, ""), (keymap.FASTER.key, pace)]

    def present(self, scene: Scene, question: Question) -> None:
        question = replace(question, hints=self._with_usual(question.hints))
        log = self.playback.log()
        rival = self.playback.seat_view.reaction(self.playback.moment, scene.far)
        if not self.frontend.settings.table_talk:
            log = [line for line in log if line.kind != "talk"]
            rival = rival and rival._replace(speech="")
        self.table.rival = rival
        self.table.present(scene, question, log)

    def _latest_lines(self) -> Sequence[Spans]:
        """The log's last action, with its details."""
        lines: list[Line] = []
        for line in reversed(self.playback.log()[-8:]):
            if line.kind not in ("turn", "talk"):
                lines.insert(0, line)
            if line.kind == "action":
                break
        return [notation.with_gold(line) for line in lines[-3:]]

    def _change_pace(self, step: int) -> None:
        paces = list(PACE_SECONDS)
        place = paces.index(self.frontend.settings.pace) + step
        self.frontend.set_pace(paces[max(0, min(place, len(paces) - 1))])
        self.table.amend(hints=self._with_usual(self.watching_hints()))

    def _report_saving(self) -> None:
        problem = self.match.recorder.problem
        if problem and problem != self._problem:
            self.frontend.warn(f"This game is not being saved: {problem}")
        self._problem = problem

    def _with_usual(self, hints: KeyHints) -> KeyHints:
        dummy = [(keymap.DUMMY_RULES.key, "Dummy's rules")] * self.match.replay.ruleset.is_solo
        return [*hints, *dummy, *REFERENCE_HINTS, (keymap.MENU.key, "menu")]


class SpectatorMode(MatchMode):
    """Watching others play. Hands are hidden, but between two AIs either can be shown."""

    def __init__(self, table: TableController, match: Match) -> None:
        super().__init__(table, match, None)
        self._is_paused = False
        table.shortcuts[keymap.PAUSE.key] = self._toggle_pause
        if not match.people:
            table.shortcuts[keymap.SHOW_HAND.key] = self.change_seat

    def catch_up(self) -> None:
        if not self._is_paused:
            super().catch_up()

    def watching_hints(self) -> KeyHints:
        pause = (keymap.PAUSE.key, "go on" if self._is_paused else "pause")
        hands = [] if self.match.people else [(keymap.SHOW_HAND.key, "show a hand")]
        return [pause, *hands, *super().watching_hints()]

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused
        self._show_again()
        self.end_pause()

    def change_seat(self) -> None:
        seats = (None, *self.match.replay.ruleset.player_seats)
        seat = seats[(seats.index(self.playback.seat_view.seat) + 1) % len(seats)]
        self.playback = Playback(self.match, seat, seat or 0, self.playback.moment)
        self._show_again()

    def _show_again(self) -> None:
        if self.match.is_over and not self.playback.is_behind:
            self.settle()
        else:
            self.watch(self.playback.scene(), "Paused" if self._is_paused else "Watching")


class TurnByTurnMode(SpectatorMode):
    """For an interface that has no pace. If it `stops`, each turn waits for `next_turn`."""

    def __init__(self, table: TableController, match: Match, stops: bool) -> None:
        super().__init__(table, match)
        self._stops_at = self._turn if stops else None
        self._has_shown_result = False

    @property
    def is_stopped(self) -> bool:
        is_at_end = self.match.is_over and not self.playback.is_behind
        return self._turn == self._stops_at and not is_at_end

    def next_turn(self) -> None:
        self._stops_at = self._turn + 1
        self.end_pause()

    def catch_up(self) -> None:
        if self.is_stopped and self._settled_on is not None:
            return  # the AIs play on, unseen
        while self.playback.is_behind and not self.is_stopped:
            self.playback.step()
        if self.is_stopped:
            self._settled_on = self.match.changes
            self._show_stop(None)
        else:
            super().catch_up()

    def show_end(self, scene: Scene) -> None:
        super().show_end(scene)
        if not self._has_shown_result:
            self._has_shown_result = True
            self.show_result()

    @property
    def _turn(self) -> int:
        return self.playback.seat_view.view(self.playback.moment).turn

    def _show_again(self) -> None:
        self._show_stop(known_lines=len(self.playback.log()))

    def _show_stop(self, known_lines: int | None) -> None:
        scene, seat = self.playback.scene(), self.playback.seat_view.seat
        gold = ", ".join(f"{scene.names[at]} {each.gold}" for at, each in enumerate(scene.players))
        notes = [] if known_lines is None else [[("Both hands are hidden", "")]]
        if seat is not None:
            cards = notation.cards(scene.players[seat].hand) or [("no cards", "")]
            notes = [[(f"{scene.names[seat]} holds ", ""), *cards]]
        question = decisions.watch(scene, f"Gold: {gold}", notes)
        self.present(scene, replace(question, known_lines=known_lines))
