"""Turning the engine's decision into a question for the table, with each move's outcome."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from jambo_tui.controller import actions
from jambo_tui.controller.prompts import option_labels
from jambo_tui.controller.prompts.question import Command, Option, Pick, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Move
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.moves import DRAW, PASS
from jambo_tui.engine.events import CardMoved, MoveMade
from jambo_tui.engine.view_types import Decision
from jambo_tui.text import notation
from jambo_tui.text.spans import Spans, plural

OPTION_HINTS = ((actions.UP.key, ""), (actions.DOWN.key, "choose"), (actions.ANSWER.key, "confirm"))
CARD_HINTS = ((actions.LEFT.key, ""), (actions.RIGHT.key, "card"), (actions.CONFIRM.key, "choose"))

_NUMBER_KEYS = "".join(actions.NUMBER.keys)
_UTILITY_KEYS = "".join(actions.UTILITY.keys)
_WARE_KEYS = dict(zip(notation.WARE_LETTERS, _NUMBER_KEYS, strict=False))

OptionsOf = Callable[[str], tuple[Option, ...]]


def ask(scene: Scene, snooze: Command | None = None) -> Question:
    """The question for the near seat. `snooze` declines all reactions to trades for a turn."""
    decision = scene.decision
    assert decision is not None
    moves = scene.view.legal_moves()
    if decision.kind == "action":
        return _choose_action(scene, moves)
    if decision.kind == "auction":
        question = _auction(scene, decision, moves)
    elif decision.is_reaction:
        question = _react(scene, decision, moves, snooze)
    elif decision.kind in ("draw", "yes-or-no"):
        question = _yes_or_no(scene, decision, moves)
    else:
        question = _choose(scene, decision, moves)
    title = decision.prompt
    if decision.card and decision.kind not in ("reaction", "auction"):
        link = f" · {title[0]}" if ":" in title else f": {title[0].lower()}"
        title = f"{CARD_BY_NAME[decision.card].title}{link}{title[1:]}"
    if decision.kind == "draft" and moves[0].verb == "give":
        title += " for the Dummy"
    return replace(question, title=title)


def watch(
    scene: Scene, title: str, notes: Sequence[Spans] = (), options: Sequence[Option] = ()
) -> Question:
    """Nothing is asked: the prompt shows the card in play, and any card can be read."""
    decision = scene.decision
    card = (decision and decision.card) or _card_just_played(scene)
    pool = [name for name in decision.cards if name] if decision else []
    if decision and decision.wares:
        notes = [*notes, _on_the_table(decision)]
    picks = [*_own_picks(scene), *_grouped(Zone.TABLE, pool or [card])]
    return Question(
        title, tuple(picks), tuple(options), card=card, notes=tuple(notes), is_open=False
    )


def notice(scene: Scene, title: str, notes: Sequence[Spans], options: Sequence[Option]) -> Question:
    """A question that is not the engine's, such as whether to end the turn."""
    return Question(title, tuple(_own_picks(scene)), tuple(options), notes=tuple(notes))


def _card_just_played(scene: Scene) -> str | None:
    """The card that the latest move was about, if the near seat saw it."""
    flipped = None
    for event in reversed(scene.events):
        if isinstance(event, CardMoved) and event.target.zone == "table":
            flipped = event.card
        elif isinstance(event, MoveMade) and not event.silent:
            named = event.subject if event.subject in CARD_BY_NAME else None
            if event.verb == "flip":
                return flipped
            return named if event.verb == "play" else event.card or named
    return None


def _no_options(_card: str) -> tuple[Option, ...]:
    return ()


def _grouped(
    zone: Zone, cards: Iterable[str | None], options: OptionsOf = _no_options, keyed: bool = False
) -> list[Pick]:
    counts = Counter(card for card in cards if card is not None)
    keys = _NUMBER_KEYS if keyed else ""
    return [
        Pick(zone, card, keys[place : place + 1], count, options=options(card))
        for place, (card, count) in enumerate(counts.items())
    ]


def _utilities(scene: Scene, zone: Zone, options: OptionsOf = _no_options) -> list[Pick]:
    player = scene.players[scene.near if zone is Zone.NEAR_UTILITIES else scene.far]
    keys = "" if options is _no_options else _UTILITY_KEYS
    used, picks = Counter(player.used), []
    for place, card in enumerate(player.utilities):
        is_used = used[card] > 0
        used[card] -= 1
        choices = (
            (option_labels.refused(actions.PLAY.key, "Use", "used this turn"),)
            if is_used
            else options(card)
        )
        picks.append(Pick(zone, card, keys[place : place + 1], 1, is_used, choices if keys else ()))
    return picks


def _own_picks(
    scene: Scene, in_hand: OptionsOf = _no_options, laid_out: OptionsOf = _no_options
) -> list[Pick]:
    hand = scene.players[scene.near].hand
    return [
        *_grouped(Zone.HAND, hand, in_hand, keyed=in_hand is not _no_options),
        *_utilities(scene, Zone.NEAR_UTILITIES, laid_out),
        *_utilities(scene, Zone.FAR_UTILITIES),
    ]


def _choose_action(scene: Scene, moves: list[Move]) -> Question:
    view = scene.view
    picks = _own_picks(
        scene,
        lambda card: option_labels.of_card_in_hand(scene, card),
        lambda card: (
            option_labels.action(scene, actions.PLAY.key, "Use", CARD_BY_NAME[card].use_move),
        ),
    )
    options = [option_labels.end(scene)]
    if moves[0].verb == "draw":
        label = "Draw a card" if view.phase == "start" else "Draw again"
        options.insert(
            0, Option(actions.DRAW.key, [(label, "strong"), (", for 1 action", "muted")], DRAW)
        )
    who = "Your" if scene.you is not None else f"{scene.names[scene.near]}'s"
    title = (
        f"{who} {'LAST turn' if view.last_turn else 'turn'}: {plural(view.actions, 'action')} left"
    )
    can_play = any(pick.default for pick in picks)
    if moves[0].verb == "draw":
        idle = "Draw first, or pick a card to play: with its number, or with ← →."
    else:
        idle = "" if can_play else "Nothing more to do."
    home = Zone.OPTIONS if idle else Zone.HAND
    return Question(title, tuple(picks), tuple(options), home, idle=idle)


def _auction(scene: Scene, decision: Decision, moves: list[Move]) -> Question:
    amounts = [int(move.subject) for move in moves if move.verb == "bid"]
    is_free = decision.is_free_bid and len(amounts) > 1
    options = [
        option_labels.answer(scene, actions.PASS.key if move is PASS else actions.BID.key, move)
        for move in moves
        if move.verb == "pass" or not is_free
    ]
    notes = [[("On offer: ", ""), *notation.cards(decision.cards), *notation.wares(decision.wares)]]
    if decision.price:
        notes.append(
            [(f"{scene.names[scene.far]} bids ", ""), (str(decision.price), "gold strong")]
        )
    picks = [*_own_picks(scene), *_grouped(Zone.TABLE, decision.cards)]
    bids = range(amounts[0], amounts[-1] + 1) if is_free else None
    return Question("", tuple(picks), tuple(options), notes=tuple(notes), bids=bids)


def _react(scene: Scene, decision: Decision, moves: list[Move], snooze: Command | None) -> Question:
    options = [
        option_labels.answer(scene, actions.NO.key if move is PASS else actions.YES.key, move)
        for move in moves
    ]
    if len(moves) == 1:
        options = [Option(actions.NO.key, [("Go on", "")], PASS)]
    elif decision.answers_trade and snooze:
        label = [("No, and stop asking until my next turn", "")]
        options.append(Option(actions.SNOOZE.key, label, snooze))
    picks = [*_own_picks(scene), *_grouped(Zone.TABLE, [decision.card])]
    return Question("", tuple(picks), tuple(options), default=len(moves) - 1, card=decision.card)


def _yes_or_no(scene: Scene, decision: Decision, moves: list[Move]) -> Question:
    pair = (actions.KEEP, actions.DISCARD) if decision.kind == "draw" else (actions.YES, actions.NO)
    options = [
        option_labels.answer(scene, each.key, move) for each, move in zip(pair, moves, strict=True)
    ]
    card = moves[0].subject
    picks = [*_own_picks(scene), *_grouped(Zone.TABLE, [card])]
    return Question("", tuple(picks), tuple(options), card=card)


def _choose(scene: Scene, decision: Decision, moves: list[Move]) -> Question:
    """A choice among cards, wares or words, or a mixture of them."""
    by_card = {move.subject: move for move in moves if move.subject in CARD_BY_NAME}
    others = [move for move in moves if move.subject not in by_card]
    options = tuple(
        option_labels.answer(scene, _key_for(move, place, bool(by_card)), move)
        for place, move in enumerate(others)
    )

    def of_card(card: str) -> tuple[Option, ...]:
        if card in by_card:
            return (option_labels.answer(scene, actions.ANSWER.key, by_card[card]),)
        return (
            option_labels.refused(
                actions.ANSWER.key, moves[0].verb.capitalize(), "not this kind of card"
            ),
        )

    if not by_card:
        notes = (_on_the_table(decision),) if decision.wares else ()
        if decision.leads_to_wares:
            notes = ([(f"Your stands have {option_labels.room(scene)}.", "muted")],)
        elif decision.chosen:
            notes = ([("In exchange for ", ""), notation.ware(decision.chosen)],)
        return Question("", tuple(_own_picks(scene)), options, card=decision.card, notes=notes)
    if decision.from_hand:
        return Question("", tuple(_own_picks(scene, of_card)), options, Zone.HAND)
    offered = _grouped(Zone.TABLE, decision.cards or by_card, of_card, keyed=True)
    offered = [replace(pick, used=decision.used.count(pick.card) == pick.count) for pick in offered]
    return Question("", (*_own_picks(scene), *offered), options, Zone.TABLE)


def _key_for(move: Move, place: int, numbers_pick_cards: bool) -> str:
    if move.subject in _WARE_KEYS:
        return _WARE_KEYS[move.subject]
    if move.verb in ("pass", "done"):
        return actions.NO.key
    return actions.PAY_GOLD.key if numbers_pick_cards else _NUMBER_KEYS[place]


def _on_the_table(decision: Decision) -> Spans:
    return [("On the table: ", ""), *notation.counted_wares(decision.wares)]
