"""The checks of the other browser tests can fail."""

BAD_PAGE = """() => {
    document.body.innerHTML = `<main><button></button><p>Wide</p></main>`;
    document.querySelector("p").style.width = "500px";
    document.querySelector("button").style.cssText = "all: revert";
    console.error("Something broke");
}"""


async def test_each_kind_of_fault_is_found(club, browser):
    tab = await browser.phone("ada")
    await tab.page.evaluate(BAD_PAGE)
    found = "\n".join(await tab.faults("bad page"))
    for fault in ("px wide", "a target of", "button-name", "Something broke"):
        assert fault in found
