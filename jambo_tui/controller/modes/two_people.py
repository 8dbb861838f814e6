"""A seat in a game between two people, on a server or at one keyboard."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from jambo_tui.controller import keymap
from jambo_tui.controller.modes.match import Playback
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.prompts import asked_once, decisions
from jambo_tui.controller.prompts.question import Option, Pick, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine.cards.reactions import GUARD, RAIN_MAKER
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.events import MoveMade
from jambo_tui.match.match import Match
from jambo_tui.page import Choice
from jambo_tui.text import orders as wording
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import concat, keyed


class TwoPeopleMode(SeatMode):
    """It shows the player's orders, and asks a person only once in an auction or a draft."""

    def __init__(
        self,
        table: TableController,
        match: Match,
        seat: int,
        edit_orders: Callable[[int], object],
        is_person: bool = True,
    ) -> None:
        """`edit_orders` opens a seat's form. A program is asked for each move."""
        super().__init__(table, match, seat)
        self.is_person = is_person
        self._open_orders = edit_orders
        self._by_steps: set[tuple[int, int]] = set()  # seats, each with an auction or a draft
        self._ranked: list[str] = []
        table.shortcuts[keymap.ORDERS.key] = self.edit_orders

    def edit_orders(self) -> None:
        if self.playback.seat_view.seat is not None and not self.match.is_over:
            self._open_orders(self.seat)

    def more_menu_items(self) -> list[Choice]:
        if self.playback.seat_view.seat is None:
            return []
        return [Choice("Orders", self.edit_orders, keymap.ORDERS.key, "Guard and Rain Maker")]

    def present(self, scene: Scene, question: Question) -> None:
        picks = tuple(map(self._with_orders, question.picks))
        if picks != question.picks:  # `replace` is slow, and few hands have a card with orders
            question = replace(question, picks=picks)
        super().present(scene, question)

    def settle(self) -> None:
        self._ranked = []
        super().settle()

    def question(self, scene: Scene) -> Question:
        steps = super().question(scene)
        is_draft = scene.decision is not None and scene.decision.kind == "draft"
        if not self.is_person or not (steps.bids or is_draft):
            return replace(steps, hints=[*steps.hints, (keymap.ORDERS.key, "orders")])
        contest = self.seat, self._latest_action()
        switch = partial(self._switch, contest)
        if contest in self._by_steps:
            return asked_once.by_steps(steps, switch)
        if not is_draft:
            return asked_once.highest_bid(steps, self._bid_up_to, switch)
        asked = asked_once.preference(scene, steps, self._ranked, self._rank, self._draft, switch)
        hints = [*steps.hints]
        if self._ranked:
            hints.insert(0, (keymap.BACK.key, "take one back"))
        undoing = dict.fromkeys((keymap.BACK.key, keymap.UNDO.key), self._unrank)
        return replace(asked, hints=hints, shortcuts={**asked.shortcuts, **undoing})

    def watching(self, question: Question) -> Question:
        question = super().watching(question)
        if self.playback.is_behind or self.match.awaited != 1 - self.seat:
            return question
        if (decision := self.playback.scene().decision) is None:
            return question
        card = RAIN_MAKER if decision.answers_trade else GUARD
        why = [[(f"They are asked whether or not they hold a {card.title}.", "muted")]]
        # The answer may take days, so no key is held for what follows it.
        notes = (*question.notes, *why * decision.is_reaction)
        return replace(question, is_pending=False, notes=notes)

    def watching_hints(self) -> KeyHints:
        return [*super().watching_hints(), (keymap.ORDERS.key, "orders")]

    def _with_orders(self, pick: Pick) -> Pick:
        if pick.zone is not Zone.HAND or pick.card not in (GUARD.name, RAIN_MAKER.name):
            return pick
        orders = self.match.orders_in_force(self.seat)
        if pick.card == GUARD.name:
            order, text = str(orders.guard), wording.of_guard(orders.guard, orders.animals)
        else:
            order, text = orders.rain_maker, wording.RAIN_MAKER[orders.rain_maker]
        return replace(pick, order=order, note=[(f"Your orders: {text}", "muted")])

    def _latest_action(self) -> int:
        """The moment at which the card that is taking effect was played."""
        moves = (entry.move for entry in self.match.history)
        return max((at for at, m in enumerate(moves) if m and m.decision == "action"), default=0)

    def _switch(self, contest: tuple[int, int]) -> None:
        self._by_steps ^= {contest}
        self.ask()

    def _rank(self, names: Sequence[str]) -> None:
        if Counter(names) <= Counter(asked_once.unranked(self.table.scene, self._ranked)):
            self._ranked += names
            self.ask()
        else:
            self.frontend.tell("That is more than there are on the table.")

    def _unrank(self) -> None:
        del self._ranked[-1:]
        self.ask()

    def _bid_up_to(self, amount: int) -> None:
        self._instruct(highest_bid=amount)

    def _draft(self, preference: tuple[str, ...]) -> None:
        self._instruct(preference=preference)

    def _instruct(self, **changes: Any) -> None:
        if self.is_asked:
            self.is_skipping = False
            self.match.instruct(self.seat, **changes)
        self.catch_up()


class HotSeatMode(TwoPeopleMode):
    """Two people at one keyboard. Both hands are hidden while they change places."""

    def __init__(
        self, table: TableController, match: Match, edit_orders: Callable[[int], object]
    ) -> None:
        super().__init__(table, match, 0, edit_orders)
        self.playback = Playback(match, None, 0)
        # A saved game holds a pass only if its player had the card. Either way, they come first.
        move = match.history[-1].move
        has_passed = move and move.verb == "pass" and STEP_BY_NAME[move.decision].is_reaction
        self._first_seat = move.seat if move and has_passed else None

    def deserves_pause(self, move: MoveMade) -> bool:
        return False

    def settle(self) -> None:
        awaited = self.match.awaited
        if awaited is not None and self._first_seat is not None:
            awaited = self._first_seat
        if awaited is not None and awaited != self.playback.seat_view.seat:
            self._hand_over(awaited)
        else:
            super().settle()

    def _hand_over(self, seat: int) -> None:
        self.playback = Playback(self.match, None, seat)
        scene = self.playback.scene()
        name, other = scene.names[seat], scene.names[1 - seat]
        ask = f"Both hands are hidden. {other}, look away and let {name} "
        notes = [[(concat(ask, keyed("have the keys.", "take over.")), "")]]
        options = [Option(keymap.ANSWER.key, [(f"I am {name}: show my hand", "")], self._sit_down)]
        self.table.debounce()
        self.present(scene, decisions.notice(scene, f"Over to {name}", notes, options))

    def _sit_down(self) -> None:
        self.playback = Playback(self.match, self.seat, self.seat)
        self._first_seat, self._ranked = None, []
        self.table.debounce()
        if self.match.awaited == self.seat:
            self.ask()
        else:
            options = [Option(keymap.NO.key, [("Go on", "")], self.settle)]
            scene = self.playback.scene()
            self.present(scene, decisions.notice(scene, "You have passed", [], options))
        if not self.match.has_orders(self.seat):
            self.edit_orders()
