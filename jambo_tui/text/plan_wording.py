"""A plan in plain words: "Basket Maker for silk, then sell silk-silk-salt: +9 gold"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jambo_tui.engine import Move, View, match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.view_types import Decision
from jambo_tui.text.narration import Mention, Part
from jambo_tui.text.phrases import PLAY_BY_CARD_KIND, Phrases, phrases_for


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


class _PlannedMove(NamedTuple):
    decision: Decision
    move: Move
    is_forced: bool
    before: View
    after: View

    @property
    def is_action(self) -> bool:
        return self.decision.kind == "action"

    @property
    def phrases(self) -> Phrases:
        return phrases_for(self.decision.name, self.move.verb, self.move.subject)


_Run = list[_PlannedMove]  # answers of one kind, which are told together, or a single action


def word(view: View, moves: Sequence[str]) -> Wording:
    """The words for the view's own moves. They stop at one that cannot be made."""
    steps = list(_simulate(view, moves))
    if not steps or view.seat is None:
        return Wording((), 0)
    clauses = [_clause(runs) for runs in _by_clause(steps)]
    last = steps[-1]
    if last.after.winner is not None:
        clauses[-1].append(", and win" if last.after.winner == view.seat else ", and lose")
    gold = last.after.players[view.seat].gold - view.players[view.seat].gold
    return Wording(tuple(map(tuple, clauses)), gold)


def occasion(view: View) -> str:
    """The card that a decision is about, by its title; empty for the choice of an action."""
    card = None if view.decision is None else view.decision.card
    return "" if card is None else str(Mention("card", card))


def _simulate(view: View, moves: Sequence[str]) -> Iterator[_PlannedMove]:
    # A plan stops before any hidden card matters, so any deal will do.
    game, before = match_support.asking_always(view.sample(0)), view
    for text in moves:
        legal = {str(move): move for move in before.legal_moves()}
        if text not in legal or before.decision is None:
            return
        game.play(text)
        after = game.view(view.seat)
        if after.decision and after.decision.is_reaction and after.to_move != view.seat:
            game.play("pass")
            after = game.view(view.seat)
        yield _PlannedMove(before.decision, legal[text], len(legal) == 1, before, after)
        before = after


def _by_clause(steps: list[_PlannedMove]) -> list[list[_Run]]:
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


def _run_key(step: _PlannedMove) -> object:
    return id(step) if step.is_action else (step.decision.name, step.move.verb)


def _uses_at_once(previous: _PlannedMove, step: _PlannedMove) -> bool:
    verbs = previous.move.verb, step.move.verb
    return verbs == ("play", "use") and previous.move.subject == step.move.subject


def _clause(runs: list[_Run]) -> list[Part]:
    first, *rest = runs
    step = first[0]
    phrase = step.phrases.plan
    if step.is_action and step.move.verb == "play":
        phrase = "#" if any(run[0].phrases.is_gain for run in rest) else phrase
        phrase = PLAY_BY_CARD_KIND.get(CARD_BY_NAME[step.move.subject].kind, phrase)
    sequels = [part for run in rest for part in _filled(run[0].phrases.sequel, run)]
    return _filled(phrase, first) + sequels


def _filled(phrase: str, run: _Run) -> list[Part]:
    before, mark, after = phrase.partition("#")
    things = _listed([step.move for step in run]) if mark else []
    return [part for part in (before, *things, after) if part != ""]


def _listed(moves: list[Move]) -> list[Part]:
    counts = Counter(moves)
    parts: list[Part] = []
    for place, (move, count) in enumerate(counts.items(), 1):
        separator = "" if place == 1 else " and " if place == len(counts) else ", "
        if count == 1:
            parts += [separator, _subject(move)]
        elif move.subject in CARD_BY_NAME:
            parts += [separator, f"{count} copies of ", _subject(move)]
        else:
            parts += [separator, f"{count} ", _subject(move)]
    return parts


def _subject(move: Move) -> Part:
    if move.verb == "bid":
        return move.subject
    return Mention("card" if move.subject in CARD_BY_NAME else "ware", move.subject)


def _capitalized(part: Part) -> Part:
    return part if isinstance(part, Mention) else part[:1].upper() + part[1:]
