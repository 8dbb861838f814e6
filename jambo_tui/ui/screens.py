"""Which screen shows which flow. One that is not listed here gets a stock screen."""

from collections.abc import Callable, Mapping
from typing import Any

from jambo_tui.app.climb import Story
from jambo_tui.app.daily import Daily
from jambo_tui.app.game import Result
from jambo_tui.app.guide import Guide
from jambo_tui.app.new_game import PlayersForm
from jambo_tui.app.record import Ladder, Statistics
from jambo_tui.app.reference import Reference
from jambo_tui.app.replays import ReplayList
from jambo_tui.app.review import PendingReview, ReviewFlow, ReviewViewer
from jambo_tui.app.session import Flow
from jambo_tui.app.settings import SettingsFlow
from jambo_tui.app.table import TableFlow
from jambo_tui.app.tutorial import Tutorial
from jambo_tui.app.viewer import Viewer
from jambo_tui.ui.daily import DailyScreen
from jambo_tui.ui.forms import PlayersScreen, SettingsScreen
from jambo_tui.ui.guide import GuideScreen
from jambo_tui.ui.ladder import LadderScreen
from jambo_tui.ui.reference import ReferenceScreen
from jambo_tui.ui.replay_list import ReplayListScreen
from jambo_tui.ui.result import ResultScreen
from jambo_tui.ui.review import PendingReviewScreen, ReviewScreen, ReviewViewerScreen
from jambo_tui.ui.statistics import StatisticsScreen
from jambo_tui.ui.story import StoryScreen
from jambo_tui.ui.table.screen import TableScreen
from jambo_tui.ui.toolkit.page_screen import PageScreen
from jambo_tui.ui.toolkit.screens import Dialog, FlowScreen
from jambo_tui.ui.tutorial import TutorialScreen
from jambo_tui.ui.viewer import ViewerScreen

Screens = Mapping[type[Flow], Callable[[Any], FlowScreen[Any]]]

SCREENS: Screens = {
    Daily: DailyScreen,
    Guide: GuideScreen,
    Ladder: LadderScreen,
    PendingReview: PendingReviewScreen,
    PlayersForm: PlayersScreen,
    Reference: ReferenceScreen,
    ReplayList: ReplayListScreen,
    Result: ResultScreen,
    ReviewFlow: ReviewScreen,
    ReviewViewer: ReviewViewerScreen,
    SettingsFlow: SettingsScreen,
    Statistics: StatisticsScreen,
    Story: StoryScreen,
    TableFlow: TableScreen,
    Tutorial: TutorialScreen,
    Viewer: ViewerScreen,
}


def screen_for(flow: Flow, screens: Screens = SCREENS) -> FlowScreen[Any]:
    for kind in type(flow).__mro__:
        if kind in screens:
            return screens[kind](flow)
    return Dialog(flow) if flow.page().is_dialog else PageScreen(flow)
