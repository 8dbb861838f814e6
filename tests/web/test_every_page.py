"""Every address fits a phone and a desktop, and is accessible."""

import pytest

from tests.coach.positions import small_budgets
from tests.server.clients import until
from tests.server.test_every_address import ADDRESSES, furnish
from tests.ui.driving import InlineWorkers

__all__ = ["small_budgets"]


@pytest.mark.parametrize("device", ["phone", "desktop"])
async def test_every_address(site, browser, device):
    site.host.add_account("di")
    await site.start(absence_seconds=3600, stall_seconds=3600)  # for the game that is watched
    lobby, faults = site.lobby, []
    lobby.workers = InlineWorkers()
    ada, bo, cy, di = map(lobby.accounts.named, ("ada", "bo", "cy", "di"))
    parts = await furnish(lobby, ada, bo, cy, di)
    await lobby.club.messages.send(bo, ada, "Good luck!")
    tab = await getattr(browser, device)("ada")
    app = site.host.app("ada")
    session = app.session
    faults += await tab.faults("lobby")
    for template in ADDRESSES:
        if template == "messages":
            await lobby.club.messages.send(bo, ada, "Your move.")
        if template == "waiting" and lobby.offer_of(ada) is None:
            await lobby.offer(ada, False)
        session.soon(session.go_home)
        await until(lambda: len(session.stack) == 1)
        session.go(template.format(**parts))  # a new page would load axe-core again
        await until(
            lambda: len(session.stack) > 1 and not session.stack[-1].page().waiting,
            lambda: template,  # noqa: B023
        )
        await tab.page.wait_for_selector(f'main[data-view="{app.top.name}"]')
        faults += await tab.faults(template)
    assert not faults, "\n".join(faults)
