"""One line about a player: name, gold, progress to the goal, and actions or cards."""

from jambo_tui.controller import keymap
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.core.state import ACTIONS
from jambo_tui.text import notation
from jambo_tui.text.spans import Span, plural
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.canvas import Canvas, cut, width_of

_BESIDE_NAME = 31  # columns


class Banner(TablePane):
    def contents(self, scene: Scene, selection: Selection) -> object:
        seat, view = self.seat(scene), scene.view
        player, turn = scene.players[seat], view.active == seat and (view.actions, view.winner)
        about = tuple(scene.names), scene.you, seat, view.ruleset
        return about, turn, player.gold, len(player.hand), scene.gold_change(seat)

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        seat = self.seat(scene)
        gold = scene.players[seat].gold
        is_active = scene.view.active == seat and scene.view.winner is None
        # Both banners get the same columns, so that the two races can be compared.
        name_width = max(width_of([(scene.name(each), "")]) for each in (0, 1))
        name_width = min(name_width, canvas.width - _BESIDE_NAME)
        is_wide = canvas.width - name_width >= 64
        name = cut(scene.name(seat), name_width)
        label = (f"▸{name} ", "primary chip") if is_active else (f" {name} ", "strong")
        canvas.write(0, 0, [label])
        x = canvas.write(name_width + 2, 0, [(f"{gold:>3}", "gold strong"), (" gold", "gold")])
        length = canvas.width - x - (25 if is_wide else 13) - 9
        x = canvas.write(x, 0, _progress_bar(gold, scene.view.ruleset.goal, length))
        if change := scene.gold_change(seat):
            canvas.write(x + 1, 0, [notation.gold(change)])
        tail = _tail(scene, seat, is_active, is_wide)
        canvas.write(canvas.width - width_of(tail), 0, tail)
        if not self.near:
            canvas.add_hit_region(canvas.area, keymap.THEIR_HAND.key)


def _progress_bar(gold: int, goal: int, length: int) -> list[Span]:
    goal_style = "warning strong" if gold >= goal else "muted"
    if length <= 2:
        return [(f"/{goal}", goal_style)]
    done = min(length, gold * length // goal)
    track = [("━" * done, "gold strong"), ("╌" * (length - done), "faint")]
    return [(" ", ""), *track, (f" {goal}", goal_style)]


def _tail(scene: Scene, seat: int, is_active: bool, is_wide: bool) -> list[Span]:
    count = len(scene.players[seat].hand)
    backs = ("▮" * count + " " if is_wide and count <= 12 else "", "secondary")
    if scene.is_dummy(seat):
        return [backs, ("stack ", "muted"), (str(count), "")]
    cards = (plural(count, "card"), "")
    if not is_active:
        return [cards] if seat == scene.near else [backs, cards]
    actions = scene.view.actions
    dots = [("●" * actions, "primary"), ("○" * (ACTIONS - actions), "muted")]
    if is_wide:
        return [("actions ", "muted"), *dots, ("  ", ""), cards]
    return [("actions ", "muted"), *dots] if seat == scene.near else [*dots, (" ", ""), cards]
