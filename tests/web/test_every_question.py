"""Every kind of decision fits a phone and a desktop, is accessible, and is answered by taps."""

from types import SimpleNamespace

import pytest

from jambo_tui.match.setup import Setup, ai_player
from tests.server.clients import until
from tests.ui.driving import InlineWorkers, position
from tests.ui.play.test_decisions import CASES, dealt
from tests.ui.table.test_fit import WORDIEST
from tests.ui.test_any_terminal import FULL_STANDS, THIRTY
from tests.web.tapping import control, reach

ESSENTIALS = ("#hand", "#near-stands", "#near-gold", "#far-gold", "#question", "#moves")
OUT_OF_VIEW = """(selectors) => selectors.filter((selector) => {
    const element = document.querySelector(selector);
    const { top, left, right, bottom, height } = element.getBoundingClientRect();
    const isShown = height > 0 && element.checkVisibility({ visibilityProperty: true });
    return !isShown || top < -1 || left < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
})"""
CROWDED = {"stands": 5, "wares": FULL_STANDS, "utilities": "leopard-statue supplies weapons"}


class Player:
    def __init__(self, tab, app):
        self.tab, self.app = tab, app
        self.faults = []

    async def sit_down(self, recorder):
        session, page = self.app.session, self.tab.page
        shown = await page.get_attribute("main", "data-view")
        session.soon(lambda: session.play(recorder))
        await page.wait_for_selector(f'main:not([data-view="{shown}"]) #prompt.open')

    async def check(self, name):
        hidden = await self.tab.page.evaluate(OUT_OF_VIEW, ESSENTIALS)
        self.faults += [f"{name}: {each} is not in view" for each in hidden]
        self.faults += await self.tab.faults(f"question {name}")


@pytest.fixture(params=["phone", "desktop"])
async def player(site, browser, request):
    site.host.add_account("Eve", confirmations=True)
    await site.start()
    site.lobby.workers = InlineWorkers()
    tab = await getattr(browser, request.param)("Eve", has_clock=True)
    return Player(tab, site.host.app("Eve"))


async def test_every_decision(player):
    for each in {each.name: each for each in reversed(CASES)}.values():
        recorder = dealt(SimpleNamespace(app=player.app), None, each)
        made = len(recorder.replay.steps)
        await player.sit_down(recorder)
        button = await reach(player.tab, each.move)
        await player.check(each.name)
        if player.tab.is_phone:
            await player.tab.tap(button)
            (step, *_) = await until(lambda: recorder.replay.steps[made:])  # noqa: B023
            assert str(step.move) == each.move
    assert not player.faults, "\n".join(player.faults)


async def test_crowded_tables_and_the_questions_that_are_no_decision(player):
    async def sit_down(*sides, moves=(), **fields):
        players = player.app.session.player, ai_player("greedy")
        recorder = Setup(players, 1, position(*sides, **fields)).deal(None)
        for move in moves:
            recorder.move(move)
        await player.sit_down(recorder)

    tab = player.tab
    await sit_down(CROWDED | {"hand": " ".join(THIRTY)}, {"gold": 58}, phase="playing")
    await player.check("crowded")
    hands = {"hand": " ".join(["ape", *THIRTY[:10]])}, {"hand": " ".join(THIRTY[10:20])}
    await sit_down(*hands, moves=["play ape"])
    await player.check("long draft")
    await sit_down(CROWDED | {"hand": "psychic"}, deck=WORDIEST, moves=["play psychic"])
    await player.check("wordy cards")

    await sit_down({"hand": "tea-tea-silk well", "wares": "tea tea silk"})
    await tab.do(control(tab, "tool/hint"), "to win")
    await player.check("hint")
    await sit_down({"hand": "tea-tea-silk well", "wares": "tea tea silk"})
    await tab.do(control(tab, "move/end"), "End the turn?")
    await player.check("confirmation")
    assert not player.faults, "\n".join(player.faults)
