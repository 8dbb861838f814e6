"""Using the app as a player does: press keys, click on text, and read the screen."""

import asyncio
import contextlib
import dataclasses
import json
import os
import random
import time
from unittest import mock

from rich.cells import cell_len
from textual import events
from textual.keys import key_to_character

from jambo_tui.app.local import LocalSession
from jambo_tui.match import ai_seat
from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.paths import Home
from jambo_tui.processes import WorkerError
from jambo_tui.replay import Player, load
from jambo_tui.ui.app import JamboApp

PATIENCE = float(
    os.environ.get("JAMBO_TEST_PATIENCE", 60)
)  # seconds; only a test that is failing waits that long
LOOKING_SECONDS = 5  # how long the user looks at the screen before each key
SETTINGS = {"name": "Ada", "pace": "instant", "tutorial_offered": True}


class InlineWorkers:
    """Thinks in the test's own process, which saves starting one."""

    async def run(self, job, *arguments, seconds, background=False):
        await asyncio.sleep(0)
        try:
            return job(time.monotonic() + seconds, *arguments)
        except (ValueError, RuntimeError) as error:
            raise WorkerError("failed", type(error).__name__, str(error)) from error

    async def close(self):
        pass


@dataclasses.dataclass
class User:
    app: JamboApp
    pilot: object

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def notices(self):
        return [notice.message for notice in self.app._notifications]

    @property
    def replay(self):
        """The only game on disk."""
        (path,) = self.app.session.home.replays.glob("*.jambo")
        return load(path)

    async def rest(self):
        """Let the app work off what it has been sent.

        The pilot's own pause is slower, and would wait in vain for a widget that is removed.
        """
        deadline = time.monotonic() + PATIENCE
        for _ in range(3):
            top = self.app.screen_stack[-1:]
            nodes = [self.app, *top, *(node for screen in top for node in screen.walk_children())]
            done = set()
            busy = [node for node in nodes if node.call_later(note, done, node)]
            while busy and self.app.return_code is None:
                assert time.monotonic() < deadline, f"{busy} no longer take messages"
                for _ in range(3):
                    await asyncio.sleep(0)
                busy = [node for node in busy if node not in done and node.is_running]
            await asyncio.sleep(0)
            for screen in self.app.screen_stack[-1:]:
                screen._on_timer_update()  # lay out and draw now, as the pilot does

    def send(self, event, after=LOOKING_SECONDS):
        """The event is dated `after` seconds from now, which saves the test that wait."""
        event.time += after
        self.app.post_message(event)

    async def press(self, *keys, after=LOOKING_SECONDS):
        for key in keys:
            self.send(events.Key(key, key_to_character(key)), after)
            await self.rest()

    async def type(self, text):
        for char in text:
            self.send(events.Key({" ": "space"}.get(char, char), char))
            await self.rest()

    async def click(self, text, below=0, last=False):
        """Click on `text` from the row `below` down: the first, or the last above the key bar."""
        rows = list(enumerate(self.lines))
        for y, line in reversed(rows[:-1]) if last else rows:
            if y >= below and text in line:
                x = cell_len(line[: line.index(text)]) + len(text) // 2
                return await self.click_at(x, y)
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    async def click_at(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.send(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.rest()
        await self.rest()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.rest()

    async def until(self, wanted):
        """Wait for a text to show, or for a function to return true."""
        deadline = time.monotonic() + PATIENCE
        pause = 0.01
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert self.app.return_code is None, "the app has stopped"
            assert time.monotonic() < deadline, f"waited in vain for {wanted!r}:\n{self.text}"
            await asyncio.sleep(pause)
            pause = min(2 * pause, 0.2)  # reading the screen takes time from whoever is awaited
            await self.rest()


@contextlib.asynccontextmanager
async def using(folder, opening=None, size=(80, 24), real_workers=False, **settings):
    """The app with its files in `folder`. Settings are written there unless it has some."""
    home = Home(folder, folder)
    if not home.settings.exists():
        folder.mkdir(parents=True, exist_ok=True)
        home.settings.write_text(json.dumps(SETTINGS | settings), encoding="utf-8")
    worker_pool = None if real_workers else InlineWorkers()
    app = JamboApp(LocalSession(home, worker_pool, Clock(reaction=0)), opening)
    with seeded_secrets():
        async with app.run_test(size=size) as pilot:
            user = User(app, pilot)
            await pilot.pause()
            await user.rest()
            yield user


def seeded_secrets():
    """Fresh deals, lots and opponents' seeds come out the same in every run."""
    ai_seat._opponent.cache_clear()  # or one from an earlier test would have used its dice
    dice = random.Random(0)
    return mock.patch.multiple("secrets", randbits=dice.getrandbits, randbelow=dice.randrange)


def game(opponent="greedy", position=None, seed=1):
    """An `opening` for `using`: a game in which the user begins. `human` is a second person."""
    other = Player("Bo") if opponent == "human" else ai_player(opponent)
    return lambda session: session.start(Setup((session.player, other), seed, position))


def position(me=None, them=None, **fields):
    """A position in which a list of cards or wares is one string, with spaces between."""

    def spelled_out(values):
        lists = ("hand", "wares", "utilities", "used", "deck", "discard")
        return {name: value.split() if name in lists else value for name, value in values.items()}

    return {"players": [spelled_out(me or {}), spelled_out(them or {})], **spelled_out(fields)}


def note(done, node):
    done.add(node)  # Textual cannot call a built-in method itself
