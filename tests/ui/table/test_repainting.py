"""A pane that is spared a repaint shows what it would have shown after one."""

import random

from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.scene import SceneBuilder
from jambo_tui.engine import Game
from jambo_tui.ui.table.table_pane import TablePane
from tests.ui.driving import game, using


def picture(pane):
    return [list(pane.render_line(y)) for y in range(pane.size.height)]


async def test_no_pane_lags_behind_the_scene(tmp_path):
    state, dice, scenes = Game.new(3), random.Random(3), SceneBuilder(("Ada", "Bo"), 0, 0)
    async with using(tmp_path, game()) as user:
        screen = user.app.screen
        for _ in range(100):
            moves = state.legal_moves()
            scenes.add(state.play(dice.choice([m for m in moves if m.verb != "end"] or moves)))
            scene = scenes.build(state.view(0))
            screen.controller.present(scene, decisions.watch(scene, "Watching", ()), ())
            for pane in screen.query(TablePane):
                shown = picture(pane)
                pane.repaint()
                assert picture(pane) == shown, pane
