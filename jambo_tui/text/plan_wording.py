"""A plan in plain words: "Basket Maker for silk, then sell silk-silk-salt: +9 gold"."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from jambo_tui.engine import Move, View
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.phrases import PLAY_BY_CARD_KIND, Phrases, phrases_for
from jambo_tui.text.plan_simulation import PlannedMove, simulate


class Wording(NamedTuple):
    clauses: tuple[tuple[Part, ...], ...]  # one for each action
    gold: int  # what all of them bring together

    @property
    def parts(self) -> list[Part]:
        """The sentence without its gold."""
        parts = [part for clause in self.clauses for part in (", then ", *clause)][1:]
        return [_capitalized(part) for part in parts[:1]] + parts[1:]

    def __str__(self) -> str:
        text = "".join(map(str, self.parts))
        return f"{text}: {self.gold:+} gold" if self.gold else text


_Run = list[PlannedMove]  # answers of one kind, which are told together, or a single action


def word(view: View, moves: Sequence[str]) -> Wording:
    """The words for the view's own moves. They stop at one that cannot be made."""
    steps = list(simulate(view, moves))
    if not steps or view.seat is None:
        return Wording((), 0)
    clauses = [_clause(runs) for runs in _by_clause(steps)]
    last = steps[-1]
    if last.after.winner is not None:
        clauses[-1].append(", and win" if last.after.winner == view.seat else ", and lose")
    gold = last.after.players[view.seat].gold - view.players[view.seat].gold
    return Wording(tuple(map(tuple, clauses)), gold)


def first_action(view: View, moves: Sequence[str]) -> list[Part]:
    """To stand within a sentence, without gold or result."""
    return _clause(_by_clause(list(simulate(view, moves)))[0])


def occasion(view: View) -> str:
    """The card that a decision is about, by its title; empty for the choice of an action."""
    card = None if view.decision is None else view.decision.card
    return "" if card is None else str(Mention("card", card))


def listed(things: Sequence[Part]) -> list[Part]:
    """As in "2 silk, tea and 2 copies of Well"."""
    counts = Counter(things)
    parts: list[Part] = []
    for place, (thing, count) in enumerate(counts.items(), 1):
        separator = "" if place == 1 else " and " if place == len(counts) else ", "
        if count == 1:
            parts += [separator, thing]
        elif isinstance(thing, Mention) and thing.kind == "card":
            parts += [separator, f"{count} copies of ", thing]
        else:
            parts += [separator, f"{count} ", thing]
    return [part for part in parts if part != ""]


def _by_clause(steps: list[PlannedMove]) -> list[list[_Run]]:
    """Each action with the answers to it, but for those that go without saying."""
    first, *rest = (list(run) for _, run in groupby(steps, _run_key))
    clauses = [[first]]
    for run in rest:
        step, previous = run[0], clauses[-1][-1][-1]
        is_forced_end = step.move.verb == "end" and not step.before.actions
        if is_forced_end or (step.is_forced and step.decision.name == "place"):
            continue
        if step.is_action and not _uses_at_once(previous, step):
            clauses.append([])
        clauses[-1].append(run)
    return clauses


def _run_key(step: PlannedMove) -> object:
    return id(step) if step.is_action else (step.decision.name, step.move.verb)


def _uses_at_once(previous: PlannedMove, step: PlannedMove) -> bool:
    verbs = previous.move.verb, step.move.verb
    return verbs == ("play", "use") and previous.move.subject == step.move.subject


def _clause(runs: list[_Run]) -> list[Part]:
    first, *rest = runs
    step = first[0]
    phrase = _phrases(step).plan
    if step.is_action and step.move.verb == "play":
        phrase = "#" if any(_phrases(run[0]).is_gain for run in rest) else phrase
        phrase = PLAY_BY_CARD_KIND.get(CARD_BY_NAME[step.move.subject].kind, phrase)
    sequels = [part for run in rest for part in _filled(_phrases(run[0]).sequel, run)]
    return _filled(phrase, first) + sequels


def _phrases(step: PlannedMove) -> Phrases:
    return phrases_for(step.decision.name, step.move.verb, step.move.subject)


def _filled(phrase: str, run: _Run) -> list[Part]:
    before, mark, after = phrase.partition("#")
    things = listed([_subject(step.move) for step in run]) if mark else []
    return [part for part in (before, *things, after) if part != ""]


def _subject(move: Move) -> Part:
    if move.verb == "bid":
        return move.subject
    return Mention("card" if move.subject in CARD_BY_NAME else "ware", move.subject)


def _capitalized(part: Part) -> Part:
    return part if isinstance(part, Mention) else part[:1].upper() + part[1:]
