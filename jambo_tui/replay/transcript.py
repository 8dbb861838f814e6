"""A replay in words and as plain data: its result, its log, and `--text` and `--json`."""

from collections.abc import Iterator
from typing import Any

from jambo_tui.engine import View
from jambo_tui.engine.events import MoveMade
from jambo_tui.replay.cursor import Cursor, Perspective, move_made
from jambo_tui.replay.framing import FORMAT_VERSION
from jambo_tui.replay.reader import is_silent
from jambo_tui.replay.records import Played, Reason, Redeal, Replay, gold_of
from jambo_tui.text.narration import Line, Mention, Narrator

GIVING_UP: dict[Reason, str] = {
    "resigned": "resigned",
    "absent": "was away too long",
    "stalled": "took too long over a move",
    "illegal-move": "made an illegal move",
}


def names_of(replay: Replay) -> tuple[str, str]:
    """The players' names, told apart if they are alike."""
    first, second = (player.name for player in replay.players)
    return (f"{first} 1", f"{second} 2") if first == second else (first, second)


def result_of(cursor: Cursor) -> str:
    replay, names = cursor.replay, names_of(cursor.replay)
    gold = cursor.moments[-1].gold
    if replay.winner is None:
        state = "No result" if replay.header.kind == "online" else "Unfinished"
        return f"{state} in turn {cursor.turns}, with {gold[0]} gold against {gold[1]}"
    winner, loser = replay.winner, 1 - replay.winner
    if replay.resignation is not None:
        cause = GIVING_UP[replay.resignation.reason]
        return f"{names[winner]} wins: {names[loser]} {cause} in turn {cursor.turns}"
    return f"{names[winner]} wins with {gold[winner]} to {gold[loser]} gold in turn {cursor.turns}"


def giving_up(reason: Reason, is_you: bool) -> str:
    return GIVING_UP[reason].replace("was ", "were ") if is_you else GIVING_UP[reason]


def verdict(replay: Replay, you: int | None) -> tuple[str, str]:
    """Who won, and why."""
    names = ["You" if seat == you else name for seat, name in enumerate(names_of(replay))]
    view, winner = replay.game_after().view(None), replay.winner
    if winner is None:
        return "No result", f"The game was stopped after {view.turn - 1} turns."
    gold = [player.gold for player in view.players]
    wins = "win" if winner == you else "wins"
    if replay.resignation is not None:
        reason = giving_up(replay.resignation.reason, is_you=1 - winner == you)
        return f"{names[winner]} {wins}", f"{names[1 - winner]} {reason} in turn {view.turn}."
    why = _how_it_ended(view, names, you)
    return f"{names[winner]} {wins}, {gold[winner]} to {gold[1 - winner]}", why


def _how_it_ended(view: View, names: list[str], you: int | None) -> str:
    last, first = view.active, 1 - view.active
    chaser = "you" if last == you else names[last]
    gap = view.players[last].gold - view.players[first].gold
    reached = f"{names[first]} ended turn {view.turn - 1} with {view.ruleset.goal} gold or more"
    if view.turn == 1:  # from a position that begins with the last turn
        reached = f"{names[first]} had {view.players[first].gold} gold"
    if gap < 0:
        return f"{reached},\nand {chaser} fell {-gap} short in the last turn."
    if gap == 0:
        return f"{reached},\nbut {chaser} drew level, and a tie goes to whoever had the last turn."
    return f"{reached},\nbut {chaser} went {gap} ahead in the last turn."


def log_of(cursor: Cursor, perspective: Perspective) -> Iterator[tuple[int, Line]]:
    """Every line of the game's log, with the number of the move that it tells of."""
    replay = cursor.replay
    narrator = Narrator(names_of(replay))
    opening = replay.header.opening
    yield 0, narrator.turn(opening["active"], 1, opening["last_turn"])
    start = 0
    for number, moment in enumerate(cursor.moments):
        events = cursor.events(perspective, number)
        if moment.fallback:
            notice = "gave no answer, and get<s> a fallback move"
            yield number, narrator.say("notice", move_made(events).seat, notice)
        for line in narrator.tell(events):
            yield number, line
        if any(isinstance(step, Redeal) for step in replay.steps[start : moment.upto]):
            yield number, Line("notice", None, ("The hidden cards are dealt again",))
        start = moment.upto
    if replay.resignation is not None:
        yield cursor.last, Line("result", replay.winner, (result_of(cursor),))


def as_text(cursor: Cursor) -> Iterator[str]:
    """The lines of a readable record, with as much shown as the cursor allows."""
    perspective = Perspective(cursor.own_seat, open=True)
    yield from _preamble(cursor, perspective)
    numbered = 0
    for number, line in log_of(cursor, perspective):
        if line.kind == "turn":
            golds = zip(names_of(cursor.replay), cursor.moments[number].gold, strict=True)
            standing = ", ".join(f"{name} {gold}" for name, gold in golds)
            yield from ("", f"{line} (gold: {standing})")
        elif line.kind != "result":
            indent = "" if line.kind in ("action", "notice") else "  "
            yield f"{number if number > numbered else '':>5}  {indent}{line}"
            numbered = number
    yield from ("", f"{result_of(cursor)}.")


def _preamble(cursor: Cursor, perspective: Perspective) -> Iterator[str]:
    replay, header, names = cursor.replay, cursor.replay.header, names_of(cursor.replay)
    yield " against ".join(
        name if player.opponent is None else f"{name} (AI: {player.opponent})"
        for name, player in zip(names, replay.players, strict=True)
    )
    facts = [f"{header.date.astimezone():%Y-%m-%d %H:%M}", f"{header.variant} rules"]
    facts += [] if cursor.has_secrets else [f"seed {header.seed}"]
    facts += [f"hints used: {replay.hints}"] if replay.hints else []
    yield ", ".join(facts)
    if cursor.has_secrets:
        seat = cursor.allowed(perspective, 0).seat
        shown = "no hidden card is" if seat is None else f"only {names[seat]}'s side is"
        why = "It began as an unfinished game" if replay.finished else "The game is unfinished"
        yield f"{why}, so {shown} shown. --reveal shows all."
    yield ""
    yield from _opening(cursor, perspective)


def _opening(cursor: Cursor, perspective: Perspective) -> Iterator[str]:
    opening = cursor.replay.header.opening
    viewer, is_open = cursor.allowed(perspective, 0)
    for seat, name in enumerate(names_of(cursor.replay)):
        side = opening["players"][seat]
        hand = f"{len(side['hand'])} cards"
        if side["hand"] and (is_open or seat == viewer):
            hand = ", ".join(str(Mention("card", card)) for card in side["hand"])
        holdings = [f"{side['gold']} gold", f"hand: {hand}"]
        holdings += [
            f"{key}: {', '.join(side[key])}" for key in ("wares", "utilities") if side[key]
        ]
        yield f"{name} starts with {'; '.join(holdings)}"
    if cursor.replay.ruleset.is_solo:
        yield f"The default ware is {opening['default_ware']}"


def as_data(cursor: Cursor) -> dict[str, Any]:
    """All that the cursor allows to be seen. With no secrets, it is enough to replay the game."""
    replay, header, secret = cursor.replay, cursor.replay.header, cursor.has_secrets
    resignation = replay.resignation
    return {
        "format": FORMAT_VERSION,
        "rules": header.rules,
        "variant": header.variant,
        "kind": header.kind,
        "date": header.date.isoformat(),
        "players": [{"name": each.name, "opponent": each.opponent} for each in replay.players],
        "fresh": header.fresh,
        "finished": replay.finished,
        "winner": replay.winner,
        "resignation": None if resignation is None else resignation.model_dump(),
        "turns": cursor.turns,
        "gold": cursor.moments[-1].gold,
        "hints": replay.hints,
        "notice": replay.notice,
        "revealed": not secret,
        "seed": None if secret else header.seed,
        "opening": None if secret else header.opening,
        "moves": list(_seen_moves(cursor) if secret else _all_steps(replay)),
    }


def _seen_moves(cursor: Cursor) -> Iterator[dict[str, Any]]:
    perspective = Perspective(cursor.own_seat, open=True)
    for number in range(1, cursor.last + 1):
        before, moment = cursor.moments[number - 1 : number + 1]
        move = move_made(cursor.events(perspective, number))
        entry = _entry(number, before.turn, move, moment.gold)
        yield entry | ({"fallback": True} if moment.fallback else {})


def _all_steps(replay: Replay) -> Iterator[dict[str, Any]]:
    game, number = replay.opening(), 0
    for step in replay.steps:
        turn = game.turn
        game, events = step.apply(game)
        if not isinstance(step, Played):
            yield {"number": None, "turn": turn, "move": None} | step.model_dump(by_alias=True)
            continue
        silent = is_silent(events)
        number += not silent
        entry = _entry(None if silent else number, turn, move_made(events), gold_of(game))
        yield entry | step.model_dump(include={"shuffle", "fallback"}, exclude_defaults=True)


def _entry(number: int | None, turn: int, move: MoveMade, gold: tuple[int, int]) -> dict[str, Any]:
    text = f"{move.verb} {'?' if move.subject is None else move.subject}".strip()
    return {"number": number, "turn": turn, "seat": move.seat, "move": text, "gold": gold}
