"""The stars of the climb in words: what earns each, and what a game has earned."""

from jambo_tui.progress.climb import ALL_STARS, STARS, Advance, Climb, Star
from jambo_tui.progress.goals import GOALS, Goal, PlayedGame
from jambo_tui.progress.results import GameResult
from jambo_tui.progress.rivals import Rival
from jambo_tui.progress.trials import TRIALS
from jambo_tui.text.spans import Spans, Term, concat

LADDER_TERMS = "The game is rated, and who starts is random."
LOCKED = "Locked, so a game earns no star. Win without help, and you skip ahead."


def tally(climb: Climb) -> str:
    return f"{climb.total_stars} of {ALL_STARS} stars"


def marks(climb: Climb, rival: Rival) -> Term:
    """As in `★☆★`."""
    earned = climb.stars(rival)
    shown = "".join("★" if star in earned else "☆" for star in STARS)
    return Term(shown, f"{len(earned)} of {len(STARS)} stars")


def star_lines(climb: Climb, rival: Rival, is_start_random: bool = True) -> list[Spans]:
    tasks: dict[Star, str] = {
        "win": f"Win a game. {LADDER_TERMS}" if is_start_random else "Win a game. It is rated.",
        "goal": f"Win without help, and {GOALS[rival.name].task}.",
        "trial": f'Win the trial "{TRIALS[rival.name].title}" without help.',
    }
    earned, to_earn = (Term("★ ", "Star earned: "), "gold"), (Term("☆ ", "For a star: "), "muted")
    return [
        [earned if star in climb.stars(rival) else to_earn, (task, "")]
        for star, task in tasks.items()
    ]


def goal_so_far(goal: Goal, played: PlayedGame) -> str:
    count = goal.measure(played)
    if goal.is_limit:
        standing = f"Now: {count}."
    else:
        standing = "Done: now win." if goal.is_met(played) else f"So far: {count}."
    return f"Star goal: {goal.task}. {standing}"


def after_game(climb: Climb, rival: Rival, result: GameResult, played: PlayedGame) -> list[str]:
    """The stars that a game has earned, or why a win has not. Nothing if it was not logged."""
    if (advance := climb.advances.get(result.id)) is None:
        return []
    if not result.won:
        return ["The trial is unrated. Try it as often as you like."] * (result.climb == "trial")
    if advance.was_locked and result.daily:  # the player did not come for a star
        return []
    if advance.was_locked:
        skip = ", but you skip ahead" * advance.is_first_win
        return [f"{rival.name} was locked, so there is no star{skip}."]
    lines = [_new_stars(climb, rival, advance)] if advance.stars else []
    harder: Star = "trial" if result.climb == "trial" else "goal"
    if harder in climb.stars(rival):
        trial = f'Still to do: the trial "{TRIALS[rival.name].title}", under Rivals.'
        return lines if "trial" in climb.stars(rival) else [*lines, trial]
    if result.aid:
        return [*lines, f"You had help, so the {harder} earns no star."]
    goal = GOALS[rival.name]
    return [*lines, f"Still to do: {goal.task} (this time: {goal.measure(played)})."]


def _new_stars(climb: Climb, rival: Rival, advance: Advance) -> str:
    count = "A new star" if len(advance.stars) == 1 else "Two new stars"
    reasons = " and ".join(f"the {star}" for star in advance.stars)
    held = marks(climb, rival)
    return concat(
        Term(f"{held} "),
        f"{count}, for {reasons}!",
        Term("", f" You have {held.words} from {rival.name}."),
    )
