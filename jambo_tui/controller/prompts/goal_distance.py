"""Near the end of a game: how far each side is from the goal, and what the last turn needs."""

from jambo_tui.controller.scene import Scene
from jambo_tui.engine.rules.turn import BONUS_ACTIONS
from jambo_tui.text.spans import Spans, Term

_WITHIN_REACH = 20  # gold that one good turn can earn


def goal_distance(scene: Scene) -> Spans:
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
        gap = "the bonus will do"
    else:
        gap = f"{short} more" if short > 0 else f"{-short} to spare"
    return f"{_does(scene, view.active, 'need')} {target} gold to win, {gap}"


def _does(scene: Scene, seat: int, verb: str) -> str:
    return f"you {verb}" if seat == scene.you else f"{scene.names[seat]} {verb}s"
