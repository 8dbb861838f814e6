"""Stepping through a replay at the table, with or without the coach's remarks."""

from bisect import bisect_right
from dataclasses import replace

from jambo_tui.coach import overview
from jambo_tui.coach.advice import Verdict, percent
from jambo_tui.coach.reasons import explain_verdict
from jambo_tui.coach.review import Choice, Review
from jambo_tui.controller.prompts import coaching, decisions
from jambo_tui.controller.prompts.question import Question
from jambo_tui.controller.scene import Scene, SceneBuilder
from jambo_tui.controller.table import TableController
from jambo_tui.engine import View
from jambo_tui.replay import Cursor, Perspective, Replay
from jambo_tui.replay.transcript import log_of, names_of, result_of
from jambo_tui.text import notation
from jambo_tui.text.narration import Line
from jambo_tui.text.plans import occasion
from jambo_tui.text.spans import COMMA_DOT, PERCENT, Spans, concat, signed

_NOTABLE_LUCK = 3  # percentage points


class ReplayMode:
    """`perspective` is what the player has asked for. The cursor may allow less, until `reveal`."""

    table: TableController  # from before `start` on

    def __init__(self, replay: Replay, identity: str | None, reveal: bool = False) -> None:
        self.replay, self.names = replay, names_of(replay)
        self.cursor = Cursor(replay, reveal, identity)
        self.perspective = Perspective(self.cursor.own_seat or 0, open=reveal)
        # A screen sets these two.
        self.key_help: Spans = ()  # shown before the first move
        self.draws_far_hand = False
        self._identity = identity
        self._logs: dict[Perspective, tuple[list[int], list[Line]]] = {}

    @property
    def shown(self) -> Perspective:
        return self.cursor.allowed(self.perspective, self.cursor.number)

    @property
    def near(self) -> int:
        return self.shown.seat or 0

    def start(self) -> None:
        self.seek(self.cursor.number)

    def close(self) -> None:
        del self.table

    def seek(self, number: int) -> None:
        """Jump to the position after so many moves. Only the last of them is news."""
        self.cursor.seek(number)
        self.present(news_after=self.cursor.number - 1)

    def advance_to(self, number: int) -> None:
        """Every move on the way is news."""
        before = self.cursor.number
        self.cursor.seek(number)
        self.present(news_after=before)

    def present(self, news_after: int | None = None) -> None:
        scene, log = self.scene(), self.log()
        known = len(log) if news_after is None else self._lines_up_to(news_after)
        self.table.present(scene, replace(self.question(scene), known_lines=known), log)

    def allows(self, perspective: Perspective) -> bool:
        return self.cursor.allowed(perspective, self.cursor.number) == perspective

    def reveal(self) -> None:
        number = self.cursor.number
        self.cursor = Cursor(self.replay, True, self._identity)
        self.cursor.seek(number)
        self._logs.clear()

    def scene(self) -> Scene:
        builder = SceneBuilder(self.names, self.near)
        builder.add(self.cursor.events(self.perspective, self.cursor.number))
        return builder.build(self.cursor.view(self.perspective))

    def log(self) -> list[Line]:
        """The lines up to and including the cursor's move."""
        return self._whole_log()[1][: self._lines_up_to(self.cursor.number)]

    def move_of_line(self, line: int) -> int:
        numbers, _ = self._whole_log()
        return numbers[min(line, len(numbers) - 1)]

    def question(self, scene: Scene) -> Question:
        seat, is_open = self.shown
        side = "hands hidden" if seat is None else f"{self.names[seat]}'s side"
        move = f"Move {self.cursor.number} of {self.cursor.last}"
        title = concat(move, COMMA_DOT, "all cards open" if is_open else side)
        return decisions.watch(scene, title, self.notes(scene))

    def notes(self, scene: Scene) -> list[Spans]:
        """What the prompt says about the move just made."""
        latest = self.log()[self._lines_up_to(self.cursor.number - 1) :]
        lines = [line for line in latest if line.kind not in ("turn", "result")]
        notes: list[Spans] = [notation.with_gold(line) for line in lines[:3]]
        if self.cursor.number == self.cursor.last:
            notes = [[(f"{result_of(self.cursor)}.", "gold strong")], *notes]
        elif self.cursor.number == 0 and self.key_help:
            date = f"{self.replay.header.date.astimezone():%Y-%m-%d %H:%M}"
            players = [(" against ".join(self.names), "strong"), (f", {date}", "muted")]
            notes = [players, self.key_help]
        hand = notation.cards(scene.players[scene.far].hand)
        if hand and self.shown.open and not self.draws_far_hand:
            notes = [[(f"{self.names[scene.far]} holds ", "muted"), *hand], *notes]
        return notes

    def _lines_up_to(self, number: int) -> int:
        return bisect_right(self._whole_log()[0], number)

    def _whole_log(self) -> tuple[list[int], list[Line]]:
        """Each line, and the number of the move that it tells of."""
        if self.perspective not in self._logs:
            numbers, lines = zip(*log_of(self.cursor, self.perspective), strict=True)
            self._logs[self.perspective] = list(numbers), list(lines)
        return self._logs[self.perspective]


class ReviewMode(ReplayMode):
    """A graded move is shown just before it is made."""

    def __init__(self, replay: Replay, identity: str | None, review: Review, seat: int) -> None:
        super().__init__(replay, identity)
        self.review = review
        self.perspective = Perspective(seat)

    @property
    def seat(self) -> int:
        return self.perspective.seat or 0

    def choice_here(self) -> Choice | None:
        """There are two if a reaction was declined; the shown side's mistake then comes first."""
        here = [each for each in self.review.choices if each.place == self.cursor.number]

        def priority(choice: Choice) -> tuple[bool, bool, bool]:
            is_own, is_mistake = choice.seat == self.seat, choice.verdict.grade is not None
            return is_own and is_mistake, is_mistake, is_own

        return max(here, key=priority, default=None)

    def question(self, scene: Scene) -> Question:
        choice = self.choice_here()
        if choice is None or choice not in self.review.notable_of(choice.seat):
            return super().question(scene)
        view = self.replay.game_after(choice.upto).view(choice.seat)
        return graded_move(scene, view, choice.verdict, choice.seat == self.cursor.own_seat)

    def notes(self, scene: Scene) -> list[Spans]:
        notes = [*super().notes(scene)[:3], self._chance_and_luck()]
        for point in overview.turning_points(self.review, self.cursor, self.seat):
            if point.number == self.cursor.number:
                is_own = self.seat == self.cursor.own_seat
                words = point.words(self.replay, self.seat)
                notes.append(
                    coaching.styled(words if is_own else [f"To {self.names[self.seat]}: ", *words])
                )
        return notes

    def _chance_and_luck(self) -> Spans:
        """The chance to win, and the luck of the cards that have just come."""
        number, review = self.cursor.number, self.review
        if number < review.first:
            return [("This move is from an unfinished game, and is not reviewed.", "muted")]
        chance = percent(review.chances(self.seat)[number - review.first])
        whose = "Your" if self.seat == self.cursor.own_seat else f"{self.names[self.seat]}'s"
        spans = [(f"{whose} chance to win: ", "muted"), (chance, "strong")]
        luck = next(each.luck for each in review.analyses if each.number == number)
        points = round(100 * (sum(luck) if number else luck[self.seat]))
        if abs(points) >= _NOTABLE_LUCK:
            word, style = ("lucky", "good") if points > 0 else ("unlucky", "bad")
            spans += [
                (COMMA_DOT, "muted"),
                (concat(f"{word} cards: ", signed(points), PERCENT), style),
            ]
        return spans


def graded_move(scene: Scene, view: View, verdict: Verdict, is_own: bool) -> Question:
    """What a review says of a move. `view` is that of the player who made it."""
    name, about = scene.names[view.seat or 0], occasion(view)
    who, whose = ("You", "Your") if is_own else (name, f"{name}'s")
    about = about and f" ({about})"
    title = f"{who} found a hard move{about}"
    if verdict.grade is not None:
        title = concat(f"{whose} {verdict.grade}{about}: ", coaching.drop(verdict))
    reason = explain_verdict(view, verdict)
    assert reason is not None
    question = decisions.notice(scene, title, coaching.at_stake(view), ())
    return replace(
        question, advice=coaching.of_reason(reason, "" if is_own else name), is_open=False
    )
