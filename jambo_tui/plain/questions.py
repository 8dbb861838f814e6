"""The controller's question as lines to say, and choices to number."""

from collections.abc import Iterator
from dataclasses import replace

from jambo_tui.controller.prompts.question import Advice, Intent, Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Move
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.moves import bid
from jambo_tui.plain import words
from jambo_tui.plain.dialogue import ListedChoice


def lines_of(question: Question) -> list[str]:
    hint = [("Hint: ", ""), *question.hinted_plan[0]] if question.hinted_plan else ()
    lines = [words.spoken(question.title)]
    lines += map(words.spoken, (hint, question.goal_distance, *question.notes))
    lines += map(_advice_line, question.advice)
    if question.bids:
        low, high = question.bids[0], question.bids[-1]
        lines.append(f"You may bid {low} to {high}: type bid and the amount")
    return [words.sentence(line) for line in lines if line]


def recap_of(question: Question) -> list[str]:
    return [" ".join(map(words.spoken, passage[0])) for passage in question.recap]


def _advice_line(advice: Advice) -> str:
    chance = words.spoken([advice.chance]) if advice.chance else ""
    lead = ", ".join(filter(None, (advice.label.capitalize(), chance)))
    return ": ".join(filter(None, (lead, words.spoken(advice.wordings[0]))))


def choices_of(question: Question, scene: Scene) -> list[ListedChoice[Intent]]:
    """The moves in the engine's order, then all else. The lowest bid stands for their range."""
    options = [*question.options]
    for pick in question.picks:
        # Between actions, the note on a card in hand is about keeping it, not about the move.
        note = () if scene.is_between_actions else pick.note
        options += [replace(each, note=each.note or note) for each in pick.options]
    by_move = {each.intent: each for each in options if isinstance(each.intent, Move)}
    choices = [
        _of_move(move, by_move[move], scene) for move in scene.view.legal_moves() if move in by_move
    ]
    if question.bids:
        choices.insert(0, ListedChoice(str(lowest := bid(question.bids[0])), lowest))
    return [*choices, *_others(options)]


def _others(options: list[Option]) -> Iterator[ListedChoice[Intent]]:
    for option in options:
        if option.intent is not None and not isinstance(option.intent, Move):
            yield ListedChoice(words.spoken(option.label), option.intent, aliases=(option.key,))


def _of_move(move: Move, option: Option, scene: Scene) -> ListedChoice[Intent]:
    card = CARD_BY_NAME.get(move.subject)
    alias = f"{move.verb} {card.title}" if card else ""
    effect = words.spoken(option.effect).lstrip(":;, ")
    details = [effect[:1].lower() + effect[1:], words.spoken(option.note)]
    decision = scene.decision
    is_explained = decision is not None and (decision.is_reaction or decision.kind == "draw")
    if card is not None and not is_explained and move.verb in ("play", "use", "take", "keep"):
        details.insert(0, card.gist)
    return ListedChoice(str(move), move, "; ".join(filter(None, details)), (alias,))
