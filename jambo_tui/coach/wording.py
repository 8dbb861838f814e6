"""A plan in plain words: "Basket Maker for silk, then sell silk-silk-salt: +9 gold"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jambo_tui.engine import Move, View, match_support
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.view_types import Decision
from jambo_tui.text.narration import Mention, Part

# How an answer reads by itself, and after the card or the answer before it. `#` stands for what
# it names.
_BY_VERB = {
    "take": ("take #", " for #"),
    "give": ("give #", " and give #"),
    "keep": ("keep #", " and keep #"),
    "discard": ("discard #", " and discard #"),
    "return": ("give up #", " and give up #"),
    "offer": ("auction #", " to auction #"),
    "bid": ("bid #", ", and bid #"),
    "use": ("use #", " and use it"),
    "play": ("stop it with your #", ""),
    "pass": ("pass", ", and pass"),
}
_BY_DECISION = {
    ("guard", "pass"): ("let it happen", ""),
    ("crocodile-reaction", "pass"): ("let it happen", ""),
    ("rain-maker", "play"): ("take the ware card with your #", ""),
    ("rain-maker", "pass"): ("let the ware card go", ""),
    ("boat", "discard"): ("discard #", " to swap #"),
    ("mask", "discard"): ("swap # for the top discard", " to swap # for the top discard"),
    ("kettle", "discard"): ("discard #", " to replace #"),
    ("weapons", "discard"): ("discard #", " to cash in #"),
    ("dancer-discard", "discard"): ("discard #", " with #"),
    ("make-way", "discard"): ("discard #", " in place of #"),
    ("place", "take"): ("place #", ", placing #"),
    ("place", "pass"): ("leave the last space empty", " but leave the last space empty"),
    ("throne-take", "take"): ("take their #", " for their #"),
    ("parrot", "take"): ("take their #", " for their #"),
    ("crocodile-take", "take"): ("take their #", " on their #"),
    ("crocodile-use", "pass"): ("leave it unused", ""),
    ("hyena-give", "give"): ("give them #", " and give them #"),
    ("elephant", "take"): ("take #", " and take #"),
    ("ape", "take"): ("take #", " and take #"),
    ("lion", "take"): ("take #", " and take #"),
    ("shaman-return", "return"): ("swap your #", " to swap your #"),
    ("portuguese", "return"): ("sell #", " to sell #"),
    ("portuguese", "done"): ("sell no more", ""),
    ("kettle", "done"): ("discard no more", ""),
    ("supplies", "choose gold"): ("pay in gold", " for 1 gold"),
    ("cheetah", "choose gold"): ("pay them", " for gold"),
    ("cheetah", "choose cards"): ("let them draw", " for cards"),
    ("elder-choice", "choose draw"): ("fill your hand", " to fill your hand"),
    ("elder-choice", "choose discard"): ("make them discard", " to make them discard"),
    ("carrier", "choose cards"): ("choose the cards", " for cards"),
    ("carrier", "choose wares"): ("choose the wares", " to choose wares"),
}
_ACTIONS = {"draw": "draw a card", "buy": "buy #", "sell": "sell #", "use": "use #"}
_WAYS_TO_PLAY = {"utility": "lay out #", "stand": "build a #"}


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


class _Step(NamedTuple):
    decision: Decision
    move: Move
    is_forced: bool
    before: View
    after: View


def word(view: View, moves: Sequence[str]) -> Wording:
    """The words for the view's own moves. They stop at one that cannot be made."""
    steps = list(_rehearse(view, moves))
    if not steps or view.seat is None:
        return Wording((), 0)
    clauses: list[list[Part]] = []
    for _, run in groupby(steps, _sameness):
        _add(clauses, list(run))
    last = steps[-1]
    if last.after.winner is not None:
        clauses[-1].append(", and win" if last.after.winner == view.seat else ", and lose")
    gold = last.after.players[view.seat].gold - view.players[view.seat].gold
    return Wording(tuple(map(tuple, clauses)), gold)


def occasion(view: View) -> str:
    """The card that a decision is about, by its title; empty for the choice of an action."""
    card = None if view.decision is None else view.decision.card
    return "" if card is None else str(Mention("card", card))


def _rehearse(view: View, moves: Sequence[str]) -> Iterator[_Step]:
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
        yield _Step(before.decision, legal[text], len(legal) == 1, before, after)
        before = after


def _sameness(step: _Step) -> object:
    """Answers of one kind are told together; actions never are."""
    return id(step) if step.decision.name == "action" else (step.decision.name, step.move.verb)


def _add(clauses: list[list[Part]], run: list[_Step]) -> None:
    step = run[0]
    if step.decision.name == "action":
        _add_action(clauses, step)
        return
    alone, following = _phrases(step)
    if not clauses:
        clauses.append(_filled(alone, run))
        return
    if step.is_forced and step.decision.name == "place":
        return
    if clauses[-1][0] == "play " and following.startswith(" for"):
        del clauses[-1][0]
    clauses[-1] += _filled(following, run)


def _add_action(clauses: list[list[Part]], step: _Step) -> None:
    move = step.move
    if move.verb == "end":
        if step.before.actions or not clauses:  # with no action left it goes without saying
            clauses.append(["end the turn"])
    elif move.verb == "play":
        phrase = _WAYS_TO_PLAY.get(CARD_BY_NAME[move.subject].kind, "play #")
        clauses.append(_filled(phrase, [step]))
    elif move.verb == "use" and clauses[-1:] == [_filled(_WAYS_TO_PLAY["utility"], [step])]:
        clauses[-1].append(" and use it")
    else:
        clauses.append(_filled(_ACTIONS[move.verb], [step]))


def _phrases(step: _Step) -> tuple[str, str]:
    name, move = step.decision.name, step.move
    return (
        _BY_DECISION.get((name, str(move)))
        or _BY_DECISION.get((name, move.verb))
        or _BY_VERB.get(move.verb, (str(move), f" and {move}"))
    )


def _filled(phrase: str, run: list[_Step]) -> list[Part]:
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
