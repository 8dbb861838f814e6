"""What the prompt says of the card that is selected or in play."""

from jambo_tui.controller.scene import Scene
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.events import MoveMade
from jambo_tui.text import notation
from jambo_tui.text.manual import flip_text
from jambo_tui.text.spans import Span, Spans


def description(card: str, scene: Scene, is_theirs: bool) -> tuple[Span, ...]:
    design, is_solo = CARD_BY_NAME[card], scene.view.ruleset.is_solo
    is_against_you = is_theirs and not is_solo and scene.view.seat is not None
    text = design.text_against_you if is_against_you else design.text
    if is_theirs and (automaton := scene.view.ruleset.automaton) is not None:
        text = flip_text(design, automaton)
    spans = [(f"{design.title}. ", f"{notation.style_of(card)} strong"), (text, "")]
    if design.solo_text and is_solo and not is_theirs:
        spans.append((f" But with the Dummy: {design.solo_text}", "muted"))
    return tuple(spans)


def is_their_card(card: str, scene: Scene) -> bool:
    """On the opponent's turn, the card in play is theirs unless it was played in answer."""
    moves = [event for event in scene.events if isinstance(event, MoveMade)]
    answers = [move.subject for move in moves if move.seat == scene.near and move.verb == "play"]
    return scene.view.active != scene.near and card not in answers


def as_sentence(note: Spans) -> tuple[Span, ...]:
    if not note:
        return ()
    (text, style), *rest = note
    return (text[:1].upper() + text[1:], style), *rest, (".", "muted")
