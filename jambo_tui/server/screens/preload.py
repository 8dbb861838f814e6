"""Imports the screens that the app would import when first opened, while all visitors wait."""

# ruff: noqa: F401
from jambo_tui.ui.home import settings, statistics
from jambo_tui.ui.learn import reference, tutorial
from jambo_tui.ui.play import daily, game, new_game
from jambo_tui.ui.practice import puzzle_overview, study_overview
from jambo_tui.ui.replays import replay_list, viewer
from jambo_tui.ui.review import summary
from jambo_tui.ui.rivals import ladder
