"""Turning the engine's decision into a question for the table, with each move's outcome."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts import option_labels, picks, stakes, unseen, worth
from jambo_tui.controller.prompts.question import Command, Option, Question, Zone
from jambo_tui.controller.prompts.recap import recap
from jambo_tui.controller.scene import NUMBER_KEYS, Scene
from jambo_tui.engine import Move
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.moves import DRAW, PASS
from jambo_tui.engine.events import CardMoved, MoveMade
from jambo_tui.engine.rules.turn import BONUS_ACTIONS
from jambo_tui.engine.view_types import Decision
from jambo_tui.text import notation
from jambo_tui.text.spans import DOT, Spans, Term, concat, keyed, plural

OPTION_HINTS = ((keymap.UP.key, ""), (keymap.DOWN.key, "choose"), (keymap.ANSWER.key, "confirm"))
CARD_HINTS = ((keymap.LEFT.key, ""), (keymap.RIGHT.key, "card"), (keymap.CONFIRM.key, "choose"))

_WARE_KEYS = dict(zip(notation.WARE_LETTERS, NUMBER_KEYS, strict=False))


def ask(scene: Scene, snooze: Command | None = None) -> Question:
    """The question for the near seat. `snooze` declines all reactions to trades for a turn."""
    decision = scene.decision
    assert decision is not None
    moves = scene.view.legal_moves()
    if decision.kind == "action":
        return replace(
            _choose_action(scene, moves), recap=recap(scene), goal_distance=_goal_distance(scene)
        )
    if decision.kind == "auction":
        question = _auction(scene, decision, moves)
    elif decision.is_reaction:
        question = _react(scene, decision, moves, snooze)
    elif decision.kind in ("draw", "yes-or-no"):
        question = _yes_or_no(scene, decision, moves)
    else:
        question = _choose(scene, decision, moves)
    title, notes = _title(decision, moves), stakes.notes_on(scene, decision)
    return replace(
        question, title=title, notes=notes, recap=recap(scene), goal_distance=_goal_distance(scene)
    )


def watch(
    scene: Scene, title: str, notes: Sequence[Spans] = (), options: Sequence[Option] = ()
) -> Question:
    """Nothing is asked: the prompt shows the card in play, and any card can be read."""
    decision = scene.decision
    card = (decision and decision.card) or _card_just_played(scene)
    pool = [name for name in decision.cards if name] if decision else []
    if decision and decision.wares:
        notes = [*notes, stakes.on_the_table(decision)]
    question = notice(scene, title, notes, options)
    cards = (*question.picks, *picks.to_read(pool or [card], scene.keys.draft))
    return replace(question, picks=cards, card=card, is_open=False)


def notice(scene: Scene, title: str, notes: Sequence[Spans], options: Sequence[Option]) -> Question:
    """A question that is not the engine's, such as whether to end the turn."""
    cards = tuple(picks.own(scene))
    return Question(
        title, cards, tuple(options), notes=tuple(notes), goal_distance=_goal_distance(scene)
    )


def _title(decision: Decision, moves: list[Move]) -> str:
    is_for_dummy = decision.kind == "draft" and moves[0].verb == "give"
    title = f"{decision.prompt} for the Dummy" if is_for_dummy else decision.prompt
    if not decision.card or decision.kind in ("reaction", "auction"):
        return title
    card = CARD_BY_NAME[decision.card].title
    return concat(card, DOT, title) if ":" in title else f"{card}: {title[0].lower()}{title[1:]}"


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


def _choose_action(scene: Scene, moves: list[Move]) -> Question:
    view = scene.view

    def of_utility(card: str) -> tuple[Option, ...]:
        move = CARD_BY_NAME[card].use_move
        return (option_labels.action(scene, keymap.PLAY.key, "Use", move),)

    # While an action is left, the option to sell says what a ware card lacks.
    note = None if view.actions else worth.of_own_card
    cards = picks.own(scene, partial(option_labels.of_card_in_hand, scene), of_utility, note)
    options = [option_labels.end(scene)]
    if moves[0].verb == "draw":
        label = "Draw a card" if view.phase == "start" else "Draw again"
        cost = [(", for 1 action", "muted")]
        odds = unseen.odds_of_drawing(view)
        draw = Option(keymap.DRAW.key, [(label, "strong"), *cost], DRAW, odds, effect=cost)
        options.insert(0, draw)
    who = "Your" if scene.you is not None else f"{scene.names[scene.near]}'s"
    turn = Term("LAST turn", "last turn") if view.last_turn else "turn"
    title = concat(f"{who} ", turn, f": {plural(view.actions, 'action')} left")
    can_play = any(pick.default for pick in cards)
    if moves[0].verb == "draw":
        idle = concat(
            "Draw first, or pick a card to play", keyed(": with its number, or with ← →"), "."
        )
    else:
        idle = "" if can_play else "Nothing more to do."
    if moves[0].verb == "draw" and view.default_ware is not None and view.turn <= 2:
        how = keyed(f"Press {keymap.DUMMY_RULES.key}", "See the menu")
        idle = dummy_terms(view.default_ware, how)
    home = Zone.OPTIONS if idle else Zone.HAND
    return Question(title, tuple(cards), tuple(options), home, idle=idle)


def dummy_terms(default_ware: str, how: str) -> str:
    """What a first game against a Dummy shows, and `how` to ask for more."""
    return concat(
        "A free ware for the Dummy is like its newest one, or else like the default ware: "
        f"{default_ware}. It never uses utilities, but sets them aside. ",
        how,
        " for its rules.",
    )


def _auction(scene: Scene, decision: Decision, moves: list[Move]) -> Question:
    amounts = [int(move.subject) for move in moves if move.verb == "bid"]
    is_free = decision.is_free_bid and len(amounts) > 1
    options = [
        option_labels.answer(scene, keymap.PASS.key if move is PASS else keymap.BID.key, move)
        for move in moves
        if move.verb == "pass" or not is_free
    ]
    cards = [*picks.own(scene), *picks.to_read(decision.cards)]
    bids = range(amounts[0], amounts[-1] + 1) if is_free else None
    return Question("", tuple(cards), tuple(options), bids=bids)


def _react(scene: Scene, decision: Decision, moves: list[Move], snooze: Command | None) -> Question:
    options = [
        option_labels.answer(scene, keymap.NO.key if move is PASS else keymap.YES.key, move)
        for move in moves
    ]
    if len(moves) == 1:
        options = [Option(keymap.NO.key, [("Go on", "")], PASS)]
    elif decision.answers_trade and snooze:
        label = [("No, and stop asking until my next turn", "")]
        options.append(Option(keymap.SNOOZE.key, label, snooze))
    cards = [*picks.own(scene), *picks.to_read([decision.card])]
    return Question("", tuple(cards), tuple(options), default=len(moves) - 1, card=decision.card)


def _yes_or_no(scene: Scene, decision: Decision, moves: list[Move]) -> Question:
    pair = (keymap.KEEP, keymap.DISCARD) if decision.kind == "draw" else (keymap.YES, keymap.NO)
    options = [
        option_labels.answer(scene, each.key, move) for each, move in zip(pair, moves, strict=True)
    ]
    card = moves[0].subject
    cards = [*picks.own(scene), *picks.to_read([card])]
    return Question("", tuple(cards), tuple(options), card=card)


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
            return (option_labels.answer(scene, keymap.ANSWER.key, by_card[card]),)
        return (
            option_labels.refused(
                keymap.ANSWER.key, moves[0].verb.capitalize(), "not this kind of card"
            ),
        )

    if not by_card:
        return Question("", tuple(picks.own(scene)), options, card=decision.card)
    if decision.from_hand:
        note = worth.of_card_to_give if moves[0].verb == "give" else worth.of_own_card
        return Question("", tuple(picks.own(scene, of_card, note=note)), options, Zone.HAND)
    is_own = decision.step.among_own_utilities  # then their usual keys work too
    own = picks.own(scene, laid_out=of_card if is_own else None)
    offered = picks.on_offer(scene, decision.cards or list(by_card), of_card)
    return Question("", (*own, *offered), options, Zone.TABLE)


def _key_for(move: Move, place: int, numbers_pick_cards: bool) -> str:
    if move.subject in _WARE_KEYS:
        return _WARE_KEYS[move.subject]
    if move.verb in ("pass", "done"):
        return keymap.NO.key
    return keymap.PAY_GOLD.key if numbers_pick_cards else NUMBER_KEYS[place]


_WITHIN_REACH = 20  # gold that one good turn can earn


def _goal_distance(scene: Scene) -> Spans:
    """Near the end of a game: how far each side is from the goal."""
    view, goal = scene.view, scene.view.ruleset.goal
    gold = [player.gold for player in scene.players]
    if view.winner is not None:
        return ()
    if view.last_turn:
        return [(Term("LAST TURN", "Last turn"), ""), (f": {_last_turn(scene)}", "")]
    if gold[view.active] >= goal:
        opponent = _does(scene, 1 - view.active, "get")
        return [(f"{goal} gold reached: {opponent} one last turn after this", "warning")]
    if goal - max(gold) > _WITHIN_REACH:
        return ()
    gaps = [
        f"{_does(scene, seat, 'need')} {max(0, goal - gold[seat])}"
        for seat in (scene.near, scene.far)
    ]
    return [(f"To {goal} gold: {', '.join(gaps)}", "gold")]


def _last_turn(scene: Scene) -> str:
    view = scene.view
    target = scene.players[1 - view.active].gold
    short = target - scene.players[view.active].gold
    if short == 1 and view.actions >= BONUS_ACTIONS and not scene.is_dummy(view.active):
        gap = "the bonus is enough"
    else:
        gap = f"{short} more" if short > 0 else f"{-short} to spare"
    return f"{_does(scene, view.active, 'need')} {target} gold to win, {gap}"


def _does(scene: Scene, seat: int, verb: str) -> str:
    return f"you {verb}" if seat == scene.you else f"{scene.names[seat]} {verb}s"
