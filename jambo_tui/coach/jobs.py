"""The coach's work as jobs for a pool of workers, which passes a deadline first.

Only a pool with a queue sets one that is near enough to matter, and a review never heeds it.
"""

from jambo_tui.coach import advice, review
from jambo_tui.engine import View

SECONDS = 60.0


def hint(deadline: float, view: View) -> advice.Hint:
    return advice.hint(view, deadline)


def judge(deadline: float, view: View, move: str) -> advice.Verdict:
    return advice.judge(view, move, deadline)


def analyze(_deadline: float, task: review.Task) -> review.StepAnalysis:
    return review.analyze(task)


def signature(_deadline: float) -> str:
    return advice.signature()
