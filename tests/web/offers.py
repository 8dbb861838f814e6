"""What a browser offers at an address, with no server and no browser."""

import asyncio
import contextlib

from jambo_tui.page import Option
from jambo_tui.server.web.app import WebApp
from jambo_tui.server.web.protocol import Message
from tests.server.clients import until
from tests.web.clients import parse

OF_FIELDS = ("set/", "edit/", "enter/")


class Offers:
    """Choices are noted rather than made."""

    def __init__(self, session):
        self.session = session
        self.app = WebApp(session, self._apply)
        self._state, self._regions = {}, {}
        self._answered = asyncio.Event()

    @property
    def is_ready(self):
        stack = self.session.stack
        return self._state.get("depth") == len(stack) > 1 and not stack[-1].page().waiting

    @property
    def controls(self):
        root = parse(self._regions.get("dialog") or "".join(self._regions.values()))
        return [each.get("data-control") for each in root.iterfind(".//*[@data-control]")]

    async def press(self, choices):
        return await self._chosen_by({"key": each.key.partition(",")[0]} for each in choices)

    async def lacks(self, page):
        """The labels of all that a screen offers, and no tap reaches."""
        fields = filter(None, [*page.fields, page.prompt])
        lacking = {each.label for each in fields if not self._has(each)}
        rows = page.listing.rows if page.listing else ()
        choices = [*page.choices, *(each for each in page.shortcuts if each.key), page.submit]
        choices += [page.back, *(each for row in rows for each in row.choices)]
        buttons = [name for name in self.controls if not name.startswith(OF_FIELDS)]
        chosen = await self._chosen_by({"control": name} for name in buttons)
        return lacking | {each.label for each in choices if each} - {*chosen}

    def _has(self, field):
        if not isinstance(field, Option):
            return f"enter/{field.label}" in self.controls
        parts = {name.partition("/")[2] for name in self.controls}
        is_switch = field.label in parts
        return is_switch or {f"{field.label}/{each.label}" for each in field.values} <= parts

    async def _chosen_by(self, inputs):
        chosen = []
        self.session.choose = lambda _flow, choice: chosen.append(choice.label)
        for fields in inputs:
            shown = {name: self._state[name] for name in ("view", "question")}
            self._answered.clear()
            self.app.receive(Message(number=self._state["answered"] + 1, **shown, **fields))
            await self._answered.wait()
        return chosen

    def _apply(self, update):
        if update["answered"] != self._state.get("answered"):
            self._answered.set()
        known = self._regions | update["regions"]
        self._state, self._regions = update, {name: known[name] for name in update["order"]}


@contextlib.asynccontextmanager
async def in_a_browser(session, opening):
    offers = Offers(session)
    async with asyncio.timeout(60), asyncio.TaskGroup() as group:
        group.create_task(offers.app.run_for_client())
        session.soon(lambda: opening(session))
        try:
            await until(lambda: offers.is_ready)
            yield offers
        finally:
            offers.app.exit()
