"""The coach's review of a finished game: its progress, its findings, and trying a move again."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jambo_tui.app.addresses import replay_name
from jambo_tui.app.charts import SEAT_STYLES, turn_ticks
from jambo_tui.app.guide import link_to
from jambo_tui.app.session import Flow, Session
from jambo_tui.app.table import LineViewer, Mode, TableFlow
from jambo_tui.app.viewer import Viewer, fork_against
from jambo_tui.coach import guide, overview
from jambo_tui.coach.advice import percent
from jambo_tui.coach.reasons import best_moves, explain_verdict
from jambo_tui.coach.report import with_views
from jambo_tui.coach.review import Choice as GradedChoice
from jambo_tui.coach.review import Review, why_not_review
from jambo_tui.controller.modes.replay import ReplayMode, ReviewMode
from jambo_tui.controller.modes.retry import RetryMode
from jambo_tui.controller.prompts import coaching
from jambo_tui.controller.prompts.question import Advice
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import View
from jambo_tui.opponents import default_opponent, is_available
from jambo_tui.page import (
    ChartLine,
    ChartMark,
    Choice,
    Column,
    Fact,
    Graph,
    Listing,
    Page,
    Refused,
    Row,
    Text,
)
from jambo_tui.practice.reviewing import Reviewer
from jambo_tui.processes import WorkerError
from jambo_tui.replay import Cursor, Perspective, Replay
from jambo_tui.replay.transcript import names_of, result_of
from jambo_tui.text.narration import Line
from jambo_tui.text.plans import occasion
from jambo_tui.text.spans import DOT, Span, Spans, concat, in_words, join

_COLUMNS = (Column("Turn", is_number=True), Column("Grade"), Column("Chance"), Column("Played"))
_TURNS_BETWEEN_CHANCES = 5
SIGNS = {"?": "mistake", "D": "big draw", "!": "hard to find"}  # on the chart


class ReviewPlace(NamedTuple):
    """A move at which the review is to open."""

    number: int
    is_retry: bool


class PendingReview(Flow):
    """The coach at work. Leaving cancels it, and the finished review takes its place."""

    at_work = "The coach is going through the game…"

    def __init__(
        self,
        session: Session,
        replay: Replay,
        path: Path | None,
        seat: int | None = None,
        place: ReviewPlace | None = None,
    ) -> None:
        if reason := why_not_review(replay):
            raise Refused(f"No review: {reason}.")
        super().__init__(session)
        self.replay, self.path = replay, path
        self.cursor = Cursor(replay, identity=session.player.identity)
        self.seat = (self.cursor.own_seat or 0) if seat is None else seat
        self.place = place
        self.address = _address(session, path, self.seat, *[place.number] if place else [])
        self.heading = concat("Review", DOT, result_of(self.cursor))
        self.share_done = 0.0
        self._findings: ReviewFlow | None = None
        self._problem = ""

    def start(self) -> None:
        self.spawn(self._review())

    def page(self) -> Page:
        if self._problem:
            return Page(self.heading, [self._problem])
        quarters = min(3, int(4 * self.share_done))
        return Page(
            "Review",
            choices=[Choice("watch the replay meanwhile", self._watch, "p", words=("replay",))],
            back=Choice("cancel", key="escape,q"),
            waiting=f"{25 * quarters} percent done."
            if quarters
            else "The coach is reviewing the game.",
        )

    def update(self) -> None:
        if self._findings is not None and self.is_on_top:
            self.session.replace(self, self._findings)
            self._findings = None

    def _watch(self) -> None:
        self.session.open(Viewer(self.session, self.replay, self.path))

    def _set_progress(self, share: float) -> None:
        self.share_done = share
        self.changed()

    async def _review(self) -> None:
        session = self.session
        identity = session.player.identity
        reviewer = Reviewer(session.home, session.worker_pool, identity, session.has_room)
        try:
            review = await reviewer.review(self.replay, self.path, self._set_progress)
        except WorkerError as error:
            self._problem = f"There is no review, since the coach {error.briefly}."
        else:
            self._findings = ReviewFlow(self, review)


class NotableMove(NamedTuple):
    choice: GradedChoice
    advice: Sequence[Advice]


class ReviewFlow(Flow):
    """The findings for one side: an overview, the figures, and the moves that stand out."""

    def __init__(self, pending: PendingReview, review: Review) -> None:
        super().__init__(pending.session)
        self.replay, self.path, self.cursor = pending.replay, pending.path, pending.cursor
        self.review, self.names = review, names_of(self.replay)
        self.figures = overview.summary_table(review, self.replay)
        self._heading, self._place = pending.heading, pending.place
        self._show_side(pending.seat)

    def start(self) -> None:
        if first := self.review.first:
            self.session.ui.tell(f"The first {first} moves, from an unfinished game, are left out.")
        if self._place is not None:
            self.session.open(viewer := ReviewViewer(self, self._place.number))
            if self._place.is_retry:
                self.session.soon(viewer.retry)

    def page(self) -> Page:
        replay = Choice("replay", partial(self.look_at, 0), "p", "with the coach's remarks")
        choices = [*filter(None, [self.guide_link]), replay]
        side = Choice("other side", self._change_side, "s", words=("side",))
        is_solo = self.replay.ruleset.is_solo
        return Page(
            self._heading,
            self._facts,
            choices if is_solo else [side, *choices],
            Listing(_COLUMNS, self.rows, f"No move by {self.names[self.seat]} stands out."),
            shortcuts=[side] * is_solo,
        )

    def look_at(self, number: int) -> None:
        self.session.open(ReviewViewer(self, number))

    def _retry(self, choice: GradedChoice) -> None:
        self.session.open(Retry(self.session, self.replay, self.path, choice))

    def _change_side(self) -> None:
        if self.replay.ruleset.is_solo:
            raise Refused("The Dummy makes no choices.")
        self._show_side(1 - self.seat)

    def _show_side(self, seat: int) -> None:
        review, replay = self.review, self.replay
        self.seat, self.address = seat, _address(self.session, self.path, seat)
        opening = overview.opening(review, self.cursor, seat)
        self.opening: list[Spans] = [*map(coaching.styled, opening)]
        self._facts = [*self.opening, *self._figures_as_facts()]
        part = guide.costliest_part(review.faults_of(seat))
        self.guide_link = None if part is None else link_to(part)
        self.graph = chance_graph(review, self.cursor, seat)
        notable, lesson = review.notable_of(seat), overview.lesson_of(review, seat)
        self.rows = [self._row(*each) for each in with_views(notable, replay)]
        self.first_row = 0 if lesson is None else notable.index(lesson)  # the one to look at first

    def _figures_as_facts(self) -> list[Text | Fact]:
        def listed(pairs: list[tuple[str, str]]) -> Spans:
            parts = [[(f"{name} ", ""), (figure, "")] for name, figure in pairs if figure]
            return join(("; ", ""), parts)

        first, chances = self.review.first, self.review.chances(self.seat)
        whose = "Your" if self.seat == self.cursor.own_seat else f"{self.names[self.seat]}'s"
        turns = range(self.cursor.moments[first].turn, self.cursor.turns + 1)
        course = [
            (f"turn {turn},", percent(chances[max(0, self.cursor.start_of(turn) - first)]))
            for turn in turns
            if turn == turns[0] or turn % _TURNS_BETWEEN_CHANCES == 0
        ]
        return [
            *(
                Fact(label, listed([*zip(self.names, figures, strict=True)]))
                for label, figures in self.figures.items()
            ),
            overview.ACCURACY,
            Fact(f"{whose} chance to win", listed(course)),
        ]

    def _row(self, choice: GradedChoice, view: View) -> Row:
        verdict, about = choice.verdict, occasion(view)
        played = coaching.wordings(view, [verdict.move])[0]
        grade, chance = ("hard to find", coaching.FIND_STYLE), percent(verdict.played.chance)
        if verdict.grade is not None:
            grade = verdict.grade, coaching.GRADE_STYLES[verdict.grade]
            chance = coaching.drop(verdict)
        retry = partial(self._retry, choice)
        move = [*played, (about and f" ({about})", "muted")]
        reason = explain_verdict(view, verdict)
        assert reason is not None
        name = "" if self.seat == self.cursor.own_seat else self.names[self.seat]
        return Row(
            NotableMove(choice, coaching.of_reason(reason, name)),
            [str(choice.turn), [grade], [(chance, "")], move],
            [
                Choice("look", partial(self.look_at, choice.place)),
                Choice("retry", retry, "y"),
                Choice("step", partial(_watch_best, self.session, self.replay, choice), "w"),
            ],
            name=f"turn {choice.turn}, {grade[0]}",
            summary=f"{in_words(chance)}; {in_words(move)}",
        )


def chance_graph(review: Review, cursor: Cursor, seat: int) -> Graph:
    chances = [100 * chance for chance in review.chances(seat)]
    values = chances[:1] * review.first + chances
    series = ChartLine(names_of(cursor.replay)[seat], values, SEAT_STYLES[seat])
    marks = [
        ChartMark(swing.place, _sign(swing, seat), swing.gain_for(seat) > 0)
        for swing in overview.swings(review)
    ]
    return Graph("Chance to win", [series], 0, 100, (50, 0, 100), turn_ticks(cursor), "%", marks)


def _sign(swing: overview.Swing, seat: int) -> Span:
    char = {"draw": "D", "find": "!"}.get(swing.cause, "?")
    return char, "good chip" if swing.gain_for(seat) > 0 else "bad chip"


class ReviewViewer(Viewer):
    """The viewer with the coach's remarks."""

    mode: ReviewMode

    def __init__(self, review: ReviewFlow, number: int) -> None:
        super().__init__(review.session, review.replay, review.path)
        identity = self.session.player.identity
        self.mode = ReviewMode(self.replay, identity, review.review, review.seat)
        self.cursor.seek(number)

    @property
    def address(self) -> str:
        return _address(self.session, self.path, self.mode.seat, self.cursor.number)

    def graph(self) -> Graph:
        return chance_graph(self.mode.review, self.cursor, self.mode.seat)

    def marks(self) -> dict[int, Span]:
        review, seat = self.mode.review, self.mode.seat
        # Where two are drawn in one place, the worse comes last.
        mistakes = sorted(review.faults_of(seat), key=lambda each: each.verdict.loss)
        finds = {each.place: ("!", coaching.FIND_STYLE) for each in review.finds_of(seat)}
        return finds | {
            each.place: ("?", coaching.GRADE_STYLES[each.verdict.grade]) for each in mistakes
        }

    def choices(self) -> list[Choice]:
        later, earlier = (partial(self._go_to_mistake, step) for step in (1, -1))
        return [
            Choice("next mistake", later, "n", "of the side that is shown", ("mistake", "m")),
            Choice("previous mistake", earlier, "b", "the one before"),
            Choice("retry", self.retry, "y", "make this move yourself"),
            Choice("watch the best plan", self._watch_best, "w", "move by move", ("step",)),
            *super().choices(),
        ]

    def review(self) -> None:
        self.leave()

    def retry(self) -> None:
        self.session.open(Retry(self.session, self.replay, self.path, self._choice()))

    def _go_to_mistake(self, step: int) -> None:
        mode = self.mode
        places = [choice.place for choice in mode.review.faults_of(mode.seat)][::step]
        if not (ahead := [place for place in places if (place - self.cursor.number) * step > 0]):
            which = "later" if step > 0 else "earlier"
            raise Refused(f"No {which} mistake by {mode.names[mode.seat]}.")
        mode.seek(ahead[0])

    def _watch_best(self) -> None:
        _watch_best(self.session, self.replay, self._choice())

    def _choice(self) -> GradedChoice:
        if (choice := self.mode.choice_here()) is None:
            raise Refused("There was no choice to make here.")
        return choice


def _address(session: Session, path: Path | None, seat: int, *rest: object) -> str:
    name = replay_name(session.home, path)
    return name and "/".join(map(str, ["reviews", name, seat + 1, *rest]))


def _watch_best(session: Session, replay: Replay, choice: GradedChoice) -> None:
    scene, log = _table_before(session, replay, choice)
    session.open(LineViewer(session, scene, log, best_moves(scene.view, choice.verdict)))


def _table_before(
    session: Session, replay: Replay, choice: GradedChoice
) -> tuple[Scene, list[Line]]:
    """As the player who had the choice saw it."""
    past = ReplayMode(replay, session.player.identity)
    past.perspective = Perspective(choice.seat)
    past.cursor.seek(choice.place)
    view = replay.game_after(choice.upto).view(choice.seat)
    return Scene(view, past.names, choice.seat, choice.seat), past.log()


class Retry(TableFlow):
    """The table at which one decision is tried again."""

    def __init__(
        self, session: Session, replay: Replay, path: Path | None, choice: GradedChoice
    ) -> None:
        super().__init__(session)
        self.address = _address(session, path, choice.seat, choice.place, "retry")
        self._replay, self._choice = replay, choice

    def page(self) -> Page:
        back = Choice("back", self.leave, note="leave this position", words=("review",))
        return Page(f"Retry: turn {self._choice.turn}", shortcuts=[back])

    def create_mode(self, table: TableController) -> Mode:
        scene, log = _table_before(self.session, self._replay, self._choice)
        return RetryMode(table, scene, log, self._choice.verdict, self._play_on)

    def _play_on(self, tried: str | None) -> None:
        """As a new game, which begins with the move just tried, if any."""
        replay, seat = self._replay, self._choice.seat
        opponent = replay.players[1 - seat].opponent
        if opponent is None or not is_available(opponent):
            opponent = default_opponent(replay.header.variant)
        recorder = fork_against(self.session, opponent, replay, self._choice.upto, seat)
        if tried is not None:
            recorder.move(tried)
        self.session.play(recorder)
