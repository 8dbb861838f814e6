"""Playing a plan through, with no reactions, and wording it: "Play Parrot for their silk, …"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jambo_tui.engine import Event, Game, Move, View, match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.drafts import LION
from jambo_tui.engine.core.state import DUMMY
from jambo_tui.engine.events import DECK, HAND, CardMoved, CardsShown, Place, seen_by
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

    @property
    def starts_draft(self) -> bool:
        return self.is_action and (pool := self.after.decision) is not None and pool.kind == "draft"

    @property
    def cards_turned_up(self) -> int:
        """How many of the deck's cards its player gets to see."""
        return self._seen_in(DECK)

    @property
    def is_blind(self) -> bool:
        """Whether it shows its player a card that they did not know: here, a made-up one."""
        other, count = 1 - (self.before.seat or 0), self.cards_turned_up
        hidden = None in self.before.players[other].hand
        if self.searches_stack or (hidden and self._seen_in(HAND[other])):
            return True
        return sum(map(bool, self.before.deck[:count])) < count

    @property
    def searches_stack(self) -> bool:
        """Whether a Lion pools the Dummy's hidden utilities, whose number is made up too."""
        is_let_through = self.decision.card == LION.name and str(self.move) == "pass"
        is_hidden = self.before.ruleset.is_solo and None in self.before.players[DUMMY].hand
        return is_hidden and (self.move is LION.play_move or is_let_through)

    def _seen_in(self, place: Place) -> int:
        events = seen_by(self.events, self.before.seat)
        moved = [e.card for e in events if isinstance(e, CardMoved) and e.source == place]
        shown = [e.cards for e in events if isinstance(e, CardsShown) and e.place == place]
        return max(sum(map(bool, cards)) for cards in (moved, *shown))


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
        return capitalized(self.inner_parts)

    @property
    def inner_parts(self) -> list[Part]:
        """The same, for use inside a sentence."""
        return [part for clause in self.clauses for part in (", then ", *clause)][1:]

    def __str__(self) -> str:
        text = "".join(map(str, self.parts))
        return f"{text}: {self.gold:+} gold" if self.gold else text


_Run = list[PlannedMove]  # answers of one kind, which are told together, or a single action


def word(view: View, moves: Sequence[str]) -> Wording:
    """The words for the view's own moves. They stop at one that cannot be made."""
    return word_steps(list(simulate(view, moves)))


def word_steps(steps: Sequence[PlannedMove]) -> Wording:
    if not steps or (view := steps[0].before).seat is None:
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


def _by_clause(steps: Sequence[PlannedMove]) -> list[list[_Run]]:
    """Each action with the answers to it, except the forced ones."""
    # In a draft against the Dummy, one's own picks are told together, and then its.
    blocks = groupby(steps, lambda step: step.decision.kind == "draft")
    steps = [step for is_draft, block in blocks for step in _by_verb(list(block), is_draft)]
    first, *rest = (list(run) for _, run in groupby(steps, _run_key))
    clauses = [[first]]
    for run in rest:
        step, previous = run[0], clauses[-1][-1][-1]
        is_forced_end = step.move.verb == "end" and not step.before.actions
        if is_forced_end or (step.is_forced and step.decision.name == "place"):
            continue
        if previous.decision.is_reaction or (step.is_action and not _uses_at_once(previous, step)):
            clauses.append([])
        clauses[-1].append(run)
    return clauses


def _by_verb(steps: _Run, is_draft: bool) -> _Run:
    return sorted(steps, key=lambda step: is_draft and step.move.verb != steps[0].move.verb)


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


def capitalized(parts: Sequence[Part]) -> list[Part]:
    first = [
        each if isinstance(each, Mention) else each[:1].upper() + each[1:] for each in parts[:1]
    ]
    return [*first, *parts[1:]]
