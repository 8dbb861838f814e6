"""Stepping through one of the coach's plans on the table. Nothing is played, and no card shown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from jambo_tui.coach.lines import draw_odds, holdings
from jambo_tui.coach.projection import Projection
from jambo_tui.controller import keymap
from jambo_tui.controller.prompts import coaching, decisions
from jambo_tui.controller.prompts.question import Option
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.engine import match_support
from jambo_tui.engine.core.moves import DRAW, PASS
from jambo_tui.engine.events import seen_by
from jambo_tui.text.narration import Line, Narrator, Part
from jambo_tui.text.plans import planned, sample_game, word_steps


class _Stop(NamedTuple):
    scene: Scene
    log: Sequence[Line]
    remark: Sequence[Part]  # on what comes next


class LineMode:
    def __init__(
        self, table: TableController, scene: Scene, log: Sequence[Line], moves: Sequence[str]
    ) -> None:
        self._table = table
        self._stops = list(_stops(scene, log, moves))

    def start(self) -> None:
        for action in (keymap.MENU, keymap.BACK):
            self._table.shortcuts[action.key] = self._table.frontend.leave
        self._show(0)

    def close(self) -> None:
        del self._table

    def _show(self, count: int) -> None:
        """The table after so many moves."""
        (scene, log, remark), last = self._stops[count], len(self._stops) - 1
        on, back = partial(self._show, min(count + 1, last)), partial(self._show, max(count - 1, 0))
        options = [
            *[Option(keymap.NEXT_STEP.key, [("Next move", "")], on)] * (count < last),
            Option(keymap.MENU.key, [("Done", "")], self._table.frontend.leave),
            *[Option(keymap.PREVIOUS_STEP.key, [("Previous move", "")], back)] * (count > 0),
        ]
        place = f"after move {count} of {last}" if count else "before its first move"
        held = f"You have {', '.join(holdings(scene.players[scene.near]))}."
        notes = [[(held, "muted")], coaching.styled(remark)]
        question = replace(
            decisions.notice(scene, f"Just looking at the plan: {place}", notes, options),
            hints=[(keymap.LEFT.key, ""), (keymap.RIGHT.key, "move"), (keymap.MENU.key, "done")],
            shortcuts={keymap.LEFT.key: back, keymap.RIGHT.key: on},
        )
        self._table.present(scene, question, log)


def _stops(scene: Scene, log: Sequence[Line], moves: Sequence[str]) -> Iterator[_Stop]:
    """The table before each move, and after the last. A card that is drawn is left out."""
    game, narrator = sample_game(scene.view), Narrator(scene.names, scene.you)
    for number, move in enumerate(moves, 1):
        if (step := planned(game, scene.view, move)) is None:
            break
        odds = draw_odds(Projection.of(scene.view, [move]))
        remark = ["Next: ", *word_steps([step]).inner_parts, *[" (", odds, ")"] * bool(odds), "."]
        if step.is_blind and (step.move is not DRAW or number == len(moves)):
            yield _Stop(scene, log, [*remark, " What follows depends on cards you cannot see."])
            return
        yield _Stop(scene, log, remark)
        if step.is_blind:
            game, events = match_support.as_if_drawn(game), []
            lines = [narrator.say("action", scene.near, "draw<s> a card, which is left out here")]
        else:
            game, events = step.game, seen_by(step.events, scene.near)
            if step.move.verb == "bid" and (bid := step.after.decision) and bid.is_free_bid:
                events += seen_by(game.play(PASS), scene.near)  # as the plan supposes
            lines = narrator.tell(events)
        scene, log = replace(scene, view=game.view(scene.near), events=events), [*log, *lines]
    yield _Stop(scene, log, ["The plan ends here."])
