"""A visitor's browsers: a link that logs in another, and logging them out."""

from datetime import UTC, datetime
from functools import partial

from jambo_tui.app.session import Flow, StaticFlow
from jambo_tui.page import Choice, Link, Page, Refused
from jambo_tui.server.limits import duration
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.browser_rows import BrowserRow
from jambo_tui.server.store.keys import LINK_SECONDS
from jambo_tui.text.spans import plural


def browser_choices(session: Visitor) -> list[Choice]:
    """For the account's page."""
    lobby, account, choices = session.lobby, session.account, []
    if lobby.web_root is not None:
        label = "play on another device" if account.browser_in_use else "play on a phone"
        choices.append(Choice(label, "add-browser", "p", "a link that logs its browser in"))
    if browsers := lobby.store.browsers.of(account):
        choices.append(Choice("browsers", "browsers", "b", f"{len(browsers)} logged in"))
    return choices


@club_routes.add("add-browser")
async def add_browser(session: Visitor) -> Flow:
    lobby = session.lobby
    if lobby.web_root is None:
        raise Refused("This club is not open to browsers.")
    url = lobby.web_url(await lobby.store.browsers.issue_link(session.account))
    facts = [
        "Open this link on the other device. The club then closes here, until you come back.",
        Link(url),
        f"It works once, within {duration(LINK_SECONDS)}. Whoever opens it can play as you.",
    ]
    return StaticFlow(session, Page("Log in another device", facts, is_dialog=True))


@club_routes.add("browsers")
class BrowsersDialog(VisitorFlow):
    def page(self) -> Page:
        browsers = self.lobby.store.browsers.of(self.account)
        choices = [
            Choice(
                f"log out {browser.label}",
                partial(ask_to_log_out, self.session, browser.id),
                str(number),
                self._last_use(browser),
            )
            for number, browser in enumerate(browsers, 1)
        ]
        fact = f"You are logged in on {plural(len(browsers), 'browser')}."
        if browsers:
            fact += " Log out any that is lost, or not yours."
        return Page("Your browsers", [fact], choices, is_dialog=True)

    def _last_use(self, browser: BrowserRow) -> str:
        if browser.id == self.account.browser_in_use:
            return "this browser"
        return f"last used {datetime.fromtimestamp(browser.seen_at, UTC):%Y-%m-%d}"


def ask_to_log_out(session: Visitor, browser: str) -> None:
    account, store = session.account, session.lobby.store
    is_this_one = browser == account.browser_in_use

    async def log_out() -> None:
        await store.browsers.log_out(account, browser)
        if not is_this_one:
            session.ui.tell("That browser is logged out.")

    if not is_this_one:
        heading, text = "Log that browser out?", "It will no longer open your account."
        if account.has_code:
            text += " If others may know your code, get a new one too."
    elif account.has_code:
        heading = "Log out?"
        text = "To come back, you need your code. If you do not have it, get a new one first."
    else:
        heading, text = "Log out?", "To come back, connect by SSH, and get a link under Account."
    session.confirm(heading, text, "log out", "stay logged in", log_out)
