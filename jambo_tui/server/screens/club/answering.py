"""Accepting, declining and withdrawing a challenge."""

from functools import partial

from jambo_tui.page import Refused
from jambo_tui.progress.wording import rating_in_words
from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.challenges import Challenge
from jambo_tui.server.screens.base_app import BaseVisitorApp
from jambo_tui.server.screens.club.profile import ProfileScreen
from jambo_tui.ui.toolkit.dialog import Dialog
from jambo_tui.ui.toolkit.menu import Entry


def open_challenge(app: BaseVisitorApp, challenge: Challenge) -> None:
    club, challenger = app.lobby.club, challenge.challenger
    text, entries = wording.challenge_summary(challenge, app.account), [Entry("", "Back", "q")]
    if challenger is app.account:
        entries.append(Entry("withdraw", "Withdraw it", "w"))
    else:
        note = "" if club.challenges.can_begin(challenge) else "they cannot play now"
        entries.append(Entry("accept", "Accept", "a", note))
        entries += [Entry("decline", "Decline", "d")] * (challenge.opponent is not None)
        entries.append(Entry("profile", "Their profile", "p", "their games; block them"))
        if rating := club.standings.rating_of(challenger):
            text += f"\nTheir rating is {rating_in_words(rating)}."
    app.push_screen(Dialog("Challenge", text, entries), partial(_follow, app, challenge))


async def _follow(app: BaseVisitorApp, challenge: Challenge, choice: str | None) -> None:
    challenges, account = app.lobby.club.challenges, app.account
    try:
        match choice:
            case "accept":
                waits = app.settings.wait_on_trades
                app.open_online_game(await challenges.accept(challenge, account, waits))
            case "decline":
                await challenges.decline(challenge, account)
                app.tell(wording.DECLINED)
            case "withdraw":
                await challenges.withdraw(challenge, account)
                app.tell(wording.WITHDRAWN)
            case "profile":
                app.push_screen(ProfileScreen(challenge.challenger))
    except Refused as refusal:
        app.warn(str(refusal))
