"""A frontend with no screen, which notes what it is told to show."""

import asyncio
import contextlib

from jambo_tui.controller import key_guard
from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.controller.modes.two_people import HotSeatMode
from jambo_tui.controller.table import TableController
from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.match import Match
from jambo_tui.match.orders import SUGGESTED
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import Player
from jambo_tui.settings import Settings
from tests.ui.driving import LOOKING_SECONDS, InlineWorkers


class Headless:
    is_interactive = True

    def __init__(self, **settings):
        self.settings = Settings(**{"pace": "instant"} | settings)
        self.worker_pool = InlineWorkers()
        self.table = TableController(self)
        self.notices, self.opened, self.timers = [], [], []
        self.tell = self.warn = self.notices.append
        self.menu = None
        self._tasks = []

    def draw(self):
        pass

    draw_selection = draw

    def look_up(self, topic, scene):
        self.opened.append(topic)

    def show_result(self, replay, you):
        self.opened.append("result")

    def leave(self):
        self.opened.append("menu")

    def open_menu(self, heading, text, items):
        self.menu = {item.label: item.action for item in items}

    def soon(self, command):
        asyncio.get_running_loop().call_soon(command)

    def after(self, seconds, command):
        """A timer runs only when a test calls it."""
        self.timers.append(command)
        return lambda: self.timers.remove(command)

    def spawn(self, task):
        self._tasks.append(asyncio.create_task(task()))

    def press(self, keys, after=LOOKING_SECONDS):
        for key in keys.split():
            self.table.press(key, key_guard.now() + after)

    @property
    def title(self):
        return self.table.question.title

    @property
    def intents(self):
        """All that can be chosen, by its text if it is a move."""
        question = self.table.question
        options = [*question.options, *(each for pick in question.picks for each in pick.options)]
        return {str(option.intent): option.intent for option in options if option.intent}

    async def until(self, condition):
        for _ in range(10_000):
            if condition():
                return
            await asyncio.sleep(0)
        raise AssertionError(f"waited in vain at {self.title!r}")


def hot_seat(table, match):
    """Both have given the suggested orders."""
    for seat in (0, 1):
        match.instruct(seat, orders=SUGGESTED)
    return HotSeatMode(table, match, table.frontend.opened.append)


@contextlib.asynccontextmanager
async def seated(position=None, opponent="greedy", mode=None, **settings):
    """Ada at a table, in seat 0. `mode` makes another from the controller and the match."""
    frontend = Headless(**settings)
    other = Player("Bo") if opponent == "human" else ai_player(opponent)
    recorder = Setup((Player("Ada"), other), 1, position).deal(None)
    match = Match(recorder, frontend.worker_pool, Clock(reaction=0), opponent_seed=1)
    frontend.match, frontend.moves = match, lambda: [step.move for step in match.replay.steps]
    table = frontend.table
    frontend.mode = mode(table, match) if mode else SeatMode(table, match, 0, is_coached=True)
    frontend.mode.start()
    try:
        yield frontend
    finally:
        frontend.mode.close()
        await match.close()
