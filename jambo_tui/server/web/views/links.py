"""The pages that someone meets who has followed a link."""

from jambo_tui.server.pages.invitations import Invitation
from jambo_tui.server.pages.onlooker import ComeIn
from jambo_tui.server.web.views.page import PageView


class InvitationView(PageView[Invitation]):
    kind = "page invitation"
    template = "invitation.html"


class ComeInView(PageView[ComeIn]):
    template = "come_in.html"
