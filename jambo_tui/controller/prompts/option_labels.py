"""Wording a move as an option: what it would do to gold and space, or why it cannot be made."""

from jambo_tui.controller import keymap
from jambo_tui.controller.prompts import unseen, worth
from jambo_tui.controller.prompts.question import Option
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Move
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.core.moves import END
from jambo_tui.engine.core.state import FEE
from jambo_tui.engine.view_types import Decision, Outcome
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, Spans, Term, plural

_PLAY_WORDS = {"utility": "Lay it out", "stand": "Build it"}


def of_card_in_hand(scene: Scene, name: str) -> tuple[Option, ...]:
    card = CARD_BY_NAME[name]
    if card.kind == "ware":
        sell = action(scene, keymap.SELL.key, "Sell", card.sell_move)
        return sell, action(scene, keymap.BUY.key, "Buy", card.buy_move)
    word = _PLAY_WORDS.get(card.kind, "Play it")
    return (action(scene, keymap.PLAY.key, word, card.play_move),)


def action(scene: Scene, key: str, word: str, move: Move) -> Option:
    if reason := scene.view.why_not(move):
        return refused(key, word, reason)
    outcome = scene.view.outcome(move)
    effect = _gold(scene, outcome)
    included = ["fee"] * bool(outcome.fee) + ["Wise Man"] * bool(
        scene.view.wise_men and outcome.wares
    )
    if included:
        effect.append((f" ({' and '.join(included)} included)", "muted"))
    if outcome.wares > 0 or (move.verb == "play" and CARD_BY_NAME[move.subject].spaces_added):
        effect.append((f"; {_space(outcome.empty_spaces)}", "muted"))
    label, note = [(word, "strong"), *effect], _note_on_trade(scene, move)
    effect = label if word in _PLAY_WORDS.values() else effect
    return Option(key, label, move, note, move.verb != "sell", effect)


def refused(key: str, word: str, reason: str) -> Option:
    return Option(key, [(f"{word}: {reason}", "muted")], None)


def end(scene: Scene) -> Option:
    effect = _gold(scene, scene.view.outcome(END))
    game = scene.sample.copy()
    game.play(END)
    if game.winner == scene.near:
        effect.append((", and win", "good strong"))
    elif game.winner is not None:
        effect.append((", and lose", "bad strong"))
    elif game.view(None).last_turn:
        effect.append(("; their last turn follows", "warning"))
    return Option(keymap.END_TURN.key, [("End the turn", ""), *effect], END, effect=effect)


def answer(scene: Scene, key: str, move: Move) -> Option:
    """An option of any decision but the choice of an action."""
    outcome, verb = scene.view.outcome(move), move.verb.capitalize()
    name: list[Span] = []
    effect: list[Span] = []
    if outcome.meaning:
        rest = outcome.meaning.removeprefix(str(move).capitalize())  # as in "Pass: nobody gets it"
        is_clause = rest.startswith((":", ","))
        name = [(str(move).capitalize(), "")] if is_clause else []
        effect = [(rest if is_clause else outcome.meaning, "")]
    elif move.subject in CARD_BY_NAME:
        name = [(f"{verb} ", ""), *notation.card(move.subject)]
    elif move.subject in notation.WARE_LETTERS:
        if abs(outcome.wares) > 1:
            effect = [(f"{verb} {abs(outcome.wares)} ", ""), notation.ware_name(move.subject)]
        else:
            name = [(f"{verb} ", ""), notation.ware_name(move.subject)]
        held = scene.players[scene.near].wares.count(move.subject)
        if held and move.verb != "give":
            effect.append((Term(f" (have {held})", f", you have {held}"), "muted"))
    else:
        name = [(str(move).capitalize(), "")]
    if outcome.gold:
        effect += [
            (": ", ""),
            notation.gold(outcome.gold),
            (" fee" if outcome.fee else " gold", ""),
        ]
    is_spending = outcome.gold < 0 or move.verb == "bid"
    return Option(key, [*name, *effect], move, _note_on_answer(scene, move), is_spending, effect)


def room(scene: Scene) -> str:
    """The empty spaces, including the one with a fee."""
    if not (empty := worth.empty_spaces(scene)):
        return "no space"
    return f"{plural(empty, 'space')} left, {'' if empty == 1 else 'the last '}for {FEE} gold"


def _note_on_trade(scene: Scene, move: Move) -> Spans:
    card = CARD_BY_NAME[move.subject]
    if not isinstance(card, WareCard):
        return ()
    now, traded = worth.own_wares(scene), worth.wares_on(card)
    return worth.of_wares(scene, [now + traded if move.verb == "buy" else now - traded], card.name)


def _note_on_answer(scene: Scene, move: Move) -> Spans:
    decision = scene.decision
    assert decision is not None
    if move.subject in notation.WARE_LETTERS:
        return _note_on_ware(scene, decision, move)
    if decision.is_reaction and move.verb == "play":
        held = scene.players[scene.near].hand.count(move.subject)
        return [("your only one" if held == 1 else f"you hold {held}", "muted")]
    if decision.kind == "draw" and move.verb == "discard":
        return unseen.odds_after_discarding(scene, move)
    step = decision.step
    if step.shows_deck_order:
        return _what_stays_on_top(scene, move)
    if step.borrows_utility:
        return _whether_usable(scene, move)
    return _price_for_any_wares(scene, move) if step.sets_price else ()


def _note_on_ware(scene: Scene, decision: Decision, move: Move) -> Spans:
    if move.verb == "offer":
        about = worth.of_lot(scene, (*decision.wares, move.subject))
        return [("if won, ", "muted"), *about] if about else ()
    if decision.kind == "draft" and move.verb == "give":
        return ()
    return worth.of_wares(scene, worth.wares_after(scene, move))


def _what_stays_on_top(scene: Scene, move: Move) -> Spans:
    assert scene.decision is not None
    left = [card for card in scene.decision.cards if card is not None]
    copy = "the upper copy; " if left.count(move.subject) > 1 else ""
    left.remove(move.subject)
    if not left:
        return ()
    return [(f"{copy}leaves ", "muted"), *notation.card(left[0]), (" on top", "muted")]


def _whether_usable(scene: Scene, move: Move) -> Spans:
    if worth.asks_more(scene, move):
        return [("you can use it", "good")]
    return [("you cannot use it now", "muted")]


def _price_for_any_wares(_scene: Scene, move: Move) -> Spans:
    card = CARD_BY_NAME[move.subject]
    assert isinstance(card, WareCard)
    return [(f"any {len(card.wares)} wares sell for {card.sell_price}", "good")]


def _gold(scene: Scene, outcome: Outcome) -> list[Span]:
    if not outcome.gold:
        return []
    total = scene.players[scene.near].gold + outcome.gold
    return [(": ", ""), notation.gold(outcome.gold), (f" gold, to {total}", "")]


def _space(empty: int) -> str:
    return f"leaves {plural(empty, 'space')}" if empty else "fills your stands"
