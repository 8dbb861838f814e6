"""The client in a real browser: Back, reloads, a lost server, a second tab, and unmeant input."""

import asyncio

from playwright.async_api import expect

from jambo_tui.match.setup import Setup, ai_player

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


async def test_a_phone_comes_back_to_where_it_was(club, browser):
    tab = await browser.phone("ada")
    page, offline = tab.page, tab.page.locator("#connection")
    await tab.tap("members")
    await expect(page).to_have_url("/members")
    await page.go_back()
    await expect(page.locator("main")).to_contain_text("Recent results")
    await page.go_forward()
    await tab.tap("find a player")
    await page.get_by_role("textbox").fill("half a na")

    await page.reload()
    await expect(page.get_by_role("textbox")).to_have_value("half a na")
    await page.evaluate(HIDE, True)
    await expect(offline).to_contain_text("No connection")
    await page.evaluate(HIDE, False)
    await expect(offline).to_be_hidden()
    await page.keyboard.press("Enter")
    await expect(page.locator("dialog #refusal")).to_be_visible()
    await expect(page.get_by_role("textbox")).to_have_value("half a na")
    await tab.shot("life-refusal")
    await page.go_back()
    await expect(page.locator("dialog")).to_have_count(0)

    await club.stop()
    await expect(offline).to_contain_text("The server is stopping")
    await tab.shot("life-offline")
    await club.start()
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(offline).to_be_hidden()
    await expect(page).to_have_url("/members")

    other = await browser.beside(tab, "league")
    await tab.see("somewhere else")
    await tab.check("life-elsewhere")
    await page.evaluate("dispatchEvent(new Event('pagehide'))")
    assert await page.evaluate("sessionStorage.views") == "[]"
    await tab.tap("Play here")
    await other.see("somewhere else")
    await tab.see("Find a player")


async def test_only_meant_taps_and_keys_count(club, browser):
    tab = await browser.desktop("ada")
    page, session = tab.page, club.host.app("ada").session
    taken = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: taken.append(frame)))
    await page.reload()
    await tab.settle()

    def inputs():
        return sum('"view"' in frame for frame in taken)

    # Both taps are made in the page, since a busy machine would stretch the time between them.
    await page.get_by_role("button", name="solo play").evaluate("""async (button) => {
        const tap = (on) => on.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
        tap(button);
        await new Promise((done) => document.addEventListener("jambo:update", done));
        tap(document.querySelector("button[data-control]"));
    }""")
    await tab.settle()
    assert (inputs(), session.address) == (1, "solo")

    await page.keyboard.down("q")
    await expect(page).to_have_url("/")
    await page.keyboard.down("q")  # held: on this page it would quit
    await page.keyboard.up("q")

    await page.evaluate("""() => {
        const press = (key) => document.body.dispatchEvent(
            new KeyboardEvent("keydown", { key, bubbles: true }));
        document.addEventListener("jambo:update", () => press("q"), { once: true });
    }""")
    session.ui.debounce()
    await page.locator("main[data-guarded]").wait_for()
    await page.locator("main:not([data-guarded])").wait_for()
    assert inputs() == 2

    await page.evaluate("""() => [..."fbo"].forEach((key) => document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key, bubbles: true })))""")
    await expect(page.get_by_role("textbox")).to_have_value("bo")


async def test_closing_pages_in_a_tab_with_a_full_history_stays_in_the_document(club, browser):
    ada, bo = map(club.lobby.accounts.named, ("ada", "bo"))
    game = await club.lobby.accept(await club.lobby.offer(ada, False), bo)
    tab = await browser.phone("ada", f"games/{game.options.code}", has_clock=True)
    page, session = tab.page, club.host.app("ada").session
    Setup((session.player, ai_player("greedy")), 1).deal(session.folder_for_new_game())
    await tab.tap("More")
    # Chromium keeps 50 entries, and first drops those that were added without a gesture.
    for _ in range(50):
        await page.evaluate("history.pushState(history.state, '')")
    async with page.expect_websocket() as opening:
        await page.goto("/continue")
    await (await opening.value).wait_for_event("framereceived")
    await asyncio.sleep(0.3)  # any look at the page would count as a gesture
    await page.evaluate("window.isSameDocument = true")

    await tab.check("continue")
    await tab.tap(page.get_by_role("button", name="Continue", exact=True))
    await page.locator("main.table").wait_for()
    await asyncio.sleep(0.5)  # for a navigation that must not come
    assert await page.evaluate("window.isSameDocument")
    assert session.address.startswith("continue/")
    await expect(page).to_have_url(f"/{session.address}")


async def test_back_closes_one_page_and_leaves_from_the_first(club, browser):
    tab = await browser.phone("ada", None, has_clock=True)
    page = tab.page
    await page.goto("/art/icon.svg")
    await tab.go("")
    for _ in range(2):
        await tab.do("members", "Find a player", "find a player", "Find a player")
        await page.locator("dialog[open]").wait_for()
        await page.reload()
        await page.locator("dialog[open]").wait_for()
        await page.go_back()
        await expect(page.locator("dialog")).to_have_count(0)
        await expect(page).to_have_url("/members")
        await tab.tap(page.locator(".back"))
        await expect(page).to_have_url("/")
    await page.evaluate("history.back()")
    await expect(page).to_have_url("/art/icon.svg")
