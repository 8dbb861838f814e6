"""What is said in a puzzle: the task, why a move fails, the hint's steps, and the result."""

from collections.abc import Sequence

from jambo_tui.controller.prompts import plan_rows
from jambo_tui.controller.prompts.question import Advice
from jambo_tui.engine import Move, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.core.card import ANIMAL
from jambo_tui.engine.core.moves import END, PASS, parse_move
from jambo_tui.opponents import Refutation
from jambo_tui.practice.puzzle_record import PosedPuzzle
from jambo_tui.practice.puzzles import SOLVER, THEMES, Puzzle
from jambo_tui.text import notation
from jambo_tui.text.plan_simulation import simulate
from jambo_tui.text.plan_wording import first_action
from jambo_tui.text.spans import Spans

_UNPROVEN = "No proof that it wins was found in time. It does not count against you: try another."


def task(view: View) -> Spans:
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


def refuted_title(refutation: Refutation) -> str:
    is_open = refutation.flaw in ("guard", "luck", "answer", "unproven")
    return "That is no certain win" if is_open else "That does not win"


def refuted(view: View, move: Move, refutation: Refutation) -> Spans:
    tried = plan_rows.styled(first_action(view, [str(move)]))
    return [("You tried: ", "muted"), *tried, (". ", ""), (_flaw(view, move, refutation), "")]


def at_best(view: View, refutation: Refutation) -> tuple[Advice, ...]:
    """The best that could follow a move that falls short."""
    if refutation.flaw != "short" or len(refutation.best) <= 2:
        return ()
    return (Advice("At best", plan_rows.wordings(view, refutation.best), need="brief"),)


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
    return f"{early}Barring luck, you then finish {gap} at best."


def _answer(text: str) -> str:
    move = parse_move(text)
    if move.verb == "bid":
        return f"bid {move.subject}"
    if move.subject in CARD_BY_NAME:
        return f"{move.verb} {CARD_BY_NAME[move.subject].title}"
    return "pass" if move is PASS else f"{move.verb} the {move.subject}"


def idea(puzzle: Puzzle) -> Spans:
    theme = THEMES[puzzle.themes[0]]
    return [(f"{theme.title}. ", "strong"), (theme.idea, "")]


def key_card(view: View, plan: Sequence[str]) -> Spans | None:
    """The card to use next, without saying how; None if the move names none."""
    move, decision = parse_move(plan[0]), view.decision
    if decision is None or decision.kind != "action" or move.subject not in CARD_BY_NAME:
        return None
    return [("The card to use next is ", ""), *notation.card(move.subject), (".", "")]


def next_action(view: View, plan: Sequence[str]) -> Spans:
    return [("Next: ", "muted"), *plan_rows.styled(first_action(view, plan)), (".", "")]


def whole_plan(view: View, plan: Sequence[str]) -> Spans:
    is_whole = list(simulate(view, plan))[-1].after.winner == SOLVER
    rest = "." if is_whole else ". What follows depends on what comes of it: ask again there."
    return [*plan_rows.wordings(view, plan)[0], (rest, "")]


def result(posed: PosedPuzzle, is_clean: bool, is_saved: bool) -> list[Spans]:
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
