"""What only a browser can show of the table: its layout, its motion and its focus."""

from playwright.async_api import expect

from tests.ui.driving import position
from tests.web.tables import dealt

WARES = "tea-tea-tea hide-hide-tea salt-salt-trinket all-six"
OTHERS = "mask traveling-merchant crocodile guard guard lion portuguese basket-maker"
CROWDED = position(
    {"hand": f"{WARES} {OTHERS}", "wares": "tea tea tea", "stands": 4, "utilities": "well boat"},
    {"hand": "ape", "wares": "hide fruit", "stands": 1, "utilities": "scale drums throne"},
    phase="playing",
)
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return [left, top, right, bottom].map(Math.round);
})"""
COUNT_FLIGHTS = """() => new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    window.flown = (window.flown ?? 0) + added.filter((node) => node.matches?.(".flying")).length;
}).observe(document.body, { childList: true })"""


async def sit_down(club, tab):
    (visit,) = club.host.server.sessions.visits.values()
    visit.app.session.play(dealt(CROWDED))
    await tab.see("Your turn")


async def test_a_crowded_table_fits_a_phone_and_keeps_still_under_the_thumb(club, browser):
    tab = await browser.phone("ada", reduced_motion="no-preference")
    await sit_down(club, tab)
    fixed = '#hand .tile, .stall, .purse, #question, [data-control="move/end"], #tools'
    boxes = await tab.page.evaluate(BOXES, fixed)
    assert all(min(box) >= 0 and box[2] <= 360 and box[3] <= 640 for box in boxes)
    for card in ("guard", "hide-hide-tea", "tea-tea-tea"):
        await tab.tap(tab.page.locator(f"#hand-{card}"))
        assert await tab.page.evaluate(BOXES, fixed) == boxes
    await tab.check("a crowded table")
    await tab.page.evaluate(COUNT_FLIGHTS)
    await tab.tap(tab.page.locator('[data-control="move/sell tea-tea-tea"]'))
    await expect(tab.page.locator("#near-gold")).to_contain_text("30")
    # The card to the table and on to the discards, three wares, three coins, and their sum.
    assert await tab.page.evaluate("flown") == 9


async def test_a_desktop_takes_the_terminals_keys_after_a_click(club, browser):
    tab = await browser.desktop("ada")
    await sit_down(club, tab)
    await tab.tap(tab.page.locator("#hand-guard"))
    for key in ("1", "Enter"):
        await tab.page.keyboard.press(key)
    await expect(tab.page.locator("#log")).to_contain_text("You sell")
    await expect(tab.page.locator("#question")).to_be_focused()
    await tab.check("a crowded table")
