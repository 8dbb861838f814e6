"""The cards of a question, zone by zone, each with its key, its options and its note."""

from collections import Counter
from collections.abc import Callable, Sequence

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts import option_labels, worth
from jambo_tui.controller.prompts.question import Option, Pick, Zone
from jambo_tui.controller.scene import NUMBER_KEYS, KeyMap, Scene, designs
from jambo_tui.text.spans import Spans

OptionsOf = Callable[[str], tuple[Option, ...]]
NoteOn = Callable[[Scene, str], Spans]


def own(
    scene: Scene,
    in_hand: OptionsOf | None = None,
    laid_out: OptionsOf | None = None,
    note: NoteOn | None = worth.of_own_card,
) -> list[Pick]:
    """The hand and both sides' utilities. Only those that are given options show their keys."""
    far = [("", card) for card in scene.players[scene.far].utilities]
    near = scene.keys.utilities.keyed(scene.players[scene.near].utilities).items()
    return [
        *_hand(scene, in_hand, note),
        *_utilities(scene, Zone.NEAR_UTILITIES, list(near), laid_out),
        *_utilities(scene, Zone.FAR_UTILITIES, far, None),
    ]


def to_read(cards: Sequence[str | None], order: KeyMap | None = None) -> list[Pick]:
    """Cards in the prompt that cannot be chosen."""
    return [
        Pick(Zone.TABLE, card, count=cards.count(card)) for card in _keyed(cards, order).values()
    ]


def on_offer(scene: Scene, cards: Sequence[str | None], options: OptionsOf) -> list[Pick]:
    decision = scene.decision
    assert decision is not None
    if decision.step.shows_deck_order:  # each copy is shown where it lies
        keyed = dict(zip(NUMBER_KEYS, filter(None, cards), strict=False))
        counts = Counter(set(cards))
    else:
        keyed, counts = _keyed(cards, scene.keys.draft), Counter(cards)
    joins_hand = not decision.step.among_utilities
    return [
        Pick(
            Zone.TABLE,
            card,
            key,
            counts[card],
            decision.used.count(card) == counts[card],
            options(card),
            worth.of_card_on_offer(scene, card) if joins_hand else (),
        )
        for key, card in keyed.items()
    ]


def _keyed(cards: Sequence[str | None], earlier: KeyMap | None) -> dict[str, str]:
    names = designs(cards)
    return (earlier or KeyMap(NUMBER_KEYS)).including(names).keyed(names)


def _hand(scene: Scene, options: OptionsOf | None, note: NoteOn | None) -> list[Pick]:
    hand = scene.players[scene.near].hand
    return [
        Pick(
            Zone.HAND,
            card,
            key if options else "",
            hand.count(card),
            options=options(card) if options else (),
            note=note(scene, card) if note else (),
        )
        for key, card in scene.keys.hand.keyed(designs(hand)).items()
    ]


def _utilities(
    scene: Scene, zone: Zone, keyed: Sequence[tuple[str, str]], options: OptionsOf | None
) -> list[Pick]:
    player = scene.players[scene.near if zone is Zone.NEAR_UTILITIES else scene.far]
    used, picks = list(player.used), []
    for key, card in keyed:
        if is_used := card in used:
            used.remove(card)
        if options is None:
            picks.append(Pick(zone, card, used=is_used))
        elif is_used and scene.is_between_actions:
            refusal = option_labels.refused(keymap.PLAY.key, "Use", "used this turn")
            picks.append(Pick(zone, card, key, used=True, options=(refusal,)))
        else:
            picks.append(Pick(zone, card, key, used=is_used, options=options(card)))
    return picks
