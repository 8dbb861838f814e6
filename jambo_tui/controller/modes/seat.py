"""Playing a match from one seat."""

from dataclasses import replace
from functools import partial
from itertools import chain

from jambo_tui.controller import automatic_moves, key_guard, keymap
from jambo_tui.controller.modes.coach import Coach
from jambo_tui.controller.modes.match import MatchMode
from jambo_tui.controller.prompts import decisions, worth
from jambo_tui.controller.prompts.question import Command, Option, Passage, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import Move
from jambo_tui.engine.core.moves import DRAW, END, PASS
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.events import MoveMade
from jambo_tui.match.history import HistoryEntry
from jambo_tui.match.match import Match
from jambo_tui.match.scripted import ScriptedMatch
from jambo_tui.page import Choice
from jambo_tui.progress import rated_games, star_wording
from jambo_tui.progress.goals import Goal, PlayedGame
from jambo_tui.progress.rivals import rival_of
from jambo_tui.replay.library import summary_of
from jambo_tui.replay.records import Aid
from jambo_tui.text import notation
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import Spans

# For how long after a trade keys wait for the answer to it. An AI may first need a worker.
_PERSON_ANSWERS_WITHIN, _AI_ANSWERS_WITHIN = 1.0, 3.0


class SeatMode(MatchMode):
    def __init__(
        self, table: TableController, match: Match, seat: int, is_coached: bool = False
    ) -> None:
        super().__init__(table, match, seat)
        self.menu_text = ""
        self.goal: Goal | None = None  # a rival's, whose star the player has yet to earn
        self.leaving: tuple[str, str] | None = None  # other words for the menu's way out
        self._coach = Coach(self, self.ask) if is_coached else None
        self._opponent_has_moved = False
        self._moved_at = 0.0
        self._was_over = match.is_over
        self._has_declined_tutor = False
        self._tried_for_player: HistoryEntry | None = None  # a server may fail to store that move
        self._recap_before_draw: tuple[int, tuple[Passage, ...]] = (0, ())  # with the turn

    @property
    def seat(self) -> int:
        return self.playback.near

    @property
    def is_asked(self) -> bool:
        return self.match.awaited == self.seat and self.is_settled

    def start(self) -> None:
        if self._can_gain and self.match.recorder.path is None:
            self.match.recorder.hint(self.seat, "unsaved")
        super().start()

    def present(self, scene: Scene, question: Question) -> None:
        if self.match.replay.header.kind == "ai":
            self.table.status = rated_games.label(self.match.recorder)
            self.table.goal = self._goal_so_far(scene)
        super().present(scene, question)

    def close(self) -> None:
        super().close()
        self._coach = None  # breaks a reference cycle

    def deserves_pause(self, move: MoveMade) -> bool:
        if move.seat == self.seat:
            return False
        self._opponent_has_moved = True
        # The question that follows shows the opponent's last move, unless that was a reaction.
        is_last = not self.playback.is_behind and self.match.awaited == self.seat
        return not is_last or STEP_BY_NAME[move.decision].is_reaction

    def settle(self) -> None:
        if self.match.awaited != self.seat and not self.match.is_over:
            super().settle()
            return
        move = self.playback.latest_move
        was_interrupted = self._opponent_has_moved or self._has_been_waiting()
        self._opponent_has_moved = False
        if move is not None and self.match.changes and (was_interrupted or move.seat != self.seat):
            self.table.debounce()
        if self.match.is_over:
            super().settle()
        elif self._has_just_traded() and not was_interrupted:
            with self.table.keeping_typed_ahead():  # the question after a trade is no surprise
                self.ask()
        else:
            self.ask()

    def show_end(self, scene: Scene) -> None:
        super().show_end(scene)
        if not self._was_over:
            self._was_over = True
            self.show_result()

    def watching(self, question: Question) -> Question:
        question = super().watching(question)
        if self._has_just_traded():
            return replace(question, is_pending=True, shortcuts={})
        skipping = dict.fromkeys(keymap.SKIP.keys, self.skip)
        return replace(question, shortcuts={**question.shortcuts, **skipping})

    def watching_hints(self) -> KeyHints:
        return [(keymap.SKIP.key, "skip"), *super().watching_hints()]

    def ask(self) -> None:
        scene = self.playback.scene()
        question = self.question(scene)
        turn, recap = self._recap_before_draw
        if turn == scene.view.turn and scene.view.phase == "drawing":
            question = replace(question, recap=recap)  # which the player has had no time to read
        self.present(scene, question)
        if self.frontend.is_interactive and self._tried_for_player is not self.match.history[-1]:
            self._move_for_player(scene, question)

    def _move_for_player(self, scene: Scene, question: Question) -> None:
        move = None
        if automatic_moves.gives_up_all_wares(scene):
            move = question.suggested or scene.view.legal_moves()[0]
        elif not isinstance(self.match, ScriptedMatch):
            faces_person = len(self.match.people) == 2
            move = automatic_moves.by_settings(scene, self.frontend.settings, faces_person)
        if move is None:
            return
        self._tried_for_player = self.match.history[-1]
        if move is DRAW:
            self._recap_before_draw = scene.view.turn, question.recap
            self.table.debounce()
        self.play(move)

    def question(self, scene: Scene) -> Question:
        question = decisions.ask(scene, self._snooze if self.match.allows_snoozing else None)
        hints = [*_choosing_hints(scene, question)]
        if self.match.can_undo(self.seat):
            undo, back_out = (keymap.UNDO.key, "undo"), (keymap.BACK.key, "back out")
            hints.append(undo if scene.is_between_actions else back_out)
        shortcuts = self._shortcuts()
        if not scene.is_between_actions:
            shortcuts[keymap.BACK.key] = self._back_out
        question = replace(question, hints=hints, shortcuts=shortcuts, on_move=self._choose)
        if self._coach is not None:
            question = self._coach.annotate(scene, question)
        if scene.is_between_actions and worth.is_winning(scene):
            return replace(question, suggested=END, idle="Ending the turn now wins the game.")
        return question

    def play(self, move: Move | str) -> None:
        """Make the move, with no further question."""
        if self.match.awaited == self.seat:  # or the other has just resigned
            self.is_skipping, self._moved_at = False, key_guard.now()
            self.make_move(move)
        self.catch_up()

    def make_move(self, move: Move | str) -> None:
        self.match.play(self.seat, move)

    def open_menu(self) -> None:
        if self.match.is_over:
            self.frontend.leave()
            return
        is_saved = self.match.recorder.path is not None and not self.match.recorder.problem
        usual = "Leave", "Continue brings you back" if is_saved else "it is not saved"
        label, note = self.leaving or usual
        items = [
            Choice("Back to the game", key="b"),
            Choice(label, self.frontend.leave, "q", note),
            *self.more_menu_items(),
            Choice("Settings", f"settings/{self._opposite}", "s"),
            Choice(self.giving_up, self.confirm_resignation, "r"),
        ]
        self.frontend.open_menu("Game menu", self.menu_text or self.table.goal, items)

    def more_menu_items(self) -> list[Choice]:
        return []

    @property
    def is_rating_at_stake(self) -> bool:
        return rated_games.is_rated(self.match.recorder)

    @property
    def _opposite(self) -> str:
        opponent = self.match.players[1 - self.seat].opponent
        return "person" if opponent is None else "rival" if rival_of(opponent) else "ai"

    @property
    def _can_gain(self) -> bool:
        return rated_games.can_gain(summary_of(self.match.replay))

    def _goal_so_far(self, scene: Scene) -> str:
        if self.goal is None or self.match.is_over or not self._can_gain:
            return ""
        moments = map(self.playback.seat_view.events, range(1, self.playback.moment + 1))
        played = PlayedGame([*chain.from_iterable(moments)], scene.sample, self.seat)
        return star_wording.goal_so_far(self.goal, played)

    def _ask_before(self, aid: Aid, accept: Command, decline: Command | None = None) -> None:
        """Ask before giving help that affects the rating."""
        if not self._can_gain:
            accept()
            return
        asked = rated_games.question_before(aid, summary_of(self.match.replay))
        items = [Choice(asked.declining, decline, "n"), Choice(asked.accepting, accept, "y")]
        self.frontend.open_menu(asked.heading, asked.text, items)

    def _shortcuts(self) -> dict[str, Command]:
        shortcuts: dict[str, Command] = {keymap.UNDO.key: self._undo}
        if self._coach is not None:
            shortcuts[keymap.HINT.key] = partial(self._ask_before, "hint", self._coach.show_hint)
        elif len(self.match.people) == 2:
            refusal = "There are no hints in a game between two people."
            shortcuts[keymap.HINT.key] = partial(self.frontend.tell, refusal)
        return shortcuts

    def _has_just_traded(self) -> bool:
        move = self.playback.latest_move
        return move is not None and move.seat == self.seat and move.verb in ("buy", "sell")

    def _has_been_waiting(self) -> bool:
        """Whether the player was only watching, or waited long for the answer to a trade."""
        if not self.table.question.is_pending:
            return not self.table.question.is_open
        limit = _PERSON_ANSWERS_WITHIN if len(self.match.people) == 2 else _AI_ANSWERS_WITHIN
        return key_guard.now() - self._moved_at > limit

    def _choose(self, move: Move) -> None:
        scene, asks = self.table.scene, self.frontend.settings.confirmations
        sales = [each.subject for each in scene.view.legal_moves() if each.verb == "sell"]
        is_winning = asks and worth.is_winning(scene)
        if is_winning and not worth.is_winning(scene, move):
            note = "You win if you end the turn. After this move, you would be short of gold."
            self._confirm(move, "Give up a sure win?", [(note, "")], "Yes, make the move")
            self.table.debounce()
        elif asks and move is END and sales and not (is_winning or self._is_hinted(move)):
            still = [("You could still sell ", ""), *notation.cards(sales), (".", "")]
            self._confirm(move, "End the turn?", still, "Yes, end the turn")
        else:
            self._submit(move, partial(self.play, move))

    def _is_hinted(self, move: Move) -> bool:
        return self.table.question.suggested is move

    def _submit(self, move: Move, carry_out: Command) -> None:
        if self._coach is None or (self._has_declined_tutor and self._can_gain):
            carry_out()
        elif self.frontend.settings.tutor and self._can_gain:
            accept = partial(self._accept_tutor, move, carry_out)
            self.table.debounce()  # the player expects their move to be made
            self._ask_before("tutor", accept, partial(self._decline_tutor, carry_out))
        else:
            self._coach.check(move, carry_out)

    def _accept_tutor(self, move: Move, carry_out: Command) -> None:
        self.match.recorder.hint(self.seat, "tutor")  # no warning is also advice
        self._submit(move, carry_out)

    def _decline_tutor(self, carry_out: Command) -> None:
        self._has_declined_tutor = True
        carry_out()

    def _confirm(self, move: Move, title: str, note: Spans, yes: str) -> None:
        scene = self.playback.scene()
        go_ahead = partial(self._submit, move, partial(self.play, move))
        options = [
            Option(keymap.NO.key, [("No, play on", "")], self.ask),
            Option(keymap.YES.key, [(yes, "")], go_ahead),
        ]
        question = replace(
            decisions.notice(scene, title, [note], options),
            hints=[(keymap.ANSWER.key, "confirm"), (keymap.BACK.key, "play on")],
            shortcuts=self._shortcuts() | {keymap.BACK.key: self.ask},
            dismiss=self.ask,
        )
        self.present(scene, question)

    def _snooze(self) -> None:
        def carry_out() -> None:
            if self.is_asked:
                self.match.snooze_rain_maker(self.seat)
            self.catch_up()

        self._submit(PASS, carry_out)

    def _undo(self) -> None:
        self._follow_undo(self.match.undo(self.seat))

    def _back_out(self) -> None:
        self._follow_undo(self.match.back_out(self.seat))

    def _follow_undo(self, succeeded: bool) -> None:
        if succeeded:
            self.playback.follow_undo()
            if self.frontend.is_interactive and automatic_moves.gives_up_all_wares(
                self.playback.scene()
            ):
                self._undo()  # that was no choice of the player's
            else:
                self.catch_up()
        elif len(self.match.people) == 2:
            self.frontend.tell("There are no takebacks in a game between two people.")
        else:
            self.frontend.tell(
                "Nothing to take back: undo stops at a card seen, an animal, or their move."
            )

    @property
    def giving_up(self) -> str:
        return "Resign"

    @property
    def cost_of_giving_up(self) -> str:
        text = f"{self.playback.seat_view.names[1 - self.seat]} wins, and the game is over."
        return text + " It counts as a loss for your rating." * self.is_rating_at_stake

    def confirm_resignation(self) -> None:
        items = [Choice("Play on", key="n"), Choice(self.giving_up, self._resign, "y")]
        self.frontend.open_menu(f"{self.giving_up}?", self.cost_of_giving_up, items)

    def _resign(self) -> None:
        self.match.resign(self.seat)
        self.skip()


def _choosing_hints(scene: Scene, question: Question) -> KeyHints:
    if question.bids:
        hints = [
            (keymap.LEFT.key, ""),
            (keymap.RIGHT.key, "or type a bid"),
            *decisions.OPTION_HINTS,
        ]
    elif question.home is Zone.OPTIONS and not scene.is_between_actions:
        hints = [*decisions.OPTION_HINTS]
    else:
        hints = [*decisions.CARD_HINTS]
    if question.home is not Zone.HAND and not scene.is_between_actions:
        hints.append((keymap.NEXT_ZONE.key, "read cards"))
    return hints
