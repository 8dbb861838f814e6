"""A visitor's keys, and a guest's code."""

from functools import partial

from jambo_tui.page import Refused
from jambo_tui.server.screens.base_app import BaseVisitorApp
from jambo_tui.server.sessions import account_wording as wording
from jambo_tui.server.store.account_rows import KeyRow
from jambo_tui.ui.toolkit.dialog import Dialog, yes_or_no
from jambo_tui.ui.toolkit.menu import Entry

_CLOSE = Entry("", "Close", "q")
_ADD = Entry("add", "Add a key", "a")
_NEW_CODE = Entry("code", "Get a new code", "c")


def open_account(app: BaseVisitorApp) -> None:
    keys, account = app.lobby.store.keys, app.account
    removals = [
        Entry(key.id, "Remove", str(number), wording.key_label(key))
        for number, key in enumerate(keys.removable(account), 1)
    ]
    text = "\n".join(wording.summary(account, keys.of(account)))
    entries = [_CLOSE, _ADD, *([_NEW_CODE] if account.guest_code else removals)]
    app.push_screen(Dialog(f"Account: {account.name}", text, entries), partial(_follow, app))


def show_new_code(app: BaseVisitorApp) -> None:
    if lines := wording.take_new_code(app.account):
        about, code, terms = lines
        text = f"{about}\n\n{code:^56}\n\n{terms}"
        app.push_screen(Dialog("Your guest code", text, [Entry("", "Go on", "q")]))
        app.debounce()


def _follow(app: BaseVisitorApp, choice: str | None) -> None:
    keys = app.lobby.store.keys
    if choice == _ADD.value:
        _show_link_code(app)
    elif choice == _NEW_CODE.value:
        dialog = yes_or_no("Replace your code?", wording.BEFORE_NEW_CODE, "Replace it", "Keep it")
        app.push_screen(dialog, partial(_replace_code, app))
    elif key := next((key for key in keys.removable(app.account) if key.id == choice), None):
        dialog = yes_or_no("Remove this key?", wording.before_removing(key), "Remove", "Keep it")
        app.push_screen(dialog, partial(_remove, app, key))


def _show_link_code(app: BaseVisitorApp) -> None:
    try:
        code = app.lobby.store.keys.issue_code(app.account)
    except Refused as refusal:
        app.warn(str(refusal))
        return
    where, command, terms = wording.how_to_link(app.account, code, app.port)
    app.push_screen(Dialog("Add a key", f"{where}\n\n  {command}\n\n{terms}", [_CLOSE]))


async def _replace_code(app: BaseVisitorApp, answer: str | None) -> None:
    if answer == "yes":
        try:
            await app.lobby.store.keys.replace_guest_code(app.account)
        except Refused as refusal:
            app.warn(str(refusal))
        show_new_code(app)


async def _remove(app: BaseVisitorApp, key: KeyRow, answer: str | None) -> None:
    if answer == "yes":
        try:
            await app.lobby.store.keys.remove(app.account, key)
        except Refused as refusal:
            app.warn(str(refusal))
        else:
            app.tell(wording.KEY_REMOVED)
