"""Playing a plan through, with no reactions, and wording it: "Basket Maker for silk, then …"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jambo_tui.engine import Event, Game, Move, View, match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.view_types import Decision
from jambo_tui.text.markup import fill
from jambo_tui.text.narration import PLAY_BY_CARD_KIND, Mention, Part, Phrases, phrases_for


class PlannedMove(NamedTuple):
    decision: Decision
    move: Move
    is_forced: bool
    can_be_stopped: bool  # by a reaction
    events: list[Event]  # these and what follows may hold cards that were only made up
    before: View
    after: View
    game: Game  # afterwards

    @property
    def is_action(self) -> bool:
        return self.decision.kind == "action"


def sample_game(view: View) -> Game:
    """A plan stops before any hidden card matters, so any deal will do."""
    return match_support.asking_always(view.sample(0))


def simulate(view: View, moves: Sequence[str]) -> Iterator[PlannedMove]:
    """The view's own moves, up to one that cannot be made."""
    game = sample_game(view)
    for text in moves:
        if view.to_move != view.seat or (step := planned(game, view, text)) is None:
            return
        yield step
        game, view = step.game, step.after


def planned(game: Game, view: View, text: str) -> PlannedMove | None:
    """One move on a copy of the game, if it is legal."""
    legal, decision = {str(move): move for move in game.legal_moves()}, view.decision
    if text not in legal or decision is None:
        return None
    game = game.copy()
    events = game.play(text)
    after, can_be_stopped = game.view(view.seat), False
    if (reply := after.decision) and reply.is_reaction and after.to_move != view.seat:
        events += game.play("pass")
        after, can_be_stopped = game.view(view.seat), not reply.answers_trade
    is_forced = len(legal) == 1
    return PlannedMove(decision, legal[text], is_forced, can_be_stopped, events, view, after, game)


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
    """A plan's first action, for use inside a sentence, without gold or result."""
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
    """Each action with the answers to it, except the forced ones."""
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
        phrase = "<it>" if any(_phrases(run[0]).is_gain for run in rest) else phrase
        phrase = PLAY_BY_CARD_KIND.get(CARD_BY_NAME[step.move.subject].kind, phrase)
    sequels = [part for run in rest for part in _filled(_phrases(run[0]).sequel, run)]
    return _filled(phrase, first) + sequels


def _phrases(step: PlannedMove) -> Phrases:
    return phrases_for(step.decision.name, step.move.verb, step.move.subject)


def _filled(phrase: str, run: _Run) -> list[Part]:
    named = [_subject(step.move) for step in run if step.move.subject]
    return fill(phrase, {"it": listed(named)})


def _subject(move: Move) -> Part:
    if move.verb == "bid":
        return move.subject
    return Mention("card" if move.subject in CARD_BY_NAME else "ware", move.subject)


def _capitalized(part: Part) -> Part:
    return part if isinstance(part, Mention) else part[:1].upper() + part[1:]
