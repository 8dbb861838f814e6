"""A replay as plain data, for `jambo replay --json`."""

from collections.abc import Iterator
from typing import Any

from jambo_tui.engine.events import MoveMade
from jambo_tui.replay.cursor import Cursor, Perspective, move_made
from jambo_tui.replay.framing import FORMAT_VERSION
from jambo_tui.replay.reader import is_silent
from jambo_tui.replay.records import Played, gold_of
from jambo_tui.replay.replay import Replay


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
        entry = _entry(
            number, before.turn, move_made(cursor.events(perspective, number)), moment.gold
        )
        yield entry | ({"fallback": True} if moment.fallback else {})


def _all_steps(replay: Replay) -> Iterator[dict[str, Any]]:
    game, number = replay.opening(), 0
    for step in replay.steps:
        turn = game.turn
        game, events = step.apply(game)
        if not isinstance(step, Played):
            yield {"number": None, "turn": turn, "move": None} | step.model_dump(by_alias=True)
            continue
        number += not is_silent(events)
        entry = _entry(
            None if is_silent(events) else number, turn, move_made(events), gold_of(game)
        )
        yield entry | step.model_dump(include={"shuffle", "fallback"}, exclude_defaults=True)


def _entry(number: int | None, turn: int, move: MoveMade, gold: tuple[int, int]) -> dict[str, Any]:
    text = f"{move.verb} {'?' if move.subject is None else move.subject}".strip()
    return {"number": number, "turn": turn, "seat": move.seat, "move": text, "gold": gold}
