"""An auction or a draft as one question: the highest bid, or an order of preference."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts import picks
from jambo_tui.controller.prompts.question import Call, Command, Option, Question, Zone
from jambo_tui.controller.scene import Scene, designs
from jambo_tui.engine import Move
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.match_support import lacking
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, Spans, join, keyed

_SECRET_BID = "Your limit stays secret. Up to it, you outbid them by 1 each time."
_MOST_NAMED = 5  # of the part of an order that the player has not chosen
_LIKE_LACKING = 1.5  # so many wares: where a card that is no ware card ranks


def highest_bid(steps: Question, on_bid: Callable[[int], object], go_by_steps: Command) -> Question:
    """`steps` is the question for a single bid."""
    return replace(
        steps,
        title=keyed("Auction: what is your highest bid?", "Auction: your secret highest bid"),
        notes=(*steps.notes, [(_SECRET_BID, "muted")]),
        options=(*steps.options, _switch("Step by step", go_by_steps)),
        on_highest_bid=on_bid,
    )


def preference(
    scene: Scene,
    steps: Question,
    ranked: Sequence[str],
    rank: Callable[[Sequence[str]], object],
    submit: Callable[[tuple[str, ...]], object],
    go_by_steps: Command,
) -> Question:
    """`steps` is the question for a single pick. `rank` adds to those that are `ranked`."""
    assert scene.decision is not None
    rest, is_of_wares = unranked(scene, ranked), bool(scene.decision.wares)

    def prefer(key: str, name: str, note: Spans = ()) -> Option:
        label = [("Prefer ", ""), *_named(name)]
        return Option(key, label, Call(rank, (name,)), note, ware=name if is_of_wares else "")

    options = [
        prefer(each.key, each.intent.subject, () if ranked else each.note)
        for each in steps.options
        if isinstance(each.intent, Move) and each.intent.subject in rest
    ]
    cards = [
        replace(pick, count=rest.count(pick.card), options=(prefer(keymap.ANSWER.key, pick.card),))
        for pick in steps.picks_in(Zone.TABLE)
        if pick.card in rest
    ]
    done = partial(submit, (*ranked, *rest))
    options += [
        Option(keymap.DONE.key, [("Done", "strong")], done),
        _switch("Step by step", go_by_steps),
    ]
    return replace(
        steps,
        title=f"{CARD_BY_NAME[scene.decision.card or ''].title}: what do you want "
        + ("next?" if ranked else "most?"),
        notes=(*steps.notes, _order_so_far(ranked, rest)),
        picks=(*picks.own(scene), *cards),
        options=tuple(options),
        home=Zone.TABLE if cards else Zone.OPTIONS,
        default=next((at for at, each in enumerate(options) if [each.ware] == rest[:1]), 0),
        on_preference=rank,
    )


def by_steps(steps: Question, ask_once: Command) -> Question:
    what = "a highest bid" if steps.bids else "an order of preference"
    return replace(steps, options=(*steps.options, _switch(f"Name {what} instead", ask_once)))


def unranked(scene: Scene, ranked: Sequence[str]) -> list[str]:
    """The rest of the pool, with what is nearest to a sale first."""
    assert scene.decision is not None
    player = scene.players[scene.near]
    pool = Counter(scene.decision.wares or filter(None, scene.decision.cards)) - Counter(ranked)

    def lack(name: str) -> float:
        card = CARD_BY_NAME[name]
        return lacking(card, player.wares).total() if isinstance(card, WareCard) else _LIKE_LACKING

    if not scene.decision.wares:
        return sorted(pool.elements(), key=lack)
    needed: list[str] = []
    for card in map(CARD_BY_NAME.__getitem__, sorted(designs(player.hand), key=lack)):
        if isinstance(card, WareCard):
            missing = lacking(card, player.wares) - Counter(ranked) - Counter(needed)
            needed += (missing & (pool - Counter(needed))).elements()
    return [*needed, *(pool - Counter(needed)).elements()]


def _switch(label: str, command: Command) -> Option:
    return Option(keymap.STEP_BY_STEP.key, [(label, "")], command)


def _named(name: str) -> list[Span]:
    return notation.card(name) if name in CARD_BY_NAME else [notation.ware_name(name)]


def _order_so_far(ranked: Sequence[str], rest: Sequence[str]) -> Spans:
    first, then = (
        join(("; ", "muted"), map(_named, each)) for each in (ranked, rest[:_MOST_NAMED])
    )
    more = [(f"; {len(rest) - _MOST_NAMED} more", "muted")] * (len(rest) > _MOST_NAMED)
    if not ranked:
        return [("Suggested order: ", ""), *then, *more]
    return [("Your secret order: ", ""), *first, *[(". Then ", "muted")] * bool(rest), *then, *more]
