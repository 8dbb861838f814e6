"""A browser's table without a server, and positions with every kind of decision."""

import asyncio
import contextlib
import functools
import json
import random
import re

from jambo_tui.app.local import LocalSession
from jambo_tui.engine import Game
from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.opponents import variant_for
from jambo_tui.paths import Home
from jambo_tui.replay import Player
from jambo_tui.server.web.app import WebApp
from jambo_tui.server.web.protocol import Message
from tests.ui.driving import SETTINGS, InlineWorkers
from tests.web.clients import parse, text_of


@functools.cache
def decisions(opponent="greedy", games=30):
    """By the decision's name: a seed, and random moves that lead seat 0 to such a choice."""
    found, chooser = {}, random.Random(1)
    for seed in range(games):
        game, made = Game.new(seed, variant_for(opponent)), []
        while game.winner is None and game.turn < 50:
            moves = game.legal_moves()
            if game.to_move == 0 and len(moves) > 1 and game.turn > 6:
                name = game.view(0).decision.name
                if name not in found or len(made) < len(found[name][1]):
                    found[name] = seed, tuple(made)
            made.append(chooser.choice([move for move in moves if move.verb != "end"] or moves))
            game.play(made[-1])
    return found


def dealt(position=None, opponent="greedy", seed=1, moves=()):
    other = Player("Bo") if opponent == "human" else ai_player(opponent)
    recorder = Setup((Player("Ada"), other), seed, position).deal(None)
    for move in moves:
        recorder.move(move)
    return recorder


class Table:
    def __init__(self, session):
        self.session = session
        self.updates, self.regions = [], {}
        self.app = WebApp(session, self._apply)

    @property
    def match(self):
        return self.session.stack[1].match

    @property
    def moves(self):
        return [step.move for step in self.match.replay.steps]

    @property
    def submit(self):
        """The control that sends the open form."""
        buttons = parse("".join(self.regions.values())).iterfind(".//footer/button")
        return next(each for each in buttons if "primary" in each.get("class")).get("data-control")

    @property
    def notices(self):
        return [e["notice"] for each in self.updates for e in each["effects"] if "notice" in e]

    @property
    def log(self):
        return self.text(*(name for name in self.regions if name.startswith("log-")))

    @property
    def is_asked(self):
        return 'class="open' in self.regions["prompt"]

    def text(self, *regions):
        return text_of(parse("".join(self.regions[name] for name in regions)))

    def controls(self, *kinds):
        html = self.regions.get("dialog") or "".join(self.regions.values())
        names = re.findall(r'data-control="([^"]+)"', html)
        return [name for name in names if name.startswith(kinds or "")]

    async def tap(self, *controls, shown=None, value=""):
        """`shown` is an earlier update, for a tap that comes late."""
        for control in controls:
            assert shown or control in self.controls(), self.controls()
            await self._send(shown, control=control, value=value)

    async def press(self, *keys):
        for key in keys:
            await self._send(None, key=key)

    async def settle(self):
        for _ in range(12):
            await asyncio.sleep(0)

    async def until(self, condition):
        async with asyncio.timeout(20):
            while not condition():
                await asyncio.sleep(0)

    async def _send(self, shown, **fields):
        shown = shown or self.updates[-1]
        self.app.receive(Message(view=shown["view"], question=shown["question"], **fields))
        await self.settle()

    def _apply(self, update):
        self.updates.append(update := json.loads(json.dumps(update)))
        known = self.regions | update["regions"]
        self.regions = {name: known[name] for name in update["order"]}


@contextlib.asynccontextmanager
async def opened(folder, opening, **settings):
    session = LocalSession(Home(folder, folder), InlineWorkers(), Clock(reaction=0))
    session.settings_file.change(**SETTINGS | settings)
    table = Table(session)
    running = asyncio.create_task(table.app.run_for_client())
    opening(session)
    try:
        await table.until(lambda: table.regions or running.done())
        yield table
    finally:
        table.app.exit()
        await running


def at_table(folder, recorder, **settings):
    return opened(folder, lambda session: session.play(recorder), **settings)
