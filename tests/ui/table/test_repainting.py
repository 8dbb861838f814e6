"""The short cuts in drawing the table leave the same picture as drawing it all afresh."""

import random
from unittest import mock

import pyte
import pytest

from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.scene import SceneBuilder
from jambo_tui.engine import Game
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.pane import Pane
from tests.ui.driving import game, using


def picture(pane):
    return [list(pane.render_line(y)) for y in range(pane.size.height)]


def show_random_game(screen, moves):
    """Yields after each move."""
    state, dice, scenes = Game.new(3), random.Random(3), SceneBuilder(("Ada", "商人"), 0, 0)
    for _ in range(moves):
        legal = state.legal_moves()
        scenes.add(state.play(dice.choice([m for m in legal if m.verb != "end"] or legal)))
        scene = scenes.build(state.view(0))
        is_asked = scene.view.to_move == 0
        question = decisions.ask(scene, None) if is_asked else decisions.watch(scene, "Watching")
        screen.controller.present(scene, question, ())
        yield


def drawn_by_textual(app):
    terminal = pyte.Screen(*app.size)
    for pane in app.screen.query(Pane):
        pane._styles_cache.clear()
    with mock.patch.object(Pane, "is_undecorated", False):
        update = app.screen._compositor.render_full_update()
    pyte.Stream(terminal).feed(update.render_segments(app.console))
    return terminal


def cells_of(terminal):
    """The colour of a space does not show."""
    cells = (terminal.buffer[y][x] for y in range(terminal.lines) for x in range(terminal.columns))
    return [(c.bg, c.reverse) if c.data == " " and not c.reverse else c for c in cells]


async def test_no_pane_lags_behind_the_scene(tmp_path):
    async with using(tmp_path, game()) as user:
        for _ in show_random_game(user.app.screen, 100):
            for pane in user.app.screen.query(TablePane):
                shown = picture(pane)
                pane.repaint()
                assert picture(pane) == shown, pane


@pytest.mark.parametrize(("size", "is_ascii"), [((80, 24), True), ((120, 35), False)])
async def test_panes_that_move_leave_nothing_behind(tmp_path, monkeypatch, size, is_ascii):
    monkeypatch.setenv("COLORTERM", "truecolor")
    async with using(tmp_path, game(), size, ascii=is_ascii) as user:
        app, terminal = user.app, drawn_by_textual(user.app)
        monkeypatch.setattr(app._driver, "write", pyte.Stream(terminal).feed)
        layouts = [None]
        for _ in show_random_game(app.screen, 100):
            if (layout := [pane.region for pane in app.screen.query(TablePane)]) != layouts[-1]:
                layouts.append(layout)
                assert cells_of(terminal) == cells_of(drawn_by_textual(app))
        assert len(layouts) > 5
