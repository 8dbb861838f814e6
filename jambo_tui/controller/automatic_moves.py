"""The moves that are made for a person, to spare them keys. None depends on a hidden card."""

from jambo_tui.controller.prompts import worth
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Move
from jambo_tui.engine.cards.utilities import MASK
from jambo_tui.engine.core.moves import DRAW, END
from jambo_tui.engine.core.state import ACTIONS
from jambo_tui.engine.events import MoveMade
from jambo_tui.settings import Settings


def by_settings(scene: Scene, settings: Settings, faces_person: bool) -> Move | None:
    """The first draw of a turn, or its end, if the player has asked for that."""
    view, moves = scene.view, scene.view.legal_moves()
    if settings.auto_draw and DRAW in moves and view.actions == ACTIONS:
        return None if view.last_turn or MASK.use_move in moves else DRAW
    if settings.auto_end and list(moves) == [END]:
        # Ending at once with actions left would tell a person that no card in hand can be played.
        is_telling = faces_person and view.actions > 0 and scene.players[scene.near].hand
        return None if is_telling else END
    return None


def gives_up_all_wares(scene: Scene) -> bool:
    """Whether the player is asked which ware to give up, although every one of them must go."""
    decision = scene.decision
    if decision is None or not decision.step.repeats or decision.step.from_hand:
        return False
    events = worth.play_out(scene, scene.view.legal_moves()[0])
    to_come = sum(isinstance(each, MoveMade) and each.verb == "return" for each in events)
    return to_come == len(scene.players[scene.near].wares)
