"""Takes the table's picture on a phone, in Chromium: python -m docs.make_phone_screenshot"""

import asyncio
import tempfile
from pathlib import Path

from docs.make_screenshots import FOLDER, mid_game
from jambo_tui.server.limits import Limits
from jambo_tui.server.server import serving
from tests.server.hosting import Host
from tests.web.browsers import connected, running_chromium
from tests.web.hosting import Site


async def take(folder, chromium):
    host = Host(folder)
    host.add_account("ada")
    site = Site(host, serve=None)
    async with (
        serving(host.data, "127.0.0.1", 0, Limits(workers=1), web_port=0) as host.server,
        connected(chromium, site) as browser,
    ):
        site.port = host.server.web_port
        tab = await browser.phone("ada")
        mid_game(host.app("ada").session)
        await tab.see("Your turn")
        await tab.tap(tab.page.locator("#hand .k-ware:not(.dim)"))
        await tab.see("Sell")
        await tab.page.screenshot(path=FOLDER / "phone.png")
        await site.disconnect_all()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with running_chromium(folder / "chromium") as chromium:
            asyncio.run(take(folder, chromium))
