"""A player in a browser, without the browser: the same login and messages, and aimless moves."""

import asyncio
import contextlib
import html
import json
import math
import random
import re
import time
from collections import Counter

import aiohttp

TIMEOUT = 120.0
CONTROL = re.compile(r'data-control="([^"]+)"')
OTHER_CARD = re.compile(r'class="tile ([^"]*)" data-control="(card/[^"]+)"[^>]*pressed="false"')
INVITATION = re.compile(r"join/\w+")


class Client:
    def __init__(self, http: aiohttp.ClientSession, number: int) -> None:
        self.counts: Counter[str] = Counter()
        self._http = http
        self._name = f"trader{number}"
        self._random = random.Random(number)
        self._regions: dict[str, str] = {}
        self._shown: dict[str, object] = {}
        self._sent = 0
        self._updated = asyncio.Event()
        self._answer: asyncio.Future[float] | None = None

    async def log_in(self, address: str) -> None:
        """As a new guest, who fills in the form at this address."""
        form = {"name": self._name}
        async with self._http.post(f"/{address}", data=form, raise_for_status=True) as page:
            await page.read()
        query = {"address": address, "tab": self._name}
        self._socket = await self._http.ws_connect("/socket", params=query, compress=15)
        self._reading = asyncio.create_task(self._read())

    async def invite(self) -> str:
        """To a live game. Returns the address."""
        await self.log_in("invite")
        await self._tap("choice/play now")
        return (await self._wait_for(INVITATION))[0]

    async def join(self, address: str) -> None:
        await self.log_in(address)
        await self._tap("choice/sit down")

    async def save_orders(self) -> None:
        """A first game begins with the form for the orders."""
        await self._tap("choice/save")

    async def play(self, seconds: int) -> list[float]:
        """Act once a second. Returns the milliseconds until each action had changed the page.

        They count from when it was due, so that a driver that is late does not flatter the server.
        """
        latencies, loop = [], asyncio.get_running_loop()
        began = time.perf_counter() + self._random.random()
        for second in range(seconds):
            await asyncio.sleep(began + second - time.perf_counter())
            action, answered_at = self._choose(), math.inf
            self.counts["moves"] += action.get("control", "").startswith("move/")
            self._answer = loop.create_future()
            await self._send(**action)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(began + second + 0.95 - time.perf_counter()):
                    answered_at = await self._answer
            latencies.append((answered_at - began - second) * 1000)
        return latencies

    def _choose(self) -> dict[str, object]:
        """Whoever waits for the other reads their own cards, or else the log."""
        regions, dice = self._regions, self._random
        if "dialog" in regions or "moves" not in regions:
            return {"back": True}
        of_card, _, others = regions["moves"].partition('id="other-moves"')
        cards = OTHER_CARD.findall(regions["hand"] + regions["near-utilities"] + regions["prompt"])
        if 'id="prompt" class="open' not in regions["prompt"]:
            controls = [name for _, name in cards] or ["tool/log"]
        else:
            card_moves = [name for name in CONTROL.findall(of_card) if name.startswith("move/")]
            playable = [name for look, name in cards if "dim" not in look]
            answers = CONTROL.findall(others)
            is_ending = not playable and "move/draw" not in answers
            answers = [name for name in answers if is_ending or name != "move/end"]
            controls = card_moves or dice.choice([*filter(None, (playable, answers))] or [[]])
        return {"control": html.unescape(dice.choice(controls or ["tool/log"]))}

    async def _tap(self, control: str) -> None:
        await self._wait_for(re.compile(f'"{control}"'))
        await self._send(control=control)

    async def _send(self, **action: object) -> None:
        self._sent += 1
        await self._socket.send_json(self._shown | {"number": self._sent} | action)

    async def _wait_for(self, pattern: re.Pattern[str]) -> re.Match[str]:
        async with asyncio.timeout(TIMEOUT):
            while not (found := pattern.search("".join(self._regions.values()))):
                self._updated.clear()
                await self._updated.wait()
        return found

    async def _read(self) -> None:
        async for message in self._socket:
            self.counts["bytes"] += len(message.data)
            update = json.loads(message.data)
            if "ping" in update:
                await self._socket.send_str("{}")
            elif "view" in update:
                self._apply(update)

    def _apply(self, update: dict) -> None:
        known = self._regions | update["regions"]
        is_changed = bool(update["regions"]) or len(update["order"]) != len(self._regions)
        self._regions = {name: known[name] for name in update["order"]}
        self._shown = {"view": update["view"], "question": update["question"]}
        self._updated.set()
        is_answer = is_changed and update["answered"] == self._sent
        if is_answer and self._answer is not None and not self._answer.done():
            self._answer.set_result(time.perf_counter())
