"""A seat in a game over days, for either interface."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from jambo_tui.controller import keymap
from jambo_tui.controller.frontend import MenuItem
from jambo_tui.controller.prompts.question import Option, Question
from jambo_tui.controller.prompts.recap import their_turn_so_far
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.page import Refused
from jambo_tui.server.lobby.seat_mode import OnlineSeatMode
from jambo_tui.server.lobby.slow_game import SlowGame
from jambo_tui.server.lobby.summaries import time_in_words
from jambo_tui.server.sessions import game_wording
from jambo_tui.server.store.slow_rows import StandingAnswers
from jambo_tui.text.key_labels import KeyHints


class SlowSeatMode(OnlineSeatMode):
    """An interface that edits standing answers in a box puts it among the table's shortcuts."""

    def __init__(self, table: TableController, game: SlowGame, seat: int) -> None:
        super().__init__(table, game.match, seat)
        self._game = game
        self._arrived_at = self.playback.moment
        self.leaving = "Leave", "Your games brings you back"

    @property
    def answers(self) -> StandingAnswers:
        return self._game.match.answers[self.seat]

    def set_answers(self, answers: StandingAnswers) -> None:
        saved = f"Saved. {game_wording.standing_answers(answers)}"
        self._store(partial(self._game.set_answers, self.seat, answers), saved)

    def vote(self, for_pause: bool) -> None:
        if for_pause == self._game.is_paused and self._game.proposer is None:
            self.frontend.tell(f"The clock is {'paused' if for_pause else 'running'} already.")
        else:
            self._store(partial(self._game.vote, self.seat, for_pause))

    def question(self, scene: Scene) -> Question:
        question = super().question(scene)
        if self.playback.moment == self._arrived_at and scene.view.active == scene.far:
            question = replace(question, recap=their_turn_so_far(scene), is_resumed=True)
        edit = self.table.shortcuts.get(keymap.STANDING_ANSWERS.key)
        if edit is None or scene.decision is None:
            return question
        if scene.decision.kind not in ("reaction", "auction"):
            return question
        what = "a standing answer" if scene.decision.is_reaction else "a highest bid"
        option = Option(keymap.STANDING_ANSWERS.key, [(f"Leave {what}…", "muted")], edit)
        return replace(question, options=(*question.options, option))

    def watching(self, question: Question) -> Question:
        question = super().watching(question)
        decision = self.playback.scene().decision
        if self.playback.is_behind or self.match.awaited != 1 - self.seat or decision is None:
            return question
        why = [[(game_wording.why_waiting(decision), "muted")]] if decision.is_reaction else []
        # The answer may take days, so no key is held for what follows it.
        return replace(question, is_pending=False, notes=(*question.notes, *why))

    def watching_hints(self) -> KeyHints:
        return [(keymap.NEXT_GAME.key, "next game"), (keymap.STANDING_ANSWERS.key, "answers")]

    def more_menu_items(self) -> list[MenuItem]:
        key = keymap.STANDING_ANSWERS.key
        edit = self.table.shortcuts.get(key)
        answers = MenuItem(key, "Standing answers", edit, "Guard, Rain Maker and bids")
        return [answers, *self._pause_items()]

    def _pause_items(self) -> list[MenuItem]:
        game, name = self._game, self._game.names[1 - self.seat]
        change, keep = (partial(self.vote, each) for each in (not game.is_paused, game.is_paused))
        what = "going on" if game.is_paused else "a pause"
        term = "the clock runs again" if game.is_paused else time_in_words(game.pause_seconds)
        if game.proposer is None:
            return [MenuItem("p", f"Propose {what}", change, term)]
        if game.proposer == self.seat:
            return [MenuItem("p", "Withdraw proposal", keep, f"{what}; {name} has not answered")]
        return [MenuItem("p", f"Agree to {what}", change, term), MenuItem("d", "Decline it", keep)]

    def _store(self, change: Callable[[], Awaitable[None]], if_done: str = "") -> None:
        async def store() -> None:
            try:
                await change()
            except Refused as refusal:
                self.frontend.warn(str(refusal))
            else:
                if if_done:
                    self.frontend.tell(if_done)

        self.frontend.spawn(store)
