"""The table and its question in sentences. They hold only what the scene's seat knows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from jambo_tui.controller.prompts.option_labels import room
from jambo_tui.controller.prompts.question import Advice, Call, Intent, Option, Question
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Move
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WISE_MAN_GOLD
from jambo_tui.engine.core.moves import bid
from jambo_tui.plain import words
from jambo_tui.plain.dialogue import ListedChoice
from jambo_tui.text import notation
from jambo_tui.text.narration import Line
from jambo_tui.text.spans import plural


def table(scene: Scene) -> list[str]:
    return [gold(scene), hand(scene), stands(scene, scene.near), *surroundings(scene)]


def surroundings(scene: Scene) -> list[str]:
    """The table, without what is announced as each turn begins."""
    return [*_utilities(scene, scene.near), *opponent(scene), *market(scene)]


def gold(scene: Scene) -> str:
    near, far = (scene.players[seat].gold for seat in (scene.near, scene.far))
    return f"Gold: {_who(scene)} {near}, {scene.names[scene.far]} {far}."


def hand(scene: Scene) -> str:
    return f"{_whose(scene, scene.near)} hand: {words.cards(scene.players[scene.near].hand)}."


def stands(scene: Scene, seat: int) -> str:
    player = scene.players[seat]
    held = words.wares(player.wares)
    if scene.is_dummy(seat) and player.wares:
        held = f"{', '.join(player.wares)}, oldest first"
    return f"{_whose(scene, seat)} wares: {held}; {room(replace(scene, near=seat))}."


def opponent(scene: Scene) -> list[str]:
    held = scene.players[scene.far].hand
    holds = f"{scene.names[scene.far]} holds {plural(len(held), 'card')}"
    if any(held):
        in_order = scene.is_dummy(scene.far)
        holds += f", from the top: {_listed(held)}" if in_order else f": {words.cards(held)}"
    return [f"{holds}.", stands(scene, scene.far), *_utilities(scene, scene.far)]


def market(scene: Scene) -> list[str]:
    view, deck = scene.view, scene.deck
    supply = ", ".join(f"{count} {ware}" for ware, count in view.supply.items())
    top = f", with {_listed(view.discard[:1])} on top" if view.discard else ""
    lines = [
        f"Supply: {supply}.",
        f"Deck: {plural(len(deck), 'card')}. Discards: {len(view.discard)}{top}.",
    ]
    if known := [place for place, card in enumerate(deck, 1) if card]:
        lines.append(f"The deck, from the top: {_listed(deck[: known[-1]])}.")
    if view.default_ware is not None:
        lines.append(f"The default ware is {view.default_ware}.")
    if view.wise_men:
        lines.append(f"Prices are {WISE_MAN_GOLD * view.wise_men} gold better this turn.")
    return lines


def discards(scene: Scene) -> list[str]:
    return [f"Discards, from the top: {_listed(scene.view.discard) or 'none'}."]


def log(lines: Sequence[Line]) -> list[str]:
    return [words.sentence(words.spoken(notation.with_gold(line))) for line in lines]


def last_turns(lines: Sequence[Line], count: int) -> Sequence[Line]:
    starts = [place for place, line in enumerate(lines) if line.kind == "turn"]
    return lines[starts[-count] :] if 0 < count < len(starts) else lines


def _utilities(scene: Scene, seat: int) -> list[str]:
    player = scene.players[seat]
    used, titles = Counter(player.used), []
    for card in player.utilities:
        titles.append(CARD_BY_NAME[card].title + (" (used)" if used[card] > 0 else ""))
        used[card] -= 1
    return [f"{_whose(scene, seat)} utilities: {', '.join(titles)}."] if titles else []


def _who(scene: Scene) -> str:
    return scene.names[scene.near] if scene.you is None else "you"


def _whose(scene: Scene, seat: int) -> str:
    if scene.you is None:
        return f"{scene.names[seat]}'s"
    return "Your" if seat == scene.near else "Their"


def _listed(pile: Iterable[str | None]) -> str:
    return ", ".join(words.cards([card]) if card else "unseen" for card in pile)


def lines_of(question: Question) -> list[str]:
    hint = [("Hint: ", ""), *question.hinted_plan[0]] if question.hinted_plan else ()
    lines = [words.spoken(question.title)]
    lines += map(words.spoken, (hint, question.goal_distance, *question.notes))
    lines += map(_advice_line, question.advice)
    if question.bids:
        low, high = question.bids[0], question.bids[-1]
        how = "up to" if question.on_highest_bid else "bid"
        lines.append(f"You may bid {low} to {high}: type {how} and the amount")
    if question.on_preference:
        lines.append("Type prefer and one or more of them, with commas between; then done")
    return [words.sentence(line) for line in lines if line]


def recap_of(question: Question) -> list[str]:
    return [" ".join(map(words.spoken, passage[0])) for passage in question.recap]


def _advice_line(advice: Advice) -> str:
    chance = words.spoken([advice.chance]) if advice.chance else ""
    lead = ", ".join(filter(None, (advice.label, chance)))
    line = ": ".join(filter(None, (lead, words.spoken(advice.words))))
    ending = ", ".join(figure for figure, _ in advice.ending)
    return f"{line}. It ends on {ending}" if ending else line


def choices_of(question: Question, scene: Scene) -> list[ListedChoice[Intent]]:
    """The moves in the engine's order, then all else. The lowest bid stands for their range."""
    options = [*question.options]
    for pick in question.picks:
        # Between actions, the note on a card in hand is about keeping it, not about the move.
        note = () if scene.is_between_actions else pick.note
        options += [replace(each, note=each.note or note) for each in pick.options]
    if question.on_preference:  # the cards come before Done
        options.sort(key=lambda each: not isinstance(each.intent, Call))
    by_move = {each.intent: each for each in options if isinstance(each.intent, Move)}
    choices = [
        _of_move(move, by_move[move], scene) for move in scene.view.legal_moves() if move in by_move
    ]
    if question.bids and question.on_highest_bid:
        least = question.bids[0]
        choices.insert(0, ListedChoice(f"up to {least}", Call(question.on_highest_bid, least)))
    elif question.bids:
        choices.insert(0, ListedChoice(str(lowest := bid(question.bids[0])), lowest))
    return [*choices, *_others(options)]


def _others(options: list[Option]) -> Iterator[ListedChoice[Intent]]:
    for option in options:
        if option.intent is not None and not isinstance(option.intent, Move):
            text, note = words.spoken(option.label), words.spoken(option.note)
            if isinstance(option.intent, Call):  # its key would pass for a number of the list
                yield ListedChoice(text, option.intent, note)
            else:
                yield ListedChoice(text, option.intent, aliases=(option.key,))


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
