"""The viewer with the coach's remarks. A graded move is shown just before it is made."""

from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from jambo_tui.coach.advice import Verdict, percent
from jambo_tui.coach.reasons import explain_verdict
from jambo_tui.coach.review import Choice, Review
from jambo_tui.controller.prompts import decisions, plan_rows
from jambo_tui.controller.prompts.question import Question
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import View
from jambo_tui.replay import Perspective, Replay
from jambo_tui.text.key_labels import KeyHints
from jambo_tui.text.plan_wording import occasion
from jambo_tui.text.spans import Spans
from jambo_tui.ui.replays.viewer import ViewerScreen
from jambo_tui.ui.review.panes import chance_graph
from jambo_tui.ui.review.retry import RetryScreen
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.chart import Chart

_NOTABLE_LUCK = 3  # points


class ReviewViewer(ViewerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("n", "jump(1)", "Next mistake", "of the side that is shown"),
        bind("b", "jump(-1)", "The one before"),
        bind("y", "retry", "Retry this move"),
        bind("g", "toggle_chart", "Chart of the chance to win", "a click goes there"),
        bind("e", "back"),
    ]
    offers_review = False

    def __init__(
        self, replay: Replay, path: Path | None, review: Review, seat: int, number: int
    ) -> None:
        super().__init__(replay, path)
        self._review = review
        self._charted: int | None = None
        self.presenter.perspective = Perspective(seat)
        self.cursor.seek(number)

    def charts(self) -> list[Chart]:
        return [Chart()]

    def keys(self) -> KeyHints:
        return [
            *(("left", ""), ("right", "move")),
            *(("n", "next mistake"), ("b", "previous"), ("y", "retry")),
            *(("s", "side"), ("g", "chart"), ("up", ""), ("down", "turn"), ("p", "play")),
            *(("tab", "read cards"), ("question_mark", "keys"), ("q", "back")),
        ]

    def notes(self, scene: Scene) -> list[Spans]:
        return [*super().notes(scene)[:3], self._chance_and_luck()]

    def question(self, scene: Scene) -> Question:
        choice = self._choice_here()
        if self.is_typing or choice is None or choice not in self._review.notable_of(choice.seat):
            return super().question(scene)
        view = self.replay.game_after(choice.upto).view(choice.seat)
        name, about = self.presenter.names[choice.seat], occasion(view)
        verdict, about = choice.verdict, about and f" ({about})"
        title = f"{name} found a hard move{about}"
        if verdict.grade is not None:
            title = f"{name}'s {verdict.grade}{about}: {plan_rows.drop(verdict)}"
        notes = self._played_and_best(verdict, view)
        return replace(decisions.notice(scene, title, notes, ()), is_open=False)

    def redraw(self) -> None:
        if self._charted != (seat := self._seat):
            self._charted = seat
            self.table.charts[0].show(chance_graph(self._review, self.cursor, seat))
            # Where two share a column, the worse is drawn last.
            mistakes = sorted(self._review.faults_of(seat), key=lambda each: each.verdict.loss)
            finds = {
                each.place: ("!", plan_rows.FIND_STYLE) for each in self._review.finds_of(seat)
            }
            self.timeline.marks = finds | {
                each.place: ("?", plan_rows.GRADE_STYLES[each.verdict.grade]) for each in mistakes
            }
        super().redraw()

    @property
    def _seat(self) -> int:
        return self.presenter.perspective.seat or 0

    def _choice_here(self) -> Choice | None:
        """There are two if a reaction was declined; the shown side's mistake then comes first."""
        here = [each for each in self._review.choices if each.place == self.cursor.number]

        def priority(choice: Choice) -> tuple[bool, bool, bool]:
            is_own, is_mistake = choice.seat == self._seat, choice.verdict.grade is not None
            return is_own and is_mistake, is_mistake, is_own

        return max(here, key=priority, default=None)

    def _played_and_best(self, verdict: Verdict, view: View) -> list[Spans]:
        width, height = self.table.prompt_size
        rows = plan_rows.at_stake(view)
        reason = explain_verdict(view, verdict)
        return rows + plan_rows.verdict_rows(view, verdict, reason, width, height - len(rows))

    def _chance_and_luck(self) -> Spans:
        """The chance to win, and the luck of the cards that have just come."""
        number, review, names = self.cursor.number, self._review, self.presenter.names
        if number < review.first:
            return [("This move is an unfinished game's, and is not reviewed.", "muted")]
        chance = percent(review.chances(self._seat)[number - review.first])
        spans = [(f"{names[self._seat]}'s chance to win: ", "muted"), (chance, "strong")]
        luck = next(each.luck for each in review.analyses if each.number == number)
        points = round(100 * (sum(luck) if number else luck[self._seat]))
        if abs(points) >= _NOTABLE_LUCK:
            word, style = ("lucky", "good") if points > 0 else ("unlucky", "bad")
            spans += [(" · ", "muted"), (f"{word} cards: {points:+}%", style)]
        return spans

    def action_jump(self, step: int) -> None:
        places = [choice.place for choice in self._review.faults_of(self._seat)][::step]
        ahead = [place for place in places if (place - self.cursor.number) * step > 0]
        if ahead:
            self.table.set_charting(False)
            self.seek(ahead[0])
        else:
            name = self.presenter.names[self._seat]
            self.app.tell(f"No {'later' if step > 0 else 'earlier'} mistake by {name}.")

    def action_retry(self) -> None:
        if (choice := self._choice_here()) is None:
            self.app.tell("There was no choice to make here.")
        else:
            self.app.push_screen(RetryScreen(self.replay, choice))
