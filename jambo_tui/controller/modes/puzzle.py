"""A puzzle at the table. A move is made only if a win is still proven after it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial

from jambo_tui.controller import keymap
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.prompts import coaching, decisions
from jambo_tui.controller.prompts.question import Advice, Command, Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController, report_saving
from jambo_tui.engine import Move, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.core.card import ANIMAL
from jambo_tui.engine.core.moves import END, PASS, parse_move
from jambo_tui.opponents import Refutation
from jambo_tui.page import Choice
from jambo_tui.practice import referee
from jambo_tui.practice.puzzle_match import PuzzleMatch
from jambo_tui.practice.puzzle_record import PosedPuzzle, PuzzleSeries
from jambo_tui.practice.puzzles import SOLVER, THEMES, Puzzle
from jambo_tui.practice.referee import Ruling
from jambo_tui.practice.streak import Streak
from jambo_tui.replay import Player
from jambo_tui.text import notation
from jambo_tui.text.plans import first_action, simulate
from jambo_tui.text.spans import DOT, ELLIPSIS, Spans, concat, keyed


class HintStep(IntEnum):
    NONE = 0
    IDEA = 1  # the only free one
    CARD = 2
    ACTION = 3
    SOLUTION = 4


class PuzzleMode(SeatMode):
    match: PuzzleMatch

    def __init__(
        self,
        table: TableController,
        player: Player,
        series: PuzzleSeries,
        posed: PosedPuzzle,
        go_on: Command,
    ) -> None:
        match = PuzzleMatch(player, posed.puzzle, table.frontend.worker_pool)
        super().__init__(table, match, SOLVER)
        self.go_on = go_on
        self._series, self._posed = series, posed
        self._is_clean = self._is_saved = True
        self._hint_step = HintStep.NONE

    def start(self) -> None:
        self.table.status = "Rated puzzle" if self._is_at_stake else "Unrated: tried before"
        if self._posed.streak is not None:
            self.table.status = _streak_status(self._posed.streak)
        super().start()
        self.table.debounce()
        if self._posed.problem:
            self.frontend.warn(self._posed.problem)

    def question(self, scene: Scene) -> Question:
        question = super().question(scene)
        plan = self.match.rest_of_plan() if self._hint_step >= HintStep.ACTION else ()
        question = replace(
            question,
            title=concat(f"Puzzle {self._posed.puzzle.id}", DOT, question.title),
            suggested=parse_move(plan[0]) if plan else question.suggested,
            hints=[*question.hints, (keymap.HINT.key, "hint")],
            shortcuts={**question.shortcuts, keymap.HINT.key: self.give_hint},
        )
        if self.playback.moment:
            return question
        # Enter starts on what is harmless, since the first move is already judged.
        idea = Option(
            keymap.SHOW_IDEA.key,
            [("Show the idea", "strong"), (", a free hint", "muted")],
            self._tell_idea,
        )
        return replace(
            question,
            notes=(_task(scene.view),),
            options=(*question.options, idea),
            default=len(question.options),
            idle=keyed("Pick a card: with its number, or with ← →.", "Tap a card to begin."),
        )

    def play(self, move: Move | str) -> None:
        chosen = parse_move(str(move))
        then = partial(self._follow_ruling, chosen)
        game = self.match.history[-1].game
        self.table.wait_for_coach(
            referee.rule, game, chosen, then=then, if_slow=self._announce_wait
        )

    def give_hint(self) -> None:
        """Each hint gives away more than the last."""
        if self.match.is_over:
            return
        if self._hint_step is HintStep.NONE:
            self._tell_idea()
        else:
            self._with_plan(HintStep(min(self._hint_step + 1, HintStep.SOLUTION)))

    def show_solution(self) -> None:
        if not self.match.is_over:
            self._with_plan(HintStep.SOLUTION)

    @property
    def cost_of_skipping(self) -> str:
        is_costly = self._posed.streak is not None and self._is_clean and not self.match.is_over
        return "it costs a life" if is_costly else ""

    def next_puzzle(self) -> None:
        if self.cost_of_skipping:
            self._miss()
        if (streak := self._streak_after) and not streak.lives and not self.match.is_over:
            self.frontend.tell(f"{streak.summary()} Here is a new one.")
        self.go_on()

    def open_menu(self) -> None:
        if self.match.is_over:
            self.frontend.leave()
            return
        cost = "it counts as a miss" if self._is_at_stake else ""
        streak = self._streak_after
        items = [
            Choice("Back to the puzzle", key="b"),
            Choice(
                "Leave",
                self.frontend.leave,
                "q",
                "the streak waits" * bool(streak and streak.lives),
            ),
            Choice("Next puzzle", self.next_puzzle, "n", self.cost_of_skipping or "skip this one"),
            Choice("Show the solution", self.show_solution, "s", cost),
        ]
        puzzle, rating = self._posed.puzzle, self._posed.rating.points
        text = f"Its difficulty is {puzzle.difficulty}. Your rating was {rating} when it began."
        self.frontend.open_menu(f"Puzzle {puzzle.id}", text, items)

    def show_end(self, scene: Scene) -> None:
        if self._is_clean and self._is_saved:
            self._record(is_solved=True)
        streak = self._streak_after
        onward = "New streak" if streak and not streak.lives else "Next puzzle"
        options = [
            Option(keymap.NEXT_EXERCISE.key, [(onward, "")], self.go_on),
            Option(keymap.MENU.key, [("Leave", "")], self.frontend.leave),
        ]
        gold = " to ".join(str(player.gold) for player in scene.players)
        title = f"{'Solved' if self._is_clean else 'Solved, after a miss'}: you win, {gold}"
        notes = _result(self._posed, self._is_clean, self._is_saved)
        if streak is not None:
            notes = [[(streak.summary(), "strong")], *notes]
        question = decisions.notice(scene, title, notes, options)
        self.present(scene, replace(question, hints=decisions.OPTION_HINTS))
        self.table.debounce()

    @property
    def _is_at_stake(self) -> bool:
        return self._is_clean and self._does_count

    @property
    def _does_count(self) -> bool:
        return self._posed.outcomes is not None or self._posed.streak is not None

    @property
    def _streak_after(self) -> Streak | None:
        """If this puzzle ends with no further miss."""
        streak = self._posed.streak
        return streak and streak.after(self._posed.puzzle.id, self._is_clean)

    def _announce_wait(self) -> None:
        self.table.amend(title=concat("Checking", ELLIPSIS))

    def _follow_ruling(self, move: Move, ruling: Ruling | None) -> None:
        if ruling is None:
            self.ask()
        elif ruling.refutation is not None:
            self._refute(move, ruling.refutation)
        else:
            if self._hint_step < HintStep.SOLUTION and self.table.scene.is_between_actions:
                self._hint_step = min(self._hint_step, HintStep.IDEA)
            self.match.expect(ruling.answers)
            if ruling.answers:  # keys that were typed ahead were pressed before them
                self.table.debounce()
            with self.table.keeping_typed_ahead():
                super().play(move)

    def _refute(self, move: Move, refutation: Refutation) -> None:
        view, title = self.table.scene.view, _refuted_title(refutation)
        notes, was_clean = [_refuted(view, move, refutation)], self._is_clean
        if refutation.flaw != "unproven":
            self._miss()
            if was_clean and (streak := self._streak_after):
                notes.append([(f"That costs a life. {streak.summary()}", "strong")])
        self._say(title, notes, "Try again", _at_best(view, refutation))
        self.table.debounce()

    def _tell_idea(self) -> None:
        self._hint_step = max(self._hint_step, HintStep.IDEA)
        notes = [_idea(self._posed.puzzle)]
        if self._is_at_stake:
            notes.append([("Another hint names a card, and counts as a miss.", "muted")])
        self._say("Hint: the idea", notes)

    def _with_plan(self, step: HintStep) -> None:
        view, then = self.playback.scene().view, partial(self._tell_plan, step)
        self.table.wait_for_coach(referee.plan, view, then=then, if_slow=self._announce_wait)

    def _tell_plan(self, step: HintStep, plan: Sequence[str] | None) -> None:
        if not plan:
            if plan is not None:
                self.frontend.warn("No plan was found in time. Undo, and ask again.")
            self.ask()
            return
        self._miss()
        self.table.debounce()
        self.match.follow(plan)
        view = self.playback.scene().view
        card = _key_card(view, plan) if step is HintStep.CARD else None
        self._hint_step = step if card else max(step, HintStep.ACTION)
        if card:
            self._say("Hint: the card", [card])
        elif self._hint_step is HintStep.ACTION:
            self._say("Hint: the move", [_next_action(view, plan)])
        else:
            self._say("The solution", [_whole_plan(view, plan)], "Play it through")

    def _say(
        self,
        title: str,
        notes: Sequence[Spans],
        way_back: str = "Back to the puzzle",
        advice: tuple[Advice, ...] = (),
    ) -> None:
        scene = self.playback.scene()
        back = Option(keymap.ANSWER.key, [(way_back, "")], self.ask)
        hints = [(keymap.ANSWER.key, way_back.lower())]
        if self._hint_step < HintStep.SOLUTION:
            hints.append((keymap.HINT.key, "another hint" if self._hint_step else "hint"))
        closing = dict.fromkeys((keymap.BACK.key, keymap.ANSWER.key), self.ask)
        shortcuts: dict[str, Callable[[], object]] = {**closing, keymap.HINT.key: self.give_hint}
        question = replace(decisions.notice(scene, title, notes, [back]), advice=advice)
        self.present(scene, replace(question, hints=hints, shortcuts=shortcuts, dismiss=self.ask))

    def _miss(self) -> None:
        if self._is_at_stake:
            self.table.status = "Counted as a miss"
            self._record(is_solved=False)
        self._is_clean = False

    def _record(self, is_solved: bool) -> None:
        if (streak := self._posed.streak) is not None:
            self.table.status = _streak_status(streak.after(self._posed.puzzle.id, is_solved))
        if self._does_count:
            saving = self._series.record(self._posed.puzzle, is_solved)
            report_saving(self.frontend, saving, self._take_back_result)

    def _take_back_result(self) -> None:
        self._is_saved, self.table.status = False, "Unrated: it is not saved"
        if self.match.is_over:
            self.show_end(self.playback.scene())


_UNPROVEN = "That move could not be checked in time. It does not count against you: try another."


def _streak_status(streak: Streak) -> str:
    if not streak.lives:
        return f"Streak over at {streak.score}"
    return f"Streak {streak.score}, {streak.lives_in_words}"


def _task(view: View) -> Spans:
    own, other = view.players
    spans = [
        ("Win this turn: ", "strong"),
        ("get from ", ""),
        (f"{own.gold} to {other.gold} gold", "gold strong"),
        (" for certain; a tie is yours.", ""),
    ]
    if any(CARD_BY_NAME[card].kind == ANIMAL for card in own.hand if card):
        in_sight = [*own.hand, *view.discard].count(GUARD.name)
        is_possible = other.hand and in_sight < GUARD.copies
        spans.append((f" They {'may' if is_possible else 'cannot'} hold a Guard.", ""))
    return spans


def _refuted_title(refutation: Refutation) -> str:
    is_open = refutation.flaw in ("guard", "luck", "answer", "unproven")
    return "That is not a certain win" if is_open else "That does not win"


def _refuted(view: View, move: Move, refutation: Refutation) -> Spans:
    tried = coaching.styled(first_action(view, [str(move)]))
    return [("You tried: ", "muted"), *tried, (". ", ""), (_flaw(view, move, refutation), "")]


def _at_best(view: View, refutation: Refutation) -> tuple[Advice, ...]:
    """The best that could follow a move that falls short."""
    if refutation.flaw != "short" or len(refutation.best) <= 2:
        return ()
    return (Advice("At best", coaching.wordings(view, refutation.best)[0]),)


def _flaw(view: View, move: Move, refutation: Refutation) -> str:
    gap = f"{refutation.shortfall} gold short" if refutation.shortfall else "short of their gold"
    if move is END:
        return f"That leaves you {gap}."
    match refutation.flaw:
        case "unproven":
            return _UNPROVEN
        case "guard":
            return f"If they answer with a Guard, you finish {gap}."
        case "answer":
            return f"They would {_answer(refutation.answer)}, and you finish {gap}."
        case "luck":
            return f"Unless a lucky card comes, you finish {gap}."
    early = "It is the right idea, but too early. " if refutation.is_too_early else ""
    return f"{early}Without luck, you then finish {gap} at best."


def _answer(text: str) -> str:
    move = parse_move(text)
    if move.verb == "bid":
        return f"bid {move.subject}"
    if move.subject in CARD_BY_NAME:
        return f"{move.verb} {CARD_BY_NAME[move.subject].title}"
    return "pass" if move is PASS else f"{move.verb} the {move.subject}"


def _idea(puzzle: Puzzle) -> Spans:
    theme = THEMES[puzzle.themes[0]]
    return [(f"{theme.title}. ", "strong"), (theme.idea, "")]


def _key_card(view: View, plan: Sequence[str]) -> Spans | None:
    """The card to use next, without saying how; None if the move names none."""
    move, decision = parse_move(plan[0]), view.decision
    if decision is None or decision.kind != "action" or move.subject not in CARD_BY_NAME:
        return None
    return [("The card to use next is ", ""), *notation.card(move.subject), (".", "")]


def _next_action(view: View, plan: Sequence[str]) -> Spans:
    return [("Next: ", "muted"), *coaching.styled(first_action(view, plan)), (".", "")]


def _whole_plan(view: View, plan: Sequence[str]) -> Spans:
    is_whole = list(simulate(view, plan))[-1].after.winner == SOLVER
    rest = "." if is_whole else ". The rest depends on what happens: ask again then."
    return [*coaching.wordings(view, plan)[0], (rest, "")]


def _result(posed: PosedPuzzle, is_clean: bool, is_saved: bool) -> list[Spans]:
    puzzle = posed.puzzle
    themes = ", ".join(THEMES[theme].title for theme in puzzle.themes)
    about = [(f"Difficulty {puzzle.difficulty}. ", ""), (f"Themes: {themes}.", "muted")]
    if posed.outcomes is None or not is_saved:
        why = "You had tried it before" if is_saved else "This could not be saved"
        return [[(f"{why}, so your rating stays {posed.rating.points}.", "")], about]
    rating = posed.outcomes[is_clean]
    change = [
        ("Your puzzle rating: ", ""),
        (str(rating.points), "strong"),
        (" (", ""),
        notation.gold(rating.points - posed.rating.points),
        ("), still provisional." if rating.is_provisional else ").", ""),
    ]
    return [change, about]
