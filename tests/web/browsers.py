"""Chromium by Playwright, as a phone or a desktop, and what is checked of every page."""

import contextlib
import functools
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.server.clients import TIMEOUT

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
LOOKING_MS = 600
AXE = Path(__file__).parents[2] / ".venv/axe/node_modules/axe-core/axe.min.js"
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
FLAGS = """
    --headless --no-sandbox --no-first-run --remote-debugging-port=0 --disable-gpu --mute-audio
    --disable-background-networking --disable-component-update --disable-quic --disable-sync
    --disable-default-apps --disable-extensions --disable-breakpad --disable-dev-shm-usage
    --disable-renderer-backgrounding --disable-background-timer-throttling --no-startup-window
    --disable-backgrounding-occluded-windows --password-store=basic --hide-scrollbars
    --disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton
""".split()  # noqa: SIM905
# Without a display, Chromium finds no mouse, and a desktop would be styled like a tablet.
MOUSE = "--blink-settings=primaryHoverType=2,primaryPointerType=4"
# No name resolves, so the browser can reach nothing but the test's own server.
NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
SERIOUS_FINDINGS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(
            (node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
}"""
# Chromium itself logs each attempt to reach a server that is down.
LOST_CONNECTION = re.compile(r"net::ERR_(CONNECTION_|INTERNET_DISCONNECTED|EMPTY_RESPONSE)")


def _need(is_there, what):
    """A developer's machine may lack it. CI may not."""
    if not is_there:
        assert not os.environ.get("CI"), f"{what} is not installed"
        pytest.skip(f"needs {what}")


@functools.cache
def _axe():
    return f"() => {{ {AXE.read_text()} }}"


@contextlib.contextmanager
def running_chromium(profile):
    """It outlives the tests' event loops, so that it starts only once. Yields its address."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    _need(program, "Chromium")
    _need(AXE.exists(), "axe-core (bash .ci/axe)")
    command = [program, *FLAGS, MOUSE, NO_OTHER_HOST, f"--user-data-dir={profile}"]
    port_file, deadline = profile / "DevToolsActivePort", time.monotonic() + TIMEOUT
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not port_file.exists() or len(lines := port_file.read_text().split()) < 2:
                assert process.poll() is None, "Chromium has ended"
                assert time.monotonic() < deadline, "Chromium does not start"
                time.sleep(0.05)
            yield f"ws://127.0.0.1:{lines[0]}{lines[1]}"
        finally:
            process.terminate()


@contextlib.asynccontextmanager
async def connected(endpoint, site):
    expect.set_options(timeout=TIMEOUT * 1000)
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.connect_over_cdp(endpoint, timeout=TIMEOUT * 1000)
        try:
            yield Browser(chromium, site)
        finally:
            await chromium.close()  # which ends this test's contexts, and not the process


class Browser:
    """Each device has its own cookies. Without a name, nobody is logged in on it."""

    def __init__(self, chromium, site):
        self.tabs = []
        self._chromium = chromium
        self._site = site

    async def phone(self, name=None, address="", **options):
        return await self._device(name, address, PHONE | {"color_scheme": "dark"} | options)

    async def desktop(self, name=None, address="", **options):
        return await self._device(name, address, DESKTOP | {"color_scheme": "light"} | options)

    async def beside(self, tab, address=""):
        """Another tab on the same device."""
        return await self._open(tab.page.context, tab.is_phone, tab.has_clock, address)

    async def _device(self, name, address, options):
        has_clock = options.pop("has_clock", False)
        usual = {"base_url": self._site.url, "reduced_motion": "reduce"}
        context = await self._chromium.new_context(**usual | options)
        context.set_default_timeout(TIMEOUT * 1000)
        if has_clock:
            await context.clock.install()
        if name is not None:
            jar = (await self._site.log_in(name)).cookie_jar
            cookies = [{"name": c.key, "value": c.value, "url": self._site.url} for c in jar]
            await context.add_cookies(cookies)
        return await self._open(context, "has_touch" in options, has_clock, address)

    async def _open(self, context, is_phone, has_clock, address):
        self.tabs.append(tab := Tab(await context.new_page(), is_phone, has_clock))
        if address is not None:
            await tab.go(address)
        return tab


class Tab:
    def __init__(self, page, is_phone, has_clock):
        self.page = page
        self.is_phone = is_phone
        self.has_clock = has_clock  # which is put ahead, where a person would pause
        self.errors = []  # a breach of the content security policy is one
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))

    async def go(self, address):
        """An address of the club, or a whole link."""
        await self.page.goto(address if "://" in address else f"/{address}")
        await self.settle()

    async def settle(self):
        """Until something is shown, and the last input has been answered."""
        await self.page.locator("main:not([aria-busy=true]) > *").first.wait_for(state="attached")

    async def look(self):
        """A tap counts only a moment after the last, or after a surprise."""
        guarded = self.page.locator("main[data-guarded]")
        if self.has_clock and await guarded.count():
            await self.page.clock.fast_forward(LOOKING_MS)
        await guarded.wait_for(state="detached")

    async def see(self, words):
        await expect(self.page.get_by_text(words).filter(visible=True).first).to_be_visible()

    async def tap(self, target):
        """A locator, or the words on a button or a link. A desktop clicks."""
        if isinstance(target, str):
            dialog = self.page.locator("dialog[open]")
            root = dialog if await dialog.count() else self.page
            target = root.get_by_role("button", name=target).or_(
                root.get_by_role("link", name=target)
            )
        await target.first.wait_for()
        await self.look()
        await (target.first.tap() if self.is_phone else target.first.click())
        await self.settle()

    async def do(self, *steps):
        """Tap something and wait for some words, and so on in turn."""
        for target, words in zip(steps[::2], steps[1::2], strict=True):
            await self.tap(target)
            await self.see(words)

    async def shot(self, name):
        """Only if `JAMBO_SCREENSHOTS` names a folder."""
        if folder := os.environ.get("JAMBO_SCREENSHOTS"):
            file = (
                f"{re.sub(r'[^a-zA-Z0-9]+', '-', name)}-{'phone' if self.is_phone else 'desktop'}"
            )
            await self.page.screenshot(path=Path(folder, f"{file}.png"))

    async def faults(self, name):
        """Sideways scrolling, small targets, axe-core's serious findings, and console errors."""
        await self.shot(name)
        # The debugger evaluates these, so the content security policy stays on.
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(_axe())
        found = await self.page.evaluate(LAYOUT_FAULTS) + await self.page.evaluate(SERIOUS_FINDINGS)
        errors, self.errors = self.errors, []
        return [f"{name}: {each}" for each in found + errors]

    async def check(self, name):
        faults = await self.faults(name)
        assert not faults, "\n".join(faults)

    def _note(self, message):
        if message.type == "error" and not LOST_CONNECTION.search(message.text):
            self.errors.append(f"{message.text} ({message.location.get('url')})")
