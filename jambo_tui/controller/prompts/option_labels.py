"""Wording a move as an option: what it would do to gold and space, or why it cannot be made."""

from jambo_tui.controller import actions
from jambo_tui.controller.prompts.question import Option
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Move
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.moves import END
from jambo_tui.engine.core.state import FEE
from jambo_tui.engine.view_types import Outcome
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, plural

_PLAY_WORDS = {"utility": "Lay it out", "stand": "Build it"}


def of_card_in_hand(scene: Scene, name: str) -> tuple[Option, ...]:
    card = CARD_BY_NAME[name]
    if card.kind == "ware":
        sell = action(scene, actions.SELL.key, "Sell", card.sell_move)
        return sell, action(scene, actions.BUY.key, "Buy", card.buy_move)
    word = _PLAY_WORDS.get(card.kind, "Play it")
    return (action(scene, actions.PLAY.key, word, card.play_move),)


def action(scene: Scene, key: str, word: str, move: Move) -> Option:
    if reason := scene.view.why_not(move):
        return refused(key, word, reason)
    outcome = scene.view.outcome(move)
    label = [(word, "strong"), *_gold(scene, outcome)]
    included = ["fee"] * bool(outcome.fee) + ["Wise Man"] * bool(
        scene.view.wise_men and outcome.wares
    )
    if included:
        label.append((f" ({' and '.join(included)} included)", "muted"))
    if outcome.wares > 0 or (move.verb == "play" and CARD_BY_NAME[move.subject].spaces_added):
        label.append((f"; {_space(outcome.empty_spaces)}", "muted"))
    return Option(key, label, move)


def refused(key: str, word: str, reason: str) -> Option:
    return Option(key, [(f"{word}: {reason}", "muted")], None)


def end(scene: Scene) -> Option:
    label = [("End the turn", ""), *_gold(scene, scene.view.outcome(END))]
    game = scene.view.sample(0)
    game.play(END)
    if game.winner is not None:
        label.append(
            (", and win", "good strong")
            if game.winner == scene.near
            else (", and lose", "bad strong")
        )
    elif game.view(None).last_turn:
        label.append(("; their last turn follows", "warning"))
    return Option(actions.END_TURN.key, label, END)


def answer(scene: Scene, key: str, move: Move) -> Option:
    """An option of any decision but the choice of an action."""
    outcome = scene.view.outcome(move)
    verb = move.verb.capitalize()
    label: list[Span]
    if outcome.meaning:
        label = [(outcome.meaning, "")]
    elif move.subject in CARD_BY_NAME:
        label = [(f"{verb} ", ""), *notation.card(move.subject)]
    elif move.subject in notation.WARE_LETTERS:
        count = f"{abs(outcome.wares)} " if abs(outcome.wares) > 1 else ""
        label = [(f"{verb} {count}", ""), (move.subject, f"{move.subject} strong")]
        held = scene.players[scene.near].wares.count(move.subject)
        if held and move.verb != "give":
            label.append((f" (have {held})", "muted"))
    else:
        label = [(str(move).capitalize(), "")]
    if outcome.gold:
        label += [(": ", ""), notation.gold(outcome.gold), (" fee" if outcome.fee else " gold", "")]
    return Option(key, label, move)


def room(scene: Scene) -> str:
    player = scene.players[scene.near]
    empty = player.capacity - len(player.wares)
    if empty < 2:
        return "only the space with the fee" if empty else "no space"
    return plural(empty - 1, "free space")


def _gold(scene: Scene, outcome: Outcome) -> list[Span]:
    if not outcome.gold:
        return []
    total = scene.players[scene.near].gold + outcome.gold
    return [(": ", ""), notation.gold(outcome.gold), (f" gold, to {total}", "")]


def _space(empty: int) -> str:
    if empty < 2:
        return f"leaves only the {FEE}-gold space" if empty else "fills your stands"
    return f"leaves {plural(empty - 1, 'free space')}"
