"""Playing a game from one seat."""

from jambo_tui.controller.playback import Playback
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Option, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.events import MoveMade
from jambo_tui.match.match import Match
from jambo_tui.match.seat_view import SeatView
from jambo_tui.text import notation
from jambo_tui.ui.table.log import SCROLL_KEYS
from jambo_tui.ui.table.screen import REFERENCE_KEYS, RESULT, TableScreen
from jambo_tui.ui.toolkit.dialog import Dialog, yes_or_no
from jambo_tui.ui.toolkit.key_bar import Keys
from jambo_tui.ui.toolkit.menu import Entry

_SKIP_KEYS = ("space", "enter", "escape")
_HARMLESS_KEYS = {*REFERENCE_KEYS, *SCROLL_KEYS, "q", "tab", "left", "right"}
_THINK_AGAIN = "think-again"
_REALLY_END = "really-end"


class GameScreen(TableScreen):
    def __init__(self, match: Match, seat: int) -> None:
        super().__init__(match, Playback(SeatView(match, seat), seat))
        self._opponent_has_moved = False
        self._typed_ahead: list[str] = []
        self._was_over = match.is_over

    @property
    def seat(self) -> int:
        return self.playback.near

    @property
    def is_asked(self) -> bool:
        return (
            self.match.awaited == self.seat and not self.playback.is_behind and not self.is_pausing
        )

    def press(self, key: str) -> None:
        if self.is_pausing or not self.table.question.is_open:
            self._press_while_waiting(key)
        elif self.is_debouncing and key not in _HARMLESS_KEYS:
            if key in _SKIP_KEYS:  # it may be held down, to hurry the opponent
                self.debounce()
        elif key == "u" and self.is_asked:
            self._take_back(self.match.undo(self.seat), self._why_no_undo())
        elif key == "escape" and self.is_asked:
            self._escape()
        elif key == "h" and len(self.match.people) == 2:
            self.app.tell("Between two people there are no hints.")
        else:
            super().press(key)

    def obey(self, command: str) -> None:
        if command == RESULT or not self.is_asked:
            super().obey(command)
        elif command == _THINK_AGAIN:
            self.ask()
        elif command == decisions.SNOOZE:
            self.match.snooze_rain_maker(self.seat)
        elif command == "end" and (sales := self._sales_left()):
            self._confirm_end(sales)
        else:
            self.make_move("end" if command == _REALLY_END else command)
        self.catch_up()

    def make_move(self, move: str) -> None:
        self.is_skipping = False
        self.match.play(self.seat, move)

    def deserves_pause(self, move: MoveMade) -> bool:
        if move.seat == self.seat:
            return False
        self._opponent_has_moved = True
        # The question that follows shows the opponent's last move, unless that was a reaction.
        is_last = not self.playback.is_behind and self.match.awaited == self.seat
        return not is_last or STEP_BY_NAME[move.decision].is_reaction

    def settle(self) -> None:
        move = self.playback.latest_move
        if self.match.awaited != self.seat and not self.match.is_over:
            super().settle()
            return
        was_own_move = move is not None and move.seat == self.seat and not self._opponent_has_moved
        typed_ahead, self._typed_ahead = self._typed_ahead, []
        self._opponent_has_moved = False
        if not was_own_move and self.match.changes and move is not None:
            self.debounce()
        if self.match.is_over:
            super().settle()
            if not self._was_over and self.is_active:
                self.show_result()
            self._was_over = True
            return
        self.ask()
        # After a trade, the next question is no surprise, so keys typed during the wait count.
        if was_own_move and move is not None and move.verb in ("buy", "sell"):
            for key in typed_ahead:
                self.press(key)

    def ask(self) -> None:
        scene = self.playback.scene()
        question = self.question(scene)
        self.present(scene, question, self.keys(scene, question))

    def question(self, scene: Scene) -> Question:
        return decisions.ask(scene, self.match.allows_snoozing)

    def keys(self, scene: Scene, question: Question) -> Keys:
        if question.bids:
            keys = [("up", ""), ("down", "or type a bid"), ("enter", "bid")]
        elif _is_action(scene):
            keys = [("left", ""), ("right", "card"), ("enter", "choose")]
        elif question.home is Zone.OPTIONS:
            keys = [("up", ""), ("down", "choose"), ("enter", "confirm")]
        else:
            keys = [("left", ""), ("right", "card"), ("enter", "choose")]
        if question.home is not Zone.HAND and not _is_action(scene):
            keys.append(("tab", "read cards"))
        if self.match.can_undo(self.seat):
            keys.append(("u", "undo") if _is_action(scene) else ("escape", "back out"))
        return keys

    def open_menu(self) -> None:
        if self.match.is_over:
            self.app.go_home()
            return
        is_saved = self.match.recorder.path is not None and not self.match.recorder.problem
        entries = [
            Entry("back", "Back to the game", "b"),
            Entry(
                "leave", "Leave", "q", "Continue brings you back" if is_saved else "it is not saved"
            ),
            Entry("settings", "Settings", "s"),
            Entry("resign", "Resign", "r"),
        ]
        self.app.push_screen(Dialog("Game menu", "", entries), self.follow_menu)

    def follow_menu(self, choice: str | None) -> None:
        if choice == "leave":
            self.app.go_home()
        elif choice == "settings":
            self.app.action_open("settings")
        elif choice == "resign":
            text = f"{self.playback.chair.names[1 - self.seat]} wins, and the game is over."
            self.app.push_screen(yes_or_no("Resign?", text, "Resign", "Play on"), self._resign)

    def _resign(self, answer: str | None) -> None:
        if answer == "yes":
            self.is_skipping = True
            self.match.resign(self.seat)
            self.call_later(self.end_pause)

    def _press_while_waiting(self, key: str) -> None:
        move = self.playback.latest_move
        if move is not None and move.seat == self.seat and move.verb in ("buy", "sell"):
            if key in REFERENCE_KEYS or key == "q":
                super().press(key)
            elif len(self._typed_ahead) < 4:
                self._typed_ahead.append(key)
        elif key in _SKIP_KEYS:
            self.is_skipping = True
            self.end_pause()
        else:
            super().press(key)

    def _escape(self) -> None:
        if _THINK_AGAIN in [option.command for option in self.table.question.options]:
            self.ask()
        elif not _is_action(self.playback.scene()):
            self._take_back(self.match.back_out(self.seat), self._why_no_undo())

    def _take_back(self, succeeded: bool, otherwise: str) -> None:
        if succeeded:
            self.playback.follow_undo()
            self.catch_up()
        else:
            self.app.tell(otherwise)

    def _why_no_undo(self) -> str:
        if len(self.match.people) == 2:
            return "Between two people, a move cannot be taken back."
        return "Nothing to take back: undo stops at a card seen, an animal, or their move."

    def _sales_left(self) -> list[str]:
        if not self.app.settings.confirmations:
            return []
        moves = self.playback.scene().view.legal_moves()
        return [move.subject for move in moves if move.verb == "sell"]

    def _confirm_end(self, sales: list[str]) -> None:
        scene = self.playback.scene()
        notes = [[("You could still sell ", ""), *notation.cards(sales), (".", "")]]
        options = [
            Option("n", [("No, play on", "")], _THINK_AGAIN),
            Option("y", [("Yes, end the turn", "")], _REALLY_END),
        ]
        question = decisions.notice(scene, "End the turn?", notes, options)
        self.present(scene, question, [("enter", "confirm"), ("escape", "play on")])


def _is_action(scene: Scene) -> bool:
    return scene.decision is not None and scene.decision.name == "action"
