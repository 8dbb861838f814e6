"""A visitor's keys, and a guest's code."""

from functools import partial

from jambo_tui.plain.app import BACK, Activity
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.dialogue import Dialogue
from jambo_tui.server.sessions import account_wording as wording
from jambo_tui.server.store.account_rows import KeyRow
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.keys import Keys


class AccountMenu:
    def __init__(self, dialogue: Dialogue, keys: Keys, account: Account, port: int) -> None:
        self._dialogue = dialogue
        self._keys = keys
        self._account = account
        self._port = port

    async def run(self) -> None:
        self._dialogue.say(*wording.summary(self._account, self._keys.of(self._account)))
        choices: list[ListedChoice[Activity]] = [ListedChoice("add a key", self._add)]
        if self._account.guest_code is not None:
            choices.append(ListedChoice("new code", self._replace_code))
        for key in self._keys.removable(self._account):
            removal = partial(self._remove, key)
            choices.append(ListedChoice(f"remove {wording.key_label(key)}", removal))
        if activity := await self._dialogue.choose("Your account.", [*choices, BACK]):
            await activity()

    async def show_new_code(self) -> None:
        if lines := wording.take_new_code(self._account):
            self._dialogue.say(*lines)
            if self._dialogue.is_interactive:  # or the menu would push it out of sight
                await self._dialogue.choose("Have you written it down?", [ListedChoice("go on", 0)])

    async def _replace_code(self) -> None:
        choices = [ListedChoice("keep it", False), ListedChoice("replace it", True)]
        if await self._dialogue.choose(wording.BEFORE_NEW_CODE, choices):
            await self._keys.replace_guest_code(self._account)
            await self.show_new_code()

    async def _add(self) -> None:
        code = self._keys.issue_code(self._account)
        self._dialogue.say(*wording.how_to_link(self._account, code, self._port))

    async def _remove(self, key: KeyRow) -> None:
        choices = [ListedChoice("keep it", False), ListedChoice("remove it", True)]
        if await self._dialogue.choose(wording.before_removing(key), choices):
            await self._keys.remove(self._account, key)
            self._dialogue.say(wording.KEY_REMOVED)
