"""Which view shows which flow. One that is not listed here gets the stock view."""

from collections.abc import Callable, Mapping
from typing import Any

from jambo_tui.app.climb import Story
from jambo_tui.app.daily import Daily
from jambo_tui.app.game import Result
from jambo_tui.app.guide import Guide
from jambo_tui.app.new_game import PlayersForm
from jambo_tui.app.practice import Learn, Puzzles
from jambo_tui.app.record import Ladder, Statistics
from jambo_tui.app.reference import Reference
from jambo_tui.app.replays import ReplayList
from jambo_tui.app.review import PendingReview, ReviewFlow, ReviewViewer
from jambo_tui.app.session import Flow
from jambo_tui.app.table import LineViewer, TableFlow
from jambo_tui.app.tutorial import Lessons, Tutorial
from jambo_tui.app.viewer import Viewer
from jambo_tui.server.pages.home import ClubPage
from jambo_tui.server.pages.invitations import Invitation
from jambo_tui.server.pages.league import LeaguePage
from jambo_tui.server.pages.menu import SoloMenu
from jambo_tui.server.pages.messages import Conversation
from jambo_tui.server.pages.notifications import NtfyTopic
from jambo_tui.server.pages.onlooker import ComeIn
from jambo_tui.server.pages.orders import FirstOrdersForm
from jambo_tui.server.pages.table import OnlineTable
from jambo_tui.server.web.views.club import (
    ConversationView,
    FirstOrdersView,
    LeagueView,
    NtfyTopicView,
    PlayersView,
    SoloMenuView,
)
from jambo_tui.server.web.views.home import ClubView
from jambo_tui.server.web.views.links import ComeInView, InvitationView
from jambo_tui.server.web.views.page import PageView
from jambo_tui.server.web.views.reading import GuideView, ReferenceView
from jambo_tui.server.web.views.solo import (
    DailyView,
    LadderView,
    LearnView,
    LessonsView,
    PuzzlesView,
    StatisticsView,
    StoryView,
)
from jambo_tui.server.web.views.study.pages import (
    PendingReviewView,
    ReplayListView,
    ResultView,
    ReviewView,
)
from jambo_tui.server.web.views.study.tutorial import TutorialView
from jambo_tui.server.web.views.study.viewer import PlanView, ReviewViewerView, ViewerView
from jambo_tui.server.web.views.table.log import WholeLog, WholeLogView
from jambo_tui.server.web.views.table.online import OnlineTableView
from jambo_tui.server.web.views.table.view import TableView
from jambo_tui.server.web.views.view import View

_VIEWS: Mapping[type[Flow], Callable[[Any], View[Any]]] = {
    Flow: PageView,
    ClubPage: ClubView,
    ComeIn: ComeInView,
    Conversation: ConversationView,
    FirstOrdersForm: FirstOrdersView,
    Invitation: InvitationView,
    LeaguePage: LeagueView,
    NtfyTopic: NtfyTopicView,
    PlayersForm: PlayersView,
    SoloMenu: SoloMenuView,
    TableFlow: TableView,
    Tutorial: TutorialView,
    Viewer: ViewerView,
    LineViewer: PlanView,
    ReviewViewer: ReviewViewerView,
    Result: ResultView,
    ReplayList: ReplayListView,
    PendingReview: PendingReviewView,
    ReviewFlow: ReviewView,
    OnlineTable: OnlineTableView,
    WholeLog: WholeLogView,
    Daily: DailyView,
    Guide: GuideView,
    Ladder: LadderView,
    Learn: LearnView,
    Lessons: LessonsView,
    Puzzles: PuzzlesView,
    Reference: ReferenceView,
    Statistics: StatisticsView,
    Story: StoryView,
}


def view_for(flow: Flow) -> View[Any]:
    return next(_VIEWS[kind] for kind in type(flow).__mro__ if kind in _VIEWS)(flow)
