"""What a slow game adds to a seat: standing answers, and pauses."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts import question
from jambo_tui.controller.prompts.question import Command, Question
from jambo_tui.controller.prompts.recap import their_turn_so_far
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.page import Choice, Field, Option, Page, Refused, TextInput, Value
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.slow_game import SlowGame
from jambo_tui.server.lobby.stored_match import OnlineSeatMode
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow
from jambo_tui.server.store.slow_rows import StandingAnswer, StandingAnswers
from jambo_tui.text.notation import KeyHints
from jambo_tui.text.spans import ELLIPSIS

_MOST_BID = 99
_ABOUT_REACTIONS = (
    "Ask stops the game at each of their animals, or trades, whether or not you hold the card. "
    "Always and never answer at once, and look alike without the card. "
    "If you ask only when you hold it, you give it away."
)
_ABOUT_BID = (
    "The server bids the least that it must, up to your highest bid, and then passes. "
    "That lasts for one auction: the one under way, or else the next."
)
_HOW_TO_ANSWER = (
    "To change one, type answers guard always, answers rain maker never, or answers bid 7. "
    f"Each also takes ask, and a bid is 0 to {_MOST_BID}."
)
_REACTIONS = [Value(answer, answer) for answer in get_args(StandingAnswer)]
_BIDS = [
    Value(None, "ask, or type a number"),
    Value(0, "0: pass"),
    *(Value(bid, f"up to {bid} gold") for bid in range(1, _MOST_BID + 1)),
]
_TYPED_BIDS = {"ask": None} | {str(bid): bid for bid in range(_MOST_BID + 1)}


class SlowSeat:
    """The commands of a player in a slow game."""

    def __init__(self, session: Visitor, game: SlowGame, seat: int) -> None:
        self.session = session
        self.game = game
        self.seat = seat

    @property
    def answers(self) -> StandingAnswers:
        return self.game.match.answers[self.seat]

    @property
    def answers_in_words(self) -> str:
        guard, rain_maker, bid = self.answers
        return f"Guard: {guard}. Rain Maker: {rain_maker}. Highest bid: {_bid_in_words(bid)}."

    @property
    def answers_command(self) -> TextInput:
        about = "your secret standing answers for the Guard, the Rain Maker and an auction"
        return TextInput("answers", self._answer, "", about=about, placeholder="change")

    @property
    def pause_commands(self) -> list[Choice]:
        return [
            Choice("pause", partial(self.vote, True), note="propose a pause, or agree"),
            Choice(
                "unpause", partial(self.vote, False), note="decline a pause, or propose to end it"
            ),
        ]

    def edit_answers(self) -> None:
        if not self.game.match.is_over:
            self.session.open(StandingAnswersForm(self))

    async def set_answers(self, answers: StandingAnswers) -> None:
        await self.game.set_answers(self.seat, answers)
        self.session.ui.tell(f"Saved. {self.answers_in_words}")

    async def vote(self, for_pause: bool) -> None:
        if for_pause == self.game.is_paused and self.game.proposer is None:
            raise Refused(f"The clock is {'paused' if for_pause else 'running'} already.")
        await self.game.vote(self.seat, for_pause)

    def pause_menu_items(self) -> list[Choice]:
        game, name = self.game, self.game.names[1 - self.seat]
        change, keep = (partial(self.vote, each) for each in (not game.is_paused, game.is_paused))
        what = "going on" if game.is_paused else "a pause"
        term = "the clock runs again" if game.is_paused else duration(game.pause_seconds)
        if game.proposer is None:
            return [Choice(f"Propose {what}", change, "p", term)]
        if game.proposer == self.seat:
            return [Choice("Withdraw proposal", keep, "p", f"{what}; {name} has not answered")]
        return [Choice(f"Agree to {what}", change, "p", term), Choice("Decline it", keep, "d")]

    async def _answer(self, words: str) -> None:
        match words.casefold().split():
            case []:
                for line in (self.answers_in_words, _ABOUT_REACTIONS, _ABOUT_BID, _HOW_TO_ANSWER):
                    self.session.ui.tell(line)
            case ["guard", ("ask" | "always" | "never") as answer]:
                await self.set_answers(self.answers._replace(guard=answer))
            case ["rain", "maker", ("ask" | "always" | "never") as answer]:
                await self.set_answers(self.answers._replace(rain_maker=answer))
            case ["bid", bid] | ["highest", "bid", bid] if bid in _TYPED_BIDS:
                await self.set_answers(self.answers._replace(highest_bid=_TYPED_BIDS[bid]))
            case _:
                raise Refused(f"That is not a standing answer. {_HOW_TO_ANSWER}")


class StandingAnswersForm(VisitorFlow):
    """Nothing is saved before the end, since an answer may settle the question that is waiting."""

    def __init__(self, seat: SlowSeat) -> None:
        super().__init__(seat.session)
        self._seat, self._answers = seat, seat.answers
        self._typed = 0  # the digits of a bid so far
        decision = seat.game.match.history[-1].game.view(seat.seat).decision
        self.is_for_auction = decision is not None and decision.kind == "auction"

    def page(self) -> Page:
        guard, rain_maker, bid = (partial(self._set, name) for name in StandingAnswers._fields)
        answers = self._answers
        fields: list[Field] = [
            Option("Guard", _REACTIONS, answers.guard, guard, "g", _ABOUT_REACTIONS),
            Option("Rain Maker", _REACTIONS, answers.rain_maker, rain_maker, "r", _ABOUT_REACTIONS),
            Option("highest bid", _BIDS, answers.highest_bid, bid, "b", _ABOUT_BID),
        ]
        keys = [
            Choice("higher", partial(self._step_bid, 1), "plus,equals_sign"),
            Choice("lower", partial(self._step_bid, -1), "minus,backspace"),
            *(Choice(f"digit {n}", partial(self._type, n), str(n)) for n in range(10)),
        ]
        if not self.session.ui.is_full_screen:  # where a number picks from the list
            question = f"Your highest bid, from 0 to {_MOST_BID}, or ask? {_ABOUT_BID}"
            now = _bid_in_words(answers.highest_bid)
            fields[-1], keys = (
                TextInput("bid", lambda text: bid(_typed_bid(text)), question, now),
                [],
            )
        return Page(
            "Your standing answers in this game",
            ["They are secret, and save days of waiting for you."],
            fields=fields,
            submit=Choice("save", lambda: self._seat.set_answers(self._answers)),
            shortcuts=keys,
            is_dialog=True,
        )

    def _set(self, name: str, value: Any) -> None:
        self._answers, self._typed = self._answers._replace(**{name: value}), 0

    def _step_bid(self, step: int) -> None:
        bids = [each.value for each in _BIDS]
        place = bids.index(self._answers.highest_bid) + step
        self._set("highest_bid", bids[max(0, min(place, len(bids) - 1))])

    def _type(self, digit: int) -> None:
        longer = self._typed * 10 + digit
        self._typed = longer if longer <= _MOST_BID else digit
        self._answers = self._answers._replace(highest_bid=self._typed)


def _bid_in_words(bid: int | None) -> str:
    return "ask" if bid is None else str(bid)


def _typed_bid(text: str) -> int | None:
    if text.casefold() not in _TYPED_BIDS:
        raise Refused(f"A highest bid is a number from 0 to {_MOST_BID}, or ask.")
    return _TYPED_BIDS[text.casefold()]


class SlowSeatMode(OnlineSeatMode):
    def __init__(self, table: TableController, seat: SlowSeat) -> None:
        super().__init__(table, seat.game.match, seat.seat)
        self._slow_seat = seat
        self._arrived_at = self.playback.moment
        self._edit: Command = seat.edit_answers
        self.leaving = "Leave", "Your games brings you back"
        table.shortcuts[keymap.STANDING_ANSWERS.key] = self._edit

    def question(self, scene: Scene) -> Question:
        asked = super().question(scene)
        if self.playback.moment == self._arrived_at and scene.view.active == scene.far:
            asked = replace(asked, recap=their_turn_so_far(scene), is_resumed=True)
        if scene.decision is None or scene.decision.kind not in ("reaction", "auction"):
            return asked
        what = "a standing answer" if scene.decision.is_reaction else "a highest bid"
        key, label = keymap.STANDING_ANSWERS.key, [(f"Leave {what}", "muted"), (ELLIPSIS, "muted")]
        return replace(asked, options=(*asked.options, question.Option(key, label, self._edit)))

    def watching(self, question: Question) -> Question:
        question = super().watching(question)
        decision = self.playback.scene().decision
        if self.playback.is_behind or self.match.awaited != 1 - self.seat or decision is None:
            return question
        card = "Rain Maker" if decision.answers_trade else "Guard"
        why = [[(f"They are asked whether or not they hold a {card}.", "muted")]]
        # The answer may take days, so no key is held for what follows it.
        notes = (*question.notes, *why * decision.is_reaction)
        return replace(question, is_pending=False, notes=notes)

    def watching_hints(self) -> KeyHints:
        return [(keymap.NEXT_GAME.key, "next game"), (keymap.STANDING_ANSWERS.key, "answers")]

    def more_menu_items(self) -> list[Choice]:
        key = keymap.STANDING_ANSWERS.key
        answers = Choice("Standing answers", self._edit, key, "Guard, Rain Maker and bids")
        return [answers, *self._slow_seat.pause_menu_items()]
