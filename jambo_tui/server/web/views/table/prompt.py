"""The question: its words, what is on offer, and a button for each option."""

import re
from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from jambo_tui.controller.prompts.card_text import as_sentence, description, is_their_card
from jambo_tui.controller.prompts.question import Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine import Move
from jambo_tui.server.web.rendering import render, styled
from jambo_tui.server.web.views.table.fragments import fragment
from jambo_tui.text.spans import Spans, Term, in_words, join

BID_STEPS = (-5, -1, 1, 5)
_LONGEST_PASSAGE = 160  # characters of the recap
_CLAUSE_BREAK = re.compile("[:;,] ")


def control_name(option: Option) -> str:
    if isinstance(option.intent, Move):
        return f"move/{option.intent}"
    return f"option/{in_words(option.label)}"


def words(scene: Scene, question: Question) -> Callable[..., Markup]:
    """It takes what a selection changes: `about`, and the `cards` on offer or in play."""
    view = scene.view
    notes = [styled(note) for note in question.notes if note]
    # A draft's last note is the order so far. It goes first, since a phone has room for few lines.
    order = notes.pop() if question.on_preference else ""
    return partial(
        fragment,
        "prompt",
        title=styled(question.title),
        is_open=question.is_open,
        is_last_turn=view.last_turn and view.winner is None,
        goal_distance=styled(question.goal_distance),
        order=order,
        notes=tuple(notes),
        plan=styled(question.hinted_plan[0]) if question.hinted_plan else "",
        recap=styled(_recap(question)),
        is_recap_needed=scene.is_between_actions or question.is_resumed,
        advice=Markup(render("table/advice.html", advice=question.advice))
        if question.advice
        else "",
    )


def about(scene: Scene, selection: Selection) -> Spans:
    question, pick = selection.question, selection.pick
    if pick is not None:
        return [*description(pick.card, scene, False), (" ", ""), *as_sentence(pick.note)]
    if question.card:
        return description(question.card, scene, is_their_card(question.card, scene))
    return [(question.idle, "muted")] if question.idle else ()


def moves(selection: Selection) -> Markup:
    """The card's options lie above the question's own, which so keep their places."""
    question, options = selection.question, selection.options
    marked = selection.default
    buttons = [_button(option, option == marked) for option in options]
    of_card = len(selection.pick.options) if selection.pick else 0
    return fragment(
        "moves",
        of_card=tuple(buttons[:of_card]),
        general=tuple(buttons[of_card:]),
        bids=question.bids,
        bid=selection.bid,
        steps=BID_STEPS,
    )


def _button(option: Option, is_marked: bool) -> Markup:
    name, joint, detail = _parts(option.label)
    return fragment(
        "option",
        control=control_name(option) if option.intent else "",
        key=option.key,
        name=styled(name),
        joint=joint,
        detail=styled(detail),
        note=styled(option.note),
        ware=option.pictured_ware,
        is_marked=is_marked,
    )


def _parts(label: Spans) -> tuple[Spans, str, Spans]:
    """The move's name, the punctuation after it, and the rest: `Buy`, `: ` and `-5 gold, to 15`."""
    for at, (text, style) in enumerate(label):
        if not isinstance(text, Term) and (joint := _CLAUSE_BREAK.search(text)):
            before, after = (text[: joint.start()], style), (text[joint.end() :], style)
            return [*label[:at], before], joint[0], [after, *label[at + 1 :]]
    return label, "", ()


def _recap(question: Question) -> Spans:
    """Each passage in the fullest wording that is short enough. Advice leaves no room for it."""
    passages = []
    for passage in () if question.advice else question.recap:
        wordings = [join((" ", ""), wording) for wording in passage]
        fitting = (each for each in wordings if len(in_words(each)) <= _LONGEST_PASSAGE)
        passages.append(next(fitting, wordings[-1]))
    return join((" ", ""), passages)
