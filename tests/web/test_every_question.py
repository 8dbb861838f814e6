"""Every kind of decision fits a phone and a desktop, is accessible, and is answered by taps."""

from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from jambo_tui.match.orders import SUGGESTED
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.server.store import order_rows
from tests.server.clients import until
from tests.server.club.slow_games import hands, move, start_slow_game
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
        for each in moves:
            recorder.move(each)
        await player.sit_down(recorder)

    tab = player.tab
    await sit_down(CROWDED | {"hand": " ".join(THIRTY)}, {"gold": 58}, phase="playing")
    await player.check("crowded")
    sides = {"hand": " ".join(["ape", *THIRTY[:10]])}, {"hand": " ".join(THIRTY[10:20])}
    await sit_down(*sides, moves=["play ape"])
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


@pytest.mark.parametrize("animal", ["ape", "elephant"])
async def test_a_draft_between_people_asks_for_an_order_of_preference(club, browser, animal):
    mine = "leopard-statue basket-maker arabian-merchant crocodile well tea-tea-silk boat drums"
    start = hands(f"{animal} {mine}", "lion supplies")
    start["players"][0]["wares"] = ["tea", "silk", "salt", "fruit"]
    start["players"][1]["wares"] = ["hide", "trinket"]
    ada, bo = map(club.lobby.accounts.named, ("ada", "bo"))
    game = await start_slow_game(club.lobby, ada, bo, position=start)
    for identity in game.identities:
        await club.lobby.store.database.write(order_rows.set_usual, identity, SUGGESTED)
    await move(club.lobby, game, f"play {animal}")
    tab = await browser.phone("ada", f"games/{game.options.code}", has_clock=True)
    player, wanted = Player(tab, None), "lion" if animal == "ape" else "hide"
    await tab.see("what do you want most?")
    await player.check(f"{animal} preference")
    await expect(control(tab, "option/Done")).to_be_in_viewport(ratio=0.8)
    if animal == "ape":
        await tab.tap(control(tab, f"card/offer-{wanted}"))
    await tab.do(f"Prefer {wanted}", "Your secret order")
    await player.check(f"{animal} preference begun")
    await expect(tab.page.get_by_text("Your secret order")).to_be_in_viewport(ratio=0.5)
    await tab.tap("Done")
    await until(lambda: str(game.match.replay.steps[-1].move) == f"take {wanted}")
    assert not player.faults, "\n".join(player.faults)
