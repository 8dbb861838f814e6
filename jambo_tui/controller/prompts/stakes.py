"""What is on offer in a decision, and what is at stake."""

from collections import Counter
from collections.abc import Iterator

from jambo_tui.controller.prompts import option_labels, worth
from jambo_tui.controller.scene import Scene, designs
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.moves import PASS
from jambo_tui.engine.events import CardMoved, GoldChanged, MoveMade, Place, WaresMoved
from jambo_tui.engine.view_types import Decision
from jambo_tui.text import notation
from jambo_tui.text.spans import Spans, plural

_Notes = Iterator[Spans]


def notes_on(scene: Scene, decision: Decision) -> tuple[Spans, ...]:
    """The most needed first."""
    return tuple(_BY_KIND.get(decision.kind, _choice)(scene, decision))


def on_the_table(decision: Decision) -> Spans:
    return [("On the table: ", ""), *notation.counted_wares(notation.by_kind(decision.wares))]


def _choice(scene: Scene, decision: Decision) -> _Notes:
    step = decision.step
    if step.note:
        yield [(step.note, "")]
    if step.repeats:
        left = plural(len(_moves_to_come(scene)), "card" if step.from_hand else "ware")
        price = f", for {decision.price} gold" if decision.price else ""
        yield [(f"{left} to go{price}.", "")]
    if step.takes_top_discard:
        yield [("You get ", ""), *_summary(scene, scene.view.discard[0])]
    if decision.wares:
        yield on_the_table(decision)
    if decision.chosen:
        yield [("In exchange for ", ""), notation.ware(decision.chosen)]
    if decision.leads_to_wares:
        yield _room(scene)


def _draw(scene: Scene, decision: Decision) -> _Notes:
    for card in designs(decision.cards):
        yield from _worth_of(scene, card)


def _auction(scene: Scene, decision: Decision) -> _Notes:
    who = "The Dummy bids" if scene.is_dummy(scene.far) else "They bid"
    gold = scene.players[scene.far].gold
    if decision.price:
        yield [(f"{who} ", ""), (str(decision.price), "gold strong"), (f", out of {gold} gold", "")]
    elif decision.is_free_bid:
        yield [(f"No bid yet; they have {gold} gold", "")]
    for card in sorted(designs(decision.cards), key=lambda card: CARD_BY_NAME[card].sort_key):
        yield _summary(scene, card, decision.cards.count(card))
    if decision.wares:
        yield from _lot(scene, decision.wares)


def _lot(scene: Scene, lot: tuple[str, ...]) -> _Notes:
    about = worth.of_lot(scene, lot)
    yield [("On offer: ", ""), *notation.wares(lot), ("; " if about else "", "muted"), *about]
    if len(lot) >= worth.empty_spaces(scene):
        yield _room(scene)


def _draft(scene: Scene, decision: Decision) -> _Notes:
    picks = [move for move in _moves_to_come(scene) if move.decision == decision.name]
    own = sum(move.seat == scene.near and move.verb == "take" for move in picks)
    shares = f"You get {own} of these {len(picks)}."
    yield [*on_the_table(decision), (f". {shares}", "")] if decision.wares else [(shares, "")]


def _reaction(scene: Scene, decision: Decision) -> _Notes:
    if decision.answers_trade and decision.card:
        yield from _worth_of(scene, decision.card)
        return
    player = scene.players[scene.near]
    zone, change = _threat(scene)
    count, noun, things = {
        None: (0, "", []),
        "gold": (player.gold, "gold", []),
        "stands": (len(player.wares), "wares", notation.counted_wares(player.wares)),
        "hand": (len(player.hand), "cards", []),
        "utilities": (len(player.utilities), "utilities", notation.cards(player.utilities)),
    }[zone]
    if not count:
        yield [("Nothing of yours is at stake.", "")]
    elif zone == "gold":
        yield [(f"At stake: {-change} of your {count} gold.", "warning")]
    else:
        yield [(f"At stake: your {noun}", "warning"), (", " if things else "", ""), *things]
        if change and not (zone == "utilities" and _drafts_hidden_stack(scene, decision)):
            yield [(f"You would have {count + change} instead of {count}.", "")]


def _drafts_hidden_stack(scene: Scene, decision: Decision) -> bool:
    """Nobody knows how many utilities the Dummy's stack would add to a draft."""
    is_draft = decision.card is not None and CARD_BY_NAME[decision.card].is_draft
    return is_draft and scene.is_dummy(scene.far) and None in scene.players[scene.far].hand


def _threat(scene: Scene) -> tuple[str | None, int]:
    """Which of the near seat's zones a card goes for first, and how its count would change."""
    changes: Counter[str] = Counter()
    for event in worth.play_out(scene, PASS):
        if isinstance(event, GoldChanged) and event.seat == scene.near:
            changes["gold"] += event.amount
        elif isinstance(event, CardMoved | WaresMoved):
            count = len(event.wares) if isinstance(event, WaresMoved) else 1
            ends: tuple[tuple[Place, int], ...] = (event.source, -count), (event.target, count)
            changes.update({place.zone: step for place, step in ends if place.seat == scene.near})
    return next(iter(changes.items()), (None, 0))


def _summary(scene: Scene, card: str, count: int = 1) -> Spans:
    about = worth.of_own_card(scene, card) or [(CARD_BY_NAME[card].gist, "muted")]
    return [*notation.cards([card] * count), (": ", "muted"), *about]


def _worth_of(scene: Scene, card: str) -> _Notes:
    if about := worth.of_card_on_offer(scene, card):
        yield [("For you: ", "muted"), *about]


def _moves_to_come(scene: Scene) -> list[MoveMade]:
    events = worth.play_out(scene, scene.view.legal_moves()[0])
    return [event for event in events if isinstance(event, MoveMade)]


def _room(scene: Scene) -> Spans:
    return [(f"Your stands have {option_labels.room(scene)}.", "muted")]


_BY_KIND = {"draw": _draw, "auction": _auction, "draft": _draft, "reaction": _reaction}
