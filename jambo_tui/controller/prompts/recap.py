"""A few lines on what the opponent has just done, made only of events that the seat has seen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from jambo_tui.controller.prompts.question import Passage
from jambo_tui.controller.scene import Scene
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.events import (
    CardMoved,
    CardsShown,
    Event,
    GoldChanged,
    MoveMade,
    WaresMoved,
)
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, Spans, join, plural

_DEEDS = {"sell": "sold", "buy": "bought", "play": "played", "use": "used", "flip": "flipped"}
_NOTHING: Passage = [[[("They kept no card and played none.", "muted")]]]
_COMMA = (", ", "")


@dataclass
class _Balance:
    """What a seat has gained, minus what it has lost. Its utilities count as cards."""

    seat: int
    gold: int = 0
    wares: Counter[str] = field(default_factory=Counter)
    cards: Counter[str | None] = field(default_factory=Counter)
    hand_size: int = 0
    hand_was_seen: bool = False

    def adding(self, events: Iterable[Event]) -> "_Balance":
        for event in events:
            if isinstance(event, GoldChanged) and event.seat == self.seat:
                self.gold += event.amount
            elif isinstance(event, CardsShown):
                self.hand_was_seen |= event.place.seat == self.seat
            elif isinstance(event, CardMoved | WaresMoved):
                self._add_movement(event)
        return self

    def _add_movement(self, event: CardMoved | WaresMoved) -> None:
        for place, sign in ((event.source, -1), (event.target, 1)):
            if place.seat == self.seat and isinstance(event, WaresMoved):
                self.wares.update({ware: sign * n for ware, n in Counter(event.wares).items()})
            elif place.seat == self.seat and isinstance(event, CardMoved):
                self.cards[event.card] += sign
                self.hand_size += sign * (place.zone == "hand")


@dataclass
class _Action:
    """One action of a turn, with all that followed from it."""

    move: MoveMade
    events: list[Event] = field(default_factory=list)

    @property
    def card(self) -> str | None:
        if self.move.verb != "flip":
            return self.move.subject or None
        return next(event.card for event in self.events if isinstance(event, CardMoved))

    @property
    def answers(self) -> list[MoveMade]:
        return [event for event in self.events if isinstance(event, MoveMade)]

    @property
    def reaction(self) -> MoveMade | None:
        reactions = (move for move in self.answers if STEP_BY_NAME[move.decision].is_reaction)
        return next((move for move in reactions if move.verb == "play"), None)


def recap(scene: Scene) -> tuple[Passage, ...]:
    """The opponent's turn until the player acts; then their answer to the player's action."""
    decision, actions = scene.decision, _actions(scene.recent)
    if not actions or decision is None or decision.kind in ("draft", "auction"):
        return ()
    if scene.view.active == scene.far:
        return their_turn_so_far(scene)
    if actions[-1].move.seat == scene.far:
        return _their_turn(scene, actions) or (_NOTHING,)
    return _their_answer(scene, actions[-1]) if scene.is_between_actions else ()


def their_turn_so_far(scene: Scene) -> tuple[Passage, ...]:
    """Without its latest action, which the question is about."""
    return _their_turn(scene, _actions(scene.recent)[:-1])


def _their_turn(scene: Scene, actions: Sequence[_Action]) -> tuple[Passage, ...]:
    passages = _done_to_you(scene, actions), _their_balance(scene, actions), _deeds(actions)
    return tuple(filter(None, passages))


def _their_answer(scene: Scene, action: _Action) -> tuple[Passage, ...]:
    if all(move.seat == scene.near for move in action.answers):
        return ()
    # Playing a card is not losing it.
    own = [_Action(action.move, action.events[1:]) if action.move.verb == "play" else action]
    balance = () if action.reaction else _their_balance(scene, own)
    return tuple(filter(None, (_done_to_you(scene, own), balance)))


def _actions(events: Iterable[Event]) -> list[_Action]:
    actions: list[_Action] = []
    for event in events:
        if isinstance(event, MoveMade) and STEP_BY_NAME[event.decision].kind in ("action", "flip"):
            actions.append(_Action(event))
        elif actions:
            actions[-1].events.append(event)
    return actions


def _done_to_you(scene: Scene, actions: Sequence[_Action]) -> Passage:
    """Card by card, and then all in one sum."""
    if not (full := [each for action in actions if (each := _effect(scene, action, False))]):
        return ()
    brief = [each for action in actions if (each := _effect(scene, action, True))]
    balance = _Balance(scene.near).adding(event for each in actions for event in each.events)
    balance.hand_was_seen = False  # the sum is for where room is short
    sums = [[_sentence([("In all", "warning")], balance, is_brief)] for is_brief in (False, True)]
    return [full, brief, *sums]


def _effect(scene: Scene, action: _Action, is_brief: bool) -> Spans:
    if action.card is None:
        return ()
    card = notation.card(action.card)
    if (reaction := action.reaction) is None:
        return _sentence(card, _Balance(scene.near).adding(action.events), is_brief)
    assert reaction.subject is not None
    style, whose = ("good", "Your ") if reaction.seat == scene.near else ("warning", "Their ")
    verb = " took " if STEP_BY_NAME[reaction.decision].answers_trade else " stopped "
    return [(whose, style), *notation.card(reaction.subject), (verb, style), *card, (".", "")]


def _sentence(cause: Spans, balance: _Balance, is_brief: bool) -> Spans:
    clauses: list[Spans] = [
        [(f"{verb} ", style), *things]
        for verb, style, sign in (("lost", "bad strong", -1), ("got", "good strong", 1))
        if (things := _things(balance, sign, is_brief))
    ]
    own = [("you ", ""), *join((" and ", ""), clauses)] if clauses else []
    seen = [("they saw your hand", "warning")] if balance.hand_was_seen else []
    told = join(("; ", ""), [part for part in (own, seen) if part])
    return [*cause, (": ", ""), *told, (".", "")] if told else ()


def _things(balance: _Balance, sign: int, is_brief: bool) -> list[Span]:
    """What was won, or with a negative sign, lost."""
    gold = [(f"{sign * balance.gold} gold", "gold strong")] if sign * balance.gold > 0 else []
    cards = list((+balance.cards if sign > 0 else -balance.cards).elements())
    named = _counted(len(cards), "card") if is_brief and cards else notation.cards(cards)
    wares = _wares(+balance.wares if sign > 0 else -balance.wares, is_brief)
    return join(_COMMA, [part for part in (gold, wares, named) if part])


def _wares(counts: Counter[str], is_brief: bool) -> list[Span]:
    wares = list(counts.elements())
    if is_brief and len(wares) > 1:
        return _counted(len(wares), "ware")
    return notation.counted_wares(notation.by_kind(wares))


def _counted(count: int, noun: str) -> list[Span]:
    return [(plural(count, noun), "")]


def _their_balance(scene: Scene, actions: Sequence[_Action]) -> Passage:
    """Trades are told as trades, except in the shortest wording."""
    total = _Balance(scene.far).adding(event for each in actions for event in each.events)
    bought, sold = _trades(scene.far, actions)
    rest = total.wares.copy()
    rest.update(sold)
    rest.subtract(bought)
    apart = {"bought": bought, "got": +rest, "sold": sold, "gave up": -rest}
    summed = {"got": +total.wares, "gave up": -total.wares}
    return [
        [[(f"{name}: ", "strong"), *join(_COMMA, changes), (".", "")]]
        for wares, is_brief in ((apart, False), (apart, True), (summed, True))
        if (changes := list(_changes(scene, total, wares, is_brief)))
        for name in (scene.names[scene.far], "They")
    ]


def _trades(seat: int, actions: Sequence[_Action]) -> tuple[Counter[str], Counter[str]]:
    """The wares that were bought, and those that were sold."""
    bought: Counter[str] = Counter()
    sold: Counter[str] = Counter()
    for action in actions:
        balance = _Balance(seat).adding(action.events)
        if action.move.verb == "buy":
            bought += balance.wares
        elif balance.gold > 0:
            sold += -balance.wares
    return bought, sold


def _changes(
    scene: Scene, total: _Balance, wares_by_verb: Mapping[str, Counter[str]], is_brief: bool
) -> Iterator[Spans]:
    if total.gold:
        yield [notation.gold(total.gold), (" gold", "")]
    for verb, wares in wares_by_verb.items():
        if wares:
            yield [(f"{verb} ", ""), *_wares(wares, is_brief)]
    if total.hand_size and not scene.is_dummy(scene.far):
        held = len(scene.players[scene.far].hand)
        yield [(f"{plural(held, 'card') if held else 'no cards'} in hand", "")]


def _deeds(actions: Sequence[_Action]) -> Passage:
    """The cards that they played, and then fewer and fewer of them."""
    deeds = [
        (_DEEDS[action.move.verb], action.card)
        for action in actions
        if action.card is not None and action.move.verb in _DEEDS
    ]
    if all(verb in ("bought", "sold") for verb, _ in deeds):  # the balance has said so
        return ()
    return [[_listed(deeds, count)] for count in range(len(deeds), 0, -1)]


def _listed(deeds: Sequence[tuple[str, str]], count: int) -> Spans:
    verbs = [None, *(verb for verb, _ in deeds)]
    clauses = [
        [("" if verb == before else f"{verb} ", "muted"), *notation.card(card)]
        for before, (verb, card) in zip(verbs, deeds[:count], strict=False)
    ]
    rest = f" and {len(deeds) - count} more." if count < len(deeds) else "."
    return [("They ", "muted"), *join((", ", "muted"), clauses), (rest, "muted")]
