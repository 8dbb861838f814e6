"""Making a move at a browser's table, as a finger does."""

MOST_TAPS = 16


def control(tab, name):
    return tab.page.locator(f'[data-control="{name}"]')


async def reach(tab, move):
    """Select the card or the amount that a move needs. Returns the move's button."""
    button, (verb, _, subject) = control(tab, f"move/{move}"), move.partition(" ")
    for _ in range(MOST_TAPS):
        if await button.count():
            return button
        if verb == "bid":
            amount = int(await tab.page.locator("#amount").inner_text())
            step = 5 if int(subject) - amount >= 5 else 1
            await tab.tap(control(tab, f"bid/+{step}"))
            continue
        zones = ("utility",) if verb == "use" else ("offer", "hand", "utility")
        cards = [control(tab, f"card/{zone}-{subject}") for zone in zones]
        playable = [each.and_(tab.page.locator(":not(.dim)")) for each in cards]
        found = [each for each in playable if await each.count()]
        assert found, f"nothing leads to {move} on\n{await tab.page.inner_text('main')}"
        await tab.tap(found[0])
    raise AssertionError(f"no taps lead to {move} on\n{await tab.page.inner_text('main')}")
