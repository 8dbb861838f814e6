"""A visitor's keys and code, and the ssh commands that use them."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from jambo_tui.app.session import Flow, StaticFlow
from jambo_tui.page import BACK, Choice, Page, Verbatim
from jambo_tui.server.codes import NEW_KEY_USER
from jambo_tui.server.limits import duration
from jambo_tui.server.pages.browsers import ask_to_log_out, browser_choices
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.account_rows import KeyRow
from jambo_tui.server.store.keys import LINK_SECONDS
from jambo_tui.text.spans import keyed, plural


@club_routes.add("account")
class AccountDialog(VisitorFlow):
    def __init__(self, session: Visitor) -> None:
        super().__init__(session)
        self._keys = self.lobby.store.keys

    def page(self) -> Page:
        browser = self.account.browser_in_use
        choices = [
            Choice("add an SSH key" if browser else "add a key", "add-key", "a"),
            Choice("orders", "orders", "o", "Guard and Rain Maker"),
        ]
        if self.account.has_code:
            choices.append(Choice("get a new code", self._ask_to_replace, "c", words=("new code",)))
        if self.lobby.channels.offered:
            choices.append(Choice("notifications", "notifications", "n"))
        choices.append(Choice("holiday", "holiday", "h", "stop your clocks for some days"))
        for number, key in enumerate(self._keys.removable(self.account), 1):
            label = f"remove {_label_of(key)}"
            choices.append(Choice(label, partial(self._ask_to_remove, key), str(number)))
        links = browser_choices(self.session)
        if browser is None:
            choices += links
        else:
            log_out = Choice("log out", partial(ask_to_log_out, self.session, browser), "l")
            choices = [*links, *choices, log_out]
        facts = self._summary(self._keys.of(self.account))
        return Page(f"Your account: {self.account.name}", facts, choices, is_dialog=True)

    def _summary(self, keys: Sequence[KeyRow]) -> list[str]:
        if self.account.is_guest:
            kept = duration(self.lobby.limits.guest_seconds)
            return [
                keyed(
                    "You are a guest. If your code is lost, or others have seen it, get a new one.",
                    "You are a guest, and this browser remembers you. In case it forgets, get a "
                    "code and write it down.",
                ),
                f"Your games are kept for {kept} after each visit, or for good with an SSH key.",
            ]
        in_use = [key for key in keys if key.id == self.account.key_in_use]
        if self.account.has_code:
            return [
                "You are a member, and your code lets you in from any computer.",
                "If it is lost, or others have seen it, get a new one.",
                f"You also have {plural(len(keys), 'key')}." if keys else "You need no SSH key.",
                *(f"In use: {_label_of(key)}" for key in in_use),
            ]
        return [
            keyed(
                f"You have {plural(len(keys), 'key')}. Add one to play from another computer.",
                f"You are a member, with {plural(len(keys), 'SSH key')}.",
            ),
            *(f"In use: {_label_of(key)}" for key in in_use),
        ]

    def _ask_to_replace(self) -> None:
        text = "Your old code will stop working. Your name and games stay."
        text += self._about_browsers()
        self.session.confirm("Replace your code?", text, "replace it", "keep it", self._replace)

    def _about_browsers(self) -> str:
        browsers = self.lobby.store.browsers.of(self.account)
        others = sum(each.id != self.account.browser_in_use for each in browsers)
        kind = "other browser" if self.account.browser_in_use else "browser"
        return f" {plural(others, kind)} will be logged out." if others else ""

    async def _replace(self) -> None:
        await self._keys.replace_code(self.account)
        show_new_code(self.session)

    def _ask_to_remove(self, key: KeyRow) -> None:
        text = f"{key.fingerprint} will no longer open your account. Your games stay."
        text += self._about_browsers()
        remove = partial(self._remove, key)
        self.session.confirm("Remove this key?", text, "remove it", "keep it", remove)

    async def _remove(self, key: KeyRow) -> None:
        await self._keys.remove(self.account, key)
        self.session.ui.tell("The key is removed.")


@club_routes.add("add-key")
def add_key(session: Visitor) -> Flow:
    lobby, account = session.lobby, session.account
    ssh = lobby.address.ssh_command(user=NEW_KEY_USER if lobby.config.members_only else "")
    command = f"{ssh} link {lobby.store.keys.issue_code(account)}"
    terms = f"The code works once, within {duration(LINK_SECONDS)}. Give it to nobody."
    if account.is_guest:
        terms += " The key then replaces your guest code."
    if account.has_code:
        terms += " ssh-keygen makes a key."
    facts = ["On the computer that has the key, run:", Verbatim(command), terms]
    return StaticFlow(session, Page("Add a key", facts, is_dialog=True))


def show_new_code(session: Visitor) -> None:
    """A code is shown only once, and then only its hash is kept."""
    account = session.account
    code, account.unseen_code = account.unseen_code, None
    if code is None:
        return
    lobby, use = session.lobby, "It brings you back."
    if account.is_guest:
        use = f"It brings you back for {duration(lobby.limits.guest_seconds)} after each visit"
        needs = (
            "the server has room for your games"
            if lobby.accounts.is_full
            else "you start a game now"
        )
        use += f", if {needs}." if account.is_new else "."
    facts = [
        f"{'You are a guest. ' * account.is_guest}Write down this code, shown only now:",
        Verbatim(code),
        keyed(
            f"{use} Anyone who has it can play as you. Connect like this:",
            f"{use} Anyone who has it can play as you. Enter it at {lobby.web_root}, "
            "or connect from a terminal:",
        ),
        Verbatim(lobby.address.ssh_command(user=code)),
    ]
    show_until_read(session, "Your guest code" if account.is_guest else "Your new code", facts)


def show_until_read(session: Visitor, heading: str, facts: Sequence[str]) -> None:
    """What follows would push it out of sight. A program is not asked to go on."""
    back = Choice("go on", key=BACK.key) if session.ui.is_interactive else BACK
    session.open(Page(heading, facts, back=back, is_dialog=True))
    session.soon(session.ui.debounce)


def _label_of(key: KeyRow) -> str:
    return f"{key.fingerprint}, added {datetime.fromtimestamp(key.added_at, UTC):%Y-%m-%d}"
